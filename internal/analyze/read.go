package analyze

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/data/xlsx"
)

// Input is how to read a file: the settings of data.Reader and of xlsx.Reader, and its test file.
type Input struct {
	data.Reader
	Sheet            string
	Test, TestLabels string // paths; the second is to the first what Labels is to the training file
	TestSheet        string // by default Sheet
}

func nameOf(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// testTable reads the test file as its training file was read.
func (in Input) testTable(train *data.Table, stdin io.Reader) (*data.Table, error) {
	in.Like, in.Labels = train, in.TestLabels
	in.Sheet = cmp.Or(in.TestSheet, in.Sheet)
	return in.table(in.Test, stdin)
}

// table reads a text file or a workbook, whatever its extension.
func (in Input) table(path string, stdin io.Reader) (*data.Table, error) {
	if path == "-" {
		return in.read(nameOf(path), stdin)
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return in.ReadFile(path) // for its wording of the fault
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	return in.read(path, file)
}

func (in Input) read(name string, from io.Reader) (*data.Table, error) {
	r := source{bufio.NewReader(from), name, from}
	if magic, _ := r.Peek(4); string(magic) == "PK\x03\x04" { // a fault comes up again in the reading
		return xlsx.Reader{
			Sheet: in.Sheet, Label: in.Label, Features: in.Features, Decimal: in.Decimal, Header: in.Header, NoHeader: in.NoHeader,
			Without: in.Without, Categories: in.Categories, Cut: in.Cut, Labels: in.Labels, Like: in.Like, Spelling: in.Spelling, Words: in.Words,
		}.Read(r)
	}
	if in.Sheet != "" && (in.Like == nil || in.TestSheet != "") {
		return nil, errors.New(name + ": this is not an .xlsx workbook, so it has no sheets; leave out --sheet")
	}
	return in.Read(r)
}

// source keeps a file's name and size in sight of the readers.
type source struct {
	*bufio.Reader
	name string
	from io.Reader
}

func (s source) Name() string { return s.name }

func (s source) Stat() (os.FileInfo, error) {
	if file, ok := s.from.(*os.File); ok {
		return file.Stat()
	}
	return nil, errors.ErrUnsupported
}
