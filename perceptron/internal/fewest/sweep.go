// Package fewest finds the line that gets the fewest points of the plane wrong.
//
// Any line can slide, with no new error, until it touches a point that it gets right. So each point of
// one class serves as a pivot, and the line's normal turns a full circle about it. Every other point
// is right along one arc of that circle, and the best normal is where most arcs overlap.
package fewest

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// gap is the least width of the empty strip between the points that a line gets right, in the features'
// own units (see [margin.Units]). Points that are on one line in decimal are off it in binary by less, and
// so is any error of the arithmetic here.
const gap = 256 * 0x1p-52

type vector [2]float64

// Line returns the best line for points with one or two features. It takes time n²·log n.
func Line(points dense.Points, meter *work.Meter) (w []float64, b float64) {
	units := margin.UnitsOf(points, true)
	s, side := newSweep(units.Convert(points))
	// With no pivot, the line gives every point to the other class.
	most, normal, offset := len(s.others), vector{}, -1.0
	const opsAnArc = 150 // most of them in sorting
	for i, pivot := range s.pivots {
		meter.Reach(i, len(s.pivots))
		meter.Spend(points.Len(), opsAnArc)
		if right, turn := s.about(pivot); right > most {
			most, normal = right, direction(turn)
			offset = gap/2 - dense.Dot(normal[:], pivot[:])
		}
	}
	for j := range points.Dim {
		w = append(w, side*normal[j])
	}
	return units.Restore(w, side*offset)
}

// A sweep holds the points, scaled into the unit square. The normal points to the side of the pivots.
type sweep struct {
	pivots, others []vector
	opens, closes  []float64 // the ends of the arcs, as turns
}

// newSweep takes the smaller class as the pivots, and returns its label as side.
func newSweep(points dense.Points) (s *sweep, side float64) {
	s = new(sweep)
	for i, y := range points.Y {
		var p vector
		copy(p[:], points.Row(i))
		if y > 0 {
			s.pivots = append(s.pivots, p)
		} else {
			s.others = append(s.others, p)
		}
	}
	if len(s.pivots) > len(s.others) {
		s.pivots, s.others = s.others, s.pivots
		return s, -1
	}
	return s, 1
}

// about returns the most points that a line beside the pivot gets right, and the turn of its normal.
func (s *sweep) about(pivot vector) (most int, best float64) {
	s.opens, s.closes = s.opens[:0], s.closes[:0]
	right := 0 // just before turn 0
	for _, p := range s.pivots {
		if p == pivot {
			right++
		} else {
			right += s.addArc(vector{p[0] - pivot[0], p[1] - pivot[1]}, 0)
		}
	}
	for _, p := range s.others {
		right += s.addArc(vector{pivot[0] - p[0], pivot[1] - p[1]}, gap)
	}
	slices.Sort(s.opens)
	slices.Sort(s.closes)

	s.opens, s.closes = append(s.opens, fullTurn), append(s.closes, fullTurn)
	opens, closes := s.opens, s.closes
	for from := 0.0; from < fullTurn; {
		to := min(opens[0], closes[0])
		if to > from && right > most {
			most, best = right, (from+to)/2
		}
		if from = to; opens[0] == to {
			right, opens = right+1, opens[1:]
		} else {
			right, closes = right-1, closes[1:]
		}
	}
	return most, best
}

// addArc notes the arc of the unit normals n with n·d ≥ clearance. It returns 1 if the arc spans turn 0.
func (s *sweep) addArc(d vector, clearance float64) int {
	cos := 0.0
	if clearance > 0 {
		if cos = clearance / dense.Norm(d[:]); cos > 0.999 {
			return 0
		}
	}
	sin := math.Sqrt((1 - cos) * (1 + cos))
	opening, closing := turn(rotated(d, cos, -sin)), turn(rotated(d, cos, sin))
	s.opens, s.closes = append(s.opens, opening), append(s.closes, closing)
	if opening > closing {
		return 1
	}
	return 0
}

func rotated(d vector, cos, sin float64) vector {
	return vector{float64(cos*d[0]) - float64(sin*d[1]), float64(sin*d[0]) + float64(cos*d[1])}
}

const fullTurn = 4

// turn rises with the angle of v, from 0 to fullTurn. Unlike the angle, it has the same bits on every platform.
func turn(v vector) float64 {
	x := v[0] / (math.Abs(v[0]) + math.Abs(v[1]))
	if v[1] >= 0 {
		return 1 - x
	}
	return 3 + x
}

// direction returns the unit vector of a turn.
func direction(turn float64) vector {
	x, up := 1-turn, 1.0
	if turn > 2 {
		x, up = turn-3, -1
	}
	y := up * (1 - math.Abs(x))
	length := dense.Norm([]float64{x, y})
	return vector{x / length, y / length}
}
