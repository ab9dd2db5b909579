package perceptron

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	places "github.com/novikoff/novikoff/internal/base/tally"
)

// A Run is the outcome of training. It stores no trace: its iterators and read-outs train again,
// which gives the same steps, so a run of millions of mistakes is as small as a run of four.
type Run struct {
	set     *data.Set
	trainer Trainer
	stop    Stop
	tally   tally
	last    Plane
}

// Set returns the points that the run trained on.
func (r *Run) Set() *data.Set { return r.set }

// Trainer returns the run's settings, with the defaults filled in.
func (r *Run) Trainer() Trainer { return r.trainer.copied() }

func (t Trainer) copied() Trainer {
	t.Start = t.Start.clone()
	return t
}

// Stop returns why training ended.
func (r *Run) Stop() Stop { return r.stop }

// Epochs returns the number of passes over the points, the last, clean one included.
func (r *Run) Epochs() int { return r.tally.epochs }

// Mistakes returns the number of updates. With a Threshold, see also [Run.TrueMistakes].
func (r *Run) Mistakes() int { return r.tally.mistakes }

// TrueMistakes returns the number of updates on points that were wrong, with y·score ≤ 0. It is less
// than Mistakes only with a Threshold, which also updates on points that are right but near the plane.
func (r *Run) TrueMistakes() int {
	if r.trainer.Threshold == 0 {
		return r.Mistakes()
	}
	wrong := 0
	r.replay(func(s Step) bool {
		if s.Y*s.Score <= 0 {
			wrong++
		}
		return true
	})
	return wrong
}

// MistakesPerEpoch returns the number of updates in each epoch. That is not the training error,
// since the plane moves during an epoch: see [Plane.Errors].
func (r *Run) MistakesPerEpoch() []int {
	if r.Epochs() <= epochsKept {
		return slices.Clone(r.tally.perEpoch)
	}
	counts := make([]int, 0, r.Epochs())
	r.retrain(nil, func(mistakes int) { counts = append(counts, mistakes) })
	return counts
}

// Last returns the plane that training ended on.
func (r *Run) Last() Plane { return r.last.clone() }

// Geometry returns R, γ and the bound of the set, in the space that the run trained in. See [Novikoff].
func (r *Run) Geometry() *Geometry { return Novikoff(r.set, r.trainer.Space) }

// String says how the run ended, as in "converged after 3 epochs, 4 mistakes". If it
// converged with a point on the line, it says that too.
func (r *Run) String() string {
	ending := r.tally.describe(r.stop, r.trainer, r.TrueMistakes())
	if r.stop == Converged {
		if onLine := places.OfSet(r.set, r.last.W, r.last.B, 0).OnLine(); onLine != "" {
			return ending + "; " + onLine
		}
	}
	return ending
}

func (t tally) describe(stop Stop, settings Trainer, trueMistakes int) string {
	epochs, mistakes := phrase.Count(t.epochs, "epoch"), phrase.Count(t.mistakes, settings.updateNoun())
	share := ""
	if settings.Threshold > 0 {
		share = " (" + phrase.Count(trueMistakes, "mistake") + ")"
	}
	mistakes += share
	switch stop {
	case EpochLimit:
		return fmt.Sprintf("stopped at the limit of %s, %s", epochs, mistakes)
	case UpdateLimit:
		return fmt.Sprintf("stopped at the limit of %s, in epoch %d", phrase.Count(t.mistakes, "update")+share, t.epochs)
	case Overflow:
		return fmt.Sprintf("overflowed in epoch %d, after %s; scale the data or the rate down", t.epochs, mistakes)
	case Stalled:
		return fmt.Sprintf("stalled after %s, %s; the order leaves out a point that is still wrong", epochs, mistakes)
	}
	return fmt.Sprintf("%v after %s, %s", stop, epochs, mistakes)
}

// A Step is one visit to one point. Its slices are its own.
type Step struct {
	K       int       // updates so far, this visit's included
	Epoch   int       // counted from 1
	Row     int       // the point's index in the set, counted from 0
	X       []float64 // the point
	Y       float64   // its label
	Score   float64   // w·x + b before the visit
	Mistake bool      // whether the visit made an update
	Before  Plane
	After   Plane // equal to Before unless Mistake
}

// String tells the step in one line.
func (s Step) String() string {
	visit := fmt.Sprintf("epoch %d, row %d: x = %s, y = %+g, score %s",
		s.Epoch, s.Row, phrase.Vector(s.X, 6), s.Y, phrase.Digits(s.Score, 6))
	switch {
	case !s.Mistake:
		return visit + ": right"
	case s.Y*s.Score > 0:
		return fmt.Sprintf("%s: right, but within the threshold: update %d → %v", visit, s.K, s.After)
	}
	return fmt.Sprintf("%s: mistake %d → %v", visit, s.K, s.After)
}

// owned copies the slices that the learner lent.
func (s Step) owned() Step {
	d := len(s.X)
	all := slices.Concat(s.X, s.Before.W, s.After.W)
	s.X, s.Before.W, s.After.W = all[:d:d], all[d:2*d:2*d], all[2*d:3*d:3*d]
	return s
}

// Steps yields every visit, right or wrong.
func (r *Run) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		r.replay(func(s Step) bool { return yield(s.owned()) })
	}
}

// Updates yields the visits that were mistakes.
func (r *Run) Updates() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		r.replay(func(s Step) bool { return !s.Mistake || yield(s.owned()) })
	}
}

// replay yields every visit, with slices that are valid only until the next one.
func (r *Run) replay(yield func(Step) bool) {
	k := 0
	r.retrain(func(s Step) bool {
		if s.Mistake {
			k++
		}
		s.K = k
		return yield(s)
	}, func(int) {})
}

// eachPlane lends the start and then the plane after each mistake k.
func (r *Run) eachPlane(yield func(k int, live Plane) bool) {
	if yield(0, r.trainer.Start) {
		r.replay(func(s Step) bool { return !s.Mistake || yield(s.K, s.After) })
	}
}

func (r *Run) retrain(watch func(Step) bool, record func(mistakes int)) {
	if r.Epochs() == 0 {
		return
	}
	t := r.trainer
	t.MaxEpochs = r.Epochs() // a canceled run ends where it did
	watched := true          // until the watcher has seen enough
	var noting func(Step) bool
	if watch != nil {
		noting = func(s Step) bool { watched = watch(s); return watched }
	}
	l, m := learnerFor(r.set, t, noting)
	t.runEpochs(context.Background(), r.set.Len(), m, record)
	if watched && t.Rule != nil {
		r.mustRepeat(l.plane)
	}
}
