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
	Row             func(i int) (columns []int32, values []float64) // a point's features; those that are 0 may be left out
	Labels          []float64
	X0, R           float64
	Start           []float64
	Rate, Threshold float64
	Visits          []float64 // the most for each point

	// Separator and Mix, if known, are a w* and the weight of each point in its certificate.
	Separator, Mix []float64
	// Given, if set, is a comparator to measure. No better one is then sought.
	Given []float64
}

// A Solution holds the least bound between two numbers.
type Solution struct {
	U      []float64
	Bound  float64   // what U proves
	Counts []float64 // an α that fits
	Count  float64   // its sum, so no u proves less
}

// The interior-point method is used up to so many multiplications in a step, and so many numbers in its matrices.
const mostWorkInAStep, mostNumbers = 1e10, 5e7

// closeEnough is the relative gap between the two certificates at which to stop.
const closeEnough = 1e-8

// Solve returns the best comparator and counts that it finds. Both are always valid.
func Solve(p Problem, meter *work.Meter) Solution {
	n, dim := len(p.Labels), len(p.Start)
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
	if p.Given != nil {
		s.offerComparator(p.Given)
		return s.best
	}
	s.offerComparator(p.Start)
	if p.Separator != nil {
		s.offerComparator(p.Separator)
		counts := make([]float64, n)
		dense.AddScaled(counts, s.best.Bound, p.Mix)
		s.offerCounts(counts)
	}
	switch numbers := float64(n) * float64(dim); {
	case s.finished():
	case numbers > mostNumbers || numbers*float64(min(n, dim)) > mostWorkInAStep:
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
	z      vector    // lent by signed
}

func (s *search) normalize() {
	s.start = dense.Divide(dense.Divide(slices.Clone(s.Start), s.R), s.Rate)
	s.growth = 1 + 2*(s.Threshold/s.R/s.R/s.Rate)
	for i := range s.Visits {
		s.room = append(s.room, s.growth-2*s.signed(i).dot(s.start))
	}
}

// A vector is 0 except in some columns.
type vector struct {
	columns []int32
	values  []float64
}

func (z vector) dot(w []float64) (sum float64) {
	for k, j := range z.columns {
		sum += z.values[k] * w[j]
	}
	return sum
}

func (z vector) addTo(sum []float64, scale float64) {
	for k, j := range z.columns {
		sum[j] += scale * z.values[k]
	}
}

// signed returns zᵢ/R, which is valid until the next call.
func (s *search) signed(i int) vector {
	columns, values := s.Row(i)
	s.z.columns = append(append(s.z.columns[:0], columns...), int32(len(s.Start)-1))
	s.z.values = append(append(s.z.values[:0], values...), s.X0)
	impl.Dscal(len(s.z.values), s.Labels[i]/s.R, s.z.values, 1)
	s.meter.Spend(4, len(columns))
	return s.z
}

func (s *search) finished() bool {
	return s.best.Bound-s.best.Count <= closeEnough*max(s.best.Bound, 1)
}

// rounding bounds the relative error of a sum over the features, with a few operations more.
func (s *search) rounding() float64 { return float64(len(s.Start)+8) * epsilon }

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
	moved, carry := make([]float64, len(s.start)), make([]float64, len(s.start))
	total, room := 0.0, 0.0
	for i := range counts {
		if counts[i] = min(counts[i], s.Visits[i]); !(counts[i] > 0) {
			counts[i] = 0
			continue
		}
		total, room = total+counts[i], room+counts[i]*s.room[i]
		z := s.signed(i)
		for k, j := range z.columns { // Kahan's sum, whose error does not grow with the number of points
			term := float64(counts[i]*z.values[k]) - carry[j]
			next := moved[j] + term
			moved[j], carry[j] = next, (next-moved[j])-term
		}
	}
	length := dense.Norm(moved)*(1+s.rounding()) + 4*epsilon*total
	room -= float64(len(counts)+len(moved)+8) * epsilon * total * (s.growth + 2*dense.Norm(s.start))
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
	for i, y := range s.Labels {
		score, size := bias, math.Abs(bias)
		columns, values := s.Row(i)
		for k, j := range columns {
			score, size = score+u[j]*values[k], size+math.Abs(u[j]*values[k])
		}
		s.meter.Spend(2, len(columns))
		margins[i] = y*score - s.rounding()*size
	}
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
