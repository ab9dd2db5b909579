package upload

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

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
	var exported time.Time
	if u.Export != nil {
		if info, err := os.Stat(u.Export.Path); err == nil {
			exported = info.ModTime()
		}
	}
	table := [][]string{form.header}
	for _, s := range students {
		missing, present := s.Status == submission.Missing, s.markIn(form.column)
		old, hasMark := parseNumber(present)
		switch {
		case s.InReview:
			remarks.add("left out, as under review", s)
		case s.Unmarked:
			remarks.add("left out, as not fully marked", s)
		case u.Export != nil && s.row == nil:
			remarks.add("left out, as not found in "+u.Export.Path, s)
		case missing && s.Total == 0 && present != "" && present != hidden:
			remarks.add("left out, as nothing was handed in and the export has a mark", s)
		case excused.MatchString(present):
			remarks.add("left out, as the export excuses them", s)
		case hasMark && !form.isOurs(old, s), !hasMark && otherMark.MatchString(present):
			remarks.add("left out, as the export has a mark that may have been given in the course system (to replace it, clear it in the export)", s)
		case hasMark && !u.ReplaceEarlier && !sameMark(old, form.scaled(s.Total)) && !form.wasOurs(old, s, exported):
			remarks.add("left out, as the export has an earlier total of theirs, which may be an old upload or a penalty "+
				"(if none is a penalty, grade with --replace-earlier)", s)
		default:
			if table = append(table, form.row(s)); missing && s.Total == 0 {
				remarks.add("given 0, as nothing was handed in", s)
			} else if hasMark && !sameMark(old, form.scaled(s.Total)) {
				changes = append(changes, fmt.Sprintf("%s from %s to %s", gradebook.Printable(s.Student), gradebook.Number(old), gradebook.Number(form.scaled(s.Total))))
			}
		}
	}
	content := asCSV(table, u.Export != nil && u.Export.System.QuotesAll)
	said.line("Wrote %s%s, with the marks of %d of %d students in the %s.", path, form.purpose, len(table)-1, len(students), form.column)
	remarks.tell(said)
	if changes != nil {
		said.line("  It changes %s from an earlier upload: %s.", phrase.Count(len(changes), "mark"), strings.Join(changes, ", "))
	}
	if form.factor != 1 {
		said.line("  The marks are scaled from %s points to the column's %s.", gradebook.Number(u.Max), gradebook.Number(u.Max*form.factor))
	}
	if slices.ContainsFunc(students, func(s *student) bool { return s.markIn(form.column) == hidden }) && u.Export.System == lms.Canvas {
		said.line("  The column has %s, as an anonymous assignment's does. Canvas drops imported marks until you post that assignment's grades.", hidden)
	}
	return content, nil
}

// hidden is what Canvas exports in place of the marks of an anonymous assignment.
const hidden = "N/A"

// scaled returns a total as the column takes it: scaled marks have the two decimals of an export.
func (c column) scaled(total float64) float64 {
	if c.factor == 1 {
		return total
	}
	return math.Round(total*c.factor*100) / 100
}

// isOurs reports whether a mark in the export is a total that the student has or had. Any other was given in the course system.
func (c column) isOurs(mark float64, s *student) bool {
	return sameMark(mark, c.scaled(s.Total)) || slices.ContainsFunc(s.Earlier, func(t gradebook.Total) bool { return sameMark(mark, c.scaled(t.Points)) })
}

// wasOurs reports whether a mark is the total that the student had when the export was made. Their total at
// any other time may as well be a penalty: 18 was uploaded, and lowered there to the 15 that they once had here.
func (c column) wasOurs(mark float64, s *student, exported time.Time) bool {
	for _, t := range slices.Backward(s.Earlier) {
		if !t.At.After(exported) {
			return sameMark(mark, c.scaled(t.Points))
		}
	}
	return false
}

// scale returns the factor from the homework's points to a column's, or asks what to do.
func (u Upload) scale(c column) (float64, error) {
	full, known := parseNumber(c.points)
	switch {
	case !known && u.Scale == ToColumn:
		return 0, fmt.Errorf("--scale %s needs the points of the %s, which the export does not give", ToColumn, c)
	case !known || u.Scale == Unscaled || sameMark(full, u.Max):
		return 1, nil
	case u.Scale == ToColumn && u.Max > 0:
		return full / u.Max, nil
	}
	return 0, fmt.Errorf("the marks are out of %s, but the %s is out of %s. Grade again with --scale %s to scale them, or with --scale %s to upload them as they are",
		gradebook.Number(u.Max), c, gradebook.Number(full), ToColumn, Unscaled)
}

var (
	excused = regexp.MustCompile(`^(?i)(ex|excused|exempt(ed)?)$`)
	// otherMark matches marks such as "85%" and "B+", and not a system's own words, such as "Needs Grading".
	otherMark = regexp.MustCompile(`(?i)\d|^(\pL[-+−]?|(in)?complete|pass|fail)$`)
)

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
		plain := u.plainForm()
		_, err := u.scale(plain.column)
		return plain, err
	}
	table, system := u.Export.Table, u.Export.System
	marks, err := u.column()
	if err != nil {
		return form{}, err
	}
	if system == lms.Moodle {
		marks.points = u.Export.Students[0].Row.Cell(maximumColumn(table, marks.index))
	}
	if marks.factor, err = u.scale(marks); err != nil {
		return form{}, err
	}
	if err := cmp.Or(u.checkGuess(marks, students), u.checkWorksheet(students)); err != nil {
		return form{}, err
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
			return line(row, row.Cell(table.Column("last name"))+", "+row.Cell(table.Column("first name")), gradebook.Number(marks.scaled(s.Total)))
		},
	}, nil
}

// maximumColumn finds a worksheet's full points. Where the headers are translated, they are in the column after the marks.
func maximumColumn(table *sheet.Sheet, marks int) int {
	if named := table.Column("maximum grade"); named >= 0 || table.Column("grade") >= 0 {
		return named
	}
	return marks + 1
}

// plainForm has an id and a mark, for an importer that asks which column is which.
func (u Upload) plainForm() form {
	marks := column{index: -1, header: cmp.Or(u.Column, u.Title), factor: 1}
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
func asCSV(table [][]string, quoteAll bool) []byte {
	var content bytes.Buffer
	comments := (&sheet.Sheet{Header: table[0]}).Column("feedback comments")
	for _, row := range table {
		for i, cell := range row {
			if cell != "-" && i != comments {
				row[i] = sheet.Guard(cell)
			}
		}
	}
	if !quoteAll {
		_ = csv.NewWriter(&content).WriteAll(table) // a bytes.Buffer does not fail
		return content.Bytes()
	}
	for _, row := range table {
		content.WriteString(strings.Join(phrase.Each(row, func(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }), ",") + "\n")
	}
	return content.Bytes()
}
