//go:build !wasip1

package child

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// A Process is the judge's handle on the child.
type Process struct {
	cmd        *exec.Cmd
	function   reflect.Type
	toChild    *os.File
	fromChild  *os.File
	requests   *gob.Encoder
	replies    *gob.Decoder
	room       *io.LimitedReader // what the next reply may take
	deadline   time.Time
	scratch    string // the child's temporary folder, if it has one
	transcript transcript
	calls      int
	closed     bool
}

// Start starts the child that serves the program's turn-th check, for a function of the type of f.
func Start(turn int, exercise string, f reflect.Value) (*Process, error) {
	p := &Process{function: f.Type(), deadline: time.Now().Add(verdict.CheckTime)}
	if err := p.spawn(turn); err != nil {
		return nil, err
	}
	if hello, err := p.receive(p.deadline); err != nil || hello.Exercise != exercise {
		p.Close()
		return nil, errors.New("the cell runs twice up to a check, and its second run did not get here; " +
			"move what comes before the check to another cell")
	}
	return p, nil
}

func (p *Process) spawn(turn int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	requests, toChild, err := os.Pipe()
	if err != nil {
		return err
	}
	defer closeAll(requests)
	fromChild, replies, err := os.Pipe()
	if err != nil {
		closeAll(toChild)
		return err
	}
	defer closeAll(replies)

	p.toChild, p.fromChild, p.room = toChild, fromChild, &io.LimitedReader{R: fromChild}
	p.requests, p.replies = gob.NewEncoder(toChild), gob.NewDecoder(p.room)
	p.cmd = exec.Command(self, os.Args[1:]...)
	p.cmd.Env = p.environment(turn)
	p.cmd.ExtraFiles = []*os.File{requests, replies}
	p.cmd.Stdout, p.cmd.Stderr = &p.transcript, &p.transcript
	p.cmd.WaitDelay = 2 * time.Second // a process that the function started may hold the output open
	if err := p.cmd.Start(); err != nil {
		closeAll(toChild, fromChild)
		return errors.Join(err, os.RemoveAll(p.scratch))
	}
	return nil
}

// environment withholds GoNB's pipes, so that the cell's figures do not show twice.
// They go to temporary files instead, in a folder that Close removes.
func (p *Process) environment(turn int) []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GONB_PIPE") })
	if dir, err := os.MkdirTemp("", "novikoff-check-"); err == nil {
		p.scratch, env = dir, append(env, "TMPDIR="+dir)
	}
	return append(env, fmt.Sprintf("%s=%d", envTurn, turn))
}

// Call calls the function on a copy of args.
func (p *Process) Call(args []reflect.Value) Outcome {
	o := Outcome{call: p.calls}
	p.calls++
	r, err := p.exchange(plain.Encode(args))
	if err == nil && r.Panic == "" && r.Limit == "" {
		if o.Args, err = plain.Decode(r.Args, slices.Collect(p.function.Ins())); err == nil {
			o.Results, err = plain.Decode(r.Results, slices.Collect(p.function.Outs()))
		}
	}
	o.Panic, o.Where, o.Stopped = r.Panic, r.Where, r.Limit
	if err != nil {
		o.Stopped = p.whyStopped(err)
	}
	return o
}

func (p *Process) exchange(args []byte) (reply, error) {
	deadline := time.Now().Add(Limits.Wait)
	if deadline.After(p.deadline) {
		deadline = p.deadline
	}
	_ = p.toChild.SetWriteDeadline(deadline)
	if err := p.requests.Encode(args); err != nil {
		return reply{}, err
	}
	return p.receive(deadline)
}

func (p *Process) receive(deadline time.Time) (reply, error) {
	var r reply
	p.room.N = replyLimit
	_ = p.fromChild.SetReadDeadline(deadline)
	err := p.replies.Decode(&r)
	return r, err
}

func (p *Process) whyStopped(err error) string {
	late := errors.Is(err, os.ErrDeadlineExceeded)
	outOfTime := time.Now().After(p.deadline)
	p.Close()
	switch {
	case late && outOfTime:
		return tooSlow(verdict.CheckTime)
	case late:
		// On a very busy machine an endless loop gets here before it has used its processor time.
		return stillWaiting(Limits.Wait)
	case p.room.N <= 0:
		return fmt.Sprintf("returned over %d MB.", replyLimit>>20)
	case p.cmd.ProcessState.Exited():
		return p.transcript.exited(p.cmd.ProcessState.ExitCode())
	default:
		return fmt.Sprintf("was stopped by the system (%v).", p.cmd.ProcessState)
	}
}

// Close ends the child. It may be called again.
func (p *Process) Close() {
	if p.closed {
		return
	}
	p.closed = true
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
	closeAll(p.toChild, p.fromChild)
	_ = os.RemoveAll(p.scratch)
}

// Printed ends the child and returns the first lines that the function printed during a call.
func (p *Process) Printed(o Outcome) string {
	p.Close()
	return p.transcript.printed(o.call)
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
