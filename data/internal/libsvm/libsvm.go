// Package libsvm parses the sparse format of LIBSVM and SVMlight: a label, then index:value pairs.
package libsvm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Matches reports whether most of the first lines are a label and index:value pairs.
func Matches(head []input.Line) bool {
	balance := 0
	for _, line := range head {
		switch words := wordsOf(line.Text); {
		case len(words) >= 2 && isLabel(words[0]) && isPair(words[1]) && isPair(words[len(words)-1]):
			balance++
		case len(words) >= 2 || len(words) == 1 && strings.ContainsAny(words[0], ",;"):
			balance--
		}
	}
	return balance > 0
}

func wordsOf(line string) []string {
	line, _, _ = strings.Cut(line, "#")
	if strings.HasPrefix(line, "```") {
		return nil
	}
	return strings.Fields(cell.Trim(line))
}

// isLabel also takes a list such as 1,4, to refuse it later by name. A CSV row that ends in a time is no label.
func isLabel(word string) bool {
	return !strings.ContainsAny(word, ",;|") || strings.Trim(word, "0123456789,") == ""
}

func isPair(word string) bool {
	index, value, found := strings.Cut(word, ":")
	_, err := strconv.ParseUint(index, 10, 64)
	return found && (err == nil || index == "qid") && !strings.ContainsAny(value, ":,;")
}

type parser struct {
	frame    *frame.Frame
	label    *frame.Column
	entries  *frame.Entries
	indices  []int // those of the current row
	hasZero  bool  // whether the indices start at 0
	hasQuery bool
}

// Parse fills f from lines. The features come first, named x1, x2, …, and the label last.
func Parse(f *frame.Frame, lines *input.Lines) error {
	p := parser{frame: f, label: f.AddColumn("label"), entries: &frame.Entries{Rows: sparse.New(0, 0)}}
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if words := wordsOf(line.Text); len(words) > 0 {
			if err := p.addRow(line.Number, words); err != nil {
				return err
			}
		}
	}
	p.finish()
	return lines.Err()
}

func (p *parser) addRow(line int, words []string) error {
	f := p.frame
	if strings.ContainsAny(words[0], ":,") {
		return f.ErrorAt(line, `%s is not one label; start each line with one, as in "+1 1:0.5 3:2"`, cell.Quote(words[0]))
	}
	p.label.Add(cell.Parse(words[0]))
	p.indices = p.indices[:0]
	for _, word := range words[1:] {
		if strings.HasPrefix(word, "qid:") {
			p.hasQuery = true
		} else if err := p.addPair(line, word); err != nil {
			return err
		}
	}
	slices.Sort(p.indices)
	for k := 1; k < len(p.indices); k++ {
		if p.indices[k] == p.indices[k-1] {
			return f.ErrorAt(line, "index %d comes twice; give each feature once", p.indices[k])
		}
	}
	p.entries.EndRow()
	return cmp.Or(f.AddRow(line), f.CheckEntries(line, p.entries.Dim-1, len(p.entries.Value)))
}

func (p *parser) addPair(line int, word string) error {
	indexText, valueText, _ := strings.Cut(word, ":")
	index, err := strconv.ParseUint(indexText, 10, 30)
	value := cell.Parse(valueText)
	if err != nil || valueText == "" || value.Kind == cell.Text || strings.Contains(valueText, ",") {
		return p.frame.ErrorAt(line, "%s is not an index and a number, such as 3:0.5; correct it", cell.Quote(word))
	}
	p.indices, p.hasZero = append(p.indices, int(index)), p.hasZero || index == 0
	p.entries.Dim = max(p.entries.Dim, int(index)+1)
	p.entries.Add(int(index), value)
	return nil
}

func (p *parser) finish() {
	f, e, first := p.frame, p.entries, 1
	if p.hasZero {
		first = 0
		f.Notef("the indices start at 0, so the first feature is x0")
	}
	for k := range e.Column {
		e.Column[k] -= int32(first)
	}
	e.Names = make([]string, 0, e.Dim+1)
	for index := first; index < e.Dim; index++ {
		e.Names = append(e.Names, "x"+strconv.Itoa(index))
	}
	e.Names = append(e.Names, p.label.Name)
	e.Dim, p.label.Number = len(e.Names), len(e.Names)
	f.Named, f.NoIDs, f.Label, f.Entries = true, true, p.label, e
	if p.hasQuery {
		f.Notef("left out qid, which groups rows for ranking")
	}
}
