package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// longestFooter is the most lines below a table that are taken for remarks.
const longestFooter = 30

// add gives the frame a row of data, and sorts out the other rows among them.
func (t *table) add(r row) error {
	numbers, texts := t.tally(r)
	fits := t.fits(r)
	// The second test is for a header of numbers, which is not odd in any other way.
	if (texts > 0 || !fits || t.frame.Named && r.values[0].Text == t.frame.Columns[0].Name) && t.repeatsTop(r) {
		t.repeats = append(t.repeats, r.line)
		return nil
	}
	if (texts > 0 || !fits) && t.isTotal(r) {
		t.totals = append(t.totals, r.line)
		return nil
	}
	if !fits || texts > 0 && !t.hasTypo(r, numbers, texts) {
		if len(t.pending) == longestFooter {
			return t.fault(t.pending[0])
		}
		t.pending = append(t.pending, r.clone())
		return nil
	}
	if len(t.pending) > 0 {
		return t.fault(t.pending[0])
	}
	if err := t.frame.AddRow(r.line); err != nil {
		return err
	}
	for j, column := range t.frame.Columns {
		v := r.at(j)
		if v.Kind == cell.Text && !t.frame.Words && vocabulary.IsSummary(v.Text) {
			t.summaries = append(t.summaries, summary{column.Len(), strings.Clone(v.Text)})
		}
		column.Add(v)
	}
	return nil
}

func (t *table) repeatsTop(r row) bool {
	return slices.ContainsFunc(t.sample[:t.start], func(above row) bool {
		// A header of numbers alone may also be a row of data.
		return (above.count(cell.Text) > 0 || above.filled() > 4 || above.values[0].Text == "") &&
			slices.EqualFunc(above.values[:above.used()], r.values[:r.used()], func(v, w cell.Value) bool {
				return strings.EqualFold(v.Text, w.Text)
			})
	})
}

// isTotal reports whether an odd row has a caption such as Total where no text belongs.
// Beside a class's name only a total in the first cell counts, and any other word is a typo.
func (t *table) isTotal(r row) bool {
	for j, v := range r.values {
		if v.Kind == cell.Text && (!t.fits(r) || j < t.length && t.numeric[j]) && vocabulary.IsSummary(v.Text) {
			return j == 0 && vocabulary.IsTotal(v.Text) || !t.isKnownClass(r)
		}
	}
	return false
}

// hasTypo reports whether a row with text among its numbers is data all the same. It is kept,
// since the text is a fault only if its column is used.
func (t *table) hasTypo(r row, numbers, texts int) bool {
	return r.filled()*2 > t.filled && (numbers > 0 || texts == 1 || t.isKnownClass(r))
}

func (t *table) isKnownClass(r row) bool {
	r.line = 0 // so that every row of the sample counts as later
	return slices.ContainsFunc(t.knownTexts(r), func(text string) bool { return !vocabulary.IsSummary(text) })
}

func (t *table) finish() error {
	for _, r := range t.pending {
		if t.isFaultyData(r) {
			return t.fault(r)
		}
	}
	t.frame.NoteLeftOut(t.repeats, "the header again")
	t.dropSummaries()
	t.frame.NoteLeftOut(slices.Sorted(slices.Values(t.totals)), "totals or other summaries")
	noteRows(t.frame, t.pending, "below the table")
	return t.dropCounts()
}

// isFaultyData tells a last row that is cut short or overlong from a footer.
func (t *table) isFaultyData(r row) bool {
	numbers, texts := t.tally(r)
	startsLikeData := (r.values[0].Kind == cell.Number) == t.numeric[0]
	return numbers > texts && startsLikeData && (hasDecimals(r) || r.count(cell.Text) == 0 || t.isKnownClass(r))
}

// fault says what is wrong with a row that is neither data nor a remark.
func (t *table) fault(r row) error {
	f := t.frame
	if t.fits(r) {
		for j, v := range r.values[:min(len(r.values), t.length)] {
			if v.Kind != cell.Text || !t.numeric[j] {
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
	if r.used() > t.named && f.Separator == ',' {
		fix = "put a number or a name that has a comma in quotes"
	} else if r.used() > t.named && f.Separator == ' ' {
		fix = "put a name that has a space in quotes"
	}
	return f.ErrorAt(r.line, "%s, but the table has %s (%s); %s",
		phrase.Count(max(r.used(), min(len(r.values), t.used-1)), "cell"), phrase.Count(t.named, "column"), cell.Quote(r.String()), fix)
}
