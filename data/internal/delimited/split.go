package delimited

import (
	"encoding/csv"
	"strings"
)

// A splitter cuts lines into cells at one separator.
type splitter struct {
	separator byte
	runs      bool // whether a run of separators counts as one; a run of spaces may include tabs
	literal   bool // whether a quote never hides a separator or a line end, as in most files of sentences between tabs

	cells  []string
	line   strings.Reader
	quoted *csv.Reader
}

// split returns the cells of a line, which last until the next call.
// It reports false if the line's quotes break the rules of CSV.
func (s *splitter) split(line string) (cells []string, wellQuoted bool) {
	if s.runs {
		if s.separator == ' ' {
			line = strings.ReplaceAll(line, "\t", " ")
		}
		line = strings.Trim(line, " \t")
	}
	if strings.Contains(line, `"`) && !s.literal {
		return s.splitQuoted(line)
	}
	s.cells = s.cells[:0]
	for separator := string(rune(s.separator)); ; {
		cell, rest, more := strings.Cut(line, separator)
		if n := len(cell); n > 1 && cell[0] == '\'' && cell[n-1] == '\'' { // as Python prints a text
			cell = cell[1 : n-1]
		}
		if cell != "" || !s.runs || !more {
			s.cells = append(s.cells, cell)
		}
		if line = rest; !more {
			return s.cells, true
		}
	}
}

func (s *splitter) splitQuoted(line string) (cells []string, wellQuoted bool) {
	if s.quoted == nil {
		s.quoted = csv.NewReader(&s.line)
		s.quoted.Comma, s.quoted.FieldsPerRecord, s.quoted.ReuseRecord = rune(s.separator), -1, true
		s.quoted.TrimLeadingSpace = s.runs || s.separator != '\t'
	}
	parse := func(line string, lazy bool) bool {
		var err error
		s.line.Reset(line)
		s.quoted.LazyQuotes = lazy
		cells, err = s.quoted.Read()
		return err == nil
	}
	if wellQuoted = parse(line, false) || parse(s.tightened(line), false); !wellQuoted {
		parse(line, true) // lazy quotes cannot fail
	}
	return cells, wellQuoted
}

// tightened removes the spaces beside separators, which encoding/csv refuses after a quote.
func (s *splitter) tightened(line string) string {
	if s.separator == ' ' {
		return line
	}
	parts := strings.Split(line, string(s.separator))
	for i, part := range parts {
		if bare := strings.Trim(part, " \t"); strings.HasPrefix(bare, `"`) || strings.HasSuffix(bare, `"`) {
			parts[i] = bare
		}
	}
	return strings.Join(parts, string(s.separator))
}

// endsInQuotes reports whether a line ends inside a quoted cell, given whether it starts in one.
func (s *splitter) endsInQuotes(line string, inside bool) bool {
	if s.literal || !strings.Contains(line, `"`) {
		return inside
	}
	mayOpen := true // at the start of a cell, or just after a closing quote, where "" is a quote
	for i := range len(line) {
		switch c := line[i]; {
		case c == '"' && inside:
			inside, mayOpen = false, true
		case c == '"':
			inside = mayOpen
		case c == s.separator || c == '\t' && s.runs:
			mayOpen = true
		case c != ' ':
			mayOpen = false
		}
	}
	return inside
}
