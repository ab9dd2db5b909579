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
		t.Logf("%s has %d KB", name, len(e2e.Read(t, dir, name))/1000)
		if page := e2e.Read(t, dir, name); !strings.Contains(page, "data-blobs") || len(page) > 1_000_000 {
			t.Errorf("%s has %d bytes; it should share the scripts of its live figures", name, len(page))
		}
	}

	page := browsertest.New(t)
	page.Open(tab.Serve(t, dir).URL + "04-exploring-gamma-and-r.html")
	page.Box(".novikoff-figure")
	page.Figures(1)
	page.CheckClean()
}
