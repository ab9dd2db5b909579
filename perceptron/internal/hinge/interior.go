package hinge

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

var impl gonum.Implementation

// followCentralPath solves the problem by a primal-dual interior-point method, with Mehrotra's predictor and corrector.
func (s *search) followCentralPath() {
	const mostSteps, nearEnd = 120, 1e-6
	var rows []int
	var limits []float64
	for i, visits := range s.Visits {
		if visits > 0 { // A limit far above the bound cannot bind, and would only slow the start.
			rows, limits = append(rows, i), append(limits, min(visits, 2*s.best.Bound+1))
		}
	}
	columns, basis := s.columns(rows)
	path := newPath(columns, limits, s.meter)
	offer := func() {
		counts, pull := make([]float64, len(s.Visits)), make([]float64, len(s.start))
		for k, i := range rows {
			counts[i] = path.points[k].count
		}
		for j, v := range path.y[2:] {
			if basis == nil {
				pull[j] = -v
			} else {
				dense.AddScaled(pull, -v, basis[j])
			}
		}
		s.offer(counts, path.y[0], pull)
	}
	for step := 0; step < mostSteps && path.advance(); step++ {
		s.meter.Step()
		if gap := path.gap() / max(path.total(), 1); gap < nearEnd {
			if offer(); s.finished() || gap < 1e-4*closeEnough {
				return
			}
		}
	}
	offer()
}

// columns returns the matrix whose row for point i is (roomᵢ, 0, zᵢ), column by column. With more features
// than points, z is written in an orthonormal basis of the points' span, which is returned too.
func (s *search) columns(rows []int) (columns, basis [][]float64) {
	z := make([]float64, len(s.start))
	for range 2 + min(len(z), len(rows)) {
		columns = append(columns, make([]float64, margin.Padded(len(rows))))
	}
	for k, i := range rows {
		columns[0][k] = s.room[i]
		clear(z)
		if s.signed(i).addTo(z, 1); len(z) <= len(rows) {
			for j, v := range z {
				columns[2+j][k] = v
			}
			continue
		}
		for range 2 { // a second Gram–Schmidt pass restores what cancellation took from the first
			for j, direction := range basis {
				along := impl.Ddot(len(z), z, 1, direction, 1)
				impl.Daxpy(len(z), -along, direction, 1, z, 1)
				columns[2+j][k] += along
			}
		}
		if length := dense.Norm(z); length > s.rounding() {
			columns[2+len(basis)][k] = length
			basis = append(basis, dense.Divide(slices.Clone(z), length))
		}
		s.meter.Spend(len(basis), len(z))
	}
	if len(z) > len(rows) {
		columns = columns[:2+len(basis)]
	}
	return columns, basis
}

// A path maximises Σα while q = (Σαᵢ·roomᵢ, ½, Σαᵢzᵢ) stays in the cone. In the dual, y is in the cone too,
// and each point has 1 + (roomᵢ, 0, zᵢ)·y = debt − lead.
type path struct {
	columns, scaled [][]float64
	points, steps   []point
	q, y, dq, dy    conic
	meter           *work.Meter

	factor        []float64
	missQ         conic     // how far q is from what the counts give
	miss, weights []float64 // for each point: how far its dual equation is off, and how freely its count moves
	each, scores  []float64 // scratch, one for each point
}

// A point holds one point's variables, all positive. At the optimum count·lead = 0 and spare·debt = 0.
type point struct{ count, spare, lead, debt float64 }

func newPath(columns [][]float64, limits []float64, meter *work.Meter) *path {
	n := len(limits)
	p := &path{
		columns: columns, steps: make([]point, n), meter: meter, q: make(conic, len(columns)), y: make(conic, len(columns)),
		miss: make([]float64, n), weights: make([]float64, n), each: make([]float64, n), scores: make([]float64, n),
	}
	for _, column := range columns {
		p.scaled = append(p.scaled, make([]float64, len(column)))
	}
	size, total := 0.0, sum(limits)/2
	for k, limit := range limits {
		dual := total / float64(n) / (limit / 2)
		p.points = append(p.points, point{limit / 2, limit / 2, dual, dual})
		size += math.Abs(columns[0][k]) * limit / 2
	}
	size = max(size, total)
	p.q[0], p.q[1] = size, 0.5
	p.y[0], p.y[1] = total/size/2, total
	return p
}

func (p *path) total() (total float64) {
	for _, x := range p.points {
		total += x.count
	}
	return total
}

// gap returns how far apart the primal and dual values are, once their equations hold.
func (p *path) gap() float64 { return p.gapAfter(0) }

func (p *path) gapAfter(share float64) (gap float64) {
	for k, x := range p.points {
		x = x.moved(share, p.steps[k])
		gap += x.count*x.lead + x.spare*x.debt
	}
	for j := range p.dq {
		gap += (p.q[j] + share*p.dq[j]) * (p.y[j] + share*p.dy[j])
	}
	return gap
}

func (x point) moved(share float64, step point) point {
	return point{x.count + share*step.count, x.spare + share*step.spare, x.lead + share*step.lead, x.debt + share*step.debt}
}

// advance takes one step, and reports false if rounding allows no more.
func (p *path) advance() bool {
	const shortOfTheEdge = 0.99
	p.linearize()
	clear(p.steps)
	p.aim(0)
	gap := p.gap()
	shrink := p.gapAfter(min(p.reach(), 1)) / gap
	// The cone weighs as much as n of the 2n other constraints. Weighed as one, it would be met too early, and jam the steps.
	p.aim(shrink * shrink * gap / float64(3*len(p.points)))
	share := min(shortOfTheEdge*p.reach(), 1)
	if !(share > 1e-8 && dense.Finite(p.gapAfter(share))) {
		return false
	}
	for k, x := range p.points {
		p.points[k] = x.moved(share, p.steps[k])
	}
	dense.AddScaled(p.q, share, p.dq)
	dense.AddScaled(p.y, share, p.dy)
	return true
}

// linearize measures what the equations miss, and factorises the matrix of Newton's step.
func (p *path) linearize() {
	p.score(p.y)
	for k, x := range p.points {
		p.miss[k], p.each[k] = 1+p.scores[k]+x.lead-x.debt, x.count
		p.weights[k] = x.count * x.spare / (x.lead*x.spare + x.debt*x.count)
	}
	p.missQ = p.combine(p.each)
	p.missQ[1] = 0.5
	dense.AddScaled(p.missQ, -1, p.q)

	const block = 12 // Only the lower triangle is needed, so the products are taken for some rows at a time.
	m := len(p.columns)
	p.factor = make([]float64, m*m)
	for from := 0; from < m; from += block {
		to := min(from+block, m)
		for j := from; j < to; j++ {
			scaled, column := p.scaled[j][:len(p.weights)], p.columns[j][:len(p.weights)]
			for k, weight := range p.weights {
				scaled[k] = weight * column[k]
			}
		}
		dots := margin.Products(p.scaled[from:to], p.columns[:to])
		for j := from; j < to; j++ {
			copy(p.factor[j*m:], dots[(j-from)*to:][:to])
		}
		p.meter.Spend(len(dots), len(p.points)/6+m/4)
	}
	addScaling(p.factor, p.q, p.y)
	factorize(p.factor, m)
	p.meter.Spend(len(p.points), 8*m+100)
}

// aim finds Newton's step towards the products count·lead = spare·debt = target, corrected by the curvature of the last aim.
func (p *path) aim(target float64) {
	for k, x := range p.points {
		step := &p.steps[k]
		step.lead, step.debt = (target-step.count*step.lead)/x.count-x.lead, (target-step.spare*step.debt)/x.spare-x.debt
		p.each[k] = p.weights[k] * (p.miss[k] + step.lead - step.debt)
	}
	m := len(p.y)
	p.dy = make(conic, m)
	dense.AddScaled(p.dy, target*float64(len(p.points))/p.y.det(), p.y.reflected())
	for j, v := range p.combine(p.each) {
		p.dy[j] -= p.q[j] + p.missQ[j] + v
	}
	impl.Dtrsv(blas.Lower, blas.NoTrans, blas.NonUnit, m, p.factor, m, p.dy, 1)
	impl.Dtrsv(blas.Lower, blas.Trans, blas.NonUnit, m, p.factor, m, p.dy, 1)
	p.score(p.dy)
	for k, x := range p.points {
		p.each[k] += p.weights[k] * p.scores[k]
		change, step := p.each[k], p.steps[k]
		p.steps[k] = point{change, -change, step.lead - change*x.lead/x.count, step.debt + change*x.debt/x.spare}
	}
	p.dq = p.combine(p.each)
	dense.AddScaled(p.dq, 1, p.missQ)
}

// reach returns how much of the step leaves every variable inside its cone.
func (p *path) reach() float64 {
	reach := min(p.q.reach(p.dq), p.y.reach(p.dy), 2)
	limit := func(value, step float64) {
		if value+reach*step < 0 {
			reach = -value / step
		}
	}
	for k, x := range p.points {
		step := p.steps[k]
		limit(x.count, step.count)
		limit(x.spare, step.spare)
		limit(x.lead, step.lead)
		limit(x.debt, step.debt)
	}
	return reach
}

// score sets each point's score to its row of the matrix times y.
func (p *path) score(y conic) {
	clear(p.scores)
	for j, column := range p.columns {
		impl.Daxpy(len(p.scores), y[j], column, 1, p.scores, 1)
	}
}

// combine returns the sum of the matrix's rows, each times its weight.
func (p *path) combine(weights []float64) conic {
	sum := make(conic, len(p.columns))
	for j, column := range p.columns {
		sum[j] = impl.Ddot(len(weights), weights, 1, column, 1)
	}
	return sum
}
