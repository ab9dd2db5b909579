package scene

import (
	"cmp"
	"iter"
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// A Point is a place in data coordinates.
type Point struct{ X, Y float64 }

// Gap separates the paths of one mark. Any point that is not finite does.
var Gap = Point{math.NaN(), math.NaN()}

// Finite reports whether the point can be drawn.
func (p Point) Finite() bool { return dense.Finite(p.X) && dense.Finite(p.Y) }

// A Rect is a window on the plane.
type Rect struct{ Min, Max Point }

// Width returns the horizontal extent.
func (r Rect) Width() float64 { return r.Max.X - r.Min.X }

// Height returns the vertical extent.
func (r Rect) Height() float64 { return r.Max.Y - r.Min.Y }

// Corners returns the window as a polygon, anticlockwise.
func (r Rect) Corners() []Point {
	return []Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// Contains reports whether p is in the window or on its edge.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Overlaps reports whether two windows share any area.
func (r Rect) Overlaps(other Rect) bool {
	across := r.Min.X < other.Max.X && other.Min.X < r.Max.X
	return across && r.Min.Y < other.Max.Y && other.Min.Y < r.Max.Y
}

// A Kind says how a mark's points are drawn. Later kinds lie over earlier ones.
type Kind uint8

// The kinds of mark.
const (
	Area   Kind = iota // each path is a filled polygon, outlined if Width > 0
	Line               // each path is a polyline
	Dots               // each point is a Shape
	Arrow              // each path is a tail and a tip
	Labels             // each point carries the text in Tips
	Spots              // each point is an unseen square that has a tooltip
)

// A Dash is a pattern of stroke.
type Dash uint8

// The patterns of stroke.
const (
	Solid Dash = iota
	Dashed
	Dotted
	DashDot
)

// Pattern returns the lengths of the strokes and spaces, in pixels.
func (d Dash) Pattern() []float64 {
	return [][]float64{nil, {6, 4}, {2, 3}, {9, 3, 2, 3}}[d]
}

// A Mark is a set of points drawn in one style.
type Mark struct {
	Kind Kind
	Name string // its entry in the legend; marks may share one, or have none
	// Unlisted leaves it to another mark of its name to stand in the legend.
	Unlisted bool
	Unsaved  bool    // it shows what the reader points at, and is no part of a saved picture
	Points   []Point // for Area, Line and Arrow, paths separated by Gap
	// Within, if set, returns the points for another window. A line or a half-plane has it, since it has no end.
	Within func(Rect) []Point
	Tips   []string // tooltips, one for each dot, or none; a newline breaks the line

	Color   Color
	Opacity float64 // of an area's fill, or of any other mark; 0 means 1
	Width   float64 // of the stroke, in pixels; Dots with a width are hollow
	Dash    Dash
	Shape   Shape
	Size    float64 // a dot's diameter in pixels; 0 means 9
	// Offset moves a label, in pixels to the right and up. The label reads away
	// from its point: one moved left ends there, one moved right starts there.
	Offset Point
}

// Alpha returns the opacity, with its default.
func (m *Mark) Alpha() float64 { return cmp.Or(m.Opacity, 1) }

// Diameter returns the size of a dot, with its default.
func (m *Mark) Diameter() float64 { return cmp.Or(m.Size, 9) }

// Tip returns the ith tooltip, or "".
func (m *Mark) Tip(i int) string {
	if i < len(m.Tips) {
		return m.Tips[i]
	}
	return ""
}

// AddPath appends one more path to the mark.
func (m *Mark) AddPath(path ...Point) {
	if len(path) > 0 {
		m.Points = append(append(m.Points, path...), Gap)
	}
}

// Paths yields each run of finite points, with its index.
func (m *Mark) Paths() iter.Seq2[int, []Point] {
	return func(yield func(int, []Point) bool) {
		index, start := 0, 0
		for i := 0; i <= len(m.Points); i++ {
			if i < len(m.Points) && m.Points[i].Finite() {
				continue
			}
			if i > start {
				if !yield(index, m.Points[start:i]) {
					return
				}
				index++
			}
			start = i + 1
		}
	}
}
