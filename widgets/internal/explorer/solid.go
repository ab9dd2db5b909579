package explorer

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// A solid draws the points, the ball and the planes in three dimensions. It
// projects along parallel lines, so lengths across the line of sight are true.
type solid struct {
	lens
	eye
	geometry *perceptron.Geometry
	cloud    *draw.Cloud
	names    []string
	depth    float64 // how far what the flat picture lacks has faded in
	whole    bool    // whether the unit ball is the geometry's own
	edgeOn   bool
	window   scene.Rect
	perPixel float64
}

// solidFill is how much of the picture's shorter side the unit ball fills.
const solidFill = 0.92

// fewToName is the most points that get stems, and their coordinates beside them.
const fewToName = 8

func (e *Engine) solid(o orbit, size scene.Point) solid {
	a := o.now()
	s := solid{
		lens: e.lens(a), eye: a.eye(), geometry: e.analysis.geometry, cloud: e.analysis.cloud,
		depth: a.depth, whole: a.closeUp == 0, edgeOn: o.pose == edgePose && o.left == 0,
		perPixel: 2 / (solidFill * min(size.X, size.Y)),
	}
	s.names, _ = draw.ShortNames(e.state.set.Features())
	s.window.Max = scene.Point{X: s.perPixel * size.X / 2, Y: s.perPixel * size.Y / 2}
	s.window.Min = scene.Point{X: -s.window.Max.X, Y: -s.window.Max.Y}
	if a.depth < 1 { // The motion begins, or ends, with every point where the flat picture has it.
		flatCorner := func(x, y float64) scene.Point {
			at := e.camera.flatMapping().Data(x, y)
			return fromAbove.eye().see(s.framed(vec{at.X, at.Y, s.x0}))
		}
		s.window = scene.Rect{Min: draw.Between(flatCorner(0, size.Y), s.window.Min, a.depth), Max: draw.Between(flatCorner(size.X, 0), s.window.Max, a.depth)}
	}
	return s
}

func (s solid) at(row int) vec { return s.point(s.cloud.Points.Row(row)) }

func (s solid) place(row int) scene.Point { return s.see(s.at(row)) }

func (s solid) seen(points ...vec) []scene.Point {
	places := make([]scene.Point, len(points))
	for i, p := range points {
		places[i] = s.see(p)
	}
	return places
}

// draw returns the picture at a moment. playing says that the learned plane is the subject.
func (s solid) draw(now moment, playing bool, selected int) scene.Panel {
	panel := scene.Panel{
		Bare: true, Aspect: s.window.Width() / s.window.Height(),
		X: scene.Axis{Min: s.window.Min.X, Max: s.window.Max.X}, Y: scene.Axis{Min: s.window.Min.Y, Max: s.window.Max.Y},
	}
	origin := draw.Origin()
	origin.Points = s.seen(s.framed(vec{}))
	panel.Add(origin)
	panel.Add(s.dots()...)
	if s.raised {
		panel.Add(s.sheet(now.plane)...)
	} else {
		panel.Add(s.box()...)
	}
	panel.Add(s.best()...)
	panel.Add(s.ball()...)
	panel.Add(draw.Farthest(s.place(draw.FarthestRow(s.cloud.Points)), s.dotSize()))
	panel.Add(s.learned(now, playing || !hasEdge(s.geometry))...)
	if s.edgeOn {
		panel.Add(s.gauges(panel.Marks)...)
	}
	if selected != noRow {
		ring := wire.Ring("", scene.Ink, s.dotSize()+15, 1.5, s.place(selected))
		ring.Unsaved = true
		panel.Add(ring)
	}
	panel.Marks = ruler{window: s.window, perPixel: s.perPixel}.apart(panel.Marks)
	return panel
}

// faded returns an opacity for a mark that the flat picture lacks. A mark takes 0 to mean 1.
func (s solid) faded(opacity float64) float64 { return max(opacity*s.depth, 0.001) }

func (s solid) fill(name string, color scene.Color, opacity float64, polygon []vec) scene.Mark {
	return scene.Mark{Kind: scene.Area, Name: name, Color: color, Opacity: opacity, Points: s.seen(polygon...)}
}

func (s solid) stroke(name string, color scene.Color, width, opacity float64, paths ...[]vec) scene.Mark {
	m := scene.Mark{Kind: scene.Line, Name: name, Color: color, Width: width, Opacity: opacity}
	for _, path := range paths {
		m.AddPath(s.seen(path...)...)
	}
	return m
}

// rim strokes a disc's edge, more faintly where it passes behind the centre.
func (s solid) rim(name string, color scene.Color, width, opacity float64, disc []vec) []scene.Mark {
	var halves [2][][]vec
	previous := -1
	for i, p := range disc {
		q, half := disc[(i+1)%len(disc)], 0
		if s.near.dot(p.plus(-1, disc[(i+len(disc)/2)%len(disc)])) < 0 {
			half = 1
		}
		if half != previous {
			halves[half], previous = append(halves[half], []vec{p}), half
		}
		path := &halves[half][len(halves[half])-1]
		*path = append(*path, q)
	}
	return []scene.Mark{s.stroke(name, color, width, opacity, halves[0]...), s.stroke("", color, width, 0.35*opacity, halves[1]...)}
}

func (s solid) dotSize() float64 {
	if size := s.cloud.DotSize(); len(s.cloud.Shown) > fewToName {
		return max(size-2, 6)
	}
	return s.cloud.DotSize()
}

// dots draws the points. Those that fill a space come in layers, the nearer ones larger.
func (s solid) dots() (marks []scene.Mark) {
	if s.raised {
		return wire.Dots(s.cloud, s.cloud.Shown, s.dotSize(), s.place)
	}
	low, high := s.lens.box(s.cloud)
	center, reach := low.times(0.5).plus(0.5, high), high.plus(-1, low).length()/10
	var layers [3][]int
	for _, row := range s.cloud.Shown {
		layer := 1
		if nearness := s.near.dot(s.at(row).plus(-1, center)); math.Abs(nearness) > reach {
			layer += int(math.Copysign(1, nearness))
		}
		layers[layer] = append(layers[layer], row)
	}
	for layer, rows := range layers {
		marks = append(marks, wire.Dots(s.cloud, rows, s.dotSize()*[...]float64{0.85, 1, 1.15}[layer], s.place)...)
	}
	// The legend lists the classes in their own order, whichever is nearer.
	slices.SortStableFunc(marks, func(a, b scene.Mark) int { return int(a.Color) - int(b.Color) })
	if len(s.cloud.Shown) <= fewToName && !s.edgeOn {
		for _, row := range s.cloud.Shown {
			at := s.place(row)
			marks = append(marks, draw.Label(at, scene.Vector(s.cloud.Points.Row(row), 3), scene.Ink, math.Copysign(14, at.X-s.see(center).X), 0))
		}
	}
	return marks
}

// floor returns the plane that the points are raised to.
func (s solid) floor() flat { return flat{vec{2: 1}, -s.framed(vec{2: s.x0})[2]} }

// sheet draws that plane with its axes, tinted by what w predicts.
func (s solid) sheet(learned perceptron.Plane) []scene.Mark {
	disc, w := s.floor().disc(), s.level(learned, 0)
	if disc == nil {
		return nil
	}
	positive, _ := w.cut(disc)
	negative, _ := w.flipped().cut(disc)
	marks := []scene.Mark{
		s.fill("the plane "+sheetName(s.x0), scene.Muted, 0.07, disc),
		s.fill("", scene.Positive, 0.08, positive), s.fill("", scene.Negative, 0.08, negative),
		s.stroke("", scene.Muted, 1.2, 1, append(disc, disc[0])),
	}
	center := s.floor().foot(vec{})
	radius := disc[0].plus(-1, center).length()
	if s.edgeOn {
		return append(marks, draw.Label(s.see(center.plus(-radius, s.right)), sheetName(s.x0), scene.Muted, 8, 11))
	}
	for j, name := range s.names {
		var direction vec
		direction[slices.Index(s.features[:], j)] = radius
		end := center.plus(1, direction)
		marks = append(marks, s.stroke("", scene.Muted, 1, 0.5, []vec{center.plus(-1, direction), end}))
		if math.Abs(s.near.dot(direction.unit())) < 0.95 {
			marks = append(marks, s.name(end, name, 11))
		}
	}
	if s.whole {
		marks = append(marks, s.stroke("", scene.Muted, 1, s.faded(0.5), []vec{{}, {2: 1}}))
		if s.up[2] > 0.3 {
			marks = append(marks, draw.Label(s.see(vec{2: 1}), "x₀", scene.Muted, 5, -4))
		}
	}
	return marks
}

// name labels an axis at p, reading towards the middle if p is near the picture's side.
func (s solid) name(p vec, text string, away float64) scene.Mark {
	at, right := s.see(p), 0.0
	if math.Abs(at.X) > 0.6 {
		right = -math.Copysign(2, at.X)
	}
	return draw.Label(at, text, scene.Muted, right, math.Copysign(away, at.Y))
}

// box draws the smallest box around three features, by which the eye judges depth.
func (s solid) box() []scene.Mark {
	points := s.cloud.Points
	low, high := lens{size: vec{1, 1, 1}}.box(s.cloud)
	corner := func(bits int) vec {
		x := low
		for j := range points.Dim {
			if bits>>j&1 == 1 {
				x[j] = high[j]
			}
		}
		return s.point(x[:])
	}
	edges, center := s.stroke("", scene.Muted, 1, 0.45), s.see(corner(0).times(0.5).plus(0.5, corner(7)))
	var names []scene.Mark
	for j, name := range s.names {
		var outermost scene.Point // of the edges' middles: the lowest, or for an upright edge the leftmost
		most := math.Inf(-1)
		for bits := range 8 {
			if bits>>j&1 == 0 {
				ends := s.seen(corner(bits), corner(bits|1<<j))
				edges.AddPath(ends...)
				at := middle(ends[0], ends[1])
				if out := [...]float64{-at.Y, -at.Y, -at.X}[j]; out > most && distance(ends[0], ends[1]) > 20*s.perPixel {
					outermost, most = at, out
				}
			}
		}
		if offset := [...]float64{-11, -11, 0}[j]; !s.edgeOn && !math.IsInf(most, 0) {
			names = append(names, draw.Label(outermost, name, scene.Muted, math.Copysign(5, outermost.X-center.X), offset))
		}
	}
	return append(names, edges)
}

// best draws w* with its plane and slab, or the witness that there is none.
func (s solid) best() []scene.Mark {
	g := s.geometry
	if witness := g.Witness(); witness != nil {
		at := s.framed(vec{})
		if g.Space() != perceptron.ThroughOrigin {
			at = s.point(witness.Point)
		}
		return []scene.Mark{draw.WitnessAt(s.see(at))}
	}
	if !hasEdge(g) {
		return nil
	}
	best, upper, lower := s.level(g.Separator(), 0), s.level(g.Separator(), g.Gamma()), s.level(g.Separator(), -g.Gamma())
	disc, top, bottom := best.disc(), upper.disc(), lower.disc()
	slab := "margin γ"
	if s.sliced() {
		slab = "slice of the margin"
	}
	marks := s.rim("best separator w*", scene.Best, 2, s.faded(1), disc)
	marks = append(marks, s.fill("", scene.Best, s.faded(0.08), disc), scene.Mark{
		Kind: scene.Area, Name: slab, Color: scene.Best, Opacity: s.faded(0.12), Points: draw.Hull(s.seen(slices.Concat(top, disc, bottom)...)),
	})
	for _, face := range [][]vec{top, bottom} {
		rim := s.rim("", scene.Best, 1, s.faded(0.7), face)
		rim[0].Dash = scene.Dashed
		marks = append(marks, rim[0])
	}
	if s.raised { // What the flat picture shows is where these meet the sheet.
		sheet := s.floor().disc()
		_, line := best.cut(sheet)
		strip, _ := lower.cut(sheet)
		strip, _ = upper.flipped().cut(strip)
		marks = append(marks, s.fill("", scene.Best, 0.22, strip), s.stroke("", scene.Best, 2, 1, line))
	} else if len(s.cloud.Shown) <= fewToName {
		marks = append(marks, s.stems(best)...)
	}
	support := wire.Ring("support point", scene.Best, s.dotSize()+8, 1.5)
	for _, i := range draw.Spread(len(g.Support()), 20) {
		support.Points = append(support.Points, s.place(g.Support()[i]))
	}
	return append(append(marks, support), s.arrow(best, "w*", scene.Best, 0.7)...)
}

// sliced reports whether the picture is the slice at x₀ of four dimensions.
func (s solid) sliced() bool {
	return !s.raised && s.geometry.Space() != perceptron.ThroughOrigin && s.shrink == 1 && s.lift == 0 && !s.edgeOn
}

// stems tie each point to its foot on a plane, which shows its side from any angle.
func (s solid) stems(plane flat) []scene.Mark {
	stems, feet := s.stroke("", scene.Best, 1.2, 1), scene.Mark{Kind: scene.Dots, Color: scene.Best, Shape: scene.ThinCross, Width: 1, Size: 5}
	for _, row := range s.cloud.Shown {
		ends := s.seen(s.at(row), plane.foot(s.at(row)))
		stems.AddPath(ends...)
		feet.Points = append(feet.Points, ends[1])
	}
	return []scene.Mark{stems, feet}
}

// arrow shows the direction of a plane's weights, though not their length.
func (s solid) arrow(plane flat, name string, color scene.Color, length float64) []scene.Mark {
	tail := plane.foot(vec{})
	if plane.normal == (vec{}) || !(tail.length() < 1) || s.stretched() {
		return nil
	}
	ends := s.seen(tail, tail.plus(length, plane.normal))
	marks := []scene.Mark{{Kind: scene.Arrow, Color: color, Width: 2, Opacity: s.faded(1), Points: ends}}
	if way := s.see(plane.normal); s.depth > 0.5 {
		marks = append(marks, draw.Label(ends[1], name, color, math.Copysign(4, way.X), 8*way.Y))
	}
	return marks
}

// ball draws the sphere about the origin.
func (s solid) ball() []scene.Mark {
	if !s.whole {
		return nil
	}
	name := "ball of radius R"
	if s.sliced() {
		name = "slice of the ball"
	}
	outline := draw.Circle(1)
	marks := []scene.Mark{
		{Kind: scene.Area, Color: scene.Ball, Opacity: s.faded(0.04), Points: outline},
		{Kind: scene.Line, Name: name, Color: scene.Ball, Width: 1.5, Opacity: s.faded(1), Points: append(outline, outline[0])},
	}
	if s.edgeOn {
		return marks
	}
	for _, normal := range []vec{{1}, {1: 1}} {
		marks = append(marks, s.rim("", scene.Ball, 1, s.faded(0.3), flat{normal: normal}.disc())...)
	}
	if s.raised || s.geometry.Space() == perceptron.ThroughOrigin {
		farthest := s.place(draw.FarthestRow(s.cloud.Points))
		radius := draw.Segment(scene.Point{}, farthest, "", scene.Ball, scene.Dotted)
		radius.Opacity = s.faded(1)
		if marks = append(marks, radius); s.depth > 0.5 {
			marks = append(marks, draw.Label(draw.Between(scene.Point{}, farthest, 0.3), "R", scene.Ball, 0, -11))
		}
	}
	return marks
}

// learned draws training's w. Its whole plane would hide w*'s, so it is drawn only if asked for.
func (s solid) learned(now moment, withPlane bool) []scene.Mark {
	const name = "learned w"
	w := s.level(now.plane, 0)
	marks := s.arrow(w, "w", scene.Ink, 0.5)
	if len(marks) > 0 {
		marks[0].Name = name
	}
	if withPlane {
		marks = append(append(marks, s.fill("", scene.Ink, s.faded(0.06), w.disc())), s.rim(name, scene.Ink, 1.2, s.faded(1), w.disc())...)
	}
	if s.raised && !s.edgeOn {
		_, line := w.cut(s.floor().disc())
		marks = append(marks, s.stroke(name, scene.Ink, 2, 1, line))
	}
	if now.update != nil {
		marks = append(marks, wire.Ring("the mistake", scene.Gold, s.dotSize()+11, 3, s.place(now.update.Row)))
	}
	return marks
}

// gauges measures the slab and the ball of a picture that is edge on.
func (s solid) gauges(others []scene.Mark) []scene.Mark {
	g, r := s.geometry, ruler{window: s.window, perPixel: s.perPixel, lines: others}
	best, ink := s.level(g.Separator(), 0), r.ink(others)
	normal := s.see(best.normal)
	// The slab ends at the unit ball, so the gauges must stand within that.
	within := scene.Rect{Min: scene.Point{X: -0.72, Y: -0.72}, Max: scene.Point{X: 0.72, Y: 0.72}}
	slab := slabGauges(draw.Line{A: normal.X, B: normal.Y, C: best.offset}, g.Gamma()/s.size[0], within)
	marks := r.clearest(slab, "γ = "+scene.Number(g.Gamma()), scene.Best, scene.Solid, &ink)
	if !s.whole {
		return marks
	}
	return append(marks, r.clearest(unitGauges(), "R = "+scene.Number(g.R()), scene.Ball, scene.Dotted, &ink)...)
}
