package perceptron

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/random"
)

// A Validation is the outcome of k-fold cross-validation: every point has been predicted once, by a
// classifier that was trained without it.
type Validation struct {
	accuracies []float64
	pooled     *ConfusionMatrix
	sorted     bool // whether the rows came class by class, and were shuffled
}

// CrossValidate deals the points into folds at random, each class evenly. For one fold after another
// it calls train on the other points, in the set's order, and tests the result on the fold.
// A set that is sorted by class is first shuffled by the seed, since a perceptron favours the class that it saw last.
func CrossValidate(set *data.Set, folds, seed int, train func(*data.Set) Classifier) *Validation {
	return validate(dense.Labels(set), folds, seed, func(kept, held []int) *ConfusionMatrix {
		return Confusion(train(set.Rows(kept...)), set.Rows(held...))
	})
}

// CrossValidateTable is [CrossValidate] for any number of classes. A method such as
// Trainer{}.TrainMulticlass will do for train.
func CrossValidateTable(table *data.Table, folds, seed int, train func(*data.Table) *Multiclass) *Validation {
	classes := severalClasses(table)
	return validate(classIndices(table), folds, seed, func(kept, held []int) *ConfusionMatrix {
		inTableOrder := newConfusionMatrix(classes...)
		inTableOrder.merge(train(table.Rows(kept...)).Confusion(table.Rows(held...)))
		return inTableOrder
	})
}

func validate[C cmp.Ordered](class []C, folds, seed int, test func(kept, held []int) *ConfusionMatrix) *Validation {
	if folds < 2 || folds > len(class) {
		panic(fmt.Sprintf("perceptron: cannot deal %s into %s; give at least 2 folds, and no more than there are points",
			phrase.Count(len(class), "point"), phrase.Count(folds, "fold")))
	}
	deck, foldOf := make([]int, len(class)), make([]int, len(class))
	source := random.New(seed)
	source.Permute(deck)
	slices.SortStableFunc(deck, func(a, b int) int { return cmp.Compare(class[a], class[b]) })
	for i, row := range deck {
		foldOf[row] = i % folds
	}

	v := &Validation{pooled: newConfusionMatrix(), sorted: isSortedByClass(class)}
	order := random.Identity(make([]int, len(class)))
	if v.sorted {
		source.Permute(order)
	}
	for fold := range folds {
		var kept, held []int
		for _, row := range order {
			if foldOf[row] == fold {
				held = append(held, row)
			} else {
				kept = append(kept, row)
			}
		}
		matrix := test(kept, held)
		v.accuracies = append(v.accuracies, matrix.Accuracy())
		v.pooled.merge(matrix)
	}
	return v
}

// isSortedByClass reports whether the class changes from one row to the next far more seldom than after a shuffle.
func isSortedByClass[C cmp.Ordered](class []C) bool {
	changes, counts := 0, map[C]int{}
	for i, c := range class {
		if counts[c]++; i > 0 && c != class[i-1] {
			changes++
		}
	}
	squares := 0.0
	for _, count := range counts {
		squares += float64(count) * float64(count)
	}
	afterAShuffle := float64(len(class)) - squares/float64(len(class))
	return len(counts) > 1 && float64(4*changes) <= afterAShuffle
}

// Accuracy returns the share of all points that were predicted rightly while held out.
func (v *Validation) Accuracy() float64 { return v.pooled.Accuracy() }

// Folds returns the accuracy on each fold.
func (v *Validation) Folds() []float64 { return slices.Clone(v.accuracies) }

// Confusion returns the held-out predictions of all folds together.
func (v *Validation) Confusion() *ConfusionMatrix { return v.pooled }

// String gives the held-out accuracy, and its range over the folds. It says so if the rows were shuffled.
func (v *Validation) String() string {
	result := fmt.Sprintf("held out in %s: %s (%s to %s in one fold)", phrase.Count(len(v.accuracies), "fold"),
		v.pooled.describeAccuracy(), phrase.Number(slices.Min(v.accuracies)), phrase.Number(slices.Max(v.accuracies)))
	if !v.sorted {
		return result
	}
	return lines(result, "the rows are sorted by class, so they were shuffled by the seed for training")
}
