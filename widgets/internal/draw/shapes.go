// Package draw turns sets, planes, geometries and proofs into marks.
//
// It builds for js/wasm. Products are rounded before they are summed, as in
// package perceptron, so that a point on a line scores 0 in both.
package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// A Line is the set of points where A·x + B·y + C = 0. With A = B = 0 there is
// no line, and the whole plane has the sign of C.
type Line struct{ A, B, C float64 }

// At returns the line's score at p.
func (l Line) At(p scene.Point) float64 { return float64(l.A*p.X) + float64(l.B*p.Y) + l.C }

// Level returns the line on which l's score is the given one.
func (l Line) Level(score float64) Line { return Line{l.A, l.B, l.C - score} }

// Flipped returns the same line with its sides exchanged.
func (l Line) Flipped() Line { return Line{-l.A, -l.B, -l.C} }

// unit rescales the line so that its score is a distance, and cannot overflow.
func (l Line) unit() Line {
	if norm := math.Hypot(l.A, l.B); norm > 0 && !math.IsInf(l.C/norm, 0) {
		return Line{l.A / norm, l.B / norm, l.C / norm}
	}
	return Line{C: l.C}
}

// Foot returns the point of the line that is nearest to p.
func (l Line) Foot(p scene.Point) scene.Point {
	l = l.unit()
	distance := l.At(p)
	return scene.Point{X: p.X - float64(distance*l.A), Y: p.Y - float64(distance*l.B)}
}

// CompareLength orders points by their distance from the origin.
func CompareLength(p, q scene.Point) int {
	return cmp.Compare(math.Hypot(p.X, p.Y), math.Hypot(q.X, q.Y))
}

// Clip returns the part of a convex polygon where the score is positive.
func (l Line) Clip(polygon []scene.Point) []scene.Point {
	kept, _ := l.cut(polygon)
	return kept
}

// Across returns the two ends of the line in a window, or nothing if it misses.
func (l Line) Across(window scene.Rect) []scene.Point {
	_, crossings := l.cut(window.Corners())
	return crossings
}

// Ray returns the ends, in a window, of the half-line from the origin in a direction.
func Ray(direction scene.Point, window scene.Rect) []scene.Point {
	forward := Line{A: direction.X, B: direction.Y}
	ends := Line{A: -direction.Y, B: direction.X}.Across(window)
	for i, end := range ends {
		if forward.At(end) < 0 {
			ends[i] = scene.Point{}
		}
	}
	return ends
}

func (l Line) cut(polygon []scene.Point) (kept, crossings []scene.Point) {
	l = l.unit()
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		from, to := l.At(p), l.At(q)
		if from > 0 {
			kept = append(kept, p)
		}
		if (from > 0) != (to > 0) {
			crossing := Between(p, q, from/(from-to))
			kept, crossings = append(kept, crossing), append(crossings, crossing)
		}
	}
	return kept, crossings
}

// Between returns the point a share of the way from p to q.
func Between(p, q scene.Point, share float64) scene.Point {
	return scene.Point{X: p.X + float64(share*(q.X-p.X)), Y: p.Y + float64(share*(q.Y-p.Y))}
}

// Circle returns a polygon that looks like the circle of a radius about the origin.
func Circle(radius float64) []scene.Point {
	const corners = 96
	return arc(radius, 0, 2*math.Pi/corners, corners)
}

// Disc is Circle for a window, however small a part of the disc that shows.
func Disc(radius float64, window scene.Rect) []scene.Point {
	size, middle := math.Hypot(window.Width(), window.Height()), Between(window.Min, window.Max, 0.5)
	switch {
	case size > radius/4:
		return Circle(radius)
	case math.Hypot(middle.X, middle.Y)+size < radius:
		return Around(window, 0.1, 1, 1).Corners()
	}
	const corners = 17
	half := 2 * size / radius
	from, step := math.Atan2(middle.Y, middle.X)-half, 2*half/(corners-1)
	return append(arc(radius, from, step, corners), arc(radius-3*size, from+2*half, -2*half, 2)...)
}

// arc returns n points on a circle about the origin, a step of angle apart.
func arc(radius, from, step float64, n int) []scene.Point {
	points := make([]scene.Point, n)
	for i := range points {
		sin, cos := math.Sincos(from + float64(step*float64(i)))
		points[i] = scene.Point{X: radius * cos, Y: radius * sin}
	}
	return points
}

// Hull returns the convex hull of the points, anticlockwise.
func Hull(points []scene.Point) []scene.Point {
	points = slices.Clone(points)
	slices.SortFunc(points, func(p, q scene.Point) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	if points = slices.Compact(points); len(points) < 3 {
		return points
	}
	lower := chain(points)
	slices.Reverse(points)
	return append(lower, chain(points)...)
}

// chain returns one side of the hull of sorted points, without its last corner.
func chain(points []scene.Point) []scene.Point {
	var side []scene.Point
	for _, p := range points {
		for len(side) >= 2 && turn(side[len(side)-2], side[len(side)-1], p) <= 0 {
			side = side[:len(side)-1]
		}
		side = append(side, p)
	}
	return side[:len(side)-1]
}

// turn is twice the signed area of a triangle: positive if a, b, c turn left.
func turn(a, b, c scene.Point) float64 {
	return float64((b.X-a.X)*(c.Y-a.Y)) - float64((b.Y-a.Y)*(c.X-a.X))
}
