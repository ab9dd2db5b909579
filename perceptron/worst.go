package perceptron

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/worst"
)

// The usual budget of [WorstOrder].
const (
	worstSteps   = 1e9 // for each of its two searches
	worstEntries = 2e6 // weight vectors remembered, at about 60 bytes each
	endlessShown = 100 // the mistakes of the order given where there is no end
)

// A WorstCase is the order of a set's points that forces the most mistakes, as far as a search found.
type WorstCase struct {
	geometry *Geometry
	effort   float64
	game     *worst.Game
	table    worst.Table // nil unless the search finished
	rows     []int
	run      *Run
	atMost   float64
}

// WorstOrder plays the adversary of the textbook perceptron. From w = 0, with a zero score counting
// as a mistake, it may show any point at any time, again and again. How many mistakes can it force?
//
// It tries all orders if they reach at most 2 million weight vectors, within a fixed amount of work
// (a few seconds, and about 200 MB). Otherwise it gives the worst order that it found, and
// [WorstCase.Exact] is false. The answer is the same on every machine.
func WorstOrder(set *data.Set, space Space) *WorstCase { return WorstOrderWithin(set, space, 1) }

// WorstOrderWithin is [WorstOrder] with effort times the usual time and memory: 0.1 for a quick
// answer, or up to 10.
func WorstOrderWithin(set *data.Set, space Space, effort float64) *WorstCase {
	return WorstOrderContext(context.Background(), set, space, effort)
}

// WorstOrderContext is [WorstOrderWithin], but gives the worst order found so far once ctx has ended.
func WorstOrderContext(ctx context.Context, set *data.Set, space Space, effort float64) *WorstCase {
	if !(effort > 0 && effort <= 10) {
		panic(fmt.Sprintf("perceptron: the effort is %v; give a number above 0 and up to 10, where 1 is the usual", effort))
	}
	c := WorstCase{geometry: Novikoff(set, space), effort: effort}
	if g := c.geometry; g.Verdict() == Separable && c.outOfRange() == "" {
		c.game = worst.New(dense.Of(set), space.X0(), space.vector(g.Separator()), g.MaxMistakes())
	}
	return c.search(ctx, nil)
}

// outOfRange says why float64 cannot follow the orders of a separable set, or is empty if it can.
func (c *WorstCase) outOfRange() string {
	switch g := c.geometry; {
	case g.LostInRounding():
		return "beside R, γ is lost in rounding; try the set Standardized"
	case g.underflows(1):
		return "the scores underflow, so float64 takes right points for mistakes; scale the data up"
	case math.IsInf(g.R()*g.R(), 1):
		return "the scores overflow; scale the data down"
	}
	return ""
}

// After returns the worst case among the orders that begin with the given rows. Its next row is the
// best move in a game that has come that far.
func (c *WorstCase) After(rows ...int) *WorstCase { return c.search(context.Background(), rows) }

func (c WorstCase) search(ctx context.Context, shown []int) *WorstCase {
	c.atMost = math.Inf(1)
	var rest []int
	if start := c.planeAfter(shown); c.game == nil {
		rest = c.inFileOrder(start, endlessShown)
	} else {
		c.atMost = c.geometry.MaxMistakes()
		from := c.game.After(shown)
		budget := func() *worst.Budget { return &worst.Budget{Context: ctx, Steps: int64(worstSteps * c.effort)} }
		table := c.table
		if table == nil {
			table = c.game.Exhaust(from, budget(), int(worstEntries*c.effort))
		}
		if len(shown) == 0 {
			c.table = table // it covers whatever After may be asked
		}
		if table != nil {
			c.atMost = float64(table.MostFrom(from))
		}
		rest = c.game.Beam(from, table, int(min(c.atMost, float64(c.game.Longest))), budget())
		// On a very large set, plain training gets further within the budget.
		if room := c.game.Longest - from.Mistakes; table == nil && room > 0 {
			if plain := c.inFileOrder(start, room); len(plain) > len(rest) {
				rest = plain
			}
		}
	}
	if c.rows = slices.Concat(shown, rest); len(c.rows) == 0 {
		c.rows = []int{0} // the first update overflows
	}
	c.run = c.follow(c.rows, 1)
	if c.run.Last().Errors(c.run.set) == 0 {
		c.run = c.follow(c.rows, 2) // a clean epoch, so that it ends as Converged
	}
	return &c
}

func (c *WorstCase) follow(rows []int, epochs int) *Run {
	return Trainer{Space: c.geometry.space, Order: Explicit(rows...), MaxEpochs: epochs}.Train(c.geometry.Set())
}

func (c *WorstCase) planeAfter(rows []int) Plane {
	if len(rows) == 0 {
		return Plane{}
	}
	return c.follow(rows, 1).Last()
}

// inFileOrder returns the rows that plain training gets wrong, up to most of them.
func (c *WorstCase) inFileOrder(start Plane, most int) (rows []int) {
	set := c.geometry.Set()
	epochs := max(1, int(worstSteps*c.effort/20)/(set.Len()*(set.Dim()+4)))
	run := Trainer{Space: c.geometry.space, Start: start, MaxEpochs: epochs, MaxUpdates: most}.Train(set)
	run.replay(func(s Step) bool {
		if s.Mistake {
			rows = append(rows, s.Row)
		}
		return true
	})
	return rows
}

// Mistakes returns what training in the order of [WorstCase.Rows] really makes.
func (c *WorstCase) Mistakes() int { return c.run.Mistakes() }

// AtMost returns a number of mistakes that no order can pass: the maximum of a finished search, or
// else Novikoff's bound. It is +Inf unless the set is separable, at a scale that float64 can follow.
func (c *WorstCase) AtMost() float64 { return c.atMost }

// Exact reports whether the order is proven to be the worst: whether Mistakes equals AtMost. Even after
// a finished search it may not, if the worst order needs a score of exactly 0 that float64 rounds away.
func (c *WorstCase) Exact() bool { return float64(c.Mistakes()) == c.atMost }

// Rows returns the order, for [Explicit]. Where there is no end, it is the first 100 mistakes of one.
func (c *WorstCase) Rows() []int { return slices.Clone(c.rows) }

// Run returns the run in that order.
func (c *WorstCase) Run() *Run { return c.run }

// Geometry returns R, γ and Novikoff's bound.
func (c *WorstCase) Geometry() *Geometry { return c.geometry }

// String gives the mistakes of the order, says whether another could force more, and gives the bound.
func (c *WorstCase) String() string {
	mistakes, bound := phrase.Count(c.Mistakes(), "mistake"), c.geometry.MaxMistakes()
	allowed := "the theorem allows " + phrase.Whole(bound)
	switch {
	case c.geometry.Verdict() == NotSeparable:
		return "there is no end: the set is not separable, so some point is always wrong"
	case c.geometry.Verdict() == Undecided:
		return "no end is known: the solver could not decide whether the set is separable"
	case c.game == nil:
		return "the set is separable, but no worst order is known: " + c.outOfRange()
	case c.Exact():
		return fmt.Sprintf("the worst order forces %s, and none forces more; %s", mistakes, allowed)
	case c.atMost < bound:
		return fmt.Sprintf("the worst order found forces %s, and none forces more than %s (the rest hang on ties that float64 may round away); %s",
			mistakes, phrase.Whole(c.atMost), allowed)
	}
	return fmt.Sprintf("the worst order found forces %s, but there are too many orders to try them all; %s", mistakes, allowed)
}
