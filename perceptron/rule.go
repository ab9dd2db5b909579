package perceptron

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// followRule returns the plane that the trainer's Rule makes of the learner's, at a row that calls for an update.
func (l *learner) followRule(epoch, row int) Plane {
	x, y := l.points.Row(row), l.points.Y[row]
	next := l.settings.Rule(l.plane.clone(), slices.Clone(x), y)
	var fault string
	switch {
	case len(next.W) != len(x):
		fault = fmt.Sprintf("%s, but the points have %s; return one weight for each, and the bias as B",
			phrase.Count(len(next.W), "weight"), phrase.Count(len(x), "feature"))
	case !next.isFinite():
		fault = fmt.Sprintf("%v; return finite numbers, and look for a division by zero or weights that grow without limit", next)
	case l.biasStep == 0 && next.B != 0:
		fault = fmt.Sprintf("the bias %v, but ThroughOrigin has none; leave B at 0, or use Augmented", next.B)
	default:
		return next.clone() // the Rule may keep its slice and use it again
	}
	panic(fmt.Sprintf("perceptron: in epoch %d, at row %d (x = %s, y = %+g), Rule returned %s", epoch, row, phrase.Vector(x, 6), y, fault))
}

// mustRepeat panics if a replay ended on another plane than the run did, which only a Rule can cause.
func (r *Run) mustRepeat(end Plane) {
	if end.B != r.last.B || !slices.Equal(end.W, r.last.W) {
		panic("perceptron: the run cannot be replayed, because its Rule gave other planes the second time; " +
			"make the Rule depend on its arguments alone, with no counter or random numbers")
	}
}
