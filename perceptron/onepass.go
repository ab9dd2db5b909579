package perceptron

import (
	"context"
	"fmt"
	"math"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/soft"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// A OnePass is Freund and Schapire's bound, which needs no separator. Take any unit vector u and any
// γ > 0, let each point fall short by d = max(0, γ − y·u·x), and let D² = Σ d². One pass from w = 0,
// in any order, then makes at most ((R + D)/γ)² mistakes.
type OnePass struct {
	points                     int
	plane                      Plane
	r, gamma, deviation, bound float64
}

// FreundSchapire returns the least such bound over all u and γ.
//
// The bound tends to the number of points as γ grows, and for some sets nothing does better.
// It is then that number, with γ and D at +Inf and the zero plane.
func FreundSchapire(set *data.Set, space Space) *OnePass { return freundSchapire(set, space, nil) }

// FreundSchapireContext is FreundSchapire, but returns the error of ctx soon after it ends. See also [WithProgress].
func FreundSchapireContext(ctx context.Context, set *data.Set, space Space) (*OnePass, error) {
	return work.Do(ctx, "finding the one-pass bound", func(meter *work.Meter) *OnePass { return freundSchapire(set, space, meter) })
}

func freundSchapire(set *data.Set, space Space, meter *work.Meter) *OnePass {
	points, geometry := dense.Of(set), novikoff(set, space, meter)
	best := &OnePass{
		points: points.Len(), plane: Plane{W: make([]float64, points.Dim)},
		r: geometry.R(), gamma: math.Inf(1), deviation: math.Inf(1), bound: float64(points.Len()),
	}
	if geometry.Bound() <= best.bound*(1+1e-12) {
		best.plane, best.gamma, best.deviation, best.bound = geometry.Separator(), geometry.Gamma(), 0, geometry.Bound()
	}
	if u, gamma, found := soft.Best(points, space.X0(), meter); found && dense.Finite(gamma) {
		rival := onePassAt(points, space, space.plane(u), gamma)
		if rival.bound < best.bound*(1-1e-12) {
			return rival
		}
	}
	return best
}

// FreundSchapireAt returns the bound for a plane and a γ of your choice. The plane is scaled to
// ‖w‖² + (b/x₀)² = 1 to serve as u.
func FreundSchapireAt(set *data.Set, space Space, plane Plane, gamma float64) *OnePass {
	switch {
	case gamma <= 0 || !dense.Finite(gamma):
		panic(fmt.Sprintf("perceptron: γ is %v; give a positive number", gamma))
	case plane.isZero() || !dense.Finite(dense.NormWith(plane.W, plane.B)):
		panic(fmt.Sprintf("perceptron: the plane %v has no direction; give finite weights that are not all 0", plane))
	case space.X0() == 0 && plane.B != 0:
		panic(fmt.Sprintf("perceptron: the plane has the bias %v, but ThroughOrigin has none; leave B out, or use Augmented", plane.B))
	}
	return onePassAt(dense.Of(set), space, plane, gamma)
}

func onePassAt(points dense.Points, space Space, plane Plane, gamma float64) *OnePass {
	p := &OnePass{points: points.Len(), plane: space.unit(plane), gamma: gamma}
	shortfalls := make([]float64, points.Len())
	for i, y := range points.Y {
		shortfalls[i] = max(0, gamma-float64(y*p.plane.Score(points.Row(i))))
		p.r = max(p.r, dense.NormWith(points.Row(i), space.X0()))
	}
	p.deviation = dense.Norm(shortfalls)
	root := p.r/gamma + p.deviation/gamma
	p.bound = root * root
	return p
}

// Bound returns ((R + D)/γ)².
func (p *OnePass) Bound() float64 { return p.bound }

// MaxMistakes returns the bound rounded down to a whole number, as [Geometry.MaxMistakes] does.
func (p *OnePass) MaxMistakes() float64 { return wholeMistakes(p.bound) }

// R returns the largest distance of a point from the origin of the space.
func (p *OnePass) R() float64 { return p.r }

// Gamma returns the margin that is asked of every point. It is a choice, not the γ of Novikoff's theorem.
func (p *OnePass) Gamma() float64 { return p.gamma }

// Deviation returns D, the root of the summed squares of the shortfalls.
func (p *OnePass) Deviation() float64 { return p.deviation }

// Plane returns u, scaled so that ‖w‖² + (b/x₀)² = 1.
func (p *OnePass) Plane() Plane { return p.plane.clone() }

// String gives the bound with R, D and γ, and says so if it is no news.
func (p *OnePass) String() string {
	claim := "at most " + phrase.Count(p.MaxMistakes(), "mistake") + " in one pass"
	if math.IsInf(p.gamma, 0) {
		return claim + ", one for each point: no plane and γ give a smaller Freund–Schapire bound"
	}
	text := fmt.Sprintf("%s: R %s, D %s, γ %s, for %v",
		claim, phrase.Number(p.r), phrase.Number(p.deviation), phrase.Number(p.gamma), p.plane)
	if p.MaxMistakes() >= float64(p.points) {
		return lines(text, "that is no news, since a pass has only "+phrase.Count(p.points, "visit"))
	}
	return text
}
