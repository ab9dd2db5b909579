package roles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/words"
)

// A Source is a column that gives features: one if it holds numbers, or else one for each of Hot.
type Source struct {
	Column string
	Values []string // its categories or words, in alphabetical order; nil for numbers
	Words  bool     // whether the values are the words of a text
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
	if s.Values == nil {
		return []string{s.Column}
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

func (c *column) givesNumbers() bool { return !c.categorical && !c.worded }

func (c *column) source() Source { return Source{Column: c.name, Values: c.values, Words: c.worded} }

// encode makes 0/1 features of categories and words, and checks that they are within the limits.
func (s *sorter) encode() (err error) {
	var spread []*column
	width := len(filter(s.features, (*column).givesNumbers))
	for _, c := range s.features {
		if c.worded {
			err = s.encodeWords(c)
		} else if c.categorical {
			err = s.encodeCategories(c)
			spread, width = append(spread, c), width+len(c.source().Hot())
		}
		if err != nil {
			return err
		}
		if c.categorical && (width > frame.MaxColumns || int64(width)*int64(len(s.kept)) > frame.MaxCells) {
			widest := slices.MaxFunc(spread, func(a, b *column) int { return len(a.values) - len(b.values) })
			return s.Errorf("the categories would make more than %s features or %s numbers; leave out the columns with most values, as with %s",
				phrase.Whole(frame.MaxColumns), phrase.Whole(frame.MaxCells), without(widest))
		}
	}
	if len(spread) > 0 {
		sizes := phrase.Each(spread, func(c *column) string { return c.name + " (" + phrase.Count(len(c.values), "value") + ")" })
		s.Notef("made 0/1 features of the categories in %s", phrase.List(sizes))
	}
	return nil
}

// encodeCategories finds the categories of a column in the kept rows. A test file keeps those of its training file.
func (s *sorter) encodeCategories(c *column) error {
	indices, met, _, err := s.distinctValues(c, s.valueName)
	if err != nil {
		return err
	}
	if c.values == nil {
		c.values = slices.SortedFunc(slices.Values(met), func(a, b string) int { return cmp.Or(cmp.Compare(cell.Fold(a), cell.Fold(b)), cmp.Compare(a, b)) })
	}
	placesAmong := func(values []string) []int {
		return words.Places(phrase.Each(met, s.fold), phrase.Each(values, s.fold))
	}
	var unseen []string
	for i, place := range placesAmong(c.values) {
		if place < 0 {
			unseen = append(unseen, cell.Quote(met[i]))
		}
	}
	if len(unseen) > 0 {
		s.Notef("%s has %s, which the training file lacks; there its features are all 0", c.Title(), phrase.List(unseen))
	}
	hotOf := placesAmong(c.source().Hot())
	for k, i := range indices {
		indices[k] = int32(hotOf[i])
	}
	c.hot = indices
	return nil
}

// encodeWords gives a column of texts a feature for each word. A test file keeps the words of its training file.
func (s *sorter) encodeWords(c *column) error {
	texts := make([]string, len(s.kept))
	for k, row := range s.kept {
		// A character that was lost earlier, as in much text from the web, only ends a word.
		texts[k] = c.Written[row]
		if err := s.checkEncoding(c, row, strings.ReplaceAll(texts[k], "\uFFFD", " ")); err != nil {
			return err
		}
	}
	switch rows, met := words.Rows(texts); {
	case c.values != nil:
		c.words = rows.Select(words.Places(c.values, met))
	case len(met) == 0:
		return s.Errorf("%s has no words; name a column of text with Reader.Words", c.Title())
	default:
		c.words, c.values = rows, met
		s.Notef("made 0/1 features of the %s in %s", phrase.Count(len(met), "word"), c.Title())
	}
	return s.CheckEntries(s.line(s.kept[len(s.kept)-1]), len(c.values), len(c.words.Value))
}
