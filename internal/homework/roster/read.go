package roster

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// Columns names a roster's columns by their headers, where the usual ones do not serve.
type Columns struct {
	ID    string
	Name  []string // several for a split name
	Group string
}

// NoGroups, as [Columns.Group], says that the roster's groups are not teams.
const NoGroups = "none"

// A List is a roster's file.
type List struct {
	Path     string
	Table    *sheet.Sheet
	System   *lms.System
	IDColumn int
	Students Roster
}

// Read reads a roster: a list of ids, one a line, or a table with a header, such
// as course systems and nbgrader export.
func Read(path string, reader sheet.Reader, columns Columns) (*List, error) {
	known := slices.Concat(idHeaders, nameHeaders, firstHeaders, lastHeaders, spareHeaders, []string{columns.ID}, columns.Name)
	table, err := reader.Read(path, slices.DeleteFunc(known, func(header string) bool { return header == "" })...)
	if err != nil {
		return nil, err
	}
	l, err := newLayout(table, columns)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	list := &List{Path: path, Table: table, System: l.system, IDColumn: l.ids[0]}
	lineOf := map[string]int{}
	var borrowed []string
	for _, row := range l.rows {
		s, err := l.student(row)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, row.Line, err)
		}
		if first := lineOf[Key(s.ID)]; first > 0 {
			return nil, fmt.Errorf("%s:%d: %q is on line %d too; give each student one row and their own id, or name the column of ids with --id-column", path, row.Line, s.ID, first)
		}
		if l.ids[0] >= 0 && l.id(row, l.ids[0]) == "" {
			borrowed = append(borrowed, s.ID)
		}
		lineOf[Key(s.ID)] = row.Line
		list.Students = append(list.Students, s)
	}
	switch {
	case len(list.Students) == 0:
		return nil, fmt.Errorf("%s: no students; list one id a line", path)
	case reader.Warn == nil:
	case borrowed != nil:
		reader.Warn(fmt.Sprintf("%s has no %s for %s, so another column gave the id: %s. To use one column for all, name it with --id-column.",
			path, table.Header[l.ids[0]], phrase.Count(len(borrowed), "student"), phrase.List(borrowed)))
	case table.Header == nil && startsWithHeading(list.Students.IDs()):
		reader.Warn(fmt.Sprintf("%s: %q was read as a student. If it is a header, add --id-column %[2]q.", path, list.Students[0].ID))
	}
	return list, nil
}

// startsWithHeading reports whether all ids but the first have a digit.
func startsWithHeading(ids []string) bool {
	noDigit := func(id string) bool { return !strings.ContainsFunc(id, unicode.IsDigit) }
	return len(ids) > 1 && noDigit(ids[0]) && !slices.ContainsFunc(ids[1:], noDigit)
}
