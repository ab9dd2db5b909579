// Package sheet reads and writes the small tables that instructors keep in
// spreadsheets: rosters, marks and gradebooks.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/novikoff/novikoff/internal/base/text"
)

// A Sheet is a table of text without its blank rows.
type Sheet struct {
	Header []string // nil if no row looks like one
	Rows   []Row
	All    []Row // with the header and the rows above it
}

// A Row is one record, and the line of the file on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns the text in a column, or "" if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Column returns the index of the first of the names that the header has, or -1.
func (s *Sheet) Column(names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(s.Header, func(h string) bool { return Fold(h) == Fold(name) }); i >= 0 {
			return i
		}
	}
	return -1
}

// Fold reduces a name to its letters and digits, in lower case and without accents.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(name))
}

// A Reader reads sheets.
type Reader struct {
	Encoding string       // of text that has no byte-order mark; the default is UTF-8
	Warn     func(string) // told of doubts about a table; may be nil
}

// Read reads a workbook's first sheet, or text as spreadsheets save it: any of
// the usual separators and line ends. The header is the row near the top that
// has the most of the known column names; rows above it are only in All.
func (r Reader) Read(path string, known ...string) (*Sheet, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := r.parse(content, known)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

var separatorHint = regexp.MustCompile(`^"?sep=."?[,;]*\n`)

func (r Reader) parse(content []byte, known []string) (*Sheet, error) {
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) {
		rows, err := workbookRows(content)
		s, _ := withHeader(rows, known)
		return s, err
	}
	decoded, err := r.decode(content)
	if err != nil {
		return nil, err
	}
	decoded = separatorHint.ReplaceAllString(decoded, "\n")
	var best *Sheet
	var bestErr error
	bestScore := -1
	for _, separator := range ",;\t|" {
		rows, err := textRows(decoded, separator)
		s, score := withHeader(rows, known)
		if score > bestScore || score == bestScore && len(s.Heading()) > len(best.Heading()) {
			best, bestErr, bestScore = s, err, score
		}
	}
	return best, bestErr
}

// Heading returns the header, or else the first row.
func (s *Sheet) Heading() []string {
	if s.Header == nil && len(s.Rows) > 0 {
		return s.Rows[0].Cells
	}
	return s.Header
}

func withHeader(rows []Row, known []string) (s *Sheet, score int) {
	const searched = 10
	s = &Sheet{Rows: rows}
	for i, row := range rows[:min(len(rows), searched)] {
		candidate, found := &Sheet{Header: row.Cells, Rows: rows[i+1:]}, 0
		for _, name := range known {
			if candidate.Column(name) >= 0 {
				found++
			}
		}
		if found > score {
			s, score = candidate, found
		}
	}
	// Two files pasted together have the header twice.
	s.All, s.Rows = rows, slices.DeleteFunc(slices.Clone(s.Rows), func(r Row) bool { return slices.Equal(r.Cells, s.Header) })
	return s, score
}

func (r Reader) decode(content []byte) (string, error) {
	from, err := text.Decode(bytes.NewReader(content), r.Encoding)
	if err != nil {
		return "", fmt.Errorf("--encoding: %w", err)
	}
	decoded, err := io.ReadAll(from)
	if err != nil || !utf8.Valid(decoded) || bytes.ContainsRune(decoded, 0) {
		return "", errors.New("this is not UTF-8 text; save it as CSV UTF-8, or name its encoding with --encoding, such as windows-1252, windows-1251 or utf-16le")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\u200B", "", "\x1A", "").Replace(string(decoded)), nil
}

// textRows returns the rows before the first fault along with the fault.
func textRows(text string, separator rune) ([]Row, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	var rows []Row
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return rows, nil
		}
		if err != nil {
			return rows, fmt.Errorf("%w; fix the quotes, or save it again as CSV from a spreadsheet", err)
		}
		line, _ := reader.FieldPos(0)
		rows = appendRow(rows, line, cells)
	}
}

func workbookRows(content []byte) ([]Row, error) {
	book, err := excelize.OpenReader(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("cannot read this as an .xlsx workbook (%w); save it as CSV", err)
	}
	grid, err := book.GetRows(book.GetSheetName(0))
	var rows []Row
	for i, cells := range grid {
		rows = appendRow(rows, i+1, cells)
	}
	return rows, errors.Join(err, book.Close())
}

func appendRow(rows []Row, line int, cells []string) []Row {
	for i, cell := range cells {
		cells[i] = norm.NFC.String(strings.TrimSpace(unguard(cell)))
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return rows
	}
	return append(rows, Row{line, cells})
}
