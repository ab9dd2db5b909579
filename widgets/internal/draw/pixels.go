package draw

import (
	"fmt"
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

const (
	shades     = 24   // of each sign
	mostCells  = 64   // along a side; more pixels are averaged in blocks
	mostTipped = 1024 // cells that have tooltips
)

// Pixels draws values as rows of a width, the first on top. Values of both signs
// take the colours of the two classes, and others are grey. key is the scale for a
// legend. note says, for a caption, how a large picture was thinned.
func Pixels(values []float64, width int) (p scene.Panel, key []scene.Mark, note string) {
	height := len(values) / width
	across, down := (width+mostCells-1)/mostCells, (height+mostCells-1)/mostCells
	var cells []cell
	least, largest := 0.0, 0.0
	missing := scene.Mark{Kind: scene.Dots, Name: "no value", Color: scene.Muted, Shape: scene.Cross, Size: min(10, 200/float64(max(width/across, height/down)))}
	for top := 0; top < height; top += down {
		for left := 0; left < width; left += across {
			c := cell{left: left, top: top, right: min(left+across, width), bottom: min(top+down, height)}
			if c.average(values, width); dense.Finite(c.value) {
				cells, least, largest = append(cells, c), min(least, c.value), max(largest, math.Abs(c.value))
			} else {
				missing.Points = append(missing.Points, Between(c.box().Min, c.box().Max, 0.5))
			}
		}
	}
	look := func(shade int) scene.Mark {
		m := scene.Mark{Kind: scene.Area, Color: scene.Ink, Opacity: math.Abs(float64(shade)) / shades}
		if shade < 0 {
			m.Color = scene.Negative
		} else if least < 0 {
			m.Color = scene.Positive
		}
		return m
	}
	p = scene.Panel{
		X:     scene.Axis{Name: "column", Min: -0.5, Max: float64(width) - 0.5, Whole: true, Gridless: true},
		Y:     scene.Axis{Name: "row", Min: -0.5, Max: float64(height) - 0.5, Whole: true, Gridless: true, Reversed: true},
		Equal: width <= 12*height && height <= 4*width, Aspect: min(max(float64(width)/float64(height), 1.5), 12),
	}
	var layers [2*shades + 1][]scene.Point
	tips := scene.Mark{Kind: scene.Spots, Size: 300 / float64(max(width/across, height/down))}
	for _, c := range cells {
		box := c.box()
		if shade := int(math.Round(c.value / largest * shades)); largest > 0 && shade != 0 {
			layers[shades+shade] = append(append(layers[shades+shade], box.Corners()...), scene.Gap)
		}
		if len(cells) <= mostTipped {
			tips.Points = append(tips.Points, Between(box.Min, box.Max, 0.5))
			tips.Tips = append(tips.Tips, fmt.Sprintf("row %d, column %d\n%s", c.top, c.left, scene.Digits(c.value, 6)))
		}
	}
	for i, points := range layers {
		if m := look(i - shades); points != nil {
			m.Points = points
			p.Add(m)
		}
	}
	frame := p.Window().Corners()
	p.Add(missing, tips, scene.Mark{Kind: scene.Line, Color: scene.Rule, Width: 1.5, Points: append(frame, frame[0])})
	for shade := -shades; shade <= shades; shade += shades / 2 {
		if m := look(shade); shade == 0 {
			key = append(key, scene.Mark{Kind: scene.Dots, Name: "0", Color: scene.Rule, Shape: scene.Square, Width: 1, Size: 13})
		} else if largest > 0 && (shade > 0 || least < 0) {
			m.Name = scene.Digits(largest*(float64(shade)/shades), 3)
			key = append(key, m)
		}
	}
	if across*down > 1 {
		note = fmt.Sprintf("Thinned: each cell is the mean of up to %d by %d values.", down, across)
	}
	return p, key, note
}

// A cell is a block of pixels: the columns from left and the rows from top, up to right and bottom.
type cell struct {
	left, top, right, bottom int
	value                    float64
}

// average sets the value to the mean of the block's finite values, or to NaN if it has none.
func (c *cell) average(values []float64, width int) {
	size, finite := float64((c.right-c.left)*(c.bottom-c.top)), 0.0
	for row := c.top; row < c.bottom; row++ {
		for _, v := range values[row*width+c.left : row*width+c.right] {
			if dense.Finite(v) {
				c.value, finite = c.value+v/size, finite+1
			}
		}
	}
	c.value *= size / finite
}

func (c cell) box() scene.Rect {
	return scene.Rect{
		Min: scene.Point{X: float64(c.left) - 0.5, Y: float64(c.top) - 0.5},
		Max: scene.Point{X: float64(c.right) - 0.5, Y: float64(c.bottom) - 0.5},
	}
}
