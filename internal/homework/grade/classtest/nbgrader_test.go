//go:build slow

package classtest

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A course is a folder that nbgrader manages, with the shipped configuration.
type course struct {
	testing.TB
	env      *testenv.Env
	bin, dir string
}

// newCourse puts the notebooks into one assignment, and has nbgrader release it.
func newCourse(t testing.TB, notebooks ...string) course {
	c := course{t, testenv.Get(t), testenv.Extras(t), t.TempDir()}
	write(t, c.path("nbgrader_config.py"), string(must(os.ReadFile(homeworkDir+"/nbgrader_config.py"))))
	for _, path := range notebooks {
		write(t, c.path("source", assignment, filepath.Base(path)), string(must(os.ReadFile(path))))
	}
	c.run("nbgrader", "generate_assignment", assignment)
	return c
}

func (c course) path(parts ...string) string { return filepath.Join(c.dir, filepath.Join(parts...)) }

func (c course) release(name string) *nb.Notebook {
	return must(nb.ReadFile(c.path("release", assignment, name)))
}

func (c course) run(program string, args ...string) {
	c.Helper()
	cmd := proc.Command(c.Context(), filepath.Join(c.bin, program), args...)
	cmd.Dir = c.dir
	cmd.Env = append(c.env.JupyterEnv(), "PATH="+c.bin+string(os.PathListSeparator)+os.Getenv("PATH")) // nbgrader runs alembic
	if output, err := cmd.CombinedOutput(); err != nil {
		c.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
}

// compare checks our marks against those in nbgrader's database and in its export.
func (c course) compare(ours marks, students int) {
	c.Helper()
	c.run("nbgrader", "export")
	c.run("python", must(filepath.Abs("testdata/marks.py")))
	totals, theirs := readMarks(c.path("grades.csv"), "student_id"), readMarks(c.path("marks.csv"), "student")
	if len(theirs) != students {
		c.Errorf("nbgrader graded %d students, want %d", len(theirs), students)
	}
	for id, own := range theirs {
		own["total"], own["max"] = totals[id]["score"], totals[id]["max_score"]
		for column, points := range own {
			if got, ok := ours[id][column]; !ok || got != points {
				c.Errorf("%s, %s: we give %v, and nbgrader %v", id, column, got, points)
			}
		}
	}
}

// copiedBan is the one line that assign adds to a test, and nbgrader does not.
var copiedBan = regexp.MustCompile(`\n// novikoff:without .*`)

func TestAssignStripsAsNbgraderDoes(t *testing.T) {
	t.Parallel()
	// nbgrader is given no one-cell exercises.
	paths := slices.DeleteFunc(must(filepath.Glob(homeworkDir+"/*.ipynb")), func(path string) bool { return assign.IsOneCell(must(nb.ReadFile(path))) })
	c := newCourse(t, paths...)
	for _, path := range paths {
		theirs := c.release(filepath.Base(path))
		for i, cell := range must(assign.Release(must(nb.ReadFile(path)))).Cells {
			if cell.Role().IsTest() {
				cell.Source = copiedBan.ReplaceAllString(cell.Source, "")
			}
			if cell.Source != theirs.Cells[i].Source {
				t.Errorf("%s, cell %d:\n%s\nbut nbgrader has\n%s", path, i+1, cell.Source, theirs.Cells[i].Source)
			}
		}
	}
}

func TestNbgraderGivesTheSameMarks(t *testing.T) {
	t.Parallel()
	c := newCourse(t, homework)
	class := map[string]struct {
		student
		total float64
	}{
		"solution":  {student{"": solves}, 20},
		"untouched": {student{"": skips}, 0},
		"unlucky":   {student{"": solves, "score": logs, "update": badGlobal, "train": floods, "gate": exits0, "repeats": mistypes}, 12},
		"mistaken":  {student{"": solves, "is-mistake": strict, "gate": panics, "misleading": exits1}, 4},
	}
	for id, s := range class {
		s.handIn(t, c.release(fileName), c.path("submitted"), id)
	}
	c.run("nbgrader", "autograde", assignment)
	// An ungraded cell calls train outside any check, so only the configuration can stop the flood.
	flooded := string(must(os.ReadFile(c.path("autograded", "unlucky", assignment, fileName))))
	if !strings.Contains(flooded, "TooMuchOutput") || strings.Contains(flooded, "CellTimeoutError") {
		t.Error("endless printing should be stopped for its size, and no cell should wait for its timeout")
	}
	c.run("nbgrader", "generate_feedback", assignment)
	c.env.Run(t, "grade", homework, c.path("submitted"), "--out", c.path("ours"))
	ours := ourMarks(c.path("ours"))
	c.compare(ours, len(class))
	for id, s := range class {
		if ours[id]["total"] != s.total {
			t.Errorf("%s has %v, want a total of %v", id, ours[id], s.total)
		}
		if _, err := os.Stat(c.path("feedback", id, assignment, "hw1-update-rule.html")); err != nil {
			t.Error(err)
		}
	}
}

var sample = flag.Int("sample", 10, "how many submissions BenchmarkBesideNbgrader grades")

// BenchmarkBesideNbgrader times both graders on the first few of the same class, and checks
// that their marks agree. Of nbgrader it times only autograde, without feedback pages and export.
func BenchmarkBesideNbgrader(b *testing.B) {
	c := newCourse(b, homework)
	handInClass(b, c.release(fileName), c.path("submitted"), *sample)
	c.env.Run(b, "grade", homework, c.path("submitted"), "--out", c.path("ours"))
	for b.Loop() {
		c.env.Run(b, "grade", homework, c.path("submitted"), "--out", b.TempDir())
	}
	ours, start := b.Elapsed().Seconds()/float64(b.N), time.Now()
	c.run("nbgrader", "autograde", assignment)
	theirs := time.Since(start).Seconds()
	b.ReportMetric(ours, "s/sample")
	b.ReportMetric(theirs, "nbgrader-s/sample")
	b.ReportMetric(theirs/ours, "times-faster")
	c.compare(ourMarks(c.path("ours")), *sample)
}
