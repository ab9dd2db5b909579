package grade

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// Progress is told of each row as it is finished, one call at a time. saved is
// set if the result is that of an earlier run.
type Progress func(row *Row, done, total int, saved bool)

// GradeAll fills in the rows that have a notebook, on all cores. It keeps each
// result in dir as soon as it has it, and uses it again while nothing that it
// depends on has changed, so an interrupted batch resumes.
func (g *Grader) GradeAll(ctx context.Context, rows []*Row, dir string, progress Progress) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.Notebook == nil })
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var lock sync.Mutex
	done := 0
	for _, row := range rows {
		group.Go(func() error {
			saved, err := g.fill(ctx, row, dir)
			if err != nil {
				return fmt.Errorf("grading %s: %w", row.File, err)
			}
			lock.Lock()
			defer lock.Unlock()
			done++
			progress(row, done, len(rows), saved)
			return nil
		})
	}
	return group.Wait()
}

// resultVersion is the version of the files in which results are kept.
const resultVersion = 1

type result struct {
	Version  int                `json:"version"`
	Inputs   string             `json:"inputs"`
	Outcomes map[string]Outcome `json:"outcomes"`
	Seeded   []string           `json:"seeded,omitempty"` // the tests that depend on the seed
}

func (g *Grader) fill(ctx context.Context, row *Row, dir string) (saved bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	own, saved, err := g.resultOf(ctx, row, row.Seed, dir)
	if err != nil {
		return false, err
	}
	row.Outcomes, row.seeded, row.OnOtherSeed = own.Outcomes, own.Seeded, nil
	if row.OtherSeed != nil {
		// The student chose this seed. If the solutions fail on it, that must not stop the class's grading.
		if other, _, err := g.resultOf(ctx, row, *row.OtherSeed, dir); err == nil {
			row.OnOtherSeed = other.Outcomes
		}
	}
	g.Read(row)
	return saved, ctx.Err()
}

// resultOf grades a row's notebook on a seed, unless dir has that result.
func (g *Grader) resultOf(ctx context.Context, row *Row, seed int, dir string) (r result, saved bool, err error) {
	work := fmt.Sprint(submission.Digest(row.Notebook), " ", seed)
	inputs, path := g.identity+" "+work, filepath.Join(resultsOf(dir, row.Student), shortHash(work)+".json")
	for _, p := range g.handout.Read(row.Notebook).Places {
		inputs += fmt.Sprint(" ", p.Origin) // which the cells' ids bear on, though the digest leaves them out
	}
	if old := readResult(path); old.Inputs == inputs {
		return old, true, nil
	}
	r = result{Version: resultVersion, Inputs: inputs}
	if r.Outcomes, err = g.Grade(ctx, row.Notebook, seed); err != nil {
		return r, false, err
	}
	for id, o := range r.Outcomes {
		if o.seeded {
			r.Seeded = append(r.Seeded, id)
		}
	}
	content, err := json.Marshal(r)
	if err != nil {
		return r, false, err
	}
	return r, false, atomicfile.Write(path, content, 0o600)
}

func shortHash(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }

// resultsOf returns the folder of a student's results. Earlier releases kept one result, in a file of that name.
func resultsOf(dir, student string) string { return filepath.Join(dir, shortHash(student)) }

// readResult returns the zero result if there is none that can be read.
func readResult(path string) (saved result) {
	if content, err := os.ReadFile(path); err != nil || json.Unmarshal(content, &saved) != nil || saved.Version != resultVersion {
		return result{}
	}
	return saved
}

// Saved returns the outcomes that an earlier release kept in dir for a student, if any, and the digest of the notebook that earned them.
func Saved(dir, student string) (outcomes map[string]Outcome, digest string) {
	saved := readResult(resultsOf(dir, student) + ".json")
	if inputs := strings.Fields(saved.Inputs); len(inputs) > 1 {
		digest = inputs[1]
	}
	return saved.Outcomes, digest
}

// RemoveSaved removes all the results that dir holds for a student.
func RemoveSaved(dir, student string) error {
	return errors.Join(os.RemoveAll(resultsOf(dir, student)), os.RemoveAll(resultsOf(dir, student)+".json"))
}
