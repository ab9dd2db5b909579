package widgets

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// mostTableRows is how many of a user's own rows are listed.
const mostTableRows = 100

// Table lists your own rows under a header. The rows may be [][]float64, [][]int,
// [][]string, or [][]any for a mix:
//
//	widgets.Table([]string{"order", "mistakes"}, [][]any{{"as given", 18}, {"shuffled", 11}}).Show()
//
// A whole number keeps all its digits, with no commas, and any other gets six. NaN
// or nil is an empty cell. Of more than 100 rows, the first 90 and the last 10 are listed.
func Table[Cell any](header []string, rows [][]Cell, options ...Option) *Figure {
	const name = "Table"
	if len(header) == 0 {
		slip(name, "the header is empty; give a name for each column")
	}
	table, skipped := &scene.Table{Header: append([]string{}, header...)}, len(rows)-mostTableRows
	for i, row := range rows {
		if len(row) != len(header) {
			slip(name, "row %d has %s, but the header has %d; give one cell for each column", i, phrase.Count(len(row), "cell"), len(header))
		}
		if first := mostTableRows - lastRows; i < first || i >= first+skipped {
			table.Rows = append(table.Rows, cellTexts(row))
		} else if i == first {
			table.Rows = append(table.Rows, []string{"… " + phrase.Count(skipped, "more row") + " …"})
		}
	}
	var note string
	if skipped > 0 {
		note = fmt.Sprintf("Thinned: the first %d and the last %d are listed.", mostTableRows-lastRows, lastRows)
	}
	caption := phrase.Count(len(rows), "row") + " of " + strings.Join(header, ", ") + "."
	return newFigure(name, &scene.Scene{Table: table, Caption: caption}, settingsOf(options), note)
}

func cellTexts[Cell any](row []Cell) []string {
	texts := make([]string, len(row))
	for i, cell := range row {
		switch v := any(cell).(type) {
		case nil:
		case float64:
			if v == math.Trunc(v) && math.Abs(v) < 1e15 { // It may be an id, so it keeps every digit.
				texts[i] = strings.ReplaceAll(scene.Digits(v, 15), ",", "")
			} else if !math.IsNaN(v) {
				texts[i] = strings.ReplaceAll(decimal(v), ",", "")
			}
		case int:
			texts[i] = strings.Replace(strconv.Itoa(v), "-", "−", 1)
		case []float64:
			texts[i] = vector(v)
		default:
			texts[i] = fmt.Sprint(v)
		}
	}
	return texts
}
