package site

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestPagesShareTheirScriptsAndAloneKeepTheirStills(t *testing.T) {
	browsertest.Require(t)
	env, dir := testenv.Get(t), t.TempDir()
	n, err := jupyter.Runner{Install: env.Install}.Execute(t.Context(), nb.New(e2e.Code(`%%
widgets.Player(perceptron.Train(data.AND()), widgets.Title("</script> & \\1")).Show()
widgets.Explorer(data.AND(), perceptron.Trainer{}).Show()
widgets.Scatter(data.XOR()).Show()`)), dir)
	e2e.Must(t, err)
	e2e.Must(t, jupyter.Failure(n))
	e2e.Must(t, Write(t.Context(), env.Install, dir, []Page{{Name: "a", Notebook: n}, {Name: "b", Notebook: n}}, &Door{}))

	shared, err := filepath.Glob(filepath.Join(dir, "assets", "echarts-*"))
	html := e2e.Read(t, dir, "b.html")
	if err != nil || len(shared) != 1 || len(html) > 300_000 { // ECharts alone is larger
		t.Errorf("the page has %d bytes, and the site has %q", len(html), shared)
	}
	page := browsertest.New(t)
	page.OpenFile(filepath.Join(dir, "b.html"))
	figures := page.Figures(3)
	figures[0].Click("#step")
	figures[0].WaitText("#status", "Update 1")
	figures[1].WaitText("#bound", "51")
	page.CheckClean()

	e2e.Must(t, os.RemoveAll(filepath.Join(dir, "assets")))
	page.Reload()
	page.Wait(`[...document.querySelectorAll(".novikoff-figure img")].filter(still => still.naturalWidth > 100 && still.clientWidth > 100).length == 3`)
	if page.Count("iframe, .novikoff-reason") > 0 {
		t.Error("a page by itself should show its stills, with no complaint")
	}
}
