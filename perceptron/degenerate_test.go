package perceptron_test

import (
	"math"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

// Each γ is worked out by hand; 0 stands for not separable.
func TestDegenerateSets(t *testing.T) {
	const far = 1e6
	inf := math.Inf(1)
	pair := setOf([][]float64{{3, 4}, {-3, -4}}, 1, -1)
	for name, c := range map[string]struct {
		set                     *data.Set
		origin, augmented, band float64
	}{
		"one point":             {setOf([][]float64{{3, 4}}, -1), 5, math.Sqrt(26), inf},
		"only the origin":       {setOf([][]float64{{0, 0}}, 1), 0, 1, inf},
		"origin in each class":  {setOf([][]float64{{0}, {0}}, 1, -1), 0, 0, 0},
		"one class all around":  {setOf([][]float64{{1}, {-1}}, 1, 1), 0, 1, inf},
		"opposite duplicates":   {setOf([][]float64{{1, 2}, {5, 5}, {1, 2}}, 1, 1, -1), 0, 0, 0},
		"collinear":             {setOf([][]float64{{-2, -2}, {-1, -1}, {1, 1}, {3, 3}}, -1, -1, 1, 1), math.Sqrt2, math.Sqrt2, math.Sqrt2},
		"collinear in decimals": {setOf([][]float64{{0.1, 0.1}, {0.2, 0.3}, {0.3, 0.5}}, 1, -1, 1), 0, 0, 0},
		"constant columns":      {setOf([][]float64{{7, 0, 2}, {7, 0, -2}}, 1, -1), 2, 2, 2},
		"a point at the origin": {setOf([][]float64{{0}, {1}}, -1, 1), 0, 1 / math.Sqrt(5), 0.5},
		"d > n":                 {setOf([][]float64{{1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}}, 1, -1), math.Sqrt(0.5), math.Sqrt(0.5), math.Sqrt(0.5)},
		"offset":                {setOf([][]float64{{far}, {far + 1}}, -1, 1), 0, 1 / math.Hypot(2, 2*far+1), 0.5},
		"thin":                  {setOf([][]float64{{1, 1e-7}, {-1, 1e-7}, {0.5, -1e-7}}, 1, 1, -1), 1e-7, 1e-7, 1e-7},
		"huge":                  {pair.Scaled(1e150), 5e150, 5e150, 5e150},
		"beyond squaring":       {pair.Scaled(1e300), 5e300, 5e300, 5e300},
		"tiny beside x0":        {pair.Scaled(1e-150), 5e-150, 5e-150, 5e-150},
		"tinier":                {pair.Scaled(1e-300), 5e-300, 5e-300, 5e-300},
	} {
		t.Run(name, func(t *testing.T) {
			origin, augmented, band := verifyAll(t, c.set)
			wantClose(t, "γ through the origin", origin.Gamma(), c.origin, 1e-14)
			wantClose(t, "augmented γ", augmented.Gamma(), c.augmented, max(1e-14, 4*ulp*math.Abs(augmented.Separator().B)/augmented.Gamma()))
			wantClose(t, "half-width", band.HalfWidth(), c.band, 1e-14)
			if text := origin.String() + augmented.String() + band.String(); strings.Contains(text, "NaN") {
				t.Error(text)
			}
		})
	}
}

// The held constraints are so nearly dependent that rounding gives one a multiplier it should not have.
func TestNearlyDependentSupportPoints(t *testing.T) {
	origin, _, _ := verifyAll(t, setOf([][]float64{
		{0, 1, -1e6, -990000}, {0, 0, -1e6, -1.01e6}, {0.1, 1, -1e6, -990000}, {-0.1, -1, -1e6, -990000},
	}, -1, 1, -1, -1))
	wantClose(t, "γ", origin.Gamma(), 1e4/math.Sqrt2, 1e-13)
}

func TestAMarginLostInRoundingIsNotCalledOverlap(t *testing.T) {
	text := perceptron.Novikoff(data.AND().Scaled(1e-150), perceptron.Augmented).String()
	if !strings.Contains(text, "lost in rounding") {
		t.Error(text)
	}
}

func TestTheWitnessPointLiesInBothClasses(t *testing.T) {
	set := petalPair("versicolor", "virginica")
	for _, m := range []*perceptron.Mix{perceptron.Novikoff(set, perceptron.Augmented).Witness(), perceptron.WidestBand(set).Witness()} {
		sums := map[float64]*[3]float64{1: {}, -1: {}}
		for i, row := range m.Rows {
			x, y := set.At(row)
			for j, v := range append(x, 1) {
				sums[y][j] += m.Weights[i] * v
			}
		}
		for _, sum := range sums {
			wantClose(t, "length", m.Point[0], sum[0]/sum[2], 1e-13)
			wantClose(t, "width", m.Point[1], sum[1]/sum[2], 1e-13)
		}
	}
}

func TestDistancesOfExtremePlanes(t *testing.T) {
	for _, size := range []float64{1e-200, 1, 1e200} {
		plane := perceptron.Plane{W: []float64{3 * size, 4 * size}}
		wantClose(t, "distance", plane.Distance([]float64{3 * size, 4 * size}), 5*size, 1e-15)
	}
	zero := perceptron.Plane{W: []float64{0}}
	if m := zero.Margin([]float64{1}, -1); m != 0 || math.Signbit(m) {
		t.Errorf("margin %v for w = 0, b = 0", m)
	}
	if zero.B = -2; !math.IsInf(zero.Distance([]float64{1}), -1) {
		t.Errorf("distance %v for w = 0, b < 0", zero.Distance([]float64{1}))
	}
}
