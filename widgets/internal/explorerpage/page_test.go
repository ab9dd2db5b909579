package explorerpage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// newBrowser returns a browser, and lets this process use the engine of
// the shared set-up. The test fails if the page reports an error.
func newBrowser(t testing.TB) *browsertest.Page {
	page := browsertest.New(t)
	testenv.GetGo(t).Setenv(t)
	t.Cleanup(page.CheckClean)
	return page
}

func TestToolsAddRelabelAndDelete(t *testing.T) {
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Explorer(data.AND(), perceptron.Trainer{}))
	page.Hover(e.dot("class +1", 0))
	e.WaitText("#tooltip", "class +1, row 3")
	e.button("Relabel points")
	page.ClickAt(e.dot("class −1", 1))
	page.ClickAt(e.dot("class −1", 1))
	e.wantNative(data.OR(), perceptron.Trainer{})
	e.button("Delete points")
	page.ClickAt(e.dot("class +1", 0))
	e.wantNative(data.OR().Rows(0, 2, 3), perceptron.Trainer{})
	e.button("Add points labelled −1")
	page.ClickAt(e.Box("#points").At(0.3, 0.7))
	e.wantNative(e.withSelected(data.OR().Rows(0, 2, 3, 0)), perceptron.Trainer{})
}

func TestTheKeyboardEditsUndoesAndSlides(t *testing.T) {
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Explorer(data.AND(), perceptron.Trainer{}))
	e.Focus("#points")
	page.Keys("p" + kb.ArrowRight + kb.ArrowUp)
	e.wantNative(e.withSelected(data.AND()), perceptron.Trainer{})
	e2e.WantText(t, e.Text("#tooltip"), "(1.0")
	page.Keys("zz", chromedp.ModifierCtrl)
	e.wantNative(data.AND(), perceptron.Trainer{})
	e.Focus(e.unfolded("#scale-slider"))
	page.Keys(kb.ArrowRight + kb.ArrowRight)
	e.wantNative(data.AND().Scaled(1.2), perceptron.Trainer{})
	e.enter("shift1", "far")
	e.WaitText(`[data-control="shift1"] .problem`, `"far" is not a number`)
	if n := e.Count("button:not([aria-label]), select:not([aria-label]), input:not([aria-label])"); n > 0 {
		t.Errorf("%d controls have no label", n)
	}
}

func TestTrainingSettingsAndPlayback(t *testing.T) {
	page := newBrowser(t)
	trainer := perceptron.Trainer{
		Order: perceptron.Reshuffled(1<<60 + 1), Tie: perceptron.TiePositive, Threshold: 0.5,
		Start: perceptron.Plane{W: []float64{0.1, -0.2, 0.3, 0}, B: -1},
	}
	set := data.Iris().Pair("setosa", "versicolor")
	e := openExplorer(t, page, widgets.Explorer(set, trainer))
	e.wantNative(set, trainer)
	e.enter("rate", "0.25")
	e.choose("space", "t")
	e.choose("order", "a")
	trainer.Rate, trainer.Space, trainer.Order, trainer.Start.B = 0.25, perceptron.ThroughOrigin, perceptron.AsGiven(), 0
	e.wantNative(set, trainer)

	total := trainer.Train(set).Mistakes()
	e.button("Reset")
	e.WaitText("#progress", "At the start: w = (0.1, −0.2, 0.3, 0)")
	e.button("Step")
	e.WaitText("#progress", fmt.Sprintf("Update 1 of %d", total))
	e.button("Play")
	e.WaitText("#progress", fmt.Sprintf("Update %d of %[1]d", total))
	e.WaitText("#play", "Play")
}

func TestCopyAsGoWithAndWithoutAClipboard(t *testing.T) {
	page := newBrowser(t)
	trainer := perceptron.Trainer{Space: perceptron.ThroughOrigin}
	e := openExplorer(t, page, widgets.Explorer(irisPetals(), trainer))
	e.enter("gamma", "0.125")
	e.enter("r", "3")
	e.wantNative(data.Planted{N: 100, Gamma: 0.125, R: 3}.Generate(), trainer)
	e.button("Copy as Go")
	e.WaitText("#copied", "Copied.")
	cell := e.value("textarea")
	e2e.WantText(t, cell, "data.Planted{N: 100, Gamma: 0.125, R: 3, Seed: 0}.Generate()")

	page.Eval(`document.body.appendChild(document.createElement("textarea")).focus()`, nil)
	_, err := chromedp.Call(page.Context(), input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
	e2e.Must(t, err)
	page.Wait(fmt.Sprintf(`document.querySelector("textarea").value == %q`, cell))

	e.Eval(`document.execCommand = () => false; navigator.clipboard.writeText = () => Promise.reject()`, nil)
	e.button("Copy as Go")
	e.WaitText("#copied", "Press Ctrl+C")
	if selected := e.Number("document.activeElement.selectionEnd - document.activeElement.selectionStart"); int(selected) != len(cell) {
		t.Errorf("with no clipboard, %v of the cell's %d characters are selected", selected, len(cell))
	}
}

func TestNamesAppearAsTyped(t *testing.T) {
	page := newBrowser(t)
	set := data.AND().WithFeatures("</script><b>", "{a}").WithClasses("<img src=x>", "{{body}} $x$")
	e := openExplorer(t, page, widgets.Explorer(set, perceptron.Trainer{}))
	e2e.WantText(t, e.Text("#points"), "</script><b>", "{a}")
	e2e.WantText(t, e.Text("#points-legend"), "<img src=x> (+1)", "{{body}} $x$ (−1)")
	e2e.WantText(t, e.Text("#moving"), "shift </script><b>", "shift {a}")
}

func TestHideLeavesOnlyWhatIsWanted(t *testing.T) {
	page := newBrowser(t)
	all := strings.Fields("presets edit undo copy view legend reset back play step scrub R n sample scale shift space order rate epochs")
	e := openExplorer(t, page, widgets.Explorer(data.AND(), perceptron.Trainer{}, widgets.Hide(all...)))
	var left []string
	e.unfoldAll()
	e.Eval(`[...document.querySelectorAll("button, select, input")].filter(c => c.checkVisibility()).map(c => c.ariaLabel)`, &left)
	if got := strings.Join(left, "; "); got != "γ; γ, as a number" {
		t.Errorf("with all but γ hidden, the controls are %s", got)
	}
	page.Drag(e.dot("class +1", 0), e.dot("class −1", 0), 2)
	e.wantNative(data.AND(), perceptron.Trainer{})
	e2e.Screenshot(page, "explorer-hidden")
}

func TestNothingSticksOutAtAnyWidth(t *testing.T) {
	page := newBrowser(t)
	long := strings.Repeat("a long name ", 6)
	set := data.Iris().Pair("setosa", "versicolor").Shifted(1e7, 0, 0, 0).
		WithFeatures(long, long+"2", "c", "d").WithClasses(long, "b")
	openExplorer(t, page, widgets.Explorer(set, perceptron.Trainer{})).wantFit()
}
