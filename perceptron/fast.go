package perceptron

import "github.com/novikoff/novikoff/perceptron/internal/fast"

// A fastLearner makes the same run as its learner, bit for bit. It leaves the clear visits to package
// fast, and every tie, near tie and overflow to the learner. It has no watcher.
type fastLearner struct {
	*learner
	saved []float64 // the weights at the start of a visit
}

// fastest returns the quickest model that makes the learner's run, and leaves its plane in the learner.
func (l *learner) fastest() model {
	if l.settings.Rule != nil {
		return l
	}
	return &fastLearner{l, make([]float64, l.points.Dim)}
}

func (l *fastLearner) visit(epoch int, rows []int) (mistakes int, ok bool) {
	if len(rows) == 1 {
		return l.learner.visit(epoch, rows)
	}
	copy(l.saved, l.plane.W)
	savedBias := l.plane.B
	if mistakes, ok = l.hurry(epoch, rows); ok && l.plane.isFinite() {
		return mistakes, true
	}
	// Something overflowed. Only the textbook loop stops on the last finite weights.
	copy(l.plane.W, l.saved)
	l.plane.B = savedBias
	return l.learner.visit(epoch, rows)
}

func (l *fastLearner) hurry(epoch int, rows []int) (mistakes int, ok bool) {
	state := fast.State{Rate: l.settings.Rate, BiasStep: l.biasStep, Threshold: l.settings.Threshold}
	for {
		state.W, state.B = l.plane.W, l.plane.B
		rows = rows[state.Visit(l.points, rows):]
		if l.plane.B = state.B; len(rows) == 0 {
			return state.Mistakes, true
		}
		made, ok := l.learner.visit(epoch, rows[:1])
		if !ok {
			return 0, false
		}
		state.Mistakes, rows = state.Mistakes+made, rows[1:]
	}
}
