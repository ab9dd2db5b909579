package roles

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// classify finds each row's class, and the classes' names in the order met.
func (s *sorter) classify() (err error) {
	if s.choices.Cut != "" {
		return s.cutLabel()
	}
	var merged []string
	if s.result.Class, s.result.Classes, merged, err = s.distinctValues(s.label, s.className); err != nil {
		return err
	}
	if len(merged) > 0 {
		s.Notef("took the class %s", phrase.List(merged))
	}
	if s.noteLoneClasses(); s.choices.Like != nil {
		return s.matchClasses(s.choices.Like)
	}
	return nil
}

// Index returns the different keys of n rows in the order met, and each row's index into them.
func Index[K comparable](n int, keyOf func(row int) K) (indices []int32, keys []K) {
	indices, known := make([]int32, n), map[K]int32{}
	for row := range indices {
		key := keyOf(row)
		i, met := known[key]
		if !met {
			i, keys = int32(len(keys)), append(keys, key)
			known[key] = i
		}
		indices[row] = i
	}
	return indices, keys
}

// Counts returns how often each index below n occurs.
func Counts(indices []int32, n int) []int {
	counts := make([]int, n)
	for _, i := range indices {
		counts[i]++
	}
	return counts
}

// distinctValues returns a column's values in the order met, each kept row's index into them, and the spellings that it merged.
func (s *sorter) distinctValues(c *column, nameOf func(*column, int) (string, error)) (indices []int32, values, merged []string, err error) {
	// First each different cell is named once, and then the names of one value are merged.
	indices, cells := Index(len(s.kept), func(k int) uint64 { return c.Bits(s.kept[k]) })
	counts, rowsWith := Counts(indices, len(cells)), map[string]int{}
	var spellings []string
	for k, i := range indices {
		if int(i) == len(spellings) {
			name, err := nameOf(c, s.kept[k])
			if err != nil {
				return nil, nil, nil, err
			}
			spellings, rowsWith[name] = append(spellings, name), rowsWith[name]+counts[i]
		}
	}
	valueOf, _ := Index(len(spellings), func(i int) string { return s.fold(spellings[i]) })
	for i, name := range spellings {
		if int(valueOf[i]) == len(values) {
			values = append(values, name)
		} else if first := values[valueOf[i]]; slices.Index(spellings, name) == i {
			err = cmp.Or(err, s.checkCase(c, first, name, rowsWith[first], rowsWith[name]))
			merged = append(merged, cell.Quote(name)+" for "+cell.Quote(first))
		}
	}
	for k, i := range indices {
		indices[k] = valueOf[i]
	}
	return indices, values, merged, err
}

// valueName is how a cell is written as a category.
func (s *sorter) valueName(c *column, row int) (string, error) {
	v := c.Value(row)
	if v.Kind == cell.Number {
		return numberName(v.Number), nil
	}
	if _, _, text := c.At(row); text == frame.Unlisted {
		return "", s.Errorf("%s spells its values in too many ways; choose other columns with Reader.Label or Reader.Without", c.Title())
	}
	return cell.Name(v.Text), s.checkEncoding(c, row, v.Text)
}

// className is valueName for the label, in which '1' is the number 1, and a number may stand for a name.
func (s *sorter) className(label *column, row int) (string, error) {
	v := label.Value(row)
	name, err := s.valueName(label, row)
	switch bare := names.Unquoted(name); {
	case err != nil:
		return "", err
	case v.Kind == cell.Number:
		return s.numberedClass(label, v.Number), nil
	case bare != name && cell.IsNumber(bare):
		return s.numberedClass(label, cell.Parse(bare).Number), nil
	case name == "" || label.texts == 1 && label.numbers >= enoughRows && !label.Nominal:
		return "", s.errorIn(label, row, "%s is not like the other labels; correct the cell, or write NA to leave the row out", cell.Quote(v.Text))
	}
	return name, nil
}

func (s *sorter) checkEncoding(c *column, row int, text string) error {
	if advice := input.Garbled(text); advice != "" {
		return s.errorIn(c, row, "%s", advice)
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
func (s *sorter) noteLoneClasses() {
	var lone []string
	for i, count := range Counts(s.result.Class, len(s.result.Classes)) {
		if count == 1 && len(s.kept) >= 4*len(s.result.Classes) {
			lone = append(lone, fmt.Sprintf("%s (%s)", cell.Quote(s.result.Classes[i]), s.Places(s.firstLineOf(i))))
		}
	}
	if len(lone) > 0 {
		s.Notef("only one row has the class %s; check that it is not a typo", phrase.List(lone))
	}
}

func (s *sorter) firstLineOf(class int) int {
	return s.line(s.kept[slices.Index(s.result.Class, int32(class))])
}
