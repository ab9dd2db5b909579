package roles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// labelFrom takes the label from a file of labels, as a column beside the features.
func (s *sorter) labelFrom(file *frame.Frame) (err error) {
	if s.Label != nil {
		return s.Errorf("each line starts with its own label; leave out Reader.Labels")
	}
	other := newSorter(file, Choices{Label: s.choices.Label, Decimal: s.choices.Decimal, Cut: s.choices.Cut, Spelling: s.choices.Spelling})
	other.featuresGiven = true
	if err := other.takeStock(); err != nil {
		return err
	}
	if other.rows != s.rows {
		return file.Errorf("%s, but %s has %s; give Reader.Labels a file with one label for each row, in the same order, and NA for a missing one",
			phrase.Count(other.rows, "label"), s.Source, phrase.Count(s.rows, "row"))
	}
	if like := s.choices.Like; like != nil { // a test file's labels need not be named as the training file's are
		if slices.Contains(namesOf(other.columns), like.Label) {
			other.choices.Label = like.Label
		} else if _, err := other.find(s.choices.Label); err != nil && other.findOneHot(s.choices.Label) == nil || len(other.columns) == 1 {
			other.choices.Label = ""
		}
	}
	if len(other.columns) == 1 {
		file.NoIDs, other.choices.Label = true, cmp.Or(other.choices.Label, other.columns[0].name)
	}
	if err := cmp.Or(other.chooseLabel(), s.checkSameOrder(other)); err != nil {
		return err
	}
	for _, note := range file.Notes {
		if fact, advice, _ := strings.Cut(note, "; "); strings.HasSuffix(advice, "Header") || strings.HasSuffix(advice, "Reader.Sheet") {
			note = fact // those settings reach only the file of features
		}
		s.Notef("%s: %s", file.Source, note)
	}
	name := cmp.Or(other.label.Name, "label")
	// A column of that name among the features is the label again.
	for _, c := range filter(s.columns, func(c *column) bool { return c.Name == name && !c.chosen }) {
		c.omitted = true
		s.Notef("left out %s: the label comes from %s", c.Title(), file.Source)
	}
	s.label = s.derive(name, func(row int) (v cell.Value) {
		k, kept := slices.BinarySearch(s.kept, row)
		if kept {
			v = other.label.Value(other.kept[k])
		}
		if v.Kind != cell.Missing && s.choices.Cut == "" && err == nil {
			v.Kind = cell.Text
			v.Text, err = other.className(other.label, other.kept[k])
		}
		return v
	})
	return err
}

// checkSameOrder compares the ids of the two files, if both have them.
func (s *sorter) checkSameOrder(labels *sorter) error {
	for _, there := range filter(labels.columns, func(c *column) bool { return c.id != "" }) {
		for _, here := range filter(s.columns, func(c *column) bool { return c.id != "" && cell.Fold(c.name) == cell.Fold(there.name) }) {
			// Numbers that a program added on saving say nothing of the order, unless the other file has the same ones.
			sameRange := here.texts+there.texts == 0 && here.low == there.low && here.high == there.high
			if (here.numbersTheRows(false) || there.numbersTheRows(false)) && !sameRange {
				continue
			}
			for k, row := range s.kept {
				if here.Value(row) != there.Value(labels.kept[k]) {
					return labels.ErrorAt(labels.line(labels.kept[k]), "%s differs from that of %s in %s; put the rows of both files in the same order",
						there.Title(), s.Places(s.line(row)), s.Source)
				}
			}
		}
	}
	return nil
}
