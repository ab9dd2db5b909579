package layout

import (
	"io"
	"iter"
	"sync"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
)

// parsed yields the records as rows, whose values last only until the next one. Parsing numbers is
// most of the work, so the next few batches are parsed on other cores while one is handed out.
func parsed(next func() (Record, error)) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		var ring [4]batch
		for turn, ended := 0, false; ; turn++ {
			b := &ring[turn%len(ring)]
			b.parsed.Wait()
			for _, r := range b.rows {
				if !yield(r, nil) {
					return
				}
			}
			if b.err != nil {
				if b.err != io.EOF {
					yield(row{}, b.err)
				}
				return
			}
			if !ended {
				b.fill(next)
				ended = b.err != nil
			}
		}
	}
}

// A batch is some rows, with their cells end to end.
type batch struct {
	rows   []row
	values []cell.Value
	err    error // what came after the last row, if not another
	parsed sync.WaitGroup
}

func (b *batch) fill(next func() (Record, error)) {
	const size = 8192
	b.rows, b.values = b.rows[:0], b.values[:0]
	for len(b.values) < size && len(b.rows) < size {
		var record Record
		if record, b.err = next(); b.err != nil {
			break
		}
		from := len(b.values)
		for _, text := range record.Cells[:min(len(record.Cells), frame.MaxColumns+1)] {
			b.values = append(b.values, cell.Value{Text: text})
		}
		b.rows = append(b.rows, row{record.Line, b.values[from:], record.Comment})
	}
	b.parsed.Go(func() {
		for _, r := range b.rows {
			for j := range r.values {
				r.values[j] = cell.Parse(r.values[j].Text)
			}
		}
	})
}
