package perceptron

import (
	"fmt"
	"iter"
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Proof follows Novikoff's argument along one run. After k mistakes at the rate η,
//
//	kηγ ≤ w*·w ≤ ‖w‖ ≤ √k·ηR,
//
// which can hold only while k ≤ (R/γ)². In the augmented space, w and w* include the bias.
type Proof struct {
	run      *Run
	geometry *Geometry
}

// Proof measures the run's set in the run's space, and pairs the two.
func (r *Run) Proof() *Proof { return &Proof{run: r, geometry: r.Geometry()} }

// Run returns the run that the proof follows.
func (p *Proof) Run() *Run { return p.run }

// Geometry returns R, γ and w*.
func (p *Proof) Geometry() *Geometry { return p.geometry }

// Applies reports whether every hypothesis of the theorem holds, so that its inequalities must.
func (p *Proof) Applies() bool { return len(p.Failures()) == 0 }

// Failures names each hypothesis that does not hold, with what is lost.
func (p *Proof) Failures() []string {
	var failures []string
	switch p.geometry.Verdict() {
	case NotSeparable:
		failures = append(failures, "no separator: there is no w* and no γ, so nothing makes w*·w grow")
	case Undecided:
		failures = append(failures, "no separator is known: the solver could not decide")
	}
	t := p.run.trainer
	if !t.Start.isZero() {
		failures = append(failures, "a non-zero start: both inequalities count from w = 0")
	}
	if t.Threshold > 0 {
		failures = append(failures, "a threshold: it updates on points that are right, so ‖w‖² can grow by more than η²R² a step")
	}
	if size := t.Rate * p.geometry.Gamma() * p.geometry.R(); len(failures) == 0 && size < 1e-307 {
		failures = append(failures, "underflow: the scores are too small for float64; scale the data or the rate up")
	}
	return failures
}

// A ProofStep holds the proof's quantities after K mistakes. Without a separator, Floor, Dot, Cos
// and CosFloor are 0. Cos is 0 too where w = 0.
type ProofStep struct {
	K        int
	Floor    float64 // kηγ
	Dot      float64 // w*·w
	Norm     float64 // ‖w‖
	Ceiling  float64 // √k·ηR
	Cos      float64 // the cosine of the angle between w and w*
	CosFloor float64 // √k·γ/R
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

// Steps yields the quantities at the start (K = 0) and after each mistake. They are measured
// whether or not the theorem applies.
func (p *Proof) Steps() iter.Seq[ProofStep] {
	best, rate := p.geometry.Separator(), p.run.trainer.Rate
	gamma, radius := p.geometry.Gamma(), p.geometry.R()
	return func(yield func(ProofStep) bool) {
		p.run.eachPlane(func(k int, live Plane) bool {
			root := math.Sqrt(float64(k))
			s := ProofStep{
				K:       k,
				Floor:   float64(k) * rate * gamma,
				Dot:     dense.Dot(best.W, live.W) + float64(best.B*live.B),
				Norm:    dense.NormWith(live.W, live.B),
				Ceiling: root * rate * radius,
			}
			if s.Norm > 0 {
				s.Cos = min(max(s.Dot/s.Norm, -1), 1)
			}
			if gamma > 0 {
				s.CosFloor = root * (gamma / radius)
			}
			return yield(s)
		})
	}
}

// String sets the run's mistakes against the bound, or says why there is none.
func (p *Proof) String() string {
	mistakes := phrase.Count(p.run.Mistakes(), "mistake")
	if failures := p.Failures(); len(failures) > 0 {
		return lines(append([]string{mistakes + "; the theorem does not apply"}, failures...)...)
	}
	g := p.geometry
	return fmt.Sprintf("%s; the theorem allows %s (R %s, γ %s)",
		mistakes, phrase.Whole(g.MaxMistakes()), phrase.Number(g.R()), phrase.Number(g.Gamma()))
}
