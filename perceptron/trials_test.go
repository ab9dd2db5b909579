package perceptron_test

import (
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/random"
	"github.com/novikoff/novikoff/perceptron"
)

func TestTenThousandShufflesOfTheEasyPair(t *testing.T) {
	for _, order := range []perceptron.Order{{}, perceptron.NumPy(0)} {
		trials := perceptron.Trials{N: 10000, Trainer: perceptron.Trainer{Order: order}}
		summary := trials.Run(petalPair("setosa", "versicolor"))
		first := slices.Sorted(slices.Values(summary.FirstEpoch()))
		if got := []int{first[0], first[5000], first[9999]}; !slices.Equal(got, []int{3, 7, 22}) {
			t.Errorf("%v: least, median and most in the first epoch are %v, want 3, 7 and 22", order, got)
		}
		if worst := summary.Worst(); summary.Converged() != 10000 || float64(worst.Mistakes()) != summary.Quantile(1) {
			t.Errorf("%v: the worst run %v does not fit %v", order, worst, summary)
		}
	}
}

func TestTrialsAreTheSameRunsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rapid.Check(t, func(t *rapid.T) {
		set := gridSets.Draw(t, "set")
		order := rapid.SampledFrom([]func(int) perceptron.Order{
			perceptron.Reshuffled, perceptron.NumPy, perceptron.RandomMistake,
		}).Draw(t, "order")
		trainer, seed := drawTrainer(t, set), rapid.IntRange(0, 4000).Draw(t, "trials' seed")
		trainer.Order, trainer.MaxEpochs = order(5), 6
		runtime.GOMAXPROCS(rapid.IntRange(1, 8).Draw(t, "cores"))
		summary := perceptron.Trials{N: rapid.IntRange(1, 30).Draw(t, "n"), Seed: seed, Trainer: trainer}.Run(set)
		for i := range summary.Len() {
			trainer.Order = order(5 + 1_000_000*seed + i)
			run := trainer.Train(set)
			got := []int{summary.Mistakes()[i], summary.FirstEpoch()[i], summary.Epochs()[i], summary.Run(i).Mistakes()}
			if !slices.Equal(got, []int{run.Mistakes(), run.MistakesPerEpoch()[0], run.Epochs(), run.Mistakes()}) {
				t.Fatalf("run %d has %v, but on its own it %v", i, got, run)
			}
		}
	})
}

func TestQuantilesInterpolate(t *testing.T) {
	summary := perceptron.Trials{N: 4, Seed: -1}.Run(data.Planted{Gamma: 0.02}.Generate())
	m := slices.Sorted(slices.Values(summary.Mistakes()))
	wantClose(t, "least", summary.Quantile(0), float64(m[0]), 0)
	wantClose(t, "quartile", summary.Quantile(0.25), float64(m[0]+3*m[1])/4, 0)
	wantClose(t, "median", summary.Quantile(0.5), float64(m[1]+m[2])/2, 0)
	wantClose(t, "mean", summary.Mean(), float64(m[0]+m[1]+m[2]+m[3])/4, 0)
}

func TestTrialsReportProgressAndCanBeCanceled(t *testing.T) {
	set := petalPair("setosa", "versicolor")
	var told []int
	whole := perceptron.Trials{N: 5000, Progress: func(done, _ int) { told = append(told, done) }}.Run(set)
	if !slices.IsSorted(told) || len(told) != 100 || told[99] != 5000 {
		t.Errorf("progress %v, want 100 rising counts up to 5000", told)
	}

	ctx, cancel := context.WithCancel(t.Context())
	part := perceptron.Trials{N: 5000, Progress: func(done, _ int) {
		if done > 2500 {
			cancel()
		}
	}}.RunContext(ctx, set)
	if part.Len() == 5000 || !slices.Equal(part.Mistakes(), whole.Mistakes()[:part.Len()]) ||
		!strings.HasPrefix(part.String(), "canceled") {
		t.Errorf("a canceled summary should hold the first runs, and say so: %v", part)
	}
	none := perceptron.Trials{}.RunContext(ctx, set)
	if none.Len() != 0 || none.Worst() != nil || !math.IsNaN(none.Quantile(0.5)) || !strings.HasPrefix(none.String(), "canceled") {
		t.Errorf("canceled from the start: %v", none)
	}
}

func TestEveryFormOfTrainingReportsProgressAndCanBeCanceled(t *testing.T) {
	hard := petalPair("versicolor", "virginica")
	type stopper interface{ Stop() perceptron.Stop }
	for name, train := range map[string]func(perceptron.Trainer, context.Context) stopper{
		"plain": func(t perceptron.Trainer, ctx context.Context) stopper {
			run := t.TrainContext(ctx, hard)
			run.Pocket() // a replay reports nothing
			return run
		},
		"dual": func(t perceptron.Trainer, ctx context.Context) stopper {
			return t.TrainDualContext(ctx, hard, perceptron.RBF(1))
		},
		"multiclass": func(t perceptron.Trainer, ctx context.Context) stopper {
			return t.TrainMulticlassContext(ctx, data.Iris())
		},
		"one-vs-rest": func(t perceptron.Trainer, ctx context.Context) stopper {
			return t.TrainOneVsRestContext(ctx, data.Iris())
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var epochs []int
		stop := train(perceptron.Trainer{MaxEpochs: math.MaxInt, Progress: func(epoch, _ int) {
			if epochs = append(epochs, epoch); epoch == 3 {
				cancel()
			}
		}}, ctx).Stop()
		if cancel(); stop != perceptron.Canceled || !slices.Equal(epochs, []int{1, 2, 3}) {
			t.Errorf("%s: %v after the epochs %v", name, stop, epochs)
		}
	}
}

func TestASummaryClaimsNoBoundThatDoesNotApply(t *testing.T) {
	for want, summary := range map[string]*perceptron.Summary{
		"a non-zero start": perceptron.Trials{N: 2, Trainer: perceptron.Trainer{Start: perceptron.Plane{B: 1}}}.Run(data.OR()),
		"a threshold":      perceptron.Trials{N: 2, Trainer: perceptron.Trainer{Threshold: 9}}.Run(data.OR()),
		"no separator":     perceptron.Trials{N: 2}.Run(data.XOR()),
	} {
		if !strings.Contains(summary.String(), want) || !strings.Contains(summary.String(), "but the hinge bound allows") {
			t.Errorf("no %q in %v", want, summary)
		}
	}
}

// Homework 1 of Caltech's Learning From Data: a random line labels random points of a square.
func TestHomeworkOfCaltech(t *testing.T) {
	for _, c := range []struct {
		n                       int
		fewest, most, disagrees float64
	}{{10, 8, 13, 0.107}, {100, 80, 170, 0.0138}} {
		source := random.New(0)
		point := func() []float64 { return []float64{2*source.Float64() - 1, 2*source.Float64() - 1} }
		var updates, disagreement []float64
		for seed := range 1000 {
			a, b := point(), point()
			target := perceptron.Plane{W: []float64{a[1] - b[1], b[0] - a[0]}, B: a[0]*b[1] - a[1]*b[0]}
			sample := func() *data.Set {
				x, y := make([][]float64, c.n), make([]float64, c.n)
				for i := range x {
					x[i] = point()
					y[i] = target.Predict(x[i])
				}
				return setOf(x, y...)
			}
			run := perceptron.Trainer{Order: perceptron.RandomMistake(seed), MaxEpochs: 1e6}.Train(sample())
			updates = append(updates, float64(run.Mistakes()))
			disagreement = append(disagreement, 1-perceptron.Accuracy(run.Last(), sample()))
		}
		if mean := stat.Mean(updates, nil); mean < c.fewest || mean > c.most {
			t.Errorf("N = %d: %v updates on average, want %v to %v", c.n, mean, c.fewest, c.most)
		}
		wantClose(t, "disagreement", stat.Mean(disagreement, nil), c.disagrees, 0.15)
	}
}
