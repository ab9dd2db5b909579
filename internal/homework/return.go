package homework

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/upload"
)

// A Return says how marks go back to the course system.
type Return struct {
	Export      string // the course system's table to fill in; "" for the roster
	GradeColumn string // "" to find it
	Scale       string // "column" or "none", if that column has another maximum
	// ReplaceEarlier says that a student's earlier total in the export is from an upload. It holds for one run.
	ReplaceEarlier bool `json:"-"`
}

// A route is all that the uploads depend on but the marks. The gradebook stores it, for novikoff mark.
type route struct {
	Class
	Return
	Title string
	Max   float64
}

func (o Grading) route(homework *grade.Homework) route {
	name := homework.FileName()
	return route{o.Class, o.Return, strings.TrimSuffix(name, filepath.Ext(name)), homework.Max()}
}

// fromAnywhere returns the route with paths that do not depend on the working folder.
func (r route) fromAnywhere() route {
	for _, path := range []*string{&r.Roster, &r.Export} {
		if whole, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = whole
		}
	}
	return r
}

// plan reads the roster and the export, either of which stands in for the other.
func (r route) plan(reader sheet.Reader) (upload.Upload, error) {
	u := upload.Upload{Title: r.Title, Max: r.Max, Column: r.GradeColumn, Scale: r.Scale, ReplaceEarlier: r.ReplaceEarlier}
	r.Roster = cmp.Or(r.Roster, r.Export)
	list, err := r.list(reader)
	if err != nil {
		return u, err
	}
	if u.Export = list; list != nil {
		u.Class = list.Students
	}
	if r.Export != "" && r.Export != r.Roster {
		if u.Export, err = roster.Read(r.Export, reader, roster.Columns{}); err != nil {
			return u, err
		}
	}
	return u, u.Check()
}

// A Report says how the class did, and then what was written and what is left to do.
type Report struct{ Class, Next string }

func (r Report) String() string { return r.Class + r.Next }

// Finish writes the grades, the feedback and the uploads of the gradebook in dir from its
// record, with no grading, and says what it wrote. It first erases the student forget, unless that is "".
func Finish(dir, forget string) (Report, error) {
	book, err := gradebook.Reopen(dir)
	if err != nil {
		return Report{}, err
	}
	defer func() { _ = book.Close() }()
	var stored route
	if err := book.Settings(&stored); err != nil {
		return Report{}, err
	}
	back, err := stored.plan(sheet.Reader{Encoding: stored.Encoding})
	return writeAll(book, dir, forget, func(marks []upload.Mark) (string, error) {
		if err != nil { // as on a marker's copy of the folder
			return fmt.Sprintf("Did not write the uploads: %v. Finish where grade ran, or grade again.\n", err), nil
		}
		return back.Write(dir, marks)
	})
}

// writeAll writes the book's views and then the uploads, and says what it wrote and what is left to do.
func writeAll(book *gradebook.Book, dir, forget string, writeUploads func([]upload.Mark) (string, error)) (Report, error) {
	if err := upload.Remove(dir); err != nil {
		return Report{}, err
	}
	if forget != "" {
		if err := book.Forget(forget); err != nil {
			return Report{}, err
		}
	}
	summary, err := book.Write()
	if err != nil {
		return Report{}, err
	}
	uploads, err := writeUploads(marksOf(summary))
	in := func(name string) string { return filepath.Join(dir, name) }
	wrote := fmt.Sprintf("Wrote %s, %s and %s.\n", in(gradebook.GradesFile), in(gradebook.SummaryFile), in(gradebook.FeedbackDir))
	return Report{summary.String(), wrote + uploads + nextSteps(dir, summary)}, err
}

func marksOf(summary *gradebook.Summary) (marks []upload.Mark) {
	for _, r := range summary.Results {
		if r.Counted {
			s := *r.Row.Submission
			s.Student = r.Student
			marks = append(marks, upload.Mark{
				Submission: &s, Total: r.Total, Earlier: r.Earlier,
				Unmarked: r.Unmarked > 0, InReview: r.Review != "", Page: r.Page, Notebook: r.Notebook,
			})
		}
	}
	return marks
}

func nextSteps(dir string, summary *gradebook.Summary) (text string) {
	if summary.Unmarked > 0 {
		text = fmt.Sprintf("%s to mark: run novikoff mark %s\n", phrase.Count(summary.Unmarked, "written answer"), dir)
	}
	if summary.ToReview == 0 {
		return text + "Nothing to review.\n"
	}
	return text + fmt.Sprintf("%s to review: run novikoff mark %s\n", phrase.Count(summary.ToReview, "submission"), dir)
}
