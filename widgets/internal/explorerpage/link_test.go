package explorerpage_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// newSite writes explore.html, and beside it a lesson with one figure. It returns the folder.
func newSite(t *testing.T, figure *widgets.Figure) string {
	dir := t.TempDir()
	var explore bytes.Buffer
	e2e.Must(t, widgets.WriteExplorePage(t.Context(), &explore))
	e2e.Must(t, os.WriteFile(filepath.Join(dir, "explore.html"), explore.Bytes(), 0o644))
	lesson := (&widgets.Page{}).AddHTML(`<meta name="novikoff-explore" content="explore.html">`).Add(figure)
	e2e.Must(t, lesson.Save(filepath.Join(dir, "lesson.html")))
	return dir
}

const exactNumbers = `["gamma", "r", "bound", "mistakes"].map(id => document.getElementById(id).title).join(" ")`

func (e explorer) numbers() (numbers string) {
	e.Eval(exactNumbers, &numbers)
	return numbers
}

func (e explorer) copyLink() string {
	e.t.Helper()
	e.button("Copy link")
	e.WaitText("#copied", "The link holds")
	return e.value("#cell textarea")
}

func fragmentOf(content string) string {
	return "#v1." + base64.RawURLEncoding.EncodeToString(assets.Gzip([]byte(content), gzip.BestSpeed))
}

func TestLinksAndTables(t *testing.T) {
	page := newBrowser(t)
	set := irisPetals().WithFeatures("</script><b>", "ширина").WithClasses("<img src=x onerror=alert(1)>", "a&b")
	dir := newSite(t, widgets.Explorer(set, perceptron.Trainer{Order: perceptron.Reshuffled(1<<60 + 1), Rate: 0.3}))
	page.OpenFile(filepath.Join(dir, "lesson.html"))
	e := liveExplorer(t, page)
	e.enter("gamma", "0.1")
	e.enter("shift1", "-1.25")
	link, numbers := e.copyLink(), e.numbers()

	page.Open(link)
	e = liveExplorer(t, page)
	if e.numbers() != numbers || e.Count("#moving[open]") != 1 || e.value(`[data-control="shift1"] [type=text]`) != "-1.25" {
		t.Errorf("the link gives %s, not %s, or has lost the shift", e.numbers(), numbers)
	}
	if e2e.WantText(t, e.Text("#figure"), "</script><b>", "ширина", "<img src=x onerror=alert(1)> (+1)"); e.Count("#figure img") > 0 {
		t.Error("a name became markup")
	}

	// The address follows the reader, so a reload loses nothing.
	e.enter("r", "7")
	numbers = e.numbers()
	page.Wait(fmt.Sprintf("location.href != %q", link))
	page.Wait(fmt.Sprintf("location.href == %q", e.copyLink()))
	page.Reload()
	if e = liveExplorer(t, page); e.numbers() != numbers {
		t.Errorf("a reload gives %s, not %s", e.numbers(), numbers)
	}

	_, whole, _ := strings.Cut(link, "#")
	stored := strings.Fields(string(data.Must(os.ReadFile("testdata/link-v1.txt"))))
	for _, bad := range [][2]string{
		{"#" + whole[:len(whole)-9], "damaged or cut short"},
		{"#v2." + whole[3:], "a later version"},
		{"#v1." + strings.Repeat("A", 400_000), "more than a link may"},
		{fragmentOf(`{"spec":{"Points":{"X":{"length":1e9}}}}`), "settings are damaged"},
		{fragmentOf(strings.Repeat(" ", 20_000_000)), "more than a link may"},
	} {
		page.Eval(fmt.Sprintf("void (location.hash = %q)", bad[0]), nil)
		page.WaitText("#problem", bad[1])
	}
	page.Reload()
	e = liveExplorer(t, page)
	e2e.WantText(t, page.Text("#problem"), "The points below are not the link's.")
	page.Eval(fmt.Sprintf("void (location.hash = %q)", stored[0]), nil)
	if page.WaitFor("#problem:empty"); e.numbers() != strings.Join(stored[1:], " ") {
		t.Errorf("a stored link gives %s, and gave %s", e.numbers(), stored[1:])
	}

	const transfer = `(data => (%s, data))(new DataTransfer())`
	page.Eval(`void document.body.dispatchEvent(new ClipboardEvent("paste", {bubbles: true, clipboardData: `+
		fmt.Sprintf(transfer, `data.setData("text", "a\tb\tclass\n0\t0\tno\n0\t1\tno\n1\t0\tno\n1\t1\tyes\n")`)+`}))`, nil)
	e.WaitText("#table-notes", "Showing 4 of 4 rows")
	e.wantNative(data.AND(), perceptron.Trainer{})
	e.Eval(`void points.dispatchEvent(new DragEvent("drop", {bubbles: true, dataTransfer: `+
		fmt.Sprintf(transfer, `data.items.add(new File(["x;kind\n10;low\n11;mid\n12,5;top\n"], "t.csv"))`)+`}))`, nil)
	e.WaitText("#table-notes", "Showing 2 of 3 rows")
	e.Focus("#table-negative")
	page.Keys(kb.End)
	e.wantNative(data.Must(data.New([][]float64{{10}, {12.5}}, []float64{1, -1})), perceptron.Trainer{})
	e2e.Screenshot(page, "explore-table")
}
