package kernel

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

const dot = "func dot(a, b []float64) (sum float64) {\n\tfor i := range a {\n\t\tsum += a[i] * b[i]\n\t}\n\treturn sum\n}\nvar w = []float64{3, 4}\n"

func TestASlipGetsOneLineOfAdvice(t *testing.T) {
	c := start(t)
	c.prints(dot+"%%\nlocal := 1\nfmt.Println(local)", "1\n")
	for code, want := range map[string]string{
		"%%\nfmt.Println(1)\n%%\nfmt.Println(2)": "line 3: a cell has only one %% line",
		"x := 1\n%%\nfmt.Println(x)":             "line 1: this is a statement",
		"%% fmt.Println(1)":                      "move the code after it to the next line",
		"%%\n# a note\nfmt.Println(1)":           "line 2: a comment in Go starts with //",
		"%%\nfunc f() {}\nf()":                   "move func f above",
		"%%\nfmt.Println(local, local)":          "line 2: local was made below %% in Cell[1]",
		"%%\nx := 1":                             "write var x = … above",
	} {
		if got := c.fails(code, want); strings.Count(got.Error, "\n") != 1 || got.Stdout+got.Stderr != "" {
			t.Errorf("%q: want one line and the quoted code: %v", code, got)
		}
	}
	c.prints("% \n! ", "") // GoNB dies of these
	c.fails("%%script", "has stopped")
	c.prints("dot(w, w)", "25\n")
}

func TestTheLastExpressionIsShown(t *testing.T) {
	c := start(t)
	c.prints(dot+"dot(w, w)", "25\n")
	c.prints("1 + 2", "3\n")
	c.prints("%%\nfmt.Println(\"only this\")", "only this\n")
	c.prints("%%\nos.WriteFile(\"a\", nil, 0o644)", "")
	c.prints("%%\nos.Remove(\"b\")", "error: remove b: no such file or directory\n")
	c.prints("%%\nsort.Float64s(w)", "")
	if got := c.ask(request{Code: "data.Iris()"}); !strings.Contains(got.Stdout, "setosa") || slices.Contains(got.Types, "execute_result") {
		t.Errorf("nbgrader would take an execute_result for a mark; got %v", got)
	}
	for _, show := range []string{"", ".Show()"} {
		if got := c.prints("%%\nset := data.AND()\nwidgets.Scatter(set)"+show, ""); len(got.Shown) != 1 || got.Shown[0]["text/html"] == "" {
			t.Errorf("Scatter(set)%s showed %.300v", show, got.Shown)
		}
	}
}

func TestAFailureNamesTheLineAndTheWayOut(t *testing.T) {
	c := start(t)
	c.fails("%%\nt := data.Iris()\nt.Pair(\"setos\", \"virginica\")", `no class "setos"`, "Cell[1] line 3: t.Pair(")
	got := c.fails("func update(w []float64, b float64, x []float64, y, eta float64) ([]float64, float64) {\n\treturn w[:x2()], b\n}\nfunc x2() int { return 99 }\n%%\ncheck.Update(update)",
		"Cell[2] line 6: the check did not pass")
	e2e.WantText(t, got.Stdout, "return w[:x2()], b") // the check quotes the line that panicked

	c.fails("var pair = data.Iris().Pair(\"a\", \"b\")", "var pair of Cell[3]")
	c.prints("1 + 2", "3\n")
	c.fails("pair.Len()", "Cell[3] line 1", "var pair of Cell[3]")
	c.prints("var data = []float64{1}", "")
	c.fails("%%\nfmt.Println(data.Iris())", "var data in Cell[6] hides the package data")
	c.prints("%rm data\ndata.AND().Len()", ". removed var data\n4\n")
}

func TestABannedCallIsRefusedAsInGrading(t *testing.T) {
	c := start(t)
	const score = "// novikoff:without perceptron\nfunc score(w []float64, b float64, x []float64) float64 {\n\treturn %s\n}\n%%%%\ncheck.Score(score)"
	if got := c.fails(fmt.Sprintf(score, "perceptron.Plane{W: w, B: b}.Score(x)"), "line 3", "without perceptron"); got.Stdout != "" {
		t.Errorf("it was run, and printed %q", got.Stdout)
	}
	e2e.WantText(t, c.ask(request{Code: fmt.Sprintf(score, "floats.Dot(w, x) + b")}).Stdout, "✓")
}

func TestInterrupt(t *testing.T) {
	c := start(t)
	stops := func(r request) result {
		t.Helper()
		got := c.ask(r)
		if t.Logf("the interrupt took %.2f s", got.InterruptTook); got.Error != "Interrupted." || got.Stderr != "" {
			t.Errorf("%q: status %s, error %q, stderr %q", r.Code, got.Status, got.Error, got.Stderr)
		}
		return got
	}
	got := stops(request{Code: "%%\nfor i := 0; ; i++ {\n\tfmt.Println(i)\n}", Queued: "1 + 2", InterruptOn: "limit of 1 MB", InterruptAfter: 3})
	if len(got.Stdout) > cell.MaxText || !strings.HasPrefix(got.Stdout, "0\n1\n") || got.Status != "error aborted" {
		t.Errorf("printed %d bytes, with statuses %s", len(got.Stdout), got.Status)
	}
	stops(request{Code: "!touch sleeping; sleep 3600", InterruptOn: "sleeping"})

	// This compiler never ends, so only the interrupt can end the cell.
	slow := filepath.Join(c.dir, "slow")
	e2e.Must(t, os.WriteFile(slow, []byte("#!/bin/sh\ntouch \"$0.started\"\nexec sleep 3600\n"), 0o755))
	c.ask(request{Code: "%goflags -toolexec=" + slow})
	stops(request{Code: "func never() {}", InterruptOn: "slow.started"})
	c.ask(request{Code: `%goflags ""`})
	c.prints("never()", "")
	c.prints("1 + 2", "3\n")
}

func TestTabAndShiftTab(t *testing.T) {
	c := start(t)
	c.prints("var kept = data.AND()", "")
	for code, want := range map[string]string{
		"%%\nrun := perceptron.Train(data.AND())\nrun.|":                 "Mistakes",
		"%%\nrun := perceptron.Train(data.AND())\nrun.|\nfmt.Println(1)": "Mistakes",
		"%%\nfor range 3 {\n\tif kept.|":                                 "Len",
		"%%\ndata.Iris().|":                                              "Pair",
		"data.Iris().|":                                                  "Pair",
		"%%\n// γ\nfmt.Println(data.ir|":                                 "Iris",
		"func f(s *data.Set) {\n\ts.|\n}":                                "Len",
		"%%\nrand.|":                                                     "IntN",
		"%%\nperceptron.Trainer{|}":                                      "MaxEpochs",
		"%%\nper|":                                                       "perceptron",
	} {
		if got := c.ask(request{Kind: "complete", Code: code}).Matches; !slices.Contains(got, want) {
			t.Errorf("%q: no %s in %q", code, want, got)
		}
	}
	e2e.WantText(t, c.ask(request{Kind: "inspect", Code: "%%\nperceptron.Train(|"}).Data["text/plain"], "func perceptron.Train(", "\n\nTrain ")
	e2e.WantText(t, c.ask(request{Kind: "inspect", Code: "%%\nmath.Sq|rt(2)"}).Data["text/plain"], "square root")
}
