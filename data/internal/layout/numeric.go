package layout

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
)

// namesWithNumbers reports whether a row that looks like data is a header whose names are numbers:
// pandas' 0,1,2,3, or years or wavelengths beside the name of the label.
func namesWithNumbers(s shape, r row) bool {
	if len(s.rows) < 3 || !s.fits(r) {
		return false
	}
	if hasLabelName(r) && !s.hasKnownText(r) {
		return true
	}
	var numbers []float64
	unlike := 0
	for j, v := range r.values[:min(len(r.values), s.length)] {
		if v.Kind == cell.Number {
			numbers = append(numbers, v.Number)
			if isUnlikeColumn(s, r, j) {
				unlike++
			}
		}
	}
	if len(numbers) < 2 || s.hasKnownText(r) {
		return false
	}
	spaced := isEvenlySpaced(numbers)
	counting := spaced && (numbers[0] == 0 || numbers[0] == 1) && numbers[1] == numbers[0]+1 && !hasDecimals(r)
	mostUnlike, allUnlike := unlike*2 > len(numbers), unlike == len(numbers)
	likeAScale := allUnlike && slices.IsSorted(numbers) || mostUnlike && spaced && len(numbers) > 2
	// In a table with fewer rows than these, any row may lie outside the range of the others.
	const rowsWithText, rowsWithout = 7, 9
	switch _, texts := s.tally(r); {
	case texts > 0:
		return counting || spaced && mostUnlike
	case r.count(cell.Text) > 0 && len(s.rows) >= rowsWithText && likeAScale:
		return s.textRepeats() // and this row's text is found in no other
	case counting && len(numbers) > 2:
		return unlike > 0 || len(numbers) > 4
	}
	return len(s.rows) >= rowsWithout && allUnlike && (counting || spaced && len(numbers) > 2)
}

func hasLabelName(r row) bool {
	return slices.ContainsFunc(r.values, func(v cell.Value) bool {
		return v.Kind == cell.Text && len(v.Text) > 1 && vocabulary.IsLabel(v.Text)
	})
}

// isUnlikeColumn reports whether a number is outside the range of those below it,
// or is whole where they are not.
func isUnlikeColumn(s shape, r row, column int) bool {
	low, high, whole, count := math.Inf(1), math.Inf(-1), 0, 0
	for _, other := range s.rows {
		if v := other.values[column]; other.line > r.line && v.Kind == cell.Number {
			low, high, count = min(low, v.Number), max(high, v.Number), count+1
			if v.Mark == cell.NoMark {
				whole++
			}
		}
	}
	v := r.values[column]
	return v.Number < low || v.Number > high || v.Mark == cell.NoMark && whole*4 < count
}

func isEvenlySpaced(numbers []float64) bool {
	step := numbers[1] - numbers[0]
	for i := 2; i < len(numbers); i++ {
		if math.Abs(numbers[i]-numbers[i-1]-step) > 0.01*math.Abs(step) {
			return false
		}
	}
	return step != 0
}
