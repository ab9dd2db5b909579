package widgets

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/widgets/internal/display"
	"github.com/novikoff/novikoff/widgets/internal/echarts"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

type held = scene.Held

// A Figure is a finished picture with its caption. The same arguments always
// give the same bytes.
type Figure struct {
	held               // the still, for package chart
	name  string       // of its constructor
	still *scene.Scene // has no frames
	// live builds the part that runs in the browser. It is only called for HTML.
	live func() (*display.Live, error)
	// frame draws a film as it stands after k updates, or is nil if the figure is no film.
	frame  func(k int) *Figure
	edited bool // by the reader, through an engine in the page
}

// newFigure finishes a scene as a live chart. The title and caption that the
// user gave replace the scene's own; the notes follow either caption. The still
// of a scene with frames is the last frame but one, its last update.
func newFigure(name string, s *scene.Scene, o settings, notes ...string) *Figure {
	controls := []string{"legend"}
	if len(s.Frames)+len(s.Reserve) > 0 {
		controls = slices.Concat(echarts.Controls, []string{"weights", "arithmetic"}, controls)
	}
	o.checkHidden(name, controls)
	o.describe(s, append(notes, o.setAxes(s)...)...)
	s.NoLegend = o.hides("legend")
	f := &Figure{name: name, still: s}
	if len(s.Frames) > 0 {
		f.still = s.At(max(len(s.Frames)-2, 0))
	}
	if o.hides("arithmetic") {
		f.still.Readout, f.still.Reserve = nil, nil
	}
	f.held = scene.Hold(f.still)
	f.live = func() (*display.Live, error) {
		if s.Table != nil {
			return display.LiveTable(s.Table), nil
		}
		return echarts.Live(s, o.hidden)
	}
	return f
}

// single returns the scene of one panel.
func single(p scene.Panel, caption string) *scene.Scene {
	return &scene.Scene{Panels: []scene.Panel{p}, Caption: caption}
}

// Frame returns one step of a [Player] or [Replay] as a figure of its own: the
// start for k = 0, and otherwise update k, even one that the player has thinned
// out. All frames have the same axes and size, so they can follow one another on slides.
//
// Frame k of a [Slider] is the figure of values[k], on the slider's axes.
func (f *Figure) Frame(k int) *Figure {
	if f.frame == nil {
		slip("Frame", "a %s has no frames; call Frame on a Player, a Replay or a Slider", f.name)
	}
	return f.frame(k)
}

// String returns the caption, after the title if there is one.
func (f *Figure) String() string {
	if f.still.Title == "" {
		return f.still.Caption
	}
	return f.still.Title + "\n" + f.still.Caption
}

// WriteSVG writes the still picture, with its title and caption. It is light,
// and turns dark on a page that asks for a dark colour scheme, unless made with [Light].
func (f *Figure) WriteSVG(w io.Writer) error {
	_, err := w.Write(svg.Render(f.still, svg.Options{}))
	return err
}

// WriteHTML writes a page that holds the live figure. Once novikoff setup has
// run, the page needs no network; before that, it fetches ECharts from a CDN and
// shows the still picture until then.
func (f *Figure) WriteHTML(w io.Writer) error {
	return (&Page{Title: cmp.Or(f.still.Title, f.name)}).AddHTML("").Add(f).WriteHTML(w)
}

// Save writes the figure to a file: the still picture if the name ends in .svg,
// and the live page if it ends in .html. It replaces a file of that name.
func (f *Figure) Save(path string) error {
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		return save(path, f.WriteSVG)
	}
	if !isHTML(path) {
		return fmt.Errorf("widgets: cannot save %q; end the name in .svg or .html, or for a PNG use the button under the figure", path)
	}
	return save(path, f.WriteHTML)
}

func isHTML(path string) bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path)))
}

func save(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o644)
}

// framed returns the figure as a frame holds it.
func (f *Figure) framed() (framed display.Figure, err error) {
	s := f.still
	framed = display.Figure{
		Name: strings.ToLower(f.name), Title: s.Title, Caption: s.Caption, Table: s.Table, Light: s.Light,
		Width: s.Width / s.Magnification(), Height: s.Height / s.Magnification(),
	}
	if framed.Table == nil {
		framed.Still = svg.Render(s, svg.Options{Bare: true})
	}
	if framed.Live, err = f.live(); err != nil {
		return framed, fmt.Errorf("widgets: %s: %w", f.name, err)
	}
	return framed, nil
}

// slip panics with a message on a slip in an argument of the named function.
func slip(function, format string, args ...any) {
	panic("widgets: " + function + ": " + fmt.Sprintf(format, args...))
}

// need panics if an argument is nil.
func need[T any](function, what string, argument *T) {
	if argument == nil {
		slip(function, "the %s is nil; pass the result of the call that makes it", what)
	}
}
