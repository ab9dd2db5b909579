package work

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/internal/course"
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
	t.Run("on a page", func(t *testing.T) {
		browsertest.Require(t)
		dir, stored := t.TempDir(), tab.Read(t, tab.Glob(t, predictLesson+".ipynb")[0])
		// A site is made from the students' copy after a run, so its words come folded.
		ran := tab.Read(t, tab.WholeCourse(t), "lite", "files", predictLesson+".ipynb")
		for i, c := range stored.Cells {
			ran.Cells[i].Outputs = c.Outputs
		}
		pages := []course.Page{{Name: "plain", Notebook: stored}, {Name: "folded", Notebook: ran}}
		e2e.Must(t, course.WritePages(t.Context(), tab.Publisher(t).Install, dir, pages))
		page, shown := browsertest.New(t), fmt.Sprintf("document.body.innerText.includes(%q)", predictWords)
		for _, p := range pages {
			page.OpenFile(filepath.Join(dir, p.Name+".html"))
			page.Wait(`document.readyState == "complete" && !` + shown)
			page.Click(`[id="cell-id=` + predictCell + `"] .novikoff-predict > summary`)
			page.Wait(shown)
		}
		e2e.Screenshot(page, "predict-page")
	})
	t.Run("in the tab", func(t *testing.T) {
		l, page, _ := tab.NewNotebook(t)
		l.OpenNotebook(predictLesson + ".ipynb")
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
