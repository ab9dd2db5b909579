package notebook_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func read(cells string) *notebook.Notebook {
	return notebook.New(notebook.CellsOf(cellcases.Cells(cells)), noPackages)
}

// Each declaration stands above a cell that uses only v.
func TestWhatSetsAVariable(t *testing.T) {
	const helpers = `
type box struct{ n int; row []int }
func (b *box) grow() int { b.n++; return b.n }
func (b box) size() int { return b.n }
func (b box) wipe() int { b.row[0] = 0; return 0 }
func scale(k int, xs []int) int { for i := range xs { xs[i] *= k }; return 0 }
func pass(xs []int) int { return scale(2, xs) }
func sum(xs []int) (s int) { xs = xs[1:]; for _, x := range xs { s += x }; return s }
func newSource() *rand.Rand { return nil }
`
	for code, want := range map[string]bool{
		"var v int\nfunc init() { v = 1 }":                                               true,
		"var v int\nfunc init() { for v = range 3 {} }":                                  true,
		"var v box\nfunc init() { v.row[0]++ }":                                          true,
		"var v int\nvar x = &v":                                                          true,
		"var v box\nvar x = v.grow()":                                                    true,
		"var v box\nvar x = v.wipe()":                                                    true,
		"var v []int\nvar x = pass(v[1:])":                                               true,
		"var v [][]int\nfunc init() { for _, row := range v { row[0] = 1 } }":            true,
		"var v []int\nfunc init() { slices.Sort(v) }":                                    true,
		"var v strings.Builder\nfunc init() { v.WriteString(\"a\") }":                    true,
		"var v = newSource()\nvar x = data.Draw(v)":                                      true,
		"var v = makeCounter()\nvar x = v()":                                             true,
		"var v int\nvar set = func() int { v = 1; return 0 }\nvar x = set()":             true,
		"var v box\nvar x = v.size()":                                                    false,
		"var v []int\nvar x = sum(v)":                                                    false,
		"var v = data.AND()\nvar x = perceptron.Train(v)":                                false,
		"var v = rand.Float64()\nvar x = v + 1":                                          false,
		"var v int\nfunc init() { fmt.Println(v); w := v; w++; v := 2; v++; _ = v + w }": false,
	} {
		n := read("--" + helpers + code + "\n--\nv")
		held := slices.ContainsFunc(n.Program(1).Items(), func(it *notebook.Item) bool {
			return slices.Contains(it.Names, "x") || slices.Contains(it.Names, "init")
		})
		if held != want {
			t.Errorf("%q: held is %t", code, held)
		}
	}
}

func TestAnOutputIsOutOfDateWhenItsCodeChanges(t *testing.T) {
	const before = `-- given
const student = "s1"
var seed = given.Seed(student)
--
func helper() int { return 1 }
func unused() {}
var a, b = next(), next()
var n int
func next() int { n++; return n }
--
func score() int { return helper() + seed + a + b + max(1, 2) }
--
%%
check.Score(score)`
	stamp := read(before).Stamp(3)
	for edit, want := range map[[2]string]string{
		{"func unused() {}", "var other = 1"}:                 "",
		{"{ return 1 }", "{\n\t// why\n\treturn 1\n}"}:        "",
		{"-- given", "--\nvar first = 1\n-- given"}:           "",
		{"return 1", "return 2"}:                              "helper",
		{"return 1", "return )"}:                              "helper",
		{`"s1"`, `"s2"`}:                                      "student",
		{"func helper()", "func renamed()"}:                   "helper",
		{"func unused() {}", "func max(a, b int) int {}"}:     "max",
		{"func unused() {}", "func init() { n = 5 }"}:         "init",
		{"var a, b =", "var b, a ="}:                          "the order of the variables",
		{"--\nfunc score", "--\n%rm helper\nfunc score"}:      "helper",
		{"check.Score(score)", "check.Score(score);"}:         "this cell",
		{"--\nfunc score", "-- raises-exception\nfunc score"}: "a, b, helper, n, next, score, seed, student",
	} {
		n := read(strings.Replace(before, edit[0], edit[1], 1))
		if got := strings.Join(n.Changed(len(n.Cells)-1, stamp), ", "); got != want {
			t.Errorf("%q: changed %q, want %q", edit, got, want)
		}
	}
}

func TestTestsShareABinaryUnlessTheirVariablesDiffer(t *testing.T) {
	for answers, want := range map[string][]int{
		"var v = 1\nfunc a() {}\nfunc b() { a() }\nfunc c() { v := 2; _ = v }":                     {3},
		"var v = 1\nfunc a() { v++ }\nfunc b() {}\nfunc c() { a() }":                               {2, 1},
		"var v = 1\ntype T struct{ v int }\nfunc a() { _ = T{v: 1} }\nfunc b() {}\nfunc c() {}":    {3},
		"var u, v int\nfunc a() { u++ }\nfunc b() { u++ }\nfunc c() { v++ }\nconst unused = 1 + 2": {2, 1},
	} {
		n := read("-- answer\n" + answers + "\n-- test\na()\n-- test\nb()\n-- test\nc()")
		var sizes []int
		for _, batch := range notebook.Batches([]*notebook.Program{n.Program(1), n.Program(2), n.Program(3)}) {
			sizes = append(sizes, len(batch))
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("%q: batches of %v, want %v", answers, sizes, want)
		}
	}
}

func TestAKernelWithNoNotebookNamesTheCellToRun(t *testing.T) {
	k := cellcases.NewKernel(t)
	k.Session.Saved = func() []notebook.Cell { return notebook.CellsOf(cellcases.Cells("--\n1\n--\nvar easy = 1")) }
	if got := run(k, "easy"); !strings.Contains(got, "code cell 2 of the saved notebook, and starts with: var easy = 1") {
		t.Error(got)
	}
}

func TestACellThatIsRunAgainReplacesItsOldVersion(t *testing.T) {
	s, host := notebook.Session{Catalog: noPackages}, &parrot{}
	for i, c := range []nb.Cell{{ID: "a", Source: "func old() {}"}, {ID: "a", Source: "func other() {}"}, {ID: "b", Source: "old()"}} {
		_, _ = s.Run(notebook.Request{Code: c.Source, CellID: c.ID, Number: i + 1}, host)
	}
	if text := host.tried.Source().Text; strings.Contains(text, "func old") {
		t.Errorf("the program has code that is no longer in its cell:\n%s", text)
	}
}
