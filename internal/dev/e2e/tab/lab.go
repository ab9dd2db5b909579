package tab

import (
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

//go:embed lab.js
var labScript string

// A Driver is Chromium or another browser.
type Driver interface {
	Open(address string)
	Eval(expression string, result any)
	Wait(expression string)
}

// A Lab is JupyterLite in a tab.
type Lab struct {
	Driver
	T testing.TB
}

// NewLab prepares a page of Chromium.
func NewLab(t testing.TB, page *browsertest.Page) Lab {
	// JupyterLab knows the current notebook by the focus, which a headless page may lack.
	_, err := chromedp.Call(page.Context(), emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	e2e.Must(t, err)
	return Lab{page, t}
}

// NewNotebook opens the course's start page in Chromium, to add cells to.
func NewNotebook(t testing.TB) (Lab, *browsertest.Page, *Host) {
	browsertest.Require(t)
	site := Serve(t, WholeCourse(t))
	page := browsertest.New(t)
	l := NewLab(t, page)
	l.Visit(site.URL, course.StartPage)
	return l, page, site
}

// Visit loads the page that opens a notebook.
func (l Lab) Visit(site, name string) {
	l.T.Helper()
	l.Open(site + "lite/" + browser.Link(name))
	l.Await(name)
	l.Eval("jupyterapp.shell.expandLeft()", nil) // the list of files, which a first visit closes
}

// Await waits until a notebook is in front, with its kernel.
func (l Lab) Await(name string) {
	l.T.Helper()
	l.Wait("window.jupyterapp !== undefined")
	l.Eval(strings.TrimSuffix(strings.TrimSpace(labScript), ";"), nil)
	l.Wait(fmt.Sprintf(`lab.isReady(%q) && !document.querySelector("#jupyterlab-splash, #jupyterlite-loading-indicator:not(.hidden)")`, name))
}

// OpenNotebook opens a notebook in the page that is loaded.
func (l Lab) OpenNotebook(name string) {
	l.T.Helper()
	l.Eval(fmt.Sprintf(`jupyterapp.commands.execute("docmanager:open", {path: %q}).then(() => true)`, name), nil)
	l.Await(name)
}

// Quote returns text as a JavaScript string.
func Quote(text string) []byte {
	quoted, _ := json.Marshal(text)
	return quoted
}

// Start runs a new cell, and does not wait for its end.
func (l Lab) Start(code string) {
	l.Eval(fmt.Sprintf(`(lab.append(%s), lab.start("notebook:run-cell"))`, Quote(code)), nil)
}

// Write replaces the source of a cell.
func (l Lab) Write(index int, source string) {
	l.Eval(fmt.Sprintf("lab.write(%d, %s)", index, Quote(source)), nil)
}

// Finish waits for the last cell, and returns it.
func (l Lab) Finish() *nb.Cell {
	l.T.Helper()
	l.Wait("lab.done")
	cells := l.Notebook().Cells
	return cells[len(cells)-1]
}

// Run returns the text of a new cell's outputs.
func (l Lab) Run(code string) string {
	l.T.Helper()
	l.Start(code)
	return course.Text(l.Finish())
}

// Want runs a new cell, whose text must have the parts.
func (l Lab) Want(code string, parts ...string) {
	l.T.Helper()
	text := l.Run(code)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			l.T.Errorf("the cell\n%s\nshowed\n%.2000s\nwhich lacks %q", code, text, part)
		}
	}
}

// RunAll runs every cell afresh, and returns the notebook.
func (l Lab) RunAll() *nb.Notebook {
	l.T.Helper()
	l.Eval(`jupyterapp.commands.execute("notebook:clear-all-cell-outputs").then(() => lab.start("notebook:run-all-cells"))`, nil)
	l.awaitAllCells()
	return l.Notebook()
}

// awaitAllCells waits for a run of the whole notebook, cell by cell, since each wait has a limit.
func (l Lab) awaitAllCells() {
	l.T.Helper()
	const finished = `jupyterapp.shell.currentWidget.content.widgets.filter(cell => cell.model.executionCount).length`
	for count := range l.Notebook().Cells {
		l.Wait(fmt.Sprintf("lab.done || %s > %d", finished, count))
	}
	l.Wait("lab.done")
}

// Notebook returns the notebook that is in front.
func (l Lab) Notebook() *nb.Notebook {
	l.T.Helper()
	var file string
	l.Eval("lab.file()", &file)
	n, err := nb.Parse([]byte(file))
	e2e.Must(l.T, err)
	return n
}

// AwaitSaved waits for the automatic save.
func (l Lab) AwaitSaved() { l.Wait("!jupyterapp.shell.currentWidget.context.model.dirty") }

// Upload stores a file as JupyterLab's Upload button does.
func (l Lab) Upload(name string, content []byte) {
	l.Eval(fmt.Sprintf(`jupyterapp.serviceManager.contents.save(%q, {type: "file", format: "base64", name: %[1]q, content: %q}).then(() => true)`,
		name, base64.StdEncoding.EncodeToString(content)), nil)
}

// Create uploads a notebook, and opens it.
func (l Lab) Create(name string, n *nb.Notebook) {
	content, err := n.Marshal()
	e2e.Must(l.T, err)
	l.Upload(name, content)
	l.OpenNotebook(name)
}

// For returns the same tab, for a subtest.
func (l Lab) For(t testing.TB) Lab { return Lab{l.Driver, t} }
