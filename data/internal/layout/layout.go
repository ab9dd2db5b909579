// Package layout finds the table in rows of cells, be they from text or from a spreadsheet:
// its header, its body, and the titles, units, totals and footers around it.
package layout

import (
	"io"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// A Record is one row of cells.
type Record struct {
	Line    int
	Cells   []string
	Comment bool
}

// Read fills f from the records that next returns until io.EOF. next may reuse its cells.
func Read(f *frame.Frame, next func() (Record, error)) error {
	const mostRows, mostCells, fewestRows = 1000, 200_000, 12 // in the sample
	t, cells := table{frame: f}, 0
	var comments []int
	for r, err := range parsed(next) {
		switch {
		case err != nil:
		case r.comment:
			if comments = append(comments, r.line); t.sample == nil && r.used() > 1 {
				t.lastComment = r.clone()
			}
		case r.used() == 0:
		case t.cutShort:
			err = t.add(r)
		default:
			t.sample, cells = append(t.sample, r.clone()), cells+len(r.values)
			if t.cutShort = len(t.sample) == mostRows || cells >= mostCells && len(t.sample) >= fewestRows; t.cutShort {
				err = t.begin()
			}
		}
		if err != nil {
			return err
		}
	}
	if !t.cutShort {
		if err := t.begin(); err != nil {
			return err
		}
	}
	f.NoteLeftOut(slices.DeleteFunc(comments, func(line int) bool { return line == t.header.line }), "comments")
	return t.finish()
}

// A table is what is known of a file's layout. Its first rows settle the shape and the header.
type table struct {
	frame       *frame.Frame
	sample      []row // the first rows
	cutShort    bool  // whether the sample ends before the file does
	lastComment row   // the last one above the sample

	shape
	start     int  // the index in the sample of the first row of data
	header    row  // without values if there is none
	labelOnly bool // whether the header names only the label

	pending         []row // rows that are a footer if no data follows, and otherwise a fault
	repeats, totals []int // the lines that were left out as such
	summaries       []summary
}

// begin finds the table in the sample, and adds the sample's rows of data to the frame.
func (t *table) begin() error {
	f := t.frame
	if len(t.sample) == 0 {
		return f.Errorf("there is no data in it; give a table with one point on each %s", f.Unit)
	}
	first := t.sample[0]
	if err := f.CheckSize(first.line, len(first.values)); err != nil {
		return err
	}
	if f.Partial && len(t.sample) == 1 {
		t.sample = asColumn(first)
	}
	if t.shape = shapeOf(f, t.sample); len(t.rows) == 0 {
		return f.Errorf("no %s holds a number beside a label, so there are no points; the first has %s", f.Unit, cell.Quote(first.String()))
	}
	if t.byNumbers && t.skipCounts() {
		t.sample, f.Header = t.sample[1:], false // that line was the header that the user meant
	}
	err := t.findTop()
	for i := t.start; i < len(t.sample) && err == nil; i++ {
		err = t.add(t.sample[i])
	}
	return err
}

// A Source is an input that is not text, such as a workbook. Given one to read,
// a data.Reader lets it fill the frame.
type Source interface {
	Fill(f *frame.Frame) error
	// Beside returns the file of labels as a Source, if it is of the same kind, or else its contents.
	Beside(labels io.Reader) io.Reader
}
