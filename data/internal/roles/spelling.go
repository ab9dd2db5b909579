package roles

import (
	"strings"
	"unicode/utf8"

	"github.com/novikoff/novikoff/data/internal/cell"
)

// The settings of Choices.Spelling.
const (
	Exact = "exact"
	loose = "loose"
)

// fold returns what the spellings of one class or category have in common.
func (s *sorter) fold(name string) string {
	if s.choices.Spelling == Exact {
		return name
	}
	return cell.Fold(name)
}

// askSpelling words the question for two readings of a column.
func (s *sorter) askSpelling(c *column, doubt, ifExact, ifLoose string) error {
	return s.Errorf("%s: %s; use %s %s, or %s %s", c.Title(), doubt, setting("Spelling", Exact), ifExact, setting("Spelling", loose), ifLoose)
}

// checkCase asks about two spellings that may be two values: short ones, as A and a or the genotypes AA and Aa,
// or ones that are both too common to be typing errors.
func (s *sorter) checkCase(c *column, a, b string, rowsA, rowsB int) error {
	fewer := min(rowsA, rowsB)
	mayDiffer := utf8.RuneCountInString(a) <= 2 || fewer >= 2 && fewer*4 >= rowsA+rowsB
	if s.choices.Spelling != "" || !strings.EqualFold(a, b) || isYesOrNo(a) || !mayDiffer {
		return nil
	}
	return s.askSpelling(c, cell.Quote(a)+" and "+cell.Quote(b)+" differ only in letter case", "to keep them apart", "to merge them")
}

// settleNA makes a class of a word such as NA, if the user says so. It asks if the word
// is about as common as a class, or stands among codes such as EU.
func (s *sorter) settleNA(label *column) error {
	word, rows := "", 0
	for row := range s.Lines {
		if v := label.Value(row); v.Kind == cell.Missing && v.Text != "" {
			word, rows = v.Text, rows+1
		}
	}
	if rows == 0 || label.texts == 0 || s.choices.Spelling == loose {
		return nil
	}
	if s.choices.Spelling == Exact {
		label.ReadWordsAsText()
		label.measure()
		return nil
	}
	isLikeWord := func(class string) bool { return len(class) == len(word) && class == strings.ToUpper(class) }
	if rows >= 2 && 2*rows*label.distinct >= label.filled() || label.mostTexts(isLikeWord) {
		return s.askSpelling(label, cell.Quote(word)+" may be a class or a missing value", "if it is a class", "to leave its rows out")
	}
	return nil
}
