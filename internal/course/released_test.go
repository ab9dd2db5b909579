package course

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/dev/released"
)

func TestPublishingOverAReleasedSiteKnowsItsFiles(t *testing.T) {
	dir := filepath.Join(released.Unpack(t, "859668f"), "site")
	const handout, edited = "lite/files/hw1-update-rule.ipynb", "lite/jupyter-lite.json"
	must(t, os.WriteFile(filepath.Join(dir, edited), []byte("mine"), 0o644))
	must(t, fileSet{handout: []byte("new")}.replaceSite(dir))

	left, err := browser.ReadFiles(os.DirFS(dir))
	must(t, err)
	if delete(left, siteLedgerFile); len(left) != 2 || string(left[handout]) != "new" || string(left[edited]) != "mine" {
		t.Errorf("want the new handout and the edited file alone, got %.40q", left)
	}
}
