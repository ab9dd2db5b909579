package grade

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/layout"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// showsTick reports whether a saved output under a question tells the student that the answer is right.
func showsTick(cells *layout.Layout, question int) bool {
	return slices.ContainsFunc(cells.Places, func(p layout.Place) bool {
		failed := slices.ContainsFunc(p.Outputs, func(o *nb.Output) bool { return o.Type == nb.Error })
		shown := p.Printed("stdout")
		return p.Question == question && !failed && strings.Contains(shown, "✓") && !strings.Contains(shown, "✗")
	})
}

// whyNotTheTick returns the reason to review an exercise that shows a ✓, or "" if it has its points.
func (r *Row) whyNotTheTick(id string) string {
	switch seeded := slices.Contains(r.seeded, id); {
	case r.Outcomes[id].Verdict == Passed, seeded && r.OtherSeed != nil: // the other seed has a review of its own
		return ""
	case seeded:
		return "the notebook shows ✓, but the test fails on the student's own numbers; the id may have been corrected after the work was done"
	}
	return "the notebook shows ✓, but the test fails in grading; the code may have changed after it ran, or it fails only on hidden cases"
}
