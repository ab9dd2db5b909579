package explorer

import (
	"context"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
)

// Budgets of training, in visits to points of two features. Work is counted and
// not timed, so that every machine shows the same numbers.
const (
	visitsInGesture = 30_000
	// visitsWithNoEnd is for a gesture on points that no line separates. Their run cannot finish, and the hinge bound needs the time.
	visitsWithNoEnd = 5000
	visitsAtRest    = 1_000_000
	// visitsPerMistake is the price of a mistake, which the proof must follow too.
	visitsPerMistake = 20
	// fewestEpochs are run whatever they cost. Easy data needs no more.
	fewestEpochs = 3
	// mostRandomMistakePoints bounds one epoch of RandomMistake, which cannot be
	// interrupted and may scan all the points for each of its picks.
	mostRandomMistakePoints = 2000
)

// Efforts of the search for the worst order. The one at rest finishes on the iris petals.
const (
	effortInGesture = 0.001
	effortAtRest    = 0.05
)

// mostPointsSolvedInDrag is the largest set whose best comparator is found at each move of a point.
// In a larger one that takes a quarter of the frame, and one point hardly moves it.
const mostPointsSolvedInDrag = 300

// An analysis is all that the library says of one state.
type analysis struct {
	trainer  perceptron.Trainer    // the reader's, before any cap
	worst    *perceptron.WorstCase // if that order is chosen
	run      *perceptron.Run
	proof    *perceptron.Proof
	geometry *perceptron.Geometry
	cloud    *draw.Cloud
	trace    draw.Trace
	capped   bool // the budget, not the trainer's own limit, ended the run
	hurried  bool // the budget of a gesture cut the run or the search short
	kept     bool // the comparator is that from before this drag
}

// analyze is given the analysis from before this change, if any. In a gesture, most of that still holds.
func analyze(s state, before *analysis, inGesture, dragging bool) *analysis {
	budget, effort := visitsAtRest, effortAtRest
	if inGesture {
		budget, effort = visitsInGesture, effortInGesture
	}
	if inGesture && before.geometry.Verdict() == perceptron.NotSeparable {
		budget = visitsWithNoEnd
	}
	a := &analysis{}
	if s.settings.Order == worstOrder {
		// Without a separator no order ends, and the given one stands for all.
		if a.worst = perceptron.WorstOrderWithin(s.set, s.settings.space(), effort); !math.IsInf(a.worst.AtMost(), 1) {
			s.settings.Order, s.settings.Rows = explicit, a.worst.Rows()
			if most := budget / visitsPerMistake; a.worst.Mistakes() > most {
				s.settings.Rows, s.settings.MaxEpochs = s.settings.Rows[:most], 1
			}
		}
	}
	a.trainer = s.settings.trainer(s.set)
	epochs := s.affordableEpochs(budget)
	a.run = trainFor(epochs, a.trainer, s.set)
	a.proof = a.run.Proof()
	if a.kept = dragging && before.comparatorServes(s.set); a.kept {
		a.proof = a.proof.WithComparator(before.trace.Guarantee.Comparator())
	}
	a.geometry = a.proof.Geometry()
	a.cloud, a.trace = draw.OfSet(s.set), draw.OfProof(a.proof)
	a.cloud.Keep(append(slices.Clip(s.touched), draw.FarthestRow(a.cloud.Points)))
	a.capped = a.run.Stop() == perceptron.Canceled
	a.hurried = a.capped && epochs < s.affordableEpochs(visitsAtRest) || inGesture && a.worst != nil && !a.worst.Exact()
	return a
}

func (a *analysis) comparatorServes(moved *data.Set) bool {
	return moved.Len() > mostPointsSolvedInDrag && moved.Dim() == a.run.Set().Dim() && a.trace.Guarantee != nil && a.trace.HasFloor()
}

// trainFor cancels training after some epochs. With a lower MaxEpochs instead, the hinge bound would not be that of the reader's trainer.
func trainFor(epochs int, trainer perceptron.Trainer, set *data.Set) *perceptron.Run {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	trainer.Progress = func(epoch, _ int) {
		if epoch == epochs {
			cancel()
		}
	}
	return trainer.TrainContext(ctx, set)
}

func (s state) affordableEpochs(budget int) int {
	visits := s.set.Len()
	switch s.settings.Order {
	case explicit:
		visits = len(s.settings.Rows)
	case randomMistake:
		visits *= max(visits/8, 1)
	}
	// An epoch has a cost of its own, and so has each further feature.
	const overhead = 8
	cost := (visits + overhead) * max(s.set.Dim()+6, 8) / 8
	return min(s.settings.MaxEpochs, max(budget/cost, fewestEpochs))
}

// A moment is the run after k mistakes.
type moment struct {
	k      int
	plane  perceptron.Plane
	update *perceptron.Step // the one that led here; nil at the start and when the whole run is shown
}

// wholeRun stands for the end of the run, however long that is.
const wholeRun = -1

func (a *analysis) at(k int) moment {
	switch k {
	case wholeRun:
		return moment{k: a.run.Mistakes(), plane: a.run.Last()}
	case 0:
		return moment{plane: a.run.Trainer().Start}
	}
	for step := range a.run.Updates() {
		if step.K == k {
			return moment{k: k, plane: step.After, update: &step}
		}
	}
	return a.at(wholeRun)
}
