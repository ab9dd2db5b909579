// Package frame holds a file's cells, column by column, between a parser and the choice of label
// and features.
//
// Notes and errors name a setting as Reader.Field, or with a value as Reader{Field: value}. The command
// rewrites both as its flags.
package frame

import (
	"fmt"
	"strconv"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// The limits on any file.
const (
	MaxColumns = 100_000
	MaxCells   = 100_000_000
	MaxClasses = 1000

	MaxSparseFeatures = 5_000_000
)

// A Frame is the body of a file's table, and what its format says about it.
type Frame struct {
	Source  string // the file's name, for messages
	Unit    string // what Lines counts: "line" or "row"
	Columns []*Column
	Entries *Entries // the other columns, if the file is sparse
	Lines   []int32  // where each row is in the file; 0 once it is dropped
	Notes   []string

	Header, NoHeader bool // whether the user says that the first row names the columns, or that it is data

	Partial bool // whether the features and the labels are in two files, so that one column is enough
	Words   bool // whether a column holds sentences, so that every cell is also kept as it is written

	// For a test file, the training file's columns and classes. They tell a header from data where no number does.
	KnownColumns, KnownClasses []string

	Named      bool     // whether the file names its columns
	RowNames   bool     // whether the header is one name short, as R writes it
	Separator  rune     // 0 unless the file is delimited text
	Label      *Column  // set if the format says which column it is
	LabelLast  bool     // whether the format's custom is a nominal label at the end
	NoIDs      bool     // whether the format has no place for ids
	ClassNames []string // names for the labels 0, 1, …
}

// New returns an empty frame for the named text file.
func New(source string) *Frame { return &Frame{Source: source, Unit: "line"} }

// GuessesHeader reports whether the user has not said if there is a header.
func (f *Frame) GuessesHeader() bool { return !f.Header && !f.NoHeader }

// Rows returns the rows that have not been dropped.
func (f *Frame) Rows() []int {
	rows := make([]int, 0, len(f.Lines))
	for row, line := range f.Lines {
		if line != 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// AddColumn adds a column at the right. The name may be empty.
func (f *Frame) AddColumn(name string) *Column {
	c := &Column{Name: name, Number: len(f.Columns) + 1, keepsWritten: f.Words}
	f.Columns = append(f.Columns, c)
	return c
}

// AddRow starts a row. The caller then adds its cells to the columns.
func (f *Frame) AddRow(line int) error {
	f.Lines = append(f.Lines, int32(line))
	return f.CheckSize(line, len(f.Columns))
}

// CheckSize refuses a frame that would be too large with so many columns.
func (f *Frame) CheckSize(line, columns int) error {
	if columns > MaxColumns {
		return f.ErrorAt(line, "%s is over the limit of %s; keep fewer columns",
			phrase.Count(columns, "column"), phrase.Whole(MaxColumns))
	}
	if int64(len(f.Lines))*int64(columns) > MaxCells {
		return f.ErrorAt(line, "%s of %s is over the limit of %s cells; keep fewer rows or columns",
			phrase.Count(len(f.Lines), "row"), phrase.Count(columns, "column"), phrase.Whole(MaxCells))
	}
	return nil
}

// Drop empties a row that turns out not to be data.
func (f *Frame) Drop(row int) {
	f.Lines[row] = 0
	for _, c := range f.Columns {
		c.set(row, missingBits)
	}
}

// Notef records a guess, or something left out.
func (f *Frame) Notef(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

// NoteLeftOut records lines that were left out, if there are any.
func (f *Frame) NoteLeftOut(lines []int, why string) {
	if len(lines) > 0 {
		f.Notef("left out %s: %s", f.Places(lines...), why)
	}
}

// Errorf returns an error about the whole file.
func (f *Frame) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", f.Source, fmt.Sprintf(format, args...))
}

// ErrorAt returns an error about one line.
func (f *Frame) ErrorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.Source, line, fmt.Sprintf(format, args...))
}

// Places words ascending line numbers: "line 4", or "5 lines (1-3, 9, 12)".
func (f *Frame) Places(lines ...int) string {
	if len(lines) == 1 {
		return f.Unit + " " + strconv.Itoa(lines[0])
	}
	var runs []string
	for i := 0; i < len(lines); i++ {
		run, end := strconv.Itoa(lines[i]), i
		for end+1 < len(lines) && lines[end+1] == lines[end]+1 {
			end++
		}
		if end > i+1 {
			run, i = run+"-"+strconv.Itoa(lines[end]), end
		}
		runs = append(runs, run)
	}
	return fmt.Sprintf("%s (%s)", phrase.Count(len(lines), f.Unit), phrase.List(runs))
}
