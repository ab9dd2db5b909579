package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// findTop finds the header and the start of the data, notes the titles and units, and gives the frame its columns.
func (t *table) findTop() (err error) {
	f := t.frame
	var at int
	if !t.byNumbers {
		at = t.findHeaderOfWords()
	} else if at, err = t.findHeader(); err != nil {
		return err
	}
	if at < 0 {
		noteRows(f, t.sample[:t.start], "above the table")
	} else {
		t.header = t.sample[at]
		noteRows(f, t.sample[:at], "above the header")
		noteRows(f, t.sample[at+1:t.start], "no numbers, so taken for units or a second header")
	}
	names := t.header
	f.Named = len(names.values) > 0 && !t.labelOnly
	if f.Named && isOneShort(t.shape, names) {
		f.RowNames, names.values = true, append([]cell.Value{{}}, names.values...)
	} else {
		f.RowNames = f.Named && names.count(cell.Text) == 0 && names.at(0).Text == ""
	}
	t.named = max(t.used, names.used())
	for j := range max(t.named, t.length) {
		f.AddColumn(cell.Name(names.at(j).Text))
	}
	return nil
}

// findHeader sets the start of the data, and returns the header's index in the sample, or −1.
func (t *table) findHeader() (at int, err error) {
	f, s, sample := t.frame, t.shape, t.sample
	firstFull := max(0, slices.IndexFunc(sample, func(r row) bool { return s.isData(r) && r.filled() >= s.filled }))
	at = bestHeader(s, sample[:firstFull])
	for t.start = at + 1; t.start < firstFull && !startsData(s, sample[t.start], at >= 0); {
		t.start++
	}
	switch first := sample[t.start]; {
	case f.NoHeader && at >= 0:
		at, t.start = -1, at
	case f.NoHeader || at >= 0:
	case t.start > 0 && namesOnlyTheLabel(s, sample[t.start-1], f.Header):
		at, t.labelOnly = t.start-1, true
		f.Notef("took %s for the header, though it leaves columns without a name", f.Places(sample[at].line))
	case f.Header || namesWithNumbers(s, first):
		at, t.start = t.start, t.start+1
		if f.GuessesHeader() {
			f.Notef("took %s for the header, though it has numbers; if it is data, set Reader.NoHeader", f.Places(first.line))
		}
	case t.start == 0 && s.fits(t.lastComment) && t.lastComment.count(cell.Number) == 0 && t.lastComment.filled() > 1:
		t.header = t.lastComment
		f.Notef("took the comment on %s for the header", f.Places(t.header.line))
	case t.start > 0 && isBrokenHeader(f, s, sample[t.start-1]):
		return at, brokenHeader(f, s, sample[t.start-1])
	default:
		if j := loneText(s, first); j >= 0 && s.fits(first) {
			return at, f.ErrorAt(first.line, "column %d: %s is not a number; if this %s is a header, set Reader.Header, and otherwise correct the cell",
				j+1, cell.Quote(first.at(j).Text), f.Unit)
		}
		noteNoHeader(f, first)
	}
	return at, nil
}

// loneText returns a column in which only the first row has text, or -1.
func loneText(s shape, first row) int {
	for j, numeric := range s.numeric {
		hasText := func(r row) bool { return r.line > first.line && r.at(j).Kind == cell.Text }
		if numeric && first.at(j).Kind == cell.Text && !slices.ContainsFunc(s.rows, hasText) {
			return j
		}
	}
	return -1
}

const noHeader = "found no header, so columns go by their numbers"

func noteNoHeader(f *frame.Frame, first row) {
	f.Notef(noHeader+"; if %s is one, set Reader.Header", f.Places(first.line))
}

// startsData reports whether a row above the first full row belongs to the data.
// A row that does, but is faulty, then gets its error and is not passed over as a title.
func startsData(s shape, r row, belowHeader bool) bool {
	numbers, texts := s.tally(r)
	if belowHeader {
		return texts == 0 || numbers >= texts || s.hasKnownText(r) || slices.ContainsFunc(r.values, isMeasured)
	}
	if s.fits(r) {
		return s.isData(r) && r.filled()*2 > s.filled || s.hasKnownText(r) && r.filled() > 1
	}
	// Two whole numbers are the counts of rows and columns.
	return r.count(cell.Number) > max(r.count(cell.Text), 2) || hasDecimals(r) && r.values[0].Kind == cell.Number
}

func isMeasured(v cell.Value) bool { return cell.HasUnit(v.Text) && !strings.HasPrefix(v.Text, "1/") }

func hasDecimals(r row) bool {
	return slices.ContainsFunc(r.values, func(v cell.Value) bool { return v.Mark != cell.NoMark })
}

// isBrokenHeader reports whether the line above a table without a header looks like one of the
// wrong length. Titles have commas too, but seldom so many.
func isBrokenHeader(f *frame.Frame, s shape, r row) bool {
	if f.Separator == ' ' || r.count(cell.Number) > 0 || s.fits(r) {
		return false
	}
	return r.filled() > 2 || r.filled() == 2 && (s.used <= 3 || f.Separator == ',' && s.allWhole())
}

func brokenHeader(f *frame.Frame, s shape, header row) error {
	fix := "give each column one name, or set Reader.NoHeader if this is a title"
	if f.Separator == ',' && header.used() < s.used && s.allWhole() {
		fix = "if the numbers have decimal commas, put them in quotes or separate the cells with semicolons; otherwise " + fix
	}
	return f.ErrorAt(header.line, "the header has %s, but the rows have %s; %s",
		phrase.Count(header.used(), "name"), phrase.Count(s.used, "cell"), fix)
}

func noteRows(f *frame.Frame, rows []row, why string) {
	lines := make([]int, len(rows))
	for i, r := range rows {
		lines[i] = r.line
	}
	if len(rows) > 0 {
		f.NoteLeftOut(lines, why+" ("+cell.Quote(rows[0].String())+")")
	}
}
