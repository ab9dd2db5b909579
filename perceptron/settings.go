package perceptron

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Space is where training runs, and where R and γ are measured: [Augmented], [ThroughOrigin], or
// one that [AugmentedBy] returns.
type Space float64 // any x₀ but 1 and 0 is held as −x₀, so that the zero Space can be Augmented

const (
	// Augmented gives every point a constant feature x₀ = 1, whose weight is the bias b.
	// The 1 counts in R, and the bias counts in ‖w‖.
	Augmented Space = iota
	// ThroughOrigin takes the points as they are, with no bias.
	ThroughOrigin
)

// AugmentedBy gives every point the constant feature x0. A [Plane]'s B is still the whole offset, x₀ times
// the weight of x₀. So an update adds ηy·x₀² to B, and B/x₀ counts in ‖w‖. An x₀ near the length of
// the points usually gives the smallest bound. AugmentedBy(1) is Augmented, and AugmentedBy(0) is ThroughOrigin.
func AugmentedBy(x0 float64) Space {
	switch {
	case x0 == 1:
		return Augmented
	case x0 == 0:
		return ThroughOrigin
	case !(x0 >= 1e-150 && x0 <= 1e150): // x₀² must fit in a float64
		panic(fmt.Sprintf("perceptron: AugmentedBy has x₀ = %v; give a positive number from 1e-150 to 1e150, near the length of the points", x0))
	}
	return Space(-x0)
}

// X0 returns the constant feature, which is 0 through the origin.
func (s Space) X0() float64 {
	switch {
	case s == Augmented:
		return 1
	case s == ThroughOrigin:
		return 0
	case s < 0:
		return float64(-s)
	}
	panic(fmt.Sprintf("perceptron: no %v; use Augmented, ThroughOrigin or AugmentedBy(x0)", s))
}

// String returns "augmented", "through the origin", or such as "augmented by x₀ = 4".
func (s Space) String() string {
	switch {
	case s == Augmented:
		return "augmented"
	case s == ThroughOrigin:
		return "through the origin"
	case s < 0:
		return "augmented by x₀ = " + phrase.Number(s.X0())
	}
	return fmt.Sprintf("Space(%v)", float64(s))
}

// biasStep returns x₀², which an update at the rate 1 adds to the bias.
func (s Space) biasStep() float64 { return float64(s.X0() * s.X0()) }

// biasWeight returns the weight of x₀ in a plane.
func (s Space) biasWeight(p Plane) float64 {
	if s == ThroughOrigin {
		return 0
	}
	return p.B / s.X0()
}

// vector returns a plane's weights, with that of x₀ last.
func (s Space) vector(p Plane) []float64 { return append(slices.Clone(p.W), s.biasWeight(p)) }

// plane is the inverse of vector.
func (s Space) plane(v []float64) Plane { return Plane{W: v[:len(v)-1], B: v[len(v)-1] * s.X0()} }

// unit scales a plane to length 1. The zero plane stays as it is.
func (s Space) unit(p Plane) Plane {
	length := cmp.Or(s.Norm(p), 1)
	return Plane{W: dense.Divide(slices.Clone(p.W), length), B: p.B / length}
}

// Norm returns the length of a plane as a vector of the space: √(‖w‖² + (b/x₀)²).
func (s Space) Norm(p Plane) float64 { return dense.NormWith(p.W, s.biasWeight(p)) }

// dot returns the dot product of two planes as vectors of the space.
func (s Space) dot(p, q Plane) float64 {
	return dense.Dot(p.W, q.W) + float64(s.biasWeight(p)*s.biasWeight(q))
}

// A Tie says what training does with a score of exactly zero.
type Tie int

const (
	// TieIsMistake counts a zero score as wrong for both labels: update when y·score ≤ 0.
	TieIsMistake Tie = iota
	// TiePositive predicts +1 at a zero score.
	TiePositive
	// TieNegative predicts −1 at a zero score.
	TieNegative
)

// String says the rule in words.
func (t Tie) String() string {
	return nameOf(t, "Tie", "a tie is a mistake", "a tie predicts +1", "a tie predicts -1")
}

// A Stop says why training ended.
type Stop int

const (
	// Converged means that the last epoch made no mistake on any point.
	Converged Stop = iota + 1
	// EpochLimit means that MaxEpochs ran out. It says nothing of separability: ask [Novikoff].
	EpochLimit
	// Overflow means that a score or a weight left the range of float64. The run ends on the last finite weights.
	Overflow
	// Stalled means that an [Explicit] order made a clean epoch, but leaves out a point that is still wrong.
	Stalled
	// Canceled means that the context ended first.
	Canceled
	// UpdateLimit means that MaxUpdates updates were made. The last may have put every point right.
	UpdateLimit
)

// String returns "converged", "epoch limit", "overflow", "stalled", "canceled" or "update limit".
func (s Stop) String() string {
	return nameOf(s, "Stop", "not run", "converged", "epoch limit", "overflow", "stalled", "canceled", "update limit")
}

func nameOf[T ~int](v T, kind string, names ...string) string {
	if v < 0 || int(v) >= len(names) {
		return fmt.Sprintf("%s(%d)", kind, int(v))
	}
	return names[v]
}
