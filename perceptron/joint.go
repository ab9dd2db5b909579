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
// It takes every setting but Start and Rule. Threshold applies to the lead of the own class. TiePositive
// gives a tie to the first class in it, and TieNegative to the last.
func (t Trainer) TrainMulticlass(table *data.Table) *Multiclass {
	return t.TrainMulticlassContext(context.Background(), table)
}

// TrainMulticlassContext is TrainMulticlass, but stops between two epochs as [Canceled] once ctx has ended.
func (t Trainer) TrainMulticlassContext(ctx context.Context, table *data.Table) *Multiclass {
	m := &Multiclass{classes: severalClasses(table), tally: tally{keepsAll: true}}
	m.trainer = t.completed(table.Dim())
	m.trainer.mustBeBuiltIn("the multiclass perceptron")
	l := newJointLearner(table, m.trainer)
	m.stop = m.trainer.runEpochs(ctx, table.Len(), l, t.reporting(m.tally.add))
	m.planes, m.trueMistakes = l.planes, l.trueMistakes
	m.average = func() []Plane { return l.averaged(table, m.Epochs()) }
	return m
}

// classIndices returns, for each row, the place of its class among the table's.
func classIndices(table *data.Table) []int {
	place := map[string]int{}
	for c, class := range table.Classes() {
		place[class] = c
	}
	indices := make([]int, 0, table.Len())
	for row := range table.Len() {
		indices = append(indices, place[table.Class(row)])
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

	visits       float64
	trueMistakes int
	watch        func(row, rival int) // if set, sees every update
}

func newJointLearner(table *data.Table, settings Trainer) *jointLearner {
	zero := func(string) Plane { return settings.Start.clone() }
	return &jointLearner{
		points: dense.Of(table.OneVsRest(table.Classes()[0])), class: classIndices(table), settings: settings,
		planes: mapped(table.Classes(), zero), spare: [2]Plane{settings.Start.clone(), settings.Start.clone()},
	}
}

// averaged repeats the learner's finished run, and returns the mean of each class's planes. An update counts
// by the share of all visits after which it was held.
func (l *jointLearner) averaged(table *data.Table, epochs int) []Plane {
	t := l.settings
	t.MaxEpochs = epochs // a canceled run ends where it did
	again := newJointLearner(table, t)
	means := mapped(again.planes, Plane.clone)
	again.watch = func(row, rival int) {
		step := t.Rate * (l.visits - again.visits) / l.visits
		l.move(&means[l.class[row]], step, row)
		l.move(&means[rival], -step, row)
	}
	if epochs > 0 {
		t.runEpochs(context.Background(), table.Len(), again, func(int) {})
	}
	return means
}

func (l *jointLearner) visit(_ int, rows []int) (mistakes int, ok bool) {
	for _, row := range rows {
		rival, y, score, finite := l.judge(row)
		if !finite {
			return mistakes, false
		}
		if l.settings.isMistake(y, score) {
			if !l.update(row, rival) {
				return mistakes, false
			}
			mistakes++
			if y*score <= 0 {
				l.trueMistakes++
			}
		}
		l.visits++
	}
	return mistakes, true
}

func (l *jointLearner) wrong(row int) bool {
	_, y, score, finite := l.judge(row)
	return !finite || l.settings.isMistake(y, score)
}

// judge finds the best of the other classes. It returns the label and the score that a binary perceptron
// would have between that class and the row's own, with the earlier of the two as +1.
func (l *jointLearner) judge(row int) (rival int, y, score float64, finite bool) {
	x, own := l.points.Row(row), l.class[row]
	var ownScore, rivalScore float64
	rival = -1
	for c, plane := range l.planes {
		switch score := plane.Score(x); {
		case !dense.Finite(score):
			return 0, 0, 0, false
		case c == own:
			ownScore = score
		case rival < 0 || score > rivalScore || score == rivalScore && l.settings.Tie == TieNegative:
			rival, rivalScore = c, score
		}
	}
	if own < rival {
		return rival, +1, ownScore - rivalScore, true
	}
	return rival, -1, rivalScore - ownScore, true
}

func (l *jointLearner) update(row, rival int) bool {
	moved, steps := [2]int{l.class[row], rival}, [2]float64{l.settings.Rate, -l.settings.Rate}
	for k, c := range moved {
		next := &l.spare[k]
		copy(next.W, l.planes[c].W)
		next.B = l.planes[c].B
		l.move(next, steps[k], row)
		if !next.isFinite() {
			return false
		}
	}
	for k, c := range moved {
		l.planes[c], l.spare[k] = l.spare[k], l.planes[c]
	}
	if l.watch != nil {
		l.watch(row, rival)
	}
	return true
}

// move adds step times the row's point to a plane.
func (l *jointLearner) move(p *Plane, step float64, row int) {
	dense.AddScaled(p.W, step, l.points.Row(row))
	p.B += float64(step * l.settings.Space.biasStep())
}
