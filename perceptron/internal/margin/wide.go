package margin

import "math"

// A wide number is the unevaluated sum of two float64s: about 32 digits.
type wide struct{ high, low float64 }

// plus adds v and keeps the rounding error (Knuth's two-sum).
func (a wide) plus(v float64) wide {
	sum := a.high + v
	part := sum - a.high
	return wide{sum, a.low + ((a.high - (sum - part)) + (v - part))}
}

func (a wide) plusProduct(u, v float64) wide {
	product := float64(u * v)
	a = a.plus(product)
	a.low += math.FMA(u, v, -product)
	return a
}

func (a wide) add(b wide) wide { return wide{a.high, a.low + b.low}.plus(b.high) }

func (a wide) minus(b wide) float64 { return a.add(wide{-b.high, -b.low}).value() }

func (a wide) value() float64 { return a.high + a.low }

func wideDot(a, b []float64) wide {
	var sum wide
	for i, v := range a {
		sum = sum.plusProduct(v, b[i])
	}
	return sum
}

// weightedSum adds up so many terms weight·z in wide arithmetic, and rounds the result.
func weightedSum(terms, dim int, term func(j int) (weight float64, z []float64)) []float64 {
	sums := make([]wide, dim)
	for j := range terms {
		weight, z := term(j)
		for i := range sums {
			sums[i] = sums[i].plusProduct(weight, z[i])
		}
	}
	return rounded(sums)
}

func rounded(sums []wide) []float64 {
	values := make([]float64, len(sums))
	for i, sum := range sums {
		values[i] = sum.value()
	}
	return values
}

// absDot bounds how far rounding the entries of a or b can move a·b, in units of ε.
func absDot(a, b []float64) float64 {
	sum := 0.0
	for i, v := range a {
		sum += math.Abs(v * b[i])
	}
	return sum
}
