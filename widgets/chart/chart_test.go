package chart_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/render"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
	"github.com/novikoff/novikoff/widgets/chart"
)

func open(t *testing.T, c render.Renderer) *browsertest.Page {
	t.Helper()
	browser := browsertest.New(t)
	testenv.Get(t).Setenv(t)
	var html bytes.Buffer
	if err := chart.WriteHTML(&html, c); err != nil {
		t.Fatal(err)
	}
	browser.OpenHTML(html.Bytes())
	return browser
}

var asSVG = charts.WithInitializationOpts(opts.Initialization{Renderer: "svg"})

func TestAnyChartDrawsOffline(t *testing.T) {
	const markup = `</script><b>"`
	bar := charts.NewBar().SetXAxis([]string{markup, "b"}).AddSeries("s", []opts.BarData{{Value: 1}, {Value: 2}},
		charts.WithLabelOpts(opts.Label{Show: opts.Bool(true), Formatter: string(opts.FuncOpts("(p) => 'twice ' + 2 * p.value"))}))
	bar.SetGlobalOptions(asSVG, charts.WithTitleOpts(opts.Title{Title: "Two bars"}))
	pie := charts.NewPie().AddSeries("p", []opts.PieData{{Name: "slice", Value: 1}})
	cloud := charts.NewWordCloud().AddSeries("w", []opts.WordCloudData{{Name: "margin", Value: 9}})
	cloud.SetGlobalOptions(asSVG)
	liquid := charts.NewLiquid().AddSeries("l", []opts.LiquidData{{Value: 0.4}})
	liquid.SetGlobalOptions(asSVG)
	space := charts.NewScatter3D().AddSeries("d", []opts.Chart3DData{{Value: []any{1, 2, 3}}, {Value: []any{3, 1, 2}}})

	browser := open(t, components.NewPage().AddCharts(bar, pie, cloud, liquid, space))
	figure := browser.Figures(1)[0]
	for _, text := range []string{markup, "twice 4", "margin", "40%"} {
		figure.Wait(fmt.Sprintf("[...document.querySelectorAll('svg text')].some(text => text.textContent === %q)", text))
	}
	figure.WaitFor(".container:nth-of-type(2) canvas")
	figure.Wait("echarts.getInstanceByDom([...document.querySelectorAll('.item')].at(-1)).getModel().getSeries()[0]?.subType === 'scatter3D'")
	browser.WaitText("figcaption", "Two bars")
	browser.Resize(390, 800)
	figure.Wait("[...document.querySelectorAll('svg, canvas')].every(picture => picture.getBoundingClientRect().right <= innerWidth)")
	browser.CheckClean()
}

func TestThemesAndMapsDrawOffline(t *testing.T) {
	themed := charts.NewPie().AddSeries("p", []opts.PieData{{Name: "slice", Value: 1}})
	themed.SetGlobalOptions(charts.WithInitializationOpts(opts.Initialization{Theme: types.ThemeWalden, Renderer: "svg"}))
	world := charts.NewMap()
	world.RegisterMapType("world")
	world.AddSeries("m", []opts.MapData{{Name: "Brazil", Value: 1}}).SetGlobalOptions(asSVG)
	china := charts.NewGeo()
	china.SetGlobalOptions(asSVG, charts.WithGeoComponentOpts(opts.GeoComponent{Map: "china"}))

	browser := open(t, components.NewPage().AddCharts(themed, world, china))
	figure := browser.Figures(1)[0]
	figure.WaitFor(`path[fill="#3fb1e3"]`) // walden's first colour
	figure.Wait("document.querySelectorAll('.container:nth-of-type(2) path').length > 150")
	figure.Wait("document.querySelectorAll('.container:nth-of-type(3) path').length > 30")
	browser.CheckClean()
}

func TestWhatNeedsTheNetworkSaysSo(t *testing.T) {
	// A folder that does not exist stands in for a server that cannot be reached.
	missing := "file://" + t.TempDir() + "/"
	themed := charts.NewPie().AddSeries("p", []opts.PieData{{Name: "slice", Value: 1}})
	themed.SetGlobalOptions(charts.WithInitializationOpts(opts.Initialization{Theme: "my-own", AssetsHost: missing}))
	browser := open(t, themed)
	browser.Figures(1)[0].WaitFor("canvas")
	browser.WaitText(".novikoff-reason", "themes/my-own.js needs the network")

	province := charts.NewMap()
	province.RegisterMapType("广东")
	province.AssetsHost = missing
	open(t, province).WaitText(`[data-state="failed"]`, "maps/guangdong.js needs the network")
}

func TestNaNIsRefusedWithTheFix(t *testing.T) {
	err := chart.WriteHTML(io.Discard, charts.NewLine().AddSeries("s", []opts.LineData{{Value: math.NaN()}}))
	if err == nil || !strings.Contains(err.Error(), `put "-" in its place`) {
		t.Errorf("the error is %v", err)
	}
}

func TestOfIsInTheDatasOwnCoordinates(t *testing.T) {
	set := data.AND().Scaled(1000)
	c := chart.Of(widgets.Boundary(set, perceptron.Plane{W: []float64{1, 1}, B: -1500}))
	i := slices.IndexFunc(c.MultiSeries, func(s charts.SingleSeries) bool { return s.Name == "class +1" })
	if got := fmt.Sprint(c.MultiSeries[i].Data.([]opts.ScatterData)[0].Value); got != "[1000 1000]" {
		t.Errorf("the point of class +1 is at %s", got)
	}
	c.AddSeries("mine", []opts.ScatterData{{Value: []float64{500, 1000}}}, charts.WithItemStyleOpts(opts.ItemStyle{Color: "#ff0000"}))
	c.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: "Which side?"}))

	browser := open(t, c)
	figure := browser.Figures(1)[0]
	figure.WaitText("svg", "mine")
	const textBox = `[...document.querySelectorAll("svg text")].find(text => text.textContent == %q).getBoundingClientRect()`
	if gap := figure.Number(fmt.Sprintf(textBox+".top - "+textBox+".bottom", "class +1", "Which side?")); gap < 0 {
		t.Errorf("the title covers %v pixels of the legend", -gap)
	}
	if slices.ContainsFunc(c.MultiSeries, func(s charts.SingleSeries) bool { return s.LineStyle != nil && (s.Smooth == nil || *s.Smooth) }) {
		t.Error("a theme could bend a line")
	}
	centre := func(color string) browsertest.Point {
		return figure.Box(`path[fill="` + color + `"][transform^="matrix"]`).Center()
	}
	// The added point lies half a side to the left of the class +1 point, and on the line.
	mine, positive := centre("#ff0000"), centre("#0072b2")
	line := figure.Box(`path[stroke="#1f2328"][stroke-width="2"]`)
	if onLine := line.Y + (mine.X - line.X); math.Abs(mine.Y-positive.Y) > 1 || mine.X > positive.X-50 || math.Abs(mine.Y-onLine) > 2 {
		t.Errorf("the added point is at %v, the point (1000, 1000) at %v, and the line spans %v", mine, positive, line)
	}
	browser.WaitText("figcaption", "All 4 points are right")
	browser.CheckClean()
}

func TestOfTakesEveryKindOfPanel(t *testing.T) {
	run, page := perceptron.Train(data.AND()), components.NewPage()
	for _, f := range []*widgets.Figure{
		widgets.Player(run).Frame(3), widgets.Margin(run.Proof().Geometry(), widgets.Title("AND")), widgets.Squeeze(run.Proof(), widgets.LogScale()),
		widgets.ScatterMatrix(data.Iris()), widgets.Bars([]string{`it's "a"`, "b"}, []float64{1, -2}), widgets.Image([]float64{1, -1, 0, 2}, 2),
		widgets.Lines(nil, map[string][]float64{"gap": {1, 2, math.NaN(), 3, 1}}),
	} {
		page.AddCharts(chart.Of(f))
	}
	browser := open(t, page)
	figure := browser.Figures(1)[0]
	for _, text := range []string{"The weights", "Each point's margin", "mistakes k", "petal width", `it's "a"`, "column", "gap"} {
		figure.Wait(fmt.Sprintf("[...document.querySelectorAll('svg text')].some(text => text.textContent.includes(%q))", text))
	}
	browser.CheckClean()
}

func TestOtherCellsDoNotLinkTheTemplates(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command; left out by -short")
	}
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "..").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, heavy := range []string{"go-echarts/v2/charts\n", "go-echarts/v2/render\n", "widgets/chart\n"} {
		if bytes.Contains(imports, []byte(heavy)) {
			t.Errorf("package widgets imports %s", heavy)
		}
	}
}

func TestUnderACellInJupyterLab(t *testing.T) {
	browsertest.Require(t)
	env, dir := testenv.Get(t), t.TempDir()
	path := e2e.Notebook(t, dir, "pie", e2e.Code(`%%
pie := charts.NewPie().AddSeries("runs", []opts.PieData{{Name: "converged", Value: 9}})
pie.Initialization.Renderer = "svg"
chart.Show(pie)`), e2e.Code(`chart.Show(charts.NewBar().AddSeries("s", []opts.BarData{{Value: math.NaN()}}))`), e2e.Code(`charts.NewBar()`))
	lab := e2e.StartLab(t, env.Command(t, "lab", "--dir", dir, "--port", "0", "--no-browser"))
	page := browsertest.New(t)
	lab.Open(page, "pie.ipynb")
	cells := e2e.RunAll(t, page, path).Cells
	e2e.WantText(t, cells[1].Printed("stdout"), `put "-" in its place`)
	e2e.WantText(t, cells[2].Printed("stdout"), "show it with chart.Show")
	figure := page.Figures(1)[0]
	figure.WaitText("svg", "converged")
	page.Click(".novikoff-tools :last-child")
	page.WaitFor("figure:fullscreen")
	figure.WaitFor(".full")
	if blocked := page.Blocked(); len(blocked) > 0 {
		t.Errorf("the page asked the network for %q", blocked)
	}
	lab.Stop(t)
}
