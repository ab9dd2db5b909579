package work

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/e2e/tab"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// handIn presses the button, and returns the dialog's text and the file that it downloads.
func (s student) handIn(name string, tests int) (report string, file []byte) {
	s.page.Click(e2e.Shown + ".novikoff-hand-in")
	for done := range tests { // one wait for each, since each wait has a limit
		s.Wait(fmt.Sprintf(`lab.dialog().match(/✓ Passed|✗ Failed/g).length > %d`, done))
	}
	s.page.WaitText(".novikoff-total", "Total")
	file = s.page.Download(name, func() { s.press("Download") })
	return s.text("lab.dialog()"), file
}

func TestGradeGivesTheTotalThatHandInShowed(t *testing.T) {
	s := arrive(t, browsertest.New(t), newSite(t), homework)
	env := testenv.GetGo(t)
	source := filepath.Join(env.Checkout, "notebooks", "homework", homework)
	solved, err := nb.ReadFile(source)
	e2e.Must(t, err)
	handout := s.Notebook()
	s.typeID("s1")
	for _, c := range solved.Cells {
		if c.Role().Solution && c.ID != "rate" {
			s.Write(indexOf(handout, c.ID), strings.NewReplacer("BEGIN SOLUTION", "", "END SOLUTION", "").Replace(c.Source))
		}
	}
	s.Write(indexOf(handout, "gate-answer"), "func gate() (w []float64, b float64) { return []float64{1, 1, 1}, -1.5 }")

	report, file := s.handIn(homework, 8)
	e2e.Screenshot(s.page, "hand-in")
	e2e.WantText(t, report, "Total: 18 of 20 points.", "Another 5 are marked later", "One written answer is blank", "Your id is s1", "6. Weights by hand✗ Failed")

	dir := t.TempDir()
	e2e.Must(t, os.WriteFile(filepath.Join(dir, "s1.ipynb"), file, 0o644))
	graded := filepath.Join(t.TempDir(), "graded")
	env.Run(t, "grade", source, dir, "--out", graded)
	rows, err := csv.NewReader(strings.NewReader(e2e.Read(t, graded, "grades.csv"))).ReadAll()
	e2e.Must(t, err)
	if total, err := strconv.ParseFloat(rows[1][slices.Index(rows[0], "total")], 64); err != nil || total != 18 {
		t.Errorf("grade wrote %q", rows)
	}
}

func TestHandInInJupyterLab(t *testing.T) {
	graded := func(id, cellType, source string) *nb.Cell {
		c := nb.NewCell(cellType, source)
		c.Metadata["nbgrader"] = map[string]any{"grade_id": id, "grade": true, "points": 1.5, "solution": cellType == nb.Markdown}
		return c
	}
	answer := nb.NewCell(nb.Code, "func one() int { return 1 }\nfunc broken() int { return }")
	answer.Metadata["nbgrader"] = map[string]any{"grade_id": "answer", "solution": true}
	dir := t.TempDir()
	e2e.Must(t, nb.New(nb.NewCell(nb.Code, `const student = "" // novikoff:student`), answer,
		graded("first", nb.Code, "%%\nbroken()"), graded("second", nb.Code, "%%\nif one() != 1 { panic(one()) }"), graded("essay", nb.Markdown, ""),
	).WriteFile(filepath.Join(dir, "small.ipynb")))
	l, page := tab.Local(t, dir, "small.ipynb")
	s := student{l, page}
	s.prepare()
	s.Write(4, "Typed a moment ago.")
	report, file := s.handIn("small.ipynb", 2)
	e2e.Screenshot(page, "hand-in-local")
	e2e.WantText(t, report, "Total: 1.5 of 3 points.", "first✗ Failed", "not enough return values", "You have not typed your id")
	e2e.WantText(t, string(file), "Typed a moment ago.")
}
