package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/internal/homework/compiler"
	"github.com/novikoff/novikoff/internal/homework/join"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// callTimeAfterLoop is for an answer that uses another, which has been seen never
// to end. Without it, one loop would be waited out again in every later test.
const callTimeAfterLoop = 100 * time.Millisecond

// waits matches code that may end in a notebook, though it never does in the sandbox.
var waits = regexp.MustCompile(`\b(context|time|sync|atomic)\.|\bgo\s+[\pL(]|<-`)

// runBatch builds one program, and runs each of its tests.
func (m marking) runBatch(ctx context.Context, batch notebook.Batch, tests []*join.Test) error {
	dir, err := m.settings.Box.Folder("program")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	m.joined.Dir = m.builder.SourceAsSeen(dir)
	source := batch.Source()
	main, imports := driver(batch)
	built, err := m.builder.Build(ctx, dir, map[string]string{"cells.go": source.Text, "main.go": main}, append(imports, source.Packages...))
	if err != nil {
		return err
	}
	// The program may read the cells that are no secret, for a check quotes the line that panics.
	err = os.Remove(filepath.Join(built.Source, "cells.go"))
	for name, text := range batch.Files() {
		err = errors.Join(err, sandbox.PutText(filepath.Join(built.Source, name), text))
	}
	if err != nil {
		return err
	}
	loaded := m.settings.Box.Load(built.Program)
	defer loaded.Close()
	job := sandbox.Job{
		Cases: m.settings.Cases, Source: built.Source, Data: m.data,
		Limits: sandbox.Limits{Time: m.settings.Timeout, Output: 16 << 20, Disk: 64 << 20, Files: 1000},
	}
	var o Outcome
	var endless []string // the answers that a check had to stop
	for i, t := range tests {
		// Start-up is the same for all of a program's tests: wait for it to fail only once.
		if i == 0 || len(o.records) > 0 {
			job.Env = []string{fmt.Sprintf("%s=%d", testVariable, i)}
			cause := slices.IndexFunc(endless, t.Uses)
			if job.Limits.Call = m.callTime; cause >= 0 {
				job.Limits.Call = callTimeAfterLoop
			}
			result, err := loaded.Run(ctx, job)
			if err != nil {
				return err
			}
			if result.Broke == sandbox.Size {
				return &compiler.Failure{Output: fmt.Sprintf("The program is too large to run in %d MB. Is a global array huge?\n%s", verdict.Memory>>20, result.Output)}
			}
			result.Output = explained(t, result.Output)
			o = m.judge(result, m.solution[t.ID].records, job.Limits)
			if o.Message = t.Locate(o.Message); result.Looped && waits.MatchString(t.Answer()) {
				o.Verdict = Stopped
				o.Message = "It may wait for a timer or a goroutine, which cannot interrupt a loop in the sandbox.\n" + o.Message
			}
			if result.Looped && cause >= 0 {
				o.Verdict = Stopped
				o.Message += fmt.Sprintf("\n\nIt uses %s, which never ended in its own test, so it was given less time.", endless[cause])
			} else if n := len(result.Records); result.Looped && n > 0 {
				endless = append(endless, result.Records[n-1].Exercise)
			}
		}
		m.record(t, o)
	}
	return nil
}

// judge decides a run. want is the records of the instructor's solution; if it is
// nil, this is that solution, which must finish with every record positive.
func (g *Grader) judge(result sandbox.Result, want []verdict.Record, limits sandbox.Limits) Outcome {
	records := result.Records
	if n := len(records); want == nil && n > 0 && records[n-1].Exercise == finished {
		want = records
	}
	o := Outcome{Verdict: Failed, records: records}
	for _, r := range records {
		if r.Message != "" {
			o.Message, o.Misconception, o.Convention = r.Message, r.Misconception, r.Convention
		}
		if !r.Passed {
			return o
		}
	}
	if verdict.Earned(records, want) {
		o.Verdict = Passed
		return o
	}
	subject := "The test"
	if len(records) == 0 {
		subject = "The test never began: a global variable's initialiser, or an init function,"
	}
	what := "failed."
	if result.Broke != "" {
		o.Verdict, what = Stopped, "was stopped: "+g.describe(result.Broke, limits)
	} else if result.Status == 0 {
		what = "ended before its work was done. Does the answer call os.Exit?"
	}
	o.Message, o.Misconception, o.Convention = subject+" "+what+"\n"+result.Output, "", ""
	return o
}

func (g *Grader) describe(broke sandbox.Limit, l sandbox.Limits) string {
	switch {
	case broke == sandbox.Time && g.settings.Box.Confined():
		return fmt.Sprintf("it took more than %v of processor time, or waited for %v. Does a loop never end?", verdict.Slowdown*l.Time, sandbox.ClockFactor*l.Time)
	case broke == sandbox.Time:
		return fmt.Sprintf("it took more than %v. Does a loop never end?", sandbox.ClockFactor*l.Time)
	case broke == sandbox.Memory:
		return fmt.Sprintf("it used more than %d MB of memory.", verdict.Memory>>20)
	}
	return fmt.Sprintf("it printed more than %d MB. Does a loop never end?", l.Output>>20)
}

// explained returns what a program printed, with the report of a crash cut down to the notebook's lines.
func explained(t *join.Test, printed string) string {
	var text strings.Builder
	output := cell.Output{Emit: func(_, piece string) { text.WriteString(piece) }}
	output.Write("stderr", printed)
	crash := t.ExplainCrash(output.Close(true).Crash)
	return strings.TrimSpace(text.String() + crash)
}
