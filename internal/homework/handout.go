package homework

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Handout is one run of novikoff assign.
type Handout struct {
	Class
	Out        string
	OneCopy    bool     // one notebook for all, into which each student types their id
	Data       []string // files that go out beside the notebook
	Gradescope string   // the path of the autograder to write; "" for none
	Nbgrader   bool     // write the instructor's notebook in nbgrader's format, not a handout
}

// Write writes the students' version of the homework at path, and says what it wrote. source is this module.
func (h Handout) Write(ctx context.Context, source fs.FS, path string, warnings io.Writer) (string, error) {
	list, err := h.list(h.tables(warnings))
	if err != nil {
		return "", err
	}
	name := filepath.Base(path)
	data, err := assign.ReadData(h.Data, name)
	if err == nil && h.Gradescope != "" {
		err = checkAutograderPath(h.Gradescope)
	}
	if err != nil {
		return "", err
	}
	original, err := h.read(ctx, source, path, warnings)
	if err != nil {
		return "", err
	}
	summary, err := assign.Summary(original)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if h.Nbgrader {
		done, err := h.writeForNbgrader(original, name, data)
		return strings.Join(append(summary, done), "\n"), err
	}
	release, err := h.release(original)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	assign.ListData(release, data)
	var personal roster.Roster
	if list != nil && !h.OneCopy {
		personal = h.withEarlierIDs(list, name)
	}
	if err := assign.Write(release, h.Out, name, personal, data...); err != nil {
		return "", err
	}
	done := strings.Join(append(summary, h.describe(release, name, list)), "\n")
	if h.Gradescope == "" {
		return done, nil
	}
	more, err := h.writeAutograder(source, path, data)
	return done + "\n" + more, err
}

// withEarlierIDs keeps the folders, and so the numbers, that 27518ab
// gave: it took Brightspace's "#" for a part of the id.
func (h Handout) withEarlierIDs(list *roster.List, name string) roster.Roster {
	for i, s := range list.Students {
		if _, err := os.Stat(filepath.Join(h.Out, list.System.IDPrefix+s.ID, name)); err == nil {
			list.Students[i].ID = list.System.IDPrefix + s.ID
		}
	}
	return list.Students
}

// read returns the instructor's notebook, with the records of its one-cell exercises.
func (h Handout) read(ctx context.Context, source fs.FS, path string, warnings io.Writer) (*nb.Notebook, error) {
	n, err := nb.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := assign.Audit(n); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	switch oneCell := assign.IsOneCell(n); {
	case h.Nbgrader && !oneCell:
		return nil, fmt.Errorf("%s has no one-cell exercise or question, so --nbgrader has nothing to convert", path)
	case !oneCell && !slices.ContainsFunc(n.Cells, func(c *nb.Cell) bool { return c.Role().Solution || c.Role().Task }):
		return nil, fmt.Errorf("%s has no answer cell, so nothing would be removed; put // novikoff:exercise POINTS above each solution, or set solution to true in its nbgrader metadata", path)
	}
	for _, warning := range assign.Warnings(n) {
		_, _ = fmt.Fprintf(warnings, "Warning: %s: %s\n", path, warning)
	}
	return n, Record(ctx, jupyter.New(source, warnings), path, n, h.Data...)
}

func (h Handout) release(original *nb.Notebook) (*nb.Notebook, error) {
	release, err := ForStudents(original)
	if _, asks := assign.TypedID(original); err == nil && h.OneCopy && !asks {
		err = assign.AskForID(release)
	}
	return release, err
}

func (h Handout) writeForNbgrader(original *nb.Notebook, name string, data []assign.File) (string, error) {
	expanded, err := assign.Expand(original)
	if err != nil {
		return "", err
	}
	expanded.AssignIDs()
	return fmt.Sprintf("Wrote %s in nbgrader's format. It holds the solutions, so keep it from students.", filepath.Join(h.Out, name)),
		assign.Write(expanded, h.Out, name, nil, data...)
}

func (h Handout) describe(release *nb.Notebook, name string, list *roster.List) string {
	lines := []string{"Wrote " + filepath.Join(h.Out, name)}
	if list != nil && !h.OneCopy {
		lines[0] = fmt.Sprintf("Wrote %s for %s: %s", filepath.Join(h.Out, "STUDENT", name), phrase.Count(len(list.Students), "student"), phrase.List(list.Students.IDs()))
	}
	if names := assign.DataNames(release); names != nil {
		lines = append(lines, "Students must keep these beside the notebook, and grade needs them as --data too: "+phrase.List(names))
	}
	_, seeded := assign.Seed(release)
	switch _, asks := assign.TypedID(release); {
	case asks && list != nil:
		lines = append(lines, fmt.Sprintf("Tell the students to type their id into it as the roster has it, such as %q.", list.Students[0].ID))
	case asks:
		lines = append(lines, "Tell the students which id to type into it: one that your roster has, such as their login.")
	case !seeded && (list != nil || h.OneCopy):
		lines = append(lines, `Everyone gets the same numbers, as the homework has no line "const seed = 0 // novikoff:seed".`)
	}
	return strings.Join(lines, "\n")
}
