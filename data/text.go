package data

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/novikoff/novikoff/data/internal/roles"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/words"
)

// FromText returns a table with a point for each text, in the classes that labels names. It has one
// feature for each word, in alphabetical order: 1 if the text has the word, and otherwise 0.
// A word is a run of letters and digits, in lower case. Only the ones are stored.
//
// [Table.PairLike] gives the table of some test texts the words of a training set.
func FromText(texts, labels []string) (*Table, error) {
	if err := checkLabelCount(len(texts), len(labels)); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(texts, func(text string) bool { return !utf8.ValidString(text) }); i >= 0 {
		return nil, fmt.Errorf("data: row %d is not UTF-8; read its file with Reader{Words: column, Encoding: name}", i)
	}
	rows, vocabulary := words.Rows(texts)
	if len(vocabulary) == 0 {
		return nil, errors.New("data: there are no words; give at least one text with a letter or a digit")
	}
	return tableOf(grid{sparse: rows, features: vocabulary, words: true}, labels)
}

// Encode returns the point of a new text, for a set whose features are words. Words that the set lacks are left out.
func (s *Set) Encode(text string) []float64 { return s.grid.encode(text) }

// Encode is [Set.Encode] for a table.
func (t *Table) Encode(text string) []float64 { return t.grid.encode(text) }

func (g grid) encode(text string) []float64 {
	if !g.words {
		panic("data: the features (" + phrase.List(g.features) + ") are not the words of a text; " +
			"make the table with FromText, or with Reader.Words and no other feature")
	}
	x := make([]float64, g.dim())
	for _, j := range words.Places(slices.Collect(words.Split(text)), g.features) {
		if j >= 0 {
			x[j] = 1
		}
	}
	return x
}

// textRecipe is how a file of a table's texts would be read: with the columns "text" and "class".
func (t *Table) textRecipe() *roles.Recipe {
	source := roles.Source{Column: "text", Values: t.grid.features, Words: true}
	return &roles.Recipe{Columns: []string{source.Column, t.label}, Named: true, Label: t.label, Classes: t.classes, Sources: []roles.Source{source}}
}
