package explorer

import (
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func TestRelabellingShowsTheComparatorAndTheWitnessOnRequest(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{MaxEpochs: 10})
	if _, offered := r.last.Controls["witness"]; offered {
		t.Error("a separable set offers a witness")
	}
	r.use(relabelTool, r.pixel(80))
	r.wantTrue(r.state.set)
	r.wantText("bound-name", "hinge")
	r.wantText("selection", "at each visit")
	if names := r.legendNames(); !slices.Contains(names, "comparator u") || !slices.Contains(names, "debt") || slices.Contains(names, "witness") {
		t.Errorf("the legend has %q", names)
	}
	r.click("witness")
	r.wantText("reason", "lies in the hulls of both classes")
	if names := r.legendNames(); slices.Contains(names, "comparator u") || !slices.Contains(names, "witness") {
		t.Errorf("the legend has %q", names)
	}
	r.click("undo")
	r.wantText("bound-name", "(R/γ)²")
}

func TestACappedRunKeepsTheBoundOfAllItsEpochs(t *testing.T) {
	set, trainer := data.Blobs{N: 1000, Distance: 2}.Generate(), perceptron.Trainer{MaxEpochs: 50_000}
	r := open(t, set, trainer)
	if !r.analysis.capped || r.number("bound") != trainer.Guarantee(set).Bound() {
		t.Errorf("capped is %v, and the read-out %v", r.analysis.capped, r.last.Exact)
	}
}

func TestTheDialOfX0(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{Space: perceptron.ThroughOrigin})
	r.wantText("x0-note", "Through the origin there is no x₀")
	if r.write("x0", "4"); r.last.Texts["x0-note"] != "" {
		t.Errorf("with a bias, the note is %q", r.last.Texts["x0-note"])
	}
	r.wantText("bound", "143.7")
	r.wantText("heading", "x₀ = 4")
	if !strings.Contains(r.cell(), "Space: perceptron.AugmentedBy(4)") {
		t.Error(r.cell())
	}
	// Edge on, each support point must stand γ from the separator.
	r.send(wire.Command{Name: "pose", Control: edgePose})
	r.send(wire.Command{Name: "frame", Value: "skip"})
	g, s := r.analysis.geometry, r.solid(r.orbit, r.camera.size)
	for _, row := range g.Support() {
		at := s.at(row)
		if away := at.plus(-1, s.level(g.Separator(), 0).foot(at)).length() * s.size[0]; !near(away, g.Gamma()) {
			t.Errorf("row %d is drawn %v from the separator, and γ is %v", row, away, g.Gamma())
		}
	}
	r.write("n", "30")
	if got := r.number("gamma"); !near(got, rounded(g.Gamma(), 4)) {
		t.Errorf("planting gave γ = %v for %v", got, g.Gamma())
	}
	r.write("x0", "0")
	r.wantProblem("x0", "through the origin")
}

func TestTheDialOfX0HasTheRangeOfTheLibrary(t *testing.T) {
	for limit, beyond := range map[float64]float64{1e-150: 0.9e-150, 1e150: 1.1e150} {
		r := open(t, petals(), perceptron.Trainer{MaxEpochs: 10})
		r.write("x0", exact(limit))
		if r.wantDrawable(); r.analysis.trainer.Space != perceptron.AugmentedBy(limit) {
			t.Errorf("x₀ = %v gives the space %v", limit, r.analysis.trainer.Space)
		}
		r.wantTrue(petals())
		r.write("x0", exact(beyond))
		r.wantProblem("x0", "give a number from")
		for _, dial := range []string{"n", "r", "gamma"} {
			r.write(dial, "3")
			r.wantDrawable()
		}
	}
}

func TestLabelsOfANoisySetCoverNoPointArrowOrLabel(t *testing.T) {
	r := open(t, petals().Standardized().Noisy(0.02, 1), perceptron.Trainer{MaxEpochs: 10})
	for _, size := range []scene.Point{r.camera.size, {X: 360, Y: 340}, {X: 560, Y: 480}} {
		r.send(wire.Command{Name: "resize", Control: "points", X: size.X, Y: size.Y})
		marks, measure := r.picture(r.analysis.at(wholeRun)).Marks, ruler{perPixel: r.camera.perPixel}
		if texts := labels(r); len(texts) < 2 {
			t.Errorf("at %v, the only labels are %q", size, texts)
		}
		for i, label := range marks {
			if label.Kind != scene.Labels {
				continue
			}
			box := measure.labelBox(gauge{at: label.Points[0], offset: label.Offset}, label.Tip(0))
			for j, other := range marks {
				covers := slices.ContainsFunc(measure.ink([]scene.Mark{other}), box.Contains)
				if covers && j != i && other.Kind >= scene.Dots {
					t.Errorf("at %v, %q covers the mark %q %q", size, label.Tip(0), other.Name, other.Tip(0))
				}
			}
		}
	}
}

func TestADragInALargeSetKeepsTheComparatorUntilItEnds(t *testing.T) {
	trainer := perceptron.Trainer{MaxEpochs: 10}
	r := open(t, data.Planted{N: 400, Gamma: 0.2, R: 5}.Generate().Noisy(0.05, 0), trainer)
	before := r.analysis.trace.Guarantee.Comparator()
	r.pointAt("press", r.pixel(0))
	x := r.analysis.cloud.Points.Row(0)
	r.pointAt("drag", r.place(-x[0], -x[1]))
	least, u := trainer.Guarantee(r.state.set).Bound(), r.analysis.trace.Guarantee.Comparator()
	if !slices.Equal(u.W, before.W) || !(r.number("bound") > least) {
		t.Errorf("in the drag, u went from %v to %v, with the bound %v; the least is %v", before, u, r.number("bound"), least)
	}
	if r.click("release"); r.number("bound") != least {
		t.Errorf("after the drag the bound is %v, and the least %v", r.number("bound"), least)
	}
}
