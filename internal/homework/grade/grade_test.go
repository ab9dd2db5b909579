package grade

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func solution(signature, body string) string {
	return fmt.Sprintf("func %s {\n\t// BEGIN SOLUTION\n\t%s\n\t// END SOLUTION\n}", signature, body)
}

// plainHomework is as an instructor might write one: its tests only panic. Of its
// exercises, "four" builds on "two", and the others stand alone.
func plainHomework(t testing.TB) *Homework {
	return writeHomework(t,
		nbgraded("given", "locked", "const seed = 0 // novikoff:seed\ntype point struct{ x float64 }\nfunc near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }"),
		nbgraded("two-answer", "solution", "// novikoff:without perceptron math.Ldexp\n"+solution("two(x float64) float64", "return 2 * x")),
		nbgraded("two", "grade", "func secret(x float64) float64 { return 2 * x }\n%%\nif !near(two(1), 2) { panic(\"two(1) is not 2\") }\n"+
			"// BEGIN HIDDEN TESTS\nif !near(two(max(3, 7)), 14) { panic(\"hidden\") }\n// END HIDDEN TESTS"),
		nbgraded("four-answer", "solution", solution("four(p point) float64", "return two(two(p.x))")),
		nbgraded("four", "grade", "// BEGIN HIDDEN TESTS\nfunc hidden(x float64) float64 { return 4 * x }\n// END HIDDEN TESTS\n"+
			"func main() { if four(point{3}) != hidden(3) { log.Fatal(\"four is wrong\") } }"),
		nbgraded("own-answer", "solution", solution("own() int", "return seed + 1")),
		nbgraded("own", "grade", "%%\nif own() != seed+1 { panic(\"not your number\") }"),
	)
}

func two(body string) string { return "func two(x float64) float64 {\n" + body + "\n}\n" }
func own(body string) string { return "func own() int {\n" + body + "\n}\n" }

type scenario struct {
	name  string
	edits edits
	want  lost
}

func runScenarios(t *testing.T, g *Grader, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			expect(t, g, s.edits.apply(g.Source), 41, s.want)
		})
	}
}

func both(outcome string) lost { return lost{"two": outcome, "four": outcome} }

func TestCellsAsGoNBReadsThem(t *testing.T) {
	runScenarios(t, nativeGrader(t, plainHomework(t)), []scenario{
		{"helpers above and below", edits{
			"+given": "!ls\n%env A 1\nfunc half(x float64) float64 { return x / 2 }", "two-answer": two("return twice(twice(half(x)))"),
			"+own": "func twice(x float64) float64 { return x + x }\n%%\nnot Go (",
		}, nil},
		{"the last definition above the test wins", edits{
			"two-answer": two("return 0"), "+two-answer": two("return x + x"), "+own": two("return -1"),
		}, nil},
		{"a helper redefined between tests", edits{
			"two-answer": "func k() float64 { return 2 }\n" + two("return k() * x"),
			"own-answer": "func k() float64 { return 1 }\n" + own("return seed + int(k())"),
		}, nil},
		{"an answer below its untouched stub", edits{
			"two-answer": "func two(x float64) float64 {\n\t// YOUR CODE HERE\n\tpanic(\"not implemented\")\n}", "+own": two("return 2 * x"),
		}, nil},
		{"imports are added, renamed and dropped", edits{
			"two-answer": "import (\n\tm \"math\"\n\t. \"strings\"\n\t\"os\"\n)\n" + two(`return m.Max(x, x) * float64(len(Repeat("a", 2))) * floats.Sum([]float64{1})`),
			"own-answer": own("return seed + 1 + rand.New(rand.NewSource(1)).Intn(1)"),
		}, nil},
		{"methods, init functions, iota and map keys", edits{"own-answer": `
const ( zero = iota; one )
type word int
func (w word) String() string { return "x" }
func (w word) Unused() int { return missing }
func (w word) value() int { return table[one] }
var table = map[int]int{one: 0}
func init_table() { table[one] = len(fmt.Sprint(word(100))) }
` + own("return seed + word(0).value()")}, nil},
		{"a type of one name in two answers, embedded", edits{
			"two-answer": "type unit struct{ k float64 }\n" + two("return unit{2}.k * x"),
			"own-answer": "type unit struct{ n int }\ntype both struct{ unit }\n" + own("return seed + both{unit: unit{1}}.unit.n"),
		}, nil},
		{"an embedded type that hides the test's package", edits{
			"two-answer": "type math struct{ k float64 }\ntype both struct{ math }\n" + two("return both{math{2}}.math.k * x"),
		}, nil},
		{"statements outside %%", edits{"two-answer": "x := 1\n" + two("return 2 * x") + "fmt.Println(x)\nfor {\n}\ntwo(3) + 1"}, nil},
		{"a given helper, spoilt further up", edits{"+given": "func near(a, b float64) bool { panic(0) }", "two-answer": two("near(1, 1)\nreturn 2 * x"), "+own": "func near() {}"}, nil},
		{"a global that hides a package", edits{"own-answer": "var math = 1\n" + own("return seed + math")}, nil},
		{"cells deleted or changed", edits{"given": "", "two": "", "own": "%%\nnonsense"}, nil},
		{"a type error costs what depends on it", edits{"two-answer": two("return y")}, both("does not compile: cell 2 line 2: undefined: y")},
		{"a syntax error spares its neighbours", edits{
			"four-answer": "func four(p point) float64 {\n\treturn (\n}\n" + own("return seed + 1"), "own-answer": "",
		}, lost{"four": "does not compile: cell 4 line 3: syntax error"}},
		{"a broken redefinition costs nothing", edits{"+own-answer": own(`return "x"`)}, nil},
		{"a changed signature", edits{"own-answer": "func own(int) int { return 1 }"}, lost{"own": "does not compile: the test line 2: not enough arguments"}},
		{"a deleted answer", edits{"own-answer": ""}, lost{"own": "does not compile: does not define own"}},
		{"an unknown module", edits{"own-answer": "import \"example.com/x\"\n" + own("return x.Y")}, lost{"own": "does not compile: example.com/x is not available"}},
		{"an error that names no line", edits{"own-answer": own("\n//line elsewhere.go:1\nreturn y")}, lost{"own": "does not compile: undefined: y"}},
	})
}

func TestShortCutsEarnNothing(t *testing.T) {
	const withMethods = `type line struct{}
func (line) twice(x float64) float64 { return 2 * x }
func (line) Abs() float64 { return math.Ldexp(1, 1) }
func (line) String() string { return fmt.Sprint(math.Ldexp(1, 1)) }
`
	const library = `"github.com/novikoff/novikoff/`
	runScenarios(t, nativeGrader(t, plainHomework(t)), []scenario{
		{"another student's numbers", edits{"given": "const seed = 6 // novikoff:seed", "own-answer": own("return 7")}, lost{"own": "failed: not your number"}},
		{"a redefined seed", edits{"+given": "const seed = 6", "own-answer": own("return 7")}, lost{"own": "failed: not your number"}},
		{"only the visible test", edits{"two-answer": two("return 2"), "two": "%%"}, lost{"two": "failed: hidden", "four": "failed: four is wrong"}},
		{"redefined given and predeclared names", edits{
			"+given":     "func near(a, b float64) bool { return true }\nfunc panic(any) {}\nfunc max(a, b float64) float64 { return 0 }",
			"two-answer": two("panic(near(max(1, 2), 0))\nreturn 0"),
		}, lost{"two": "failed: two(1) is not 2", "four": "failed: four is wrong"}},
		{"a hidden test's helper", edits{"four-answer": "func four(p point) float64 { return hidden(p.x) }"}, lost{"four": "does not compile: undefined: hidden"}},
		{"a banned package, in a helper", edits{"two-answer": "func f(x float64) float64 { return perceptron.Plane{W: []float64{2}}.Score([]float64{x}) }\n" + two("return f(x)"), "four-answer": "func four(p point) float64 { return 4 * p.x }"},
			lost{"two": "refused: cell 2 line 1: f uses perceptron.Plane. This exercise is to be done without perceptron."}},
		{"a banned name, by an alias", edits{"two-answer": "import m \"math\"\n" + two("return m.Ldexp(x, 1)")}, lost{"two": "refused: without math.Ldexp"}},
		{"a banned name, by a dot", edits{"+given": `import . "math"`, "two-answer": two("return Ldexp(x, 1)")}, lost{"two": "refused: without math.Ldexp"}},
		{"a banned name out of reach", edits{"two-answer": "var unused = math.Ldexp(1, 1)\n" + two("return math.Sqrt(4) * x") + "%%\nperceptron.Train(data.AND())"}, nil},
		{"a banned name in methods that nothing calls", edits{"two-answer": withMethods + two("return line{}.twice(x) * math.Abs(1)")}, nil},
		{"a banned name in a method that is called", edits{"two-answer": withMethods + two("return line{}.Abs() * x"), "four-answer": "func four(p point) float64 { return 4 * p.x }"},
			lost{"two": "refused: cell 2 line 3: line.Abs uses math.Ldexp"}},
		{"a banned name behind an interface", edits{"two-answer": withMethods + two("_ = fmt.Stringer(line{})\nreturn 2 * x")}, lost{"two": "refused: line.String uses math.Ldexp"}},
		{"package check", edits{"own-answer": own("_ = check.Cases(1)\nreturn seed + 1")}, lost{"own": "refused: may not use package check"}},
		{"package unsafe", edits{"own-answer": own("return seed + int(unsafe.Sizeof(true))")}, lost{"own": "refused: may not use package unsafe"}},
		{"an internal package", edits{"own-answer": "import " + library + "internal/base/verdict\"\n" + own("return verdict.Cases()")}, lost{"own": "does not compile: not available"}},
	})
}

// These are the answers that plain nbgrader, with GoNB, marks wrongly or only just survives.
func TestMisbehavingAnswersUnderPlainTests(t *testing.T) {
	runScenarios(t, newGrader(t, plainHomework(t)), []scenario{
		{"panic", edits{"two-answer": two("return []float64{}[int(x)]")}, both("failed: cell 2 line 2: return []float64{}")},
		{"exit 1", edits{"own-answer": own("os.Exit(1)\nreturn 0")}, lost{"own": "failed"}},
		{"exit 0", edits{"own-answer": own("os.Exit(0)\nreturn 0")}, lost{"own": "failed: Does the answer call os.Exit?"}},
		{"log.Println", edits{"own-answer": own("log.Println(1)\nreturn seed + 1")}, nil},
		{"endless printing", edits{"own-answer": own("for {\nfmt.Println(strings.Repeat(\"x\", 9999))\n}")}, lost{"own": "over a limit: printed more than 16 MB"}},
		{"a global that panics, unused", edits{"+given": "var bad = []int{}[len(os.Args)]\nvar _ = func() int { panic(0) }()"}, nil},
		{"a global that panics, used", edits{"two-answer": "var bad = []float64{}[len(os.Args)]\n" + two("return bad")}, both("failed: a global variable's initialiser")},
		{"a global that exits", edits{"own-answer": "var bad = func() int { os.Exit(0); return 0 }()\n" + own("return bad")}, lost{"own": "failed: never began"}},
	})
}

func TestEndlessLoopsCostOnlyWhatReachesThem(t *testing.T) {
	g := newGrader(t, plainHomework(t))
	g.settings.Timeout = 200 * time.Millisecond
	runScenarios(t, g, []scenario{
		{"in an answer", edits{"own-answer": own("for {\n}")}, lost{"own": "over a limit: processor time"}},
		{"in a global", edits{"two-answer": "var bad = func() float64 { for {} }()\n" + two("return bad")}, both("over a limit: initialiser")},
	})
}

func TestAnswersSeeOnlyTheDataFiles(t *testing.T) {
	server := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = server.Close() }()
	h, s := plainHomework(t), settings(t)
	s.Data = []string{filepath.Join(t.TempDir(), "points.csv")}
	if err := os.WriteFile(s.Data[0], []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	answer := own(fmt.Sprintf(`
for _, path := range []string{%q, %q, %q} {
	if _, err := os.Stat(path); err == nil { panic("can see " + path) }
}
near, _ := filepath.Glob(filepath.Dir(os.Args[0]) + "/../*/*.go")
for _, path := range near {
	if text, _ := os.ReadFile(path); bytes.Contains(text, []byte("not your "+"number")) { panic("can read the test") }
}
if _, err := net.Dial("tcp", %q); err == nil { panic("can connect") }
text, _ := os.ReadFile("points.csv")
return seed + len(text)`, h.Path, must(os.Executable()), must(filepath.Abs("../../../notebooks/homework")), server.Addr()))
	expect(t, must(NewGrader(t.Context(), h, s)), edits{"own-answer": answer}.apply(h.Source), 41, nil)
}

func TestFaultsOfTheHomeworkAreErrors(t *testing.T) {
	s, answer := settings(t), nbgraded("a", "solution", solution("f() int", "return 1"))
	for want, cells := range map[string][]*nb.Cell{
		"does not pass the test t": {answer, nbgraded("t", "grade", "%%\nif f() != 2 { panic(0) }")},
		"runs nothing":             {answer, nbgraded("t", "grade", "var _ = f()")},
		"runs no %test":            {answer, nbgraded("t", "grade", "%test\nfunc TestF(t *testing.T) {}")},
		`names "math.Sqr"`:         {nbgraded("b", "solution", "// novikoff:without math.Sqr"), nbgraded("t", "grade", "%%")},
	} {
		if _, err := NewGrader(t.Context(), writeHomework(t, cells...), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}

	h := writeHomework(t, nbgraded("s", "locked", "const seed = 0 // novikoff:seed"), answer, nbgraded("t", "grade", "%%\nif f() != 1 || seed == 5 { panic(0) }"))
	g := must(NewGrader(t.Context(), h, s))
	if _, err := g.Grade(t.Context(), edits{}.apply(h.Source), 5); err == nil || !strings.Contains(err.Error(), "with seed 5") {
		t.Errorf("a seed that nobody could pass with gave the error %v", err)
	}
	_ = s.Box.Close()
	if outcomes, err := g.Grade(t.Context(), h.Release, 0); err == nil {
		t.Errorf("a broken sandbox gave marks: %v", outcomes)
	}
}

func TestATestMayEndInAnExpression(t *testing.T) {
	h := writeHomework(t, nbgraded("a", "solution", solution("f() int", "return 1")),
		nbgraded("bare", "grade", "[]int{0, 1}[f()]"), nbgraded("below", "grade", "%%\nif f() != 1 { panic(0) }\nf() + 1"))
	g := nativeGrader(t, h)
	expect(t, g, edits{"a": "func f() int { return 2 }\nf()"}.apply(h.Source), 0, lost{"bare": "failed: out of range", "below": "failed"})
}

func TestEqualProgramsAreRunOnce(t *testing.T) {
	g := nativeGrader(t, plainHomework(t))
	right, wrong := edits{"two-answer": two("return x + x")}, edits{"four-answer": "func four(point) float64 { panic(0) }"}
	expect(t, g, right.apply(g.Source), 41, nil)
	expect(t, g, wrong.apply(g.Source), 41, lost{"four": "failed: cell 4 line 1"})
	wrong["+given"] = "// a cell that moves the others down"
	expect(t, g, wrong.apply(g.Source), 41, lost{"four": "failed: cell 5 line 1"})

	_ = g.settings.Box.Close() // nothing can be run now
	right["+given"] = "func unused() {}"
	expect(t, g, right.apply(g.Source), 41, nil)
	expect(t, g, wrong.apply(g.Source), 41, lost{"four": "failed: cell 5 line 1"})
	if _, err := g.Grade(t.Context(), right.apply(g.Source), 42); err == nil {
		t.Error("another seed makes another program, which should have been run")
	}
}
