// Package input turns a file's bytes into lines of UTF-8, whatever their packing, encoding and line ends.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// The limits on a text file.
const (
	MaxBytes     = 2 << 30 // before and after unpacking
	MaxLineBytes = 16 << 20
	MaxLines     = 20_000_000
)

// A Line is one line without its end.
type Line struct {
	Number int
	Text   string
}

// Lines reads a file line by line, and passes over the empty ones.
type Lines struct {
	source   string
	scanner  *bufio.Scanner
	number   int
	searched int // how much of the unfinished line has no line end
	ahead    []Line
	err      error
}

// Open unpacks and decodes r. The encoding may be empty, for UTF-8 or a file with a byte-order mark.
// A file that cannot be read has no lines, and its fault is in Err.
func Open(source string, r io.Reader, encoding string) *Lines {
	decoded, err := decode(r, encoding)
	if err != nil {
		return &Lines{err: fmt.Errorf("%s: %w", source, err)}
	}
	l := &Lines{source: source, scanner: bufio.NewScanner(decoded)}
	l.scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
	l.scanner.Split(l.cut)
	return l
}

// Head returns enough of the first lines to judge the file by, and leaves them to be read.
func (l *Lines) Head() []Line {
	const mostLines, mostBytes, fewestLines = 2000, 1 << 20, 8
	if l.ahead != nil {
		return l.ahead
	}
	for count, size := 0, 0; count < mostLines && (size < mostBytes || len(l.ahead) < fewestLines); {
		line, ok := l.scan()
		if !ok {
			break
		}
		// A long preface of comments must not crowd out the table.
		if line.Text[0] != '#' && line.Text[0] != '%' {
			count++
		}
		l.ahead, size = append(l.ahead, line), size+len(line.Text)
	}
	return l.ahead
}

// Next returns the next line, or false at the end or at a fault, which Err then returns.
func (l *Lines) Next() (Line, bool) {
	if len(l.ahead) > 0 {
		line := l.ahead[0]
		l.ahead = l.ahead[1:]
		return line, true
	}
	return l.scan()
}

// Err returns the fault that cut the file short, if any.
func (l *Lines) Err() error { return l.err }

func (l *Lines) scan() (Line, bool) {
	for l.err == nil {
		more := l.scanner.Scan()
		l.number++
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			l.err = fmt.Errorf("%s:%d: the line is over the limit of %d MiB; put one point on each line", l.source, l.number, MaxLineBytes>>20)
		case err != nil:
			l.err = fmt.Errorf("%s: %w", l.source, err)
		case !more:
			return Line{}, false
		case l.number > MaxLines:
			l.err = fmt.Errorf("%s: the file is over the limit of %s lines; keep fewer rows", l.source, phrase.Whole(MaxLines))
		case len(l.scanner.Bytes()) > 0:
			return Line{l.number, l.scanner.Text()}, true
		}
	}
	return Line{}, false
}

// cut is bufio.ScanLines for lines that end in LF, CRLF or CR.
func (l *Lines) cut(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data[l.searched:], "\r\n")
	if end >= 0 {
		end += l.searched
	}
	l.searched = 0
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0 || data[end] == '\r' && end+1 == len(data) && !atEOF:
		l.searched = max(len(data)-1, 0)
		return 0, nil, nil
	case data[end] == '\r' && end+1 < len(data) && data[end+1] == '\n':
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}
