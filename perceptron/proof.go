package perceptron

import (
	"fmt"
	"iter"
	"math"
	"sync"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Proof follows Novikoff's argument along one run. After k mistakes at the rate η,
//
//	kηγ ≤ w*·w ≤ ‖w‖ ≤ √k·ηR,
//
// which can hold only while k ≤ (R/γ)². In the augmented space, w and w* include the bias.
//
// Where a hypothesis of the theorem fails, it follows the same argument with debts: see [Guarantee].
type Proof struct {
	run       *Run
	geometry  *Geometry
	guarantee *func() *Guarantee // a pointer keeps a Proof comparable
}

// Proof measures the run's set in the run's space, and pairs the two.
func (r *Run) Proof() *Proof { return r.proof(r.Geometry(), nil) }

func (r *Run) proof(geometry *Geometry, comparator []float64) *Proof {
	return &Proof{r, geometry, new(sync.OnceValue(func() *Guarantee { return r.trainer.guarantee(geometry, comparator, nil) }))}
}

// WithComparator returns the proof whose hinge bound rests on u, and not on the best comparator. That bound is
// true for any u, and needs no solver. Where Novikoff's theorem applies, the proof still follows w*.
func (p *Proof) WithComparator(u Plane) *Proof {
	u.mustFit(p.run.set.Dim())
	return p.run.proof(p.geometry, p.run.trainer.Space.vector(u))
}

// Guarantee returns the hinge bound that the proof follows in place of Novikoff's. It is nil
// if Novikoff's theorem applies, and for a Rule, which has no bound.
func (p *Proof) Guarantee() *Guarantee {
	if p.Applies() || p.run.trainer.Rule != nil {
		return nil
	}
	return (*p.guarantee)()
}

// Run returns the run that the proof follows.
func (p *Proof) Run() *Run { return p.run }

// Geometry returns R, γ and w*.
func (p *Proof) Geometry() *Geometry { return p.geometry }

// Applies reports whether every hypothesis of the theorem holds, so that its inequalities must.
func (p *Proof) Applies() bool { return len(p.Failures()) == 0 }

// Failures names each hypothesis that does not hold, with what is lost.
func (p *Proof) Failures() []string { return p.geometry.failures(p.run.trainer) }

// failures names the hypotheses of the theorem that do not hold for a trainer, whose defaults are filled in.
func (g *Geometry) failures(t Trainer) []string {
	if t.Rule != nil {
		return []string{"a Rule of your own: the theorem is only about the update w + ηyx"}
	}
	var failures []string
	switch g.Verdict() {
	case NotSeparable:
		failures = append(failures, "no separator: there is no w* and no γ, so some updates make no progress")
	case Undecided:
		failures = append(failures, "no separator is known: the solver could not decide")
	}
	if !t.Start.isZero() {
		failures = append(failures, "a non-zero start: Novikoff's inequalities count from w = 0")
	}
	if t.Threshold > 0 {
		failures = append(failures, "a threshold: it updates on points that are right, so ‖w‖² can grow by more than η²R² a step")
	}
	if len(failures) == 0 && g.underflows(t.Rate) {
		failures = append(failures, "underflow: the scores are too small for float64; scale the data or the rate up")
	}
	return failures
}

// underflows reports whether the scores of a separable set can be so small that float64 takes them for 0.
func (g *Geometry) underflows(rate float64) bool { return rate*g.Gamma()*g.R() < 1e-307 }

// A ProofStep holds the proof's quantities after K updates. Where the proof follows a [Guarantee], u/‖u‖
// stands for w*. With no such direction, Floor, Dot, Cos and CosFloor are 0. Cos is 0 too where w = 0.
type ProofStep struct {
	K        int
	Floor    float64 // kηγ, or [Guarantee.Floor]
	Dot      float64 // w*·w
	Norm     float64 // ‖w‖
	Ceiling  float64 // √k·ηR, or [Guarantee.Ceiling]
	Cos      float64 // the cosine of the angle between w and w*
	CosFloor float64 // Floor/Ceiling, which in Novikoff's case is √k·γ/R. It is −1 if Floor is negative.
	Debt     float64 // what the points of these K updates owed
}

// String writes the chain, with > in the place of any ≤ that fails by more than rounding.
func (s ProofStep) String() string {
	link := func(a, b float64) string {
		if a-b > 1e-9*max(math.Abs(a), math.Abs(b)) {
			return " > " + phrase.Number(b)
		}
		return " ≤ " + phrase.Number(b)
	}
	return fmt.Sprintf("k = %d: %s", s.K, phrase.Number(s.Floor)) +
		link(s.Floor, s.Dot) + link(s.Dot, s.Norm) + link(s.Norm, s.Ceiling)
}

// Steps yields the quantities at the start (K = 0) and after each update. For a Rule they are Novikoff's, and need not be in order.
func (p *Proof) Steps() iter.Seq[ProofStep] {
	space, rate := p.geometry.space, p.run.trainer.Rate
	direction, gamma, radius := p.geometry.Separator(), p.geometry.Gamma(), p.geometry.R()
	floor := func(k, _ float64) float64 { return k * rate * gamma }
	ceiling := func(k float64) float64 { return math.Sqrt(k) * rate * radius }
	debts := make([]float64, p.run.set.Len())
	if g := p.Guarantee(); g != nil {
		direction, floor, ceiling, debts = space.unit(g.u), g.Floor, g.Ceiling, g.debts
	}
	measure := func(k int, debt float64, live Plane) ProofStep {
		s := ProofStep{
			K: k, Debt: debt,
			Floor: floor(float64(k), debt), Dot: space.dot(direction, live), Norm: space.Norm(live), Ceiling: ceiling(float64(k)),
		}
		if s.Norm > 0 {
			s.Cos = min(max(s.Dot/s.Norm, -1), 1)
		}
		if s.Floor < 0 {
			s.CosFloor = -1
		} else if s.Ceiling > 0 {
			s.CosFloor = s.Floor / s.Ceiling
		}
		return s
	}
	return func(yield func(ProofStep) bool) {
		if !yield(measure(0, 0, p.run.trainer.Start)) {
			return
		}
		debt := 0.0
		p.run.replay(func(s Step) bool {
			if !s.Mistake {
				return true
			}
			debt += debts[s.Row]
			return yield(measure(s.K, debt, s.After))
		})
	}
}

// String sets the run's updates against Novikoff's bound, or says why that does not apply and gives the hinge bound.
func (p *Proof) String() string {
	made := phrase.Count(p.run.Mistakes(), p.run.trainer.updateNoun())
	switch g := p.geometry; {
	case p.Applies() && g.LostInRounding():
		return fmt.Sprintf("%s; the theorem applies, but beside R %s, γ is lost in rounding; try the set Standardized", made, phrase.Number(g.R()))
	case p.Applies():
		return fmt.Sprintf("%s; the theorem allows %s (R %s, γ %s)", made, phrase.Whole(g.MaxMistakes()), phrase.Number(g.R()), phrase.Number(g.Gamma()))
	case p.Guarantee() == nil:
		return lines(append([]string{made + "; no bound is claimed"}, p.Failures()...)...)
	}
	return lines(append([]string{made + "; Novikoff's theorem does not apply, but " + p.Guarantee().claim()}, p.Failures()...)...)
}
