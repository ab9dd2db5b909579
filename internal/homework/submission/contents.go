package submission

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/layout"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Limits on a notebook, apart from its outputs. They bound the work of reading
// its code, which happens outside the sandbox.
const (
	maxCodeBytes = 256 << 10
	maxCodeLines = 10_000
	maxCells     = 2_000
)

// essentials drops what grading does not read, since a class is held in memory at once.
func essentials(n *nb.Notebook) *nb.Notebook {
	kept := &nb.Notebook{}
	for _, c := range n.Cells {
		lean := &nb.Cell{ID: c.ID, Type: c.Type, Source: strings.ReplaceAll(c.Source, "\r\n", "\n"), Metadata: map[string]any{"nbgrader": c.Metadata["nbgrader"]}}
		for _, o := range c.Outputs {
			lean.Outputs = append(lean.Outputs, markup.Still(o))
		}
		for name, bundle := range c.Attachments() {
			for _, mimeType := range slices.Sorted(maps.Keys(bundle)) {
				lean.Attach(name, mimeType, bundle[mimeType])
			}
		}
		kept.Cells = append(kept.Cells, lean)
	}
	return kept
}

// judge rejects a notebook that is not the homework, and reports whether it is.
func (e Expected) judge(s *Submission) bool {
	var code strings.Builder
	for _, c := range s.Notebook.Cells {
		if c.Type == nb.Code {
			code.WriteString(c.Source + "\n")
		}
	}
	if code.Len() > maxCodeBytes || strings.Count(code.String(), "\n")+strings.Count(code.String(), "\r") > maxCodeLines || len(s.Notebook.Cells) > maxCells {
		s.reject(TooLarge, fmt.Sprintf("more than %d KB of code, %d lines of code or %d cells", maxCodeBytes>>10, maxCodeLines, maxCells))
		return false
	}
	ours, foreign := e.countAnswers(s)
	switch {
	case !slices.ContainsFunc(s.Notebook.Cells, func(c *nb.Cell) bool { return strings.TrimSpace(c.Source) != "" }):
		s.reject(Empty, "the notebook has nothing in it")
	case len(foreign) > ours:
		s.reject(Wrong, fmt.Sprintf("another assignment: %s has no answer cell %q", e.FileName, foreign[0]))
	case ours == 0 && !e.hasAnAnswer(s.Notebook):
		s.reject(Wrong, fmt.Sprintf("it has none of the answers of %s", e.FileName))
	case ours == 0:
		s.note("its cells have lost their nbgrader metadata, so answers were found by their names and places")
	case assign.HoldsSolutions(s.Notebook):
		s.note("it has BEGIN SOLUTION, as the instructor's copy does")
	}
	return s.Notebook != nil
}

// countAnswers counts the answer cells that the homework has too, lists the
// others, and sets s.answered.
func (e Expected) countAnswers(s *Submission) (ours int, foreign []string) {
	stubs := map[string]string{}
	for _, c := range e.Release.Cells {
		if role := c.Role(); role.Solution || role.Task {
			stubs[role.ID] = c.Source
		}
	}
	for _, c := range s.Notebook.Cells {
		role := c.Role()
		if stub, known := stubs[role.ID]; known {
			ours++
			if strings.TrimSpace(stub) != strings.TrimSpace(c.Source) {
				s.answered++
			}
		} else if role.Solution {
			foreign = append(foreign, role.ID)
		}
	}
	return ours, foreign
}

// hasAnAnswer reports whether a notebook without metadata has the text of a question or the code of an answer.
func (e Expected) hasAnAnswer(n *nb.Notebook) bool {
	cells := layout.New(e.Release).Read(n)
	return slices.ContainsFunc(cells.Places, func(p layout.Place) bool { return cells.IsAnswer(p) || cells.IsWrittenQuestion(p) })
}

// Digest returns a hash of the notebook's cells, without their ids and outputs.
// Gradebooks store it, so its form never changes.
func Digest(n *nb.Notebook) string {
	const textBytes = 30_000 // that count of a text cell
	hash := sha256.New()
	for _, c := range n.Cells {
		r, text := c.Role(), c.Source
		if c.Type != nb.Code && len(text) > textBytes {
			text = strings.ToValidUTF8(text[:textBytes], "") + "… (cut short; see the notebook)"
		}
		_, _ = fmt.Fprintf(hash, "%q assign.Role{ID:%q, Solution:%t, Grade:%t, Task:%t, Locked:%t, Points:%#v} %q\n",
			c.Type, r.ID, r.Solution, r.Grade, r.Task, r.Locked, r.Points, text)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
