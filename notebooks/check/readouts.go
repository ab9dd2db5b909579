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
	var known []Variant[onSet[int]]
	for _, v := range mistakeTests() {
		known = append(known, Variant[onSet[int]]{v.Diagnosis,
			func(w []float64, b float64, xs [][]float64, ys []float64) int {
				return count(xs, ys, func(x []float64, y float64) bool { return v.Answer(w, b, x, y) })
			}})
	}
	return Exercise[onSet[int]]{
		Signature: "countErrors(w, b, xs, ys)",
		Solution:  func(w []float64, b float64, xs [][]float64, ys []float64) int { return plane{w, b}.errors(xs, ys) },
		Cases:     setCases[int],
		Known:     known,
	}
}

// A readoutFunc trains from w = 0, b = 0 with η = 1 for exactly the given epochs.
type readoutFunc = func(xs [][]float64, ys []float64, epochs int) ([]float64, float64)

// readoutExercise adds to known the slips that any read-out can have: in the
// update rule, and a bias that is left out of the read-out.
func readoutExercise(
	signature string, build func(rule) readoutFunc, known []Variant[readoutFunc],
) Exercise[readoutFunc] {
	right := build(textbook)
	return Exercise[readoutFunc]{
		Signature: signature,
		Solution:  right,
		Cases: func(r *rand.Rand, try readoutFunc) {
			trainingCases(r, func(xs [][]float64, ys []float64, epochs int) { try(xs, ys, epochs) })
		},
		Known: slices.Concat(known, ruleVariants(build), []Variant[readoutFunc]{
			{biasForgotten, spliced(right, lastPlane)},
			{biasForgotten, spliced(right, zeroReadout)},
		}),
	}
}

func lastPlane(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
	w, b, _ := loop{rule: textbook}.train(xs, ys, epochs)
	return w, b
}

// spliced returns the weights of one read-out with the bias of another.
func spliced(forW, forB readoutFunc) readoutFunc {
	return func(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
		w, _ := forW(xs, ys, epochs)
		_, b := forB(xs, ys, epochs)
		return w, b
	}
}

func zeroReadout(xs [][]float64, _ []float64, _ int) ([]float64, float64) { return zeroPlane(xs).w, 0 }

// Pocket checks the pocket perceptron: of the start and the planes after each
// update, it returns the first with the fewest training errors.
func Pocket(pocket func(xs [][]float64, ys []float64, epochs int) (w []float64, b float64), options ...Option) {
	pocketExercise().Check(pocket, options...)
}

// A keeper is the pocket algorithm, or a known departure from it.
type keeper struct {
	rule
	takesEquals, looksOncePerEpoch, forgetsRecord bool
}

func (k keeper) pocket(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
	best, fewest, visits := zeroPlane(xs), len(xs), 0
	for p := range k.run(xs, ys, epochs) {
		if visits++; k.looksOncePerEpoch && visits%len(xs) != 0 {
			continue
		}
		if errors := p.errors(xs, ys); errors < fewest || k.takesEquals && errors == fewest {
			best = p
			if !k.forgetsRecord {
				fewest = errors
			}
		}
	}
	return best.w, best.b
}

func pocketExercise() Exercise[readoutFunc] {
	right := keeper{rule: textbook}.pocket
	aliased := Diagnosis{Name: "pocket aliases the live weights", Hint: "The w that comes back is the last one, " +
		"not the best. `best = w` makes two names for one slice, so later updates change both. " +
		"Put slices.Clone(w) in the pocket."}
	takesEquals := keeper{rule: textbook, takesEquals: true}.pocket
	known := []Variant[readoutFunc]{
		{aliased, spliced(lastPlane, right)},
		{aliased, spliced(lastPlane, takesEquals)},
		{aliased, lastPlane},
		{Diagnosis{Convention: true, Name: "the last of equally good planes", Hint: "That is as good a pocket. " +
			"This exercise keeps the first: replace it only for strictly fewer errors."}, takesEquals},
		{Diagnosis{Name: "pocket checked once an epoch", Hint: "The best plane may last for a single visit. " +
			"Count the errors after every update."}, keeper{rule: textbook, looksOncePerEpoch: true}.pocket},
		{Diagnosis{Name: "record not kept", Hint: "When a plane goes into the pocket, " +
			"its number of errors becomes the one to beat."}, keeper{rule: textbook, forgetsRecord: true}.pocket},
	}
	build := func(r rule) readoutFunc { return keeper{rule: r}.pocket }
	return readoutExercise("pocket(xs, ys, epochs) (w, b)", build, known)
}

// Averaged checks the averaged perceptron: the mean of the planes held after each visit.
func Averaged(averaged func(xs [][]float64, ys []float64, epochs int) (w []float64, b float64), options ...Option) {
	averagedExercise().Check(averaged, options...)
}

// An averager is the averaged perceptron, or a known departure from it.
type averager struct {
	rule
	onlyUpdates, beforeVisit bool
	divisor                  func(terms, epochs int) int // the terms, if nil
}

func (a averager) average(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
	sum, before, terms := zeroPlane(xs), zeroPlane(xs), 0
	for p, mistake := range a.run(xs, ys, epochs) {
		if a.beforeVisit {
			p, before = before, p
		}
		if mistake || !a.onlyUpdates {
			dense.AddScaled(sum.w, 1, p.w)
			sum.b += p.b
			terms++
		}
	}
	if a.divisor != nil {
		terms = a.divisor(terms, epochs)
	}
	return dense.Divide(sum.w, float64(terms)), sum.b / float64(terms)
}

func averagedExercise() Exercise[readoutFunc] {
	right := averager{rule: textbook}.average
	wrongDivisor := Diagnosis{Name: "wrong divisor", Hint: "The sum has one term for each visit: " +
		"divide by epochs × len(xs)."}
	known := []Variant[readoutFunc]{
		{Diagnosis{Name: "average over updates only", Hint: "A plane that survives many visits should count " +
			"many times. Add to the sum after every visit, right or wrong."},
			averager{rule: textbook, onlyUpdates: true}.average},
		{Diagnosis{Name: "average taken before the visit", Hint: "Add the weights to the sum after the update, " +
			"so that the start is left out and the last plane is in."},
			averager{rule: textbook, beforeVisit: true}.average},
		{wrongDivisor, averager{rule: textbook, divisor: func(_, _ int) int { return 1 }}.average},
		{wrongDivisor, averager{rule: textbook, divisor: func(_, epochs int) int { return epochs }}.average},
		{wrongDivisor, averager{rule: textbook, divisor: func(terms, epochs int) int { return terms / epochs }}.average},
		{Diagnosis{Convention: true, Name: "averaging stops at convergence", Hint: "So does the library, unless " +
			"KeepGoing is set. This exercise runs all the epochs, and the last plane keeps gaining weight."},
			func(xs [][]float64, ys []float64, epochs int) ([]float64, float64) {
				_, _, counts := loop{rule: textbook}.train(xs, ys, epochs)
				return right(xs, ys, len(counts))
			}},
		{Diagnosis{Name: "last weights for the average", Hint: "The w that comes back is the last one. If you " +
			"collect the weights in a list, store slices.Clone(w), or every entry is the same slice."},
			spliced(lastPlane, right)},
	}
	build := func(r rule) readoutFunc { return averager{rule: r}.average }
	return readoutExercise("averaged(xs, ys, epochs) (w, b)", build, known)
}
