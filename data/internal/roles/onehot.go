package roles

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A oneHot is one label spread over neighbouring columns, each of which is 1 in the rows of its class.
// Were one of them the label and the others features, any file would be separable.
type oneHot []*column

// noClass names the rows in which no column is 1.
const noClass = "other"

// softestOne is the least number that stands for a 1.
const softestOne = 0.8

func isYes(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "yes")
}

func isYesOrNo(text string) bool {
	return isYes(text) || strings.EqualFold(text, "false") || strings.EqualFold(text, "no")
}

// isIndicator reports whether the column holds only 0 and 1, or ±1, or yes and no, or a neural network's targets such as 0.1 and 0.9.
func (c *column) isIndicator() bool {
	if c.texts > 0 {
		return c.numbers == 0 && !slices.ContainsFunc(c.Texts, func(text string) bool { return !isYesOrNo(text) })
	}
	isSoft := c.distinct == 2 && c.high >= softestOne && (c.low+c.high == 1 || c.low+c.high == 0)
	return c.numbers > 0 && (c.whole || isSoft) && c.distinct <= 2 && c.low >= -1 && c.high <= 1
}

func (c *column) isHot(row int) bool {
	kind, v, text := c.At(row)
	return v >= softestOne || kind == cell.Text && text < len(c.Texts) && isYes(c.Texts[text])
}

// stemOf returns what names such as kind_oak and kind_ash, or y1 and y2, share. Numbered features have none.
func stemOf(name string) string {
	stem := strings.TrimRightFunc(name, unicode.IsDigit)
	if i := strings.LastIndexAny(name, "_=."); i > 0 {
		stem = name[:i]
	}
	if stem == name || vocabulary.IsMeasure(stem) || strings.EqualFold(stem, "is") || strings.EqualFold(stem, "has") {
		return ""
	}
	return strings.TrimSpace(stem)
}

// oneHotAround returns the columns that make one label together with c, or nil.
// Columns that the user left out help to recognise the label, but are no part of it.
func (s *sorter) oneHotAround(c *column) oneHot {
	// In less, columns fit together by chance, as in a truth table. The cells are those beside c.
	const fewestRows, fewestCells = 4, 9
	if !c.isIndicator() || c.omitted || s.rows < fewestRows {
		return nil
	}
	stem := stemOf(c.Name)
	isKin := func(other *column) bool { return stem != "" && stemOf(other.Name) == stem }
	group, covered := s.grow(c, isKin, false, 1)
	whole := covered == s.rows || s.rows >= enoughRows && covered*2 >= s.rows // pandas can leave the first class without a column
	if len(group) < 2 || !whole {
		for _, direction := range []int{1, -1} {
			if group, covered = s.grow(c, func(*column) bool { return true }, true, direction); covered == s.rows {
				break
			}
		}
		fewWithoutClass := s.rows >= enoughRows && len(group) > 2 && covered*10 >= s.rows*9
		whole = covered == s.rows && s.rows*(len(group)-1) >= fewestCells || fewWithoutClass
	}
	leavesAFeature := len(s.columns) < len(s.names) || slices.ContainsFunc(s.columns, func(other *column) bool {
		return other.id == "" && other.filled() > 0 && !slices.Contains(group, other)
	})
	group = filter(group, func(other *column) bool { return !other.omitted })
	if len(group) < 2 || !whole || !leavesAFeature && !s.Partial {
		return nil
	}
	return group
}

// grow adds the neighbours of c, first in one direction and then in the other, while no row has a 1 twice.
// It also counts the rows that have a 1, or a gap that may hide it.
func (s *sorter) grow(c *column, accept func(*column) bool, stopWhenCovered bool, direction int) (group oneHot, covered int) {
	hot, gap := make([]bool, len(s.Lines)), make([]bool, len(s.Lines))
	add := func(next *column) bool {
		if slices.ContainsFunc(s.kept, func(row int) bool { return hot[row] && next.isHot(row) }) {
			return false
		}
		group, covered = append(group, next), 0
		for _, row := range s.kept {
			hot[row], gap[row] = hot[row] || next.isHot(row), gap[row] || next.isMissing(row)
			if hot[row] || gap[row] {
				covered++
			}
		}
		return true
	}
	add(c)
	for _, step := range []int{direction, -direction} {
		for i := c.Number - 1 + step; i >= 0 && i < len(s.byPlace) && (covered < s.rows || !stopWhenCovered); i += step {
			if next := s.byPlace[i]; next == nil || next.chosen || !next.isIndicator() || !accept(next) || !add(next) {
				break
			}
		}
	}
	slices.SortFunc(group, func(a, b *column) int { return a.Number - b.Number })
	return group, covered
}

// findOneHot returns the label that want stands for, as the stem of its columns' names or a range of their numbers.
func (s *sorter) findOneHot(want string) oneHot {
	group := oneHot(filter(s.columns, func(c *column) bool { return strings.EqualFold(stemOf(c.Name), want) }))
	if from, to, isRange := parseRange(want, len(s.names)); isRange {
		group = s.byPlace[from-1 : to]
	}
	if len(group) < 2 || slices.ContainsFunc(group, func(c *column) bool { return c == nil || !c.isIndicator() || c.chosen }) {
		return nil
	}
	return group
}

func (g oneHot) span() string { return fmt.Sprintf("%d-%d", g[0].Number, g[len(g)-1].Number) }

// merge returns the label as one column, whose classes are the names of the group's columns.
func (s *sorter) merge(group oneHot) (*column, error) {
	name := stemOf(group[0].Name)
	if name == "" || name != stemOf(group[len(group)-1].Name) {
		name = "columns " + group.span()
	}
	var err error
	label := s.derive(name, func(row int) cell.Value {
		hot := filter(group, func(c *column) bool { return c.isHot(row) })
		switch {
		case len(hot) == 1:
			return cell.Value{Kind: cell.Text, Text: hot[0].name}
		case len(hot) > 1 && err == nil:
			err = s.ErrorAt(s.line(row), "the row has a 1 in each of %s, but can have only one class; choose one column with Reader.Label",
				phrase.List(namesOf(hot)))
		case !slices.ContainsFunc(group, func(c *column) bool { return c.isMissing(row) }):
			return cell.Value{Kind: cell.Text, Text: noClass}
		}
		return cell.Value{}
	})
	for _, c := range group {
		c.omitted = true
	}
	s.result.Recipe.OneHot = namesOf(group)
	s.Notef("took %s together for the label, with one class for each column", phrase.List(namesOf(group)))
	return label, err
}

// omitRestOfLabel keeps the other columns of a one-hot label out of the features, when the user has named one.
func (s *sorter) omitRestOfLabel(label *column) {
	group := s.oneHotAround(label)
	others := filter(group, func(c *column) bool { return c != label })
	for _, c := range others {
		c.omitted = true
	}
	if len(others) > 0 {
		s.Notef("left out %s: the rest of a one-hot label, which would give it away; for all of its classes, use %s",
			phrase.List(namesOf(others)), setting("Label", group.span()))
	}
}
