package homework

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// nativeSettings run the instructor's code as ordinary programs, which are quicker to build.
func nativeSettings(t *testing.T) grade.Settings {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	box := must(sandbox.Unconfined())
	t.Cleanup(func() { _ = box.Close() })
	return grade.Settings{Go: proc.Go{Dir: "../.."}, Box: box, Cases: 77, Timeout: time.Minute}
}

func codeCells(texts ...string) *nb.Notebook {
	n := nb.New()
	for _, text := range texts {
		n.Cells = append(n.Cells, nb.NewCell(nb.Code, text))
	}
	n.AssignIDs()
	return n
}

func recordIn(t *testing.T, settings grade.Settings, n *nb.Notebook) ([]string, error) {
	return record(t.Context(), settings, "hw.ipynb", n, must(assign.Recorder(n)))
}

// answered returns a handout whose stubs are replaced, in order, by the bodies.
func answered(handout *nb.Notebook, bodies ...string) *nb.Notebook {
	n := must(handout.Clone())
	for _, c := range n.Cells {
		if c.Role().Solution && c.Type == nb.Code {
			c.Source, bodies = strings.Replace(c.Source, `panic("not implemented")`, bodies[0], 1), bodies[1:]
		}
	}
	return n
}

func TestOneCellExercisesAreGradedAsTheyAreChecked(t *testing.T) {
	settings := nativeSettings(t)
	source := codeCells(`const seed = 0 // novikoff:seed

var r = rand.New(rand.NewPCG(uint64(seed), 1))
var mine = []float64{float64(1 + r.IntN(50)), float64(1 + r.IntN(50))}
var scale float64

func init() { scale = float64(2 + seed%3) }`,
		`type point struct{ X, Y float64 }

// novikoff:exercise 2
func tally(points []point) map[float64]int { return counter{}.of(points) }

type counter map[float64]int

func (c counter) of(points []point) map[float64]int {
	for _, p := range points {
		c[p.Y]++
	}
	return c
}

// novikoff:cases
func cases(r *rand.Rand, try func([]point) map[float64]int) {
	for n := range 40 {
		points := make([]point, n%5)
		for i := range points {
			points[i] = point{X: float64(r.IntN(9)), Y: float64(2*r.IntN(2) - 1)}
		}
		try(points)
	}
}

// novikoff:wrong Add one for each point.
func neverAdds(points []point) map[float64]int {
	counts := map[float64]int{}
	for _, p := range points {
		counts[p.Y] = 1
	}
	return counts
}`,
		"func positives(points []point) int { return tally(points)[1] }",
		`// novikoff:exercise 1
func balance(points []point) int { return 2*positives(points) - len(points) }

// novikoff:cases
func cases(r *rand.Rand, try func([]point) int) { try([]point{{0, 1}, {0, 1}, {0, -1}}) }`,
		`// novikoff:exercise 1
func length() (norm float64, whole int) { return scale * math.Hypot(mine[0], mine[1]), int(mine[0]) }

// novikoff:wrong Look at the first feature.
func secondFeature() (float64, int) { return scale * math.Hypot(mine[0], mine[1]), int(mine[1]) }`)
	warnings, err := recordIn(t, settings, source)
	if err != nil || len(warnings) != 2 || !strings.HasPrefix(warnings[0], "balance: its cases do not depend on r") || !strings.Contains(warnings[1], `length: the wrong answer "second feature" passes in`) {
		t.Fatalf("warnings %q, error %v", warnings, err)
	}
	handout := must(ForStudents(source))
	if err := assign.AskForID(handout); err != nil {
		t.Fatal(err)
	}
	delete(source.Metadata, "novikoff_records") // grading needs none
	grader := must(grade.NewGrader(t.Context(), must(grade.New("hw.ipynb", source)), settings))
	// The student's tally is wrong. If the hidden solution of balance called it, this balance would pass.
	got := must(grader.Grade(t.Context(), answered(handout,
		"counts := map[float64]int{}\nfor _, p := range points { counts[p.Y] = 1 }\nreturn counts",
		"return 2*tally(points)[1] - len(points)",
		"return 1.00004 * scale * math.Hypot(mine[0], mine[1]), int(mine[0])"), 1000))
	if o := got["tally"]; o.Misconception != "never adds" || !strings.Contains(o.Message, "expected  [1: 2]") && !strings.Contains(o.Message, "expected  [-1: 2]") {
		t.Errorf("tally: %+v", o)
	}
	if got["balance"].Verdict != grade.Failed || got["length"].Verdict != grade.Passed {
		t.Errorf("balance: %+v\nlength: %+v", got["balance"], got["length"])
	}
	borrowed := must(grader.Grade(t.Context(), answered(handout, "return secret_tally_tally(points)", "return 0", "return 0, 0"), 0))
	if o := borrowed["tally"]; o.Verdict != grade.Broken || !strings.Contains(grader.Source.Cells[4].Source, "func secret_tally_tally(") {
		t.Errorf("an answer that calls the hidden solution gets %+v", o)
	}
}

func TestAFaultyExerciseIsNotHandedOut(t *testing.T) {
	settings := nativeSettings(t)
	const cases = "\n// novikoff:cases\nfunc cases(r *rand.Rand, try func(int) int) { try(0); try(1) }\n"
	for want, text := range map[string]string{
		`exercise f: the wrong answer "square" passes`: "func f(x int) int { return x }" + cases + "// novikoff:wrong\nfunc square(x int) int { return x * x }",
		"exercise f does not compile":                  "func f(x int) int { return y }" + cases,
		"cell 3 would not compile in the handout":      "func f() int { return 1 }---%%\nx := f()\nx + 1---func unused() int { return f(1) }",
		"give the same result each time":               "func f() int { return rand.IntN(1 << 30) }",
	} {
		if _, err := recordIn(t, settings, codeCells(strings.Split("// novikoff:exercise 1\n"+text, "---")...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

// The course is copied for students with no toolchain, so its assignments store their records.
func TestShippedRecordsAreUpToDate(t *testing.T) {
	for _, path := range must(filepath.Glob("../../notebooks/homework/*.ipynb")) {
		stored := must(nb.ReadFile(path))
		if _, err := ForStudents(stored); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		if HasExercises(stored) && !testing.Short() {
			fresh := must(stored.Clone())
			if _, err := recordIn(t, nativeSettings(t), fresh); err != nil || string(must(fresh.Marshal())) != string(must(stored.Marshal())) {
				t.Errorf("%s: run novikoff refresh on it; error %v", path, err)
			}
		}
	}
}

func TestQuestionsAloneNeedNoToolchain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hw.ipynb")
	if err := nb.New(nb.NewCell(nb.Markdown, "<!-- novikoff:question 3 -->\nWhy?\n<!-- novikoff:answer -->\nBecause.\n- +3 Says why")).WriteFile(path); err != nil {
		t.Fatal(err)
	}
	said := must(Handout{Out: t.TempDir()}.Write(t.Context(), nil, path, io.Discard))
	if e := must(grade.Load(path)).Exercises[0]; !strings.HasPrefix(said, "question-1: 3 points, written.") || e.Points != 3 || e.Question != "Why?" || e.Model != "Because.\n- +3 Says why" {
		t.Errorf("assign said %q, and grade reads %+v", said, e)
	}
}

func TestALessonIsPublishedWithoutItsPrivateParts(t *testing.T) {
	lesson := codeCells("// public", "// SECRET", "// SECRET too", "// shown")
	lesson.Cells[1].Metadata["tags"] = []any{"remove-cell"}
	lesson.Cells[2].Metadata["slideshow"] = map[string]any{"slide_type": "notes"}
	lesson.Cells[3].Metadata["tags"] = []any{"remove-output"}
	lesson.Cells[3].Outputs = []*nb.Output{{Type: nb.Stream, Name: "stdout", Text: "SECRET"}}
	if public := must(ForReaders(lesson)); len(public.Cells) != 2 || strings.Contains(string(must(public.Marshal())), "SECRET") {
		t.Errorf("readers get:\n%s", must(public.Marshal()))
	}
	lesson.Cells[0].Metadata["tags"] = []any{"remove-input"}
	for want, n := range map[string]*nb.Notebook{"remove-input": lesson, "looks like a marker": codeCells("// BEGIN SOLUTOIN\n// END SOLUTOIN")} {
		if _, err := ForReaders(n); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
