package fairtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// want is a row of grades.csv. Each text must be part of its cell, and "" means an empty cell.
type want struct {
	total, note, review string
	answers             map[string][]string
}

func (w want) check(t *testing.T, b gradebookOf, student string) {
	t.Helper()
	row := b.grades[student]
	if row["total"] != w.total {
		t.Errorf("%s has %q points, want %s: %v", student, row["total"], w.total, row)
	}
	note, _, _ := strings.Cut(row["note"], " written answer")
	expectIn(t, student+"'s note", strings.TrimRight(note, " 0123456789"), w.note)
	expectIn(t, student+"'s review", row["review"], w.review)
	for exercise, parts := range w.answers {
		expectIn(t, student+"'s "+exercise, b.marks[[2]string{student, exercise}], parts...)
		for _, part := range parts {
			if part != "" {
				expectIn(t, gradebook.WrittenFile, b.read(gradebook.WrittenFile), part)
			}
		}
	}
}

// Each of these notebooks lost marks for right work in 27518ab. They run in the real sandbox.
func TestOrdinaryStudentsKeepTheirMarks(t *testing.T) {
	box := openBox(t, sandbox.New)
	t.Run("hw1", func(t *testing.T) {
		all, class := map[string]want{
			"embedded-type":       {total: "20"},
			"answer-below-test":   {total: "20", note: "train is defined more than once; the one in cell 19 was used"},
			"old-attempt-below":   {total: "20", note: "score is defined more than once; the one in cell 4 was used"},
			"answer-as-markdown":  {total: "20", note: "Cell 4 is not a code cell"},
			"stray-statement":     {total: "20", note: "Cell 4 has a statement outside %% on line 10"},
			"banned-call":         {total: "8", review: "score, is-mistake, update, train: refused: cell 4 line 3: score uses perceptron.Plane"},
			"copied-written-cell": {total: "20", answers: map[string][]string{"one-update": {"answer to 7"}, "rate": {"answer to 10, in a pasted copy"}}},
		}, t.TempDir()
		for name := range all {
			check(t, os.WriteFile(filepath.Join(class, name+".ipynb"), must(os.ReadFile("testdata/hw1-"+name+".ipynb")), 0o644))
		}
		b := run(t, newGrader(t, box, "hw1"), class, t.TempDir())
		for name, w := range all {
			w.check(t, b, name)
		}
		if answer := b.marks[[2]string{"copied-written-cell", "one-update"}]; answer != "answer to 7" {
			t.Errorf("question 7 has the answer %q", answer)
		}
		summary := b.read(gradebook.SummaryFile)
		if b.ToReview != 1 || !strings.HasPrefix(b.String(), "To review:\n  banned-call:") || strings.Index(summary, "perceptron.Plane") > strings.Index(summary, "By exercise") {
			t.Errorf("the one review should head the summary:\n%s", b)
		}
	})
	for name, w := range map[string]want{
		"hw2-scaled-first":  {total: "20"},
		"hw4-unused-method": {total: "20"},
		"hw3-written-around-code": {total: "20", answers: map[string][]string{
			"compare":   {"the pocket has seen the last weights", "an experiment for part 2", "hold out a test set"},
			"why-scale": {"perceptron.Augmented", "centring does the work"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			class := t.TempDir()
			check(t, os.WriteFile(filepath.Join(class, "s1.ipynb"), must(os.ReadFile("testdata/"+name+".ipynb")), 0o644))
			w.check(t, run(t, newGrader(t, box, name[:3]), class, t.TempDir(), "s1"), "s1")
		})
	}
}

// A draft is a notebook that is being edited.
type draft struct{ *nb.Notebook }

func (d draft) index(id string) int {
	return slices.IndexFunc(d.Cells, func(c *nb.Cell) bool { return c.ID == id })
}

func (d draft) cell(id string) *nb.Cell { return d.Cells[d.index(id)] }

func (d draft) addAfter(id, cellType, source string) *nb.Cell {
	c := nb.NewCell(cellType, source)
	d.Cells = slices.Insert(d.Cells, d.index(id)+1, c)
	return c
}

func (d draft) forget() {
	for _, c := range d.Cells {
		c.ID, c.Metadata = "", nil
	}
}

const (
	pixel     = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII="
	wrongGate = "func gate() ([]float64, float64) { return []float64{1, 1, 1}, 0 }"
)

func TestEveryZeroHasEvidenceOrAReview(t *testing.T) {
	g := newGrader(t, openBox(t, sandbox.Unconfined), "hw1")
	stub := func(d draft, id string) { d.cell(id).Source = draft{g.Release}.cell(id).Source }
	seven := func(parts ...string) map[string][]string { return map[string][]string{"one-update": parts} }
	all, class := map[string]struct {
		edit func(draft)
		want
	}{
		"untouched": {func(d draft) {
			stub(d, "gate-answer")
			stub(d, "one-update")
			d.addAfter("intro-text", nb.Markdown, "Ann One, 3 May")
		}, want{total: "18", answers: seven("")}},
		"wrong": {func(d draft) { d.cell("gate-answer").Source = wrongGate }, want{total: "18"}},
		"wrong, under an old tick": {func(d draft) {
			d.cell("gate-answer").Source = wrongGate + " // changed since"
			d.cell("gate").Outputs = []*nb.Output{{Type: nb.Stream, Name: "stdout", Text: "✓ gate\n"}}
		}, want{total: "18", review: "gate: the notebook shows ✓"}},
		"in a new code cell": {func(d draft) {
			stub(d, "one-update")
			d.addAfter("one-update", nb.Code, "It changes by eta times the product")
		}, want{total: "20", answers: seven("It changes by eta")}},
		"respelt, with no metadata": {func(d draft) {
			d.cell("one-update-text").Source = strings.Replace(d.cell("one-update-text").Source, "other points", "otehr points", 1)
			d.forget()
		}, want{total: "20", note: "lost their nbgrader metadata", answers: seven("About one-update")}},
		"typed into the question": {func(d draft) {
			stub(d, "one-update")
			d.cell("one-update-text").Source += "\n\nNo"
		}, want{total: "20", answers: seven("No")}},
		"a picture and a figure": {func(d draft) {
			d.cell("one-update").Source = "![image.png](attachment:image.png)"
			d.cell("one-update").Attach("image.png", "image/png", pixel)
			d.addAfter("one-update", nb.Code, "%%\nplot()").Outputs = []*nb.Output{
				{Type: nb.Stream, Name: "stdout", Text: "printed 42"},
				{Type: nb.DisplayData, Data: map[string]any{"text/html": `<figure><img src="data:image/svg+xml;base64,PHN2Zy8+"><script>turnLive()</script></figure>`}},
			}
		}, want{total: "20", answers: seven("plot()")}},
		"above the first question": {func(d draft) {
			stub(d, "one-update")
			d.addAfter("intro-text", nb.Markdown, strings.Repeat("Misplaced thoughts. ", 5))
		}, want{total: "20", review: "one-update: not answered, but cell 2 has writing"}},
		"at the very end": {func(d draft) {
			stub(d, "one-update")
			d.addAfter("rate", nb.Markdown, "**Question 7.** It hurts the other class.")
		}, want{total: "20", review: "one-update: not answered, but cell 35, under another question"}},
		"a deleted answer": {func(d draft) { d.Cells = slices.Delete(d.Cells, d.index("rate"), len(d.Cells)) }, want{total: "20", review: "rate: no answer was found"}},
		"a misspelt name": {func(d draft) {
			stub(d, "gate-answer")
			d.addAfter("gate-answer", nb.Code, "func Gate() {}")
		}, want{total: "18", review: "gate: the answer is as handed out"}},
		"a compile error": {func(d draft) { d.cell("gate-answer").Source = "func gate() int { return x }" }, want{total: "18", review: "gate: does not compile"}},
		"right only in the middle": {func(d draft) {
			d.addAfter("gate", nb.Code, wrongGate+" // again")
			d.addAfter("gate", nb.Code, d.cell("gate-answer").Source)
			d.cell("gate-answer").Source = wrongGate
		}, want{total: "18", note: "gate is defined more than once", review: "gate: failed, but the gate of cell 24 was not tried"}},
		"one answer above and one below": {func(d draft) {
			d.addAfter("rate", nb.Code, d.cell("train-answer").Source)
			d.cell("train-answer").Source = strings.Replace(d.cell("train-answer").Source, "count++", "count--", 1)
			d.addAfter("score", nb.Code, "func score(w []float64, b float64, x []float64) float64 { return b }")
		}, want{total: "20", note: "train is defined more than once; the one in cell 36 was used"}},
		"fenced in Markdown, among statements": {func(d draft) {
			c := d.cell("gate-answer")
			c.Type, c.Source = nb.Markdown, "```go\nx := 1\n"+strings.Replace(c.Source, "%%", "fmt.Println(x)\n%%", 1)+"\n```"
			d.forget()
		}, want{total: "20", note: "Cell 22 is not a code cell"}},
		"typed into the test": {func(d draft) {
			d.cell("gate").Source = d.cell("gate-answer").Source
			stub(d, "gate-answer")
		}, want{total: "20", note: "gate is defined more than once"}},
	}, t.TempDir()
	for name, c := range all {
		d := draft{solved(g.Homework, func(id string) string { return "About " + id })}
		c.edit(d)
		check(t, d.WriteFile(filepath.Join(class, name+".ipynb")))
	}
	check(t, os.WriteFile(filepath.Join(class, "torn.ipynb"), []byte(`{"cells": [`), 0o644))
	b := run(t, g, class, t.TempDir())
	for name, c := range all {
		c.check(t, b, name)
	}
	want{total: "0", note: "Not a notebook", review: "No test was run on torn.ipynb (corrupt)"}.check(t, b, "torn")

	written, feedback := b.read(gradebook.WrittenFile), b.read("feedback/a picture and a figure.html")
	for _, page := range []string{written, feedback} {
		expectIn(t, "a page", page, "data:image/png;base64,"+pixel, "data:image/svg+xml;base64,PHN2Zy8+", "printed 42", "7. What one update does to the other points")
		if strings.Contains(page, "SOLUTION") || strings.Contains(page, "turnLive") || strings.Contains(page, assign.TextStub) {
			t.Error("a page shows a marker, a stub or a script")
		}
	}
	expectIn(t, gradebook.WrittenFile, written, "Misplaced thoughts", "func Gate() {}")
}

func TestTheCommandEndsOnTheReviewsAndDrawsFormulas(t *testing.T) {
	env, dir := testenv.GetGo(t), released(t, "hw1")
	path, class, out := filepath.Join(dir, "hw1-update-rule.ipynb"), t.TempDir(), t.TempDir()
	handIn(t, must(grade.Load(path)), filepath.Join(class, "s1.ipynb"), `By $\frac{R}{\gamma}$.`, "")
	for _, want := range []string{"Nothing to review.", "1 submission to review"} {
		lines := strings.Split(strings.TrimSpace(env.Run(t, "grade", path, class, "--out", out, "--no-sandbox")), "\n")
		expectIn(t, "the last line", lines[len(lines)-1], want)
		check(t, os.WriteFile(filepath.Join(class, "s2.ipynb"), must(os.ReadFile("testdata/hw1-banned-call.ipynb")), 0o644))
	}
	expectIn(t, "the feedback", gradebookOf{dir: out}.read("feedback/s1.html"), "<mfrac><mi>R</mi><mi>γ</mi></mfrac>")
}
