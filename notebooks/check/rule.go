package check

import (
	"iter"
	"math"
	"slices"
)

// A rule is the perceptron's update rule, or a known departure from it.
type rule struct {
	// gain returns the multiple of ηx that a visit adds to w.
	gain func(score, y float64) float64

	// direction, if set, changes that multiple.
	direction func(gain float64) float64
	// rates, if set, returns what takes the place of η for w and for b.
	rates func(eta float64, features int) (ofW, ofB float64)
	// inexact is set if the rates are such as 0.1, so that rounding decides each tie.
	inexact bool

	noBiasInScore, noBiasInUpdate bool
	threshold                     bool // b stands for −b
	firstBias                     float64
	// learnsFromAll makes a visit without a mistake update too, uncounted.
	learnsFromAll bool
}

var textbook = rule{gain: func(s, y float64) float64 { return y * indicator(y*s <= 0) }}

// nearTie is how far rounding may move a 0, among numbers of about 1.
const nearTie = 1e-12

// onPaper is the textbook's rule as it goes in exact arithmetic, where a student's
// decimals and roots give a score of 0 that float64 may miss.
var onPaper = rule{gain: func(s, y float64) float64 { return y * indicator(y*s <= nearTie) }}

// bias returns what the rule adds to w·x.
func (r rule) bias(p plane, x []float64) float64 {
	b := p.b
	if r.threshold {
		b = -b
	}
	if r.inexact && (b != 0 || norm(p.w) > 0) && (math.Abs(dot(p.w, x)+b) < nearTie || r.noBiasInScore && math.Abs(dot(p.w, x)) < nearTie) {
		panic(undecided{})
	}
	return b
}

// visit returns the plane after a visit to (x, y), and whether that was a mistake.
func (r rule) visit(p plane, x []float64, y, eta float64) (plane, bool) {
	gain := r.gain(dot(p.w, x)+r.bias(p, x)*indicator(!r.noBiasInScore), y)
	mistake := gain != 0
	if r.learnsFromAll {
		gain = y
	}
	if r.direction != nil {
		gain = r.direction(gain)
	}
	ofW, ofB := eta, eta
	if r.rates != nil {
		ofW, ofB = r.rates(eta, len(x))
	}
	if r.threshold {
		ofB = -ofB
	}
	p.w = slices.Clone(p.w)
	for i := range x {
		p.w[i] += float64(ofW * gain * x[i])
	}
	if !r.noBiasInUpdate {
		p.b += float64(ofB * gain)
	}
	return p, mistake
}

// start returns the plane before the first visit.
func (r rule) start(xs [][]float64) plane { return plane{make([]float64, len(xs[0])), r.firstBias} }

// run visits the points in order from the start with η = 1, for the given
// number of epochs, and yields the plane after each visit.
func (r rule) run(xs [][]float64, ys []float64, epochs int) iter.Seq2[plane, bool] {
	return func(yield func(p plane, mistake bool) bool) {
		p, mistake := r.start(xs), false
		for range epochs {
			for i, x := range xs {
				if p, mistake = r.visit(p, x, ys[i], 1); !yield(p, mistake) {
					return
				}
			}
		}
	}
}

func withGain(cause Diagnosis, gain func(s, y float64) float64) departure[rule] {
	return departure[rule]{cause, "gain", func(r *rule) { r.gain = gain }}
}

func withRates(cause Diagnosis, rates func(eta float64, features int) (ofW, ofB float64)) departure[rule] {
	return departure[rule]{cause, "rates", func(r *rule) { r.rates = rates }}
}

// ruleDepartures returns the known departures from the rule, which are recognised wherever a student's code has one.
func ruleDepartures() []departure[rule] {
	all := []departure[rule]{
		withGain(strictTest, func(s, y float64) float64 { return y * indicator(y*s < 0) }),
		{biasForgotten, "bias", func(r *rule) { r.noBiasInUpdate = true }},
		{biasForgotten, "bias", func(r *rule) { r.noBiasInScore = true }},
		{biasForgotten, "bias", func(r *rule) { r.noBiasInScore, r.noBiasInUpdate = true, true }},
		{everyPoint, "when", func(r *rule) { r.learnsFromAll = true }},
		withGain(everyPoint, func(_, y float64) float64 { return y }),
		{signFlipped, "direction", func(r *rule) { r.direction = func(gain float64) float64 { return -gain } }},
		{labelForgotten, "direction", func(r *rule) { r.direction = math.Abs }},
	}
	for _, atZero := range []float64{+1, -1} {
		guess := func(s float64) float64 { return predict(s, atZero) }
		all = append(all,
			withGain(tiePredicts, func(s, y float64) float64 { return y * indicator(guess(s) != y) }),
			withGain(errorTimesInput, func(s, y float64) float64 { return y - guess(s) }),
			withGain(zeroOneLabels, func(s, y float64) float64 { return y - max(guess(s), 0) }),
			withGain(zeroOneLabels, func(s, y float64) float64 { return y * indicator(max(guess(s), 0) != y) }),
		)
	}
	return append(all,
		withGain(zeroOneLabels, func(s, y float64) float64 { return textbook.gain(s, 2*y-1) }),
		withGain(zeroOneLabels, func(s, y float64) float64 { return indicator(y == 1 && s <= 0) }),
		withGain(errorTimesInput, func(s, y float64) float64 { return y - predict(s, 0) }),
		withGain(errorTimesInput, func(s, y float64) float64 { return y - predict(s, -y) }),
		withGain(tiePredicts, func(s, y float64) float64 { return (y - predict(s, 0)) / 2 }),
		departure[rule]{thresholdForBias, "bias", func(r *rule) { r.threshold = true }},
		withRates(signFlipped, func(eta float64, _ int) (float64, float64) { return eta, -eta }),
		withRates(biasPerFeature, func(eta float64, features int) (float64, float64) { return eta, float64(features) * eta }),
	)
}

// runDepartures adds those that only a whole run can have.
func runDepartures() []departure[rule] {
	all := append(ruleDepartures(), departure[rule]{
		Diagnosis{Name: "bias starts at 1", Hint: "The constant input x₀ is 1, but its weight b starts at 0, like every other weight."},
		"start", func(r *rule) { r.firstBias = 1 },
	})
	otherRate := Diagnosis{Name: "learning rate is not 1", Hint: "From w = 0, the rate only scales the weights. This exercise uses η = 1."}
	for _, rate := range []float64{0.5, 0.1, 0.01, 0.05, 0.001} {
		all = append(all, departure[rule]{otherRate, "rates", func(r *rule) {
			r.rates, r.inexact = func(float64, int) (float64, float64) { return rate, rate }, rate != 0.5
		}})
	}
	return all
}

// predict returns the sign of score, and atZero for a score of 0.
func predict(score, atZero float64) float64 {
	if score == 0 {
		return atZero
	}
	return math.Copysign(1, score)
}
