package roles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// chooseLabel finds the label, and checks that it can be one.
func (s *sorter) chooseLabel() (err error) {
	if s.markIDs(); s.choices.Labels != nil {
		return s.labelFrom(s.choices.Labels)
	}
	if s.label, err = s.findLabel(); err != nil {
		return err
	}
	switch label, err := s.label, s.settleNA(s.label); {
	case err != nil:
		return err
	case label.worded:
		return s.Errorf("%s is the label, so it cannot give the words too; change Reader.Label or Reader.Words", label.Title())
	case label.chosen:
		return s.Errorf("%s is the label, so it cannot be a feature too; take it out of Reader.Features", label.Title())
	case label.omitted:
		return s.Errorf("%s is the label, so it cannot be left out; take it out of Reader.Without", label.Title())
	case label.filled() == 0:
		return s.Errorf("%s is empty, so it cannot be the label; choose another with Reader.Label", label.Title())
	case label.doubt != nil:
		return label.doubt
	case s.choices.Cut != "" && label.texts > 0:
		return s.errorIn(label, label.firstText, "%s is not a number, so it cannot be cut; correct the cell, or leave out Reader.Cut",
			cell.Quote(label.exampleText()))
	case s.choices.Cut != "":
	case label.distinct > frame.MaxClasses:
		return s.Errorf("%s has %s, over the limit of %d classes, so it cannot be the label; %schoose a column of classes with Reader.Label",
			label.Title(), label.describeDistinct(), frame.MaxClasses, orCut(label))
	case label.isMeasurement() && s.choices.Like == nil:
		return s.Errorf("%s has %s in %s, so it is a measurement or an id, and not classes; %schoose a column of classes with Reader.Label",
			label.Title(), label.describeDistinct(), phrase.Count(s.rows, "row"), orCut(label))
	}
	return nil
}

func orCut(c *column) string {
	if c.texts > 0 {
		return ""
	}
	return "cut it into two classes with " + setting("Cut", "median") + " or a number, or "
}

func (s *sorter) findLabel() (*column, error) {
	if len(s.spread) > 0 {
		return s.merge(s.spread)
	}
	if s.choices.Label == "" {
		return s.guessLabel()
	}
	label, err := s.find(s.choices.Label)
	if err != nil {
		if group := s.findOneHot(s.choices.Label); group != nil {
			return s.merge(group)
		}
		return nil, err
	}
	if !s.featuresGiven {
		s.omitRestOfLabel(label)
	}
	return label, nil
}

// guessLabel goes by the format, then by a name such as "class", then by what the columns hold and
// where they stand. Where two are about as likely it asks, since either gives a plausible result.
func (s *sorter) guessLabel() (*column, error) {
	if s.Label != nil {
		return s.byPlace[s.Label.Number-1], nil
	}
	open := filter(s.columns, func(c *column) bool { return !c.chosen && !c.omitted && c.id == "" && c.filled() > 0 })
	if len(open) == 0 {
		return nil, s.Errorf("no column is left for the label; name it with Reader.Label")
	}
	if s.choices.Cut != "" {
		return s.guessMeasurement(open)
	}
	candidates := filter(open, (*column).couldBeLabel)
	texts := filter(candidates, func(c *column) bool { return !c.isNumeric() })
	numbers := filter(candidates, (*column).isNumeric)
	obvious := filter(candidates, func(c *column) bool { return !c.isNumeric() || s.suggestsLabel(c) })

	likely := filter(open, func(c *column) bool { return vocabulary.IsLabel(c.Name) })
	named := len(likely) > 0
	switch last := open[len(open)-1]; {
	case named:
	case s.LabelLast && last.Nominal && last.Number == len(s.names):
		likely = []*column{last}
	case len(texts) > 1:
		// Where text is expected among the features, a name settles it.
		expectsText := len(texts) == len(open) || s.choices.Categories
		if likely = filter(obvious, s.suggestsLabel); len(likely) != 1 || !expectsText {
			likely = obvious
		}
	case len(texts) == 1:
		likely = s.textOrNumbers(texts[0], numbers, open)
	default:
		likely = s.amongNumbers(numbers, open)
	}
	few := filter(open, (*column).hasFewValues)
	if len(likely) == 0 && slices.Contains(few, open[len(open)-1]) {
		likely = open[len(open)-1:]
	}
	if len(likely) > 0 {
		group := s.oneHotAround(likely[len(likely)-1])
		if !slices.ContainsFunc(likely, func(c *column) bool { return !slices.Contains(group, c) }) {
			return s.merge(group)
		}
	}
	if len(likely) != 1 {
		return nil, s.cannotGuess(likely, few, open)
	}
	label := likely[0]
	s.noteLabel(label, named, filter(few, func(c *column) bool {
		isFlag := c.distinct == 2 && c.isCoded() && !vocabulary.IsMeasure(c.Name) &&
			(label.distinct > 2 || c == open[0] || c == open[len(open)-1])
		return c != label && (!named || isFlag || slices.Contains(obvious, c))
	}))
	return label, nil
}

// noteLabel records the guess. A column that is called "label" is no guess, unless it has rivals.
func (s *sorter) noteLabel(label *column, named bool, rivals []*column) {
	const mostListed = 5
	others, choose := phrase.List(namesOf(rivals)), "to choose another, set Reader.Label"
	likeLabels := filter(rivals, s.suggestsLabel)
	if len(rivals) > mostListed {
		others = "one of the " + phrase.Count(len(rivals), "other column") + " with few values"
	} else if len(rivals) == 1 {
		likeLabels = rivals
	}
	if len(likeLabels) > 0 {
		choose = "if the label is " + likeLabels[0].name + ", use " + setting("Label", likeLabels[0].handle())
	}
	switch last := s.columns[len(s.columns)-1]; {
	case len(rivals) > 0:
		s.Notef("took %s for the label, and not %s; %s", label.Title(), others, choose)
	case named:
	case label.Number > 1 && label.isNumeric() && !s.suggestsLabel(label) && last != label && last.texts == 0 && last.isMeasurement():
		s.Notef("took %s for the label; if the label is a measurement, such as %s, set Reader.Label and Reader.Cut", label.Title(), last.name)
	default:
		s.Notef("took %s for the label", label.Title())
	}
}

// suggestsLabel reports whether a column is named as labels often are. Beside x, y is a coordinate.
func (s *sorter) suggestsLabel(c *column) bool {
	isX := func(other *column) bool { return strings.EqualFold(other.Name, "x") }
	if strings.EqualFold(c.Name, "y") && c.Number > 1 && c.Number < len(s.names) && slices.ContainsFunc(s.columns, isX) {
		return false
	}
	return vocabulary.SuggestsLabel(c.Name)
}

// textOrNumbers weighs the one column of repeated text against columns of repeated numbers.
func (s *sorter) textOrNumbers(text *column, numbers, open []*column) []*column {
	if len(open) == 2 && !s.featuresGiven {
		return []*column{text} // the numbers are needed for the feature
	}
	rivals := filter(numbers, s.suggestsLabel)
	first, last := open[0], open[len(open)-1]
	switch {
	case len(rivals) > 0 || s.suggestsLabel(text):
	case vocabulary.IsAttribute(text.Name):
		rivals = filter(numbers, (*column).isCoded)
	case text == last:
	// After a first column of text, codes at the end stand out only if most features are not like them.
	case text != first || len(numbers)*2 <= len(open) || s.featuresGiven:
		rivals = filter(numbers, func(c *column) bool { return (c == last || c == first) && c.isCoded() })
	}
	return append([]*column{text}, rivals...)
}

// amongNumbers picks from columns of repeated numbers, when no column of text could be the label.
// A constant column is the label of a file with one class.
func (s *sorter) amongNumbers(numbers, open []*column) []*column {
	if named := filter(numbers, s.suggestsLabel); len(named) > 0 {
		return named
	}
	first, last := open[0], open[len(open)-1]
	constant := filter(open, func(c *column) bool { return c.distinct == 1 })
	if named := filter(constant, s.suggestsLabel); len(named) > 0 {
		return append(named, filter(numbers, func(c *column) bool { return c.distinct == 2 && c.isCoded() })...)
	}
	if last.distinct == 1 && last.texts > 0 && !s.Named {
		return []*column{last}
	}
	numbers = filter(numbers, func(c *column) bool {
		return c.isCoded() || c == last || c == first && c.distinct <= 10 || s.featuresGiven
	})
	if len(numbers) == 0 {
		return filter(constant, func(c *column) bool { return c == last || c == first || c.texts > 0 })
	}
	if signs := filter(numbers, (*column).isSign); len(signs) == 1 && (signs[0] == first || signs[0] == last || len(numbers) > 2) {
		return signs
	}
	return s.byPosition(numbers, first, last, len(numbers) == len(open))
}

// byPosition prefers the last column, as most files do, unless the first is as good.
func (s *sorter) byPosition(numbers []*column, first, last *column, allAlike bool) []*column {
	const truthTableRows = 16
	firstIsAsGood := numbers[0] == first && first != last && first.isCoded() && first.distinct <= max(last.distinct, 3)
	binary := filter(numbers, func(c *column) bool { return c.distinct == 2 })
	if len(binary) > 2 && last.distinct > 2 && first.distinct == 2 {
		firstIsAsGood = false // it is one of many, and the last stands out
	}
	switch {
	case numbers[len(numbers)-1] != last || !last.isCoded() && last.distinct > 2:
		return numbers
	case firstIsAsGood && (!allAlike || s.rows > truthTableRows):
		return []*column{first, last}
	}
	return []*column{last}
}

// cannotGuess lists the columns with few values. Of many, it lists the likely ones and those at the ends.
func (s *sorter) cannotGuess(likely, few, open []*column) error {
	const mostListed = 12
	last := open[len(open)-1]
	if len(likely)+len(few) == 0 {
		why := fmt.Sprintf("has %s in %s", last.describeDistinct(), phrase.Count(s.rows, "row"))
		if last.texts > 0 && last.distinct < last.filled() {
			why = "holds values such as " + cell.Quote(last.exampleText())
		}
		return s.Errorf("no column looks like a label, which has a few values that repeat: the last, %s, %s; "+
			"%sname the label with Reader.Label, or give a file of labels with Reader.Labels", last.Title(), why, orCut(last))
	}
	shown := filter(open, func(c *column) bool {
		listed := len(few) <= mostListed || c == open[0] || c == last
		return len(likely) <= mostListed && slices.Contains(likely, c) || listed && slices.Contains(few, c)
	})
	list := phrase.Each(shown, func(c *column) string { return c.name + " (" + phrase.Count(c.distinct, "value") + ")" })
	if more := max(len(few), len(likely)) - len(shown); more > 0 {
		list = append(list, "or "+phrase.Whole(float64(more))+" more")
	}
	also := ""
	if !s.choices.Categories && !slices.ContainsFunc(open, func(c *column) bool { return c.texts == 0 }) {
		also = ", and set Reader.Categories to make 0/1 features of the others"
	}
	for _, end := range []*column{last, open[0]} {
		if group := s.oneHotAround(end); group != nil {
			also += "; to take the one-hot columns together as the label, use " + setting("Label", group.span())
			break
		}
	}
	return s.Errorf("the label could be any of %s; choose one with Reader.Label%s", phrase.List(list), also)
}
