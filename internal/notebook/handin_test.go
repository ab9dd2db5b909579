package notebook

import (
	"reflect"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestHandInListsEachExerciseOnce(t *testing.T) {
	graded := func(id, cellType, source string, points float64, solution bool) *nb.Cell {
		role := map[string]any{"grade_id": id, "grade": true, "points": points, "solution": solution}
		return &nb.Cell{ID: id, Type: cellType, Source: source, Metadata: map[string]any{"nbgrader": role}}
	}
	cells := []*nb.Cell{
		nb.NewCell(nb.Code, `const student = " s  1" // novikoff:student`),
		graded("first", nb.Code, "%%\ncheck.Score(score)", 1, false),
		nb.NewCell(nb.Markdown, "## 2. Hidden (2.5 points)\n```\n# not a heading\n```"),
		graded("hidden", nb.Code, "%%\n// Only in grading.\n", 2.5, false),
		nb.NewCell(nb.Markdown, "## 3. Why (not) stop? (6 points, written)"),
		graded("blank", nb.Markdown, " "+TextStub+"\n", 1, true),
		graded("half", nb.Markdown, "a) Yes.\nb) "+TextStub, 2, true),
		graded("copied", nb.Markdown, "", 3, true),
		graded("copied", nb.Markdown, "# My answer\nIt stops.", 3, true),
	}
	want := handIn{AsksForID: true, ID: "s 1", Exercises: []exercise{
		{Title: "first", Points: 1, Test: "first"},
		{Title: "2. Hidden", Points: 2.5},
		{Title: "3. Why (not) stop?: part 1", Points: 1, Written: true, Blank: true, HasStub: true},
		{Title: "3. Why (not) stop?: part 2", Points: 2, Written: true, HasStub: true},
		{Title: "3. Why (not) stop?: part 3", Points: 3, Written: true},
	}}
	if got, err := (Question{Name: "hand in", Cells: cells}).Answer(nil); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}
