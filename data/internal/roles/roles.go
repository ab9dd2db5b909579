// Package roles decides which column of a frame is the label, which are features, and which are left out.
package roles

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/frame"
	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Choices are what the user has settled. Each may be empty.
type Choices struct {
	Label             string
	Features, Without []string
	Categories        bool
	Words             string
	Cut               string
	Decimal           string
	Spelling          string
	Labels            *frame.Frame // the file of labels
	Like              *Recipe      // the training file's, which settles the columns, the categories and the cut
}

// A Result is the parts of a data.Table.
type Result struct {
	X        []float64 // row-major, unless there is Sparse
	Sparse   *sparse.Rows
	Words    bool // whether the features are the words of a text, and nothing else
	Features []string
	Class    []int32 // for each row, an index into Classes
	Classes  []string
	Measured []float64 // for each row, the label before it was cut, if it was
	Notes    []string
	Recipe   *Recipe
}

// A sorter works through one frame. Each step of [Assign] fills in some more of it.
type sorter struct {
	*frame.Frame
	choices Choices
	rows    int   // how many the file has, without the dropped ones
	kept    []int // those rows, and later only the ones with every value in use
	columns []*column
	names   []string  // of all the file's columns
	byPlace []*column // for each of those, nil if it is in Entries

	order         []int        // the places of the features
	omitted       map[int]bool // the places that were asked to be left out
	featuresGiven bool         // whether no column need be left over as a feature
	spread        oneHot       // the label's columns, if the training file has several

	label    *column
	features []*column // those that are not in Entries
	result   *Result
}

// Assign gives each column its role, and collects the rows that have every value in use.
func Assign(f *frame.Frame, choices Choices) (*Result, error) {
	if choices.Like != nil {
		choices.Cut, choices.Spelling = choices.Like.Cut, cmp.Or(choices.Like.Spelling, loose)
	}
	if !slices.Contains([]string{"", Exact, loose}, choices.Spelling) {
		return nil, f.Errorf(`%q is not a rule for spelling; set Reader.Spelling to "exact" or "loose"`, choices.Spelling)
	}
	s := newSorter(f, choices)
	steps := []func() error{s.takeStock, s.findChosen, s.chooseLabel, s.chooseFeatures, s.keepCompleteRows, s.classify, s.encode, s.assemble}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	s.result.Notes = s.Notes
	return s.result, nil
}

func newSorter(f *frame.Frame, choices Choices) *sorter {
	rows := f.Rows()
	return &sorter{Frame: f, choices: choices, rows: len(rows), kept: rows, omitted: map[int]bool{}, result: &Result{Recipe: new(Recipe)}}
}

// takeStock gives each column a name of its own, and reads its numbers.
func (s *sorter) takeStock() error {
	if s.rows == 0 {
		return s.Errorf("there are no rows of data; give a table with one point on each %s", s.Unit)
	}
	s.names = make([]string, len(s.Columns))
	if s.Entries != nil {
		if err := s.WriteOutColumns(); err != nil {
			return err
		}
		s.names = s.Entries.Names
	}
	taken := map[string]bool{}
	s.byPlace = make([]*column, len(s.names))
	for _, stored := range s.Columns {
		c := newColumn(stored)
		if advice := input.Garbled(c.Name); advice != "" {
			return s.Errorf("the name of column %d: %s", c.Number, advice)
		}
		for taken[c.name] {
			c.name += " (column " + strconv.Itoa(c.Number) + ")"
		}
		if c.Name != "" && c.name != c.Name {
			s.Notef("column %d repeats the name %s, so it is called %q", c.Number, cell.Quote(c.Name), c.name)
		}
		taken[c.name] = true
		s.columns, s.names[c.Number-1], s.byPlace[c.Number-1] = append(s.columns, c), c.name, c
	}
	return s.settleDecimals()
}

// place returns the index of the column with a name or, failing that, with a number.
func (s *sorter) place(want string) (int, error) {
	i, err := names.FindNumbered("column", cell.Name(want), s.names)
	if number, ok := strings.CutPrefix(want, "column "); ok && err != nil {
		i, err = names.FindNumbered("column", number, s.names)
	}
	if err != nil {
		return 0, s.Errorf("%v", err)
	}
	return i, nil
}

// find returns the column at that place. One of a sparse file's entries is written out.
func (s *sorter) find(want string) (*column, error) {
	i, err := s.place(want)
	if err != nil {
		return nil, err
	}
	if s.byPlace[i] == nil {
		c := newColumn(s.Entries.WriteOut(i, s.names[i]))
		c.chosen, c.omitted = slices.Contains(s.order, i), s.omitted[i]
		s.byPlace[i] = c
	}
	return s.byPlace[i], nil
}

// places also takes ranges of numbers, such as 3-32.
func (s *sorter) places(wanted []string) (found []int, err error) {
	for _, want := range wanted {
		from, to, isRange := parseRange(want, len(s.names))
		if !isRange || slices.Contains(s.names, want) {
			i, err := s.place(want)
			if err != nil {
				return nil, err
			}
			from, to = i+1, i+1
		}
		for i := from - 1; i < to; i++ {
			found = append(found, i)
		}
	}
	return found, nil
}

// findChosen marks the columns that the user named: those to leave out, the features, and the column of words.
func (s *sorter) findChosen() error {
	s.featuresGiven = s.choices.Like != nil || len(s.choices.Features) > 0
	if s.choices.Like != nil {
		return s.follow(s.choices.Like)
	}
	without, err := s.places(s.choices.Without)
	if err != nil {
		return err
	}
	named, err := s.places(s.choices.Features)
	if err != nil {
		return err
	}
	for _, i := range without {
		s.omitted[i] = true
	}
	chosen := map[int]bool{}
	for _, i := range named {
		if chosen[i] {
			return s.Errorf("column %s is in Reader.Features twice; give each feature once", cell.Quote(s.names[i]))
		}
		if !s.omitted[i] {
			s.order, chosen[i] = append(s.order, i), true
		}
	}
	if s.featuresGiven && s.order == nil {
		return s.Errorf("every column of Reader.Features is in Reader.Without too; keep at least one")
	}
	for _, c := range s.columns {
		c.chosen, c.omitted = chosen[c.Number-1], s.omitted[c.Number-1]
	}
	if s.choices.Words == "" {
		return nil
	}
	c, err := s.find(s.choices.Words)
	if err != nil {
		return err
	}
	if c.texts == 0 || c.omitted {
		return s.Errorf("%s holds no text, or is left out; name a column of text with Reader.Words", c.Title())
	}
	if s.featuresGiven && !c.chosen {
		s.order = append(s.order, c.Number-1)
	}
	c.chosen, c.worded = true, true
	return nil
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

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func (s *sorter) line(row int) int { return int(s.Lines[row]) }

// errorIn returns an error about one cell.
func (s *sorter) errorIn(c *column, row int, format string, args ...any) error {
	return s.ErrorAt(s.line(row), "%s: %s", c.Title(), fmt.Sprintf(format, args...))
}
