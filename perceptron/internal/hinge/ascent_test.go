package hinge

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// noisySearch returns a search on noisy blobs that no solver has worked on yet.
func noisySearch(n int, epochs float64, meter *work.Meter) *search {
	points := dense.Of(data.Blobs{N: n, Dim: 40, Distance: 4}.Generate().Noisy(0.05, 0))
	columns := make([]int32, points.Dim)
	for j := range columns {
		columns[j] = int32(j)
	}
	row := func(i int) ([]int32, []float64) { return columns, points.Row(i) }
	p := Problem{Row: row, Labels: points.Y, X0: 1, Start: make([]float64, 41), Rate: 1, Visits: slices.Repeat([]float64{epochs}, n)}
	for i := range points.Y {
		p.R = max(p.R, dense.NormWith(points.Row(i), 1))
	}
	s := &search{Problem: p, meter: meter, best: Solution{Bound: float64(n) * epochs}}
	s.normalize()
	return s
}

func TestAscentComesCloseToTheLeastBound(t *testing.T) {
	for _, epochs := range []float64{1, 10, 1000} {
		s := noisySearch(300, epochs, nil)
		s.ascend()
		least := Solve(s.Problem, nil).Bound
		if !(s.best.Count <= least && least <= s.best.Bound*(1+1e-7) && s.best.Bound <= 1.01*least) {
			t.Errorf("%v epochs: the ascent gives %v to %v, and the least bound is %v", epochs, s.best.Count, s.best.Bound, least)
		}
	}
}

func TestBothSolversCanBeCancelled(t *testing.T) {
	for name, solve := range map[string]func(*search){"ascent": (*search).ascend, "interior": (*search).followCentralPath} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := work.Do(ctx, name, func(meter *work.Meter) Solution {
			s := noisySearch(3000, 10, meter)
			cancel()
			solve(s)
			return s.best
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", name, err)
		}
	}
}

func TestAscentTellsTheShareOfItsPasses(t *testing.T) {
	var shares []float64
	ctx := work.WithReport(t.Context(), func(_ string, done, total int) { shares = append(shares, float64(done)/float64(total)) })
	_, err := work.Do(ctx, "ascent", func(meter *work.Meter) Solution {
		s := noisySearch(300, 10, meter)
		row := s.Row
		s.Row = func(i int) ([]int32, []float64) {
			meter.Spend(1, 1e6) // as if the rows were very long
			return row(i)
		}
		s.ascend()
		return s.best
	})
	if err != nil || len(shares) < 2 || !slices.IsSorted(shares) || !(0 < shares[0] && shares[0] < shares[1] && slices.Max(shares) <= 1) {
		t.Errorf("was told %v, and ended with %v", shares, err)
	}
}
