package explorer

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

// A gauge is one way to draw a length: a segment, and a place for its label.
type gauge struct {
	from, to scene.Point
	at       scene.Point // the label's point
	offset   scene.Point // from there, in pixels; see scene.Mark
}

// A ruler places gauges in a picture of equal scales.
type ruler struct {
	window   scene.Rect
	perPixel float64
	lines    []scene.Mark // what may run through a label
}

// gauges measures the slab and the ball where their labels hide the least of the
// given marks. A picture that leaves out features, or stretches one, has no such lengths.
func (p picture) gauges(others, moving []scene.Mark) []scene.Mark {
	if p.partial() || p.stretched() {
		return nil
	}
	r := ruler{p.window, p.perPixel, slices.Concat(others, moving)}
	ink := r.ink(others)
	// The radius has only one place, so it comes first, and the slab's gauge avoids it.
	radius := ballRadius(p.geometry, p.view)
	marks := r.clearest(r.gaugesTo(p.farthest(), radius), p.measure("R", radius), scene.Ball, scene.Dotted, &ink)
	if g := p.geometry; g.Verdict() == perceptron.Separable && !g.LostInRounding() {
		best := p.view.Slice(g.Separator())
		half := g.Gamma() / dense.Norm([]float64{best.A, best.B})
		marks = append(r.clearest(slabGauges(best, half, p.window), p.measure("γ", half), scene.Best, scene.Solid, &ink), marks...)
	}
	return marks
}

// measure words a length in the picture. Only a true γ or R is called so.
func (p picture) measure(symbol string, length float64) string {
	if p.sliced() {
		return scene.Digits(length, 3) + " in this slice"
	}
	return symbol + " = " + scene.Number(length)
}

// slabGauges run from the separator to an edge of the slab, the outermost first.
func slabGauges(best draw.Line, half float64, within scene.Rect) (gauges []gauge) {
	ends, slope := best.Across(within), dense.Norm([]float64{best.A, best.B})
	if len(ends) != 2 {
		return nil
	}
	for _, share := range []float64{0.03, 0.97, 0.07, 0.93, 0.12, 0.88, 0.2, 0.8, 0.3, 0.7} {
		foot := draw.Between(ends[0], ends[1], share)
		for _, side := range []float64{half, -half} {
			edge := scene.Point{X: foot.X + float64(side*(best.A/slope)), Y: foot.Y + float64(side*(best.B/slope))}
			for _, offset := range []scene.Point{{X: 4, Y: 12}, {X: -4, Y: 12}, {X: 4, Y: -12}, {X: -4, Y: -12}} {
				gauges = append(gauges, gauge{foot, edge, edge, offset})
			}
		}
	}
	return gauges
}

// gaugesTo are the radius to a point on the rim, if that is long enough to measure.
func (r ruler) gaugesTo(rim scene.Point, radius float64) (gauges []gauge) {
	if radius < 20*r.perPixel {
		return nil
	}
	var center scene.Point
	for _, share := range []float64{1, 0.5, 0.7, 0.3} {
		for _, offset := range []scene.Point{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			offset = scene.Point{X: math.Copysign(12*share, rim.X) * offset.X, Y: math.Copysign(8+12*share, rim.Y) * offset.Y}
			gauges = append(gauges, gauge{center, rim, draw.Between(center, rim, share), offset})
		}
	}
	return gauges
}

// unitGauges are radii of the unit ball. They are level or upright and labelled along the way, or slant and are labelled beyond the rim.
func unitGauges() (gauges []gauge) {
	var center scene.Point
	for _, sign := range []float64{-1, 1} {
		level, upright := scene.Point{X: sign}, scene.Point{Y: sign}
		for _, side := range []float64{1, -1} {
			gauges = append(gauges, gauge{center, level, middle(center, level), scene.Point{Y: 12 * side}},
				gauge{center, upright, middle(center, upright), scene.Point{X: 6 * side}})
			for _, slant := range []scene.Point{{X: 0.6, Y: 0.8}, {X: 0.352, Y: 0.936}} {
				rim := scene.Point{X: sign * slant.X, Y: side * slant.Y}
				gauges = append(gauges, gauge{center, rim, rim, scene.Point{X: 4 * sign, Y: 12 * side}})
			}
		}
	}
	return gauges
}

// clearest draws the first of the gauges whose label covers the least ink, and
// adds it to the ink. It draws nothing if none fits the window.
func (r ruler) clearest(gauges []gauge, text string, color scene.Color, dash scene.Dash, ink *[]scene.Point) []scene.Mark {
	best, fits := r.choose(gauges, text, *ink)
	if !fits {
		return nil
	}
	box, segment := r.labelBox(best, text), draw.Segment(best.from, best.to, "", color, dash)
	*ink = r.cover(r.trace(*ink, segment.Points), draw.Around(box, 0.2, 0, math.Inf(1)))
	return append(r.backed(box, segment), draw.Label(best.at, text, color, best.offset.X, best.offset.Y))
}

// choose returns the first of the gauges whose label covers the least ink, and whether any fits the window.
func (r ruler) choose(gauges []gauge, text string, ink []scene.Point) (best gauge, fits bool) {
	least := math.MaxInt
	for _, g := range gauges {
		box := r.labelBox(g, text)
		if !r.window.Contains(box.Min) || !r.window.Contains(box.Max) || !r.window.Contains(g.from) || !r.window.Contains(g.to) {
			continue
		}
		covered := 0
		for _, spot := range ink {
			if box.Contains(spot) {
				if covered++; covered >= least {
					break
				}
			}
		}
		if covered < least {
			best, least = g, covered
		}
		if least == 0 {
			break
		}
	}
	return best, least < math.MaxInt
}

// backed returns a label's segment, and if any line runs through the label's box,
// a stroke of paper there. That lies over the lines, and under the points.
func (r ruler) backed(box scene.Rect, segment scene.Mark) []scene.Mark {
	lines := slices.DeleteFunc(append(slices.Clone(r.lines), segment), func(m scene.Mark) bool { return m.Kind > scene.Line })
	if !slices.ContainsFunc(r.ink(lines), box.Contains) {
		return []scene.Mark{segment}
	}
	level := middle(box.Min, box.Max).Y
	paper := draw.Segment(scene.Point{X: box.Min.X, Y: level}, scene.Point{X: box.Max.X, Y: level}, "", scene.Paper, scene.Solid)
	paper.Width = box.Height() / r.perPixel
	return []scene.Mark{segment, paper}
}

// apart leaves out each label that a later one would cover.
func (r ruler) apart(marks []scene.Mark) (kept []scene.Mark) {
	var taken []scene.Rect
	for _, m := range slices.Backward(marks) {
		if m.Kind == scene.Labels {
			box := r.labelBox(gauge{at: m.Points[0], offset: m.Offset}, m.Tip(0))
			if slices.ContainsFunc(taken, box.Overlaps) {
				continue
			}
			taken = append(taken, box)
		}
		kept = append(kept, m)
	}
	slices.Reverse(kept)
	return kept
}

// labelBox estimates the room that a label takes.
func (r ruler) labelBox(g gauge, text string) scene.Rect {
	const halfHeight = 8
	width := svg.LabelWidth(text)
	left := g.offset.X - width/2
	if g.offset.X != 0 {
		left += math.Copysign(width/2, g.offset.X)
	}
	corner := func(right, up float64) scene.Point {
		return scene.Point{X: g.at.X + float64(right*r.perPixel), Y: g.at.Y + float64(up*r.perPixel)}
	}
	return scene.Rect{Min: corner(left, g.offset.Y-halfHeight), Max: corner(left+width, g.offset.Y+halfHeight)}
}

// ink returns spots that stand for the marks' dots and strokes.
func (r ruler) ink(marks []scene.Mark) (spots []scene.Point) {
	const crowd = 100 // So many dots are small, and their centres will do.
	for _, m := range marks {
		for _, path := range m.Paths() {
			switch {
			case m.Kind == scene.Labels:
				spots = r.cover(spots, r.labelBox(gauge{at: path[0], offset: m.Offset}, m.Tip(0)))
			case m.Kind != scene.Dots && m.Width > 0:
				spots = r.trace(spots, path)
			case m.Kind == scene.Dots && len(path) > crowd:
				spots = append(spots, path...)
			case m.Kind == scene.Dots:
				half := m.Diameter() / 2 * r.perPixel
				for _, at := range path {
					spots = append(spots, scene.Point{X: at.X - half, Y: at.Y - half}, scene.Point{X: at.X - half, Y: at.Y + half},
						scene.Point{X: at.X + half, Y: at.Y - half}, scene.Point{X: at.X + half, Y: at.Y + half})
				}
			}
		}
	}
	return spots
}

// trace appends spots along a path, a few pixels apart.
func (r ruler) trace(spots, path []scene.Point) []scene.Point {
	for i := 1; i < len(path); i++ {
		steps := math.Ceil(min(distance(path[i-1], path[i])/(6*r.perPixel), 200))
		for step := 0.0; step < steps; step++ {
			spots = append(spots, draw.Between(path[i-1], path[i], step/steps))
		}
	}
	return spots
}

// cover adds spots around a box and across it.
func (r ruler) cover(spots []scene.Point, box scene.Rect) []scene.Point {
	return r.trace(spots, append(box.Corners(), box.Min, box.Max))
}
