package frame

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Entries are the numbers of a sparse file, without its zeros. A missing one is NaN.
// They are not split into Columns, of which a million would take a gigabyte.
type Entries struct {
	*sparse.Rows
	Names []string // of all the file's columns, with those that are in Frame.Columns
}

// Add gives the unfinished row a number or a missing value.
func (e *Entries) Add(column int, v cell.Value) {
	if v.Kind == cell.Missing {
		v.Number = math.NaN()
	}
	e.Rows.Add(column, v.Number)
}

// WriteOut returns one column with its zeros.
func (e *Entries) WriteOut(column int, name string) *Column {
	c := &Column{Name: name, Number: column + 1, Numeric: true}
	for row := range e.Len() {
		if v := e.At(row, column); math.IsNaN(v) {
			c.push(missingBits)
		} else {
			c.push(math.Float64bits(v))
		}
	}
	return c
}

// WriteOutColumns makes ordinary columns of a sparse file's entries where their role is in doubt: those that are
// a third full or have a gap, and those that may be the label. The others are features, and stay as they are.
func (f *Frame) WriteOutColumns() error {
	e := f.Entries
	counts := e.Counts()
	for k, v := range e.Value {
		if math.IsNaN(v) {
			counts[e.Column[k]] = int32(e.Len())
		}
	}
	for _, c := range f.Columns {
		counts[c.Number-1] = -1
	}
	for j, count := range counts {
		mayBeLabel := f.Label == nil && count >= 0 && (j == 0 || j == e.Dim-1 || vocabulary.IsLabel(e.Names[j]))
		if full := int(count)*3 >= e.Len() && count > 1; !full && !mayBeLabel && int(count) != e.Len() {
			continue
		}
		if err := f.CheckSize(int(f.Lines[e.Len()-1]), len(f.Columns)+1); err != nil {
			return err
		}
		f.Columns = append(f.Columns, e.WriteOut(j, e.Names[j]))
	}
	slices.SortFunc(f.Columns, func(a, b *Column) int { return a.Number - b.Number })
	return nil
}

// CheckEntries refuses sparse rows that are too wide, or have too many entries.
func (f *Frame) CheckEntries(line, features, entries int) error {
	if features > MaxSparseFeatures {
		return f.ErrorAt(line, "%s is over the limit of %s; keep fewer", phrase.Count(features, "feature"), phrase.Whole(MaxSparseFeatures))
	}
	if entries > MaxCells {
		return f.ErrorAt(line, "the file is over the limit of %s numbers that are not 0; keep fewer rows", phrase.Whole(MaxCells))
	}
	return nil
}
