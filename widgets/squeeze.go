package widgets

import (
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// dwarfs is how many times the run the bound must be to need a close-up.
const dwarfs = 5

// Squeeze charts the proof along a run: w*·w and ‖w‖ between the floor kγ and
// the ceiling √k·R, which meet at the bound. Where the bound dwarfs the run, the
// run gets a close-up; [LogScale] shows both in one chart instead.
//
// Where Novikoff's theorem does not apply, it charts the hinge bound of [perceptron.Guarantee].
func Squeeze(proof *perceptron.Proof, options ...Option) *Figure {
	return proofFigure("Squeeze", proof, options, draw.Trace.Squeeze,
		"w*·w stays above the floor and ‖w‖ below the ceiling. As w*·w ≤ ‖w‖, k cannot pass the point where they meet")
}

// Cosine charts the same proof as an angle: cos(w, w*) between the floor √k·γ/R
// and 1, which meet at the bound. It treats a large bound as [Squeeze] does.
func Cosine(proof *perceptron.Proof, options ...Option) *Figure {
	return proofFigure("Cosine", proof, options, draw.Trace.Cosine,
		"The cosine may rise or fall, but stays above a floor that only rises. k cannot pass the point where the floor reaches 1")
}

func proofFigure(name string, proof *perceptron.Proof, options []Option,
	chart func(t draw.Trace, reach float64, log bool) scene.Panel, argument string,
) *Figure {
	need(name, "proof", proof)
	o, trace := settingsOf(options), draw.OfProof(proof)
	reach := trace.Reach()
	if o.limits != nil && o.limits[1] > 0 {
		reach = o.limits[1]
	}
	s := &scene.Scene{Panels: []scene.Panel{chart(trace, reach, o.log)}}
	if run := max(float64(trace.Mistakes()), 1); !o.log && o.limits == nil && reach > dwarfs*run {
		s.Panels = []scene.Panel{chart(trace, run, false), s.Panels[0]}
		s.Panels[0].Title, s.Panels[1].Title = "The run", "Out to the bound"
		s.Panels[0].Aspect, s.Panels[1].Aspect = 1.25, 1.25
	}
	s.Caption = phrase.Sentences(describeProof(proof, trace, argument),
		"This run made "+phrase.Count(trace.Mistakes(), draw.Noun(trace.Trainer))+".")
	return newFigure(name, s, o, trace.Note())
}

// describeProof says which bound a chart shows, and why. argument tells how Novikoff's arises.
func describeProof(proof *perceptron.Proof, trace draw.Trace, argument string) string {
	if proof.Applies() && trace.Geometry.LostInRounding() {
		return argument + ". Here γ is lost in rounding beside R, so the floor is that of some separator, not of the best. " + draw.StreakAdvice
	}
	if proof.Applies() {
		return fmt.Sprintf("%s, at %s.", argument, trace.BoundText())
	}
	causes := phrase.Each(proof.Failures(), func(failure string) string { cause, _, _ := strings.Cut(failure, ":"); return cause })
	opening := "Novikoff's theorem does not apply (" + strings.Join(causes, "; ") + ")"
	g := trace.Guarantee
	if g == nil {
		return opening + ", and no bound is claimed."
	}
	opening += ", so this is the hinge bound, for " + phrase.Count(trace.Trainer.MaxEpochs, "epoch") + "."
	if g.Capped() {
		return opening + " No comparator u proves a bound below the trainer's own limit, " + trace.BoundText() + "."
	}
	if !trace.Indebted() {
		return opening + " The floor rises along a comparator u, to which no point is in debt. It meets the ceiling at " + trace.BoundText() + "."
	}
	return opening + " The floor rises along a comparator u, less what each update's point owes. " +
		"With all debts paid, it still meets the ceiling, at " + trace.BoundText() + "."
}
