package check

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// A Key is the instructor's side of an exercise that is written in one cell.
// `novikoff assign` writes the code that uses it; students get only its record,
// for [Recorded] or [Judged].
type Key[F any] struct {
	// Signature is as in [Exercise].
	Signature string
	// Solution is a right answer. With no Cases and no Judge, its results are secret numbers.
	Solution F
	// Cases calls try once for each input.
	Cases func(r *rand.Rand, try F)
	// Judge returns nil for a right answer, where many are right.
	Judge func(answer F) error
	// Wrong lists answers that must fail, each with its hint.
	Wrong []Variant[F]
}

// Check is the hidden test. It applies the rules of the student's own check, to
// the same cases and to new ones.
func (k Key[F]) Check(answer F) {
	r, err := k.record(1, func(int) {}, rand.NewPCG(0, 0), rand.NewPCG(1, uint64(verdict.Cases())))
	if err != nil {
		panic("check: " + err.Error())
	}
	exerciseOf(r, 0, k.Judge).Check(answer)
}

// largestRecord keeps a handout quick to open and to compile.
const largestRecord = 500_000

// Record sends `novikoff assign` the record for the seeds from 0 to versions−1, or
// the reason why there can be none. Before each run of an answer it calls restart,
// which must set the notebook's variables as they start with that seed.
func (k Key[F]) Record(versions int, restart func(seed int)) {
	r, err := k.record(versions, restart, rand.NewPCG(0, 0))
	var warnings []string
	if err == nil && len(r.String()) > largestRecord {
		err = fmt.Errorf("its record has %d KB, and the limit is %d KB; use fewer or smaller cases and results", len(r.String())/1000, largestRecord/1000)
	}
	if err == nil {
		warnings, err = k.tryWrongAnswers(r, restart)
	}
	if err == nil && k.Cases != nil && slices.Equal(r.Inputs, k.inputs(exerciseOf(r, 0, k.Judge).signature(), []rand.Source{rand.NewPCG(1, 1)})) {
		warnings = append(warnings, "its cases do not depend on r, so grading has no new ones, and a table of the visible results would pass")
	}
	if err != nil {
		_ = verdict.Report(verdict.Record{Exercise: k.Signature, Message: err.Error()})
		os.Exit(1)
	}
	for _, warning := range warnings {
		_ = verdict.Report(verdict.Record{Exercise: verdict.KeyWarning, Passed: true, Message: warning})
	}
	_ = verdict.Report(verdict.Record{Exercise: verdict.KeyRecord, Passed: true, Message: r.String()})
}

func (k Key[F]) record(versions int, restart func(seed int), sources ...rand.Source) (*record, error) {
	sig, err := parseSignature(k.Signature, reflect.TypeFor[F]())
	if err != nil {
		return nil, err
	}
	r := &record{Signature: k.Signature, Type: sig.function.String()}
	if k.Cases != nil {
		r.Inputs = k.inputs(sig, sources)
	}
	answers := []F{k.Solution}
	for _, wrong := range k.Wrong {
		r.Wrong, answers = append(r.Wrong, wrong.Diagnosis), append(answers, wrong.Answer)
	}
	for seed := range versions {
		var version []returned
		for i, answer := range answers {
			restart(seed)
			results, err := k.run(r, sig, seed, answer)
			if i == 0 && err != nil {
				return nil, fmt.Errorf("the solution fails%s: %w", withSeed(seed, versions), err)
			}
			if i == 0 && k.Judge != nil {
				results = nil // the judge decides, so nothing of the solution goes out
			}
			version = append(version, results)
		}
		r.Versions = append(r.Versions, version)
	}
	return r, nil
}

func withSeed(seed, versions int) string {
	if versions == 1 {
		return ""
	}
	return fmt.Sprint(" with seed ", seed)
}

// inputs returns each different case once, packed.
func (k Key[F]) inputs(sig signature, sources []rand.Source) (packed []string) {
	seen := map[string]bool{}
	for _, source := range sources {
		for _, args := range (Exercise[F]{Cases: k.Cases}).inputs(sig, rand.New(source)) {
			if input := string(plain.Encode(args)); !seen[input] {
				packed, seen[input] = append(packed, input), true
			}
		}
	}
	return packed
}

// run returns what the record keeps of an answer, and the first way in which it
// went wrong: it panicked, changed its input, or did not satisfy the judge.
func (k Key[F]) run(r *record, sig signature, seed int, answer F) (kept returned, err error) {
	f := reflect.ValueOf(answer)
	if k.Judge != nil {
		var calls []reflect.Value
		err = caught(func() error { return k.Judge(watched(answer, &calls)) })
		return returned{r.digest(seed, calls...)}, err
	}
	if k.Cases == nil {
		err = caught(func() error {
			kept = r.numberDigests(seed, f.Call(nil))
			return nil
		})
		return kept, err
	}
	kept = make(returned, len(r.Inputs))
	for i, input := range r.Inputs {
		args := unpack(input, sig.function.Ins())
		fault := caught(func() error {
			if kept[i] = string(plain.Encode(f.Call(args))); string(plain.Encode(args)) != input {
				return errors.New("it changes its input, which no answer may do")
			}
			return nil
		})
		if fault != nil && err == nil {
			err = fmt.Errorf("%w, on %s", fault, named(sig.args, unpack(input, sig.function.Ins())))
		}
	}
	return kept, err
}

// caught turns a panic of f into an error.
func caught(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return f()
}

// tryWrongAnswers returns an error if a wrong answer passes. With each student's own
// numbers it may be right by chance, which gets a warning.
func (k Key[F]) tryWrongAnswers(r *record, restart func(seed int)) (warnings []string, err error) {
	for _, wrong := range k.Wrong {
		passes := 0
		for seed := range r.Versions {
			if restart(seed); k.passes(r, seed, wrong.Answer) {
				passes++
			}
		}
		switch name := wrong.Diagnosis.Name; {
		case passes == len(r.Versions):
			return nil, fmt.Errorf("the wrong answer %q passes the check; correct it, or make the check tell it from the solution", name)
		case passes > 0:
			warnings = append(warnings, fmt.Sprintf("the wrong answer %q passes in %d of the %d versions", name, passes, len(r.Versions)))
		}
	}
	return warnings, nil
}

func (k Key[F]) passes(r *record, seed int, answer F) bool {
	e := exerciseOf(r, seed, k.Judge)
	if e.Judge != nil {
		return caught(func() error { return e.Judge(nil, answer) }) == nil
	}
	sig := e.signature()
	_, fault := k.run(r, sig, seed, answer)
	return fault == nil && !slices.ContainsFunc(e.inputs(sig, nil), func(args []reflect.Value) bool {
		return !e.agree(callCopy(answer, args), callCopy(e.Solution, args))
	})
}
