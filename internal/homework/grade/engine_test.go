package grade

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// The test fails for every student, with what the kernel would print as its message.
func TestTheSharedCases(t *testing.T) {
	const test = "%%\nif got := answer(); got != any(\"the solution\") {\n\tfmt.Println(got)\n\tos.Exit(1)\n}"
	graders := map[string]*Grader{} // by the given code
	for _, c := range cellcases.All() {
		given, submitted := "// none", nb.New(c.Cells...)
		for _, cell := range c.Cells {
			if role := cell.Role(); role.IsTest() {
				cell.Source = test
			} else if role.Locked {
				given = cell.Source
			}
		}
		if graders[given] == nil {
			id := map[bool]string{true: "none", false: "cell0"}[given == "// none"]
			graders[given] = nativeGrader(t, writeHomework(t, nbgraded(id, "locked", given),
				nbgraded("answer", "solution", solution("answer() any", `return "the solution"`)), nbgraded("test", "grade", test)))
		}
		o := must(graders[given].Grade(t.Context(), submitted, 0))["test"]
		printed, ran := strings.CutPrefix(o.Message, "The test failed.\n")
		if err := c.Check(printed, map[bool]string{false: cmp.Or(o.Message, "none")}[ran]); err != nil {
			t.Error(err)
		}
	}
}

func TestWhatShowedATickEarnsItsPoints(t *testing.T) {
	const setUp = "var one float64\nfunc setUp() bool { one = 1; return true }\n"
	runScenarios(t, nativeGrader(t, plainHomework(t)), []scenario{
		{"an init that sets through a helper", edits{"+given": setUp + "func init() { setUp() }", "two-answer": two("return 2 * one * x")}, nil},
		{"a var that sets through a helper", edits{"+given": setUp + "var ready = setUp()", "two-answer": two("return 2 * one * x")}, nil},
		{"an init below the test", edits{"+given": setUp, "two-answer": two("return 2 * one * x"), "+own": "func init() { setUp() }"}, nil},
		{"an answer above a %rm of it", edits{"+two-answer": "%rm two"}, nil},
	})
}

func TestALoopThatWaitsForATimerGoesToReview(t *testing.T) {
	h := writeHomework(t, nbgraded("a", "solution", solution("score(w []float64, b float64, x []float64) float64", "return floats.Dot(w, x) + b")),
		nbgraded("t", "grade", "%%\ncheck.Score(score)"))
	g := newGrader(t, h)
	g.settings.Timeout, g.callTime = time.Minute, 100*time.Millisecond
	o := must(g.Grade(t.Context(), edits{"a": `func score(w []float64, b float64, x []float64) float64 {
	ctx, stop := context.WithTimeout(context.Background(), 20*time.Millisecond)
	defer stop()
	for ctx.Err() == nil {
	}
	return floats.Dot(w, x) + b
}`}.apply(h.Source), 0))["t"]
	if o.Verdict == Passed || !strings.Contains(o.doubt(false), "timer") {
		t.Errorf("%s, with the reason for review %q", o.Verdict, o.doubt(false))
	}
}
