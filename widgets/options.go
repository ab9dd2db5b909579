package widgets

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// An Option changes a figure. A figure ignores an option that means nothing for
// it, and of two options that disagree the later wins.
type Option struct{ apply func(*settings) }

// settings is what the options have asked for.
type settings struct {
	title, caption  string
	axes            []string // two features, or nil
	projected       bool
	log, logX, logY bool
	xLabel, yLabel  string
	limits          draw.Limits
	width, height   int
	light           bool
	hidden          []string
}

// Title sets a heading above the figure.
func Title(text string) Option {
	return Option{func(s *settings) { s.title = text }}
}

// Caption replaces the figure's caption, which is also its alternative text.
// Notes on thinning and projection still follow it.
func Caption(text string) Option {
	return Option{func(s *settings) { s.caption = text }}
}

// Axes chooses the features to draw, the horizontal one first. If the set has
// others, a boundary is drawn where those have their mean values.
func Axes(featureA, featureB string) Option {
	return Option{func(s *settings) { s.axes, s.projected = []string{featureA, featureB}, false }}
}

// Projected turns the picture to see the figure's plane edge on: upward is the
// plane's normal, and across is the direction in which the points then spread
// most. That is the default for a plane with more than two features. A figure
// with no one plane takes the two directions in which the points spread most.
//
// [Margin] projects within the geometry's own space, so γ and R get their true size.
func Projected() Option {
	return Option{func(s *settings) { s.axes, s.projected = nil, true }}
}

// LogScale gives logarithmic axes to [Squeeze], [Cosine], [Sweep], [Mistakes],
// [Histogram], [Lines], [Bars] and [HistogramOf].
func LogScale() Option {
	return Option{func(s *settings) { s.log = true }}
}

// LogX is [LogScale] for only the horizontal axis of [Lines] or [HistogramOf].
func LogX() Option {
	return Option{func(s *settings) { s.logX = true }}
}

// LogY is [LogScale] for only the values of [Lines] or [Bars].
func LogY() Option {
	return Option{func(s *settings) { s.logY = true }}
}

// Labels names the horizontal and the vertical axis. An empty name leaves the figure's own.
func Labels(x, y string) Option {
	return Option{func(s *settings) { s.xLabel, s.yLabel = x, y }}
}

// Size sets the width and height of the whole picture in pixels, title and caption
// included. A height of 0 is as tall as the figure needs. Beyond a width of 960
// the text grows too, so Size(1920, 1080) suits a slide.
func Size(width, height int) Option {
	const least, most = 100, 10_000
	if width < least || width > most || height > most || height < least && height != 0 {
		slip("Size", "%d by %d is no size for a picture; give pixels from %d to %d, such as Size(800, 450)", width, height, least, most)
	}
	return Option{func(s *settings) { s.width, s.height = width, height }}
}

// Limits fixes the ends of the axes, in the data's own units, so that several
// figures can be compared. math.NaN() leaves an end to the figure. In a figure of
// several pictures it applies to the first.
func Limits(xMin, xMax, yMin, yMax float64) Option {
	limits := draw.Limits{xMin, xMax, yMin, yMax}
	if xMin >= xMax || yMin >= yMax || slices.ContainsFunc(limits, func(v float64) bool { return math.IsInf(v, 0) }) {
		slip("Limits", "x from %v to %v and y from %v to %v is no window; give Limits(xMin, xMax, yMin, yMax), "+
			"each finite and each least before its most", xMin, xMax, yMin, yMax)
	}
	return Option{func(s *settings) { s.limits = limits }}
}

// Light keeps the figure dark on white, even on a dark page.
func Light() Option {
	return Option{func(s *settings) { s.light = true }}
}

// Hide leaves out parts of a figure. Every figure has a "legend". [Player] and
// [Replay] also have "reset", "back", "step", "play", "speed", "scrub", "weights"
// and "arithmetic", and [Slider] the first six. [Explorer] lists its own. An unknown name
// panics with the figure's list.
func Hide(controls ...string) Option {
	controls = slices.Clone(controls)
	return Option{func(s *settings) { s.hidden = append(s.hidden, controls...) }}
}

func settingsOf(options []Option) settings {
	var s settings
	for _, option := range options {
		if option.apply != nil {
			option.apply(&s)
		}
	}
	return s
}

func (s settings) hides(control string) bool { return slices.Contains(s.hidden, control) }

// checkHidden panics if a hidden name is not one of the named figure's controls.
func (s settings) checkHidden(figure string, controls []string) {
	for _, name := range s.hidden {
		if !slices.Contains(controls, name) {
			slip(figure, "no control %q to hide; have %s", name, strings.Join(controls, ", "))
		}
	}
}

// describe gives a scene the user's size, theme, title and caption, and then the notes.
func (s settings) describe(sc *scene.Scene, notes ...string) {
	sc.Width, sc.Height, sc.Light = float64(s.width), float64(s.height), s.light
	sc.Title = cmp.Or(s.title, sc.Title)
	sc.Caption = phrase.Sentences(cmp.Or(s.caption, sc.Caption), phrase.Sentences(notes...))
}

// longestAxisName is the longest name that an axis wraps. A longer one gets a key.
const longestAxisName = 80

// setAxes gives a scene the user's limits and labels, and returns notes on what
// that leaves out. Panels that have the first one's axes share its labels.
func (s settings) setAxes(sc *scene.Scene) (notes []string) {
	if len(sc.Panels) == 0 || sc.Columns > 0 {
		return nil
	}
	glossary, xName, yName := scene.Glossary{Longest: longestAxisName}, sc.Panels[0].X.Name, sc.Panels[0].Y.Name
	all := [][]scene.Panel{sc.Panels}
	for _, frame := range sc.Frames {
		all = append(all, frame.Panels)
	}
	for _, panels := range all {
		panels[0] = s.limits.Apply(panels[0])
		for i := range panels {
			p := &panels[i]
			if p.X.Name == xName && p.Y.Name == yName {
				p.X.Name, p.Y.Name = cmp.Or(s.xLabel, xName), cmp.Or(s.yLabel, yName)
			}
			p.X.Name, p.Y.Name = glossary.Short(p.X.Name), glossary.Short(p.Y.Name)
		}
	}
	if s.limits != nil && sc.Panels[0].Overflows() {
		notes = append(notes, "Part of the picture lies outside the limits.")
	}
	return append(notes, glossary.Note())
}
