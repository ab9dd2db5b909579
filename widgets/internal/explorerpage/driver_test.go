package explorerpage_test

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// An explorer is a live figure that has an engine, worked with real input.
type explorer struct {
	*browsertest.Frame
	t    testing.TB
	page *browsertest.Page
}

func irisPetals() *data.Set {
	return data.Iris().Select("petal length", "petal width").Pair("setosa", "versicolor")
}

// liveExplorer waits for the page's one Explorer, and fails at once if it stays still.
func liveExplorer(t testing.TB, page *browsertest.Page) explorer {
	t.Helper()
	page.WaitFor(".novikoff-figure[data-state], .novikoff-reason")
	if page.Count(".novikoff-reason") > 0 {
		t.Fatal(page.Text(".novikoff-reason"))
	}
	return explorer{page.Figures(1)[0], t, page}
}

func openExplorer(t testing.TB, page *browsertest.Page, figure *widgets.Figure) explorer {
	t.Helper()
	var html bytes.Buffer
	e2e.Must(t, figure.WriteHTML(&html))
	page.OpenHTML(html.Bytes())
	return liveExplorer(t, page)
}

// dot returns where the ith dot of a class is drawn, as the picture's own markup has it.
func (e explorer) dot(class string, i int) browsertest.Point {
	e.t.Helper()
	box := e.Box("#points")
	path := strings.Fields(strings.TrimSuffix(e.Attribute(fmt.Sprintf("#points [data-name^=%q] > [marker-start]", class), "d")[1:], "h0"))
	return browsertest.Point{X: box.X + e.parse(path[2*i]), Y: box.Y + e.parse(path[2*i+1])}
}

func (e explorer) parse(text string) float64 {
	e.t.Helper()
	v, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
	e2e.Must(e.t, err)
	return v
}

// withSelected returns the set with the selected point where the Explorer says that it is.
func (e explorer) withSelected(set *data.Set) *data.Set {
	e.t.Helper()
	_, about, _ := strings.Cut(e.Text("#selection"), "row ")
	lines := strings.Split(about, "\n")
	x, y := set.Slices()
	for j, value := range strings.Split(strings.Trim(lines[1], "()"), ", ") {
		x[int(e.parse(lines[0]))][j] = e.parse(value)
	}
	return data.Must(data.New(x, y))
}

// wantNative checks the read-out against this process's Go: to 12 digits in each
// number's tooltip, and to the digits shown in its text. The last bits of γ may
// differ, since gonum's assembly sums in another order than its plain Go.
func (e explorer) wantNative(set *data.Set, trainer perceptron.Trainer) {
	e.t.Helper()
	g := perceptron.Novikoff(set, trainer.Space)
	run, bound, tolerance := trainer.Train(set), g.Bound(), map[string]float64{}
	if hinge := run.Proof().Guarantee(); hinge != nil {
		bound, tolerance["#bound"] = hinge.Bound(), 1e-7 // its solver stops at a gap of 1e-8
	}
	for id, want := range map[string]float64{"#gamma": g.Gamma(), "#r": g.R(), "#bound": bound, "#mistakes": float64(run.Mistakes())} {
		if got := e.parse(e.Attribute(id, "title")); math.Abs(got-want) > max(tolerance[id], 1e-12)*want {
			e.t.Errorf("%s is %v in the browser, and %v in native Go", id, got, want)
		}
		if shown := e.parse(strings.ReplaceAll(e.Text(id), ",", "")); math.Abs(shown-want) > 5e-4*want {
			e.t.Errorf("%s shows %v for %v", id, shown, want)
		}
	}
}

// unfolded opens the fold that holds an element, if it is closed, and returns the selector.
func (e explorer) unfolded(selector string) string {
	e.t.Helper()
	if summary := "details:not([open]):has(" + selector + ") > summary"; e.Count(summary) > 0 {
		e.Click(summary)
		e.page.Wait(fmt.Sprintf(`[...document.querySelectorAll("iframe")].some(f => f.clientHeight == %v)`,
			e.Number("Math.ceil(document.body.getBoundingClientRect().height)")))
	}
	return selector
}

func (e explorer) unfoldAll() {
	e.Eval(`document.querySelectorAll("details").forEach(fold => Object.assign(fold, {name: "", open: true}))`, nil)
}

func (e explorer) button(label string) {
	e.t.Helper()
	e.Click(e.unfolded(fmt.Sprintf("[aria-label=%q]", label)))
}

// enter types a value into a slider's field.
func (e explorer) enter(control, value string) {
	e.t.Helper()
	e.Click(e.unfolded(fmt.Sprintf("[data-control=%q] [type=text]", control)))
	e.page.Keys("a", chromedp.ModifierCtrl)
	e.page.Keys(value + kb.Enter)
}

// choose picks the option of a list that begins with some letters.
func (e explorer) choose(control, letters string) {
	e.t.Helper()
	e.Focus(e.unfolded(fmt.Sprintf("select[data-control=%q]", control)))
	e.page.Keys(letters)
}

func (e explorer) value(selector string) (value string) {
	e.t.Helper()
	e.Eval(fmt.Sprintf("document.querySelector(%q).value", selector), &value)
	return value
}

// exploreIris does to an Explorer of the iris petals what the Explorer is for.
func (e explorer) exploreIris() {
	e.t.Helper()
	set, textbook := irisPetals(), perceptron.Trainer{}
	e.wantNative(set, textbook)

	// The numbers are true in the middle of a drag, and at its end.
	const shortest = 48 // of the versicolor petals, a support point
	from, setosa := e.dot("versicolor", shortest), e.dot("setosa", 0)
	to := browsertest.Point{X: from.X - 12, Y: from.Y - 30}
	e.page.Press(from)
	e.page.DragTo(browsertest.Point{X: from.X - 14, Y: from.Y})
	e.page.Settle()
	e.wantNative(e.withSelected(set), textbook)
	e.page.DragTo(to)
	e.page.Release(to)
	e.wantNative(e.withSelected(set), textbook)
	if at := e.dot("versicolor", shortest); math.Hypot(at.X-to.X, at.Y-to.Y) > 2 || e.Text("#gamma") == "0.2685" {
		e.t.Errorf("the point is at %v after a drag to %v, and γ is %s", at, to, e.Text("#gamma"))
	}

	e.page.Drag(to, setosa, 4)
	e.WaitText("#verdict", "Not separable: the hinge bound takes over.")
	e.button("Show the witness")
	e.WaitText("#reason", "Witness: (")
	e.WaitFor(`#points [data-name="witness"]`)
	if verdict := perceptron.Novikoff(e.withSelected(set), perceptron.Augmented).Verdict(); verdict != perceptron.NotSeparable {
		e.t.Errorf("native Go finds the same points %v", verdict)
	}
	e2e.WantText(e.t, e.Text("#gamma")+" "+e.Text("#bound-name"), "none hinge")
	if got, want := e.parse(e.Attribute("#bound", "title")), textbook.Guarantee(e.withSelected(set)).Bound(); math.Abs(got/want-1) > 1e-4 {
		e.t.Errorf("the bound is %v, and native Go finds %v", got, want)
	}
	e.button("Undo")
	e.button("Undo")
	e.wantNative(set, textbook)

	slider := e.Box("#gamma-slider")
	e.page.Drag(slider.At(0.6, 0.5), slider.At(0.7, 0.5), 4)
	e.WaitText(`[data-control="source"]`, "Your set (changed)")
	asked, gamma := e.parse(e.value(`[data-control="gamma"] [type=text]`)), e.parse(e.Attribute("#gamma", "title"))
	if asked < 0.5 || math.Abs(gamma-asked) > 1e-9 || e.Text("#r") != "5.438" {
		e.t.Errorf("the slider asks for γ = %v at the same R, and the set has γ = %v, R = %s", asked, gamma, e.Text("#r"))
	}
}

// wantFit checks that nothing sticks out of the figure, on a phone, at the narrowest two columns, and wide.
func (e explorer) wantFit() {
	e.t.Helper()
	e.unfoldAll()
	for _, width := range []int{360, 730, 1400} {
		e.page.Resize(width, 1800)
		e.page.Settle()
		e.Wait(`[...document.querySelectorAll(".picture")].every(p => p.firstChild.width.baseVal.value == p.clientWidth)`)
		e.page.Settle()
		var outside []string
		e.Eval(`[...document.querySelectorAll("#figure :not(svg *)")]
			.filter(e => e.getBoundingClientRect().right > innerWidth).map(e => e.outerHTML.slice(0, 80))`, &outside)
		if len(outside) > 0 {
			e.t.Errorf("at %d pixels, these stick out: %q", width, outside)
		}
	}
}
