package perceptron

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Summary is the outcome of [Trials]. It keeps a few counts of each run, and trains again for more.
type Summary struct {
	set      *data.Set
	trials   Trials
	outcomes []outcome
	geometry func() *Geometry
}

func newSummary(set *data.Set, trials Trials, outcomes []outcome) *Summary {
	if unfinished := slices.Index(outcomes, outcome{}); unfinished >= 0 {
		outcomes = outcomes[:unfinished]
	}
	return &Summary{set, trials, outcomes, sync.OnceValue(func() *Geometry { return Novikoff(set, trials.Trainer.Space) })}
}

// Len returns the number of runs: Trials.N, or fewer if they were canceled.
func (s *Summary) Len() int { return len(s.outcomes) }

// Geometry returns R, γ and the bound of the set, in the space that the runs trained in.
func (s *Summary) Geometry() *Geometry { return s.geometry() }

// Mistakes returns the number of updates in each run.
func (s *Summary) Mistakes() []int {
	return mapped(s.outcomes, func(o outcome) int { return o.mistakes })
}

// FirstEpoch returns the number of updates in the first epoch of each run.
func (s *Summary) FirstEpoch() []int {
	return mapped(s.outcomes, func(o outcome) int { return o.firstEpoch })
}

// Epochs returns the number of epochs in each run, the last, clean one included.
func (s *Summary) Epochs() []int { return mapped(s.outcomes, func(o outcome) int { return o.epochs }) }

// mapped returns f of each item.
func mapped[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Converged returns how many runs ended on a clean epoch. The others were cut short, and so were their counts.
func (s *Summary) Converged() int {
	converged := 0
	for _, o := range s.outcomes {
		if o.stop == Converged {
			converged++
		}
	}
	return converged
}

// Mean returns the mean of [Summary.Mistakes], or NaN if there is no run.
func (s *Summary) Mean() float64 {
	total := 0.0
	for _, o := range s.outcomes {
		total += float64(o.mistakes)
	}
	return total / float64(s.Len())
}

// Quantile returns the p-quantile of [Summary.Mistakes]: the least for 0, the median for 0.5 and the
// most for 1. Between two runs it interpolates, as numpy.quantile does. It is NaN if there is no run.
func (s *Summary) Quantile(p float64) float64 {
	if !(p >= 0 && p <= 1) {
		panic(fmt.Sprintf("perceptron: no quantile %v; give a number from 0 to 1, such as 0.5 for the median", p))
	}
	return quantile(s.Mistakes(), p)
}

// quantile sorts values.
func quantile(values []int, p float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	place, beyond := math.Modf(p * float64(len(values)-1))
	low, high := values[int(place)], values[min(int(place)+1, len(values)-1)]
	return float64(low) + float64(beyond*float64(high-low))
}

// Run returns run i, counted from 0.
func (s *Summary) Run(i int) *Run {
	if i < 0 || i >= s.Len() {
		panic(fmt.Sprintf("perceptron: no run %d; the summary has %s, counted from 0", i, phrase.Count(s.Len(), "run")))
	}
	return s.trials.trainer(i).Train(s.set)
}

// Worst returns the first of the runs with the most mistakes, or nil if there is no run.
func (s *Summary) Worst() *Run {
	if s.Len() == 0 {
		return nil
	}
	mistakes := s.Mistakes()
	return s.Run(slices.Index(mistakes, slices.Max(mistakes)))
}

// String gives the range and the median of the mistakes, and sets the worst run against the bound.
func (s *Summary) String() string {
	if s.Len() == 0 {
		return "canceled before the first run ended"
	}
	runs := phrase.Count(s.Len(), "run")
	if s.Len() < s.trials.N {
		runs = fmt.Sprintf("canceled after %s of %s", phrase.Whole(float64(s.Len())), phrase.Count(s.trials.N, "run"))
	}
	return lines(
		fmt.Sprintf("%s, %s converged", runs, phrase.Whole(float64(s.Converged()))),
		s.trials.Trainer.updateNoun()+"s: "+describeSpread(s.Mistakes()),
		"in the first epoch: "+describeSpread(s.FirstEpoch()),
		s.describeBound())
}

func describeSpread(counts []int) string {
	return fmt.Sprintf("%s to %s, median %s",
		phrase.Whole(quantile(counts, 0)), phrase.Whole(quantile(counts, 1)), phrase.Number(quantile(counts, 0.5)))
}

func (s *Summary) describeBound() string {
	worst := "the worst run makes " + phrase.Whole(s.Quantile(1))
	switch t, g := s.trials.Trainer, s.Geometry(); {
	case t.Rule != nil:
		return "no bound is claimed for a Rule of your own"
	case len(g.failures(t)) > 0:
		return lines(append([]string{worst + "; Novikoff's bound does not apply, but " + t.guarantee(g, nil, nil).claim()}, g.failures(t)...)...)
	}
	return fmt.Sprintf("%s of the %s that Novikoff's bound allows", worst, phrase.Whole(s.Geometry().MaxMistakes()))
}
