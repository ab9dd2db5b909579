//go:build unix

package sandbox

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
)

func TestMain(m *testing.M) {
	ServeIfChild()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// subject returns a box, with testdata/subject loaded in it.
func subject(t *testing.T, confined bool) (*Box, *Program) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the go command; left out by -short")
	}
	box := must(open(confined))
	t.Cleanup(func() { _ = box.Close() })
	path := filepath.Join(must(box.Folder("bin")), "subject")
	g, args := proc.Go{}, []string{"build", "-o", path}
	if confined {
		g, args = g.WASI(), slices.Concat(args, proc.WASIFlags)
	}
	must(g.Run(t.Context(), append(args, "./testdata/subject")...))
	program := box.Load(path)
	t.Cleanup(program.Close)
	return box, program
}

func job(what, arg string) Job {
	return Job{Env: []string{"WHAT=" + what, "ARG=" + arg}, Limits: Limits{Time: time.Minute, Output: 1 << 20, Disk: 1 << 20, Files: 20}}
}

// Each guard is shown to matter: what it stops, an unconfined job can do.
func TestWhatAJobCanReach(t *testing.T) {
	server := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = server.Close() }()
	t.Setenv("PRIVATE_SETTING", "1")
	for _, confined := range []bool{true, false} {
		box, program := subject(t, confined)
		source, data, outside := must(box.Folder("source")), must(box.Folder("data")), t.TempDir()
		for _, dir := range []string{source, data, outside} {
			if err := PutText(filepath.Join(dir, "file"), "text"); err != nil {
				t.Fatal(err)
			}
		}
		shownSource := map[bool]string{true: SourceFolder, false: source}[confined]
		for _, c := range []struct {
			what, arg string
			allowed   bool
		}{
			{"read", shownSource + "/file", true},
			{"read", "file", true},
			{"write", "new", true},
			{"read", "new", false}, // each job has a new folder
			{"tidy", "", true},
			{"nap", "", true},
			{"write", "file", !confined},
			{"write", shownSource + "/new", !confined},
			{"write", shownSource + "/file", !confined},
			{"write", outside + "/new", !confined},
			{"read", outside + "/file", !confined},
			{"read", "../" + filepath.Base(data) + "/file", !confined},
			{"link", outside + "/file", !confined},
			{"dial", server.Addr().String(), !confined},
			{"start", must(exec.LookPath("go")), !confined},
			{"fill", "", !confined},
			{"stretch", "", !confined},
			{"litter", "", !confined},
			{"env", "PRIVATE_SETTING", false},
		} {
			j := job(c.what, c.arg)
			j.Source, j.Data = source, []string{filepath.Join(data, "file")}
			want := map[bool]int{true: 0, false: 3}[c.allowed]
			if got, err := program.Run(t.Context(), j); err != nil || got.Status != want {
				t.Errorf("confined %v, %v: %+v, error %v; want status %d", confined, j.Env, got, err, want)
			}
		}
		if text := must(os.ReadFile(filepath.Join(data, "file"))); string(text) != "text" {
			t.Errorf("confined %v: a job changed the data that later jobs get to %q", confined, text)
		}
	}
}

func TestLimits(t *testing.T) {
	box, program := subject(t, true)
	for _, c := range []struct {
		what string
		want Limit
	}{{"sleep", Time}, {"grow", Memory}, {"print", Output}, {"spin", Time}, {"nap", ""}} {
		j := job(c.what, "")
		if c.what == "spin" {
			j.Limits.Time = 50 * time.Millisecond
		}
		got, err := program.Run(t.Context(), j)
		if err != nil || got.Broke != c.want || len(got.Output) > 3*keptBytes {
			t.Errorf("%s: broke %q with %d bytes of output (%.200s), error %v; want %q", c.what, got.Broke, len(got.Output), got.Output, err, c.want)
		}
	}
	if got := must(program.Run(t.Context(), job("recurse", ""))); got.Status == 0 || !strings.Contains(got.Output, "stack overflow") && got.Broke != Memory {
		t.Errorf("a recursion without end gave %.300v", got)
	}
	if _, err := box.Load(program.path+"-missing").Run(t.Context(), job("nap", "")); err == nil {
		t.Error("a job that cannot start must be an error, not a result")
	}
	whole := must(os.ReadFile(program.path))
	for _, size := range []int{0, len(whole) / 2, len(whole) - 1} {
		cut := filepath.Join(must(box.Folder("cut")), "program")
		if err := PutText(cut, string(whole[:size])); err != nil {
			t.Fatal(err)
		}
		if _, err := box.Load(cut).Run(t.Context(), job("nap", "")); err == nil || !strings.Contains(err.Error(), "is full") {
			t.Errorf("%d bytes of a program, as a full disk leaves them, gave the error %v", size, err)
		}
	}
	if err := program.child.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	if _, err := program.Run(t.Context(), job("nap", "")); err == nil {
		t.Error("a sandbox that something killed must be an error, not a result")
	}
}

func TestOnlyTheFoldersOfKilledRunsAreSwept(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	running, killed := must(New()), must(New())
	defer func() { _ = running.Close() }()
	folder := func(prefix string, age time.Duration) string {
		dir, then := must(os.MkdirTemp("", prefix)), time.Now().Add(-age)
		return must(dir, os.Chtimes(dir, then, then))
	}
	stays := map[string]bool{
		running.dir: true, killed.dir: false,
		folder(folderPrefix, time.Minute): true, folder(folderPrefix, 48*time.Hour): false, folder("other-", 48*time.Hour): true,
	}
	if err := errors.Join(killed.lock.Unlock(), must(New()).Close()); err != nil {
		t.Fatal(err)
	}
	for dir, want := range stays {
		if _, err := os.Stat(dir); (err == nil) != want {
			t.Errorf("%s should stay: %v; error %v", dir, want, err)
		}
	}
}

func TestATemporaryFolderThatTakesNoFilesIsNamed(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	box := must(New())
	if err := errors.Join(box.CheckRoom(), box.Close()); err != nil {
		t.Fatal(err)
	}
	if err := box.CheckRoom(); err == nil || !strings.Contains(err.Error(), dir+" is full") || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("error %v", err)
	}
}

// runsTrimmed returns a copy of the program that did the job with no trap. Go's runtime
// takes some paths at random, so a copy may meet one first; its result must not show it.
func runsTrimmed(t *testing.T, box *Box, path string, j Job, want Result) *Program {
	t.Helper()
	for range 20 {
		p := box.Load(path)
		t.Cleanup(func() { p.Close() })
		if got := must(p.Run(t.Context(), j)); got.Status != want.Status || got.Output != want.Output {
			t.Fatalf("got %+v, want %+v; whole: %v", got, want, p.whole)
		}
		if !p.whole {
			return p
		}
	}
	t.Fatal("the box never learned what the job needs")
	return nil
}

func TestTrimmingChangesNoResult(t *testing.T) {
	box, first := subject(t, true)
	want := must(first.Run(t.Context(), job("env", "UNSET")))
	if want.Status != 3 {
		t.Fatalf("the whole program gave %+v", want)
	}
	second := runsTrimmed(t, box, first.path, job("env", "UNSET"), want)
	if trimmed, whole := len(box.usage.trimmed(second.module)), len(second.module.whole()); trimmed > whole*3/4 {
		t.Errorf("trimming leaves %d of %d bytes", trimmed, whole)
	}
	learned := len(box.usage.trimmed(second.module))
	if got := must(second.Run(t.Context(), job("tidy", ""))); got.Status != 0 || !second.whole {
		t.Errorf("a program that needs more gave %+v; whole: %v", got, second.whole)
	}
	if len(box.usage.trimmed(second.module)) <= learned {
		t.Error("the box did not learn from the second program")
	}
	runsTrimmed(t, box, first.path, job("tidy", ""), Result{})
}
