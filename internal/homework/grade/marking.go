package grade

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/compiler"
	"github.com/novikoff/novikoff/internal/homework/join"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func (h *Homework) testIDs() []string {
	return phrase.Each(h.Tests(), func(e Exercise) string { return e.ID })
}

// solve runs tests on the instructor's solutions. Any that does not pass is an error.
func (g *Grader) solve(ctx context.Context, seed int, ids []string) (map[string]Outcome, error) {
	outcomes, err := g.mark(ctx, g.Source, seed, ids)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if o := outcomes[id]; o.Verdict != Passed {
			return nil, fmt.Errorf("%s: the solution itself does not pass the test %s, with seed %d and --cases %d (%s):\n%s\n%s",
				g.Path, id, seed, g.settings.Cases, o.Verdict, o.Message,
				"Give grade the instructor's copy, and with --data any file that a test reads. No marks were written")
		}
	}
	return outcomes, nil
}

// Grade marks one notebook's autograded exercises. An error is never the student's doing;
// the outcomes that come with it are those that were finished.
func (g *Grader) Grade(ctx context.Context, submitted *nb.Notebook, seed int) (map[string]Outcome, error) {
	outcomes, err := g.mark(ctx, submitted, seed, g.testIDs())
	if err != nil {
		return outcomes, err
	}
	// A test that cannot be passed with this student's numbers is the homework's fault.
	var doubted []string
	if shared, _ := assign.Seed(g.Source); seed != shared {
		for _, id := range g.testIDs() {
			if o := outcomes[id]; o.seeded && (o.Verdict == Failed || o.Verdict == Stopped) {
				doubted = append(doubted, id)
			}
		}
	}
	_, err = g.solve(ctx, seed, doubted)
	return outcomes, err
}

func (g *Grader) mark(ctx context.Context, submitted *nb.Notebook, seed int, ids []string) (map[string]Outcome, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	joined, err := join.Homework{Source: g.Source, Release: g.Release, Catalog: g.catalog}.Join(g.handout.Read(submitted), seed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", g.Path, err)
	}
	var tests []*join.Test
	for _, id := range ids {
		tests = append(tests, joined.Test(id))
	}
	m := marking{Grader: g, joined: joined, isSolution: submitted == g.Source, outcomes: map[string]Outcome{}, best: map[string]*join.Test{}}
	if err := m.runAll(ctx, tests); err != nil {
		return m.outcomes, err
	}
	return m.outcomes, m.tryAlternatives(ctx, tests)
}

// A marking is the work on one notebook.
type marking struct {
	*Grader
	joined     *join.Notebook
	isSolution bool
	outcomes   map[string]Outcome    // the best so far, by exercise
	best       map[string]*join.Test // what earned each
}

// tryAlternatives gives each test that did not pass its other definitions. Each round
// tries one for every such test, so that they can share a program, and starts with
// the definitions that have passed other tests.
func (m marking) tryAlternatives(ctx context.Context, tests []*join.Test) error {
	const mostRounds = 8
	left := map[string][]*join.Test{}
	for _, t := range tests {
		if !m.passed(t) && !m.isSolution {
			left[t.ID] = t.Alternatives()
		}
	}
	for range mostRounds {
		passed := slices.DeleteFunc(slices.Collect(maps.Values(m.best)), func(t *join.Test) bool { return !m.passed(t) })
		var round []*join.Test
		for _, t := range tests {
			if others := left[t.ID]; len(others) > 0 && !m.passed(t) {
				slices.SortStableFunc(others, func(a, b *join.Test) int { return a.Unproven(passed) - b.Unproven(passed) })
				round, left[t.ID] = append(round, others[0]), others[1:]
			}
		}
		if err := m.runAll(ctx, round); err != nil {
			return err
		}
	}
	for _, t := range tests {
		if o := m.outcomes[t.ID]; !m.passed(t) {
			if o.Untried = t.Untried(); len(left[t.ID]) > 0 {
				o.Untried = "some combination of the names that are defined more than once"
			}
			m.outcomes[t.ID] = o
		}
	}
	return nil
}

func (m marking) passed(t *join.Test) bool { return m.outcomes[t.ID].Verdict == Passed }

// record keeps the outcome of a test if it is the exercise's best, and for other notebooks with the same code.
func (m marking) record(t *join.Test, o Outcome) {
	anywhere, here := m.keys(t)
	if t.Unanswered() && o.Verdict != Passed {
		o = Outcome{Verdict: Unanswered}
	}
	// Other messages name cells and lines.
	if o.Verdict == Passed || o.Verdict == Unanswered {
		m.known.Store(anywhere, o)
	} else {
		m.known.Store(here, o)
	}
	if o.Verdict != Unanswered {
		o.Message, o.Code, o.Notes, o.seeded = shorten(o.Message), t.Answer(), t.Notes(), t.Uses("seed")
	}
	if old, tried := m.outcomes[t.ID]; !tried || o.Verdict.rank() > old.Verdict.rank() {
		m.outcomes[t.ID], m.best[t.ID] = o, t
	}
}

// keys returns those under which a test's outcome may be known.
func (m marking) keys(t *join.Test) (anywhere, here string) {
	anywhere = fmt.Sprint(t.Meaning(), " ", m.settings.Cases, " ", m.settings.Timeout)
	return anywhere, anywhere + t.Places()
}

// recall records the outcome of an equal program, if one has been run. The
// solution is always run, since that is how a fault of the machine is found.
func (m marking) recall(t *join.Test) bool {
	anywhere, here := m.keys(t)
	for _, key := range []string{anywhere, here} {
		if o, known := m.known.Load(key); known && !m.isSolution {
			m.record(t, o.(Outcome))
			return true
		}
	}
	return false
}

func (m marking) runAll(ctx context.Context, tests []*join.Test) error {
	var buildable []*notebook.Program
	for _, t := range tests {
		switch {
		case t.Refusal != nil:
			m.record(t, Outcome{Verdict: Refused, Message: t.Refusal.Why.Error()})
		case t.Fault != nil:
			m.record(t, Outcome{Verdict: Broken, Message: t.Fault.Error()})
		case !m.recall(t):
			buildable = append(buildable, t.Program)
		}
	}
	for _, batch := range notebook.Batches(buildable) {
		together := slices.DeleteFunc(slices.Clone(tests), func(t *join.Test) bool { return !slices.Contains(batch, t.Program) })
		err := m.runBatch(ctx, batch, together)
		if failure := new(compiler.Failure); errors.As(err, &failure) {
			err = m.salvage(ctx, together, failure.Output)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// salvage goes on after a batch did not build. Its tests that have an error are built one by
// one, as are all of them if no line is to blame, so that each gets only its own errors.
func (m marking) salvage(ctx context.Context, tests []*join.Test, complaint string) error {
	blamed := func(t *join.Test) bool { return t.Blamed(complaint) }
	if len(tests) > 1 {
		var rest []*join.Test
		for i, t := range tests {
			if !blamed(t) && slices.ContainsFunc(tests, blamed) {
				rest = append(rest, t)
			} else if err := m.runAll(ctx, tests[i:i+1]); err != nil {
				return err
			}
		}
		return m.runAll(ctx, rest)
	}
	t := tests[0]
	if !blamed(t) && !m.isSolution {
		// Make sure that the fault is not ours: a full disk, say.
		seed, _ := assign.Seed(m.Source)
		if _, err := m.solve(ctx, seed, []string{t.ID}); err != nil {
			return err
		}
	}
	if !t.Retry(complaint) {
		t.Fault = t.CompileError(complaint)
	}
	return m.runAll(ctx, tests)
}
