package roles

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// A column is a frame's column with what is known about its values, and the role that it gets.
type column struct {
	*frame.Column
	stock
	name string // never empty, and no other column has it

	doubt    error  // why its numbers cannot be read for sure
	guess    string // the note on how they were read
	id       string // why it is taken for an id
	mayCount bool   // whether nothing tells if it is a feature or numbers the rows

	chosen      bool // whether the user named it as a feature
	omitted     bool // whether it is out of the choice of label and features
	categorical bool // whether it gives a feature for each value
	worded      bool // whether it gives a feature for each word

	values []string     // its categories or words; a test file has those of its training file
	hot    []int32      // for each kept row, which category's feature is 1, or −1
	words  *sparse.Rows // for each kept row, its words
	start  int          // the index of its first feature
}

// A stock is what one pass over a column's cells finds.
type stock struct {
	numbers, texts int
	firstText      int // the row of the first text
	distinctTexts  int // different texts, with case and spaces folded
	distinct       int // different numbers and texts, counted up to just over frame.MaxClasses
	repeats        int // numbers met again before that count was reached

	low, high  float64
	whole      bool // whether every number is an integer
	increasing bool // whether every number is above the one before it
	ups, downs int  // how many numbers are 1 above the one before them, and 1 below
}

func newColumn(stored *frame.Column) *column {
	c := &column{Column: stored, name: cmp.Or(stored.Name, "column "+strconv.Itoa(stored.Number))}
	c.measure()
	return c
}

// measure takes stock of the cells, and must be called again when they change.
func (c *column) measure() {
	c.stock = stock{whole: true, increasing: true, low: math.Inf(1), high: math.Inf(-1)}
	numbers, texts, previous := map[float64]bool{}, map[string]bool{}, math.Inf(-1)
	metText := make([]bool, len(c.Texts))
	for row := range c.Len() {
		switch kind, v, text := c.At(row); kind {
		case cell.Text:
			if c.texts++; c.texts == 1 {
				c.firstText = row
			}
			if text != frame.Unlisted && !metText[text] {
				metText[text], texts[cell.Fold(c.Texts[text])] = true, true
			}
		case cell.Number:
			c.numbers++
			c.low, c.high = min(c.low, v), max(c.high, v)
			c.whole, c.increasing = c.whole && v == math.Trunc(v), c.increasing && v > previous
			switch v - previous {
			case 1:
				c.ups++
			case -1:
				c.downs++
			}
			if previous = v; len(numbers) <= frame.MaxClasses {
				numbers[v] = true
				c.repeats = c.numbers - len(numbers)
			}
		}
	}
	c.distinctTexts, c.distinct = len(texts), len(numbers)+len(texts)
}

// derive returns a column that the file does not have as it stands. Any texts in it are final names.
func (s *sorter) derive(name string, value func(row int) cell.Value) *column {
	stored := &frame.Column{Name: name, Nominal: true}
	for row := range s.Lines {
		stored.Add(value(row))
	}
	return newColumn(stored)
}

func (c *column) allNumbers() []float64 {
	numbers := make([]float64, 0, c.numbers)
	for row := range c.Len() {
		if kind, v, _ := c.At(row); kind == cell.Number {
			numbers = append(numbers, v)
		}
	}
	return numbers
}

// countNumbers counts the different numbers, however many there are.
func (c *column) countNumbers() int {
	values := c.allNumbers()
	slices.Sort(values)
	return len(slices.Compact(values))
}

// describeDistinct words the number of different values.
func (c *column) describeDistinct() string {
	if len(c.Texts) == frame.Unlisted {
		return "over " + phrase.Count(frame.MaxClasses, "distinct value")
	}
	return phrase.Count(c.countNumbers()+c.distinctTexts, "distinct value")
}

func (c *column) isMissing(row int) bool {
	kind, _, _ := c.At(row)
	return kind == cell.Missing
}

func (c *column) filled() int { return c.numbers + c.texts }

// isNumeric reports whether the column is meant to hold numbers, so that a text in it is a fault:
// numbers are half of it, or a fifth if they have decimals, or its few texts stand among many different numbers.
func (c *column) isNumeric() bool {
	if c.Numeric || c.numbers == 0 || c.holdsCodes() {
		return c.Numeric
	}
	fewTexts := len(c.Texts) <= 3 && c.distinct > 2*len(c.Texts)+1
	return c.numbers >= c.texts || !c.whole && c.numbers*4 >= c.texts || fewTexts
}

// holdsCodes reports whether whole numbers stand among codes such as PC 17599, too many of them to be typing errors.
func (c *column) holdsCodes() bool {
	const manyCodes = 10
	isCode := func(text string) bool {
		return strings.ContainsFunc(text, unicode.IsLetter) && strings.ContainsFunc(text, unicode.IsDigit) && !cell.HasUnit(text)
	}
	common := len(c.Texts) >= manyCodes || len(c.Texts) >= 2 && c.texts*10 >= c.filled()
	return c.numbers > 0 && c.whole && common && c.mostTexts(isCode)
}

// isCoded reports whether the numbers are 0, 1, 2, …, or 1, 2, 3, …, or ±1 with or without 0.
func (c *column) isCoded() bool {
	fromStart := (c.low == 0 || c.low == 1) && c.high-c.low+1 <= float64(c.distinct)
	return c.whole && (fromStart || c.low == -1 && c.high == 1)
}

// isSign reports whether the numbers are −1 and +1.
func (c *column) isSign() bool { return c.low == -1 && c.high == 1 && c.distinct == 2 }

// isMeasurement reports whether a column has too many values, or too fine ones, to be classes.
func (c *column) isMeasurement() bool {
	seldomRepeats := c.distinct*2 > c.filled()
	switch {
	case c.Nominal:
		return false
	case !c.isNumeric():
		return c.distinct > 20 && seldomRepeats
	case !c.whole:
		return c.distinct > 10 || c.distinct > 2 && seldomRepeats
	}
	return c.distinct > 10 && seldomRepeats || c.distinct > 30 && !c.isCoded()
}

// couldBeLabel reports whether a column has a few values that repeat.
func (c *column) couldBeLabel() bool {
	if c.distinct < 2 || c.distinct > frame.MaxClasses || c.isMeasurement() {
		return false
	}
	if c.isNumeric() {
		return c.whole && c.numbers > 0 && (c.distinct*2 <= c.filled() || c.distinct == 2 || c.distinct == 3 && c.isCoded())
	}
	// 1st and 2nd are classes, but 2% and 1.5cm are not.
	isAmount := func(text string) bool {
		return cell.HasUnit(text) && (c.distinct > 5 || strings.ContainsAny(text, "%$€£.,"))
	}
	return (c.distinct < c.filled() || c.distinct <= 3) && !c.mostTexts(cell.IsDate) && !c.mostTexts(isAmount)
}

// hasFewValues is couldBeLabel, but also for fractions such as 0.25, 0.5 and 0.75.
func (c *column) hasFewValues() bool {
	return c.couldBeLabel() || c.texts == 0 && c.distinct >= 2 && c.distinct*2 <= c.filled() && !c.isMeasurement()
}

// exampleText returns the first text in the column.
func (c *column) exampleText() string { return c.Value(c.firstText).Text }

// mostTexts reports whether most of the column's different texts pass a test.
func (c *column) mostTexts(test func(string) bool) bool {
	return c.texts > 0 && len(filter(c.Texts, test))*2 > len(c.Texts)
}
