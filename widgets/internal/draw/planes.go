package draw

import (
	"math"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Tint is the opacity of a shaded region.
const Tint = 0.11

// Sides shades the two sides of a line in the colours of the classes that they
// predict. Where every score is 0 it shades nothing.
func Sides(line Line, window scene.Rect) []scene.Mark {
	side := func(l Line, color scene.Color) scene.Mark {
		return Endless(scene.Mark{Kind: scene.Area, Color: color, Opacity: Tint}, window, func(w scene.Rect) []scene.Point { return l.Clip(w.Corners()) })
	}
	return []scene.Mark{side(line, scene.Positive), side(line.Flipped(), scene.Negative)}
}

// Stroke draws a line across a window.
func Stroke(line Line, window scene.Rect, name string, color scene.Color) scene.Mark {
	return Endless(scene.Mark{Kind: scene.Line, Name: name, Color: color, Width: 2}, window, line.Across)
}

// Normal draws a short arrow from a line towards its positive side: the direction
// of w, though not its length. It stands where it is farthest from the points to avoid.
func Normal(line Line, window scene.Rect, name string, color scene.Color, avoid ...scene.Point) scene.Mark {
	arrow := scene.Mark{Kind: scene.Arrow, Name: name, Color: color, Width: 1.5}
	ends := line.Across(window)
	if len(ends) != 2 {
		return arrow
	}
	length, direction, best := min(window.Width()/16, window.Height()/3), line.unit(), -1.0
	for _, share := range []float64{0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9} {
		tail := Between(ends[0], ends[1], share)
		tip := scene.Point{X: tail.X + float64(length*direction.A), Y: tail.Y + float64(length*direction.B)}
		middle, clearance := Between(tail, tip, 0.5), 2*length
		for _, p := range avoid {
			clearance = min(clearance, max(math.Abs(p.X-middle.X), math.Abs(p.Y-middle.Y)))
		}
		if clearance > best && window.Contains(tip) {
			arrow.Points, best = []scene.Point{tail, tip}, clearance
		}
	}
	return arrow
}

// Slab shades the strip where a line's score is within ±half, and draws its edges.
func Slab(line Line, half float64, window scene.Rect, name string) []scene.Mark {
	upper, lower := line.Level(half), line.Level(-half)
	strip := func(w scene.Rect) []scene.Point { return upper.Flipped().Clip(lower.Clip(w.Corners())) }
	edges := func(w scene.Rect) []scene.Point {
		var m scene.Mark
		m.AddPath(upper.Across(w)...)
		m.AddPath(lower.Across(w)...)
		return m.Points
	}
	return []scene.Mark{
		Endless(scene.Mark{Kind: scene.Area, Name: name, Color: scene.Best, Opacity: 0.16}, window, strip),
		Endless(scene.Mark{Kind: scene.Line, Name: name, Color: scene.Best, Width: 1, Dash: scene.Dashed}, window, edges),
	}
}

// Ball draws the disc of a radius about the origin, and the origin itself.
func Ball(radius float64, name string) []scene.Mark {
	return []scene.Mark{
		{Kind: scene.Area, Name: name, Color: scene.Ball, Opacity: 0.05, Width: 1.5, Points: Circle(radius)},
		Origin(),
	}
}

// Origin marks the origin.
func Origin() scene.Mark {
	return scene.Mark{
		Kind: scene.Dots, Color: scene.Muted, Shape: scene.ThinPlus, Width: 1, Size: 12,
		Points: []scene.Point{{}}, Tips: []string{"the origin"},
	}
}

// SliceRadius returns the radius of the slice at x0 of the ball of radius r.
func SliceRadius(r, x0 float64) float64 { return math.Sqrt(max(r-x0, 0)) * math.Sqrt(r+x0) }

// Segment draws a straight line between two points.
func Segment(from, to scene.Point, name string, color scene.Color, dash scene.Dash) scene.Mark {
	return scene.Mark{Kind: scene.Line, Name: name, Color: color, Width: 1.5, Dash: dash, Points: []scene.Point{from, to}}
}

// Label sets text beside a point, offset in pixels to the right and up.
func Label(at scene.Point, text string, color scene.Color, right, up float64) scene.Mark {
	return scene.Mark{
		Kind: scene.Labels, Color: color, Points: []scene.Point{at}, Tips: []string{text},
		Offset: scene.Point{X: right, Y: up},
	}
}

// Measure draws a distance, with its name beside it.
func Measure(from, to scene.Point, name string, color scene.Color) []scene.Mark {
	across := Line{A: from.Y - to.Y, B: to.X - from.X}.unit()
	label := Label(Between(from, to, 0.4), name, color, 7*across.A, 11*across.B)
	return []scene.Mark{Segment(from, to, "", color, scene.Solid), label}
}

// InnerEdges outlines a polygon, but for the edges that lie along the window's.
func InnerEdges(polygon []scene.Point, window scene.Rect, name string) scene.Mark {
	edges := scene.Mark{Kind: scene.Line, Name: name, Color: scene.Ink, Width: 1.5}
	onEdge := func(a, b, low, high float64) bool { return a == b && (a == low || a == high) }
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		if !onEdge(p.X, q.X, window.Min.X, window.Max.X) && !onEdge(p.Y, q.Y, window.Min.Y, window.Max.Y) {
			edges.AddPath(p, q)
		}
	}
	return edges
}
