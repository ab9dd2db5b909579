package perceptron

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// A Geometry holds the quantities of Novikoff's theorem for one set in one space: if every point
// has ‖x‖ ≤ R and some unit vector w* has y·w*·x ≥ γ > 0 for all of them, then the perceptron,
// started at w = 0, makes at most (R/γ)² mistakes.
type Geometry struct {
	solved solution
	space  Space
}

// Novikoff measures R and the best margin γ of the set in the given space, or finds a witness
// that no plane separates it. It does not train, so the answer does not depend on any epoch limit.
// The verdict does not depend on the units of the features either.
func Novikoff(set *data.Set, space Space) *Geometry { return novikoff(set, space, nil) }

// NovikoffContext is Novikoff, but returns the error of ctx soon after it ends. See also [WithProgress].
func NovikoffContext(ctx context.Context, set *data.Set, space Space) (*Geometry, error) {
	return work.Do(ctx, "finding γ", func(meter *work.Meter) *Geometry { return novikoff(set, space, meter) })
}

func novikoff(set *data.Set, space Space, meter *work.Meter) *Geometry {
	return &Geometry{solved: solution{set, margin.Best(set, space.X0(), meter)}, space: space}
}

// Set returns the points that were measured.
func (g *Geometry) Set() *data.Set { return g.solved.set }

// Space returns the space that they were measured in.
func (g *Geometry) Space() Space { return g.space }

// Verdict says whether a plane of the space separates the set.
func (g *Geometry) Verdict() Verdict { return g.solved.verdict() }

// LostInRounding reports whether the set is separable, but with a γ so small beside R that float64 cannot
// find the best separator. That happens when features differ widely in size, or lie far from the origin.
// Separator is then some separator, and Gamma its margin, so Bound is true but may not be the least.
func (g *Geometry) LostInRounding() bool { return g.solved.result.Lost }

// R returns the largest distance of a point from the origin of the space: max ‖(x₀, x)‖.
func (g *Geometry) R() float64 { return g.solved.result.R }

// Gamma returns γ, the best margin of any separator, as achieved by [Geometry.Separator].
// It is 0 unless the set is separable.
func (g *Geometry) Gamma() float64 { return g.solved.result.Margin }

// Bound returns (R/γ)², the most mistakes that a run from w = 0 can make on these points in any
// order. It is +Inf unless they are separable.
func (g *Geometry) Bound() float64 { return g.solved.bound() }

// MaxMistakes returns the bound rounded down to a whole number, with allowance for rounding:
// a bound of 7.999999999999999 gives 8. It is a float64 since it may be huge, or +Inf.
func (g *Geometry) MaxMistakes() float64 { return wholeMistakes(g.Bound()) }

func wholeMistakes(bound float64) float64 {
	if above := math.Ceil(bound); above-bound <= 1e-12*bound {
		return above
	}
	return math.Floor(bound)
}

// Separator returns w*, the plane that achieves γ, scaled so that ‖w‖² + (b/x₀)² = 1.
// It is the zero plane unless the set is separable.
func (g *Geometry) Separator() Plane { return g.solved.separator(g.space.X0()) }

// Support returns all the rows whose margin is γ, up to rounding. They alone fix the separator.
func (g *Geometry) Support() []int { return slices.Clone(g.solved.result.Support) }

// Certificate returns a mix of length γ, which shows that no separator does better.
// It is nil unless the set is separable.
func (g *Geometry) Certificate() *Mix { return g.solved.mix(Separable) }

// Witness returns a mix of length 0, which shows that there is no separator.
// It is nil unless the verdict is NotSeparable.
func (g *Geometry) Witness() *Mix {
	if g.space != ThroughOrigin {
		return g.solved.meeting()
	}
	m := g.solved.mix(NotSeparable)
	if m != nil {
		m.Point = make([]float64, g.Set().Dim())
	}
	return m
}

// String gives the verdict with R, γ and the bound, and then the evidence.
func (g *Geometry) String() string {
	where := "in the space " + g.space.String()
	switch g.space {
	case Augmented:
		where = "in the augmented space"
	case ThroughOrigin:
		where = g.space.String()
	}
	switch g.Verdict() {
	case Separable:
		if g.LostInRounding() {
			return lines(
				fmt.Sprintf("separable %s: R %s, but beside R, γ is lost in rounding; try the set Standardized", where, phrase.Number(g.R())),
				fmt.Sprintf("the separator %v shows that γ is at least %s", g.Separator(), phrase.Number(g.Gamma())))
		}
		return lines(
			fmt.Sprintf("separable %s: R %s, γ %s, at most %s",
				where, phrase.Number(g.R()), phrase.Number(g.Gamma()), phrase.Count(g.MaxMistakes(), "mistake")),
			fmt.Sprintf("the separator %v achieves γ", g.Separator()),
			fmt.Sprintf("none does better: a weighted mean of y·x over %s has length γ", describeRows(g.Certificate().Rows)))
	case NotSeparable:
		return lines(fmt.Sprintf("not separable %s: R %s, no γ, no bound", where, phrase.Number(g.R())), g.describeWitness())
	}
	return undecidedAdvice
}

func (g *Geometry) describeWitness() string {
	m := g.Witness()
	if g.space == ThroughOrigin {
		return fmt.Sprintf("witness: a weighted mean of y·x over %s is 0, so no w makes every y·w·x positive", describeRows(m.Rows))
	}
	return g.solved.describeMeeting(m)
}
