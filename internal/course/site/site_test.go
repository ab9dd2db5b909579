package site

import (
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestPagesOnAPhoneAndInTheDark(t *testing.T) {
	browsertest.Require(t)
	env, dir := testenv.Get(t), t.TempDir()
	var pages []Page
	for _, name := range []string{"start", "02-separability-and-margin", "03-novikoffs-proof", "04-exploring-gamma-and-r"} {
		n, err := nb.ReadFile(filepath.Join(env.Checkout, "notebooks", name+".ipynb"))
		e2e.Must(t, err)
		pages = append(pages, Page{Name: name, Notebook: n, Live: "lite/lab/index.html?path=" + name + ".ipynb"})
	}
	e2e.Must(t, Write(t.Context(), env.Install, dir, pages, nil))

	page := browsertest.New(t)
	page.OpenFile(filepath.Join(dir, "03-novikoffs-proof.html"))
	const derivation = `document.querySelector("#cell-id\\=ceiling mjx-container[display]")`
	const table = `document.querySelector("#cell-id\\=cosine-check .jp-RenderedText pre")`
	page.Wait(derivation)
	if page.Count(`.novikoff-predict:not([open]) .jp-RenderedText`) == 0 {
		t.Error("no prediction is folded")
	}
	if own := page.Count(`.jp-RenderedMarkdown a[href="start.html"]`); own > 0 || page.Count(`.novikoff-nav a[href^="lite/"]`) != 2 {
		t.Errorf("want one row of links above and one below; the lesson has %d of its own", own)
	}
	page.Eval(`document.querySelectorAll(".novikoff-predict > summary").forEach(s => s.click())`, nil)
	sizes := func() (s [3]float64) {
		page.Settle()
		page.Eval(`[`+derivation+`.firstChild.getBoundingClientRect().width, `+table+`.clientHeight, document.querySelector("nav").clientHeight]`, &s)
		return s
	}
	wide := sizes()
	e2e.Screenshot(page, "page-wide")

	page.Resize(390, 800)
	page.SetDark(true)
	if narrow := sizes(); narrow != wide {
		t.Errorf("the derivation's width, and the heights of the table and the links, went from %v to %v", wide, narrow)
	}
	for _, claim := range []string{
		`document.documentElement.scrollWidth <= 390`,
		`[...document.querySelectorAll(".jp-Cell p")].every(p => p.getBoundingClientRect().right <= 390)`,
		`[` + derivation + `, ` + table + `].every(e => (e.scrollLeft = 20, e.scrollLeft > 0))`,
		`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 50`,
		`getComputedStyle(document.querySelector("h1")).color.match(/\d+/)[0] > 200`,
	} {
		if page.Number("+("+claim+")") != 1 {
			t.Errorf("not so: %s", claim)
		}
	}
	page.Eval(derivation+`.scrollIntoView()`, nil)
	e2e.Screenshot(page, "page-phone")
	page.CheckClean()
}
