package roles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// chooseFeatures checks the columns that the user chose, or takes every column of measurements.
// It returns those that are not in Entries.
func (s *sorter) chooseFeatures(label *column) ([]*column, error) {
	if s.order == nil {
		if err := s.takeMeasurements(label); err != nil {
			return nil, err
		}
	}
	var features []*column
	for _, i := range s.order {
		c := s.byPlace[i]
		if c == nil {
			continue
		}
		if features = append(features, c); c.chosen && !c.worded && s.choices.Like == nil {
			c.categorical = s.choices.Categories && c.couldBeCategories()
		}
	}
	numeric := filter(features, func(c *column) bool { return !c.categorical && !c.worded })
	if faulty := filter(numeric, func(c *column) bool { return c.texts > 0 }); len(faulty) > 0 {
		return nil, s.notNumbers(faulty, len(faulty) < len(s.order))
	}
	for _, c := range numeric {
		if c.doubt != nil {
			return nil, c.doubt
		}
		if c.mayCount && len(s.order) > 1 {
			return nil, s.Errorf("%s counts the rows, which could separate the classes by itself; leave it out with %s, or if it is a feature, name the features with Reader.Features",
				c.Title(), without(c))
		}
	}
	s.noteGuesses(numeric)
	return features, nil
}

func (s *sorter) takeMeasurements(label *column) error {
	var leftOut []*column
	for i, c := range s.byPlace {
		switch {
		case c == nil && !s.omitted[i] || c != nil && c.worded:
			s.order = append(s.order, i)
		case c == nil || c == label || c.omitted || c.filled() == 0 && c.Name == "":
		default:
			c.categorical = s.choices.Categories && c.id == "" && c.holdsCategories()
			if why := s.whyLeftOut(c); why != "" {
				s.Notef("left out %s: %s", c.Title(), why)
				leftOut = append(leftOut, c)
			} else {
				s.order = append(s.order, i)
			}
		}
	}
	if s.order == nil {
		return s.noFeatures(label, leftOut)
	}
	return nil
}

// noFeatures names the option that would make features of the columns that were left out.
func (s *sorter) noFeatures(label *column, others []*column) error {
	if len(others) == 0 {
		return s.Errorf("there is only the label, %s; give it a column of features too", label.Title())
	}
	example, fix := others[0], "give it a column of numbers, or name the features with Reader.Features"
	if texts := filter(others, func(c *column) bool { return c.id == "" && c.texts > 0 }); len(texts) > 0 {
		example = slices.MaxFunc(texts, func(a, b *column) int { return len(a.exampleText()) - len(b.exampleText()) })
		fix = "to make a 0/1 feature of each word, use " + setting("Words", example.handle())
	}
	if slices.ContainsFunc(others, func(c *column) bool { return c.id == "" && c.holdsCategories() }) {
		fix = "to make 0/1 features of the categories, set Reader.Categories; or, " + fix
	}
	why, _, _ := strings.Cut(s.whyLeftOut(example), " (to use")
	return s.Errorf("no column of numbers is left beside the label, %s: %s is left out, as %s; %s", label.Title(), example.Title(), why, fix)
}

// noteBias points out a constant feature, which does the work of the bias that training adds by default.
func (s *sorter) noteBias(features []*column, rows []int32) {
	const fewestRows = 3
	if len(s.order) < 2 || len(rows) < fewestRows {
		return
	}
	for _, c := range features {
		first := c.Value(int(rows[0]))
		if first.Number != 0 && !c.categorical && !c.worded && !slices.ContainsFunc(rows, func(row int32) bool { return c.Value(int(row)) != first }) {
			s.Notef("%s is %s in every row, so it acts as a bias; to count the bias only once, train with Trainer{Space: ThroughOrigin}, or use %s",
				c.Title(), numberName(first.Number), without(c))
			return
		}
	}
}

func (s *sorter) noteGuesses(features []*column) {
	if commas := filter(features, func(c *column) bool { return c.guess == "" && c.Examples[cell.Comma].Text != "" }); len(commas) > 0 {
		s.Notef("read the comma as a decimal mark, as in %q", commas[0].Examples[cell.Comma].Text)
	}
	guessed := filter(features, func(c *column) bool { return c.guess != "" })
	if len(guessed) > 0 {
		s.Notef("%s %s", guessed[0].Title(), guessed[0].guess)
	}
	if len(guessed) > 1 {
		s.Notef("guessed likewise at the points and commas in %s", phrase.List(namesOf(guessed[1:])))
	}
	if suspects := filter(features, s.mayBeID); len(suspects) > 0 && len(features) > 1 {
		s.Notef("kept %s among the features, but it may be an id; to leave it out, use %s",
			phrase.List(namesOf(suspects)), without(suspects...))
	}
}

// whyLeftOut returns "" for a column that is meant as a feature, even a faulty one.
func (s *sorter) whyLeftOut(c *column) string {
	const toUse = " (to use it, name it in Reader.Features)"
	asCategories := ""
	if c.holdsCategories() {
		asCategories = " (to use it, set Reader.Categories)"
	} else if c.mostTexts(isSentence) && s.choices.Words == "" {
		asCategories = " (to use its words, set Reader.Words)"
	} else if s.choices.Categories {
		asCategories = ", which seldom repeats" + toUse
	}
	switch {
	case c.categorical:
		return ""
	case c.filled() == 0:
		return "it is empty"
	case c.id != "" && c.texts > 0:
		return c.id
	case c.id != "":
		return c.id + toUse
	case s.Named && c.Name == "" && c.filled()*2 < s.rows:
		return "it has no name and is mostly empty"
	case c.Nominal && c.texts == 0 && c.distinct > 2:
		return "its numbers are declared to be only names" + cmp.Or(asCategories, toUse)
	case c.texts == 0 || !c.Nominal && (c.isNumeric() || c.mostTexts(cell.HasUnit)):
		return ""
	case c.holdsCodes():
		return "it holds codes, such as " + cell.Quote(c.exampleText())
	case c.numbers > 0:
		return fmt.Sprintf("it holds text, such as %s, and only %s", cell.Quote(c.exampleText()), phrase.Count(c.numbers, "number")) + asCategories
	case c.mostTexts(cell.IsDate) && !c.mostTexts(isSentence):
		return "it holds dates or other text, such as " + cell.Quote(c.exampleText())
	}
	return "it holds text, such as " + cell.Quote(c.exampleText()) + asCategories
}

// notNumbers is the error for features that hold text. canOmit says whether any feature would be left without them.
func (s *sorter) notNumbers(faulty []*column, canOmit bool) error {
	c := faulty[0]
	if err := s.checkEncoding(c, c.firstText); err != nil {
		return err
	}
	fix := "correct the cell"
	if c.texts > 1 {
		fix = fmt.Sprintf("correct the column's %s cells of text", phrase.Whole(float64(c.texts)))
	}
	if s.choices.Like == nil {
		if c.couldBeCategories() {
			fix = "to make 0/1 features of its values, set Reader.Categories; or " + fix
		}
		if canOmit && len(faulty) == 1 {
			fix += ", or leave the column out with " + without(c)
		} else if canOmit {
			fix += ", or leave out the " + phrase.Count(len(faulty), "column") + " with text, with " + without(faulty...)
		}
	}
	return s.ErrorAt(s.line(c.firstText), "%s: %s is not a number; %s", c.Title(), cell.Quote(c.exampleText()), fix)
}
