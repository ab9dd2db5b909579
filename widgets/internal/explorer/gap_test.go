package explorer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// apart returns the largest difference between two sets' coordinates.
func apart(a, b *data.Set) (most float64) {
	ax, _ := a.Slices()
	bx, _ := b.Slices()
	for row := range ax {
		for j := range ax[row] {
			most = max(most, math.Abs(ax[row][j]-bx[row][j]))
		}
	}
	return most
}

func (r *reader) wantSeparator(want perceptron.Plane) {
	r.t.Helper()
	got := r.analysis.geometry.Separator()
	if !slices.EqualFunc(append(got.W, got.B), append(want.W, want.B), func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
		r.t.Fatalf("the best separator is %v, and was %v. %s", got, want, r.notice)
	}
}

func TestTheSlidersKeepTheSeparatorAndThePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim, seed := rapid.IntRange(2, 4).Draw(t, "dim"), rapid.IntRange(0, 999).Draw(t, "seed")
		set, trainer := data.Planted{N: 20, Dim: dim, Gamma: 0.3, R: 2, Seed: seed}.Generate(), perceptron.Trainer{MaxEpochs: 1}
		if rapid.Bool().Draw(t, "through the origin") {
			trainer.Space = perceptron.ThroughOrigin
		} else {
			trainer.Space = perceptron.AugmentedBy(rapid.SampledFrom([]float64{1, 1, 3}).Draw(t, "x0"))
			set = set.Shifted(slices.Repeat([]float64{rapid.Float64Range(-1, 1).Draw(t, "shift")}, dim)...)
		}
		r := open(t, set, trainer)
		g := r.analysis.geometry
		gamma, radius := g.Gamma()*rapid.Float64Range(0.01, 1.3).Draw(t, "γ"), g.R()*rapid.Float64Range(1, 5).Draw(t, "R")
		r.write("gamma", exact(gamma))
		if r.wantSeparator(g.Separator()); !near(r.number("gamma"), gamma) || !near(r.number("r"), g.R()) {
			t.Fatalf("γ = %v at R = %v gave %v. %s", gamma, g.R(), r.last.Exact, r.notice)
		}
		r.write("r", exact(radius))
		if r.wantSeparator(g.Separator()); !near(r.number("gamma"), gamma) || !near(r.number("r"), radius) {
			t.Fatalf("R = %v at γ = %v gave %v. %s", radius, gamma, r.last.Exact, r.notice)
		}
		r.write("r", exact(g.R()))
		r.write("gamma", exact(g.Gamma()))
		if moved := apart(set, r.state.set); moved > 1e-6 {
			t.Fatalf("sliding back left a point %v away", moved)
		}
	})
}

func TestNarrowingTheGapOfFamiliarSets(t *testing.T) {
	for name, set := range map[string]*data.Set{"petals": petals(), "AND": data.AND(), "OR": data.OR(), "10 and 11": awkwardSets()["one feature"]} {
		r := open(t, set, perceptron.Trainer{})
		g := r.analysis.geometry
		r.write("gamma", exact(g.Gamma()/2))
		gap := 2 * g.Gamma() / dense.Norm(g.Separator().W)
		if r.wantSeparator(g.Separator()); !near(r.number("gamma"), g.Gamma()/2) || apart(set, r.state.set) > gap {
			t.Errorf("%s: half the γ gave %v, and moved a point by %v", name, r.last.Exact, apart(set, r.state.set))
		}
	}
	r := open(t, petals(), perceptron.Trainer{})
	best := r.analysis.geometry.Separator()
	r.write("gamma", "4")
	r.wantProblem("gamma", "Shift the points towards the origin")
	r.write("r", "1.5")
	r.wantProblem("r", "Lower γ first")
	r.wantSeparator(best)
}

func lessonFour(t *testing.T) *reader {
	return open(t, data.Planted{N: 30, Gamma: 0.2, R: 1, Seed: 1}.Generate(), perceptron.Trainer{Space: perceptron.ThroughOrigin})
}

func TestAChangeShowsWhatItDid(t *testing.T) {
	r := lessonFour(t)
	shown := func(id string) string { return strings.TrimSpace(r.last.Texts[id+"-was"] + " " + r.last.Texts[id]) }
	for _, gamma := range []float64{0.16, 0.12, 0.1} { // one gesture
		r.send(wire.Command{Name: "slide", Control: "gamma", Value: strconv.Itoa(slices.Index(gammaStops, gamma)), Held: true})
		if text, spoken := r.last.Texts["announcement"]; spoken {
			t.Errorf("in the middle of a slide, a screen reader hears %q", text)
		}
	}
	r.click("release")
	if got := shown("gamma") + "; " + shown("r") + "; " + shown("bound"); got != "0.2 → 0.1; 1; 25 → 100" {
		t.Errorf("the read-out is %s", got)
	}
	r.wantText("announcement", "γ 0.1, was 0.2; R 1; bound 100, was 25; mistakes")
	if r.click("undo"); shown("bound") != "100 → 25" {
		t.Errorf("after Undo, the bound is %s", shown("bound"))
	}
}

func TestTheFirstNewSampleIsNew(t *testing.T) {
	for _, gamma := range []string{"0.2", "0.1"} {
		r := lessonFour(t)
		r.write("gamma", gamma)
		before := r.state.set
		if r.click("resample"); apart(before, r.state.set) < 0.5 {
			t.Errorf("at γ = %s, the new sample is within %v of the old one", gamma, apart(before, r.state.set))
		}
	}
}

func TestThePointThatDecidesRIsMarkedAndNoHelperIsADot(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{})
	if at := markNamed(t, r, "farthest: decides R", scene.Dots).Points; len(at) != 1 || at[0] != (scene.Point{X: 5.1, Y: 1.6}) {
		t.Errorf("the mark is at %v", at)
	}
	for _, space := range []perceptron.Space{perceptron.Augmented, perceptron.ThroughOrigin} {
		for _, set := range []*data.Set{petals(), data.XOR()} {
			r = open(t, set, perceptron.Trainer{Space: space})
			for _, m := range r.picture(r.analysis.at(1)).Marks {
				looksLikeData := m.Width == 0 || m.Color == scene.Positive || m.Color == scene.Negative
				if m.Kind == scene.Dots && looksLikeData && !slices.Contains(r.analysis.cloud.Classes, m.Name) {
					t.Errorf("%q is filled, or has a class's colour", m.Name)
				}
			}
		}
	}
}

func TestTheBoundIsNeverRoundedPastTheTheorem(t *testing.T) {
	for bound, want := range map[float64]string{22133.6: "22,133", 409.97: "409.9", 56.25: "56.25", 100: "100", 1: "1"} {
		r := open(t, data.Planted{N: 2, Gamma: 1 / math.Sqrt(bound)}.Generate(), perceptron.Trainer{Space: perceptron.ThroughOrigin})
		if got := r.last.Texts["bound"]; got != want {
			t.Errorf("a bound of %v is shown as %s, want %s", bound, got, want)
		}
	}
}

func TestNoLabelCoversAnotherAsTheSpaceTurns(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{})
	edge := r.angleOf(edgePose)
	for step := range 40 {
		a := edge
		a.azimuth, a.elevation = a.azimuth+0.16*float64(step), 0.02*float64(step%5)
		s := r.solid(orbit{pose: turnedPose, to: a}, scene.Point{X: 380, Y: 360})
		var boxes []scene.Rect
		for _, m := range s.draw(r.analysis.at(wholeRun), false, noRow).Marks {
			if m.Kind != scene.Labels {
				continue
			}
			box := ruler{perPixel: s.perPixel}.labelBox(gauge{at: m.Points[0], offset: m.Offset}, m.Tip(0))
			if slices.ContainsFunc(boxes, box.Overlaps) {
				t.Errorf("at step %d, %q covers another label", step, m.Tip(0))
			}
			boxes = append(boxes, box)
		}
		if len(boxes) < 2 {
			t.Errorf("at step %d, only %d labels are left", step, len(boxes))
		}
	}
}
