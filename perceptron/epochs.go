package perceptron

import "context"

// A model is anything that learns by correcting its mistakes. All share the orders and the stopping rules.
type model interface {
	// visit looks at the rows in turn, updating at each mistake. It reports false if it could not finish.
	visit(epoch int, rows []int) (mistakes int, ok bool)
	// wrong reports whether a visit to the row would now be a mistake.
	wrong(row int) bool
}

// runEpochs trains m on n points, tells record the mistakes of each epoch, and returns why it stopped.
// The trainer's defaults must have been filled in.
func (t Trainer) runEpochs(ctx context.Context, n int, m model, record func(mistakes int)) Stop {
	var limited *rationed
	if t.MaxUpdates > 0 {
		limited = &rationed{m, t.MaxUpdates}
		m = limited
	}
	pass := t.Order.passes(n, m)
	done := ctx.Done()
	for epoch := 1; ; epoch++ {
		select {
		case <-done:
			return Canceled
		default:
		}
		mistakes, ok := pass(epoch)
		record(mistakes)
		last := epoch == t.MaxEpochs
		switch {
		case limited != nil && limited.left == 0:
			return UpdateLimit
		case !ok:
			return Overflow
		case mistakes == 0 && (last || !t.KeepGoing):
			if t.Order.kind == explicit && len(wrongRows(nil, n, m)) > 0 {
				return Stalled
			}
			return Converged
		case last:
			return EpochLimit
		}
	}
}

// A rationed model stops as soon as it has made its last update.
type rationed struct {
	model
	left int
}

func (r *rationed) visit(epoch int, rows []int) (mistakes int, ok bool) {
	for ok = true; ok && len(rows) > 0; {
		safe := min(r.left, len(rows)) // a visit makes at most one update
		made, finished := r.model.visit(epoch, rows[:safe])
		mistakes, r.left, rows = mistakes+made, r.left-made, rows[safe:]
		ok = finished && r.left > 0
	}
	return mistakes, ok
}

func wrongRows(into []int, n int, m model) []int {
	for row := range n {
		if m.wrong(row) {
			into = append(into, row)
		}
	}
	return into
}

// A tally counts epochs and mistakes. A run that can be replayed keeps the count of each early
// epoch only, so that its size is bounded however long it is.
type tally struct {
	epochs, mistakes int
	perEpoch         []int
	keepsAll         bool // for the forms of training that are not replayed
}

const epochsKept = 1024

func (t *tally) add(mistakes int) {
	t.epochs++
	t.mistakes += mistakes
	if t.keepsAll || t.epochs <= epochsKept {
		t.perEpoch = append(t.perEpoch, mistakes)
	}
}
