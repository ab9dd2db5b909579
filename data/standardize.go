package data

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Standardized returns the set with every feature shifted to mean 0 and scaled to standard
// deviation 1 (dividing by n, as scikit-learn does). A constant feature becomes 0.
func (s *Set) Standardized() *Set { return s.StandardizedLike(s) }

// StandardizedLike shifts and scales the set by the means and deviations of another, which is
// how held-out points follow their training set.
func (s *Set) StandardizedLike(train *Set) *Set {
	return s.withGrid(s.grid.standardizedLike(train.grid))
}

// Standardized returns the table with its features standardised as by [Set.Standardized].
func (t *Table) Standardized() *Table { return t.StandardizedLike(t) }

// StandardizedLike shifts and scales the table by the means and deviations of another.
func (t *Table) StandardizedLike(train *Table) *Table {
	return t.withGrid(t.grid.standardizedLike(train.grid))
}

func (g grid) standardizedLike(train grid) grid {
	if !slices.Equal(g.features, train.features) {
		panic(fmt.Sprintf("data: the features differ (%s against %s); Select the same ones from both",
			phrase.List(g.features), phrase.List(train.features)))
	}
	train = train.dense()
	columns := make([]moments, g.dim())
	values := make([]float64, train.len())
	for j := range columns {
		for i := range values {
			values[i] = train.x[i*train.dim()+j]
		}
		columns[j] = momentsOf(values)
	}
	return g.changed(func(v float64, j int) float64 {
		m := columns[j]
		return (float64(v*m.scale) - m.mean) / m.deviation
	})
}

// moments describes a column after it is multiplied by scale, which keeps its squares in range.
type moments struct{ scale, mean, deviation float64 }

// momentsOf sums in plain order: gonum's assembly would round differently on each platform.
func momentsOf(values []float64) moments {
	if slices.Min(values) == slices.Max(values) {
		return moments{scale: 1, mean: values[0], deviation: 1}
	}
	m := moments{scale: dense.UnitScale(dense.MaxAbs(values))}
	for _, v := range values {
		m.mean += float64(v * m.scale)
	}
	m.mean /= float64(len(values))
	squares := 0.0
	for _, v := range values {
		offset := float64(v*m.scale) - m.mean
		squares += float64(offset * offset)
	}
	m.deviation = math.Sqrt(squares / float64(len(values)))
	return m
}
