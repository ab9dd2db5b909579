package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// editedGrades starts the names under which a grades.csv that someone has edited is kept.
const editedGrades = "grades-edited"

func (b *Book) editedCopies() []string { return b.files(editedGrades + "*.csv") }

// keepEdits moves aside a grades.csv that someone has edited, before next replaces it.
func (b *Book) keepEdits(next []byte) error {
	current, err := os.ReadFile(b.path(GradesFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && (bytes.Equal(current, next) || atomicfile.Holds(b.lastGrades(), current)) {
		return nil
	}
	if err == nil {
		backup := b.path(editedGrades + ".csv")
		for n := 2; tree.Exists(backup) && !atomicfile.Holds(backup, current); n++ {
			backup = b.path(fmt.Sprintf("%s-%d.csv", editedGrades, n))
		}
		err = os.Rename(b.path(GradesFile), backup)
	}
	if err != nil {
		return fmt.Errorf("%w. If it is open in a spreadsheet, close it and try again; no mark is lost", err)
	}
	return nil
}

// absorbGrades records the marks that were typed into the blank cells of grades.csv for written answers.
func (b *Book) absorbGrades(byHash map[string]*card) error {
	last, lastErr := sheet.Reader{}.Read(b.lastGrades(), leadingColumns...)
	edited, err := b.reader.Read(b.path(GradesFile), leadingColumns...)
	if lastErr != nil || err != nil {
		return nil // the answers stay unmarked, and keepEdits keeps a file that cannot be read
	}
	cell := func(table *sheet.Sheet, row sheet.Row, column string) string {
		return row.Cell(slices.Index(table.Header, column))
	}
	before := map[*card]sheet.Row{}
	for _, row := range last.Rows {
		before[byHash[studentHash(cell(last, row, "student"))]] = row
	}
	var decisions []*decision.Decision
	for _, row := range edited.Rows {
		c := byHash[studentHash(row.Cell(edited.Column("student")))]
		if c == nil {
			continue
		}
		for _, en := range c.Entries {
			points, isNumber := ParsePoints(cell(edited, row, en.ID))
			wasBlank := en.Answer != nil && before[c].Cells != nil && cell(last, before[c], en.ID) == ""
			if !wasBlank || !isNumber || points < 0 || points > en.Points || en.Marked && Number(en.Earned) == Number(points) {
				continue
			}
			d := &decision.Decision{Student: c.Student, Exercise: en.ID, Mark: decision.Mark{Points: &points}}
			// The file has no keys. Where it may be about other work, or its 0 may be that for no work, a mark without a basis asks for a review.
			if len(c.record.HandIns) == 1 && (points > 0 || c.record.Absent == nil) {
				d.Basis = en.basis
			}
			d.ID = decision.IDOf(roster.Key(c.Student), en.ID, Number(points), fmt.Sprint(before[c].Cells, len(c.record.Totals)))
			decisions = append(decisions, d)
		}
	}
	return b.log.Add(GradesFile, decisions...)
}
