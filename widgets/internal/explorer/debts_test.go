package explorer

import (
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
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
	r.write("x0", "4")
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
