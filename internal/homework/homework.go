// Package homework takes an assignment from the instructor's notebook to the
// marks. It writes the students' version, finds who handed in what, grades each
// notebook in a sandbox, and keeps the gradebook.
package homework

import (
	"errors"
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

// tables returns a reader that gives its warnings to w.
func (c Class) tables(w io.Writer) sheet.Reader {
	return sheet.Reader{Encoding: c.Encoding, Warn: func(warning string) { _, _ = fmt.Fprintln(w, "Warning:", warning) }}
}

// list reads the roster, or returns nil if there is none.
func (c Class) list(reader sheet.Reader) (*roster.List, error) {
	if c.Roster == "" {
		return nil, nil
	}
	return roster.Read(c.Roster, reader, c.Columns)
}

// ForStudents returns a homework without its solutions, hidden tests, private cells
// and outputs. A handout loses only its outputs.
func ForStudents(source *nb.Notebook) (*nb.Notebook, error) {
	if err := assign.Audit(source); err != nil {
		return nil, err
	}
	if assign.LacksRecords(source) {
		return nil, errors.New("the records of its one-cell exercises are missing or out of date; renew them with 'novikoff refresh'")
	}
	expanded, err := assign.Expand(source)
	if err != nil {
		return nil, err
	}
	release := expanded.Clone
	if assign.HoldsSecrets(expanded) || !IsAssignment(expanded) {
		release = func() (*nb.Notebook, error) { return assign.Release(expanded) }
	}
	handout, err := release()
	if err != nil {
		return nil, err
	}
	handout.Cells = slices.DeleteFunc(handout.Cells, assign.IsPrivate)
	for _, c := range handout.Cells {
		c.ClearOutputs()
	}
	return handout, nil
}

// ForReaders returns a notebook as it may be published: a homework as [ForStudents] gives
// it, and any other without its private cells. It refuses a misspelt marker in either.
func ForReaders(n *nb.Notebook) (*nb.Notebook, error) {
	if IsAssignment(n) {
		return ForStudents(n)
	}
	if err := assign.Audit(n); err != nil {
		return nil, err
	}
	public, err := n.Clone()
	if err != nil {
		return nil, err
	}
	public.Cells = slices.DeleteFunc(public.Cells, assign.IsPrivate)
	RemoveOutputs(public)
	return public, nil
}

// RemoveOutputs clears the outputs of the cells that are tagged remove-output.
func RemoveOutputs(n *nb.Notebook) {
	for _, c := range n.Cells {
		if assign.Tagged(c, "remove-output") {
			c.ClearOutputs()
		}
	}
}

// AskForID makes a handout into one copy for all, as assign --one-copy does. It leaves a notebook with no seed line as it is.
func AskForID(handout *nb.Notebook) error { return assign.AskForID(handout) }

// IsAssignment reports whether a notebook is a homework: the instructor's copy or a handout.
func IsAssignment(n *nb.Notebook) bool {
	return assign.HoldsSecrets(n) || slices.ContainsFunc(n.Cells, func(c *nb.Cell) bool {
		role := c.Role()
		return role.Solution || role.Locked
	})
}

// DataFiles returns the names of the files that assign --data put beside a handout.
func DataFiles(handout *nb.Notebook) []string { return assign.DataNames(handout) }
