package explorer

import (
	"fmt"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// Limits of planting.
const (
	mostPlanted = 5000
	leastShare  = 1e-9 // of γ in R; below it, rounding would show in γ
	mostR       = 1e100
	// A set whose R is outside these is too far from the sliders' range to start from.
	leastKeptR = 1e-3
	mostKeptR  = 1e4
)

// wanted returns the plant that keeps the γ, R and n on show, as far as they can
// be planted. Points that are not separable get a γ of a tenth of their reach.
func (e *Engine) wanted() plant {
	s, g := e.state, e.analysis.geometry
	if s.asPlanted() {
		return s.plant
	}
	p := plant{
		gamma: rounded(g.Gamma(), 4), r: rounded(g.R(), 4),
		n: min(max(s.set.Len(), 2), mostPlanted), seed: s.plant.seed, space: g.Space(),
	}
	if p.r < leastKeptR || p.r > mostKeptR || p.reach() == 0 {
		p.gamma, p.r = 0, 5*max(g.Space().X0(), 1)
	}
	if p.gamma = min(p.gamma, p.reach()); p.gamma < leastShare*p.r {
		p.gamma = max(rounded(p.reach()/10, 1), leastShare*p.r)
	}
	return p
}

func (e *Engine) plantGamma(v float64) error {
	p := e.wanted()
	if least := leastShare * p.r; v < least {
		return fmt.Errorf("γ is %s; at this R, give at least %s", scene.Number(v), scene.Number(least))
	}
	if p.gamma = v; v > p.reach() {
		p.gamma, e.notice = p.reach(), "γ cannot exceed R. Raise R first."
		if p.space != perceptron.ThroughOrigin {
			e.notice = "With two classes and a bias, γ cannot exceed √(R² − x₀²). Raise R first."
		}
	}
	return e.plant(p)
}

func (e *Engine) plantR(v float64) error {
	p := e.wanted()
	if most := min(p.gamma/leastShare, mostR); v <= 0 || v > most {
		return fmt.Errorf("the radius R is %s; at this γ, give a number above 0 and up to %s", scene.Number(v), scene.Number(most))
	}
	if p.r = v; v < p.leastR() {
		p.r, e.notice = p.leastR(), "R cannot be less than γ. Lower γ first."
		if p.space != perceptron.ThroughOrigin {
			e.notice = "With two classes and a bias, R cannot be less than √(x₀² + γ²). Lower γ first."
		}
	}
	return e.plant(p)
}

func (e *Engine) plantN(v float64) error {
	if err := checkWhole("n", v, 2, mostPlanted); err != nil {
		return err
	}
	p := e.wanted()
	p.n = int(v)
	return e.plant(p)
}

// resample plants other points with the same γ, R and n.
func (e *Engine) resample(wire.Command) error {
	p := e.wanted()
	// The cell's own set may have been planted with the next seed.
	for p.seed++; startAlike(p.generate(), e.state.set); {
		p.seed++
	}
	return e.plant(p)
}

// startAlike reports whether the first points of two sets could be taken for one.
func startAlike(a, b *data.Set) bool {
	x, _ := a.At(0)
	other, _ := b.At(0)
	if len(x) != len(other) {
		return false
	}
	dense.AddScaled(other, -1, x)
	return dense.Norm(other) < dense.Norm(x)/20
}

func (e *Engine) plant(p plant) error {
	// In the augmented space a tiny reach is lost in R = √(x₀² + reach²).
	if reach := p.reach(); !(reach >= p.gamma*(1-1e-6)) {
		return fmt.Errorf("the radius R is too close to x₀ to plant γ = %s; raise R", scene.Number(p.gamma))
	}
	next := e.state.loaded(plantedSource, p.generate())
	next.plant = p
	e.replace(next)
	return nil
}
