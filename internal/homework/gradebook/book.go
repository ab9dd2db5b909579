// Package gradebook keeps the folder that novikoff grade writes: the grades, the
// instructor's marks, the pages, and what a later run needs to resume or regrade.
package gradebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// The files of the folder.
const (
	GradesFile  = "grades.csv"
	MarksFile   = "marks.csv"
	SummaryFile = "summary.html"
	WrittenFile = "written.html"
	FeedbackDir = "feedback"
	stateDir    = ".novikoff"
)

const stateVersion = 1

// state is what stays the same from one run to the next.
type state struct {
	Version   int      `json:"version"`
	Homework  string   `json:"homework"`
	Exercises []string `json:"exercises"`
	Cases     int      `json:"cases"`
}

// A Book is an output folder, locked for one run.
type Book struct {
	// Formulas, if set, draws the formulas of the pages.
	Formulas *markup.Formulas
	// Class, if set, finds the students whose ids have changed since an earlier run.
	Class roster.Roster

	dir      string
	homework *grade.Homework
	reader   sheet.Reader
	state    state
	lock     *flock.Flock

	// What WithEarlier found, by roster.Key.
	records map[string]*record
	renamed map[string]string // the student who now has that one's notebook
	notices []string
}

// Open makes or reopens the folder. cases, unless it is 0, replaces the seed of
// the unseen cases, which is drawn when the folder is new. Open finds any fault
// in the marks entered so far, before the class is graded.
func Open(dir string, h *grade.Homework, cases int, reader sheet.Reader) (*Book, error) {
	for _, e := range h.Exercises {
		if slices.Contains(leadingColumns, e.ID) || slices.Contains(trailingColumns, e.ID) {
			return nil, fmt.Errorf("%s: the grade_id %q is also a column of %s; rename it", h.Path, e.ID, GradesFile)
		}
	}
	b := &Book{dir: dir, homework: h, reader: reader, renamed: map[string]string{}}
	if err := os.MkdirAll(b.path(stateDir), 0o755); err != nil {
		return nil, err
	}
	b.lock = flock.New(b.path(stateDir, "lock"))
	if locked, err := b.lock.TryLock(); err != nil || !locked {
		return nil, errors.Join(fmt.Errorf("cannot lock %s; is another novikoff grade writing to it?", dir), err)
	}
	err := b.updateState(cases)
	if err == nil {
		_, err = b.readMarks()
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close unlocks the folder.
func (b *Book) Close() error { return b.lock.Unlock() }

// Cases returns the seed of the unseen cases.
func (b *Book) Cases() int { return b.state.Cases }

// ResultsDir returns where each student's result is kept.
func (b *Book) ResultsDir() string { return b.path(stateDir, "results") }

func (b *Book) path(parts ...string) string { return filepath.Join(b.dir, filepath.Join(parts...)) }

func (b *Book) updateState(cases int) error {
	path := b.path(stateDir, "state.json")
	b.state = state{Version: stateVersion, Homework: b.homework.FileName(), Cases: 1 + rand.IntN(999_999_999)}
	b.state.Exercises = phrase.Each(b.homework.Exercises, func(e grade.Exercise) string { return e.ID })
	content, err := os.ReadFile(path)
	var old state
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case json.Unmarshal(content, &old) != nil || old.Version != stateVersion:
		return fmt.Errorf("%s is damaged, or from a later novikoff; remove it to grade on new cases (marks are kept)", path)
	case old.Homework != b.state.Homework && !slices.Equal(old.Exercises, b.state.Exercises) && tree.Exists(b.path(GradesFile)):
		return fmt.Errorf("%s holds the grades of %s; give each homework its own --out", b.dir, old.Homework)
	default:
		b.state.Cases = old.Cases
	}
	if cases != 0 {
		b.state.Cases = cases
	}
	if content, err = json.Marshal(b.state); err != nil {
		return err
	}
	return atomicfile.Write(path, append(content, '\n'), 0o600)
}

// Write writes all the files for the graded rows, and returns their summary.
func (b *Book) Write(rows []*grade.Row) (*Summary, error) {
	marks, err := b.readMarks() // again, as grading took a while
	if err != nil {
		return nil, err
	}
	addDoubts(b.homework, rows)
	notices := slices.Concat(b.notices, b.match(marks, rows))
	rescued, err := b.rescueEdits(marks)
	if err != nil {
		return nil, err
	}
	if err := b.writeMarks(marks); err != nil {
		return nil, err
	}
	cards := makeCards(b.homework, rows, marks)
	if err := errors.Join(b.writeRecords(), b.removeStalePages(cards)); err != nil {
		return nil, err
	}
	if err := b.writeGrades(cards); err != nil {
		return nil, err
	}
	summary := summarize(b.homework, cards, b.state.Cases)
	summary.Notices = slices.Concat(notices, rescued)
	for _, c := range cards {
		summary.Results = append(summary.Results, b.resultOf(c))
	}
	return summary, b.writePages(cards, summary)
}

// A Result is one row of the gradebook, with the instructor's marks counted in.
type Result struct {
	Row      *grade.Row
	Total    float64
	Counted  bool   // false for a row that is nobody's mark
	Unmarked int    // written answers that the total leaves out
	Review   string // why a person should look, or ""
	Page     string // the path of its feedback, if it is counted
}

func (b *Book) resultOf(c *card) Result {
	r := Result{Row: c.Row, Total: c.Total, Counted: c.Counted, Unmarked: c.Unmarked, Review: c.ToReview}
	if c.Counted {
		r.Page = b.path(FeedbackDir, c.Page)
	}
	return r
}
