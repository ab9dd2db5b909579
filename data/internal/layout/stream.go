package layout

import (
	"io"
	"slices"
	"sync"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// stream turns records into rows, and passes over blank ones and comments. Parsing numbers is most
// of the work, so the next few batches are parsed on other cores while one is handed out.
type stream struct {
	next    func() (Record, error)
	ended   bool
	batches []*batch // the first is being handed out

	comments    []int
	lastComment row
	cutShort    bool // whether the sample ended before the file did
}

// A batch is some records, with their cells end to end.
type batch struct {
	records []span
	values  []cell.Value
	err     error // what came after the last record, if not another
	handed  int
	parsed  sync.WaitGroup
}

type span struct {
	line, from, to int
	comment        bool
}

// row returns the next row, whose values last until the next call.
func (s *stream) row() (row, error) {
	for {
		b := s.current()
		if b.handed == len(b.records) {
			return row{}, b.err
		}
		record := b.records[b.handed]
		b.handed++
		r := row{record.line, b.values[record.from:record.to]}
		if record.comment {
			s.comments = append(s.comments, r.line)
			if r.used() > 1 {
				s.lastComment = row{r.line, slices.Clone(r.values)}
			}
		} else if r.used() > 0 {
			return r, nil
		}
	}
}

// current returns a parsed batch that has a record left, or else the error that ended the stream.
func (s *stream) current() *batch {
	const inFlight = 4
	for len(s.batches) < inFlight && !s.ended {
		s.fill(new(batch))
	}
	if b := s.batches[0]; b.handed == len(b.records) && b.err == nil {
		s.batches = s.batches[1:]
		if !s.ended {
			s.fill(b)
		}
	}
	s.batches[0].parsed.Wait()
	return s.batches[0]
}

func (s *stream) fill(b *batch) {
	const size = 8192
	b.records, b.values, b.handed = b.records[:0], b.values[:0], 0
	for len(b.values) < size && len(b.records) < size {
		var record Record
		if record, b.err = s.next(); b.err != nil {
			s.ended = true
			break
		}
		from := len(b.values)
		for _, text := range record.Cells[:min(len(record.Cells), frame.MaxColumns+1)] {
			b.values = append(b.values, cell.Value{Text: text})
		}
		b.records = append(b.records, span{record.Line, from, len(b.values), record.Comment})
	}
	s.batches = append(s.batches, b)
	b.parsed.Go(func() {
		for i := range b.values {
			b.values[i] = cell.Parse(b.values[i].Text)
		}
	})
}

// sample returns the first rows, and the last comment above them.
func (s *stream) sample() (rows []row, lastComment row, err error) {
	const mostRows, mostCells, fewestRows = 1000, 200_000, 12
	for cells := 0; len(rows) < mostRows && (cells < mostCells || len(rows) < fewestRows); {
		r, err := s.row()
		if err == io.EOF {
			return rows, lastComment, nil
		}
		if err != nil {
			return nil, row{}, err
		}
		if len(rows) == 0 {
			lastComment = s.lastComment
		}
		rows = append(rows, row{r.line, slices.Clone(r.values)})
		cells += len(r.values)
	}
	s.cutShort = true
	return rows, lastComment, nil
}
