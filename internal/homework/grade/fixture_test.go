package grade

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func nbgraded(id, flags, source string) *nb.Cell {
	meta := map[string]any{"grade_id": id, "points": 1}
	for _, flag := range strings.Fields(flags) {
		meta[flag] = true
	}
	c := nb.NewCell(nb.Code, source)
	c.Metadata["nbgrader"] = meta
	return c
}

func writeHomework(t testing.TB, cells ...*nb.Cell) *Homework {
	t.Helper()
	path := filepath.Join(t.TempDir(), "hw.ipynb")
	if err := nb.New(cells...).WriteFile(path); err != nil {
		t.Fatal(err)
	}
	return must(Load(path))
}

func settings(t testing.TB) Settings {
	t.Helper()
	if testing.Short() {
		t.Skip("builds and runs many programs; left out by -short")
	}
	box := must(sandbox.New())
	t.Cleanup(func() { _ = box.Close() })
	return Settings{Go: proc.Go{Dir: "../../.."}, Box: box, Cases: 77, Timeout: time.Minute}
}

func newGrader(t testing.TB, h *Homework) *Grader {
	t.Helper()
	g, err := NewGrader(t.Context(), h, settings(t))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// nativeGrader is for tests of which code is graded, which need no sandbox and run faster without.
func nativeGrader(t testing.TB, h *Homework) *Grader {
	t.Helper()
	s := settings(t)
	s.Box = must(sandbox.Unconfined())
	t.Cleanup(func() { _ = s.Box.Close() })
	return must(NewGrader(t.Context(), h, s))
}

// edits turn the solution into a submission. A grade_id replaces that cell's
// text, or deletes the cell if the text is empty; "+id" adds a cell after it.
type edits map[string]string

func (e edits) apply(source *nb.Notebook) *nb.Notebook {
	result := nb.New()
	for _, c := range source.Cells {
		id, edited := c.Role().ID, *c
		text, replaced := e[id]
		if replaced {
			edited.Source = text
		}
		if !replaced || text != "" {
			result.Cells = append(result.Cells, &edited)
		}
		if added, ok := e["+"+id]; ok {
			result.Cells = append(result.Cells, nb.NewCell(nb.Code, added))
		}
	}
	return result
}

// lost maps each exercise that should earn nothing to "verdict: part of its message".
type lost map[string]string

func expect(t *testing.T, g *Grader, submitted *nb.Notebook, seed int, want lost) {
	t.Helper()
	got, err := g.Grade(t.Context(), submitted, seed)
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range slices.Concat(g.testIDs(), slices.Collect(maps.Keys(want))) {
		verdict, message, _ := strings.Cut(cmp.Or(want[id], string(Passed)), ": ")
		if o := got[id]; string(o.Verdict) != verdict || !strings.Contains(o.Message, message) {
			t.Errorf("%s: %s: %s\nwant %s: …%s…", id, o.Verdict, o.Message, verdict, message)
		}
	}
}
