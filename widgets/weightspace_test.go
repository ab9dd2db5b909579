package widgets_test

import (
	"fmt"
	"math"
	"regexp"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

func ExampleWeightSpace() {
	two := data.Must(data.New([][]float64{{10}, {11}}, []float64{-1, +1}))
	fmt.Println(widgets.WeightSpace(perceptron.Train(two)))
	// Output:
	// Each point is a half-plane: the weights that get it right. The separators lie in all of them, and form a cone of 0.516°. w* is at least arcsin(γ/R) = 0.246° from each edge, and (R/γ)² = 54,290. The run walks into the cone in 445 steps. Training converged after 234 epochs and 445 mistakes.
}

// inConvex reports whether p is inside a convex polygon whose corners run anticlockwise.
func inConvex(polygon []scene.Point, p scene.Point) bool {
	for i, a := range polygon {
		if b := polygon[(i+1)%len(polygon)]; (draw.Line{A: a.Y - b.Y, B: b.X - a.X}).At(scene.Point{X: p.X - a.X, Y: p.Y - a.Y}) < 0 {
			return false
		}
	}
	return len(polygon) > 2
}

func TestTheConeHoldsExactlyTheSeparators(t *testing.T) {
	for seed := range 6 {
		s, trainer := data.Planted{N: 3 + 40*seed, Gamma: 0.15, Seed: seed}.Generate(), throughOrigin
		weights := func(p scene.Point) perceptron.Plane { return plane(0, p.X, p.Y) }
		if seed%2 == 1 {
			s, trainer = set([]float64{-1, -1}, []float64{0.3, -1}, []float64{float64(seed), 1}), perceptron.Trainer{Space: perceptron.AugmentedBy(float64(seed))}
			weights = func(p scene.Point) perceptron.Plane { return plane(p.Y*float64(seed), p.X) }
		}
		run := trainer.Train(s)
		panel := scene.Of(widgets.WeightSpace(run)).Panels[0]
		marks := map[string]scene.Mark{}
		for _, m := range panel.Marks {
			marks[m.Name] = m
		}
		for i := range 2500 {
			at := scene.Point{X: panel.X.Value((float64(i%50) + 0.37) / 50), Y: panel.Y.Value((float64(i/50) + 0.61) / 50)}
			if shaded, separates := inConvex(marks["separators"].Points, at), weights(at).Errors(s) == 0; shaded != separates {
				t.Fatalf("seed %d: at %v the cone is %v, and separating is %v", seed, at, shaded, separates)
			}
		}
		walk := marks["the run"].Points
		if last := weights(walk[len(walk)-1]); len(walk) != run.Mistakes()+1 || last.String() != run.Last().String() {
			t.Errorf("seed %d: the walk has %d places and ends at %v, but the run is %v, to %v", seed, len(walk), last, run, run.Last())
		}
		rays := marks["arcsin(γ/R) from w*"]
		for _, ray := range rays.Paths() {
			if margin := weights(draw.Between(ray[0], ray[1], 0.5)).SetMargin(s); margin < -1e-9 || math.IsNaN(margin) {
				t.Errorf("seed %d: arcsin(γ/R) from w*, the margin is %v", seed, margin)
			}
		}
	}
}

func TestWeightSpaceSaysHowTheWalkEnds(t *testing.T) {
	says(t, widgets.WeightSpace(throughOrigin.Train(easy)), "the cone of separators is empty", "finds no place to stop", "stopped at its limit of 1000 epochs", "Thinned")
	says(t, widgets.WeightSpace(perceptron.Trainer{MaxEpochs: 5}.Train(tenths)), "After 10 steps the run is not inside the cone: 1 wrong.", "stopped at its limit of 5 epochs")
	says(t, widgets.WeightSpace(perceptron.Trainer{MaxUpdates: 3}.Train(tenths)), "stopped at its limit of 3 updates")
	says(t, widgets.WeightSpace(perceptron.Trainer{Order: perceptron.Explicit(1)}.Train(tenths)), "Training stalled after 2 epochs")
	for _, a := range awkward {
		if dim := a.set.Dim(); dim == 1 && a.trainer.Space == perceptron.Augmented || dim == 2 {
			trainer := perceptron.Trainer{MaxEpochs: 30}
			if dim == 2 {
				trainer.Space = perceptron.ThroughOrigin
			}
			f := widgets.WeightSpace(trainer.Train(a.set))
			if found := regexp.MustCompile(`NaN|\bInf\b|undefined`).FindString(stillOf(t, f)); found != "" || len(pageOf(t, f)) == 0 {
				t.Errorf("%s: the still holds %s: %v", a.name, found, f)
			}
		}
	}
}
