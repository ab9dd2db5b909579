// Package delimited parses text whose cells are separated by commas, semicolons, tabs, bars or spaces.
package delimited

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/data/internal/layout"
)

// Parse fills f from lines. An empty separator is guessed.
func Parse(f *frame.Frame, lines *input.Lines, separator string) error {
	head := lines.Head()
	if len(head) > 0 {
		if hint, ok := separatorHint(head[0].Text); ok {
			separator, head = cmp.Or(separator, hint), head[1:]
			lines.Next()
		}
	}
	splitters, err := candidates(separator)
	if err != nil {
		return f.Errorf("%v", err)
	}
	head, hasComments := withoutComments(head)
	r := reader{frame: f, lines: lines, trial: sniff(splitters, head), hasComments: hasComments}
	if even := mostEven(splitters, head); even.all > 0 && (f.Words || even.all > 2*r.all && even.all*3 > 2*len(head)) {
		r.trial, r.prose = even, true
		r.literal = r.separator == '\t' && !slices.ContainsFunc(head, func(l input.Line) bool { return strings.Count(l.Text, "\t") == 0 })
	}
	if f.Partial && separator == "" && r.isOneColumn(head) {
		r.trial = trial{splitter: &splitter{separator: '\t'}, width: 1}
	}
	if r.width == 0 && !f.Partial {
		for i := range head {
			head[i].Text = unwrapped(head[i].Text)
		}
		r.trial, r.wrapped = sniff(splitters, head), true
		f.Notef("removed the quotes around each line")
	}
	if r.width == 0 && !f.Partial && slices.ContainsFunc(head, func(l input.Line) bool { return cell.Trim(l.Text) != "" }) {
		return f.Errorf("no line has two cells, but a table needs a feature and a label; " +
			"if its separator is unusual, give it with Reader.Separator, and if the labels are in another file, name it with Reader.Labels")
	}
	f.Separator = rune(r.separator)
	if r.runs && r.separator == '\t' {
		f.Notef("took each run of tabs for one separator")
	}
	return layout.Read(f, r.next)
}

type reader struct {
	trial
	frame       *frame.Frame
	lines       *input.Lines
	hasComments bool
	wrapped     bool
	prose       bool // whether a column holds sentences, in which #, quotes and numbers mean nothing
}

func (r *reader) next() (layout.Record, error) {
	line, ok := r.lines.Next()
	if !ok {
		return layout.Record{}, cmp.Or(r.lines.Err(), io.EOF)
	}
	if r.wrapped {
		line.Text = unwrapped(line.Text)
	}
	if mark := commentMark(line.Text); mark != "" && r.hasComments && !r.isProseRow(line.Text) {
		return layout.Record{Line: line.Number, Cells: r.commentCells(line.Text, mark), Comment: true}, nil
	}
	if r.endsInQuotes(line.Text, false) {
		return r.continued(line)
	}
	return layout.Record{Line: line.Number, Cells: r.cellsOf(line.Text)}, nil
}

func (r *reader) isProseRow(line string) bool { return r.prose && len(r.cellsOf(line)) == r.width }

// unwrapped undoes what a spreadsheet saves when it has opened a file into one column.
func unwrapped(line string) string {
	if len(line) < 2 || line[0] != '"' || line[len(line)-1] != '"' {
		return line
	}
	return strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
}

// commentCells splits a comment, since NumPy writes its header as one.
func (r *reader) commentCells(line, mark string) []string {
	if cells := r.cellsOf(line); len(cells) == r.width && r.separator != ' ' && (mark == "%" || cell.Trim(cells[0]) == mark) {
		return cells // the mark is part of a name
	}
	return r.cellsOf(strings.TrimLeft(line, mark+" "))
}

func (r *reader) cellsOf(line string) []string {
	if r.separator == ',' {
		line = strings.TrimRight(line, ";") // the empty columns of a spreadsheet that did not split at commas
	}
	if i := strings.Index(line, " # "); i > 0 && !r.prose && !strings.Contains(line[i:], `"`) {
		if cells, _ := r.split(line[:i]); len(cells) == r.width {
			return cells
		}
	}
	cells, _ := r.split(line)
	if r.literal && len(cells) > r.width {
		cells, _ = r.splitQuoted(line) // a tab in quotes after all
	} else if r.literal {
		for j := range cells {
			cells[j] = unwrapped(cells[j])
		}
	}
	if r.separator == ' ' && len(cells) > r.width {
		if aligned := splitAtGaps(line); len(aligned) == r.width || isHeaderOneShort(aligned, r.width) {
			return aligned
		}
	}
	return cells
}

func isHeaderOneShort(cells []string, width int) bool {
	return len(cells) == width-1 && !slices.ContainsFunc(cells, cell.IsNumber)
}

// splitAtGaps splits aligned text in which single spaces belong to names, such as "petal length".
func splitAtGaps(line string) []string {
	cells := strings.Split(strings.ReplaceAll(line, "\t", "  "), "  ")
	return slices.DeleteFunc(cells, func(c string) bool { return cell.Trim(c) == "" })
}

// continued reads a record that has a line break inside quotes. The break becomes a space.
func (r *reader) continued(first input.Line) (layout.Record, error) {
	var joined strings.Builder
	joined.WriteString(first.Text)
	for open := true; open; {
		line, ok := r.lines.Next()
		// A line that is a whole row by itself shows that the quote was a slip, and must not be swallowed.
		if !ok || joined.Len() > input.MaxLineBytes || r.isWholeRow(line.Text) {
			return layout.Record{}, cmp.Or(r.lines.Err(), r.unclosed(first))
		}
		joined.WriteString(" " + line.Text)
		open = r.endsInQuotes(line.Text, true)
	}
	cells, wellQuoted := r.split(joined.String())
	if !wellQuoted {
		return layout.Record{}, r.unclosed(first)
	}
	return layout.Record{Line: first.Number, Cells: cells}, nil
}

func (r *reader) isWholeRow(line string) bool {
	if r.prose || strings.Contains(line, `"`) {
		return false
	}
	cells, _ := r.split(line)
	return len(cells) == r.width && slices.ContainsFunc(cells, cell.IsNumber)
}

func (r *reader) unclosed(line input.Line) error {
	return r.frame.ErrorAt(line.Number, `a quote (") opens here and is never closed; close it, or remove it, or if the cell is a text of several lines, name its column with Reader.Words`)
}
