package layout

import (
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// shape is what a typical row of data looks like.
type shape struct {
	rows      []row  // the sample's rows of the usual length
	length    int    // cells, with any empty ones at the end
	longest   int    // cells, in the longest row with a number
	used      int    // cells, without the empty ones at the end
	named     int    // cells that the header or the usual row accounts for
	filled    int    // cells that are not empty
	numeric   []bool // for each column, whether it holds mostly numbers
	byNumbers bool   // whether the table has numbers to go by
}

// shapeOf goes by the rows that have numbers, unless hardly any do, as in a table of categories.
// Beside a file of labels, a row may be one cell. The shape has no rows if there is no table.
func shapeOf(f *frame.Frame, sample []row) shape {
	eachRow := func(row) int { return 1 }
	if list := commonest(sample, 1, eachRow); f.Partial && list.used == 1 {
		return list
	}
	rowsForEachWithANumber := 10
	if f.Words {
		rowsForEachWithANumber = 2 // a sentence may be only a number
	}
	// A row weighs by its numbers, so that many lines of "key,1" do not outweigh a short table.
	words, s := commonest(sample, 2, eachRow), commonest(sample, 2, func(r row) int { return r.count(cell.Number) })
	mayNotRepeat := f.Partial || f.Words || f.KnownColumns != nil // a test file may be too short for any text to repeat
	if len(words.rows) > rowsForEachWithANumber*len(s.rows) && (mayNotRepeat || words.textRepeats()) {
		return words
	}
	counts := make([][3]int, s.length)
	s.byNumbers = true
	for _, r := range s.rows {
		if r.filled()*2 <= s.filled {
			continue
		}
		for j, v := range r.values {
			counts[j][v.Kind]++
		}
	}
	for j, count := range counts {
		s.numeric[j] = count[cell.Number] > 0 && count[cell.Number] >= count[cell.Text]
	}
	return s
}

// commonest returns the shape of the rows whose length has the most weight, with no column marked as numeric.
func commonest(sample []row, shortest int, weigh func(row) int) (s shape) {
	rows := slices.DeleteFunc(slices.Clone(sample), func(r row) bool { return len(r.values) < shortest || weigh(r) == 0 })
	weight := map[int]int{}
	for _, r := range rows {
		n := len(r.values)
		s.longest = max(s.longest, n)
		if weight[n] += weigh(r); weight[n] >= weight[s.length] {
			s.length = n
		}
	}
	s.rows = slices.DeleteFunc(rows, func(r row) bool { return len(r.values) != s.length })
	s.used, s.filled, s.numeric = s.typical(row.used), s.typical(row.filled), make([]bool, s.length)
	s.named = s.used
	return s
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
	return len(r.values) == s.length || len(r.values) >= s.used && r.used() <= s.named
}

// recurs reports whether a row's cell in a column is found in a later row of data.
func (s shape) recurs(r row, column int) bool {
	v := r.at(column)
	return v.Kind != cell.Missing && slices.ContainsFunc(s.rows, func(other row) bool {
		w := other.values[column]
		return other.line > r.line && v.Kind == w.Kind && v.Number == w.Number && (v.Kind == cell.Number || v.Text == w.Text)
	})
}

// knownTexts returns a row's texts that the data has too, as class names would be.
func (s shape) knownTexts(r row) (texts []string) {
	for j, numeric := range s.numeric {
		if !numeric && r.at(j).Kind == cell.Text && s.recurs(r, j) {
			texts = append(texts, r.at(j).Text)
		}
	}
	return texts
}

func (s shape) hasKnownText(r row) bool { return s.knownTexts(r) != nil }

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
