package data

import (
	"cmp"
	"fmt"

	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/random"
)

// Shapes describes pictures of two shapes on a retina of 20 × 20 cells, like the Mark I's. A picture
// is a point with 400 features, row by row from the top left: 1 where there is ink, and 0 elsewhere.
// Labels alternate, starting with +1, and the pictures stay the same as N grows.
//
// The shapes are "ring", "cross", "square", "triangle", "horizontal bar" and "vertical bar".
type Shapes struct {
	N        int    // the number of pictures; the default is 100
	Positive string // the shape labelled +1; the default is "ring"
	Negative string // the shape labelled −1; the default is "cross"
	// Anywhere lets a shape of one size stand at any of the 400 cells, and wrap round the edges. The
	// first 800 pictures show each shape at each cell once. Otherwise a shape has one of three
	// sizes, and stands within two cells of the centre.
	Anywhere bool
	Noise    float64 // the chance that a cell is flipped, from 0 to 1
	Seed     int

	_ struct{} // forces keyed fields, so that adding a setting breaks nobody
}

const retinaSide = 20

// Generate returns the set.
func (s Shapes) Generate() *Set {
	if !(s.Noise >= 0 && s.Noise <= 1) {
		panic(fmt.Sprintf("data: Shapes.Noise is %v; give a number from 0 to 1, such as 0.05", s.Noise))
	}
	known := []string{"ring", "cross", "square", "triangle", "horizontal bar", "vertical bar"}
	shape := func(want string) string { return known[found(names.Find("shape", want, known))] }
	shapes := [2]string{shape(cmp.Or(s.Positive, "ring")), shape(cmp.Or(s.Negative, "cross"))}
	source, places := random.New(s.Seed), make([]int, retinaSide*retinaSide)
	source.Permute(places)
	set := generate(count("Shapes.N", s.N, defaultPoints), len(places), func(row int, x []float64, _ float64) {
		radius, left, top := 5+source.IntN(3), 7+source.IntN(5), 7+source.IntN(5)
		if place := places[row/2%len(places)]; s.Anywhere {
			radius, left, top = 6, place%retinaSide, place/retinaSide
		}
		for cell := range x {
			across, down := fromCentre(cell%retinaSide-left), fromCentre(cell/retinaSide-top)
			if inked(shapes[row%2], across, down, 2*radius) != (source.Float64() < s.Noise) {
				x[cell] = 1
			}
		}
	})
	return set.WithClasses(shapes[0], shapes[1]).WithFeatures(pixelNames(retinaSide)...)
}

// fromCentre turns an offset in cells into half cells from the shape's centre, which
// is a corner of four cells. It goes the short way round the edge.
func fromCentre(offset int) int {
	return 2*((offset+retinaSide+retinaSide/2-1)%retinaSide-retinaSide/2) + 1
}

// inked draws each shape with a pen two cells wide. All lengths are in half cells.
func inked(shape string, across, down, radius int) bool {
	const pen = 4
	x, y := max(across, -across), max(down, -down)
	if x > radius || y > radius {
		return false
	}
	switch shape {
	case "ring":
		return x*x+y*y <= radius*radius && x*x+y*y > (radius-pen)*(radius-pen)
	case "cross":
		return x < pen/2 || y < pen/2
	case "square":
		return max(x, y) > radius-pen
	case "triangle":
		inside := down + radius + 1 - 2*x
		return inside >= 0 && (inside < 2*pen || down > radius-pen)
	case "horizontal bar":
		return y < pen/2
	}
	return x < pen/2
}

// pixelNames names the cells of a square picture by row and column: r0c0, r0c1, …
func pixelNames(side int) []string {
	names := make([]string, side*side)
	for cell := range names {
		names[cell] = fmt.Sprintf("r%dc%d", cell/side, cell%side)
	}
	return names
}
