package check

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

var notSeparable = Diagnosis{Name: "not separable", Hint: "No plane separates these points, so the perceptron " +
	"makes mistakes for ever and the theorem says nothing. Leave a gap between the classes, however thin."}

// ManyMistakes checks four separable points in the plane, with R ≤ 2 in the
// augmented space, that cost the perceptron at least 50 mistakes.
func ManyMistakes(manyMistakes func() (xs [][]float64, ys []float64), options ...Option) {
	Exercise[setFunc]{Signature: "manyMistakes() (xs, ys)", Judge: judgeManyMistakes}.Check(manyMistakes, options...)
}

func judgeManyMistakes(_ *rand.Rand, manyMistakes setFunc) error {
	const target, widest = 50, 2 + 1e-12 // √3 is rounded
	xs, ys := manyMistakes()
	g, err := separableGeometry(xs, ys, 4, 2)
	switch {
	case err != nil:
		return err
	case g.R() > widest && reach(xs) <= widest:
		return fmt.Errorf("the radius R is %.10g; it must be 2 or less\n%w", g.R(), radiusWithoutOne)
	case g.R() > widest:
		return fmt.Errorf("the radius R is %.10g; it must be 2 or less", g.R())
	}
	// Each epoch but the last has a mistake, so this many epochs settle the matter.
	if k := (perceptron.Trainer{MaxEpochs: target}).Train(g.Set()).Mistakes(); k < target {
		return fmt.Errorf("mistakes until convergence: %d (must be %d or more)\n%s", k, target, describeGeometry(g))
	}
	return nil
}

// Tight checks four points in three dimensions on which the perceptron, with a
// bias, makes exactly (R/γ)² = 4 mistakes.
func Tight(tight func() (xs [][]float64, ys []float64), options ...Option) {
	Exercise[setFunc]{Signature: "tight() (xs, ys)", Judge: judgeTight}.Check(tight, options...)
}

func judgeTight(_ *rand.Rand, tight setFunc) error {
	const target = 4
	xs, ys := tight()
	g, err := separableGeometry(xs, ys, 4, 3)
	if err != nil {
		return err
	}
	run := perceptron.Train(g.Set())
	exact := 0
	for _, mistake := range onPaper.run(xs, ys, target+1) {
		exact += int(indicator(mistake))
	}
	if (run.Mistakes() == target || exact == target) && math.Abs(g.Bound()-target) < 1e-6 {
		return nil
	}
	return fmt.Errorf("the run: %v\n%s\nthe mistakes and the bound must both be %d", run, describeGeometry(g), target)
}

// separableGeometry measures a constructed set, which must be well formed and separable.
func separableGeometry(xs [][]float64, ys []float64, n, dim int) (*perceptron.Geometry, error) {
	if err := wellFormed(xs, ys, n, dim); err != nil {
		return nil, err
	}
	set, err := data.New(xs, ys)
	if err != nil {
		return nil, err
	}
	g := perceptron.Novikoff(set, perceptron.Augmented)
	if g.Verdict() != perceptron.Separable {
		return nil, fmt.Errorf("%v\n%w", g, notSeparable)
	}
	return g, nil
}

func describeGeometry(g *perceptron.Geometry) string {
	return fmt.Sprintf("in the augmented space: R = %.6g, γ = %.6g, (R/γ)² = %.8g", g.R(), g.Gamma(), g.Bound())
}
