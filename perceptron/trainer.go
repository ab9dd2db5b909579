package perceptron

import (
	"cmp"
	"context"
	"fmt"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Trainer holds the settings of the algorithm. The zero Trainer is the textbook perceptron:
// start at w = 0, visit the points in order, and when y·(w·x + b) ≤ 0 set w ← w + ηyx and b ← b + ηy.
// Name the fields that you set, as in Trainer{MaxEpochs: 50}; more may be added.
type Trainer struct {
	// Space is Augmented (the default), ThroughOrigin for no bias, or AugmentedBy(x0).
	Space Space
	// Order is the order of the visits. The default is AsGiven.
	Order Order
	// Tie is the rule for a score of exactly zero. The default is TieIsMistake.
	Tie Tie
	// Rate is the step size η. The default is 1. The rule η(y − ŷ)x is this one with η doubled.
	Rate float64
	// Start is the plane to begin from. The default is w = 0, b = 0.
	Start Plane
	// MaxEpochs is the most passes over the points. The default is 1000.
	MaxEpochs int
	// MaxUpdates, if positive, ends training right after that many updates, even within an epoch.
	// If MaxEpochs is left out, it is then large enough not to end training first.
	MaxUpdates int
	// Threshold, if positive, makes this the margin perceptron: it updates whenever
	// y·score ≤ Threshold, whatever the tie rule, and so also on some points that are right.
	Threshold float64
	// Rule, if set, replaces the update, and with it Rate. It is given copies of the plane and of the point
	// that calls for an update, and returns the next plane. Its result must depend on its arguments alone,
	// because a [Run] trains again to replay its steps. No bound is claimed for a Rule.
	Rule func(p Plane, x []float64, y float64) Plane
	// KeepGoing runs all MaxEpochs even after a clean epoch, which changes the averaged and voted read-outs.
	KeepGoing bool
	// Progress, if set, is told the number of each epoch as it ends, and the mistakes made in it.
	// Replays and [Trials] do not call it.
	Progress func(epoch, mistakes int)

	_ struct{} // forces keyed fields, so that adding a setting breaks nobody
}

const defaultMaxEpochs = 1000

// Train runs the textbook perceptron on the set: it is Trainer{}.Train(set).
func Train(set *data.Set) *Run { return Trainer{}.Train(set) }

// Train runs the perceptron on the set until an epoch is clean or a limit is reached.
func (t Trainer) Train(set *data.Set) *Run { return t.TrainContext(context.Background(), set) }

// TrainContext is Train, but stops between two epochs as [Canceled] once ctx has ended.
func (t Trainer) TrainContext(ctx context.Context, set *data.Set) *Run {
	n := len(dense.Labels(set))
	run := &Run{set: set, trainer: t.completed(set.Dim())}
	run.trainer.Progress = nil // the settings of a run serve to replay it
	run.tally.perEpoch = make([]int, 0, min(run.trainer.MaxEpochs, epochsKept))
	l, m := learnerFor(set, run.trainer, nil)
	run.stop = run.trainer.runEpochs(ctx, n, m, t.reporting(run.tally.add))
	run.last = l.plane
	return run
}

// reporting returns record, extended to tell Progress of each epoch.
func (t Trainer) reporting(record func(mistakes int)) func(mistakes int) {
	if t.Progress == nil {
		return record
	}
	epoch := 0
	return func(mistakes int) {
		epoch++
		record(mistakes)
		t.Progress(epoch, mistakes)
	}
}

// completed checks the settings and fills in their defaults.
func (t Trainer) completed(dim int) Trainer {
	switch {
	case t.Rate < 0 || !dense.Finite(t.Rate):
		panic(fmt.Sprintf("perceptron: Rate is %v; give a positive number, or leave it out for 1", t.Rate))
	case t.Threshold < 0 || !dense.Finite(t.Threshold):
		panic(fmt.Sprintf("perceptron: Threshold is %v; give a positive number, or leave it out", t.Threshold))
	case t.MaxEpochs < 0:
		panic(fmt.Sprintf("perceptron: MaxEpochs is %d; give a positive number, or leave it out for %d",
			t.MaxEpochs, defaultMaxEpochs))
	case t.MaxUpdates < 0:
		panic(fmt.Sprintf("perceptron: MaxUpdates is %d; give a positive number, or leave it out for no limit", t.MaxUpdates))
	case t.Tie < TieIsMistake || t.Tie > TieNegative:
		panic(fmt.Sprintf("perceptron: no %v; use TieIsMistake, TiePositive or TieNegative", t.Tie))
	}
	t.Rate = cmp.Or(t.Rate, 1)
	t.MaxEpochs = cmp.Or(t.MaxEpochs, max(defaultMaxEpochs, t.MaxUpdates))
	t.Start = t.checkedStart(dim)
	return t
}

func (t Trainer) checkedStart(dim int) Plane {
	start := t.Start.clone()
	if len(start.W) == 0 {
		start.W = make([]float64, dim)
	}
	switch {
	case len(start.W) != dim:
		panic(fmt.Sprintf("perceptron: Start has %s but the points have %s; give one weight for each, and the bias as B",
			phrase.Count(len(start.W), "weight"), phrase.Count(dim, "feature")))
	case !start.isFinite():
		panic(fmt.Sprintf("perceptron: Start is %v; give finite weights", start))
	case t.Space.X0() == 0 && start.B != 0:
		panic(fmt.Sprintf("perceptron: Start has the bias %v, but ThroughOrigin has none; leave B out, or use Augmented", start.B))
	}
	return start
}

// isMistake reports whether a point with the label y and this score calls for an update.
func (t *Trainer) isMistake(y, score float64) bool {
	if score == 0 && t.Threshold == 0 {
		return t.Tie == TieIsMistake || (t.Tie == TiePositive) != (y > 0)
	}
	return y*score <= t.Threshold
}

// mustBeBuiltIn panics if a form of training that has its own start and update is given others.
func (t Trainer) mustBeBuiltIn(form string) {
	switch {
	case !t.Start.isZero():
		panic("perceptron: " + form + " begins at 0 and has no Start; leave it out")
	case t.Rule != nil:
		panic("perceptron: " + form + " has its own update and takes no Rule; leave it out, or use Train or TrainOneVsRest")
	}
}

// updateNoun is what a printed result calls the updates. With a threshold they are not all mistakes.
func (t Trainer) updateNoun() string {
	if t.Threshold > 0 {
		return "update"
	}
	return "mistake"
}
