package wire

import (
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

// A Squeeze is the proof's chart in a page.
type Squeeze struct {
	Size     scene.Point // in pixels
	Log      bool
	Mapping  svg.Mapping // of the last Render
	readings []scene.Reading
}

// NewSqueeze returns the chart on log axes, at a size that suits a still picture.
func NewSqueeze() Squeeze { return Squeeze{Size: scene.Point{X: 400, Y: 240}, Log: true} }

// Panel draws a run up to k mistakes, on the axes of the whole run.
func (s *Squeeze) Panel(trace draw.Trace, k int) scene.Panel {
	panel := trace.Squeeze(trace.Reach(), s.Log)
	if k < trace.Mistakes() {
		y, reach := panel.Y, trace.Reach()
		trace.Steps = trace.Steps[:slices.IndexFunc(trace.Steps, func(s perceptron.ProofStep) bool { return s.K > k })]
		trace.Lengths = &y
		panel = trace.Squeeze(reach, s.Log)
	}
	for i, m := range panel.Marks {
		// The read-out has the values. In the legend they would make it jump about.
		panel.Marks[i].Name, _, _ = strings.Cut(m.Name, " = ")
		if m.Kind == scene.Line && panel.Y.Log {
			panel.Marks[i].Points = sunk(m.Points, panel.Y.Value(-0.2))
		}
	}
	return panel
}

// sunk lets a curve dive off a log axis where it is not positive, as when w
// returns to 0, and not break into pieces.
func sunk(points []scene.Point, depth float64) []scene.Point {
	points = slices.Clone(points)
	for i := range points {
		points[i].Y = max(points[i].Y, depth)
	}
	return points
}

// Render draws the panel, and keeps what Hover needs.
func (s *Squeeze) Render(panel scene.Panel) (picture string) {
	picture, s.Mapping = Render(panel, s.Size)
	s.readings = panel.Readings
	return picture
}

// Hover returns the reading nearest to the pointer.
func (s *Squeeze) Hover(pointer Command) Hover {
	h, reach := Hover{}, 40.0
	for _, reading := range s.readings {
		x, _ := s.Mapping.Pixel(scene.Point{X: reading.X})
		if away := math.Abs(x - pointer.X); away < reach {
			h, reach = Hover{Text: reading.Text, X: x, Y: pointer.Y}, away
		}
	}
	return h
}
