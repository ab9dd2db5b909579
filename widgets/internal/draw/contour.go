package draw

import (
	"math"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// A Map is a window divided into regions by a function that can only be sampled.
// A region smaller than one cell of the grid, a hundredth of the window's width,
// may be missed.
type Map struct {
	window  scene.Rect
	region  func(scene.Point) int
	samples []int
}

// A node is a place on the grid. The grid reaches beyond the window on every side.
type node struct{ i, j int }

const (
	mapColumns = 100
	mapRows    = 70
	mapBorder  = 2 // the outermost nodes are in no region, which closes every outline
)

// NewMap samples region over the window.
func NewMap(window scene.Rect, region func(scene.Point) int) *Map {
	m := &Map{window: window, region: region}
	for j := -mapBorder; j <= mapRows+mapBorder; j++ {
		for i := -mapBorder; i <= mapColumns+mapBorder; i++ {
			sample := math.MinInt
			if min(i, j) > -mapBorder && max(i-mapColumns, j-mapRows) < mapBorder {
				sample = region(m.place(scene.Point{X: float64(i), Y: float64(j)}))
			}
			m.samples = append(m.samples, sample)
		}
	}
	return m
}

// place turns grid coordinates into data coordinates.
func (m *Map) place(p scene.Point) scene.Point {
	return scene.Point{
		X: m.window.Min.X + float64(m.window.Width()*(p.X/float64(mapColumns))),
		Y: m.window.Min.Y + float64(m.window.Height()*(p.Y/float64(mapRows))),
	}
}

func (m *Map) at(n node) int {
	return m.samples[(n.j+mapBorder)*(mapColumns+2*mapBorder+1)+n.i+mapBorder]
}

// Resolves reports whether the map shows the region that a point of its window is in.
func (m *Map) Resolves(p scene.Point) bool {
	if !m.window.Contains(p) {
		return true
	}
	i, j := (p.X-m.window.Min.X)/m.window.Width()*mapColumns, (p.Y-m.window.Min.Y)/m.window.Height()*mapRows
	if math.IsNaN(i + j) {
		return true
	}
	n, region := node{int(i), int(j)}, m.region(p)
	return m.at(n) == region || m.at(node{n.i + 1, n.j}) == region ||
		m.at(node{n.i, n.j + 1}) == region || m.at(node{n.i + 1, n.j + 1}) == region
}

// HasPlain reports whether region 0 has an inside, and is not only a line between the others.
func (m *Map) HasPlain() bool {
	for j := range mapRows {
		for i := range mapColumns {
			if m.at(node{i, j}) == 0 && m.at(node{i + 1, j}) == 0 && m.at(node{i, j + 1}) == 0 && m.at(node{i + 1, j + 1}) == 0 {
				return true
			}
		}
	}
	return false
}

// Shade returns a region, tinted, and the line that divides it from the other
// regions. Region 0 is none of those: where a score only fades to 0, as a
// kernel's does far from all points, there is no boundary.
func (m *Map) Shade(region int, color scene.Color) (area, outline scene.Mark) {
	area = scene.Mark{Kind: scene.Area, Color: color, Opacity: Tint}
	outline = scene.Mark{Kind: scene.Line, Color: scene.Ink, Width: 2}
	for _, crossings := range m.loops(region) {
		for _, path := range crossings.divides.Paths() {
			outline.AddPath(m.smoothed(path)...)
		}
		loop := m.smoothed(crossings.all)
		// One polygon visits every loop and returns the way it came. Holes
		// wind the other way, so they stay empty.
		area.Points = append(area.Points, loop...)
		area.Points = append(area.Points, area.Points[0])
	}
	return area, outline
}

// A loop is a closed edge of a region, in grid coordinates.
type loop struct {
	all     []scene.Point
	divides scene.Mark // the same points, with gaps where region 0 lies beyond
}

// smoothed returns a path in data coordinates, without the points that add nothing.
func (m *Map) smoothed(path []scene.Point) []scene.Point {
	path = simplify(path)
	for k, p := range path {
		path[k] = m.place(p)
	}
	return path
}

// loops follows the edge of a region by marching squares. Each loop is closed,
// and has the region on its left.
func (m *Map) loops(region int) []loop {
	var loops []loop
	seen := map[[2]node]bool{}
	for j := -mapBorder; j < mapRows+mapBorder; j++ {
		for i := -mapBorder; i < mapColumns+mapBorder; i++ {
			in, out := node{i + 1, j}, node{i, j}
			if m.at(in) != region || m.at(out) == region || seen[[2]node{in, out}] {
				continue
			}
			var l loop
			for ; !seen[[2]node{in, out}]; in, out = m.advance(region, in, out) {
				seen[[2]node{in, out}] = true
				p := m.crossing(region, in, out)
				if l.all = append(l.all, p); !m.divides(in, out) {
					p = scene.Gap
				}
				l.divides.Points = append(l.divides.Points, p)
			}
			l.all, l.divides.Points = append(l.all, l.all[0]), append(l.divides.Points, l.divides.Points[0])
			loops = append(loops, l)
		}
	}
	return loops
}

// divides reports whether another region than 0 lies beyond an edge. The boundary
// itself has a score of 0, and may pass through the node just outside.
func (m *Map) divides(in, out node) bool {
	beyond := m.at(out)
	if beyond == 0 {
		beyond = m.at(node{2*out.i - in.i, 2*out.j - in.j})
	}
	return beyond != 0 && beyond != math.MinInt
}

// advance steps to the next pair of neighbours that the edge passes between.
func (m *Map) advance(region int, in, out node) (node, node) {
	di, dj := in.j-out.j, out.i-in.i
	aheadIn, aheadOut := node{in.i + di, in.j + dj}, node{out.i + di, out.j + dj}
	switch {
	case m.at(aheadIn) != region:
		return in, aheadIn
	case m.at(aheadOut) == region:
		return aheadOut, out
	}
	return aheadIn, aheadOut
}

// crossing finds the edge between two nodes by bisection, which unlike
// interpolation also suits a score that jumps. It returns grid coordinates.
func (m *Map) crossing(region int, in, out node) scene.Point {
	inside, outside := scene.Point{X: float64(in.i), Y: float64(in.j)}, scene.Point{X: float64(out.i), Y: float64(out.j)}
	if m.at(out) == math.MinInt {
		return outside
	}
	for range 6 {
		if middle := Between(inside, outside, 0.5); m.region(m.place(middle)) == region {
			inside = middle
		} else {
			outside = middle
		}
	}
	return Between(inside, outside, 0.5)
}

// simplify drops the points of a path that lie within a small part of a cell of
// the line through their neighbours (Douglas and Peucker).
func simplify(path []scene.Point) []scene.Point {
	const tolerance = 0.04
	first, last := path[0], path[len(path)-1]
	length := math.Hypot(last.X-first.X, last.Y-first.Y)
	farthest, most := 0, tolerance
	for i, p := range path {
		distance := math.Hypot(p.X-first.X, p.Y-first.Y)
		if length > 0 {
			distance = math.Abs(turn(first, last, p)) / length
		}
		if distance > most {
			farthest, most = i, distance
		}
	}
	if farthest == 0 {
		return []scene.Point{first, last}
	}
	return append(simplify(path[:farthest+1]), simplify(path[farthest:])[1:]...)
}
