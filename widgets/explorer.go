package widgets

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/display"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/explorer"
	"github.com/novikoff/novikoff/widgets/internal/explorerpage"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Explorer lets the reader change a set by hand, and shows at every move its γ,
// R and bound, and the mistakes of a run. The reader drags points, and sliders
// narrow the gap or widen the ball. Folded away are the tools to add, delete, scale
// and shift points, the trainer's settings, and the run with the proof's squeeze.
// "Copy as Go" gives a cell for the result, and on a site "Copy link" an address.
//
// Where Novikoff's theorem does not apply it shows the hinge bound, and on points that no line
// separates, the comparator and who owes how much. The trainer cannot have a Rule.
//
// This library runs in the figure as WebAssembly, so the figure needs no kernel
// and no network. The go command builds that engine at set-up or on first use.
// If it cannot, the figure stays a still picture and says why.
//
// Where the points have three dimensions, as two features with a bias do, the
// picture can be turned as in [Space].
//
// With more than two features the numbers are those of all of them, and the
// picture is a projection unless [Axes] chooses two.
//
// [Hide] takes "presets", "edit", "undo", "copy", "view", "turn" and "legend"; "reset",
// "back", "play", "step" and "scrub"; "gamma", "R", "n" and "sample"; "scale" and
// "shift"; and "space", "order", "rate", "epochs" and "witness".
func Explorer(set *data.Set, trainer perceptron.Trainer, options ...Option) *Figure {
	const name = "Explorer"
	need(name, "set", set)
	o := settingsOf(options)
	o.checkHidden(name, explorer.Controls)

	spec := explorer.NewSpec(set, trainer)
	spec.Hidden = o.hidden
	if o.axes != nil {
		cloud := draw.OfSet(set)
		o.view(name, cloud) // checks the names
		spec.Axes, spec.Projected = [2]int{feature(name, cloud, o.axes[0]), feature(name, cloud, o.axes[1])}, false
	}
	engine := data.Must(explorer.New(spec))

	return engineFigure(name, engine.Still(), o, engine.Notes(), func() *display.Live {
		live := explorerpage.Explorer(spec)
		live.Caption = cmp.Or(o.caption, explorer.Question)
		return live
	})
}

// WriteExplorePage writes the Explorer as a page of its own, the explore.html of a
// published site. Its address holds the points and the settings, so a reader can
// pass them on as a link, and it reads a table that is pasted or dropped on it.
// Writing it needs the go command; the page itself needs nothing else.
func WriteExplorePage(ctx context.Context, w io.Writer) error {
	set := data.Planted{N: 30, Gamma: 0.2, R: 1, Seed: 1}.Generate()
	live, opening, err := explorerpage.OwnPage(ctx, explorer.NewSpec(set, perceptron.Trainer{Space: perceptron.ThroughOrigin}))
	if err != nil {
		return fmt.Errorf("widgets: building the Explorer's page: %w", err)
	}
	page := display.Page{Title: "The perceptron Explorer"}
	page.AddHTML(opening)
	if err := page.AddFigure(display.Figure{Name: "explorer", Caption: explorer.Question, Live: live}); err != nil {
		return err
	}
	_, err = io.WriteString(w, page.HTML())
	return err
}

// engineFigure is newFigure for a figure whose live part is an engine.
func engineFigure(name string, still *scene.Scene, o settings, notes string, page func() *display.Live) *Figure {
	still.NoLegend = o.hides("legend")
	o.describe(still, notes)
	return &Figure{held: scene.Hold(still), name: name, still: still, edited: true, live: func() (*display.Live, error) { return page(), nil }}
}
