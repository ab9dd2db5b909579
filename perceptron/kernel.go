package perceptron

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Kernel gives the dot product of two points in a space of lifted features, without lifting them.
// The zero Kernel is [Linear]. The constant feature x₀ of the [Augmented] space comes on top of it.
type Kernel struct {
	degree   int // 0 for Linear and RBF
	c, sigma float64
	custom   *func(a, b []float64) float64 // a pointer, so that kernels can be compared
}

// Linear returns the kernel a·b, with which the dual form is the plain perceptron.
func Linear() Kernel { return Kernel{} }

// Polynomial returns the kernel (a·b + c)^degree.
func Polynomial(degree int, c float64) Kernel {
	switch {
	case degree < 1:
		panic(fmt.Sprintf("perceptron: Polynomial has the degree %d; give 1 or more", degree))
	case c < 0 || !dense.Finite(c):
		panic(fmt.Sprintf("perceptron: Polynomial has c = %v, which is a dot product in no space; give 0 or more", c))
	}
	return Kernel{degree: degree, c: c}
}

// RBF returns the Gaussian kernel exp(−‖a − b‖²/2σ²). scikit-learn's gamma is 1/2σ².
func RBF(sigma float64) Kernel {
	if sigma <= 0 || !dense.Finite(sigma) {
		panic(fmt.Sprintf("perceptron: RBF has σ = %v; give a positive number, near the distance between neighbours", sigma))
	}
	return Kernel{sigma: sigma}
}

// KernelFunc returns a kernel of your own. Training takes any function. The theorem, and so
// [NovikoffKernel], needs one that is a dot product in some space, and panics on one that is not.
func KernelFunc(dot func(a, b []float64) float64) Kernel {
	if dot == nil {
		panic("perceptron: KernelFunc has no function; give one of two points")
	}
	return Kernel{custom: &dot}
}

// Dot returns K(a, b). The library's own kernels give the same bits on every platform.
func (k Kernel) Dot(a, b []float64) float64 {
	if len(a) != len(b) {
		panic(fmt.Sprintf("perceptron: one point has %s and the other %d; use the same features for both",
			phrase.Count(len(a), "feature"), len(b)))
	}
	if k.custom != nil {
		return (*k.custom)(slices.Clone(a), slices.Clone(b)) // it must not be able to change a set
	}
	if k.sigma > 0 {
		squares := 0.0
		for j, v := range a {
			gap := (v - b[j]) / k.sigma
			squares += float64(gap * gap)
		}
		return decay(float64(squares / 2))
	}
	base := dense.Dot(a, b) + k.c
	power := base
	for range k.degree - 1 {
		power = float64(power * base)
	}
	return power
}

// decay returns exp(−t) for t ≥ 0. The last bit of math.Exp depends on the processor, and a run must not.
func decay(t float64) float64 {
	if t > 750 {
		return 0
	}
	const high = 744261117.0 / (1 << 30) // the first bits of ln 2, so that halvings·high is exact
	halvings := math.Round(t / math.Ln2)
	rest := (float64(halvings*high) - t) + float64(halvings*(math.Ln2-high))
	series := 1.0
	for term := 14.0; term > 0; term-- {
		series = 1 + float64(series*float64(rest/term))
	}
	return math.Ldexp(series, -int(halvings))
}

// Gram returns the matrix of K(xᵢ, xⱼ) over the points of the set, without x₀. It panics on more than 10,000 points.
func (k Kernel) Gram(set *data.Set) [][]float64 {
	points := dense.Of(set)
	mustFitGram("Gram", points)
	gram := make([][]float64, points.Len())
	for i := range gram {
		gram[i] = k.column(points, i)
	}
	return gram
}

// column returns K(x, xⱼ) for the point in the row and every point xⱼ.
func (k Kernel) column(points dense.Points, row int) []float64 {
	column := make([]float64, points.Len())
	for j := range column {
		column[j] = k.Dot(points.Row(row), points.Row(j))
	}
	return column
}

// String returns the call that makes the kernel, such as "RBF(0.5)".
func (k Kernel) String() string {
	switch {
	case k.custom != nil:
		return "KernelFunc(…)"
	case k.sigma > 0:
		return fmt.Sprintf("RBF(%v)", k.sigma)
	case k.degree > 0:
		return fmt.Sprintf("Polynomial(%d, %v)", k.degree, k.c)
	}
	return "Linear()"
}
