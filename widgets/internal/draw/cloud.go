package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// MostPoints is how many points a picture draws before it thins them.
const MostPoints = 1200

// fewPoints is the most points of a set that is small enough to work by hand.
const fewPoints = 12

// A Cloud is the points of a set or a table, ready to be drawn.
type Cloud struct {
	Points   dense.Points
	Features []string
	Classes  []string // as the legend names them
	Shown    []int    // the rows that are drawn, rising
	class    []int    // of each row
}

// OfSet returns the cloud of a set. Class 0 is +1, and class 1 is −1.
func OfSet(set *data.Set) *Cloud {
	positive, negative := set.Classes()
	c := &Cloud{
		Points: dense.Of(set), Features: set.Features(), class: make([]int, set.Len()),
		Classes: []string{signedName(positive, "+1"), signedName(negative, "−1")},
	}
	for i, y := range c.Points.Y {
		if y < 0 {
			c.class[i] = 1
		}
	}
	c.Thin(MostPoints)
	return c
}

func signedName(class, label string) string {
	if strings.ReplaceAll(class, "-", "−") == label {
		return "class " + label
	}
	return class + " (" + label + ")"
}

// OfTable returns the cloud of a table.
func OfTable(table *data.Table) *Cloud {
	c := &Cloud{Features: table.Features(), Classes: table.Classes()}
	dense.MustFit(table.Len(), table.Dim())
	c.Points = dense.Points{Dim: table.Dim(), Y: make([]float64, table.Len())}
	index := map[string]int{}
	for i, class := range c.Classes {
		index[class] = i
	}
	for x, class := range table.All() {
		c.Points.X, c.class = append(c.Points.X, x...), append(c.class, index[class])
	}
	c.Thin(MostPoints)
	return c
}

// Class returns the index in Classes of a row's class.
func (c *Cloud) Class(row int) int { return c.class[row] }

// Thin shows about most points, evenly spaced by row. Each class keeps its
// share, but a rare class does not vanish.
func (c *Cloud) Thin(most int) {
	members := make([][]int, len(c.Classes))
	for row, class := range c.class {
		members[class] = append(members[class], row)
	}
	c.Shown = nil
	for _, rows := range members {
		share := int(int64(most) * int64(len(rows)) / int64(len(c.class)))
		for _, i := range Spread(len(rows), max(share, most/(10*len(members)), 1)) {
			c.Shown = append(c.Shown, rows[i])
		}
	}
	slices.Sort(c.Shown)
}

// Keep shows the given rows too.
func (c *Cloud) Keep(rows []int) {
	for _, row := range rows {
		if i, shown := slices.BinarySearch(c.Shown, row); !shown {
			c.Shown = slices.Insert(c.Shown, i, row)
		}
	}
}

// KeepOutliers shows the points that set a view's axes, and one point of a class
// wherever thinning has left a part of the picture without that class.
func (c *Cloud) KeepOutliers(view View) {
	if len(c.Shown) < len(c.class) {
		c.Box(view)
	}
}

func (c *Cloud) keepOutliers(places []scene.Point, box scene.Rect) {
	if len(c.Shown) == len(c.class) {
		return
	}
	const side = 10 // of the grid of parts
	part := func(share float64) int {
		if !(share > 0) {
			return 0
		}
		return int(min(share*side, side-1))
	}
	covered := make([][side][side]bool, len(c.Classes))
	cover := func(row int) (was bool) {
		p := places[row]
		cell := &covered[c.class[row]][part((p.X-box.Min.X)/box.Width())][part((p.Y-box.Min.Y)/box.Height())]
		was, *cell = *cell, true
		return was
	}
	for _, atEdge := range []func(scene.Point) bool{
		func(p scene.Point) bool { return p.X == box.Min.X }, func(p scene.Point) bool { return p.X == box.Max.X },
		func(p scene.Point) bool { return p.Y == box.Min.Y }, func(p scene.Point) bool { return p.Y == box.Max.Y },
	} {
		if row := slices.IndexFunc(places, atEdge); row >= 0 {
			c.Keep([]int{row})
		}
	}
	for _, row := range c.Shown {
		cover(row)
	}
	// Many classes could fill the parts with more points than thinning took out.
	for row, most := 0, len(c.Shown)+2*side*side; row < len(places) && len(c.Shown) < most; row++ {
		if !cover(row) {
			c.Keep([]int{row})
		}
	}
}

// Note says, for a caption, how the points were thinned. It is empty if they were not.
func (c *Cloud) Note() string {
	if len(c.Shown) == len(c.class) {
		return ""
	}
	return fmt.Sprintf("Thinned: %s of the %s points are drawn, but all of them count.",
		scene.Count(len(c.Shown)), scene.Count(len(c.class)))
}

// Project returns where every row lies in a view, shown or not.
func (c *Cloud) Project(view View) []scene.Point { return view.ProjectAll(c.Points) }

// Drawn returns where the rows that are shown lie in a view.
func (c *Cloud) Drawn(view View) []scene.Point {
	points := make([]scene.Point, len(c.Shown))
	for i, row := range c.Shown {
		points[i] = view.Project(c.Points.Row(row))
	}
	return points
}

// DotSize returns a diameter that suits the number of points shown.
func (c *Cloud) DotSize() float64 {
	switch n := len(c.Shown); {
	case n <= fewPoints:
		return 13
	case n <= 300:
		return 9
	}
	return 6
}

// Dots returns the points in a view, as one mark for each class. If more is not
// nil, it gives a further line for a row's tooltip.
func (c *Cloud) Dots(view View, more func(row int) string) []scene.Mark {
	return c.DotsAt(func(row int) scene.Point { return view.Project(c.Points.Row(row)) }, more)
}

// DotsAt is Dots with each row drawn where place says. Rows of one class that
// fall on one spot share a dot.
func (c *Cloud) DotsAt(place func(row int) scene.Point, more func(row int) string) []scene.Mark {
	type spot struct {
		class int
		at    scene.Point
	}
	marks := make([]scene.Mark, len(c.Classes))
	for i, name := range c.Classes {
		marks[i] = scene.Mark{Kind: scene.Dots, Name: name, Size: c.DotSize(), Opacity: 0.9}
		marks[i].Color, marks[i].Shape = scene.Class(i)
	}
	spots, sharing := make([]spot, len(c.Shown)), map[spot]int{}
	for i, row := range c.Shown {
		spots[i] = spot{c.class[row], place(row)}
		sharing[spots[i]]++
	}
	for i, row := range c.Shown {
		s := spots[i]
		if sharing[s] == 0 {
			continue
		}
		tip := fmt.Sprintf("%s, row %d\n%s", c.Classes[s.class], row, scene.Vector(c.Points.Row(row), 6))
		if more != nil {
			tip += "\n" + more(row)
		}
		if sharing[s] > 1 {
			tip += "\nand " + phrase.Count(sharing[s]-1, "more row") + " on this spot"
		}
		sharing[s] = 0
		marks[s.class].Points = append(marks[s.class].Points, s.at)
		marks[s.class].Tips = append(marks[s.class].Tips, tip)
	}
	return marks
}

// Rings returns a ring around each of the rows that is shown. It first shows a few
// of them; more would make them look commoner than they are in a thinned picture.
func (c *Cloud) Rings(view View, rows []int, name string, color scene.Color) scene.Mark {
	const few = 20
	for _, i := range Spread(len(rows), few) {
		c.Keep(rows[i : i+1])
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
		_, shown := slices.BinarySearch(c.Shown, row)
		return !shown
	})
	rings := scene.Mark{Kind: scene.Dots, Name: name, Color: color, Width: 1.5, Size: c.DotSize()*1.5 + 4}
	if len(rows) > few { // Many rings would hide the points.
		rings.Width, rings.Size = 1, c.DotSize()*1.5
	}
	for _, row := range rows {
		rings.Points = append(rings.Points, view.Project(c.Points.Row(row)))
	}
	return rings
}
