package cellcases

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/golist"
)

// A Kernel is the least host that really builds and runs cells.
type Kernel struct {
	t       *testing.T
	Session notebook.Session
	count   int
	Shown   string          // by the last cell
	Stamp   *notebook.Stamp // of the last cell
}

var offered = sync.OnceValue(func() *cell.Catalog {
	found, err := golist.Packages(context.Background(), proc.Go{}, cell.Offered...)
	if err != nil {
		panic(err)
	}
	return cell.NewCatalog(func() []*cell.Package { return found })
})

// NewKernel returns a kernel with no cells. It skips the test under -short.
func NewKernel(t *testing.T) *Kernel {
	if testing.Short() {
		t.Skip("compiles cells; left out by -short")
	}
	return &Kernel{t: t, Session: notebook.Session{Dir: t.TempDir(), Catalog: offered()}}
}

// Print, ShowHTML, Obey and Try make it a [notebook.Host].
func (k *Kernel) Print(_, text string)    { k.Shown += text }
func (k *Kernel) ShowHTML(html string)    { k.Shown += html }
func (k *Kernel) Obey(cell.Command) error { return nil }

func (k *Kernel) Try(p *notebook.Program) (notebook.Attempt, error) {
	main, binary := filepath.Join(k.Session.Dir, "main.go"), filepath.Join(k.Session.Dir, "cell")
	if err := os.WriteFile(main, []byte(p.Source().Text+notebook.Main), 0o600); err != nil {
		return notebook.Attempt{}, err
	}
	if complaint, err := (proc.Go{}).Command(k.t.Context(), "build", "-ldflags=-s -w", "-o", binary, main).CombinedOutput(); err != nil {
		return notebook.Attempt{Complaint: string(complaint)}, nil
	}
	var stdout, stderr strings.Builder
	cmd := exec.Command(binary)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	failed := errors.As(cmd.Run(), new(*exec.ExitError))
	output := cell.Output{Emit: k.Print}
	output.Write("stdout", stdout.String())
	output.Write("stderr", stderr.String())
	return notebook.Attempt{Status: cmd.ProcessState.ExitCode(), Ending: output.Close(failed)}, nil
}

// Run runs a cell, and returns its error's text.
func (k *Kernel) Run(r notebook.Request) (failure string) {
	k.count++
	k.Shown, r.Number = "", k.count
	var err error
	if k.Stamp, err = k.Session.Run(r, k); err != nil {
		return err.Error()
	}
	return ""
}
