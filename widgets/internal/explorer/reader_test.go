package explorer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// fataler is what testing.T and rapid.T have in common.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A reader works an engine as the page does.
type reader struct {
	*Engine
	t    fataler
	last wire.View
}

func open(t fataler, set *data.Set, trainer perceptron.Trainer, hidden ...string) *reader {
	spec := NewSpec(set, trainer)
	spec.Hidden = hidden
	r := &reader{Engine: data.Must(New(spec)), t: t}
	r.send(wire.Command{Name: "release"})
	return r
}

func petals() *data.Set { return presets[0].set() }

func points(y []float64, x ...[]float64) *data.Set { return data.Must(data.New(x, y)) }

func (r *reader) send(c wire.Command) wire.View {
	r.last = r.Do(c)
	return r.last
}

func (r *reader) click(name string) { r.send(wire.Command{Name: name}) }

func (r *reader) pick(list, option string) {
	r.send(wire.Command{Name: "choose", Control: list, Value: option})
}

func (r *reader) write(field, text string) {
	r.send(wire.Command{Name: "enter", Control: field, Value: text})
}

func (r *reader) typeKeys(keys ...string) {
	for _, key := range keys {
		r.send(wire.Command{Name: "key", Value: key})
	}
}

func (r *reader) pointAt(name string, pixel scene.Point) {
	r.send(wire.Command{Name: name, X: pixel.X, Y: pixel.Y, Held: true})
}

func (r *reader) place(x, y float64) (pixel scene.Point) {
	pixel.X, pixel.Y = r.camera.mapping.Pixel(scene.Point{X: x, Y: y})
	return pixel
}

func (r *reader) use(tool string, pixel scene.Point) {
	r.send(wire.Command{Name: "tool", Control: tool})
	r.pointAt("press", pixel)
	r.click("release")
}

func (r *reader) dragRow(row int, to scene.Point) {
	from := r.pixel(row)
	r.pointAt("press", from)
	r.pointAt("drag", middle(from, to))
	r.pointAt("drag", to)
	r.click("release")
}

func (r *reader) number(id string) float64 {
	v, err := strconv.ParseFloat(r.last.Exact[id], 64)
	if err != nil {
		return math.NaN()
	}
	return v
}

func (r *reader) wantText(id, part string) {
	r.t.Helper()
	if !strings.Contains(r.last.Texts[id], part) {
		r.t.Fatalf("%s is %q, want it to hold %q", id, r.last.Texts[id], part)
	}
}

func (r *reader) wantProblem(dial, part string) {
	r.t.Helper()
	if got := r.last.Controls[dial].Problem; !strings.Contains(got, part) || r.last.Texts["notice"] != "" {
		r.t.Fatalf("beside %s stands %q, want it to hold %q; on the picture stands %q", dial, got, part, r.last.Texts["notice"])
	}
}

func (r *reader) legendNames() (names []string) {
	for _, key := range r.last.Legends["points-legend"] {
		names = append(names, key.Name)
	}
	return names
}

// wantTrue checks the read-out against the library, on the set given.
func (r *reader) wantTrue(set *data.Set) {
	r.t.Helper()
	if !samePoints(set, r.state.set) {
		r.t.Fatalf("the set is\n%s\nwant\n%s", literalSet(r.state.set), literalSet(set))
	}
	trainer := r.analysis.trainer
	g := perceptron.Novikoff(set, trainer.Space)
	want := map[string]float64{"r": g.R()}
	if !r.analysis.proof.Applies() {
		want["bound"] = trainer.Guarantee(set).Bound()
	} else if !g.LostInRounding() {
		want["bound"] = g.Bound()
	}
	if g.Verdict() == perceptron.Separable && !g.LostInRounding() {
		want["gamma"] = g.Gamma()
	} else if !math.IsNaN(r.number("gamma")) {
		r.t.Fatalf("%v, yet the read-out is %v", g.Verdict(), r.last.Exact)
	}
	if !r.analysis.capped && r.cursor == wholeRun {
		want["mistakes"] = float64(trainer.Train(set).Mistakes())
	}
	for id, v := range want {
		if r.number(id) != v {
			r.t.Fatalf("%s is %v, want %v", id, r.last.Exact[id], v)
		}
	}
}

func samePoints(a, b *data.Set) bool {
	ax, ay := a.Slices()
	bx, by := b.Slices()
	return slices.Equal(ay, by) && slices.EqualFunc(ax, bx, slices.Equal)
}
