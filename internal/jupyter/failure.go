package jupyter

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// MayFail is Jupyter's tag for a cell whose error is meant.
const MayFail = notebook.MayFail

// stopped names the errors that execute.py adds, which no tag excuses.
const stopped = "Stopped"

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Failure describes the first cell that failed without being meant to, or is nil.
func Failure(n *nb.Notebook) error {
	for i, c := range n.Cells {
		for _, o := range c.Outputs {
			if o.Type == nb.Error && (!c.Tagged(MayFail) || o.ErrorName == stopped) {
				cause := firstLines(c.Printed("stderr"), 20) + "\n" + o.ErrorValue
				return fmt.Errorf("%s failed:\n%s", Place(i, c), strings.TrimSpace(colour.ReplaceAllString(cause, "")))
			}
		}
	}
	return nil
}

// Place names the cell at index i for a message.
func Place(i int, c *nb.Cell) string {
	opening := firstLines(strings.TrimPrefix(strings.TrimSpace(c.Source), "%%"), 1)
	return fmt.Sprintf("cell %d (%.50s)", i+1, opening)
}

func firstLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[:min(n, len(lines))], "\n")
}

func lastLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}
