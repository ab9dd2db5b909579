package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// Headers, best first. The first of idHeaders that a roster fills gives the ids,
// so a change of order would change students' seeds.
var (
	idHeaders = []string{
		"SIS Login ID", "student", "students", "username", "login", "login id", "netid", "user",
		"student id", "student number", "id", "user id", "ID number", "SIS User ID", "email", "email address",
	}
	spareHeaders  = []string{"OrgDefinedId", "identifier"} // for a roster with neither ids nor names
	nameHeaders   = []string{"name", "names", "full name", "student name", "student"}
	firstHeaders  = []string{"first name", "given name", "first"}
	lastHeaders   = []string{"last name", "surname", "family name", "last"}
	numberHeaders = []string{"id", "canvas id", "user id", "participant"}
	groupHeaders  = []string{"team", "team name", "group", "group name", "groups"}
)

// A layout says where a table has what. A column that it lacks is -1.
type layout struct {
	table       *sheet.Sheet
	system      *lms.System
	rows        []sheet.Row // those of students
	ids         []int       // the first that a row fills is its id; {-1} if the name is the id
	others      []int       // all that identify a student
	name        []int
	group       int
	participant int // of Moodle's worksheet
}

func newLayout(table *sheet.Sheet, named Columns) (*layout, error) {
	if table.Header == nil && len(table.Rows) > 0 { // it may be in another language
		if headed := (sheet.Sheet{Header: table.Rows[0].Cells, Rows: table.Rows[1:]}); lms.Of(&headed) != lms.Other {
			*table = headed
		}
	}
	l := &layout{table: table, system: lms.Of(table), group: table.Column(groupHeaders...), participant: lms.ParticipantColumn(table)}
	l.rows = l.studentRows()
	l.findIDs()
	l.findName()
	return l, l.obey(named)
}

var testLogin = regexp.MustCompile(`^[0-9a-f]{10,}$`)

// studentRows leaves out comments, and the rows that Canvas adds to a gradebook.
func (l *layout) studentRows() []sheet.Row {
	cell := func(row sheet.Row, header string) string { return row.Cell(l.table.Column(header)) }
	rows := slices.DeleteFunc(slices.Clone(l.table.Rows), func(row sheet.Row) bool {
		testStudent := cell(row, "student") == "Student, Test" || cell(row, "last name") == "Student" && cell(row, "first name") == "Test"
		return strings.HasPrefix(row.Cell(0), "#") && len(row.Cells) == 1 || l.system == lms.Canvas && (cell(row, "id") == "" || testStudent)
	})
	// The test student's name may be translated. It comes last, with a made-up login and no SIS id.
	madeUp := slices.IndexFunc(rows, func(row sheet.Row) bool { return testLogin.MatchString(cell(row, "SIS Login ID")) })
	if l.system == lms.Canvas && madeUp > 0 && madeUp == len(rows)-1 && cell(rows[madeUp], "SIS User ID") == "" {
		return rows[:madeUp]
	}
	return rows
}

var emailAddress = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.\pL+$`)

func (l *layout) findIDs() {
	some := func(column int, is func(string) bool) bool {
		return slices.ContainsFunc(l.rows, func(row sheet.Row) bool { return is(l.id(row, column)) })
	}
	for _, header := range idHeaders {
		column := l.table.Column(header)
		holdsNames := l.system == lms.Canvas && header == "student"
		if !holdsNames && some(column, func(id string) bool { return id != "" }) {
			l.others = append(l.others, column)
		}
	}
	l.ids = slices.Clone(l.others)
	for column := range l.table.Header {
		isID := some(column, emailAddress.MatchString) || l.system != lms.Moodle && column == l.table.Column(spareHeaders...)
		if isID && !slices.Contains(l.others, column) {
			l.others = append(l.others, column)
		}
	}
	switch {
	case l.table.Header == nil:
		l.ids = []int{0}
	case l.system == lms.Moodle:
		// A participant's number changes with each assignment, so it is the last resort.
		l.ids = append(slices.DeleteFunc(slices.Clone(l.others), func(column int) bool { return column == l.participant }), l.participant)
	case l.ids == nil && l.table.Column(slices.Concat(nameHeaders, firstHeaders, lastHeaders)...) >= 0:
		l.ids = []int{-1}
	case l.ids == nil:
		l.ids = []int{l.table.Column(spareHeaders...)}
	}
}

func (l *layout) findName() {
	l.name = []int{l.table.Column(firstHeaders...), l.table.Column(lastHeaders...), l.table.Column(nameHeaders...)}
	// A worksheet has names after the participants, unless marking is blind; then it has no ids either.
	if l.system == lms.Moodle && len(l.ids) > 1 && slices.Max(l.name) < 0 {
		l.name[2] = l.participant + 1
	}
}

func (l *layout) obey(named Columns) (err error) {
	find := func(flag, header string) int {
		column := l.table.Column(header)
		if column < 0 && err == nil {
			err = fmt.Errorf("%s %q: there is no such column; the header has %s", flag, header, strings.Join(l.table.Heading(), ", "))
		}
		return column
	}
	if named.ID != "" {
		l.ids = []int{find("--id-column", named.ID)}
		l.others = append(l.others, l.ids[0])
	}
	if named.Name != nil {
		l.name = nil
		for _, header := range named.Name {
			l.name = append(l.name, find("--name-column", header))
		}
		l.name = append(l.name, -1)
	}
	if named.Group == NoGroups {
		l.group = -1
	} else if named.Group != "" {
		l.group = find("--group-column", named.Group)
	}
	return err
}
