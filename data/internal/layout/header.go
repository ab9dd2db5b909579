package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
)

// bestHeader returns the index of the row with the most different names, or -1.
// Of equals it takes the lowest, which has titles and group names above it, unless that holds units.
func bestHeader(s shape, rows []row) int {
	best, bestScore := -1, 0
	for i, r := range rows {
		distinct := len(slices.Compact(slices.Sorted(slices.Values(r.texts()))))
		if couldBeHeader(s, r) && distinct >= bestScore && (best < 0 || !holdsUnits(r)) {
			best, bestScore = i, distinct
		}
	}
	return best
}

func couldBeHeader(s shape, r row) bool {
	if isOneShort(s, r) {
		return r.count(cell.Number) == 0 && r.filled() == r.used() && hasRowNames(s)
	}
	numbers, texts := s.tally(r)
	if texts == 0 || r.filled() < 2 && s.used > 2 || r.filled()*2 < s.filled || len(r.values) < s.used {
		return false
	}
	if r.used() > s.length {
		return r.used() <= s.longest
	}
	if s.hasKnownText(r) && !hasLabelName(r) {
		return numbers == 0 && texts > 1 && !slices.ContainsFunc(r.values, isMeasured)
	}
	return texts > numbers || texts == numbers && !hasDecimals(r) || namesWithNumbers(s, r)
}

// namesOnlyTheLabel tells a header such as ",,,verdict" from a title, which spreadsheets pad with separators too.
func namesOnlyTheLabel(s shape, r row, hasHeader bool) bool {
	endsTheRow := r.values[0].Text == "" && r.used() == s.used
	return s.fits(r) && r.count(cell.Number) == 0 && (hasHeader || endsTheRow || hasLabelName(r))
}

// isOneShort reports whether a header lacks the name of the first column, as R's write.table leaves it.
func isOneShort(s shape, header row) bool {
	return header.used() == s.used-1 && len(header.values) < s.length && s.used > 2
}

// hasRowNames reports whether the first column never repeats, and is not one of measurements.
func hasRowNames(s shape) bool {
	seen, decimals := map[string]bool{}, 0
	for _, r := range s.rows {
		if seen[r.values[0].Text] = true; r.values[0].Mark != cell.NoMark {
			decimals++ // R names a copied row 12.1
		}
	}
	return len(seen) == len(s.rows) && decimals*2 < len(s.rows)
}

const unitNames = " mm cm m km in ft mg g kg lb s ms sec min h hr d yr years ml l % - -- unit units none " +
	"мм см м г кг numeric continuous discrete nominal string text int integer float double real c "

func holdsUnits(r row) bool {
	units := r.countIf(func(v cell.Value) bool {
		text := strings.ToLower(v.Text)
		return text != "" && (strings.Contains(unitNames, " "+text+" ") || strings.ContainsAny(text[:1], "([<-:") || strings.HasPrefix(text, "°"))
	})
	return units*2 >= r.filled()
}
