// Package given makes each student's own numbers for the homework from the
// notebook's seed. A seed's numbers never change, and they are small multiples of
// a quarter, so pencil and float64 agree exactly.
//
// Unlike package check, it may be used in an answer.
package given

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/random"
)

// source returns the seed's sequence, or ends the cell if the student has typed no id.
func source(seed int) *random.Source {
	NeedID(seed)
	return random.New(seed)
}

// MixedPoints returns five points in the plane, for an epoch by hand. Each class has at least two.
func MixedPoints(seed int) (xs [][]float64, ys []float64) {
	r := source(seed)
	for {
		xs, ys = distinctPoints(r, 5, 4), nil
		for range xs {
			ys = append(ys, sign(r))
		}
		if math.Abs(ys[0]+ys[1]+ys[2]+ys[3]+ys[4]) == 1 && instructive(xs, ys) {
			return xs, ys
		}
	}
}

// instructive reports whether the first epoch has both mistakes and right visits,
// and a visit that the bias decides.
func instructive(xs [][]float64, ys []float64) bool {
	var w1, w2, b float64
	mistakes, biasDecides := 0, false
	for i, x := range xs {
		y, dot := ys[i], w1*x[0]+w2*x[1]
		biasDecides = biasDecides || y*(dot+b) > 0 && y*dot < 0
		if y*(dot+b) <= 0 {
			w1, w2, b, mistakes = w1+y*x[0], w2+y*x[1], b+y, mistakes+1
		}
	}
	return mistakes >= 3 && biasDecides && b != 0
}

// FarPoint returns a plane (w, b) and a point (x, y) that it gets badly wrong. Updates
// with η = ½ never make its score exactly 0, so no rounding can change their number.
func FarPoint(seed int) (w []float64, b float64, x []float64, y float64) {
	r := source(seed)
	x, y = []float64{sign(r) * between(r, 1, 3), sign(r) * between(r, 1, 3)}, sign(r)
	score := -y * between(r, 20, 99) * (x[0]*x[0] + x[1]*x[1] + 1) / 2
	w = []float64{between(r, -20, 20), between(r, -20, 20)}
	return w, score - w[0]*x[0] - w[1]*x[1] - y/2, x, y
}

// TwoPoints returns two close numbers, 0 < negative < positive: a data set on a line.
func TwoPoints(seed int) (negative, positive float64) {
	r := source(seed)
	negative = between(r, 12, 60) / 4
	return negative, negative + between(r, 2, 8)/4
}

// CrossedPairs returns two points of each class in the plane, in the order
// +1, +1, −1, −1. The segment between the first two crosses the one between the others.
func CrossedPairs(seed int) (xs [][]float64, ys []float64) {
	r := source(seed)
	for {
		p := distinctPoints(r, 4, 5)
		a, b := side(p[2], p[3], p[0]), side(p[2], p[3], p[1])
		c, d := side(p[0], p[1], p[2]), side(p[0], p[1], p[3])
		if a*b < 0 && c*d < 0 && a != -b && c != -d { // not at a midpoint, which a guess would find
			return p, []float64{1, 1, -1, -1}
		}
	}
}

// side is positive if p lies left of the line from a to b, and negative if right.
func side(a, b, p []float64) float64 {
	return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0])
}

func distinctPoints(r *random.Source, n, reach int) [][]float64 {
	var xs [][]float64
	seen := map[[2]float64]bool{}
	for len(xs) < n {
		if x := [2]float64{between(r, -reach, reach), between(r, -reach, reach)}; !seen[x] {
			xs, seen[x] = append(xs, x[:]), true
		}
	}
	return xs
}

func between(r *random.Source, low, high int) float64 { return float64(low + r.IntN(high-low+1)) }

func sign(r *random.Source) float64 { return float64(2*r.IntN(2) - 1) }
