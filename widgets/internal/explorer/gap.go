package explorer

import (
	"math"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// mold returns the mold of the points on show. It is nil for a planted set, whose
// recipe already keeps the points in their places, and for a set that has no gap.
func (e *Engine) mold() *mold {
	switch g := e.analysis.geometry; {
	case e.state.asPlanted():
		return nil
	case e.state.mold != nil && e.state.mold.geometry.Space() == g.Space():
		return e.state.mold
	default:
		return newMold(g)
	}
}

// setGamma narrows or widens the gap between the same points, or else plants new ones.
func (e *Engine) setGamma(v float64) error {
	m, reach := e.mold(), reachOf(e.state.set)
	if m == nil || v < leastShare*reach {
		return e.plantGamma(v)
	}
	gamma := min(v, m.steadiest())
	if gamma < v {
		e.notice = "With the line this far from the origin, γ stops at " + scene.Number(gamma) + ". Shift the points towards the origin first."
	}
	if m.pinned() {
		reach = m.leastReach(gamma)
	} else if widest := m.widest(reach); gamma > widest {
		gamma, e.notice = widest, "The ball has no room for a wider gap. Raise R first."
	}
	if !e.recast(m, gamma, reach) {
		return e.plantGamma(v)
	}
	return nil
}

// setR is setGamma for the ball.
func (e *Engine) setR(v float64) error {
	m, g := e.mold(), e.analysis.geometry
	if m == nil || v <= 0 || v > g.Gamma()/leastShare {
		return e.plantR(v)
	}
	reach := plant{r: v, space: g.Space()}.reach()
	if least := m.leastReach(g.Gamma()); !(reach >= least) {
		reach, e.notice = least, "A smaller ball has no room for this gap. Lower γ first."
	}
	if !e.recast(m, g.Gamma(), reach) {
		return e.plantR(v)
	}
	return nil
}

// recast moves the points, if the library confirms that they then have the γ and the reach.
func (e *Engine) recast(m *mold, gamma, reach float64) bool {
	near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-7*want }
	set, err := m.cast(gamma, reach)
	if err != nil || !near(reachOf(set), reach) || !near(perceptron.Novikoff(set, m.geometry.Space()).Gamma(), gamma) {
		e.notice = "These points cannot take that value, so here are new ones."
		return false
	}
	next := e.state.showing(set)
	next.mold = m
	e.change(next)
	return true
}
