package widgets_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// The expected numbers here are worked by hand or come from the reference
// values that package perceptron is tested on.

func TestPlayerShowsTheStepsArithmetic(t *testing.T) {
	says(t, widgets.Player(perceptron.Train(easy)), "Update 4 of 4, in epoch 2",
		"x = (1.4, 0.2), row 1, setosa (+1)",
		"w·x + b = (−1.9) × 1.4 + (−1) × 0.2 + 1 = −1.86",
		"w + ηyx = (−1.9, −1) + 1 × 1 × (1.4, 0.2) = (−0.5, −0.8)", "b + ηy = 1 + 1 × 1 = 2",
		"x now scores 1.14: on its own side. All 100 points are right.")

	one := set([]float64{2, -1})
	says(t, widgets.Player(perceptron.Trainer{Rate: 0.5, Tie: perceptron.TiePositive}.Train(one)),
		"a score of 0 predicts +1, but y = −1", "w + ηyx = 0 + 0.5 × (−1) × 2 = −1", "b + ηy = 0 + 0.5 × (−1) = −0.5")
	says(t, widgets.Player(perceptron.Trainer{Threshold: 6}.Train(one)), "(−1) × (−5) = 5 ≤ 6, the threshold")
	says(t, widgets.Player(perceptron.Trainer{Start: plane(0, 9), MaxEpochs: 1}.Train(one)),
		"x now scores 13: still on the wrong side")
	says(t, widgets.Player(perceptron.Trainer{Tie: perceptron.TieNegative}.Train(one)), "Start", "The one point is right")
	if slices.Contains(textsOf(t, widgets.Player(throughOrigin.Train(one))), "new b") {
		t.Error("a run through the origin updates a bias")
	}
}

func TestReplayAccountsForAUsersUpdates(t *testing.T) {
	for _, trainer := range []perceptron.Trainer{{Rate: 0.1}, {Space: perceptron.ThroughOrigin, MaxEpochs: 3}} {
		run, planes := trainer.Train(worked), []perceptron.Plane{{}}
		for step := range run.Steps() {
			planes = append(planes, step.After)
		}
		texts := textsOf(t, widgets.Player(run))
		from := slices.Index(texts, "point")
		says(t, widgets.Replay(worked, planes), strings.Join(texts[from:from+8], " "))
	}
	says(t, widgets.Replay(worked, []perceptron.Plane{{}, plane(-1, -1, -3)}), "No point of the set gives this change")
	says(t, widgets.Replay(worked, []perceptron.Plane{plane(1, 1, 3), plane(2, 3, 4)}), "no mistake, yet the weights changed")
	says(t, widgets.Replay(worked, []perceptron.Plane{{}, plane(0, math.NaN(), 1)}), "not all finite")
	says(t, widgets.Replay(worked, nil), "0 updates", "With w = 0 there is no line")
	w := []float64{1, 1}
	says(t, widgets.Replay(worked, []perceptron.Plane{{}, {W: w, B: 1}, {W: w, B: 2}}), "record slices.Clone(w)")
}

func TestFiguresStateTheirNumbers(t *testing.T) {
	augmented := func(s *data.Set) *perceptron.Geometry { return perceptron.Novikoff(s, perceptron.Augmented) }
	says(t, widgets.Margin(augmented(easy)), "R = 5.438 and γ = 0.2685", "at most 410 mistakes", "slice of the margin")
	says(t, widgets.Margin(augmented(data.AND())), "half-width is not γ but 0.3536") // 1/√8
	says(t, widgets.Margin(augmented(data.XOR())), "the witness (0.5, 0.5)")
	says(t, widgets.Margin(perceptron.Novikoff(easy, perceptron.ThroughOrigin)), "R = 5.345", "the origin is a mix")
	says(t, widgets.Margin(perceptron.Novikoff(data.Basis(8), perceptron.ThroughOrigin)), "at most 8 mistakes", "projected onto w*")
	says(t, widgets.Band(perceptron.WidestBand(easy)), "half-width 0.6519", "cannot stand for γ")
	says(t, widgets.Lift(tenths), "at most 54,290 mistakes")
	says(t, widgets.PlaneMargins(worked, plane(1, 1, -1)), "1.414", "the least of them, −0.7071")
	says(t, widgets.Squeeze(perceptron.Train(data.AND()).Proof()), "bound (R/γ)² = 51", "18 mistakes")
	says(t, widgets.Squeeze(perceptron.Trainer{Rate: 2}.Train(data.AND()).Proof()), "floor kηγ")
	says(t, widgets.Cosine(perceptron.Train(data.XOR()).Proof()), "Novikoff's theorem does not apply (no separator)")
	says(t, widgets.Mistakes(shuffled(easy, 50)), "11 0")
	says(t, widgets.Boundary(data.XOR(), perceptron.Plane{}), "With w = 0 there is no line", "4 of 4 points are wrong")
	says(t, widgets.Boundary(data.AND(), &perceptron.Plane{W: []float64{1, 0}, B: -0.5}), "1 of 4 points is wrong")
	says(t, widgets.Boundary(data.AND(), plane(-100, 1, 1)), "outside the picture")
	says(t, widgets.Compare(data.AND(), map[string]perceptron.Classifier{"or": plane(-1, 2, 2), "and": plane(-3, 2, 2)}),
		"and: 0 wrong or: 2 wrong")
	says(t, widgets.StepTable(perceptron.Train(tenths)), "405 more updates", "445 233 0 10 −1 100 update 2 −21")
	says(t, widgets.StepTable(perceptron.Train(data.AND())), "Every visit")
}

func TestNoBoundIsDrawnWhereTheTheoremDoesNotApply(t *testing.T) {
	says(t, widgets.Histogram(perceptron.Trials{N: 9}.Run(data.AND())), "bound (R/γ)² = 51")
	margin := func(float64) *perceptron.Summary {
		return perceptron.Trials{N: 9, Trainer: perceptron.Trainer{Threshold: 5}}.Run(data.AND())
	}
	says(t, widgets.Histogram(margin(0)), "Updates in 9 random orders", "but the hinge bound allows 221")
	says(t, widgets.Sweep("θ", []float64{5}, margin), "over random orders.", "no bound at 1 of the 1 value", "The hinge bound holds there, but is not drawn")
	says(t, widgets.Histogram(perceptron.Trials{N: 9, Trainer: perceptron.Trainer{MaxEpochs: 3}}.Run(data.XOR())),
		"9 runs did not converge")
}

func TestEveryPointThatTiesForTheLeastMarginGetsARing(t *testing.T) {
	// In binary, 0.1 + 0.2 is not 0.3 + 0.
	points := set([]float64{0.1, 0.2, 1}, []float64{0.3, 0, 1}, []float64{-0.3, 0, -1}, []float64{0.3, 1e-9, 1}, []float64{2, 2, 1})
	for _, scale := range []float64{1, 1e-100, 1e100} {
		marks := scene.Of(widgets.PlaneMargins(points.Scaled(scale), plane(0, 1, 1))).Panels[0].Marks
		rings := marks[slices.IndexFunc(marks, func(m scene.Mark) bool { return m.Name == "least margin" })]
		if len(rings.Points) != 3 {
			t.Errorf("at the scale %v the rings are at %v, want the first three points", scale, rings.Points)
		}
	}
}

func TestFiguresOfSidesStretchALopsidedSet(t *testing.T) {
	const note = "The axes have different scales"
	lopsided := easy.Map(func(x []float64) []float64 { return []float64{1000 * x[0], x[1]} })
	line := plane(2.5, -0.001, 0)
	says(t, widgets.Scatter(lopsided), note)
	says(t, widgets.Player(perceptron.Train(lopsided)), note)
	says(t, widgets.Boundary(lopsided, line), note, "Each side has the colour")
	if slices.Contains(textsOf(t, widgets.Boundary(lopsided, line)), "direction of w") {
		t.Error("a stretched picture draws w as if it were perpendicular")
	}
	if f := widgets.Scatter(easy); strings.Contains(f.String(), note) {
		t.Errorf("stretched: %v", f)
	}
}

func TestCaptionsSayWhatIsLeftOut(t *testing.T) {
	last := perceptron.Train(easy4).Last()
	says(t, widgets.Boundary(easy4, last, widgets.Caption("Mine.")), "Mine. The 4 features are projected")
	says(t, widgets.Boundary(easy4, last, widgets.Axes("petal width", "sepal width")),
		"2 of the 4 features: petal width and sepal width", "slice through the mean point", "All 100 points are right")

	many := data.Blobs{N: 100_000}.Generate()
	long := perceptron.Trainer{MaxEpochs: 250_000}.Train(data.XOR())
	for want, f := range map[string]*widgets.Figure{
		"of the 100,000 points are drawn":    widgets.Boundary(many, plane(0, 1, 1)),
		"of the 1,000,000 updates are shown": widgets.Player(long),
		"of the 1,000,000 updates.":          widgets.Squeeze(long.Proof()),
		"epochs are drawn in 125 groups":     widgets.Mistakes(long),
	} {
		says(t, f, "Thinned", want)
		if size := len(stillOf(t, f)); size > 30_000 {
			t.Errorf("the still that says %q has %d bytes", want, size)
		}
	}
}

func TestAFewPointsShareAFewBins(t *testing.T) {
	var rows [][]float64
	for i := range 12 {
		rows = append(rows, []float64{float64(i), float64(i/6*2 - 1)})
	}
	// Five bins of width 2.4 or more hold two or three points each; sixteen would hold one.
	ticks := textsOf(t, widgets.ScatterMatrix(tableOf(set(rows...))))
	if !slices.Contains(ticks, "3") {
		t.Errorf("no bin counts 3 points: %q", ticks)
	}
}
