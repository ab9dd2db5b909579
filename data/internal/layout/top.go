package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// top is what stands above the data.
type top struct {
	start  int   // the index in the sample of the first row of data
	header row   // without values if there is none
	above  []row // the header with the titles and units, which a pasted file repeats
	sparse bool  // whether the header names only the label
}

func findTop(f *frame.Frame, s shape, sample []row, lastComment row, setting Header) (top, error) {
	if s.words {
		return topOfWords(f, s, sample, setting), nil
	}
	firstFull := max(0, slices.IndexFunc(sample, func(r row) bool { return s.isData(r) && r.filled() >= s.filled }))
	at := bestHeader(s, sample[:firstFull])
	t := top{start: at + 1}
	for t.start < firstFull && !startsData(s, sample[t.start], at >= 0) {
		t.start++
	}
	switch first := sample[t.start]; {
	case setting == NoHeader && at >= 0:
		at, t.start = -1, at
	case setting == NoHeader || at >= 0:
	case t.start > 0 && namesOnlyTheLabel(s, sample[t.start-1], setting):
		t.header, t.above, t.sparse = sample[t.start-1], sample[:t.start], true
		noteRows(f, sample[:t.start-1], "above the header")
		f.Notef("took %s for the header, though it leaves columns without a name", f.Places(t.header.line))
		return t, nil
	case setting == HasHeader || namesWithNumbers(s, first):
		at, t.start = t.start, t.start+1
		if setting == GuessHeader {
			f.Notef("took %s for the header, though it has numbers; if it is data, set Reader.NoHeader", f.Places(first.line))
		}
	case t.start == 0 && s.fits(lastComment) && lastComment.count(cell.Number) == 0 && lastComment.filled() > 1:
		t.header = lastComment
		f.Notef("took the comment on %s for the header", f.Places(lastComment.line))
	case t.start > 0 && isBrokenHeader(f, s, sample[t.start-1]):
		return t, brokenHeader(f, s, sample[t.start-1])
	default:
		if j := loneText(s, first); j >= 0 && s.fits(first) {
			return t, f.ErrorAt(first.line, "column %d: %s is not a number; if this %s is a header, set Reader.Header, and otherwise correct the cell",
				j+1, cell.Quote(first.at(j).Text), f.Unit)
		}
		noteNoHeader(f, first)
	}
	t.above = sample[:t.start]
	if at < 0 {
		noteRows(f, t.above, "above the table")
		return t, nil
	}
	t.header = sample[at]
	noteRows(f, sample[:at], "above the header")
	noteRows(f, sample[at+1:t.start], "no numbers, so taken for units or a second header")
	return t, nil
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
		f.NoteLeftOut(lines, fmt.Sprintf("%s (%s)", why, cell.Quote(rows[0].String())))
	}
}
