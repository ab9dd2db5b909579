package explorer

import (
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// A picture draws the points with their ball, slab and lines.
type picture struct {
	*camera
	geometry   *perceptron.Geometry
	cloud      *draw.Cloud
	window     scene.Rect
	comparator *perceptron.Guarantee // if it is drawn in place of the witness
}

func (e *Engine) picture(now moment) scene.Panel {
	p := picture{&e.camera, e.analysis.geometry, e.analysis.cloud, e.camera.window(), e.comparator()}
	// Rings come first, since they add their rows to those that a thinned cloud shows.
	evidence, ball, moving := p.evidence(), p.ball(), p.learned(now)
	if e.selected != noRow {
		ring := p.rings([]int{e.selected}, "", scene.Ink)
		ring.Size, ring.Unsaved = ring.Size+7, true
		moving = append(moving, ring)
	}
	panel := p.panel()
	origin := draw.Origin()
	origin.Name, origin.Points[0] = "origin", p.origin(p.cloud.Points.Dim)
	panel.Add(slices.Concat(p.dots(), evidence, ball, []scene.Mark{origin})...)
	// Labels avoid only the last learned line, or they would hop about as it plays.
	gauges := p.gauges(slices.Concat(panel.Marks, p.learned(e.analysis.at(wholeRun))), moving)
	panel.Add(append(moving, gauges...)...)
	return panel
}

// dotSize is smaller where the points crowd into a small part of the picture.
func (p picture) dotSize() float64 {
	size := p.cloud.DotSize()
	if area := (p.spread.Width() / p.perPixel) * (p.spread.Height() / p.perPixel / p.stretch); area < 200*float64(len(p.cloud.Shown)) {
		return max(size-2, 6)
	}
	return size
}

func (p picture) rings(rows []int, name string, color scene.Color) scene.Mark {
	rings := p.cloud.Rings(p.view, rows, name, color)
	rings.Size = min(rings.Size, p.dotSize()+8)
	return rings
}

func (p picture) dots() []scene.Mark {
	return wire.Dots(p.cloud, p.cloud.Shown, p.dotSize(), func(row int) scene.Point { return p.view.Project(p.cloud.Points.Row(row)) })
}

func (p picture) sliced() bool { return draw.Sliced(p.geometry, p.view) }

// partial reports whether the picture leaves out features.
func (p picture) partial() bool { return p.cloud.Points.Dim > 2 }

// evidence draws the best separator and its slab, or why there is none.
func (p picture) evidence() []scene.Mark {
	g := p.geometry
	if g.LostInRounding() {
		return draw.Hulls(p.cloud, p.view)
	}
	if p.comparator != nil {
		return p.debts()
	}
	if witness := g.Witness(); witness != nil {
		p.cloud.Keep(witness.Rows)
		if g.Space() == perceptron.ThroughOrigin {
			return draw.OriginWitness(p.cloud, p.view, witness)
		}
		marks := draw.Witness(p.cloud, p.view, witness)
		marks[0].Name, marks[1].Name = "hull", "hull" // The colours tell whose.
		return marks
	}
	if g.Verdict() != perceptron.Separable {
		return nil
	}
	best, slab := p.view.Slice(g.Separator()), "margin γ"
	if p.sliced() || p.partial() {
		slab = "slice of the margin"
	}
	marks := []scene.Mark{draw.Stroke(best, p.window, "best separator w*", scene.Best)}
	marks = append(marks, draw.Slab(best, g.Gamma(), p.window, slab)...)
	return append(marks, p.rings(g.Support(), "support point", scene.Best))
}

// learned draws training's plane, and the update that made it.
func (p picture) learned(now moment) []scene.Mark {
	line := p.view.Slice(now.plane)
	marks := draw.Sides(line, p.window)
	for i := range marks {
		marks[i].Opacity = 0.05
	}
	marks = append(marks, draw.Stroke(line, p.window, "learned w", scene.Ink))
	if !p.stretched() {
		marks = append(marks, draw.Normal(line, p.window, "", scene.Ink, p.cloud.Drawn(p.view)...))
	}
	if now.update != nil {
		before := draw.Stroke(p.view.Slice(now.update.Before), p.window, "w before", scene.Muted)
		before.Width, before.Dash = 1.5, scene.Dashed
		ring := p.rings([]int{now.update.Row}, "the mistake", scene.Gold)
		ring.Width, ring.Size = 3, ring.Size+3
		marks = append(marks, before, ring)
	}
	return marks
}

// ball draws the ball and the point that decides it, and for lifted points the line that they lie on.
func (p picture) ball() []scene.Mark {
	farthest := draw.Farthest(p.farthest(), p.dotSize())
	if p.stretched() {
		return []scene.Mark{farthest}
	}
	points, radius := p.cloud.Points, ballRadius(p.geometry, p.view)
	name := "ball of radius R"
	switch {
	case p.partial():
		name = "outline of the ball"
	case p.sliced():
		name = "slice of the ball"
	}
	outline := p.disc(p.origin(points.Dim), radius)
	marks := []scene.Mark{{Kind: scene.Area, Name: name, Color: scene.Ball, Opacity: 0.03, Width: 1.5, Points: outline}}
	if p.view.Lifted {
		marks = append(marks, draw.Stroke(draw.Line{B: 1, C: -p.geometry.Space().X0()}, p.window, "", scene.Rule))
		marks[1].Width = 1
	}
	return append(marks, farthest)
}

// farthest returns where the point that decides R is drawn.
func (p picture) farthest() scene.Point {
	return p.view.Project(p.cloud.Points.Row(draw.FarthestRow(p.cloud.Points)))
}

// disc returns the outline of the ball about a centre. On a line it is an interval.
func (p picture) disc(center scene.Point, radius float64) []scene.Point {
	if p.view.Flat() {
		half := 24 * p.perPixel
		left, right := max(-radius, p.window.Min.X-half), min(radius, p.window.Max.X+half)
		return scene.Rect{Min: scene.Point{X: left, Y: -half}, Max: scene.Point{X: right, Y: half}}.Corners()
	}
	// A projection moves the origin only up or down.
	window := p.window
	window.Min.Y, window.Max.Y = window.Min.Y-center.Y, window.Max.Y-center.Y
	outline := draw.Disc(radius, window)
	for i := range outline {
		outline[i].Y += center.Y
	}
	return outline
}

func distance(p, q scene.Point) float64 { return dense.Norm([]float64{p.X - q.X, p.Y - q.Y}) }
