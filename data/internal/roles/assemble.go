package roles

import (
	"runtime/debug"
	"slices"

	"github.com/novikoff/novikoff/internal/base/sparse"
)

// assemble names the features in their order, and gathers their numbers.
func (s *sorter) assemble(features []feature, rows []int32, result *Result) {
	offsets, places := make([]int, 0, len(features)), slices.Repeat([]int32{-1}, len(s.names))
	s.recipe.Sources, result.Features = make([]Source, 0, len(s.order)), make([]string, 0, len(s.order))
	for _, i := range s.order {
		source := Source{Column: s.names[i]}
		if s.byPlace[i] == nil {
			places[i] = int32(len(result.Features))
		} else {
			source = features[len(offsets)].Source
			offsets = append(offsets, len(result.Features))
		}
		source.Bare = source.Words && len(s.order) == 1
		s.recipe.Sources, result.Features = append(s.recipe.Sources, source), append(result.Features, source.Features()...)
	}
	switch result.Words = s.recipe.Sources[0].Bare; {
	case result.Words:
		result.Sparse = features[0].words
	case s.Entries != nil || s.Words:
		result.Sparse = s.sparseRows(features, offsets, places, len(result.Features), rows)
	default:
		result.X = numbersOf(features, len(result.Features), rows)
	}
}

func numbersOf(features []feature, dim int, rows []int32) []float64 {
	if len(rows)*dim > 1<<22 {
		debug.FreeOSMemory() // or the lines just read would share the peak with two copies of the numbers
	}
	x, at := make([]float64, len(rows)*dim), 0
	for k, row := range rows {
		for i := range features {
			f := &features[i]
			if f.hot == nil {
				_, x[at], _ = f.At(int(row))
			} else if f.hot[k] >= 0 {
				x[at+int(f.hot[k])] = 1
			}
			at += f.width
		}
	}
	return x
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
