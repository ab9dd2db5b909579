package draw

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// mainDirection returns the unit vector along which the points spread most, of
// those perpendicular to the unit vector avoid, which may be nil. It only aims a
// picture, so a sample of the points and a fixed number of power iterations do.
func mainDirection(points dense.Points, avoid []float64) []float64 {
	const most, iterations = 500, 40
	center := mean(points)
	var offsets [][]float64
	var longest []float64
	for _, i := range Spread(points.Len(), most) {
		offset := slices.Clone(points.Row(i))
		dense.AddScaled(offset, -1, center)
		if offsets = append(offsets, reject(offset, avoid)); dense.Norm(offset) > dense.Norm(longest) {
			longest = offset
		}
	}
	size := dense.Norm(longest)
	if !(size > 1e-12*dense.Norm(center)) || !dense.Finite(size) {
		return anyDirection(points.Dim, avoid)
	}
	direction := unit(longest)
	for range iterations {
		next := make([]float64, points.Dim)
		for _, offset := range offsets {
			dense.AddScaled(next, dense.Dot(offset, direction)/size, offset)
		}
		direction = unit(next)
	}
	// What is left of offsets that lie along avoid is rounding, and points anywhere.
	if direction = reject(direction, avoid); !(dense.Norm(direction) > 0.5) {
		return anyDirection(points.Dim, avoid)
	}
	if direction = unit(direction); slices.Max(direction) < -slices.Min(direction) {
		dense.AddScaled(direction, -2, direction)
	}
	return direction
}

// anyDirection returns a unit vector perpendicular to avoid.
func anyDirection(dim int, avoid []float64) []float64 {
	least := 0
	for j := range avoid {
		if math.Abs(avoid[j]) < math.Abs(avoid[least]) {
			least = j
		}
	}
	return unit(reject(axis(dim, least), avoid))
}

// reject removes from x its part along a unit vector, if there is one.
func reject(x, direction []float64) []float64 {
	if direction != nil {
		dense.AddScaled(x, -dense.Dot(x, direction), direction)
	}
	return x
}

func unit(x []float64) []float64 { return dense.Divide(slices.Clone(x), dense.Norm(x)) }

func axis(dim, j int) []float64 {
	direction := make([]float64, dim)
	direction[j] = 1
	return direction
}

func mean(points dense.Points) []float64 {
	center := make([]float64, points.Dim)
	for i := range points.Len() {
		dense.AddScaled(center, 1/float64(points.Len()), points.Row(i))
	}
	return center
}

// raised returns the points with a last coordinate of 1.
func raised(points dense.Points, x0 float64) dense.Points {
	x := make([]float64, 0, len(points.X)+points.Len())
	for i := range points.Len() {
		x = append(append(x, points.Row(i)...), x0)
	}
	return dense.Points{X: x, Y: points.Y, Dim: points.Dim + 1}
}
