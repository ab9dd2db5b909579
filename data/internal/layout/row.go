package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A row is a parsed record.
type row struct {
	line    int
	values  []cell.Value
	comment bool
}

func (r row) clone() row { return row{r.line, slices.Clone(r.values), r.comment} }

func (r row) countIf(test func(cell.Value) bool) (count int) {
	for _, v := range r.values {
		if test(v) {
			count++
		}
	}
	return count
}

func (r row) count(kind cell.Kind) int {
	return r.countIf(func(v cell.Value) bool { return v.Kind == kind })
}

// filled counts the cells that are not empty.
func (r row) filled() int { return r.countIf(func(v cell.Value) bool { return v.Text != "" }) }

// used is the length without the empty cells at the end.
func (r row) used() int {
	n := len(r.values)
	for n > 0 && r.values[n-1].Text == "" {
		n--
	}
	return n
}

func (r row) at(column int) cell.Value {
	if column >= len(r.values) {
		return cell.Value{}
	}
	return r.values[column]
}

// texts returns the cells that are not empty, as they are written.
func (r row) texts() []string {
	all := phrase.Each(r.values, func(v cell.Value) string { return v.Text })
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

func (r row) String() string { return strings.Join(r.texts(), " ") }
