package widgets

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

const (
	barOpacity   = 0.7
	mostBars     = 60  // more epochs than this make a line
	labelledBars = 16  // up to this many bars carry their values
	mostEpochs   = 250 // more than this are grouped
	epochGroups  = 125
)

// Mistakes charts the number of mistakes in each epoch of a run. With
// [LogScale], the epochs are on a logarithmic axis. [MistakesOf] takes a dual or
// multiclass run.
func Mistakes(run *perceptron.Run, options ...Option) *Figure {
	need("Mistakes", "run", run)
	return MistakesOf(run, options...)
}

// An EpochCounter is a run of any kind: a [perceptron.Run], [perceptron.DualRun] or [perceptron.Multiclass].
type EpochCounter interface {
	MistakesPerEpoch() []int
	String() string
}

// MistakesOf is [Mistakes] for a run of any kind, dual and multiclass ones too.
func MistakesOf(run EpochCounter, options ...Option) *Figure {
	const name = "Mistakes"
	if value := reflect.ValueOf(run); run == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		slip("MistakesOf", "the run is nil; pass the result of the call that makes it")
	}
	o, counts := settingsOf(options), run.MistakesPerEpoch()
	noun := "mistake"
	if trained, ok := run.(interface{ Trainer() perceptron.Trainer }); ok {
		noun = draw.Noun(trained.Trainer())
	}
	p := scene.Panel{Aspect: 2.6, Y: countAxis(noun+"s", slices.Max(append([]int{1}, counts...)))}
	var note string
	if len(counts) <= mostBars && !o.log {
		epochBars(&p, counts, noun)
	} else {
		note = epochLine(&p, counts, noun, o.log)
	}
	p.X.Name, p.X.Whole = "epoch", true
	lines := strings.Split(run.String(), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	s := single(p, capitalized(noun)+"s in each epoch: "+strings.Join(lines, "; ")+".")
	return newFigure(name, s, o, note)
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// countAxis runs from 0 to a little above most, which leaves room for a label.
func countAxis(name string, most int) scene.Axis {
	return scene.Axis{Name: name, Max: 1.14 * float64(most), Whole: true}
}

// bar returns the corners of a bar that stands on base.
func bar(left, right, base, top float64) []scene.Point {
	return scene.Rect{Min: scene.Point{X: left, Y: base}, Max: scene.Point{X: right, Y: top}}.Corners()
}

func epochBars(p *scene.Panel, counts []int, noun string) {
	p.X = scene.Axis{Min: 0.4, Max: float64(max(len(counts), 1)) + 0.6, Gridless: true}
	half := min(0.38, (p.X.Max-p.X.Min)/20)
	bars := scene.Mark{Kind: scene.Area, Name: noun + "s in the epoch", Color: scene.Accent, Opacity: barOpacity}
	clean := scene.Mark{Kind: scene.Dots, Name: "clean epoch", Color: scene.Best, Shape: scene.Diamond}
	values := scene.Mark{Kind: scene.Labels, Offset: scene.Point{Y: 12}}
	for i, count := range counts {
		top := scene.Point{X: float64(i + 1), Y: float64(count)}
		if count > 0 {
			bars.AddPath(bar(top.X-half, top.X+half, 0, top.Y)...)
		} else {
			clean.Points = append(clean.Points, top)
		}
		if len(counts) <= labelledBars {
			values.Points, values.Tips = append(values.Points, top), append(values.Tips, scene.Count(count))
			p.X.At = append(p.X.At, top.X)
		}
		p.Readings = append(p.Readings, epochReading(i, counts[i:i+1], noun))
	}
	p.Add(bars, clean, values)
}

// epochLine draws the counts as a line, or if there are too many, the mean and
// the range of each group of epochs. It returns a note on the grouping.
func epochLine(p *scene.Panel, counts []int, noun string, log bool) string {
	p.X = draw.Span("", log, 1, float64(max(len(counts), 2)))
	line := scene.Mark{Kind: scene.Line, Name: noun + "s in the epoch", Color: scene.Accent, Width: 1.5}
	groups := len(counts)
	if groups > mostEpochs {
		groups = epochGroups
	}
	starts := draw.Spread(len(counts), groups)
	if log {
		starts = draw.Milestones(len(counts), groups)
	}
	var lows, highs []scene.Point
	for i, start := range starts {
		group := counts[start:]
		if i+1 < len(starts) {
			group = counts[start:starts[i+1]]
		}
		reading, total := epochReading(start, group, noun), 0
		for _, count := range group {
			total += count
		}
		line.Points = append(line.Points, scene.Point{X: reading.X, Y: float64(total) / float64(len(group))})
		lows = append(lows, scene.Point{X: reading.X, Y: float64(slices.Min(group))})
		highs = append(highs, scene.Point{X: reading.X, Y: float64(slices.Max(group))})
		p.Readings = append(p.Readings, reading)
	}
	end := scene.Mark{Kind: scene.Dots, Color: scene.Accent, Size: 6, Points: line.Points[max(len(starts)-1, 0):]}
	if len(starts) == len(counts) {
		p.Add(line, end)
		return ""
	}
	line.Name = "mean " + noun + "s in an epoch"
	p.Add(line, end, ribbon(lows, highs, "fewest to most", scene.Accent))
	return fmt.Sprintf("Thinned: the epochs are drawn in %d groups.", len(starts))
}

// ribbon shades the room between two curves.
func ribbon(lows, highs []scene.Point, name string, color scene.Color) scene.Mark {
	points := slices.Concat(lows, highs)
	slices.Reverse(points[len(lows):])
	return scene.Mark{Kind: scene.Area, Name: name, Color: color, Opacity: 0.2, Points: points}
}

// epochReading describes the epochs that follow the first start.
func epochReading(start int, counts []int, noun string) scene.Reading {
	reading := scene.Reading{X: float64(start) + float64(len(counts)+1)/2}
	if len(counts) == 1 {
		reading.Text = "epoch " + scene.Count(start+1) + "\n" + phrase.Count(counts[0], noun)
	} else {
		reading.Text = fmt.Sprintf("epochs %s to %s\n%s to %s each", scene.Count(start+1), scene.Count(start+len(counts)),
			scene.Count(slices.Min(counts)), phrase.Count(slices.Max(counts), noun))
	}
	return reading
}
