package perceptron

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/hinge"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// A Guarantee is the hinge bound: the most updates that a trainer can make on a set, in any order that visits no
// point more often than its own order may. The set need not be separable, and the trainer may have any start and threshold.
//
// It is Novikoff's proof with debts. Take any vector u, the comparator. A point owes max(0, 1 − y·u·x) at each
// visit, and L is the sum of all that can be owed. After k updates from w₀, with the rate η and the threshold τ,
//
//	u·w₀ + η(k − L) ≤ u·w ≤ ‖u‖·√(‖w₀‖² + k(η²R² + 2ητ)),
//
// and the bound is the largest k that this allows, for the best u.
type Guarantee struct {
	trainer  Trainer
	r, bound float64
	visits   []float64
	solved   hinge.Solution

	u            Plane
	length, head float64 // ‖u‖ and u·w₀
	startLength  float64
	debts        []float64
}

// Guarantee returns the hinge bound on the trainer's updates. On a separable set, from w = 0, with no threshold and
// enough epochs, it is (R/γ)². It panics if the trainer has a Rule.
func (t Trainer) Guarantee(set *data.Set) *Guarantee {
	return t.guarantee(Novikoff(set, t.Space), nil, nil)
}

// GuaranteeContext is Guarantee, but returns the error of ctx soon after it ends. See also [WithProgress].
func (t Trainer) GuaranteeContext(ctx context.Context, set *data.Set) (*Guarantee, error) {
	return work.Do(ctx, "finding the hinge bound", func(meter *work.Meter) *Guarantee {
		return t.guarantee(novikoff(set, t.Space, meter), nil, meter)
	})
}

// guarantee searches for the best comparator, unless it is given one.
func (t Trainer) guarantee(geometry *Geometry, given []float64, meter *work.Meter) *Guarantee {
	if t.Rule != nil {
		panic("perceptron: no bound is claimed for a Rule of your own, since the proof follows the update w + ηyx; leave Rule out")
	}
	set := geometry.Set()
	t = t.completed(set.Dim())
	visits, allVisits := t.Order.mostVisits(set.Len(), t.MaxEpochs)
	problem := hinge.Problem{
		Row: rowsOf(set), Labels: dense.Labels(set), X0: t.Space.X0(), R: geometry.R(), Visits: visits,
		Start: t.Space.vector(t.Start), Rate: t.Rate, Threshold: t.Threshold, Given: given,
	}
	if mix := geometry.Certificate(); mix != nil {
		problem.Separator, problem.Mix = t.Space.vector(geometry.Separator()), make([]float64, set.Len())
		for k, row := range mix.Rows {
			problem.Mix[row] = mix.Weights[k]
		}
	}
	g := &Guarantee{trainer: t, r: geometry.R(), visits: visits, solved: hinge.Solve(problem, meter)}
	if g.bound = min(g.solved.Bound, allVisits); t.MaxUpdates > 0 {
		g.bound = min(g.bound, float64(t.MaxUpdates))
	}
	g.u = t.Space.plane(g.solved.U)
	g.startLength = t.Space.Norm(t.Start)
	g.length, g.head, g.debts = t.Space.Norm(g.u), t.Space.dot(g.u, t.Start), g.u.scores(set)
	for i, y := range problem.Labels {
		g.debts[i] = max(0, 1-y*g.debts[i])
	}
	return g
}

// rowsOf reads the points as they are stored, without writing out the zeros of a sparse set.
func rowsOf(set *data.Set) func(i int) (columns []int32, values []float64) {
	if rows := dense.Sparse(set); rows != nil {
		return rows.Row
	}
	points, columns := dense.Of(set), make([]int32, set.Dim())
	for j := range columns {
		columns[j] = int32(j)
	}
	return func(i int) ([]int32, []float64) { return columns, points.Row(i) }
}

// Bound returns the most updates of any run. It is what [Guarantee.Comparator] proves, rounded upward, but no more
// than all visits together, or than MaxUpdates.
func (g *Guarantee) Bound() float64 { return g.bound }

// MaxMistakes returns the bound rounded down to a whole number.
func (g *Guarantee) MaxMistakes() float64 { return math.Floor(g.bound) }

// Comparator returns u. It is the zero plane if no u proves less than one update for each visit.
func (g *Guarantee) Comparator() Plane { return g.u.clone() }

// Counts returns a number of updates αᵢ for each point, not always whole, that the ceiling of the proof allows:
// ‖w₀ + ηΣαᵢyᵢxᵢ‖² ≤ ‖w₀‖² + (η²R² + 2ητ)·Σαᵢ. No comparator proves less than their sum, so a sum equal to Bound
// shows that Bound is the least.
func (g *Guarantee) Counts() []float64 {
	counts := slices.Clone(g.solved.Counts)
	if g.solved.Count > g.bound {
		dense.Divide(counts, g.solved.Count/g.bound)
	}
	return counts
}

// Debts returns what each point owes at one visit: its hinge loss max(0, 1 − y·u·x).
func (g *Guarantee) Debts() []float64 { return slices.Clone(g.debts) }

// Debtors returns the rows that can be visited and are in debt.
func (g *Guarantee) Debtors() (rows []int) {
	const negligible = 1e-5 // the solver may leave this much on a point that is just at the margin
	for row, debt := range g.debts {
		if debt > negligible && g.visits[row] > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// TotalDebt returns L: each point's debt times the most visits that it can get, summed.
func (g *Guarantee) TotalDebt() float64 { return dense.Dot(g.debts, g.visits) }

// Floor returns the least that u·w/‖u‖ can be after k updates whose points owed debt in all. It is 0 if u is.
func (g *Guarantee) Floor(k, debt float64) float64 {
	if g.length == 0 {
		return 0
	}
	return (g.head + g.trainer.Rate*(k-debt)) / g.length
}

// Ceiling returns the most that ‖w‖ can be after k updates: √(‖w₀‖² + k(η²R² + 2ητ)).
func (g *Guarantee) Ceiling(k float64) float64 {
	t := &g.trainer
	return dense.Norm([]float64{g.startLength, math.Sqrt(k) * t.Rate * g.r, math.Sqrt(2 * k * t.Rate * t.Threshold)})
}

// Capped reports whether the bound is only the trainer's own limit: all its visits, or MaxUpdates.
func (g *Guarantee) Capped() bool { return g.bound < g.solved.Bound || g.length == 0 }

// claim gives the bound with the visits that it holds for.
func (g *Guarantee) claim() string {
	return fmt.Sprintf("the hinge bound allows %s in %s", phrase.Count(g.MaxMistakes(), g.trainer.updateNoun()), phrase.Count(g.trainer.MaxEpochs, "epoch"))
}

// String gives the bound, and then the evidence.
func (g *Guarantee) String() string {
	claim := g.claim() + ", in any order"
	switch {
	case g.Capped() && g.bound == float64(g.trainer.MaxUpdates):
		return lines(claim, "that is MaxUpdates: no comparator u was found that proves a smaller bound")
	case g.Capped():
		return lines(claim, "that is every visit: no comparator u was found that proves a smaller bound")
	}
	u, debts := "u = "+phrase.Vector(g.u.W, 4), "no point is in debt"
	if g.trainer.Space != ThroughOrigin {
		u += " with bias " + phrase.Digits(g.u.B, 4)
	}
	if debtors := len(g.Debtors()); debtors > 0 {
		debts = fmt.Sprintf("%s can owe L = %s in all", phrase.Count(debtors, "point"), phrase.Number(g.TotalDebt()))
	}
	best := "no other u proves a smaller bound"
	if g.bound-g.solved.Count > 1e-4*max(g.bound, 1) {
		best = "another u may prove a smaller bound, but none below " + phrase.Number(g.solved.Count)
	}
	return lines(claim, "the comparator "+u+" proves it: "+debts, best)
}
