package check

import (
	"math/rand/v2"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// CountErrors checks a function that counts the points with y·(w·x + b) ≤ 0.
func CountErrors(countErrors func(w []float64, b float64, xs [][]float64, ys []float64) int, options ...Option) {
	countErrorsExercise().Check(countErrors, options...)
}

func countErrorsExercise() Exercise[onSet[int]] {
	return Exercise[onSet[int]]{
		Signature: "countErrors(w, b, xs, ys)",
		Solution:  textbookTest.countErrors,
		Cases:     setCases[int],
		combined:  combinations(textbookTest, testDepartures(), func(m mistakeTest) onSet[int] { return m.countErrors }),
	}
}

func (m mistakeTest) countErrors(w []float64, b float64, xs [][]float64, ys []float64) int {
	return count(xs, ys, func(x []float64, y float64) bool { return m.isMistake(w, b, x, y) })
}

// A readoutFunc trains from w = 0, b = 0 with η = 1 for exactly the given epochs.
type readoutFunc = func(xs [][]float64, ys []float64, epochs int) ([]float64, float64)

func readoutExercise[M any](signature string, right M, departures []departure[M], build func(M) readoutFunc) Exercise[readoutFunc] {
	return Exercise[readoutFunc]{
		Signature: signature,
		Solution:  build(right),
		Cases: func(r *rand.Rand, try readoutFunc) {
			trainingCases(r, func(xs [][]float64, ys []float64, epochs int) { try(xs, ys, epochs) })
		},
		combined: combinations(right, departures, build),
		trains:   true,
	}
}

func lastPlane(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
	w, b, _ := loop{rule: textbook}.train(xs, ys, epochs)
	return w, b
}

// A mixUp returns a part of the last plane, or nothing, in place of that part of the read-out.
type mixUp struct{ lastW, lastB, noB bool }

func (m mixUp) of(readout, last plane) ([]float64, float64) {
	if m.lastW {
		readout.w = last.w
	}
	if m.lastB {
		readout.b = last.b
	}
	return readout.w, readout.b * indicator(!m.noB)
}

// Pocket checks the pocket perceptron: of the start and the planes after each
// update, it returns the first with the fewest training errors.
func Pocket(pocket func(xs [][]float64, ys []float64, epochs int) (w []float64, b float64), options ...Option) {
	pocketExercise().Check(pocket, options...)
}

// A keeper is the pocket algorithm, or a known departure from it.
type keeper struct {
	rule
	mixUp
	counter                                       mistakeTest
	takesEquals, looksOncePerEpoch, forgetsRecord bool
	startsAllWrong                                bool // the first number to beat is that of the points, not the start's errors
}

func (k keeper) errors(p plane, xs [][]float64, ys []float64) int {
	return count(xs, ys, func(x []float64, y float64) bool { return k.counter.isMistake(p.w, k.bias(p, x), x, y) })
}

func (k keeper) pocket(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
	best, last, visits := k.start(xs), k.start(xs), 0
	fewest := k.errors(best, xs, ys)
	if k.startsAllWrong {
		fewest = len(xs)
	}
	for p, mistake := range k.run(xs, ys, epochs) {
		last, visits = p, visits+1
		if k.looksOncePerEpoch && visits%len(xs) != 0 || !k.looksOncePerEpoch && !mistake && !k.learnsFromAll {
			continue
		}
		if errors := k.errors(p, xs, ys); errors < fewest || k.takesEquals && errors == fewest {
			best = p
			if !k.forgetsRecord {
				fewest = errors
			}
		}
	}
	return k.of(best, last)
}

func pocketExercise() Exercise[readoutFunc] {
	aliased := Diagnosis{Name: "pocket aliases the live weights", Hint: "The w that comes back is the last one, " +
		"not the best. `best = w` makes two names for one slice, so later updates change both. " +
		"Put slices.Clone(w) in the pocket."}
	departures := slices.Concat([]departure[keeper]{
		{aliased, "result", func(k *keeper) { k.lastW = true }},
		{aliased, "result", func(k *keeper) { k.lastW, k.lastB = true, true }},
		{Diagnosis{Convention: true, Name: "the last of equally good planes", Hint: "That is as good a pocket. " +
			"This exercise keeps the first: replace it only for strictly fewer errors."}, "equals", func(k *keeper) { k.takesEquals = true }},
		{Diagnosis{Name: "pocket checked once an epoch", Hint: "The best plane may last for a single visit. " +
			"Count the errors after every update."}, "look", func(k *keeper) { k.looksOncePerEpoch = true }},
		{Diagnosis{Name: "record not kept", Hint: "When a plane goes into the pocket, " +
			"its number of errors becomes the one to beat."}, "record", func(k *keeper) { k.forgetsRecord = true }},
	}, within(func(k *keeper) *rule { return &k.rule }, runDepartures()), []departure[keeper]{
		{biasForgotten, "result", func(k *keeper) { k.lastB = true }},
		{biasForgotten, "result", func(k *keeper) { k.noB = true }},
	})
	for _, d := range testDepartures() {
		if d.cause == strictTest || d.cause == tiePredicts || d.cause == biasForgotten {
			departures = append(departures,
				departure[keeper]{d.cause, d.part, func(k *keeper) { d.apply(&k.counter) }},
				// With another test, the start no longer has every point wrong. So it matters whether its errors are counted.
				departure[keeper]{d.cause, d.part, func(k *keeper) { d.apply(&k.counter); k.startsAllWrong = true }})
		}
	}
	right := keeper{rule: textbook, counter: textbookTest}
	return readoutExercise("pocket(xs, ys, epochs) (w, b)", right, departures, func(k keeper) readoutFunc { return k.pocket })
}

// Averaged checks the averaged perceptron: the mean of the planes held after each visit.
func Averaged(averaged func(xs [][]float64, ys []float64, epochs int) (w []float64, b float64), options ...Option) {
	averagedExercise().Check(averaged, options...)
}

// An averager is the averaged perceptron, or a known departure from it.
type averager struct {
	rule
	mixUp
	onlyUpdates, oncePerEpoch, beforeVisit, stopsEarly bool
	divisor                                            func(terms, epochs int) int // the terms, if nil
}

func (a averager) average(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
	if a.stopsEarly {
		_, _, counts := loop{rule: a.rule}.train(xs, ys, epochs)
		epochs = len(counts)
	}
	sum, last, terms, visits := textbook.start(xs), a.start(xs), 0, 0
	for p, mistake := range a.run(xs, ys, epochs) {
		term := p
		if a.beforeVisit {
			term = last
		}
		last, visits = p, visits+1
		if a.onlyUpdates && !mistake || a.oncePerEpoch && visits%len(xs) != 0 {
			continue
		}
		dense.AddScaled(sum.w, 1, term.w)
		sum.b += term.b
		terms++
	}
	if a.divisor != nil {
		terms = a.divisor(terms, epochs)
	}
	return a.of(plane{dense.Divide(sum.w, float64(terms)), sum.b / float64(terms)}, last)
}

func averagedExercise() Exercise[readoutFunc] {
	dividedBy := func(divisor func(terms, epochs int) int) departure[averager] {
		return departure[averager]{Diagnosis{Name: "wrong divisor", Hint: "The sum has one term for each visit: " +
			"divide by epochs × len(xs)."}, "divisor", func(a *averager) { a.divisor = divisor }}
	}
	departures := slices.Concat([]departure[averager]{
		{Diagnosis{Name: "average over updates only", Hint: "A plane that survives many visits should count " +
			"many times. Add to the sum after every visit, right or wrong."}, "terms", func(a *averager) { a.onlyUpdates = true }},
		{Diagnosis{Name: "average taken once an epoch", Hint: "The planes that are held during an epoch count too. " +
			"Add to the sum after every visit, inside the loop over the points."}, "terms", func(a *averager) { a.oncePerEpoch = true }},
		{Diagnosis{Name: "average taken before the visit", Hint: "Add the weights to the sum after the update, " +
			"so that the start is left out and the last plane is in."}, "moment", func(a *averager) { a.beforeVisit = true }},
		dividedBy(func(_, _ int) int { return 1 }),
		dividedBy(func(_, epochs int) int { return epochs }),
		dividedBy(func(terms, epochs int) int { return terms / epochs }),
		dividedBy(func(terms, _ int) int { return terms + 1 }),
		{Diagnosis{Convention: true, Name: "averaging stops at convergence", Hint: "So does the library, unless " +
			"KeepGoing is set. This exercise runs all the epochs, and the last plane keeps gaining weight."},
			"stop", func(a *averager) { a.stopsEarly = true }},
		{Diagnosis{Name: "last weights for the average", Hint: "The w that comes back is the last one. If you " +
			"collect the weights in a list, store slices.Clone(w), or every entry is the same slice."},
			"result", func(a *averager) { a.lastW = true }},
	}, within(func(a *averager) *rule { return &a.rule }, runDepartures()), []departure[averager]{
		{biasForgotten, "result", func(a *averager) { a.lastB = true }},
		{biasForgotten, "result", func(a *averager) { a.noB = true }},
	})
	return readoutExercise("averaged(xs, ys, epochs) (w, b)", averager{rule: textbook}, departures, func(a averager) readoutFunc { return a.average })
}
