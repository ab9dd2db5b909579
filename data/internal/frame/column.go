package frame

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
)

// A cell is stored in eight bytes: a finite float64, or one of the bit patterns above them.
const (
	missingBits = 0xFFF8 << 48
	wordBits    = missingBits + 1                           // plus the index into cell.MissingWords
	textBits    = wordBits + uint64(len(cell.MissingWords)) // plus the index into Texts

	chunkSize = 4096 // columns grow by chunks, so that a long one is never copied
	maxTexts  = 4 * MaxClasses
)

// Unlisted is the text index of a cell in a column that has too many different texts to keep.
const Unlisted = maxTexts

// A Column is the cells of one column.
type Column struct {
	Name    string
	Number  int      // its place in the file, from 1
	Texts   []string // its different texts, in the order met
	Plus    bool     // whether a number is written +1
	Numeric bool     // whether the file declares that it holds numbers
	Nominal bool     // whether the file declares that its numbers are only names

	// Examples holds the first number with each mark, as it is written.
	Examples [cell.Marks]Example

	// Written holds every cell as it is written, if the frame has Words.
	Written      []string
	keepsWritten bool

	chunks   [][]uint64
	len      int
	index    map[string]int
	doubtful []cell.Mark // for each row up to the last in doubt: MaybePoint, MaybeComma or NoMark
}

// An Example is a cell to show in a message. Its Text is empty if there is none.
type Example struct {
	Row  int
	Text string
}

// Title names the column in a message.
func (c *Column) Title() string {
	if c.Name == "" {
		return "column " + strconv.Itoa(c.Number)
	}
	return "column " + cell.Quote(c.Name)
}

// Len returns the number of cells.
func (c *Column) Len() int { return c.len }

// Add appends a cell.
func (c *Column) Add(v cell.Value) {
	if c.keepsWritten {
		c.Written = append(c.Written, v.Text)
	}
	switch v.Kind {
	case cell.Missing:
		c.push(missingBits + uint64(1+slices.Index(cell.MissingWords[:], v.Text)))
	case cell.Text:
		c.push(textBits + uint64(c.intern(v.Text)))
	case cell.Number:
		if c.Examples[v.Mark].Text == "" {
			c.Examples[v.Mark] = Example{c.len, strings.Clone(v.Text)}
		}
		if v.Mark >= cell.MaybePoint {
			c.doubtful = append(c.doubtful, make([]cell.Mark, c.len+1-len(c.doubtful))...)
			c.doubtful[c.len] = v.Mark
		}
		c.Plus = c.Plus || v.Number == 1 && v.Text == "+1"
		c.push(math.Float64bits(v.Number))
	}
}

// Bits returns a cell as it is stored, which is the cheapest key for it.
func (c *Column) Bits(row int) uint64 { return c.chunks[row/chunkSize][row%chunkSize] }

// At returns a cell: its number, or its index into Texts.
func (c *Column) At(row int) (kind cell.Kind, number float64, text int) {
	switch bits := c.Bits(row); {
	case bits < missingBits:
		return cell.Number, math.Float64frombits(bits), 0
	case bits < textBits:
		return cell.Missing, 0, 0
	default:
		return cell.Text, 0, int(bits - textBits)
	}
}

// Value returns a cell as Add takes it. A text that was not kept is "…".
func (c *Column) Value(row int) cell.Value {
	kind, number, text := c.At(row)
	v := cell.Value{Kind: kind, Number: number}
	if kind == cell.Text {
		if v.Text = "…"; text < len(c.Texts) {
			v.Text = c.Texts[text]
		}
	} else if bits := c.Bits(row); bits >= wordBits {
		v.Text = cell.MissingWords[bits-wordBits]
	}
	return v
}

// ReadWordsAsText takes NA and its like for texts, and not for missing values.
func (c *Column) ReadWordsAsText() {
	for row := range c.len {
		if v := c.Value(row); v.Kind == cell.Missing && v.Text != "" {
			c.set(row, textBits+uint64(c.intern(v.Text)))
		}
	}
}

// InDoubt reports whether the number in a row has the given mark, MaybePoint or MaybeComma.
func (c *Column) InDoubt(row int, mark cell.Mark) bool {
	return row < len(c.doubtful) && c.doubtful[row] == mark
}

// ReadAsThousands takes the given doubtful mark for a thousands separator.
func (c *Column) ReadAsThousands(mark cell.Mark) {
	for row, has := range c.doubtful {
		if kind, v, _ := c.At(row); kind == cell.Number && has == mark {
			c.set(row, math.Float64bits(math.Round(v*1000)))
		}
	}
}

func (c *Column) intern(text string) int {
	if i, known := c.index[text]; known {
		return i
	}
	if len(c.Texts) == maxTexts {
		return Unlisted
	}
	if c.index == nil {
		c.index = map[string]int{}
	}
	text = strings.Clone(text) // or it would keep its whole line in memory
	c.index[text] = len(c.Texts)
	c.Texts = append(c.Texts, text)
	return len(c.Texts) - 1
}

func (c *Column) push(bits uint64) {
	if c.len%chunkSize == 0 {
		c.chunks = append(c.chunks, make([]uint64, 0, min(c.len, chunkSize)))
	}
	last := &c.chunks[len(c.chunks)-1]
	*last = append(*last, bits)
	c.len++
}

func (c *Column) set(row int, bits uint64) { c.chunks[row/chunkSize][row%chunkSize] = bits }
