package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A student who corrects their id last has the right seed, and answers for the wrong one.
func TestATickThatFailsOnTheStudentsNumbersIsAReview(t *testing.T) {
	h := plainHomework(t)
	for _, c := range []struct {
		shown  string
		seeded []string
		review bool
	}{{"✓ f is right", []string{"own"}, true}, {"✓ f is right", nil, false}, {"✓ f\n✗ g", []string{"own"}, false}, {"", []string{"own"}, false}} {
		notebook := must(h.Release.Clone())
		test := notebook.Cells[slices.IndexFunc(notebook.Cells, func(c *nb.Cell) bool { return c.Role().ID == "own" })]
		test.Outputs = []*nb.Output{{Type: nb.Stream, Name: "stdout", Text: c.shown}}
		row := &Row{Submission: &submission.Submission{Notebook: notebook}, Outcomes: map[string]Outcome{"own": {Verdict: Failed}}, seeded: c.seeded}
		if h.Read(row); strings.Contains(row.Doubts["own"], "id may have been corrected") != c.review {
			t.Errorf("%+v: the doubt is %q", c, row.Doubts["own"])
		}
	}
}

func TestAQuestionsOldWordingIsNoAnswer(t *testing.T) {
	homework := func(texts ...string) *Homework {
		answer := nbgraded("why", "solution grade", "=== BEGIN SOLUTION ===\nBecause.\n=== END SOLUTION ===")
		answer.Type = nb.Markdown
		var cells []*nb.Cell
		for _, text := range texts {
			cells = append(cells, nb.NewCell(nb.Markdown, text))
			cells[len(cells)-1].ID = strings.Fields(text)[1]
		}
		return writeHomework(t, append(cells, answer)...)
	}
	old := homework("## Order\nWhy is the bound the same in every order of the points?", "A hint, which the instructor has since taken out.")
	now := homework("## Order\nExplain what shuffling does to the guarantee.")
	for typed, want := range map[string]string{"": "", "\n\nNo step uses it.": "No step uses it."} {
		notebook := must(old.Release.Clone())
		notebook.Cells[0].Source += typed
		row := &Row{Submission: &submission.Submission{Notebook: notebook}}
		if now.Read(row); row.Answers["why"].Text() != want || len(row.Prose) > 0 {
			t.Errorf("the answer is %q, want %q; other writing: %v", row.Answers["why"].Text(), want, row.Prose)
		}
	}
}

func TestAnAnswerInAQuestionsLineIsNoRespelling(t *testing.T) {
	const given = "Is the set separable? ____\n[ ] Its colour does not matter.\nThe bound is 25 here.\nIt is or it is not."
	for line, respelt := range map[string]bool{
		"Is the set seperable? ____": true, "[ ] Its color does not matter.": true,
		"Is the set separable? yes": false, "Is the set inseparable? ____": false, "[x] Its colour does not matter.": false,
		"The bound is 26 here.": false, "It is or it is **not**.": false, "It is or it is not. No": false, "It is not.": false,
	} {
		if got := withoutRespelt(line, given); (got == "") != respelt {
			t.Errorf("%q leaves %q", line, got)
		}
	}
}
