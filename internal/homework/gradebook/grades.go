package gradebook

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// The columns of grades.csv, before and after those of the exercises.
var (
	leadingColumns  = []string{"student", "total", "max"}
	trailingColumns = []string{"status", "note", "file", "review"}
)

// lastGrades is a copy of grades.csv as it was written, which shows whether someone has edited that.
func (b *Book) lastGrades() string { return b.path(stateDir, GradesFile) }

func (b *Book) writeGrades(cards []*card) error {
	exercises, most := phrase.Each(b.assignment.Exercises, func(e grade.Exercise) string { return e.ID }), Number(b.assignment.max())
	table := [][]string{slices.Concat(leadingColumns, exercises, trailingColumns)}
	for _, c := range cards {
		points := func(earned float64, known bool) string {
			if known && c.Counted {
				return Number(earned)
			}
			return ""
		}
		row := []string{c.Student, points(c.Total, true), most}
		for _, e := range c.Entries {
			row = append(row, points(e.Earned, !e.Pending))
		}
		table = append(table, append(row, string(c.Shown()), c.Note(), c.File, c.ToReview))
		// Further files get numbered names and no points, so that no import can take them for the student's mark.
		for i, h := range slices.DeleteFunc(c.others(), func(h *handIn) bool { return !h.Row.Extra }) {
			note := sentences(h.Row.Notes...)
			if h.Row.Status == submission.Duplicate {
				note = sentences("the file " + c.File + " counts instead")
			}
			row := slices.Concat([]string{fmt.Sprintf("%s (%d)", c.Student, i+2), "", most}, make([]string, len(exercises)))
			table = append(table, append(row, string(h.Row.Status), note, h.Row.File, ""))
		}
	}
	content := sheet.CSV(table)
	if err := b.keepEdits(content); err != nil {
		return err
	}
	for _, name := range b.editedCopies() {
		b.notices = append(b.notices, fmt.Sprintf("%s is an edited %s. Only marks in its blank cells for written answers count; give any others with novikoff mark. Then delete it.", name, GradesFile))
	}
	if err := b.writeView(GradesFile, content); err != nil {
		return err
	}
	return atomicfile.Update(b.lastGrades(), content, 0o644)
}
