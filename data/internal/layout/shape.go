package layout

import (
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// shape is what a typical row of data looks like.
type shape struct {
	rows    []row  // the sample's rows of the usual length
	length  int    // cells, with any empty ones at the end
	longest int    // cells, in the longest row with a number
	used    int    // cells, without them
	filled  int    // cells that are not empty
	numeric []bool // for each column, whether it holds mostly numbers
	words   bool   // whether the table has no numbers to go by
}

// shapeOf goes by the rows that have numbers, unless hardly any do. Beside a file of labels, a row may be one cell.
func shapeOf(f *frame.Frame, sample []row) (s shape, found bool) {
	if words := shapeOfWords(sample, 1); f.Partial && words.used == 1 {
		return words, true
	}
	s, found = shapeOfNumbers(sample)
	rowsForEachWithANumber := 10
	if f.Words {
		rowsForEachWithANumber = 2 // a sentence may be only a number
	}
	words := shapeOfWords(sample, 2)
	mayNotRepeat := f.Partial || f.Words || f.KnownColumns != nil // a test file may be too short for any text to repeat
	if len(words.rows) > rowsForEachWithANumber*len(s.rows) && (mayNotRepeat || words.textRepeats()) {
		return words, true
	}
	return s, found
}

func shapeOfNumbers(sample []row) (s shape, found bool) {
	// A row weighs by its numbers, so that many lines of "key,1" do not outweigh a short table.
	weight := map[int]int{}
	for _, r := range sample {
		if n := len(r.values); n > 1 && r.count(cell.Number) > 0 {
			s.longest = max(s.longest, n)
			if weight[n] += r.count(cell.Number); weight[n] >= weight[s.length] {
				s.length = n
			}
		}
	}
	for _, r := range sample {
		if len(r.values) == s.length && r.count(cell.Number) > 0 {
			s.rows = append(s.rows, r)
		}
	}
	if len(s.rows) == 0 {
		return s, false
	}
	s.used, s.filled = s.typical(row.used), s.typical(row.filled)
	counts := make([][3]int, s.length)
	for _, r := range s.rows {
		if r.filled()*2 <= s.filled {
			continue
		}
		for j, v := range r.values {
			counts[j][v.Kind]++
		}
	}
	for _, count := range counts {
		s.numeric = append(s.numeric, count[cell.Number] > 0 && count[cell.Number] >= count[cell.Text])
	}
	return s, true
}

// typical returns the median of a measure of the rows, each weighed by that measure.
func (s shape) typical(measure func(row) int) int {
	values, total := make([]int, len(s.rows)), 0
	for i, r := range s.rows {
		values[i] = measure(r)
		total += values[i]
	}
	slices.Sort(values)
	sum := 0
	for _, v := range values {
		if sum += v; 2*sum > total {
			return v
		}
	}
	return 0
}

// tally counts the numbers and the texts that a row has in the numeric columns.
func (s shape) tally(r row) (numbers, texts int) {
	for j, v := range r.values[:min(len(r.values), s.length)] {
		if s.numeric[j] && v.Kind == cell.Number {
			numbers++
		} else if s.numeric[j] && v.Kind == cell.Text {
			texts++
		}
	}
	return numbers, texts
}

// fits reports whether a row has as many cells as the data, give or take empty ones at the end.
func (s shape) fits(r row) bool {
	return len(r.values) == s.length || len(r.values) >= s.used && r.used() <= s.used
}

// recurs reports whether a row's cell in a column is found in a later row of data.
func (s shape) recurs(r row, column int) bool {
	v := r.at(column)
	return v.Kind != cell.Missing && slices.ContainsFunc(s.rows, func(other row) bool {
		w := other.values[column]
		return other.line > r.line && v.Kind == w.Kind && v.Number == w.Number && (v.Kind == cell.Number || v.Text == w.Text)
	})
}

// hasKnownText reports whether a row has a text that the data has too, as a class name would be.
func (s shape) hasKnownText(r row) bool {
	for j, numeric := range s.numeric {
		if !numeric && r.at(j).Kind == cell.Text && s.recurs(r, j) {
			return true
		}
	}
	return false
}

// textRepeats reports whether the data has a column of repeated text, such as class names.
func (s shape) textRepeats() bool {
	return slices.ContainsFunc(s.rows[:min(len(s.rows), 10)], s.hasKnownText)
}

// isData reports whether a row near the top is data, if perhaps with gaps or a typo.
func (s shape) isData(r row) bool {
	numbers, texts := s.tally(r)
	return s.fits(r) && (numbers > texts || numbers > 0 && s.hasKnownText(r))
}

// allWhole reports whether no number in the data has a decimal mark.
func (s shape) allWhole() bool { return !slices.ContainsFunc(s.rows, hasDecimals) }
