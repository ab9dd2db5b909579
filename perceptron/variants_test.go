package perceptron_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

// AugmentedBy(x0) must do what a column of x0 does through the origin. Whole numbers keep both exact.
func TestAnotherX0IsAConstantColumn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set, x0 := gridSets.Draw(t, "set"), rapid.SampledFrom([]float64{0.5, 2, 3, 11}).Draw(t, "x0")
		space, wide := perceptron.AugmentedBy(x0), set.Map(func(x []float64) []float64 { return append(x, x0) })
		trainer := drawTrainer(t, set)
		trainer.Rate, trainer.Space = 1, perceptron.ThroughOrigin
		plain := trainer.Train(wide)
		trainer.Space = space
		run, w := trainer.Train(set), plain.Last().W
		wantPlane(t, run.Last(), w[:set.Dim()], w[set.Dim()]*x0, 0)
		wantPlane(t, trainer.TrainDual(set, perceptron.Linear()).Plane(), run.Last().W, run.Last().B, 0)

		g, want := run.Geometry(), plain.Geometry()
		wantClose(t, "R", g.R(), want.R(), 1e-14)
		wantClose(t, "bound", g.Bound(), want.Bound(), 1e-9)
		wantPlane(t, g.Separator(), want.Separator().W[:set.Dim()], want.Separator().W[set.Dim()]*x0, 1e-9)
		wantClose(t, "kernel bound", perceptron.NovikoffKernel(set, space, perceptron.Linear()).Bound(), want.Bound(), 1e-9)
		wantClose(t, "one pass", perceptron.FreundSchapire(set, space).Bound(), perceptron.FreundSchapire(wide, perceptron.ThroughOrigin).Bound(), 1e-6)
		if g.Verdict() != perceptron.Separable {
			return
		}
		if own := perceptron.KernelFunc(perceptron.Linear().Dot); g.R() > x0 { // a Gram matrix of zeros decides nothing
			wantClose(t, "bound from the Gram matrix", perceptron.NovikoffKernel(set, space, own).Bound(), want.Bound(), 1e-4)
		}
		steps, wanted := slices.Collect(run.Proof().Steps()), slices.Collect(plain.Proof().Steps())
		wantClose(t, "‖w‖", steps[len(steps)-1].Norm, wanted[len(wanted)-1].Norm, 1e-12)
		wantClose(t, "w*·w", steps[len(steps)-1].Dot, wanted[len(wanted)-1].Dot, 1e-8)
	})
}

func TestALargerX0CutsTheBound(t *testing.T) {
	easy := petalPair("setosa", "versicolor")
	for x0, want := range map[float64]float64{1: 410, 2: 181, 4: 143} {
		wantClose(t, "bound", perceptron.Novikoff(easy, perceptron.AugmentedBy(x0)).MaxMistakes(), want, 0)
	}
	two := setOf([][]float64{{10}, {11}}, -1, 1)
	wantClose(t, "mistakes", float64(perceptron.Trainer{Space: perceptron.AugmentedBy(11)}.Train(two).Mistakes()), 45, 0)
	wide := data.AND().Map(func(x []float64) []float64 { return append(x, 2) })
	wantClose(t, "worst order", perceptron.WorstOrder(data.AND(), perceptron.AugmentedBy(2)).AtMost(),
		perceptron.WorstOrder(wide, perceptron.ThroughOrigin).AtMost(), 0)
	if perceptron.AugmentedBy(1) != perceptron.Augmented || perceptron.AugmentedBy(0) != perceptron.ThroughOrigin {
		t.Error("x₀ = 1 and x₀ = 0 are not the two named spaces")
	}
	for _, x0 := range []float64{-1, math.NaN(), math.Inf(1), 1e200} {
		wantPanic(t, "give a positive number", func() { perceptron.AugmentedBy(x0) })
	}
}

// With R₀ = max ‖x‖ and the band's half-width ρ, the bound is at most ((R₀² + 1)/ρ)², and (2R₀/ρ)² at x₀ = R₀.
func TestTheBandGivesABound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := gridSets.Draw(t, "set")
		r, half := trueRadius(set, 0), perceptron.WidestBand(set).HalfWidth()
		if half == 0 || math.IsInf(half, 1) {
			return
		}
		for space, root := range map[perceptron.Space]float64{perceptron.Augmented: (r*r + 1) / half, perceptron.AugmentedBy(r): 2 * r / half} {
			if bound := perceptron.Novikoff(set, space).Bound(); bound > root*root*(1+1e-12) {
				t.Fatalf("%v: the bound is %v, over %v", space, bound, root*root)
			}
		}
	})
}

// textbookRule changes both of its arguments, which must do no harm.
func textbookRule(p perceptron.Plane, x []float64, y float64) perceptron.Plane {
	for j := range x {
		p.W[j], x[j] = p.W[j]+y*x[j], 0
	}
	p.B += y
	return p
}

func TestTheTextbookUpdateAsARule(t *testing.T) {
	hard := petalPair("versicolor", "virginica")
	plain := perceptron.Trainer{MaxEpochs: 9, Order: perceptron.Reshuffled(1), Threshold: 0.5}
	own := plain
	own.Rule = textbookRule
	run, want := own.Train(hard), plain.Train(hard)
	wantPlane(t, run.Last(), want.Last().W, want.Last().B, 0)
	wantPlane(t, run.Averaged(), want.Averaged().W, want.Averaged().B, 0)
	wantPlane(t, run.Pocket(), want.Pocket().W, want.Pocket().B, 0)
	summary := perceptron.Trials{N: 20, Trainer: own}.Run(hard)
	if !slices.Equal(summary.Mistakes(), perceptron.Trials{N: 20, Trainer: plain}.Run(hard).Mistakes()) {
		t.Error("the trials differ")
	}
	proof := perceptron.Trainer{Rule: textbookRule}.Train(data.AND()).Proof()
	if proof.Applies() || strings.Contains(proof.String(), "51") || !strings.Contains(summary.String(), "no bound is claimed") {
		t.Errorf("a bound is claimed: %v\n%v", proof, summary)
	}
}

func TestABadRuleIsNamed(t *testing.T) {
	for text, plane := range map[string]perceptron.Plane{
		"in epoch 1, at row 0 (x = (0, 0), y = -1), Rule returned 0 weights": {},
		"return finite numbers":      {W: []float64{1, math.NaN()}},
		"but ThroughOrigin has none": {W: []float64{1, 1}, B: 1},
	} {
		trainer := perceptron.Trainer{Space: perceptron.ThroughOrigin, Rule: func(perceptron.Plane, []float64, float64) perceptron.Plane { return plane }}
		wantPanic(t, text, func() { trainer.Train(data.AND()) })
		wantPanic(t, "Rule returned", func() { perceptron.Trials{Trainer: trainer}.Run(data.AND()) })
	}
	calls := 0.0
	counting := perceptron.Trainer{MaxEpochs: 3, Rule: func(p perceptron.Plane, x []float64, y float64) perceptron.Plane {
		calls++
		return textbookRule(p, x, y/calls)
	}}
	wantPanic(t, "cannot be replayed", func() { counting.Train(data.XOR()).Averaged() })
	wantPanic(t, "takes no Rule", func() { counting.TrainDual(data.XOR(), perceptron.Linear()) })
	wantPanic(t, "takes no Rule", func() { counting.TrainMulticlass(data.Iris()) })
}

func TestTheDualAverageIsThePlainOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := gridSets.Draw(t, "set")
		trainer := drawTrainer(t, set)
		trainer.Rate, trainer.MaxUpdates = 0.5, rapid.IntRange(0, 20).Draw(t, "updates")
		want, dual := trainer.Train(set).Averaged(), trainer.TrainDual(set, perceptron.Linear())
		wantPlane(t, dual.Averaged().Plane(), want.W, want.B, 1e-9)
		wantPlane(t, dual.Plane(), trainer.Train(set).Last().W, trainer.Train(set).Last().B, 0)
	})
}

func TestTheMulticlassAverageIsTheMeanOverAllVisits(t *testing.T) {
	table := data.Iris().Shuffled(0).Rows(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
	trainer := perceptron.Trainer{MaxEpochs: 2, KeepGoing: true, Space: perceptron.AugmentedBy(2)}
	probe, want := []float64{5, 3, 4, 1}, make([]float64, 3)
	var visits []int
	for visit := range 24 {
		visits = append(visits, visit%12)
		soFar := perceptron.Trainer{MaxEpochs: 1, Space: trainer.Space, Order: perceptron.Explicit(visits...)}
		for c, score := range soFar.TrainMulticlass(table).Scores(probe) {
			want[c] += score / 24
		}
	}
	each := trainer.TrainOneVsRest(table)
	for c, score := range trainer.TrainMulticlass(table).Averaged().Scores(probe) {
		wantClose(t, "score", score, want[c], 1e-12)
		wantClose(t, "one-vs-rest score", each.Averaged().Scores(probe)[c], each.Runs()[c].Averaged().Score(probe), 0)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	wantClose(t, "score with no visit", trainer.TrainMulticlassContext(ended, table).Averaged().Scores(probe)[0], 0, 0)
}

func TestAThresholdTellsUpdatesFromMistakes(t *testing.T) {
	pair, trainer := setOf([][]float64{{1}, {-1}}, 1, -1), perceptron.Trainer{Threshold: 2.5, Space: perceptron.ThroughOrigin}
	run := trainer.Train(pair) // w goes 0, 1, 2, 3
	table := data.Must(data.NewTable([][]float64{{1}, {-1}}, []string{"a", "b"}))
	for got, want := range map[string]string{
		run.String():         "3 updates (1 mistake)",
		run.Proof().String(): "3 updates",
		trainer.TrainDual(pair, perceptron.Linear()).String():        "3 updates (1 mistake)",
		trainer.TrainMulticlass(table).String():                      "2 updates (1 mistake)",
		perceptron.Trials{N: 2, Trainer: trainer}.Run(pair).String(): "updates: 3 to 3",
		slices.Collect(run.Updates())[1].String():                    "right, but within the threshold: update 2",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
