package screen

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const name = "ticks.ipynb"

// ticks has a stored output in its last cell, as a lesson has.
func ticks() *nb.Notebook {
	n := nb.New(cellcases.Cells(`--
const student = "s1"
--
func helper() int { return len(student) }
-- answer
func score() int { return helper() }
-- test
%%
if score() == 2 { fmt.Println("✓ score") }
--
helper()`)...)
	n.Cells[4].ExecutionCount, n.Cells[4].Outputs = 9, []*nb.Output{{Type: nb.Stream, Name: "stdout", Text: "2\n"}}
	return n
}

func TestInJupyterLab(t *testing.T) {
	dir := t.TempDir()
	e2e.Must(t, ticks().WriteFile(filepath.Join(dir, name)))
	e2e.Must(t, tab.Read(t, tab.Glob(t, tab.FirstLesson)[0]).WriteFile(filepath.Join(dir, tab.FirstLesson)))
	l, page := tab.Local(t, dir, name)
	marksWhatIsOutOfDate(l, page, "lab")
	l.OpenNotebook(tab.FirstLesson)
	l.RunLesson(tab.FirstLesson)
}

type result struct{ Printed, Failure string }

// execute sends the current notebook's kernel a cell of another notebook.
func execute(l tab.Lab, r notebook.Request) (got result) {
	request, err := json.Marshal(r)
	e2e.Must(l.T, err)
	l.Eval(fmt.Sprintf(`window.got = undefined, (async ({code, cells, cellId}) => {
		const content = {code, store_history: false, stop_on_error: false};
		const future = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute(content, true, {cells, cellId});
		let printed = "";
		future.onIOPub = ({content}) => (printed += content.text ?? "");
		window.got = { failure: (await future.done).content.evalue, printed };
	})(%s), 0`, request), nil)
	l.Wait("window.got !== undefined")
	l.Eval("window.got", &got)
	return got
}

func TestInTheTab(t *testing.T) {
	l, page, _ := tab.NewNotebook(t)
	for _, c := range cellcases.All() {
		got := execute(l, notebook.Request{Code: cellcases.Test, CellID: "test", Cells: c.Cells})
		if err := c.Check(got.Printed, got.Failure); err != nil {
			t.Error(err)
		}
	}
	l.Create(name, ticks())
	marksWhatIsOutOfDate(l, page, "tab")
}

func marksWhatIsOutOfDate(l tab.Lab, page *browsertest.Page, host string) {
	const test, stored = 3, 4
	shows := func(cell int, text string) {
		l.T.Helper()
		l.Wait(fmt.Sprintf("lab.reveal(%d).innerText.includes(%s)", cell, tab.Quote(text)))
	}
	output := func(cell int, text string) {
		l.T.Helper()
		l.Wait(fmt.Sprintf(`lab.reveal(%d).querySelector(".jp-OutputArea-output")?.innerText.trim() === %s`, cell, tab.Quote(text)))
	}
	unmarked := func() {
		l.T.Helper()
		l.Wait(`!document.querySelector(".novikoff-outdated, .novikoff-outdated-note")`)
	}
	run := func(cell int) *nb.Cell {
		l.Eval(fmt.Sprintf(`lab.select(%d), lab.start("notebook:run-cell"), 0`, cell), nil)
		l.Wait("lab.done")
		return l.Notebook().Cells[cell]
	}

	l.T.Log("a cell runs by itself, and cells are numbered as messages number them")
	shows(stored, "[5]:")
	unmarked()
	run(test)
	output(test, "✓ score")

	l.T.Log("an edit marks what it concerns, and undoing it takes the mark away")
	l.Write(1, "func helper() int { return 3 }")
	shows(test, "Out of date: helper changed")
	shows(stored, "Out of date: helper changed")
	output(test, "? score")
	e2e.Screenshot(page, "out-of-date-"+host)
	l.Write(1, "func helper() int {\n\t// the same code\n\treturn len(student)\n}")
	unmarked()
	output(test, "✓ score")

	l.T.Log("the mark for another id is there after a reload")
	l.Write(0, `const student = "s2"`)
	shows(stored, "Out of date: student changed")
	l.Eval(`jupyterapp.commands.execute("docmanager:save"), 0`, nil)
	l.AwaitSaved()
	var address string
	l.Eval("window.old = true, location.href", &address)
	l.Open(address)
	l.Wait("!window.old")
	l.Await(name)
	shows(test, "Out of date: student changed")
	shows(stored, "Out of date: student changed")
	output(test, "? score")

	l.T.Log("a test never passes on code that is gone")
	l.Write(2, "func score() int { return oops }")
	if got := run(test); len(got.Outputs) != 1 || !strings.Contains(got.Outputs[0].ErrorValue, "Cell[3] line 1: undefined: oops") {
		l.T.Errorf("the test shows %+v", got.Outputs)
	}
	l.Write(2, "func score() int { return 2 }")
	shows(test, "Out of date: score changed")
	run(test)
	output(test, "✓ score")
}
