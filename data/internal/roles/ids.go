package roles

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
)

// enoughRows is the fewest rows in which a pattern is not likely to be chance, or a made-up example.
const enoughRows = 20

// fewestToCount is the fewest rows in which a column that counts them is suspect.
const fewestToCount = 4

// markIDs finds the columns that number or name the rows. An id taken for a feature would make
// any file that is sorted by class separable.
func (s *sorter) markIDs() {
	if s.NoIDs {
		return
	}
	filled := filter(s.columns, func(c *column) bool { return c.filled() > 0 })
	used := len(filter(filled, func(c *column) bool { return !c.omitted })) + len(s.names) - len(s.columns)
	if s.choices.Labels != nil {
		used++
	}
	// One feature and a label leave no column to spare. Nor do a few nameless points in the plane.
	spare := used > 3 || used == 3 && (s.Named || s.rows >= enoughRows) || s.featuresGiven
	for i, c := range filled {
		if c.chosen {
			continue
		}
		c.id = s.idByName(c, i == 0)
		namedAsData := vocabulary.SuggestsLabel(c.Name) || vocabulary.IsMeasure(c.Name) || s.isInAlphabet(c)
		if c.id == "" && spare && !namedAsData {
			c.id = idByValues(c, i == 0)
			c.mayCount = c.numbers >= fewestToCount && c.numbersTheRows(i == 0)
		}
	}
}

// isInAlphabet reports whether a column is one of several named a, b, c or x, y. Alone, X or n may be a row number.
func (s *sorter) isInAlphabet(c *column) bool {
	return len(c.Name) == 1 && slices.ContainsFunc(s.columns, func(other *column) bool {
		return len(other.Name) == 1 && (other.Name[0] == c.Name[0]+1 || other.Name[0] == c.Name[0]-1)
	})
}

// numbersTheRows reports whether the column is 1, 2, 3, … or 0, 1, 2, …, or with anyStart also 101, 102, ….
func (c *column) numbersTheRows(anyStart bool) bool {
	return c.texts == 0 && c.whole && (c.low == 0 || c.low == 1 || anyStart && c.low > 0) && c.high-c.low+1 == float64(c.numbers) && c.increasing
}

func (s *sorter) idByName(c *column, first bool) string {
	isClassID := vocabulary.SuggestsLabel(c.Name) && !c.isNearlyUnique() // such as class_id
	switch {
	case c.Number == 1 && s.RowNames:
		return "it names the rows"
	case first && s.Named && c.Name == "" && c.whole && (c.isNearlyUnique() || c.texts == 0 && c.distinct > 10):
		return "it has no name, and numbers or names the rows"
	case vocabulary.IsID(c.Name) && (c.whole || c.texts > 0) && !isClassID:
		return "its name says that it is an id"
	case vocabulary.SuggestsID(c.Name) && c.whole && (c.isNearlyUnique() || c.isCounter()) && c.filled() > 2:
		return "its name and values look like an id's"
	case vocabulary.IsDate(c.Name) && c.numbers > 0 && c.low > 10_000 || vocabulary.SuggestsDate(c.Name) && c.fitsDateSerials():
		return "its name says that it holds dates"
	}
	return ""
}

// idByValues is bolder with the first column, where ids usually are.
func idByValues(c *column, first bool) string {
	const fewestRows = 5
	if c.texts > 0 || !c.whole || c.low < 0 || c.numbers < fewestRows {
		return ""
	}
	nameless := first && c.Name == ""
	n, span := float64(c.numbers), c.high-c.low+1
	expectedRepeats := n * n / (2 * span)      // the equal pairs that chance gives among so many integers
	const manyRepeats, veryManyRepeats = 8, 25 // chance gives none once in 3,000 times, and almost never
	likelyPlace := first || span <= 2*n
	shouldRepeat := nameless && expectedRepeats >= manyRepeats || likelyPlace && expectedRepeats >= veryManyRepeats
	switch {
	case first && (nameless || c.low <= 1) && c.isCounter():
		return "it counts the rows"
	case nameless && c.isLongCode():
		return "its long whole numbers hardly repeat, like ids"
	case c.numbers < enoughRows:
	case (first || c.low <= 1 && c.isNearlyUnique()) && c.isCounter(): // elsewhere, a count that starts again may be the label
		return "it counts the rows"
	case first && c.increasing:
		return "its whole numbers rise from row to row, like ids"
	case span == n && c.low <= 1 && c.isUnique():
		return "it numbers the rows, in another order"
	case shouldRepeat && c.isUnique():
		return "its whole numbers never repeat, though measurements so close together would"
	}
	return ""
}

// mayBeID reports whether a feature that was kept deserves a warning.
func (s *sorter) mayBeID(c *column) bool {
	if s.NoIDs || c.chosen || !c.whole || c.low < 0 || c.numbers < fewestToCount {
		return false
	}
	return c.isCounter() || c.numbers >= 8 && c.increasing || c.numbers >= enoughRows && c.Number == 1 && c.isNearlyUnique()
}

// fitsDateSerials reports whether the numbers could be the days from 1982 to 2050, as spreadsheets count them.
func (c *column) fitsDateSerials() bool {
	return c.numbers > 1 && c.whole && c.low >= 30_000 && c.high <= 55_000
}

func (c *column) isUnique() bool { return c.repeats == 0 && c.countNumbers() == c.numbers }

// isNearlyUnique allows for the duplicate ids that real files have.
func (c *column) isNearlyUnique() bool {
	if c.texts > 0 {
		return c.distinct > frame.MaxClasses || c.distinct*5 >= 4*c.filled()
	}
	return c.repeats*4 <= c.distinct
}

// isCounter reports whether the column goes up by one, or down by one, from row to row. A few
// rows may have been deleted, and the count may start again where files were joined.
func (c *column) isCounter() bool {
	steps := max(c.ups, c.downs)
	return c.texts == 0 && steps > 0 && steps*10 >= 9*(c.numbers-1) && c.distinct*10 >= min(c.numbers, 1000)
}

// isLongCode reports whether the column holds numbers of six digits or more that hardly repeat,
// and that are not rounded as prices are.
func (c *column) isLongCode() bool {
	numbers := c.allNumbers()
	long := len(filter(numbers, func(v float64) bool { return v >= 1e5 }))
	round := len(filter(numbers, func(v float64) bool { return math.Mod(v, 10) == 0 }))
	return long*3 >= c.numbers*2 && round*2 < c.numbers && c.isNearlyUnique()
}
