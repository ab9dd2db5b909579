package course

import (
	"regexp"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var foldedAnswer = regexp.MustCompile("(?s)```go\n(.*?)```\n\nIt prints:\n\n```text\n(.*?)```")

// A replay is a kernel whose every program prints the same text. So it shows only what the engine adds.
type replay struct {
	*cellcases.Kernel
	printed string
}

func (r replay) Try(*notebook.Program) (notebook.Attempt, error) {
	return notebook.Attempt{Ending: cell.Ending{Start: r.printed}}, nil
}

// The engine is asked, since a table's notes on its file also start with "note:".
func TestNoLessonGetsANoteOnItsCode(t *testing.T) {
	noteOn := func(t *testing.T, lesson *nb.Notebook, c *nb.Cell, printed string) string {
		k := cellcases.NewKernel(t)
		_, err := k.Session.Run(notebook.Request{Code: c.Source, CellID: c.ID, Cells: lesson.Cells}, replay{k, printed})
		must(t, err)
		return k.Shown
	}
	misleading := nb.NewCell(nb.Code, "%%\nfmt.Println(10^2)")
	if note := noteOn(t, nb.New(), misleading, "8\n"); !strings.HasPrefix(note, "note: ") {
		t.Fatalf("this test cannot see a note: got %q", note)
	}
	forEachLesson(t, func(t *testing.T, lesson *nb.Notebook) {
		for _, c := range lesson.Cells {
			if c.Type == nb.Code && !failed(c) {
				if note := noteOn(t, lesson, c, c.Printed("stdout")); note != "" {
					t.Errorf("cell %s gets %s", c.ID, note)
				}
			}
			for _, answer := range foldedAnswer.FindAllStringSubmatch(c.Source, -1) {
				pasted := nb.NewCell(nb.Code, answer[1])
				pasted.ID = "pasted"
				if note := noteOn(t, nb.New(append(lesson.Cells, pasted)...), pasted, answer[2]); note != "" {
					t.Errorf("an answer in cell %s gets %s", c.ID, note)
				}
			}
		}
	})
}
