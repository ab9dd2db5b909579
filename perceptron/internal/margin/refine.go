package margin

import (
	"slices"

	"gonum.org/v1/gonum/blas"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// refine corrects w and the multipliers by their residuals, taken in wide arithmetic. It lets go
// of any constraint that only rounding had kept: one whose true multiplier is negative.
func (a *activeSet) refine() {
	for a.size > 0 {
		weights := make([]float64, a.size)
		for j, c := range a.held {
			weights[j] = c.weight
		}
		for range 4 {
			a.correctMix(weights, a.w)
			dense.AddScaled(a.w, -1, a.across) // the best w lies in the span of the constraints
			if a.correctScores() {
				break
			}
		}
		a.correctMix(weights, a.w)
		least := slices.Min(weights)
		if least >= -epsilon*dense.MaxAbs(weights) {
			for j, weight := range weights {
				a.held[j].weight = max(weight, 0)
			}
			return
		}
		a.release(slices.Index(weights, least))
		a.settle()
	}
}

// correctScores moves w so that every held z·w is nearer 1, and reports whether they were near already.
func (a *activeSet) correctScores() bool {
	residual := a.mix[:a.size]
	for j, c := range a.held {
		residual[j] = wide{high: 1}.minus(wideDot(c.z, a.w))
	}
	near := dense.MaxAbs(residual) < 1e-12
	a.solve(blas.Trans, residual)
	a.addCombination(a.w, 1, residual)
	return near
}

// correctMix brings Σ mix·z nearer to target, and leaves in across what no mix can reach.
func (a *activeSet) correctMix(mix, target []float64) {
	miss, correction := make([]float64, a.dim), a.along[:a.size]
	for i := range miss {
		sum := wide{high: target[i]}
		for j, c := range a.held {
			sum = sum.plusProduct(-mix[j], c.z[i])
		}
		miss[i] = sum.value()
	}
	a.split(miss, correction, a.across)
	a.solve(blas.NoTrans, correction)
	dense.AddScaled(mix, 1, correction)
}

// becomeWitness holds c with the weights that cancel it, given that its z is Σ mix·z of the others.
func (a *activeSet) becomeWitness(c constraint, mix []float64) {
	c.weight = 1
	witness := func() []constraint {
		held := append(slices.Clone(a.held), c)
		for j, v := range mix {
			held[j].weight = max(-v, 0)
		}
		return held
	}
	plain := witness()
	a.correctMix(mix, c.z) // makes up for the drift of a factorisation updated many times
	if a.held = witness(); !(mixLength(a.held) < mixLength(plain)) {
		a.held = plain
	}
}

// mixLength returns the length of the weighted mean of the z, which no margin can exceed.
func mixLength(held []constraint) float64 {
	total := 0.0
	for _, c := range held {
		total += c.weight
	}
	mean := weightedSum(len(held), len(held[0].z), func(j int) (float64, []float64) { return held[j].weight, held[j].z })
	return dense.Norm(dense.Divide(mean, total))
}
