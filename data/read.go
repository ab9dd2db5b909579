package data

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/novikoff/novikoff/data/internal/arff"
	"github.com/novikoff/novikoff/data/internal/delimited"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/data/internal/layout"
	"github.com/novikoff/novikoff/data/internal/libsvm"
	"github.com/novikoff/novikoff/data/internal/roles"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/dense"
)

// ReadFile reads a table from a file of delimited text (CSV and its like), ARFF or LIBSVM, which may
// be gzipped. It finds the format, the header, the label and the ids by itself, and lists every guess
// in [Table.Notes]. Where a file is ambiguous, the error names the field of [Reader] that settles it.
//
// Package data/xlsx reads Excel workbooks.
func ReadFile(path string) (*Table, error) { return Reader{}.ReadFile(path) }

// A Reader settles what [ReadFile] would guess. The zero Reader guesses everything.
//
// A column goes by its name, matched as in [Table.Select], or else by its number, from 1.
type Reader struct {
	// Label is the column that holds the class.
	Label string

	// Features are the columns to use, in order; "3-32" is a range of numbers.
	// The default is every column of numbers but the label and ids.
	Features []string

	// Without are columns to leave out, written as for Features.
	Without []string

	// Categories makes features of text and of TRUE and FALSE. A column with two values gives one
	// 0/1 feature, such as "sex=male", and any other gives one for each value.
	Categories bool

	// Words is a column of texts. Each word in it becomes a 0/1 feature, as in [FromText]. Beside other
	// features, a word's feature is named after the column too, as in "review=good".
	Words string

	// Cut makes two classes of a label that is a measurement. It is a number, such as "23.5", or
	// "median". For [Table.Binary] the rows above the cut are +1.
	Cut string

	// Labels is the path of a file that holds the labels, one for each row and in the same order.
	// Label then names a column of that file, if it has several.
	Labels string

	// Like is the table of a training file, and makes this its test file. It gets the same label,
	// features, categories, words, cut and spelling of classes, in place of Label, Features, Without, Categories, Words and Cut.
	Like *Table

	// Spelling is "exact" if A and a are two classes or categories, and a label NA is a class. It is "loose" if
	// letter case does not matter, and NA is missing. The default is loose, but with an error where a class may be lost.
	Spelling string

	// Encoding names a legacy code page, such as "windows-1251", "windows-1252" or "cp949".
	// UTF-8 needs no name, and a byte-order mark outranks any name.
	Encoding string

	// Separator stands between cells: a mark such as ";", or "tab", or "space" for runs of spaces.
	Separator string

	// Decimal is the decimal mark, "point" or "comma". It settles numbers such as 1,234.
	Decimal string

	// Header says that the table's first row names its columns, and NoHeader that it is data.
	Header, NoHeader bool
}

// ReadFile reads the named file.
func (r Reader) ReadFile(path string) (*Table, error) { return input.ReadFile(path, r.Read) }

// Read reads a file's contents, such as [os.Stdin]. Errors call it by its Name method, if it has one.
func (r Reader) Read(from io.Reader) (*Table, error) {
	if r.Header && r.NoHeader {
		return nil, errors.New("both Reader.Header and Reader.NoHeader are set; keep one")
	}
	f := frame.New(input.NameOf(from))
	f.Partial, f.Words = r.Labels != "", r.Words != ""
	choices := roles.Choices{
		Label: r.Label, Features: r.Features, Without: r.Without, Categories: r.Categories, Cut: r.Cut, Decimal: r.Decimal,
		Spelling: r.Spelling, Words: r.Words,
	}
	if r.Like != nil {
		choices.Like = r.Like.recipeForTests()
		f.KnownColumns, f.KnownClasses, f.Words = choices.Like.Columns, choices.Like.Classes, choices.Like.HasWords()
	}
	err := r.parse(f, from)
	if err == nil && r.Labels != "" {
		choices.Labels, err = r.readLabels(f, from)
	}
	if err != nil {
		return nil, err
	}
	result, err := roles.Assign(f, choices)
	if err != nil {
		return nil, err
	}
	g := grid{x: result.X, sparse: result.Sparse, features: result.Features, words: result.Words}
	if g.sparse != nil && len(g.sparse.Value)/g.len()*3 > 2*g.dim() && dense.Fits(g.len(), g.dim()) == nil {
		g = g.dense() // which is smaller, since an entry takes 12 bytes and a dense number 8
	}
	return &Table{
		grid: g, class: result.Class, classes: result.Classes, label: result.Recipe.Label,
		notes: result.Notes, measured: result.Measured, recipe: result.Recipe,
	}, nil
}

// readLabels parses the file of labels. A list has little to show whether it has a header, so the count of rows checks the guess.
func (r Reader) readLabels(features *frame.Frame, featuresFrom io.Reader) (*frame.Frame, error) {
	content, err := input.ReadFile(r.Labels, func(file io.Reader) ([]byte, error) {
		return io.ReadAll(io.LimitReader(file, mostLabelBytes+1))
	})
	if err != nil {
		return nil, err
	}
	if len(content) > mostLabelBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB for labels; keep only their column", r.Labels, mostLabelBytes>>20)
	}
	parse := func(reader Reader) (*frame.Frame, error) {
		f, from := frame.New(r.Labels), io.Reader(bytes.NewReader(content))
		if source, ok := featuresFrom.(layout.Source); ok {
			from = source.Beside(from)
		}
		f.Partial, reader.Encoding = true, r.Encoding
		return f, reader.parse(f, from)
	}
	f, err := parse(Reader{})
	switch extra := len(f.Rows()) - len(features.Rows()); {
	case err != nil:
		return nil, err
	case extra == -1 && f.Named && !features.Named && couldBeAClass(f.Columns[0]):
		return parse(Reader{NoHeader: true}) // the first row's class has no other row
	case extra == 1 && !f.Named && features.Named:
		if named, err := parse(Reader{Header: true}); err == nil && named.Columns[len(named.Columns)-1].Name == "0" {
			named.Notef("took the 0 on its first line for a header, as pandas writes it")
			return named, nil
		}
	}
	return f, nil
}

// couldBeAClass reports whether a column's name is like its values.
func couldBeAClass(c *frame.Column) bool { return len(c.Texts) > 0 && !vocabulary.IsLabel(c.Name) }

const mostLabelBytes = 256 << 20

func (r Reader) parse(f *frame.Frame, from io.Reader) error {
	f.Header, f.NoHeader = r.Header, r.NoHeader
	if source, ok := from.(layout.Source); ok {
		return source.Fill(f)
	}
	lines := input.Open(f.Source, from, r.Encoding)
	switch head := lines.Head(); {
	case lines.Err() != nil:
		return lines.Err()
	case arff.Matches(head):
		return arff.Parse(f, lines)
	case r.Separator == "" && libsvm.Matches(head):
		return libsvm.Parse(f, lines)
	default:
		return delimited.Parse(f, lines, r.Separator)
	}
}

// A Matrix has one point in each row. gonum's matrices, such as *mat.Dense, are Matrices.
type Matrix interface {
	Dims() (rows, columns int)
	At(row, column int) float64
}

// FromMatrix is [New] for the rows of a matrix.
func FromMatrix(x Matrix, y []float64) (*Set, error) {
	if x == nil {
		return nil, errors.New("data: the matrix is nil; give one with a point in each row")
	}
	n, dim := x.Dims()
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, dim)
		for j := range dim {
			rows[i][j] = x.At(i, j)
		}
	}
	return New(rows, y)
}
