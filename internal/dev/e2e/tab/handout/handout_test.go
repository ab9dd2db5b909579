//go:build slow

package handout

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// An instructor publishes a handout, and again while a student is at work on it.
func TestHomeworkFromHandoutToFullMarks(t *testing.T) {
	browsertest.Require(t)
	env, dir := tab.Publisher(t), t.TempDir()
	in := func(path ...string) string { return filepath.Join(dir, filepath.Join(path...)) }
	source := tab.Glob(t, "homework/hw1*.ipynb")[0]
	name := filepath.Base(source)
	e2e.Must(t, os.WriteFile(in("given.csv"), []byte("caf\xe9"), 0o644))
	e2e.Must(t, os.WriteFile(in("roster.txt"), []byte("ada\n"), 0o644))
	env.Run(t, "assign", source, "--one-copy", "--data", in("given.csv"), "--out", in("release"))
	env.Run(t, "publish", "--out", in("site"), in("release", name))

	site, page := tab.Serve(t, in("site")), browsertest.New(t)
	l := tab.NewLab(t, page)
	l.Visit(site.URL, name)
	solution := tab.Read(t, source)
	for i, c := range l.Notebook().Cells {
		answer := slices.IndexFunc(solution.Cells, func(s *nb.Cell) bool { return s.ID == c.ID && strings.Contains(c.Source, "YOUR CODE HERE") })
		if answer >= 0 {
			l.Write(i, strings.NewReplacer("// BEGIN SOLUTION", "", "// END SOLUTION", "").Replace(solution.Cells[answer].Source))
		} else if strings.Contains(c.Source, "novikoff:student") {
			l.Write(i, strings.Replace(c.Source, `student = ""`, `student = "ada"`, 1))
		}
	}
	l.AwaitSaved()

	extra := e2e.Notebook(t, dir, "extra", e2e.Code("%%\nfmt.Println(adler32.Checksum(nil))"))
	env.Run(t, "publish", "--out", in("site"), in("release", name), extra)
	l.Visit(site.URL, name)
	e2e.Must(t, jupyter.Failure(l.RunAll()))

	_, err := chromedp.CallBrowser(page.Context(), cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: in("handed in")})
	e2e.Must(t, err)
	page.Click(".lm-MenuBar-item:nth-child(1)")
	page.Click(`.lm-Menu-item[data-command="docmanager:download"]`)
	e2e.Await(t, "the download", func() bool { _, err := os.Stat(in("handed in", name)); return err == nil })
	env.Run(t, "grade", source, in("handed in"), "--roster", in("roster.txt"), "--out", in("marks"))
	full := 0.0 // written answers wait for the instructor
	for _, c := range solution.Cells {
		if role := c.Role(); role.IsTest() {
			full += role.Points
		}
	}
	e2e.WantText(t, e2e.Read(t, in("marks", "grades.csv")), fmt.Sprintf("\nada,%g,", full))

	l.Want(`fmt.Sprintf("%q %d", data.Must(os.ReadFile("given.csv")), adler32.Checksum(nil))`, `"caf\xe9" 1`)
	page.CheckClean()
}
