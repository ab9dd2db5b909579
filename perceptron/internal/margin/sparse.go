package margin

import (
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/random"
	"github.com/novikoff/novikoff/internal/base/sparse"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// A sparseProblem is a [problem] on sparse rows. A vector's last coordinate is that of x₀, even where x₀ is 0.
type sparseProblem struct {
	rows   *sparse.Rows
	y      []float64
	x0     float64
	dim    int
	groups int
	radius float64
	meter  *work.Meter
}

// A problem with so few features, or numbers, is quicker dense.
const fewFeatures, fewNumbers = 300, 100_000

func isSmall(rows *sparse.Rows) bool {
	return rows.Dim <= fewFeatures && dense.Fits(rows.Len(), rows.Dim) == nil || rows.Len() <= fewNumbers/max(rows.Dim, 1)
}

func solveSparse(rows *sparse.Rows, y []float64, x0 float64, groups int, meter *work.Meter) Result {
	p := &sparseProblem{rows: rows, y: y, x0: x0, groups: groups, meter: meter}
	if isSmall(rows) {
		return p.solveDense()
	}
	var used []int
	p.rows, used = withoutEmptyColumns(rows)
	p.dim = p.rows.Dim + 1
	for row := range y {
		_, values := p.rows.Row(row)
		p.radius = max(p.radius, dense.NormWith(values, x0))
	}
	result := Result{R: p.radius}
	if !isSmall(p.rows) && p.radius > 1e-50 && p.radius < 1e50 {
		result = p.solve()
	}
	if !result.Decided && dense.Fits(len(y), p.dim) == nil {
		result = p.solveDense()
	}
	if result.W != nil {
		w := make([]float64, rows.Dim)
		for k, j := range used {
			w[j] = result.W[k]
		}
		result.W = w
	}
	return result
}

// withoutEmptyColumns keeps at least one column, and returns the indices of those that it keeps.
func withoutEmptyColumns(rows *sparse.Rows) (*sparse.Rows, []int) {
	var used []int
	for j, count := range rows.Counts() {
		if count > 0 || j == 0 {
			used = append(used, j)
		}
	}
	if len(used) == rows.Dim {
		return rows, used
	}
	return rows.Select(used), used
}

func (p *sparseProblem) solveDense() Result {
	return solveInAnyUnits(dense.Points{X: dense.Spread(p.rows), Y: p.y, Dim: p.rows.Dim}, p.x0, p.groups, p.meter)
}

// solve returns a checked result, or one that is not Decided.
func (p *sparseProblem) solve() Result {
	const mostSteps = 100_000
	h := newHull(p)
	for nextTry := 1e-3 * p.radius; h.steps < mostSteps; {
		wasPrecise := h.precise
		ceiling, achieved := h.measure()
		if h.precise && !wasPrecise {
			continue
		}
		if achieved > p.zero() && ceiling-achieved <= p.zero()/4 {
			break
		}
		if !(achieved > 0) && ceiling < nextTry {
			if result := p.witnessAmong(h.weights); result.Decided {
				return result
			}
			nextTry = ceiling / 100
		}
		if ceiling <= epsilon*epsilon*p.radius || p.cancels(h.point) {
			break
		}
		if h.descend(); !h.advance() {
			break
		}
	}
	return p.certified(h.weights)
}

func (p *sparseProblem) zero() float64 { return Rounding * float64(p.groups) * p.radius }

func (p *sparseProblem) group(row int) int {
	if p.groups == 2 && p.y[row] < 0 {
		return 1
	}
	return 0
}

// score returns y·(x, x₀)·w.
func (p *sparseProblem) score(row int, w []float64) float64 {
	return p.y[row] * (p.rows.Dot(w, row) + float64(w[p.dim-1]*p.x0))
}

// add adds factor·y·(x, x₀) to sum.
func (p *sparseProblem) add(sum []float64, factor float64, row int) {
	p.rows.AddScaled(sum, factor*p.y[row], row)
	sum[p.dim-1] += float64(factor * p.y[row] * p.x0)
}

// mean returns Σ weight·y·(x, x₀), summed in wide arithmetic.
func (p *sparseProblem) mean(weights []float64) []float64 {
	sums := make([]wide, p.dim)
	for row, weight := range weights {
		if weight == 0 {
			continue
		}
		columns, values := p.rows.Row(row)
		for k, j := range columns {
			sums[j] = sums[j].plusProduct(weight*p.y[row], values[k])
		}
		sums[p.dim-1] = sums[p.dim-1].plusProduct(weight*p.y[row], p.x0)
	}
	return rounded(sums)
}

// cancels reports whether a mean is zero in every feature, at that feature's own scale.
func (p *sparseProblem) cancels(mean []float64) bool {
	if !(dense.MaxAbs(mean) <= p.zero()) {
		return false
	}
	sizes := make([]float64, p.dim)
	sizes[p.dim-1] = p.x0
	for k, j := range p.rows.Column {
		sizes[j] = max(sizes[j], math.Abs(p.rows.Value[k]))
	}
	for j, v := range mean {
		if math.Abs(v) > Rounding/(2*mostMagnified)*math.Abs(sizes[j]) {
			return false
		}
	}
	return true
}

// witnessAmong gives the heaviest rows to the dense solver. If they overlap, so does the set, and their witness is short.
func (p *sparseProblem) witnessAmong(weights []float64) Result {
	const heaviest = 64
	rows := random.Identity(make([]int, len(weights)))
	sortByScore(rows, weights)
	rows = rows[max(len(rows)-heaviest, 0):]
	slices.Sort(rows)
	few := sparseProblem{x0: p.x0, groups: p.groups, meter: p.meter}
	for _, row := range rows {
		few.y = append(few.y, p.y[row])
	}
	few.rows, _ = withoutEmptyColumns(p.rows.Pick(rows))
	if p.groups == 2 && !slices.Contains(few.y, -few.y[0]) || dense.Fits(len(rows), few.rows.Dim) != nil {
		return Result{}
	}
	result := few.solveDense()
	for k, row := range result.Rows {
		result.Rows[k] = rows[row]
	}
	result.R, result.Decided = p.radius, result.Decided && !result.Separable
	return result
}

// certified reads the verdict off the weights, by the tests of [solver.separator] and in wide arithmetic.
func (p *sparseProblem) certified(weights []float64) Result {
	result, w := Result{R: p.radius, Decided: true}, p.mean(weights)
	for row, weight := range weights {
		if weight > 0 {
			result.Rows, result.Weights = append(result.Rows, row), append(result.Weights, weight)
		}
	}
	if p.cancels(w) {
		return result
	}
	ceiling := math.Sqrt(wideDot(w, w).value())
	dense.Divide(w, ceiling)
	scores, lowest := make([]float64, len(p.y)), [2]float64{math.Inf(1), math.Inf(1)}
	for row, y := range p.y {
		score := wide{}.plusProduct(w[p.dim-1], p.x0)
		columns, values := p.rows.Row(row)
		for k, j := range columns {
			score = score.plusProduct(w[j], values[k])
		}
		scores[row] = y * score.value()
		lowest[p.group(row)] = min(lowest[p.group(row)], scores[row])
	}
	achieved := lowest[0]
	if result.W, result.B = w[:p.dim-1], w[p.dim-1]; p.groups == 2 {
		achieved, result.B = lowest[0]+lowest[1], (lowest[1]-lowest[0])/2
	}
	if !(achieved > p.zero() && ceiling-achieved <= 1e-12*achieved+p.zero()) {
		return Result{R: p.radius}
	}
	result.Separable, result.Margin = true, achieved/float64(p.groups)
	result.Ratio = p.radius / result.Margin
	for row, score := range scores {
		if weights[row] > 0 || score-lowest[p.group(row)] <= 1e-10*achieved+p.zero() {
			result.Support = append(result.Support, row)
		}
	}
	return result
}
