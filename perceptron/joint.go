package perceptron

import (
	"context"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
)

// TrainMulticlass runs the multiclass perceptron, which trains the planes of all classes together.
// A visit is a mistake when the point's own class does not outscore the best of the others; ηx is then
// added to the plane of the one and taken from that of the other.
//
// It takes every setting but Start. Threshold applies to the lead of the own class. TiePositive
// gives a tie to the first class in it, and TieNegative to the last.
func (t Trainer) TrainMulticlass(table *data.Table) *Multiclass {
	return t.TrainMulticlassContext(context.Background(), table)
}

// TrainMulticlassContext is TrainMulticlass, but stops between two epochs as [Canceled] once ctx has ended.
func (t Trainer) TrainMulticlassContext(ctx context.Context, table *data.Table) *Multiclass {
	m := &Multiclass{classes: severalClasses(table), tally: tally{keepsAll: true}}
	if t = t.completed(table.Dim()); !t.Start.isZero() {
		panic("perceptron: the multiclass perceptron begins with every plane at 0 and has no Start; leave it out")
	}
	l := &jointLearner{
		points: dense.Of(table.OneVsRest(m.classes[0])), class: classIndices(table), settings: t,
		spare: [2]Plane{t.Start.clone(), t.Start.clone()},
	}
	for range m.classes {
		l.planes = append(l.planes, t.Start.clone())
	}
	m.stop = t.runEpochs(ctx, table.Len(), l, t.reporting(m.tally.add))
	m.planes = l.planes
	return m
}

// classIndices returns, for each row, the place of its class among the table's.
func classIndices(table *data.Table) []int {
	place := map[string]int{}
	for c, class := range table.Classes() {
		place[class] = c
	}
	indices := make([]int, 0, table.Len())
	for _, class := range table.All() {
		indices = append(indices, place[class])
	}
	return indices
}

// A jointLearner is a multiclass perceptron in training.
type jointLearner struct {
	points   dense.Points // its labels are not used
	class    []int
	settings Trainer
	planes   []Plane
	spare    [2]Plane // where an update is tried, so that an overflow changes nothing
}

func (l *jointLearner) visit(_ int, rows []int) (mistakes int, ok bool) {
	for _, row := range rows {
		rival, mistake, finite := l.judge(row)
		if !finite || mistake && !l.update(row, rival) {
			return mistakes, false
		}
		if mistake {
			mistakes++
		}
	}
	return mistakes, true
}

func (l *jointLearner) wrong(row int) bool {
	_, mistake, finite := l.judge(row)
	return mistake || !finite
}

// judge finds the best of the other classes, and plays the row's own against it as a binary perceptron
// would, with the earlier of the two as +1.
func (l *jointLearner) judge(row int) (rival int, mistake, finite bool) {
	x, own := l.points.Row(row), l.class[row]
	var ownScore, rivalScore float64
	rival = -1
	for c, plane := range l.planes {
		switch score := plane.Score(x); {
		case !dense.Finite(score):
			return 0, false, false
		case c == own:
			ownScore = score
		case rival < 0 || score > rivalScore || score == rivalScore && l.settings.Tie == TieNegative:
			rival, rivalScore = c, score
		}
	}
	if own < rival {
		return rival, l.settings.isMistake(+1, ownScore-rivalScore), true
	}
	return rival, l.settings.isMistake(-1, rivalScore-ownScore), true
}

func (l *jointLearner) update(row, rival int) bool {
	moved, steps := [2]int{l.class[row], rival}, [2]float64{l.settings.Rate, -l.settings.Rate}
	for k, c := range moved {
		next := &l.spare[k]
		copy(next.W, l.planes[c].W)
		dense.AddScaled(next.W, steps[k], l.points.Row(row))
		next.B = l.planes[c].B + float64(steps[k]*l.settings.Space.x0())
		if !dense.Finite(next.B) || !dense.Finite(dense.MaxAbs(next.W)) {
			return false
		}
	}
	for k, c := range moved {
		l.planes[c], l.spare[k] = l.spare[k], l.planes[c]
	}
	return true
}
