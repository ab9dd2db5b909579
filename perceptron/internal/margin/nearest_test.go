package margin

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
)

func TestTheNearestPointAgreesWithTheActiveSet(t *testing.T) {
	wide, tall := data.Blobs{N: 110, Dim: 203}.Generate(), data.Blobs{N: 700, Dim: 101, Distance: 1}.Generate()
	each := func(set *data.Set, change func(v float64, j int) float64) *data.Set {
		return set.Map(func(x []float64) []float64 {
			for j, v := range x {
				x[j] = change(v, j)
			}
			return x
		})
	}
	x, y := wide.Slices()
	twice := data.Must(data.New(slices.Concat(x, x), slices.Concat(y, y)))
	contradicted := data.Must(data.New(append(x, x[7]), append(y, -y[7])))
	for name, set := range map[string]*data.Set{
		"wide":                 wide,
		"tall and mixed":       tall,
		"tall and apart":       data.Planted{N: 900, Dim: 100, Gamma: 0.02}.Generate(),
		"barely separable":     data.Blobs{N: 190, Dim: 100}.Generate().Noisy(0.5, 0),
		"every row twice":      twice,
		"a row in each class":  contradicted,
		"basis":                data.Basis(100),
		"far from the origin":  each(wide, func(v float64, _ int) float64 { return v + 1000 }),
		"unequal scales":       each(tall, func(v float64, j int) float64 { return v * math.Pow(10, float64(j%4)) }),
		"zeros and ones":       each(tall, func(v float64, _ int) float64 { return math.Round(min(max(v-0.5, 0), 1)) }),
		"columns that repeat":  tall.Map(func(x []float64) []float64 { return append(x[:50], x[:50]...) }),
		"columns of zeros too": wide.Map(func(x []float64) []float64 { return append(x[:60], make([]float64, 60)...) }),
	} {
		points := dense.Of(set)
		for _, space := range []struct {
			x0     float64
			groups int
		}{{0, 1}, {1, 1}, {0, 2}} {
			got := solveLarge(newProblem(points, space.x0, space.groups, nil))
			want := solveByActiveSet(newProblem(points, space.x0, space.groups, nil), stepLimit(points))
			if !got.Decided || got.Separable != want.Separable || math.Abs(got.Margin-want.Margin) > 1e-12*want.Margin+Rounding*want.R ||
				!slices.Equal(got.Support, want.Support) {
				t.Errorf("%s, %+v: decided %v, margin %v on %d rows; want %v on %d",
					name, space, got.Decided, got.Margin, len(got.Support), want.Margin, len(want.Support))
			}
			if set == contradicted && !slices.Equal(got.Rows, []int{7, 110}) {
				t.Errorf("%+v: the witness has the rows %v", space, got.Rows)
			}
		}
	}
}

func TestProductsAreDotProducts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vectors := make([][]float64, 9)
	for i := range vectors {
		for range Padded(1030) {
			vectors[i] = append(vectors[i], float64(random.IntN(19)-9)) // whole, so that any order gives the same sum
		}
	}
	for k, got := range Products(vectors[4:], vectors) {
		if want := dense.Dot(vectors[4+k/9], vectors[k%9]); got != want {
			t.Errorf("product %d is %v, want %v", k, got, want)
		}
	}
	var quick, plain tile
	quick.fill((*[4][]float64)(vectors), (*[3][]float64)(vectors[4:]))
	if plain.fillPlainly((*[4][]float64)(vectors), (*[3][]float64)(vectors[4:])); quick != plain {
		t.Errorf("the tiles differ: %v and %v", quick, plain)
	}
}
