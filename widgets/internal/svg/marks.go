package svg

import (
	"math"
	"strconv"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// A Mapping converts between a panel's data coordinates and pixels.
type Mapping struct {
	X, Y scene.Axis
	// The plotting area, in pixels from the picture's top left corner.
	Left, Top, Width, Height float64
}

// Pixel returns where a data point is drawn.
func (m Mapping) Pixel(p scene.Point) (x, y float64) {
	return m.Left + float64(m.X.Share(p.X)*m.Width), m.Top + float64((1-m.Y.Share(p.Y))*m.Height)
}

// Data returns the data point drawn at a pixel.
func (m Mapping) Data(x, y float64) scene.Point {
	return scene.Point{X: m.X.Value((x - m.Left) / m.Width), Y: m.Y.Value(1 - (y-m.Top)/m.Height)}
}

// pixels returns the mark with its points in pixels. A point that has no place,
// such as 0 on a log axis, becomes a gap.
func (m Mapping) pixels(mark scene.Mark) scene.Mark {
	points := make([]scene.Point, len(mark.Points))
	for i, p := range mark.Points {
		points[i].X, points[i].Y = m.Pixel(p)
	}
	mark.Points = points
	return mark
}

// mark draws a mark whose points are pixels.
func (c *canvas) mark(m scene.Mark) {
	if len(m.Points) == 0 || m.Kind == scene.Spots {
		return
	}
	c.put(`<g`, c.color(m.Color))
	if c.tips && m.Name != "" {
		c.put(` data-name="`, Escape(m.Name), `"`)
	}
	if m.Unsaved {
		c.put(` data-unsaved=""`)
	}
	if m.Kind != scene.Area && m.Alpha() < 1 {
		c.put(` opacity="`, fraction(m.Alpha()), `"`)
	}
	c.put(`>`)
	switch m.Kind {
	case scene.Area:
		c.put(`<path fill="currentColor" fill-opacity="`, fraction(m.Alpha()), `"`)
		c.path(m, "Z")
	case scene.Line:
		c.put(`<path fill="none"`)
		c.path(m, "")
	case scene.Dots:
		c.dots(m)
	case scene.Arrow:
		c.arrows(m)
	case scene.Labels:
		c.labels(m)
	}
	c.put(`</g>`)
}

// path finishes a path element with the mark's stroke and points.
func (c *canvas) path(m scene.Mark, end string) {
	if m.Width > 0 {
		c.put(` stroke="currentColor" stroke-linejoin="round" stroke-width="`, m.Width, `"`)
	}
	if pattern := m.Dash.Pattern(); pattern != nil {
		c.put(` stroke-dasharray="`, pattern[0])
		for _, length := range pattern[1:] {
			c.put(` `, length)
		}
		c.put(`"`)
	}
	c.put(` d="`)
	for _, path := range m.Paths() {
		c.put(`M`)
		c.points(visible(path))
		c.put(end)
	}
	c.put(`"/>`)
}

// visible drops the steps of a path that are too short to see.
func visible(path []scene.Point) []scene.Point {
	kept := []scene.Point{path[0]}
	for i, p := range path[1:] {
		if last := kept[len(kept)-1]; i == len(path)-2 || math.Abs(p.X-last.X)+math.Abs(p.Y-last.Y) >= 0.7 {
			kept = append(kept, p)
		}
	}
	return kept
}

func (c *canvas) points(path []scene.Point) {
	for i, p := range path {
		if i > 0 {
			c.out = append(c.out, ' ')
		}
		c.number(p.X)
		c.out = append(c.out, ' ')
		c.number(p.Y)
	}
}

// dots draws the points as the markers of an invisible line, which takes a
// quarter of the bytes of an element for each.
func (c *canvas) dots(m scene.Mark) {
	url := `="url(#` + c.marker(m) + `)"`
	for _, path := range m.Paths() {
		c.put(`<path fill="none" marker-start`, url)
		if len(path) > 1 {
			c.put(` marker-mid`, url, ` marker-end`, url)
		}
		c.put(` d="M`)
		c.points(path)
		if len(path) == 1 {
			c.put(`h0`)
		}
		c.put(`"/>`)
	}
	for i, p := range m.Points {
		if c.tips && m.Tip(i) != "" && p.Finite() {
			c.put(`<circle fill="transparent" cx="`, p.X, `" cy="`, p.Y, `" r="`, m.Diameter()/2+2,
				`"><title>`, Escape(m.Tip(i)), `</title></circle>`)
		}
	}
}

// marker defines the mark's dot if it is new, and returns its id. The id spells
// out the whole look, so pictures that share a page may share it.
func (c *canvas) marker(m scene.Mark) string {
	id := m.Color.String()
	for _, n := range []int{int(c.theme), int(m.Shape), int(m.Diameter() * 10), int(m.Width * 10)} {
		id += "-" + strconv.Itoa(n)
	}
	if !c.markers[id] {
		if c.markers == nil {
			c.markers = map[string]bool{}
		}
		c.markers[id] = true
		// CairoSVG shrinks a marker that has no viewBox to three pixels.
		reach := math.Ceil(m.Diameter() + m.Width)
		c.put(`<marker id="`, id, `" overflow="visible" markerUnits="userSpaceOnUse" markerWidth="`, 2*reach,
			`" markerHeight="`, 2*reach, `" viewBox="`, -reach, ` `, -reach, ` `, 2*reach, ` `, 2*reach, `">`)
		c.shape(m)
		c.put(`</marker>`)
	}
	return id
}

// RimShare is the width, as a share of the diameter, of the outline that parts
// a dot from those under it.
const RimShare = 0.08

// shape draws one dot at the origin.
func (c *canvas) shape(m scene.Mark) {
	scale := m.Diameter() / scene.ShapeUnits
	c.put(`<path transform="scale(`, fraction(scale), `)" d="`, m.Shape.Path(), `"`)
	if m.Width > 0 {
		c.put(` fill="none" stroke="currentColor" stroke-width="`, m.Width/scale, `"/>`)
		return
	}
	c.put(` fill="currentColor"`, c.rim(), ` stroke-width="`, RimShare*scene.ShapeUnits, `"/>`)
}

func (c *canvas) arrows(m scene.Mark) {
	shafts, heads := m, scene.Mark{}
	shafts.Points = nil
	for _, path := range m.Paths() {
		tail, tip := path[0], path[len(path)-1]
		length := math.Hypot(tip.X-tail.X, tip.Y-tail.Y)
		if length < 0.5 {
			continue
		}
		head := min(6+2*m.Width, length)
		dx, dy := (tip.X-tail.X)/length*head, (tip.Y-tail.Y)/length*head
		neck := scene.Point{X: tip.X - dx, Y: tip.Y - dy}
		shafts.AddPath(tail, neck)
		heads.AddPath(tip,
			scene.Point{X: neck.X - dy/2.5, Y: neck.Y + dx/2.5},
			scene.Point{X: neck.X + dy/2.5, Y: neck.Y - dx/2.5})
	}
	c.put(`<path fill="none"`)
	c.path(shafts, "")
	c.put(`<path fill="currentColor"`)
	c.path(heads, "Z")
}

func (c *canvas) labels(m scene.Mark) {
	anchor := "middle"
	if m.Offset.X > 0 {
		anchor = "start"
	} else if m.Offset.X < 0 {
		anchor = "end"
	}
	// The halo is a text of its own, since CairoSVG would paint a stroke over the letters.
	for _, paint := range []string{` fill="none" stroke-width="3" stroke-linejoin="round"` + c.rim(), ` fill="currentColor"`} {
		c.put(`<g`, paint, ` font-size="`, textSize, `" text-anchor="`, anchor, `">`)
		for i, p := range m.Points {
			if p.Finite() {
				c.text(p.X+m.Offset.X, p.Y-m.Offset.Y+textSize*0.35, "", m.Tip(i))
			}
		}
		c.put(`</g>`)
	}
}

// LabelWidth estimates the pixels that a label takes, in the widest font.
func LabelWidth(text string) float64 { return widestFont * textWidth(text, textSize) }

// The size of a legend's sample, in pixels.
const (
	swatchWidth  = 22
	swatchHeight = 16
)

// swatch draws a sample of the mark with its top left corner at (x, y).
func (c *canvas) swatch(m scene.Mark, x, y float64) {
	middle := y + swatchHeight/2
	m.Tips = nil
	switch m.Kind {
	case scene.Area:
		box := scene.Rect{Min: scene.Point{X: x + 2, Y: y + 2}, Max: scene.Point{X: x + swatchWidth - 2, Y: y + swatchHeight - 2}}
		m.Points, m.Opacity = box.Corners(), max(m.Alpha(), 0.18)
	case scene.Dots:
		m.Size = min(max(m.Diameter(), 9), 13)
		c.put(`<g`, c.color(m.Color), ` transform="translate(`, x+swatchWidth-8, ` `, middle, `)" opacity="`, fraction(max(m.Alpha(), 0.35)), `">`)
		c.shape(m)
		c.put(`</g>`)
		return
	default:
		m.Points = []scene.Point{{X: x, Y: middle}, {X: x + swatchWidth, Y: middle}}
	}
	c.mark(m)
}

// Swatch returns a small picture of a mark, for a legend set in HTML.
func Swatch(m scene.Mark, theme scene.Theme) []byte {
	c := canvas{theme: theme}
	c.swatch(m, 0, 0)
	return c.document(swatchWidth, swatchHeight, "", false)
}

func fraction(v float64) string { return strconv.FormatFloat(v, 'g', 3, 64) }
