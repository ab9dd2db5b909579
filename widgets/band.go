package widgets

import (
	"cmp"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/random"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Band draws the widest empty strip between the classes and the points on its
// edges, or the two hulls and the witness if they overlap.
func Band(band *perceptron.Band, options ...Option) *Figure {
	const name = "Band"
	need(name, "band", band)
	o, c := settingsOf(options), draw.OfSet(band.Set())
	if band.Verdict() != perceptron.Separable {
		return overlap(name, c, band.Witness(), o, "Here ", "there is no band")
	}
	middle := band.Separator()
	view, exact := o.viewOf(name, c, middle, "band's middle")
	line, half, tip := view.Slice(middle), band.HalfWidth(), marginTip(middle.Margins(band.Set()))
	caption := "There is only one class, so the band is infinitely wide."
	if !math.IsInf(half, 0) {
		caption = "The widest empty band between the classes has half-width " + scene.Number(half) +
			". Its bias is free, so it cannot stand for γ in (R/γ)²."
	}
	if band.LostInRounding() {
		caption = "The classes are separable, by this band of half-width " + scene.Number(half) +
			". The widest band is lost in rounding beside the largest feature."
	}
	panels, scales := o.measured(c, view, view.Panel(c.Window(view)), line, func(p *scene.Panel) {
		if !math.IsInf(half, 0) {
			p.Add(draw.Stroke(line, p.Window(), "middle of the band", scene.Best))
			p.Add(draw.Slab(line, half, p.Window(), "band, half-width "+scene.Number(half))...)
			p.Add(c.Rings(view, band.Support(), "on its edge", scene.Best))
		}
		p.Marks = append(c.Dots(view, tip), p.Marks...)
	})
	return newFigure(name, &scene.Scene{Panels: panels, Caption: caption}, o, view.Note, sliceNote(exact), scales, c.Note())
}

// PlaneMargins draws the margin of each point for one plane: y times its signed
// distance, which is negative on the wrong side. The least is the set's margin.
func PlaneMargins(set *data.Set, plane perceptron.Plane, options ...Option) *Figure {
	const name = "PlaneMargins"
	need(name, "set", set)
	plane = fitted(name, plane, set.Dim())
	o, c, margins := settingsOf(options), draw.OfSet(set), plane.Margins(set)
	view, exact := o.viewOf(name, c, plane, "plane")
	line, least := view.Slice(plane), slices.Min(margins)
	hasMargins := dense.Norm(plane.W) > 0 && dense.Finite(least)
	c.Keep([]int{max(slices.Index(margins, slices.Max(margins)), 0)}) // It sets the axis of the margins.
	panels, scales := o.measured(c, view, view.Panel(c.WindowNear(view, line)), line, func(p *scene.Panel) {
		p.Add(planeMarks(line, *p, c.Drawn(view))...)
		if hasMargins {
			p.Add(c.Rings(view, leastRows(set, plane, margins), "least margin", scene.Accent))
		}
		if hasMargins && exact && !draw.Stretched(*p) {
			p.Add(perpendiculars(c, view, line, margins)...)
		}
		p.Marks = append(c.Dots(view, marginTip(margins)), p.Marks...)
	})
	window := panels[0].Window()
	s := &scene.Scene{Panels: panels, Caption: describePlane(plane, line, window) + " No point has a margin."}
	if hasMargins {
		s.Caption = phrase.Sentences("A point's margin is y times its signed distance from the plane "+planeText(plane)+".",
			"The set's margin is the least of them, "+scene.Number(least)+".", missingLine(plane, line, window))
		if onLine := count(set, plane).OnLine(); onLine != "" {
			s.Caption += " " + onLine + "."
		}
		if set.Len() > mostLabelled || !exact {
			if len(panels) == 1 {
				panels[0].Title = "The points"
				shareRow(&panels[0], 1.8)
			}
			s.Panels = append(panels, marginsPanel(c, margins, "margin", "least", least))
		}
	}
	return newFigure(name, s, o, view.Note, sliceNote(exact), scales, c.Note())
}

// leastRows returns the rows whose margin is the least, or differs from it only by rounding.
func leastRows(set *data.Set, plane perceptron.Plane, margins []float64) (rows []int) {
	const rounding = 1e-14 // as a share of the terms that a margin is summed from
	points, length, first := dense.Of(set), dense.Norm(plane.W), slices.Index(margins, slices.Min(margins))
	blur := func(row int) float64 {
		size := math.Abs(plane.B / length)
		for j, v := range points.Row(row) {
			size += math.Abs(plane.W[j] / length * v)
		}
		return rounding * size
	}
	highest := margins[first] + blur(first)
	for row, margin := range margins {
		if margin <= highest+blur(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// mostLabelled is how many points can each carry a number.
const mostLabelled = 8

// perpendiculars joins each point to the line, unless that would black out the picture.
func perpendiculars(c *draw.Cloud, view draw.View, line draw.Line, margins []float64) []scene.Mark {
	const most = 200
	if len(c.Shown) > most {
		return nil
	}
	right := scene.Mark{Kind: scene.Line, Name: "positive margin", Color: scene.Muted, Width: 1, Opacity: 0.45}
	wrong := scene.Mark{Kind: scene.Line, Name: "negative margin", Color: scene.Accent, Width: 1.5, Dash: scene.Dotted}
	var labels []scene.Mark
	for _, row := range c.Shown {
		p := view.Project(c.Points.Row(row))
		foot, mark := line.Foot(p), &right
		if margins[row] < 0 {
			mark = &wrong
		}
		mark.AddPath(p, foot)
		if len(margins) <= mostLabelled {
			right.Opacity = 1
			up := math.Copysign(23, p.Y-foot.Y)
			labels = append(labels, draw.Label(p, scene.Number(margins[row]), scene.Ink, 0, up))
		}
	}
	return append(labels, right, wrong)
}

func marginTip(margins []float64) func(int) string {
	return func(row int) string { return "margin " + decimal(margins[row]) }
}

// marginsPanel draws every point's margin in rising order, over a line at the least.
func marginsPanel(c *draw.Cloud, margins []float64, axis, leastName string, least float64) scene.Panel {
	order := random.Identity(make([]int, len(margins)))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(margins[a], margins[b]) })
	ranks := make([]float64, len(margins))
	for rank, row := range order {
		ranks[row] = float64(rank + 1)
	}
	p := scene.Panel{
		Title: "Each point's margin", Aspect: 1.5, Weight: 0.85,
		X: draw.Padded("points, by rising margin", 1, float64(len(margins))),
		Y: draw.Span(axis, false, 0, least, slices.Max(margins)),
	}
	p.X.Whole = true
	p.Marks = c.DotsAt(func(row int) scene.Point { return scene.Point{X: ranks[row], Y: margins[row]} }, marginTip(margins))
	for i := range p.Marks {
		p.Marks[i].Size = max(c.DotSize()-3, 5)
	}
	level := func(y float64, color scene.Color, dash scene.Dash) scene.Mark {
		return draw.Segment(scene.Point{X: p.X.Min, Y: y}, scene.Point{X: p.X.Max, Y: y}, "", color, dash)
	}
	color := scene.Best
	if least <= 0 {
		color = scene.Accent
		p.Add(level(0, scene.Rule, scene.Solid))
	}
	label := draw.Label(scene.Point{X: p.X.Max, Y: least}, leastName+" = "+scene.Number(least), color, -4, 10)
	if p.Y.Share(least) > 0.7 {
		label.Offset.Y = -18
	}
	p.Add(level(least, color, scene.Dashed), label)
	return p
}
