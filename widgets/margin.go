package widgets

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Margin draws the quantities of the theorem: the ball of radius R about the
// origin, the best separator with its margin γ and its support points, and
// beside them every point's margin. For a set that is not separable it draws
// the two hulls and the witness.
//
// Two features in the augmented space are the slice at x₀ of three dimensions,
// where neither R nor γ has its true size; [Projected] shows them as they are.
func Margin(geometry *perceptron.Geometry, options ...Option) *Figure {
	const name = "Margin"
	need(name, "geometry", geometry)
	o, c := settingsOf(options), draw.OfSet(geometry.Set())
	if geometry.Verdict() != perceptron.Separable {
		return inseparableGeometry(name, geometry, c, o)
	}
	if geometry.LostInRounding() {
		return lostGeometry(name, geometry, c, o)
	}
	view, note := geometryView(name, geometry, c, o)
	best := geometry.Separator()
	margins := make([]float64, c.Points.Len())
	for row, y := range c.Points.Y {
		margins[row] = y * best.Score(c.Points.Row(row))
	}
	c.Keep([]int{max(slices.Index(margins, slices.Max(margins)), 0)}) // It sets the axis of the margins.
	panels, scales := ballPanels(geometry, c, view, o, marginTip(margins))
	panels = append(panels, marginsPanel(c, margins, "margin y·w*·x", "γ", geometry.Gamma()))
	return newFigure(name, &scene.Scene{Caption: describeGeometry(geometry), Panels: panels}, o, view.Note, note, scales, c.Note())
}

// Lift draws a set of one feature raised to the points (x, 1), where the bias is
// an ordinary weight and γ and R can be seen as they are, with a close-up of the
// margin. With more features, the raised points are projected as by [Projected].
func Lift(set *data.Set, options ...Option) *Figure {
	const name = "Lift"
	need(name, "set", set)
	o, c, g := settingsOf(options), draw.OfSet(set), perceptron.Novikoff(set, perceptron.Augmented)
	if g.Verdict() != perceptron.Separable {
		return inseparableGeometry(name, g, c, o)
	}
	if g.LostInRounding() {
		return lostGeometry(name, g, c, o)
	}
	o.axes, o.projected = nil, true
	view, note := geometryView(name, g, c, o)
	panels, scales := ballPanels(g, c, view, o, nil)
	s := &scene.Scene{Caption: describeGeometry(g), Panels: panels}

	var near []scene.Point
	for _, row := range g.Support() {
		p := view.Project(c.Points.Row(row))
		near = append(near, p, view.Slice(g.Separator()).Foot(p))
	}
	if window := draw.Around(draw.Bounds(near...), 0.25, 1.2, 1.2); len(panels) == 1 && window.Width() < panels[0].Window().Width()/2 {
		closeUp := view.Panel(window)
		addGeometry(&closeUp, g, c, view, nil)
		closeUp.Title, closeUp.Weight = "Close-up", closeUp.Shape()
		s.Panels[0].Add(scene.Mark{
			Kind: scene.Area, Name: "close-up", Color: scene.Muted, Opacity: 0.05, Width: 1, Points: window.Corners(),
		})
		s.Panels = append(s.Panels, closeUp)
	}
	return newFigure(name, s, o, view.Note, note, scales, c.Note())
}

// geometryView returns the view of a separable geometry, and a note on how to read it.
func geometryView(figure string, g *perceptron.Geometry, c *draw.Cloud, o settings) (draw.View, string) {
	augmented, x0 := g.Space() != perceptron.ThroughOrigin, g.Space().X0()
	switch {
	case augmented && c.Points.Dim == 1:
		return draw.OfLift(c.Features[0], x0), "Each x is raised to (x, " + scene.Number(x0) + "), where R and γ have their true size."
	case o.projects(c):
		return draw.OfSeparator(g), ""
	}
	view, note := o.view(figure, c), sliceNote(c.Points.Dim <= 2)
	if line := view.Slice(g.Separator()); augmented {
		half := scene.Number(g.Gamma() / math.Hypot(line.A, line.B))
		note = phrase.Sentences("The picture is the slice x₀ = "+scene.Number(x0)+" of that space: the circle's radius is √(R² − "+scene.Number(x0*x0)+"), "+
			"and the strip's half-width is not γ but "+half+".", note)
	}
	return view, note
}

func describeGeometry(g *perceptron.Geometry) string {
	return fmt.Sprintf("%s, R = %s and γ = %s, so the perceptron makes at most %s.",
		spaceText(g.Space()), scene.Number(g.R()), scene.Number(g.Gamma()), phrase.Count(g.MaxMistakes(), "mistake"))
}

func spaceText(space perceptron.Space) string {
	switch space {
	case perceptron.ThroughOrigin:
		return "Through the origin"
	case perceptron.Augmented:
		return "In the augmented space"
	}
	return "In the space " + space.String()
}

// lostGeometry draws a separator of a set whose γ is lost in rounding. No picture could show it beside the ball.
func lostGeometry(figure string, g *perceptron.Geometry, c *draw.Cloud, o settings) *Figure {
	view, exact := o.viewOf(figure, c, g.Separator(), "separator")
	view.HasGap = true
	line := view.Slice(g.Separator())
	p := o.limits.Apply(c.Panel(view, line))
	p.Add(append(c.Dots(view, nil), draw.Stroke(line, p.Window(), "a separator", scene.Best))...)
	caption := spaceText(g.Space()) + ", the set is separable, but beside R = " + scene.Number(g.R()) + ", γ is lost in rounding."
	return newFigure(figure, single(p, caption), o, view.Note, sliceNote(exact), cmp.Or(o.scaleNote(p), draw.StreakAdvice), c.Note())
}

// ballPanels draws a separable geometry with the whole of its ball. See [settings.measured].
func ballPanels(g *perceptron.Geometry, c *draw.Cloud, view draw.View, o settings, tip func(int) string) ([]scene.Panel, string) {
	radius := draw.BallRadius(g, view)
	box := draw.Bounds(scene.Point{X: -radius, Y: -radius}, scene.Point{X: radius, Y: radius})
	window := draw.Around(box, 0.05, 1, 1)
	if view.Flat() {
		window = c.Window(view, scene.Point{X: -radius}, scene.Point{X: radius})
	}
	whole := view.Panel(window)
	whole.Title = "The ball and the margin"
	shareRow(&whole, 1.8)
	return o.measured(c, view, whole, view.Slice(g.Separator()), func(p *scene.Panel) {
		addGeometry(p, g, c, view, tip)
		if p.Equal && !draw.Sliced(g, view) && !view.Turned() && c.Points.Dim <= 2 {
			farthest := slices.MaxFunc(c.Project(view), draw.CompareLength)
			p.Add(draw.Measure(scene.Point{}, farthest, "R", scene.Ball)...)
		}
	})
}

func addGeometry(p *scene.Panel, g *perceptron.Geometry, c *draw.Cloud, view draw.View, tip func(int) string) {
	window := p.Window()
	marks := draw.Geometry(g, c, view, window) // First, since it keeps the support points from being thinned.
	if draw.Stretched(*p) {
		marks = marks[1:] // The ball would be no circle.
	}
	p.Add(c.Dots(view, tip)...)
	p.Add(marks...)
	if view.Lifted && !view.Turned() {
		x0 := g.Space().X0()
		left, right := scene.Point{X: window.Min.X, Y: x0}, scene.Point{X: window.Max.X, Y: x0}
		p.Add(draw.Segment(left, right, "x₀ = "+scene.Number(x0), scene.Muted, scene.Dotted))
	}
	trueSize := view.Turned() || !draw.Sliced(g, view) && c.Points.Dim <= 2
	if trueSize && !draw.Stretched(*p) && g.Gamma() > window.Width()/14 {
		support := slices.MinFunc(c.Rings(view, g.Support(), "", scene.Best).Points, draw.CompareLength)
		p.Add(draw.Measure(view.Slice(g.Separator()).Foot(support), support, "γ", scene.Best)...)
	}
}

func inseparableGeometry(figure string, g *perceptron.Geometry, c *draw.Cloud, o settings) *Figure {
	opening := spaceText(g.Space()) + ", R = " + scene.Number(g.R()) + ", but "
	if g.Witness() == nil || g.Space() != perceptron.ThroughOrigin {
		return overlap(figure, c, g.Witness(), o, opening, "there is no γ")
	}
	view := o.spreadView(figure, c)
	box := c.Box(view)
	marks := draw.OriginWitness(c, view, g.Witness())
	p := o.limits.Apply(c.PanelOf(view, draw.Bounds(append(draw.Signed(c, view), box.Min, box.Max)...)))
	p.Add(append(c.Dots(view, nil), marks...)...)
	caption := opening + "there is no γ: the origin is a mix of the points y·x, " +
		"so no w gives them all a positive score."
	return newFigure(figure, single(p, caption), o, view.Note, o.scaleNote(p), c.Note())
}

// overlap draws two classes that no plane separates, or for a nil witness two
// that the solver could not decide on. lack says what is therefore missing.
func overlap(figure string, c *draw.Cloud, witness *perceptron.Mix, o settings, opening, lack string) *Figure {
	view := o.spreadView(figure, c)
	marks := draw.Hulls(c, view)
	caption := opening + "the solver could not decide whether a plane separates the classes."
	if witness != nil {
		marks = draw.Witness(c, view, witness)
		caption = fmt.Sprintf("%s%s: the witness %s lies in the hulls of both classes, so no plane separates them.",
			opening, lack, scene.Vector(witness.Point, 4))
	}
	p := o.limits.Apply(c.Panel(view))
	p.Add(append(c.Dots(view, nil), marks...)...)
	return newFigure(figure, single(p, caption), o, view.Note, o.scaleNote(p), c.Note())
}
