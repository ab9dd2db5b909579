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
	for {
		end := strings.IndexByte(line, s.separator)
		if end < 0 {
			s.cells = append(s.cells, line)
			return s.cells, true
		}
		if end > 0 || !s.runs {
			s.cells = append(s.cells, line[:end])
		}
		line = line[end+1:]
	}
}

func (s *splitter) splitQuoted(line string) (cells []string, wellQuoted bool) {
	if s.quoted == nil {
		s.quoted = csv.NewReader(&s.line)
		s.quoted.Comma, s.quoted.FieldsPerRecord, s.quoted.ReuseRecord = rune(s.separator), -1, true
		s.quoted.TrimLeadingSpace = s.runs || s.separator != '\t'
	}
	if cells, err := s.parse(line, false); err == nil {
		return cells, true
	}
	if cells, err := s.parse(s.tightened(line), false); err == nil {
		return cells, true
	}
	cells, _ = s.parse(line, true) // lazy quotes cannot fail
	return cells, false
}

func (s *splitter) parse(line string, lazy bool) ([]string, error) {
	s.line.Reset(line)
	s.quoted.LazyQuotes = lazy
	return s.quoted.Read()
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
