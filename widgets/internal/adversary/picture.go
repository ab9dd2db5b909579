package adversary

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// fewPoints is the most points that get a wide border and their row numbers.
const fewPoints = 12

// byRow reports whether the points have too many features to draw. Each then
// stands at its distance from the present plane, so that its side is still true.
func (g *Game) byRow() bool { return g.cloud.Points.Dim > 2 }

func (g *Game) view() draw.View {
	names, _ := draw.ShortNames(g.cloud.Features)
	return draw.OfFeatures(g.cloud.Points, names, 0, 1)
}

// placer returns where each row is drawn.
func (g *Game) placer() func(row int) scene.Point {
	if !g.byRow() {
		view := g.view()
		return func(row int) scene.Point { return view.Project(g.cloud.Points.Row(row)) }
	}
	length := cmp.Or(dense.NormWith(g.plane.W, g.plane.B), 1)
	return func(row int) scene.Point {
		return scene.Point{X: float64(row), Y: g.plane.Score(g.cloud.Points.Row(row)) / length}
	}
}

// axes returns the empty picture. It holds still for the whole game.
func (g *Game) axes() scene.Panel {
	if g.byRow() {
		rows := draw.Padded("row", -0.5, float64(g.cloud.Points.Len())-0.5)
		rows.Whole = true
		return scene.Panel{X: rows, Y: draw.Padded("signed distance from the plane", -g.geometry.R(), g.geometry.R()), Aspect: 1.25}
	}
	view := g.view()
	box := draw.Bounds(g.cloud.Project(view)...)
	// The first lines pass close to the origin, so it is worth some room.
	wider := draw.Bounds(box.Min, box.Max, scene.Point{})
	if wider.Width() <= 2*box.Width() && wider.Height() <= 2*box.Height() {
		box = wider
	}
	panel := view.Panel(scene.Rect{})
	width, height := svg.PlotSize(&panel, g.size.X, g.size.Y)
	shape, room := width/height, 0.06
	if g.cloud.Points.Len() <= fewPoints {
		room = 0.25
	}
	// Sides matter here, and angles do not. Stretched points are easier to tell apart.
	if own := box.Width() / box.Height(); box.Width() > 0 && box.Height() > 0 && (own > 2*shape || own < shape/2) {
		spare := scene.Point{X: room * box.Width(), Y: room * box.Height()}
		panel = view.Panel(scene.Rect{
			Min: scene.Point{X: box.Min.X - spare.X, Y: box.Min.Y - spare.Y}, Max: scene.Point{X: box.Max.X + spare.X, Y: box.Max.Y + spare.Y},
		})
		panel.Equal, panel.Aspect = false, shape
		return panel
	}
	return view.Panel(draw.Around(box, room, shape, shape))
}

func (g *Game) picture() scene.Panel {
	panel, place := g.axes(), g.placer()
	window, size := panel.Window(), g.cloud.DotSize()
	wrong := g.shownWrong()
	right := slices.DeleteFunc(slices.Clone(g.cloud.Shown), g.isWrong)

	// Wrong points glow, and while there are any the others fade.
	glow := g.glow()
	for _, row := range wrong {
		glow.Points = append(glow.Points, place(row))
	}
	faded := wire.Dots(g.cloud, right, size, place)
	for i := range faded {
		if len(wrong) > 0 {
			faded[i].Opacity = 0.35
		}
	}
	panel.Add(slices.Concat(faded, []scene.Mark{glow}, wire.Dots(g.cloud, wrong, size, place))...)

	line := draw.Line{B: 1}
	if !g.byRow() {
		line = g.view().Slice(g.plane)
	}
	panel.Add(draw.Sides(line, window)...)
	panel.Add(draw.Stroke(line, window, "learned w", scene.Ink))
	if !g.byRow() {
		panel.Add(g.ghost(g.before, window, "w before", scene.Muted))
	}
	if g.cloud.Points.Len() <= fewPoints && !g.byRow() {
		panel.Add(g.rowNumbers(size/2 + 16)...)
	}
	if g.selected != noRow {
		if at := place(g.selected); g.selected == g.hintedRow() {
			panel.Add(draw.Label(at, "hint", scene.Best, math.Copysign(size/2+14, 0.8-panel.X.Share(at.X)), 0))
		}
		marks := []scene.Mark{wire.Ring("", scene.Best, g.ringSize(), 2.5, place(g.selected))}
		if !g.byRow() {
			marks = append(marks, g.ghost(g.after(g.selected), window, "w next", scene.Best))
		}
		for _, m := range marks {
			m.Unsaved = g.selected != g.hintedRow()
			panel.Add(m)
		}
	}
	return panel
}

func (g *Game) ringSize() float64 { return g.cloud.DotSize() + 15 }

// rowNumbers names each point, some pixels above it. Rows that share a spot share a label.
func (g *Game) rowNumbers(above float64) (labels []scene.Mark) {
	place := g.placer()
	for row := range g.cloud.Points.Len() {
		at, number := place(row), strconv.Itoa(row)
		if i := slices.IndexFunc(labels, func(m scene.Mark) bool { return m.Points[0] == at }); i >= 0 {
			labels[i].Tips[0] += ", " + number
		} else {
			labels = append(labels, draw.Label(at, number, scene.Muted, 0, above))
		}
	}
	return labels
}

// legend lists all that the picture may come to show, so that the page holds still.
func (g *Game) legend() []scene.Mark {
	marks := append(wire.Dots(g.cloud, nil, 0, nil), g.glow(), draw.Stroke(draw.Line{}, scene.Rect{}, "learned w", scene.Ink))
	if g.byRow() {
		return marks
	}
	return append(marks, g.ghost(perceptron.Plane{}, scene.Rect{}, "w before", scene.Muted), g.ghost(perceptron.Plane{}, scene.Rect{}, "w next", scene.Best))
}

func (g *Game) glow() scene.Mark {
	return scene.Mark{Kind: scene.Dots, Name: "wrong now", Color: scene.Accent, Opacity: 0.28, Size: g.cloud.DotSize() + 12}
}

func (g *Game) ghost(plane perceptron.Plane, window scene.Rect, name string, color scene.Color) scene.Mark {
	line := draw.Stroke(g.view().Slice(plane), window, name, color)
	line.Width, line.Dash = 1.5, scene.Dashed
	return line
}

// after returns the plane that showing a row would leave.
func (g *Game) after(row int) perceptron.Plane {
	return perceptron.Trainer{Space: g.geometry.Space(), Start: g.plane, MaxEpochs: 1}.Train(g.geometry.Set().Rows(row)).Last()
}

// squeezePanel is the proof's chart of the game, with the worst order's count marked.
func (g *Game) squeezePanel() scene.Panel {
	panel := g.squeeze.Panel(g.trace, len(g.rows))
	if most := float64(g.spec.Most); most > 0 {
		from, to := scene.Point{X: most, Y: panel.Y.Min}, scene.Point{X: most, Y: panel.Y.Max}
		label := draw.Label(from, g.worstName(), scene.Gold, math.Copysign(4, 0.7-panel.X.Share(most)), 10)
		panel.Add(draw.Segment(from, to, "", scene.Gold, scene.Solid), label)
	}
	return panel
}

// hover previews a move: the tooltip, and where the line would go.
func (g *Game) hover(c wire.Command) wire.View {
	if c.Control == "squeeze" {
		return wire.View{Hover: g.squeeze.Hover(c)}
	}
	view := wire.View{}
	row := g.rowAt(c)
	if row != noRow {
		view.Hover = g.tooltip(row)
	}
	if !g.isWrong(row) || c.Value == "touch" {
		row = g.hintedRow()
	}
	if row != g.selected && !g.playing {
		g.selected, view.Pictures = row, map[string]string{}
		view.Pictures["points"], g.mapping = wire.Render(g.picture(), g.size)
	}
	return view
}
