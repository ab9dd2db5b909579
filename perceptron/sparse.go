package perceptron

import (
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// learnerFor returns the learner of a set, and the model that trains it on the rows as they are stored.
func learnerFor(set *data.Set, settings Trainer, watch func(Step) bool) (*learner, model) {
	rows := dense.Sparse(set)
	if rows == nil || settings.Rule != nil { // a Rule is given whole points
		l := newLearner(dense.Of(set), settings)
		if l.watch = watch; watch != nil {
			return l, l
		}
		return l, l.fastest()
	}
	l := newLearner(dense.Points{Y: dense.Labels(set), Dim: rows.Dim}, settings)
	s := &sparseLearner{learner: l, rows: rows}
	if l.watch = watch; watch != nil {
		s.x = make([]float64, rows.Dim)
		copy(l.spare, l.plane.W)
	}
	return l, s
}

// A sparseLearner makes the same run as its learner, bit for bit, but passes over the zeros: they add
// nothing to a score, and change no weight.
type sparseLearner struct {
	*learner
	rows *sparse.Rows
	undo []float64 // room for the weights that an update replaces
	x    []float64 // all zeros between two visits; for the watcher only
}

func (l *sparseLearner) visit(epoch int, rows []int) (mistakes int, ok bool) {
	var dot, nextDot float64
	hasNext := false // whether nextDot is that of this row, under these weights
	for i, row := range rows {
		if hasNext {
			dot, hasNext = nextDot, false
		} else {
			dot, nextDot = l.rows.DotPair(l.plane.W, row, rows[min(i+1, len(rows)-1)])
			hasNext = true
		}
		y, bias := l.points.Y[row], l.plane.B
		score := dot + bias
		if !dense.Finite(score) {
			return mistakes, false
		}
		mistake := l.settings.isMistake(y, score)
		if mistake {
			if !l.update(row, l.settings.Rate*y) {
				return mistakes, false
			}
			mistakes, hasNext = mistakes+1, false
		}
		if l.watch != nil && !l.show(Step{Epoch: epoch, Row: row, Y: y, Score: score, Mistake: mistake, Before: Plane{B: bias}}) {
			return mistakes, false
		}
	}
	return mistakes, true
}

// update is [learner.update] in place.
func (l *sparseLearner) update(row int, step float64) bool {
	columns, values := l.rows.Row(row)
	l.undo = slices.Grow(l.undo, len(columns))
	w, bias := l.plane.W, l.plane.B+float64(step*l.biasStep)
	old, finite := l.undo[:len(columns)], dense.Finite(bias)
	for k, j := range columns {
		old[k] = w[j]
		next := old[k] + float64(step*values[k])
		if w[j] = next; !dense.Finite(next) {
			finite = false
		}
	}
	if finite {
		l.plane.B = bias
		return true
	}
	for k, j := range columns {
		w[j] = old[k]
	}
	return false
}

// show completes a step for the watcher. Between two visits spare is a copy of the weights, so it has those before this one.
func (l *sparseLearner) show(s Step) bool {
	l.rows.AddScaled(l.x, 1, s.Row)
	s.X, s.Before.W, s.After = l.x, l.spare, l.plane
	more := l.watch(s)
	columns, _ := l.rows.Row(s.Row)
	for _, j := range columns {
		l.x[j], l.spare[j] = 0, l.plane.W[j]
	}
	return more
}

func (l *sparseLearner) wrong(row int) bool {
	score := l.rows.Dot(l.plane.W, row) + l.plane.B
	return !dense.Finite(score) || l.settings.isMistake(l.points.Y[row], score)
}

// scores returns the score of each point of the set.
func (p Plane) scores(set *data.Set) []float64 {
	scores, rows := make([]float64, len(dense.Labels(set))), dense.Sparse(set)
	if rows != nil && len(p.W) == rows.Dim && p.isFinite() {
		for i := range scores {
			scores[i] = rows.Dot(p.W, i) + p.B
		}
		return scores
	}
	p.mustFit(set.Dim())
	points := dense.Of(set)
	for i := range scores {
		scores[i] = dense.Dot(p.W, points.Row(i)) + p.B
	}
	return scores
}
