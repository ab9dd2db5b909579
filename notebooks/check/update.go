package check

import (
	"math"
	"math/rand/v2"
)

// Score checks a function that returns w·x + b.
func Score(score func(w []float64, b float64, x []float64) float64, options ...Option) {
	scoreExercise().Check(score, options...)
}

type scoreFunc = func(w []float64, b float64, x []float64) float64

func scoreExercise() Exercise[scoreFunc] {
	withBias := func(times func(dim float64) float64) scoreFunc {
		return func(w []float64, b float64, x []float64) float64 { return dot(w, x) + times(float64(len(x)))*b }
	}
	return Exercise[scoreFunc]{
		Signature: "score(w, b, x)",
		Solution:  func(w []float64, b float64, x []float64) float64 { return plane{w, b}.score(x) },
		Cases: func(r *rand.Rand, try scoreFunc) {
			tinyVisits(func(w []float64, b float64, x []float64, y float64) {
				if y == 1 {
					try(w, b, x)
				}
			})
			for s := range samplers(r) {
				try(s.vector(), s.number(), s.vector())
			}
		},
		Known: []Variant[scoreFunc]{
			{biasForgotten, withBias(func(float64) float64 { return 0 })},
			{Diagnosis{Name: "bias added for each feature", Hint: "Add b once, outside the loop."},
				withBias(func(dim float64) float64 { return dim })},
			{thresholdForBias, withBias(func(float64) float64 { return -1 })},
			{Diagnosis{Name: "sum overwritten", Hint: "Only the last product counts. In the loop, write += for =."},
				func(w []float64, b float64, x []float64) float64 { return w[len(w)-1]*x[len(x)-1] + b }},
			{Diagnosis{Name: "first feature skipped", Hint: "Go counts from 0, and x holds only features: " +
				"x[0] is x₁, not the constant x₀."},
				func(w []float64, b float64, x []float64) float64 { return dot(w[1:], x[1:]) + b }},
		},
	}
}

// IsMistake checks a function that reports whether y·(w·x + b) ≤ 0.
func IsMistake(isMistake func(w []float64, b float64, x []float64, y float64) bool, options ...Option) {
	isMistakeExercise().Check(isMistake, options...)
}

func isMistakeExercise() Exercise[onPoint[bool]] {
	return Exercise[onPoint[bool]]{
		Signature: "isMistake(w, b, x, y)",
		Solution:  textbookTest.isMistake,
		Cases: func(r *rand.Rand, try onPoint[bool]) {
			tinyVisits(func(w []float64, b float64, x []float64, y float64) { try(w, b, x, y) })
			for s := range samplers(r) {
				w, x := s.vector(), s.vector()
				try(w, s.bias(w, x), x, s.label())
			}
		},
		combined: combinations(textbookTest, testDepartures(), func(m mistakeTest) onPoint[bool] { return m.isMistake }),
	}
}

// A mistakeTest tells a mistake, rightly or in a known wrong way.
type mistakeTest struct {
	test   func(dot, b, y float64) bool
	noBias bool
}

var textbookTest = mistakeTest{test: func(dot, b, y float64) bool { return y*(dot+b) <= 0 }}

func (m mistakeTest) isMistake(w []float64, b float64, x []float64, y float64) bool {
	return m.test(dot(w, x), b*indicator(!m.noBias), y)
}

func testDepartures() []departure[mistakeTest] {
	by := func(cause Diagnosis, test func(s, y float64) bool) departure[mistakeTest] {
		return departure[mistakeTest]{cause, "test", func(m *mistakeTest) { m.test = func(dot, b, y float64) bool { return test(dot+b, y) } }}
	}
	return []departure[mistakeTest]{
		by(strictTest, func(s, y float64) bool { return y*s < 0 }),
		{biasForgotten, "bias in the test", func(m *mistakeTest) { m.noBias = true }},
		{Diagnosis{Name: "brackets missing", Hint: "y multiplies the whole score: y·(w·x + b), not y·w·x + b."},
			"test", func(m *mistakeTest) { m.test = func(dot, b, y float64) bool { return y*dot+b <= 0 } }},
		by(signFlipped, func(s, y float64) bool { return y*s > 0 }),
		by(signFlipped, func(s, y float64) bool { return y*s >= 0 }),
		by(labelForgotten, func(s, _ float64) bool { return s <= 0 }),
		by(zeroOneLabels, func(s, y float64) bool { return indicator(s > 0) != y }),
		by(zeroOneLabels, func(s, y float64) bool { return indicator(s >= 0) != y }),
		by(zeroOneLabels, func(s, y float64) bool { return y == 1 && s <= 0 }),
		by(tiePredicts, func(s, y float64) bool { return predict(s, +1) != y }),
		by(tiePredicts, func(s, y float64) bool { return predict(s, -1) != y }),
	}
}

// Update checks one visit of the perceptron: on a mistake it returns w + ηyx and
// b + ηy, and otherwise w and b. It must not write to w or x.
func Update(
	update func(w []float64, b float64, x []float64, y, eta float64) ([]float64, float64), options ...Option,
) {
	updateExercise().Check(update, options...)
}

type updateFunc = func(w []float64, b float64, x []float64, y, eta float64) ([]float64, float64)

func (r rule) update(w []float64, b float64, x []float64, y, eta float64) ([]float64, float64) {
	p, _ := r.visit(plane{w, b}, x, y, eta)
	return p.w, p.b
}

func updateExercise() Exercise[updateFunc] {
	return Exercise[updateFunc]{
		Signature: "update(w, b, x, y, eta) (w, b)",
		Solution:  textbook.update,
		Cases: func(r *rand.Rand, try updateFunc) {
			tinyVisits(func(w []float64, b float64, x []float64, y float64) { try(w, b, x, y, 1) })
			for s := range samplers(r) {
				w, x := s.vector(), s.vector()
				try(w, s.bias(w, x), x, s.label(), math.Ldexp(1, r.IntN(4)-2))
			}
		},
		combined: combinations(textbook, append(ruleDepartures(),
			// In a loop from w = 0 the first two never start, and look like < 0 for ≤ 0.
			withGain(zeroOneLabels, func(s, y float64) float64 { return indicator(y == 1 && s < 0) }),
			withGain(signFlipped, func(s, y float64) float64 { return y * indicator(y*s > 0) }),
			withGain(signFlipped, func(s, y float64) float64 { return y * indicator(y*s >= 0) }),
			withRates(rateForgotten, func(float64, int) (float64, float64) { return 1, 1 }),
			withRates(rateForgotten, func(eta float64, _ int) (float64, float64) { return eta, 1 }),
			withRates(rateForgotten, func(eta float64, _ int) (float64, float64) { return 1, eta }),
		), func(r rule) updateFunc { return r.update }),
	}
}
