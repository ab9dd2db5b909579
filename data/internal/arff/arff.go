// Package arff parses Weka's attribute-relation file format, dense and sparse.
package arff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Matches reports whether the first lines declare a relation or an attribute.
func Matches(head []input.Line) bool {
	return slices.ContainsFunc(head, func(line input.Line) bool {
		keyword, _, _ := strings.Cut(strings.ReplaceAll(cell.Trim(line.Text), "\t", " "), " ")
		return strings.EqualFold(keyword, "@relation") || strings.EqualFold(keyword, "@attribute")
	})
}

type attribute struct {
	name    string
	numeric bool
	values  map[string]bool // a nominal attribute's, by key
	zero    token           // what a sparse row means by leaving it out
	column  *frame.Column   // nil if its cells go to the frame's entries
	lastRow int             // the last row that gave it a value, from 1
}

func (a *attribute) title() string { return "column " + cell.Quote(a.name) }

// isPlain reports whether the attribute holds numbers, and is 0 where a sparse row leaves it out.
func (a *attribute) isPlain() bool {
	return a.numeric || a.zero.text == "0" && len(a.values) == 2 && a.values["1"]
}

type parser struct {
	frame      *frame.Frame
	attributes []attribute
	inData     bool
	weighted   bool
}

// Parse fills f from lines.
func Parse(f *frame.Frame, lines *input.Lines) error {
	p := parser{frame: f}
	var tokens []token
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		var closed bool
		var err error
		switch tokens, closed = tokenize(tokens[:0], cell.Trim(line.Text)); {
		case !closed:
			err = f.ErrorAt(line.Number, "a quote opens here and is never closed; close it, or remove it")
		case len(tokens) == 0 || strings.HasPrefix(line.Text, "```"):
		case p.inData:
			err = p.addRow(line.Number, tokens)
		default:
			err = p.declare(line.Number, tokens)
		}
		if err != nil {
			return err
		}
	}
	if !p.inData {
		return cmp.Or(lines.Err(), f.Errorf("there is no line @data; put one between the attributes and the rows"))
	}
	f.Named, f.LabelLast = true, p.attributes[len(p.attributes)-1].values != nil
	if p.weighted {
		f.Notef("left out the weights of rows")
	}
	return lines.Err()
}

func (p *parser) declare(line int, tokens []token) error {
	switch keyword := strings.ToLower(tokens[0].text); {
	case keyword == "@data" && len(p.attributes) > 0:
		p.inData = true
	case keyword == "@attribute" && len(tokens) > 2:
		return p.addAttribute(line, tokens[1].text, tokens[2:])
	case !slices.Contains([]string{"@relation", "@input", "@inputs", "@output", "@outputs"}, keyword): // KEEL adds the last four
		return p.frame.ErrorAt(line, "%s is out of place; above @data, write lines of @attribute NAME TYPE", cell.Quote(tokens[0].text))
	}
	return nil
}

func (p *parser) addAttribute(line int, name string, kind []token) error {
	f := p.frame
	a := attribute{name: cell.Name(name), zero: token{text: "?"}}
	word, _, _ := strings.Cut(strings.ToLower(kind[0].text), "[")
	switch {
	case word == "numeric" || word == "real" || word == "integer":
		a.numeric, a.zero = true, token{text: "0"}
	case word == "string" || word == "date":
	case kind[0].is("{") && kind[len(kind)-1].is("}") && len(kind) > 2:
		values := fields(kind[1 : len(kind)-1])
		a.values, a.zero = map[string]bool{}, values[0]
		for _, v := range values {
			a.values[key(cell.Parse(v.text))] = true
		}
	default:
		return f.ErrorAt(line, "%s has the type %s; use numeric, string, date or a list such as {a,b}, and quote a name that has spaces",
			a.title(), cell.Quote(kind[0].text))
	}
	p.attributes = append(p.attributes, a)
	return f.CheckEntries(line, len(p.attributes), 0)
}

// key lets 1.0 stand for a declared 1, and Yes for yes.
func key(v cell.Value) string {
	if v.Kind == cell.Number {
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	}
	return cell.Fold(v.Text)
}

// addColumns is for the first row, whose form decides how the numbers are stored.
func (p *parser) addColumns(line int, isSparse bool) error {
	f := p.frame
	if isSparse {
		f.Entries = &frame.Entries{Rows: sparse.New(len(p.attributes), 0)}
	}
	taken := map[string]bool{}
	for j := range p.attributes {
		a := &p.attributes[j]
		if isSparse {
			if taken[a.name] {
				return f.Errorf("two attributes are called %s; give each a name of its own", cell.Quote(a.name))
			}
			f.Entries.Names, taken[a.name] = append(f.Entries.Names, a.name), true
		}
		if isSparse && a.isPlain() && j < len(p.attributes)-1 {
			continue
		}
		a.column = f.AddColumn(a.name)
		a.column.Number, a.column.Numeric, a.column.Nominal = j+1, a.numeric, !a.numeric
		if err := f.CheckSize(line, len(f.Columns)); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) addRow(line int, tokens []token) error {
	f := p.frame
	if n := len(tokens); n > 4 && tokens[n-1].is("}") && tokens[n-3].is("{") && isComma(tokens[n-4]) {
		tokens, p.weighted = tokens[:n-4], true
	}
	if len(f.Lines) == 0 {
		if err := p.addColumns(line, tokens[0].is("{")); err != nil {
			return err
		}
	}
	addValues := p.addDense
	if tokens[0].is("{") {
		addValues = p.addSparse
	}
	if err := cmp.Or(f.AddRow(line), addValues(line, tokens)); err != nil || f.Entries == nil {
		return err
	}
	f.Entries.EndRow()
	return f.CheckEntries(line, 0, len(f.Entries.Value))
}

func (p *parser) addDense(line int, tokens []token) (err error) {
	values, want := fields(tokens), len(p.attributes)
	if len(values) == want+1 && values[want].text == "" {
		values = values[:want]
	}
	if len(values) != want {
		return p.frame.ErrorAt(line, "%s, but %s; give one for each, with ? for a missing value",
			phrase.Count(len(values), "value"), phrase.Count(want, "attribute"))
	}
	for j, t := range values {
		err = cmp.Or(err, p.add(line, j, t))
	}
	return err
}

func (p *parser) addSparse(line int, tokens []token) (err error) {
	row := len(p.frame.Lines)
	fault := func() error {
		return p.frame.ErrorAt(line, "the sparse row is not like {0 1.5, 3 yes}; give each index once, from 0 to %d, with its value",
			len(p.attributes)-1)
	}
	if !tokens[len(tokens)-1].is("}") {
		return fault()
	}
	for pair := range slices.Chunk(slices.DeleteFunc(tokens[1:len(tokens)-1], isComma), 2) {
		j, notIndex := strconv.Atoi(pair[0].text)
		if notIndex != nil || len(pair) < 2 || j < 0 || j >= len(p.attributes) || p.attributes[j].lastRow == row {
			return cmp.Or(err, fault())
		}
		p.attributes[j].lastRow, err = row, cmp.Or(err, p.add(line, j, pair[1]))
	}
	for _, c := range p.frame.Columns {
		if a := &p.attributes[c.Number-1]; a.lastRow != row {
			err = cmp.Or(err, p.add(line, c.Number-1, a.zero))
		}
	}
	return err
}

func (p *parser) add(line, j int, t token) error {
	a := &p.attributes[j]
	v := cell.Parse(t.text)
	switch {
	case t.is("?") || v.Text == "":
		v = cell.Value{}
	case a.values != nil && v.Kind == cell.Missing && a.values[key(v)]:
		v.Kind = cell.Text // a declared NA is a value
	case a.values != nil && v.Kind != cell.Missing && !a.values[key(v)]:
		return p.frame.ErrorAt(line, "%s: %s is not one of its declared values; correct it, or add it to the @attribute line",
			a.title(), cell.Quote(t.text))
	case a.numeric && strings.Contains(v.Text, " "):
		v.Kind = cell.Text // two numbers that lack a comma
	}
	if v.Mark == cell.MaybePoint {
		v.Mark = cell.Point // the format leaves no doubt
	}
	switch {
	case a.column != nil:
		a.column.Add(v)
	case v.Kind == cell.Text:
		return p.frame.ErrorAt(line, "%s: %s is not a number; correct the cell", a.title(), cell.Quote(t.text))
	default:
		p.frame.Entries.Add(j, v)
	}
	return nil
}
