//go:build slow

package released

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/jupyter"
)

func TestOlderGradebooksRegradeWithTheSameMarks(t *testing.T) { regrade(t, "27518ab") }

var number = regexp.MustCompile(`[-−]?\d+([.,]\d+)*(e[-+]\d+)?`)

// The wording is not promised, so a cell may print more than it did.
func TestLessonsPrintTheSameNumbers(t *testing.T) {
	env := testenv.Get(t)
	lessons, err := filepath.Glob(filepath.Join(Unpack(t, "859668f"), "lessons", "*.ipynb"))
	if err != nil || len(lessons) != 11 {
		t.Fatalf("the release's lessons are %q: %v", lessons, err)
	}
	for _, path := range lessons {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			was := read(t, path)
			is, err := jupyter.Runner{Install: env.Install}.Execute(t.Context(), was, t.TempDir())
			e2e.Must(t, err)
			e2e.Must(t, jupyter.Failure(is))
			for i, c := range was.Cells {
				if strings.HasPrefix(filepath.Base(path), "08-") && c.ID == "held-out" {
					continue // it cross-validates rows that are sorted by class, which are now shuffled; see CHANGELOG.md
				}
				printed := is.Cells[i].Printed("stdout")
				rest := number.FindAllString(printed, -1)
				for _, want := range number.FindAllString(c.Printed("stdout"), -1) {
					at := slices.Index(rest, want)
					if at < 0 {
						t.Fatalf("%s no longer prints %s:\n%s", strings.TrimSpace(c.Source), want, printed)
					}
					rest = rest[at+1:]
				}
			}
		})
	}
}
