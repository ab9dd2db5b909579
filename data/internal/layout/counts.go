package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// countsIn returns the numbers that start a row, if they are few and whole, as in "2 2 8": features, classes and rows.
func countsIn(r row) (counts []int) {
	const most = 4
	for _, v := range r.values[:r.used()] {
		if v.Kind != cell.Number {
			break
		}
		if v.Mark != cell.NoMark || v.Number < 1 || len(counts) == most {
			return nil
		}
		counts = append(counts, int(min(v.Number, frame.MaxCells)))
	}
	return counts
}

// skipCounts reports whether the first row holds counts, and cannot be a point.
func (t *table) skipCounts() bool {
	f, r, counts := t.frame, t.sample[0], countsIn(t.sample[0])
	if len(t.sample) < 3 || len(counts) < 2 || f.NoHeader {
		return false
	}
	if names := r.values[len(counts):r.used()]; len(names) > 0 {
		allNames := len(names) >= 2 && len(names) == r.count(cell.Text)
		if !allNames || f.Header || counts[1] != t.used-1 || t.sample[1].count(cell.Text) > 0 {
			return false
		}
		for _, name := range names {
			f.ClassNames = append(f.ClassNames, cell.Name(name.Text))
		}
		f.Notef("took %s for counts and class names, as scikit-learn writes them, and not for a header", f.Places(r.line))
		return true
	}
	below := len(slices.DeleteFunc(slices.Clone(t.rows), func(other row) bool { return other.line == r.line }))
	countsRows := slices.Contains(counts, below) || t.cutShort && slices.Max(counts) > below
	mayBePoint := t.fits(r) && f.GuessesHeader() && !couldBeHeader(t.shape, t.sample[1])
	if !countsRows || mayBePoint {
		return false
	}
	f.NoteLeftOut([]int{r.line}, "it counts the rows and the columns")
	return true
}

// dropCounts looks again at a first row that was read as a point, now that the number of rows is known.
func (t *table) dropCounts() error {
	const fewestRows = 4 // in a smaller table, a point often has such numbers by chance
	f, first := t.frame, t.sample[0]
	counts, below := countsIn(first), len(f.Rows())-1
	at := slices.Index(counts, below)
	if !f.GuessesHeader() || below < fewestRows || at < 0 || len(counts) != first.used() || int(f.Lines[0]) != first.line {
		return nil
	}
	if counts = slices.Delete(counts, at, at+1); !slices.Contains(counts, t.used) && !slices.Contains(counts, t.used-1) {
		return nil
	}
	if t.recurs(first, t.used-1) {
		return f.ErrorAt(first.line, "%s may be a point, or may count the rows and the columns; set Reader.NoHeader if it is a point, or else set Reader.Header",
			cell.Quote(first.String()))
	}
	f.Drop(0)
	f.Notes = slices.DeleteFunc(f.Notes, func(note string) bool { return strings.HasPrefix(note, noHeader) })
	f.NoteLeftOut([]int{first.line}, "it counts the rows and the columns (if it is a point, set Reader.NoHeader)")
	return nil
}
