package upload

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// A column is an assignment of the export.
type column struct {
	index         int // -1 for a new one
	header, title string
	points        string  // the full points, if the export gives them
	factor        float64 // by which the totals are multiplied
}

// assignments lists the export's columns that hold one assignment's marks.
func (u Upload) assignments() (all []column) {
	table, system := u.Export.Table, u.Export.System
	for i, header := range table.Header {
		match := system.Assignment.FindStringSubmatch(header)
		if match == nil {
			continue
		}
		match = append(match, "", "")
		c := column{index: i, header: header, title: match[1], points: match[2]}
		if system == lms.Canvas {
			if row := slices.IndexFunc(table.Rows, func(r sheet.Row) bool { return slices.Contains(r.Cells, "Points Possible") }); row >= 0 {
				c.points = table.Rows[row].Cell(i)
			}
		}
		if sum := sheet.Fold(c.title); sum != "total" && sum != "weightedtotal" && sum != "overallgrade" {
			all = append(all, c)
		}
	}
	return all
}

// column finds where the marks belong. It would rather ask than overwrite another assignment's.
func (u Upload) column() (column, error) {
	all, system := u.assignments(), u.Export.System
	if u.Column != "" {
		return u.namedColumn(all)
	}
	alike := where(all, func(c column) bool { return shortTitle(c.title) == shortTitle(u.Title) })
	switch {
	case system == lms.Moodle && len(all) == 1: // a worksheet is of one assignment
		return all[0], nil
	case system == lms.Moodle:
		return column{}, u.choose("the worksheet has no column named Grade", u.otherColumns())
	case len(alike) == 1:
		return alike[0], nil
	case len(all) == 0 && system.NewColumn != "":
		return column{index: -1, header: fmt.Sprintf(system.NewColumn, u.Title)}, nil
	case len(all) == 0:
		return column{}, fmt.Errorf("%s has no assignment's column; make the assignment in %s, and export the gradebook again", u.Export.Path, system.Name)
	case len(all) == 1 && u.isUnused(all[0]):
		return all[0], nil
	case len(alike) > 1:
		return column{}, u.choose("several columns could be "+u.Title, alike)
	}
	return column{}, u.choose("no column is named like "+u.Title, all)
}

// checkGuess refuses a column that was chosen by its name, if most of its marks are not
// from an earlier upload: the course's own HW 1 need not be hw1.ipynb. A 0 may be the system's, for missing work.
func (u Upload) checkGuess(c column, students []*student) error {
	ours, others := 0, 0
	for _, s := range students {
		switch mark, ok := parseNumber(s.markIn(c)); {
		case !ok || mark == 0:
		case c.isOurs(mark, s):
			ours++
		default:
			others++
		}
	}
	if u.Column != "" || u.Export.System == lms.Moodle || others <= ours {
		return nil
	}
	return u.choose(fmt.Sprintf("the %s already has other marks, which may be another assignment's", c), u.assignments())
}

func (u Upload) choose(cause string, among []column) error {
	quoted := phrase.Each(among, func(c column) string { return strconv.Quote(c.header) })
	return fmt.Errorf("in %s, %s. Choose the column for the marks with --grade-column: one of %s", u.Export.Path, cause, strings.Join(quoted, ", "))
}

// namedColumn takes a whole header or a title. Where a system's headers are translated, any column may be named.
func (u Upload) namedColumn(all []column) (column, error) {
	if u.Export.System == lms.Moodle || len(all) == 0 {
		all = u.otherColumns()
	}
	found := where(all, func(c column) bool { return c.header == u.Column })
	if found == nil {
		found = where(all, func(c column) bool {
			return sheet.Fold(c.header) == sheet.Fold(u.Column) || sheet.Fold(c.title) == sheet.Fold(u.Column)
		})
	}
	if len(found) != 1 {
		return column{}, u.choose(fmt.Sprintf("%q does not name one column", u.Column), all)
	}
	return found[0], nil
}

// otherColumns lists the export's columns that do not identify the student.
func (u Upload) otherColumns() (all []column) {
	table, system := u.Export.Table, u.Export.System
	for i, header := range table.Header {
		identifies := i == u.Export.IDColumn || i == lms.ParticipantColumn(table) ||
			slices.ContainsFunc(system.Identity, func(name string) bool { return table.Column(name) == i })
		if !identifies && header != system.LastColumn {
			all = append(all, column{index: i, header: header, title: header})
		}
	}
	return all
}

// isUnused reports whether a column has no marks yet, and no other number than the homework's.
func (u Upload) isUnused(c column) bool {
	ours, its := digits.FindString(shortTitle(u.Title)), digits.FindString(shortTitle(c.title))
	hasMark := func(s roster.Student) bool { return s.Row.Cell(c.index) != "" && s.Row.Cell(c.index) != hidden }
	return (ours == its || ours == "" || its == "") && !slices.ContainsFunc(u.Export.Students, hasMark)
}

var (
	digits      = regexp.MustCompile(`\d+`)
	firstNumber = regexp.MustCompile(`^(\D*)0*(\d+)`)
)

// shortTitle gives "hw1" for both "hw1-update-rule" and "Homework 01: The update rule".
func shortTitle(title string) string {
	if match := firstNumber.FindStringSubmatch(title); match != nil {
		title = match[1] + match[2]
	}
	return strings.Replace(sheet.Fold(title), "homework", "hw", 1)
}

func where(all []column, keep func(column) bool) (kept []column) {
	for _, c := range all {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}
