package check

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"

	"github.com/novikoff/novikoff/notebooks/check/given"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// Recorded checks an answer against the record that `novikoff assign` has put
// into the handout. An exercise with the student's own numbers passes the seed.
func Recorded[F any](answer F, record string, seed ...int) { Judged(answer, nil, record, seed...) }

// Judged is [Recorded] for an exercise with many right answers, which judge accepts.
func Judged[F any](answer F, judge func(answer F) error, record string, seed ...int) {
	r, version := readRecord(record), 0
	if len(seed) > 0 {
		given.NeedID(seed[0])
		version = int(uint(seed[0]) % uint(len(r.Versions)))
	}
	if got := reflect.TypeFor[F]().String(); got != r.Type {
		fmt.Printf("✗ %s must keep the type that it was handed out with.\n\n   expected  %s\n   got       %s\n", r.Signature, r.Type, got)
		os.Exit(1)
	}
	exerciseOf(r, version, judge).Check(answer)
}

// A record is what a handout knows of a [Key]. It holds no code.
//
// Handouts keep it packed, so a change to it needs a new recordFormat, and the old
// format must still be read.
type record struct {
	Signature, Type string
	Wrong           []Diagnosis
	Inputs          []string // the packed arguments of each case
	// Versions has, for each seed, what the solution and then each wrong answer returned.
	Versions [][]returned
}

// returned is the packed results on each input, or "" where the answer panicked.
// For secret numbers it is the digests of each result. With a judge it is one
// digest of all the results that the judge saw.
type returned = []string

const recordFormat = "1:"

func (r *record) String() string {
	return recordFormat + base64.RawStdEncoding.EncodeToString(plain.Encode([]reflect.Value{reflect.ValueOf(*r)}))
}

func readRecord(text string) *record {
	if len(text) > len(recordFormat) && text[:len(recordFormat)] == recordFormat {
		packed, _ := base64.RawStdEncoding.DecodeString(text[len(recordFormat):])
		if values, err := plain.Decode(packed, []reflect.Type{reflect.TypeFor[record]()}); err == nil {
			r := values[0].Interface().(record)
			return &r
		}
	}
	panic("check: the record of this exercise cannot be read; copy your answers into a new copy of the handout, or upgrade Novikoff")
}

func unpack(packed string, types iter.Seq[reflect.Type]) []reflect.Value {
	values, _ := plain.Decode([]byte(packed), slices.Collect(types))
	return values
}

// exerciseOf returns the check that one version of a record stands for.
func exerciseOf[F any](r *record, seed int, judge func(F) error) Exercise[F] {
	e, version := Exercise[F]{Signature: r.Signature}, r.Versions[seed]
	switch {
	case judge != nil:
		e.Judge = func(_ *rand.Rand, answer F) error {
			var calls []reflect.Value
			err := judge(watched(answer, &calls))
			if i := slices.IndexFunc(version[1:], func(wrong returned) bool { return wrong[0] == r.digest(seed, calls...) }); i >= 0 && err != nil {
				return fmt.Errorf("%w\n%w", err, r.Wrong[i])
			}
			return err
		}
	case r.Inputs == nil:
		e.Judge = func(_ *rand.Rand, answer F) error {
			return r.judgeNumbers(seed, e.signature().results, reflect.ValueOf(answer).Call(nil))
		}
	default:
		e.Cases = func(_ *rand.Rand, try F) {
			for _, input := range r.Inputs {
				reflect.ValueOf(try).Call(unpack(input, reflect.TypeFor[F]().Ins()))
			}
		}
		e.Solution = replay[F](r.Inputs, version[0])
		for i, wrong := range version[1:] {
			if !slices.Contains(wrong, "") { // an answer that panics is shown its panic
				e.Known = append(e.Known, Variant[F]{r.Wrong[i], replay[F](r.Inputs, wrong)})
			}
		}
	}
	return e
}

// replay returns a function that knows only the recorded inputs.
func replay[F any](inputs []string, results returned) F {
	t, resultOf := reflect.TypeFor[F](), map[string]string{}
	for i, input := range inputs {
		resultOf[input] = results[i]
	}
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		return unpack(resultOf[string(plain.Encode(args))], t.Outs())
	}).Interface().(F)
}

// watched returns f, changed to add all its results to seen.
func watched[F any](f F, seen *[]reflect.Value) F {
	return reflect.MakeFunc(reflect.TypeFor[F](), func(args []reflect.Value) []reflect.Value {
		results := reflect.ValueOf(f).Call(args)
		*seen = append(*seen, plain.Clone(results)...)
		return results
	}).Interface().(F)
}

// digestBytes leaves one chance in four billion that other values have the same digest.
const digestBytes = 4

// digest hashes values. The exercise and the seed are the salt, so that equal values
// look different in each version, and yet the same notebook always gives the same handout.
func (r *record) digest(seed int, values ...reflect.Value) string {
	sum := sha256.Sum256(append(fmt.Appendf(nil, "%s %d ", r.Signature, seed), plain.Encode(values)...))
	return string(sum[:digestBytes])
}
