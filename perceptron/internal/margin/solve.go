// Package margin finds the separator of largest margin, or a witness that there is none.
//
// It minimises ‖w‖² subject to yᵢ·w·xᵢ ≥ 1 by Goldfarb and Idnani's dual active-set method on a
// growing working set, then polishes the answer in wide arithmetic. A large problem goes to
// Wolfe's nearest-point method first. No verdict is taken from the
// solver's word: each is read off a certificate that is checked against the data.
package margin

import (
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

const epsilon = 0x1p-52

// Rounding is the share of R up to which a margin is indistinguishable from none.
const Rounding = 64 * epsilon

// Best returns the largest margin through the origin of the points (x, x₀). With x₀ = 0 there is no bias.
func Best(set *data.Set, x0 float64, meter *work.Meter) Result { return solveSet(set, x0, 1, meter) }

// BestOfPoints is Best for points that are in no set.
func BestOfPoints(points dense.Points, x0 float64, meter *work.Meter) Result {
	return solveInAnyUnits(points, x0, 1, meter)
}

// Propose is Best for coordinates that share one unit and one rounding, as those of a Gram matrix's factor do.
func Propose(points dense.Points, x0 float64, meter *work.Meter) Result {
	return solve(newProblem(points, x0, 1, meter))
}

// Band returns the widest empty strip between the classes, both of which must have a point.
func Band(set *data.Set, meter *work.Meter) Result { return solveSet(set, 0, 2, meter) }

// solveSet takes the rows as the set stores them.
func solveSet(set *data.Set, x0 float64, groups int, meter *work.Meter) Result {
	if rows := dense.Sparse(set); rows != nil {
		return solveSparse(rows, dense.Labels(set), x0, groups, meter)
	}
	return solveInAnyUnits(dense.Of(set), x0, groups, meter)
}

func solve(p *problem) Result {
	if min(p.points.Len(), p.dim) >= large {
		if result := solveLarge(p); result.Decided {
			return result
		}
	}
	return solveByActiveSet(p, stepLimit(p.points))
}

// stepLimit is far above what any problem has been seen to need; it is there so that the solver ends.
func stepLimit(points dense.Points) int {
	return 2000 + 4*points.Len() + 500*min(points.Len(), points.Dim)
}

type solver struct {
	working   *workingSet
	active    *activeSet
	stepsLeft int
}

func solveByActiveSet(p *problem, steps int) Result {
	s := solver{newWorkingSet(p), newActiveSet(p.dim, p.points.Len(), Rounding*p.longest(), p.longest()), steps}
	precise := false
	var scanned []float64
	for s.satisfyWorkingSet(precise) {
		if s.stepsLeft == 0 {
			return Result{R: p.radius / p.scale}
		}
		if precise && (s.working.complete() || s.near(scanned)) {
			return s.separator()
		}
		scanned = slices.Clone(s.active.w)
		if !s.working.complete() && s.working.rescan(scanned) {
			scanned = nil
		} else {
			precise = true
		}
	}
	return s.witness()
}

// near reports whether w has moved too little since a clean scan to bring another row to the margin.
func (s *solver) near(scanned []float64) bool {
	if scanned == nil {
		return false
	}
	moved := slices.Clone(s.active.w)
	dense.AddScaled(moved, -1, scanned)
	return dense.Norm(moved)*s.working.longest() <= s.working.blur(scanned)/2
}

// satisfyWorkingSet adds the most violated constraint until none is left beyond rounding.
// It returns false if the constraints cannot all hold.
func (s *solver) satisfyWorkingSet(precise bool) bool {
	a := s.active
	// In exact arithmetic ‖w‖ grows at every step. A long spell without growth is rounding going in circles.
	record, patience := 0.0, 20+4*a.most
	for idle := 0; s.stepsLeft > 0; s.stepsLeft-- {
		s.working.meter.Step()
		s.working.meter.Spend(len(s.working.rows)/2+4*a.size, a.dim)
		if precise {
			s.working.meter.Spend(12*a.size, a.dim)
			a.refine()
		}
		norm := dense.Norm(a.w)
		if idle++; norm > record {
			record, idle = norm, 0
		}
		k, lowest := s.working.worst(a.w, precise)
		if idle > patience || a.holds(k) {
			break
		}
		c := s.working.constraint(k)
		shortfall, tolerance := wide{high: 1}.minus(lowest[0].add(lowest[1])), a.longest*norm
		if precise {
			tolerance = absDot(c.z, a.w)
		}
		if shortfall <= 4*epsilon*tolerance {
			break
		}
		if !a.add(c, shortfall) {
			return false
		}
	}
	return true
}
