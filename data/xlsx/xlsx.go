// Package xlsx reads a [data.Table] from an Excel workbook, by the same rules as [data.ReadFile].
//
// It is apart from package data so that a notebook cell which reads no workbook builds faster.
package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/data/internal/layout"
)

// The limits are lower than for text, since a sheet is held in memory several times over.
const (
	maxBytes = 256 << 20 // packed and unpacked
	maxCells = 10_000_000
)

// ReadFile reads the first sheet that holds a table. A cell gives its stored value, not the rounded
// one that is shown, and a formula gives its result.
func ReadFile(path string) (*data.Table, error) { return Reader{}.ReadFile(path) }

// A Reader settles what [ReadFile] would guess. But for Sheet, its fields are those of [data.Reader].
type Reader struct {
	// Sheet is the sheet's name or else its number, from 1.
	Sheet string

	Label            string
	Features         []string
	Decimal          string // for numbers that are stored as text
	Header, NoHeader bool

	Without    []string
	Categories bool
	Cut        string
	Labels     string // a workbook or a text file
	Like       *data.Table
	Spelling   string
	Words      string
}

// ReadFile reads the named workbook.
func (r Reader) ReadFile(path string) (*data.Table, error) { return input.ReadFile(path, r.Read) }

// Read reads a workbook's contents. Errors call it by its Name method, if it has one.
func (r Reader) Read(from io.Reader) (*data.Table, error) {
	reader := data.Reader{
		Label: r.Label, Features: r.Features, Decimal: r.Decimal, Header: r.Header, NoHeader: r.NoHeader,
		Without: r.Without, Categories: r.Categories, Cut: r.Cut, Labels: r.Labels, Like: r.Like, Spelling: r.Spelling, Words: r.Words,
	}
	return reader.Read(workbook{from, r.Sheet})
}

// A workbook is the [layout.Source] of one sheet.
type workbook struct {
	io.Reader
	sheet string
}

func (w workbook) Name() string { return input.NameOf(w.Reader) }

func (w workbook) Beside(labels io.Reader) io.Reader {
	buffered := bufio.NewReader(labels)
	if magic, _ := buffered.Peek(4); string(magic) == "PK\x03\x04" { // a fault comes up again in the reading
		return workbook{Reader: buffered}
	}
	return buffered
}

func (w workbook) Fill(f *frame.Frame) error {
	f.Unit = "row"
	sheet, err := w.load(f)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Source, err)
	}
	f.Source += "[" + sheet.name + "]"
	return layout.Read(f, sheet.records())
}

func (w workbook) load(f *frame.Frame) (s *sheet, err error) {
	content, err := io.ReadAll(io.LimitReader(w, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if err := checkArchive(content); err != nil {
		return nil, err
	}
	defer func() {
		if fault := recover(); fault != nil { // a damaged file must not end the program, whatever excelize makes of it
			s, err = nil, unreadable(fault)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxBytes, UnzipXMLSizeLimit: maxBytes})
	if err != nil {
		return nil, unreadable(err)
	}
	defer func() { _ = book.Close() }() // it has no temporary file to remove
	if s, err = chooseSheet(f, book, w.sheet); err != nil {
		return nil, err
	}
	return s, s.interpret(f, book)
}

func checkArchive(content []byte) error {
	tooLarge := fmt.Errorf("the workbook is over the limit of %d MiB, packed or unpacked; save the sheet as CSV", maxBytes>>20)
	if len(content) > maxBytes {
		return tooLarge
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return fmt.Errorf("this is not a whole .xlsx workbook without a password (%w); save it again as .xlsx or CSV", err)
	}
	left, isWorkbook := uint64(maxBytes), false
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return tooLarge
		}
		left -= part.UncompressedSize64
		isWorkbook = isWorkbook || strings.Contains(part.Name, "workbook") && strings.HasSuffix(part.Name, ".xml")
	}
	if !isWorkbook {
		return errors.New("this archive is not an .xlsx workbook; unpack it, or save the table as .xlsx or CSV")
	}
	return nil
}

func unreadable(cause any) error {
	return fmt.Errorf("cannot read this as an .xlsx workbook (%v); save it again as .xlsx or CSV", cause)
}
