package perceptron

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/words"
)

// A Weight is the weight of one feature, such as a word.
type Weight struct {
	Feature string
	W       float64
}

// String gives the feature and its weight, as in "good +2.5".
func (w Weight) String() string { return w.Feature + " " + signed(w.W) }

func signed(v float64) string {
	if v > 0 {
		return "+" + phrase.Digits(v, 3)
	}
	return phrase.Digits(v, 3)
}

// A Ranking is the features that speak most for each class, the heaviest first.
type Ranking struct {
	Positive, Negative []Weight

	classes [2]string
}

// Heaviest returns the n features with the most weight for each class: for text, the words that decide most.
// The set gives their names. Features of equal weight keep the set's order.
func (p Plane) Heaviest(set *data.Set, n int) *Ranking {
	if n < 1 {
		panic(fmt.Sprintf("perceptron: Heaviest is asked for %d features; ask for 1 or more", n))
	}
	r := new(Ranking)
	r.classes[0], r.classes[1] = set.Classes()
	for _, w := range p.weightsWhere(set, func(j int) bool { return p.W[j] != 0 }) {
		if w.W > 0 && len(r.Positive) < n {
			r.Positive = append(r.Positive, w)
		} else if w.W < 0 && len(r.Negative) < n {
			r.Negative = append(r.Negative, w)
		}
	}
	return r
}

// String gives a line for each class.
func (r *Ranking) String() string {
	list := func(weights []Weight) string {
		return cmp.Or(strings.Join(phrase.Each(weights, Weight.String), ", "), "none")
	}
	return fmt.Sprintf("for %s: %s\nfor %s: %s", r.classes[0], list(r.Positive), r.classes[1], list(r.Negative))
}

// weightsWhere returns the weights of the features that pass a test, the heaviest first.
func (p Plane) weightsWhere(set *data.Set, keep func(j int) bool) (weights []Weight) {
	p.mustFit(set.Dim())
	for j, feature := range set.Features() {
		if keep(j) {
			weights = append(weights, Weight{feature, p.W[j]})
		}
	}
	slices.SortStableFunc(weights, func(a, b Weight) int { return cmp.Compare(math.Abs(b.W), math.Abs(a.W)) })
	return weights
}

// A Reading is what a plane makes of one text.
type Reading struct {
	Class   string   // empty if the score is 0
	Score   float64  // the weights of Words, plus the bias
	Words   []Weight // the text's words that the set has, the heaviest first
	Unknown []string // its other words

	bias float64
}

// Classify returns the class that the plane gives to a new text, and why. The set is the one that
// the plane was trained on, whose features are words: see [data.FromText].
func (p Plane) Classify(set *data.Set, text string) *Reading {
	x := set.Encode(text)
	r := &Reading{Score: p.Score(x), Words: p.weightsWhere(set, func(j int) bool { return x[j] != 0 }), bias: p.B}
	if positive, negative := set.Classes(); r.Score > 0 {
		r.Class = positive
	} else if r.Score < 0 {
		r.Class = negative
	}
	met := map[string]bool{}
	for _, w := range r.Words {
		met[w.Feature] = true
	}
	for word := range words.Split(text) {
		if !met[word] {
			r.Unknown, met[word] = append(r.Unknown, word), true
		}
	}
	return r
}

// String gives the class and the score, and then the terms of the score.
func (r *Reading) String() string {
	said := []string{
		fmt.Sprintf("%s (score %s)", cmp.Or(r.Class, "neither class"), signed(r.Score)),
		fmt.Sprintf("words: %s; bias %s", cmp.Or(phrase.List(phrase.Each(r.Words, Weight.String)), "none"), signed(r.bias)),
	}
	if len(r.Unknown) > 0 {
		said = append(said, "not in the set: "+phrase.List(r.Unknown))
	}
	return lines(said...)
}
