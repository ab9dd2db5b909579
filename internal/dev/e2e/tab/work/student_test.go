package work

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const (
	homework = "hw1-update-rule.ipynb"
	notes    = e2e.Shown + ".novikoff-notes"
)

// A site is the shared one, with notebooks of its own that a test may publish again.
type site struct {
	*tab.Host
	files string
}

func newSite(t *testing.T) site {
	browsertest.Require(t)
	shared, lite := filepath.Join(tab.WholeCourse(t), "lite"), filepath.Join(t.TempDir(), "lite")
	entries, err := os.ReadDir(shared)
	e2e.Must(t, err)
	for _, entry := range entries {
		if entry.Name() != "files" {
			e2e.Must(t, tree.Link(filepath.Join(lite, entry.Name()), filepath.Join(shared, entry.Name())))
		}
	}
	files := filepath.Join(lite, "files")
	e2e.Must(t, os.CopyFS(files, os.DirFS(filepath.Join(shared, "files"))))
	return site{tab.Serve(t, filepath.Dir(lite)), files}
}

// publishAgain changes a published notebook.
func (s site) publishAgain(t *testing.T, name string, change func(*nb.Notebook)) {
	n, err := nb.ReadFile(filepath.Join(s.files, name))
	e2e.Must(t, err)
	change(n)
	e2e.Must(t, n.WriteFile(filepath.Join(s.files, name)))
}

// A student is one tab.
type student struct {
	tab.Lab
	page *browsertest.Page
}

func arrive(t *testing.T, page *browsertest.Page, s site, name string) student {
	me := student{tab.NewLab(t, page), page}
	me.visit(s, name)
	return me
}

func (s student) visit(at site, name string) {
	s.Visit(at.URL, name)
	s.prepare()
}

func (s student) prepare() { s.Eval(e2e.Read(s.T, "testdata", "student.js"), nil) }

// step runs a part of a test in the same tab.
func (s student) step(t *testing.T, name string, do func(*testing.T, student)) {
	t.Run(name, func(t *testing.T) {
		page := s.page.For(t)
		defer e2e.Screenshot(page, "work-"+name)
		do(t, student{tab.Lab{Driver: page, T: t}, page})
	})
}

// call fills a JavaScript expression's %s with strings.
func call(format string, args ...string) string {
	var quoted []any
	for _, arg := range args {
		quoted = append(quoted, tab.Quote(arg))
	}
	return fmt.Sprintf(format, quoted...)
}

// start runs a command and does not wait, since it may open a dialog.
func (s student) start(command string) {
	s.Eval(call(`void jupyterapp.commands.execute(%s).catch(() => {})`, command), nil)
}

func (s student) text(expression string) (text string) {
	s.T.Helper()
	s.Eval(expression, &text)
	return text
}

// typeIn types at the start of a cell, with real keys.
func (s student) typeIn(cell int, words string) {
	s.T.Helper()
	s.Eval(fmt.Sprintf(`void (lab.select(%d), lab.reveal(%[1]d))`, cell), nil)
	s.Wait(`(({content}) => (content.mode = "edit", content.activeCell.editor.focus(), content.activeCell.editor.hasFocus()))(jupyterapp.shell.currentWidget)`)
	s.Eval(`jupyterapp.shell.currentWidget.content.activeCell.editor.setCursorPosition({line: 0, column: 0})`, nil)
	s.page.Keys(words)
}

func (s student) save() {
	s.Eval(`jupyterapp.shell.currentWidget.context.save()`, nil)
}

func (s student) close() {
	s.save()
	s.Eval(`jupyterapp.shell.currentWidget.dispose()`, nil)
}

func (s student) press(label string) { s.T.Helper(); s.pressNear(label, "") }

// pressNear presses a button in the first row of a table that has the text near.
func (s student) pressNear(label, near string) {
	s.T.Helper()
	s.Wait(call("student.mark(%s, %s)", label, near))
	s.page.Click("[data-marked]")
}

func (s student) rename(from, to string) {
	s.Eval(call(`void (window.renamed = false, jupyterapp.serviceManager.contents.rename(%s, %s).then(() => renamed = true))`, from, to), nil)
}

func (s student) sees(parts ...string) {
	s.T.Helper()
	for _, part := range parts {
		s.Wait(call("student.screen().includes(%s)", part))
	}
}

func (s student) versions() (versions []string) {
	s.Eval("student.versions()", &versions)
	return versions
}

// wantKept checks that one earlier version has all the parts.
func (s student) wantKept(parts ...string) {
	s.T.Helper()
	versions := s.versions()
	if !slices.ContainsFunc(versions, func(version string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(version, part) })
	}) {
		s.T.Errorf("no earlier version has %q; there are %.200q", parts, versions)
	}
}

func (s student) wantNoDialog() {
	s.T.Helper()
	if dialog := s.text("lab.dialog()"); dialog != "" {
		s.T.Fatalf("a dialog asks: %s", dialog)
	}
}

func notebook(sources ...string) *nb.Notebook {
	var cells []*nb.Cell
	for _, source := range sources {
		cells = append(cells, nb.NewCell(nb.Code, source))
	}
	return nb.New(cells...)
}

func fileOf(t testing.TB, n *nb.Notebook) string {
	content, err := n.Marshal()
	e2e.Must(t, err)
	return string(content)
}

// indexOf returns the place of the cell with an id.
func indexOf(n *nb.Notebook, id string) int {
	return slices.IndexFunc(n.Cells, func(c *nb.Cell) bool { return c.ID == id })
}
