package margin

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// large is the count of points and of features from which the nearest point is tried first.
const large = 96

// A nearest seeks the shortest weighted mean of the signed rows, with weights that sum to 1 in each group,
// by Wolfe's method. Its length is the best margin, and if it is 0 it is a witness.
//
// It works on the dot products of its members, and takes in many rows at once, which is many times quicker than
// the active set on a large problem. But squares have half the digits, so it can fail where that would not.
type nearest struct {
	*problem
	// factor is that of the members, each with one more coordinate that marks its group. Of Q it keeps only those coordinates.
	factor    qr
	members   []member
	held      []bool // by row
	centre    []float64
	mark      float64 // the square of that coordinate
	point     []float64
	scores    []float64 // by row
	shortlist []int     // the members and the rows that scored lowest at the last scan of all
	batch     []int     // the rows that were last offered
}

type member struct {
	row    int
	z      []float64 // padded for Products
	weight float64
}

// solveLarge returns a checked result, or one that is not Decided.
func solveLarge(p *problem) Result {
	s := newNearest(p)
	for shortest, rounds := math.Inf(1), stepLimit(p.points); rounds > 0; rounds-- {
		s.descend()
		length := dense.Norm(s.point)
		if !(length < shortest) || !s.admit(s.violators()) {
			break
		}
		shortest = length
	}
	return s.certified()
}

func newNearest(p *problem) *nearest {
	n := p.points.Len()
	s := &nearest{
		problem: p, factor: newQR(p.groups, min(n, p.dim+p.groups)), held: make([]bool, n),
		centre: make([]float64, p.points.Dim), point: make([]float64, p.dim), scores: make([]float64, n),
	}
	first := []int{0}
	if p.groups == 2 {
		// A band is the same from any origin, and dot products lose least about the mean.
		for row := range n {
			dense.AddScaled(s.centre, 1/float64(n), p.points.Row(row))
		}
		first = append(first, slices.Index(p.points.Y, -p.points.Y[0]))
	}
	for row := 0; row < n; row += n/large + 1 {
		z := s.vector(row)
		s.mark = max(s.mark, dense.Dot(z, z))
	}
	if s.mark == 0 {
		s.mark = 1
	}
	s.admit(first)
	return s
}

func (s *nearest) vector(row int) []float64 {
	z := s.appendSigned(make([]float64, 0, Padded(s.dim)), row)
	dense.AddScaled(z[:len(s.centre)], -s.points.Y[row], s.centre)
	return z[:cap(z)]
}

// violators returns the rows to admit next. It scans all the data only if the shortlist has none.
func (s *nearest) violators() []int {
	if len(s.shortlist) > 0 {
		for _, row := range s.shortlist {
			s.scores[row] = s.scoreOf(row, s.point)
		}
		s.meter.Spend(len(s.shortlist), s.dim/2)
		if rows := s.below(s.shortlist); len(rows) > 0 {
			return s.batchOf(rows)
		}
	}
	s.score(s.scores, s.point)
	rows := s.below(nil)
	if size := shortlistAFeature * s.dim; len(s.scores) > 2*size {
		s.shortlist = append(s.shortlist[:0], rows[:min(len(rows), size)]...)
		for _, m := range s.members {
			s.shortlist = append(s.shortlist, m.row)
		}
	}
	return s.batchOf(rows)
}

const shortlistAFeature = 3

// below returns those of the rows, or of all if they are nil, that score clearly less than the members do, the lowest first.
func (s *nearest) below(among []int) (rows []int) {
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, m := range s.members {
		g := s.group(m.row)
		low[g], high[g] = min(low[g], s.scores[m.row]), max(high[g], s.scores[m.row])
	}
	// The members of a group would score alike but for rounding, so their spread measures it.
	rounding := 4 * epsilon * s.radius * dense.Norm(s.point)
	consider := func(row int) {
		g := s.group(row)
		if s.scores[row] -= low[g]; !s.held[row] && s.scores[row] < -(high[g]-low[g])-rounding {
			rows = append(rows, row)
		}
	}
	for _, row := range among {
		consider(row)
	}
	for row := 0; among == nil && row < len(s.scores); row++ {
		consider(row)
	}
	sortByScore(rows, s.scores)
	return rows
}

// batchOf takes the first few. More at once saves scoring, but is wasted on those that cannot stay.
func (s *nearest) batchOf(rows []int) []int {
	const fewest, most = 12, 120
	stayed := 0
	for _, row := range s.batch {
		if s.held[row] {
			stayed++
		}
	}
	s.batch = rows[:min(len(rows), fewest+stayed+stayed/4, most, s.factor.most-s.factor.size)]
	return s.batch
}

// admit makes members of the rows, with no weight yet, but for those that depend on the others.
func (s *nearest) admit(rows []int) (any bool) {
	const dependent = 1e-12 // the share of a squared length that rounding can leave over
	var all [][]float64
	var columns []int // for each member, its place in all
	for i, m := range s.members {
		all, columns = append(all, m.z), append(columns, i)
	}
	before := len(all)
	for _, row := range rows {
		all = append(all, s.vector(row))
	}
	dots := Products(all[before:], all)
	s.meter.Spend(len(dots), s.dim/productsAnOperation)
	f, along := &s.factor, make([]float64, 0, len(all))
	for i, row := range rows {
		along = along[:len(s.members)]
		for j, m := range s.members {
			if along[j] = dots[i*len(all)+columns[j]]; s.group(m.row) == s.group(row) {
				along[j] += s.mark
			}
		}
		s.solveFactor(blas.Trans, along)
		square := dots[i*len(all)+before+i] + s.mark
		left := square - dense.Dot(along, along)
		if !(left > dependent*square) {
			continue
		}
		across := make([]float64, s.groups)
		across[s.group(row)] = 1
		f.addCombination(across, -1, along)
		f.push(along, across, math.Sqrt(left))
		s.members, columns = append(s.members, member{row: row, z: all[before+i]}), append(columns, before+i)
		s.held[row], any = true, true
		s.meter.Step()
	}
	return any
}

func (s *nearest) solveFactor(transpose blas.Transpose, v []float64) {
	s.factor.solve(transpose, v)
	s.meter.Spend(len(v), len(v)/4)
}

// descend moves the weights towards the best that the members allow, and lets go of each one that reaches 0.
func (s *nearest) descend() {
	for {
		target := s.solveWithSums(make([]float64, len(s.members)), [2]float64{1, 1})
		leaving, step, idle := -1, 1.0, false
		for j := len(target) - 1; j >= 0; j-- {
			switch weight := s.members[j].weight; {
			case target[j] > 0:
			case weight == 0:
				s.release(j) // newcomers that would go negative can all leave at once
				idle = true
			case weight/(weight-target[j]) <= step:
				leaving, step = j, weight/(weight-target[j])
			}
		}
		if idle {
			continue
		}
		for j := range s.members {
			m := &s.members[j]
			m.weight = max(m.weight+step*(target[j]-m.weight), 0)
		}
		if leaving < 0 {
			break
		}
		s.release(leaving)
	}
	clear(s.point)
	for _, m := range s.members {
		impl.Daxpy(s.dim, m.weight, m.z, 1, s.point, 1)
	}
	s.meter.Spend(len(s.members), s.dim/2)
}

func (s *nearest) release(j int) {
	s.meter.Spend(len(s.members), len(s.members)-j)
	s.factor.remove(j)
	s.held[s.members[j].row] = false
	s.members = slices.Delete(s.members, j, j+1)
}

// solveWithSums returns T⁻¹h, after the least change to h that makes the result add up to sums in each group.
func (s *nearest) solveWithSums(h []float64, sums [2]float64) []float64 {
	m := [2][2]float64{1: {1: float64(2 - s.groups)}}
	for j := range h {
		for g, q := range s.factor.column(j) {
			sums[g] -= q * h[j]
			for other, r := range s.factor.column(j) {
				m[g][other] += q * r
			}
		}
	}
	determinant := m[0][0]*m[1][1] - m[0][1]*m[1][0]
	shares := [2]float64{(sums[0]*m[1][1] - sums[1]*m[0][1]) / determinant, (sums[1]*m[0][0] - sums[0]*m[1][0]) / determinant}
	for j := range h {
		h[j] += dense.Dot(s.factor.column(j), shares[:])
	}
	s.solveFactor(blas.NoTrans, h)
	return h
}

// refine corrects the weights and the point by their residuals, taken in wide arithmetic, while that helps.
// The point gets each correction by itself: the rounded weights would not give all of its digits.
func (s *nearest) refine() {
	s.point = weightedSum(len(s.members), s.dim, func(j int) (float64, []float64) { return s.members[j].weight, s.members[j].z })
	for last := math.Inf(1); ; {
		var levels, totals [2]wide
		var met [2]bool
		residual := make([]float64, len(s.members))
		for j, m := range s.members {
			g, score := s.group(m.row), wideDot(s.point, m.z)
			if !met[g] {
				levels[g], met[g] = score, true
			}
			residual[j], totals[g] = levels[g].minus(score), totals[g].plus(m.weight)
		}
		s.meter.Spend(len(s.members), 2*s.dim)
		size, length := dense.MaxAbs(residual), dense.Norm(s.point)
		if !(size < last/4) || length < epsilon*s.radius/16 {
			return
		}
		last = size
		s.solveFactor(blas.Trans, residual)
		for j, change := range s.solveWithSums(residual, [2]float64{wide{high: 1}.minus(totals[0]), wide{high: 1}.minus(totals[1])}) {
			s.members[j].weight += change
			impl.Daxpy(s.dim, change, s.members[j].z, 1, s.point, 1)
		}
	}
}

// certified hands the answer to the same checks as the active set's gets.
func (s *nearest) certified() Result {
	if len(s.members) < s.groups {
		return Result{}
	}
	s.refine()
	checker := solver{
		working: &workingSet{problem: s.problem, member: make([]bool, len(s.held)), batch: 1},
		active:  &activeSet{zero: Rounding * s.longest(), w: make([]float64, s.dim)},
	}
	var groups [2][]constraint
	for _, m := range s.members {
		if g := s.group(m.row); m.weight > 0 {
			groups[g] = append(groups[g], constraint{key: key{len(checker.working.rows)}, weight: m.weight})
			checker.working.take(m.row)
		}
	}
	held := groups[0]
	if s.groups == 2 {
		held = paired(groups[0], groups[1])
	}
	if len(held) == 0 {
		return Result{}
	}
	for j, c := range held {
		held[j].z = checker.working.constraint(c.key).z
	}
	checker.active.held = held
	length := dense.Norm(s.point)
	if !(length > checker.active.zero) {
		return checker.witness()
	}
	dense.AddScaled(checker.active.w, 1/(length*length), s.point)
	if checker.working.rescan(checker.active.w) {
		return Result{}
	}
	return checker.separator()
}

// paired deals out the weights of the two classes to pairs of rows, which are a band's constraints.
func paired(plus, minus []constraint) (pairs []constraint) {
	for len(plus) > 0 && len(minus) > 0 {
		weight := min(plus[0].weight, minus[0].weight)
		pairs = append(pairs, constraint{key: key{plus[0].key[0], minus[0].key[0]}, weight: weight})
		if plus[0].weight -= weight; plus[0].weight == 0 {
			plus = plus[1:]
		}
		if minus[0].weight -= weight; minus[0].weight == 0 {
			minus = minus[1:]
		}
	}
	return pairs
}
