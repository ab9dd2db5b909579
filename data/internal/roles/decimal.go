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
func (s *sorter) settleDecimals(setting string) error {
	var given cell.Mark
	switch strings.ToLower(setting) {
	case "":
	case ".", "point", "dot":
		given = cell.Point
	case ",", "comma":
		given = cell.Comma
	default:
		return s.Errorf(`%q is not a decimal mark; set Reader.Decimal to "point" or "comma"`, setting)
	}
	file := evidenceOf(filter(s.columns, func(c *column) bool { return c.numbers > c.texts })...)
	for _, c := range s.columns {
		if point, comma := c.Examples[cell.Point], c.Examples[cell.Comma]; point.Text != "" && comma.Text != "" {
			c.guess = fmt.Sprintf("has both decimal points (%s) and decimal commas (%s)", point.Text, comma.Text)
		}
		for _, doubtful := range []cell.Mark{cell.MaybePoint, cell.MaybeComma} {
			switch {
			case c.Examples[doubtful].Text == "":
			case given == cell.NoMark:
				s.settle(c, doubtful, file)
			case given != asDecimal(doubtful):
				c.ReadAsThousands(doubtful)
			}
		}
	}
	return nil
}

// evidence is the decimal marks that some numbers show beyond doubt.
type evidence struct{ point, comma bool }

func evidenceOf(columns ...*column) evidence {
	shows := func(mark cell.Mark) bool {
		return slices.ContainsFunc(columns, func(c *column) bool { return c.Examples[mark].Text != "" })
	}
	return evidence{shows(cell.Point), shows(cell.Comma)}
}

func (e evidence) mark() cell.Mark {
	switch {
	case e.point == e.comma:
		return cell.NoMark
	case e.point:
		return cell.Point
	}
	return cell.Comma
}

func asDecimal(doubtful cell.Mark) cell.Mark { return doubtful - (cell.MaybePoint - cell.Point) }

func (s *sorter) settle(c *column, doubtful cell.Mark, file evidence) {
	own := evidenceOf(c)
	decimal, sure := own.mark(), true
	switch {
	case own.point || own.comma:
	case file.point || file.comma:
		decimal = file.mark()
	default:
		decimal, sure = s.decimalBySeparator(c, doubtful)
	}
	example := c.Examples[doubtful]
	small := strings.Replace(example.Text, ",", ".", 1)
	large := strings.Replace(small, ".", "", 1)
	const guess = "has %q, read as %s; if it is %s, set Reader.Decimal"
	thousands := decimal != asDecimal(doubtful)
	switch {
	case decimal == cell.NoMark || thousands && c.fitsAsDecimal(doubtful):
		c.doubt = s.ErrorAt(s.line(example.Row), `%s: %q may be %s or %s; set Reader.Decimal to "point" or "comma", `+
			"whichever is the file's decimal mark", c.Title(), example.Text, small, large)
	case thousands:
		c.ReadAsThousands(doubtful)
		c.guess = fmt.Sprintf(guess, example.Text, large, small)
	case !sure:
		c.guess = fmt.Sprintf(guess, example.Text, small, large)
	}
}

// decimalBySeparator is for a file in which no number shows its decimal mark.
func (s *sorter) decimalBySeparator(c *column, doubtful cell.Mark) (decimal cell.Mark, sure bool) {
	// 950 beside 1.200 is how thousands look, and seldom how decimals do.
	inDoubt, others := c.sizes(doubtful)
	mixed := others.high > 10*inDoubt.low && others.high >= 100 && others.high < 1000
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
	inDoubt, others := c.sizes(doubtful)
	return others.count > inDoubt.count && inDoubt.low*1000 > 50*others.high
}

type sizes struct {
	count     int
	low, high float64
}

// sizes describes the magnitudes of the numbers with a doubtful mark, and of the others.
func (c *column) sizes(doubtful cell.Mark) (inDoubt, others sizes) {
	inDoubt.low, others.low = math.Inf(1), math.Inf(1)
	for row, v := range c.allNumbers {
		group := &others
		if c.InDoubt(row, doubtful) {
			group = &inDoubt
		}
		*group = sizes{group.count + 1, min(group.low, math.Abs(v)), max(group.high, math.Abs(v))}
	}
	return inDoubt, others
}
