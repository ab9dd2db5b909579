package margin

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// A hull seeks what [nearest] does, the shortest weighted mean of the signed rows, but keeps no matrix, so its memory
// is that of the stored entries. Each round runs conjugate gradients on the rows that have weight or deserve some,
// and then cuts the weights that went below zero.
type hull struct {
	*sparseProblem
	weights []float64 // by row; they sum to 1 in each group
	point   []float64 // their mean
	excess  []float64 // by row, its score at the point less the weighted mean score of its group
	ease    []float64 // by row, about 1/‖z‖², which evens out short rows and long ones
	precise bool      // whether the answer is so near that the point needs wide arithmetic, which is slow in WebAssembly
	steps   int       // of conjugate gradients, so far

	face                         []int     // the rows whose weights may move in this round
	move, residual, heading, was []float64 // by place in face
	image                        []float64 // a sum of rows
}

func newHull(p *sparseProblem) *hull {
	n := len(p.y)
	byRow := func() []float64 { return make([]float64, n) }
	h := &hull{
		sparseProblem: p, weights: byRow(), excess: byRow(), ease: byRow(), move: byRow(), residual: byRow(), heading: byRow(), was: byRow(),
		point: make([]float64, p.dim), image: make([]float64, p.dim),
	}
	var totals [2]float64
	for row := range n {
		_, values := p.rows.Row(row)
		h.ease[row] = 1 / (dense.Dot(values, values) + float64(p.x0*p.x0) + float64(1e-3*p.radius*p.radius))
		totals[p.group(row)] += h.ease[row]
	}
	for row := range n {
		h.weights[row] = h.ease[row] / totals[p.group(row)]
	}
	return h
}

// measure finds the point and the face. It returns the point's length, which no margin exceeds, and the margin that the point achieves.
func (h *hull) measure() (ceiling, achieved float64) {
	if h.precise {
		h.point = h.mean(h.weights)
	} else {
		clear(h.point)
		for row, weight := range h.weights {
			h.add(h.point, weight, row)
		}
	}
	var level [2]float64
	lowest := [2]float64{math.Inf(1), math.Inf(1)}
	for row, weight := range h.weights {
		g, score := h.group(row), h.score(row, h.point)
		h.excess[row], level[g], lowest[g] = score, level[g]+float64(weight*score), min(lowest[g], score)
	}
	h.face = h.face[:0]
	for row, weight := range h.weights {
		if h.excess[row] -= level[h.group(row)]; weight > 0 || h.excess[row] < 0 {
			h.face = append(h.face, row)
		}
	}
	h.meter.Spend(len(h.rows.Value), 8)
	ceiling = dense.Norm(h.point)
	for _, score := range lowest[:h.groups] {
		achieved += score / ceiling
	}
	h.precise = h.precise || ceiling-max(achieved, 0) < 1e-8*h.radius
	return ceiling, achieved
}

// descend finds a move of the face's weights towards the shortest mean, whatever their signs.
// It ends early once a weight is below zero and progress has slowed, since the face is then about to change.
func (h *hull) descend() {
	const slowed, solved, mostSteps = 0.1, 1e-12, 1000
	m := len(h.face)
	move, residual, heading := h.move[:m], h.residual[:m], h.heading[:m]
	clear(move)
	clear(heading)
	for k, row := range h.face {
		residual[k] = -h.excess[row]
	}
	size := h.centre(residual)
	first, carry, bestGain := size, 0.0, 0.0
	for range mostSteps {
		for k, row := range h.face {
			heading[k] = float64(h.ease[row]*residual[k]) + float64(carry*heading[k])
		}
		curvature := h.sumFace(heading)
		if h.steps++; !(curvature > 0) {
			return
		}
		step, crossed := size/curvature, false
		for k, row := range h.face {
			move[k] += float64(step * heading[k])
			residual[k] -= float64(step * h.score(row, h.image))
			crossed = crossed || h.weights[row]+move[k] < 0
		}
		gain, next := step*size, h.centre(residual)
		if bestGain = max(bestGain, gain); crossed && gain < slowed*bestGain || next <= solved*first {
			return
		}
		carry, size = next/size, next
	}
}

// centre shifts the residual so that a move along it keeps each group's total weight, and returns its squared size.
func (h *hull) centre(residual []float64) (size float64) {
	var sums, totals [2]float64
	for k, row := range h.face {
		g := h.group(row)
		sums[g], totals[g] = sums[g]+float64(h.ease[row]*residual[k]), totals[g]+h.ease[row]
	}
	means := [2]float64{sums[0] / totals[0], sums[1] / totals[1]}
	for k, row := range h.face {
		residual[k] -= means[h.group(row)]
		size += float64(h.ease[row] * residual[k] * residual[k])
	}
	return size
}

// sumFace leaves in image the sum of the face's rows with these factors, and returns its squared length.
func (h *hull) sumFace(factors []float64) float64 {
	clear(h.image)
	for k, row := range h.face {
		h.add(h.image, factors[k], row)
	}
	h.meter.Step()
	h.meter.Spend(len(h.rows.Value), 2)
	return dense.Dot(h.image, h.image)
}

// advance takes as much of the move as shortens the mean, once the weights are cut at zero and sum to 1 again.
// It reports false if no part of it does.
func (h *hull) advance() bool {
	const halvings = 30
	m := len(h.face)
	was, change := h.was[:m], h.heading[:m]
	for k, row := range h.face {
		was[k] = h.weights[row]
	}
	for halved := range halvings {
		var totals [2]wide
		for k, row := range h.face {
			h.weights[row] = max(was[k]+math.Ldexp(h.move[k], -halved), 0)
			totals[h.group(row)] = totals[h.group(row)].plus(h.weights[row])
		}
		slope := 0.0
		for k, row := range h.face {
			h.weights[row] /= totals[h.group(row)].value()
			change[k] = h.weights[row] - was[k]
			slope += float64(h.excess[row] * change[k])
		}
		if slope+float64(h.sumFace(change)/2) < 0 {
			return true
		}
	}
	for k, row := range h.face {
		h.weights[row] = was[k]
	}
	return false
}
