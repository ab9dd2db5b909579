package widgets

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Image draws weights or pixels as a picture: row after row from the top, each of
// width values. 0 is blank, NaN is a cross, and a larger value is a stronger colour. If
// any value is negative, the two signs have the colours of the classes +1 and −1.
//
//	widgets.Image(run.Last().W, 8).Show()
func Image(values []float64, width int, options ...Option) *Figure {
	const name = "Image"
	switch {
	case width < 1:
		slip(name, "the width is %d; give the number of values in one row", width)
	case len(values) == 0:
		slip(name, "there are no values; pass the weights, such as run.Last().W")
	case len(values)%width != 0:
		slip(name, "%s do not fill rows of %d; give a width that divides their number, and leave the bias out",
			phrase.Count(len(values), "value"), width)
	}
	p, key, note := draw.Pixels(values, width)
	caption, drawn := fmt.Sprintf("%s of %s", phrase.Count(len(values)/width, "row"), phrase.Count(width, "value")), finite(values)
	if len(drawn) > 0 {
		write := scene.Apart(4, drawn...)
		caption += ", from " + write(slices.Min(drawn)) + " to " + write(slices.Max(drawn))
	}
	s := single(p, caption+".")
	s.Key = key
	return newFigure(name, s, settingsOf(options), missingNote(len(values)-len(drawn)), note)
}
