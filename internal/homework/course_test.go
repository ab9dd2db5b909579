package homework

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/upload"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A course is an instructor's folder. Its grading is the real one but for the tests, which
// run nothing: an answer passes if it has the word that the test cell wants.
type course struct {
	testing.TB
	root string
	Grading
}

const (
	whyQuestion = "## 2. Why\n\nWhy does the bound not depend on the ordre of the points?"
	whyModel    = "Both inequalities hold at every mistake.\n- +2 Names both inequalities\n- +1 Says that neither uses the order\n- -1 Confuses $R$ and $\\gamma$"
)

func newCourse(t testing.TB) *course {
	c := &course{TB: t, root: t.TempDir()}
	c.Out = c.in("graded")
	cell := func(cellType, source, id string, role map[string]any) *nb.Cell {
		cell := nb.NewCell(cellType, source)
		role["grade_id"], cell.Metadata["nbgrader"] = id, role
		return cell
	}
	c.must(nb.New(
		nb.NewCell(nb.Markdown, "# Homework 1"), nb.NewCell(nb.Markdown, "## 1. Code\n\nWrite f."),
		cell(nb.Code, "func f() string {\n\t// BEGIN SOLUTION\n\treturn `right`\n\t// END SOLUTION\n}", "code-answer", map[string]any{"solution": true}),
		cell(nb.Code, "%%\nwants(`right`)", "code", map[string]any{"grade": true, "points": 2}),
		nb.NewCell(nb.Markdown, whyQuestion),
		cell(nb.Markdown, whyModel, "why", map[string]any{"solution": true, "grade": true, "points": 3}),
	).WriteFile(c.in("hw1.ipynb")))
	return c
}

func (c *course) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *course) in(path string) string { return filepath.Join(c.root, path) }

func (c *course) read(path string) string { return string(must(os.ReadFile(c.in(path)))) }

func (c *course) write(path, content string) string {
	c.must(os.MkdirAll(filepath.Dir(c.in(path)), 0o755))
	c.must(os.WriteFile(c.in(path), []byte(content), 0o644))
	return c.in(path)
}

// edit replaces each old text, which must be there, by the one after it.
func (c *course) edit(path string, oldNew ...string) {
	c.Helper()
	content := c.read(path)
	for i := 0; i < len(oldNew); i += 2 {
		c.has(content, oldNew[i])
		content = strings.Replace(content, oldNew[i], oldNew[i+1], 1)
	}
	c.write(path, content)
}

func (c *course) has(text string, parts ...string) {
	c.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.Fatalf("%q is not in\n%s", part, text)
		}
	}
}

// handIn saves today's handout with the two answers. An empty one is left as it was handed out.
func (c *course) handIn(path, code, why string) {
	n := must(assign.Release(must(nb.ReadFile(c.in("hw1.ipynb")))))
	if code != "" {
		n.Cells[2].Source = "func f() string { return `" + code + "` }"
	}
	if why != "" {
		n.Cells[5].Source = why
	}
	c.write(path, string(must(n.Marshal())))
}

// tryGrade grades a download. If killed is set, it stops as a killed run does, before anything is graded.
func (c *course) tryGrade(download string, killed bool) (string, error) {
	homework, tables := must(grade.Load(c.in("hw1.ipynb"))), c.tables(io.Discard)
	back := must(c.route(homework).plan(tables))
	rows, err := c.collect(c.Context(), homework, c.in(download), back.Class)
	if err != nil {
		return "", err
	}
	book, err := gradebook.Open(c.Out, homework, 0, tables)
	if err != nil {
		return "", err
	}
	defer func() { _ = book.Close() }()
	if rows, err = book.Add(rows, c.in(download), back.Class); err != nil || killed {
		return "", err
	}
	wanted := strings.Split(homework.Source.Cells[3].Source, "`")[1]
	for _, row := range rows {
		o := grade.Outcome{Verdict: grade.Failed, Code: row.Notebook.Cells[2].Source}
		if strings.Contains(o.Code, wanted) {
			o.Verdict = grade.Passed
		} else if strings.Contains(o.Code, "broken") {
			o.Verdict, o.Message = grade.Broken, "undefined: x"
		}
		row.Outcomes = map[string]grade.Outcome{"code": o}
		homework.Read(row)
	}
	c.must(book.KeepSettings(c.route(homework)))
	report, err := writeAll(book, c.Out, c.Forget, func(marks []upload.Mark) (string, error) { return back.Write(c.Out, marks) })
	return report.String(), err
}

// grade grades a download, checks the totals, and returns what was printed.
func (c *course) grade(download, totals string) string {
	c.Helper()
	said, err := c.tryGrade(download, false)
	c.must(err)
	c.expect(totals)
	return said
}

func (c *course) finish(totals string) string {
	c.Helper()
	report, err := Finish(c.Out, "")
	c.must(err)
	c.expect(totals)
	return report.String()
}

// expect checks grades.csv against a list of student=total, with ? for a review. "" is any.
func (c *course) expect(totals string) {
	c.Helper()
	table := must(sheet.Reader{}.Read(filepath.Join(c.Out, gradebook.GradesFile), "student"))
	var got []string
	for _, row := range table.Rows {
		got = append(got, fmt.Sprintf("%s=%s%.*s", row.Cell(0), row.Cell(1), len(row.Cell(table.Column("review"))), "?"))
	}
	if totals != "" && strings.Join(got, " ") != totals {
		c.Fatalf("the totals are %s, want %s:\n%s", got, totals, must(os.ReadFile(filepath.Join(c.Out, gradebook.GradesFile))))
	}
}

func (c *course) sit(marker string) *gradebook.Sitting {
	return must(gradebook.Sit(c.Out, marker, 1, 1))
}

// choose takes the choice with a label, on the first open review.
func (c *course) choose(s *gradebook.Sitting, label string) *gradebook.Task {
	c.Helper()
	c.must(s.Refresh())
	v := s.Show(gradebook.Place{Tab: gradebook.ReviewTab}, gradebook.Stay)
	if v.Task == nil {
		c.Fatal("there is no review")
	}
	for _, choice := range v.Task.Choices {
		if strings.HasPrefix(choice.Label, label) {
			c.must(s.Mark(v.Place, v.Task.Keys, choice.Mark))
			return v.Task
		}
	}
	c.Fatalf("no choice %q in %+v", label, v.Task)
	return nil
}

// taskOf returns a student's exercise as a marker sees it now.
func taskOf(s *gradebook.Sitting, student, exercise string) *gradebook.Task {
	return s.Show(gradebook.Place{Tab: gradebook.StudentsTab, Student: student, Task: exercise}, gradebook.Stay).Task
}
