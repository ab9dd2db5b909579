package fairtest

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	pinned "github.com/novikoff/novikoff/internal/dev/released"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// released unpacks what 27518ab wrote for an assignment, and returns its folder.
func released(t *testing.T, assignment string) string {
	archive, dir := must(zip.OpenReader("../../../dev/released/testdata/27518ab.zip")), t.TempDir()
	check(t, os.CopyFS(dir, must(fs.Sub(archive, assignment))))
	check(t, archive.Close())
	check(t, pinned.UpgradeNotebooks(dir))
	return dir
}

func openBox(t *testing.T, open func() (*sandbox.Box, error)) *sandbox.Box {
	if testing.Short() {
		t.Skip("builds and runs programs; left out by -short")
	}
	box := must(open())
	t.Cleanup(func() { _ = box.Close() })
	return box
}

const cases = 77

func newGrader(t *testing.T, box *sandbox.Box, assignment string) *grade.Grader {
	h := must(grade.Load(must(filepath.Glob(filepath.Join(released(t, assignment), "*.ipynb")))[0]))
	return must(grade.NewGrader(t.Context(), h, grade.Settings{Go: proc.Go{Dir: "../../../.."}, Box: box, Cases: cases, Timeout: time.Minute}))
}

// A gradebookOf is what one run wrote.
type gradebookOf struct {
	*gradebook.Summary
	dir    string
	grades map[string]map[string]string // by student and column
	marks  map[[2]string]string         // each answer of marks.csv, by student and exercise
}

// run does what novikoff grade does. students is the roster, if there is one.
func run(t *testing.T, g *grade.Grader, submissions, out string, students ...string) gradebookOf {
	t.Helper()
	expected := submission.Expected{Release: g.Release, FileName: g.FileName()}
	for _, id := range students {
		expected.Roster = append(expected.Roster, roster.Student{ID: id})
	}
	rows := must(g.Rows(must(expected.Collect(t.Context(), submissions)), students != nil, false))
	book := must(gradebook.Open(out, g.Homework, cases, sheet.Reader{}))
	defer func() { _ = book.Close() }()
	rows = must(book.Add(rows, submissions, expected.Roster))
	check(t, g.GradeAll(t.Context(), rows, book.ResultsDir(), func(*grade.Row, int, int, bool) {}))
	b := gradebookOf{must(book.Write()), out, map[string]map[string]string{}, map[[2]string]string{}}
	for _, row := range table(filepath.Join(out, gradebook.GradesFile)) {
		b.grades[row["student"]] = row
	}
	for _, row := range table(filepath.Join(out, gradebook.MarksFile)) {
		b.marks[[2]string{row["student"], row["exercise"]}] = row["answer"]
	}
	return b
}

func table(path string) (rows []map[string]string) {
	s := must(sheet.Reader{}.Read(path, "student"))
	for _, row := range s.Rows {
		named := map[string]string{}
		for i, column := range s.Header {
			named[column] = row.Cell(i)
		}
		rows = append(rows, named)
	}
	return rows
}

func (b gradebookOf) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(b.dir, name))))
}

// solved returns the handout with the code answered rightly, and each written answer from write.
func solved(h *grade.Homework, write func(exercise string) string) *nb.Notebook {
	n := must(h.Release.Clone())
	for i, c := range n.Cells {
		if role := c.Role(); role.IsWritten() {
			c.Source = write(role.ID)
		} else if role.Solution {
			c.Source = grade.WithoutMarkers(h.Source.Cells[i].Source)
		}
	}
	return n
}

func expectIn(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) || part == "" && text != "" {
			t.Errorf("%s is %.600q, want %q", what, text, part)
		}
	}
}
