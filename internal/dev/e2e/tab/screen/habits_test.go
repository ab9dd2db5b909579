//go:build slow

package screen

import (
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

func TestEachHabitGetsTheSameHelpInBothKernels(t *testing.T) {
	dir := t.TempDir()
	e2e.Must(t, ticks().WriteFile(filepath.Join(dir, name)))
	local, _ := tab.Local(t, dir, name)
	inTab, _, _ := tab.NewNotebook(t)
	for _, h := range cellcases.Habits() {
		here, there := execute(local, h.Request), execute(inTab, h.Request)
		for _, got := range []result{here, there} {
			if err := h.Check(got.Printed, got.Failure); err != nil {
				t.Error(err)
			}
		}
		if here.Failure != there.Failure {
			t.Errorf("%q:\nlocal %s\ntab   %s", h.Code, here.Failure, there.Failure)
		}
	}
}
