package explorer

import (
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*math.Abs(want) }

func TestPlantingIsExactInBothSpaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := plant{
			gamma: rapid.SampledFrom(gammaStops).Draw(t, "γ"), r: rapid.SampledFrom(rStops).Draw(t, "R"),
			n: int(rapid.SampledFrom(nStops).Draw(t, "n")), seed: rapid.IntRange(0, 1000).Draw(t, "seed"),
			space: rapid.SampledFrom([]perceptron.Space{perceptron.Augmented, perceptron.ThroughOrigin}).Draw(t, "space"),
		}
		p.r = max(p.r, p.leastR())
		set := p.generate()
		if g := perceptron.Novikoff(set, p.space); !near(g.Gamma(), p.gamma) || !near(g.R(), p.r) || set.Len() != p.n {
			t.Fatalf("%+v gave %d points with γ %v and R %v", p, set.Len(), g.Gamma(), g.R())
		}
	})
}

func TestASliderChangesOnlyItsOwnNumber(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{})
	want := func(gamma, radius, n float64) {
		t.Helper()
		for name, v := range map[string]float64{"gamma": gamma, "r": radius, "n": n} {
			if field := r.last.Controls[name].Text; field != exact(v) {
				t.Errorf("the field of %s shows %s, want %v", name, field, v)
			}
		}
		if !near(r.number("gamma"), gamma) || !near(r.number("r"), radius) {
			t.Errorf("the read-out is %v, want γ %v and R %v", r.last.Exact, gamma, radius)
		}
	}
	slider := r.last.Controls["gamma"]
	if stop, _ := strconv.Atoi(slider.Value); gammaStops[stop] != 0.28 || slider.Text != "0.2685" {
		t.Errorf("on the iris, the γ slider stands at %v and shows %s", gammaStops[stop], slider.Text)
	}
	r.write("r", "5.438")
	r.write("gamma", "0.125")
	want(0.125, 5.438, 100)
	r.send(wire.Command{Name: "slide", Control: "r", Value: strconv.Itoa(len(rStops) - 1)})
	want(0.125, 50, 100)
	r.write("n", "7")
	want(0.125, 50, 7)
	before := r.state.set
	r.click("resample")
	if want(0.125, 50, 7); samePoints(before, r.state.set) {
		t.Error("the new sample has the same points")
	}
}

func TestImpossiblePlantsStopAtTheLimit(t *testing.T) {
	r := open(t, data.XOR(), perceptron.Trainer{})
	r.write("r", "2")
	r.write("gamma", "5")
	if r.wantProblem("gamma", "γ cannot exceed √(R² − x₀²)"); !near(r.number("gamma"), math.Sqrt(3)) {
		t.Errorf("γ is %v, want √3", r.number("gamma"))
	}
	r.write("gamma", "0.75")
	r.write("r", "1")
	if r.wantProblem("r", "R cannot be less than √(x₀² + γ²)"); !near(r.number("r"), 1.25) {
		t.Errorf("R is %v, want 1.25", r.number("r"))
	}
}

func TestTheSlidersWorkFromAnySet(t *testing.T) {
	for name, set := range awkwardSets() {
		for _, space := range []perceptron.Space{perceptron.Augmented, perceptron.ThroughOrigin} {
			r := open(t, set, perceptron.Trainer{Space: space, MaxEpochs: 20})
			if r.write("gamma", "0.5"); !near(r.number("gamma"), 0.5) {
				t.Errorf("%s, %v: γ is %v; %s", name, space, r.number("gamma"), r.notice)
			}
		}
	}
}
