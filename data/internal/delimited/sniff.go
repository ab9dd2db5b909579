package delimited

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/input"
)

// candidates lists the ways to split a line. Of two that do equally well, the earlier is taken.
func candidates(separator string) ([]*splitter, error) {
	tab, tabs, spaces := &splitter{separator: '\t'}, &splitter{separator: '\t', runs: true}, &splitter{separator: ' ', runs: true}
	switch strings.ToLower(separator) {
	case "":
		return []*splitter{tab, tabs, {separator: ';'}, {separator: '|'}, {separator: ','}, spaces}, nil
	case "\t", `\t`, "tab":
		return []*splitter{tab}, nil
	case " ", "space":
		return []*splitter{spaces}, nil
	}
	if len(separator) != 1 || !strings.Contains(",;|:!$&*/=@\\^_~", separator) {
		return nil, fmt.Errorf("%q cannot separate cells; set Reader.Separator to one mark such as ; or to tab or space", separator)
	}
	return []*splitter{{separator: separator[0]}}, nil
}

// separatorHint reads the line "sep=;" by which a file tells Excel its separator.
func separatorHint(line string) (separator string, ok bool) {
	line = strings.TrimPrefix(line, `"`)
	if len(line) < 5 || !strings.EqualFold(line[:4], "sep=") || strings.Trim(line[5:], "\",; \t") != "" {
		return "", false
	}
	return line[4:5], true
}

// A trial is how well one splitter does on the first lines.
type trial struct {
	*splitter
	width int     // the commonest number of cells
	lines int     // how many lines with a number have that width
	all   int     // and how many lines in all
	score float64 // about how many numbers those lines yield
}

// sniff picks the splitter that finds the most numbers in lines of one width.
func sniff(splitters []*splitter, lines []input.Line) trial {
	best := try(splitters[0], lines)
	words := best // the best for a table without numbers
	for _, s := range splitters[1:] {
		t := try(s, lines)
		if t.lines == 0 && t.all > words.all && !s.runs {
			words = t
		}
		if s.runs && t.lines <= best.lines {
			t.score /= 2 // spaces also split names such as "class 1", and runs hide empty cells
		}
		if t.score > best.score {
			best = t
		}
	}
	// In "red,small,level 2", a space finds a number that is only part of a name.
	if best.separator == ' ' && words.all >= best.all && words.width+words.all > best.width+best.all && words.width >= best.width {
		return words
	}
	return best
}

// mostEven picks the separator that gives the most lines one width. In sentences, the numbers and the spaces tell nothing.
func mostEven(splitters []*splitter, lines []input.Line) (best trial) {
	for _, s := range splitters {
		if s.runs && len(splitters) > 1 {
			continue
		}
		byWidth, inQuotes := map[int]int{}, false
		var record []string // its lines
		for _, line := range lines {
			record = append(record, line.Text)
			if inQuotes = s.separator != '\t' && s.endsInQuotes(line.Text, inQuotes); inQuotes {
				continue
			}
			cells, _ := s.split(strings.Join(record, " "))
			if byWidth[len(cells)] += len(record); len(cells) > 1 && byWidth[len(cells)] > best.all {
				best = trial{splitter: s, width: len(cells), all: byWidth[len(cells)]}
			}
			record = record[:0]
		}
	}
	return best
}

func try(s *splitter, lines []input.Line) trial {
	byWidth := map[int]trial{}
	best := trial{splitter: s}
	for _, line := range lines {
		cells, _ := s.split(line.Text)
		if len(cells) < 2 || s.separator == ',' && commasAreDecimal(line.Text) {
			continue
		}
		numbers, halves := countNumbers(cells)
		t := byWidth[len(cells)]
		t.splitter, t.width = s, len(cells)
		t.lines, t.all = t.lines+min(numbers, 1), t.all+1
		t.score += max(float64(numbers-halves), 0.25*float64(min(numbers, 1)), 1e-6)
		if byWidth[len(cells)] = t; t.score > best.score {
			best = t
		}
	}
	return best
}

// isOneColumn reports whether the lines are a list of single values, which may have spaces, as "class 1" does.
func (t trial) isOneColumn(lines []input.Line) bool {
	split := 0
	for _, line := range lines {
		if cells, _ := t.split(line.Text); len(cells) > 1 && (t.separator != ' ' || cell.IsNumber(cells[0]) || len(cells) > 2 && t.lines > 0) {
			split++
		}
	}
	return split*2 <= len(lines)
}

// commasAreDecimal reports whether a line has spaces, and every comma is inside a number, as in "5,1 rose".
func commasAreDecimal(line string) bool {
	words := strings.Fields(line)
	return len(words) > 1 && !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, ",") && !cell.IsNumber(w) })
}

// countNumbers also counts the cells that a wrong separator leaves: 5,1;3,5 cut at commas has "1;3".
func countNumbers(cells []string) (numbers, halves int) {
	for _, c := range cells {
		c = cell.Trim(c)
		if cell.IsNumber(c) {
			numbers++
		} else if end := strings.IndexAny(c, " \t;|"); end > 0 && cell.IsNumber(c[:end]) && !cell.HasUnit(c) {
			halves++
		}
	}
	return numbers, halves
}

// commentMark returns the mark that makes a line a comment, or "".
func commentMark(line string) string {
	line = strings.TrimLeft(line, " ")
	starts := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
	marks, spreadsheetErrors := []string{"#", "%", "//", "```"}, []string{"#N/A", "#DIV/0", "#VALUE", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
	if i := slices.IndexFunc(marks, starts); i >= 0 && !slices.ContainsFunc(spreadsheetErrors, starts) {
		return marks[i]
	}
	return ""
}

// withoutComments returns the lines to sniff. If only marked lines have digits, the mark is part
// of the data, as in ids such as #12, and hasComments is false.
func withoutComments(lines []input.Line) (kept []input.Line, hasComments bool) {
	withDigits := 0
	for _, line := range lines {
		if commentMark(line.Text) == "" {
			kept = append(kept, line)
			if strings.ContainsAny(line.Text, "0123456789") {
				withDigits++
			}
		}
	}
	if withDigits < 2 && len(lines)-len(kept) > 2 && commentMark(lines[len(lines)-1].Text) == "#" {
		return lines, false
	}
	return kept, true
}
