//go:build slow

package visits

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// The README's command, which unlike the tests' shared site runs every lesson.
func TestPublishingTheWholeCourse(t *testing.T) {
	browsertest.Require(t)
	dir := t.TempDir()
	tab.Publisher(t).Run(t, "publish", "--out", dir)
	checkFiles(t, dir)

	page := browsertest.New(t)
	page.Open(tab.Serve(t, dir).URL + "04-exploring-gamma-and-r.html")
	page.Box(".novikoff-figure")
	page.Figures(1)
	page.CheckClean()
}
