package child

import (
	"fmt"
	"os"
	"reflect"
	"runtime/debug"
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// Turn is always 0: the one copy of the program judges.
func Turn() int { return 0 }

// Serve is never called, as Turn is 0.
func Serve(string, reflect.Value) {}

// A Process is the judge's handle on the function.
type Process struct {
	f          reflect.Value
	transcript transcript
	calls      int
}

// Start prepares to call f.
func Start(_ int, _ string, f reflect.Value) (*Process, error) {
	debug.SetMaxStack(verdict.Stack)
	return &Process{f: f}, nil
}

// Call calls the function on a copy of args.
func (p *Process) Call(args []reflect.Value) (o Outcome) {
	args = plain.Clone(args)
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout = stderr // the function may close or reassign it, and the verdict must still show
	ending := verdict.Enter()
	if ending.How == "" {
		o = call(p.f, args)
		// The function may keep these slices, and write to them in its next call.
		o.Args, o.Results = plain.Clone(o.Args), plain.Clone(o.Results)
	}
	_, _ = p.transcript.Write(append([]byte{callMark}, verdict.Leave()...))
	os.Stdout, os.Stderr = stdout, stderr
	if o.Panic != "" || ending.How != "" {
		o.Args, o.Results, o.Stopped = nil, nil, p.whyStopped(ending)
	}
	o.call = p.calls
	p.calls++
	return o
}

func (p *Process) whyStopped(e verdict.Ending) string {
	seconds := time.Duration(e.Number) * time.Second
	switch e.How {
	case "":
		return ""
	case verdict.Exited:
		return p.transcript.exited(e.Number)
	case verdict.Overflowed:
		return overflowed
	case verdict.Looped:
		return stillRunning(seconds)
	case verdict.Waited:
		return stillWaiting(seconds)
	case verdict.Flooded:
		return "kept on printing. Look for a loop that never ends."
	case verdict.Slow:
		return tooSlow(seconds)
	}
	return fmt.Sprintf("was stopped by the system (%s).", e.How)
}

// Close has nothing to end.
func (*Process) Close() {}

// Printed returns the first lines that the function printed during a call.
func (p *Process) Printed(o Outcome) string { return p.transcript.printed(o.call) }
