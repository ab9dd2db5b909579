package draw

import (
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Sliced reports whether a view shows only the slice at x₀ of a geometry's space.
func Sliced(g *perceptron.Geometry, view View) bool {
	return g.Space() != perceptron.ThroughOrigin && !view.Lifted
}

// BallRadius returns the radius that a geometry's ball has in a view.
func BallRadius(g *perceptron.Geometry, view View) float64 {
	if Sliced(g, view) {
		return SliceRadius(g.R(), g.Space().X0())
	}
	return g.R()
}

// Geometry draws the ball and the farthest point, and for a separable set w*, the slab of half-width γ
// around it and the support points. In a slice, their names say that they are slices.
func Geometry(g *perceptron.Geometry, c *Cloud, view View, window scene.Rect) []scene.Mark {
	ball, slab := "ball, R = "+scene.Number(g.R()), "margin, γ = "+scene.Number(g.Gamma())
	if Sliced(g, view) {
		ball, slab = "slice of the "+ball, "slice of the "+slab
	}
	radius := BallRadius(g, view)
	marks := Ball(radius, ball)
	marks[0].Points = Disc(radius, window)
	if view.Flat() { // On a line, a ball is an interval.
		reach := 2 * window.Height()
		marks[0].Points = scene.Rect{Min: scene.Point{X: -radius, Y: -reach}, Max: scene.Point{X: radius, Y: reach}}.Corners()
	}
	farthest := FarthestRow(c.Points)
	c.Keep([]int{farthest})
	marks = append(marks, Farthest(view.Project(c.Points.Row(farthest)), c.DotSize()))
	if g.Verdict() != perceptron.Separable {
		return marks
	}
	best := view.Slice(g.Separator())
	marks = append(marks, Stroke(best, window, "best separator w*", scene.Best))
	marks = append(marks, Slab(best, g.Gamma(), window, slab)...)
	return append(marks, c.Rings(view, g.Support(), "support point", scene.Best))
}

// FarthestRow returns the row that decides R.
func FarthestRow(points dense.Points) (row int) {
	scale, most := dense.UnitScale(dense.MaxAbs(points.X)), 0.0
	for i := range points.Len() {
		square := 0.0
		for _, v := range points.Row(i) {
			square += float64((v * scale) * (v * scale))
		}
		if square > most {
			row, most = i, square
		}
	}
	return row
}

// Farthest frames the point that decides R, which is drawn at a place with a
// diameter. The frame is no ring, since that point may be a support point too.
func Farthest(at scene.Point, dotSize float64) scene.Mark {
	return scene.Mark{
		Kind: scene.Dots, Name: "farthest: decides R", Color: scene.Ball, Shape: scene.Corners,
		Width: 2, Size: dotSize + 14, Points: []scene.Point{at},
	}
}

// Bound writes (R/γ)² for a reader. It is never rounded up to a number of
// mistakes that the theorem does not allow.
func Bound(g *perceptron.Geometry) string { return roundedBound(g.Bound(), g.MaxMistakes()) }

// Hulls draws the convex hull of each class.
func Hulls(c *Cloud, view View) []scene.Mark {
	members := make([][]scene.Point, len(c.Classes))
	for row, p := range c.Project(view) {
		members[c.Class(row)] = append(members[c.Class(row)], p)
	}
	marks := make([]scene.Mark, len(members))
	for i, points := range members {
		color, _ := scene.Class(i)
		marks[i] = hullMark(points, "hull of "+c.Classes[i], color)
	}
	return marks
}

func hullMark(points []scene.Point, name string, color scene.Color) scene.Mark {
	return scene.Mark{Kind: scene.Area, Name: name, Color: color, Opacity: 0.14, Width: 1.2, Points: Hull(points)}
}

// Witness draws why no plane with a bias separates a set: the hulls of the two
// classes, a point that lies in both, and the rows that it is a mix of.
func Witness(c *Cloud, view View, witness *perceptron.Mix) []scene.Mark {
	return append(Hulls(c, view), mix(c, view, witness, c.Project(view))...)
}

// OriginWitness draws why no plane through the origin separates a set: with the
// points labelled −1 mirrored in it, the origin lies in the hull of all.
func OriginWitness(c *Cloud, view View, witness *perceptron.Mix) []scene.Mark {
	signed := Signed(c, view)
	marks := mix(c, view, witness, signed)
	mirrored := scene.Mark{Kind: scene.Dots, Name: "−x for " + c.Classes[1], Color: scene.Muted, Shape: scene.ThinCross, Width: 1, Size: 6}
	for _, row := range c.Shown {
		if c.Class(row) == 1 {
			mirrored.Points = append(mirrored.Points, signed[row])
		}
	}
	return append([]scene.Mark{mirrored, hullMark(signed, "hull of all y·x", scene.Muted)}, marks...)
}

// Signed returns where y·x lies in a view, for every row.
func Signed(c *Cloud, view View) []scene.Point {
	points := c.Project(view)
	for row, y := range c.Points.Y {
		points[row] = scene.Point{X: y * points[row].X, Y: y * points[row].Y}
	}
	return points
}

// mix draws a witness tied to its rows, which lie at the given places.
func mix(c *Cloud, view View, witness *perceptron.Mix, places []scene.Point) []scene.Mark {
	const name = "points that mix to it"
	at := view.Project(witness.Point)
	c.Keep(witness.Rows)
	rings := c.Rings(view, witness.Rows, name, scene.Accent)
	rings.Points = nil
	ties := scene.Mark{Kind: scene.Line, Name: name, Color: scene.Accent, Width: 1.2, Dash: scene.Dotted}
	for _, row := range witness.Rows {
		rings.Points = append(rings.Points, places[row])
		ties.AddPath(places[row], at)
	}
	cross := WitnessAt(at)
	cross.Tips = []string{"witness\n" + scene.Vector(witness.Point, 6)}
	return []scene.Mark{cross, rings, ties}
}

// WitnessAt marks the place of a witness.
func WitnessAt(at scene.Point) scene.Mark {
	return scene.Mark{Kind: scene.Dots, Name: "witness", Color: scene.Accent, Shape: scene.ThinCross, Width: 2.5, Size: 14, Points: []scene.Point{at}}
}
