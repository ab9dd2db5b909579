package perceptron

import (
	"context"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A Multiclass has one plane for each class, and predicts the class whose plane scores highest.
// It comes from [Trainer.TrainOneVsRest] or [Trainer.TrainMulticlass].
type Multiclass struct {
	classes []string
	planes  []Plane
	runs    []*Run // for one-vs-rest
	stop    Stop
	tally   tally

	trainer      Trainer
	trueMistakes int
	average      func() []Plane // trains again
	isAverage    bool           // whether planes are the average
}

// TrainOneVsRest trains one perceptron for each class, against all the others.
func (t Trainer) TrainOneVsRest(table *data.Table) *Multiclass {
	return t.TrainOneVsRestContext(context.Background(), table)
}

// TrainOneVsRestContext is TrainOneVsRest, but stops between two epochs as [Canceled] once ctx has ended.
func (t Trainer) TrainOneVsRestContext(ctx context.Context, table *data.Table) *Multiclass {
	m := &Multiclass{classes: severalClasses(table), stop: Converged, trainer: t.completed(table.Dim())}
	m.average = func() []Plane { return mapped(m.runs, (*Run).Averaged) }
	for _, class := range m.classes {
		run := t.TrainContext(ctx, table.OneVsRest(class))
		m.runs, m.planes = append(m.runs, run), append(m.planes, run.Last())
		m.tally.epochs, m.tally.mistakes = max(m.tally.epochs, run.Epochs()), m.tally.mistakes+run.Mistakes()
		if m.stop == Converged || run.Stop() == Canceled {
			m.stop = run.Stop()
		}
	}
	return m
}

func severalClasses(table *data.Table) []string {
	if table == nil || table.Len() == 0 {
		panic("perceptron: the table is empty; make one with data.NewTable, and check its error")
	}
	classes := table.Classes()
	if len(classes) < 2 {
		panic(fmt.Sprintf("perceptron: the table has only the class %q; give at least two", classes[0]))
	}
	return classes
}

// Classes returns the names of the classes, in the table's order.
func (m *Multiclass) Classes() []string { return slices.Clone(m.classes) }

// Planes returns the plane of each class.
func (m *Multiclass) Planes() []Plane { return mapped(m.planes, Plane.clone) }

// Averaged returns the classifier whose plane for each class is the mean of those held after each visit,
// as in [Run.Averaged].
func (m *Multiclass) Averaged() *Multiclass {
	mean := *m
	mean.planes, mean.isAverage = m.average(), true
	return &mean
}

// Trainer returns the settings of training, with the defaults filled in.
func (m *Multiclass) Trainer() Trainer { return m.trainer.copied() }

// Runs returns the run of each class against the rest. It is nil for the multiclass perceptron.
func (m *Multiclass) Runs() []*Run { return slices.Clone(m.runs) }

// Stop returns why training ended. One-vs-rest has converged only if all its runs have.
func (m *Multiclass) Stop() Stop { return m.stop }

// Epochs returns the number of passes over the points: for one-vs-rest, in the longest run.
func (m *Multiclass) Epochs() int { return m.tally.epochs }

// Mistakes returns the number of updates: for one-vs-rest, in all runs together.
func (m *Multiclass) Mistakes() int { return m.tally.mistakes }

// MistakesPerEpoch returns the number of updates in each epoch: for one-vs-rest, in all runs together.
func (m *Multiclass) MistakesPerEpoch() []int {
	counts := make([]int, m.Epochs())
	copy(counts, m.tally.perEpoch)
	for _, run := range m.runs {
		for epoch, mistakes := range run.MistakesPerEpoch() {
			counts[epoch] += mistakes
		}
	}
	return counts
}

// Scores returns the score of x for each class.
func (m *Multiclass) Scores(x []float64) []float64 {
	return mapped(m.planes, func(p Plane) float64 { return p.Score(x) })
}

// Predict returns the class with the highest score, and the first of several that tie.
func (m *Multiclass) Predict(x []float64) string { return m.highest(m.Scores(x)) }

func (m *Multiclass) highest(scores []float64) string {
	best := 0
	for c, score := range scores {
		if score > scores[best] {
			best = c
		}
	}
	return m.classes[best]
}

// Accuracy returns the share of the table's points whose class is predicted.
func (m *Multiclass) Accuracy(table *data.Table) float64 { return m.Confusion(table).Accuracy() }

// Confusion counts what is predicted for each class of the table. Classes that training never saw come last.
func (m *Multiclass) Confusion(table *data.Table) *ConfusionMatrix {
	matrix := newConfusionMatrix(m.classes...)
	points := table.OneVsRest(table.Class(0))
	byClass := mapped(m.planes, func(p Plane) []float64 { return p.scores(points) })
	for row := range table.Len() {
		matrix.add(table.Class(row), m.highest(mapped(byClass, func(scores []float64) float64 { return scores[row] })), 1)
	}
	return matrix
}

// String says how training ended: for one-vs-rest, class by class.
func (m *Multiclass) String() string {
	classes := phrase.Count(len(m.classes), "class") + averagedNote(m.isAverage)
	if m.runs == nil {
		return fmt.Sprintf("multiclass perceptron on %s: %s", classes, m.tally.describe(m.stop, m.trainer, m.trueMistakes))
	}
	all := []string{"one-vs-rest on " + classes}
	for c, run := range m.runs {
		all = append(all, fmt.Sprintf("%s: %v", m.classes[c], run))
	}
	return lines(all...)
}
