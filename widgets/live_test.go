package widgets_test

import (
	"bytes"
	_ "embed"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

//go:embed testdata/flaws.js
var flawsJS string

// showLive opens the figures in one page, with ECharts cached, and waits for them.
func showLive(t *testing.T, figures ...*widgets.Figure) (*browsertest.Page, []*browsertest.Frame) {
	t.Helper()
	browsertest.Require(t)
	testenv.Get(t).Setenv(t)
	var html bytes.Buffer
	if err := (&widgets.Page{Title: "Figures"}).Add(figures...).WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	browser := browsertest.New(t)
	t.Cleanup(browser.CheckClean)
	browser.OpenHTML(html.Bytes())
	return browser, browser.Figures(browser.Count("figure:has(script)"))
}

// painted selects the shapes of the first panel that have a colour of the light theme.
func painted(attribute string, color scene.Color) string {
	return `.panel:first-child path[` + attribute + `="` + scene.Light.Hex(color) + `"]`
}

func TestPlayerControls(t *testing.T) {
	browser, figures := showLive(t, widgets.Player(perceptron.Train(easy)))
	player, line := figures[0], painted("stroke", scene.Ink)
	player.WaitText("#status", "Start")
	if player.Count(line) != 0 {
		t.Error("there is a line at w = 0")
	}

	player.Click(`[aria-label="Step"]`)
	player.WaitText("#readout", "w + ηyx = (0, 0) + 1 × 1 × (1.4, 0.2) = (1.4, 0.2)")
	first, height := player.Attribute(line, "d"), browser.Box("iframe").Height
	player.Tap(`[aria-label="Step"]`)
	player.WaitText("#readout", "1.4 × 4.7 + 0.2 × 1.4 + 1 = 7.86")
	if player.Attribute(line, "d") == first {
		t.Error("Step did not move the line")
	}
	if old := player.Attribute(painted("stroke", scene.Muted), "d"); old != first {
		t.Errorf("the old line is %s, want the line of the frame before, %s", old, first)
	}
	player.Click(`[aria-label="Back"]`)
	player.WaitText("#status", "Update 1 of 4")
	browser.Keys(kb.ArrowRight + kb.ArrowRight)
	player.WaitText("#status", "Update 3 of 4")
	browser.ClickAt(player.Box("#scrub").At(0.99, 0.5))
	player.WaitText("#status", "End: converged after 3 epochs, 4 mistakes")
	if now := browser.Box("iframe").Height; now != height {
		t.Errorf("playing changed the height from %v to %v", height, now)
	}

	player.Click(`[aria-label="Reset"]`)
	player.WaitText("#status", "Start")
	player.Focus("#speed")
	browser.Keys(kb.End)
	player.Focus("#play")
	browser.Keys(" ")
	player.WaitText("#status", "End")
	player.WaitFor(`#play[aria-label="Play"]`)

	player.Click(`#legend [aria-label="after"]`)
	if player.WaitFor(`#legend [aria-pressed="false"]`); player.Count(line+`[stroke-width="2"]`) != 0 {
		t.Error("the legend did not hide the line")
	}
	browser.SetDark(true)
	player.WaitFor(`.dark path[fill="` + scene.Dark.Hex(scene.Positive) + `"]`)
}

// wantFlawless shows figures in one page, and checks their layout at some widths.
func wantFlawless(t *testing.T, exhibits []exhibit, widths ...int) *browsertest.Page {
	t.Helper()
	var parts []*widgets.Figure
	for _, e := range exhibits {
		parts = append(parts, e.make())
	}
	browser, figures := showLive(t, parts...)
	for _, width := range widths {
		browser.Resize(width, 900)
		for i, figure := range figures {
			figure.Box("#panels, table") // A browser may not lay out an iframe that is out of sight.
			var flaws []string
			if figure.Eval(flawsJS, &flaws); len(flaws) > 0 {
				t.Errorf("%s at %d px: %s", exhibits[i].name, width, strings.Join(flaws, "; "))
			}
		}
		if browser.Number("document.documentElement.scrollWidth") > float64(width) {
			t.Errorf("the page scrolls sideways at %d px", width)
		}
	}
	return browser
}

func TestGalleryLive(t *testing.T) {
	browser := wantFlawless(t, gallery, 360, 1400)
	if *redraw {
		browser.OpenHTML(pageOf(t, widgets.Player(perceptron.Train(easy))))
		player := browser.Figures(1)[0]
		player.Click("#step")
		player.Click("#step")
		browser.ScreenshotOf("figure", filepath.Join(galleryDir, "player.png"))
	}
}

func TestLiveScalesNamesAndTooltips(t *testing.T) {
	run := perceptron.Train(data.AND())
	browser, figures := showLive(t, widgets.Boundary(oddlyNamed, plane(-1, 2, 0)), widgets.Mistakes(run),
		widgets.Player(run, widgets.Hide("speed", "weights")))
	boundary := figures[0]
	for _, width := range []int{360, 1400} {
		browser.Resize(width, 900)
		boundary.Box("#panels")
		var dots []browsertest.Box // (0, 0), (0, 1) and (1, 0)
		boundary.Eval("[...document.querySelectorAll('"+painted("fill", scene.Negative)+
			"[stroke]')].map(dot => dot.getBoundingClientRect().toJSON())", &dots)
		across, up := dots[2].X-dots[0].X, dots[0].Y-dots[1].Y
		if across < 100 || math.Abs(across-up) > 0.5 {
			t.Errorf("at %d px a unit is %v across and %v up", width, across, up)
		}
		line := boundary.Box(painted("stroke", scene.Ink))
		if middle := boundary.Origin().X + dots[0].Center().X + across/2; line.Width > 0.5 || math.Abs(line.X-middle) > 0.5 {
			t.Errorf("at %d px the line x1 = 0.5 is %+v, want it upright at %v", width, line, middle)
		}
	}

	for _, name := range []string{markupName, bracesName} {
		boundary.WaitText("#legend", name)
		boundary.WaitText("#panels", name)
	}
	browser.Hover(boundary.Box(painted("fill", scene.Positive) + "[stroke]").Center())
	boundary.WaitText(".tip", bracesName+" (+1), row 3\n(1, 1)\nscore 1")
	if boundary.Count("b") != 0 {
		t.Error("a name became markup")
	}
	browser.Hover(figures[1].Box(painted("fill", scene.Accent)).Center())
	figures[1].WaitText(".tip", "epoch 1\n2 mistakes")
	if figures[2].Count("#speed[hidden]") != 1 || figures[2].Count(".panel") != 1 {
		t.Error("the player shows what was hidden")
	}
}

// outputSize returns the bytes of all the forms of a figure that a notebook gets.
func outputSize(t testing.TB, f *widgets.Figure) (size int) {
	t.Helper()
	bundle, err := widgets.Bundle(f)
	if err != nil {
		t.Fatal(err)
	}
	for _, content := range bundle {
		size += len(content)
	}
	return size
}

func TestIrisOutputsAreLight(t *testing.T) {
	testenv.Get(t).Setenv(t)
	endless := perceptron.Trainer{Order: perceptron.Reshuffled(0), MaxEpochs: 1000}
	exhibits := append(everyFigure(hard4, endless), everyFigure(easy4, endless)...)
	for _, e := range append(exhibits, gallery...) {
		size := outputSize(t, e.make())
		if t.Logf("%s: %d bytes", e.name, size); size > 550_000 {
			t.Errorf("%s weighs %d bytes, want at most 550,000", e.name, size)
		}
	}
}
