package perceptron_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

// verifyInEachFeature checks, in math/big, that a witness holds at the scale of every feature.
func verifyInEachFeature(t failer, set *data.Set, witness *perceptron.Mix) {
	t.Helper()
	for j := range set.Dim() {
		feature := set.Map(func(x []float64) []float64 { return x[j : j+1] })
		if length, _, _ := mixOf(t, feature, witness, 0); length > 1e-12*trueRadius(feature, 0) {
			t.Fatalf("in feature %d, of size %v, the witness misses by %v", j, trueRadius(feature, 0), length)
		}
	}
}

func TestSeparabilityDoesNotDependOnUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := rapid.OneOf(gridSets, gridSets, largeSets).Draw(t, "set")
		dim := set.Dim()
		scales := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 0.1, -3e-4, 2.7e13, 1e-9, 1e20, 1e-30, 1e100}), dim, dim).Draw(t, "scales")
		offsets := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0, 0.7, -2026, 1e6, 1.7e9}), dim, dim).Draw(t, "offsets")
		inUnits := func(shift float64) *data.Set {
			return set.Map(func(x []float64) []float64 {
				for j := range x {
					x[j] = (x[j] + shift*offsets[j]) * scales[j]
				}
				return x
			})
		}
		type answer interface {
			Verdict() perceptron.Verdict
			Separator() perceptron.Plane
			Witness() *perceptron.Mix
			Set() *data.Set
		}
		moved, biased := inUnits(1), perceptron.Novikoff(set, perceptron.Augmented)
		for name, pair := range map[string][2]answer{
			"augmented": {biased, perceptron.Novikoff(moved, perceptron.Augmented)},
			"x₀ = 50":   {biased, perceptron.Novikoff(moved, perceptron.AugmentedBy(50))},
			"band":      {biased, perceptron.WidestBand(moved)},
			"origin":    {perceptron.Novikoff(set, perceptron.ThroughOrigin), perceptron.Novikoff(inUnits(0), perceptron.ThroughOrigin)},
		} {
			switch got := pair[1]; {
			case got.Verdict() != pair[0].Verdict():
				t.Fatalf("%s: %v\nbut in the first units: %v", name, got, pair[0])
			case got.Verdict() == perceptron.NotSeparable:
				verifyInEachFeature(t, got.Set(), got.Witness())
			case got.Separator().Errors(got.Set()) > 0:
				t.Fatalf("%s: the separator makes errors: %v", name, got)
			}
		}
		if set.Len() <= 12 || dim <= 2 {
			_, want := perceptron.FewestErrors(set)
			if _, got := perceptron.FewestErrors(moved); got != want {
				t.Fatalf("the fewest errors are %d, but %d in the first units", got, want)
			}
		}
	})
}

func TestDollarsBesideARate(t *testing.T) {
	set := setOf([][]float64{
		{2.7e13, 0.014, 0.042}, {3.8425e12, 0.068, 0.025}, {2.3025e12, 0.030, 0.039}, {5.5991e11, 0.061, 0.042},
		{2.2206e12, 0.033, 0}, {2.2824e12, 0.082, 0.011}, {4.7318e12, 0.037, 0.002}, {2.053e11, 0.035, 0.028},
	}, 1, -1, 1, -1, 1, -1, 1, 1)
	g, band := perceptron.Novikoff(set, perceptron.Augmented), perceptron.WidestBand(set)
	for _, text := range []string{g.String(), band.String()} {
		if !strings.HasPrefix(text, "separable") || !strings.Contains(text, "lost in rounding") {
			t.Error(text)
		}
	}
	verifyAll(t, set)
	if _, errors := perceptron.FewestErrors(set); errors != 0 || !g.LostInRounding() || !band.LostInRounding() {
		t.Errorf("%d errors; %v", errors, g)
	}
}

func TestTheWorstOrderClaimsNothingOutOfRange(t *testing.T) {
	set := setOf([][]float64{{1, 2}, {2, -1}, {-3, 1}}, 1, 1, -1)
	for scale, cause := range map[float64]string{1e-170: "underflow", 1e-300: "underflow", 1e170: "overflow"} {
		worst := perceptron.WorstOrder(set.Scaled(scale), perceptron.ThroughOrigin)
		if worst.Exact() || !math.IsInf(worst.AtMost(), 1) || !strings.Contains(worst.String(), cause) {
			t.Errorf("at the scale %v: %v", scale, worst)
		}
	}
}

func TestAGramMatrixHasALimit(t *testing.T) {
	set := data.Blobs{N: 200_000}.Generate()
	wantPanic(t, "over the limit of 10,000", func() { perceptron.NovikoffKernel(set, perceptron.Augmented, perceptron.RBF(0.1)) })
	wantPanic(t, "over the limit of 10,000", func() { perceptron.Linear().Gram(set) })
}

func TestCrossValidationShufflesSortedRowsOnly(t *testing.T) {
	sorted := data.Iris().Pair("versicolor", "virginica")
	last := func(train *data.Set) perceptron.Classifier {
		return perceptron.Trainer{MaxEpochs: 20}.Train(train).Last()
	}
	var ofSorted, ofShuffled float64
	for seed := range 20 {
		ofSorted += perceptron.CrossValidate(sorted, 5, seed, last).Accuracy() / 20
		ofShuffled += perceptron.CrossValidate(sorted.Shuffled(seed), 5, seed, last).Accuracy() / 20
	}
	wantClose(t, "mean accuracy on sorted rows", ofSorted, ofShuffled, 0.08)

	mixed := setOf([][]float64{{0}, {1}, {2}, {3}, {4}, {5}}, 1, -1, 1, -1, 1, -1)
	perceptron.CrossValidate(mixed, 3, 0, func(train *data.Set) perceptron.Classifier {
		var seen []float64
		for x := range train.All() {
			seen = append(seen, x[0])
		}
		if !slices.IsSorted(seen) {
			t.Errorf("rows that were not sorted by class came in the order %v", seen)
		}
		return last(train)
	})
}
