package kernel

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// The parts share one tab, which is slow to start. Each has a new notebook.
func TestTheKernel(t *testing.T) {
	first, page, _ := tab.NewNotebook(t)
	for _, part := range []struct {
		name string
		test func(tab.Lab, *browsertest.Page)
	}{
		{"slips and errors read as they do locally", testSlips},
		{"checks give the local verdicts", testChecks},
		{"output streams, and Interrupt keeps the declarations", testInterrupt},
		{"a flood is capped", testFlood},
		{"an error skips the waiting cells", testSkipping},
		{"what a browser lacks is named", testLacks},
		{"charts, the Explorer and gonbui show", testDisplays},
		{"cells read and write the folder", testFiles},
		{"lesson 08 reads uploads", testUploads},
		{"Tab and Shift+Tab", testCompletion},
	} {
		t.Run(part.name, func(t *testing.T) {
			l := first.For(t)
			l.Create(part.name+".ipynb", nb.New(e2e.Markdown("# Test")))
			part.test(l, page)
		})
	}
	page.CheckClean()
}

// compare runs cells, any of which may fail, in both kernels, and returns the tab's.
func compare(l tab.Lab, sources ...string) []*nb.Cell {
	var cells []*nb.Cell
	for _, source := range sources {
		cells = append(cells, e2e.Code(source))
		if cell.Parse(source).Main != nil || cell.Parse(source).Slip != nil { // the others declare for later cells
			cells[len(cells)-1].Metadata["tags"] = []any{jupyter.MayFail}
		}
	}
	n := nb.New(cells...)
	l.Create(fmt.Sprintf("compared %x.ipynb", n.Cells[0].ID), n)
	ran := l.RunAll()
	tab.WantSameText(l.T, tab.RunLocally(l.T, n, l.T.TempDir()), ran)
	return ran.Cells
}

func testSlips(l tab.Lab, _ *browsertest.Page) {
	cells := compare(l,
		"func twice(x int) int { return 2 * x }\nvar γ = 21",
		"twice(γ)",
		"%%\nx := 1\nfmt.Println(y)",
		"func twice(x int) int { return x + }",
		"%%\nvar none []int\nfmt.Println(\"before\")\nfmt.Println(none[twice(1)])",
		"%%\nfmt.Println(1)\n%%\nfmt.Println(2)",
		"print('hello')",
		"%%\nos.Exit(3)",
		"%%\nfmt.Println(rand.New(rand.NewPCG(1, 2)).IntN(1000), stat.Mean([]float64{1, 2}, nil), mat.Det(mat.NewDense(1, 1, []float64{4})), floats.Sum([]float64{1, 2}))",
		"%%\ntime.Sleep(time.Millisecond)\nsort.Ints(nil)",
		"%rm twice",
		"twice(1)",
	)
	e2e.WantText(l.T, course.Text(cells[1]), "42")
	e2e.WantText(l.T, course.Text(cells[2]), "Cell[3] line 3: undefined: y")
	e2e.WantText(l.T, course.Text(cells[4]), "before", "index out of range", "Cell[5] line 4")
}

func testChecks(l tab.Lab, _ *browsertest.Page) {
	answer := func(body string) string {
		return "func score(w []float64, b float64, x []float64) float64 {\n\t" + body + "\n\treturn floats.Dot(w, x) + b\n}\n\n%%\nfmt.Println(\"once\")\ncheck.Score(score)"
	}
	cells := compare(l,
		answer(""),
		answer("b = 0"),
		answer("fmt.Println(\"here\")\n\tb += x[len(x)]"),
		answer("fmt.Println(\"leaving\")\n\tos.Exit(3)"),
		answer("score(w, b, x)"),
		"// novikoff:without perceptron\n"+answer("b = perceptron.Plane{B: b}.B"),
	)
	for i, want := range []string{"✓", "Likely cause", "x[len(x)]", "exit status 3", "overflowed the stack", "perceptron"} {
		e2e.WantText(l.T, course.Text(cells[i]), want)
	}
	// The seconds differ: a tab can only watch the clock.
	text := l.Run(answer("for fmt.Println(\"looping\"); ; {\n\t}"))
	e2e.WantText(l.T, text, "Look for a loop that never ends", "looping")
	if strings.Count(text, "once") != 1 {
		l.T.Errorf("what the cell printed before the check should show once:\n%s", text)
	}
	l.Want(answer("for {\n\t\tw = append(w, w...)\n\t}"), "took over 512 MB")
}

func testInterrupt(l tab.Lab, page *browsertest.Page) {
	l.Start("var kept = 7\n\n%%\nos.WriteFile(\"so far.txt\", []byte(\"half\"), 0o644)\nfmt.Println(\"still\", \"going\")\nfor {\n}")
	page.WaitText(e2e.Shown+".jp-OutputArea", "still going")
	page.Click(e2e.Shown + `[data-command="notebook:interrupt-kernel"]`)
	e2e.WantText(l.T, course.Text(l.Finish()), "Interrupted")
	l.Want(`fmt.Sprint(kept, string(data.Must(os.ReadFile("so far.txt"))))`, "7half")
}

func testFlood(l tab.Lab, _ *browsertest.Page) {
	text := l.Run("%%\nfor i := range 300_000 {\n\tfmt.Print(i, \" and so on \")\n}\npanic(\"at last\")")
	e2e.WantText(l.T, text, "0 and so on 1 and so on", "The output stops here", "panic: at last")
	if len(text) > cell.MaxText+1000 {
		l.T.Errorf("the cell showed %d bytes", len(text))
	}
}

func testSkipping(l tab.Lab, _ *browsertest.Page) {
	l.Create("skipping.ipynb", nb.New(e2e.Code("%%\npanic(1)"), e2e.Code("%%\nfmt.Println(2)")))
	if second := l.RunAll().Cells[1]; len(second.Outputs) > 0 || second.ExecutionCount != 0 {
		l.T.Errorf("the second cell ran: %s", course.Text(second))
	}
	l.Wait(`![...document.querySelectorAll(".jp-InputPrompt")].some(prompt => prompt.textContent.includes("*"))`)
	l.Want("1 + 2", "3")
}

func testLacks(l tab.Lab, _ *browsertest.Page) {
	l.Want("!ls", "a browser has no shell")
	l.Want("%goflags -race", "%goflags does not work in a browser")
	l.Want("import \"example.org/some/thing\"\n\n%%\nthing.Do()", "package example.org/some/thing is not on this site")
	l.Want(`smtp.Dial("")`, "package net/smtp is not on this site")
	l.Want("func deep() int { return deep() + 1 }\n\n%%\ndeep()", "stack overflow")
}

func testDisplays(l tab.Lab, page *browsertest.Page) {
	l.Run("%%\nwidgets.Explorer(data.AND(), perceptron.Trainer{}).Show()")
	l.AwaitLive(1, 1)
	explorer := page.Child(e2e.Shown+browsertest.LiveFigure, 0)
	explorer.Click("#link")
	explorer.WaitText("#copied", "The link holds")
	var link, root string
	explorer.Eval(`document.querySelector("#cell textarea").value`, &link)
	if l.Eval(`new URL("../../", location.href).href`, &root); !strings.HasPrefix(link, root+"explore.html#v1.") {
		l.T.Errorf("on the site %s, Copy link gives %s", root, link)
	}
	l.Run("%%\nchart.Show(charts.NewPie().AddSeries(\"fruit\", []opts.PieData{{Name: \"figs\", Value: 3}}))")
	l.AwaitLive(2, 1)
	l.Run("%%\ngonbui.DisplayMarkdown(\"**bold**\")\ngonbui.DisplayImage(image.NewGray(image.Rect(0, 0, 3, 3)))")
	l.Wait(`lab.reveal(3).querySelector(".jp-OutputArea img").naturalWidth === 3`)
	page.WaitText(e2e.Shown+".jp-OutputArea strong", "bold")
	l.Run(`widgets.Slider("n", []float64{4, 8}, func(n float64) *widgets.Figure { return widgets.Scatter(data.Planted{N: int(n), Gamma: 0.2}.Generate()) }).Show()`)
	l.AwaitLive(4, 1)
}

func testFiles(l tab.Lab, page *browsertest.Page) {
	l.Upload("latin1.csv", []byte("caf\xe9"))
	l.Upload("old.txt", []byte("old"))
	l.Want(`%%
fmt.Printf("%q\n", data.Must(os.ReadFile("latin1.csv")))
fmt.Println(bytes.Contains(data.Must(os.ReadFile("`+tab.FirstLesson+`")), []byte("nbformat")))
os.MkdirAll("results/first", 0o755)
os.WriteFile("results/first/raw.bin", []byte{0, 255}, 0o644)
os.Rename("old.txt", "renamed.txt")
file := data.Must(os.Create("written.csv"))
for i := range 1000 {
	fmt.Fprintln(file, i, "é")
}`, `"caf\xe9"`, "true")
	for _, name := range []string{"written.csv", "renamed.txt", "results"} {
		page.WaitText(".jp-DirListing-content", name)
	}
	l.Want(`%%
_, err := os.Stat("old.txt")
fmt.Println(data.Must(os.ReadFile("results/first/raw.bin")), len(data.Must(os.ReadFile("written.csv"))), os.IsNotExist(err))`, "[0 255] 6890 true")
}

func testUploads(l tab.Lab, _ *browsertest.Page) {
	rows := [][]any{{"Breite", "Höhe", "Art"}, {1.5, 2, "Ähre"}, {1.25, 3, "Ähre"}, {4.5, 7, "Korn"}, {5.5, 9, "Korn"}}
	workbook := excelize.NewFile()
	var csv bytes.Buffer
	for i, row := range rows {
		e2e.Must(l.T, workbook.SetSheetRow("Sheet1", fmt.Sprintf("A%d", i+1), &row))
		fmt.Fprintf(&csv, "%v,%v,%v\r\n", row...)
	}
	packed, err := workbook.WriteToBuffer()
	e2e.Must(l.T, err)

	lesson := tab.Read(l.T, tab.Glob(l.T, "08*.ipynb")[0])
	const blank = `const myFile = ""`
	loader := lesson.Cells[slices.IndexFunc(lesson.Cells, func(c *nb.Cell) bool { return c.Type == nb.Code && strings.Contains(c.Source, blank) })]
	for name, content := range map[string][]byte{"my seeds.csv": csv.Bytes(), "my seeds.xlsx": packed.Bytes()} {
		l.Upload(name, content)
		source := strings.Replace(loader.Source, blank, fmt.Sprintf("const myFile = %q", name), 1)
		if strings.HasSuffix(name, ".xlsx") { // as the lesson says
			source = strings.Replace(source, "data.Reader", "xlsx.Reader", 1)
		}
		l.Run(source)
		l.Want("load()", "Höhe", "Ähre", "4 points")
	}
}

func testCompletion(l tab.Lab, page *browsertest.Page) {
	l.Run("// mine is my own set.\nvar mine = data.AND()")
	// The bar marks the cursor.
	ask := func(method, code string, reply any) {
		before, after, _ := strings.Cut(code, "|")
		l.Eval(fmt.Sprintf(`lab.ask(%q, {code: %s, cursor_pos: %d, detail_level: 0})`, method, tab.Quote(before+after), len([]rune(before))), reply)
	}
	for code, want := range map[string]string{
		"%%\nγ := perceptron.Novi|":                         "Novikoff",
		"%%\nrun := perceptron.Train(mine)\nprint(run.Pro|": "Proof",
		"%%\nfor range mine.|":                              "All",
		"%%\nt := perceptron.Trainer{MaxE|}":                "MaxEpochs",
		"mi|":                                               "mine",
	} {
		var reply struct{ Matches []string }
		if ask("requestComplete", code, &reply); !slices.Contains(reply.Matches, want) {
			l.T.Errorf("%q completes to %q, not %s", code, reply.Matches, want)
		}
	}
	for code, want := range map[string][]string{
		"%%\nstrings.Rep|eat(\"a\", 2)":  {"func strings.Repeat(s string, count int) string", "copies of the string s"},
		"%%\nperceptron.Train(mine, |":   {"func perceptron.Train(", "\n\nTrain "},
		"%%\nfmt.Println(mine.Len|())":   {"Len() int", "\n\nLen "},
		"%%\nfmt.Println(mi|ne.Len())\n": {"mine is my own set."},
	} {
		var reply struct{ Data map[string]string }
		ask("requestInspect", code, &reply)
		e2e.WantText(l.T, reply.Data["text/plain"], want...)
	}

	l.Eval(`lab.append("")`, nil)
	page.Click(e2e.Shown + ".jp-mod-active .cm-content")
	page.Keys("widgets.Scat\t")
	page.WaitText(".jp-Completer-list", "ScatterMatrix")
}
