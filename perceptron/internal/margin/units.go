package margin

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// Units give each feature an origin and a scale of its own, so that all features lie between −1 and 1.
// Whether a set is separable does not depend on them, but what is lost in rounding does.
type Units struct{ centre, scale []float64 }

// mostMagnified limits how far centring may magnify a feature. Beyond it, the rounding of the feature's
// own values would pass for a gap.
const mostMagnified = 8

// UnitsOf returns the units of the points. Only a plane with a bias allows them to be centred.
func UnitsOf(points dense.Points, hasBias bool) Units {
	low, high := slices.Clone(points.Row(0)), slices.Clone(points.Row(0))
	for i := range points.Len() {
		for j, v := range points.Row(i) {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	u := Units{make([]float64, points.Dim), make([]float64, points.Dim)}
	for j := range points.Dim {
		if hasBias {
			u.centre[j] = float64(low[j]/2) + float64(high[j]/2)
		}
		size := max(high[j], -low[j])
		u.scale[j] = dense.UnitScale(max(high[j]-u.centre[j], u.centre[j]-low[j], size/mostMagnified))
	}
	return u
}

func (u Units) convert(j int, v float64) float64 { return (v - u.centre[j]) * u.scale[j] }

// Convert returns the points in these units.
func (u Units) Convert(points dense.Points) dense.Points {
	x := make([]float64, 0, points.Len()*points.Dim)
	for i := range points.Len() {
		for j, v := range points.Row(i) {
			x = append(x, u.convert(j, v))
		}
	}
	return dense.Points{X: x, Y: points.Y, Dim: points.Dim}
}

// Restore returns the plane that scores the original points as w and b score the converted ones.
func (u Units) Restore(w []float64, b float64) ([]float64, float64) {
	restored := make([]float64, len(w))
	for j, v := range w {
		restored[j] = float64(v*u.scale[j]) + 0 // −0 + 0 is 0
	}
	return restored, wide{high: b}.minus(wideDot(restored, u.centre))
}

// confirm reports whether a witness holds in every feature, at that feature's own scale.
func (u Units) confirm(points dense.Points, hasBias bool, witness Result) bool {
	z := make([]float64, points.Dim+1)
	if hasBias {
		z[points.Dim] = 1
	}
	sum := weightedSum(len(witness.Rows), len(z), func(k int) (float64, []float64) {
		row := witness.Rows[k]
		for j, v := range points.Row(row) {
			z[j] = u.convert(j, v)
		}
		return witness.Weights[k] * points.Y[row], z
	})
	return dense.MaxAbs(sum) <= Rounding
}

// solveInAnyUnits solves the problem as it is given. There the largest feature sets the rounding, which can hide a
// gap in a smaller one. So unless that gives a separator or a witness for every feature, it asks again in even units.
func solveInAnyUnits(points dense.Points, x0 float64, groups int, meter *work.Meter) Result {
	given := solve(newProblem(points, x0, groups, meter))
	if given.Separable {
		return given
	}
	hasBias, evenX0 := x0 != 0 || groups == 2, 0.0
	units := UnitsOf(points, hasBias)
	if given.Decided && units.confirm(points, hasBias, given) {
		return given
	}
	if x0 != 0 {
		evenX0 = 1
	}
	even := solve(newProblem(units.Convert(points), evenX0, groups, meter))
	if even.R = given.R; !even.Separable {
		return even
	}
	even.W, even.B = units.Restore(even.W, even.B)
	even.Ceiling = given.R
	if given.Decided {
		even.Rows, even.Weights, even.Ceiling = given.Rows, given.Weights, 2*Rounding*given.R
	}
	return measured(even, points, x0)
}

// measured scales a result's plane, whose B is the whole offset, to length 1, and finds the margin that it achieves.
func measured(r Result, points dense.Points, x0 float64) Result {
	if x0 == 0 { // a band's bias is not in the norm
		length := dense.Norm(r.W)
		r.W, r.B = dense.Divide(r.W, length), r.B/length
		x0 = 1
	} else {
		length := dense.NormWith(r.W, r.B/x0)
		r.W, r.B = dense.Divide(r.W, length), r.B/x0/length
	}
	r.Margin = math.Inf(1)
	for i, y := range points.Y {
		r.Margin = min(r.Margin, y*wideDot(r.W, points.Row(i)).plus(float64(r.B*x0)).value())
	}
	if !(r.Margin > 0) { // the weights differ in size by more than float64 can hold
		return Result{R: r.R}
	}
	r.Lost, r.Ratio = true, r.R/r.Margin
	return r
}
