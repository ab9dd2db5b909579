package cell_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/golist"
)

// A kernel is the least that follows the steps of the package's comment.
type kernel struct {
	t       *testing.T
	session cell.Session
	count   int
}

func newKernel(t *testing.T) *kernel {
	return &kernel{t: t, session: cell.Session{Dir: t.TempDir(), Catalog: cell.NewCatalog(func() []*cell.Package {
		found, err := golist.Packages(t.Context(), proc.Go{}, "std")
		if err != nil {
			t.Fatal(err)
		}
		return found
	})}}
}

// run returns all that the cell shows, its error last.
func (k *kernel) run(source string) (shown string) {
	k.count++
	c := cell.Parse(source)
	if c.Slip != nil {
		return c.Slip.In(k.count).Error()
	}
	for _, command := range c.Commands {
		replies, _ := k.session.Do(command)
		for _, reply := range replies {
			shown += reply.Text
		}
	}
	if !c.HasGo() {
		return shown
	}
	p, binary := k.session.Program(k.count, c), filepath.Join(k.session.Dir, "cell")
	for {
		if err := os.WriteFile(filepath.Join(k.session.Dir, "main.go"), []byte(p.Main()), 0o600); err != nil {
			k.t.Fatal(err)
		}
		complaint, err := proc.Go{Dir: k.session.Dir}.Command(k.t.Context(), "build", "-ldflags=-s", "-o", binary, "main.go").CombinedOutput()
		if err == nil {
			break
		} else if !p.Retry(string(complaint)) {
			return shown + p.CompileError(string(complaint)).Error()
		}
	}
	p.Commit()
	var stdout, stderr strings.Builder
	cmd := exec.Command(binary)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	failed := errors.As(cmd.Run(), &exit)
	output := cell.Output{Emit: func(_, text string) { shown += text }}
	output.Write("stdout", stdout.String())
	output.Write("stderr", stderr.String())
	if crash := output.Close(failed); failed {
		shown += p.RunError(crash, exit.ExitCode()).Error()
	}
	return shown
}

// play runs pairs of a cell and what it shows, in which … stands for any text.
func play(t *testing.T, pairs ...string) {
	t.Helper()
	k := newKernel(t)
	for i := 0; i < len(pairs); i += 2 {
		got := k.run(pairs[i])
		parts := strings.Split(pairs[i+1], "…")
		rest, matches := strings.CutPrefix(got, parts[0])
		for _, part := range parts[1:] {
			_, after, found := strings.Cut(rest, part)
			rest, matches = after, matches && found
		}
		if !matches || rest != "" && !strings.HasSuffix(pairs[i+1], "…") {
			t.Errorf("cell %d, %q:\ngot  %q\nwant %q", k.count, pairs[i], got, pairs[i+1])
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
		"%%\nn := []int{1}\nvar x []float64 = n\nx", "…convert the slice with widgets.Floats( )",
		"1 << 70", "…as int value (overflows)\n    1 << 70",
		"var len, any = 1, 2\nmath.Sqrt", "a function, func(float64) float64; …",
		"rand.IntN(1) + big.NewInt(2).Sign()", "1\n",
	)
}

func TestWhatIsRemembered(t *testing.T) {
	play(t,
		"import . \"math\"\nimport \"os\"\nconst (\n\tp = iota\n\tq\n)\nvar a, b = 1, 2\ntype T int\nfunc (T) M() int { return 1 }", "",
		"const p = 7\nvar a = \"new\"\nfunc (T) M() int { return 2 }\nfmt.Sprint(p, q, a, b, T(0).M(), Sqrt(4))", "7 1new2 2 2\n",
		"func f() int { return b }\nfunc g() { oops }", "Cell[3] line 2: undefined: oops\n    func g() { oops }",
		"f()", "Cell[4] line 1: f is not defined, because Cell[3] did not compile; …",
		"func f() int { return b }\n%%\nos.Exit(3)", "the cell ended itself with status 3",
		"var b = \"two\"", "Cell[5] line 1: cannot use b …This is in func f, …%rm f",
		"%rm T.M q none\nf()", ". removed func T.M\n. removed const q\n. key \"none\" not found in any definition, not removed\n2\n",
		// GoNB works variables out in the order of their names.
		"%reset\nvar n int\nfunc next() int { n++; return n }\nvar z = next()\nvar y = next()\nfmt.Sprint(y, z)", "* State reset: …\n1 2\n",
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
		"var math = math.Pi", "Cell[6] line 1: var math in Cell[6] hides the package math; give it another name",
		"func load() int { log.Fatal(\"no file\"); return 0 }\nvar x = load()", "…no file\n…var x may be the cause. …%rm x",
		"%rm x\nfunc init_a() { at(1) }", "…This happened in func init_a. …%rm init_a",
	)
}

func TestOutputStopsAtTheLimits(t *testing.T) {
	var all strings.Builder
	output := cell.Output{Emit: func(_, text string) { all.WriteString(text) }}
	shown := 0
	for i := range cell.MaxText {
		if output.Write("stdout", "γγγ "); i < 2*cell.MaxDisplays && output.Display(10) {
			shown++
		}
	}
	output.Write("stderr", "panic: late\n\ngoroutine 1 [running]:\n")
	text := all.String()
	if len(text) > cell.MaxText || len(text) < cell.MaxText-1000 || text != strings.ToValidUTF8(text, "") || shown != cell.MaxDisplays {
		t.Errorf("%d bytes and %d figures", len(text), shown)
	}
	for _, note := range []string{"limit of 1 MB", fmt.Sprint("the limit for a cell is ", cell.MaxDisplays)} {
		if strings.Count(text, note) != 1 {
			t.Errorf("want %q once", note)
		}
	}
	if crash := output.Close(true); !strings.HasPrefix(crash, "panic: late") {
		t.Errorf("a panic after the limit gave %q", crash)
	}
}

func TestOutputStopsAfterSoManyLines(t *testing.T) {
	for lines, wantNote := range map[int]bool{cell.MaxLines: false, cell.MaxLines + 1: true} {
		all := ""
		output := cell.Output{Emit: func(_, text string) { all += text }}
		output.Write("stdout", "x\n")
		output.Write("stderr", strings.Repeat("x\n", lines-1))
		if strings.Count(all, "x\n") != cell.MaxLines || strings.Contains(all, "10,000 lines") != wantNote {
			t.Errorf("%d lines gave %d bytes that end in %q", lines, len(all), all[len(all)-100:])
		}
	}
}

func TestSilentCompilesWithoutShowing(t *testing.T) {
	for source, want := range map[string]string{"%%\nok": "_ = ok", "%%\nlen(x)": "_ = len(x)", "%%\nf(x)": "{\nf(x)"} {
		if got := cell.Parse(source).Silent().Text; !strings.Contains(got, want) {
			t.Errorf("%q: got %q", source, got)
		}
	}
}

func FuzzNoCellBreaksTheKernel(f *testing.F) {
	for _, seed := range []string{"func main() {}\n1", "%%\n}\nfunc f() {", "var a, _ int\n%exec f", "func\tmain () {}", "}{", "%%\n}; func init() {", "/*", "var a,b=f()\n%% x\na."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		s := cell.Session{Catalog: cell.NewCatalog(func() []*cell.Package { return nil })}
		if draft := s.Draft(source, len(source)); draft != nil && !strings.Contains(draft.Source(), cell.Cursor) {
			t.Errorf("the draft of %q has no cursor", source)
		}
		if c := cell.Parse(source); c.Slip == nil {
			p := s.Program(1, c)
			if p.Commit(); !strings.Contains(p.Source(), cell.Entry) {
				t.Errorf("the program of %q has no entry", source)
			}
		}
	})
}
