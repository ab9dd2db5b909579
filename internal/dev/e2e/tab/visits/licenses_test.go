package visits

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

func TestTheSiteHasTheLicenceOfAllThatItHolds(t *testing.T) {
	dir := tab.WholeCourse(t)
	licenses := e2e.Read(t, dir, browser.LicensesFile)
	e2e.WantText(t, licenses, "Go: its compiler", "The Go Authors", "The Gonum Authors", "Cephes", "The Apache Software Foundation",
		"Apache License", "Project Jupyter Contributors", "@jupyterlite/kernel@", "Edgar Anderson")
	if strings.Contains(licenses, "It has no licence file") {
		t.Error("a part has no licence")
	}

	var manifest struct{ Packages map[string]any }
	e2e.Must(t, json.Unmarshal([]byte(e2e.Read(t, dir, "lite/extensions/novikoff/parts/manifest.json")), &manifest))
	modules := 0
	for path := range manifest.Packages {
		if parts := strings.Split(path, "/"); !cell.IsStandard(path) && !strings.HasPrefix(path, cell.Module) {
			if modules++; !strings.Contains(licenses, "\n"+strings.Join(parts[:min(3, len(parts))], "/")) {
				t.Errorf("the module of %s is not credited", path)
			}
		}
	}
	if modules == 0 {
		t.Error("the manifest lists no other module's package")
	}
}
