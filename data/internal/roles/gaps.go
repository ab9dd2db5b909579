package roles

import (
	"cmp"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// keepCompleteRows keeps the rows that have a value in every used column, and notes the others.
func (s *sorter) keepCompleteRows() error {
	const manyRows = 5
	gappy := filter(append([]*column{s.label}, s.features...), func(c *column) bool { return c.filled() < s.rows })
	var lost []int
	s.kept = slices.DeleteFunc(s.kept, func(row int) bool {
		hasGap := slices.ContainsFunc(gappy, func(c *column) bool { return c.isMissing(row) })
		if hasGap {
			lost = append(lost, s.line(row))
		}
		return hasGap
	})
	if len(lost) == 0 {
		return nil
	}
	gaps := phrase.Each(gappy, func(c *column) string { return c.name + " (" + phrase.Whole(float64(s.rows-c.filled())) + ")" })
	advice, lostClasses := "", s.lostClasses()
	if culprits := filter(gappy, func(c *column) bool { return c != s.label }); len(culprits) > 0 && len(s.order) > 1 && s.choices.Like == nil {
		advice = "; to keep more rows, use " + without(slices.MinFunc(culprits, func(a, b *column) int { return a.filled() - b.filled() }))
	}
	why := "missing values in " + phrase.List(gaps)
	switch {
	case len(s.kept) == 0:
		return s.Errorf("every row has %s%s", why, cmp.Or(advice, "; fill them in"))
	case len(lostClasses) > 0:
		why += ", and with them all of the class " + phrase.List(lostClasses) + advice
	case len(lost) >= manyRows && len(lost)*10 > s.rows:
		why += advice
	}
	s.NoteLeftOut(lost, why)
	return nil
}

// lostClasses returns the classes that are in none of the kept rows.
func (s *sorter) lostClasses() (lost []string) {
	named := map[cell.Value]bool{}
	for _, row := range s.kept {
		named[s.label.Value(row)] = true
	}
	for row := range s.Lines {
		if v := s.label.Value(row); v.Kind != cell.Missing && !named[v] && s.choices.Cut == "" {
			class, _ := s.valueName(s.label, row) // a fault matters only in a row that is kept
			named[v], lost = true, append(lost, cell.Quote(class))
		}
	}
	return lost
}
