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
func (s *sorter) chooseFeatures() error {
	if !s.featuresGiven {
		if leftOut := s.takeMeasurements(); s.order == nil {
			return s.noFeatures(leftOut)
		}
	}
	for _, i := range s.order {
		if c := s.byPlace[i]; c != nil {
			if s.features = append(s.features, c); c.chosen && !c.worded && s.choices.Like == nil {
				c.categorical = s.choices.Categories && c.couldBeCategories()
			}
		}
	}
	numeric := filter(s.features, (*column).givesNumbers)
	if faulty := filter(numeric, func(c *column) bool { return c.texts > 0 }); len(faulty) > 0 {
		return s.notNumbers(faulty, len(faulty) < len(s.order))
	}
	for _, c := range numeric {
		if c.doubt != nil {
			return c.doubt
		}
		if c.mayCount && len(s.order) > 1 {
			return s.Errorf("%s counts the rows, which could separate the classes by itself; leave it out with %s, or if it is a feature, name the features with Reader.Features",
				c.Title(), without(c))
		}
	}
	s.noteGuesses(numeric)
	return nil
}

func (s *sorter) takeMeasurements() (leftOut []*column) {
	for i, c := range s.byPlace {
		switch {
		case c == nil && !s.omitted[i] || c != nil && c.worded:
			s.order = append(s.order, i)
		case c == nil || c == s.label || c.omitted || c.filled() == 0 && c.Name == "":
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
	return leftOut
}

// noFeatures names the option that would make features of the columns that were left out.
func (s *sorter) noFeatures(others []*column) error {
	if len(others) == 0 {
		return s.Errorf("there is only the label, %s; give it a column of features too", s.label.Title())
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
	return s.Errorf("no column of numbers is left beside the label, %s: %s is left out, as %s; %s", s.label.Title(), example.Title(), why, fix)
}

// noteIdleFeatures points out features that tell nothing of a point beyond its class. One that only codes the class
// separates by itself. A constant one does the work of the bias that training adds by default.
func (s *sorter) noteIdleFeatures() {
	const fewestRows = 3
	class, classes := s.result.Class, len(s.result.Classes)
	copies := filter(s.features, func(c *column) bool {
		return !c.worded && c.distinct == classes && s.isConstant(c, func(k int) int32 { return class[k] })
	})
	if len(copies) > 0 && len(s.kept) >= enoughRows && classes > 1 {
		s.Notef("each class has its own one value of %s, which gives the label away; to leave it out, use %s",
			phrase.List(namesOf(copies)), without(copies...))
	}
	constants := filter(s.features, func(c *column) bool {
		return c.givesNumbers() && c.Value(s.kept[0]).Number != 0 && s.isConstant(c, func(int) int32 { return 0 })
	})
	if len(constants) > 0 && len(s.order) > 1 && len(s.kept) >= fewestRows {
		c := constants[0]
		s.Notef("%s is %s in every row, so it acts as a bias; to count the bias only once, train with Trainer{Space: ThroughOrigin}, or use %s",
			c.Title(), numberName(c.Value(s.kept[0]).Number), without(c))
	}
}

// isConstant reports whether a column has one value in each group of the kept rows.
func (s *sorter) isConstant(c *column, groupOf func(k int) int32) bool {
	values := map[int32]cell.Value{}
	for k, row := range s.kept {
		if earlier, met := values[groupOf(k)]; !met {
			values[groupOf(k)] = c.Value(row)
		} else if c.Value(row) != earlier {
			return false
		}
	}
	return true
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

// isSentence tells a sentence from a name or a date.
func isSentence(text string) bool { return len(strings.Fields(text)) > 4 }

// notNumbers is the error for features that hold text. canOmit says whether any feature would be left without them.
func (s *sorter) notNumbers(faulty []*column, canOmit bool) error {
	c := faulty[0]
	if err := s.checkEncoding(c, c.firstText, c.exampleText()); err != nil {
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
	return s.errorIn(c, c.firstText, "%s is not a number; %s", cell.Quote(c.exampleText()), fix)
}
