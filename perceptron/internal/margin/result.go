package margin

import (
	"maps"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// A Result is a checked answer. If it is not Decided, only R is set.
type Result struct {
	Decided, Separable bool
	R                  float64
	Margin             float64 // what W and B achieve; for a band, the half-width
	Ratio              float64 // R/Margin, which stays in range even when R does not
	W                  []float64
	B                  float64
	Support            []int

	// Lost is set if W and B separate the points, but the best margin is too small beside R to be found.
	// It then lies between Margin and Ceiling.
	Lost    bool
	Ceiling float64

	// Rows and Weights are a convex mix of the signed points (for a band, one of each class)
	// whose length is the best margin, or zero if there is none.
	Rows    []int
	Weights []float64
}

func (s *solver) witness() Result {
	p := s.working.problem
	result := Result{R: p.radius / p.scale}
	// The factor 2 gives a margin at the very edge of rounding one verdict or the other.
	if mixLength(s.active.held) <= 2*s.active.zero {
		result.Decided = true
		result.Rows, result.Weights = s.mix()
	}
	return result
}

func (s *solver) separator() Result {
	p, w := s.working.problem, s.unitNormal()
	_, lowest := s.working.worst(w, true)
	norm := math.Sqrt(wideDot(w, w).value())
	achieved := lowest[0].add(lowest[1]).value() / norm
	if !(achieved > s.active.zero) {
		return s.witness()
	}
	result := Result{R: p.radius / p.scale}
	if ceiling := mixLength(s.active.held); !(ceiling-achieved <= 1e-12*achieved+s.active.zero) {
		return result
	}

	margin := achieved / float64(p.groups)
	result.Decided, result.Separable = true, true
	result.Margin, result.Ratio = margin/p.scale, p.radius/margin
	result.W = w[:p.points.Dim]
	if p.groups == 2 {
		result.B = lowest[1].minus(lowest[0]) / 2 / p.scale
	} else if p.dim > p.points.Dim {
		result.B = w[p.points.Dim]
	}
	result.Rows, result.Weights = s.mix()
	result.Support = s.support(w, lowest, achieved, result.Rows)
	return result
}

// unitNormal returns w/‖w‖, without the specks that rounding leaves where a weight is zero.
func (s *solver) unitNormal() []float64 {
	w := slices.Clone(s.active.w)
	norm := dense.Norm(w)
	for j, v := range w {
		if w[j] = v / norm; math.Abs(v)*s.working.radius < 8*epsilon {
			w[j] = 0
		}
	}
	return w
}

// mix turns the multipliers of the constraints into weights on the rows.
func (s *solver) mix() (rows []int, weights []float64) {
	total := 0.0
	for _, c := range s.active.held {
		total += c.weight
	}
	byRow := map[int]float64{}
	for _, c := range s.active.held {
		if share := c.weight / total; share > epsilon {
			for _, i := range c.key[:s.working.groups] {
				byRow[s.working.rows[i]] += share
			}
		}
	}
	rows = slices.Sorted(maps.Keys(byRow))
	for _, row := range rows {
		weights = append(weights, byRow[row])
	}
	return rows, weights
}

// support returns the weighted rows and every other row on the margin, so that it does not depend
// on which of several tied rows the solver met first.
func (s *solver) support(w []float64, lowest [2]wide, achieved float64, weighted []int) []int {
	rows, ws := slices.Clone(weighted), s.working
	reach := ws.blur(s.active.w) * achieved
	for i, row := range ws.rows {
		low := lowest[ws.group(row)]
		if z := ws.vector(i); ws.scores[i] <= low.high+reach &&
			wideDot(z, w).minus(low) <= 1e-10*achieved+8*epsilon*absDot(z, w) {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}
