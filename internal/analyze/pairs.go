package analyze

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Beyond these limits the user must choose a pair. Each pair keeps a copy of its rows.
const (
	mostClasses = 100
	mostCopied  = 250_000_000 // numbers
)

// rest stands for all the other classes, unless a class has that name.
const rest = "rest"

func choosePairs(a *Analysis, isCut bool, settings Settings) ([]*Pair, error) {
	classes := a.Table.Classes()
	if len(classes) == 1 {
		return nil, oneClass(a)
	}
	positive, err := findClass("--positive", settings.Positive, classes)
	if err != nil {
		return nil, err
	}
	negative, err := findClass("--negative", settings.Negative, classes)
	switch {
	case err != nil:
		return nil, err
	case positive == "" && negative == "":
		return allPairs(a.Table, isCut)
	case positive == negative:
		return nil, fmt.Errorf("--positive and --negative are both %q; name two different classes", positive)
	}
	var pairs []*Pair
	if positive != "" && negative != "" {
		pairs = []*Pair{{Positive: positive, Negative: negative}}
	} else {
		for _, other := range classes {
			if other != positive && other != negative {
				pairs = append(pairs, &Pair{Positive: cmp.Or(positive, other), Negative: cmp.Or(negative, other)})
			}
		}
	}
	for _, p := range pairs {
		if !slices.Contains(classes, p.Positive) {
			p.rest = 1
		} else if !slices.Contains(classes, p.Negative) {
			p.rest = -1
		}
	}
	return pairs, nil
}

// oneClass blames the rows that were left out, if they held the other classes.
func oneClass(a *Analysis) error {
	class, label := a.Table.Classes()[0], a.Table.Label()
	for _, note := range a.Table.Notes() {
		if strings.Contains(note, "all of the class") {
			return fmt.Errorf("only the class %q is left, so there is nothing to separate: %s", class, withFlags(note))
		}
	}
	return fmt.Errorf("every row has the class %q in column %q, so there is nothing to separate; "+
		"choose another column with --label, give a file of labels with --labels, or add rows of a second class", class, label)
}

func findClass(flag, want string, classes []string) (string, error) {
	if want == "" {
		return "", nil
	}
	i, err := names.FindClass(want, classes)
	switch {
	case err == nil:
		return classes[i], nil
	case strings.EqualFold(want, rest):
		return rest, nil
	}
	return "", fmt.Errorf("%s: %w", flag, err)
}

// allPairs makes +1 the class met first or, in a file of two classes, the class 1 or +, or the one above the cut.
func allPairs(table *data.Table, isCut bool) ([]*Pair, error) {
	classes := table.Classes()
	stored := int64(table.Len()) * int64(table.Dim())
	if rows := dense.Sparse(table.OneVsRest(table.Class(0))); rows != nil {
		stored = int64(len(rows.Value))
	}
	if n := len(classes); n > mostClasses || int64(n-1)*stored > mostCopied {
		return nil, fmt.Errorf("column %q has %d classes, and %s of them are too many to analyse at once; "+
			"choose one pair with --positive and --negative, which may be rest",
			table.Label(), n, phrase.Count(n*(n-1)/2, "pair"))
	}
	if len(classes) == 2 && (isCut || slices.Contains([]string{"1", "+1", "+"}, classes[1])) {
		classes[0], classes[1] = table.Binary().Classes()
	}
	var pairs []*Pair
	for i, positive := range classes {
		for _, negative := range classes[i+1:] {
			pairs = append(pairs, &Pair{Positive: positive, Negative: negative})
		}
	}
	return pairs, nil
}

func (p *Pair) rowsOf(table *data.Table) *data.Set {
	switch p.rest {
	case -1:
		return table.OneVsRest(p.Positive)
	case 1:
		return table.OneVsRest(p.Negative).Flipped()
	}
	return table.Pair(p.Positive, p.Negative)
}
