package fairtest

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func (b gradebookOf) edit(t *testing.T, old, with string) {
	t.Helper()
	marks := b.read(gradebook.MarksFile)
	expectIn(t, gradebook.MarksFile, marks, old)
	check(t, os.WriteFile(filepath.Join(b.dir, gradebook.MarksFile), []byte(strings.Replace(marks, old, with, 1)), 0o644))
}

func (b gradebookOf) expectTotals(t *testing.T, totals map[string]string) {
	t.Helper()
	got, pages := map[string]string{}, []string{}
	for student, row := range b.grades {
		got[student], pages = row["total"], append(pages, filepath.Join(b.dir, gradebook.FeedbackDir, student+".html"))
	}
	if !maps.Equal(got, totals) || b.ToReview > 0 || strings.Contains(b.read(gradebook.MarksFile), "changed after") {
		t.Errorf("totals %v, want %v with nothing flagged:\n%s", got, totals, b)
	}
	slices.Sort(pages)
	if found := must(filepath.Glob(filepath.Join(b.dir, gradebook.FeedbackDir, "*"))); !slices.Equal(found, pages) {
		t.Errorf("pages %q, want %q", found, pages)
	}
}

// handIn saves a solved notebook, with the numbers of the student whose id is seedOf, if any.
func handIn(t *testing.T, h *grade.Homework, path, answer, seedOf string) {
	n := solved(h, func(string) string { return answer })
	if seedOf != "" {
		n.Cells[1].Source = assign.WithSeed(n.Cells[1].Source, roster.Seed(seedOf))
	}
	check(t, n.WriteFile(path))
}

func TestRegrading(t *testing.T) {
	g := newGrader(t, openBox(t, sandbox.Unconfined), "hw1")

	t.Run("the late folder alone", func(t *testing.T) {
		onTime, late, out := t.TempDir(), t.TempDir(), t.TempDir()
		class := []string{"s1", "s2", "s3"}
		handIn(t, g.Homework, filepath.Join(onTime, "s1.ipynb"), "First thoughts", "s1")
		handIn(t, g.Homework, filepath.Join(late, "s2.ipynb"), "Late thoughts", "s2")
		run(t, g, onTime, out, class...).edit(t, "s1,rate,,2,", "s1,rate,1.5,2,Good")
		for _, submissions := range []string{late, onTime, late} {
			b := run(t, g, submissions, out, class...)
			b.expectTotals(t, map[string]string{"s1": "21.5", "s2": "20", "s3": "0"})
			expectIn(t, "written.html", b.read(gradebook.WrittenFile), "First thoughts", "Late thoughts")
			expectIn(t, "s1's page", b.read("feedback/s1.html"), "Good", "First thoughts")
		}

		// A person chooses a second try, and it stays chosen when the first is graded again.
		handIn(t, g.Homework, filepath.Join(late, "s1.ipynb"), "Second thoughts", "s1")
		run(t, g, late, out, class...).edit(t, "s1,(choice),,", "s1,(choice),2,")
		want{total: "21.5", review: "rate: the answer changed", answers: map[string][]string{"rate": {"Second thoughts"}}}.check(t, run(t, g, onTime, out, class...), "s1")
	})

	t.Run("a late copy, then a renamed file", func(t *testing.T) {
		onTime, late, out := t.TempDir(), t.TempDir(), t.TempDir()
		handIn(t, g.Homework, filepath.Join(onTime, "Untitled.ipynb"), "The same", "")
		handIn(t, g.Homework, filepath.Join(late, "copier.ipynb"), "The same", "")
		run(t, g, onTime, out).edit(t, "Untitled,rate,,", "Untitled,rate,2,")
		run(t, g, late, out).expectTotals(t, map[string]string{"Untitled": "22", "copier": "20"})
		check(t, os.Rename(filepath.Join(onTime, "Untitled.ipynb"), filepath.Join(onTime, "ann.ipynb")))
		b := run(t, g, onTime, out)
		b.expectTotals(t, map[string]string{"ann": "22", "copier": "20"})
		if strings.Contains(b.read(gradebook.MarksFile), "Untitled") {
			t.Error("marks.csv still has the old name")
		}
	})

	t.Run("a mark settles a review", func(t *testing.T) {
		class, out := t.TempDir(), t.TempDir()
		handIn(t, g.Homework, filepath.Join(class, "blank.ipynb"), "", "")
		check(t, os.WriteFile(filepath.Join(class, "torn.ipynb"), []byte("{"), 0o644))
		b := run(t, g, class, out)
		if b.ToReview != 2 {
			t.Errorf("want two to review:\n%s", b)
		}
		for _, row := range []string{"blank,one-update,", "blank,rate,", "torn,(notebook),"} {
			b.edit(t, row, row+"0")
		}
		run(t, g, class, out).expectTotals(t, map[string]string{"blank": "20", "torn": "0"})
	})

	t.Run("late work into a folder of 27518ab", func(t *testing.T) {
		dir, late := released(t, "hw1"), t.TempDir()
		handIn(t, g.Homework, filepath.Join(late, "s3.ipynb"), "Late thoughts", "s3")
		for _, submissions := range []string{late, filepath.Join(dir, "submissions")} {
			run(t, g, submissions, filepath.Join(dir, "graded"), "s1", "s2", "s3").expectTotals(t, map[string]string{"s1": "22", "s2": "4.5", "s3": "20"})
		}
	})
}

// 27518ab gave the marker only the first cell of this answer, cut short. This
// is the key that it stored, and the mark must stand with nothing flagged.
func TestMoreOfAnAnswerIsNoChange(t *testing.T) {
	g, class, out := newGrader(t, openBox(t, sandbox.Unconfined), "hw1"), t.TempDir(), t.TempDir()
	d := draft{must(nb.ReadFile("testdata/hw1-embedded-type.ipynb"))}
	d.cell("rate").Source = strings.Repeat("Long. ", 6000)
	d.addAfter("rate", nb.Code, "%%\nfmt.Println(`the rest`)")
	check(t, d.WriteFile(filepath.Join(class, "s1.ipynb")))
	for name, content := range map[string]string{
		"marks.csv":            "student,exercise,mark,max,comment,answer,attention,key\ns1,rate,2,2,,Long.,,k1-e8bc163c82-90bb1c6071\n",
		".novikoff/grades.csv": "student,total,max,status,note,file\ns1,22,25,graded,,s1.ipynb\n",
		".novikoff/results/e8bc163c82eee18733288c7d.json": `{"version":1,"inputs":"identity ` + submission.Digest(d.Notebook) + ` 0"}`,
	} {
		check(t, atomicfile.Write(filepath.Join(out, name), []byte(content), 0o644))
	}
	for range 2 {
		b := run(t, g, class, out)
		b.expectTotals(t, map[string]string{"s1": "22"})
		expectIn(t, "written.html", b.read(gradebook.WrittenFile), "the rest")
	}
}
