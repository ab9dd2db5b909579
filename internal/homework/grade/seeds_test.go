package grade

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

func TestWhichSeedGrades(t *testing.T) {
	h := plainHomework(t)
	// Each letter is a notebook with the student's own seed, the shared one, or another.
	for _, c := range []struct {
		claims              string
		roster, sameNumbers bool
		want                string
	}{
		{"oosx", true, false, "own"}, {"s", true, false, "own"}, {"oosx", false, false, "own"},
		{"ssso", false, false, "own"}, {"ssx", false, false, "shared"}, {"sss", true, true, "shared"},
		{"sss", true, false, "add --same-numbers"}, {"xxx", false, false, "add --roster"}, {"xxx", true, false, "use the roster that"},
	} {
		var all []*submission.Submission
		for i, claim := range c.claims {
			id := fmt.Sprint("s", i)
			seed := map[rune]int{'o': roster.Seed(id), 'x': 12}[claim]
			all = append(all, &submission.Submission{Student: id, Notebook: edits{"given": assign.WithSeed(h.Source.Cells[0].Source, seed)}.apply(h.Source)})
		}
		rows, err := h.Rows(all, c.roster, c.sameNumbers)
		if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: error %v", c, err)
		}
		for _, row := range rows {
			if want, ok := map[string]int{"own": roster.Seed(row.Student), "shared": 0}[c.want]; !ok || row.Seed != want {
				t.Errorf("%+v: %s is graded with seed %d", c, row.Student, row.Seed)
			}
		}
	}
}
