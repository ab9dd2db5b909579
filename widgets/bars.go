package widgets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

const (
	lettersAcross = 42  // that fit under a chart on a phone
	mostLyingBars = 64  // each of which has a line for its label
	mostOwnBars   = 250 // more are grouped
	longestLabel  = 20
)

// Bars charts your own numbers as one bar for each label, in the order given.
// Where the labels would not fit side by side, the bars lie on their side; [Labels]
// and [Limits] still take the labels' axis first. NaN leaves a gap.
func Bars(labels []string, values []float64, options ...Option) *Figure {
	const name = "Bars"
	if len(labels) != len(values) {
		slip(name, "%s but %s; give one label for each value", phrase.Count(len(labels), "label"), phrase.Count(len(values), "value"))
	}
	o, n, drawn := settingsOf(options), len(values), finite(values)
	log, write := o.log || o.logY, scene.Apart(4, drawn...)
	heights, logNote := valueAxis("", log, drawn)
	base := heights.Min
	if !heights.Log { // A bar's length is its value only if it starts at 0.
		heights, base = draw.Span("", false, append(drawn, 0)...), 0
		heights.Whole = allWhole(drawn)
	}
	p := scene.Panel{Aspect: 2.2, X: scene.Axis{Min: -0.6, Max: float64(max(n, 1)) - 0.4, Gridless: true}, Y: heights}
	s := &scene.Scene{Caption: describeBars(labels, values, write)}
	var thinned string
	if n > mostOwnBars {
		thinned = fmt.Sprintf("Thinned: each of %d bars spans the values of a group.", mostOwnBars)
	}
	p.Marks, p.Readings = barMarks(labels, values, base)
	p.Marks[0].Name = cmp.Or(o.yLabel, "value")

	glossary, widest := scene.Glossary{Longest: longestLabel}, 1
	for _, label := range labels {
		widest = max(widest, min(scene.Length(label), longestLabel))
	}
	for _, i := range draw.Spread(n, mostLyingBars) {
		widest = max(widest, scene.Length(write(values[i])))
	}
	lying, ticks := n*(widest+1) > lettersAcross && n <= mostLyingBars, n
	if n > mostLyingBars {
		ticks = max(lettersAcross/(widest+1), 2)
	} else {
		p.Add(barTexts(values, base, lying, write)...)
		leaveRoom(&p.Y, base, lying)
	}
	for _, i := range draw.Spread(n, ticks) {
		p.X.At, p.X.Labels = append(p.X.At, float64(i)), append(p.X.Labels, glossary.Short(labels[i]))
	}
	if lying {
		p, o = laidDown(p, o)
		p.Height, p.Aspect = max(22*float64(n), 110), 6
	}
	s.Panels, s.Readout = []scene.Panel{p}, glossary.Key
	return newFigure(name, s, o, logNote, missingNote(n-len(drawn)), thinned)
}

func describeBars(labels []string, values []float64, write func(float64) string) string {
	caption, drawn := phrase.Count(len(values), "bar"), finite(values)
	if len(drawn) == 0 {
		return caption + "."
	}
	named := func(v float64) string { return write(v) + " (" + labels[slices.Index(values, v)] + ")" }
	if least, most := slices.Min(drawn), slices.Max(drawn); least < most {
		return caption + ", from " + named(least) + " to " + named(most) + "."
	}
	return caption + " of " + scene.Number(drawn[0]) + "."
}

// barMarks draws the bars upright, and gives each a tooltip.
func barMarks(labels []string, values []float64, base float64) ([]scene.Mark, []scene.Reading) {
	bars := scene.Mark{Kind: scene.Area, Color: scene.Positive, Opacity: barOpacity}
	var readings []scene.Reading
	edges, write := draw.Spread(len(values)+1, mostOwnBars+1), scene.Apart(checkableDigits, finite(values)...)
	for i, start := range edges[:len(edges)-1] {
		end := edges[i+1]
		middle, half := float64(start+end-1)/2, min(0.38*float64(end-start), float64(len(values))/8)
		text := labels[start] + "\n" + valueText(values[start], write)
		if group := finite(values[start:end]); len(group) > 0 {
			least, most := slices.Min(group), slices.Max(group)
			bars.AddPath(bar(middle-half, middle+half, min(least, base), max(most, base))...)
			if end-start > 1 {
				text = labels[start] + " to " + labels[end-1] + "\n" + write(least) + " to " + write(most)
			}
		}
		readings = append(readings, scene.Reading{X: middle, Text: text})
	}
	return []scene.Mark{bars}, readings
}

// barTexts writes each value beyond the end of its bar. Beside a lying bar it is
// always on the right, since on the left it would run into the bar's label.
func barTexts(values []float64, base float64, lying bool, write func(float64) string) []scene.Mark {
	marks := []scene.Mark{{Kind: scene.Labels, Offset: scene.Point{Y: 11}}, {Kind: scene.Labels, Offset: scene.Point{Y: -11}}}
	for i, v := range values {
		m, at := &marks[0], max(v, base)
		if v < base && !lying {
			m, at = &marks[1], v
		}
		if dense.Finite(v) {
			m.Points, m.Tips = append(m.Points, scene.Point{X: float64(i), Y: at}), append(m.Tips, write(v))
		}
	}
	return marks
}

// leaveRoom lengthens the values' axis for the texts at the ends of the bars.
func leaveRoom(a *scene.Axis, base float64, lying bool) {
	room := 0.08
	if lying {
		room = 0.3
	}
	low, high := a.Value(-room), a.Value(1+room)
	if !lying && a.Min < base && dense.Finite(low) {
		a.Min = low
	}
	if dense.Finite(high) {
		a.Max = high
	}
}

// laidDown exchanges the axes of a chart of bars, and of the options, with the first bar on top.
func laidDown(p scene.Panel, o settings) (scene.Panel, settings) {
	p.X, p.Y, p.ReadsDown = p.Y, p.X, true
	p.Y.Reversed = true
	for i := range p.Marks {
		m := &p.Marks[i]
		m.Offset = scene.Point{X: m.Offset.Y / 2}
		for j, point := range m.Points {
			m.Points[j] = scene.Point{X: point.Y, Y: point.X}
		}
	}
	o.xLabel, o.yLabel = o.yLabel, o.xLabel
	if o.limits != nil {
		o.limits = slices.Concat(o.limits[2:], o.limits[:2])
	}
	return p, o
}

// HistogramOf charts how many of your own values fall in each of some equal bins,
// and marks the median. Bins have round edges, and hold their left edge but not
// their right. NaN and infinite values are left out, and the caption counts them.
func HistogramOf(values []float64, options ...Option) *Figure {
	const name = "HistogramOf"
	o, sorted := settingsOf(options), finite(values)
	slices.Sort(sorted)
	n, missing := len(sorted), missingNote(len(values)-len(sorted))
	if n == 0 {
		p := scene.Panel{X: draw.Span("value", false, 0, 1), Y: countAxis("count", 1), Aspect: 2.4}
		return newFigure(name, single(p, "There is no value to count."), o, missing)
	}
	least, most, median := sorted[0], sorted[n-1], sorted[(n-1)/2]/2+sorted[n/2]/2
	axis, logNote := valueAxis("value", o.log || o.logX, []float64{least, most})
	whole := allWhole(sorted) && !axis.Log && max(-least, most) < 1<<50
	edges, shift := binEdges(least, most, n, whole, axis.Log), 0.0
	if whole { // A bin is centred on the numbers that it holds.
		shift = 0.5
	}
	p := scene.Panel{Aspect: 2.4, X: draw.Span("value", axis.Log, edges[0]-shift, edges[len(edges)-1]-shift)}
	p.X.Whole, p.X.Gridless = whole, true
	bars, tallest := scene.Mark{Kind: scene.Area, Name: "values", Color: scene.Positive, Opacity: barOpacity}, 0
	write, writeEdge := scene.Apart(4, least, most), scene.Apart(checkableDigits, edges...)
	for i, from := range edges[:len(edges)-1] {
		to := edges[i+1]
		count, _ := slices.BinarySearch(sorted, to)
		if i == len(edges)-2 {
			count = len(sorted)
		}
		sorted, tallest = sorted[count:], max(tallest, count)
		bin := scene.Axis{Min: from - shift, Max: to - shift, Log: axis.Log}
		if count > 0 {
			bars.AddPath(bar(bin.Value(0.03), bin.Value(0.97), 0, float64(count))...)
		}
		text := writeEdge(from) + " to under " + writeEdge(to)
		if whole && to-from == 1 {
			text = writeEdge(from)
		}
		p.Readings = append(p.Readings, scene.Reading{X: bin.Value(0.5), Text: text + "\n" + phrase.Count(count, "value")})
	}
	p.Y = countAxis("count", tallest)
	p.Add(bars, draw.Segment(scene.Point{X: median}, scene.Point{X: median, Y: p.Y.Max}, "median "+write(median), scene.Ink, scene.Dashed))
	caption := fmt.Sprintf("%s from %s to %s, median %s.", phrase.Count(n, "value"), write(least), write(most), write(median))
	return newFigure(name, single(p, caption), o, logNote, missing)
}

// binEdges returns round, rising edges around n values, for about as many bins as Rice's rule gives.
func binEdges(least, most float64, n int, whole, log bool) []float64 {
	if log {
		edges := binEdges(math.Log10(least), math.Log10(most), n, false, false)
		for i, power := range edges {
			edges[i] = min(math.Pow(10, power), math.MaxFloat64)
		}
		return edges
	}
	bins := min(max(2*math.Cbrt(float64(n)), 6), mostBins)
	// A bin must be many roundings wide, or its edges would coincide.
	step := scene.NiceStep(cmp.Or(max(most/bins-least/bins, 1e-12*math.Abs(least)), 1))
	if least == most {
		step = scene.NiceStep(cmp.Or(math.Abs(least)/10, 1))
	}
	if whole && (step < 1 || most-least < mostBins) {
		step = 1
	}
	edge := func(i float64) float64 { return min(max(i*step, -math.MaxFloat64), math.MaxFloat64) }
	if perUnit := math.Round(1 / step); step < 1 && dense.Finite(perUnit) {
		edge = func(i float64) float64 { return i / perUnit } // 3/10 is the 0.3 that a user types, and 3×0.1 is not.
	}
	first := math.Floor(least/step) + 1
	for edge(first) > least {
		first--
	}
	edges := []float64{edge(first)}
	for last := edges[0]; last <= most && len(edges) < 3*mostBins; edges = append(edges, last) {
		last = edge(first + float64(len(edges)))
	}
	return edges
}
