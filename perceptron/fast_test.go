package perceptron

import (
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/random"
)

// palettes are values that give exact ties, ties that depend on the order of summing, cancellation,
// underflow and overflow. An empty palette stands for normally distributed values.
var palettes = [][]float64{
	{},
	{0, 1},
	{0, 1, -1, 2, -3},
	{0, 0.1, -0.1, 0.2, -0.3, 0.7},
	{1, -1, 0x1p53, -0x1p53, 0x1p-53},
	{0, 1e-162, -3e-162, 5e-324, 1e-155},
	{1, -1, 1e150, -1e150, 7e153, -7e153},
	{0, 0, 1, -1e-308, 1e308, -1e308},
}

func drawTrap(t *rapid.T) (*data.Set, Trainer) {
	source := random.New(rapid.Int().Draw(t, "seed"))
	pick := func(values ...float64) float64 {
		if len(values) == 0 {
			return source.Normal()
		}
		return values[source.IntN(len(values))]
	}
	palette, dim := palettes[source.IntN(len(palettes))], int(pick(2, float64(1+source.IntN(12)), float64(1+source.IntN(40))))
	point := func() (x []float64) {
		for range dim {
			x = append(x, pick(palette...))
		}
		return x
	}
	var x [][]float64
	var y []float64
	var listed []int
	for row := range 1 + source.IntN(30) {
		x, y, listed = append(x, point()), append(y, pick(1, -1)), append(listed, source.IntN(row+1))
	}
	seed := source.IntN(1000)
	trainer := Trainer{
		Space: Space(source.IntN(2)), Tie: Tie(source.IntN(3)), KeepGoing: source.IntN(2) == 0, MaxEpochs: 12,
		Order:     []Order{AsGiven(), Reshuffled(seed), NumPy(seed), RandomMistake(seed), Explicit(listed...)}[source.IntN(5)],
		Rate:      pick(1, 1, 1, 0.1, 3, 1e-300, 1e308),
		Threshold: pick(0, 0, 0, 1, 0.3, 1e308),
	}
	if source.IntN(3) == 0 {
		trainer.Start = Plane{W: point(), B: point()[0] * trainer.Space.X0()}
	}
	return data.Must(data.New(x, y)), trainer
}

// transcript has every bit of an outcome, the sign of a zero included.
func transcript(stop Stop, mistakes []int, last Plane) string {
	return fmt.Sprintf("%v %v %x %x", stop, mistakes, last.W, last.B)
}

func trainPlainly(set *data.Set, trainer Trainer) (stop Stop, mistakes []int, last Plane) {
	trainer = trainer.completed(set.Dim())
	l := newLearner(dense.Of(set), trainer)
	stop = trainer.runEpochs(context.Background(), set.Len(), l, func(made int) { mistakes = append(mistakes, made) })
	return stop, mistakes, l.plane
}

func wantPlainRun(t rapid.TB, set *data.Set, trainer Trainer) {
	run := trainer.Train(set)
	got, want := transcript(run.Stop(), run.MistakesPerEpoch(), run.Last()), transcript(trainPlainly(set, trainer))
	if got != want {
		t.Fatalf("%+v on %v:\nfast  %s\nplain %s", trainer, set, got, want)
	}
}

func TestTheFastPathIsThePlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 25 {
			set, trainer := drawTrap(t)
			wantPlainRun(t, set, trainer)
		}
	})
}

// A set this large is fetched from memory in another way, and visited in several calls.
func TestTheFastPathIsThePlainLoopOnALargeSet(t *testing.T) {
	for _, dim := range []int{32, 787} {
		set := data.Blobs{N: 2_200_000 / dim, Dim: dim, Distance: 1}.Generate()
		for _, order := range []Order{AsGiven(), Reshuffled(1)} {
			wantPlainRun(t, set, Trainer{MaxEpochs: 2, Order: order})
		}
	}
}

// The same figure must come out on every platform, and in every release.
func TestSeededResultsNeverChange(t *testing.T) {
	hash := fnv.New64a()
	note := func(values ...any) { _, _ = fmt.Fprintf(hash, "%x\n", values) }
	for _, dim := range []int{1, 2, 3, 4, 21} {
		set := data.Planted{N: 60, Dim: dim, Gamma: 0.01, Seed: dim}.Generate().Noisy(0.1, dim)
		trainer := Trainer{Order: Reshuffled(dim), Rate: 0.3, MaxEpochs: 20}
		note(trainer.Train(set).Last().W, Trials{N: 9, Seed: 2, Trainer: trainer}.Run(set).Mistakes())
		note(CrossValidate(set, 4, dim, func(s *data.Set) Classifier { return trainer.Train(s).Last() }).Folds())
		for _, kernel := range []Kernel{Linear(), Polynomial(3, 0.7), RBF(0.9)} {
			note(trainer.TrainDual(set, kernel).Score(slices.Repeat([]float64{0.1}, dim)))
		}
	}
	note(Trainer{Rate: 0.3, MaxEpochs: 20}.TrainMulticlass(data.Iris()).Scores([]float64{1, 2, 3, math.Pi}))
	if got := fmt.Sprintf("%016x", hash.Sum64()); got != "91d7e01695add95f" {
		t.Errorf("fingerprint %s", got)
	}
}

func TestTheTrainingLoopDoesNotAllocate(t *testing.T) {
	for _, dim := range []int{2, 3, 20} {
		set := data.Blobs{Dim: dim}.Generate().Noisy(0.2, 0)
		for _, order := range []Order{AsGiven(), Reshuffled(0), NumPy(0), RandomMistake(0), Explicit(0, 1, 0)} {
			allocations := func(epochs int) float64 {
				return testing.AllocsPerRun(2, func() { Trainer{Order: order, MaxEpochs: epochs, KeepGoing: true}.Train(set) })
			}
			if short, long := allocations(2), allocations(1100); long != short {
				t.Errorf("%v in %d dimensions: %v allocations in 2 epochs, %v in 1100", order, dim, short, long)
			}
		}
	}
}

// BenchmarkVisit sets the fast path against the plain loop. With -tags purego it measures the portable one.
func BenchmarkVisit(b *testing.B) {
	for _, dim := range []int{1, 2, 3, 4, 20, 100} {
		set, trainer := data.Planted{N: 1000, Dim: dim, Gamma: 0.001}.Generate().Noisy(0.05, 0), Trainer{MaxEpochs: 20}
		measure := func(name string, train func()) {
			b.Run(fmt.Sprintf("dim=%d/%s", dim, name), func(b *testing.B) {
				for b.Loop() {
					train()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*set.Len()*trainer.MaxEpochs), "ns/visit")
			})
		}
		measure("plain", func() { trainPlainly(set, trainer) })
		measure("fast", func() { trainer.Train(set) })
	}
}
