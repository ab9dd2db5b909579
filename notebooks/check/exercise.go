package check

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"reflect"

	"github.com/novikoff/novikoff/internal/base/verdict"
	"github.com/novikoff/novikoff/notebooks/check/internal/child"
)

// An Exercise describes how to check a function of type F, whose arguments and
// results are numbers, strings, booleans, or slices, arrays, maps and structs of them.
// Set either Solution, for one right answer, or Judge, for many.
type Exercise[F any] struct {
	// Signature names the function, its arguments and, if it has several, its
	// results, as messages should: "update(w, b, x, y, eta) (w, b)".
	Signature string

	// Solution is the function that the answer must agree with.
	Solution F
	// Also lists further right answers, for a result that rounding may tip either way.
	Also []F
	// Cases calls try once for each input, drawing random ones from r. It may be
	// nil if F takes no arguments. Order does not matter: small inputs run first.
	Cases func(r *rand.Rand, try F)
	// Known lists wrong answers. The first one that agrees with the student's on
	// every case gives the diagnosis.
	Known []Variant[F]
	// Tolerance is the relative error allowed in floats. The default is 1e-9.
	Tolerance float64
	// Secret keeps the expected result out of messages, for "compute a number".
	Secret bool

	// Judge calls answer as often as it likes and returns nil if it is right.
	// The student reads the error, which may wrap a [Diagnosis].
	Judge func(r *rand.Rand, answer F) error

	combined iter.Seq[suspect[F]] // further wrong answers, made by [combinations]
	trains   bool                 // F is func(xs, ys, epochs) (w, b, …)
}

// A Variant is a known answer other than the solution.
type Variant[F any] struct {
	Diagnosis Diagnosis
	Answer    F
}

// A Diagnosis explains why an answer differs from the solution.
type Diagnosis struct {
	// Name is a few words; the class summary counts students by it.
	Name string
	// Hint says what the answer does and where to look.
	Hint string
	// Convention marks an answer that is right by another book's definitions.
	Convention bool
}

// Error returns the name and the hint, as the student reads them.
func (d Diagnosis) Error() string {
	if d.Convention {
		return fmt.Sprintf("Likely cause: %s.\nThat is right in some books, but this exercise asks for something else.\n%s", d.Name, wrap(d.Hint))
	}
	return fmt.Sprintf("Likely cause: %s.\n%s", d.Name, wrap(d.Hint))
}

// An Option changes how a check runs.
type Option func(*settings)

type settings struct {
	cases         int
	anyConvention bool
}

// Cases draws the random cases from another seed, for a hidden test.
// `novikoff grade` mixes in a seed of its own as well.
func Cases(seed int) Option { return func(s *settings) { s.cases = seed } }

// AnyConvention passes an answer that follows another convention, such as
// η(y − ŷ)x. Without it the convention is named, and the answer does not pass.
func AnyConvention() Option { return func(s *settings) { s.anyConvention = true } }

// checksReached numbers the checks of a cell, alike in the judge and the child.
var checksReached int

// Check runs answer and prints the verdict. It returns if the answer is right,
// and otherwise ends the cell with status 1. It panics if e itself is at fault.
func (e Exercise[F]) Check(answer F, options ...Option) {
	sig := e.signature()
	checksReached++
	if turn := child.Turn(); turn != 0 {
		if turn == checksReached {
			child.Serve(sig.name, reflect.ValueOf(answer))
		}
		return
	}
	record := e.run(sig, reflect.ValueOf(answer), options)
	fmt.Println(record.Message)
	if err := verdict.Report(record); err != nil {
		panic(fmt.Sprintf("check: cannot report to the grader: %v", err))
	}
	if !record.Passed {
		os.Exit(1)
	}
}

func (e Exercise[F]) run(sig signature, answer reflect.Value, options []Option) verdict.Record {
	var s settings
	for _, option := range options {
		option(&s)
	}
	process, err := child.Start(checksReached, sig.name, answer)
	if err != nil {
		panic(fmt.Sprintf("check: cannot run %s: %v", sig.name, err))
	}
	defer process.Close()
	r := rand.New(rand.NewPCG(uint64(s.cases), uint64(verdict.Cases())))
	student := answerer{sig, process}
	if e.Judge != nil {
		return e.judge(student, r).record(sig.name, s)
	}
	return e.compare(student, r).record(sig.name, s)
}

// signature parses e.Signature, and panics with the fix if e is incomplete.
func (e Exercise[F]) signature() signature {
	sig, err := parseSignature(e.Signature, reflect.TypeFor[F]())
	switch {
	case err != nil:
		panic("check: " + err.Error())
	case reflect.ValueOf(e.Solution).IsNil() == (e.Judge == nil):
		panic(fmt.Sprintf("check: exercise %s needs either a Solution or a Judge", sig.name))
	case e.Judge != nil && (e.Cases != nil || e.Known != nil || e.Also != nil):
		panic(fmt.Sprintf("check: exercise %s has a Judge, which uses neither Cases nor Known, nor Also; remove them", sig.name))
	}
	return sig
}
