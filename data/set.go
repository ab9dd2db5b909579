package data

import (
	"fmt"
	"iter"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Set is one or more points, each labelled +1 or −1.
type Set struct {
	view               // how the library reads grid and y in place
	grid               grid
	y                  []float64
	positive, negative string
}

// view keeps the embedded field unexported.
type view = dense.Held

func newSet(g grid, y []float64, positive, negative string) *Set {
	return &Set{dense.Hold(dense.Points{X: g.x, Y: y, Dim: g.dim()}, g.sparse), g, y, positive, negative}
}

// New returns the set of the points x with the labels y. Every row must have the same number of
// finite values, and every label must be +1 or −1. The features are named x1, x2, …
func New(x [][]float64, y []float64) (*Set, error) {
	g, err := newGrid(x, nil)
	if err != nil {
		return nil, err
	}
	if err := checkLabelCount(len(x), len(y)); err != nil {
		return nil, err
	}
	for i, label := range y {
		if label != 1 && label != -1 {
			fix := "use +1 or -1"
			if label == 0 {
				fix = "use +1 or -1 (write -1 for 0)"
			}
			return nil, fmt.Errorf("data: row %d: the label is %v; %s", i, label, fix)
		}
	}
	return newSet(g, slices.Clone(y), "+1", "−1"), nil
}

func checkLabelCount(points, labels int) error {
	if points == labels {
		return nil
	}
	return fmt.Errorf("data: %s but %s, so row %d is incomplete; give one label for each point",
		phrase.Count(points, "point"), phrase.Count(labels, "label"), min(points, labels))
}

// Must returns v, or panics with err. It suits a notebook cell:
//
//	set := data.Must(data.New(x, y))
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Len returns the number of points.
func (s *Set) Len() int { return len(s.y) }

// Dim returns the number of features.
func (s *Set) Dim() int { return s.grid.dim() }

// At returns point i and its label.
func (s *Set) At(i int) (x []float64, y float64) {
	x = s.grid.point(i)
	return x, s.y[i]
}

// All yields each point with its label, in order.
func (s *Set) All() iter.Seq2[[]float64, float64] {
	return func(yield func([]float64, float64) bool) {
		for i := range s.y {
			if !yield(s.At(i)) {
				return
			}
		}
	}
}

// Slices returns the points and the labels in the form that [New] takes.
func (s *Set) Slices() (x [][]float64, y []float64) {
	return slices.Collect(slices.Chunk(slices.Clone(s.grid.dense().x), s.Dim())), slices.Clone(s.y)
}

// Features returns the names of the features.
func (s *Set) Features() []string { return slices.Clone(s.grid.features) }

// Classes returns the names of the classes labelled +1 and −1.
func (s *Set) Classes() (positive, negative string) { return s.positive, s.negative }

// Counts returns how many points are labelled +1 and −1.
func (s *Set) Counts() (positive, negative int) {
	for _, y := range s.y {
		if y > 0 {
			positive++
		}
	}
	return positive, len(s.y) - positive
}

// WithFeatures returns the set with its features renamed.
func (s *Set) WithFeatures(names ...string) *Set {
	if err := checkFeatures(names, s.Dim()); err != nil {
		panic(err.Error())
	}
	return s.withGrid(grid{x: s.grid.x, sparse: s.grid.sparse, features: slices.Clone(names)})
}

// WithClasses returns the set with its classes renamed.
func (s *Set) WithClasses(positive, negative string) *Set {
	if positive == negative {
		panic(fmt.Sprintf("data: both classes are named %q; give two names", positive))
	}
	return newSet(s.grid, s.y, positive, negative)
}

func (s *Set) withGrid(g grid) *Set {
	return newSet(g, s.y, s.positive, s.negative)
}

func (s *Set) withLabels(y []float64) *Set {
	return newSet(s.grid, y, s.positive, s.negative)
}
