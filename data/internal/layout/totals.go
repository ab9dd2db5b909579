package layout

import (
	"math"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
)

// A summary is a word such as Total or Mean in a column of text, where it may also be a class.
type summary struct {
	row  int
	word string
}

const ofSum, ofMean = false, true

// dropSummaries drops the rows that sum up the others.
func (t *table) dropSummaries() {
	f, from, before := t.frame, 0, len(t.totals)
	drop := func(row int) {
		if f.Lines[row] != 0 {
			t.totals = append(t.totals, int(f.Lines[row]))
			f.Drop(row)
		}
	}
	for _, s := range t.summaries {
		if vocabulary.IsTotal(s.word) && s.row >= from {
			if matches(f, from, s.row, ofSum, 2) {
				drop(s.row)
			}
			from = s.row + 1
		}
	}
	for _, row := range lastSummaries(f, t.summaries) {
		drop(row)
	}
	if last := len(f.Lines) - 1; len(t.totals) == before && !f.Words && last >= 4 && matches(f, 0, last, ofSum, 3) && !sharesText(f, last) {
		drop(last)
	}
}

// lastSummaries returns the last rows that have a summary word and share no text with the data.
// A word alone does not settle it for one row, since Max is a name and Average a grade.
func lastSummaries(f *frame.Frame, summaries []summary) (rows []int) {
	const mostRows = 20
	last, hasTotal := len(f.Lines)-1, false
	for i := len(summaries) - 1; i >= 0 && summaries[i].row >= last && last > 2 && len(rows) < mostRows; i-- {
		if summaries[i].row == last && !sharesText(f, last) {
			rows, last = append(rows, last), last-1
			hasTotal = hasTotal || vocabulary.IsTotal(summaries[i].word)
		}
	}
	if len(rows) == 1 && !hasTotal && !matches(f, 0, rows[0], ofMean, 3) {
		return nil
	}
	return rows
}

// matches reports whether every number in a row is the sum, or the rounded mean, of its column since
// the row from, and some column has at least the given number of terms that are not zero.
func matches(f *frame.Frame, from, row int, isMean bool, terms int) bool {
	enough := false
	for _, column := range f.Columns {
		kind, got, _ := column.At(row)
		if kind != cell.Number {
			continue
		}
		total, size, count, nonzero := 0.0, 0.0, 0.0, 0
		for i := from; i < row; i++ {
			if kind, v, _ := column.At(i); kind == cell.Number {
				if total, size, count = total+v, size+math.Abs(v), count+1; v != 0 {
					nonzero++
				}
			}
		}
		tolerance := 1e-4
		if isMean {
			got, tolerance = got*count, 0.03
		}
		if !(math.Abs(total-got) <= tolerance*size) {
			return false
		}
		enough = enough || nonzero >= terms && math.Abs(got) > size/2
	}
	return enough
}

// sharesText reports whether a row has a text, such as a class, that an earlier row has too.
func sharesText(f *frame.Frame, row int) bool {
	for _, column := range f.Columns {
		kind, _, text := column.At(row)
		for i := 0; kind == cell.Text && text != frame.Unlisted && i < row; i++ {
			if otherKind, _, other := column.At(i); otherKind == cell.Text && other == text {
				return true
			}
		}
	}
	return false
}
