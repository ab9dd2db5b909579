package grade

import (
	"context"
	"slices"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/internal/homework/assign"
)

// TrySolutions runs the tests with the given ids on the instructor's own notebook. Unlike
// [NewGrader], it leaves it to the caller to say what a failure means.
func TrySolutions(ctx context.Context, h *Homework, settings Settings, ids []string) (map[string]Outcome, error) {
	own := &Homework{Path: h.Path, Source: h.Source, Release: h.Release, handout: h.handout}
	g, err := NewGrader(ctx, own, settings) // with no exercises, it has nothing to prove
	if err != nil {
		return nil, err
	}
	own.Exercises = slices.DeleteFunc(h.Tests(), func(e Exercise) bool { return !slices.Contains(ids, e.ID) })
	seed, _ := assign.Seed(h.Source)
	return g.Grade(ctx, h.Source, seed)
}

// Records returns all that the test's checks reported, uncut. An outcome that was saved has none.
func (o Outcome) Records() []verdict.Record { return o.records }
