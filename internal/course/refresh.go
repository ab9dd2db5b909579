package course

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Refresh executes the notebook at path and stores the outputs in it. A homework with
// one-cell exercises gets their records instead, so that it can be copied for students with no run.
func Refresh(ctx context.Context, runner jupyter.Runner, path string) error {
	if n, err := nb.ReadFile(path); err == nil && homework.HasExercises(n) {
		stored, err := nb.ReadFile(path)
		if err == nil {
			err = homework.Record(ctx, runner.Install, path, n)
		}
		if err != nil {
			return err
		}
		return replaceIfUnchanged(path, stored, n)
	}
	stored, fresh, err := execute(ctx, runner, path)
	if err != nil {
		return err
	}
	// Printed text and figures reach the kernel by different pipes, so their
	// order can vary. Where only that differs, the stored order stays.
	for i, c := range fresh.Cells {
		if old := stored.Cells[i]; Text(old) == Text(c) && reflect.DeepEqual(displays(old), displays(c)) {
			c.Outputs = old.Outputs
		}
	}
	if err := Storable(fresh); err != nil {
		return err
	}
	return replaceIfUnchanged(path, stored, fresh)
}

func replaceIfUnchanged(path string, stored, fresh *nb.Notebook) error {
	if now, err := nb.ReadFile(path); err != nil || !reflect.DeepEqual(now, stored) {
		return errors.New("the file changed while it ran; refresh it again")
	}
	return fresh.WriteFile(path)
}

// Check executes the notebook at path, and fails if what it stores is stale.
func Check(ctx context.Context, runner jupyter.Runner, path string) error {
	if n, err := nb.ReadFile(path); err == nil && homework.HasExercises(n) {
		return homework.CheckRecords(ctx, runner.Install, path, n)
	}
	stored, fresh, err := execute(ctx, runner, path)
	if err != nil {
		return err
	}
	return errors.Join(Stale(stored, fresh), Storable(stored))
}

// execute returns the notebook as it is, and as it should be stored.
func execute(ctx context.Context, runner jupyter.Runner, path string) (stored, fresh *nb.Notebook, err error) {
	if stored, err = jupyter.Read(path); err != nil {
		return nil, nil, err
	}
	err = tree.InScratch(nil, func(dir string) (err error) {
		if err := linkEntries(filepath.Dir(path), dir); err != nil {
			return err
		}
		if fresh, err = runner.Execute(ctx, stored, dir); err != nil {
			return err
		}
		return Faults(fresh)
	})
	if err != nil {
		return nil, nil, err
	}
	MakeStill(fresh)
	return stored, fresh, nil
}

// linkEntries lets a lesson that runs in to read its neighbours in from, while
// the new files that it writes stay out of there.
func linkEntries(from, to string) error {
	from, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		err = errors.Join(err, os.Symlink(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
	}
	return err
}

// Faults reports what an executed lesson must not have: a failure or output to
// stderr, outside the cells that are meant to fail; or one of those that did not.
func Faults(n *nb.Notebook) error {
	if err := jupyter.Failure(n); err != nil {
		return err
	}
	for i, c := range n.Cells {
		meant := c.Tagged(jupyter.MayFail)
		if stderr := c.Printed("stderr"); stderr != "" && !meant {
			return fmt.Errorf("%s wrote to stderr:\n%s", jupyter.Place(i, c), stderr)
		}
		if meant && !failed(c) {
			return fmt.Errorf("%s is tagged %s, but did not fail", jupyter.Place(i, c), jupyter.MayFail)
		}
	}
	return nil
}

// Stale reports each cell whose stored text differs from that of fresh, the same
// notebook after a run and MakeStill.
func Stale(stored, fresh *nb.Notebook) error {
	var stale []error
	for i, c := range stored.Cells {
		if was, is := Text(c), Text(fresh.Cells[i]); was != is {
			stale = append(stale, fmt.Errorf("%s is stale; renew it with 'novikoff refresh'\n--- stored\n%s--- now\n%s", jupyter.Place(i, c), was, is))
		}
	}
	return errors.Join(stale...)
}
