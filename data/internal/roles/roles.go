// Package roles decides which column of a frame is the label, which are features, and which are left out.
package roles

import (
	"cmp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Choices are what the user has settled. Each may be empty.
type Choices struct {
	Label             string
	Features, Without []string
	Categories        bool
	Cut               string
	Decimal           string
	Spelling          string
	Labels            *frame.Frame // the file of labels
	Like              *Recipe      // the training file's, which settles the columns, the categories and the cut
}

// A Result is the parts of a data.Table.
type Result struct {
	X        []float64 // row-major
	Features []string
	Class    []int32 // for each row, an index into Classes
	Classes  []string
	Measured []float64 // for each row, the label before it was cut, if it was
	Notes    []string
	Recipe   *Recipe
}

// A sorter works through one frame.
type sorter struct {
	*frame.Frame
	choices Choices
	columns []*column
	rows    int    // without the dropped ones
	spread  oneHot // the label's columns, if the training file has several
	recipe  Recipe
}

// Assign gives each column its role, and collects the rows that have every value in use.
func Assign(f *frame.Frame, choices Choices) (*Result, error) {
	if choices.Like != nil {
		choices.Cut, choices.Spelling = choices.Like.Cut, cmp.Or(choices.Like.Spelling, loose)
	}
	if !slices.Contains([]string{"", Exact, loose}, choices.Spelling) {
		return nil, f.Errorf(`%q is not a rule for spelling; set Reader.Spelling to "exact" or "loose"`, choices.Spelling)
	}
	s, err := newSorter(f, choices)
	if err != nil {
		return nil, err
	}
	var chosen []*column
	if choices.Like != nil {
		chosen, err = s.follow(choices.Like)
	} else {
		chosen, err = s.findChosen()
	}
	if err != nil {
		return nil, err
	}
	s.markIDs(len(chosen) > 0)
	var label *column
	if choices.Labels != nil {
		label, err = s.labelFrom(choices.Labels)
	} else {
		label, err = s.chooseLabel(len(chosen) > 0)
	}
	if err != nil {
		return nil, err
	}
	features, err := s.chooseFeatures(label, chosen)
	if err != nil {
		return nil, err
	}
	return s.collect(label, features)
}

// newSorter names the columns and takes stock of their values.
func newSorter(f *frame.Frame, choices Choices) (*sorter, error) {
	s := &sorter{Frame: f, choices: choices, rows: f.Rows()}
	if s.rows == 0 {
		return nil, f.Errorf("there are no rows of data; give a table with one point on each %s", f.Unit)
	}
	if err := s.nameColumns(); err != nil {
		return nil, err
	}
	if err := s.settleDecimals(choices.Decimal); err != nil {
		return nil, err
	}
	for _, c := range s.columns {
		c.measure()
	}
	return s, nil
}

// nameColumns gives each column a name of its own.
func (s *sorter) nameColumns() error {
	taken := map[string]bool{}
	for _, stored := range s.Columns {
		c := newColumn(stored)
		if advice := input.Garbled(c.Name); advice != "" {
			return s.Errorf("the name of column %d: %s", c.Number, advice)
		}
		c.name = cmp.Or(c.Name, "column "+strconv.Itoa(c.Number))
		for taken[c.name] {
			c.name += " (column " + strconv.Itoa(c.Number) + ")"
		}
		if c.Name != "" && c.name != c.Name {
			s.Notef("column %d repeats the name %s, so it is called %q", c.Number, cell.Quote(c.Name), c.name)
		}
		taken[c.name] = true
		s.columns = append(s.columns, c)
	}
	return nil
}

// find returns the column with a name or, failing that, with a number.
func (s *sorter) find(want string) (*column, error) {
	i, err := names.FindNumbered("column", cell.Name(want), namesOf(s.columns))
	if number, ok := strings.CutPrefix(want, "column "); ok && err != nil {
		i, err = names.FindNumbered("column", number, namesOf(s.columns))
	}
	if err != nil {
		return nil, s.Errorf("%v", err)
	}
	return s.columns[i], nil
}

// findAll also takes ranges of numbers, such as 3-32.
func (s *sorter) findAll(wanted []string) ([]*column, error) {
	var found []*column
	for _, want := range wanted {
		from, to, isRange := parseRange(want, len(s.columns))
		if isRange && !slices.Contains(namesOf(s.columns), want) {
			found = append(found, s.columns[from-1:to]...)
			continue
		}
		c, err := s.find(want)
		if err != nil {
			return nil, err
		}
		found = append(found, c)
	}
	return found, nil
}

// findChosen marks the columns to leave out, and returns those of the features that the user named.
func (s *sorter) findChosen() ([]*column, error) {
	omitted, err := s.findAll(s.choices.Without)
	if err != nil {
		return nil, err
	}
	for _, c := range omitted {
		c.omitted = true
	}
	named, err := s.findAll(s.choices.Features)
	if err != nil {
		return nil, err
	}
	chosen := filter(named, func(c *column) bool { return !c.omitted })
	if len(named) > 0 && len(chosen) == 0 {
		return nil, s.Errorf("every column of Reader.Features is in Reader.Without too; keep at least one")
	}
	for _, c := range chosen {
		if c.chosen {
			return nil, s.Errorf("%s is in Reader.Features twice; give each feature once", c.Title())
		}
		c.chosen = true
	}
	return chosen, nil
}

func parseRange(text string, most int) (from, to int, ok bool) {
	first, last, _ := strings.Cut(strings.TrimSpace(text), "-")
	from, _ = strconv.Atoi(first)
	to, _ = strconv.Atoi(last)
	return from, to, 1 <= from && from <= to && to <= most
}

func namesOf(columns []*column) []string {
	return phrase.Each(columns, func(c *column) string { return c.name })
}

func filter(columns []*column, keep func(*column) bool) []*column {
	var kept []*column
	for _, c := range columns {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (s *sorter) line(row int) int { return int(s.Lines[row]) }

func (s *sorter) collect(label *column, columns []*column) (*Result, error) {
	rows, err := s.completeRows(label, columns)
	if err != nil {
		return nil, err
	}
	recipe, result := &s.recipe, new(Result)
	if s.choices.Cut != "" {
		err = s.cutLabel(label, rows, result)
	} else if result.Class, result.Classes, err = s.classify(label, rows); err == nil && s.choices.Like != nil {
		err = s.matchClasses(s.choices.Like, result, rows)
	}
	if err != nil {
		return nil, err
	}
	features, featureNames, err := s.encodeAll(columns, rows)
	if err != nil {
		return nil, err
	}
	if s.choices.Like == nil {
		s.noteCopiesOfLabel(result.Class, len(result.Classes), columns, rows)
		s.noteBias(columns, rows)
	}
	recipe.Columns, recipe.Named, recipe.Sparse = namesOf(s.columns), s.Named, s.NoIDs
	recipe.Label, recipe.Classes, recipe.Spelling = label.name, result.Classes, s.choices.Spelling
	for _, f := range features {
		recipe.Sources = append(recipe.Sources, f.Source)
	}
	result.X, result.Features, result.Notes = numbersOf(features, len(featureNames), rows), featureNames, s.Notes
	result.Recipe = new(*recipe) // a copy, or it would keep the whole frame in memory
	return result, nil
}

func numbersOf(features []feature, dim int, rows []int32) []float64 {
	if len(rows)*dim > 1<<22 {
		debug.FreeOSMemory() // or the lines just read would share the peak with two copies of the numbers
	}
	x, at := make([]float64, len(rows)*dim), 0
	for k, row := range rows {
		for i := range features {
			f := &features[i]
			if f.hot == nil {
				_, x[at], _ = f.At(int(row))
			} else if f.hot[k] >= 0 {
				x[at+int(f.hot[k])] = 1
			}
			at += f.width
		}
	}
	return x
}
