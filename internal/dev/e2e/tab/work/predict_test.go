package work

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A question of lesson 00, and the start of its answer in words.
const (
	predictLesson = "00-go-in-a-notebook"
	predictCell   = "division"
	predictWords  = "0 and 0.25."
)

func TestAPredictKeepsItsAnswerUntilAsked(t *testing.T) {
	t.Run("on a page, and in the tab", func(t *testing.T) {
		browsertest.Require(t)
		site, page := tab.Serve(t, tab.WholeCourse(t)), browsertest.New(t)
		shown := fmt.Sprintf("document.body.innerText.includes(%q)", predictWords)
		page.Open(site.URL + predictLesson + ".html")
		page.Wait(`document.readyState == "complete" && !` + shown)
		page.Click(`[id="cell-id=` + predictCell + `"] .novikoff-predict > summary`)
		page.Wait(shown)
		e2e.Screenshot(page, "predict-page")

		l := tab.NewLab(t, page)
		l.Visit(site.URL, predictLesson+".ipynb")
		wantAnswerAfterRun(l, page, "predict-tab")
	})
	t.Run("in JupyterLab", func(t *testing.T) {
		l, page := tab.Local(t, t.TempDir(), predictLesson+".ipynb")
		wantAnswerAfterRun(l, page, "predict-lab")
	})
}

func wantAnswerAfterRun(l tab.Lab, page *browsertest.Page, picture string) {
	l.T.Helper()
	index := slices.IndexFunc(l.Notebook().Cells, func(c *nb.Cell) bool { return c.ID == predictCell })
	words := fmt.Sprintf("lab.reveal(%d)", index+1)
	shown := fmt.Sprintf("%s.innerText.includes(%q)", words, predictWords)
	l.Wait(words + `.innerText.includes("open the answer") && !` + shown)
	e2e.Screenshot(page, picture+"-before")
	l.Eval(fmt.Sprintf(`(lab.select(%d), lab.start("notebook:run-cell-and-select-next"))`, index), nil)
	l.Wait(shown)
	e2e.Screenshot(page, picture)
}
