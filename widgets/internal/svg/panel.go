package svg

import (
	"math"
	"strings"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Panel draws one panel, without legend or caption, on a clear background of
// exactly width by height pixels, for use inside a page. A panel with equal
// scales is as large as fits; to fill the picture, give its window the shape
// of [PlotSize]. Dots carry their tooltips, and named marks a data-name.
func Panel(p *scene.Panel, width, height float64, theme scene.Theme) ([]byte, Mapping) {
	c := canvas{theme: theme, tips: true, grow: 1}
	m := Mapping{X: p.X, Y: p.Y}
	room := fixedMargins(p)
	m.Width, m.Height = PlotSize(p, width, height)
	spare := m.Width
	if p.Equal {
		m.Width = min(m.Width, m.Height*p.Shape())
		m.Height = m.Width / p.Shape()
	}
	m.Left, m.Top = room.left+(spare-m.Width)/2, room.top
	c.panel(p, m, room)
	return c.document(width, height, "", false), m
}

// PlotSize returns the room that [Panel] has for the plotting area. It does not
// depend on the axes' ranges, so the picture holds still while they change.
func PlotSize(p *scene.Panel, width, height float64) (plotWidth, plotHeight float64) {
	room := fixedMargins(p)
	return max(width-room.left-room.right, 1), max(height-room.top-room.bottom, 1)
}

// margins is the room around a plotting area, in pixels.
type margins struct {
	left, right, top, bottom float64
	wraps                    bool // the axes' names take as many lines as they need
}

func fixedMargins(p *scene.Panel) margins {
	room := margins{left: 56, right: 12, top: 8, bottom: 42}
	if p.Bare {
		room = margins{}
	}
	if p.Title != "" {
		room.top += leading + 2
	}
	if p.Y.Hidden && p.Y.Name == "" {
		room.left = room.right
	}
	return room
}

// fittedMargins leaves room for the panel's own tick labels.
func (c *canvas) fittedMargins(p *scene.Panel) margins {
	room := fixedMargins(p)
	if !p.Bare {
		room.bottom += 2
		room.left, room.wraps = AxisRoom(p, c.grow), true
	}
	return room
}

// nameLines breaks the name of an axis of a length into lines.
func (c *canvas) nameLines(name string, length float64, room margins) []string {
	if room.wraps {
		return wrap(name, textSize*c.grow, length+20)
	}
	return []string{shorten(name, textSize*c.grow, length+20)}
}

// nameRoom returns the pixels that the name of an axis needs beyond its first line.
func (c *canvas) nameRoom(name string, length float64, room margins) float64 {
	return float64(max(len(c.nameLines(name, length, room))-1, 0)) * namePitch
}

// AxisRoom returns the pixels that a panel's vertical axis needs for its name
// and its labels, with the text enlarged by a factor.
func AxisRoom(p *scene.Panel, enlarged float64) float64 {
	if p.Y.Hidden || p.Bare {
		return fixedMargins(p).left
	}
	return math.Ceil(max(textWidth(WidestLabel(p), tickSize), 14)*enlarged) + 32
}

// WidestLabel returns the widest label on a panel's vertical axis.
func WidestLabel(p *scene.Panel) (widest string) {
	_, ticks := p.Ticks(6)
	for _, t := range ticks {
		if textWidth(t.Label, 1) > textWidth(widest, 1) {
			widest = t.Label
		}
	}
	return widest
}

// tickCount returns how many ticks suit an axis of a length.
func tickCount(pixels float64) int { return min(max(int(pixels/62), 3), 6) }

func (c *canvas) panel(p *scene.Panel, m Mapping, room margins) {
	xTicks, yTicks := p.Ticks(tickCount(m.Width))
	if !p.Bare {
		c.grid(p, m, xTicks, yTicks)
		c.xLabels(p.X.Name, m, xTicks, room)
		c.yLabels(p.Y.Name, m, yTicks, room)
	}
	c.marks(p, m)
	if p.Title != "" {
		c.openText(scene.Ink, textSize, ` font-weight="bold"`)
		c.text(m.Left, m.Top-10, "", shorten(p.Title, textSize*1.07*c.grow, m.Width+room.right))
		c.put(`</g>`)
	}
}

func (c *canvas) grid(p *scene.Panel, m Mapping, xTicks, yTicks []scene.Tick) {
	right, bottom := m.Left+m.Width, m.Top+m.Height
	if p.X.Gridless {
		xTicks = nil
	}
	if p.Y.Gridless {
		yTicks = nil
	}
	c.put(`<path`, c.color(scene.Grid), ` stroke="currentColor" d="`)
	for _, t := range xTicks {
		x, _ := m.Pixel(scene.Point{X: t.Value})
		c.put(`M`, x, ` `, m.Top, `V`, bottom)
	}
	for _, t := range yTicks {
		_, y := m.Pixel(scene.Point{Y: t.Value})
		c.put(`M`, m.Left, ` `, y, `H`, right)
	}
	c.put(`"/><path`, c.color(scene.Rule), ` stroke="currentColor" d="M`, m.Left, ` `, bottom, `H`, right)
	if !p.Y.Hidden {
		c.put(`M`, m.Left, ` `, m.Top, `V`, bottom)
	}
	c.put(`"/>`)
}

// marks clips areas, lines and arrows to the plotting area. Dots and labels are
// drawn whole if their point is inside it.
func (c *canvas) marks(p *scene.Panel, m Mapping) {
	area := scene.Rect{
		Min: scene.Point{X: m.Left - 0.5, Y: m.Top - 0.5},
		Max: scene.Point{X: m.Left + m.Width + 0.5, Y: m.Top + m.Height + 0.5},
	}
	c.places = append(c.places, m)
	clipping := false
	for _, mark := range p.Layered() {
		mark = m.pixels(mark)
		whole := mark.Kind == scene.Dots || mark.Kind == scene.Labels
		if whole && clipping {
			c.put(`</svg>`)
		} else if !whole && !clipping {
			c.put(`<svg x="`, m.Left, `" y="`, m.Top, `" width="`, m.Width, `" height="`, m.Height,
				`" viewBox="`, m.Left, ` `, m.Top, ` `, m.Width, ` `, m.Height, `">`)
		}
		clipping = !whole
		for i, point := range mark.Points {
			if whole && !area.Contains(point) {
				mark.Points[i] = scene.Gap
			}
		}
		c.mark(mark)
	}
	if clipping {
		c.put(`</svg>`)
	}
}

// widestFont is how much wider digits are in DejaVu Sans, which stands in where
// [Font] is missing. A number that is cut off reads as another number.
const widestFont = 1.14

func (c *canvas) xLabels(name string, m Mapping, ticks []scene.Tick, room margins) {
	bottom := m.Top + m.Height
	c.openText(scene.Muted, tickSize, ` text-anchor="middle"`)
	taken := math.Inf(-1)
	for _, t := range ticks {
		x, _ := m.Pixel(scene.Point{X: t.Value})
		half := widestFont * textWidth(t.Label, tickSize*c.grow) / 2
		if x-half > taken && x+half < m.Left+m.Width+12 {
			c.text(x, bottom+17, "", t.Label)
			taken = x + half + 4
		}
	}
	c.put(`</g>`)
	c.openText(scene.Ink, textSize, ` text-anchor="middle"`)
	for i, line := range c.nameLines(name, m.Width, room) {
		c.text(m.Left+m.Width/2, bottom+37+float64(i*namePitch), "", line)
	}
	c.put(`</g>`)
}

func (c *canvas) yLabels(name string, m Mapping, ticks []scene.Tick, room margins) {
	size := tickSize
	if !room.wraps {
		size = squeeze(ticks, room.left-24)
	}
	c.openText(scene.Muted, size, ` text-anchor="end"`)
	for _, t := range ticks {
		_, y := m.Pixel(scene.Point{Y: t.Value})
		c.text(m.Left-6, y+4, "", t.Label)
	}
	c.put(`</g>`)
	c.openText(scene.Ink, textSize, ` text-anchor="middle" transform="rotate(-90)"`)
	for i, line := range c.nameLines(name, m.Height, room) {
		c.text(-m.Top-m.Height/2, m.Left-room.left+15+float64(i*namePitch), "", line)
	}
	c.put(`</g>`)
}

// squeeze fits labels into a margin that cannot grow. It writes round thousands
// with a k, and returns the size of text that then fits.
func squeeze(ticks []scene.Tick, width float64) (size int) {
	size = tickSize
	for i := range ticks {
		if thousands, ok := strings.CutSuffix(ticks[i].Label, ",000"); ok {
			ticks[i].Label = thousands + "k"
		}
		size = min(size, int(width/textWidth(ticks[i].Label, 1)))
	}
	return max(size, 8)
}
