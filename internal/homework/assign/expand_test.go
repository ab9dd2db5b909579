package assign

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/nb"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

// notebookOf makes a cell of each text: Markdown if it starts with # or <, and otherwise code.
func notebookOf(texts ...string) *nb.Notebook {
	var cells []*nb.Cell
	for _, text := range texts {
		cellType := nb.Code
		if strings.HasPrefix(text, "#") || strings.HasPrefix(text, "<") {
			cellType = nb.Markdown
		}
		cells = append(cells, nb.NewCell(cellType, text))
	}
	return nb.New(cells...)
}

func handOut(source *nb.Notebook) (*nb.Notebook, error) {
	if err := Audit(source); err != nil {
		return nil, err
	}
	expanded, err := Expand(source)
	if err != nil {
		return nil, err
	}
	return Release(expanded)
}

func textOf(n *nb.Notebook, id string) string {
	if i := slices.IndexFunc(n.Cells, func(c *nb.Cell) bool { return c.Role().ID == id }); i >= 0 {
		return n.Cells[i].Source
	}
	return "no cell " + id
}

const (
	simple    = "// novikoff:exercise 1\nfunc f() int { return 1 }\n"
	withCases = "// novikoff:exercise 1\nfunc g(x int) int { return x }\n// novikoff:cases\nfunc gCases(r *rand.Rand, try func(int) int) { try(1) }\n"
)

func TestAHandoutHasOnlyWhatIsAllowed(t *testing.T) {
	source := notebookOf("# Title", `// SECRET, a note of the instructor's
import "SECRET/hw9"

// A point has a label.
type point struct{ Y float64 }

type SECRETtype struct{}

func (SECRETtype) SECRETmethod() {}

const SECRETconst = 3

// novikoff:without sort
// novikoff:exercise 2.5
// tally counts the labels.
func tally(points []point /* SECRET */) (counts map[float64]int, n int) {
	return SECREThelper(points), SECRETconst // SECRET
}

func SECREThelper([]point) map[float64]int { return hw9.SECRET }

// novikoff:cases
// SECRET
func SECRETcases(r *rand.Rand, try func([]point) (map[float64]int, int)) { try(nil) }

// novikoff:wrong SECRET
func SECRETwrong([]point) (map[float64]int, int) { return nil, 0 }

%%
fmt.Println("SECRET")`,
		"## Why\n<!-- novikoff:question 3 why -->\nWhy? ![](attachment:a.png)\r\n<!-- novikoff:answer -->\r\nSECRET ![](attachment:b.png)\n- +3 SECRET",
		"func SECRETscratch() {}")
	source.Cells[1].Metadata["note"] = "SECRET"
	source.Cells[1].Outputs = []*nb.Output{{Type: nb.Stream, Name: "stdout", Text: "SECRET"}}
	source.Cells[2].Attach("a.png", "image/png", "public picture")
	source.Cells[2].Attach("b.png", "image/png", "SECRET")
	source.Cells[3].Metadata["tags"] = []any{"remove_cell"}
	StoreRecords(source, map[string]string{"tally": "the record"})
	release, err := handOut(source)
	if err != nil {
		t.Fatal(err)
	}
	content, _ := release.Marshal()
	if text := string(content); strings.Contains(text, "SECRET") || strings.Contains(text, recordsKey) || !strings.Contains(text, "public picture") {
		t.Errorf("the handout is:\n%s", content)
	}
	for id, want := range map[string]string{
		RecordsTag:    "\nconst tallyRecord = \"the record\"",
		"tally-given": "// A point has a label.\ntype point struct{ Y float64 }",
		"tally-answer": "// novikoff:without sort\n// tally counts the labels.\nfunc tally(points []point) (counts map[float64]int, n int) {\n" +
			"\t// YOUR CODE HERE\n\tpanic(\"not implemented\")\n}\n\n%%\ncheck.Recorded(tally, tallyRecord)",
		"tally":    "%%\n// novikoff:without sort\n// This cell awards 2.5 points. In grading it also tries cases that you have not seen.\ncheck.Recorded(tally, tallyRecord)",
		"why-text": "## Why\n\nWhy? ![](attachment:a.png)",
		"why":      TextStub,
	} {
		if got := textOf(release, id); !strings.HasSuffix(got, want) || id != RecordsTag && got != want {
			t.Errorf("%s is %q, want %q", id, got, want)
		}
	}
	if expanded, _ := Expand(source); !strings.Contains(textOf(expanded, "why"), "SECRET ![](attachment:b.png)\n- +3 SECRET") || IsOneCell(expanded) {
		t.Errorf("the expanded notebook should have the model answer and no markers: %q", textOf(expanded, "why"))
	}
	if source.Cells[1].Source += " "; !LacksRecords(source) {
		t.Error("records count after the code has changed")
	}
}

func TestMistakesInTheOneCellFormStopIt(t *testing.T) {
	const judged = "// novikoff:exercise 1\nfunc h() int { return 1 }\n// novikoff:judge\n"
	for want, texts := range map[string][]string{
		"needs the points":                 {"// novikoff:exercise two\nfunc f() int { return 1 }"},
		"0 or more":                        {"<!-- novikoff:question -1 -->\n<!-- novikoff:answer -->"},
		"in the same cell, or write None":  {"<!-- novikoff:question 1 -->\nWhy?\n<!-- novikoff:answer -->\n", "# Model answer\nSECRET"},
		"with no blank line":               {"// novikoff:exercise 1\n\nfunc f() int { return 1 }"},
		"just above a function":            {"// novikoff:exercise 1\nvar f = 1"},
		"a second novikoff:exercise":       {simple + withCases},
		"belong in the cell of":            {simple, "// novikoff:wrong Hint\nfunc w() int { return 2 }"},
		"needs cases":                      {"// novikoff:exercise 1\nfunc f(x int) int { return x }"},
		"needs no cases":                   {simple + "// novikoff:cases\nfunc c() {}"},
		"both cases and a judge":           {withCases + "// novikoff:judge\nfunc j() {}"},
		"a body and a result":              {"// novikoff:exercise 1\nfunc f() {}"},
		"syntax error":                     {simple + "func broken( {"},
		"both have the name \"f\"":         {simple, simple},
		"use the solution h":               {judged + "func j(a func() int) error { return same(a) }\nfunc same(a func() int) error { _ = h(); return nil }"},
		"use the solution f":               {simple, "func viaGiven() int { return f() }", judged + "func j(func() int) error { viaGiven(); return nil }"},
		"use w, which is secret":           {judged + "func j(func() int) error { w(); return nil }\n// novikoff:wrong\nfunc w() int { return 2 }"},
		"its method p.norm cannot be":      {"type p struct{ X int }", simple + "func (p) norm() {}"},
		"and so its method q.norm":         {"type q struct{ X int }\n// novikoff:exercise 1\nfunc f() q { return q{} }\nfunc (q) norm() {}"},
		"cell 2 would not compile":         {simple + "func helper() {}", "%%\nhelper()"},
		"cannot use seed":                  {"const seed = 0 // novikoff:seed\nvar k = seed", strings.Replace(withCases, "return x", "return x * k", 1)},
		"novikoff:seed cannot be in":       {"const seed = 0 // novikoff:seed\n" + simple},
		"needs the name check":             {simple + "func check() {}"},
		"needs the name fRecord":           {"var fRecord int", simple},
		"and the model answer":             {"<!-- novikoff:question 1 -->\nWhy?\nBecause."},
		"already say what is secret":       {simple + "// BEGIN HIDDEN TESTS\n// END HIDDEN TESTS"},
		"one word of letters, digits and ": {"<!-- novikoff:question 1 for the proof -->\n<!-- novikoff:answer -->"},
	} {
		if _, err := handOut(notebookOf(texts...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestOwnNumbersComeIn256Versions(t *testing.T) {
	release, err := handOut(notebookOf("const seed = 0 // novikoff:seed\nvar k int\nfunc init() { k = seed }", "%%\nfmt.Println(k)", "// novikoff:exercise 1\nfunc f() int { return k }"))
	if err != nil {
		t.Fatal(err)
	}
	own := WithSeed(release.Cells[1].Source, 1000)
	if want := fmt.Sprintf("const seed = 1000 %% %d // novikoff:seed\n", given.Versions); !strings.HasPrefix(own, want) {
		t.Errorf("the seed's cell is %q", own)
	}
	if seed, _ := Seed(notebookOf(own)); seed != 1000 || !strings.Contains(release.Cells[2].Source, "given.NeedID(seed)") || !strings.HasSuffix(textOf(release, "f"), "fRecord, seed)") {
		t.Errorf("seed %d, cells %q and %q", seed, release.Cells[2].Source, textOf(release, "f"))
	}
	if err := AskForID(release); err != nil || WithSeed(release.Cells[2].Source, 1000) != own {
		t.Errorf("error %v; one copy is graded as %q", err, WithSeed(release.Cells[2].Source, 1000))
	}
}

// A mark that was entered by hand belongs to the text of its test.
func TestATestDoesNotChangeWhenCellsAreAdded(t *testing.T) {
	before, err := Expand(notebookOf(withCases))
	after, otherErr := Expand(notebookOf("# Title", simple, withCases))
	if err != nil || otherErr != nil || textOf(before, "g") != textOf(after, "g") {
		t.Errorf("errors %v and %v, or the test has changed", err, otherErr)
	}
}

func TestAConstantNamedSeedIsNotTheStudents(t *testing.T) {
	release, err := handOut(notebookOf("const seed = 42", strings.ReplaceAll(strings.Replace(withCases, "return x", "return x * seed", 1), "\n", "\r\n")))
	if err != nil || !strings.HasSuffix(textOf(release, "g"), "check.Recorded(g, gRecord)") {
		t.Errorf("error %v", err)
	}
}

func TestAMisspeltMarkerStopsTheHandout(t *testing.T) {
	for _, begin := range []string{
		"BEGIN_HIDDEN_TESTS", "BEGIN HIDDEN-TESTS", "BEGIN HIDEN TESTS", "Begin hidden tests:", "BEGIN HIDDEN", "START HIDDEN TESTS",
		"BEGIN MARKING SCHEME", "BEGIN SOLUTOIN", "begin hidden test", "BEGINHIDDENTESTS", "BEGIN  SOLUTION", "BEGIN\u00a0SOLUTION", "BeginSolution",
		"Hidden tests begin here", "BEIGN SOLUTION", "BEGIN TESTS", "begin answer", "--- start of the secret part ---",
	} {
		for _, c := range []*nb.Cell{
			newCell(nb.Code, "x", "grade", "%%\nf()\n// "+begin+"\nSECRET"),
			newCell(nb.Code, "x", "grade", "%%\nf() /* "+begin+" */"),
			newCell(nb.Code, "x", "solution", "func g() {\n// BEGIN SOLUTION\n// END SOLUTION\n\t// "+begin+"\n}"),
			newCell(nb.Markdown, "x", "task", "Draw it.\n=== "+begin+" ===\nSECRET"),
			nb.NewCell(nb.Markdown, "<!-- "+begin+" -->"),
		} {
			source := homework()
			source.Cells = append(source.Cells, c)
			if _, err := handOut(source); err == nil || !strings.Contains(err.Error(), "cell 6: ") || !strings.Contains(err.Error(), "looks like a marker") {
				t.Errorf("%q: error %v", c.Source, err)
			}
		}
	}
	for _, text := range []string{
		"// novikoff:excercise 2", "// Novikoff:exercise 2", "// novikoff: exercise 2", "// novikof:exercise 2", "// novikoff exercise 2", "// novikoff-exercise 2",
		"/* novikoff:exercise 2 */", "func f() int { // novikoff:exercise 2", "novikoff:exercise 2", "// novikoff:solution", "// novikoff:question 2",
		"// novikoff:worng Hint", "// novikoff:exercise2", "// novikoff:withuot perceptron", "// novikoff:exercise: 2",
		"//\u00a0novikoff:exercise 2", "// novikoff:exercise\u00a02", "// novikoff：exercise 2", "<!— novikoff:answer —>", "// Novikoff: exercise 2",
		"<!-- novikoff:anwser -->", "<!- novikoff:answer ->", "<!-- novikoff:answer --> Because.", "# Why\nWhy? <!-- novikoff:answer -->", "# Text\n// novikoff:exercise 2",
	} {
		if err := Audit(notebookOf(text)); err == nil || !strings.Contains(err.Error(), "looks like a marker") {
			t.Errorf("%q: error %v", text, err)
		}
	}
}

func TestOrdinaryTextIsNoMarker(t *testing.T) {
	notebooks := []*nb.Notebook{notebookOf(
		"# Novikoff: exercise sheet 2\nNovikoff answers this question.\n## Solution\nStart with the weights.\nNovikoff's answer\nThe end.\nStart from the answer to 3.",
		"# Markers\nWrite `// novikoff:exercise 2`, or:\n```go\n// novikoff:exercise 2\n```\n\n    novikoff assign hw.ipynb",
		"// Novikoff: at most (R/γ)² mistakes\n// start the hidden layer\n// YOUR CODE HERE\n// the hidden units\nstart, answer := 1, 2\nperceptron.Novikoff(set)",
		"type result struct{ Solution int }\nvar r = result{Solution: 1}",
	)}
	for _, pattern := range []string{"*.ipynb", "*/*.ipynb", "*/*/*.ipynb"} {
		paths, _ := filepath.Glob("../../../notebooks/" + pattern)
		for _, path := range paths {
			n, err := nb.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			notebooks = append(notebooks, n)
		}
	}
	for _, n := range notebooks {
		if err := Audit(n); err != nil {
			t.Errorf("%.30q: %v", n.Cells[0].Source, err)
		}
	}
	if len(notebooks) < 10 {
		t.Errorf("only %d notebooks were found", len(notebooks))
	}
}

func TestACheckWithASolutionMustBeHidden(t *testing.T) {
	const check = "check.Exercise[func() int]{Signature: \"f()\", Solution: func() int { return 1 }}.Check(f)\n"
	for code, leaks := range map[string]bool{
		"%%\n" + check: true,
		"%%\ne := check.Exercise[func() int]{}\ne.Solution = mine":                       true,
		"%%\n// BEGIN HIDDEN TESTS\n" + check + "// END HIDDEN TESTS\n// Solution: none": false,
	} {
		source := homework()
		source.Cells[2].Source = code
		if err := Audit(source); (err != nil) != leaks {
			t.Errorf("%q: error %v", code, err)
		}
	}
}
