package homework

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/released"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, path string, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func sample(name string) string { return filepath.Join("testdata", "lms", name) }

// releasedHomework writes the homework whose downloads the samples are, under a name.
func releasedHomework(t *testing.T, name string) string {
	archive := must(zip.OpenReader("../dev/released/testdata/27518ab.zip"))
	defer func() { _ = archive.Close() }()
	return write(t, filepath.Join(t.TempDir(), name), released.Upgraded(string(must(fs.ReadFile(archive, "hw1/hw1-update-rule.ipynb")))))
}

// outline lists each row as student=status, then the id whose seed it is graded with, and ? if it is for review.
func outline(rows []*grade.Row) string {
	var all []string
	for _, row := range rows {
		text := fmt.Sprintf("%s=%s", row.Student, row.Status)
		if row.Notebook != nil {
			text += map[int]string{roster.Seed("s1"): ":s1", roster.Seed("s2"): ":s2"}[row.Seed]
		}
		if row.Review != nil {
			text += "?"
		}
		all = append(all, text)
	}
	return strings.Join(all, ", ")
}

func TestDownloads(t *testing.T) {
	const (
		both    = "s1=graded:s1, s2=graded:s2"
		byEmail = "s1@example.org=graded:s1, s2@example.org=graded:s2"
	)
	withGroups := func(name, header, group string) string {
		lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile(sample(name))))), "\n")
		return write(t, filepath.Join(t.TempDir(), name), lines[0]+","+header+"\n"+strings.Join(lines[1:], ","+group+"\n")+","+group)
	}
	for _, c := range []struct{ download, roster, want string }{
		{"canvas-plain.zip", sample("canvas.csv"), both},
		{"canvas-plain.zip", sample("canvas-split-names.csv"), both},
		{"canvas-anonymous.zip", sample("canvas.csv"), both},
		{"canvas-hw-1.zip", sample("canvas.csv"), "s1=graded:s1, s2=missing"},
		{"canvas-group.zip", sample("canvas.csv"), "s1=graded:s1?, s2=missing?"},
		{"canvas-group.zip", withGroups("canvas.csv", "Group", "Group 1"), "s1=graded:s1, s2=graded:s1"},
		{"moodle-blind.zip", sample("moodle-worksheet.csv"), byEmail},
		{"moodle-blind.zip", sample("moodle-worksheet-de.csv"), byEmail},
		{"moodle-blind.zip", sample("moodle-worksheet-blind.csv"), "Participant 7=graded:s1, Participant 8=graded:s2"},
		{"moodle-blind.zip", sample("moodle-some-idnumbers.csv"), "4711=graded:s1, s2@example.org=graded:s2"},
		{"moodle-group.zip", sample("moodle-worksheet.csv"), "s1@example.org=graded:s1?, s2@example.org=missing?"},
		{"moodle-group.zip", withGroups("moodle-worksheet.csv", "Group", "Team Red"), "s1@example.org=graded:s1, s2@example.org=graded:s1"},
		{"moodle-group.zip", sample("moodle-worksheet-blind.csv"), "could be matched to a student"},
		{"blackboard.zip", sample("blackboard.csv"), both},
		{"brightspace.zip", sample("brightspace.csv"), both},
	} {
		name := "hw1.ipynb"
		if c.download == "canvas-hw-1.zip" {
			name = "hw-1.ipynb"
		}
		o, homework := Grading{Class: Class{Roster: c.roster}}, must(grade.Load(releasedHomework(t, name)))
		rows, err := o.collect(t.Context(), homework, sample(c.download), must(o.route(homework).plan(o.tables(io.Discard))).Class)
		if got := outline(rows); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: error %v\n got %s\nwant %s", c.download, filepath.Base(c.roster), err, got, c.want)
		}
	}
}

func TestARosterInACodePage(t *testing.T) {
	h := Handout{Class: Class{Roster: sample("roster-cp1251.csv")}, Out: t.TempDir()}
	if _, err := h.Write(t.Context(), nil, releasedHomework(t, "hw1.ipynb"), io.Discard); err == nil || !strings.Contains(err.Error(), "--encoding") {
		t.Errorf("with no encoding named, the error is %v", err)
	}
	h.Encoding = "windows-1251"
	must(h.Write(t.Context(), nil, releasedHomework(t, "hw1.ipynb"), io.Discard))
	for _, id := range []string{"иванов", "петрова"} {
		if seed, _ := assign.Seed(must(nb.ReadFile(filepath.Join(h.Out, id, "hw1.ipynb")))); seed != given.Seed(id) {
			t.Errorf("%s has the seed %d", id, seed)
		}
	}
}

func TestAHandoutIsNotStrippedAgain(t *testing.T) {
	h := Handout{Out: t.TempDir(), OneCopy: true}
	must(h.Write(t.Context(), nil, releasedHomework(t, "hw1.ipynb"), io.Discard))
	handout := must(nb.ReadFile(filepath.Join(h.Out, "hw1.ipynb")))
	if again := must(ForStudents(handout)); !IsAssignment(handout) || !bytes.Equal(must(again.Marshal()), must(handout.Marshal())) {
		t.Error("a handout should be an assignment, and stay as it is")
	}
	answer := slices.IndexFunc(handout.Cells, func(c *nb.Cell) bool { return c.Role().Solution })
	handout.Cells[answer].Source = "// YOUR CODE HERE\nSECRET"
	if bytes.Contains(must(must(ForStudents(handout)).Marshal()), []byte("SECRET")) {
		t.Error("an answer without markers is kept")
	}
}

// 27518ab took Brightspace's "#" for a part of the id, and so of the seed.
func TestBrightspaceHandoutsKeepTheirNumbers(t *testing.T) {
	path, class := releasedHomework(t, "hw1.ipynb"), Class{Roster: sample("brightspace.csv")}
	homework, out := must(grade.Load(path)), t.TempDir()
	if err := assign.Write(must(assign.Release(homework.Source)), out, "hw1.ipynb", roster.Roster{{ID: "#s1"}}); err != nil {
		t.Fatal(err)
	}
	if said := must(Handout{Class: class, Out: out}.Write(t.Context(), nil, path, io.Discard)); !strings.HasSuffix(said, ": #s1, s2") {
		t.Errorf("assign said %q", said)
	}
	rows := must(Grading{}.collect(t.Context(), homework, out, must(class.list(class.tables(io.Discard))).Students))
	if got := outline(rows); got != "s1=graded, s2=graded:s2" || rows[0].Seed != roster.Seed("#s1") {
		t.Errorf("%s, and s1 has the seed %d", got, rows[0].Seed)
	}
}
