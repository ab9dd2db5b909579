package check

import (
	"iter"
	"reflect"
	"slices"
)

// Real code differs from the solution in two or three ways at once. So a check
// describes the algorithm by a model with a few parts, lists the known ways to get each
// part wrong, and tries their combinations.

// A departure is one known way in which a model of type M differs from the solution.
type departure[M any] struct {
	cause Diagnosis
	part  string // two departures in the same part exclude each other
	apply func(*M)
}

// A suspect is an answer that a student may have written, and what is different in it.
type suspect[F any] struct {
	causes []Diagnosis
	answer F
}

// mostDepartures is how many are combined. A tie rule in both the update and the count takes two.
const mostDepartures = 4

// combinations yields the answers that have one departure, then those with two, and so on.
func combinations[M, F any](right M, departures []departure[M], build func(M) F) iter.Seq[suspect[F]] {
	return func(yield func(suspect[F]) bool) {
		var extend func(m M, chosen []departure[M], from, more int) bool
		extend = func(m M, chosen []departure[M], from, more int) bool {
			if more == 0 {
				s := suspect[F]{answer: build(m)}
				for _, d := range chosen {
					if !slices.Contains(s.causes, d.cause) {
						s.causes = append(s.causes, d.cause)
					}
				}
				return yield(s)
			}
			for i, d := range departures[from:] {
				if slices.ContainsFunc(chosen, func(other departure[M]) bool { return other.part == d.part }) {
					continue
				}
				changed := m
				if d.apply(&changed); !extend(changed, append(chosen, d), from+i+1, more-1) {
					return false
				}
			}
			return true
		}
		for count := 1; count <= mostDepartures; count++ {
			if !extend(right, nil, 0, count) {
				return
			}
		}
	}
}

// singly returns the answers that have one departure each.
func singly[M, F any](right M, departures []departure[M], build func(M) F) (known []Variant[F]) {
	for _, d := range departures {
		m := right
		d.apply(&m)
		known = append(known, Variant[F]{d.cause, build(m)})
	}
	return known
}

// within makes the departures of a rule into those of a model that holds a rule.
func within[M any](ruleOf func(*M) *rule, departures []departure[rule]) (lifted []departure[M]) {
	for _, d := range departures {
		lifted = append(lifted, departure[M]{d.cause, d.part, func(m *M) { d.apply(ruleOf(m)) }})
	}
	return lifted
}

// undecided is the panic of a suspect whose result on an input depends on rounding.
type undecided struct{}

// A fit says how a suspect's results on one case compare with the student's.
type fit int

const (
	differs fit = iota
	unknown
	same
)

func (e Exercise[F]) fit(f F, t trial) (found fit) {
	defer func() {
		if cause := recover(); cause == any(undecided{}) {
			found = unknown
		} else if cause != nil {
			panic(cause)
		}
	}()
	if e.agree(t.got.Results, callCopy(f, t.args)) {
		return same
	}
	return differs
}

// suspects yields the known answers, and then the combinations of departures.
func (e Exercise[F]) suspects(yield func(suspect[F]) bool) {
	for _, known := range e.Known {
		if !yield(suspect[F]{[]Diagnosis{known.Diagnosis}, known.Answer}) {
			return
		}
	}
	if e.combined != nil {
		e.combined(yield)
	}
}

// firstThatFits returns the causes of the first suspect that fits the trials, or nil.
// It gives up at a suspect with more than the given number of causes.
func (e Exercise[F]) firstThatFits(trials []trial, most int, fit func(F, trial) fit) []Diagnosis {
	trials = slices.Clone(trials)
	for s := range e.suspects {
		if len(s.causes) > most {
			break
		}
		if fitsAll(s.answer, trials, fit) {
			return s.causes
		}
	}
	return nil
}

// fitsAll reports whether f differs on no trial, and is the same on enough of them to mean something.
// It moves a trial on which f differs to the front, since that is likely to rule out the next suspect too.
func fitsAll[F any](f F, trials []trial, fit func(F, trial) fit) bool {
	const leastShare = 0.25
	alike := 0
	for i, t := range trials {
		switch fit(f, t) {
		case differs:
			copy(trials[1:], trials[:i])
			trials[0] = t
			return false
		case same:
			alike++
		}
	}
	return float64(alike) >= leastShare*float64(len(trials))
}

// diagnose explains wrong results: by the suspect that returns the same on every case,
// or else by further calls of the answer. Some of these give a text and no cause.
func (e Exercise[F]) diagnose(student answerer, trials, wrong []trial) (causes []Diagnosis, text string) {
	if slices.ContainsFunc(trials, func(t trial) bool { return t.got.Results == nil }) {
		return nil, ""
	}
	if causes := e.firstThatFits(trials, mostDepartures, e.fit); causes != nil {
		return causes, ""
	}
	probe := &prober{student: student}
	varies := e.varies(probe, wrong)
	if e.trains {
		causes = e.diagnoseTraining(probe, trials, varies)
	}
	if causes == nil && varies {
		causes = []Diagnosis{resultVaries}
	}
	if causes == nil && e.trains {
		text = e.firstWrongEpoch(probe, wrong[0])
	}
	return causes, text
}

// A prober makes further calls of the answer, until one of them does not end.
type prober struct {
	student answerer
	stopped bool
}

// call returns nil if the answer did not return.
func (p *prober) call(args []reflect.Value) []reflect.Value {
	if p.stopped {
		return nil
	}
	o := p.student.Call(args)
	p.stopped = o.Stopped != ""
	return o.Results
}

// varies reports whether the answer gives other results when it gets the same input again.
func (e Exercise[F]) varies(probe *prober, trials []trial) bool {
	const mostCalls = 20
	for i := range min(len(trials), mostCalls) {
		t := trials[i*len(trials)/min(len(trials), mostCalls)]
		if again := probe.call(t.args); again != nil && !e.agree(again, t.got.Results) {
			return true
		}
	}
	return false
}
