package chart

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/internal/echarts"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

// Of returns a figure's still picture as a go-echarts chart, to restyle or extend.
// Its series are in the data's own coordinates, on axes of type "value" or "log":
//
//	c := chart.Of(widgets.Boundary(set, run.Last()))
//	c.AddSeries("new flower", []opts.ScatterData{{Value: []float64{3, 0.8}}})
//	chart.Show(c)
//
// Points are scatter series, and lines and regions are line series. Each panel of
// the figure has its own grid and pair of axes, and a series that you add goes to
// the first. For a step of a Player, pass its Frame.
func Of(figure *widgets.Figure) *charts.Scatter {
	if figure == nil {
		panic("chart: Of: the figure is nil; pass the result of a call such as widgets.Scatter(set)")
	}
	still := scene.Of(figure)
	if still == nil || len(still.Panels) == 0 {
		panic("chart: Of: a table is no chart; pass one such as widgets.Boundary(set, plane)")
	}
	s := *still
	s.Caption, s.Readout, s.Reserve = "", nil, nil
	s.Title = cmp.Or(s.Title, "-") // leaves room for one that is set later
	places, size := svg.Layout(&s)
	c := charts.NewScatter()
	legend := opts.Legend{Show: opts.Bool(!s.NoLegend), Left: "0", Top: "28", Data: legendOf(&s), ItemWidth: 18, ItemHeight: 10}
	c.SetGlobalOptions(
		charts.WithInitializationOpts(opts.Initialization{
			Width: fmt.Sprintf("%.0fpx", size.X), Height: fmt.Sprintf("%.0fpx", size.Y), Renderer: "svg",
		}),
		charts.WithTitleOpts(opts.Title{Title: still.Title}), charts.WithLegendOpts(legend), charts.WithAnimation(false),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "item"}),
	)
	c.Aria = &opts.Aria{Enabled: opts.Bool(true), Label: &opts.AriaLabel{Description: describe(still)}}
	c.XAxisList, c.YAxisList = nil, nil
	percent := func(pixels, whole float64) string { return fmt.Sprintf("%.2f%%", 100*pixels/whole) }
	for i, p := range slices.DeleteFunc(slices.Clone(s.Panels), func(p scene.Panel) bool { return p.Blank }) {
		m := places[i]
		c.GridList = append(c.GridList, opts.Grid{
			Left: percent(m.Left, size.X), Top: percent(m.Top, size.Y), Width: percent(m.Width, size.X), Height: percent(m.Height, size.Y),
		})
		x, y := axesOf(&p, i, m.Width)
		if s.Columns > 0 { // Only the edges of a matrix have room for labels.
			if m.Top < places[len(places)-1].Top {
				x.Name, x.AxisLabel.Show = "", opts.Bool(false)
			}
			if m.Left > places[0].Left {
				y.Name, y.AxisLabel.Show = "", opts.Bool(false)
			}
		}
		c.XAxisList, c.YAxisList = append(c.XAxisList, x), append(c.YAxisList, y)
		if p.Title != "" {
			p.Add(scene.Mark{Kind: scene.Labels, Points: []scene.Point{m.Data(m.Left+1, m.Top+1)}, Tips: []string{p.Title}, Offset: scene.Point{X: 1, Y: 14}})
		}
		for _, mark := range p.Layered() {
			if slices.ContainsFunc(mark.Points, scene.Point.Finite) {
				series := seriesOf(mark, m)
				series.XAxisIndex, series.YAxisIndex = i, i
				c.MultiSeries = append(c.MultiSeries, series)
			}
		}
	}
	for _, m := range s.Key { // A legend lists only the names of series.
		if !slices.ContainsFunc(c.MultiSeries, func(series charts.SingleSeries) bool { return series.Name == m.Name }) {
			c.MultiSeries = append(c.MultiSeries, seriesOf(m, places[0]))
		}
	}
	c.Accept(addedSeries{chart: c, from: len(c.MultiSeries)})
	return c
}

// addedSeries lists in the legend the series that the user adds to a chart.
type addedSeries struct {
	charts.BaseConfigurationVisitor
	chart *charts.Scatter
	from  int
}

func (a addedSeries) VisitLegendOpt(legend opts.Legend) any {
	if entries, ours := legend.Data.([]map[string]string); ours && a.from < len(a.chart.MultiSeries) {
		for _, series := range a.chart.MultiSeries[a.from:] {
			entries = append(slices.Clip(entries), map[string]string{"name": series.Name})
		}
		legend.Data = entries
	}
	return legend
}

// describe returns the caption, and the read-out that a chart has no place for.
func describe(s *scene.Scene) string {
	text := s.Caption
	for _, row := range s.Readout {
		text += " " + strings.TrimPrefix(row.Label+": ", ": ") + strings.TrimSuffix(row.Text, ".") + "."
	}
	return text
}

var icons = map[scene.Kind]string{
	scene.Area: "rect", scene.Line: "path://M0 0H18V2H0Z", scene.Arrow: "path://M0 3H11V0L18 4L11 8V5H0Z",
}

func legendOf(s *scene.Scene) []map[string]string {
	entries := []map[string]string{}
	for _, m := range s.Legend() {
		entry := map[string]string{"name": m.Name}
		if icon, has := icons[m.Kind]; has {
			entry["icon"] = icon
		}
		entries = append(entries, entry)
	}
	return entries
}

func axesOf(p *scene.Panel, grid int, width float64) (opts.XAxis, opts.YAxis) {
	kind := func(a scene.Axis) string {
		if a.Log {
			return "log"
		}
		return "value"
	}
	splits := func(a scene.Axis) *opts.SplitLine { return &opts.SplitLine{Show: opts.Bool(!a.Gridless)} }
	line := &opts.AxisLine{OnZero: opts.Bool(false)}
	x := opts.XAxis{
		Type: kind(p.X), Name: p.X.Name, NameLocation: "middle", NameGap: 26, Min: p.X.Min, Max: p.X.Max,
		Show: opts.Bool(!p.Bare), GridIndex: grid, SplitLine: splits(p.X), AxisLine: line, AxisLabel: labelsOf(p.X), SplitNumber: int(min(width/70+1, 5)),
	}
	y := opts.YAxis{
		Type: kind(p.Y), Name: p.Y.Name, NameLocation: "middle", NameGap: int(svg.AxisRoom(p, 1)) - 14, Min: p.Y.Min, Max: p.Y.Max,
		GridIndex: grid, SplitLine: splits(p.Y), AxisLine: line, AxisLabel: labelsOf(p.Y),
		Show: opts.Bool(!p.Y.Hidden && !p.Bare), Inverse: opts.Bool(p.Y.Reversed),
	}
	if p.X.Whole {
		x.MinInterval = 1
	}
	if p.Y.Whole {
		y.MinInterval = 1
	}
	if namesEach(p.X) {
		x.MinInterval, x.MaxInterval = 1, 1
	}
	if namesEach(p.Y) {
		y.MinInterval, y.MaxInterval = 1, 1
	}
	return x, y
}

// namesEach reports whether an axis has a text for each of 0, 1, 2 and so on, as that of Bars has.
func namesEach(a scene.Axis) bool {
	return len(a.Labels) > 0 && a.At[len(a.At)-1] == float64(len(a.At)-1)
}

func labelsOf(a scene.Axis) *opts.AxisLabel {
	// The ends of an axis are no round numbers.
	labels := &opts.AxisLabel{ShowMinLabel: opts.Bool(a.Min == 0), ShowMaxLabel: opts.Bool(false), HideOverlap: opts.Bool(true)}
	if namesEach(a) {
		var escaped []string // go-echarts would garble quotation marks in a function.
		for _, label := range a.Labels {
			escaped = append(escaped, strings.ReplaceAll(url.PathEscape(strings.ToValidUTF8(label, "?")), "_", "%5F"))
		}
		labels.Formatter = opts.FuncOpts("(i) => decodeURIComponent(['" + strings.Join(escaped, "','") + "'][i] ?? '')")
	}
	return labels
}

func seriesOf(m scene.Mark, place svg.Mapping) charts.SingleSeries {
	color, opacity := scene.Light.Hex(m.Color), opts.Float(float32(m.Alpha()))
	s := charts.SingleSeries{Name: m.Name, Type: types.ChartScatter, ItemStyle: &opts.ItemStyle{Color: color, Opacity: opacity}}
	if m.Kind == scene.Area || m.Kind == scene.Line || m.Kind == scene.Arrow {
		s.Type, s.Symbol, s.Data = types.ChartLine, "none", lineData(m, place)
		s.Smooth = opts.Bool(false) // or a theme would bend it
		s.LineStyle = &opts.LineStyle{Color: color, Width: float32(m.Width), Opacity: opacity, Type: dashes[m.Dash]}
	}
	switch m.Kind {
	case scene.Area: // The area under a closed line is the inside of it.
		s.AreaStyle, s.LineStyle.Opacity = &opts.AreaStyle{Color: color, Opacity: opacity}, opts.Float(float32(min(m.Width, 1)))
	case scene.Dots:
		s.Symbol, s.SymbolSize = echarts.Symbol(m)
		if s.Data = scatterData(m); m.Width > 0 {
			s.ItemStyle.Color, s.ItemStyle.BorderColor, s.ItemStyle.BorderWidth = "transparent", color, float32(m.Width)
		}
	case scene.Spots:
		s.Symbol, s.SymbolSize, s.ItemStyle.Color, s.Data = "rect", m.Diameter(), "transparent", scatterData(m)
	case scene.Labels:
		s.SymbolSize, s.ItemStyle.Color, s.Data = 1, "transparent", scatterData(m)
		s.Label = &opts.Label{Show: opts.Bool(true), Formatter: "{b}", Color: color, Position: side(m.Offset)}
		// go-echarts has no offset for a label, so empty lines lift or lower one that is beside its point.
		if lines := strings.Repeat("\n", int(math.Abs(m.Offset.Y)/5)); m.Offset.X != 0 && m.Offset.Y > 0 {
			s.Formatter += lines
		} else if m.Offset.X != 0 {
			s.Formatter = lines + s.Formatter
		}
	}
	return s
}

var dashes = map[scene.Dash]string{scene.Solid: "solid", scene.Dashed: "dashed", scene.Dotted: "dotted", scene.DashDot: "dashed"}

// side returns the side of its point that an offset puts a label on.
func side(offset scene.Point) string {
	switch {
	case offset.X < 0:
		return "left"
	case offset.X > 0:
		return "right"
	case offset.Y < 0:
		return "bottom"
	}
	return "top"
}

func scatterData(m scene.Mark) []opts.ScatterData {
	var data []opts.ScatterData
	for i, p := range m.Points {
		if p.Finite() {
			data = append(data, opts.ScatterData{Name: m.Tip(i), Value: []float64{p.X, p.Y}})
		}
	}
	return data
}

// lineData joins a mark's paths with gaps. It closes a polygon, and gives an arrow its head.
func lineData(m scene.Mark, place svg.Mapping) []opts.LineData {
	var data []opts.LineData
	for i, path := range m.Paths() {
		if i > 0 {
			data = append(data, opts.LineData{Value: []string{"-", "-"}})
		}
		switch m.Kind {
		case scene.Area:
			path = append(slices.Clone(path), path[0])
		case scene.Arrow:
			path = append(slices.Clone(path), barbs(path[0], path[len(path)-1], place)...)
		}
		for _, p := range path {
			if x, y := place.Pixel(p); (scene.Point{X: x, Y: y}).Finite() { // 0 has no place on a log axis.
				data = append(data, opts.LineData{Value: []float64{p.X, p.Y}})
			}
		}
	}
	return data
}

// barbs returns the strokes of an arrow's head, to draw on from its tip.
func barbs(tail, tip scene.Point, place svg.Mapping) []scene.Point {
	const length, spread = 9, 0.4
	x0, y0 := place.Pixel(tail)
	x1, y1 := place.Pixel(tip)
	back := math.Atan2(y0-y1, x0-x1)
	barb := func(angle float64) scene.Point {
		return place.Data(x1+length*math.Cos(angle), y1+length*math.Sin(angle))
	}
	return []scene.Point{barb(back - spread), tip, barb(back + spread)}
}
