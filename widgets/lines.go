package widgets

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

const (
	mostLinePoints = 1000 // of a series; more are thinned
	dottedPoints   = 40   // up to this many points each get a dot
	mostReadings   = 250
	mostDescribed  = 6 // series whose range the caption gives
)

// Lines charts your own numbers: one line for each series against x, in the order
// of their names. A nil x stands for 0, 1, 2 and so on.
//
//	widgets.Lines(rates, map[string][]float64{"train": train, "test": test},
//		widgets.Labels("rate η", "error")).Show()
//
// Points are joined in the order given, and NaN or an infinite value leaves a gap.
// A long series is thinned, but keeps its peaks.
func Lines(x []float64, series map[string][]float64, options ...Option) *Figure {
	const name = "Lines"
	o, names := settingsOf(options), slices.Sorted(maps.Keys(series))
	xName := cmp.Or(o.xLabel, "x")
	if x == nil && len(names) > 0 {
		x, xName = make([]float64, len(series[names[0]])), cmp.Or(o.xLabel, "index")
		for i := range x {
			x[i] = float64(i)
		}
	}
	p := scene.Panel{Aspect: 1.8}
	var xs, ys []float64
	var ranges []string
	missing := 0
	for i, label := range names {
		y := series[label]
		if len(y) != len(x) {
			slip(name, "the series %q has %s, but x has %d; give one value for each x, and math.NaN() where there is none",
				label, phrase.Count(len(y), "value"), len(x))
		}
		points, gaps := outline(x, y)
		for _, point := range points {
			if point.Finite() {
				xs, ys = append(xs, point.X), append(ys, point.Y)
			}
		}
		missing += gaps
		p.Add(curveMarks(label, i, points)...)
		ranges = append(ranges, cmp.Or(label, "the line")+" "+rangeText(points))
	}
	var xNote, yNote string
	p.X, xNote = valueAxis(xName, o.log || o.logX, xs)
	p.Y, yNote = valueAxis("", o.log || o.logY, ys)
	if len(names) == 1 {
		p.Y.Name = names[0]
	}
	writeX, writeY := scene.Apart(checkableDigits, xs...), scene.Apart(checkableDigits, ys...)
	for _, i := range draw.Spread(len(x), mostReadings) {
		text := xName + " = " + writeX(x[i])
		for _, label := range names[:min(len(names), 2*mostDescribed)] {
			text += "\n" + label + ": " + valueText(series[label][i], writeY)
		}
		p.Readings = append(p.Readings, scene.Reading{X: x[i], Text: text})
	}
	caption := fmt.Sprintf("%s against %s", cmp.Or(o.yLabel, "Values"), xName)
	if 0 < len(ranges) && len(ranges) <= mostDescribed {
		caption += ": " + strings.Join(ranges, "; ")
	}
	var thinned string
	if len(x) > mostLinePoints {
		thinned = fmt.Sprintf("Thinned: of each line's %s points, the highest and lowest of every stretch are drawn.", scene.Count(len(x)))
	}
	return newFigure(name, single(p, caption+"."), o, xNote, yNote, missingNote(missing), thinned)
}

// outline returns the points of a series, or of a long one the points that shape
// it: in each stretch the extremes in both directions, and a gap if there is one.
// It also counts the points that cannot be drawn.
func outline(x, y []float64) (points []scene.Point, gaps int) {
	stretch := 1
	if len(x) > mostLinePoints {
		stretch = 4*len(x)/mostLinePoints + 1
	}
	at := func(i int) scene.Point { return scene.Point{X: x[i], Y: y[i]} }
	for start := 0; start < len(x); start += stretch {
		left, right, low, high, gap := -1, -1, -1, -1, -1
		for i := start; i < min(start+stretch, len(x)); i++ {
			if !at(i).Finite() {
				gap, gaps = i, gaps+1
				continue
			}
			if left < 0 {
				left, right, low, high = i, i, i, i
			}
			if x[i] < x[left] {
				left = i
			} else if x[i] > x[right] {
				right = i
			}
			if y[i] < y[low] {
				low = i
			} else if y[i] > y[high] {
				high = i
			}
		}
		picks := []int{left, right, low, high, gap}
		slices.Sort(picks)
		for _, i := range slices.Compact(picks) {
			if i >= 0 {
				points = append(points, at(i))
			}
		}
	}
	return points, gaps
}

// curveMarks draws the ith series. Neighbours differ in dash and shape as well as
// colour, and a point between two gaps gets a dot, or it would not show.
func curveMarks(name string, i int, points []scene.Point) []scene.Mark {
	line := scene.Mark{Kind: scene.Line, Name: name, Width: 2, Points: points}
	dots := scene.Mark{Kind: scene.Dots, Name: name, Size: 7, Points: points}
	dots.Color, dots.Shape = scene.Class(i)
	line.Color, line.Dash = dots.Color, []scene.Dash{scene.Solid, scene.Dashed, scene.DashDot, scene.Dotted}[i%4]
	if len(points) > dottedPoints {
		line.Width, dots.Size, dots.Points = 1.5, 4, nil
		for _, path := range line.Paths() {
			if len(path) == 1 {
				dots.Points = append(dots.Points, path[0])
			}
		}
	}
	return []scene.Mark{line, dots}
}

func rangeText(points []scene.Point) string {
	if !slices.ContainsFunc(points, scene.Point.Finite) {
		return "has no value to draw"
	}
	box := draw.Bounds(points...)
	if box.Height() == 0 {
		return "is " + scene.Number(box.Min.Y)
	}
	write := scene.Apart(4, box.Min.Y, box.Max.Y)
	return "lies between " + write(box.Min.Y) + " and " + write(box.Max.Y)
}

// valueAxis returns an axis for finite values. It is logarithmic if that is wanted
// and hides none of them; otherwise the note says why not.
func valueAxis(name string, log bool, values []float64) (axis scene.Axis, note string) {
	if log && len(values) > 0 && slices.Min(values) <= 0 {
		log, note = false, "An axis that must show "+scene.Number(slices.Min(values))+" cannot be logarithmic."
	}
	axis = draw.Span(name, log, values...)
	axis.Whole = allWhole(values)
	return axis, note
}

func allWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

// valueText writes one of a user's own values.
func valueText(v float64, write func(float64) string) string {
	if math.IsNaN(v) {
		return "NaN"
	}
	return write(v)
}

// Floats converts counts, such as a run's MistakesPerEpoch, to the numbers that a chart takes.
func Floats[N ~int | ~int32 | ~int64 | ~float32 | ~float64](values []N) []float64 {
	floats := make([]float64, len(values))
	for i, v := range values {
		floats[i] = float64(v)
	}
	return floats
}

// finite returns the values that can be drawn.
func finite(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !dense.Finite(v) })
}

func missingNote(n int) string {
	if n == 0 {
		return ""
	}
	return "Not drawn: " + phrase.Count(n, "value") + " with no finite number."
}
