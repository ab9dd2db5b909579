package explorer

import (
	"math"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func TestOpensOnTheKnownAnswer(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{})
	for id, want := range map[string]string{"gamma": "0.2685", "r": "5.438", "bound": "410.2", "mistakes": "4"} {
		if r.last.Texts[id] != want {
			t.Errorf("%s is %q, want %q", id, r.last.Texts[id], want)
		}
	}
	r.wantText("reason", "converged after 3 epochs and 4 mistakes")
	r.pick("space", "origin")
	r.wantText("verdict", "Not separable")
}

func TestDragGivesRoundNumbersAndOneUndo(t *testing.T) {
	r := open(t, points([]float64{1, -1}, []float64{4, 3}, []float64{-2, -1}), perceptron.Trainer{})
	r.dragRow(1, r.place(-1.2503, 0.5001))
	moved := points([]float64{1, -1}, []float64{4, 3}, []float64{-1.25, 0.5})
	r.wantTrue(moved)
	r.click("undo")
	r.wantTrue(r.given.set)
	if !r.last.Controls["undo"].Disabled {
		t.Error("the drag took more than one step of undo")
	}
	r.click("redo")
	r.wantTrue(moved)
}

func TestPictureGivesWayOnlyToKeepTheBallInView(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{})
	start, inside, outside := r.pixel(3), r.place(0.5, 0.8), r.place(3, 4)
	wantStill := func() {
		t.Helper()
		if now := r.place(1, 1); now != start {
			t.Errorf("(1, 1) went from the pixel %v to %v", start, now)
		}
	}
	r.pointAt("press", start)
	r.pointAt("drag", inside)
	r.send(wire.Command{Name: "resize", Control: "points", X: 440, Y: 500})
	wantStill()
	for range 3 {
		r.pointAt("drag", outside)
		if window := r.camera.window(); !near(r.number("r"), math.Sqrt(26)) || window.Max.X < 5 || window.Max.Y < 5 {
			t.Errorf("with a point at (3, 4), R is %v and the window %v", r.number("r"), window)
		}
	}
	r.pointAt("drag", inside)
	wantStill()
	if r.click("release"); r.camera.size.Y != 500 {
		t.Errorf("after the drag the picture has the size %v", r.camera.size)
	}
}

func TestAClickOnlySelects(t *testing.T) {
	r := open(t, petals().Scaled(math.Pi), perceptron.Trainer{})
	at := r.pixel(0)
	r.dragRow(0, scene.Point{X: at.X + 1, Y: at.Y})
	r.wantTrue(r.given.set)
	r.wantText("selection", "setosa (+1), row 0")
}

func TestAddRelabelAndDelete(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{})
	r.use(relabelTool, r.pixel(1))
	r.use(relabelTool, r.pixel(2))
	r.wantTrue(data.OR())
	r.use(relabelTool, r.pixel(3))
	r.wantTrue(data.XOR())
	r.wantText("verdict", "Not separable: the hinge bound")
	r.wantText("reason", "Witness: (0.5, 0.5)")
	if !slices.Contains(r.last.Moods, "void") || !slices.Contains(r.legendNames(), "witness") {
		t.Errorf("XOR: moods %q, legend %q", r.last.Moods, r.legendNames())
	}
	r.use(deleteTool, r.pixel(0))
	r.use(positiveTool, r.place(-1, 0.5))
	r.wantTrue(points([]float64{1, 1, -1, 1}, []float64{0, 1}, []float64{1, 0}, []float64{1, 1}, []float64{-1, 0.5}))
}

func TestAClickOnPointsAtOnePlaceTakesTheOddOne(t *testing.T) {
	at := [][]float64{{0, 0}, {0, 0}, {0, 0}, {1, 1}}
	r := open(t, points([]float64{1, 1, -1, -1}, at...), perceptron.Trainer{})
	r.use(relabelTool, r.pixel(2))
	r.wantTrue(points([]float64{1, 1, 1, -1}, at...))
}

func TestTheLastPointStays(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{})
	for range 4 {
		r.typeKeys("n", "Delete")
	}
	r.wantText("notice", "A set needs at least one point")
	r.wantText("verdict", "One class only")
	r.wantTrue(data.AND().Rows(3))
}

func TestKeyboardEdits(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{})
	r.typeKeys("p", "ArrowRight", "ArrowDown", "l", "-")
	x, y := r.state.set.At(3)
	added, label := r.state.set.At(4)
	if x[0] <= 1 || x[1] >= 1 || y != -1 || !slices.Equal(added, []float64{0, 0}) || label != -1 {
		t.Errorf("row 3 is %v labelled %v, and row 4 is %v labelled %v", x, y, added, label)
	}
}

func TestHiddenEditingChangesNothing(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{}, "edit")
	r.dragRow(3, r.place(0.2, 0.2))
	r.typeKeys("n", "ArrowLeft", "l", "+", "Delete")
	r.wantTrue(data.AND())
}

func TestScaleAndShiftKeepEdits(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{})
	r.write("scale", "2")
	r.write("shift2", "−3")
	r.wantTrue(data.AND().Scaled(2).Shifted(0, -3))
	r.dragRow(0, r.place(-1, -2))
	r.write("shift2", "0")
	r.write("scale", "1")
	r.wantTrue(points([]float64{-1, -1, -1, 1}, []float64{-0.5, 0.5}, []float64{0, 1}, []float64{1, 0}, []float64{1, 1}))
	r.pick("source", givenSource)
	r.wantTrue(data.AND())
}

func TestBadFieldsChangeNothingAndSayWhy(t *testing.T) {
	for _, c := range []struct{ field, text, want string }{
		{"gamma", "0", "γ is 0; at this R, give at least"},
		{"gamma", "0,5", `"0,5" is not a number`},
		{"r", "-1", "R is −1"},
		{"n", "2.5", "n is 2.5; give a whole number from 2 to 5000"},
		{"scale", "0", "The scale is 0"},
		{"scale", "1e308", "beyond"},
		{"shift1", "NaN", "is not a number"},
		{"rate", "-2", "The rate is −2"},
		{"epochs", "0", "The limit of epochs is 0"},
	} {
		r := open(t, petals(), perceptron.Trainer{})
		r.write(c.field, c.text)
		r.wantProblem(c.field, c.want)
		r.wantTrue(petals())
		if !r.last.Controls["undo"].Disabled {
			t.Errorf("%s = %s left something to undo", c.field, c.text)
		}
	}
}

// incomes has features of very unequal scales, and a gap in the smaller one.
func incomes() *data.Set {
	return data.Planted{N: 60, Gamma: 0.2, R: 1}.Generate().Map(func(x []float64) []float64 {
		return []float64{60_000 + 40_000*x[0], 0.5 + 0.4*x[1]}
	})
}

func TestAMoveAlongOneAxisKeepsTheOtherFeature(t *testing.T) {
	for _, zooms := range []int{0, 1} {
		r := open(t, incomes(), perceptron.Trainer{MaxEpochs: 5})
		for range zooms {
			r.click("zoom")
		}
		r.typeKeys("n", "ArrowLeft")
		at := r.pixel(0)
		r.dragRow(0, scene.Point{X: at.X - 8, Y: at.Y + 1})
		before, _ := incomes().At(r.selected)
		if after, _ := r.state.set.At(r.selected); after[0] >= before[0] || after[1] != before[1] {
			t.Errorf("after %d zooms, a move to the left took %v to %v", zooms, before, after)
		}
	}
}

func TestThinningKeepsWhatTheReaderTouched(t *testing.T) {
	r := open(t, data.Planted{N: 20_000, Gamma: 0.1}.Generate(), perceptron.Trainer{MaxEpochs: 3})
	for range 3 {
		r.typeKeys("+", "Escape")
	}
	r.typeKeys("n", "Delete")
	for row := 19_999; row < r.state.set.Len(); row++ {
		if !slices.Contains(r.analysis.cloud.Shown, row) {
			t.Errorf("the added point in row %d is not drawn", row)
		}
	}
}

func TestFieldsShowPlainDigits(t *testing.T) {
	for v, want := range map[float64]string{
		98314.000001: "98314", 0.26851234567: "0.2685", 1e6: "1000000", -12345678.9: "-12345679", 0.015625: "0.015625", -1.23456e-200: "-1.23e-200",
	} {
		if got := fieldText(v); got != want {
			t.Errorf("%v shows as %q, want %q", v, got, want)
		}
	}
}

func TestAnEditThatNoScaleUndoesIsKept(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{MaxEpochs: 3})
	r.write("scale", "1e-200")
	r.write("shift2", "1e200")
	r.typeKeys("n", "ArrowLeft")
	if x, _ := r.state.set.At(0); r.notice != "" || x[0] >= 0 {
		t.Errorf("the point is at %v; %s", x, r.notice)
	}
}
