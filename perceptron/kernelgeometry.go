package perceptron

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// A KernelGeometry holds the quantities of Novikoff's theorem in a kernel's space, where
// R² = max K(x, x) + x₀². They bound the mistakes of [Trainer.TrainDual].
type KernelGeometry struct {
	solved  solution // its Margin is certain to be achieved
	space   Space
	kernel  Kernel
	ceiling float64 // no margin is larger
	score   ScoreFunc
}

// NovikoffKernel is [Novikoff] in the kernel's space.
//
// The features of a linear or polynomial kernel are written out if they are few enough, and the
// answer is then as precise as Novikoff's. Otherwise it comes from the Gram matrix, in time up to n³.
// That holds squares of lengths, so its rounding hides any margin below about 10⁻⁷·R, and blurs those
// near it: see [KernelGeometry.GammaRange]. Where it hides the answer, the verdict is [Undecided].
// It panics if it needs the Gram matrix of more than 10,000 points.
func NovikoffKernel(set *data.Set, space Space, kernel Kernel) *KernelGeometry {
	return novikoffKernel(set, space, kernel, nil)
}

// NovikoffKernelContext is NovikoffKernel, but returns the error of ctx soon after it ends. See also [WithProgress].
func NovikoffKernelContext(ctx context.Context, set *data.Set, space Space, kernel Kernel) (*KernelGeometry, error) {
	return work.Do(ctx, "finding the kernel's γ", func(meter *work.Meter) *KernelGeometry { return novikoffKernel(set, space, kernel, meter) })
}

func novikoffKernel(set *data.Set, space Space, kernel Kernel, meter *work.Meter) *KernelGeometry {
	g := &KernelGeometry{solved: solution{set: set}, space: space, kernel: kernel}
	points := dense.Of(set)
	if lifted, ok := kernel.liftAll(points); ok {
		g.solveLifted(lifted, meter)
	} else {
		g.solveGram(points, meter)
	}
	return g
}

func (g *KernelGeometry) solveLifted(lifted dense.Points, meter *work.Meter) {
	g.solved.result = margin.BestOfPoints(lifted, g.space.X0(), meter)
	switch g.Verdict() {
	case Separable:
		g.ceiling = max(g.Gamma(), g.solved.result.Ceiling)
	case NotSeparable:
		g.ceiling = 2 * margin.Rounding * g.R() // the longest that the solver's witness can be
	default:
		g.ceiling = g.R()
	}
	plane := Plane{W: g.solved.result.W, B: g.solved.result.B * g.space.X0()}
	g.score = func(x []float64) float64 {
		if len(x) != g.Set().Dim() {
			panic(fmt.Sprintf("perceptron: the separator was made for %s but the point has %d; use the same features",
				phrase.Count(g.Set().Dim(), "feature"), len(x)))
		}
		return plane.Score(g.kernel.lift(x))
	}
}

// Set returns the points that were measured.
func (g *KernelGeometry) Set() *data.Set { return g.solved.set }

// Space returns which constant feature x₀ was added to the kernel's features.
func (g *KernelGeometry) Space() Space { return g.space }

// Kernel returns the kernel.
func (g *KernelGeometry) Kernel() Kernel { return g.kernel }

// Verdict says whether a plane of the kernel's space separates the set.
func (g *KernelGeometry) Verdict() Verdict { return g.solved.verdict() }

// R returns the largest distance of a lifted point from the origin.
func (g *KernelGeometry) R() float64 { return g.solved.result.R }

// Gamma returns the margin that [KernelGeometry.Separator] is certain to achieve, so that rounding
// cannot make the bound too small. It is 0 unless the set is separable.
func (g *KernelGeometry) Gamma() float64 { return g.solved.result.Margin }

// GammaRange returns Gamma, and a margin that no separator exceeds. The best margin lies between them.
func (g *KernelGeometry) GammaRange() (least, most float64) { return g.Gamma(), g.ceiling }

// Bound returns (R/γ)², the most mistakes that a dual run can make on these points in any order.
// It is +Inf unless they are separable.
func (g *KernelGeometry) Bound() float64 { return g.solved.bound() }

// MaxMistakes returns the bound rounded down to a whole number, as [Geometry.MaxMistakes] does.
func (g *KernelGeometry) MaxMistakes() float64 { return wholeMistakes(g.Bound()) }

// Separator returns the classifier of length 1 that achieves γ: y·Score(x) ≥ γ for every point.
// It scores 0 everywhere unless the set is separable.
func (g *KernelGeometry) Separator() Classifier {
	if g.Verdict() != Separable {
		return Plane{W: make([]float64, g.Set().Dim())}
	}
	return g.score
}

// Support returns the rows that fix the separator.
func (g *KernelGeometry) Support() []int { return slices.Clone(g.solved.result.Support) }

// Certificate returns a mix of lifted points of length γ, which shows that no separator does better.
// It is nil unless the set is separable.
func (g *KernelGeometry) Certificate() *Mix { return g.solved.mix(Separable) }

// Witness returns a mix of lifted points of length 0, without a Point. It is nil unless the verdict is NotSeparable.
func (g *KernelGeometry) Witness() *Mix { return g.solved.mix(NotSeparable) }

// String gives the verdict with R, γ and the bound, and then the evidence.
func (g *KernelGeometry) String() string {
	where := fmt.Sprintf("in the space of %v, %v: R %s", g.kernel, g.space, phrase.Number(g.R()))
	switch g.Verdict() {
	case Separable:
		gamma := phrase.Number(g.Gamma())
		if g.ceiling > g.Gamma()*(1+1e-5) {
			gamma = fmt.Sprintf("between %s and %s (rounding hides the rest)", phrase.Digits(g.Gamma(), 6), phrase.Digits(g.ceiling, 6))
		}
		return lines(fmt.Sprintf("separable %s, γ %s, at most %s", where, gamma, phrase.Count(g.MaxMistakes(), "mistake")),
			fmt.Sprintf("none does better: a weighted mean of the lifted y·x over %s has length γ", describeRows(g.Certificate().Rows)))
	case NotSeparable:
		return lines(fmt.Sprintf("not separable %s, no γ, no bound", where), g.describeWitness())
	}
	return lines("undecided "+where, g.describeDoubt())
}

// describeWitness says how much rounding the witness may hold, which is much if a high degree makes R large.
func (g *KernelGeometry) describeWitness() string {
	rows := describeRows(g.Witness().Rows)
	if g.ceiling == 0 {
		return fmt.Sprintf("witness: a weighted mean of the lifted y·x over %s is 0", rows)
	}
	return fmt.Sprintf("witness: a weighted mean of the lifted y·x over %s is 0, up to the rounding at this R, which is %s",
		rows, phrase.Digits(g.ceiling, 1))
}

func (g *KernelGeometry) describeDoubt() string {
	switch {
	case math.IsInf(g.R(), 0):
		return "the kernel overflows; try the set Standardized, or a lower degree"
	case g.kernel.sigma > 0:
		return fmt.Sprintf("in theory this kernel separates any distinct points, but γ is below %s, which rounding hides; try a smaller σ",
			phrase.Number(g.ceiling))
	}
	return fmt.Sprintf("any margin is below %s, which rounding hides; try the set Standardized", phrase.Number(g.ceiling))
}
