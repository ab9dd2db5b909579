// Package cellcases has small notebooks that must mean the same to every host of
// package notebook: the local kernel, the tab and the grader.
package cellcases

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

//go:embed cases.txt
var text string

// Test is the code of each case's test cell.
const Test = "%%\nfmt.Println(answer())"

// A Case is a notebook with one test cell, whose id is "test".
type Case struct {
	Name  string
	Cells []*nb.Cell
	// Want is the line that the test prints, or "error: " and a part of its error.
	Want string
}

// All returns the cases of cases.txt, which explains its format.
func All() (all []Case) {
	for _, section := range strings.Split(text, "\n== ")[1:] {
		name, rest, _ := strings.Cut(section, "\n")
		cells, want, _ := strings.Cut(rest, "\n-> ")
		all = append(all, Case{name, Cells(cells), strings.TrimSpace(want)})
	}
	return all
}

// Cells reads cells in the format of cases.txt.
func Cells(text string) (cells []*nb.Cell) {
	for i, piece := range strings.Split("\n"+text, "\n--")[1:] {
		kind, source, _ := strings.Cut(piece, "\n")
		c := nb.NewCell(nb.Code, source)
		c.ID = fmt.Sprint("cell", i)
		switch kind = strings.TrimSpace(kind); kind {
		case "":
		case "given":
			c.Metadata["nbgrader"] = map[string]any{"grade_id": c.ID, "locked": true}
		case "answer":
			c.Metadata["nbgrader"] = map[string]any{"grade_id": c.ID, "solution": true}
		case "test":
			if c.ID = kind; source == "" {
				c.Source = Test
			}
			c.Metadata["nbgrader"] = map[string]any{"grade_id": kind, "locked": true, "grade": true, "points": 1}
		default:
			c.Metadata["tags"] = []any{kind}
		}
		cells = append(cells, c)
	}
	return cells
}

// Check returns an error unless the test printed or failed as it should.
func (c Case) Check(printed, failure string) error {
	part, fails := strings.CutPrefix(c.Want, "error: ")
	if fails && strings.Contains(failure, part) || !fails && failure == "" && strings.TrimSpace(printed) == c.Want {
		return nil
	}
	return fmt.Errorf("%s: printed %q with the error %q, want %q", c.Name, printed, failure, c.Want)
}
