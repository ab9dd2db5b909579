package hinge

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// A conic is a vector (a, b, v…). It lies in the rotated second-order cone if 2ab ≥ ‖v‖² and a, b ≥ 0.
type conic []float64

// reflected returns Jx = (b, a, −v…).
func (x conic) reflected() conic {
	r := make(conic, len(x))
	dense.AddScaled(r, -1, x)
	r[0], r[1] = x[1], x[0]
	return r
}

// det returns 2ab − ‖v‖².
func (x conic) det() float64 { return dense.Dot(x, x.reflected()) }

// reach returns how many steps x can take before it leaves the cone.
func (x conic) reach(step conic) float64 {
	// det(x + t·step) = c + 2bt + at², and its first positive root is c/(√(b² − ac) − b).
	a, b, c := step.det(), dense.Dot(x, step.reflected()), x.det()
	return c / max(math.Sqrt(max(b*b-a*c, 0))-b, 0)
}

// addScaling adds to a square matrix the Nesterov–Todd scaling W², which takes y to q.
func addScaling(matrix []float64, q, y conic) {
	sizeQ, sizeY := math.Sqrt(q.det()), math.Sqrt(y.det())
	middle := dense.Divide(y.reflected(), sizeY)
	dense.AddScaled(middle, 1/sizeQ, q)
	n, ratio := len(q), sizeQ/sizeY
	weight := ratio / (1 + dense.Dot(q, y)/(sizeQ*sizeY))
	for j, v := range middle {
		dense.AddScaled(matrix[j*n:(j+1)*n], weight*v, middle)
		if j >= 2 {
			matrix[j*n+j] += ratio
		} else {
			matrix[j*n+1-j] -= ratio
		}
	}
}

// factorize replaces the lower triangle of a positive definite matrix by its Cholesky factor. It leaves
// out any direction that rounding has emptied, by giving it a huge pivot.
func factorize(matrix []float64, n int) {
	for i := range n {
		row := matrix[i*n:]
		for j := range i {
			row[j] = (row[j] - impl.Ddot(j, row, 1, matrix[j*n:], 1)) / matrix[j*n+j]
		}
		if left := row[i] - impl.Ddot(i, row, 1, row, 1); left > epsilon*row[i] {
			row[i] = math.Sqrt(left)
		} else {
			row[i] = 1e100
		}
	}
}
