//go:build slow

package handout

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Every secret has the word "quince" in it, in a name, a comment or a string that the solution uses.
const secret = "quince"

func ownAssignment() []*nb.Cell {
	note := e2e.Markdown("Tell them about the quince.")
	note.Metadata["slideshow"] = map[string]any{"slide_type": "notes"}
	return []*nb.Cell{
		e2e.Markdown("# Losses"), note,
		e2e.Code("const seed = 0 // novikoff:seed\n\nvar mine = float64(2 + seed)"),
		e2e.Markdown("## 1. The hinge"),
		e2e.Code(`// novikoff:exercise 2
// hinge returns the hinge loss of a score with the label y.
func hinge(score, y float64) float64 { return max(0, quinceMargin-y*score) }

var quinceMargin = float64(len("quince") - 5)

// novikoff:cases
func quinceCases(r *rand.Rand, try func(score, y float64) float64) {
	for range 100 {
		try(float64(r.IntN(17)-8)/4, float64(2*r.IntN(2)-1))
	}
}

// novikoff:wrong The hinge starts at a margin of 1, not 0.
func perceptronLoss(score, y float64) float64 { return max(0, -y*score) } // quince`),
		e2e.Markdown("## 2. Your own length"),
		e2e.Code("%%\nfmt.Println(\"x =\", mine)"),
		e2e.Code(`// novikoff:exercise 3
func length() float64 { return math.Hypot(quinceMargin, mine) }

// novikoff:wrong Count the constant input too.
func oneForgotten() float64 { return math.Sqrt(mine) }`),
		e2e.Markdown("## 3. No loss"),
		e2e.Code(`// novikoff:exercise 1
// novikoff:without perceptron
func safe() (w, b float64) { return float64(len("quince")), 0 }

// novikoff:judge
func judgeSafe(answer func() (w, b float64)) error {
	if w, b := answer(); !(w+b >= 1 && w-b >= 1) {
		return errors.New("One of the points 1 and −1 has a loss.")
	}
	return nil
}`),
		e2e.Markdown("<!-- novikoff:question 3 -->\n## 4. The order\nWhy does it not matter?\n<!-- novikoff:answer -->\nA quince.\n- +3 Names the quince"),
		e2e.Markdown("<!-- novikoff:question 2 rate -->\n## 5. The rate\nAnd why does this not?\n<!-- novikoff:answer -->\nAnother quince.\n- +2 Scales the quince"),
	}
}

func TestAnAssignmentOfOnesOwnIsSecretAndHelpful(t *testing.T) {
	browsertest.Require(t)
	env, dir := tab.Publisher(t), t.TempDir()
	in := func(path ...string) string { return filepath.Join(dir, filepath.Join(path...)) }
	cells, lines := ownAssignment(), 0
	for _, c := range cells {
		if c.Type == nb.Code {
			lines += 1 + strings.Count(c.Source, "\n")
		}
	}
	if lines >= 50 {
		t.Errorf("three exercises and two proofs take %d lines of Go", lines)
	}
	source := e2e.Notebook(t, dir, "own", cells...)
	e2e.WantText(t, env.Run(t, "assign", source, "--one-copy", "--out", in("out", "release")), "hinge: 2 points", "in 256 versions", "Handed out: judgeSafe", "rate: 2 points")
	// The site gets the handout, and by mistake also the instructor's copy.
	env.Run(t, "publish", "--out", in("out", "site"), in("out", "release", "own.ipynb"), e2e.Notebook(t, dir, "mine", ownAssignment()...))
	wantInNoFile(t, in("out"), secret, "notebooks/check/hw5")

	site, page := tab.Serve(t, in("out", "site")), browsertest.New(t)
	l := tab.NewLab(t, page)
	l.Visit(site.URL, "own.ipynb")
	handout := l.Notebook()
	indexOf := func(id string) int {
		return slices.IndexFunc(handout.Cells, func(c *nb.Cell) bool { return c.Role().ID == id })
	}
	write := func(id, old, text string) {
		l.Write(indexOf(id), strings.Replace(handout.Cells[indexOf(id)].Source, old, text, 1))
	}
	const stub = `panic("not implemented")`
	write("novikoff-student", `""`, `"ada"`)
	write("hinge-answer", stub, "return math.Max(0, -score*y)")
	e2e.WantText(t, l.RunAll().Cells[indexOf("hinge-answer")].Printed("stdout"), "expected  1", "Likely cause: perceptron loss.", "The hinge starts at a margin of 1")
	e2e.Screenshot(page, "one-cell-hint")

	write("hinge-answer", stub, "return math.Max(0, 1-score*y)")
	write("length-answer", stub, "return math.Round(100*math.Sqrt(1+mine*mine)*100) / 10000")
	write("safe-answer", stub, "return 1, 0")
	solved := l.RunAll()
	for _, id := range []string{"hinge", "length", "safe"} {
		e2e.WantText(t, solved.Cells[indexOf(id)].Printed("stdout"), "✓ "+id)
	}
	page.Click(e2e.Shown + ".novikoff-hand-in")
	page.WaitText(".novikoff-total", "Total: 6 of 6 points")
	page.CheckClean()

	e2e.Must(t, os.MkdirAll(in("handed in"), 0o755))
	e2e.Must(t, solved.WriteFile(in("handed in", "ada.ipynb")))
	e2e.Must(t, os.WriteFile(in("roster.txt"), []byte("ada\n"), 0o644))
	e2e.WantText(t, env.Run(t, "grade", source, in("handed in"), "--roster", in("roster.txt"), "--out", in("marks")), "ada: 3 of 3 tests passed")
	e2e.WantText(t, e2e.Read(t, in("marks", "grades.csv")), "hinge,length,safe,question-1,rate", "\nada,6,")
	wantInNoFile(t, in("marks", "feedback"), secret)
}

var packedRecord = regexp.MustCompile(`"1:([\w+/]+)`)

// wantInNoFile also looks inside compressed files, and inside a handout's records.
func wantInNoFile(t *testing.T, dir string, texts ...string) {
	files := 0
	e2e.Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if unzipped, notZipped := gzip.NewReader(bytes.NewReader(content)); err == nil && notZipped == nil {
			content, err = io.ReadAll(unzipped)
		}
		for _, match := range packedRecord.FindAllSubmatch(content, -1) {
			content, _ = base64.RawStdEncoding.AppendDecode(content, match[1])
		}
		for _, text := range texts {
			if bytes.Contains(content, []byte(text)) {
				t.Errorf("%s holds %q", path, text)
			}
		}
		files++
		return err
	}))
	if files == 0 {
		t.Errorf("%s has no files", dir)
	}
}
