//go:build !wasip1

package check_test

import (
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
)

func grade(t *testing.T, cmd *exec.Cmd, cases int) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	channel, err := verdict.Attach(cmd, cases)
	if err != nil {
		t.Fatal(err)
	}
	err = cmd.Run()
	return result{stdout.String(), stderr.String(), err, channel.Close()}
}

func serveIfSandbox() { sandbox.ServeIfChild() }

// inSandbox holds the messages that cannot be the same word for word, by what they must say.
var inSandbox = map[string]string{
	"loops":           "Look for a loop that never ends.",
	"prints for ever": "Look for a loop that never ends.",
	"sleeps":          "was still running after 15 s. Look for a wait",
	"hoards":          "took over 512 MB",
}

// sourceLine is what a panic's message quotes from a file that the sandbox is not shown.
var sourceLine = regexp.MustCompile(`, at: .*`)

func TestWebAssemblyGivesTheSameVerdicts(t *testing.T) { compareWithWebAssembly(t, 8) }

// compareWithWebAssembly runs each answer that misbehaves, and one in so many of the others.
func compareWithWebAssembly(t *testing.T, oneIn int) {
	if testing.Short() {
		t.Skip("builds these tests again")
	}
	t.Parallel()
	binary := filepath.Join(t.TempDir(), "cells.wasm")
	if _, err := (proc.Go{}).WASI().Run(t.Context(), slices.Concat([]string{"test", "-c", "-vet=off", "-o", binary}, proc.WASIFlags)...); err != nil {
		t.Fatal(err)
	}
	box, err := sandbox.New()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = box.Close() }()
	program := box.Load(binary)
	defer program.Close()
	for i, name := range slices.Sorted(maps.Keys(cells)) {
		// The host matters most to the answers that misbehave, whose names have no slash.
		if strings.Contains(name, "/") && i%oneIn != 0 {
			continue
		}
		job := sandbox.Job{Env: []string{cellVariable + "=" + name}, Cases: 7, Limits: sandbox.Limits{Time: time.Minute, Output: 1 << 20, Files: 10}}
		if name == "loops" {
			job.Limits.Call = 100 * time.Millisecond
		}
		got, err := program.Run(t.Context(), job)
		if err != nil || len(got.Records) == 0 {
			t.Fatalf("%s: %+v, error %v", name, got, err)
		}
		if says, differs := inSandbox[name]; differs {
			if r := got.Records[0]; r.Passed || !strings.Contains(r.Message, says) {
				t.Errorf("%s: want %q in:\n%s", name, says, r.Message)
			}
			continue
		}
		want := runCell(t, name, job.Cases)
		same := func(a, b verdict.Record) bool {
			b.Nonce, b.Message = "", sourceLine.ReplaceAllString(b.Message, "")
			a.Message, b.Message = logTime.ReplaceAllString(a.Message, ""), logTime.ReplaceAllString(b.Message, "")
			return a == b
		}
		if !slices.EqualFunc(got.Records, want.records, same) || (got.Status == 0) != (want.err == nil) {
			t.Errorf("%s: in WebAssembly, status %d and\n%+v\nbut otherwise\n%+v", name, got.Status, got.Records, want.records)
		}
		if strings.Count(got.Output, "\n") != strings.Count(want.stdout, "\n") {
			t.Errorf("%s: in WebAssembly it prints\n%s\nbut otherwise\n%s", name, got.Output, want.stdout)
		}
	}
}

var logTime = regexp.MustCompile(`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d`)
