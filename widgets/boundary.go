package widgets

import (
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Boundary draws the set over the two regions of a classifier, each shaded in
// the colour of the class that it predicts, and rings the points that it gets
// wrong. A [perceptron.Plane] gives a straight line. Any other classifier is
// sampled on a grid, so its boundary may curve.
func Boundary(set *data.Set, classifier perceptron.Classifier, options ...Option) *Figure {
	const name = "Boundary"
	need(name, "set", set)
	o, c := settingsOf(options), draw.OfSet(set)
	classifier = checked(name, classifier, set.Dim())

	var p scene.Panel
	var caption string
	view, exact := o.spreadView(name, c), set.Dim() <= 2
	if plane, ok := classifier.(perceptron.Plane); ok {
		view, exact = o.viewOf(name, c, plane, "boundary")
		line := view.Slice(plane)
		p = o.limits.Apply(c.Panel(view, line))
		p.Add(planeMarks(line, p, c.Drawn(view))...)
		caption = describePlane(plane, line, p.Window())
	} else {
		p = o.limits.Apply(c.Panel(view))
		var marks []scene.Mark
		marks, caption = sample(classifier, c, view, p.Window()).shading(classifier, c, view)
		p.Add(marks...)
	}
	counted := count(set, classifier)
	rings := []scene.Mark{
		c.Rings(view, counted.Rows(tally.Wrong), "wrong", scene.Accent),
		c.Rings(view, counted.Rows(tally.On, tally.Near), "on the line", scene.Gold),
	}
	p.Marks = slices.Concat(c.Dots(view, scoreTip(c, classifier)), p.Marks, rings)
	s := single(p, phrase.Sentences(caption, counted.String()))
	return newFigure(name, s, o, view.Note, sliceNote(exact), o.scaleNote(p), c.Note())
}

// checked returns the classifier, as a fitted Plane if it is one.
func checked(figure string, classifier perceptron.Classifier, dim int) perceptron.Classifier {
	switch c := classifier.(type) {
	case nil:
		slip(figure, "a classifier is nil; pass a plane, such as run.Last()")
	case perceptron.Plane:
		return fitted(figure, c, dim)
	case *perceptron.Plane:
		need(figure, "plane", c)
		return fitted(figure, *c, dim)
	}
	return classifier
}

// planeMarks draws a line with its sides shaded and an arrow along w, clear of the points.
func planeMarks(line draw.Line, p scene.Panel, points []scene.Point) []scene.Mark {
	window := p.Window()
	return append(draw.Sides(line, window),
		draw.Stroke(line, window, "w·x + b = 0", scene.Ink), normal(line, p, "direction of w", points))
}

// normal draws the direction of w, except where it would not look perpendicular to its line.
func normal(line draw.Line, p scene.Panel, name string, points []scene.Point) scene.Mark {
	if draw.Stretched(p) {
		return scene.Mark{}
	}
	return draw.Normal(line, p.Window(), name, scene.Ink, points...)
}

func describePlane(plane perceptron.Plane, line draw.Line, window scene.Rect) string {
	if why := missingLine(plane, line, window); why != "" {
		return "The plane " + planeText(plane) + ". " + why
	}
	return "The boundary of " + planeText(plane) + ". Each side has the colour of the class predicted there."
}

// missingLine says why a plane has no line in the window, or nothing if it has one.
func missingLine(plane perceptron.Plane, line draw.Line, window scene.Rect) string {
	switch norm := dense.Norm(plane.W); {
	case !dense.Finite(norm) || !dense.Finite(plane.B):
		return "Its weights are not all finite, so there is no line."
	case norm == 0:
		return "With w = 0 there is no line: every point scores " + decimal(plane.B) + "."
	case len(line.Across(window)) == 0:
		return "The line lies outside the picture."
	}
	return ""
}

// count says which points a classifier gets right, gets wrong, and has on its boundary.
func count(set *data.Set, classifier perceptron.Classifier) tally.Tally {
	if plane, ok := classifier.(perceptron.Plane); ok {
		return draw.Tally(set, plane, perceptron.TieIsMistake)
	}
	points := dense.Of(set)
	x, predictions := make([]float64, points.Dim), make([]float64, points.Len())
	for row := range predictions {
		copy(x, points.Row(row)) // A user's function may write to its argument.
		predictions[row] = classifier.Predict(x)
	}
	return tally.OfScores(points.Y, predictions)
}

func scoreTip(c *draw.Cloud, classifier perceptron.Classifier) func(int) string {
	return func(row int) string {
		return "score " + decimal(classifier.Score(append([]float64{}, c.Points.Row(row)...)))
	}
}

// checkableDigits is the precision of numbers that a reader may check by hand.
const checkableDigits = 6

func decimal(v float64) string { return scene.Digits(v, checkableDigits) }

func vector(x []float64) string { return scene.Vector(x, checkableDigits) }

func planeText(p perceptron.Plane) string { return "w = " + vector(p.W) + ", b = " + decimal(p.B) }
