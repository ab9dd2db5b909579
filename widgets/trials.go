package widgets

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

const mostBins = 40

// Histogram charts how many runs made each number of mistakes, with the median
// and the bound. A bound far beyond the worst run is only named in the caption;
// [LogScale] brings it into the picture.
func Histogram(summary *perceptron.Summary, options ...Option) *Figure {
	const name = "Histogram"
	need(name, "summary", summary)
	o := settingsOf(options)
	if summary.Len() == 0 {
		p := scene.Panel{X: countAxis("mistakes in a run", 1), Y: countAxis("runs", 1), Aspect: 2.4}
		return newFigure(name, single(p, "No run was finished."), o)
	}
	least, median, most, bound := summary.Quantile(0), summary.Quantile(0.5), summary.Quantile(1), boundOf(summary)
	first := summary.Run(0)
	noun := draw.Noun(first.Trainer())
	p := histogram(summary.Mistakes(), noun, o.log && least > 0)
	rule := func(x float64, name string, color scene.Color) scene.Mark {
		return draw.Segment(scene.Point{X: x}, scene.Point{X: x, Y: p.Y.Max}, name, color, scene.Dashed)
	}
	p.Add(rule(median, "median "+scene.Number(median), scene.Ink))
	verdict := "The theorem allows " + phrase.Whole(summary.Geometry().MaxMistakes())
	switch {
	case math.IsInf(bound, 0):
		verdict = "No bound is claimed here"
		if g := first.Proof().Guarantee(); g != nil {
			verdict = "Novikoff's theorem does not apply, but the hinge bound allows " + phrase.Whole(g.MaxMistakes())
		}
	case p.X.Log || bound <= 3*most:
		p.X.Max = max(p.X.Max, draw.Span("", p.X.Log, p.X.Min, bound).Max)
		p.Add(rule(bound, "bound (R/γ)² = "+draw.Bound(summary.Geometry()), scene.Ball))
	default:
		verdict += ", far off to the right"
	}
	caption := fmt.Sprintf("%ss in %s: from %s to %s, median %s. %s.", capitalized(noun), phrase.Count(summary.Len(), "random order"),
		phrase.Whole(least), phrase.Whole(most), scene.Number(median), verdict)
	return newFigure(name, single(p, caption), o, cutShortNote(summary.Len()-summary.Converged()))
}

// boundOf returns the bound on a summary's runs, or +Inf if the theorem does not cover them.
func boundOf(summary *perceptron.Summary) float64 {
	if !summary.Run(0).Proof().Applies() {
		return math.Inf(1)
	}
	return summary.Geometry().Bound()
}

func cutShortNote(runs int) string {
	if runs == 0 {
		return ""
	}
	return phrase.Count(runs, "run") + " did not converge; such a count is cut short."
}

// histogram draws the counts in bins that each hold whole numbers.
func histogram(counts []int, noun string, log bool) scene.Panel {
	slices.Sort(counts)
	least, most := counts[0], counts[len(counts)-1]
	p := scene.Panel{Aspect: 2.4, X: draw.Span(noun+"s in a run", log, float64(least)-0.5, float64(most)+0.5)}
	if !log {
		p.X.Min, p.X.Max = p.X.Min-1, p.X.Max+1
	}
	p.X.Whole, p.X.Gridless = true, true
	bars := scene.Mark{Kind: scene.Area, Name: "runs", Color: scene.Accent, Opacity: barOpacity}
	width, tallest := (most-least)/mostBins+1, 0
	for from := least; from <= most; from += width {
		runs, _ := slices.BinarySearch(counts, from+width)
		counts, tallest = counts[runs:], max(tallest, runs)
		middle, half := float64(from)+float64(width-1)/2, 0.44*float64(width)
		if runs > 0 {
			bars.AddPath(bar(max(middle-half, p.X.Min), middle+half, 0, float64(runs))...)
		}
		text := phrase.Count(from+width-1, noun) + "\n" + phrase.Count(runs, "run")
		if width > 1 {
			text = scene.Count(from) + " to " + text
		}
		p.Readings = append(p.Readings, scene.Reading{X: middle, Text: text})
		p.X.Max = max(p.X.Max, middle+half)
	}
	p.Y = countAxis("runs", tallest)
	p.Add(bars)
	return p
}

// Sweep charts mistakes against one quantity, with the bound drawn over them.
// It calls trials once for each value, and draws the median and the range of
// those runs. label names the quantity:
//
//	widgets.Sweep("γ", []float64{0.05, 0.1, 0.2, 0.4}, func(gamma float64) *perceptron.Summary {
//		trainer := perceptron.Trainer{Space: perceptron.ThroughOrigin}
//		return perceptron.Trials{N: 100, Trainer: trainer}.Run(data.Planted{Gamma: gamma}.Generate())
//	}, widgets.LogScale())
func Sweep(label string, values []float64, trials func(v float64) *perceptron.Summary, options ...Option) *Figure {
	const name = "Sweep"
	if trials == nil {
		slip(name, "trials is nil; pass a function that returns Trials{…}.Run(set) for a value")
	}
	o, values := settingsOf(options), slices.Compact(slices.Sorted(slices.Values(values)))
	sw := sweep{noun: "mistake"}
	for _, v := range values {
		if !dense.Finite(v) {
			slip(name, "a value of %s is %v; give finite values", label, v)
		}
		summary := trials(v)
		need(name, "summary for "+label+" = "+scene.Number(v), summary)
		if summary.Len() > 0 {
			sw.add(label, v, summary)
		}
	}
	p := sw.panel(o.log && !slices.Contains(sw.heights, 0))
	p.X = draw.Padded(label, values...)
	if o.log && len(values) > 0 && values[0] > 0 {
		p.X = draw.Span(label, true, values...)
	}
	p.X.Whole = allWhole(values)
	if len(values) <= 8 {
		p.X.At = values
	}
	caption := capitalized(sw.noun) + "s against " + label + ": the median and the range over random orders"
	if sw.unbounded < len(sw.bound) {
		caption += ", and the bound (R/γ)²"
	}
	return newFigure(name, single(p, caption+"."), o, sw.unboundedNote(len(values)), cutShortNote(sw.cutShort))
}

// A sweep collects the curves of a Sweep.
type sweep struct {
	least, median, most, bound, unfinished []scene.Point

	heights             []float64
	readings            []scene.Reading
	unbounded, cutShort int
	noun                string // "update" if any trainer has a threshold
	hasRule             bool
}

func (s *sweep) add(label string, v float64, summary *perceptron.Summary) {
	least, median, most, bound := summary.Quantile(0), summary.Quantile(0.5), summary.Quantile(1), boundOf(summary)
	trainer := summary.Run(0).Trainer()
	if trainer.Threshold > 0 {
		s.noun = "update"
	}
	at := func(y float64) scene.Point { return scene.Point{X: v, Y: y} }
	s.least, s.median = append(s.least, at(least)), append(s.median, at(median))
	s.most, s.bound = append(s.most, at(most)), append(s.bound, at(bound))
	s.heights = append(s.heights, least, most, bound)
	boundText := draw.Bound(summary.Geometry())
	if math.IsInf(bound, 0) {
		boundText = "none"
		s.unbounded++
		s.hasRule = s.hasRule || trainer.Rule != nil
	}
	if short := summary.Len() - summary.Converged(); short > 0 {
		s.cutShort, s.unfinished = s.cutShort+short, append(s.unfinished, at(most))
	}
	s.readings = append(s.readings, scene.Reading{X: v, Text: fmt.Sprintf("%s = %s\nbound %s\nmedian %s\n%s to %s in %s",
		label, decimal(v), boundText, scene.Number(median),
		phrase.Whole(least), phrase.Whole(most), phrase.Count(summary.Len(), "run"))})
}

// unboundedNote says why the bound's curve has gaps, if it has.
func (s *sweep) unboundedNote(values int) string {
	if s.unbounded == 0 {
		return ""
	}
	note := fmt.Sprintf("Novikoff's theorem gives no bound at %d of the %s.", s.unbounded, phrase.Count(values, "value"))
	if s.hasRule {
		return note + " It does not cover a Rule of your own."
	}
	return note + " The hinge bound holds there, but is not drawn; Trainer.Guarantee computes it."
}

func (s *sweep) panel(log bool) scene.Panel {
	boundName, medianName := "bound (R/γ)²", "median "+s.noun+"s"
	p := scene.Panel{Aspect: 1.8, Y: draw.Span(s.noun+"s", log, append(s.heights, 0)...), Readings: s.readings}
	p.Y.Whole = true
	p.Add(
		scene.Mark{Kind: scene.Line, Name: boundName, Color: scene.Ball, Width: 1.5, Dash: scene.Dashed, Points: s.bound},
		scene.Mark{Kind: scene.Dots, Name: boundName, Color: scene.Ball, Shape: scene.Diamond, Size: 7, Points: s.bound},
		scene.Mark{Kind: scene.Line, Name: medianName, Color: scene.Accent, Width: 2, Points: s.median},
		scene.Mark{Kind: scene.Dots, Name: medianName, Color: scene.Accent, Size: 7, Points: s.median},
		ribbon(s.least, s.most, "fewest to most", scene.Accent),
		scene.Mark{Kind: scene.Dots, Name: "cut short", Color: scene.Ink, Shape: scene.Triangle, Width: 1.2, Points: s.unfinished},
	)
	return p
}
