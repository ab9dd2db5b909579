// Package upload writes marks and feedback in the forms that course systems take
// back: the instructor's own export, filled in, and pages under the download's names.
package upload

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// The folder, inside that of the gradebook, and its files.
const (
	Dir          = "upload"
	GradesFile   = "grades.csv"
	FeedbackFile = "feedback.zip"
)

// A Mark is one student's result.
type Mark struct {
	*submission.Submission
	Total    float64
	Unmarked bool                // a written answer has no mark yet
	InReview bool                // a person must still look
	Page     string              // the path of the feedback page
	Earlier  []gradebook.Total   // those that an earlier upload may have had, in order
	Notebook func() *nb.Notebook // returns the feedback as a notebook
}

// An Upload says where one homework's marks belong.
type Upload struct {
	Title  string        // the homework's file name, without its extension
	Max    float64       // its full points
	Class  roster.Roster // may be nil
	Export *roster.List  // may be nil
	Column string        // the export's column for the marks; "" to find it
	Scale  string        // ToColumn or Unscaled, if that column has another maximum than Max
	// ReplaceEarlier says that any earlier total of a student's in the export is from an upload.
	ReplaceEarlier bool
}

// The values of [Upload.Scale].
const (
	ToColumn = "column"
	Unscaled = "none"
)

// Check finds a Column that the export does not have, before the class is graded.
func (u Upload) Check() error {
	if u.Column == "" {
		return nil
	}
	if u.Export == nil {
		return errors.New("--grade-column names a column of the course system's export; give that file as --roster or --export")
	}
	if u.Export.System == lms.Other { // the column is a new one
		return nil
	}
	_, err := u.column()
	return err
}

// Remove removes the files of an earlier run from dir, so that a run that fails leaves no stale marks to upload.
func Remove(dir string) error {
	for _, name := range []string{GradesFile, FeedbackFile} {
		if err := os.Remove(filepath.Join(dir, Dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w. If it is open in a spreadsheet, close it and try again; do not upload it, as it is out of date", err)
		}
	}
	return nil
}

// Write writes both files in dir, and returns lines for the instructor on what is
// in them, what is not, and how to upload them.
func (u Upload) Write(dir string, marks []Mark) (string, error) {
	var said report
	var steps []string
	students := u.locate(marks)
	if err := Remove(dir); err != nil {
		return "", err
	}
	path := filepath.Join(dir, Dir, GradesFile)
	if content, err := u.grades(students, path, &said); err != nil {
		said.line("Did not write %s: %v.", path, err)
	} else if err := atomicfile.Write(path, content, 0o644); err != nil {
		return "", err
	} else if u.Export != nil && u.Export.System.MarksStep != "" {
		steps = append(steps, path+" at "+u.Export.System.MarksStep)
	}
	path = filepath.Join(dir, Dir, FeedbackFile)
	content, system, err := feedback(students, path, &said)
	if err != nil {
		return "", err
	}
	if steps != nil {
		if system == u.Export.System {
			steps = append(steps, path+" at "+system.FeedbackStep)
		}
		said.line("In %s, upload in this order:", u.Export.System.Name)
	}
	for i, step := range steps {
		said.line("  %d. %s", i+1, step)
	}
	return said.String(), atomicfile.Write(path, content, 0o644)
}

// A student is a mark and its places in the course system.
type student struct {
	Mark
	row   *roster.Student // of the export; nil if it has none
	label *lms.Label      // of the download; nil unless its number is this student's
}

func (u Upload) locate(marks []Mark) (all []*student) {
	byLine, class, export := map[int][]*student{}, byKey(u.Class), map[string]roster.Roster{}
	if u.Export != nil {
		export = byKey(u.Export.Students)
	}
	for _, m := range marks {
		s := &student{Mark: m}
		if all = append(all, s); m.OwnLabel {
			s.label = lms.LabelOf(m.File)
		}
		if rows := u.rowsOf(s, class[roster.Key(s.Student)], export[roster.Key(s.Student)]); len(rows) == 1 {
			s.row = &rows[0]
			byLine[s.row.Row.Line] = append(byLine[s.row.Row.Line], s)
		}
	}
	for _, rivals := range byLine {
		for _, s := range rivals {
			if len(rivals) > 1 {
				s.row = nil
			}
		}
	}
	return all
}

func byKey(class roster.Roster) map[string]roster.Roster {
	found := map[string]roster.Roster{}
	for _, s := range class {
		found[roster.Key(s.ID)] = append(found[roster.Key(s.ID)], s)
	}
	return found
}

// rowsOf returns the export's rows that may be a student's. known and sameID are the roster's and the export's with their id.
func (u Upload) rowsOf(s *student, known, sameID roster.Roster) roster.Roster {
	if u.Export == nil || known == nil || s.Status == submission.Unmatched {
		return nil
	}
	rows := sameID
	if rows == nil {
		rows = u.Export.Students.SameAs(known[0])
	}
	if len(rows) != 1 && s.label != nil && s.label.System == u.Export.System {
		return rows.Or(u.Export.Students).Numbered(s.label.Number)
	}
	return rows
}

type report struct{ strings.Builder }

func (r *report) line(format string, args ...any) { _, _ = fmt.Fprintf(r, format+"\n", args...) }

// A tally holds students by what is to be said of them, in the order in which it was first said.
type tally struct {
	remarks []string
	ids     map[string][]string
}

// add does nothing if remark is "".
func (t *tally) add(remark string, s *student) {
	if remark == "" {
		return
	}
	if t.ids == nil {
		t.ids = map[string][]string{}
	}
	if t.ids[remark] == nil {
		t.remarks = append(t.remarks, remark)
	}
	t.ids[remark] = append(t.ids[remark], gradebook.Printable(s.Student))
}

func (t *tally) tell(r *report) {
	for _, remark := range t.remarks {
		r.line("  %s %s: %s", phrase.Count(len(t.ids[remark]), "student"), remark, phrase.List(t.ids[remark]))
	}
}
