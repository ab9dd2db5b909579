package roles

import (
	"cmp"
	"maps"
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
	culprits, lostClasses := s.blameGaps(label, filter(gappy, func(c *column) bool { return c != label }))
	advice := ""
	if culprits = culprits[:min(len(culprits), len(s.order)-1)]; len(culprits) > 0 && s.choices.Like == nil {
		advice = "; to keep more rows, use " + without(culprits...)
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

// blameGaps returns the classes that have no complete row, and the emptiest features: as many as
// must go for every class to have one, and at least one.
func (s *sorter) blameGaps(label *column, gappy []*column) (culprits []*column, lostClasses []string) {
	slices.SortStableFunc(gappy, func(a, b *column) int { return a.filled() - b.filled() })
	needs, folded := map[string]int{}, map[cell.Value]string{}
	for row := range s.Lines {
		if label.isMissing(row) {
			continue
		}
		need := len(gappy)
		for need > 0 && !gappy[need-1].isMissing(row) {
			need--
		}
		class := ""
		if v := label.Value(row); s.choices.Cut == "" {
			if class = folded[v]; class == "" {
				class, _ = s.valueName(label, row) // classify reports a fault, if the row is kept
				class = cell.Fold(class)
				folded[v] = class
			}
		}
		if least, met := needs[class]; !met || need < least {
			needs[class] = need
		}
	}
	most := min(1, len(gappy))
	for _, class := range slices.Sorted(maps.Keys(needs)) {
		if needs[class] > 0 {
			most, lostClasses = max(most, needs[class]), append(lostClasses, cell.Quote(class))
		}
	}
	return gappy[:most], lostClasses
}
