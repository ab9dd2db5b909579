package check

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// A plane is w·x + b = 0. The checks keep their own few lines of arithmetic,
// because each known wrong answer is a small change to them.
type plane struct {
	w []float64
	b float64
}

func (p plane) score(x []float64) float64 { return dot(p.w, x) + p.b }

func (p plane) augmentedNorm() float64 { return math.Hypot(norm(p.w), p.b) }

// errors counts the points with y·score ≤ 0.
func (p plane) errors(xs [][]float64, ys []float64) int {
	return count(xs, ys, func(x []float64, y float64) bool { return y*p.score(x) <= 0 })
}

// errorRange returns the fewest and the most errors that rounding lets a right count find.
func (p plane) errorRange(xs [][]float64, ys []float64) (fewest, most int) {
	upTo := func(share float64) int {
		return count(xs, ys, func(x []float64, y float64) bool { return y*p.score(x) <= share*(norm(p.w)*norm(x)+math.Abs(p.b)) })
	}
	return upTo(-nearTie), upTo(nearTie)
}

func count(xs [][]float64, ys []float64, holds func(x []float64, y float64) bool) int {
	n := 0
	for i, x := range xs {
		if holds(x, ys[i]) {
			n++
		}
	}
	return n
}

func dot(a, b []float64) float64 { return dense.Dot(a, b) }

func norm(a []float64) float64 { return math.Sqrt(dot(a, a)) }

func distance(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return math.Sqrt(sum)
}

func column(xs [][]float64, j int) []float64 {
	values := make([]float64, len(xs))
	for i, x := range xs {
		values[i] = x[j]
	}
	return values
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
