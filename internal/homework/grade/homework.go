// Package grade marks a class's notebooks against the instructor's, without a
// kernel: package notebook makes the same programs of their cells as a kernel does.
package grade

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/layout"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Homework is the instructor's notebook.
type Homework struct {
	Path            string
	Source, Release *nb.Notebook // in nbgrader's format
	Exercises       []Exercise

	handout *layout.Handout // its questions are the exercises
	known   sync.Map        // the Outcome of each program that has been run, by its key
}

// An Exercise is a cell that carries points.
type Exercise struct {
	ID     string
	Title  string // as students saw it
	Points float64

	// Written is set if the instructor marks it; then these are set too.
	Written         bool
	Question, Model string // in Markdown

	task bool
}

// Load reads the instructor's notebook.
func Load(path string) (*Homework, error) {
	source, err := nb.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return New(path, source)
}

// New is [Load] for a notebook that has been read from path.
func New(path string, source *nb.Notebook) (*Homework, error) {
	source, err := assign.Expand(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	h := &Homework{Path: path, Source: source}
	if h.Release, err = assign.Release(source); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	h.handout = layout.New(h.Release)
	for _, q := range h.handout.Questions {
		c := source.Cells[q.Cell]
		role := c.Role()
		e := Exercise{ID: role.ID, Title: q.Title, Points: role.Points, Written: role.IsWritten(), task: role.Task}
		if e.Written {
			e.Question, e.Model = q.Text, WithoutMarkers(c.Source)
		}
		if e.Written && c.Type != nb.Markdown {
			e.Model = "````\n" + e.Model + "\n````"
		}
		h.Exercises = append(h.Exercises, e)
	}
	if len(h.Exercises) == 0 {
		return nil, fmt.Errorf("%s has no cell with points; the first argument is the instructor's copy of the homework", path)
	}
	return h, nil
}

// FileName returns the name under which the homework was handed out.
func (h *Homework) FileName() string { return filepath.Base(h.Path) }

// Tests returns the exercises that are autograded.
func (h *Homework) Tests() []Exercise {
	return slices.DeleteFunc(slices.Clone(h.Exercises), func(e Exercise) bool { return e.Written })
}

// Max returns the points of all exercises together.
func (h *Homework) Max() (points float64) {
	for _, e := range h.Exercises {
		points += e.Points
	}
	return points
}

// markerLine matches the lines that tell assign what to remove.
var markerLine = regexp.MustCompile(`(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME|HIDDEN TESTS).*\n?`)

// WithoutMarkers returns a cell's text without its solution markers.
func WithoutMarkers(text string) string {
	return strings.TrimSpace(markerLine.ReplaceAllString(text, ""))
}
