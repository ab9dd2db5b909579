package widgets

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/display"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/echarts"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// mostSliderValues is about as many stops as a finger can tell apart.
const mostSliderValues = 200

// Slider puts a slider on your own figure. It calls figure once for each value,
// in order, and the result slides, plays and saves like a [Player], with no kernel.
//
//	widgets.Slider("γ", []float64{0.4, 0.2, 0.1}, func(gamma float64) *widgets.Figure {
//		return widgets.Scatter(data.Planted{Gamma: gamma}.Generate())
//	}).Show()
//
// The axes hold still, unless that would leave some picture too small to read.
// The still picture is the first value's, and [Figure.Frame] gives any other.
//
// It takes up to 200 values. A table cannot be a frame, and neither can a figure
// with controls of its own, such as a Player.
func Slider(label string, values []float64, figure func(float64) *Figure, options ...Option) *Figure {
	const name = "Slider"
	switch {
	case len(values) == 0:
		slip(name, "there are no values; give some, such as []float64{0.1, 0.2, 0.4}")
	case len(values) > mostSliderValues:
		slip(name, "%s are too many, since each one's figure is stored; give at most %d", phrase.Count(len(values), "value"), mostSliderValues)
	case figure == nil:
		slip(name, "the function is nil; pass one that makes a figure from a value")
	case slices.ContainsFunc(values, func(v float64) bool { return !dense.Finite(v) }):
		slip(name, "a value is NaN or infinite; give only numbers")
	}
	o, label := settingsOf(options), cmp.Or(label, "value")
	o.checkHidden(name, slices.Concat(echarts.Controls, []string{"legend"}))

	write, slides := distinctly(values), make([]echarts.Slide, len(values))
	stills := make([]*scene.Scene, len(values))
	for i, v := range values {
		slides[i].Value = label + " = " + write(v)
		stills[i] = slideOf(slides[i].Value, figure(v), o)
		slides[i].Still = stills[i]
	}
	var note string
	if !draw.HoldStill(stills) {
		note = "The axes change along the way."
	}
	own := scene.Scene{Caption: fmt.Sprintf("Slide %s from %s to %s.", label, write(values[0]), write(values[len(values)-1]))}
	o.describe(&own, note)

	frame := func(k int) *Figure {
		if k < 0 || k >= len(values) {
			slip("Frame", "there is no frame %d; give 0 for the first value, or up to %d for the last", k, len(values)-1)
		}
		still := *stills[k]
		still.Title, still.Caption = cmp.Or(o.title, still.Title), phrase.Sentences("At "+slides[k].Value+":", still.Caption)
		return newFigure("Frame", &still, settings{width: o.width, height: o.height, light: o.light, hidden: legendOnly(&still)})
	}
	f := frame(0)
	f.name, f.frame, f.still.Title, f.still.Caption = name, frame, own.Title, phrase.Sentences(own.Caption, f.still.Caption)
	f.live = func() (*display.Live, error) {
		live, err := echarts.Slider(label, slides, o.hidden)
		live.Caption = own.Caption
		return live, err
	}
	return f
}

// legendOnly returns what to hide so that a scene keeps its legend, or its lack of one.
func legendOnly(s *scene.Scene) []string {
	if s.NoLegend {
		return []string{"legend"}
	}
	return nil
}

// slideOf returns a copy of a figure's still, on the axes that the slider's options ask for.
func slideOf(value string, f *Figure, o settings) *scene.Scene {
	switch {
	case f == nil || f.still == nil:
		slip("Slider", "at %s the function gave no figure; return one, such as widgets.Scatter(set)", value)
	case f.frame != nil:
		slip("Slider", "at %s the function gave a %s, which has a slider of its own; return one of its frames, as in Frame(0)", value, f.name)
	case f.still.Table != nil:
		slip("Slider", "at %s the function gave a %s, and a table cannot be a frame; return a picture, such as Bars or Lines", value, f.name)
	case f.edited:
		slip("Slider", "at %s the function gave a figure that the reader edits, %s, which cannot be a frame; return a picture, such as Margin or Boundary", value, f.name)
	}
	still := *f.still
	still.Panels, still.Reserve, still.NoLegend = slices.Clone(still.Panels), nil, still.NoLegend || o.hides("legend")
	if o.limits != nil && still.Columns == 0 {
		still.Panels[0] = draw.Reframed(still.Panels[0], o.limits.Apply(still.Panels[0]))
	}
	still.Caption = phrase.Sentences(still.Caption, phrase.Sentences(o.setAxes(&still)...))
	return &still
}

// distinctly returns a way to write the values with enough digits to tell them apart.
func distinctly(values []float64) func(float64) string {
	different := slices.Compact(slices.Sorted(slices.Values(values)))
	for digits := checkableDigits; ; digits++ {
		write := func(v float64) string { return scene.Digits(v, digits) }
		if digits == 17 || len(slices.Compact(phrase.Each(different, write))) == len(different) {
			return write
		}
	}
}
