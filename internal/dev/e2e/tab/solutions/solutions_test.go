//go:build slow

package solutions

import (
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/jupyter"
)

func TestEverySolutionGivesTheLocalText(t *testing.T) {
	l, page, _ := tab.NewNotebook(t)
	for _, path := range tab.Glob(t, "homework/*.ipynb") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			l, solution := l.For(t), tab.Read(t, path)
			l.Create("solved "+filepath.Base(path), solution)
			local := tab.RunLocally(t, solution, t.TempDir())
			e2e.Must(t, jupyter.Failure(local))
			tab.WantSameText(t, local, l.RunAll())
		})
	}
	page.CheckClean()
}
