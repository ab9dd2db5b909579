package perceptron

import "github.com/novikoff/novikoff/internal/base/dense"

// visit is the perceptron. It looks at the given rows in turn, and at each mistake moves the plane:
//
//	if y·(w·x + b) ≤ 0:  w ← w + ηyx,  b ← b + ηy
//
// It reports false if it must end early: a number overflowed, or the watcher has seen enough.
func (l *learner) visit(epoch int, rows []int) (mistakes int, ok bool) {
	for _, row := range rows {
		x, y := l.points.Row(row), l.points.Y[row]
		before := l.plane

		score := dense.Dot(before.W, x) + before.B
		if !dense.Finite(score) {
			return mistakes, false
		}
		mistake := l.settings.isMistake(y, score)
		if mistake {
			if l.settings.Rule != nil {
				l.plane = l.followRule(epoch, row)
			} else if !l.update(x, l.settings.Rate*y) {
				return mistakes, false
			}
			mistakes++
		}

		if l.watch != nil && !l.watch(Step{
			Epoch: epoch, Row: row, X: x, Y: y, Score: score, Mistake: mistake, Before: before, After: l.plane,
		}) {
			return mistakes, false
		}
	}
	return mistakes, true
}

// update adds step·x to w and step·x₀² to b. If that would overflow it changes nothing, and reports false.
func (l *learner) update(x []float64, step float64) bool {
	next := Plane{W: l.spare, B: l.plane.B + float64(step*l.biasStep)}
	for j, w := range l.plane.W {
		next.W[j] = w + float64(step*x[j]) // the conversion forbids a fused multiply-add
	}
	if !next.isFinite() {
		return false
	}
	l.plane, l.spare = next, l.plane.W
	return true
}

// wrong reports whether a visit to the row would not pass cleanly.
func (l *learner) wrong(row int) bool {
	score := l.plane.Score(l.points.Row(row))
	return !dense.Finite(score) || l.settings.isMistake(l.points.Y[row], score)
}

// A learner is a perceptron in training.
type learner struct {
	points   dense.Points
	settings Trainer
	biasStep float64 // x₀²: 1 by default, or 0 through the origin
	plane    Plane
	spare    []float64       // takes turns with plane.W, so that an update allocates nothing
	watch    func(Step) bool // if set, sees every visit; the step's slices are only lent
}

func newLearner(points dense.Points, settings Trainer) *learner {
	return &learner{
		points: points, settings: settings, biasStep: settings.Space.biasStep(),
		plane: settings.Start.clone(), spare: make([]float64, points.Dim),
	}
}
