package tab

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// FirstLesson is the one that every browser must run.
const FirstLesson = "01-the-update-rule.ipynb"

// Glob returns the shipped notebooks that match a pattern.
func Glob(t testing.TB, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(testenv.Checkout(t), "notebooks", pattern))
	if len(paths) == 0 {
		t.Fatalf("no notebook matches %s", pattern)
	}
	return paths
}

// WantSameText compares each cell of a notebook that ran in both kernels.
func WantSameText(t testing.TB, local, tab *nb.Notebook) {
	t.Helper()
	if len(tab.Cells) != len(local.Cells) {
		t.Fatalf("the tab has %d cells, and the local notebook %d", len(tab.Cells), len(local.Cells))
	}
	for i, c := range local.Cells {
		if want, got := course.Text(c), course.Text(tab.Cells[i]); got != want || (tab.Cells[i].ExecutionCount == 0) != (c.ExecutionCount == 0) {
			t.Errorf("%s differs\n--- local [%d]\n%s--- tab [%d]\n%s", jupyter.Place(i, c), c.ExecutionCount, want, tab.Cells[i].ExecutionCount, got)
		}
	}
}

// RunLocally returns the notebook with the local kernel's outputs.
func RunLocally(t testing.TB, n *nb.Notebook, dir string) *nb.Notebook {
	executed, err := jupyter.Runner{Install: Publisher(t).Install}.Execute(t.Context(), n, dir)
	e2e.Must(t, err)
	return executed
}

// AwaitLiveFigures goes to each cell that has a figure, since JupyterLab draws only what is in view.
func (l Lab) AwaitLiveFigures(local *nb.Notebook) {
	l.T.Helper()
	for i, c := range local.Cells {
		live := 0
		for _, o := range c.Outputs {
			live += strings.Count(o.MIME("text/html"), `<figure class="novikoff-figure`)
		}
		if live > 0 {
			l.AwaitLive(i, live)
		}
	}
}

// AwaitLive waits until a cell has so many live figures.
func (l Lab) AwaitLive(cell, figures int) {
	l.T.Helper()
	l.Wait(fmt.Sprintf("lab.reveal(%d).querySelectorAll(%s).length === %d", cell, Quote(browsertest.LiveFigure), figures))
}

// RunLesson runs a lesson's cells from the last to the first, in a kernel that has run nothing.
// It compares them with the stored outputs, which are those of the local kernel from top to bottom.
func (l Lab) RunLesson(name string) {
	l.T.Helper()
	local := Read(l.T, Glob(l.T, name)[0])
	l.Eval(`jupyterapp.commands.execute("notebook:clear-all-cell-outputs").then(() => (lab.runBackwards(), 0))`, nil)
	l.awaitAllCells()
	WantSameText(l.T, local, l.Notebook())
	l.AwaitLiveFigures(local)
}

// Read returns a notebook.
func Read(t testing.TB, path ...string) *nb.Notebook {
	t.Helper()
	n, err := nb.ReadFile(filepath.Join(path...))
	e2e.Must(t, err)
	return n
}

// RunLessons runs, in one tab, every other lesson from the first or the second on.
func RunLessons(t *testing.T, first int) {
	l, page, _ := NewNotebook(t)
	for paths, i := Glob(t, "[0-9]*.ipynb"), first; i < len(paths); i += 2 {
		name := filepath.Base(paths[i])
		t.Run(name, func(t *testing.T) {
			l := l.For(t)
			l.OpenNotebook(name)
			l.RunLesson(name)
		})
	}
	page.CheckClean()
}
