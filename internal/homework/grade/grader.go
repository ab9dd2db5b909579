package grade

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/compiler"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/golist"
)

// DefaultTimeout is the processor time that one test cell may take, as an ordinary
// program. The sandbox allows [verdict.Slowdown] times as much.
const DefaultTimeout = 30 * time.Second

// Settings say how to run tests.
type Settings struct {
	Go      proc.Go
	Box     *sandbox.Box
	Cases   int           // the seed of the unseen cases
	Timeout time.Duration // processor time for one test cell
	Data    []string      // files that tests find in their working folder
}

// A Grader marks notebooks for one homework, several at once if need be.
type Grader struct {
	*Homework
	settings Settings
	catalog  *cell.Catalog
	builder  *compiler.Builder
	data     []string           // the box's copies
	solution map[string]Outcome // by exercise
	callTime time.Duration      // for one call of an answer; 0 for the usual limit
	identity string             // a hash of all that marks depend on, but for the submission
}

// NewGrader prepares to grade, and proves its set-up: the instructor's own
// solutions must pass every test.
func NewGrader(ctx context.Context, h *Homework, settings Settings) (g *Grader, err error) {
	g = &Grader{Homework: h, settings: settings}
	offered, err := golist.Packages(ctx, settings.Go, cell.Offered...)
	if err != nil {
		return nil, err
	}
	g.catalog = cell.NewCatalog(func() []*cell.Package { return offered })
	if g.builder, err = compiler.NewBuilder(ctx, settings.Go, settings.Box); err != nil {
		return nil, err
	}
	if err := g.copyData(); err != nil {
		return nil, err
	}
	seed, _ := assign.Seed(h.Source)
	if g.solution, err = g.solve(ctx, seed, h.testIDs()); err != nil {
		return nil, err
	}
	g.identity, err = g.identify()
	return g, err
}

func (g *Grader) copyData() error {
	dir, err := g.settings.Box.Folder("data")
	if err != nil {
		return err
	}
	for _, path := range g.settings.Data {
		copied := filepath.Join(dir, filepath.Base(path))
		if _, err := os.Stat(copied); err == nil {
			return fmt.Errorf("--data %s: another file has the name %s too; tests find them all in one folder, so rename one", path, filepath.Base(path))
		}
		g.data = append(g.data, copied)
		if err := sandbox.PutCopy(copied, path); err != nil {
			return fmt.Errorf("--data %s: %w", path, err)
		}
	}
	return nil
}

// identify hashes the homework, the settings, the library and this very program.
func (g *Grader) identify() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, _ = fmt.Fprintln(hash, submission.Digest(g.Source), g.settings.Cases, g.settings.Timeout, g.settings.Box.Confined(), g.builder.Fingerprint())
	for _, path := range append([]string{self}, g.data...) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
