package gradebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const (
	assignmentFile = "assignment.json"
	temmlFile      = "temml.js"
)

// An assignment is all that the views need of the homework, so that marking needs nothing but the folder.
type assignment struct {
	Title     string
	Exercises []grade.Exercise
	Code      map[string]string  // of each test, by exercise
	Rubrics   map[string][]given // as the homework has them, by exercise
	Pictured  grade.Writing      // the homework's cells that have pictures
	// Tests has every test that a mark may have been given for, by its fingerprint.
	Tests map[string]test
	// Handouts has each version of the handout that grade has seen.
	Handouts []grade.Writing
	Encoding string
	Settings json.RawMessage `json:",omitempty"`
}

// A test is what an answer was judged by, and how it fared. A written answer has only its points.
type test struct {
	Code    string
	Points  float64
	Verdict grade.Verdict
}

func (a *assignment) max() (points float64) {
	for _, e := range a.Exercises {
		points += e.Points
	}
	return points
}

// testOf returns the fingerprint of an exercise's test with a verdict, and remembers what it stands for.
func (a *assignment) testOf(e grade.Exercise, verdict grade.Verdict) string {
	t := test{a.Code[e.ID], e.Points, verdict}
	fingerprint := hash(fmt.Sprint(strings.Fields(t.Code), t.Points, t.Verdict))
	a.Tests[fingerprint] = t
	return fingerprint
}

func (b *Book) loadAssignment() error {
	b.assignment = assignment{Tests: map[string]test{}}
	if err := readJSON(b.path(stateDir, assignmentFile), &b.assignment); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; remove it, and run novikoff grade again (marks are kept)", err)
	}
	return nil
}

// storeAssignment takes in the homework that this run has graded with.
func (b *Book) storeAssignment() error {
	a, h := &b.assignment, b.homework
	a.Title, a.Exercises, a.Encoding, a.Code, a.Pictured = titleOf(h), h.Exercises, b.reader.Encoding, map[string]string{}, nil
	if h.Source != nil {
		for _, c := range h.Source.Cells {
			if role := c.Role(); role.IsTest() {
				a.Code[role.ID] = grade.WithoutMarkers(c.Source)
			} else if len(c.Attachments()) > 0 {
				a.Pictured = append(a.Pictured, c)
			}
		}
		if !slices.ContainsFunc(a.Handouts, b.isTodaysHandout) {
			a.Handouts = append(a.Handouts, h.Release.Cells)
		}
	}
	return b.storeRubrics()
}

func (b *Book) isTodaysHandout(cells grade.Writing) bool {
	return slices.EqualFunc(cells, b.homework.Release.Cells, func(a, b *nb.Cell) bool { return a.Source == b.Source })
}

// earlierHandouts returns the versions of the handout that differ from today's.
func (b *Book) earlierHandouts() (all []grade.Version) {
	for _, cells := range b.assignment.Handouts {
		if !b.isTodaysHandout(cells) {
			all = append(all, grade.NewVersion(cells))
		}
	}
	return all
}

// titleOf returns the homework's heading, or else its file's name.
func titleOf(h *grade.Homework) string {
	if h.Release != nil && h.Release.Cells[0].Type == nb.Markdown {
		firstLine, _, _ := strings.Cut(h.Release.Cells[0].Source, "\n")
		if heading, found := strings.CutPrefix(firstLine, "# "); found {
			return heading
		}
	}
	return strings.TrimSuffix(h.FileName(), filepath.Ext(h.FileName()))
}

// KeepSettings has Write store the caller's own settings, which [Book.Settings] returns in a later run.
func (b *Book) KeepSettings(settings any) (err error) {
	b.assignment.Settings, err = json.Marshal(settings)
	return err
}

// Settings reads what KeepSettings was given.
func (b *Book) Settings(into any) error { return json.Unmarshal(b.assignment.Settings, into) }

// KeepTemml stores the script that draws formulas, so that a marker's machine needs no network.
func (b *Book) KeepTemml(script []byte) error {
	return atomicfile.Update(b.path(stateDir, temmlFile), script, 0o644)
}

// renderer draws formulas if the folder has the script for that. Else they stay TeX.
func (b *Book) renderer(picture func(markup.Picture) string) markup.Renderer {
	if b.formulas == nil {
		if script, err := os.ReadFile(b.path(stateDir, temmlFile)); err == nil {
			b.formulas, _ = markup.NewFormulas(script)
		}
	}
	return markup.Renderer{Formulas: b.formulas, Picture: picture}
}
