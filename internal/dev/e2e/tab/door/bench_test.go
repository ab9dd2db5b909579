package door

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
)

// The sizes of the lessons' pages with live figures, without the files that they share. The target is 500 KB.
func BenchmarkPageSize(b *testing.B) {
	for b.Loop() {
		dir := os.Getenv("NOVIKOFF_SITE")
		if dir == "" {
			dir = b.TempDir()
			tab.Publisher(b).Run(b, "publish", "--out", dir)
		}
		for _, path := range tab.Glob(b, "[0-9]*.ipynb") {
			name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
			e2e.Report(b, float64(len(e2e.Read(b, dir, name+".html")))/1000, "KB/"+name[:2])
		}
	}
}
