package explorerpage_test

import (
	"fmt"
	"math"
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

func TestPlayTheAdversaryTo36(t *testing.T) {
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Adversary(irisPetals(), perceptron.Augmented))
	e2e.WantText(t, e.Text("#most")+" "+e.Text("#bound"), "36 410")

	// An independent search in whole numbers found this order.
	order := []int{0, 57, 0, 44, 98, 44, 98, 44, 44, 98, 44, 98, 44, 44, 98, 44, 57, 0, 5, 57, 43, 43, 60, 43, 43, 81, 43, 44, 67, 23, 44, 81, 16, 44, 98, 5}
	places := map[int]browsertest.Point{}
	for _, row := range order {
		if _, known := places[row]; !known {
			places[row] = e.dot([]string{"setosa", "versicolor"}[row/50], row%50)
		}
	}
	for _, row := range order {
		page.ClickAt(places[row])
	}
	e.WaitText("#verdict", "You forced 36 mistakes, with no hint.")
	if e.Count(`#points [data-name="wrong now"]`) > 0 {
		t.Error("a point still glows")
	}
	e2e.WantText(t, e.Text("#order"), "Rows shown: 0, 57, 0, 44, 98")
	e2e.Screenshot(page, "adversary-won")

	// By keyboard: a poor first move, which the engine must then search from.
	e.button("Start again")
	e.Focus("#points")
	page.Keys(kb.ArrowLeft + kb.Enter + "h")
	e.WaitText("#verdict", "Hint: show row")
	best := perceptron.WorstOrder(irisPetals(), perceptron.Augmented).After(83).Mistakes()
	e2e.WantText(t, e.Text("#progress")+e.Text("#reason"), "After row 83", fmt.Sprint(" ", best))
	page.Keys(kb.Enter)
	e.WaitText("#mistakes", "2")
	page.Keys("z", chromedp.ModifierCtrl)
	e.WaitText("#mistakes", "1")

	e.button("Play the worst order")
	e.WaitText("#verdict", "Every point is right, after 36 mistakes.")
}

// outline returns the corners of the first mark of a name, in the picture's pixels.
func (e explorer) outline(name string) (corners []browsertest.Point) {
	e.t.Helper()
	numbers := strings.Fields(strings.NewReplacer("M", " ", "Z", " ").Replace(e.Attribute(fmt.Sprintf("#points [data-name=%q] > path", name), "d")))
	for i := 0; i < len(numbers); i += 2 {
		corners = append(corners, browsertest.Point{X: e.parse(numbers[i]), Y: e.parse(numbers[i+1])})
	}
	return corners
}

// thickness returns the least and the greatest width of a shape, of all directions.
func thickness(corners []browsertest.Point) (least, most float64) {
	least = math.Inf(1)
	for angle := 0.0; angle < math.Pi; angle += 1e-4 {
		low, high := math.Inf(1), math.Inf(-1)
		sin, cos := math.Sincos(angle)
		for _, p := range corners {
			low, high = min(low, p.X*cos+p.Y*sin), max(high, p.X*cos+p.Y*sin)
		}
		least, most = min(least, high-low), max(most, high-low)
	}
	return least, most
}

// measure returns the half-width of a slab in the picture, given the radius of a disc there.
func (e explorer) measure(slab, disc string, radius float64) float64 {
	e.t.Helper()
	across, _ := thickness(e.outline(slab))
	_, diameter := thickness(e.outline(disc))
	return across / diameter * radius
}

func TestTurnEdgeOnAndMeasureGamma(t *testing.T) {
	page := newBrowser(t)
	for _, figure := range []func(*data.Set, perceptron.Trainer, ...widgets.Option) *widgets.Figure{widgets.Explorer, widgets.Space} {
		e := openExplorer(t, page, figure(irisPetals(), perceptron.Trainer{}))
		e.Eval(`globalThis.redraws = 0; new MutationObserver(() => redraws++).observe(points, {childList: true})`, nil)
		e.button("Edge on")
		e.WaitText("#points", "γ = 0.2685")
		if gamma := e.measure("margin γ", "ball of radius R", 5.438); math.Abs(gamma-0.2685) > 0.005 || e.Number("redraws") < 15 {
			t.Errorf("edge on, after %v pictures, γ measures %v", e.Number("redraws"), gamma)
		}
		e2e.Screenshot(page, "space-edge-on")

		middle := e.Box("#points").Center()
		page.Drag(middle, browsertest.Point{X: middle.X + 30, Y: middle.Y + 40}, 3)
		e.WaitText("#heading", "The augmented space")
		if gamma := e.measure("margin γ", "ball of radius R", 5.438); gamma < 1 {
			t.Errorf("after a drag the slab is still edge on: %v", gamma)
		}

		e.button("Flat slice")
		e.WaitText("#points", "0.596 in this slice")
		if strip := e.measure("slice of the margin", "slice of the ball", math.Sqrt(5.438*5.438-1)); math.Abs(strip-0.596) > 0.006 {
			t.Errorf("in the slice the strip measures %v", strip)
		}
		e.wantNative(irisPetals(), perceptron.Trainer{})
	}
}

func TestTeachTheRetinaTwoShapes(t *testing.T) {
	page := newBrowser(t)
	e := openExplorer(t, page, widgets.Retina(data.Shapes{}.Generate()))
	box := e.Box("#points")
	ring := func(radius float64) {
		page.Press(box.At(0.5+radius, 0.5))
		for corner := 1.0; corner <= 12; corner++ {
			page.DragTo(box.At(0.5+radius*math.Cos(corner*math.Pi/6), 0.5+radius*math.Sin(corner*math.Pi/6)))
		}
		page.Release(box.At(0.5+radius, 0.5))
	}
	cross := func(arm float64) {
		page.Drag(box.At(0.5-arm, 0.5), box.At(0.5+arm, 0.5), 2)
		page.Drag(box.At(0.5, 0.5-arm), box.At(0.5, 0.5+arm), 2)
	}
	colours := func() [2]bool { return [2]bool{e.Count("#weights g.positive") > 0, e.Count("#weights g.negative") > 0} }

	ring(0.3)
	e.WaitText("#verdict", "I cannot tell")
	e.button("It is “ring”")
	cross(0.35)
	if e.WaitText("#verdict", "I see “ring”"); colours() != [2]bool{true, false} {
		t.Errorf("after one ring, the weights have the colours %v", colours())
	}
	e.button("Wrong: it is “cross”")
	if e.WaitText("#progress", "2 corrections so far. Right on 2 of 2 pictures"); colours() != [2]bool{true, true} {
		t.Errorf("after a cross too, the weights have the colours %v", colours())
	}
	e2e.Screenshot(page, "retina")

	// It knows drawings that it has not seen.
	ring(0.33)
	e.WaitText("#verdict", "I see “ring”")
	e.button("Clear")
	e.WaitText("#verdict", "Draw")
	e.Focus("#points")
	page.Keys(strings.Repeat(kb.ArrowLeft, 3)+strings.Repeat(kb.ArrowRight, 5), chromedp.ModifierShift)
	e.WaitText("#verdict", "I see “cross”")
	page.Keys("+")
	e.WaitText("#progress", "3 corrections")
}

func TestTheShowpiecesFitAndNameTheirControls(t *testing.T) {
	page := newBrowser(t)
	long := strings.Repeat("<b> a long name ", 4)
	named := func(set *data.Set) *data.Set { return set.WithClasses(long+"1", long+"2") }
	petals := named(irisPetals()).WithFeatures(long+"3", long+"4")
	for _, figure := range []*widgets.Figure{
		widgets.Adversary(petals, perceptron.Augmented), widgets.Space(petals, perceptron.Trainer{}), widgets.Retina(named(data.Shapes{N: 2}.Generate())),
	} {
		e := openExplorer(t, page, figure)
		e.wantFit()
		e2e.WantText(t, e.Text("#figure"), long+"1", long+"2")
		if n := e.Count("#figure :is(button, input, progress):not([aria-label])"); n > 0 {
			t.Errorf("%d controls have no label", n)
		}
	}
}
