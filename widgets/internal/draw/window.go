package draw

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Bounds returns the smallest window that holds the finite points, or the
// origin if there are none.
func Bounds(points ...scene.Point) (box scene.Rect) {
	if first := slices.IndexFunc(points, scene.Point.Finite); first >= 0 {
		box = scene.Rect{Min: points[first], Max: points[first]}
	}
	for _, p := range points {
		if p.Finite() {
			box.Min = scene.Point{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
			box.Max = scene.Point{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
		}
	}
	return box
}

// Around returns a window that holds box with some room to spare, and whose
// width over its height is between narrowest and widest.
func Around(box scene.Rect, room, narrowest, widest float64) scene.Rect {
	size := max(box.Width(), box.Height())
	if size == 0 {
		size = 4 * max(1, 1e-3*math.Abs(box.Min.X), 1e-3*math.Abs(box.Min.Y))
		room = max(room, 0.25)
	}
	// A window must be many roundings wide, or its own corners would coincide.
	spare := max(float64(2*room*size), 1e-12*math.Abs(box.Min.X), 1e-12*math.Abs(box.Min.Y))
	width, height := box.Width()+spare, box.Height()+spare
	width, height = max(width, height*narrowest), max(height, width/widest)
	middle := Between(box.Min, box.Max, 0.5)
	return scene.Rect{
		Min: scene.Point{X: middle.X - width/2, Y: middle.Y - height/2},
		Max: scene.Point{X: middle.X + width/2, Y: middle.Y + height/2},
	}
}

// Box returns the bounds of all the points in a view, and shows those that set them.
func (c *Cloud) Box(view View) scene.Rect {
	places := c.Project(view)
	box := Bounds(places...)
	c.keepOutliers(places, box)
	return box
}

// Window returns a window on all the points and on any others given.
func (c *Cloud) Window(view View, others ...scene.Point) scene.Rect {
	box := c.Box(view)
	return c.around(view, Bounds(append([]scene.Point{box.Min, box.Max}, others...)...))
}

func (c *Cloud) around(view View, box scene.Rect) scene.Rect {
	room := 0.07
	if c.Points.Len() <= fewPoints {
		room = 0.3 // With few points, the lines between them are the subject.
	}
	if view.Flat() {
		return Around(box, room/2, 6, 6)
	}
	return Around(box, room, 1.25, 2)
}

// WindowNear returns a window on all the points that also reaches each of the
// lines that pass close enough to leave the points a good share of it.
func (c *Cloud) WindowNear(view View, lines ...Line) scene.Rect {
	return c.around(view, reaching(c.Box(view), lines))
}

func reaching(box scene.Rect, lines []Line) scene.Rect {
	middle, reach := Between(box.Min, box.Max, 0.5), 1.01*math.Hypot(box.Width(), box.Height())
	points := []scene.Point{box.Min, box.Max}
	for _, line := range lines {
		if math.Abs(line.unit().At(middle)) <= reach {
			points = append(points, line.Foot(middle))
		}
	}
	return Bounds(points...)
}

// Panel returns an empty panel like that of WindowNear, for a picture in which
// sides matter more than distances. Its scales are equal, unless that would
// flatten the points to a streak.
func (c *Cloud) Panel(view View, lines ...Line) scene.Panel {
	return c.PanelOf(view, c.Box(view), lines...)
}

// PanelOf is Panel for a box that holds more than the points.
func (c *Cloud) PanelOf(view View, box scene.Rect, lines ...Line) scene.Panel {
	const shape = 1.7
	if !view.Streak(box, c.Points.Len()) {
		return view.Panel(c.around(view, reaching(box, lines)))
	}
	// Frame the points in units that give their box the panel's shape.
	unitX, unitY := box.Width()/shape, box.Height()
	scaled := make([]Line, len(lines))
	for i, l := range lines {
		l = l.unit()
		scaled[i] = Line{l.A * unitX, l.B * unitY, l.At(box.Min)}
	}
	window := c.around(view, reaching(scene.Rect{Max: scene.Point{X: shape, Y: 1}}, scaled))
	back := func(p scene.Point) scene.Point {
		return scene.Point{X: box.Min.X + float64(p.X*unitX), Y: box.Min.Y + float64(p.Y*unitY)}
	}
	p := view.Panel(scene.Rect{Min: back(window.Min), Max: back(window.Max)})
	p.Equal, p.Aspect = false, window.Width()/window.Height()
	return p
}

// Span returns an axis that holds the values with some room to spare. It leaves
// out those that it cannot show: infinite ones, and on a log axis those that
// are not positive. A linear axis whose least value is 0 starts there.
func Span(name string, log bool, values ...float64) scene.Axis {
	axis := padded(name, log, values)
	if !log && slices.Contains(values, 0) && !slices.ContainsFunc(values, func(v float64) bool { return v < 0 }) {
		axis.Min = 0
	}
	return axis
}

// Padded returns a linear axis that holds the values, with room at both ends.
func Padded(name string, values ...float64) scene.Axis { return padded(name, false, values) }

func padded(name string, log bool, values []float64) scene.Axis {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if log {
			v = math.Log(v)
		}
		if math.Abs(v) <= math.MaxFloat64 {
			low, high = min(low, v), max(high, v)
		}
	}
	if low > high {
		low, high = 0, 0
	}
	room := max(float64(0.05*(high-low)), 1e-12*math.Abs(low))
	if low == high {
		room = max(room, 1)
	}
	axis := scene.Axis{Name: name, Min: low - room, Max: high + room, Log: log}
	if log {
		axis.Min, axis.Max = max(math.Exp(axis.Min), 1e-307), math.Exp(axis.Max)
	}
	axis.Min, axis.Max = max(axis.Min, -math.MaxFloat64), min(axis.Max, math.MaxFloat64)
	return axis
}
