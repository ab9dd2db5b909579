package echarts

import (
	"math"

	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

// extent is the length of every axis as ECharts sees it. Coordinates go out as
// whole numbers on that scale: they are short, finer than a pixel, never NaN,
// and the same for a log axis or values of 10³⁰⁰ as for any other.
const extent = 4000

// place returns where v lies on an axis, if it has a place.
func place(a scene.Axis, v float64) (at float64, ok bool) {
	at = math.Round(a.Share(v) * extent)
	return at, math.Abs(at) < 1e9
}

// color returns the name of the CSS variable that the script reads c from.
func color(c scene.Color) string { return "--" + c.String() }

// axes is the part of a chart's option that depends on its window.
type axes struct {
	X      opts.XAxis `json:"xAxis"`
	Y      opts.YAxis `json:"yAxis"`
	XTicks []tick     `json:"xTicks"`
	YTicks []tick     `json:"yTicks"`
}

type tick struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

// axesOf returns a panel's axes, with about n ticks along the horizontal one.
func axesOf(p *scene.Panel, n int) axes {
	line := func(a scene.Axis) *opts.AxisLine {
		return &opts.AxisLine{
			Show: opts.Bool(!a.Hidden), OnZero: opts.Bool(false), LineStyle: &opts.LineStyle{Color: color(scene.Rule)},
		}
	}
	grid := func(a scene.Axis) *opts.SplitLine {
		return &opts.SplitLine{Show: opts.Bool(!a.Hidden && !a.Gridless), LineStyle: &opts.LineStyle{Color: color(scene.Grid)}}
	}
	labels := &opts.AxisLabel{
		Color: color(scene.Muted), Margin: 7, HideOverlap: opts.Bool(true),
		ShowMinLabel: opts.Bool(true), ShowMaxLabel: opts.Bool(true),
	}
	below := *labels
	below.Margin = 9 // clears a label at the foot of the vertical axis
	xTicks, yTicks := p.Ticks(n)
	return axes{
		X: opts.XAxis{
			Type: "value", NameLocation: "middle", Min: 0, Max: extent,
			AxisLine: line(p.X), SplitLine: grid(p.X), AxisLabel: &below,
		},
		Y: opts.YAxis{
			Type: "value", NameLocation: "middle", Min: 0, Max: extent,
			AxisLine: line(p.Y), SplitLine: grid(p.Y), AxisLabel: labels,
		},
		XTicks: ticksOf(p.X, xTicks), YTicks: ticksOf(p.Y, yTicks),
	}
}

func ticksOf(a scene.Axis, ticks []scene.Tick) []tick {
	placed := []tick{}
	for _, t := range ticks {
		if at, ok := place(a, t.Value); ok {
			placed = append(placed, tick{at, t.Label})
		}
	}
	return placed
}

// series is the options of one series. go-echarts has such a type, but in
// package charts, whose templates would slow the linking of every cell by a tenth.
type series struct {
	Name       string          `json:"name,omitempty"`
	Type       string          `json:"type"`
	Z          int             `json:"z"`
	Symbol     string          `json:"symbol,omitempty"`
	SymbolSize float64         `json:"symbolSize,omitempty"`
	ShowSymbol types.Bool      `json:"showSymbol,omitempty"`
	ItemStyle  *opts.ItemStyle `json:"itemStyle"`
	LineStyle  *opts.LineStyle `json:"lineStyle,omitempty"`
	// Draw names the function in option.js that draws a custom series.
	Draw   string     `json:"draw,omitempty"`
	Dash   []float64  `json:"dash,omitempty"`
	Offset [2]float64 `json:"offset,omitzero"`
}

func seriesOf(m scene.Mark) series {
	s := series{Z: 2 + int(m.Kind), Dash: m.Dash.Pattern(), Offset: [2]float64{m.Offset.X, m.Offset.Y}}
	s.Name, s.Type = m.Name, types.ChartCustom
	s.ItemStyle = &opts.ItemStyle{Color: color(m.Color), Opacity: opts.Float(float32(m.Alpha())), BorderWidth: float32(m.Width)}
	switch m.Kind {
	case scene.Area:
		s.Draw = "area"
	case scene.Arrow:
		s.Draw = "arrow"
	case scene.Labels:
		s.Draw = "label"
	case scene.Line:
		s.Type, s.ShowSymbol = types.ChartLine, opts.Bool(false)
		s.LineStyle = &opts.LineStyle{Color: color(m.Color), Width: float32(m.Width), Opacity: s.ItemStyle.Opacity}
	case scene.Spots:
		s.Type, s.Symbol, s.SymbolSize, s.ItemStyle.Color = types.ChartScatter, "rect", m.Diameter(), "transparent"
	case scene.Dots:
		s.Type = types.ChartScatter
		s.Symbol, s.SymbolSize = Symbol(m)
		if m.Width > 0 {
			s.ItemStyle.Color, s.ItemStyle.BorderColor = "none", color(m.Color)
		} else {
			s.ItemStyle.BorderColor, s.ItemStyle.BorderWidth = color(scene.Paper), float32(m.Diameter()*svg.RimShare)
		}
	}
	return s
}

// Symbol returns a mark's dot as ECharts takes it. ECharts fits a symbol to its
// bounding box, which the two moves make the same for all shapes.
func Symbol(m scene.Mark) (path string, size float64) {
	return "path://M-14 -14M14 14" + m.Shape.Path(), math.Round(m.Diameter()*280/scene.ShapeUnits) / 10
}

// points is the data of a series: paths of x, y, x, y, …
type points struct {
	Paths [][]float64 `json:"paths"`
	Tips  []string    `json:"tips,omitempty"`
}

func dataOf(m scene.Mark, p *scene.Panel) points {
	data := points{Paths: [][]float64{}}
	separate := m.Kind == scene.Dots || m.Kind == scene.Labels || m.Kind == scene.Spots
	var path []float64
	end := func() {
		if len(path) > 0 {
			data.Paths, path = append(data.Paths, path), nil
		}
	}
	for i, point := range m.Points {
		x, okX := place(p.X, point.X)
		y, okY := place(p.Y, point.Y)
		if !okX || !okY {
			if !separate {
				end()
			}
			continue
		}
		path = append(path, x, y)
		if len(m.Tips) > 0 {
			data.Tips = append(data.Tips, m.Tip(i))
		}
	}
	end()
	return data
}
