package upload

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// grades returns the file of marks. An error says why there can be none.
func (u Upload) grades(students []*student, path string, said *report) ([]byte, error) {
	form, err := u.form(students)
	if err != nil {
		return nil, err
	}
	var remarks tally
	var changes []string
	table := [][]string{form.header}
	for _, s := range students {
		missing, present := s.Status == submission.Missing, s.markIn(form.column)
		switch {
		case s.InReview:
			remarks.add("left out, as under review", s)
		case s.Unmarked:
			remarks.add("left out, as not fully marked", s)
		case u.Export != nil && s.row == nil:
			remarks.add("left out, as not found in "+u.Export.Path, s)
		case missing && s.Total == 0 && present != "":
			remarks.add("left out, as nothing was handed in and the export has a mark", s)
		case excused.MatchString(present):
			remarks.add("left out, as the export excuses them", s)
		default:
			if table = append(table, form.row(s)); missing && s.Total == 0 {
				remarks.add("given 0, as nothing was handed in", s)
			} else if old, ok := parseNumber(present); ok && !sameMark(old, s.Total) {
				changes = append(changes, fmt.Sprintf("%s from %s to %s", gradebook.Printable(s.Student), gradebook.Number(old), gradebook.Number(s.Total)))
			}
		}
	}
	content := asCSV(table)
	said.line("Wrote %s%s, with the marks of %d of %d students in the %s.", path, form.purpose, len(table)-1, len(students), form.column)
	remarks.tell(said)
	if changes != nil {
		said.line("  It changes %s that the export has: %s. To keep one, delete its row before you upload.", phrase.Count(len(changes), "mark"), strings.Join(changes, ", "))
	}
	if full, ok := parseNumber(form.points); ok && gradebook.Number(full) != gradebook.Number(u.Max) {
		said.line("  The marks are out of %s, but that column is out of %s. Change its points in %s before you upload.", gradebook.Number(u.Max), gradebook.Number(full), u.Export.System.Name)
	}
	return content, nil
}

var excused = regexp.MustCompile(`^(?i)(ex|excused|exempt(ed)?)$`)

// markIn returns what the export has for the student in a column.
func (s *student) markIn(c column) string {
	if s.row == nil {
		return ""
	}
	return s.row.Row.Cell(c.index)
}

func parseNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil
}

// sameMark allows for the two decimals of an export.
func sameMark(a, b float64) bool { return math.Abs(a-b) < 0.01 }

func (c column) String() string {
	if c.index < 0 {
		return fmt.Sprintf("new column %q", c.header)
	}
	return fmt.Sprintf("column %q", c.header)
}

// A form is the shape of the file of marks.
type form struct {
	column
	purpose string
	header  []string
	row     func(*student) []string
}

func (u Upload) form(students []*student) (form, error) {
	if u.Export == nil || u.Export.System == lms.Other {
		return u.plainForm(), nil
	}
	table, system := u.Export.Table, u.Export.System
	marks, err := u.column()
	if err != nil {
		return form{}, err
	}
	if err := cmp.Or(u.checkGuess(marks, students), u.checkWorksheet(students)); err != nil {
		return form{}, err
	}
	if system == lms.Moodle {
		marks.points = u.Export.Students[0].Row.Cell(table.Column("maximum grade"))
	}
	kept := u.keptColumns(marks.index)
	// Only some Canvas sites import split names, though all take one column.
	splitNames := system == lms.Canvas && table.Column("student") < 0
	line := func(row sheet.Row, name, mark string) (cells []string) {
		if splitNames {
			cells = append(cells, name)
		}
		for _, i := range kept {
			if i == marks.index {
				cells = append(cells, mark)
			} else {
				cells = append(cells, row.Cell(i))
			}
		}
		return cells
	}
	return form{
		column: marks, purpose: " for " + system.Name, header: line(sheet.Row{Cells: table.Header}, "Student", marks.header),
		row: func(s *student) []string {
			row := s.row.Row
			return line(row, row.Cell(table.Column("last name"))+", "+row.Cell(table.Column("first name")), gradebook.Number(s.Total))
		},
	}, nil
}

// plainForm has an id and a mark, for an importer that asks which column is which.
func (u Upload) plainForm() form {
	marks := column{index: -1, header: cmp.Or(u.Column, u.Title)}
	return form{
		column: marks, purpose: " in a general form (for a course system's own, add --export)", header: []string{"student", marks.header},
		row: func(s *student) []string {
			if s.row != nil {
				return []string{s.row.ID, gradebook.Number(s.Total)}
			}
			return []string{s.Student, gradebook.Number(s.Total)}
		},
	}
}

// keptColumns lists the export's columns that go back, in the order that its importer wants.
func (u Upload) keptColumns(marks int) (kept []int) {
	table, system := u.Export.Table, u.Export.System
	if system.Identity == nil {
		for i := range table.Header {
			kept = append(kept, i)
		}
		return kept
	}
	for _, header := range system.Identity {
		if i := table.Column(header); i >= 0 {
			kept = append(kept, i)
		}
	}
	if kept == nil { // the headers are translated
		kept = append(kept, max(0, u.Export.IDColumn))
	}
	if kept = append(kept, marks); system.LastColumn != "" {
		kept = append(kept, table.Column(system.LastColumn))
	}
	return kept
}

// checkWorksheet notices a worksheet of another assignment, whose participants have other numbers.
func (u Upload) checkWorksheet(students []*student) error {
	for _, s := range students {
		if u.Export.System == lms.Moodle && s.row != nil && s.label != nil && s.label.System == lms.Moodle && s.label.Number != s.row.Participant {
			return fmt.Errorf("%s is another assignment's worksheet, since %q is participant %s there and %s in the download. Download this assignment's",
				u.Export.Path, s.Student, s.row.Participant, s.label.Number)
		}
	}
	return nil
}

// asCSV keeps students' text from being a formula, but leaves what Moodle reads
// back as it is: the "-" for no date, and the instructor's own comments.
func asCSV(table [][]string) []byte {
	var content bytes.Buffer
	comments := (&sheet.Sheet{Header: table[0]}).Column("feedback comments")
	for _, row := range table {
		for i, cell := range row {
			if cell != "-" && i != comments {
				row[i] = sheet.Guard(cell)
			}
		}
	}
	_ = csv.NewWriter(&content).WriteAll(table) // a bytes.Buffer does not fail
	return content.Bytes()
}
