package data

import (
	"fmt"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Select returns the set with only the named features, in the order named.
func (s *Set) Select(features ...string) *Set { return s.withGrid(s.grid.columns(features)) }

// Rows returns the set of the given rows, in the order given. A row may be repeated.
func (s *Set) Rows(rows ...int) *Set {
	g := s.grid.rows(rows)
	return s.withGrid(g).withLabels(pick(s.y, rows))
}

// Shuffled returns the same points in an order that depends only on the seed.
func (s *Set) Shuffled(seed int) *Set { return s.Rows(s.grid.permutation(seed)...) }

// Split shuffles the points and returns the given share of them, then the rest. Neither is empty.
func (s *Set) Split(trainShare float64, seed int) (train, test *Set) {
	trainRows, testRows := s.grid.split(trainShare, seed)
	return s.Rows(trainRows...), s.Rows(testRows...)
}

// Map returns the set with each point x replaced by lift(x), which may be longer or shorter.
// The new features are named x1, x2, …; [Set.WithFeatures] renames them.
func (s *Set) Map(lift func(x []float64) []float64) *Set {
	rows := make([][]float64, 0, s.Len())
	for x := range s.All() {
		// Copied at once, since lift may reuse its result.
		rows = append(rows, append([]float64(nil), lift(x)...))
		if s.grid.sparse != nil {
			dense.MustFit(s.Len(), len(rows[0]))
		}
	}
	g, err := newGrid(rows, nil)
	if err != nil {
		panic(err.Error() + " (in the result of Map's function)")
	}
	return s.withGrid(g)
}

// Shifted returns the set moved by one offset for each feature.
func (s *Set) Shifted(by ...float64) *Set {
	if len(by) != s.Dim() {
		panic(fmt.Sprintf("data: %s for %s; give one for each",
			phrase.Count(len(by), "offset"), phrase.Count(s.Dim(), "feature")))
	}
	return s.withGrid(s.grid.changed(func(v float64, j int) float64 { return v + by[j] }))
}

// Scaled returns the set with every value multiplied by factor.
func (s *Set) Scaled(factor float64) *Set {
	return s.withGrid(s.grid.scaled(factor))
}

// Flipped returns the set with +1 and −1 exchanged. Points of a named class keep their name.
func (s *Set) Flipped() *Set {
	y := make([]float64, s.Len())
	for i, label := range s.y {
		y[i] = -label
	}
	flipped := s.withLabels(y)
	if s.named() {
		flipped.positive, flipped.negative = s.negative, s.positive
	}
	return flipped
}

func (s *Set) named() bool { return s.positive != "+1" || s.negative != "−1" }
