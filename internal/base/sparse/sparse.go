// Package sparse stores rows of numbers without their zeros.
package sparse

import (
	"slices"
	"sort"
)

// Rows is a matrix in compressed rows. In each row the columns rise, so that a sum over a row's
// entries has the same bits as the sum over all of its columns.
type Rows struct {
	Start  []int // row i has the entries from Start[i] up to Start[i+1]
	Column []int32
	Value  []float64
	Dim    int
}

// New returns a matrix with no rows, and with room for so many entries.
func New(dim, entries int) *Rows {
	return &Rows{Start: []int{0}, Column: make([]int32, 0, entries), Value: make([]float64, 0, entries), Dim: dim}
}

// Add gives the unfinished row a value, in any order of columns.
func (r *Rows) Add(column int, value float64) {
	if value != 0 {
		r.Column, r.Value = append(r.Column, int32(column)), append(r.Value, value)
	}
}

// EndRow finishes a row.
func (r *Rows) EndRow() {
	r.Start = append(r.Start, len(r.Column))
	if columns, values := r.Row(r.Len() - 1); !slices.IsSorted(columns) {
		sort.Sort(byColumn{columns, values})
	}
}

type byColumn struct {
	columns []int32
	values  []float64
}

func (b byColumn) Len() int           { return len(b.columns) }
func (b byColumn) Less(i, j int) bool { return b.columns[i] < b.columns[j] }
func (b byColumn) Swap(i, j int) {
	b.columns[i], b.columns[j] = b.columns[j], b.columns[i]
	b.values[i], b.values[j] = b.values[j], b.values[i]
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.Start) - 1 }

// Row returns the entries of a row without copying them.
func (r *Rows) Row(i int) (columns []int32, values []float64) {
	from, to := r.Start[i], r.Start[i+1]
	return r.Column[from:to], r.Value[from:to]
}

// At returns one number.
func (r *Rows) At(i, column int) float64 {
	columns, values := r.Row(i)
	if k, found := slices.BinarySearch(columns, int32(column)); found {
		return values[k]
	}
	return 0
}

// Dot returns w·x for row i. For finite weights it has the bits of dense.Dot.
func (r *Rows) Dot(w []float64, i int) float64 {
	columns, values := r.Row(i)
	values = values[:len(columns)]
	sum := 0.0
	for k, j := range columns {
		sum += float64(w[j] * values[k]) // the conversion forbids a fused multiply-add
	}
	return sum
}

// AddScaled adds scale times row i to sum.
func (r *Rows) AddScaled(sum []float64, scale float64, i int) {
	columns, values := r.Row(i)
	values = values[:len(columns)]
	for k, j := range columns {
		sum[j] += float64(scale * values[k])
	}
}

// Pick returns the given rows, in the order given.
func (r *Rows) Pick(rows []int) *Rows {
	entries := 0
	for _, i := range rows {
		entries += r.Start[i+1] - r.Start[i]
	}
	picked := New(r.Dim, entries)
	for _, i := range rows {
		columns, values := r.Row(i)
		picked.Column, picked.Value = append(picked.Column, columns...), append(picked.Value, values...)
		picked.Start = append(picked.Start, len(picked.Column))
	}
	return picked
}

// Select returns the given columns, each at most once, in the order given. −1 stands for a column of zeros.
func (r *Rows) Select(columns []int) *Rows {
	place := slices.Repeat([]int32{-1}, r.Dim)
	for k, j := range columns {
		if j >= 0 {
			place[j] = int32(k)
		}
	}
	selected := New(len(columns), 0)
	for i := range r.Len() {
		have, values := r.Row(i)
		for k, j := range have {
			if place[j] >= 0 {
				selected.Add(int(place[j]), values[k])
			}
		}
		selected.EndRow()
	}
	return selected
}

// Counts returns the number of entries in each column.
func (r *Rows) Counts() []int32 {
	counts := make([]int32, r.Dim)
	for _, j := range r.Column {
		counts[j]++
	}
	return counts
}
