package data

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/random"
)

const defaultPoints = 100

// Basis returns the m standard basis vectors of m dimensions, labelled +1, −1, +1, … Through the
// origin R is 1 and γ is 1/√m, and training makes m mistakes: Novikoff's bound is met exactly.
func Basis(m int) *Set {
	if m < 1 {
		panic(fmt.Sprintf("data: no basis of %d vectors; give at least 1", m))
	}
	return generate(m, m, func(row int, x []float64, _ float64) { x[row] = 1 })
}

// Blobs describes two round, normally distributed clouds, on either side of the origin along the
// diagonal (1, 1, …). They may overlap. Labels alternate, starting with +1, and the points stay put as N grows.
type Blobs struct {
	N        int     // the number of points; the default is 100
	Dim      int     // the number of features; the default is 2
	Distance float64 // between the two centres; the default is 4
	Spread   float64 // the standard deviation of each feature in a cloud; the default is 1
	Seed     int

	_ struct{} // forces keyed fields, so that adding a setting breaks nobody
}

// Generate returns the set.
func (b Blobs) Generate() *Set {
	n, dim := count("Blobs.N", b.N, defaultPoints), count("Blobs.Dim", b.Dim, 2)
	centre := length("Blobs.Distance", b.Distance, 4) / 2 / math.Sqrt(float64(dim))
	spread, source := length("Blobs.Spread", b.Spread, 1), random.New(b.Seed)
	return generate(n, dim, func(_ int, x []float64, y float64) {
		for j := range x {
			x[j] = float64(y*centre) + float64(spread*source.Normal())
		}
	})
}

// Rings describes two rings about the origin of the plane, +1 inside and −1 outside. A circle
// separates them while Width is less than Outer − Inner. Labels alternate, starting with +1, and
// the points stay put as N grows.
type Rings struct {
	N     int     // the number of points; the default is 100
	Inner float64 // the middle radius of the +1 ring; the default is 1
	Outer float64 // the middle radius of the −1 ring; the default is twice Inner
	Width float64 // of each ring; the default is 0.4·(Outer − Inner), or Inner if that is less
	Seed  int

	_ struct{} // forces keyed fields, so that adding a setting breaks nobody
}

// Generate returns the set.
func (r Rings) Generate() *Set {
	n, inner := count("Rings.N", r.N, defaultPoints), length("Rings.Inner", r.Inner, 1)
	outer := length("Rings.Outer", r.Outer, float64(2*inner))
	if outer <= inner {
		panic(fmt.Sprintf("data: Rings.Outer is %v; give more than Inner, which is %v", outer, inner))
	}
	width, source := length("Rings.Width", r.Width, min(0.4*(outer-inner), inner)), random.New(r.Seed)
	if width > 2*inner {
		panic(fmt.Sprintf("data: Rings.Width is %v, so the inner ring would pass its centre; give at most %v", width, 2*inner))
	}
	return generate(n, 2, func(_ int, x []float64, y float64) {
		radius := outer
		if y > 0 {
			radius = inner
		}
		radius += float64(width * (source.Float64() - 0.5))
		direction(x, source)
		x[0], x[1] = radius*x[0], radius*x[1]
	})
}

// Noisy returns the set with the given share of its labels flipped, rounded to a whole number of
// points. For one seed, a larger share flips the same points and more.
func (s *Set) Noisy(share float64, seed int) *Set {
	if !(share >= 0 && share <= 1) {
		panic(fmt.Sprintf("data: the share of flipped labels is %v; give a number from 0 to 1, such as 0.05", share))
	}
	// With the permutation of Split, one seed for both would put all the noise in the training set.
	const ownSequence = 0x6e6f6973
	y, flips := slices.Clone(s.y), int(math.Round(share*float64(s.Len())))
	for _, row := range s.grid.permutation(seed ^ ownSequence)[:flips] {
		y[row] = -y[row]
	}
	return s.withLabels(y)
}

// checkSize refuses a generated set that is over the limits. Call it before allocating anything of that size.
func checkSize(n, dim int) {
	const mostNumbers, mostFeatures = 250_000_000, 10_000_000
	if dim > mostFeatures {
		panic(fmt.Sprintf("data: %s is over the limit of %s; ask for fewer", phrase.Count(dim, "feature"), phrase.Whole(mostFeatures)))
	}
	if float64(n)*float64(dim+1) > mostNumbers {
		panic(fmt.Sprintf("data: %s of %s, with their labels, are over the limit of %s numbers (2 GB); ask for fewer",
			phrase.Count(n, "point"), phrase.Count(dim, "feature"), phrase.Whole(mostNumbers)))
	}
}

// generate returns n points with alternating labels. place fills in each point, which starts at 0.
func generate(n, dim int, place func(row int, x []float64, y float64)) *Set {
	checkSize(n, dim)
	g, y := grid{x: make([]float64, n*dim), features: defaultFeatures(dim)}, make([]float64, n)
	for row := range y {
		y[row] = float64(1 - 2*(row%2))
		place(row, g.row(row), y[row])
	}
	return newSet(g, y, "+1", "−1")
}

// direction fills v with a uniformly random vector of length 1.
func direction(v []float64, source *random.Source) {
	for clear(v); dense.MaxAbs(v) == 0; {
		for j := range v {
			v[j] = source.Normal()
		}
	}
	normalize(v)
}

func normalize(v []float64) { dense.Divide(v, dense.Norm(v)) }

// count checks a setting that counts something, and fills in its default.
func count(name string, v, standard int) int {
	if v < 0 {
		panic(fmt.Sprintf("data: %s is %d; give a positive number, or leave it out for %d", name, v, standard))
	}
	return cmp.Or(v, standard)
}

// length checks a setting that is a distance, and fills in its default. The limit keeps every coordinate finite.
func length(name string, v, standard float64) float64 {
	if !(v >= 0 && v <= 1e300) {
		panic(fmt.Sprintf("data: %s is %v; give a positive number up to 1e300, or leave it out for %v", name, v, standard))
	}
	return cmp.Or(v, standard)
}
