// Package chart shows any go-echarts chart under a cell with no network, and turns
// the figures of package widgets into go-echarts charts.
//
//	pie := charts.NewPie().AddSeries("runs", []opts.PieData{{Name: "converged", Value: 9}, {Name: "cut short", Value: 1}})
//	chart.Show(pie)
//
// It is a package of its own so that other cells do not link go-echarts' templates.
package chart

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/render"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/widgets/internal/display"
	"github.com/novikoff/novikoff/widgets/internal/echarts"
	"github.com/novikoff/novikoff/widgets/internal/kernel"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

var (
	//go:embed chart.js
	chartJS string
	//go:embed chart.css
	chartCSS string
)

// Show displays a go-echarts chart, or a components.Page of them, under the
// notebook's cell. Outside a notebook it writes a temporary HTML file, and prints
// its name. The chart's Aria description, if it has one, is its caption.
//
// The maps of China's provinces and cities are files on go-echarts' own server.
// Offline, such a chart gives the reason that it is missing.
func Show(c render.Renderer) {
	figure, err := figureOf(c)
	display.Show("chart", cmp.Or(figure.Caption, untitled), func() (kernel.Bundle, error) {
		if err != nil {
			return nil, err
		}
		html, err := figure.HTML()
		return kernel.Bundle{kernel.HTML: html, kernel.Text: figure.Caption}, err
	}, func(w io.Writer) error { return WriteHTML(w, c) })
}

// WriteHTML writes a page that holds the chart. Once novikoff setup has run, the
// page needs no network, with the exceptions that [Show] names.
func WriteHTML(w io.Writer, c render.Renderer) error {
	figure, err := figureOf(c)
	if err != nil {
		return err
	}
	page := display.Page{Title: "Chart"}
	if err := page.AddFigure(figure); err != nil {
		return err
	}
	_, err = io.WriteString(w, page.HTML())
	return err
}

const untitled = "A go-echarts chart."

// A single is one chart, as every kind in package charts is.
type single interface {
	render.Renderer
	JSON() map[string]any
	GetAssets() opts.Assets
}

// payload is the script's data; chart.js has its twin.
type payload struct {
	Scripts []echarts.Source `json:"scripts"`
	Head    []string         `json:"head"`
	Styles  []string         `json:"styles"`
	Charts  []snippet        `json:"charts"`
}

// A snippet is what go-echarts writes for one chart. It travels as data, so that
// no name in the chart can end the page's script element.
type snippet struct {
	Element string `json:"element"`
	Script  string `json:"script"`
}

func figureOf(c render.Renderer) (display.Figure, error) {
	if value := reflect.ValueOf(c); c == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		panic("chart: the chart is nil; make one with a call such as charts.NewLine()")
	}
	p, parts := payload{Scripts: []echarts.Source{echarts.Pinned()}}, []any{c}
	if page, ok := c.(*components.Page); ok {
		parts = nil
		for _, part := range page.Charts {
			parts = append(parts, part)
		}
	}
	var captions []string
	for _, part := range parts {
		one, ok := part.(single)
		if !ok {
			return display.Figure{}, fmt.Errorf("chart: a %T is no go-echarts chart; make one with a call such as charts.NewLine()", part)
		}
		if err := p.add(one); err != nil {
			return display.Figure{}, err
		}
		captions = append(captions, captionOf(one.JSON()))
	}
	if page, ok := c.(*components.Page); ok {
		p.addCustom(page.Assets)
	}
	live := &display.Live{Style: chartCSS, Script: echarts.LoadJS + chartJS, Data: p, Blobs: map[string][]byte{}}
	for _, source := range p.Scripts {
		source.Carry(live)
	}
	standIn := &scene.Scene{Light: true, Caption: "This chart is drawn where scripts may run. Run the cell, or trust the notebook."}
	return display.Figure{
		Caption: cmp.Or(strings.Join(slices.Compact(captions), " "), untitled),
		Still:   svg.Render(standIn, svg.Options{}), Live: live,
		Light: true, // go-echarts' colours are made for white.
	}, nil
}

func captionOf(option map[string]any) string {
	var described struct {
		Title struct{ Text string }
		Aria  struct{ Label struct{ Description string } }
	}
	// An option of another shape only leaves the chart without a caption of its own.
	encoded, _ := json.Marshal(map[string]any{"title": option["title"], "aria": option["aria"]})
	_ = json.Unmarshal(encoded, &described)
	return cmp.Or(described.Aria.Label.Description, described.Title.Text, untitled)
}

func (p *payload) add(c single) error {
	written := c.RenderSnippet() // First, since it completes the chart.
	if _, err := json.Marshal(c.JSON()); err != nil {
		if _, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
			return errors.New(`chart: a value is NaN or infinite, which go-echarts cannot write; put "-" in its place`)
		}
		return fmt.Errorf("chart: go-echarts cannot write the chart: %w", err)
	}
	_, script, _ := strings.Cut(written.Script, ">")
	p.Charts = append(p.Charts, snippet{written.Element, strings.TrimSuffix(strings.TrimSpace(script), "</script>")})
	for _, address := range c.GetAssets().JSAssets.Values {
		// go-echarts asks for ECharts 4 beside an extension; the pinned extensions suit the pinned ECharts.
		if file := path.Base(address); file != opts.EchartsJS && file != opts.CompatibleEchartsJS {
			p.addScript(address)
		}
	}
	p.addCustom(c.GetAssets())
	return nil
}

func (p *payload) addCustom(a opts.Assets) {
	for _, address := range a.CustomizedJSAssets.Values {
		p.addScript(address)
	}
	p.Styles, p.Head = append(p.Styles, a.CustomizedCSSAssets.Values...), append(p.Head, a.CustomizedHeaders.Values...)
}

func (p *payload) addScript(address string) {
	folder, file := path.Base(path.Dir(address)), path.Base(address)
	source := echarts.Source{Name: path.Join(folder, file), URL: address}
	for _, e := range assets.EChartsExtensions {
		switch {
		case !slices.Contains(e.Files, file):
		case len(e.Files) == 1:
			source = echarts.Source{Name: e.Name, Version: e.Version, URL: assets.NPMURL(e.Package, e.Version, e.Paths()[0]), Integrity: e.Integrity}
		case e.Name == folder: // Joined files have no one address, so only the cache can stand in.
			if _, cached := assets.Script(e.Name, e.Version); cached {
				source = echarts.Source{Name: e.Name, Version: e.Version}
			}
		}
	}
	if !slices.Contains(p.Scripts, source) {
		p.Scripts = append(p.Scripts, source)
	}
}
