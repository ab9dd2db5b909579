package visits

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

func TestTheSitesExplorerNeedsNoCompiler(t *testing.T) {
	dir := tab.WholeCourse(t)
	lesson, err := os.ReadFile(filepath.Join(dir, "04-exploring-gamma-and-r.html"))
	e2e.Must(t, err)
	e2e.WantText(t, string(lesson), `<meta name="novikoff-explore" content="explore.html">`)

	host, page := tab.Serve(t, dir), browsertest.New(t)
	host.Refused.Store("lite/")
	page.Open(host.URL + "explore.html")
	page.Figures(1)[0].WaitText("#bound", "25")
	page.WaitText(`nav [href="index.html"]`, "Back to the course")
	if sent := host.Sent.Load(); sent > 3_000_000 {
		t.Errorf("the page took %d bytes", sent)
	}
	page.CheckClean()
}
