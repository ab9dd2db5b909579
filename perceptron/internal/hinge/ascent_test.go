package hinge

import (
	"slices"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
)

func TestAscentComesCloseToTheLeastBound(t *testing.T) {
	points := dense.Of(data.Blobs{N: 300, Dim: 40, Distance: 4}.Generate().Noisy(0.05, 0))
	columns := make([]int32, points.Dim)
	for j := range columns {
		columns[j] = int32(j)
	}
	row := func(i int) ([]int32, []float64) { return columns, points.Row(i) }
	for _, epochs := range []float64{1, 10, 1000} {
		p := Problem{Row: row, Labels: points.Y, X0: 1, Start: make([]float64, 41), Rate: 1, Visits: slices.Repeat([]float64{epochs}, 300)}
		for i := range points.Y {
			p.R = max(p.R, dense.NormWith(points.Row(i), 1))
		}
		s := &search{Problem: p, best: Solution{Bound: 300 * epochs}}
		s.normalize()
		s.ascend()
		least := Solve(p, nil).Bound
		if !(s.best.Count <= least && least <= s.best.Bound*(1+1e-7) && s.best.Bound <= 1.01*least) {
			t.Errorf("%v epochs: the ascent gives %v to %v, and the least bound is %v", epochs, s.best.Count, s.best.Bound, least)
		}
	}
}
