package e2e

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestRunWritesALinkedSiteThatNeedsNoNetwork(t *testing.T) {
	browsertest.Require(t)
	env, dir := testenv.Get(t), filepath.Join(t.TempDir(), "my notebooks")
	lesson := Notebook(t, dir, "a lesson",
		Markdown("# Rates & <margins>\nThe margin $\\gamma$:\n$$\\begin{aligned} k\\gamma &< \\boldsymbol{w} \\\\ &\\le \\sqrt{k}R \\end{aligned}$$"),
		Markdown("<details><summary>Answer</summary>\n\nIt is *folded*.\n\n</details>"),
		Code("%%\ntext, _ := os.ReadFile(\"beside.txt\")\nfmt.Println(string(text))\nwidgets.Player(perceptron.Train(data.AND())).Show()\ntime.Sleep(time.Second)\nfmt.Println(\"below\")"))
	start := Notebook(t, dir, "start", Markdown("# Start\n[Begin](a%20lesson.ipynb), then do [homework](homework/hw.ipynb)."))
	Must(t, os.WriteFile(filepath.Join(dir, "beside.txt"), []byte("read from beside"), 0o644))
	Must(t, os.WriteFile(filepath.Join(dir, "nbclient.py"), []byte("raise SystemExit('shadowed')"), 0o644))
	out := filepath.Join(t.TempDir(), "the site")
	env.Run(t, "run", start, "--out", out)
	env.Run(t, "run", lesson, start, "--out", out) // over its own earlier files

	server := httptest.NewServer(http.StripPrefix("/course", http.FileServer(http.Dir(out))))
	defer server.Close()
	page := browsertest.New(t)
	page.Open(server.URL + "/course/")
	if links := page.Count(".jp-RenderedMarkdown p a"); links != 1 {
		t.Errorf("the start page has %d links, want only the one to a page of the site", links)
	}
	page.Click(".jp-RenderedMarkdown p a")
	page.WaitText("main", "read from beside")
	page.Wait(`document.readyState == "complete"`)
	page.Wait(`document.querySelectorAll("mjx-container svg").length == 2 && document.title == "Rates & <margins>"`)
	page.WaitFor(".highlight.hl-go")
	if page.Count("[data-mjx-error]") > 0 {
		t.Error("a formula did not render")
	}
	if page.Count("details:not([open]) em") != 1 {
		t.Error("the answer is not folded")
	}
	if page.Count(".jp-OutputArea-child") != 3 {
		t.Error("the figure is not between the two lines of text")
	}
	stepMovesTheLine(t, page, page.Figures(1)[0])
	page.Click(`.novikoff-nav a[href="index.html"]`)
	page.Wait(`!location.pathname.includes("lesson") && document.readyState == "complete"`)
	page.WaitText("h1", "Start")
	page.CheckClean()
}

func TestRunReportsEachFailureAndWritesTheRest(t *testing.T) {
	env, dir, out := testenv.Get(t), t.TempDir(), t.TempDir()
	meant := Code("%%\npanic(\"meant\")")
	meant.Metadata["tags"] = []any{jupyter.MayFail}
	output := Fail(t, env.Command(t, "run", "--out", out,
		Notebook(t, dir, "typo", Markdown("text"), Code("%%\nfmt.Println(1)\nwidgets.Playr()"), Code("%%\nfmt.Print(6*7)")),
		Notebook(t, dir, "slip", Code("%%\ndata.Iris().Pair(\"setos\", \"virginica\")")),
		Notebook(t, dir, "fine", meant, Code("%%\nfmt.Scanln(new(string))\nfmt.Print(6*below)"), Code("var below = 7\n%%\nfmt.Print(6*7)")),
	))
	WantText(t, output, "typo.ipynb: cell 2", "line 3: undefined: widgets.Playr", "slip.ipynb: cell 1", `no class "setos"`)
	for name, want := range map[string]string{"typo": "", "fine": "42"} {
		n, err := nb.ReadFile(filepath.Join(out, name+".ipynb"))
		Must(t, err)
		if got := n.Cells[len(n.Cells)-1].Printed("stdout"); got != want {
			t.Errorf("the last cell of %s printed %q, want %q", name, got, want)
		}
	}
	WantText(t, Read(t, out, "index.html"), "typo.html", "slip.html", "fine.html")
}

func TestAnEndlessCellIsStopped(t *testing.T) {
	env, dir := testenv.Get(t), t.TempDir()
	path := Notebook(t, dir, "endless", Code("%%\nos.WriteFile(\"started\", nil, 0o644)\ntime.Sleep(time.Hour)"))

	t.Run("by Ctrl-C", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("lists processes from /proc")
		}
		cmd := env.Command(t, "run", path, "--out", t.TempDir())
		living := Mark(t, cmd)
		Must(t, cmd.Start())
		Await(t, "the cell", func() bool { _, err := fs.Stat(os.DirFS(dir), "started"); return err == nil })
		Must(t, cmd.Process.Signal(os.Interrupt))
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("got %v, want status 1", cmd.ProcessState)
		}
		WantNoneLeft(t, living)
	})
	t.Run("by --timeout, though it prints", func(t *testing.T) {
		path := Notebook(t, dir, "flood", Code("%%\nfor {\n\tfmt.Println(\"again\")\n}"))
		cmd := env.Command(t, "run", path, "--out", t.TempDir(), "--timeout", "2s")
		living := Mark(t, cmd)
		WantText(t, Fail(t, cmd), "cell 1", "still running after 2 s")
		WantNoneLeft(t, living)
	})
}

func TestRefreshIsQuietAndCheckNoticesAChange(t *testing.T) {
	env, dir := testenv.Get(t), t.TempDir()
	mistake := Code("%%\nfmt.Println(y)")
	mistake.Metadata["tags"] = []any{jupyter.MayFail}
	path := Notebook(t, dir, "lesson", mistake, Code(`%%
os.WriteFile("litter.txt", nil, 0o644)
run := perceptron.Train(data.NAND())
fmt.Println(run.Mistakes(), "mistakes")
widgets.Mistakes(run).Show()
fmt.Println("done")`))
	env.Run(t, "refresh", path)
	first := Read(t, path)
	WantText(t, first, "18 mistakes", "data:image/svg+xml", "Cell[1] line 2: undefined: y")
	if env.Run(t, "refresh", path); Read(t, path) != first {
		t.Error("a second refresh changed the file")
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the lesson's folder now holds %v", entries)
	}

	n, err := nb.ReadFile(path)
	Must(t, err)
	n.Cells[1].Source += "\nfmt.Println(\"one more\")"
	Must(t, n.WriteFile(path))
	WantText(t, Fail(t, env.Command(t, "refresh", "--check", path)), "cell 2", "is stale", "one more")
}

func TestDoctorRunsACell(t *testing.T) {
	WantText(t, testenv.Get(t).Run(t, "doctor"), "ok       a cell in the real kernel")
}
