package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// The columns of grades.csv, before and after those of the exercises.
var (
	leadingColumns  = []string{"student", "total", "max"}
	trailingColumns = []string{"status", "note", "file"}
)

// reviewColumn comes last. It is newer than the others, so an exercise may have its name.
const reviewColumn = "review"

func (b *Book) lastGrades() string { return b.path(stateDir, GradesFile) }

func (b *Book) writeGrades(cards []*card) error {
	table := [][]string{slices.Concat(leadingColumns, b.state.Exercises, trailingColumns, []string{reviewColumn})}
	for _, c := range cards {
		points := func(earned float64, known bool) string {
			if known && c.Counted {
				return Number(earned)
			}
			return ""
		}
		row := []string{c.Student, points(c.Total, true), Number(b.homework.Max())}
		for _, e := range c.Entries {
			row = append(row, points(e.Earned, !e.Pending))
		}
		table = append(table, append(row, string(c.Status), c.Note(), c.File, c.ToReview))
	}
	content := sheet.CSV(table)
	if err := atomicfile.Write(b.path(GradesFile), content, 0o644); err != nil {
		return err
	}
	return atomicfile.Write(b.lastGrades(), content, 0o600)
}

// rescueEdits keeps a copy of a grades.csv that someone has edited, and moves the
// marks that they typed into its blank written columns to marks.csv.
func (b *Book) rescueEdits(m *marks) (notices []string, err error) {
	current, err := os.ReadFile(b.path(GradesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if last, _ := os.ReadFile(b.lastGrades()); err != nil || bytes.Equal(current, last) {
		return nil, err
	}
	backup := "grades-edited.csv"
	for n := 2; tree.Exists(b.path(backup)); n++ {
		backup = fmt.Sprintf("grades-edited-%d.csv", n)
	}
	if err := atomicfile.Write(b.path(backup), current, 0o644); err != nil {
		return nil, err
	}
	notice := fmt.Sprintf("%s had been edited, and is kept as %s.", GradesFile, backup)
	if edited, err := b.reader.Read(b.path(backup), leadingColumns...); err == nil {
		if moved := b.adopt(edited, m); moved > 0 {
			notice += fmt.Sprintf(" Moved to %s: %s.", MarksFile, phrase.Count(moved, "written mark"))
		}
	}
	return []string{notice + fmt.Sprintf(" Any other change counts only as a row of %s.", MarksFile)}, nil
}

func (b *Book) adopt(edited *sheet.Sheet, m *marks) (moved int) {
	before := map[task]string{}
	if last, err := b.reader.Read(b.lastGrades(), leadingColumns...); err == nil {
		b.eachWritten(last, func(t task, text string, _ float64) { before[t] = text })
	}
	b.eachWritten(edited, func(t task, text string, most float64) {
		row := m.byTask[t]
		if mark, ok := parseMark(text); ok && mark <= most && before[t] == "" && row != nil && m.get(row, "mark") == "" {
			m.set(row, "mark", Number(mark))
			moved++
		}
	})
	return moved
}

func (b *Book) eachWritten(grades *sheet.Sheet, visit func(t task, text string, most float64)) {
	for _, e := range b.homework.Exercises {
		if !e.Written {
			continue
		}
		for _, row := range grades.Rows {
			visit(taskOf(row.Cell(grades.Column("student")), e.ID), row.Cell(slices.Index(grades.Header, e.ID)), e.Points)
		}
	}
}

// EarlierFiles returns the file that each student had in the last run into dir, by roster.Key.
func EarlierFiles(dir string) map[string]string {
	files := map[string]string{}
	if last, err := (sheet.Reader{}).Read((&Book{dir: dir}).lastGrades(), leadingColumns...); err == nil {
		for _, row := range last.Rows {
			files[roster.Key(row.Cell(last.Column("student")))] = row.Cell(last.Column("file"))
		}
	}
	return files
}
