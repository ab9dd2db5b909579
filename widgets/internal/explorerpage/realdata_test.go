package explorerpage_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

func TestUnequalScalesShowTheGapAndKeepTheirNumbers(t *testing.T) {
	set := data.Must(data.ReadFile("../../testdata/unequal-scales.csv")).Pair("refused", "granted")
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Explorer(set, perceptron.Trainer{MaxEpochs: 10}))
	e2e.WantText(t, e.Text("#heading")+e.Text("#picture-note"), "not to scale", "“Zoom out”, under View, draws the points to scale", "Standardized")
	if gap, _ := thickness(e.outline("slice of the margin")); gap < 40 {
		t.Errorf("the gap is %v pixels wide", gap)
	}

	e2e.WantText(t, e.Text("#progress"), "Its line is outside the picture.")

	e.button("Zoom out")
	if progress := e.Text("#progress"); strings.Contains(progress, "outside") {
		t.Errorf("with the whole ball in view: %s", progress)
	}
	e.Focus("#points")
	page.Keys("n" + kb.ArrowRight)
	before, _ := set.At(0)
	if after, _ := e.withSelected(set).At(0); after[0] <= before[0] || after[1] != before[1] {
		t.Errorf("→ took %v to %v", before, after)
	}
	page.Keys("z", chromedp.ModifierCtrl)

	e2e.WantText(t, e.value(`[data-control="r"] [type=text]`), "98314")
	e.enter("shift1", "-123456789.5")
	e.enter("rate", "1.23456e-200")
	var clipped []string
	e.Eval(`[...document.querySelectorAll("[type=text]")].filter(f => f.scrollWidth > f.clientWidth).map(f => f.value)`, &clipped)
	if len(clipped) > 0 {
		t.Errorf("fields clip %q", clipped)
	}
}

func TestEdgeOnNoLabelCoversAnother(t *testing.T) {
	set := data.Must(data.ReadFile("../../testdata/unequal-scales.csv")).Pair("refused", "granted")
	e := openExplorer(t, newPhone(t), widgets.Explorer(set, perceptron.Trainer{MaxEpochs: 10}))
	e.button("Edge on")
	e.WaitText("#points", "R = 98,314")
	e2e.WantText(t, e.Text("#picture-note"), "a dot if seen from its end")
	e.wantLabelsApart()

	e = openExplorer(t, e.page, widgets.Space(irisPetals(), perceptron.Trainer{}))
	e.button("Edge on")
	e.WaitText("#points", "γ = ")
	e.Focus("#points")
	for range 6 { // Near edge on, the ends of the two axes come close.
		e.page.Keys(kb.ArrowRight)
		e.wantLabelsApart()
	}
}

func (e explorer) wantLabelsApart() {
	e.t.Helper()
	var covered []string
	e.Eval(`((texts) => texts.filter(a => texts.some(b => a.textContent != b.textContent &&
		((p, q) => p.left < q.right && q.left < p.right && p.top < q.bottom && q.top < p.bottom)(a.getBoundingClientRect(), b.getBoundingClientRect())
		)).map(a => a.textContent))([...document.querySelectorAll("#points text")])`, &covered)
	if len(covered) > 0 {
		e.t.Errorf("%q overlap", covered)
	}
}

func TestNoNumberOnAnAxisIsCutOff(t *testing.T) {
	set := data.Must(data.ReadFile("../../testdata/unequal-scales.csv")).Pair("refused", "granted")
	page := newPhone(t)
	e := openExplorer(t, page, widgets.Adversary(set, perceptron.Augmented))
	for _, width := range []int{360, 390, 420} {
		page.Resize(width, 900)
		e.Wait(`Math.abs(document.querySelector("#points svg").width.baseVal.value - document.querySelector("#points").clientWidth) < 2`)
		var cut []string
		e.Eval(`[...document.querySelectorAll("#points text")].filter(text =>
			text.getBoundingClientRect().right > text.closest("svg").getBoundingClientRect().right).map(text => text.textContent)`, &cut)
		if len(cut) > 0 {
			t.Errorf("at %d px, %q are cut off", width, cut)
		}
	}
}

func TestLongNamesCanBeToldApart(t *testing.T) {
	table := data.Must(data.ReadFile("../../testdata/long-names.csv"))
	names := table.Features()
	e := openExplorer(t, newPhone(t), widgets.Explorer(table.Pair(table.Classes()[0], table.Classes()[2]), perceptron.Trainer{}, widgets.Axes(names[0], names[1])))
	key := fmt.Sprintf("x₁ is “%s”. x₂ is “%s”.", names[0], names[1])
	e2e.WantText(t, e.Text("#points"), "x₁", "x₂")
	e2e.WantText(t, e.Text("#points-part"), key)
	e2e.WantText(t, e.Text("#moving"), "shift x₁", "shift x₂", key)
}

func TestThinningHidesNoNewPointAndNoOutlier(t *testing.T) {
	x, y := data.Planted{N: 10_000, Gamma: 0.1, R: 1}.Generate().Slices()
	x[5002] = []float64{0.3, 1.6} // beyond the others, but not the farthest
	x[5004] = []float64{-2, 0}
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Explorer(data.Must(data.New(x, y)), perceptron.Trainer{MaxEpochs: 3}))
	drawn := func(across, down float64) bool {
		box := e.Box("#points")
		page.Hover(box.At(across, down))
		page.Settle()
		return e.Count("#tooltip[hidden]") == 0
	}
	ball := e.outline("slice of the ball")
	left, right := ball[len(ball)/2], ball[0]
	perUnit, box := (right.X-left.X)/4, e.Box("#points")
	if !drawn((left.X+2.3*perUnit)/box.Width, (left.Y-1.6*perUnit)/box.Height) || !strings.Contains(e.Text("#tooltip"), "row 5002") {
		t.Errorf("the outlier is not drawn; there the tooltip is %q", e.Text("#tooltip"))
	}
	e.button("Add points labelled +1")
	for _, across := range []float64{0.25, 0.35, 0.45} {
		page.ClickAt(e.Box("#points").At(across, 0.75))
	}
	for _, across := range []float64{0.25, 0.35, 0.45} {
		if !drawn(across, 0.75) {
			t.Errorf("the point that was added at %v is gone", across)
		}
	}
}

func TestARefusedValueIsExplainedBesideItsField(t *testing.T) {
	e := openExplorer(t, newPhone(t), widgets.Explorer(data.AND(), perceptron.Trainer{}))
	e.enter("epochs", "0")
	e.WaitText(`[data-control="epochs"] .problem`, "give a whole number from 1")
	field, problem := e.Box(`[data-control="epochs"] [aria-invalid="true"]`), e.Box(`[data-control="epochs"] .problem`)
	if gap := math.Abs(field.Y - problem.Y - problem.Height); gap > 10 {
		t.Errorf("the reason is %v pixels from its field", gap)
	}
	e.enter("epochs", "20")
	e.WaitFor(`[data-control="epochs"] .problem:empty`)
}

func TestAPointOnTheLineIsSaidToBe(t *testing.T) {
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Explorer(data.AND(), perceptron.Trainer{Tie: perceptron.TiePositive}))
	e2e.WantText(t, e.Text("#reason")+e.Text("#progress"), "converged", "; 0 wrong, 1 on the line.")
	e = openExplorer(t, page, widgets.Explorer(data.AND(), perceptron.Trainer{Rate: 0.1}))
	e2e.WantText(t, e.Text("#progress"), "; 0 wrong, 1 on the line within rounding.")
}

func TestShortcutsOnOtherLayouts(t *testing.T) {
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Explorer(data.AND(), perceptron.Trainer{}))
	press := func(key, code string, modifiers int64) {
		_, err := chromedp.Call(page.Context(), input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Code: code, Modifiers: modifiers})
		e2e.Must(t, err)
	}
	const ctrl = 2
	e.Focus("#points")
	press("т", "KeyN", 0) // Russian
	press("т", "KeyN", 0)
	press("д", "KeyL", 0)
	x, y := data.AND().Slices()
	y[1] = 1
	e.wantNative(data.Must(data.New(x, y)), perceptron.Trainer{})
	press("я", "KeyZ", ctrl)
	e.wantNative(data.AND(), perceptron.Trainer{})
	press("n", "KeyL", 0) // Dvorak, where the letter counts and not its place
	e.WaitText("#selection", "row 2")
}

func TestTheWorstOrderInThePage(t *testing.T) {
	e := openExplorer(t, newBrowser(t), widgets.Explorer(irisPetals(), perceptron.Trainer{}))
	e.choose("order", "t")
	e.WaitText("#reason", "The worst order of all forces 36 mistakes.")
}
