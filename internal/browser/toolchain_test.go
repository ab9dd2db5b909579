//go:build slow

package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
)

// Publishing passes over an edit that no longer fits, so only this test notices one.
func TestEachEditFitsOnePlaceInGo(t *testing.T) {
	root, err := proc.Go{}.Run(t.Context(), "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range toolEdits {
		source, err := os.ReadFile(filepath.Join(root, "src", "cmd", edit.file))
		if count := strings.Count(string(source), edit.old); count != 1 {
			t.Errorf("%s has %q %d times (%v)", edit.file, edit.old, count, err)
		}
	}
}
