//go:build slow

package visits

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// The README's command, which unlike the tests' shared site runs every lesson.
func TestPublishingTheWholeCourse(t *testing.T) {
	browsertest.Require(t)
	dir := t.TempDir()
	tab.Publisher(t).Run(t, "publish", "--out", dir)
	checkFiles(t, dir)

	for _, path := range tab.Glob(t, "[0-9]*.ipynb") {
		name := strings.TrimSuffix(filepath.Base(path), "ipynb") + "html"
		if page := e2e.Read(t, dir, name); !strings.Contains(page, "data-blobs") || strings.Contains(page, `"echarts":"`) {
			t.Errorf("%s, of %d KB, should have live figures that share the site's ECharts", name, len(page)/1000)
		}
	}

	page := browsertest.New(t)
	page.Open(tab.Serve(t, dir).URL + "04-exploring-gamma-and-r.html")
	page.Box(".novikoff-figure")
	page.Figures(1)
	page.CheckClean()
}
