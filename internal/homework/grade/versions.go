package grade

import (
	"slices"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/layout"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Version is a handout as it was at some time.
type Version struct {
	cells   []*nb.Cell
	handout *layout.Handout
}

// NewVersion reads the cells of a handout.
func NewVersion(cells []*nb.Cell) Version {
	return Version{cells, layout.New(&nb.Notebook{Cells: cells})}
}

// place finds what a student wrote. The instructor may have changed the homework since
// it went out, so it takes the version of the handout that explains most of the notebook.
func (h *Homework) place(row *Row) *layout.Layout {
	best := Version{h.Release.Cells, h.handout}.read(row.Notebook)
	for _, earlier := range row.Handouts {
		sameQuestions := slices.EqualFunc(earlier.handout.Questions, h.handout.Questions, func(a, b layout.Question) bool { return a.Cell == b.Cell })
		if !sameQuestions {
			continue
		}
		if cells := earlier.read(row.Notebook); added(cells) < added(best) {
			best = cells
		}
	}
	return best
}

func (v Version) read(notebook *nb.Notebook) *layout.Layout {
	cells := v.handout.Read(notebook)
	for i, p := range cells.Places {
		if assign.IsAsHandedOut(p.Cell) {
			cells.Places[i].Added = ""
			continue
		}
		if p.Origin == layout.None {
			continue
		}
		given := v.cells[p.Origin]
		if !p.Copy {
			p.Added = assign.WithoutWording(p.Added, p.Cell)
		}
		rest := withoutRespelt(p.Added, given.Source)
		// A test cell that has no line of the student's is an earlier version of that test.
		if role := given.Role(); !role.Solution && (p.Type == nb.Markdown || role.IsTest() && rest == "") {
			cells.Places[i].Added = rest
		}
	}
	return cells
}

func added(cells *layout.Layout) (length int) {
	for _, p := range cells.Places {
		length += len(p.Added)
	}
	return length
}

// withoutRespelt drops the lines of text that the given cell has, as they are or in another spelling.
func withoutRespelt(text, given string) string {
	givenLines := strings.Split(given, "\n")
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.TrimSpace(line) != "" && slices.ContainsFunc(givenLines, func(own string) bool { return isRespelt(strings.Fields(line), strings.Fields(own)) })
	}), "\n"))
}

// isRespelt reports whether two lines differ only in the spelling of words. An answer that is
// typed into a question's line adds words, fills a blank or marks a choice, and none of these is a spelling.
func isRespelt(words, others []string) bool {
	const fewestWords = 3 // a shorter line, such as "separable", may be an answer that was changed in place
	return slices.EqualFunc(words, others, func(a, b string) bool {
		return a == b || len(words) >= fewestWords && isSpellingOf(a, b)
	})
}

// isSpellingOf reports whether two words start alike, and differ in at most two neighbouring letters.
func isSpellingOf(a, b string) bool {
	const shortestWord, mostLetters = 3, 2
	x, y := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	if min(len(x), len(y)) < shortestWord || x[0] != y[0] {
		return false
	}
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return max(len(x), len(y)) <= mostLetters && !slices.ContainsFunc(slices.Concat(x, y), func(c rune) bool { return !unicode.IsLetter(c) })
}
