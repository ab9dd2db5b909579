package perceptron_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

// endsLater is a context that has ended from the second time that it is asked, and so in the midst of the work.
type endsLater struct {
	context.Context
	asked int
}

func (c *endsLater) Err() error {
	if c.asked++; c.asked > 1 {
		return context.Canceled
	}
	return nil
}

func TestLongComputationsCanBeCancelled(t *testing.T) {
	wide, tall := data.Blobs{N: 700, Dim: 1500}.Generate(), data.Blobs{N: 1500, Dim: 90, Distance: 4}.Generate()
	flat := data.Blobs{N: 3000}.Generate()
	only := func(_ any, err error) error { return err }
	fewest := func(ctx context.Context, set *data.Set) error {
		_, _, err := perceptron.FewestErrorsContext(ctx, set)
		return err
	}
	for name, compute := range map[string]func(context.Context) error{
		"γ, wide": func(ctx context.Context) error {
			return only(perceptron.NovikoffContext(ctx, wide, perceptron.Augmented))
		},
		"γ, tall": func(ctx context.Context) error {
			return only(perceptron.NovikoffContext(ctx, tall, perceptron.Augmented))
		},
		"band": func(ctx context.Context) error { return only(perceptron.WidestBandContext(ctx, wide)) },
		"kernel": func(ctx context.Context) error {
			return only(perceptron.NovikoffKernelContext(ctx, flat, perceptron.Augmented, perceptron.RBF(1)))
		},
		"one pass": func(ctx context.Context) error {
			return only(perceptron.FreundSchapireContext(ctx, data.Blobs{N: 9000, Dim: 9}.Generate(), perceptron.Augmented))
		},
		"hinge": func(ctx context.Context) error {
			return only(perceptron.Trainer{}.GuaranteeContext(ctx, data.Blobs{N: 9000, Dim: 9}.Generate()))
		},
		"pocket":         func(ctx context.Context) error { return only(perceptron.Train(flat).PocketContext(ctx)) },
		"fewest, flat":   func(ctx context.Context) error { return fewest(ctx, flat) },
		"fewest, beyond": func(ctx context.Context) error { return fewest(ctx, data.Blobs{N: 3000, Dim: 5}.Generate()) },
	} {
		if err := compute(&endsLater{Context: t.Context()}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", name, err)
		}
	}
}

// endsAtFirstReport returns a context that adds each report to told, and is then canceled.
func endsAtFirstReport(t *testing.T, told *[]perceptron.Progress) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	return perceptron.WithProgress(ctx, func(p perceptron.Progress) {
		*told = append(*told, p)
		cancel()
	})
}

func TestProgressIsToldOfLongWorkOnly(t *testing.T) {
	var told []perceptron.Progress
	ctx := endsAtFirstReport(t, &told)
	easy := petalPair("setosa", "versicolor")
	if g, err := perceptron.NovikoffContext(ctx, easy, perceptron.Augmented); err != nil || g.MaxMistakes() != 410 || told != nil {
		t.Fatalf("got %v, %v, and was told %v", g, err, told)
	}
	_, _, err := perceptron.FewestErrorsContext(ctx, data.Blobs{N: 10_000}.Generate())
	if len(told) != 1 || told[0].String() != "finding the fewest errors: 20%" || !errors.Is(err, context.Canceled) {
		t.Errorf("was told %v, and ended with %v", told, err)
	}
}

func TestTheHingeBoundTellsItsProgressAndCanBeCancelled(t *testing.T) {
	var told []perceptron.Progress
	ctx := endsAtFirstReport(t, &told)
	trainer, small := perceptron.Trainer{MaxEpochs: 10}, petalPair("versicolor", "virginica")
	if g, err := trainer.GuaranteeContext(ctx, small); err != nil || g.Bound() != trainer.Guarantee(small).Bound() || told != nil {
		t.Fatalf("got %v, %v, and was told %v", g, err, told)
	}
	// γ is found without a report, so any report is of the hinge bound's own solver.
	large := data.Blobs{N: 10_000, Dim: 300, Distance: 2}.Generate()
	if _, err := perceptron.NovikoffContext(ctx, large, perceptron.Augmented); err != nil {
		t.Fatalf("finding γ was told %v, and ended with %v", told, err)
	}
	g, err := trainer.GuaranteeContext(ctx, large)
	if g != nil || !errors.Is(err, context.Canceled) || len(told) != 1 || told[0].Task != "finding the hinge bound" || told[0].Done == 0 {
		t.Errorf("was told %v, and ended with %v, %v", told, g, err)
	}
}

func TestThePocketIsTheFirstBestPlane(t *testing.T) {
	rounded := func(x []float64) []float64 { return []float64{float64(int(3*x[0])) / 10, float64(int(3*x[1])) / 10} }
	for name, set := range map[string]*data.Set{
		"overlapping":    data.Blobs{N: 500, Distance: 2}.Generate(),
		"many features":  data.Blobs{N: 300, Dim: 13, Distance: 1}.Generate(),
		"full of ties":   data.Blobs{N: 500, Distance: 2}.Generate().Map(rounded),
		"far and uneven": data.Blobs{N: 300, Distance: 2}.Generate().Shifted(1e7, 0),
		"tiny":           data.Blobs{N: 300, Distance: 2}.Generate().Scaled(1e-160),
		"huge":           data.Blobs{N: 300, Distance: 2}.Generate().Scaled(1e150),
		"XOR":            data.XOR(),
	} {
		for _, space := range []perceptron.Space{perceptron.Augmented, perceptron.ThroughOrigin} {
			run := perceptron.Trainer{Space: space, MaxEpochs: 30}.Train(set)
			var want perceptron.Plane
			for step := range run.PocketSteps() { // which counts every plane's errors in full
				want = step.Pocket
			}
			if got := run.Pocket(); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %v: got %v, want %v", name, space, got, want)
			}
		}
	}
}

func TestCertificatesOfLargeSetsVerify(t *testing.T) {
	wide := data.Blobs{N: 120, Dim: 250}.Generate()
	for _, set := range []*data.Set{wide, wide.Scaled(1e8), wide.Scaled(1e200), data.Blobs{N: 400, Dim: 100, Distance: 1}.Generate()} {
		verifyAll(t, set)
	}
}
