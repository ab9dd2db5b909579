package roles

import (
	"errors"
	"slices"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Recipe is how a file was read, so that its test file can be read in the same way, with no guess of its own.
type Recipe struct {
	Columns  []string // the names of all the file's columns
	Named    bool     // whether the file gave those names
	Sparse   bool     // whether a feature that the file never mentions is 0
	Sources  []Source
	Label    string
	OneHot   []string // the label's columns, if it has several
	Cut      string   // the number that the label was cut at, if it was
	Classes  []string
	Spelling string
}

// HasWords reports whether a column gives a feature for each word.
func (r *Recipe) HasWords() bool {
	return slices.ContainsFunc(r.Sources, func(s Source) bool { return s.Words })
}

func (r *Recipe) holdsLabel(column string) bool {
	return column == r.Label || slices.Contains(r.OneHot, column)
}

const sameColumns = "give the test file the columns of the training file"

// orLabels ends that advice, for a test file that may lack only its label.
func (s *sorter) orLabels(mayLackLabel bool) string {
	if !mayLackLabel || s.choices.Labels != nil {
		return ""
	}
	return ", the label included, or give its labels with Reader.Labels"
}

// follow finds the columns of the training file, and marks those that give features.
func (s *sorter) follow(like *Recipe) (err error) {
	if !s.Named || !like.Named {
		wanted := like.Columns
		if s.choices.Labels != nil && len(s.names) < len(wanted) {
			wanted = slices.DeleteFunc(slices.Clone(wanted), like.holdsLabel)
		}
		if len(s.names) != len(wanted) {
			return s.Errorf("it has %s, but the training file has %d; %s%s",
				phrase.Count(len(s.names), "column"), len(like.Columns), sameColumns, s.orLabels(len(s.names) < len(wanted)))
		}
		copy(s.names, wanted)
	}
	byName := make(map[string]int, len(s.names))
	for i, name := range s.names {
		byName[name] = i
	}
	find := func(name string) (int, error) {
		if i, found := byName[name]; found {
			return i, nil
		}
		if s.NoIDs && like.Sparse { // an index that this file never gives is a column with no entries
			s.names, s.byPlace = append(s.names, name), append(s.byPlace, nil)
			return len(s.names) - 1, nil
		}
		i, err := names.Find("column", name, s.names)
		if err == nil && slices.Contains(like.Columns, s.names[i]) { // it is another of the training file's, as a is beside A
			err = errors.New("no column " + cell.Quote(name))
		}
		if err != nil {
			return 0, s.Errorf("%v; %s%s", err, sameColumns, s.orLabels(like.holdsLabel(name)))
		}
		s.names[i] = name
		return i, nil
	}
	for _, source := range like.Sources {
		i, err := find(source.Column)
		if err != nil {
			return err
		}
		s.order = append(s.order, i)
		if source.Values != nil && s.byPlace[i] == nil {
			return s.Errorf("column %s holds numbers, but text in the training file; %s", cell.Quote(source.Column), sameColumns)
		}
		if c := s.byPlace[i]; c != nil {
			c.chosen, c.worded, c.categorical, c.values = true, source.Words, source.Values != nil && !source.Words, source.Values
		}
	}
	if s.choices.Labels == nil {
		s.choices.Label = like.Label
		// pandas writes no column for a class that the test file lacks.
		s.spread = filter(s.columns, func(c *column) bool { return slices.Contains(like.OneHot, s.names[c.Number-1]) })
		if len(s.spread) == 0 {
			_, err = find(append(slices.Clone(like.OneHot), like.Label)[0])
		}
	}
	for _, c := range s.columns {
		c.name = s.names[c.Number-1]
	}
	return err
}

// matchClasses gives a test file's classes the spelling of the training file's.
func (s *sorter) matchClasses(like *Recipe) error {
	var unknown []string
	for i, class := range s.result.Classes {
		j, found := like.SameClass(class, like.Classes)
		switch {
		case found && !slices.Contains(s.result.Classes, like.Classes[j]):
			s.result.Classes[i] = like.Classes[j]
		case found && class == like.Classes[j]:
		case len(like.Classes) == 2:
			return s.ErrorAt(s.firstLineOf(i), "the class %s is not one of the training file's, which are %s; write the classes alike in both files",
				cell.Quote(class), phrase.List(like.Classes))
		default:
			unknown = append(unknown, cell.Quote(class))
		}
	}
	if len(unknown) > 0 {
		s.Notef("the training file has no class %s", phrase.List(unknown))
	}
	return nil
}

// SameClass finds a class of one file among those of another, which may spell it in its own way.
func (r *Recipe) SameClass(class string, among []string) (index int, found bool) {
	if i := slices.Index(among, class); i >= 0 || r.Spelling == Exact && !cell.IsNumber(class) {
		return i, i >= 0
	}
	if i := slices.IndexFunc(among, func(other string) bool { return cell.Fold(other) == cell.Fold(class) }); i >= 0 {
		return i, true
	}
	i, err := names.FindClass(class, among)
	return i, err == nil
}
