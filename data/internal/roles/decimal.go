package roles

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
)

// settleDecimals decides, column by column, whether 1.234 and 1,234 are a little over one or over
// a thousand. A column's other numbers speak first, then the other columns, then the separator.
func (s *sorter) settleDecimals() error {
	var given cell.Mark
	switch strings.ToLower(s.choices.Decimal) {
	case "":
	case ".", "point", "dot":
		given = cell.Point
	case ",", "comma":
		given = cell.Comma
	default:
		return s.Errorf(`%q is not a decimal mark; set Reader.Decimal to "point" or "comma"`, s.choices.Decimal)
	}
	inFile := marksShown(filter(s.columns, func(c *column) bool { return c.numbers > c.texts })...)
	for _, c := range s.columns {
		if point, comma := c.Examples[cell.Point], c.Examples[cell.Comma]; point.Text != "" && comma.Text != "" {
			c.guess = fmt.Sprintf("has both decimal points (%s) and decimal commas (%s)", point.Text, comma.Text)
		}
		for _, doubtful := range []cell.Mark{cell.MaybePoint, cell.MaybeComma} {
			switch {
			case c.Examples[doubtful].Text == "":
			case given == cell.NoMark:
				s.settle(c, doubtful, inFile)
			case given != asDecimal(doubtful):
				c.ReadAsThousands(doubtful)
				c.measure()
			}
		}
	}
	return nil
}

// marksShown returns the decimal marks that the columns' numbers show beyond doubt.
func marksShown(columns ...*column) []cell.Mark {
	return filter([]cell.Mark{cell.Point, cell.Comma}, func(mark cell.Mark) bool {
		return slices.ContainsFunc(columns, func(c *column) bool { return c.Examples[mark].Text != "" })
	})
}

func asDecimal(doubtful cell.Mark) cell.Mark { return doubtful - (cell.MaybePoint - cell.Point) }

func (s *sorter) settle(c *column, doubtful cell.Mark, inFile []cell.Mark) {
	shown, decimal, sure := marksShown(c), cell.NoMark, true
	if len(shown) == 0 {
		shown = inFile
	}
	switch len(shown) {
	case 0:
		decimal, sure = s.decimalBySeparator(c, doubtful)
	case 1:
		decimal = shown[0]
	}
	example := c.Examples[doubtful]
	small := strings.Replace(example.Text, ",", ".", 1)
	large := strings.Replace(small, ".", "", 1)
	const guess = "has %q, read as %s; if it is %s, set Reader.Decimal"
	thousands := decimal != asDecimal(doubtful)
	switch {
	case decimal == cell.NoMark || thousands && c.fitsAsDecimal(doubtful):
		c.doubt = s.errorIn(c, example.Row, `%q may be %s or %s; set Reader.Decimal to "point" or "comma", `+
			"whichever is the file's decimal mark", example.Text, small, large)
	case thousands:
		c.ReadAsThousands(doubtful)
		c.measure()
		c.guess = fmt.Sprintf(guess, example.Text, large, small)
	case !sure:
		c.guess = fmt.Sprintf(guess, example.Text, small, large)
	}
}

// decimalBySeparator is for a file in which no number shows its decimal mark.
func (s *sorter) decimalBySeparator(c *column, doubtful cell.Mark) (decimal cell.Mark, sure bool) {
	// 950 beside 1.200 is how thousands look, and seldom how decimals do.
	_, least, largestOther := c.sizes(doubtful)
	mixed := largestOther > 10*least && largestOther >= 100 && largestOther < 1000
	switch {
	case s.Separator == ';' && doubtful == cell.MaybeComma && !mixed:
		return cell.Comma, false
	case s.Separator == ';':
		return cell.NoMark, false
	case doubtful == cell.MaybePoint && !mixed:
		return cell.Point, s.Separator != '\t'
	case doubtful == cell.MaybeComma && s.Separator == ',' && mixed:
		return cell.Point, false
	}
	return cell.NoMark, false
}

// fitsAsDecimal reports whether the doubtful numbers would be far outside their column as thousands,
// as when one 5,125 is typed among numbers such as 4.9.
func (c *column) fitsAsDecimal(doubtful cell.Mark) bool {
	inDoubt, least, largestOther := c.sizes(doubtful)
	return 2*inDoubt < c.numbers && least*1000 > 50*largestOther
}

// sizes counts the numbers with a doubtful mark, and returns their least magnitude and the largest of the others.
func (c *column) sizes(doubtful cell.Mark) (inDoubt int, least, largestOther float64) {
	least = math.Inf(1)
	for row := range c.Len() {
		if kind, v, _ := c.At(row); kind == cell.Number && c.InDoubt(row, doubtful) {
			inDoubt, least = inDoubt+1, min(least, math.Abs(v))
		} else {
			largestOther = max(largestOther, math.Abs(v))
		}
	}
	return inDoubt, least, largestOther
}
