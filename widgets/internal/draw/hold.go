package draw

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// leastShare is how little of a shared axis a frame's own axis may take.
const leastShare = 1.0 / 12

// HoldStill gives the same axes to as long runs of the frames as it can, and
// reports whether that is one run. It replaces the frames' panels.
func HoldStill(frames []*scene.Scene) (held bool) {
	held = true
	for i := 0; slices.ContainsFunc(frames, func(s *scene.Scene) bool { return i < len(s.Panels) }); i++ {
		var panels []*scene.Panel
		for _, s := range frames {
			if i < len(s.Panels) {
				panels = append(panels, &s.Panels[i])
			}
		}
		inGrid := slices.ContainsFunc(frames, func(s *scene.Scene) bool { return s.Columns > 0 })
		for len(panels) > 0 {
			shared, n := sharedAxes(panels, inGrid)
			for _, p := range panels[:n] {
				*p = Reframed(*p, shared)
			}
			panels, held = panels[n:], held && n == len(panels)
		}
	}
	return held
}

// sharedAxes returns axes that suit the first n of the panels. Those of a grid
// stay as they are, since a row or a column of it has its labels only once.
func sharedAxes(panels []*scene.Panel, inGrid bool) (shared scene.Panel, n int) {
	fixed := make([]bool, len(panels))
	shared, fixed[0] = *panels[0], inGrid || isFixed(panels[0])
	narrowest, widest := shared.Shape(), shared.Shape()
	for n = 1; n < len(panels); n++ {
		next, wider := panels[n], shared
		if next.Equal != shared.Equal || !alike(next.X, shared.X) || !alike(next.Y, shared.Y) {
			break
		}
		fixed[n], wider.X, wider.Y = inGrid || isFixed(next), joined(shared.X, next.X), joined(shared.Y, next.Y)
		for i, p := range panels[:n+1] {
			if fixed[i] && p.Window() != wider.Window() || min(shareOf(p.X, wider.X), shareOf(p.Y, wider.Y)) < leastShare {
				return shaped(shared, narrowest, widest), n
			}
		}
		shared, narrowest, widest = wider, min(narrowest, next.Shape()), max(widest, next.Shape())
	}
	return shaped(shared, narrowest, widest), n
}

// shaped widens a window of equal scales to a shape that its frames had.
func shaped(p scene.Panel, narrowest, widest float64) scene.Panel {
	if p.Equal && (p.Shape() < 0.99*narrowest || p.Shape() > 1.01*widest) {
		window := Around(p.Window(), 0, narrowest, widest)
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = window.Min.X, window.Max.X, window.Min.Y, window.Max.Y
	}
	return p
}

func alike(a, b scene.Axis) bool {
	return [3]bool{a.Log, a.Hidden, a.Reversed} == [3]bool{b.Log, b.Hidden, b.Reversed} && a.Name == b.Name && slices.Equal(a.Labels, b.Labels)
}

func joined(a, b scene.Axis) scene.Axis {
	if !slices.Equal(a.At, b.At) && a.Labels == nil {
		a.At = nil
	}
	a.Min, a.Max, a.Whole = min(a.Min, b.Min), max(a.Max, b.Max), a.Whole && b.Whole
	return a
}

func shareOf(part, whole scene.Axis) float64 {
	return math.Abs(whole.Share(part.Max) - whole.Share(part.Min))
}

// isFixed reports whether a panel must keep its window: the user chose it, or a
// mark ends at its edge and is not known beyond, as a sampled boundary is not.
// In a chart only the top edge counts, since bars and curves start at the others.
func isFixed(p *scene.Panel) bool {
	atEdge := func(share float64) bool { return math.Abs(share-0.5) > 0.5-1e-9 }
	cut := func(at scene.Point) bool {
		across, up := p.X.Share(at.X), p.Y.Share(at.Y)
		return up > 1-1e-9 || p.Equal && (atEdge(across) || atEdge(up))
	}
	return p.Limited || slices.ContainsFunc(p.Marks, func(m scene.Mark) bool {
		return m.Kind <= scene.Line && m.Within == nil && !isGuide(m) && slices.ContainsFunc(m.Points, cut)
	})
}

// isGuide reports whether a mark is one level or upright line, such as marks a median.
func isGuide(m scene.Mark) bool {
	return m.Kind == scene.Line && m.Width > 0 && len(m.Points) == 2 && (m.Points[0].X == m.Points[1].X || m.Points[0].Y == m.Points[1].Y)
}

// Reframed returns a panel on the axes of another. Marks that ran to the old edge run to the new one.
func Reframed(p, axes scene.Panel) scene.Panel {
	was := p.Window()
	p.X, p.Y, p.Equal, p.Aspect = axes.X, axes.Y, axes.Equal, axes.Aspect
	now := p.Window()
	if now == was {
		return p
	}
	p.Marks = slices.Clone(p.Marks)
	for i, m := range p.Marks {
		switch {
		case m.Within != nil:
			p.Marks[i].Points = m.Within(now)
		case isGuide(m) && m.Points[1].Y == was.Max.Y:
			p.Marks[i].Points = []scene.Point{m.Points[0], {X: m.Points[1].X, Y: now.Max.Y}}
		case isGuide(m) && m.Points[0].X == was.Min.X && m.Points[1].X == was.Max.X:
			p.Marks[i].Points = []scene.Point{{X: now.Min.X, Y: m.Points[0].Y}, {X: now.Max.X, Y: m.Points[1].Y}}
		}
	}
	return p
}

// Endless returns a mark that has no end, as far as it shows in a window.
func Endless(look scene.Mark, window scene.Rect, within func(scene.Rect) []scene.Point) scene.Mark {
	look.Points, look.Within = within(window), within
	return look
}
