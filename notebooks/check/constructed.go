package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// wellFormed says what keeps a constructed xs, ys from being n labelled points
// of dim features.
func wellFormed(xs [][]float64, ys []float64, n, dim int) error {
	if len(xs) != n || len(ys) != n {
		return fmt.Errorf("len(xs) is %d and len(ys) is %d; both must be %d", len(xs), len(ys), n)
	}
	for i, x := range xs {
		if err := wellFormedVector(fmt.Sprintf("xs[%d]", i), x, dim); err != nil {
			return err
		}
		if ys[i] == 0 {
			return fmt.Errorf("ys[%d] is 0\n%w", i, zeroOneLabels)
		}
		if ys[i] != 1 && ys[i] != -1 {
			return fmt.Errorf("ys[%d] is %g; a label is +1 or −1", i, ys[i])
		}
	}
	return nil
}

// wellFormedVector bounds the numbers too, so that no sum in a judge overflows.
func wellFormedVector(name string, v []float64, dim int) error {
	if len(v) != dim {
		return fmt.Errorf("len(%s) is %d; it must be %d", name, len(v), dim)
	}
	for _, number := range v {
		if !(math.Abs(number) <= 1e12) {
			return fmt.Errorf("%s holds %g; keep numbers between −1e12 and 1e12", name, number)
		}
	}
	return nil
}

func distinct(xs [][]float64) error {
	for i, x := range xs {
		if j := slices.IndexFunc(xs[:i], func(other []float64) bool { return slices.Equal(x, other) }); j >= 0 {
			return fmt.Errorf("xs[%d] and xs[%d] are the same point, %v; the points must differ", j, i, x)
		}
	}
	return nil
}

// corners returns the rows of a truth table with the given number of 0/1 inputs.
func corners(inputs int) [][]float64 {
	rows := make([][]float64, 1<<inputs)
	for i := range rows {
		for bit := inputs - 1; bit >= 0; bit-- {
			rows[i] = append(rows[i], float64(i>>bit&1))
		}
	}
	return rows
}

// matchTruthTable returns the first row on which score is not positive for true
// and negative for false. A score of 0 is reported only if nothing else is wrong.
func matchTruthTable(inputs int, score func(x []float64) float64, truth func(x []float64) bool) error {
	var tie error
	for _, x := range corners(inputs) {
		s, y, want := score(x), -1.0, "negative"
		if truth(x) {
			y, want = 1, "positive"
		}
		if y*s > 0 {
			continue
		}
		err := fmt.Errorf("on the input %v the score is %g; it must be %s", x, s, want)
		if s != 0 {
			return err
		}
		tie = cmp.Or(tie, err)
	}
	if tie != nil {
		return fmt.Errorf("%w\n%w", tie, Diagnosis{Name: "an input on the plane",
			Hint: "A score of exactly 0 is neither positive nor negative. Change the bias or the weights, so that no input scores 0."})
	}
	return nil
}
