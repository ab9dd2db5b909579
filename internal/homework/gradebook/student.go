package gradebook

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const (
	studentsDir    = "students"
	notebooksDir   = "notebooks"
	studentVersion = 1
)

// A student is one file of the record: all that is known of them, but for the markers' decisions.
type student struct {
	Version int
	ID      string
	Former  []string  `json:",omitempty"` // ids and file names under which their work was marked before
	HandIns []*handIn // in the order in which grade first saw them
	Absent  *handIn   `json:",omitempty"` // their row in the last download that had nothing of theirs
	// Unlisted says that they have no row: they handed in no notebook, and are no longer expected to.
	Unlisted bool    `json:",omitempty"`
	Totals   []Total `json:",omitempty"`
	Last     scores  // as the views last showed them

	file string
}

// A handIn is one file of a student, and what it earned.
type handIn struct {
	Row    *grade.Row
	Source string // the folder or zip that it last came in
	At     time.Time
	// Work is the fingerprint of its text and pictures. Files names each notebook with that
	// fingerprint, the latest last; they differ in their outputs.
	Work  string
	Files []string `json:",omitempty"`
	// Digest stands in for the notebook, which the release 27518ab did not keep.
	Digest string `json:",omitempty"`
	// Migrated has the verdicts for which an earlier release's marks were given. It is nil in other hand-ins.
	Migrated map[string]grade.Verdict `json:",omitzero"`
	// Retired says why it is no longer this student's, or is "".
	Retired string `json:",omitempty"`

	// By exercise, once they are known.
	bases     map[string]decision.Basis
	answerIDs map[string]string
}

// keys returns those under which decisions for the student are filed.
func (s *student) keys() (keys []string) {
	for _, id := range append([]string{s.ID}, s.Former...) {
		if key := roster.Key(id); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// live returns the hand-ins that are still the student's.
func (s *student) live() []*handIn {
	return slices.DeleteFunc(slices.Clone(s.HandIns), func(h *handIn) bool { return h.Retired != "" })
}

// hasWork reports whether it is a notebook of this homework, and not a file that cannot be read.
func (h *handIn) hasWork() bool { return h.Files != nil || h.Row.Graded() }

func (b *Book) inOrder() []*student {
	return slices.SortedFunc(maps.Values(b.students), func(a, b *student) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.ID), strings.ToLower(b.ID)), cmp.Compare(a.ID, b.ID))
	})
}

// student returns the student with an id, who may be new.
func (b *Book) student(id string) *student {
	key := roster.Key(id)
	if b.students[key] == nil {
		b.students[key] = &student{Version: studentVersion, ID: id}
	}
	return b.students[key]
}

func (b *Book) loadStudents() error {
	b.students = map[string]*student{}
	for _, path := range b.files(stateDir + "/" + studentsDir + "/[^.]*.json") {
		s := &student{file: path}
		if err := readJSON(s.file, s); err != nil || s.Version != studentVersion {
			return errors.Join(fmt.Errorf("cannot read %s; restore it, or remove it and grade that student's notebook again (marks are kept)", s.file), err)
		}
		b.students[roster.Key(s.ID)] = s
	}
	return nil
}

func (b *Book) saveStudents() error {
	for _, s := range b.students {
		// A file keeps its name when its student's id changes, so that a killed run cannot leave two.
		for n := 0; s.file == ""; n++ {
			if path := b.path(stateDir, studentsDir, hash(fmt.Sprint(roster.Key(s.ID), " ", n))+".json"); !tree.Exists(path) {
				s.file = path
			}
		}
		if err := writeJSON(s.file, s); err != nil {
			return err
		}
	}
	return nil
}

// newHandIn stores a row's notebook under a hash of its content.
func (b *Book) newHandIn(row *grade.Row, source string) (*handIn, error) {
	h := &handIn{Row: row, Source: source, At: time.Now(), Work: hash(row.File)}
	notebook := cmp.Or(row.Notebook, row.Ungraded)
	if notebook == nil {
		return h, nil
	}
	content, err := notebook.Marshal()
	if err != nil {
		return nil, err
	}
	h.Work, h.Files = hash(submission.Digest(notebook)+picturesOf(notebook.Cells)), []string{fmt.Sprintf("%.12x.ipynb", sha256.Sum256(content))}
	return h, atomicfile.Update(b.path(stateDir, notebooksDir, h.Files[0]), content, 0o644)
}

// loadNotebook gives a stored hand-in its notebook, so that it can be graded again.
func (b *Book) loadNotebook(h *handIn) (err error) {
	if h.Row.Notebook, err = nb.ReadFile(b.path(stateDir, notebooksDir, h.Files[len(h.Files)-1])); err != nil {
		return fmt.Errorf("the stored notebook of %s cannot be read: %w; grade the download that has it, %s", h.Row.Student, err, h.Source)
	}
	return nil
}

func hash(text string) string { return fmt.Sprintf("%.5x", sha256.Sum256([]byte(text))) }
