package assign

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func newCell(cellType, id, flags, source string) *nb.Cell {
	meta := map[string]any{"grade_id": id, "points": 1}
	for _, flag := range strings.Fields(flags) {
		meta[flag] = true
	}
	c := nb.NewCell(cellType, source)
	c.Metadata["nbgrader"] = meta
	return c
}

func homework() *nb.Notebook {
	n := nb.New(
		newCell(nb.Code, "given", "locked", "const seed = 0 // novikoff:seed"),
		newCell(nb.Code, "answer", "solution", "func f() int {\n\t// BEGIN SOLUTION\n\treturn SECRET\n\t// END SOLUTION\n}"),
		newCell(nb.Code, "test", "grade", "%%\nf()\n// BEGIN HIDDEN TESTS\nSECRET\n// END HIDDEN TESTS"),
		newCell(nb.Markdown, "why", "solution grade", "SECRET"),
		newCell(nb.Markdown, "task", "task", "Draw it.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="),
	)
	n.Cells[1].Outputs = []*nb.Output{{Type: nb.Stream, Name: "stdout", Text: "SECRET"}}
	return n
}

func TestReleaseRemovesAllSecrets(t *testing.T) {
	content, _ := homework().Marshal()
	withPicture := strings.Replace(string(content), `"cell_type": "markdown",`, `"attachments": {"p.png": {"image/png": "SECRET"}}, "cell_type": "markdown",`, 1)
	source, err := nb.Parse([]byte(withPicture))
	if err != nil {
		t.Fatal(err)
	}
	source.Cells[3].Source += " ![](attachment:p.png)"
	release, err := Release(source)
	if err != nil {
		t.Fatal(err)
	}
	if content, _ := release.Marshal(); strings.Contains(string(content), "SECRET") {
		t.Errorf("a secret is left:\n%s", content)
	}
	for i, want := range []string{
		"const seed = 0 // novikoff:seed",
		"func f() int {\n\t// YOUR CODE HERE\n\tpanic(\"not implemented\")\n}",
		"%%\nf()", "YOUR ANSWER HERE", "Draw it.",
	} {
		if got := release.Cells[i].Source; got != want {
			t.Errorf("cell %d = %q, want %q", i+1, got, want)
		}
	}
	if release.Cells[2].Metadata["editable"] != false || release.Cells[1].Metadata["editable"] != nil {
		t.Error("the test should be read-only and the answer editable")
	}
	if !HoldsSolutions(source) || HoldsSolutions(release) {
		t.Error("the source should keep its solutions, and the release have none")
	}
}

func TestATestCellRepeatsTheBansOfItsAnswer(t *testing.T) {
	source := homework()
	source.Cells[1].Source = "// novikoff:without perceptron\n//novikoff:without data.Iris, sort\n" + source.Cells[1].Source
	source.Cells = append(source.Cells, newCell(nb.Code, "free", "solution", ""), newCell(nb.Code, "free-test", "grade", "%%\ng()"))
	release, err := Release(source)
	if err != nil {
		t.Fatal(err)
	}
	if banned, free := release.Cells[2].Source, release.Cells[6].Source; banned != "%%\n// novikoff:without perceptron data.Iris sort\nf()" || free != "%%\ng()" {
		t.Errorf("the test cells are %q and %q", banned, free)
	}
}

func TestReleaseRefusesWhatWouldLeak(t *testing.T) {
	for want, c := range map[string]*nb.Cell{
		"has no END SOLUTION":      newCell(nb.Code, "x", "solution", "// BEGIN SOLUTION\n1"),
		"has no BEGIN HIDDEN":      newCell(nb.Code, "x", "grade", "1\n// END HIDDEN TESTS"),
		"a second BEGIN":           newCell(nb.Code, "x", "solution", "// BEGIN SOLUTION\n// BEGIN SOLUTION"),
		"not an answer cell":       nb.NewCell(nb.Code, "// BEGIN SOLUTION\n// END SOLUTION"),
		"not a test cell":          nb.NewCell(nb.Code, "// BEGIN HIDDEN TESTS\n// END HIDDEN TESTS"),
		"the same grade_id":        newCell(nb.Code, "test", "grade", ""),
		"no grade_id":              newCell(nb.Code, "", "grade", ""),
		"seed line must appear":    newCell(nb.Code, "x", "locked", "var seed = 0 // novikoff:seed"),
		"attached picture in its ": newCell(nb.Markdown, "x", "solution", "![](attachment:a)\nBEGIN SOLUTION\n![](attachment:b)\nEND SOLUTION"),
	} {
		source := homework()
		source.Cells = append(source.Cells, c)
		if _, err := Release(source); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "6") {
			t.Errorf("error %v, want %q in cell 6", err, want)
		}
	}
}

func TestWriteGivesOwnSeedsAndNeverOverwrites(t *testing.T) {
	release, _ := Release(homework())
	dir, class := t.TempDir(), roster.Roster{{ID: "s1"}, {ID: "s2"}}
	for range 2 { // the second time changes nothing, so it is allowed
		if err := Write(release, dir, "hw.ipynb", class); err != nil {
			t.Fatal(err)
		}
	}
	for _, s := range class {
		n, err := nb.ReadFile(filepath.Join(dir, s.ID, "hw.ipynb"))
		if err != nil {
			t.Fatal(err)
		}
		if seed, _ := Seed(n); seed != roster.Seed(s.ID) {
			t.Errorf("%s has seed %d, want %d", s.ID, seed, roster.Seed(s.ID))
		}
	}
	edited := filepath.Join(dir, "s2", "hw.ipynb")
	if err := os.WriteFile(edited, []byte("work"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := Write(release, dir, "hw.ipynb", class)
	if kept, _ := os.ReadFile(edited); err == nil || string(kept) != "work" {
		t.Errorf("error %v, file %q; want an error and the file untouched", err, kept)
	}
}

func TestOneCopy(t *testing.T) {
	release, _ := Release(homework())
	oneCopy, _ := release.Clone()
	if err := AskForID(oneCopy); err != nil {
		t.Fatal(err)
	}
	c := oneCopy.Cells[0]
	if _, ok := Seed(oneCopy); ok || c.Metadata["editable"] != nil || !strings.Contains(c.Source, "\n"+`const student = "" // novikoff:student`) || HoldsSecrets(oneCopy) {
		t.Errorf("want an editable line for the id, no seed yet and no secret: %+v", c)
	}
	if !strings.HasSuffix(c.Source, idPrompt+blankID+showID) || oneCopy.Cells[1].Metadata["editable"] != false {
		t.Errorf("the id's cell should print the id, and the seed's stay locked: %q", c.Source)
	}
	blank := c.Source
	for _, line := range []string{`const student = "s1" // novikoff:student`, `const student=" S1 "`, "var student = `s1` // me"} {
		c.Source = strings.Replace(blank, `const student = "" // novikoff:student`, line, 1)
		if seed, ok := Seed(oneCopy); !ok || seed != roster.Seed("s1") {
			t.Errorf("%s gives the seed %d", line, seed)
		}
		if got, want := WithSeed(oneCopy.Cells[1].Source, 5), WithSeed(release.Cells[0].Source, 5); got != want {
			t.Errorf("%s is graded as %q, want %q", line, got, want)
		}
	}
	for want, code := range map[string]string{
		"write var": "const twice = 2 * seed", "rename yours": "type student struct{}", "uint64(seed)": "%%\nrand.NewPCG(1, seed)",
	} {
		release, _ := Release(homework())
		release.Cells = append(release.Cells, nb.NewCell(nb.Code, code))
		if err := AskForID(release); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", code, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	source := homework()
	source.Cells[0].Metadata["nbgrader"].(map[string]any)["points"] = 0
	source.Cells[1].Source = "func f() int { return SECRET }"
	got := Warnings(source)
	if len(got) != 2 || !strings.Contains(got[0], "cell 2 (answer) is an answer cell with no solution markers") || !strings.Contains(got[1], `cell 2 (answer) has points without "grade"`) {
		t.Errorf("warnings: %q", got)
	}
	shipped, _ := filepath.Glob("../../../notebooks/homework/*.ipynb")
	for _, path := range shipped {
		n, err := nb.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		release, err := handOut(n)
		if err = errors.Join(err, AskForID(release)); err != nil || Warnings(n) != nil || !HoldsSecrets(n) || HoldsSecrets(release) {
			t.Errorf("%s: error %v, warnings %q", path, err, Warnings(n))
		}
	}
}

func TestDataGoesBesideEachCopy(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "points.csv")
	if err := os.WriteFile(path, []byte("1,2"), 0o644); err != nil {
		t.Fatal(err)
	}
	release, _ := Release(homework())
	data, err := ReadData([]string{path}, "hw.ipynb")
	ListData(release, data)
	if err := errors.Join(err, Write(release, dir, "hw.ipynb", roster.Roster{{ID: "s1"}}, data...)); err != nil {
		t.Fatal(err)
	}
	n, err := nb.ReadFile(filepath.Join(dir, "s1", "hw.ipynb"))
	if content, _ := os.ReadFile(filepath.Join(dir, "s1", "points.csv")); err != nil || string(content) != "1,2" || !slices.Equal(DataNames(n), []string{"points.csv"}) {
		t.Errorf("error %v, data %q", err, content)
	}
	for want, paths := range map[string][]string{"already has a file": {path, path}, "is not a file": {dir}, "--data: ": {path + "x"}} {
		if _, err := ReadData(paths, "hw.ipynb"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	if release.Metadata[dataKey] = []any{"../x", "/x", "a/b", "", 1}; DataNames(release) != nil {
		t.Errorf("names that lead elsewhere: %q", DataNames(release))
	}
}
