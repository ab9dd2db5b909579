// Package door follows a new student from a site's address to a cell that has run.
package door

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// countWorkers makes each page count the workers that it starts, and ask to save data if its address ends in ?save.
const countWorkers = `window.workers = 0;
	window.Worker = class extends Worker { constructor(...all) { super(...all); window.workers++ } };
	Object.defineProperty(navigator.connection, "saveData", {value: location.search == "?save"})`

// hasAllParts asks whether the last file that the first cell needs is in the browser's storage.
const hasAllParts = `import("./lite/extensions/novikoff/parts.js").then(async ({Parts, partsOf}) => {
	const parts = (window.parts ??= new Parts(() => {})), manifest = (window.manifest ??= await parts.manifest());
	return (await parts.shelf.files()).includes(manifest.assets[partsOf(manifest, manifest.common).assets.at(-1)].file);
})`

func want(t *testing.T, p *browsertest.Page, claims ...string) {
	t.Helper()
	for _, claim := range claims {
		if p.Number("+Boolean("+claim+")") != 1 {
			t.Errorf("not so: %s", claim)
		}
	}
}

// wantRun waits for the cell's figure to turn live, which only a run can do, and checks the cell's text.
func wantRun(l tab.Lab, name string, index int) {
	l.T.Helper()
	l.Await(name)
	stored := tab.Read(l.T, tab.Glob(l.T, name)[0]).Cells[index]
	l.AwaitLive(index, 1)
	if got, want := course.Text(l.Notebook().Cells[index]), course.Text(stored); got != want {
		l.T.Errorf("the cell shows %q, and not %q", got, want)
	}
}

func TestFromTheAddressToACellThatHasRun(t *testing.T) {
	browsertest.Require(t)
	site, p := tab.Serve(t, tab.WholeCourse(t)), browsertest.New(t)
	l := tab.NewLab(t, p)
	_, err := chromedp.Call(p.Context(), page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: countWorkers})
	e2e.Must(t, err)
	defer e2e.Screenshot(p, "door-last")

	t.Log("the site opens on a live figure, and lists the homework")
	p.Open(site.URL)
	figure := p.Figures(1)[0]
	e2e.Screenshot(p, "door-start")
	want(t, p, `document.querySelector(".novikoff-begin").getBoundingClientRect().bottom < 300`, `document.querySelector('a[href="licenses.txt"]')`)
	figure.Click("#step")
	figure.WaitText("#status", "Update 1")
	e2e.Screenshot(p, "door-step")
	if got, all := p.Count(`.jp-RenderedMarkdown li a[href^="hw"]`), len(tab.Glob(t, "homework/*.ipynb")); got != all {
		t.Errorf("the start page lists %d of %d assignments", got, all)
	}

	t.Log("the compiler arrives while the student reads, unless they save data")
	const first = "00-go-in-a-notebook"
	p.Open(site.URL + first + ".html?save")
	p.Settle()
	want(t, p, "workers == 0")
	p.Open(site.URL)
	p.Click(".novikoff-begin")
	p.Wait(fmt.Sprintf(`location.pathname.endsWith(%q) && document.readyState == "complete"`, first+".html"))
	e2e.Screenshot(p, "door-reading")
	p.Wait(hasAllParts)

	t.Log("Shift+Enter, as the lesson says, runs the first cell with no further download of Go")
	site.Refused.Store(".bin")
	p.Click(".jp-CodeCell .highlight")
	p.Keys(kb.Enter, chromedp.ModifierShift)
	isCode := func(c *nb.Cell) bool { return c.Type == nb.Code }
	wantRun(l, first+".ipynb", slices.IndexFunc(tab.Read(t, tab.Glob(t, first+".ipynb")[0]).Cells, isCode))
	want(t, p, "jupyterapp.shell.currentWidget.node.clientWidth > 1100", `document.querySelector(".jp-CodeCell .cm-lineNumbers")`, `!location.search.includes("run=")`)
	e2e.Screenshot(p, "door-notebook")
	l.AwaitSaved()
	site.Refused.Store("")

	t.Log("on a phone, a button far down a page opens the notebook at its cell")
	const proof = "03-novikoffs-proof"
	cells := tab.Read(t, tab.Glob(t, proof+".ipynb")[0]).Cells
	index := slices.IndexFunc(cells, func(c *nb.Cell) bool { return c.ID == "squeeze-check" }) // it uses cells above it
	p.Eval("jupyterapp.shell.expandLeft()", nil)
	p.Resize(390, 800)
	p.Open(site.URL + proof + ".html")
	p.WaitFor("mjx-container")
	p.Box(`#cell-id\=ceiling mjx-container[display]`)
	e2e.Screenshot(p, "door-phone-reading")
	p.Click(fmt.Sprintf(`[id="cell-id=%s"] .novikoff-run`, cells[index].ID))
	l.Await(proof + ".ipynb")
	p.Wait(fmt.Sprintf(`(({top}) => top >= 0 && top < 400)(document.querySelector('%s[data-windowed-list-index="%d"]').getBoundingClientRect())`, e2e.Shown, index))
	wantRun(l, proof+".ipynb", index)
	want(t, p, "jupyterapp.shell.currentWidget.node.clientWidth > 340")
	e2e.Screenshot(p, "door-phone-notebook")
	p.Wait(fmt.Sprintf(`(formula => (formula.scrollLeft = 20, formula.scrollLeft > 0))(lab.reveal(%d).querySelector("mjx-container[display]"))`,
		slices.IndexFunc(cells, func(c *nb.Cell) bool { return c.ID == "ceiling" })))
	e2e.Screenshot(p, "door-phone-formula")
	p.CheckClean()
}
