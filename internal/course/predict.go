package course

import (
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// predictTag marks the answer to a question that the reader should try first: a code
// cell, and the Markdown cell below it that gives the answer in words.
const predictTag = "predict"

// answerFold starts a folded answer. Every viewer of notebooks lets the reader open it. The
// extension's predict.js opens it when its code cell runs, and a page shows it with the result.
const answerFold = `<details class="novikoff-answer"><summary>Predict, then run the cell above or open the answer</summary>`

// hidePredicted removes the outputs that would give a guess away, and folds the
// words that would. It reports whether there are such cells.
func hidePredicted(n *nb.Notebook) (found bool) {
	for _, c := range n.Cells {
		if !c.Tagged(predictTag) {
			continue
		}
		found = true
		if c.Type == nb.Code {
			c.ClearOutputs()
		} else if !strings.HasPrefix(c.Source, answerFold) {
			c.Source = answerFold + "\n\n" + c.Source + "\n\n</details>"
		}
	}
	return found
}
