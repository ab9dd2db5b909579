// Package gradebook keeps the folder that novikoff grade writes. Its record only grows: every
// notebook that was handed in, with its results, and every decision of a marker. The grades,
// marks.csv and the pages are views of that record.
//
// A run goes through [Open], [Book.Add], the grader and [Book.Write]. A marker works through a [Sitting].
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
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// The files of the folder.
const (
	GradesFile   = "grades.csv"
	MarksFile    = "marks.csv"
	HistoryFile  = "history.csv"
	SummaryFile  = "summary.html"
	WrittenFile  = "written.html"
	FeedbackDir  = "feedback"
	DecisionsDir = "marks"
	stateDir     = ".novikoff"
	stateFile    = "state.json"
)

const stateVersion = 2

// state is what stays the same from one run to the next.
type state struct {
	Version   int      `json:"version"`
	Homework  string   `json:"homework"`
	Exercises []string `json:"exercises"`
	Cases     int      `json:"cases"`
	// Graded says that every notebook of the record has its results for the stored assignment.
	Graded bool `json:"graded"`
}

// A Book is an output folder.
type Book struct {
	dir    string
	reader sheet.Reader
	lock   *flock.Flock // nil in a sitting, which only appends to its own file
	state  state

	homework   *grade.Homework // nil unless this run grades
	assignment assignment
	students   map[string]*student // by roster.Key
	log        *decision.Log
	formulas   *markup.Formulas
	notices    []string
	forgotten  []string // the keys of the student whom this run has erased
}

// Open makes or reopens the folder for grading, and locks it. cases, unless it is 0, replaces
// the seed of the unseen cases, which is drawn when the folder is new. Open records the
// marks typed into marks.csv so far, or finds their fault, before the class is graded.
func Open(dir string, h *grade.Homework, cases int, reader sheet.Reader) (*Book, error) {
	for _, e := range h.Exercises {
		if slices.Contains(leadingColumns, e.ID) || slices.Contains(trailingColumns, e.ID) {
			return nil, fmt.Errorf("%s: the grade_id %q is also a column of %s; rename it", h.Path, e.ID, GradesFile)
		}
	}
	b := &Book{dir: dir, homework: h, reader: reader}
	if err := os.MkdirAll(b.path(stateDir), 0o755); err != nil {
		return nil, err
	}
	return b.locked(func() error {
		if err := b.load("grade"); err != nil {
			return err
		}
		return b.begin(cases)
	})
}

// Reopen locks a folder that has been graded, to write its views again.
func Reopen(dir string) (*Book, error) {
	b := &Book{dir: dir}
	if err := b.checkGraded(); err != nil { // before the lock, which needs the folder
		return nil, err
	}
	return b.locked(func() error { return b.loadGraded("grade") })
}

func (b *Book) locked(prepare func() error) (*Book, error) {
	b.lock = flock.New(b.path(stateDir, "lock"))
	if locked, err := b.lock.TryLock(); err != nil || !locked {
		return nil, errors.Join(fmt.Errorf("cannot lock %s; is another novikoff writing its grades? Try again when it has finished", b.dir), err)
	}
	if err := prepare(); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close unlocks the folder.
func (b *Book) Close() error { return b.lock.Unlock() }

// Cases returns the seed of the unseen cases.
func (b *Book) Cases() int { return b.state.Cases }

// ResultsDir returns where the grader keeps results, so that it need not repeat them.
func (b *Book) ResultsDir() string { return b.path(stateDir, "results") }

func (b *Book) path(parts ...string) string { return filepath.Join(b.dir, filepath.Join(parts...)) }

// files returns the paths in the folder that match a pattern of [fs.Glob].
func (b *Book) files(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(b.path(".")), pattern) // the patterns are well formed
	return phrase.Each(names, func(name string) string { return b.path(name) })
}

func (b *Book) loadState() error {
	path := b.path(stateDir, stateFile)
	err := readJSON(path, &b.state)
	if b.state.Version > stateVersion {
		return fmt.Errorf("%s is from a later novikoff; use that one", b.dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; remove it to grade on new cases (marks are kept)", err)
	}
	return nil
}

// load reads the record. Decisions that are added to it go to a file named after sitting.
func (b *Book) load(sitting string) (err error) {
	if err := errors.Join(b.loadState(), b.loadAssignment(), b.loadStudents()); err != nil {
		return err
	}
	b.log, err = decision.Open(b.path(DecisionsDir), b.path(stateDir, DecisionsDir+decision.Extension), safeName(sitting))
	return err
}

func (b *Book) loadGraded(sitting string) error {
	if err := b.checkGraded(); err != nil {
		return err
	}
	err := b.load(sitting)
	b.reader.Encoding = b.assignment.Encoding
	return err
}

// checkGraded reads the state, and refuses a folder whose results are not all there.
func (b *Book) checkGraded() error {
	if err := b.loadState(); err != nil {
		return err
	}
	switch {
	case b.state.Version == 0:
		return fmt.Errorf("%s is not a gradebook; give the folder that was the --out of novikoff grade", b.dir)
	case b.state.Version < stateVersion:
		return fmt.Errorf("%s was written by an earlier novikoff; run novikoff grade on it once more, which keeps its marks. "+
			"Use the same files and flags as last time:\n  novikoff grade %s SUBMISSIONS --out %[1]s", b.dir, b.state.Homework)
	case !b.state.Graded:
		return fmt.Errorf("novikoff grade has not finished with %s; let it finish, or run it again", b.dir)
	}
	return nil
}

// begin checks that the folder is this homework's, and takes in what was typed since the last run.
func (b *Book) begin(cases int) error {
	old := b.state
	b.state.Version, b.state.Homework = stateVersion, b.homework.FileName()
	b.state.Exercises = phrase.Each(b.homework.Exercises, func(e grade.Exercise) string { return e.ID })
	otherHomework := old.Homework != b.state.Homework && !slices.Equal(old.Exercises, b.state.Exercises)
	if old.Version != 0 && otherHomework && tree.Exists(b.path(GradesFile)) {
		return fmt.Errorf("%s holds the grades of %s; give each homework its own --out", b.dir, old.Homework)
	}
	if cases != 0 {
		b.state.Cases = cases
	} else if b.state.Cases == 0 {
		b.state.Cases = 1 + rand.IntN(999_999_999)
	}
	typed, err := b.readMarks(b.homework.Exercises)
	if err != nil {
		return err
	}
	if old.Version < stateVersion {
		return b.migrate(typed)
	}
	if old.Graded {
		if _, err := b.absorb(typed, false); err != nil {
			return err
		}
	}
	return errors.Join(b.log.Copy(), b.saveState())
}

func (b *Book) saveState() error { return writeJSON(b.path(stateDir, stateFile), b.state) }

// Write merges the results with the markers' decisions, writes all the views, and returns their summary.
func (b *Book) Write() (*Summary, error) {
	if b.homework != nil {
		if err := b.storeAssignment(); err != nil {
			return nil, err
		}
	}
	typed, err := b.readMarks(b.assignment.Exercises) // again, as grading took a while
	if err != nil {
		return nil, err
	}
	if _, err := b.log.Refresh(); err != nil {
		return nil, err
	}
	strays, err := b.absorb(typed, true)
	if err != nil {
		return nil, err
	}
	if err := b.log.Copy(); err != nil {
		return nil, err
	}
	cards := b.cards()
	regraded := slices.ContainsFunc(cards, func(c *card) bool { return c.Counted && len(c.record.Totals) > 0 })
	changes := noteTotals(cards)
	b.noteOrphans(cards)
	if err := errors.Join(b.writeMarks(cards, typed, strays), b.removeStalePages(cards), b.writeGrades(cards), b.writeHistory()); err != nil {
		return nil, err
	}
	summary := b.summarize(cards)
	summary.Changes, summary.Regraded = changes, regraded
	if err := b.writePages(cards, summary); err != nil {
		return nil, err
	}
	if err := b.saveStudents(); err != nil {
		return nil, err
	}
	if err := writeJSON(b.path(stateDir, assignmentFile), b.assignment); err != nil {
		return nil, err
	}
	b.state.Graded = true
	return summary, b.saveState()
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err == nil && json.Unmarshal(content, into) != nil {
		return fmt.Errorf("%s is damaged", path)
	}
	return err
}

func writeJSON(path string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Update(path, append(content, '\n'), 0o644)
}

// writeView writes a file that a person may have open.
func (b *Book) writeView(name string, content []byte) error {
	if err := atomicfile.Update(b.path(name), content, 0o644); err != nil {
		return fmt.Errorf("cannot write %s (%w). If it is open in a spreadsheet, close it and try again; no mark is lost", b.path(name), err)
	}
	return nil
}
