package perceptron_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

func TestTieRules(t *testing.T) {
	for tie, want := range map[perceptron.Tie][2]int{
		perceptron.TieIsMistake: {1, 1}, perceptron.TiePositive: {0, 1}, perceptron.TieNegative: {1, 0},
	} {
		for i, y := range []float64{1, -1} {
			if run := (perceptron.Trainer{Tie: tie}).Train(setOf([][]float64{{2}}, y)); run.Mistakes() != want[i] {
				t.Errorf("%v, label %v: %v", tie, y, run)
			}
		}
	}
}

func TestOverflowIsAStopReason(t *testing.T) {
	for name, run := range map[string]*perceptron.Run{
		"score":  perceptron.Train(data.AND().Scaled(1e200)),
		"weight": perceptron.Trainer{Rate: 1e300}.Train(data.AND().Scaled(1e10)),
		"picked": perceptron.Trainer{Order: perceptron.RandomMistake(0)}.Train(data.XOR().Scaled(1e200)),
	} {
		text := run.Last().String() + run.Averaged().String() + run.Pocket().String()
		if run.Stop() != perceptron.Overflow || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") ||
			len(slices.Collect(run.Updates())) != run.Mistakes() {
			t.Errorf("%s: %v; %s", name, run, text)
		}
	}
}

func TestAnOrderThatSkipsAWrongPointHasNotConverged(t *testing.T) {
	if run := (perceptron.Trainer{Order: perceptron.Explicit(0, 1)}).Train(data.XOR()); run.Stop() != perceptron.Stalled {
		t.Error(run)
	}
}

func TestThresholdLeavesEveryScoreBeyondIt(t *testing.T) {
	set := petalPair("setosa", "versicolor")
	run := perceptron.Trainer{Threshold: 10}.Train(set)
	for x, y := range set.All() {
		if y*run.Last().Score(x) <= 10 {
			t.Fatalf("%v: score %v at %v", run, run.Last().Score(x), x)
		}
	}
}

func TestCancelingStopsAnEndlessRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	run := perceptron.Trainer{MaxEpochs: math.MaxInt}.TrainContext(ctx, data.XOR())
	if run.Stop() != perceptron.Canceled || len(run.MistakesPerEpoch()) != run.Epochs() || run.Mistakes() != 4*run.Epochs() {
		t.Error(run)
	}
	if run := (perceptron.Trainer{}).TrainContext(ctx, data.XOR()); run.Epochs() != 0 || len(slices.Collect(run.Steps())) != 0 {
		t.Error(run)
	}
}

func TestLongRunsCountEveryEpoch(t *testing.T) {
	wantEpochs(t, perceptron.Trainer{MaxEpochs: 5000}.Train(data.XOR()), slices.Repeat([]int{4}, 5000)...)
}

func TestARunSharesNothingWithItsCaller(t *testing.T) {
	start := perceptron.Plane{W: []float64{1, 1}}
	run := perceptron.Trainer{Start: start}.Train(data.AND())
	wantPlane(t, start, []float64{1, 1}, 0, 0)
	last := run.Last()
	start.W[0], run.Last().W[0], run.Trainer().Start.W[0] = 99, 99, 99
	for s := range run.Steps() {
		s.X[0], s.Before.W[0], s.After.W[0] = 99, 99, 99
	}
	steps := slices.Collect(run.Steps())
	wantPlane(t, steps[0].Before, []float64{1, 1}, 0, 0)
	wantPlane(t, steps[len(steps)-1].After, last.W, last.B, 0)
	wantPlane(t, run.Last(), last.W, last.B, 0)
}

func TestProofNamesTheHypothesisThatFails(t *testing.T) {
	for want, run := range map[string]*perceptron.Run{
		"no separator":     perceptron.Train(data.XOR()),
		"a non-zero start": perceptron.Trainer{Start: perceptron.Plane{B: 1}}.Train(data.AND()),
		"a threshold":      perceptron.Trainer{Threshold: 1}.Train(data.AND()),
		"underflow":        perceptron.Trainer{Space: perceptron.ThroughOrigin}.Train(setOf([][]float64{{1e-200}}, 1)),
	} {
		proof := run.Proof()
		if got := proof.Failures(); proof.Applies() || len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("failures %q, want %q", got, want)
		}
	}
}

// These sequences are promised for good: homework depends on them.
func TestSeededOrdersNeverChange(t *testing.T) {
	set := petalPair("versicolor", "virginica")
	for _, c := range []struct {
		order perceptron.Order
		first []int
		total int
	}{
		{perceptron.NumPy(0), []int{26, 86, 2, 55, 75, 93, 16, 73}, 547},
		{perceptron.Reshuffled(0), []int{12, 9, 13, 62, 0, 46, 94, 17}, 546},
		{perceptron.RandomMistake(0), []int{4, 84, 31, 52, 40, 65, 27, 60}, 2000},
	} {
		run := perceptron.Trainer{Order: c.order, MaxEpochs: 20}.Train(set)
		var rows []int
		for _, s := range slices.Collect(run.Steps())[:8] {
			rows = append(rows, s.Row)
		}
		if !slices.Equal(rows, c.first) || run.Mistakes() != c.total {
			t.Errorf("%v begins %#v and makes %d mistakes", c.order, rows, run.Mistakes())
		}
	}
}

func TestSlipsPanicWithTheFix(t *testing.T) {
	for text, trainer := range map[string]perceptron.Trainer{
		"Rate is -1; give a positive number": {Rate: -1},
		"Rate is NaN":                        {Rate: math.NaN()},
		"Threshold is -1":                    {Threshold: -1},
		"MaxEpochs is -1":                    {MaxEpochs: -1},
		"use TieIsMistake":                   {Tie: 7},
		"use Augmented, ThroughOrigin or":    {Space: 7},
		"Start has 3 weights":                {Start: perceptron.Plane{W: []float64{1, 2, 3}}},
		"give finite weights":                {Start: perceptron.Plane{W: []float64{1, math.NaN()}}},
		"ThroughOrigin has none":             {Space: perceptron.ThroughOrigin, Start: perceptron.Plane{B: 1}},
		"row 4; rows run from 0 to 3":        {Order: perceptron.Explicit(4)},
	} {
		wantPanic(t, text, func() { trainer.Train(data.AND()) })
	}
	wantPanic(t, "the set is empty", func() { perceptron.Train(nil) })
	wantPanic(t, "no seed -1", func() { perceptron.NumPy(-1) })
	wantPanic(t, "has 1 weight but the point has 2 features", func() { perceptron.Plane{W: []float64{1}}.Errors(data.AND()) })
}
