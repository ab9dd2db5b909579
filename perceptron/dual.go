package perceptron

import (
	"context"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A DualRun is the outcome of training in the dual form, and the [Classifier] that it ended on.
// It holds a weight αᵢ for each point in place of w, and scores x as Σ αᵢ·yᵢ·K(xᵢ, x) + b.
type DualRun struct {
	set          *data.Set
	trainer      Trainer
	stop         Stop
	tally        tally
	trueMistakes int
	learned      expansion
	average      expansion
	isAverage    bool // whether learned is the average
}

// TrainDual runs the perceptron in the kernel's space: a mistake on point i sets αᵢ ← αᵢ + η and
// b ← b + ηyᵢ·x₀². It takes every setting but Start and Rule.
func (t Trainer) TrainDual(set *data.Set, kernel Kernel) *DualRun {
	return t.TrainDualContext(context.Background(), set, kernel)
}

// TrainDualContext is TrainDual, but stops between two epochs as [Canceled] once ctx has ended.
func (t Trainer) TrainDualContext(ctx context.Context, set *data.Set, kernel Kernel) *DualRun {
	points := dense.Of(set)
	t = t.completed(points.Dim)
	t.mustBeBuiltIn("the dual form")
	run := &DualRun{set: set, trainer: t, tally: tally{keepsAll: true}}
	l := &dualLearner{expansion: expansion{points: points, kernel: kernel}, settings: t}
	run.stop = t.runEpochs(ctx, points.Len(), l, t.reporting(run.tally.add))
	run.learned, run.average, run.trueMistakes = l.expansion, l.averaged(), l.trueMistakes
	return run
}

// An expansion is the function Σ weights[k]·K(x of rows[k], x) + bias, summed in the order of the rows.
type expansion struct {
	points  dense.Points
	kernel  Kernel
	rows    []int
	weights []float64 // αᵢ·yᵢ
	bias    float64
}

func (e expansion) score(x []float64) float64 {
	if len(x) != e.points.Dim {
		panic(fmt.Sprintf("perceptron: the classifier was made for %s but the point has %d; use the same features",
			phrase.Count(e.points.Dim, "feature"), len(x)))
	}
	sum := 0.0
	for k, row := range e.rows {
		sum += float64(e.weights[k] * e.kernel.Dot(e.points.Row(row), x))
	}
	return sum + e.bias
}

// A dualLearner keeps the kernel's values for the points that have a weight, while they fit.
type dualLearner struct {
	expansion
	settings     Trainer
	columns      [][]float64   // one for each of rows, or nil
	history      []updateTimes // one for each of rows
	visits       float64
	trueMistakes int
}

// updateTimes is what averaging needs to know of the updates on one point.
type updateTimes struct {
	count  float64
	before float64 // the visits that came before each of them, summed
}

const mostKernelValuesKept = 1 << 25 // 256 MB

func (l *dualLearner) visit(_ int, rows []int) (mistakes int, ok bool) {
	for _, row := range rows {
		score := l.scoreRow(row)
		if !dense.Finite(score) {
			return mistakes, false
		}
		if y := l.points.Y[row]; l.settings.isMistake(y, score) {
			if !l.update(row, float64(l.settings.Rate*y)) {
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

func (l *dualLearner) wrong(row int) bool {
	score := l.scoreRow(row)
	return !dense.Finite(score) || l.settings.isMistake(l.points.Y[row], score)
}

func (l *dualLearner) scoreRow(row int) float64 {
	sum := 0.0
	for k, column := range l.columns {
		if column != nil {
			sum += float64(l.weights[k] * column[row])
		} else {
			sum += float64(l.weights[k] * l.kernel.Dot(l.points.Row(l.rows[k]), l.points.Row(row)))
		}
	}
	return sum + l.bias
}

// update adds step to the row's weight. If that would overflow it changes nothing, and reports false.
func (l *dualLearner) update(row int, step float64) bool {
	k, known := slices.BinarySearch(l.rows, row)
	bias := l.bias + float64(step*l.settings.Space.biasStep())
	if !dense.Finite(bias) || known && !dense.Finite(l.weights[k]+step) {
		return false
	}
	if !known {
		var column []float64
		if len(l.rows) < mostKernelValuesKept/l.points.Len() {
			column = l.kernel.column(l.points, row)
		}
		l.rows, l.weights = slices.Insert(l.rows, k, row), slices.Insert(l.weights, k, 0)
		l.columns, l.history = slices.Insert(l.columns, k, column), slices.Insert(l.history, k, updateTimes{})
	}
	l.weights[k] += step
	l.bias = bias
	l.history[k].count++
	l.history[k].before += l.visits
	return true
}

// averaged returns the mean of the classifiers held after each visit. An update is part of all but those before it.
func (l *dualLearner) averaged() expansion {
	mean := expansion{points: l.points, kernel: l.kernel, rows: l.rows, weights: make([]float64, len(l.rows))}
	for k, times := range l.history {
		mean.weights[k] = l.settings.Rate * l.points.Y[l.rows[k]] * (times.count - times.before/l.visits)
		mean.bias += float64(mean.weights[k] * l.settings.Space.biasStep())
	}
	return mean
}

// Averaged returns the run with another classifier: the mean of those held after each visit, as in
// [Run.Averaged]. Its Score, Predict, Alpha, Bias and Plane are those of the mean.
func (r *DualRun) Averaged() *DualRun {
	mean := *r
	mean.learned, mean.isAverage = r.average, true
	return &mean
}

// Set returns the points that the run trained on.
func (r *DualRun) Set() *data.Set { return r.set }

// Kernel returns the kernel that the run trained with.
func (r *DualRun) Kernel() Kernel { return r.learned.kernel }

// Trainer returns the run's settings, with the defaults filled in.
func (r *DualRun) Trainer() Trainer { return r.trainer.copied() }

// Stop returns why training ended.
func (r *DualRun) Stop() Stop { return r.stop }

// Epochs returns the number of passes over the points, the last, clean one included.
func (r *DualRun) Epochs() int { return r.tally.epochs }

// Mistakes returns the number of updates.
func (r *DualRun) Mistakes() int { return r.tally.mistakes }

// MistakesPerEpoch returns the number of updates in each epoch.
func (r *DualRun) MistakesPerEpoch() []int { return slices.Clone(r.tally.perEpoch) }

// Alpha returns the weight αᵢ of each point: η times the mistakes that were made on it.
func (r *DualRun) Alpha() []float64 {
	alpha := make([]float64, r.set.Len())
	for k, row := range r.learned.rows {
		alpha[row] = r.learned.weights[k] * r.learned.points.Y[row]
	}
	return alpha
}

// Bias returns b = x₀²·Σ αᵢ·yᵢ, which is 0 through the origin.
func (r *DualRun) Bias() float64 { return r.learned.bias }

// Plane returns w = Σ αᵢ·yᵢ·xᵢ with the bias. Only a run with the [Linear] kernel has a plane.
func (r *DualRun) Plane() Plane {
	if r.Kernel() != Linear() {
		panic(fmt.Sprintf("perceptron: a run with %v has no plane among the features; use the run itself as the classifier", r.Kernel()))
	}
	plane := Plane{W: make([]float64, r.set.Dim()), B: r.Bias()}
	for k, row := range r.learned.rows {
		dense.AddScaled(plane.W, r.learned.weights[k], r.learned.points.Row(row))
	}
	return plane
}

// Score returns Σ αᵢ·yᵢ·K(xᵢ, x) + b.
func (r *DualRun) Score(x []float64) float64 { return r.learned.score(x) }

// Predict returns the sign of the score: +1, −1 or 0.
func (r *DualRun) Predict(x []float64) float64 { return sign(r.Score(x)) }

// Geometry returns R, γ and the bound in the space that the run trained in. See [NovikoffKernel].
func (r *DualRun) Geometry() *KernelGeometry {
	return NovikoffKernel(r.set, r.trainer.Space, r.Kernel())
}

// String says how the run ended, and how many points it rests on.
func (r *DualRun) String() string {
	return fmt.Sprintf("%v%s: %s; α > 0 for %s of %s", r.Kernel(), averagedNote(r.isAverage), r.tally.describe(r.stop, r.trainer, r.trueMistakes),
		phrase.Whole(float64(len(r.learned.rows))), phrase.Count(r.set.Len(), "point"))
}
