package explorerpage_test

import (
	"math"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// timeRedraws notes the time from the start of each move's handlers to the end of
// the frame that shows it: a message sent from a frame's callback arrives after its paint.
const timeRedraws = `globalThis.redraws = [];
addEventListener("pointermove", () => {
	const start = performance.now(), channel = new MessageChannel();
	channel.port1.onmessage = () => redraws.push(performance.now() - start);
	requestAnimationFrame(() => channel.port2.postMessage(0));
}, true)`

// BenchmarkDrag reports how long Chromium takes to redraw an Explorer
// when the mouse moves a point. An inseparable set is the worst case, since
// training then uses all of its budget.
func BenchmarkDrag(b *testing.B) {
	planted := func(n int) *data.Set { return data.Planted{N: n, Gamma: 0.2, R: 5}.Generate() }
	for _, c := range []struct {
		name string
		set  *data.Set
	}{
		{"200_separable", planted(200)},
		{"200_inseparable", planted(200).Noisy(0.05, 0)},
		{"1000_separable", planted(1000)},
		{"1000_inseparable", planted(1000).Noisy(0.05, 0)},
		{"100000_separable", planted(100_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := openExplorer(b, newBrowser(b), widgets.Explorer(c.set, perceptron.Trainer{}))
			e.timeDrag(b, e.dot("class +1", 0), 6) // a support point, so that every number changes
		})
	}
}

// BenchmarkTurn is BenchmarkDrag for a drag that turns the space.
func BenchmarkTurn(b *testing.B) {
	planted := func(dim int) *data.Set { return data.Planted{N: 1000, Dim: dim, Gamma: 0.2, R: 5}.Generate() }
	for _, c := range []struct {
		name   string
		figure *widgets.Figure
	}{
		{"1000_Explorer", widgets.Explorer(planted(2), perceptron.Trainer{})},
		{"1000_Space_three_features", widgets.Space(planted(3), perceptron.Trainer{})},
	} {
		b.Run(c.name, func(b *testing.B) {
			e := openExplorer(b, newBrowser(b), c.figure)
			e.button("Edge on")
			e.WaitText("#points", "R = ")
			e.timeDrag(b, e.Box("#points").Center(), 60)
		})
	}
}

// BenchmarkStroke is BenchmarkDrag for the pen on a retina that has been trained.
func BenchmarkStroke(b *testing.B) {
	e := openExplorer(b, newBrowser(b), widgets.Retina(data.Shapes{}.Generate()))
	e.button("Train on all")
	e.WaitText("#reason", "converged")
	e.timeDrag(b, e.Box("#points").Center(), 90)
}

// timeDrag presses at a place, and moves the mouse round it.
func (e explorer) timeDrag(b *testing.B, center browsertest.Point, radius float64) {
	page := e.page
	page.Press(center)
	e.Eval(timeRedraws, nil)
	_, err := chromedp.Call(page.Context(), performance.Enable, performance.EnableParams{})
	e2e.Must(b, err)
	before := processorTime(b, page)
	for angle := 0.0; b.Loop(); angle += 0.7 {
		page.DragTo(browsertest.Point{X: center.X + radius*math.Cos(angle), Y: center.Y + radius*math.Sin(angle)})
		page.Settle()
	}
	b.ReportMetric((processorTime(b, page)-before)/float64(b.N), "mean-cpu-ms")
	var times []float64
	e.Eval("redraws", &times)
	if e.Count(".holding") == 0 || len(times) != b.N {
		b.Fatalf("%d redraws of something held for %d moves", len(times)*e.Count(".holding"), b.N)
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}

// processorTime returns the milliseconds for which the page's main thread has
// run. Other work on the machine adds little to it.
func processorTime(t testing.TB, page *browsertest.Page) float64 {
	report, err := chromedp.Call(page.Context(), performance.GetMetrics, cdp.Empty{})
	e2e.Must(t, err)
	at := slices.IndexFunc(report.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })
	return 1000 * report.Metrics[at].Value
}
