// Package hinge finds the least bound on a perceptron's updates that a comparator can prove.
//
// Let zᵢ = yᵢ·(xᵢ, x₀), and let a run update αᵢ times on point i. The second step of Novikoff's proof says that
//
//	‖w₀ + ηΣαᵢzᵢ‖² ≤ ‖w₀‖² + (η²R² + 2ητ)·Σαᵢ,   0 ≤ αᵢ ≤ visitsᵢ.
//
// The largest Σαᵢ that fits is a convex problem. Its dual is the first step, for a comparator u that
// may have debts max(0, 1 − u·zᵢ). The solvers only propose an α and a u: this file measures what those prove.
package hinge

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

const epsilon = 0x1p-52

// A Problem describes the runs to be bounded. Its vectors hold the weight of x₀ last.
type Problem struct {
	Points          dense.Points
	X0, R           float64
	Start           []float64
	Rate, Threshold float64
	Visits          []float64 // the most for each point

	// Separator and Mix, if known, are a w* and the weight of each point in its certificate.
	Separator, Mix []float64
}

// A Solution holds the least bound between two numbers.
type Solution struct {
	U      []float64
	Bound  float64   // what U proves
	Counts []float64 // an α that fits
	Count  float64   // its sum, so no u proves less
}

// Limits on the multiplications in one step of the interior-point method, and on the gap at which to stop.
const (
	mostWorkInAStep = 1e10
	closeEnough     = 1e-8
)

// Solve returns the best comparator and counts that it finds. Both are always valid.
func Solve(p Problem, meter *work.Meter) Solution {
	n, dim := p.Points.Len(), p.Points.Dim+1
	s := &search{Problem: p, meter: meter, best: Solution{U: make([]float64, dim), Counts: make([]float64, n)}}
	s.best.Bound = sum(p.Visits) // u = 0 owes 1 at every visit
	// If scores underflow, float64 can take every visit for a mistake.
	if !(p.Rate*p.R*p.R > 1e-280 && dense.Finite(p.R)) {
		if p.R == 0 {
			s.best.Counts, s.best.Count = p.Visits, s.best.Bound
		}
		return s.best
	}
	s.normalize()
	s.offerCounts(p.Visits)
	s.offerComparator(p.Start)
	if p.Separator != nil {
		s.offerComparator(p.Separator)
		counts := make([]float64, n)
		dense.AddScaled(counts, s.best.Bound, p.Mix)
		s.offerCounts(counts)
	}
	switch {
	case s.finished():
	case float64(n)*float64(dim)*float64(min(n, dim)) > mostWorkInAStep:
		s.ascend()
	default:
		s.followCentralPath()
	}
	return s.best
}

// A search keeps the best of what the solvers offer. They work with the points divided by R, where the constraint is
// ‖Σαᵢzᵢ‖² ≤ Σαᵢ·roomᵢ: the square of the start has cancelled.
type search struct {
	Problem
	meter  *work.Meter
	best   Solution
	start  []float64 // w₀/ηR
	growth float64   // 1 + 2τ/ηR², the most that an update adds to ‖w/ηR‖²
	room   []float64 // growth − 2·zᵢ·start
}

func (s *search) normalize() {
	s.start = dense.Divide(dense.Divide(slices.Clone(s.Start), s.R), s.Rate)
	s.growth = 1 + 2*(s.Threshold/s.R/s.R/s.Rate)
	z := make([]float64, len(s.start))
	for i := range s.Visits {
		s.room = append(s.room, s.growth-2*dense.Dot(s.signed(z, i), s.start))
	}
}

// signed writes zᵢ/R into z.
func (s *search) signed(z []float64, i int) []float64 {
	scale := s.Points.Y[i] / s.R
	for j, v := range s.Points.Row(i) {
		z[j] = v * scale
	}
	z[len(z)-1] = s.X0 * scale
	return z
}

func (s *search) finished() bool {
	return s.best.Bound-s.best.Count <= closeEnough*max(s.best.Bound, 1)
}

// rounding bounds the relative error of a sum over the features, with a few operations more.
func (s *search) rounding() float64 { return float64(s.Points.Dim+8) * epsilon }

// offer takes a solver's counts, the constraint's multiplier a, and its estimate of 2a·Σαᵢzᵢ.
func (s *search) offer(counts []float64, a float64, pull []float64) {
	u := slices.Clone(pull)
	dense.AddScaled(u, 2*a, s.start)
	s.offerComparator(dense.Divide(dense.Divide(u, 1+a*s.growth), s.R))
	s.offerCounts(counts)
}

// offerCounts shrinks the counts until they certainly fit, and keeps them if they are the most so far.
func (s *search) offerCounts(counts []float64) {
	counts = slices.Clone(counts)
	z, moved, carry := make([]float64, len(s.start)), make([]float64, len(s.start)), make([]float64, len(s.start))
	total, room := 0.0, 0.0
	for i := range counts {
		if counts[i] = min(counts[i], s.Visits[i]); !(counts[i] > 0) {
			counts[i] = 0
			continue
		}
		total, room = total+counts[i], room+counts[i]*s.room[i]
		for j, v := range s.signed(z, i) { // Kahan's sum, whose error does not grow with the number of points
			term := float64(counts[i]*v) - carry[j]
			next := moved[j] + term
			moved[j], carry[j] = next, (next-moved[j])-term
		}
	}
	s.meter.Spend(len(counts), 4*len(z))
	length := dense.Norm(moved)*(1+s.rounding()) + 4*epsilon*total
	room -= float64(len(counts)+len(z)+8) * epsilon * total * (s.growth + 2*dense.Norm(s.start))
	if share := min(room/(length*length), 1); share*total > s.best.Count {
		for i := range counts {
			counts[i] *= share
		}
		s.best.Counts, s.best.Count = counts, share*total
	}
}

// offerComparator keeps u if it proves the least bound so far. A separator is also tried at the length that just clears its debts.
func (s *search) offerComparator(u []float64) {
	margins, least := s.leastMargins(u), math.Inf(1)
	for i, margin := range margins {
		if s.Visits[i] > 0 {
			least = min(least, margin)
		}
	}
	for _, scale := range []float64{1, (1 + 4*epsilon) / least} {
		scaled, debt := make([]float64, len(u)), 0.0
		dense.AddScaled(scaled, scale, u)
		for i, margin := range margins {
			debt += s.Visits[i] * max(0, 1-float64(scale*margin))
		}
		if bound := s.proven(scaled, debt*(1+float64(len(margins))*epsilon)); scale > 0 && bound < s.best.Bound {
			s.best.U, s.best.Bound = scaled, bound
		}
	}
}

// leastMargins returns each u·zᵢ, less all that rounding can have added, here or when u is scaled.
func (s *search) leastMargins(u []float64) []float64 {
	margins, bias := make([]float64, len(s.Visits)), u[len(u)-1]*s.X0
	for i, y := range s.Points.Y {
		score, size := bias, math.Abs(bias)
		for j, v := range s.Points.Row(i) {
			score, size = score+u[j]*v, size+math.Abs(u[j]*v)
		}
		margins[i] = y*score - s.rounding()*size
	}
	s.meter.Spend(len(margins), 2*len(u))
	return margins
}

// proven returns the largest k with u·w₀ + η(k − debt) ≤ ‖u‖·√(‖w₀‖² + k(η²R² + 2ητ)), rounded upward.
// Divided by η, that is k − owed + head ≤ √(head² + k·slope), and the root grows with owed, slope and −head.
func (s *search) proven(u []float64, debt float64) float64 {
	scaled := make([]float64, len(u))
	dense.AddScaled(scaled, s.R, u)
	length, up := dense.Norm(scaled), 4*s.rounding()
	head, slope := length*dense.Norm(s.start), length*length*s.growth*(1+up)
	owed := debt + (head - dense.Dot(scaled, s.start)) + up*head
	half := slope/2 - head*(1-up)
	return (owed + half + math.Sqrt(half*half+slope*owed)) * (1 + up)
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}
