package draw

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// A View lays points of any dimension on the page, by two perpendicular unit
// directions. It never stretches a distance.
type View struct {
	XName, YName string
	// Note says, for a caption, what the view leaves out. It is empty if nothing.
	Note string
	// Lifted is set if the view looks at the augmented points (x, x₀).
	Lifted bool
	// HasGap is set if the view sees a separator edge on, so that even the least height is no rounding.
	HasGap bool

	u, v       []float64   // the directions; v is nil for points on a line
	offset     scene.Point // where x = 0 falls
	turned     bool
	ofFeatures bool
	x0         float64   // of a lifted view
	anchor     []float64 // a point of the slice in which boundaries are drawn
}

// OfFeatures returns the view of features a and b. One feature alone lies on a line.
func OfFeatures(points dense.Points, names []string, a, b int) View {
	view := View{ofFeatures: true, XName: names[a], u: axis(points.Dim, a), anchor: make([]float64, points.Dim)}
	if points.Dim > 1 {
		view.YName, view.v = names[b], axis(points.Dim, b)
	}
	if points.Dim > 2 {
		view.anchor = mean(points)
		view.Note = fmt.Sprintf("The picture shows 2 of the %d features: %s and %s.", points.Dim, names[a], names[b])
	}
	return view
}

// OfPair returns a bare view of features a and b, for drawing points only.
func OfPair(dim, a, b int) View { return View{u: axis(dim, a), v: axis(dim, b)} }

// OfSpread returns the view in which the points are most spread out.
func OfSpread(points dense.Points) View {
	u := mainDirection(points, nil)
	return View{
		XName: "main direction of the points", YName: "second direction",
		Note: fmt.Sprintf("The %d features are projected onto the two directions in which the points spread most.", points.Dim),
		u:    u, v: mainDirection(points, u), anchor: mean(points), turned: true,
	}
}

// OfPlane returns the view that sees a plane edge on, so that each point's
// height is its true distance from it. The plane's w must not be zero.
func OfPlane(points dense.Points, plane perceptron.Plane, name string) View {
	normal := unit(plane.W)
	return View{
		XName: "main direction along the " + name, YName: "signed distance",
		Note: fmt.Sprintf("The %d features are projected onto the normal of the %s and the main direction across it: "+
			"heights are true distances from the %[2]s.", points.Dim, name),
		u: mainDirection(points, normal), v: normal,
		offset: scene.Point{Y: plane.B / dense.Norm(plane.W)}, anchor: mean(points), turned: true,
	}
}

// OfLift returns the view of one feature raised to (x, x₀).
func OfLift(name string, x0 float64) View {
	return View{
		XName: name, YName: "x₀", Lifted: true, x0: x0,
		u: []float64{1}, v: []float64{0}, offset: scene.Point{Y: x0}, anchor: []float64{0},
	}
}

// OfSeparator returns the view, in the geometry's own space, that sees w* edge
// on. R and γ have their true sizes in it. The set must be separable, and have
// two dimensions or more in that space.
func OfSeparator(g *perceptron.Geometry) View {
	points, best := dense.Of(g.Set()), g.Separator()
	view := View{XName: "main direction across w*", YName: "w*·x", turned: true, anchor: make([]float64, points.Dim)}
	subject := fmt.Sprintf("The %d features are", points.Dim)
	if g.Space() == perceptron.ThroughOrigin {
		view.u, view.v = mainDirection(points, best.W), best.W
	} else {
		d, x0 := points.Dim, g.Space().X0()
		across := mainDirection(raised(points, x0), append(slices.Clone(best.W), best.B/x0))
		view.u, view.v, view.offset = across[:d], best.W, scene.Point{X: across[d] * x0, Y: best.B}
		view.Lifted, view.x0, subject = true, x0, "The points ("+scene.Number(x0)+", x) are"
	}
	view.Note = subject + " projected onto w* and the main direction across it: γ and the ball have their true size, " +
		"though a point may look nearer the origin than it is."
	return view
}

// Flat reports whether the view lays all points on one line.
func (v View) Flat() bool { return v.v == nil }

// Turned reports whether the view's axes are other directions than two features.
func (v View) Turned() bool { return v.turned }

// Project returns where a point is drawn.
func (v View) Project(x []float64) scene.Point {
	p := v.Direction(x)
	return scene.Point{X: p.X + v.offset.X, Y: p.Y + v.offset.Y}
}

// ProjectAll returns where each of the points falls.
func (v View) ProjectAll(points dense.Points) []scene.Point {
	places := make([]scene.Point, points.Len())
	for row := range places {
		places[row] = v.Project(points.Row(row))
	}
	return places
}

// Direction returns how a vector, such as w, is drawn.
func (v View) Direction(w []float64) scene.Point {
	if v.Flat() {
		return scene.Point{X: dense.Dot(v.u, w)}
	}
	return scene.Point{X: dense.Dot(v.u, w), Y: dense.Dot(v.v, w)}
}

// Through returns the view with its slice moved to pass through x.
func (v View) Through(x []float64) View {
	if len(x) > 2 {
		v.anchor = x
	}
	return v
}

// Slice returns the line whose score equals the plane's within the view's slice.
func (v View) Slice(plane perceptron.Plane) Line {
	if len(plane.W) == 0 {
		return Line{C: plane.B}
	}
	normal := v.Direction(plane.W)
	if v.Lifted {
		share := plane.B / v.x0 / v.x0 // of the offset, which is x₀ times the direction of its axis
		return Line{A: normal.X + float64(share*v.offset.X), B: normal.Y + float64(share*v.offset.Y)}
	}
	line := Line{A: normal.X, B: normal.Y}
	line.C = plane.Score(v.anchor) - line.At(v.Project(v.anchor))
	return line
}

// Unproject returns the point of the slice that is drawn at p. The view must not be lifted.
func (v View) Unproject(p scene.Point) []float64 {
	x, at := slices.Clone(v.anchor), v.Project(v.anchor)
	dense.AddScaled(x, p.X-at.X, v.u)
	if !v.Flat() {
		dense.AddScaled(x, p.Y-at.Y, v.v)
	}
	return x
}

// Panel returns an empty panel of the window, with the view's axes at equal scales.
func (v View) Panel(window scene.Rect) scene.Panel {
	return scene.Panel{
		X:     scene.Axis{Name: v.XName, Min: window.Min.X, Max: window.Max.X},
		Y:     scene.Axis{Name: v.YName, Min: window.Min.Y, Max: window.Max.Y, Hidden: v.Flat()},
		Equal: true,
	}
}
