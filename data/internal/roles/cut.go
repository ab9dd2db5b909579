package roles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/vocabulary"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Above begins the name of a cut's upper class, and the cut's value ends it.
const Above = "above "

// guessMeasurement returns the column to cut: the one named like a label, or else a measurement at the end.
func (s *sorter) guessMeasurement(open []*column) (*column, error) {
	numeric := filter(open, (*column).isNumeric)
	likely := filter(numeric, func(c *column) bool { return vocabulary.IsLabel(c.Name) })
	if len(likely) == 0 {
		likely = filter(numeric, s.suggestsLabel)
	}
	if last := open[len(open)-1]; len(likely) == 0 && last.isNumeric() && last.isMeasurement() {
		likely = []*column{last}
	}
	if len(likely) != 1 {
		return nil, s.Errorf("Reader.Cut needs a column of numbers to cut; name one of %s with Reader.Label", phrase.List(namesOf(open)))
	}
	s.Notef("took %s for the label; to choose another, set Reader.Label", likely[0].Title())
	return likely[0], nil
}

// cutLabel makes two classes of a measurement.
func (s *sorter) cutLabel() error {
	label, result := s.label, s.result
	result.Measured = make([]float64, len(s.kept))
	for i, row := range s.kept {
		_, result.Measured[i], _ = label.At(row)
	}
	cut, where := 0.0, ""
	if given := cell.Parse(s.choices.Cut); given.Kind == cell.Number && given.Mark != cell.MaybeComma {
		cut = given.Number
	} else if strings.EqualFold(given.Text, "median") {
		cut, where = median(result.Measured), "its median, "
	} else {
		return s.Errorf(`cannot cut at %q; set Reader.Cut to a number such as 1200 or 2.5, or to "median"`, s.choices.Cut)
	}
	low, high := slices.Min(result.Measured), slices.Max(result.Measured)
	if (low > cut || high <= cut) && s.choices.Like == nil {
		return s.Errorf("%s runs from %s to %s, so a cut at %s%s leaves one class empty; set Reader.Cut to a number between them",
			label.Title(), numberName(low), numberName(high), where, numberName(cut))
	}
	sides := map[bool]string{true: Above + numberName(cut), false: "at most " + numberName(cut)}
	result.Class, result.Classes = Index(len(s.kept), func(i int) string { return sides[result.Measured[i] > cut] })
	result.Recipe.Cut = strconv.FormatFloat(cut, 'e', -1, 64)
	s.Notef("cut %s at %s%s: the rows above it are +1", label.Title(), where, numberName(cut))
	return nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	below, above := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	// The cut names the classes, where 23.15 reads better than 23.150000000000002.
	if short, err := strconv.ParseFloat(phrase.Digits(below/2+above/2, 12), 64); err == nil && below <= short && short < above {
		return short
	}
	return below
}
