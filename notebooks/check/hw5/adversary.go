// Package hw5 checks the fifth assignment: the adversary, and the Mark I's eye.
package hw5

import (
	"fmt"
	"math/rand/v2"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/notebooks/check"
	"github.com/novikoff/novikoff/notebooks/check/given"
	"github.com/novikoff/novikoff/perceptron"
)

// All numbers in the cases are small whole ones, so a tie is a tie for every right answer.

var strictTest = check.Diagnosis{Name: "< 0 for ≤ 0", Hint: "A score of exactly 0 is a mistake too. At w = 0, b = 0 every point is wrong."}

type wrongRowsFunc = func(w []float64, b float64, xs [][]float64, ys []float64) []int

// WrongRows checks the list of the adversary's moves.
func WrongRows(wrongRows wrongRowsFunc, options ...check.Option) {
	check.Exercise[wrongRowsFunc]{
		Signature: "wrongRows(w, b, xs, ys)",
		Solution:  rowsWhere(func(y, dot, b float64) bool { return y*(dot+b) <= 0 }),
		Known: []check.Variant[wrongRowsFunc]{
			{Diagnosis: strictTest, Answer: rowsWhere(func(y, dot, b float64) bool { return y*(dot+b) < 0 })},
			{
				Diagnosis: check.Diagnosis{Name: "bias forgotten", Hint: "The score is w·x + b."},
				Answer:    rowsWhere(func(y, dot, _ float64) bool { return y*dot <= 0 }),
			},
			{
				Diagnosis: check.Diagnosis{Name: "no label", Hint: "A negative score is right for a point labelled −1. Test y·score."},
				Answer:    rowsWhere(func(_, dot, b float64) bool { return dot+b <= 0 }),
			},
		},
		Cases: func(r *rand.Rand, try wrongRowsFunc) {
			for i := range 200 {
				xs, ys := smallSet(r, 1+r.IntN(1+i/30), 1+r.IntN(1+i/70))
				try(smallVector(r, len(xs[0])), smallVector(r, 1)[0], xs, ys)
			}
		},
	}.Check(wrongRows, options...)
}

func rowsWhere(wrong func(y, dot, b float64) bool) wrongRowsFunc {
	return func(w []float64, b float64, xs [][]float64, ys []float64) (rows []int) {
		for i, x := range xs {
			if wrong(ys[i], perceptron.Plane{W: w}.Score(x), b) {
				rows = append(rows, i)
			}
		}
		return rows
	}
}

type mostFunc = func(xs [][]float64, ys []float64) int

// MostMistakes checks a search for the worst order. The sets are so small that
// plain recursion, with no table, is fast enough.
func MostMistakes(mostMistakes mostFunc, options ...check.Option) {
	const longest = 12 // so four points have at most a few thousand orders
	worst := func(xs [][]float64, ys []float64) int {
		return perceptron.WorstOrder(setOf(xs, ys), perceptron.Augmented).Mistakes()
	}
	check.Exercise[mostFunc]{
		Signature: "mostMistakes(xs, ys)",
		Solution:  worst,
		Known: []check.Variant[mostFunc]{
			{Diagnosis: strictTest, Answer: func([][]float64, []float64) int { return 0 }},
			{
				Diagnosis: check.Diagnosis{Name: "one order only", Hint: "This is the count in the order given. Try every wrong point at every turn, and keep the best."},
				Answer:    func(xs [][]float64, ys []float64) int { return perceptron.Train(setOf(xs, ys)).Mistakes() },
			},
			{
				Diagnosis: check.Diagnosis{Name: "one too many", Hint: "When no point is wrong, 0 more mistakes can follow."},
				Answer:    func(xs [][]float64, ys []float64) int { return worst(xs, ys) + 1 },
			},
		},
		Cases: func(r *rand.Rand, try mostFunc) {
			for tried := 0; tried < 60; {
				xs, ys := smallSet(r, 1+r.IntN(min(2+tried/5, 4)), 1+r.IntN(2))
				if perceptron.Novikoff(setOf(xs, ys), perceptron.Augmented).MaxMistakes() <= 100 && worst(xs, ys) <= longest {
					try(xs, ys)
					tried++
				}
			}
		},
	}.Check(mostMistakes, options...)
}

// WorstOrder checks an order that forces the most mistakes on [given.FourPoints].
func WorstOrder(worstOrder func() []int, seed int, options ...check.Option) {
	set := setOf(given.FourPoints(seed))
	judge := func(_ *rand.Rand, answer func() []int) error { return judgeOrder(set, answer()) }
	check.Exercise[func() []int]{Signature: "worstOrder()", Judge: judge}.Check(worstOrder, options...)
}

func judgeOrder(set *data.Set, rows []int) error {
	if len(rows) == 0 {
		return fmt.Errorf("the order is empty; list rows from 0 to %d", set.Len()-1)
	}
	for _, row := range rows {
		if row < 0 || row >= set.Len() {
			return fmt.Errorf("there is no row %d; rows count from 0 to %d", row, set.Len()-1)
		}
	}
	run := perceptron.Trainer{Order: perceptron.Explicit(rows...), MaxEpochs: 1}.Train(set)
	switch {
	case run.Mistakes() == perceptron.WorstOrder(set, perceptron.Augmented).Mistakes():
		return nil
	case run.Last().Errors(set) > 0:
		return fmt.Errorf("mistakes in this order: %d\n%w", run.Mistakes(), check.Diagnosis{
			Name: "stops early", Hint: "Some point is still wrong at the end, so the order can go on. A row may come again and again.",
		})
	}
	return fmt.Errorf("mistakes in this order: %d. Another order forces more", run.Mistakes())
}

func setOf(xs [][]float64, ys []float64) *data.Set { return data.Must(data.New(xs, ys)) }

func smallSet(r *rand.Rand, n, dim int) (xs [][]float64, ys []float64) {
	for range n {
		xs, ys = append(xs, smallVector(r, dim)), append(ys, float64(2*r.IntN(2)-1))
	}
	return xs, ys
}

func smallVector(r *rand.Rand, dim int) []float64 {
	v := make([]float64, dim)
	for j := range v {
		v[j] = float64(r.IntN(5) - 2)
	}
	return v
}
