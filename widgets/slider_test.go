package widgets_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

func ExampleSlider() {
	figure := widgets.Slider("shift", []float64{0, 1, 2}, func(shift float64) *widgets.Figure {
		return widgets.Mistakes(perceptron.Train(data.AND().Shifted(shift, shift)), widgets.Caption("How long does AND take?"))
	})
	fmt.Println(figure)
	fmt.Println(figure.Frame(2))
	// Output:
	// Slide shift from 0 to 2. At shift = 0: How long does AND take?
	// At shift = 2: How long does AND take?
}

func shiftedBoundary(by float64) *widgets.Figure {
	return widgets.Boundary(easy.Shifted(by, 0), plane(-3-by, 1, 0.5))
}

func windowOf(f *widgets.Figure) scene.Rect { return scene.Of(f).Panels[0].Window() }

func TestASlidersAxesHoldStillAndItsLinesReachThem(t *testing.T) {
	values := []float64{0, 3, 6}
	var calls []float64
	own := shiftedBoundary(0)
	before := stillOf(t, own)
	slider := widgets.Slider("shift", values, func(by float64) *widgets.Figure {
		if calls = append(calls, by); by == 0 {
			return own
		}
		return shiftedBoundary(by)
	})
	window := windowOf(slider)
	for k, by := range values {
		frame, inner := slider.Frame(k), windowOf(shiftedBoundary(by))
		if windowOf(frame) != window || !window.Contains(inner.Min) || !window.Contains(inner.Max) {
			t.Errorf("frame %d shows %v, its own figure %v, and the first %v", k, windowOf(frame), inner, window)
		}
		for _, end := range pathsOf(frame, scene.Line)[0] {
			atEdge := end.Y == window.Min.Y || end.Y == window.Max.Y || end.X == window.Min.X || end.X == window.Max.X
			if !atEdge || math.Abs(end.X+end.Y/2-3-by) > 1e-9 {
				t.Errorf("in frame %d the line ends at %v, in the window %v", k, end, window)
			}
		}
	}
	if pageOf(t, slider); !slices.Equal(calls, values) || stillOf(t, own) != before {
		t.Errorf("the function was called with %v, or its figure was changed", calls)
	}
	limited := widgets.Slider("shift", values, shiftedBoundary, widgets.Limits(-9, 20, -9, 9), widgets.Labels("across", ""))
	if ends := pathsOf(limited.Frame(1), scene.Line)[0]; math.Abs(ends[0].Y) != 9 || math.Abs(ends[1].Y) != 9 {
		t.Errorf("within limits, the line ends at %v", ends)
	}
	says(t, limited.Frame(1), "across", "At shift = 3:")
}

func TestAxesChangeWhereHoldingThemWouldMislead(t *testing.T) {
	rings := data.Rings{}.Generate()
	for name, figure := range map[string]func(float64) *widgets.Figure{
		"a picture that would be a dot": func(v float64) *widgets.Figure { return widgets.Scatter(easy.Scaled(math.Pow(100, v))) },
		"a sampled boundary": func(v float64) *widgets.Figure {
			return widgets.Boundary(rings.Scaled(v), perceptron.Trainer{}.TrainDual(rings.Scaled(v), perceptron.RBF(1)))
		},
		"the reader's own limits": func(v float64) *widgets.Figure { return widgets.Scatter(easy, widgets.Limits(0, 6*v, 0, 3*v)) },
	} {
		slider := widgets.Slider("v", []float64{1, 2}, figure)
		for k := range 2 {
			if got, want := windowOf(slider.Frame(k)), windowOf(figure(float64(k+1))); got != want {
				t.Errorf("%s: frame %d shows %v, want its own %v", name, k, got, want)
			}
		}
		says(t, slider, "The axes change")
	}
}

func TestEveryPictureCanBeAFrame(t *testing.T) {
	a, b := everyFigure(easy, perceptron.Trainer{}), everyFigure(hard.Shifted(-3, 0), throughOrigin)
	for i, e := range a {
		if slices.Contains([]string{"Player", "Replay", "StepTable"}, e.name) {
			continue
		}
		slider := widgets.Slider("set", []float64{0, 1}, func(v float64) *widgets.Figure { return [][]exhibit{a, b}[int(v)][i].make() })
		if says(t, slider.Frame(1), "At set = 1:"); strings.Contains(stillOf(t, slider)+stillOf(t, slider.Frame(1)), "NaN") || len(pageOf(t, slider)) == 0 {
			t.Errorf("a slider of %s holds NaN", e.name)
		}
	}
	player := widgets.Player(perceptron.Train(easy))
	says(t, widgets.Slider("k", []float64{2, 3}, func(k float64) *widgets.Figure { return player.Frame(int(k)) }), "Update 2 of 4")
	says(t, widgets.Slider("x", []float64{1, 1 + 1e-9}, shiftedBoundary), "from 1 to 1.000000001.")
}

func TestFiftyFramesAreLight(t *testing.T) {
	var gammas []float64
	for i := range 50 {
		gammas = append(gammas, 0.01*float64(i+1))
	}
	figure := func(gamma float64) *widgets.Figure {
		set := data.Planted{Gamma: gamma}.Generate()
		return widgets.Boundary(set, throughOrigin.Train(set).Last())
	}
	added := outputSize(t, widgets.Slider("γ", gammas, figure)) - outputSize(t, figure(0.1))
	if t.Logf("50 pictures of 100 points add %d bytes", added); added > 300_000 {
		t.Error("that is over 300 KB")
	}
}

func TestASliderSaysWhatItCannotTake(t *testing.T) {
	giving := func(f *widgets.Figure) func() {
		return func() { widgets.Slider("n", []float64{7}, func(float64) *widgets.Figure { return f }) }
	}
	for want, call := range map[string]func(){
		"no values":                         func() { widgets.Slider("n", nil, shiftedBoundary) },
		"201 values are too many":           func() { widgets.Slider("n", make([]float64, 201), shiftedBoundary) },
		"NaN or infinite":                   func() { widgets.Slider("n", []float64{math.NaN()}, shiftedBoundary) },
		"the function is nil":               func() { widgets.Slider("n", []float64{1}, nil) },
		"no frame 1":                        func() { widgets.Slider("n", []float64{1}, shiftedBoundary).Frame(1) },
		"at n = 7 the function gave no":     giving(nil),
		"Player, which has a slider":        giving(widgets.Player(perceptron.Train(easy))),
		"a table cannot be a frame":         giving(widgets.StepTable(perceptron.Train(easy))),
		"that the reader edits, Explorer, ": giving(widgets.Explorer(easy, perceptron.Trainer{})),
		"this run has 3 weights":            func() { widgets.WeightSpace(perceptron.Train(easy)) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the message is %q, want it to hold %q", got, want)
				}
			}()
			call()
		}()
	}
}

func TestSlidingOnAPhone(t *testing.T) {
	// At 2 the classes overlap, so the second picture goes and the legend changes.
	overlap := widgets.Slider("<b>lean", []float64{0, 0.25, 2}, func(lean float64) *widgets.Figure {
		x, y := data.AND().Slices()
		x[0] = []float64{lean, lean}
		return widgets.Margin(perceptron.Novikoff(data.Must(data.New(x, y)), perceptron.Augmented))
	})
	browser, live := showLive(t, overlap, widgets.Player(perceptron.Train(easy)), widgets.WeightSpace(perceptron.Train(tenths)))
	browser.Resize(390, 700)
	slider := live[0]
	slider.WaitText("#value", "<b>lean = 0")
	slider.Wait("innerWidth < 390 && document.body.offsetHeight == innerHeight")
	height := browser.Box("iframe").Height

	slider.Tap("#step")
	slider.WaitText("#status", "lean = 0.25")
	slider.Focus("#scrub")
	browser.Keys(kb.End)
	slider.WaitText("#about", "the witness (1, 1)")
	if slider.Count(".panel:not([hidden])") != 1 || slider.Count(`#legend [aria-label="witness"]`) != 1 || browser.Box("iframe").Height != height {
		t.Errorf("the last frame has %d pictures, the legend %q, and is %v high after %v",
			slider.Count(".panel:not([hidden])"), slider.Text("#legend"), browser.Box("iframe").Height, height)
	}
	if saved := string(download(t, browser, "figure"+saveSVG, "slider-b-lean-2.svg")); !strings.Contains(saved, "lean = 2") || strings.Contains(saved, "At &lt;b") {
		t.Error("the saved picture is not of the last frame alone")
	}
	slider.Click("#play")
	slider.WaitText("#status", "lean = 0.25")
	slider.Click("#play")

	player := live[1]
	from := player.Box("#scrub").At(0.9, 0.5)
	before := browser.Number("scrollY")
	browser.Finger(from, 0, browsertest.Point{X: 2, Y: -6}, browsertest.Point{X: 5, Y: -25}, browsertest.Point{X: 9, Y: -60}, browsertest.Point{X: 9, Y: -61})
	if browser.Number("scrollY") <= before || player.Text("#status") != "Start" || player.Number("scrub.valueAsNumber") != 0 {
		t.Errorf("a swipe from the slider scrolled by %v, and the player is at %q", browser.Number("scrollY")-before, player.Text("#status"))
	}
	browser.Wait(`new Promise(done => { const at = scrollY; setTimeout(() => requestAnimationFrame(() => done(scrollY == at)), 100) })`)
	browser.Finger(player.Box("#scrub").At(0.97, 0.5), 0)
	player.WaitText("#status", "End")

	live[2].WaitText("#panels", "Close-up of the cone")
	var broken []string
	browser.Eval(`[...document.querySelectorAll("figcaption span")].filter(s => s.offsetHeight > 25).map(s => s.textContent)`, &broken)
	if len(broken) > 0 || browser.Count("figure:last-of-type figcaption span") < 2 {
		t.Errorf("the formulas %q break across lines, or none is kept together", broken)
	}
}
