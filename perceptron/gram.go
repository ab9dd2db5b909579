package perceptron

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/random"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// mostGramPoints limits what needs a whole Gram matrix, which at this size takes 800 MB.
const mostGramPoints = 10_000

func mustFitGram(call string, points dense.Points) {
	if points.Len() > mostGramPoints {
		panic(fmt.Sprintf("perceptron: %s needs the Gram matrix of %s, over the limit of %s; take a sample with Split or Rows",
			call, phrase.Count(points.Len(), "point"), phrase.Whole(mostGramPoints)))
	}
}

// solveGram finds the margin from the kernel's values alone. The solver runs on a factor of the Gram
// matrix, but only proposes weights: what is reported is worked out from them and the kernel.
func (g *KernelGeometry) solveGram(points dense.Points, meter *work.Meter) {
	x0, diagonal := g.space.X0(), make([]float64, points.Len())
	for i := range diagonal {
		diagonal[i] = g.kernel.Dot(points.Row(i), points.Row(i))
	}
	largest, result := slices.Max(diagonal), &g.solved.result
	result.R = math.Sqrt(largest + g.space.biasStep())
	if rows := contradiction(points); rows != nil {
		result.Decided, result.Rows, result.Weights = true, rows, []float64{0.5, 0.5}
		return
	}
	mustFitGram("NovikoffKernel with "+g.kernel.String(), points)
	if g.kernel.custom != nil {
		g.kernel.mustBeDotProduct(points, slices.Clone(diagonal), meter)
	}
	if g.ceiling = result.R; !(largest > 1e-280 && largest < 1e300) {
		g.ceiling = max(g.ceiling, 1e-140)
		return
	}
	if proposal := margin.Propose(g.kernel.factor(points, diagonal, meter), x0, meter); proposal.Decided {
		g.certify(points, proposal.Rows, proposal.Weights)
	}
}

// certify takes u = Σ weight·y·(lifted x) over the rows. No margin exceeds ‖u‖, and u/‖u‖ achieves
// min y·u·x/‖u‖. Both are widened by all that rounding can have done to them.
func (g *KernelGeometry) certify(points dense.Points, rows []int, weights []float64) {
	u := expansion{points: points, kernel: g.kernel, rows: rows, weights: make([]float64, len(rows))}
	for k, row := range rows {
		u.weights[k] = weights[k] * points.Y[row]
		u.bias += float64(u.weights[k] * g.space.biasStep())
	}
	margins := make([]float64, points.Len())
	for i, y := range points.Y {
		margins[i] = y * u.score(points.Row(i))
	}
	squaredLength := 0.0
	for k, row := range rows {
		squaredLength += float64(weights[k] * margins[row])
	}

	// A kernel value is off by so many roundings of R², and each term of the sums adds more.
	roundings := max(g.kernel.degree, 1)*(points.Dim+4) + 2*len(rows) + 8
	doubt := float64(float64(roundings) * 0x1p-53 * g.R() * g.R())
	length := math.Sqrt(max(squaredLength, 0) + doubt)
	g.ceiling = min(length, g.R())
	if achieved := (slices.Min(margins) - doubt) / length; achieved > 0 {
		g.solved.result = margin.Result{
			Decided: true, Separable: true, R: g.R(), Margin: achieved, Ratio: g.R() / achieved,
			Support: rows, Rows: rows, Weights: weights,
		}
		g.score = func(x []float64) float64 { return u.score(x) / length }
	}
}

// factor returns points whose dot products are the kernel's values, up to rounding, by Cholesky's
// method with pivoting. It asks for no more columns of the Gram matrix than its rank, and uses up diagonal.
func (k Kernel) factor(points dense.Points, diagonal []float64, meter *work.Meter) dense.Points {
	const opsAKernelValue = 20
	noise := 0x1p-52 * dense.MaxAbs(diagonal)
	features := make([][]float64, points.Len())
	for rank := 0; slices.Max(diagonal) > noise*float64(rank/4+4); rank++ {
		pivot := slices.Index(diagonal, slices.Max(diagonal))
		known, height := features[pivot], math.Sqrt(diagonal[pivot])
		for i, value := range k.column(points, pivot) {
			next := (value - dense.Dot(known, features[i])) / height
			features[i] = append(features[i], next)
			diagonal[i] -= float64(next * next)
		}
		diagonal[pivot] = 0
		meter.Step()
		meter.Spend(points.Len(), rank+points.Dim+opsAKernelValue)
	}
	return dense.Points{X: slices.Concat(features...), Y: points.Y, Dim: len(features[0])}
}

// mustBeDotProduct panics unless some points have the kernel's values as their dot products.
func (k Kernel) mustBeDotProduct(points dense.Points, diagonal []float64, meter *work.Meter) {
	tolerance := 1e-6 * dense.MaxAbs(diagonal)
	features := k.factor(points, diagonal, meter)
	for i := range points.Y {
		for j, value := range k.column(points, i) {
			if !(math.Abs(value-dense.Dot(features.Row(i), features.Row(j))) <= tolerance) {
				panic(fmt.Sprintf("perceptron: on these points the KernelFunc is a dot product in no space (see rows %d and %d), so there is no R or γ; "+
					"use a symmetric, positive semi-definite function", i, j))
			}
		}
	}
}

// contradiction returns two rows that are the same point with opposite labels, or nil.
func contradiction(points dense.Points) []int {
	rows := random.Identity(make([]int, points.Len()))
	slices.SortStableFunc(rows, func(a, b int) int { return slices.Compare(points.Row(a), points.Row(b)) })
	for i, row := range rows[1:] {
		if before := rows[i]; points.Y[before] != points.Y[row] && slices.Equal(points.Row(before), points.Row(row)) {
			return []int{before, row}
		}
	}
	return nil
}
