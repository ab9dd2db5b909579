package data

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/random"
	"github.com/novikoff/novikoff/internal/base/sparse"
	"github.com/novikoff/novikoff/internal/base/words"
)

// grid is the finite numbers of a Set or a Table, with one name for each column.
type grid struct {
	x        []float64    // row-major, or else
	sparse   *sparse.Rows // without the zeros
	features []string
	words    bool // whether each feature is 1 if a text has that word
}

// newGrid checks and copies rows. Without names, the features are x1, x2, …
func newGrid(rows [][]float64, features []string) (grid, error) {
	if len(rows) == 0 {
		return grid{}, errors.New("data: no points; give at least one row")
	}
	dim := len(rows[0])
	if dim == 0 {
		return grid{}, errors.New("data: row 0 is empty; give every point at least one number")
	}
	if len(features) == 0 {
		features = defaultFeatures(dim)
	}
	if err := checkFeatures(features, dim); err != nil {
		return grid{}, err
	}
	x := make([]float64, 0, len(rows)*dim)
	for i, row := range rows {
		if len(row) != dim {
			return grid{}, fmt.Errorf("data: row %d has %s but row 0 has %d; give every point the same number",
				i, phrase.Count(len(row), "value"), dim)
		}
		for j, v := range row {
			if !dense.Finite(v) {
				return grid{}, fmt.Errorf("data: row %d: %s is %v; put a finite number there, or leave the row out",
					i, features[j], v)
			}
		}
		x = append(x, row...)
	}
	return grid{x: x, features: slices.Clone(features)}, nil
}

func defaultFeatures(dim int) []string {
	features := make([]string, dim)
	for j := range features {
		features[j] = fmt.Sprintf("x%d", j+1)
	}
	return features
}

func checkFeatures(features []string, dim int) error {
	if len(features) != dim {
		return fmt.Errorf("data: %s for %s; give one name for each",
			phrase.Count(len(features), "name"), phrase.Count(dim, "feature"))
	}
	seen := make(map[string]bool, dim)
	for _, name := range features {
		if seen[name] {
			return fmt.Errorf("data: feature %q is named twice; give each feature once", name)
		}
		seen[name] = true
	}
	return nil
}

func (g grid) dim() int { return len(g.features) }

func (g grid) len() int {
	if g.sparse != nil {
		return g.sparse.Len()
	}
	return len(g.x) / max(g.dim(), 1)
}

func (g grid) checkRow(i int) {
	if i < 0 || i >= g.len() {
		panic(fmt.Sprintf("data: no row %d; rows run from 0 to %d", i, g.len()-1))
	}
}

// row returns a row with its zeros. That of a dense grid is not a copy.
func (g grid) row(i int) []float64 {
	g.checkRow(i)
	if g.sparse == nil {
		return g.x[i*g.dim() : (i+1)*g.dim()]
	}
	x := make([]float64, g.dim())
	g.sparse.AddScaled(x, 1, i)
	return x
}

// point returns a copy of a row.
func (g grid) point(i int) []float64 {
	if g.sparse == nil {
		return slices.Clone(g.row(i))
	}
	return g.row(i)
}

// dense returns the grid with its zeros, or panics if they would not fit.
func (g grid) dense() grid {
	if g.sparse != nil {
		g.x, g.sparse = dense.Spread(g.sparse), nil
	}
	return g
}

func (g grid) rows(indices []int) grid {
	if len(indices) == 0 {
		panic("data: no rows chosen; give at least one")
	}
	for _, i := range indices {
		g.checkRow(i)
	}
	if g.sparse != nil {
		g.sparse = g.sparse.Pick(indices)
		return g
	}
	x := make([]float64, 0, len(indices)*g.dim())
	for _, i := range indices {
		x = append(x, g.row(i)...)
	}
	g.x = x
	return g
}

func (g grid) columns(wanted []string) grid {
	if len(wanted) == 0 {
		panic("data: no features chosen; have " + phrase.List(g.features))
	}
	var indices []int
	for k, j := range words.Places(wanted, g.features) {
		if j >= 0 {
			indices = append(indices, j)
		} else {
			indices = append(indices, g.find(wanted[k])...)
		}
	}
	features := pick(g.features, indices)
	if err := checkFeatures(features, len(features)); err != nil {
		panic(err.Error())
	}
	return g.selected(indices, features)
}

// selected returns the given columns under new names. −1 stands for a column of zeros.
func (g grid) selected(indices []int, features []string) grid {
	picked := grid{features: features, words: g.words}
	if g.sparse != nil {
		picked.sparse = g.sparse.Select(indices)
		return picked
	}
	picked.x = make([]float64, g.len()*len(indices))
	for i := range g.len() {
		for k, j := range indices {
			if j >= 0 {
				picked.x[i*len(indices)+k] = g.x[i*g.dim()+j]
			}
		}
	}
	return picked
}

// changed applies change to every value, with the index of its column.
func (g grid) changed(change func(v float64, column int) float64) grid {
	g = g.dense()
	x := make([]float64, len(g.x))
	for k, v := range g.x {
		x[k] = g.finite(change(v, k%g.dim()), k/g.dim(), k%g.dim())
	}
	return grid{x: x, features: g.features}
}

// scaled multiplies every value by factor, which leaves a sparse grid sparse.
func (g grid) scaled(factor float64) grid {
	if g.sparse == nil || !dense.Finite(factor) {
		return g.changed(func(v float64, _ int) float64 { return v * factor })
	}
	scaled := sparse.New(g.dim(), len(g.sparse.Value))
	for i := range g.len() {
		columns, values := g.sparse.Row(i)
		for k, j := range columns {
			scaled.Add(int(j), g.finite(values[k]*factor, i, int(j)))
		}
		scaled.EndRow()
	}
	return grid{sparse: scaled, features: g.features}
}

func (g grid) finite(v float64, row, column int) float64 {
	if !dense.Finite(v) {
		panic(fmt.Sprintf("data: row %d: %s would become %v; use a smaller, finite change", row, g.features[column], v))
	}
	return v
}

func (g grid) permutation(seed int) []int {
	order := make([]int, g.len())
	random.New(seed).Permute(order)
	return order
}

func (g grid) split(trainShare float64, seed int) (train, test []int) {
	if !(trainShare > 0 && trainShare < 1) {
		panic(fmt.Sprintf("data: the training share is %v; give a number between 0 and 1, such as 0.7", trainShare))
	}
	if g.len() < 2 {
		panic("data: one point cannot be split; give at least two")
	}
	order := g.permutation(seed)
	cut := min(max(int(math.Round(trainShare*float64(g.len()))), 1), g.len()-1)
	return order[:cut], order[cut:]
}

// find returns the feature of that name, or else all those of a column of categories: "sex" finds "sex=male".
func (g grid) find(want string) (indices []int) {
	i, err := names.Find("feature", want, g.features)
	if err == nil {
		return []int{i}
	}
	for j, feature := range g.features {
		if column, _, isCategory := strings.Cut(feature, "="); isCategory && slices.Equal(names.Words(column), names.Words(want)) {
			indices = append(indices, j)
		}
	}
	if indices == nil {
		panic("data: " + err.Error())
	}
	return indices
}

// found returns the index that a search by name gave, or panics with its error.
func found(i int, err error) int {
	if err != nil {
		panic("data: " + err.Error())
	}
	return i
}

func pick[T any](from []T, indices []int) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = from[i]
	}
	return picked
}
