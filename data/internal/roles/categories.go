package roles

import (
	"cmp"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// A Source is a column that gives features: one if it holds numbers, or else one for each of Hot.
type Source struct {
	Column string
	Values []string // its categories or words, in alphabetical order; nil for numbers
	Words  bool     // whether the values are the words of a text
	Bare   bool     // whether there is no other source, so that the words themselves name the features
}

// Hot returns the categories that have a feature. Of two, the first is just the second's 0.
func (s Source) Hot() []string {
	if len(s.Values) == 2 && !s.Words {
		return s.Values[1:]
	}
	return s.Values
}

// Features returns the names of the features, such as "sex=male".
func (s Source) Features() []string {
	switch {
	case s.Values == nil:
		return []string{s.Column}
	case s.Bare:
		return s.Values
	}
	return phrase.Each(s.Hot(), func(value string) string { return s.Column + "=" + value })
}

// holdsCategories reports whether a column has a few values that repeat, and not all of them are numbers.
func (c *column) holdsCategories() bool {
	const mostAmongNumbers = 12 // as in 2, 3, 4, 5more; among more numbers, a text is a fault
	switch {
	case c.Numeric || c.distinct > frame.MaxClasses:
		return false
	case c.texts == 0:
		return c.Nominal && c.distinct > 2
	case c.isNumeric() && !c.Nominal || c.mostTexts(cell.HasUnit):
		return c.whole && c.distinct <= mostAmongNumbers && c.texts >= 2*len(c.Texts)
	}
	namesTheRows := c.distinct > 3 && c.isNearlyUnique() || c.distinct > 20 && c.distinct*2 > c.filled()
	return !namesTheRows && !c.mostTexts(cell.IsDate)
}

// couldBeCategories is holdsCategories, but less wary of a column that the user asked for.
func (c *column) couldBeCategories() bool {
	return c.holdsCategories() || c.chosen && c.texts > 0 && !c.isNumeric() && c.distinct <= frame.MaxClasses
}

// A feature is a column in use, with what its categories become.
type feature struct {
	*column
	Source
	width int          // how many numbers it gives each point
	hot   []int32      // for each kept row, which of them is 1, or −1; nil for a column of numbers
	words *sparse.Rows // for each kept row, its words; nil unless the column is one of texts
}

// encode finds the categories of a column in the kept rows. A test file keeps those of its training file.
func (s *sorter) encode(c *column, rows []int32) (feature, error) {
	if c.worded {
		return s.encodeWords(c, rows)
	}
	f := feature{column: c, Source: Source{Column: c.name}, width: 1}
	if !c.categorical {
		return f, nil
	}
	index, values, _, err := s.distinctValues(c, rows, s.valueName)
	if err != nil {
		return f, err
	}
	if f.Values = c.trained; f.Values == nil {
		f.Values = slices.SortedFunc(slices.Values(values), func(a, b string) int { return cmp.Or(cmp.Compare(cell.Fold(a), cell.Fold(b)), cmp.Compare(a, b)) })
	}
	places := map[string]int{}
	for place, value := range f.Values {
		places[s.fold(value)] = place - (len(f.Values) - len(f.Hot()))
	}
	hotOf := make([]int32, len(values))
	var unseen []string
	for i, value := range values {
		place, known := places[s.fold(value)]
		if hotOf[i] = int32(place); !known {
			hotOf[i], unseen = -1, append(unseen, cell.Quote(value))
		}
	}
	if len(unseen) > 0 {
		s.Notef("%s has %s, which the training file lacks; there its features are all 0", c.Title(), phrase.List(unseen))
	}
	for k, i := range index {
		index[k] = hotOf[i]
	}
	f.width, f.hot = len(f.Hot()), index
	return f, nil
}

// encodeAll also checks that the features, once spread out, are within the limits and have names of their own.
func (s *sorter) encodeAll(columns []*column, rows []int32) (features []feature, err error) {
	var spread []string
	widest, width := feature{}, 0
	for _, c := range columns {
		f, err := s.encode(c, rows)
		if err != nil {
			return nil, err
		}
		if features = append(features, f); c.worded {
			continue
		}
		if c.categorical {
			spread = append(spread, c.name+" ("+phrase.Count(len(f.Values), "value")+")")
		}
		if width += f.width; f.width > widest.width {
			widest = f
		}
		if width > frame.MaxColumns || int64(width)*int64(len(rows)) > frame.MaxCells {
			return nil, s.Errorf("the categories would make more than %s features or %s numbers; leave out the columns with most values, as with %s",
				phrase.Whole(frame.MaxColumns), phrase.Whole(frame.MaxCells), without(widest.column))
		}
	}
	if len(spread) == 0 && !s.Words {
		return features, nil
	}
	taken := map[string]*column{}
	for _, f := range features {
		for _, name := range f.Features() {
			if other := taken[name]; other != nil {
				return nil, s.Errorf("two features would be called %q; leave one out with %s", name, without(other))
			}
			taken[name] = f.column
		}
	}
	if len(spread) > 0 {
		s.Notef("made 0/1 features of the categories in %s", phrase.List(spread))
	}
	return features, nil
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
	return cell.Name(v.Text), s.checkEncoding(c, row)
}
