package check_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/notebooks/check"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

// The answers in these files are written as students write them, and share no
// code with the checks' own lists of known answers.

type vec = []float64

func dot(a, b vec) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func plus(w vec, times float64, x vec) vec {
	w = slices.Clone(w)
	for i := range x {
		w[i] += times * x[i]
	}
	return w
}

func sign(s float64) float64 {
	if s >= 0 {
		return 1
	}
	return -1
}

type updater = func(w vec, b float64, x vec, y, eta float64) (vec, float64)

func update(w vec, b float64, x vec, y, eta float64) (vec, float64) {
	if y*(dot(w, x)+b) <= 0 {
		return plus(w, eta*y, x), b + eta*y
	}
	return w, b
}

func updateByError(w vec, b float64, x vec, y, eta float64) (vec, float64) {
	e := y - sign(dot(w, x)+b)
	return plus(w, eta*e, x), b + eta*e
}

var updates = []struct {
	name, diagnosis string
	update          updater
}{
	{"textbook", right, update},
	{"augmented, backwards, fused", right, func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		w, x = append(vec{b}, w...), append(vec{1}, x...)
		s := 0.0
		for i := range slices.Backward(x) {
			s = math.FMA(w[i], x[i], s)
		}
		if s == 0 || sign(s) != y {
			w = plus(w, y*eta, x)
		}
		return w[1:], w[0]
	}},
	{"strict", "< 0 for ≤ 0", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		if y*(dot(w, x)+b) < 0 {
			return plus(w, eta*y, x), b + eta*y
		}
		return w, b
	}},
	{"bias never moves", "bias forgotten", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		w, _ = update(w, b, x, y, eta)
		return w, b
	}},
	{"bias not in the score", "bias forgotten", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		w, step := update(w, 0, x, y, eta)
		return w, b + step
	}},
	{"predicts 0 or 1", "0/1 labels", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		guess := 0.0
		if dot(w, x)+b > 0 {
			guess = 1
		}
		return plus(w, eta*(y-guess), x), b + eta*(y-guess)
	}},
	{"waits for label 0", "0/1 labels", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		if s := dot(w, x) + b; y == 1 && s <= 0 {
			return plus(w, eta, x), b + eta
		} else if y == 0 && s >= 0 {
			return plus(w, -eta, x), b - eta
		}
		return w, b
	}},
	{"subtracts", "sign flipped", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		return update(w, b, x, y, -eta)
	}},
	{"always", "update on every point", func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		return plus(w, eta*y, x), b + eta*y
	}},
	{"error times input", convention + "η(y − ŷ)x", updateByError},
	{"compares predictions", convention + "a zero score predicts a class",
		func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
			if sign(dot(w, x)+b) != y {
				return plus(w, eta*y, x), b + eta*y
			}
			return w, b
		}},
	{"nonsense", unknown, func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
		return update(w, b, x, y, 3*eta)
	}},
}

type trainer = func(xs []vec, ys vec, maxEpochs int) (vec, float64, []int)

func trainWith(update updater) trainer {
	return func(xs []vec, ys vec, maxEpochs int) (w vec, b float64, mistakes []int) {
		w = make(vec, len(xs[0]))
		for len(mistakes) < maxEpochs && !slices.Contains(mistakes, 0) {
			n := 0
			for i, x := range xs {
				// An extra feature with the weight 0 shows whether the rule made an update.
				next, nextB := update(append(vec{0}, w...), b, append(vec{1}, x...), ys[i], 1)
				if next[0] != 0 {
					n++
				}
				w, b = next[1:], nextB
			}
			mistakes = append(mistakes, n)
		}
		return w, b, mistakes
	}
}

// Each update rule gets the same diagnosis alone and inside a loop.
func ruleAnswers() (answers []answer) {
	for _, u := range updates {
		answers = append(answers,
			answer{"update/" + u.name, u.diagnosis, func() { check.Update(u.update) }},
			answer{"train/" + u.name, u.diagnosis, func() { check.Train(trainWith(u.update)) }},
			answer{"pocket/" + u.name, u.diagnosis, func() { check.Pocket(pocketWith(u.update, slices.Clone)) }},
			answer{"averaged/" + u.name, u.diagnosis, func() { check.Averaged(averagedWith(u.update)) }})
	}
	return answers
}

func scoring(f func(w vec, b float64, x vec) float64) func() { return func() { check.Score(f) } }

func mistakeIf(f func(s, y float64) bool) func() {
	return func() { check.IsMistake(func(w vec, b float64, x vec, y float64) bool { return f(dot(w, x)+b, y) }) }
}

func gateOf(w vec, b float64) func() {
	return func() { check.Gate(func() (vec, float64) { return w, b }) }
}

func setOf(xs []vec, ys ...float64) func() ([]vec, vec) {
	return func() ([]vec, vec) { return xs, ys }
}

func byHandWith(update updater) func() {
	return func() {
		check.EpochByHand(func() (vec, float64) {
			xs, ys := given.MixedPoints(7)
			w, b, _ := trainWith(update)(xs, ys, 1)
			return w, b
		}, 7)
	}
}

func repeatsWith(update updater) func() {
	return func() {
		check.UpdatesNeeded(func() (n int) {
			for w, b, x, y := given.FarPoint(7); ; n++ {
				before := b
				if w, b = update(w, b, x, y, 0.5); b == before {
					return n
				}
			}
		}, 7)
	}
}

var column = []vec{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}, {0, 7}, {0, 8}, {0, 9}, {1, 10}}

var updateAnswers = register(append(ruleAnswers(), []answer{
	{"score/bias first", right, scoring(func(w vec, b float64, x vec) float64 { return b + dot(x, w) })},
	{"score/no bias", "bias forgotten", scoring(func(w vec, _ float64, x vec) float64 { return dot(x, w) })},
	{"score/threshold", convention + "a threshold for a bias",
		scoring(func(w vec, b float64, x vec) float64 { return dot(x, w) - b })},
	{"isMistake/by cases", right, mistakeIf(func(s, y float64) bool { return y > 0 && s <= 0 || y < 0 && s >= 0 })},
	{"isMistake/strict", "< 0 for ≤ 0", mistakeIf(func(s, y float64) bool { return s*y < 0 })},
	{"isMistake/is right", "sign flipped", mistakeIf(func(s, y float64) bool { return s*y > 0 })},
	{"update/no rate", "learning rate forgotten", func() {
		check.Update(func(w vec, b float64, x vec, y, _ float64) (vec, float64) { return update(w, b, x, y, 1) })
	}},
	{"update/in place", "input changed", func() {
		check.Update(func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
			next, b := update(w, b, x, y, eta)
			copy(w, next)
			return w, b
		})
	}},
	{"update/convention allowed", right + convention + "η(y − ŷ)x", func() {
		check.Update(updateByError, check.AnyConvention())
	}},
	{"update/convention allowed, in place", convention + "η(y − ŷ)x", func() {
		check.Update(func(w vec, b float64, x vec, y, eta float64) (vec, float64) {
			next, b := updateByError(w, b, x, y, eta)
			copy(w, next)
			return w, b
		}, check.AnyConvention())
	}},
	{"train/drops the clean epoch", "clean epoch left out", func() {
		check.Train(func(xs []vec, ys vec, maxEpochs int) (vec, float64, []int) {
			w, b, m := trainWith(update)(xs, ys, maxEpochs)
			if m[len(m)-1] == 0 {
				m = m[:len(m)-1]
			}
			return w, b, m
		})
	}},
	{"byHand/right", right, byHandWith(update)},
	{"byHand/strict", "< 0 for ≤ 0", byHandWith(updates[2].update)},
	{"repeats/by a loop", right, repeatsWith(update)},
	{"repeats/no rate", "learning rate forgotten", repeatsWith(func(w vec, b float64, x vec, y, _ float64) (vec, float64) {
		return update(w, b, x, y, 1)
	})},
	{"gate/lopsided", right, gateOf(vec{10, 3, 4}, -11)},
	{"gate/on the plane", "an input on the plane", gateOf(vec{2, 1, 1}, -2)},
	{"gate/true on the plane", "an input on the plane", gateOf(vec{2, 1, 1}, -3)},
	{"gate/majority", unknown, gateOf(vec{1, 1, 1}, -1.5)},
	{"gate/short", unknown, gateOf(vec{2, 1}, -2.5)},
	{"gate/NaN", unknown, gateOf(vec{2, 1, 1}, math.NaN())},
	{"misleading/negatives", right, func() { check.MisleadingEpoch(setOf(column, -1, -1, -1, -1, -1, -1, -1, -1, -1, 1)) }},
	{"misleading/0 and 1", "0/1 labels", func() { check.MisleadingEpoch(setOf(column, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)) }},
	{"misleading/one class", unknown, func() { check.MisleadingEpoch(setOf(column, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)) }},
	{"misleading/repeated points", unknown, func() {
		check.MisleadingEpoch(setOf(append(slices.Repeat([]vec{{1, 0}}, 9), vec{9, 0}), 1, 1, 1, 1, 1, 1, 1, 1, 1, -1))
	}},
	{"misleading/empty", unknown, func() { check.MisleadingEpoch(setOf(nil)) }},
}...)...)

func TestUpdateRuleAnswers(t *testing.T) { expectDiagnoses(t, updateAnswers) }

// The first is right itself, but its score leaves out the bias.
var callers = register(
	answer{"isMistake/wrong score", "bias forgotten", func() {
		score := func(w vec, _ float64, x vec) float64 { return dot(w, x) }
		check.IsMistake(func(w vec, b float64, x vec, y float64) bool { return y*score(w, b, x) <= 0 })
	}},
	answer{"isMistake/not written", unknown, func() {
		check.IsMistake(func(vec, float64, vec, float64) bool { panic("not implemented") })
	}},
)

func TestAWrongResultMayComeFromAFunctionThatTheAnswerCalls(t *testing.T) {
	expectDiagnoses(t, callers)
	for cell, want := range map[string]bool{"isMistake/wrong score": true, "isMistake/not written": false, "gate/majority": false} {
		if message := runCell(t, cell, 0).only(t).Message; strings.Contains(message, "calls other functions of yours") != want {
			t.Errorf("%s gets:\n%s", cell, message)
		}
	}
}
