// Package fast makes the visits of the textbook loop sooner, with the same bits.
//
// It takes only the visits that are plain to see: a finite score, on one side of the threshold or the
// other. At any other visit it stops, and leaves that one to the textbook loop.
package fast

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// A State is a perceptron in training. Its methods change W in place, and do not look for an overflow
// in it: a weight that is not finite stays so, and the caller checks at the end.
type State struct {
	W         []float64
	B         float64
	Rate      float64
	BiasStep  float64 // x₀²
	Threshold float64
	Mistakes  int
}

// Visit looks at the rows in turn, updating at each mistake, and returns how many it has dealt with.
func (s *State) Visit(points dense.Points, rows []int) (visited int) {
	switch {
	case points.Dim == 2:
		return s.visitPlanar(points, rows)
	case hasVectors && points.Dim >= 4:
		return s.visitVectors(points, rows)
	}
	return s.visitByFours(points, rows)
}

// visitPlanar keeps the plane of two features in registers.
func (s *State) visitPlanar(points dense.Points, rows []int) (visited int) {
	w0, w1, b, threshold := s.W[0], s.W[1], s.B, s.Threshold
	x, labels := points.X, points.Y
	for ; visited < len(rows); visited++ {
		row := rows[visited]
		x1, x0, y := x[2*row+1], x[2*row], labels[row]
		margin := y * (float64(w0*x0) + float64(w1*x1) + b)
		if margin > threshold && margin <= math.MaxFloat64 {
			continue
		}
		if !(margin < threshold && margin >= -math.MaxFloat64) {
			break
		}
		step := s.Rate * y
		w0, w1, b = w0+float64(step*x0), w1+float64(step*x1), b+float64(step*s.BiasStep)
		s.Mistakes++
	}
	s.W[0], s.W[1], s.B = w0, w1, b
	return visited
}

// visitByFours scores four rows at once. Each sum still runs from left to right, but the processor
// need not wait for one addition to start the next. Scores after a mistake are stale, and are dropped.
func (s *State) visitByFours(points dense.Points, rows []int) (visited int) {
	for last := len(rows) - 1; visited <= last; {
		var dots [4]float64
		dots[0], dots[1], dots[2], dots[3] = dot4(s.W, points.Row(rows[visited]), points.Row(rows[min(visited+1, last)]),
			points.Row(rows[min(visited+2, last)]), points.Row(rows[min(visited+3, last)]))
		for k, row := range rows[visited:min(visited+4, len(rows))] {
			y := points.Y[row]
			margin := y * (dots[k] + s.B)
			if margin > s.Threshold && margin <= math.MaxFloat64 {
				visited++
				continue
			}
			if !(margin < s.Threshold && margin >= -math.MaxFloat64) {
				return visited
			}
			step := s.Rate * y
			dense.AddScaled(s.W, step, points.Row(row))
			s.B += float64(step * s.BiasStep)
			s.Mistakes++
			visited++
			break
		}
	}
	return visited
}

// dot4 is [dense.Dot] of w with each of four points.
func dot4(w, a, b, c, d []float64) (wa, wb, wc, wd float64) {
	a, b, c, d = a[:len(w)], b[:len(w)], c[:len(w)], d[:len(w)]
	for j, v := range w {
		wa += float64(v * a[j])
		wb += float64(v * b[j])
		wc += float64(v * c[j])
		wd += float64(v * d[j])
	}
	return wa, wb, wc, wd
}
