package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data/internal/cell"
	"github.com/novikoff/novikoff/data/internal/roles"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/words"
)

// Binary returns the points of a table with two classes, labelled +1 and −1 whatever the order of the rows.
// The class labelled +1 is 1, or the one above a cut, or the larger number, or else the later in the alphabet,
// such as "yes" or "TRUE". To choose the signs yourself, use [Table.Pair].
func (t *Table) Binary() *Set {
	switch len(t.classes) {
	case 1:
		panic(fmt.Sprintf("data: every row has the class %q, but Binary needs two; see the table's notes, or use PairLike for a test file",
			t.classes[0]))
	case 2:
	default:
		panic(fmt.Sprintf("data: the table has %d classes (%s), but Binary needs two; choose them with Pair(%q, %q), or use OneVsRest(%[3]q)",
			len(t.classes), phrase.List(t.classes), t.classes[0], t.classes[1]))
	}
	first, second := t.classes[0], t.classes[1]
	a, b := cell.Parse(first), cell.Parse(second)
	firstIsPositive := cmp.Or(cmp.Compare(cell.Fold(first), cell.Fold(second)), cmp.Compare(first, second)) > 0
	switch {
	case t.measured != nil:
		firstIsPositive = strings.HasPrefix(first, roles.Above)
	case a.Number == 1 || b.Number == 1:
		firstIsPositive = a.Number == 1
	case a.Kind == cell.Number && b.Kind == cell.Number:
		firstIsPositive = a.Number > b.Number
	case first == "+" || second == "+":
		firstIsPositive = first == "+"
	}
	if firstIsPositive {
		return t.Pair(first, second)
	}
	return t.Pair(second, first)
}

// PairLike returns the points of a test file in the form of its training set: with the same features in the
// same order, the same categories and cut, and the same classes labelled +1 and −1. As with [Table.Pair],
// rows of other classes are left out. It does not shift or scale: for that, see [Set.StandardizedLike].
func (t *Table) PairLike(train *Set) *Set {
	signs := t.signsLike(train)
	var rows []int
	var y []float64
	for row := range t.class {
		if sign := signs(row); sign != 0 {
			rows, y = append(rows, row), append(y, sign)
		}
	}
	return newSet(t.Rows(rows...).gridLike(train.grid), y, train.positive, train.negative)
}

// signsLike returns the label that the training set gives to each row's class, or 0 for another class.
func (t *Table) signsLike(train *Set) func(row int) float64 {
	if t.measured != nil {
		// This file's median is not that of the training file, whose classes are named after its cut.
		for name, sign := range map[string]float64{train.positive: 1, train.negative: -1} {
			text, isAbove := strings.CutPrefix(name, roles.Above)
			if cut, err := strconv.ParseFloat(text, 64); isAbove && err == nil {
				return func(row int) float64 {
					if t.measured[row] > cut {
						return sign
					}
					return -sign
				}
			}
		}
	}
	recipe := t.recipeForTests()
	p, hasPositive := recipe.SameClass(train.positive, t.classes)
	n, hasNegative := recipe.SameClass(train.negative, t.classes)
	others, matched := 0.0, 0
	switch {
	case !hasNegative && train.negative == restOf+train.positive:
		others = -1
	case !hasPositive && train.positive == restOf+train.negative:
		others = 1
	}
	signs := slices.Repeat([]float64{others}, len(t.classes))
	if hasPositive {
		signs[p], matched = 1, matched+1
	}
	if hasNegative && (n != p || !hasPositive || t.classes[n] == train.negative) {
		signs[n], matched = -1, matched+1
	}
	// One class is missing and another is strange, as when one file has 0 and the other −1.
	if others == 0 && matched < min(2, len(t.classes)) {
		panic(fmt.Sprintf("data: the table has the classes %s, but the training set has %s and %s; write the classes alike in both files",
			phrase.List(t.classes), train.positive, train.negative))
	}
	return func(row int) float64 { return signs[t.class[row]] }
}

// gridLike returns the table's numbers with the features of a training set.
func (t *Table) gridLike(train grid) grid {
	wanted, have := train.features, t.grid.features
	if slices.Equal(wanted, have) {
		return t.grid
	}
	recipe, columns := t.recipeForTests(), words.Places(wanted, have)
	if t.grid.words && train.words {
		return t.grid.selected(columns, wanted)
	}
	// Where only one side has names of its own, the features can only go by their places.
	if len(wanted) == len(have) && !recipe.Sparse && naming(wanted) != naming(have) && slices.Max(columns) < 0 {
		return grid{x: t.grid.x, sparse: t.grid.sparse, features: wanted}
	}
	inFile := words.Places(wanted, recipe.Columns)
	var complements []int
	for k, name := range wanted {
		neverGiven := recipe.Sparse && inFile[k] < 0 && naming(wanted[k:k+1]) == "x"
		if columns[k] >= 0 || neverGiven {
			continue
		}
		var complement bool
		if columns[k], complement = t.otherFeature(name, recipe); complement {
			complements = append(complements, k)
		}
	}
	if complements == nil {
		return t.grid.selected(columns, wanted)
	}
	return t.grid.dense().selected(columns, wanted).changed(func(v float64, k int) float64 {
		if slices.Contains(complements, k) {
			return 1 - v
		}
		return v
	})
}

// naming returns how the features got their names: "column " or "x" if by their numbers, or else "".
func naming(features []string) string {
	for _, prefix := range []string{"column ", "x"} {
		if !slices.ContainsFunc(features, func(name string) bool { return strings.TrimRight(name, "0123456789") != prefix }) {
			return prefix
		}
	}
	return ""
}

// otherFeature finds a feature that the table spells in another way, or has no need of. A category or a word that
// is not in its file is column −1, and the other one of two categories is the complement of a column.
func (t *Table) otherFeature(name string, recipe *roles.Recipe) (column int, complement bool) {
	for _, source := range recipe.Sources {
		if source.Values == nil {
			continue
		}
		value, isOfSource := strings.CutPrefix(cell.Fold(name), strings.ToLower(source.Column)+"=")
		if !isOfSource {
			continue
		}
		if source.Words {
			return -1, false
		}
		i := slices.IndexFunc(source.Values, func(v string) bool { return cell.Fold(v) == value })
		switch {
		case i < 0:
			return -1, false
		case len(source.Values) == 2 && i == 0:
			return t.grid.find(source.Features()[0])[0], true
		}
		return t.grid.find(source.Column + "=" + source.Values[i])[0], false
	}
	j, err := names.Find("feature", name, t.grid.features)
	if err != nil {
		panic(fmt.Sprintf("data: %v; read the test file with Reader{Like: table}, where table is the training file's", err))
	}
	return j, false
}

// recipeForTests returns how the table was read or, if it is not from a file, how a file of it would be.
func (t *Table) recipeForTests() *roles.Recipe {
	if t.recipe != nil {
		return t.recipe
	}
	if t.grid.words {
		return t.textRecipe()
	}
	recipe := &roles.Recipe{Columns: append(t.Features(), t.label), Named: true, Label: t.label, Classes: t.classes}
	for _, name := range t.grid.features {
		recipe.Sources = append(recipe.Sources, roles.Source{Column: name})
	}
	return recipe
}
