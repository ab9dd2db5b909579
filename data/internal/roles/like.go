package roles

import (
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

// follow finds the columns of the training file, and returns those that give features.
func (s *sorter) follow(like *Recipe) (features []*column, err error) {
	if !s.Named || !like.Named {
		wanted := like.Columns
		if s.choices.Labels != nil && len(s.columns) < len(wanted) {
			wanted = slices.DeleteFunc(slices.Clone(wanted), like.holdsLabel)
		}
		if len(s.columns) != len(wanted) {
			return nil, s.Errorf("it has %s, but the training file has %d; %s%s",
				phrase.Count(len(s.columns), "column"), len(like.Columns), sameColumns, s.orLabels(len(s.columns) < len(wanted)))
		}
		for i, c := range s.columns {
			c.name = wanted[i]
		}
	}
	byName := map[string]*column{}
	for _, c := range s.columns {
		byName[c.name] = c
	}
	find := func(name string) (*column, error) {
		if c := byName[name]; c != nil {
			return c, nil
		}
		if s.NoIDs && like.Sparse {
			return s.derive(name, func(int) cell.Value { return cell.Value{Kind: cell.Number} }), nil
		}
		i, err := names.Find("column", name, namesOf(s.columns))
		if err != nil {
			return nil, s.Errorf("%v; %s%s", err, sameColumns, s.orLabels(like.holdsLabel(name)))
		}
		s.columns[i].name = name
		return s.columns[i], nil
	}
	for _, source := range like.Sources {
		c, err := find(source.Column)
		if err != nil {
			return nil, err
		}
		c.chosen, c.categorical, c.trained = true, source.Values != nil, source.Values
		features = append(features, c)
	}
	if s.choices.Labels != nil {
		return features, nil
	}
	if s.choices.Label = like.Label; like.OneHot == nil {
		_, err = find(like.Label)
		return features, err
	}
	// pandas writes no column for a class that the test file lacks.
	s.spread = filter(s.columns, func(c *column) bool { return slices.Contains(like.OneHot, c.name) })
	if len(s.spread) == 0 {
		_, err = find(like.OneHot[0])
	}
	return features, err
}

// matchClasses gives a test file's classes the spelling of the training file's.
func (s *sorter) matchClasses(like *Recipe, result *Result, rows []int32) error {
	var unknown []string
	for i, class := range result.Classes {
		j, found := like.SameClass(class, like.Classes)
		switch {
		case found && !slices.Contains(result.Classes, like.Classes[j]):
			result.Classes[i] = like.Classes[j]
		case found && class == like.Classes[j]:
		case len(like.Classes) == 2:
			return s.ErrorAt(s.line(int(rows[slices.Index(result.Class, int32(i))])),
				"the class %s is not one of the training file's, which are %s; write the classes alike in both files",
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
