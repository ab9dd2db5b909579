package released

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// eachAssignment runs a test on each assignment of a release that has the named folder beside it.
func eachAssignment(t *testing.T, commit, folder string, test func(t *testing.T, path, roster string)) {
	dir := Unpack(t, commit)
	e2e.Must(t, UpgradeNotebooks(dir))
	paths, err := filepath.Glob(filepath.Join(dir, "hw?", "*.ipynb"))
	paths = slices.DeleteFunc(paths, func(path string) bool { return !tree.Exists(filepath.Join(filepath.Dir(path), folder)) })
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no assignment with %s: %v", commit, folder, err)
	}
	for _, path := range paths {
		t.Run(commit+"/"+filepath.Base(path), func(t *testing.T) { test(t, path, filepath.Join(dir, "roster.csv")) })
	}
}

func read(t *testing.T, path ...string) *nb.Notebook {
	n, err := nb.ReadFile(filepath.Join(path...))
	e2e.Must(t, err)
	return n
}

// table returns each row of a CSV file by its columns' names.
func table(t *testing.T, path ...string) (rows []map[string]string) {
	s, err := sheet.Reader{}.Read(filepath.Join(path...), "student")
	e2e.Must(t, err)
	for _, row := range s.Rows {
		named := map[string]string{}
		for i, column := range s.Header {
			named[column] = row.Cell(i)
		}
		rows = append(rows, named)
	}
	return rows
}

// testBans matches the bans that a test cell repeats.
var testBans = regexp.MustCompile(`(%%)\n// novikoff:without .*`)

func TestAssignmentsGoOutWithTheSameSeeds(t *testing.T) {
	assignAgain(t, "27518ab")
	assignAgain(t, "859668f")
}

func assignAgain(t *testing.T, commit string) {
	env := testenv.GetGo(t)
	eachAssignment(t, commit, "handouts", func(t *testing.T, path, roster string) {
		out, name := t.TempDir(), filepath.Base(path)
		env.Run(t, "assign", path, "--out", out, "--roster", roster)
		for _, student := range []string{"s1", "s2"} {
			was, is := read(t, filepath.Dir(path), "handouts", student, name), read(t, out, student, name)
			if !slices.EqualFunc(was.Cells, is.Cells, func(a, b *nb.Cell) bool { return a.ID == b.ID && a.Source == testBans.ReplaceAllString(b.Source, "$1") }) {
				t.Errorf("%s has changed for %s", name, student)
			}
		}
	})
}

func TestTheLastReleasesGradebookRegradesWithTheSameMarks(t *testing.T) { regrade(t, "859668f") }

func regrade(t *testing.T, commit string) {
	env := testenv.GetGo(t)
	eachAssignment(t, commit, "graded", func(t *testing.T, path, roster string) {
		graded := filepath.Join(filepath.Dir(path), "graded")
		before := map[string][]map[string]string{"grades.csv": table(t, graded, "grades.csv"), "marks.csv": table(t, graded, "marks.csv")}
		e2e.Must(t, os.Remove(filepath.Join(graded, "grades.csv"))) // so that the old file cannot pass for the new
		env.Run(t, "grade", path, filepath.Join(filepath.Dir(path), "submissions"), "--out", graded, "--roster", roster)
		for file, was := range before {
			is := table(t, graded, file)
			if len(is) != len(was) || len(is) == 0 {
				t.Fatalf("%s had %d rows, and has %d", file, len(was), len(is))
			}
			for i, row := range is {
				if row["review"] != "" || row["attention"] != "" {
					t.Errorf("%s flags %v", file, row)
				}
				for column, want := range was[i] {
					if wording := column == "note" || column == "answer" || column == "key"; !wording && row[column] != want {
						t.Errorf("%s, row %d: %s was %q, and is %q", file, i+1, column, want, row[column])
					}
				}
			}
		}
	})
}
