//go:build slow

package work

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
)

func TestTheLimitsOfTheStorage(t *testing.T) {
	site := newSite(t)
	me := arrive(t, browsertest.New(t), site, homework)
	me.Write(indexOf(me.Notebook(), "score-answer"), "// my answer")
	me.save()

	me.step(t, "the budget", func(t *testing.T, s student) {
		for _, word := range []string{"oldest", "older", "newer", "newest"} {
			s.Upload("large.ipynb", []byte(fileOf(t, notebook(word+strings.Repeat(".", 4e6)))))
		}
		versions := s.versions()
		if len(versions) != 2 || !strings.Contains(versions[0], "newer.") || !strings.Contains(versions[1], "older.") {
			t.Errorf("of three versions of 4 MB, there remain %.70q", versions)
		}
	})

	me.step(t, "erase everything", func(t *testing.T, s student) {
		s.OpenNotebook(homework)
		s.start("novikoff:versions")
		s.press("Erase everything…")
		s.page.WaitFor(".jp-ClearData-dialog")
		s.Write(indexOf(s.Notebook(), "score-answer"), "// my answer, not saved")
		s.press("Clear")
		s.Wait("window.student === undefined && window.jupyterapp !== undefined")
		s.visit(site, homework)
		if versions := s.versions(); len(versions) > 0 || strings.Contains(s.text("student.screen()"), "my answer") {
			t.Errorf("work is left, with the versions %.70q", versions)
		}
	})
}

func TestAFullStorageSaysSo(t *testing.T) {
	site, p := newSite(t), browsertest.New(t)
	limit := func(bytes float64) {
		origin, _, _ := strings.Cut(site.URL, "/~")
		_, err := chromedp.Call(p.Context(), storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: &bytes})
		e2e.Must(t, err)
	}
	limit(10_000) // less than the homework
	s := arrive(t, p, site, homework)
	s.Write(indexOf(s.Notebook(), "score-answer"), "// not saved")
	p.WaitText(notes, "storage is full")
	s.wantNoDialog()
	e2e.Screenshot(p, "work-full")
	e2e.WantText(t, string(p.Download(homework, func() { s.start("docmanager:download") })), "// not saved")
	limit(1e9)
	s.Wait(`!document.querySelector(".novikoff-about-unsaved")`)
}

func TestABrowserWithNoStorageSaysSo(t *testing.T) {
	site, p := newSite(t), browsertest.New(t)
	_, err := chromedp.Call(p.Context(), page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError") }})`})
	e2e.Must(t, err)
	s := arrive(t, p, site, homework)
	p.WaitText(notes, "store nothing")
	s.Write(indexOf(s.Notebook(), "score-answer"), "// my answer")
	e2e.WantText(t, string(p.Download(homework, func() { s.press("Download") })), "// my answer")
}
