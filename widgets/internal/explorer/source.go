package explorer

import (
	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
)

// The sources of points that are not presets.
const (
	givenSource   = "given"
	plantedSource = "planted"
)

// A preset is a set that the reader can load.
type preset struct {
	name, label string
	code        string // a Go expression for it
	set         func() *data.Set
}

var presets = []preset{
	irisPair("setosa", "versicolor"),
	irisPair("setosa", "virginica"),
	irisPair("versicolor", "virginica"),
	{"and", "AND", "data.AND()", data.AND},
	{"or", "OR", "data.OR()", data.OR},
	{"xor", "XOR", "data.XOR()", data.XOR},
}

func irisPair(positive, negative string) preset {
	return preset{
		name:  positive + "-" + negative,
		label: "Iris: " + positive + ", " + negative,
		code:  `data.Iris().Select("petal length", "petal width").Pair("` + positive + `", "` + negative + `")`,
		set:   func() *data.Set { return data.Iris().Select("petal length", "petal width").Pair(positive, negative) },
	}
}

func findPreset(name string) (preset, bool) {
	for _, p := range presets {
		if p.name == name {
			return p, true
		}
	}
	return preset{}, false
}

// A plant asks for n points of the plane whose γ and R, in a given space, are these.
type plant struct {
	gamma, r float64
	n, seed  int
	space    perceptron.Space
}

// reach returns how far from the picture's origin a point of length r lies.
func (p plant) reach() float64 {
	if p.space == perceptron.ThroughOrigin {
		return p.r
	}
	return draw.SliceRadius(p.r, p.space.X0())
}

// leastR returns the smallest R that leaves room for the margin.
func (p plant) leastR() float64 {
	if p.space == perceptron.ThroughOrigin {
		return p.gamma
	}
	return dense.Norm([]float64{p.space.X0(), p.gamma})
}

func (p plant) recipe() data.Planted {
	return data.Planted{N: p.n, Gamma: min(p.gamma, p.reach()), R: p.reach(), Seed: p.seed}
}

// generate returns the set. [data.Planted] is exact through the origin; with a
// bias, a separator could tilt and do better. So in the augmented space one
// point becomes the mirror image, in the separator, of a support point of the
// other class. Half the sum of their y·(x₀, x) is (0, γu), a mix of length γ,
// and no separator beats the length of a mix.
func (p plant) generate() *data.Set {
	set := p.recipe().Generate()
	if p.space == perceptron.ThroughOrigin {
		return set
	}
	// Rows 0 and 1 are the support, and labels alternate.
	normal := perceptron.Novikoff(set.Rows(0, 1), perceptron.ThroughOrigin).Separator()
	x, y := set.Slices()
	image := min(2, p.n-1)
	original := x[image-1]
	height := normal.Score(original)
	for j, u := range normal.W {
		x[image][j] = original[j] - float64(2*height*u)
	}
	return data.Must(data.New(x, y))
}
