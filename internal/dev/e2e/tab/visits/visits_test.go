package visits

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/homework"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestTheFilesOfTheCourse(t *testing.T) { checkFiles(t, tab.WholeCourse(t)) }

func checkFiles(t *testing.T, dir string) {
	files, err := browser.ReadFiles(os.DirFS(dir))
	e2e.Must(t, err)
	for name, content := range files {
		if len(content) > 25_000_000 {
			t.Errorf("%s has %d bytes", name, len(content))
		}
		if zipped, err := gzip.NewReader(bytes.NewReader(content)); err == nil {
			content, err = io.ReadAll(zipped)
			e2e.Must(t, err)
		}
		for _, marker := range []string{"// BEGIN SOLUTION", "// BEGIN HIDDEN TESTS"} {
			if bytes.Contains(content, []byte(marker)) {
				t.Errorf("%s has %s", name, marker)
			}
		}
	}
	for _, path := range tab.Glob(t, "homework/*.ipynb") {
		handout, err := homework.ForStudents(tab.Read(t, path))
		e2e.Must(t, err)
		e2e.Must(t, homework.AskForID(handout))
		for _, folder := range []string{".", "lite/files"} {
			for i, c := range tab.Read(t, dir, folder, filepath.Base(path)).Cells {
				if len(c.Outputs) > 0 || c.Type == nb.Code && c.Source != handout.Cells[i].Source {
					t.Errorf("cell %d of %s in %s is not the students' version:\n%s", i+1, filepath.Base(path), folder, c.Source)
				}
			}
		}
	}
	for _, path := range slices.Concat(tab.Glob(t, "*.ipynb"), tab.Glob(t, "homework/*.ipynb")) {
		name := filepath.Base(path)
		e2e.WantText(t, string(files[strings.TrimSuffix(name, "ipynb")+"html"]), `href="lite/lab/index.html?path=`+name+`"`)
		for i, c := range tab.Read(t, dir, "lite/files", name).Cells {
			if c.Tagged("predict") && len(c.Outputs) > 0 {
				t.Errorf("cell %d of %s shows what the student is to predict", i+1, name)
			}
		}
	}
	e2e.WantText(t, string(files["index.html"]), "Your work lives in this browser", "Download", "afresh")
}

func TestVisits(t *testing.T) {
	browsertest.Require(t)
	dir := tab.WholeCourse(t)
	site, profile := tab.Serve(t, dir), chromedp.UserDataDir(t.TempDir())
	const work = "6 * 7"

	page := browsertest.New(t, profile)
	l := tab.NewLab(t, page)
	site.Refused.Store("/parts/link-")
	page.Open(site.URL + "01-the-update-rule.html")
	page.Click(`a[href^="lite/"]`)
	l.Await(tab.FirstLesson)
	page.WaitText(".jp-Notification-Toast-error", "Could not fetch Go (the site answered 404)")
	l.Want(work, "Could not fetch Go")
	site.Refused.Store("")
	page.Click(".jp-Notification-Toast-error .jp-toast-button")
	l.Want(work, "42")
	page.Wait(`!document.querySelector(".jp-Notification-Toast-error, .jp-Notification-Toast-in-progress")`)
	l.AwaitSaved()
	e2e.Must(t, chromedp.Cancel(page.Context()))

	l = tab.NewLab(t, browsertest.New(t, profile))
	site.Sent.Store(0)
	l.Visit(site.URL, tab.FirstLesson)
	if last := l.Finish(); last.Source != work || course.Text(last) != "42\n" {
		t.Errorf("after a restart of the browser the last cell is %q, with %q", last.Source, course.Text(last))
	}
	l.Want("widgets.Scatter(data.AND())", "4 points")
	if sent := site.Sent.Load(); sent > 1_000_000 {
		t.Errorf("the second visit fetched %d bytes", sent)
	}
	l.AwaitSaved()

	site.Compiler.Lock()
	defer site.Compiler.Unlock()
	l.Visit(site.OtherURL, tab.FirstLesson)
	if got, want := len(l.Notebook().Cells), len(tab.Read(t, dir, tab.FirstLesson).Cells); got != want {
		t.Errorf("another site on the host has a lesson of %d cells, not the published %d", got, want)
	}
	l.Wait(`/Fetching Go: [\d.]+ of [\d.]+ MB/.test(document.querySelector(".jp-toast-message").textContent)`)
}
