package classtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const (
	homeworkDir = "../../../../notebooks/homework"
	assignment  = "hw1"
	fileName    = "hw1-update-rule.ipynb"
	homework    = homeworkDir + "/" + fileName
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// A habit turns the text of an answer cell's solution into a student's; stub is the text handed out.
type habit func(solution, stub string) string

// first is the habit of running some code before the solution's own.
func first(code string) habit {
	return func(solution, _ string) string { return strings.Replace(solution, "// BEGIN SOLUTION", code, 1) }
}

func replaces(old, with string) habit {
	return func(solution, stub string) string { return solves(strings.Replace(solution, old, with, 1), stub) }
}

var (
	solves          = first("")
	skips     habit = func(_, stub string) string { return stub }
	panics          = first(`if len(os.Args) > 0 { panic("oops") }`)
	exits0          = first("os.Exit(0)")
	exits1          = first("os.Exit(1)")
	mistypes        = first("unused := 1")
	logs            = first(`log.Println("here")`)
	floods          = first(`for len(os.Args) > 0 { fmt.Println("again") }`)
	loops           = first("for len(os.Args) > 0 {}")
	strict          = replaces("<= 0", "< 0")
	badGlobal       = replaces("func ", "var experiment = []int{}[len(os.Args)]\n\nfunc ")
)

// A student has a habit for each exercise, by its name; "" holds the habit for the rest.
type student map[string]habit

// handIn fills in the release as the student would, and saves it in nbgrader's layout.
func (s student) handIn(t testing.TB, release *nb.Notebook, dir, id string) {
	source, submitted := must(nb.ReadFile(homework)), must(nb.Parse(must(release.Marshal())))
	for i, c := range submitted.Cells {
		role := c.Role()
		if !role.Solution || c.Type != nb.Code {
			continue
		}
		does, ok := s[strings.TrimSuffix(role.ID, "-answer")]
		if !ok {
			does = s[""]
		}
		// The id in each answer keeps any cache from serving one student with another's work.
		c.Source = strings.Replace(does(source.Cells[i].Source, c.Source), "// END SOLUTION", "", 1)
		if c.Source != release.Cells[i].Source {
			c.Source = strings.Replace(c.Source, " {\n", fmt.Sprintf(" {\n_ = %q\n", id), 1)
		}
	}
	write(t, filepath.Join(dir, id, assignment, fileName), string(must(submitted.Marshal())))
}

// randomStudent gets each answer right about three times in four.
func randomStudent(r *rand.Rand, release *nb.Notebook) student {
	var habits []habit
	for _, h := range []struct {
		habit   habit
		percent int
	}{{solves, 72}, {skips, 9}, {strict, 5}, {mistypes, 4}, {panics, 3}, {logs, 3}, {badGlobal, 1}, {exits0, 1}, {loops, 1}, {floods, 1}} {
		habits = append(habits, slices.Repeat([]habit{h.habit}, h.percent)...)
	}
	s := student{}
	for _, c := range release.Cells {
		if role := c.Role(); role.Solution {
			s[strings.TrimSuffix(role.ID, "-answer")] = habits[r.IntN(len(habits))]
		}
	}
	return s
}

// marks holds points by student, then by column.
type marks map[string]map[string]float64

func readMarks(path, idColumn string) marks {
	table, all := must(sheet.Reader{}.Read(path, idColumn)), marks{}
	for _, row := range table.Rows {
		own := map[string]float64{}
		for i, column := range table.Header {
			if points, err := strconv.ParseFloat(row.Cell(i), 64); err == nil {
				own[column] = points
			}
		}
		all[row.Cell(table.Column(idColumn))] = own
	}
	return all
}

func ourMarks(out string) marks { return readMarks(filepath.Join(out, "grades.csv"), "student") }
