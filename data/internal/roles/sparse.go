package roles

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// writeOutColumns makes ordinary columns of a sparse file's entries where their role is in doubt: those that are
// a third full or have a gap, and those that may be the label. The others are features, and stay as they are.
func writeOutColumns(f *frame.Frame) error {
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
		f.Columns = append(f.Columns, e.WriteOut(j))
	}
	slices.SortFunc(f.Columns, func(a, b *frame.Column) int { return a.Number - b.Number })
	return nil
}

// sparseRows gathers the features of the kept rows. offsets says where each feature starts,
// and places which feature each column of the frame's entries is, or −1.
func (s *sorter) sparseRows(features []feature, offsets []int, places []int32, dim int, rows []int32) *sparse.Rows {
	room := 0
	if s.Entries != nil {
		room = len(s.Entries.Value)
	}
	x := sparse.New(dim, room)
	for k, row := range rows {
		for i := range features {
			switch f := &features[i]; {
			case f.words != nil:
				columns, _ := f.words.Row(k)
				for _, j := range columns {
					x.Add(offsets[i]+int(j), 1)
				}
			case f.hot == nil:
				_, v, _ := f.At(int(row))
				x.Add(offsets[i], v)
			case f.hot[k] >= 0:
				x.Add(offsets[i]+int(f.hot[k]), 1)
			}
		}
		if s.Entries != nil {
			columns, values := s.Entries.Row(int(row))
			for n, j := range columns {
				if places[j] >= 0 {
					x.Add(int(places[j]), values[n])
				}
			}
		}
		x.EndRow()
	}
	return x
}
