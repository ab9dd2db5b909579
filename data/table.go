package data

import (
	"fmt"
	"iter"
	"slices"

	"github.com/novikoff/novikoff/data/internal/roles"
	"github.com/novikoff/novikoff/internal/base/names"
)

// A Table is one or more points, each in a named class. [Table.Binary], [Table.Pair] and [Table.OneVsRest] turn it into a [Set].
type Table struct {
	grid    grid
	class   []int32 // for each row, an index into classes
	classes []string
	label   string
	notes   []string

	recipe   *roles.Recipe // how it was read, if it comes from a file
	measured []float64     // for each row, the label before it was cut, if it was
}

// NewTable returns the table of the points x in the classes that labels names.
// Without names, the features are x1, x2, …
func NewTable(x [][]float64, labels []string, features ...string) (*Table, error) {
	g, err := newGrid(x, features)
	if err != nil {
		return nil, err
	}
	if err := checkLabelCount(len(x), len(labels)); err != nil {
		return nil, err
	}
	return tableOf(g, labels)
}

func tableOf(g grid, labels []string) (*Table, error) {
	if i := slices.Index(labels, ""); i >= 0 {
		return nil, fmt.Errorf("data: row %d has no class; name one, or leave the row out", i)
	}
	t := &Table{grid: g, label: "class"}
	t.class, t.classes = roles.Index(len(labels), func(row int) string { return labels[row] })
	return t, nil
}

// Len returns the number of points.
func (t *Table) Len() int { return len(t.class) }

// Dim returns the number of features.
func (t *Table) Dim() int { return t.grid.dim() }

// At returns point i and its class.
func (t *Table) At(i int) (x []float64, class string) {
	x = t.grid.point(i)
	return x, t.classes[t.class[i]]
}

// Class returns the class of point i.
func (t *Table) Class(i int) string {
	t.grid.checkRow(i)
	return t.classes[t.class[i]]
}

// All yields each point with its class, in order.
func (t *Table) All() iter.Seq2[[]float64, string] {
	return func(yield func([]float64, string) bool) {
		for i := range t.class {
			if !yield(t.At(i)) {
				return
			}
		}
	}
}

// Features returns the names of the features.
func (t *Table) Features() []string { return slices.Clone(t.grid.features) }

// Classes returns the names of the classes, in the order first met. A table cut from another
// keeps the other's order.
func (t *Table) Classes() []string { return slices.Clone(t.classes) }

// Counts returns the number of points in each of [Table.Classes].
func (t *Table) Counts() []int { return roles.Counts(t.class, len(t.classes)) }

// Label returns the name of the column that holds the class.
func (t *Table) Label() string { return t.label }

// Notes returns every guess that was made, and every row that was left out, when the table was read.
func (t *Table) Notes() []string { return slices.Clone(t.notes) }

// Select returns the table with only the named features, in the order named.
// Letter case, separators and a trailing unit do not matter: "petal length" finds Petal.Length.
// The name of a column of categories stands for all of its features.
func (t *Table) Select(features ...string) *Table { return t.withGrid(t.grid.columns(features)) }

// Rows returns the table of the given rows, in the order given, without the classes that they lack.
func (t *Table) Rows(rows ...int) *Table {
	cut := t.withGrid(t.grid.rows(rows))
	cut.class = pick(t.class, rows)
	if t.measured != nil {
		cut.measured = pick(t.measured, rows)
	}
	renumbered := make([]int32, len(t.classes))
	var kept []string
	for c, count := range cut.Counts() {
		if count > 0 {
			renumbered[c] = int32(len(kept))
			kept = append(kept, t.classes[c])
		}
	}
	for i, c := range cut.class {
		cut.class[i] = renumbered[c]
	}
	cut.classes = kept
	return cut
}

// Shuffled returns the same points in an order that depends only on the seed.
func (t *Table) Shuffled(seed int) *Table { return t.Rows(t.grid.permutation(seed)...) }

// Split shuffles the points and returns the given share of them, then the rest. Neither is empty.
func (t *Table) Split(trainShare float64, seed int) (train, test *Table) {
	trainRows, testRows := t.grid.split(trainShare, seed)
	return t.Rows(trainRows...), t.Rows(testRows...)
}

// Pair returns the points of two classes, in the table's order, labelled +1 and −1.
func (t *Table) Pair(positive, negative string) *Set {
	p, n := t.findClass(positive), t.findClass(negative)
	if p == n {
		panic(fmt.Sprintf("data: class %q is named twice; name two different classes", t.classes[p]))
	}
	set := t.oneVsRest(p)
	set.negative = t.classes[n]
	if len(t.classes) == 2 {
		return set
	}
	var rows []int
	for i, c := range t.class {
		if int(c) == p || int(c) == n {
			rows = append(rows, i)
		}
	}
	return set.Rows(rows...)
}

// OneVsRest returns all the points, labelled +1 in the named class and −1 outside it.
func (t *Table) OneVsRest(positive string) *Set {
	return t.oneVsRest(t.findClass(positive))
}

func (t *Table) oneVsRest(positive int) *Set {
	y := make([]float64, t.Len())
	for i, c := range t.class {
		y[i] = -1
		if int(c) == positive {
			y[i] = 1
		}
	}
	name := t.classes[positive]
	return newSet(t.grid, y, name, restOf+name)
}

// restOf begins the name of all the classes but one.
const restOf = "not "

func (t *Table) findClass(want string) int { return found(names.FindClass(want, t.classes)) }

func (t *Table) withGrid(g grid) *Table {
	changed := *t
	changed.grid = g
	return &changed
}
