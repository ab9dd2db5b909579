// Package scene describes a figure as neutral marks in data coordinates.
//
// A scene says what to draw and leaves pixels and colours to a back end: package
// svg for stills, package echarts for live charts. It builds for js/wasm.
package scene

import (
	"cmp"
	"slices"
)

// A Scene is one figure.
type Scene struct {
	Title   string
	Caption string // also the alternative text
	Panels  []Panel
	// Columns, if not zero, sets the panels in a grid of equal cells that share
	// their axes' names. Otherwise they stand in a row, which may wrap.
	Columns int
	Readout []Row  // numbers printed under the panels
	Table   *Table // drawn under the panels, or alone
	Frames  []Frame
	// Key ends the legend with entries for the marks of the frames.
	Key []Mark
	// NoLegend leaves out the legend.
	NoLegend bool
	// Reserve holds other read-outs to leave room for, so that the stills of one
	// film have the same layout.
	Reserve [][]Row
	// Width and Height are the whole picture's, in pixels; 0 means what suits it.
	Width, Height float64
	Light         bool // stays light on a dark page
}

// Magnification returns how much larger than usual the scene is drawn. A picture
// as wide as a slide gets larger text, not emptier space.
func (s *Scene) Magnification() float64 { return max(s.Width/960, 1) }

// A Panel is one pair of axes and the marks on them.
type Panel struct {
	Title string
	X, Y  Axis
	// Equal gives both axes the same scale, so that angles and distances are
	// true. The panel then has the shape of its window.
	Equal   bool
	Aspect  float64 // width over height if not Equal; 0 means 2
	Weight  float64 // share of a row's width; 0 means 1
	Height  float64 // the least height of the plotting area if not Equal, in pixels
	Blank   bool    // an empty cell of a grid
	Bare    bool    // a still has no axes, grid or room for them
	Limited bool    // the user has fixed an end of an axis
	Marks   []Mark
	// Readings, if there are any, are the panel's tooltips: the pointer gets the
	// one nearest to it along the horizontal axis.
	Readings  []Reading
	ReadsDown bool // the readings lie along the vertical axis instead
}

// A Reading is what a chart says at one place on its horizontal axis.
type Reading struct {
	X    float64
	Text string
}

// A Row is one line of a read-out.
type Row struct{ Label, Text string }

// A Table is text in columns. A row with one cell in place of several spans them all.
type Table struct {
	Header []string
	Rows   [][]string
}

// A Frame is one state of a scene that can be played.
type Frame struct {
	Status  string  // where in the run this is
	Panels  []Panel // each gives the axes of the scene's panel, and marks to add to it
	Readout []Row
}

// Rows returns the read-out under its status.
func (f *Frame) Rows() []Row { return append([]Row{{Text: f.Status}}, f.Readout...) }

// At returns the scene as it stands at frame i.
func (s *Scene) At(i int) *Scene {
	frame, at := s.Frames[i], *s
	at.Frames = nil
	at.Readout = frame.Rows()
	at.Panels = slices.Clone(frame.Panels)
	for j := range at.Panels {
		at.Panels[j].Marks = slices.Concat(s.Panels[j].Marks, frame.Panels[j].Marks)
	}
	return &at
}

// Legend returns the first mark of each name that draws something, and then the Key.
func (s *Scene) Legend() []Mark {
	if s.NoLegend {
		return nil
	}
	var legend []Mark
	seen := map[string]bool{"": true}
	for _, m := range s.Key {
		seen[m.Name] = true
	}
	for _, p := range s.Panels {
		for _, m := range p.Marks {
			if !seen[m.Name] && !m.Unlisted && slices.ContainsFunc(m.Points, Point.Finite) {
				seen[m.Name] = true
				legend = append(legend, m)
			}
		}
	}
	return append(legend, s.Key...)
}

// Add appends marks to the panel.
func (p *Panel) Add(marks ...Mark) { p.Marks = append(p.Marks, marks...) }

// Window returns the part of the plane that the panel shows.
func (p *Panel) Window() Rect {
	return Rect{Min: Point{p.X.Min, p.Y.Min}, Max: Point{p.X.Max, p.Y.Max}}
}

// Overflows reports whether any mark reaches outside the window.
func (p *Panel) Overflows() bool {
	outside := func(share float64) bool { return share < -1e-6 || share > 1+1e-6 }
	return slices.ContainsFunc(p.Marks, func(m Mark) bool {
		return slices.ContainsFunc(m.Points, func(at Point) bool { return outside(p.X.Share(at.X)) || outside(p.Y.Share(at.Y)) })
	})
}

// Shape returns the width of the panel's plotting area over its height.
func (p *Panel) Shape() float64 {
	if shape := p.Window().Width() / p.Window().Height(); p.Equal && shape > 0 && shape < 1e6 {
		return shape
	}
	return cmp.Or(p.Aspect, 2)
}

// Layered returns the panel's marks from back to front: by kind, and within a
// kind in the order they were added.
func (p *Panel) Layered() []Mark {
	marks := slices.Clone(p.Marks)
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Kind, b.Kind) })
	return marks
}

// Ticks returns the ticks of both axes, about n along the horizontal one. With
// equal scales the two share a step, which makes the grid square.
func (p *Panel) Ticks(n int) (x, y []Tick) {
	if p.Bare {
		return nil, nil
	}
	if p.Equal {
		step := NiceStep(max(p.X.Max-p.X.Min, p.Y.Max-p.Y.Min) / float64(n))
		return p.X.ticksEvery(step), p.Y.ticksEvery(step)
	}
	return p.X.Ticks(n), p.Y.Ticks(min(n, 5))
}
