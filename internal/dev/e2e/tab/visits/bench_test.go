package visits

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// What a server that compresses nothing sends up to lesson 01's first live figure,
// at a first visit and at a later one. The targets are 30 MB, and half of 859668f's time at the later visit.
func BenchmarkFirstFigure(b *testing.B) {
	browsertest.Require(b)
	dir := tab.WholeCourse(b)
	local := tab.Read(b, dir, tab.FirstLesson)
	local.Cells = local.Cells[:1+slices.IndexFunc(local.Cells, func(c *nb.Cell) bool {
		return slices.ContainsFunc(c.Outputs, func(o *nb.Output) bool { return o.Type == nb.DisplayData })
	})]
	for b.Loop() {
		site, profile := tab.Serve(b, dir), chromedp.UserDataDir(b.TempDir())
		for _, visit := range []string{"first", "later"} {
			page := browsertest.New(b, profile) // a browser that stayed open might still hold compiled code
			l := tab.NewLab(b, page)
			start := time.Now()
			l.Visit(site.URL, tab.FirstLesson)
			l.Eval(fmt.Sprintf(`(lab.select(%d), lab.start("notebook:run-all-above"))`, len(local.Cells)), nil)
			l.Wait("lab.done")
			l.AwaitLiveFigures(local)
			e2e.Report(b, time.Since(start).Seconds(), "s/"+visit+"-visit")
			e2e.Report(b, float64(site.Sent.Swap(0))/1e6, "MB/"+visit+"-visit")
			l.AwaitSaved()
			e2e.Must(b, chromedp.Cancel(page.Context()))
		}
	}
}

// The median time, from request to reply, of a changed cell that shows a figure.
// The target is twice the local kernel's.
func BenchmarkWarmCell(b *testing.B) {
	const warmUps, rounds = 4, 15
	l, _, _ := tab.NewNotebook(b)
	for b.Loop() {
		var cells []string
		for range warmUps + rounds { // a new program each time, or go would not build it
			cells = append(cells, fmt.Sprintf("%sif len(os.Args) > 9 { panic(%d) }", e2e.FigureCell, time.Now().UnixNano()))
		}
		inTab := make([]float64, len(cells))
		for i, code := range cells {
			l.Eval(fmt.Sprintf("lab.time(%s)", tab.Quote(code)), &inTab[i])
		}
		local := e2e.TimeCells(b, tab.Publisher(b).PythonCommand(b.Context()), nb.KernelName, cells...).Cells
		median := func(seconds []float64) float64 { return slices.Sorted(slices.Values(seconds[warmUps:]))[rounds/2] }
		e2e.Report(b, median(inTab), "s/tab")
		e2e.Report(b, median(local), "s/local")
		e2e.Report(b, median(inTab)/median(local), "tab/local")
	}
}

// The memory of the tab's process, with every lesson run and still open. The target is 1,500 MB.
func BenchmarkMemory(b *testing.B) {
	for b.Loop() {
		l, page, _ := tab.NewNotebook(b)
		for _, path := range tab.Glob(b, "[0-9]*.ipynb") {
			name := filepath.Base(path)
			l.OpenNotebook(name)
			l.RunLesson(name)
		}
		now, peak := rendererMegabytes(b, page)
		e2e.Report(b, now, "MB/after")
		e2e.Report(b, peak, "MB/peak")
	}
}

// rendererMegabytes returns the resident memory of Chromium's largest renderer. It needs Linux's /proc.
func rendererMegabytes(b *testing.B, page *browsertest.Page) (now, peak float64) {
	processes, err := chromedp.CallBrowser(page.Context(), systeminfo.GetProcessInfo, cdp.Empty{})
	e2e.Must(b, err)
	for _, process := range processes.ProcessInfo {
		if process.Type != "renderer" {
			continue
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		e2e.Must(b, err)
		field := func(name string) float64 {
			kibibytes, err := strconv.ParseFloat(string(regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)
			e2e.Must(b, err)
			return kibibytes * 1024 / 1e6
		}
		now, peak = max(now, field("VmRSS")), max(peak, field("VmHWM"))
	}
	return now, peak
}
