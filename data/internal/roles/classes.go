package roles

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// classify returns each row's class, and the classes' names in the order met.
func (s *sorter) classify(label *column, rows []int32) (class []int32, classes []string, err error) {
	class, classes, merged, err := s.distinctValues(label, rows, s.className)
	if err != nil {
		return nil, nil, err
	}
	if len(merged) > 0 {
		s.Notef("took the class %s", phrase.List(merged))
	}
	s.noteLoneClasses(class, classes, rows)
	return class, classes, nil
}

// IndexClasses returns the classes of n rows in the order met, and each row's index into them.
func IndexClasses(n int, classOf func(row int) string) (class []int32, classes []string) {
	class, index := make([]int32, n), map[string]int32{}
	for row := range class {
		name := classOf(row)
		if _, seen := index[name]; !seen {
			index[name], classes = int32(len(classes)), append(classes, name)
		}
		class[row] = index[name]
	}
	return class, classes
}

// distinctValues returns a column's values in the order met, each row's index into them, and the spellings that it merged.
func (s *sorter) distinctValues(c *column, rows []int32, nameOf func(*column, int) (string, error)) (
	indices []int32, values, merged []string, err error,
) {
	type value struct {
		kind   cell.Kind
		number float64
		text   int
	}
	// First each spelling gets an index, and then those of one value are merged.
	byValue, bySpelling := map[value]int32{}, map[string]int32{}
	var spellings []string
	var counts []int
	indices = make([]int32, len(rows))
	for i, row := range rows {
		var v value
		v.kind, v.number, v.text = c.At(int(row))
		index, known := byValue[v]
		if !known {
			name, err := nameOf(c, int(row))
			if err != nil {
				return nil, nil, nil, err
			}
			if index, known = bySpelling[name]; !known {
				index, spellings, counts = int32(len(spellings)), append(spellings, name), append(counts, 0)
			}
			byValue[v], bySpelling[name] = index, index
		}
		indices[i] = index
		counts[index]++
	}
	valueOf, _ := IndexClasses(len(spellings), func(k int) string { return s.fold(spellings[k]) })
	for k, name := range spellings {
		if int(valueOf[k]) == len(values) {
			values = append(values, name)
			continue
		}
		first := values[valueOf[k]]
		if err := s.checkCase(c, first, name, counts[bySpelling[first]], counts[k]); err != nil {
			return nil, nil, nil, err
		}
		merged = append(merged, cell.Quote(name)+" for "+cell.Quote(first))
	}
	for i, spelling := range indices {
		indices[i] = valueOf[spelling]
	}
	return indices, values, merged, nil
}

func (s *sorter) className(label *column, row int) (string, error) {
	v := label.Value(row)
	if v.Kind == cell.Number {
		return s.numberedClass(label, v.Number), nil
	}
	name, err := s.valueName(label, row)
	if err != nil {
		return "", err
	}
	if bare := names.Unquoted(name); bare != name && cell.IsNumber(bare) {
		return s.numberedClass(label, cell.Parse(bare).Number), nil
	}
	if name == "" || label.texts == 1 && label.numbers >= enoughRows && !label.Nominal {
		return "", s.ErrorAt(s.line(row), "%s: %s is not like the other labels; correct the cell, or write NA to leave the row out",
			label.Title(), cell.Quote(v.Text))
	}
	return name, nil
}

func (s *sorter) checkEncoding(c *column, row int) error {
	if advice := input.Garbled(c.Value(row).Text); advice != "" {
		return s.ErrorAt(s.line(row), "%s: %s", c.Title(), advice)
	}
	return nil
}

func (s *sorter) numberedClass(label *column, number float64) string {
	switch {
	case label.Number == len(s.columns) && label.texts == 0 && label.whole && label.low >= 0 && label.high < float64(len(s.ClassNames)):
		return s.ClassNames[int(number)]
	case number == 1 && label.Plus:
		return "+1"
	}
	return numberName(number)
}

func numberName(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) } // −0 + 0 is 0

// noteLoneClasses points out what is likely a typo.
func (s *sorter) noteLoneClasses(class []int32, classes []string, rows []int32) {
	if len(rows) < 4*len(classes) {
		return
	}
	counts := make([]int, len(classes))
	for _, c := range class {
		counts[c]++
	}
	var lone []string
	for c, count := range counts {
		if count == 1 {
			row := rows[slices.Index(class, int32(c))]
			lone = append(lone, fmt.Sprintf("%s (%s)", cell.Quote(classes[c]), s.Places(s.line(int(row)))))
		}
	}
	if len(lone) > 0 {
		s.Notef("only one row has the class %s; check that it is not a typo", phrase.List(lone))
	}
}

// noteCopiesOfLabel points out a feature that only codes the class, and so separates by itself.
func (s *sorter) noteCopiesOfLabel(class []int32, classes int, features []*column, rows []int32) {
	if len(rows) < enoughRows || classes < 2 {
		return
	}
	copies := filter(features, func(c *column) bool { return !c.worded && c.distinct == classes && isConstantInClasses(c, class, rows) })
	if len(copies) > 0 {
		s.Notef("each class has its own one value of %s, which gives the label away; to leave it out, use %s",
			phrase.List(namesOf(copies)), without(copies...))
	}
}

func isConstantInClasses(c *column, class, rows []int32) bool {
	values := map[int32]cell.Value{}
	for i, row := range rows {
		v := c.Value(int(row))
		if earlier, met := values[class[i]]; !met {
			values[class[i]] = v
		} else if v != earlier {
			return false
		}
	}
	return true
}
