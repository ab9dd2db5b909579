package roles

import (
	"cmp"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// completeRows returns the rows that have a value in every used column, and notes the others.
func (s *sorter) completeRows(label *column, features []*column) ([]int32, error) {
	const manyRows = 5
	gappy := filter(append([]*column{label}, features...), func(c *column) bool { return c.filled() < s.rows })
	rows := make([]int32, 0, s.rows)
	var lost []int
	for row, line := range s.Lines {
		switch {
		case line == 0:
		case slices.ContainsFunc(gappy, func(c *column) bool { return c.isMissing(row) }):
			lost = append(lost, int(line))
		default:
			rows = append(rows, int32(row))
		}
	}
	if len(lost) == 0 {
		return rows, nil
	}
	gaps := phrase.Each(gappy, func(c *column) string { return c.name + " (" + phrase.Whole(float64(s.rows-c.filled())) + ")" })
	advice, lostClasses := "", s.lostClasses(label, rows)
	if culprits := filter(gappy, func(c *column) bool { return c != label }); len(culprits) > 0 && len(s.order) > 1 && s.choices.Like == nil {
		advice = "; to keep more rows, use " + without(slices.MinFunc(culprits, func(a, b *column) int { return a.filled() - b.filled() }))
	}
	why := "missing values in " + phrase.List(gaps)
	switch {
	case len(rows) == 0:
		return nil, s.Errorf("every row has %s%s", why, cmp.Or(advice, "; fill them in"))
	case len(lostClasses) > 0:
		why += ", and with them all of the class " + phrase.List(lostClasses) + advice
	case len(lost) >= manyRows && len(lost)*10 > s.rows:
		why += advice
	}
	s.NoteLeftOut(lost, why)
	return rows, nil
}

// lostClasses returns the classes that are in none of the kept rows.
func (s *sorter) lostClasses(label *column, kept []int32) (lost []string) {
	named := map[cell.Value]bool{}
	for _, row := range kept {
		named[label.Value(int(row))] = true
	}
	for row := range s.Lines {
		if v := label.Value(row); v.Kind != cell.Missing && !named[v] && s.choices.Cut == "" {
			class, _ := s.valueName(label, row) // a fault matters only in a row that is kept
			named[v], lost = true, append(lost, cell.Quote(class))
		}
	}
	return lost
}
