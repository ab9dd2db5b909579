package layout

import (
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
)

// findHeaderOfWords has no numbers to go by. It takes the first full row for the header if its cells are found in no other.
func (t *table) findHeaderOfWords() (at int) {
	t.start = max(0, slices.IndexFunc(t.sample, func(r row) bool { return t.fits(r) && r.filled()*2 > t.filled }))
	f, first, recurring := t.frame, t.sample[t.start], 0
	for j := range t.length {
		if t.recurs(first, j) {
			recurring++
		}
	}
	looksLikeNames := recurring*4 <= first.filled()-1 && first.count(cell.Text) > first.count(cell.Number)
	if hasColumn := first.holdsAnyOf(f.KnownColumns); hasColumn != first.holdsAnyOf(f.KnownClasses) {
		looksLikeNames = hasColumn
	}
	if guessed := f.GuessesHeader() && t.length > 1; guessed && looksLikeNames {
		f.Notef("took %s for the header; if it is data, set Reader.NoHeader", f.Places(first.line))
	} else if guessed {
		noteNoHeader(f, first)
	}
	if f.Header || f.GuessesHeader() && looksLikeNames {
		t.start++
		return t.start - 1
	}
	return -1
}

func (r row) holdsAnyOf(texts []string) bool {
	held := map[string]bool{}
	for _, v := range r.values {
		held[cell.Fold(v.Text)] = true
	}
	return slices.ContainsFunc(texts, func(text string) bool { return held[cell.Fold(text)] })
}

// asColumn turns a list that is written along one line into a column.
func asColumn(r row) []row {
	rows := make([]row, r.used())
	for i := range rows {
		rows[i] = row{line: r.line, values: r.values[i : i+1]}
	}
	return rows
}
