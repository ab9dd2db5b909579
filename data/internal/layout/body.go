package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// longestFooter is the most lines below a table that are taken for remarks.
const longestFooter = 30

// body adds rows of data to a frame, and sorts out the other rows among them.
type body struct {
	shape
	frame *frame.Frame
	above []row
	named int // how many columns the header or the usual row accounts for

	pending   []row // rows that are a footer if no data follows, and otherwise a fault
	repeats   []int
	totals    []int
	summaries []summary
}

func newBody(f *frame.Frame, s shape, t top) (*body, error) {
	names := t.header
	if f.Named = len(names.values) > 0 && !t.sparse; f.Named && isOneShort(s, names) {
		f.RowNames = true
		names.values = append([]cell.Value{{}}, names.values...)
	}
	b := &body{shape: s, frame: f, above: t.above, named: max(s.used, names.used())}
	width := max(b.named, s.length)
	if err := f.CheckSize(s.rows[0].line, width); err != nil {
		return nil, err
	}
	for j := range width {
		f.AddColumn(cell.Name(names.at(j).Text))
	}
	if f.Named && t.header.count(cell.Text) == 0 && t.header.at(0).Text == "" {
		f.RowNames = true
	}
	return b, nil
}

func (b *body) add(r row) error {
	numbers, texts := b.tally(r)
	fits := b.fits(r)
	// The second test is for a header of numbers, which is not odd in any other way.
	if (texts > 0 || !fits || b.frame.Named && r.values[0].Text == b.frame.Columns[0].Name) && b.repeatsTop(r) {
		b.repeats = append(b.repeats, r.line)
		return nil
	}
	if (texts > 0 || !fits) && b.isTotal(r) {
		b.totals = append(b.totals, r.line)
		return nil
	}
	if !fits || texts > 0 && !b.hasTypo(r, numbers, texts) {
		if len(b.pending) == longestFooter {
			return b.fault(b.pending[0])
		}
		b.pending = append(b.pending, row{r.line, slices.Clone(r.values)})
		return nil
	}
	if len(b.pending) > 0 {
		return b.fault(b.pending[0])
	}
	if err := b.frame.AddRow(r.line); err != nil {
		return err
	}
	for j, column := range b.frame.Columns {
		v := r.at(j)
		if v.Kind == cell.Text && !b.frame.Words && vocabulary.IsSummary(v.Text) {
			b.summaries = append(b.summaries, summary{column.Len(), strings.Clone(v.Text)})
		}
		column.Add(v)
	}
	return nil
}

func (b *body) fits(r row) bool {
	return len(r.values) == b.length || len(r.values) >= b.used && r.used() <= b.named
}

func (b *body) repeatsTop(r row) bool {
	return slices.ContainsFunc(b.above, func(above row) bool {
		// A header of numbers alone may also be a row of data.
		return (above.count(cell.Text) > 0 || above.filled() > 4 || above.values[0].Text == "") &&
			slices.EqualFunc(above.values[:above.used()], r.values[:r.used()], func(a, b cell.Value) bool {
				return strings.EqualFold(a.Text, b.Text)
			})
	})
}

// isTotal reports whether an odd row has a caption such as Total where no text belongs.
// Beside a class's name only a total in the first cell counts, and any other word is a typo.
func (b *body) isTotal(r row) bool {
	for j, v := range r.values {
		if v.Kind == cell.Text && (!b.fits(r) || j < b.length && b.numeric[j]) && vocabulary.IsSummary(v.Text) {
			return j == 0 && vocabulary.IsTotal(v.Text) || !b.isKnownClass(r)
		}
	}
	return false
}

// hasTypo reports whether a row with text among its numbers is data all the same. It is kept,
// since the text is a fault only if its column is used.
func (b *body) hasTypo(r row, numbers, texts int) bool {
	return r.filled()*2 > b.filled && (numbers > 0 || texts == 1 || b.isKnownClass(r))
}

func (b *body) isKnownClass(r row) bool {
	r.line = 0 // so that every row of the sample counts as later
	for j, numeric := range b.numeric {
		if !numeric && r.at(j).Kind == cell.Text && b.recurs(r, j) && !vocabulary.IsSummary(r.at(j).Text) {
			return true
		}
	}
	return false
}

func (b *body) finish() error {
	for _, r := range b.pending {
		if b.isFaultyData(r) {
			return b.fault(r)
		}
	}
	b.frame.NoteLeftOut(b.repeats, "the header again")
	totals := append(b.totals, dropSummaries(b.frame, b.summaries)...)
	slices.Sort(totals)
	b.frame.NoteLeftOut(totals, "totals or other summaries")
	noteRows(b.frame, b.pending, "below the table")
	return nil
}

// isFaultyData tells a last row that is cut short or overlong from a footer.
func (b *body) isFaultyData(r row) bool {
	numbers, texts := b.tally(r)
	startsLikeData := (r.values[0].Kind == cell.Number) == b.numeric[0]
	return numbers > texts && startsLikeData && (hasDecimals(r) || r.count(cell.Text) == 0 || b.isKnownClass(r))
}

// fault says what is wrong with a row that is neither data nor a remark.
func (b *body) fault(r row) error {
	f := b.frame
	if b.fits(r) {
		for j, v := range r.values[:min(len(r.values), b.length)] {
			if v.Kind != cell.Text || !b.numeric[j] {
				continue
			}
			if advice := input.Garbled(v.Text); advice != "" {
				return f.ErrorAt(r.line, "%s", advice)
			}
			return f.ErrorAt(r.line, "%s: %s is not a number; correct the cell, or delete the %s if it is not data",
				f.Columns[j].Title(), cell.Quote(v.Text), f.Unit)
		}
	}
	fix := "give every row the same cells, with NA for a missing value, or delete the " + f.Unit + " if it is not data"
	if r.used() > b.named && f.Separator == ',' {
		fix = "put a number or a name that has a comma in quotes"
	} else if r.used() > b.named && f.Separator == ' ' {
		fix = "put a name that has a space in quotes"
	}
	return f.ErrorAt(r.line, "%s, but the table has %s (%s); %s",
		phrase.Count(max(r.used(), min(len(r.values), b.used-1)), "cell"), phrase.Count(b.named, "column"), cell.Quote(r.String()), fix)
}
