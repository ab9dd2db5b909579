// Package homework takes an assignment from the instructor's notebook to the
// marks. It writes the students' version, finds who handed in what, grades each
// notebook in a sandbox, and keeps the gradebook.
package homework

import (
	"fmt"
	"io"
	"slices"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Class names the class list, and says how the instructor's tables are read.
type Class struct {
	Roster   string // the path; "" for none
	Columns  roster.Columns
	Encoding string // of tables that have no byte-order mark; the default is UTF-8
}

// tables returns a reader that gives each of its warnings to w once.
func (c Class) tables(w io.Writer) sheet.Reader {
	said := map[string]bool{}
	return sheet.Reader{Encoding: c.Encoding, Warn: func(warning string) {
		if !said[warning] {
			_, _ = fmt.Fprintln(w, "Warning:", warning)
		}
		said[warning] = true
	}}
}

// list reads the roster, or returns nil if there is none.
func (c Class) list(reader sheet.Reader) (*roster.List, error) {
	if c.Roster == "" {
		return nil, nil
	}
	return roster.Read(c.Roster, reader, c.Columns)
}

// ForStudents returns a homework without its solutions, hidden tests and outputs.
// A handout loses only its outputs.
func ForStudents(source *nb.Notebook) (*nb.Notebook, error) {
	if assign.HoldsSecrets(source) || !IsAssignment(source) {
		return assign.Release(source)
	}
	handout, err := source.Clone()
	if err != nil {
		return nil, err
	}
	for _, c := range handout.Cells {
		c.ClearOutputs()
	}
	return handout, nil
}

// IsAssignment reports whether a notebook is a homework: the instructor's copy or a handout.
func IsAssignment(n *nb.Notebook) bool {
	return assign.HoldsSecrets(n) || slices.ContainsFunc(n.Cells, func(c *nb.Cell) bool {
		role := assign.RoleOf(c)
		return role.Solution || role.Locked
	})
}

// DataFiles returns the names of the files that assign --data put beside a handout.
func DataFiles(handout *nb.Notebook) []string { return assign.DataNames(handout) }
