package kernel

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/dev/e2e"
)

func TestGoNBsCommandsStillWork(t *testing.T) {
	c := start(t)
	c.prints("%env WHO you\n!echo $WHO \\\n too\n%%\nfmt.Println(os.Getenv(\"WHO\"))", "Set: WHO=\"you\"\nyou too\nyou\n")
	c.prints("%%bash\n# a comment\necho '%%'", "%%\n")
	c.prints("var n = flag.Int(\"n\", 0, \"\")\n%% -n 3 \"a b\"\nfmt.Println(*n, flag.Args())", "3 [a b]\n")
	c.prints("func hello() { fmt.Println(*n) }\n%exec hello -n 4", "4\n")
	c.prints("package main\nimport \"fmt\"\nfunc init_a() { fmt.Print(\"first \") }\nfunc main() { fmt.Println(\"second\") }", "first second\n")
	c.prints("%rm init_a\n%capture out.txt\n%%\nhello()", ". removed func init_a\n0\n")
	e2e.WantText(t, e2e.Read(t, c.dir, "out.txt"), "0\n")
	e2e.WantText(t, c.ask(request{Code: "func TestA(t *testing.T) { hello() }\n%test"}).Stdout, "--- PASS: TestA")
	e2e.WantText(t, fmt.Sprint(c.ask(request{Code: "%ls"}).Shown), "<h4>Functions</h4>", "<pre>hello</pre>")
	e2e.WantText(t, c.ask(request{Code: "%with_inputs\n!read x; echo got $x", Input: "typed"}).Stdout, "got typed")
	e2e.WantText(t, c.ask(request{Code: "%%\ngonbui.RequestInput(\"?\", false)\nvar s string\nfmt.Scan(&s)\ns", Input: "word"}).Stdout, "word")
	c.prints("%reset", "* State reset: all memorized declarations discarded.\n")
	c.fails("hello()", "undefined: hello")
}

func TestGoNBsWidgetsCanConnect(t *testing.T) {
	e2e.WantText(t, start(t).ask(request{Kind: "comm"}).Stdout, `"comm_id": "a"`, "comm_open_ack")
}

func TestASlowValueIsKept(t *testing.T) {
	c := start(t)
	c.prints("var slow = cache.Cache(\"slow\", func() int { fmt.Println(\"working\"); return 7 })", "working\n")
	c.prints("slow", "7\n")
	c.prints("var set = cache.Cache(\"slow\", func() *data.Set { fmt.Println(\"again\"); return data.AND() })", "again\n")
	c.prints("set.Len()", "4\n")
}

func TestOtherModules(t *testing.T) {
	c := start(t)
	e2e.Must(t, atomicfile.Write(filepath.Join(c.dir, "own", "go.mod"), []byte("module own.test/go-lib\n"), 0o644))
	e2e.Must(t, os.WriteFile(filepath.Join(c.dir, "own", "a.go"), []byte("package mine\nconst A = 42\n"), 0o644))
	c.prints("!*go work use \"$GONB_DIR/own\"\nimport \"own.test/go-lib\"\nmine.A", "42\n")
	c.prints("%%\nvar bar charts.Bar\nfmt.Println(len(bar.MultiSeries), opts.BarData{Value: 1}.Value)", "0 1\n")
	c.ask(request{Code: "%env GOPROXY off"})
	c.fails("import \"absent.test/lib\"\nlib.A", "imports absent.test/lib, which could not be fetched", "GOPROXY=off")
}
