package retina

import (
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// A teacher works a retina as the page does.
type teacher struct {
	*Retina
	t    *testing.T
	last wire.View
}

func open(t *testing.T, examples *data.Set) *teacher {
	var spec Spec
	if examples != nil {
		spec.Examples = wire.PointsOf(examples)
	}
	r := &teacher{Retina: data.Must(New(spec)), t: t}
	r.click("release")
	return r
}

func (r *teacher) click(names ...string) {
	for _, name := range names {
		for r.last = r.Do(wire.Command{Name: name}); r.last.Delay > 0; {
			r.last = r.Do(wire.Command{Name: "tick"})
		}
	}
}

// line draws from one place to another, in columns and rows, with a single move of the pointer.
func (r *teacher) line(from, to scene.Point) {
	for i, at := range []scene.Point{from, to} {
		x, y := r.mappings["points"].Pixel(at)
		r.Do(wire.Command{Name: []string{"press", "drag"}[i], X: x, Y: y, Held: true})
	}
	r.click("release")
}

func (r *teacher) inked() (cells []int) {
	for cell, v := range r.drawing {
		if v != 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (r *teacher) want(id, part string) {
	r.t.Helper()
	if !strings.Contains(r.last.Texts[id], part) {
		r.t.Fatalf("%s is %q, want it to hold %q", id, r.last.Texts[id], part)
	}
}

func TestAStrokeLandsWhereItIsDrawnAndShiftsRoundTheEdge(t *testing.T) {
	r := open(t, nil)
	r.line(scene.Point{X: 0.5, Y: 0.5}, scene.Point{X: 0.5, Y: 2.5})
	if want := []int{0, 1, 20, 21, 40, 41, 60, 61}; !slices.Equal(r.inked(), want) {
		t.Errorf("the cells are %v, want %v", r.inked(), want)
	}
	r.click("left", "up")
	if want := []int{0, 19, 20, 39, 40, 59, 380, 399}; !slices.Equal(r.inked(), want) {
		t.Errorf("shifted, the cells are %v, want %v", r.inked(), want)
	}
	if r.click("undo", "undo", "undo"); r.inked() != nil {
		t.Errorf("undoing everything left %v", r.inked())
	}
}

func TestOnlyAMistakeChangesTheWeights(t *testing.T) {
	r := open(t, nil)
	r.click("positive")
	r.want("notice", "draw something first")
	r.line(scene.Point{X: 2, Y: 10}, scene.Point{X: 17, Y: 10})
	r.want("verdict", "I cannot tell")
	bar := slices.Clone(r.drawing)
	r.click("positive", "positive")
	r.want("reason", "the weights did not change")
	if !slices.Equal(r.plane.W, bar) || r.plane.B != 1 || r.last.Controls["negative"].Label != "Wrong: it is “B”" {
		t.Errorf("after one correction the plane is %v, and the buttons %v", r.plane, r.last.Controls)
	}
	r.click("negative")
	r.want("reason", "That was not enough")
	r.want("progress", "2 corrections so far. Right on 0 of 1 picture")
	if r.line(scene.Point{X: 0.5, Y: 0.5}, scene.Point{X: 0.5, Y: 0.5}); len(r.inked()) != 4 {
		t.Errorf("the next stroke kept the named drawing: %v", r.inked())
	}
}

func TestTrainingIsTheLibrarys(t *testing.T) {
	for _, set := range []*data.Set{data.Shapes{}.Generate(), data.Digits().Pair("3", "8")} {
		r, run := open(t, set), perceptron.Train(set)
		r.click("train")
		if r.want("reason", "converged"); !slices.Equal(r.plane.W, run.Last().W) || r.plane.B != run.Last().B || r.updates != run.Mistakes() {
			t.Errorf("%d corrections gave %v; the library %v, with %v", r.updates, r.plane, run, run.Last())
		}
		r.click("example", "example")
		r.want("verdict", "I see "+r.name(1))
		r.want("reason", "labelled "+r.name(1))
		r.click("forget")
		r.want("verdict", "I cannot tell")
	}
}

func TestAShapeThatStandsAnywhereIsNotLearned(t *testing.T) {
	r := open(t, data.Shapes{N: 800, Anywhere: true, Positive: "horizontal bar", Negative: "vertical bar"}.Generate())
	r.click("train")
	r.want("reason", "without converging")
}
