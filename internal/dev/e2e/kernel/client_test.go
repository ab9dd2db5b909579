package kernel

import (
	"encoding/json"
	"runtime"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook"
)

// A client has a kernel of its own, at work in dir.
type client struct {
	t   *testing.T
	dir string
	in  *json.Encoder
	out *json.Decoder
}

// A request is as testdata/client.py describes it. In Code, | marks the cursor.
type request struct {
	Kind, Code, Queued, Input, InterruptOn string
	InterruptAfter                         float64 // seconds
	Metadata                               *notebook.Request
}

type result struct {
	Status, Stdout, Stderr, Error string
	Shown                         []map[string]string
	Types                         []string
	InterruptTook                 float64

	Matches []string
	Data    map[string]string
}

func start(t *testing.T) *client {
	env := testenv.Get(t)
	c := &client{t: t, dir: t.TempDir()}
	cmd := env.PythonCommand(t.Context(), "-c", e2e.Read(t, "testdata", "client.py"))
	var log strings.Builder
	cmd.Dir, cmd.Stderr, cmd.Cancel = c.dir, &log, nil
	living := e2e.Mark(t, cmd)
	in, err := cmd.StdinPipe()
	e2e.Must(t, err)
	out, err := cmd.StdoutPipe()
	e2e.Must(t, err)
	e2e.Must(t, cmd.Start())
	c.in, c.out = json.NewEncoder(in), json.NewDecoder(out)
	t.Cleanup(func() {
		e2e.Must(t, in.Close())
		if err := cmd.Wait(); t.Failed() {
			t.Logf("%v\n%s", err, log.String()[max(0, log.Len()-3000):])
		} else if runtime.GOOS == "linux" {
			e2e.WantNoneLeft(t, living)
		}
	})
	return c
}

func (c *client) ask(r request) (got result) {
	c.t.Helper()
	if r.Kind == "" {
		r.Kind = "execute"
	}
	e2e.Must(c.t, c.in.Encode(r))
	e2e.Must(c.t, c.out.Decode(&got))
	return got
}

// prints runs a cell that must succeed with exactly that text, and nothing on stderr.
func (c *client) prints(code, want string) result {
	c.t.Helper()
	got := c.ask(request{Code: code})
	if got.Status != "ok" || got.Stdout != want || got.Stderr != "" {
		c.t.Errorf("%q: want %q, got %.1000v", code, want, got)
	}
	return got
}

// fails runs a cell whose error must have the parts, and none of the noise of Go's tools.
func (c *client) fails(code string, parts ...string) result {
	c.t.Helper()
	got := c.ask(request{Code: code})
	if got.Status != "error" {
		c.t.Errorf("%q: %.1000v", code, got)
	}
	e2e.WantText(c.t, got.Error, parts...)
	for _, noise := range []string{"goroutine", "exit status", ".go:", "novikoff"} {
		if all := got.Stdout + got.Stderr + got.Error; strings.Contains(all, noise) {
			c.t.Errorf("%q has %q in:\n%s", code, noise, all)
		}
	}
	return got
}
