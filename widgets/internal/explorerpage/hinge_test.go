package explorerpage_test

import (
	"math"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// The bounds are those of reference/guarantees.json.
func TestFlippingALabelGivesTheHingeBound(t *testing.T) {
	page := newBrowser(t)
	hard := data.Iris().Select("petal length", "petal width").Pair("versicolor", "virginica").Standardized()
	x, y := hard.Slices()
	y[48] = -1 // the shortest petal, which no other point covers
	flipped := data.Must(data.New(x, y)).WithClasses(hard.Classes())
	e := openExplorer(t, page, widgets.Explorer(flipped, perceptron.Trainer{MaxEpochs: 10}))
	wantBound := func(text string, want float64) {
		t.Helper()
		e.WaitText("#bound", text)
		if got := e.parse(e.Attribute("#bound", "title")); math.Abs(got/want-1) > 1e-5 {
			t.Errorf("the bound is %v, want %v", got, want)
		}
	}
	e.button("Relabel points")
	page.ClickAt(e.dot("virginica", 0))
	wantBound("211.7", 211.679)
	e.WaitText("#bound-name", "hinge")
	e.WaitText("#points-legend", "comparator u")
	e.button("Show the witness")
	e.WaitText("#points-legend", "witness")
	e.enter("epochs", "1000")
	wantBound("11,866", 11866.5)

	e = openExplorer(t, page, widgets.Explorer(irisPetals(), perceptron.Trainer{}))
	e.enter("x0", "4")
	wantBound("143.7", 143.715)
}
