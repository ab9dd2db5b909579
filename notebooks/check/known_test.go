package check

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/notebooks/check/given"
)

// ownDiagnoses makes sure that the cases of any seed tell every known answer
// from the solution and, if apart is set, from those with another diagnosis.
func ownDiagnoses[F any](t *testing.T, e Exercise[F], seed int, apart bool) {
	t.Helper()
	sig := e.signature()
	inputs := e.inputs(sig, rand.New(rand.NewPCG(0, uint64(seed))))
	// Of the combinations, it takes those with one departure, which come first.
	var known []suspect[F]
	for s := range e.suspects {
		if len(s.causes) > 1 {
			break
		}
		known = append(known, s)
	}
	tellsApart := func(f, g F) bool {
		return slices.ContainsFunc(inputs, func(args []reflect.Value) (differs bool) {
			defer func() { differs = recover() != any(undecided{}) && differs }()
			return !e.agree(callCopy(f, args), callCopy(g, args))
		})
	}
	for i, s := range known {
		name := s.causes[0].Name
		if !tellsApart(s.answer, e.Solution) {
			t.Errorf("%s, seed %d: known answer %d (%s) passes", sig.name, seed, i, name)
		}
		for j, earlier := range known[:i] {
			if apart && earlier.causes[0].Name != name && !tellsApart(s.answer, earlier.answer) {
				t.Errorf("%s, seed %d: known answer %d (%s) is taken for %d (%s)", sig.name, seed, i, name, j, earlier.causes[0].Name)
			}
		}
	}
}

func TestEachKnownAnswerHasItsOwnDiagnosis(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		ownDiagnoses(t, scoreExercise(), seed, true)
		ownDiagnoses(t, isMistakeExercise(), seed, true)
		ownDiagnoses(t, updateExercise(), seed, true)
		ownDiagnoses(t, trainExercise(), seed, true)
		ownDiagnoses(t, pointMarginExercise(), seed, true)
		ownDiagnoses(t, setMarginExercise(), seed, true)
		ownDiagnoses(t, radiusExercise(), seed, true)
		ownDiagnoses(t, boundExercise(), seed, true)
		ownDiagnoses(t, countErrorsExercise(), seed, true)
		ownDiagnoses(t, pocketExercise(), seed, true)
		ownDiagnoses(t, averagedExercise(), seed, true)
		ownDiagnoses(t, standardizeExercise(), seed, true)
		ownDiagnoses(t, polynomialExercise(), seed, true)
		ownDiagnoses(t, rbfExercise(), seed, true)
		ownDiagnoses(t, dualExercise(), seed, true)
	}
}

func TestOwnNumbersShowEachKnownSlip(t *testing.T) {
	t.Parallel()
	for seed := range 1000 {
		ownDiagnoses(t, repeatsExercise(given.FarPoint(seed)), seed, true)
		ownDiagnoses(t, twoPointsExercise(seed), seed, true)
		ownDiagnoses(t, crossingExercise(seed), seed, true)
	}
}

func TestAFaultyExercisePanicsWithTheFix(t *testing.T) {
	type f = func(x float64) float64
	same := func(x float64) float64 { return x }
	judge := func(*rand.Rand, f) error { return nil }
	for want, use := range map[string]func(){
		"does not name the 1 arguments": func() { Exercise[f]{Signature: "f(a, b)", Solution: same}.signature() },
		"write it like":                 func() { Exercise[f]{Solution: same}.signature() },
		"either a Solution or a Judge":  func() { Exercise[f]{Signature: "f(x)"}.signature() },
		"either a Solution":             func() { Exercise[f]{Signature: "f(x)", Solution: same, Judge: judge}.signature() },
		"neither Cases nor Known": func() {
			Exercise[f]{Signature: "f(x)", Judge: judge, Cases: func(*rand.Rand, f) {}}.signature()
		},
		"is not a function":  func() { Exercise[int]{Signature: "f()"}.signature() },
		"cannot pass a *int": func() { Exercise[func() *int]{Signature: "f()"}.signature() },
		"has no cases": func() {
			e := Exercise[f]{Signature: "f(x)", Solution: same}
			e.inputs(e.signature(), nil)
		},
		"never called the answer": func() {
			_ = Exercise[f]{Judge: judge}.judge(answerer{signature: signature{function: reflect.TypeFor[f]()}}, nil)
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic %q, want %q", got, want)
				}
			}()
			use()
		}()
	}
}
