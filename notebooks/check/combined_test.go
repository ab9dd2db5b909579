package check_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/notebooks/check"
)

// chance keeps its state from call to call, as the global generator does, but fails no test by chance.
var chance = rand.New(rand.NewPCG(1, 2))

// A habit is a training loop in the style of a tutorial.
type habit struct {
	step   func(score, y float64) float64 // the multiple of x to add; 0 for no mistake
	start  func() float64
	order  func(n int) []int
	noStop bool
}

func (h habit) check() {
	check.Train(func(xs []vec, ys vec, maxEpochs int) (w vec, b float64, mistakes []int) {
		w = make(vec, len(xs[0]))
		for j := range w {
			if h.start != nil {
				w[j] = h.start()
			}
		}
		for range maxEpochs {
			n, order := 0, slices.Sorted(slices.Values(rand.Perm(len(xs))))
			if h.order != nil {
				order = h.order(len(xs))
			}
			for _, i := range order {
				if step := h.step(b+dot(w, xs[i]), ys[i]); step != 0 {
					w, b, n = plus(w, step, xs[i]), b+step, n+1
				}
			}
			if mistakes = append(mistakes, n); n == 0 && !h.noStop {
				break
			}
		}
		return w, b, mistakes
	})
}

func onMistake(s, y float64) float64 {
	if y*s <= 0 {
		return y
	}
	return 0
}

func byPrediction(s, y float64) float64 { return (y - sign(s)) / 2 }

func pocketByPrediction(xs []vec, ys vec, epochs int) (bestW vec, bestB float64) {
	w, b := make(vec, len(xs[0])), 0.0
	wrong := func(i int) bool { return (dot(w, xs[i])+b > 0) != (ys[i] > 0) }
	count := func() (n int) {
		for i := range xs {
			if wrong(i) {
				n++
			}
		}
		return n
	}
	bestW, best := w, count()
	for visit := range epochs * len(xs) {
		if i := visit % len(xs); wrong(i) {
			if w, b = plus(w, ys[i], xs[i]), b+ys[i]; count() < best {
				best, bestW, bestB = count(), w, b
			}
		}
	}
	return bestW, bestB
}

func averageOfEpochs(update updater) readout {
	return func(xs []vec, ys vec, epochs int) (meanW vec, meanB float64) {
		w, b := make(vec, len(xs[0])), 0.0
		meanW = w
		for range epochs {
			for i, x := range xs {
				w, b = update(w, b, x, ys[i], 1)
			}
			meanW, meanB = plus(meanW, 1/float64(epochs), w), meanB+b/float64(epochs)
		}
		return meanW, meanB
	}
}

var callsSoFar float64

const (
	tieRule = "a zero score predicts a class"
	noStop  = "no stop at convergence"
	shuffle = "points in another order"
)

var combinedAnswers = register([]answer{
	{"train/tie rule, no stop", noStop + convention + tieRule, habit{step: byPrediction, noStop: true}.check},
	{"train/shuffled", shuffle, habit{step: onMistake, order: chance.Perm}.check},
	{"train/shuffled with a seed", shuffle, habit{step: onMistake, order: func(n int) []int { return rand.New(rand.NewPCG(4, 2)).Perm(n) }}.check},
	{"train/shuffled, tie rule, no stop", shuffle + " + " + noStop + convention + tieRule, habit{step: byPrediction, order: chance.Perm, noStop: true}.check},
	{"train/shuffled, wants a margin", shuffle, habit{step: func(s, y float64) float64 { return onMistake(s-2*y, y) }, order: chance.Perm}.check},
	{"train/random start", "start is not zero", habit{step: onMistake, start: func() float64 { return chance.Float64() / 100 }}.check},
	{"train/error times a small rate, no stop", "learning rate is not 1 + " + noStop + convention + "η(y − ŷ)x",
		habit{step: func(s, y float64) float64 { return 0.01 * (y - sign(s)) }, noStop: true}.check},
	{"train/step function, small rate, no stop", "0/1 labels + learning rate is not 1 + " + noStop,
		habit{step: func(s, y float64) float64 { return 0.1 * (y - max(sign(s), 0)) }, noStop: true}.check},
	{"train/wants a margin", unknown, habit{step: func(s, y float64) float64 { return onMistake(s-2*y, y) }}.check},
	{"pocket/tie rule twice", convention + tieRule, func() { check.Pocket(pocketByPrediction) }},
	{"pocket/two conventions allowed", right + convention + tieRule, func() { check.Pocket(pocketByPrediction, check.AnyConvention()) }},
	{"pocket/alias, error times input", "pocket aliases the live weights" + convention + "η(y − ŷ)x", func() {
		check.Pocket(pocketWith(updateByError, func(w vec) vec { return w }), check.AnyConvention())
	}},
	{"averaged/once an epoch", "average taken once an epoch", func() { check.Averaged(averageOfEpochs(update)) }},
	{"update/no rate, no bias", "bias forgotten + learning rate forgotten", func() {
		check.Update(func(w vec, b float64, x vec, y, _ float64) (vec, float64) {
			w, _ = update(w, b, x, y, 1)
			return w, b
		})
	}},
	{"isMistake/strict, no bias", "< 0 for ≤ 0 + bias forgotten", func() {
		check.IsMistake(func(w vec, _ float64, x vec, y float64) bool { return y*dot(w, x) < 0 })
	}},
	{"score/keeps its sum", "the result changes from call to call", scoring(func(w vec, b float64, x vec) float64 {
		callsSoFar++
		return dot(w, x) + b + callsSoFar
	})},
}...)

func TestAnswersThatDifferInSeveralWays(t *testing.T) { expectDiagnoses(t, combinedAnswers) }

func TestALoopWithNoKnownCauseIsShownItsFirstWrongEpoch(t *testing.T) {
	const want = `It first leaves the right run in epoch 2.
The right run starts that epoch at w = [0], b = -1, and then:
   xs[0] has y·score = 1`
	got := runCell(t, "train/wants a margin", 0).only(t).Message
	if !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}
