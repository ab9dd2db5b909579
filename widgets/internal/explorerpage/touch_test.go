package explorerpage_test

import (
	"math"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// finger touches a place, moves at once to each of some offsets from it, and lifts.
func (e explorer) finger(at browsertest.Point, offsets ...browsertest.Point) {
	e.t.Helper()
	e.page.Finger(at, 0, offsets...)
}

// scrollFrom swipes upward from a place, a little askew as a thumb does, and checks that the page scrolled.
func (e explorer) scrollFrom(at browsertest.Point) {
	e.t.Helper()
	before := e.page.Number("scrollY")
	e.finger(at, browsertest.Point{X: 2, Y: -6}, browsertest.Point{X: 5, Y: -25}, browsertest.Point{X: 9, Y: -60}, browsertest.Point{X: 9, Y: -61})
	if e.page.Number("scrollY") <= before {
		e.t.Errorf("a swipe from %v did not scroll the page", at)
	}
	// The page may glide on.
	e.page.Wait(`new Promise(done => { const at = scrollY; setTimeout(() => requestAnimationFrame(() => done(scrollY == at)), 100) })`)
	e.page.Eval("scrollTo(0, 0)", nil)
}

func newPhone(t *testing.T) *browsertest.Page {
	page := newBrowser(t)
	page.Resize(390, 640)
	return page
}

func TestAScrollNeverEdits(t *testing.T) {
	e := openExplorer(t, newPhone(t), widgets.Explorer(data.AND(), perceptron.Trainer{}))
	for _, tool := range []string{"Move points", "Add points labelled +1", "Delete points"} {
		e.button(tool)
		e.page.Eval("scrollTo(0, 0)", nil)
		e.scrollFrom(e.dot("class +1", 0))
		e.scrollFrom(e.Box("#points").At(0.3, 0.7))
	}
	stop := e.value("#gamma-slider")
	e.scrollFrom(e.Box("#gamma-slider").At(0.9, 0.5))
	e.wantNative(data.AND(), perceptron.Trainer{})
	if e.Attribute(`[data-control="undo"]`, "aria-disabled") != "true" {
		t.Error("scrolling left something to undo")
	}
	e.Wait(`document.querySelector("#gamma-slider").value == ` + stop)
}

func TestAFingerTapsDragsAndSlides(t *testing.T) {
	e := openExplorer(t, newPhone(t), widgets.Explorer(data.AND(), perceptron.Trainer{}))
	from := e.dot("class −1", 0)
	e.finger(from)
	e.WaitText("#tooltip:not([hidden])", "class −1, row 0")

	e.finger(from, browsertest.Point{X: -20, Y: -5}, browsertest.Point{X: -30, Y: -20}, browsertest.Point{X: -30, Y: -50})
	moved := e.withSelected(data.AND())
	e.wantNative(moved, perceptron.Trainer{})
	if at := e.dot("class −1", 0); math.Hypot(at.X-from.X+30, at.Y-from.Y+50) > 2 || e.page.Number("scrollY") != 0 {
		t.Errorf("a finger took the point from %v to %v, and scrolled the page by %v", from, at, e.page.Number("scrollY"))
	}
	e.button("Delete points")
	e.finger(e.dot("class −1", 0))
	e.wantNative(moved.Rows(1, 2, 3), perceptron.Trainer{})

	e.finger(e.Box("#n-slider").At(0.2, 0.5), browsertest.Point{X: 30}, browsertest.Point{X: 300})
	e2e.WantText(t, e.value(`[data-control="n"] [type=text]`), "1000")
	e.finger(e.Box("#n-slider").At(0.02, 0.5))
	e.Wait(`document.querySelector('[data-control="n"] [type=text]').value == "2"`)
	e.finger(e.Box(e.unfolded("#squeeze")).At(0.22, 0.5))
	e.WaitText("#tooltip:not([hidden])", "k = ")
}

func TestAFingerPlaysTurnsAndDraws(t *testing.T) {
	page := newPhone(t)
	e := openExplorer(t, page, widgets.Adversary(data.AND(), perceptron.Augmented))
	e.scrollFrom(e.dot("class +1", 0))
	e.finger(e.dot("class −1", 0))
	e.WaitText("#progress", "After row 0: w = (0, 0), b = −1")

	e = openExplorer(t, page, widgets.Space(irisPetals(), perceptron.Trainer{}))
	picture := e.Attribute(`#points [data-name^="setosa"] > [marker-start]`, "d")
	e.scrollFrom(e.Box("#points").Center())
	if e.Attribute(`#points [data-name^="setosa"] > [marker-start]`, "d") != picture {
		t.Error("a scroll turned the space")
	}
	e.finger(e.Box("#points").Center(), browsertest.Point{X: 30}, browsertest.Point{X: 60, Y: 40})
	if e.Attribute(`#points [data-name^="setosa"] > [marker-start]`, "d") == picture {
		t.Error("a sideways drag did not turn the space")
	}

	e = openExplorer(t, page, widgets.Retina(nil))
	e.finger(e.Box("#points").At(0.5, 0.9), browsertest.Point{Y: -40}, browsertest.Point{Y: -150})
	if e.WaitText("#verdict", "I cannot tell"); page.Number("scrollY") != 0 {
		t.Error("a stroke scrolled the page")
	}
}
