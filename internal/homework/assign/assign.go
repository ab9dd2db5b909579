// Package assign turns an instructor's notebook into the version that students get.
// [Expand] rewrites one-cell exercises in nbgrader's format, [Audit] looks for
// mistakes that would leak a secret, and [Release] removes the secrets.
package assign

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// What stands in for a solution. The shipped nbgrader configuration uses the same.
const (
	CodeStub = "// YOUR CODE HERE\npanic(\"not implemented\")"
	TextStub = notebook.TextStub
)

// Release returns the students' version of source, which it leaves unchanged:
// the same cells without solutions, hidden tests, mark schemes and outputs.
func Release(source *nb.Notebook) (*nb.Notebook, error) {
	if IsOneCell(source) {
		return nil, errors.New("its one-cell exercises have not been expanded")
	}
	if err := errors.Join(checkRoles(source), checkSeedLine(source)); err != nil {
		return nil, err
	}
	release, err := source.Clone()
	if err != nil {
		return nil, err
	}
	for i, c := range release.Cells {
		if release.Cells[i], err = releaseCell(c); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
	}
	copyBans(release)
	recordWording(release)
	delete(release.Metadata, "celltoolbar")
	delete(release.Metadata, recordsKey)
	delete(release.Metadata, "widgets") // saved output
	// Only after stripping: an id is a hash of the cell's text.
	release.AssignIDs()
	return release, nil
}

// copyBans repeats each answer's bans in the test cells that follow it, below %%.
// Those are locked, so the kernel finds the bans even if the student deletes the line.
func copyBans(release *nb.Notebook) {
	var bans []string
	for _, c := range release.Cells {
		switch role := c.Role(); {
		case c.Type != nb.Code:
		case role.Solution:
			bans = phrase.Each(cell.Bans(c.Source), func(b cell.Ban) string { return b.Word })
		case role.IsTest() && len(bans) > 0 && cell.Bans(c.Source) == nil:
			line := fmt.Sprintf("\n// %s %s", cell.BanMarker, strings.Join(bans, " "))
			if at := mainLine.FindStringIndex(c.Source); at != nil {
				c.Source = c.Source[:at[1]] + line + c.Source[at[1]:]
			} else {
				c.Source += line
			}
		}
	}
}

// HoldsSolutions reports whether any cell has a solution region, or a one-cell exercise.
func HoldsSolutions(n *nb.Notebook) bool {
	return IsOneCell(n) || slices.ContainsFunc(n.Cells, func(c *nb.Cell) bool { return strings.Contains(c.Source, "BEGIN SOLUTION") })
}

var codeStub = regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(CodeStub), "\n", `\s*`))

// HoldsSecrets reports whether the notebook has anything that Release would hide:
// a marked region, a one-cell exercise, or an answer cell without its stub.
func HoldsSecrets(n *nb.Notebook) bool {
	return IsOneCell(n) || slices.ContainsFunc(n.Cells, func(c *nb.Cell) bool {
		has := func(text string) bool { return strings.Contains(c.Source, text) }
		return has("BEGIN SOLUTION") || has("BEGIN HIDDEN TESTS") || has("BEGIN MARK SCHEME") ||
			c.Role().Solution && !codeStub.MatchString(c.Source) && !has(TextStub)
	})
}

// Warnings lists what Release accepts, though the instructor probably did not mean it.
func Warnings(source *nb.Notebook) (warnings []string) {
	for i, c := range source.Cells {
		role, place := c.Role(), fmt.Sprintf("cell %d", i+1)
		if role.ID != "" {
			place += " (" + role.ID + ")"
		}
		// A written answer is usually a model answer and nothing else, so it needs no markers.
		if role.Solution && c.Type == nb.Code && !strings.Contains(c.Source, "BEGIN SOLUTION") {
			warnings = append(warnings, place+" is an answer cell with no solution markers, so students get none of it, not even a function's first line. "+
				"Put // BEGIN SOLUTION and // END SOLUTION around the part that they write.")
		}
		if role.Points > 0 && !role.Grade && !role.Task {
			warnings = append(warnings, place+` has points without "grade": true, so they count for nothing. Add that to its nbgrader metadata, or remove the points.`)
		}
	}
	return warnings
}

func releaseCell(c *nb.Cell) (*nb.Cell, error) {
	role := c.Role()
	text, err := strip(c, role)
	if err != nil {
		return nil, err
	}
	if kept := strings.Count(text, "attachment:"); kept < strings.Count(c.Source, "attachment:") {
		if kept > 0 {
			return nil, errors.New("an attached picture in its hidden part would reach the students; move the pictures that they should see to another cell")
		}
		c = &nb.Cell{ID: c.ID, Type: c.Type, Metadata: c.Metadata} // without the attachments
	}
	c.Source = text
	c.ClearOutputs()
	delete(c.Metadata, "execution")
	if role.Solution || role.Locked {
		c.Metadata["deletable"] = false
	}
	if role.Locked {
		c.Metadata["editable"] = false
	}
	return c, nil
}

func strip(c *nb.Cell, role nb.Role) (string, error) {
	stub := TextStub
	if c.Type == nb.Code {
		stub = CodeStub
	}
	text, found, err := cut(c.Source, "SOLUTION", stub)
	switch {
	case err != nil:
		return "", err
	case found && !role.Solution:
		return "", errors.New("it has BEGIN SOLUTION but is not an answer cell; set solution to true in its nbgrader metadata")
	case !found && role.Solution:
		text = stub
	}
	text, found, err = cut(text, "HIDDEN TESTS", "")
	switch {
	case err != nil:
		return "", err
	case found && !role.Grade:
		return "", errors.New("it has BEGIN HIDDEN TESTS but is not a test cell; set grade to true in its nbgrader metadata")
	}
	text, _, err = cut(text, "MARK SCHEME", "")
	return text, err
}

// cut puts stub in place of each region from a line with "BEGIN name" to one
// with "END name". Markers that do not pair up are an error, since the text
// between them would be handed out.
func cut(text, name, stub string) (rest string, found bool, err error) {
	var kept []string
	opened := 0
	for i, line := range strings.Split(text, "\n") {
		switch begins, ends := strings.Contains(line, "BEGIN "+name), strings.Contains(line, "END "+name); {
		case begins && opened > 0:
			return "", false, fmt.Errorf("line %d: a second BEGIN %s; end the one on line %d first", i+1, name, opened)
		case begins:
			opened, found = i+1, true
			indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			for stubLine := range strings.Lines(stub) {
				kept = append(kept, indent+strings.TrimSuffix(stubLine, "\n"))
			}
		case ends && opened == 0:
			return "", false, fmt.Errorf("line %d: END %s has no BEGIN %[2]s before it", i+1, name)
		case ends:
			opened = 0
		case opened == 0:
			kept = append(kept, line)
		}
	}
	if opened > 0 {
		return "", false, fmt.Errorf("line %d: BEGIN %s has no END %[2]s after it", opened, name)
	}
	return strings.Join(kept, "\n"), found, nil
}
