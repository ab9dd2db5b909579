package widgets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

var longNames = data.Must(data.ReadFile("testdata/long-names.csv"))

// dotsOf returns where the first panel draws the points of a class.
func dotsOf(figure *browsertest.Frame, color scene.Color) (dots []browsertest.Box) {
	figure.Box("#panels")
	figure.Eval("[...document.querySelectorAll('"+painted("fill", color)+"[stroke]')].map(dot => dot.getBoundingClientRect().toJSON())", &dots)
	return dots
}

func TestUnequalScalesShowTheGap(t *testing.T) {
	band := perceptron.WidestBand(loans)
	figures := []*widgets.Figure{
		widgets.Band(band), widgets.Margin(perceptron.Novikoff(loans, perceptron.Augmented)), widgets.Lift(loans),
		widgets.PlaneMargins(loans, band.Separator()),
	}
	for _, f := range figures {
		says(t, f, "Not to scale", "headed “To scale” has true distances", "set.Standardized()")
		if panels := scene.Of(f).Panels; panels[0].Equal || !panels[1].Equal || panels[1].Title != "To scale" {
			t.Errorf("the second picture is not the one to scale: %v", f)
		}
	}
	says(t, widgets.Band(perceptron.WidestBand(set([]float64{20e3, 0.1, 1}, []float64{90e3, 0.2, 1}, []float64{50e3, 0.5, -1}))), "Not to scale")
	if text := widgets.Band(perceptron.WidestBand(loans.Standardized())).String(); strings.Contains(text, "scale") {
		t.Errorf("the advice does not help: %s", text)
	}

	kernel := widgets.Boundary(loans, perceptron.Trainer{}.TrainDual(loans, perceptron.RBF(1)))
	says(t, kernel, "too narrow to draw", "All 80 points are right")
	browser, live := showLive(t, append(figures, kernel)...)
	browser.Resize(390, 900)
	for i, figure := range live[:len(figures)] {
		gap := 1e9
		negative := dotsOf(figure, scene.Negative)
		for _, a := range dotsOf(figure, scene.Positive) {
			for _, b := range negative {
				gap = min(gap, max(a.Y-b.Y, b.Y-a.Y))
			}
		}
		if len(negative) != 40 || gap < 20 || gap == 1e9 {
			t.Errorf("figure %d has %d points of class −1, and %v px between the classes", i, len(negative), gap)
		}
	}
	if n := live[len(figures)].Count(painted("stroke", scene.Ink)); n != 0 {
		t.Errorf("the kernel's picture has %d false lines", n)
	}
}

func TestEveryFigureOfRealDataFitsAPhone(t *testing.T) {
	classes := longNames.Classes()
	for _, s := range []*data.Set{loans, longNames.Pair(classes[0], classes[1])} {
		weights := exhibit{"Bars", func() *widgets.Figure { return widgets.Bars(s.Features(), perceptron.Train(s).Last().W) }}
		wantFlawless(t, append(everyFigure(s, perceptron.Trainer{}), weights), 390)
	}
}

func TestReplayNamesAStepThatIsNoUpdate(t *testing.T) {
	says(t, widgets.Replay(data.OR(), []perceptron.Plane{{}, plane(5, 7, 9), plane(4, 7, 9)}), "some other step")
}

func TestAScoreThatFadesToZeroDrawsNoBoundary(t *testing.T) {
	bump := perceptron.ScoreFunc(func(x []float64) float64 { return max(0.3-x[0]*x[0]-x[1]*x[1], 0) })
	f := widgets.Boundary(data.AND(), bump)
	if says(t, f, "Where there is no colour, the score is 0"); len(pathsOf(f, scene.Line)) != 0 {
		t.Error("the edge of the score's reach is drawn as a boundary")
	}
	upright := perceptron.ScoreFunc(func(x []float64) float64 { return x[0] - 0.5 })
	if len(pathsOf(widgets.Boundary(data.AND(), upright, widgets.Limits(0, 1, 0, 1)), scene.Line)) == 0 {
		t.Error("a boundary that runs along the grid is missing")
	}
}

func TestLongNamesStayWhole(t *testing.T) {
	names, classes := longNames.Features(), longNames.Classes()
	pair, axes := longNames.Pair(classes[0], classes[1]), widgets.Axes(names[0], names[1])
	essay := pair.WithFeatures(strings.Repeat("very ", 40)+"long", strings.Repeat("very ", 40)+"wide", "z")
	figures := []*widgets.Figure{
		widgets.Scatter(pair), widgets.ScatterMatrix(longNames), widgets.Player(perceptron.Train(pair), axes),
		widgets.Margin(perceptron.Novikoff(pair, perceptron.Augmented), axes),
	}
	for _, f := range figures {
		if says(t, f, names[0], names[1], classes[0], classes[1]); strings.Contains(stillOf(t, f), "…") {
			t.Errorf("a name is cut in %v", f)
		}
	}
	says(t, widgets.Scatter(essay), "… [1]", "… [2]", "very wide”")
	browser, live := showLive(t, figures...)
	browser.Resize(390, 900)
	for i, figure := range live {
		figure.Box("#panels")
		var flaws []string
		if figure.Eval(flawsJS, &flaws); len(flaws) > 0 {
			t.Errorf("figure %d: %q", i, flaws)
		}
		shown := strings.ReplaceAll(figure.Text("#panels")+figure.Text("#readout"), " ", "")
		for _, name := range names[:2] {
			if !strings.Contains(shown, strings.ReplaceAll(name, " ", "")) {
				t.Errorf("figure %d does not show %q", i, name)
			}
		}
	}
}

func TestThinningKeepsOutliers(t *testing.T) {
	x, y := data.Blobs{N: 20_000}.Generate().Slices()
	outliers := []scene.Point{{X: 60, Y: 1}, {X: 2, Y: -40}, {X: 30, Y: -20}}
	for i, p := range outliers {
		x[7001+2*i] = []float64{p.X, p.Y}
	}
	many := data.Must(data.New(x, y))
	figures := []*widgets.Figure{
		widgets.Scatter(many), widgets.Boundary(many, plane(0, 1, 1)), widgets.PlaneMargins(many, plane(0, 1, 1)),
		widgets.Band(perceptron.WidestBand(many)), widgets.Player(perceptron.Trainer{MaxEpochs: 1}.Train(many)), widgets.ScatterMatrix(tableOf(many)),
	}
	for _, f := range figures {
		var drawn []scene.Point
		for _, p := range scene.Of(f).Panels {
			for _, m := range p.Marks {
				if len(m.Tips) > 0 {
					drawn = append(drawn, m.Points...)
				}
			}
		}
		for _, p := range outliers {
			if says(t, f, "Thinned"); !slices.Contains(drawn, p) {
				t.Errorf("%v is not drawn in %v", p, f)
			}
		}
	}
	browser, live := showLive(t, figures[0])
	dots := append(dotsOf(live[0], scene.Positive), dotsOf(live[0], scene.Negative)...)
	at, origin := slices.MaxFunc(dots, func(a, b browsertest.Box) int { return int(a.X - b.X) }).Center(), live[0].Origin()
	browser.Hover(browsertest.Point{X: origin.X + at.X, Y: origin.Y + at.Y})
	live[0].WaitText(".tip", "row 7001\n(60, 1)")
}

func TestAPointOnTheLineIsCountedAlike(t *testing.T) {
	var players []*widgets.Figure
	cases := []struct {
		trainer perceptron.Trainer
		where   string
	}{{perceptron.Trainer{Tie: perceptron.TiePositive}, "on the line"}, {perceptron.Trainer{Rate: 0.1}, "on the line within rounding"}}
	for _, c := range cases {
		run, count := c.trainer.Train(data.AND()), "Of 4 points, 3 are right and 1 is "+c.where+"."
		players = append(players, widgets.Player(run))
		says(t, widgets.Player(run), count, "that makes no error")
		says(t, widgets.Boundary(data.AND(), run.Last()), count)
		says(t, widgets.Compare(data.AND(), map[string]perceptron.Classifier{"last": run.Last()}), "last: 0 wrong, 1 "+c.where)
		says(t, widgets.PlaneMargins(data.AND(), run.Last()), "1 point is "+c.where+".")
		says(t, widgets.StepTable(run), fmt.Sprintf("right (%s)", c.where))
	}
	browser, live := showLive(t, players...)
	for i, player := range live {
		browser.ClickAt(player.Box("#scrub").At(0.99, 0.5))
		player.WaitText("#status", "End: converged")
		player.WaitText("#readout", "3 are right and 1 is "+cases[i].where+".")
	}
}

func TestATapShowsATooltip(t *testing.T) {
	browser, live := showLive(t, widgets.Scatter(data.AND()), widgets.Bars(longNames.Features(), []float64{1, 2, 3}), widgets.Image([]float64{7}, 1))
	browser.Resize(390, 900)
	live[0].Tap(painted("fill", scene.Positive) + "[stroke]")
	live[0].WaitText(".tip", "row 3\n(1, 1)")
	live[1].Tap(painted("fill", scene.Positive))
	live[1].WaitText(".tip", longNames.Features()[0]+"\n1")
	live[2].Tap(painted("fill", scene.Ink))
	live[2].WaitText(".tip", "row 0, column 0\n7")
}
