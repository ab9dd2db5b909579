// Package layout finds the table in rows of cells, be they from text or from a spreadsheet:
// its header, its body, and the titles, units, totals and footers around it.
package layout

import (
	"errors"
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

// Header says whether the table's first row names its columns.
type Header int

// The settings of Header.
const (
	GuessHeader Header = iota
	HasHeader
	NoHeader
)

// HeaderSetting joins a Reader's two fields.
func HeaderSetting(header, noHeader bool) (Header, error) {
	switch {
	case header && noHeader:
		return 0, errors.New("both Reader.Header and Reader.NoHeader are set; keep one")
	case header:
		return HasHeader, nil
	case noHeader:
		return NoHeader, nil
	}
	return GuessHeader, nil
}

// Read fills f from the records that next returns until io.EOF. next may reuse its cells.
func Read(f *frame.Frame, next func() (Record, error), header Header) error {
	s := &stream{next: next}
	sample, lastComment, err := s.sample()
	if err != nil {
		return err
	}
	if len(sample) == 0 {
		return f.Errorf("there is no data in it; give a table with one point on each %s", f.Unit)
	}
	if err := f.CheckSize(sample[0].line, len(sample[0].values)); err != nil {
		return err
	}
	if f.Partial && len(sample) == 1 {
		sample = asColumn(sample[0])
	}
	shape, found := shapeOf(f, sample)
	if !found {
		return f.Errorf("no %s holds a number beside a label, so there are no points; the first has %s",
			f.Unit, cell.Quote(sample[0].String()))
	}
	if !shape.words && skipCounts(f, shape, sample, s.cutShort, header) {
		sample, header = sample[1:], GuessHeader
	}
	top, err := findTop(f, shape, sample, lastComment, header)
	if err != nil {
		return err
	}
	b, err := newBody(f, shape, top)
	if err != nil {
		return err
	}
	for _, r := range sample[top.start:] {
		if err := b.add(r); err != nil {
			return err
		}
	}
	for {
		r, err := s.row()
		if err == io.EOF {
			break
		}
		if err == nil {
			err = b.add(r)
		}
		if err != nil {
			return err
		}
	}
	f.NoteLeftOut(slices.DeleteFunc(s.comments, func(line int) bool { return line == top.header.line }), "comments")
	if err := b.finish(); err != nil || header != GuessHeader {
		return err
	}
	return dropCounts(f, shape, sample[0])
}

// A Source is an input that is not text, such as a workbook. Given one to read,
// a data.Reader lets it fill the frame.
type Source interface {
	Fill(f *frame.Frame, header Header) error
	// Beside returns the file of labels as a Source, if it is of the same kind, or else its contents.
	Beside(labels io.Reader) io.Reader
}
