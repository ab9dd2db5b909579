package tally

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// OfSet is [Of] for a *data.Set, on its rows as they are stored.
func OfSet[S any, Pointer dense.Set[S]](set Pointer, w []float64, b, tie float64) Tally {
	rows := dense.Sparse(set)
	if rows == nil {
		return Of(dense.Of(set), w, b, tie)
	}
	j := Judge{grain: make([]float64, rows.Dim)}
	for k, column := range rows.Column {
		if v := math.Abs(rows.Value[k]); v < j.grain[column] || j.grain[column] == 0 {
			j.grain[column] = v
		}
	}
	t, noLine, termsAtOrigin := Tally{tie: tie}, dense.MaxAbs(w) == 0, j.terms(w, b, j.grain)
	for row, y := range dense.Labels(set) {
		score, terms := rows.Dot(w, row)+b, termsAtOrigin
		columns, values := rows.Row(row)
		for k, column := range columns {
			terms += float64(math.Abs(w[column]) * (math.Abs(values[k]) - j.grain[column]))
		}
		place := side(y, score)
		switch {
		case noLine && place == On && y == tie:
			place = Right
		case noLine && place == On:
			place = Wrong
		case score != 0 && dense.Finite(terms) && math.Abs(score) <= rounding*terms:
			place = Near
		}
		t.add(place, y, score)
	}
	return t
}
