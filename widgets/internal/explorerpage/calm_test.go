package explorerpage_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

func (e explorer) controls() string {
	var seen []string
	e.Eval(`[...document.querySelectorAll("button, select, input")].filter(c => c.checkVisibility({visibilityProperty: true})).map(c => c.ariaLabel)`, &seen)
	return strings.Join(seen, "; ")
}

// wantNoLineThroughALabel checks that along "γ = …" and "R = …", the topmost stroke, if there is one, is the paper's.
func (e explorer) wantNoLineThroughALabel() {
	e.t.Helper()
	var crossed []string
	e.Eval(`[...points.querySelectorAll("text")].filter(text => text.textContent.includes(" = ")).filter(text => {
		const box = text.getBBox(), lines = [...points.querySelectorAll("svg svg path[stroke]")];
		return Array.from({length: 200}, (_, i) => new DOMPoint(box.x + box.width * (i % 40 + 0.5) / 40, box.y + box.height * (0.2 + 0.15 * Math.floor(i / 40))))
			.some(at => lines.findLast(line => line.isPointInStroke(at))?.parentElement.matches(":not(.paper)"));
	}).map(text => text.textContent)`, &crossed)
	if len(crossed) > 0 || !strings.Contains(e.Text("#points"), "γ = ") {
		e.t.Errorf("lines cross %q, or γ has no label", crossed)
	}
}

func TestTheExplorerOfLessonFourOnAPhone(t *testing.T) {
	page, set := newPhone(t), data.Planted{N: 30, Gamma: 0.2, R: 1, Seed: 1}.Generate()
	trainer := perceptron.Trainer{Space: perceptron.ThroughOrigin}
	e := openExplorer(t, page, widgets.Explorer(set, trainer))
	if got := e.controls(); got != "γ; γ, as a number; R; R, as a number; Copy as Go" {
		t.Errorf("it opens with the controls %s", got)
	}
	e2e.WantText(t, e.Text("#cue")+e.Text("#points-legend"), "Drag a point", "farthest: decides R")

	e.wantNoLineThroughALabel()

	from := e.dot("class +1", 0)
	e.scrollFrom(from)
	e.WaitText("#notice", "hold it for a moment")
	e.wantNative(set, trainer)
	page.Finger(from, time.Second, browsertest.Point{Y: -20}, browsertest.Point{Y: -40})
	if at := e.dot("class +1", 0); math.Hypot(at.X-from.X, at.Y-from.Y+40) > 8 || page.Number("scrollY") != 0 {
		t.Errorf("a finger that rested took the point from %v to %v, and scrolled the page by %v", from, at, page.Number("scrollY"))
	}
	e.button("Undo")

	e.Focus("#gamma-slider")
	page.Keys(kb.ArrowLeft)
	e.WaitText("#announcement[role=status]", "γ 0.18, was 0.2; R 1; bound 30.86, was 25")
	e2e.WantText(t, e.Text("#bound-was")+e.Text("#bound"), "25 →30.86")
	if caption := page.Text("figcaption"); caption != "How do γ and R govern the mistakes?" {
		t.Errorf("under the changed set stands %q", caption)
	}
	e.wantNoLineThroughALabel()
	e.button("Undo")
	e.button("Plant another sample")
	e.wantNative(data.Planted{N: 30, Gamma: 0.2, R: 1, Seed: 2}.Generate(), trainer)

	e = openExplorer(t, page, widgets.Adversary(irisPetals(), perceptron.Augmented))
	page.ClickAt(e.dot("versicolor", 33))
	e.button("Hint")
	e.WaitText("#verdict", "Hint: show row")
	hinted := strings.TrimSuffix(strings.TrimPrefix(e.Text("#verdict"), "Hint: show row "), ".")
	e.Box("#points")
	ring := strings.Fields(strings.TrimSuffix(e.Attribute(`#points g.best > [marker-start]`, "d")[1:], "h0"))
	e.finger(browsertest.Point{X: e.Box("#points").X + e.parse(ring[0]) + 8, Y: e.Box("#points").Y + e.parse(ring[1])})
	e.WaitText("#order", "83, "+hinted)
	e.button("Play the worst order")
	e.button("Back to your game of 2")
	if e.WaitText("#order", "83, "+hinted); e.Text("#mistakes") != "2" {
		t.Errorf("the game that ended with row %s came back with %s mistakes", hinted, e.Text("#mistakes"))
	}
	e.button("Start again")
	e.Box("#points")
	for _, at := range []browsertest.Point{e.dot("setosa", 2), e.dot("versicolor", 7), e.dot("setosa", 11)} {
		page.ClickAt(at)
	}
	e.WaitText("#verdict", "2 points are on the line")
}
