//go:build slow

package e2e

import (
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestTheFirstLessonIsLiveInItsExport(t *testing.T) {
	browsertest.Require(t)
	env, out := testenv.Get(t), t.TempDir()
	env.Run(t, "run", filepath.Join(env.Checkout, "notebooks", FirstLesson+".ipynb"), "--out", out)
	executed, err := nb.ReadFile(filepath.Join(out, FirstLesson+".ipynb"))
	Must(t, err)

	page := browsertest.New(t)
	page.OpenFile(filepath.Join(out, FirstLesson+".html"))
	page.WaitFor("mjx-container svg")
	Screenshot(page, "export-top")
	stepMovesTheLine(t, page, firstPlayer(t, page, executed))
	Screenshot(page, "export")
	page.CheckClean()
}
