package notebook_test

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// run returns all that a cell shows in a console, its error last.
func run(k *cellcases.Kernel, source string) string {
	failure := k.Run(notebook.Request{Code: source})
	return k.Shown + failure
}

// play runs pairs of a cell and what it shows, in which … stands for any text.
func play(t *testing.T, pairs ...string) {
	t.Helper()
	k := cellcases.NewKernel(t)
	for i := 0; i < len(pairs); i += 2 {
		got := run(k, pairs[i])
		parts := strings.Split(pairs[i+1], "…")
		rest, matches := strings.CutPrefix(got, parts[0])
		for _, part := range parts[1:] {
			_, after, found := strings.Cut(rest, part)
			rest, matches = after, matches && found
		}
		if !matches || rest != "" && !strings.HasSuffix(pairs[i+1], "…") {
			t.Errorf("cell %d, %q:\ngot  %q\nwant %q", i/2+1, pairs[i], got, pairs[i+1])
		}
	}
}

func TestWhatIsShown(t *testing.T) {
	play(t,
		"strconv.Atoi(\"12\") // and a nil error", "12\n",
		"strconv.Atoi(\"x\")", "error: strconv.Atoi: parsing \"x\": invalid syntax\n",
		"%%\nos.Stdout.WriteString(\"no count\")", "no count",
		"%%\nx := []int{2, 1}\nslices.Sort(\n\tx,\n)", "",
		"%%\nx := []int{2, 1}\nlen(x);", "",
		"slices.Values([]int{1})", "a sequence; go through it with for … range\n",
		"fmt.println(1)", "…undefined: fmt.println (but have Println)…",
		"%%\nn := []int{1}\nvar x []float64 = n\nx", "…Convert the slice with widgets.Floats( ).",
		"1 << 70", "…as int value (overflows)\n    1 << 70",
		"var len, any = 1, 2\nmath.Sqrt", "a function, func(float64) float64; …",
		"rand.IntN(1) + big.NewInt(2).Sign()", "1\n",
	)
}

func TestAConsoleHasTheCellsRunSoFar(t *testing.T) {
	play(t,
		"import . \"math\"\nimport \"os\"\nconst (\n\tp = iota\n\tq\n)\nvar a, b = 1, 2\ntype T int\nfunc (T) M() int { return 1 }", "",
		"const p = 7\nvar a = \"new\"\nfunc (T) M() int { return 2 }\nfmt.Sprint(p, q, a, b, T(0).M(), Sqrt(4))", "7 1new2 2 2\n",
		"func f() int { return b }\nfunc g() { oops }", "Cell[3] line 2: undefined: oops\n    func g() { oops }",
		"f()", "2\n",
		"g()", "Cell[3] line 2: undefined: oops\n    func g() { oops }\n    This cell uses func g of Cell[3]. Correct it there.",
		"func h() {}\n%%\nos.Exit(3)", "the cell ended itself with status 3",
		"var b = \"two\"\n%%\nh()", "",
		"f()", "Cell[3] line 1: cannot use b …This cell uses func f of Cell[3]. Correct it there.",
		"%rm T.M q none\n%list", ". removed func T.M\n. removed const q\n. key \"none\" not found in any definition, not removed\n"+
			"<h3>…<pre>.~math</pre>…<pre>os</pre>…Constants</h4>\n<ul>\n<li><pre>p</pre></li>\n</ul>…<pre>h</pre></li>\n</ul>",
		"%reset\na", "* State reset: …\nCell[10] line 2: undefined: a, since a %rm or %reset in Cell[10] hides it\n    a",
	)
}

func TestHowAFailureIsExplained(t *testing.T) {
	play(t,
		"func at(i int) int {\n\treturn []int{1}[i]\n}\n%%\nprintln(\"no panic: yet\")\nat(2)",
		"no panic: yet\npanic: runtime error: index out of range [2] with length 1\nCell[1] line 2: return []int{1}[i]\nCell[1] line 6: at(2)",
		"func f() { f() }\n%%\ndebug.SetMaxStack(1 << 20)\nf()", "fatal error: stack overflow: a function calls itself without end\nCell[2] line 1: …Cell[2] line 4: f()",
		"%%\nvar p *int\n*p = 1", "panic: runtime error: invalid memory address or nil pointer dereference\nCell[3] line 3: *p = 1",
		"func g() int { return n }\n%%\nn := 1\nn", "Cell[4] line 1: n is made below %%, where the code above cannot see it; …",
		"%%\nmath := 1.0\nmath.Sqrt(math)", "Cell[5] line 3: the variable math hides the package math; …",
		"var math = math.Pi", "Cell[6] line 1: var math in Cell[6] hides the package math; give it another name\n    var math = math.Pi",
		"func load() int { log.Fatal(\"no file\"); return 0 }\nvar x = load()", "…no file\n…var x of Cell[7] may be the cause…",
		"func init_a() { at(1) }", "…This happened in func init_a of Cell[8], before the cell's statements began.",
		"%%\nn + 1", "Cell[9] line 2: n was made below %% in Cell[4], …",
		"1 + 2", "3\n",
		"func r() (x int) {\n{ x := 1; _ = x; return }\n}", "…\n\tCell[11] line 2: inner declaration of var x int…",
	)
}

func TestTheSharedCases(t *testing.T) {
	for _, c := range cellcases.All() {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			k := cellcases.NewKernel(t)
			failure := k.Run(notebook.Request{Code: cellcases.Test, CellID: "test", Cells: c.Cells})
			if err := c.Check(k.Shown, failure); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestACachedValueFollowsItsCode(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	const cached = "var slow = cache.Cache(\"slow\", func() int { fmt.Println(\"working\"); return base() })\n"
	play(t,
		"func base() int { return 1 }\n"+cached+"slow", "working\n1\n",
		"// a comment, and other statements\n"+cached+"slow + 1", "2\n",
		"func base() int { return 5 }\nslow", "working\n5\n",
		"cache.ResetKey(\"slow\")", "",
		"slow", "working\n5\n",
		"type half struct{ A, b int }\ncache.Cache(\"half\", func() half { return half{1, 2} })", "note: …cannot be stored…\n{1 2}\n",
	)
}

// A parrot is a host that builds nothing.
type parrot struct{ tried *notebook.Program }

func (*parrot) Print(string, string)    {}
func (*parrot) ShowHTML(string)         {}
func (*parrot) Obey(cell.Command) error { return nil }
func (h *parrot) Try(p *notebook.Program) (notebook.Attempt, error) {
	h.tried = p
	return notebook.Attempt{}, nil
}

var noPackages = cell.NewCatalog(func() []*cell.Package { return nil })

func FuzzNoCellBreaksTheKernel(f *testing.F) {
	for _, seed := range []string{
		"func main() {}\n1", "%%\n}\nfunc f() {", "var a, _ int\n%exec f", "func\tmain () {}", "}{", "%%\n}; func init() {", "/*", "var a,b=f()\n%% x\na.",
		"type T[E any] struct{ x E }\nfunc (t *T[E]) M() { b() }\nvar os, _ = T[int]{x: 1}, 2\nfunc init_x() { os.M() }\nos.M()",
		"const (k = iota; main)\nfunc a() { _ = map[int]int{k: main} }\nvar p, q = q, p\nfunc c() { L: for { break L } }",
	} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, above, source string) {
		s, host := notebook.Session{Catalog: noPackages}, &parrot{}
		_, _ = s.Run(notebook.Request{Code: above, Number: 1}, host)
		if _, draft := s.Draft(notebook.Request{Code: source}, len([]rune(source)), false); draft != nil && !strings.Contains(draft.Source().Text, cell.Cursor) {
			t.Errorf("the draft of %q has no cursor", source)
		}
		if _, _ = s.Run(notebook.Request{Code: source, Number: 2}, host); host.tried != nil {
			text := host.tried.Source().Text
			if _, err := parser.ParseFile(token.NewFileSet(), "", text, 0); err != nil || !strings.Contains(text, notebook.Entry(0)) {
				t.Errorf("%v in\n%s", err, text)
			}
		}
	})
}
