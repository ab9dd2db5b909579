package check

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

// Train checks the training loop: from w = 0, b = 0 with η = 1, in the given
// order, until an epoch has no mistake or maxEpochs have run. It returns the last
// weights and the mistakes of each epoch, the clean one included.
func Train(
	train func(xs [][]float64, ys []float64, maxEpochs int) (w []float64, b float64, mistakes []int),
	options ...Option,
) {
	trainExercise().Check(train, options...)
}

type trainFunc = func(xs [][]float64, ys []float64, maxEpochs int) ([]float64, float64, []int)

// A loop is the training loop around a rule, or a known departure from it.
type loop struct {
	rule
	ignoresCleanEpoch, stopsIfUnchanged, dropsCleanEpoch bool
	keepsCounting                                        bool
	leavesAtMistake, batch                               bool
	// recount, if set, finds the mistakes again at the end of each epoch: see [rule.gain].
	recount     func(score, y float64) float64
	extraEpochs int
}

func (l loop) train(xs [][]float64, ys []float64, maxEpochs int) ([]float64, float64, []int) {
	p, counts, n := l.start(xs), []int(nil), 0
	for range maxEpochs + l.extraEpochs {
		before, mistakes := p, 0
		if p, mistakes = l.epoch(p, xs, ys); l.recount != nil {
			counter := loop{rule: l.rule, batch: true}
			counter.gain = l.recount
			_, mistakes = counter.epoch(p, xs, ys)
		}
		if !l.keepsCounting {
			n = 0
		}
		if n += mistakes; n > 0 || !l.dropsCleanEpoch {
			counts = append(counts, n)
		}
		if n == 0 && !l.ignoresCleanEpoch || l.stopsIfUnchanged && p.b == before.b && slices.Equal(p.w, before.w) {
			break
		}
	}
	return p.w, p.b, counts
}

func (l loop) epoch(start plane, xs [][]float64, ys []float64) (p plane, mistakes int) {
	p = plane{slices.Clone(start.w), start.b}
	for i, x := range xs {
		mistake := false
		if l.batch {
			var moved plane
			moved, mistake = l.visit(start, x, ys[i], 1)
			dense.AddScaled(p.w, 1, moved.w)
			dense.AddScaled(p.w, -1, start.w)
			p.b += moved.b - start.b
		} else {
			p, mistake = l.visit(p, x, ys[i], 1)
		}
		if mistakes += int(indicator(mistake)); mistake && l.leavesAtMistake {
			break
		}
	}
	return p, mistakes
}

func trainExercise() Exercise[trainFunc] {
	offByOne := Diagnosis{Name: "epochs off by one", Hint: "A run that does not converge has exactly maxEpochs epochs."}
	countedAfter := Diagnosis{Name: "errors counted after the epoch", Hint: "An epoch's mistakes are the visits on which it updates. " +
		"Count them as they happen, not with the weights at its end."}
	departures := append(within(func(l *loop) *rule { return &l.rule }, runDepartures()), []departure[loop]{
		{Diagnosis{Name: "clean epoch left out", Hint: "The last epoch, which finds no mistake, " +
			"counts too: a run that converges ends its list with 0."}, "stop", func(l *loop) { l.dropsCleanEpoch = true }},
		{Diagnosis{Name: "no stop at convergence", Hint: "After an epoch without a mistake " +
			"nothing can change any more. Stop there."}, "stop", func(l *loop) { l.ignoresCleanEpoch = true }},
		{Diagnosis{Name: "stops when the weights repeat", Hint: "The updates of an epoch can cancel out, " +
			"though it had mistakes. Stop only after an epoch with none."}, "stop", func(l *loop) { l.stopsIfUnchanged = true }},
		{Diagnosis{Name: "counter not reset", Hint: "Each epoch counts its mistakes from 0."}, "count", func(l *loop) { l.keepsCounting = true }},
		{countedAfter, "count", func(l *loop) { l.recount = textbook.gain }},
		{countedAfter, "count", func(l *loop) { l.recount = func(s, y float64) float64 { return y - predict(s, +1) } }},
		{countedAfter, "count", func(l *loop) { l.recount = func(s, y float64) float64 { return y - predict(s, -1) } }},
		{epochCutShort, "epoch", func(l *loop) { l.leavesAtMistake = true }},
		{Diagnosis{Name: "updates saved up for the end of the epoch", Hint: "That is the batch perceptron. " +
			"Here each visit uses the weights that the visit before it left."}, "epoch", func(l *loop) { l.batch = true }},
		{offByOne, "limit", func(l *loop) { l.extraEpochs = +1 }},
		{offByOne, "limit", func(l *loop) { l.extraEpochs = -1 }},
	}...)
	return Exercise[trainFunc]{
		Signature: "train(xs, ys, maxEpochs) (w, b, mistakes)",
		Solution:  loop{rule: textbook}.train,
		Cases: func(r *rand.Rand, try trainFunc) {
			trainingCases(r, func(xs [][]float64, ys []float64, epochs int) { try(xs, ys, epochs) })
		},
		combined: combinations(loop{rule: textbook}, departures, func(l loop) trainFunc { return l.train }),
		trains:   true,
	}
}

// EpochByHand checks w and b after one epoch on [given.MixedPoints].
func EpochByHand(byHand func() (w []float64, b float64), seed int, options ...Option) {
	byHandExercise(given.MixedPoints(seed)).Check(byHand, options...)
}

type planeFunc = func() (w []float64, b float64)

func byHandExercise(xs [][]float64, ys []float64) Exercise[planeFunc] {
	oneEpoch := func(r rule) planeFunc {
		return func() ([]float64, float64) {
			w, b, _ := loop{rule: r}.train(xs, ys, 1)
			return w, b
		}
	}
	return Exercise[planeFunc]{
		Signature: "byHand() (w, b)",
		Solution:  oneEpoch(textbook),
		Known:     singly(textbook, ruleDepartures(), oneEpoch), // on one case, some combination would fit by chance
		Secret:    true,
	}
}

// UpdatesNeeded checks how many updates in a row, with η = ½, put [given.FarPoint] right.
func UpdatesNeeded(repeats func() int, seed int, options ...Option) {
	repeatsExercise(given.FarPoint(seed)).Check(repeats, options...)
}

func repeatsExercise(w []float64, b float64, x []float64, y float64) Exercise[func() int] {
	deficit := -y * plane{w, b}.score(x)
	steps := func(gain float64) func() int { return func() int { return int(deficit/gain) + 1 } }
	const eta = 0.5
	gain := eta * (1 + dot(x, x))
	oneShort := Diagnosis{Name: "rounded down", Hint: "After that many updates y·score is still below 0."}
	return Exercise[func() int]{
		Signature: "repeats()",
		Solution:  steps(gain),
		Secret:    true,
		Known: []Variant[func() int]{
			{oneShort, func() int { return int(deficit / gain) }},
			{oneForgotten, steps(eta * dot(x, x))},
			{rateForgotten, steps(gain / eta)},
		},
	}
}

// Gate checks weights that compute x₁ AND (x₂ OR x₃) on inputs of 0 and 1.
func Gate(gate func() (w []float64, b float64), options ...Option) {
	Exercise[planeFunc]{Signature: "gate() (w, b)", Judge: judgeGate}.Check(gate, options...)
}

func judgeGate(_ *rand.Rand, gate planeFunc) error {
	w, b := gate()
	if err := cmp.Or(wellFormedVector("w", w, 3), wellFormedVector("b", []float64{b}, 1)); err != nil {
		return err
	}
	return matchTruthTable(3, plane{w, b}.score, func(x []float64) bool { return x[0] == 1 && x[1]+x[2] > 0 })
}

// MisleadingEpoch checks ten distinct points in the plane on which the first
// epoch makes two mistakes and yet ends with at least eight points wrong.
func MisleadingEpoch(misleading func() (xs [][]float64, ys []float64), options ...Option) {
	Exercise[setFunc]{Signature: "misleading() (xs, ys)", Judge: judgeMisleading}.Check(misleading, options...)
}

type setFunc = func() (xs [][]float64, ys []float64)

func judgeMisleading(_ *rand.Rand, misleading setFunc) error {
	xs, ys := misleading()
	if err := wellFormed(xs, ys, 10, 2); err != nil {
		return err
	}
	if err := distinct(xs); err != nil {
		return err
	}
	w, b, counts := loop{rule: onPaper}.train(xs, ys, 1)
	if _, wrong := (plane{w, b}).errorRange(xs, ys); counts[0] == 2 && wrong >= 8 {
		return nil
	}
	w, b, counts = loop{rule: textbook}.train(xs, ys, 1)
	if wrong := (plane{w, b}).errors(xs, ys); counts[0] != 2 || wrong < 8 {
		return fmt.Errorf("the first epoch ends at w = %v, b = %g\n"+
			"mistakes during the epoch: %d (must be 2)\npoints wrong at its end: %d (must be 8 or more)",
			w, b, counts[0], wrong)
	}
	return nil
}
