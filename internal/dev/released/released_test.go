package released

import (
	"archive/zip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// unpack returns a folder of the release's files, and those in it that match the pattern.
func unpack(t *testing.T, pattern string, want int) (dir string, paths []string) {
	archive, err := zip.OpenReader("testdata/27518ab.zip")
	e2e.Must(t, err)
	dir = t.TempDir()
	e2e.Must(t, os.CopyFS(dir, archive))
	e2e.Must(t, archive.Close())
	e2e.Must(t, UpgradeNotebooks(dir))
	if paths, err = filepath.Glob(filepath.Join(dir, pattern)); err != nil || len(paths) != want {
		t.Fatalf("%s matches %q: %v", pattern, paths, err)
	}
	return dir, paths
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
var testBans = regexp.MustCompile(`^(?:// novikoff:without .*\n)+(%%)`)

func TestAssignmentsGoOutWithTheSameSeeds(t *testing.T) {
	env := testenv.GetGo(t)
	dir, assignments := unpack(t, "hw?/*.ipynb", 4)
	for _, path := range assignments {
		out, name := t.TempDir(), filepath.Base(path)
		env.Run(t, "assign", path, "--out", out, "--roster", filepath.Join(dir, "roster.csv"))
		for _, student := range []string{"s1", "s2"} {
			was, is := read(t, filepath.Dir(path), "handouts", student, name), read(t, out, student, name)
			if !slices.EqualFunc(was.Cells, is.Cells, func(a, b *nb.Cell) bool { return a.ID == b.ID && a.Source == testBans.ReplaceAllString(b.Source, "$1") }) {
				t.Errorf("%s has changed for %s", name, student)
			}
		}
	}
}

func TestGradebooksRegradeWithTheSameMarks(t *testing.T) {
	env := testenv.GetGo(t)
	dir, assignments := unpack(t, "hw?/*.ipynb", 4)
	for _, path := range assignments {
		t.Run(filepath.Base(path), func(t *testing.T) {
			graded := filepath.Join(filepath.Dir(path), "graded")
			before := map[string][]map[string]string{"grades.csv": table(t, graded, "grades.csv"), "marks.csv": table(t, graded, "marks.csv")}
			e2e.Must(t, os.Remove(filepath.Join(graded, "grades.csv"))) // so that the old file cannot pass for the new
			env.Run(t, "grade", path, filepath.Join(filepath.Dir(path), "submissions"), "--out", graded, "--roster", filepath.Join(dir, "roster.csv"))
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
}

var number = regexp.MustCompile(`[-−]?\d+([.,]\d+)*(e[-+]\d+)?`)

// The wording is not promised, so a cell may print more than it did.
func TestLessonsPrintTheSameNumbers(t *testing.T) {
	env := testenv.Get(t)
	_, lessons := unpack(t, "lessons/*.ipynb", 9)
	for _, path := range lessons {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			was := read(t, path)
			is, err := jupyter.Runner{Install: env.Install}.Execute(t.Context(), was, t.TempDir())
			e2e.Must(t, err)
			e2e.Must(t, jupyter.Failure(is))
			for i, c := range was.Cells {
				printed := is.Cells[i].Printed("stdout")
				rest := number.FindAllString(printed, -1)
				for _, want := range number.FindAllString(c.Printed("stdout"), -1) {
					at := slices.Index(rest, want)
					if at < 0 {
						t.Fatalf("%s no longer prints %s:\n%s", strings.TrimSpace(c.Source), want, printed)
					}
					rest = rest[at+1:]
				}
			}
		})
	}
}
