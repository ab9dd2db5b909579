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
		return p.Question == question && !failed && strings.Contains(p.Printed("stdout"), "✓")
	})
}
