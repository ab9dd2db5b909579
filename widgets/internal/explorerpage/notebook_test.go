package explorerpage_test

import (
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
	"github.com/novikoff/novikoff/perceptron"
)

const explorerCell = `%%
petals := data.Iris().Select("petal length", "petal width").Pair("setosa", "versicolor")
widgets.Explorer(petals, perceptron.Trainer{}).Show()`

func TestInJupyterLabWithNoKernel(t *testing.T) {
	browsertest.Require(t)
	env, dir := testenv.Get(t), t.TempDir()
	path := e2e.Notebook(t, dir, "explore", e2e.Code(explorerCell))
	lab := e2e.StartLab(t, env.Command(t, "lab", "--dir", dir, "--port", "0", "--no-browser"))

	page := browsertest.New(t)
	page.Resize(1400, 1200)
	lab.Open(page, "explore.ipynb")
	e2e.RunAll(t, page, path)
	page.Click(".lm-MenuBar-item:nth-child(5)")
	page.Click(`.lm-Menu-item[data-command="kernelmenu:shutdown"]`)
	page.Wait(`fetch("/api/kernels").then(r => r.json()).then(kernels => kernels.length == 0)`)
	liveExplorer(t, page).exploreIris()
	e2e.Screenshot(page, "explorer-lab")

	page.Reload()
	liveExplorer(t, page).wantNative(irisPetals(), perceptron.Trainer{})
	if blocked := page.Blocked(); len(blocked) > 0 {
		t.Errorf("the page asked the network for %q", blocked)
	}
	lab.Stop(t)
}

func TestInAnExportWithNoNetwork(t *testing.T) {
	browsertest.Require(t)
	env, out := testenv.Get(t), t.TempDir()
	env.Run(t, "run", e2e.Notebook(t, t.TempDir(), "explore", e2e.Code(explorerCell)), "--out", out)
	executed, err := nb.ReadFile(filepath.Join(out, "explore.ipynb"))
	e2e.Must(t, err)
	output := executed.Cells[0].Outputs[0]
	if size := len(output.MIME("text/html") + output.MIME("image/svg+xml") + output.MIME("text/plain")); size > 2_000_000 {
		t.Errorf("the output weighs %d bytes, over 2 MB", size)
	}

	page := browsertest.New(t)
	page.OpenFile(filepath.Join(out, "explore.html"))
	liveExplorer(t, page).exploreIris()
	e2e.Screenshot(page, "explorer-export")
	page.CheckClean()
}
