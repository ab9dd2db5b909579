package work

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
)

func TestNoAccidentDestroysWhatWasTyped(t *testing.T) {
	site := newSite(t)
	me := arrive(t, browsertest.New(t), site, course.StartPage)
	me.page.WaitText(notes, "seven days")

	me.step(t, "two tabs", func(t *testing.T, first student) {
		first.Create("both.ipynb", notebook("// one", "// two"))
		second := arrive(t, first.page.NewTab(t), site, "both.ipynb")
		second.page.WaitText(notes, "open in another tab")
		first.Write(0, "// from the first tab")
		second.typeIn(1, "// from the second tab ")
		for _, s := range []student{first, second} {
			s.sees("from the first tab", "from the second tab")
			s.wantNoDialog()
		}

		// The cursor stays in a cell that the other tab changes.
		first.Write(1, "// changed under the cursor")
		second.sees("changed under the cursor")
		second.Wait(`document.activeElement.closest(".jp-CodeCell .cm-content")?.textContent.includes("changed under the cursor")`)

		// Both change one cell before either has saved.
		const atOnce = `navigator.locks.request("JupyterLite Storage - " + new URL("..", location).pathname, () => new Promise((done) => (window.release = done)))`
		first.Eval("void "+atOnce, nil)
		first.Wait("window.release !== undefined")
		first.Write(0, "// A")
		second.Write(0, "// B")
		first.Eval("void (jupyterapp.shell.currentWidget.context.save(), release())", nil)
		first.save()
		second.save()
		first.save()
		everything := strings.Join(append(second.versions(), second.text(`student.stored("both.ipynb")`)), "\n")
		e2e.WantText(t, everything, "// A", "// B")

		second.rename("both.ipynb", "moved.ipynb")
		first.Wait(`jupyterapp.shell.currentWidget.context.path == "moved.ipynb"`)
	})
	me.Wait(`!document.querySelector(".novikoff-about-tabs")`)

	me.step(t, "an upload over an open notebook", func(t *testing.T, s student) {
		s.Create("upload.ipynb", notebook("// old"))
		s.typeIn(0, "// typed here ")
		upload := func() {
			s.Eval(call(`student.upload("upload.ipynb", %s)`, fileOf(t, notebook("// from the other computer"))), nil)
			s.page.WaitText(".jp-Dialog", "already exists")
		}
		upload()
		s.page.Keys("a b" + kb.Enter + kb.Escape)
		s.Wait(`lab.dialog() == ""`)
		e2e.WantText(t, s.text(`student.stored("upload.ipynb")`), "// old")
		upload()
		s.press("Overwrite")
		s.sees("from the other computer")
		s.save()
		if got := s.text(`student.stored("upload.ipynb")`); got != "// from the other computer" {
			t.Errorf("after the upload and a save, the file has %q", got)
		}
		s.wantKept("upload.ipynb, before an upload", "typed here")
	})

	me.step(t, "a rename onto the homework", func(t *testing.T, s student) {
		s.OpenNotebook(homework)
		s.typeIn(indexOf(s.Notebook(), "score-answer"), "// my answer ")
		s.Create("Untitled.ipynb", notebook("// scratch"))
		s.rename("Untitled.ipynb", homework)
		s.press("Cancel")
		s.Wait("renamed")
		e2e.WantText(t, s.text(call("student.stored(%s)", homework)), "my answer")

		s.rename("Untitled.ipynb", homework)
		s.press("Replace")
		s.Wait("renamed")
		s.start("novikoff:versions")
		s.page.WaitText(".novikoff-dialog", "took its name")
		e2e.Screenshot(s.page, "work-versions")
		s.pressNear("Bring back", homework)
		s.sees("my answer")
		s.wantKept("brought back", "// scratch")
	})

	me.step(t, "a name that cannot work", func(t *testing.T, s student) {
		s.Create("name.ipynb", notebook("// named"))
		s.start("docmanager:rename")
		s.page.WaitFor(".jp-Dialog input:focus")
		s.page.Keys("hw1 100%")
		s.press("Rename")
		s.page.WaitText(".jp-Dialog", "because it has a %")
		s.press("Close")
		s.Write(0, "// still saved")
		s.Wait(`student.stored("name.ipynb").then((text) => text == "// still saved")`)
		s.Eval(`student.upload("50%.ipynb", "{}")`, nil)
		s.Wait(`refusal.includes("because it has a %")`)
	})

	me.step(t, "Download in the file list", func(t *testing.T, s student) {
		s.Create("quick.ipynb", notebook(""))
		s.Eval(`student.select("quick.ipynb")`, nil)
		file := s.page.Download("quick.ipynb", func() {
			s.Eval(`(lab.write(0, "// the last words"), jupyterapp.commands.execute("filebrowser:download"))`, nil)
		})
		e2e.WantText(t, string(file), "the last words")
	})

	me.step(t, "Delete, a new file, and a cleared cell", func(t *testing.T, s student) {
		s.Create("gone.ipynb", notebook(""))
		s.Eval(`student.select("gone.ipynb")`, nil)
		s.Write(0, "// not saved yet")
		s.start("filebrowser:delete")
		s.page.WaitFor(".jp-Dialog .jp-mod-reject:focus")
		s.page.Click(".jp-Dialog .jp-mod-warn")
		s.Wait(`student.stored("gone.ipynb").then(() => false, () => true)`)
		s.wantKept("gone.ipynb, before it was deleted", "not saved yet")

		const long = "// a whole paragraph of an answer, which one key deletes"
		s.Create("Untitled.ipynb", notebook(long))
		if name := s.text(`jupyterapp.serviceManager.contents.newUntitled({type: "notebook"}).then((file) => file.path)`); name != "Untitled1.ipynb" {
			t.Errorf("beside Untitled.ipynb, a new notebook is named %s", name)
		}
		s.Write(0, "")
		s.save()
		s.wantKept("text was removed", long)
	})

	me.step(t, "a move into a folder", func(t *testing.T, s student) {
		s.Upload("seeds.txt", []byte("wheat"))
		s.Create("reader.ipynb", notebook(""))
		s.Eval(`jupyterapp.serviceManager.contents.save("week 1", {type: "directory"}).then(() => true)`, nil)
		for _, name := range []string{"seeds.txt", "reader.ipynb"} {
			s.rename(name, "week 1/"+name)
			s.Wait("renamed")
		}
		s.Want("%%\ntext, err := os.ReadFile(\"seeds.txt\")\nfmt.Println(string(text), err)", "wheat <nil>")
	})

	me.step(t, "offline", func(t *testing.T, s student) {
		s.OpenNotebook(homework)
		s.close()
		s.block(&network.BlockPattern{URLPattern: site.URL + "lite/files/*", Block: true})
		defer s.block()
		s.OpenNotebook(homework)
		s.sees("my answer")
		s.Eval(call(`void jupyterapp.commands.execute("docmanager:open", {path: %s})`, e2e.FirstLesson+".ipynb"), nil)
		s.page.WaitText(".jp-Dialog", "Check your connection")
		s.press("Close")
		s.Wait(call(`![...jupyterapp.shell.widgets("main")].some((view) => view.title.label.includes(%s))`, e2e.FirstLesson))
		s.wantNoDialog()
	})
}

func (s student) block(patterns ...*network.BlockPattern) {
	_, err := chromedp.Call(s.page.Context(), network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: patterns})
	e2e.Must(s.T, err)
}

func TestAnotherSitesFrameOffersATabOfItsOwn(t *testing.T) {
	address := newSite(t).URL + "lite/" + browser.Link(homework)
	system := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><iframe src="%s" width="900" height="600"></iframe>`, address)
	}))
	defer system.Close()
	p := browsertest.New(t)
	open := func() *browsertest.Frame {
		p.Open(strings.Replace(system.URL, "127.0.0.1", "localhost", 1))
		frame := p.Child("iframe", 0)
		frame.WaitText(".novikoff-framed a", "Open in its own tab")
		return frame
	}
	frame := open()
	if got := frame.Attribute(".novikoff-framed a", "href"); got != address || frame.Count(".jp-Notebook") > 0 {
		t.Errorf("the frame links to %s, and shows %d notebooks", got, frame.Count(".jp-Notebook"))
	}

	// An earlier site let students work in the frame.
	frame.Eval(call(`jupyterapp.serviceManager.contents.save("mine.ipynb", {type: "notebook", format: "json", content: JSON.parse(%s)}).then(() => true)`,
		fileOf(t, notebook("// typed in the frame"))), nil)
	frame = open()
	e2e.Screenshot(p, "work-frame")
	e2e.WantText(t, string(p.Download("mine.ipynb", func() { frame.Click(".novikoff-framed button") })), "typed in the frame")
}
