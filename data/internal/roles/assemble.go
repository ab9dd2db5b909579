package roles

import (
	"runtime/debug"
	"slices"

	"github.com/novikoff/novikoff/internal/base/sparse"
)

// assemble names the features in their order, and gathers their numbers.
func (s *sorter) assemble() error {
	if s.choices.Like == nil {
		s.noteIdleFeatures()
	}
	result, recipe := s.result, s.result.Recipe
	recipe.Columns, recipe.Named, recipe.Sparse = s.names, s.Named, s.NoIDs
	recipe.Label, recipe.Classes, recipe.Spelling = s.label.name, result.Classes, s.choices.Spelling
	recipe.Sources, result.Features = make([]Source, 0, len(s.order)), make([]string, 0, len(s.order))
	places, taken := slices.Repeat([]int32{-1}, len(s.names)), map[string]*column{}
	for _, i := range s.order {
		c := s.byPlace[i]
		if c == nil {
			places[i] = int32(len(result.Features))
			recipe.Sources, result.Features = append(recipe.Sources, Source{Column: s.names[i]}), append(result.Features, s.names[i])
			continue
		}
		recipe.Sources, c.start = append(recipe.Sources, c.source()), len(result.Features)
		for _, name := range c.source().Features() {
			if other := taken[name]; other != nil {
				return s.Errorf("two features would be called %q; leave one out with %s", name, without(other))
			}
			result.Features, taken[name] = append(result.Features, name), c
		}
	}
	switch dim := len(result.Features); {
	case s.Words && len(s.order) == 1: // with no other feature, the words themselves are the names
		result.Sparse, result.Features, result.Words = s.features[0].words, s.features[0].values, true
	case s.Entries != nil || s.Words:
		result.Sparse = s.sparseRows(dim, places)
	default:
		result.X = s.denseRows(dim)
	}
	return nil
}

// gather gives put the features of the kth kept row, except those in the frame's entries. It may leave out zeros.
func (s *sorter) gather(k int, put func(feature int, v float64)) {
	for _, c := range s.features {
		switch {
		case c.worded:
			columns, _ := c.words.Row(k)
			for _, j := range columns {
				put(c.start+int(j), 1)
			}
		case !c.categorical:
			_, v, _ := c.At(s.kept[k])
			put(c.start, v)
		case c.hot[k] >= 0:
			put(c.start+int(c.hot[k]), 1)
		}
	}
}

func (s *sorter) denseRows(dim int) []float64 {
	if len(s.kept)*dim > 1<<22 {
		debug.FreeOSMemory() // or the lines just read would share the peak with two copies of the numbers
	}
	x := make([]float64, len(s.kept)*dim)
	for k := range s.kept {
		s.gather(k, func(j int, v float64) { x[k*dim+j] = v })
	}
	return x
}

// sparseRows also takes the frame's entries. places says which feature each of their columns is, or −1.
func (s *sorter) sparseRows(dim int, places []int32) *sparse.Rows {
	room := 0
	if s.Entries != nil {
		room = len(s.Entries.Value)
	}
	x := sparse.New(dim, room)
	for k, row := range s.kept {
		if s.gather(k, x.Add); s.Entries != nil {
			columns, values := s.Entries.Row(row)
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
