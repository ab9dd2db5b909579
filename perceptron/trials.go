package perceptron

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
)

// Trials describes many runs on one set that differ only in their random order. They use all
// cores, unless the trainer has a Rule, and give the same result on any number of them.
type Trials struct {
	// N is the number of runs. The default is 1000, and the most is 10 million.
	N int
	// Seed picks the orders: run i, counted from 0, adds 1,000,000·Seed + i to the seed of the trainer's order.
	Seed int
	// Trainer holds the settings of every run. Its Order may be Reshuffled, ShuffledOnce, NumPy or RandomMistake;
	// if it is left out, it is Reshuffled(0).
	Trainer Trainer
	// Progress, if set, is told how many runs are done, up to 100 times and never twice at once.
	Progress func(done, total int)

	_ struct{} // forces keyed fields, so that adding a setting breaks nobody
}

const (
	defaultTrials = 1000
	mostTrials    = 10_000_000 // 320 MB of outcomes
	seedsApart    = 1_000_000
)

// Run makes the runs and summarises them.
func (t Trials) Run(set *data.Set) *Summary { return t.RunContext(context.Background(), set) }

// RunContext is Run, but stops once ctx has ended. The summary then holds the runs before the first
// unfinished one, so that it does not favour short runs by leaving out long ones in between.
func (t Trials) RunContext(ctx context.Context, set *data.Set) *Summary {
	dense.Labels(set) // an empty set must panic here, and not in a worker
	t = t.completed(set.Dim())
	outcomes := make([]outcome, t.N)
	report := t.reporter()
	cores := min(runtime.GOMAXPROCS(0), t.N)
	if t.Trainer.Rule != nil {
		cores = 1 // a Rule need not be safe for concurrent use, and its panics must reach the caller
	}
	batch := int64(min(max(t.N/(100*cores), 1), 32)) // short runs would otherwise queue for the counter

	var taken atomic.Int64
	work := func() {
		for ctx.Err() == nil {
			first := int(taken.Add(batch) - batch)
			if first >= t.N {
				return
			}
			report(t.fill(ctx, set, first, outcomes[first:min(first+int(batch), t.N)]))
		}
	}
	var workers sync.WaitGroup
	for range cores - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return newSummary(set, t, outcomes)
}

// An outcome is what a summary keeps of one run. It is zero for a run that did not finish.
type outcome struct {
	stop                         Stop
	mistakes, firstEpoch, epochs int
}

func (o *outcome) add(mistakes int) {
	if o.epochs++; o.epochs == 1 {
		o.firstEpoch = mistakes
	}
	o.mistakes += mistakes
}

// fill makes the runs from first on, and returns how many it finished.
func (t Trials) fill(ctx context.Context, set *data.Set, first int, outcomes []outcome) int {
	for i := range outcomes {
		var o outcome
		trainer := t.trainer(first + i)
		_, m := learnerFor(set, trainer, nil)
		if o.stop = trainer.runEpochs(ctx, set.Len(), m, o.add); o.stop == Canceled {
			return i
		}
		outcomes[i] = o
	}
	return len(outcomes)
}

// trainer returns the settings of run i.
func (t Trials) trainer(i int) Trainer {
	trainer := t.Trainer
	trainer.Order.seed += seedsApart*t.Seed + i
	if trainer.Order.kind == numPy {
		trainer.Order.seed = int(uint32(trainer.Order.seed))
	}
	return trainer
}

// reporter returns a function that adds finished runs to the count, and tells Progress of each new percent.
func (t Trials) reporter() func(finished int) {
	if t.Progress == nil {
		return func(int) {}
	}
	var turn sync.Mutex
	done := 0
	return func(finished int) {
		turn.Lock()
		defer turn.Unlock()
		before := 100 * done / t.N
		if done += finished; 100*done/t.N > before {
			t.Progress(done, t.N)
		}
	}
}

func (t Trials) completed(dim int) Trials {
	if t.N < 0 {
		panic(fmt.Sprintf("perceptron: Trials.N is %d; give a positive number, or leave it out for %d", t.N, defaultTrials))
	}
	if t.N > mostTrials {
		panic(fmt.Sprintf("perceptron: Trials.N is %d, over the limit of 10 million runs; ask for fewer", t.N))
	}
	switch t.Trainer.Order.kind {
	case explicit:
		panic("perceptron: trials in an Explicit order would all be the same; leave Order out, or use ShuffledOnce, NumPy or RandomMistake")
	case asGiven:
		t.Trainer.Order = Reshuffled(0)
	}
	t.N, t.Trainer = cmp.Or(t.N, defaultTrials), t.Trainer.completed(dim)
	t.Trainer.Progress = nil
	return t
}
