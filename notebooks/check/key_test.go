package check_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/notebooks/check"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

type (
	lossFunc   = func(score, y float64) float64
	numberFunc = func() (vec, int)
	pairFunc   = func() (int, int)
)

func hinge(score, y float64) float64          { return max(0, 1-y*score) }
func perceptronLoss(score, y float64) float64 { return max(0, -y*score) }

var hingeKey = check.Key[lossFunc]{
	Signature: "hinge(score, y)", Solution: hinge,
	Cases: func(_ *rand.Rand, try lossFunc) { try(2, -1); try(0.5, 1); try(0.5, 1); try(3, 1) },
	Wrong: []check.Variant[lossFunc]{{Diagnosis: check.Diagnosis{Name: "perceptron loss", Hint: "Start at 1."}, Answer: perceptronLoss}},
}

var ownSeed int

var numberKey = check.Key[numberFunc]{
	Signature: "number() (w, n)",
	Solution:  func() (vec, int) { return vec{math.Pi * float64(ownSeed), 0.99996, 1e-17}, ownSeed },
	Wrong: []check.Variant[numberFunc]{{Diagnosis: check.Diagnosis{Name: "one too many"},
		Answer: func() (vec, int) { return vec{math.Pi * float64(ownSeed), 1, 0}, ownSeed + 1 }}},
}

func sumsToTen(answer pairFunc) error {
	if a, b := answer(); a+b != 10 {
		return errors.New("the sum is not 10")
	}
	return nil
}

var pairKey = check.Key[pairFunc]{
	Signature: "pair() (a, b)", Solution: func() (int, int) { return 3, 7 }, Judge: sumsToTen,
	Wrong: []check.Variant[pairFunc]{{Diagnosis: check.Diagnosis{Name: "product"}, Answer: func() (int, int) { return 2, 5 }}},
}

// Handouts keep these records, so they must be read in every later version.
const (
	hingeRecord  = "1:BQ9oaW5nZShzY29yZSwgeSkeZnVuYyhmbG9hdDY0LCBmbG9hdDY0KSBmbG9hdDY0AQMPcGVyY2VwdHJvbiBsb3NzC1N0YXJ0IGF0IDEuAAMGv8ADv+ADBEC/4QMFwBC/4AMBAgMDv8ADAsAQAQADAQABQAEA"
	numberRecord = "1:BQ9udW1iZXIoKSAodywgbikXZnVuYygpIChbXWZsb2F0NjQsIGludCkBAwxvbmUgdG9vIG1hbnkAAAADAgIQdxKnIgS+QO4MAN9CdX3SKwRyVvICAhB3EqciBL5A7gwA30J1fdIrBOSVjzYCAhD5J8sucw3ZEgCbzfCzzLfJBN7ZqQgCEPknyy5zDdkSAJvN8LPMt8kEMyjEfwICEIf3TjuQInKarnkrC6OHKpgEIsHjgQIQh/dOO5AicpqueSsLo4cqmARfszA1"
	pairRecord   = "1:BQ1wYWlyKCkgKGEsIGIpEWZ1bmMoKSAoaW50LCBpbnQpAQMHcHJvZHVjdAAAAAECAAEEb9aH2g"
)

func numberIs(n int, w ...float64) func() {
	return func() { check.Recorded(func() (vec, int) { return w, n }, numberRecord, 3*1000+2) }
}

func pairIs(a, b int) func() {
	return func() { check.Judged(func() (int, int) { return a, b }, sumsToTen, pairRecord) }
}

var recordedAnswers = register([]answer{
	{"recorded/right", right, func() { check.Recorded(hinge, hingeRecord) }},
	{"recorded/known", "perceptron loss", func() { check.Recorded(perceptronLoss, hingeRecord) }},
	{"recorded/other", unknown, func() { check.Recorded(math.Max, hingeRecord) }},
	{"key/right", right, func() { hingeKey.Check(hinge) }},
	{"key/known", "perceptron loss", func() { hingeKey.Check(perceptronLoss) }},
	{"number/exact", right, numberIs(2, 2*math.Pi, 0.99996, 0)},
	{"number/last digits above", right, numberIs(2, 6.284, 1.001, 0)},
	{"number/last digits below", right, numberIs(2, 6.282, 0.9999, 0)},
	{"number/two above", unknown, numberIs(2, 6.285, 1, 0)},
	{"number/two below", unknown, numberIs(2, 6.283, 0.9998, 0)},
	{"number/not quite zero", unknown, numberIs(2, 6.283, 1, 1e-9)},
	{"number/too long", unknown, numberIs(2, 6.283, 1, 0, 0)},
	{"number/a neighbour's", unknown, numberIs(1, math.Pi, 1, 0)},
	{"number/known", "one too many", numberIs(3, 6.283, 1, 0)},
	{"judged/another right one", right, pairIs(4, 6)},
	{"judged/known", "product", pairIs(2, 5)},
	{"judged/other", unknown, pairIs(1, 1)},
}...)

func TestRecordedAnswers(t *testing.T) { expectDiagnoses(t, recordedAnswers) }

// These cells give no verdict on an answer, so they are not among those that every host must run.
var keyCells = map[string]func(){
	"record hinge":  func() { hingeKey.Record(1, func(int) {}) },
	"record number": func() { numberKey.Record(3, func(seed int) { ownSeed = seed }) },
	"record pair":   func() { pairKey.Record(1, func(int) {}) },
	"solution panics": func() {
		k := hingeKey
		k.Solution = func(score, _ float64) float64 { return vec{0, 0, 0}[int(score)] }
		k.Record(1, func(int) {})
	},
	"solution fails its judge": func() {
		k := pairKey
		k.Solution = func() (int, int) { return 3, 7 - ownSeed/2 }
		k.Record(3, func(seed int) { ownSeed = seed })
	},
	"judge accepts the wrong answer": func() {
		k := pairKey
		k.Judge = func(answer pairFunc) error { answer(); return nil }
		k.Record(1, func(int) {})
	},
	"too large": func() {
		check.Key[func() vec]{Signature: "f()", Solution: func() vec { return make(vec, 100_000) }}.Record(1, func(int) {})
	},
	"other type": func() { check.Recorded(math.Abs, hingeRecord) },
	"no id":      func() { check.Recorded(numberKey.Solution, numberRecord, given.Version(given.Seed(""))) },
	"no record":  func() { check.Recorded(hinge, "") },
}

func TestKeysAndRecords(t *testing.T) {
	for name, want := range map[string]string{
		"record hinge": hingeRecord, "record number": numberRecord, "record pair": pairRecord,
		"solution panics":                "the solution fails: panic: runtime error: index out of range [3] with length 3, on score = 3, y = 1",
		"solution fails its judge":       "the solution fails with seed 2: the sum is not 10",
		"judge accepts the wrong answer": `the wrong answer "product" passes`,
		"too large":                      "the limit is 500 KB",
		"other type":                     "must keep the type",
		"no id":                          "needs your student id",
		"no record":                      "cannot be read",
	} {
		got := grade(t, exec.Command(os.Args[0], cellFlag, name), 5)
		said := got.stdout + got.stderr
		for _, r := range got.records {
			said += r.Message
		}
		if !strings.Contains(said, want) || (got.err == nil) != strings.HasPrefix(name, "record ") {
			t.Errorf("%s: error %v, and %s", name, got.err, said)
		}
	}
	if got := runCell(t, "number/known", 0).only(t).Message; strings.Contains(got, "expected") || !strings.Contains(got, "Right: w. Wrong: n.") {
		t.Errorf("a secret number gets:\n%s", got)
	}
}
