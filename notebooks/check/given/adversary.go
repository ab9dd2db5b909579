package given

import (
	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

// FourPoints returns two points of each class in the plane, for playing the adversary.
// The worst order forces 10 to 20 mistakes, at least 3 more than the order given.
func FourPoints(seed int) (xs [][]float64, ys []float64) {
	r := source(seed)
	for {
		xs, ys = distinctPoints(r, 4, 2), []float64{1, -1, 1, -1}
		set := data.Must(data.New(xs, ys))
		most := perceptron.WorstOrder(set, perceptron.Augmented).AtMost()
		if most >= 10 && most <= 20 && float64(perceptron.Train(set).Mistakes()+3) <= most {
			return xs, ys
		}
	}
}

// Digit returns one of the classes of data.Digits, "0" to "9".
func Digit(seed int) string {
	return string(rune('0' + source(seed).IntN(10)))
}
