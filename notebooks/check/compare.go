package check

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/notebooks/check/internal/child"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// A trial is one case, and what the solution and the student made of it.
type trial struct {
	args, want []reflect.Value
	got        child.Outcome
}

// compare runs the student's function beside the solution.
func (e Exercise[F]) compare(student answerer, r *rand.Rand) finding {
	inputs := e.inputs(student.signature, r)
	var trials, failed []trial
	for _, args := range inputs {
		t := trial{args, callCopy(e.Solution, args), student.Call(args)}
		for _, other := range e.Also {
			if want := callCopy(other, args); e.agree(t.got.Results, want) {
				t.want = want
			}
		}
		trials = append(trials, t)
		if !e.agree(t.got.Results, t.want) || student.changed(args, t.got) != "" {
			failed = append(failed, t)
		}
		if t.got.Stopped != "" {
			break
		}
	}
	switch {
	case len(failed) > 0:
		f := e.explain(student, trials, failed)
		f.mayCall = failed[0].got.Panic == "" // a panic shows by itself which function it is in
		return f
	case len(inputs) == 1:
		return finding{passed: true, headline: "is right."}
	default:
		return finding{passed: true, headline: fmt.Sprintf("is right on all %d cases.", len(inputs))}
	}
}

// inputs collects the cases, smallest first.
func (e Exercise[F]) inputs(sig signature, r *rand.Rand) [][]reflect.Value {
	var inputs [][]reflect.Value
	try := reflect.MakeFunc(sig.function, func(args []reflect.Value) (zeros []reflect.Value) {
		inputs = append(inputs, plain.Clone(args))
		for t := range sig.function.Outs() {
			zeros = append(zeros, reflect.Zero(t))
		}
		return zeros
	})
	if e.Cases != nil {
		e.Cases(r, try.Interface().(F))
	} else if len(sig.args) == 0 {
		try.Call(nil)
	}
	if len(inputs) == 0 {
		panic(fmt.Sprintf("check: exercise %s has no cases; its Cases must call try", sig.name))
	}
	return smallestFirst(inputs)
}

func smallestFirst(inputs [][]reflect.Value) (sorted [][]reflect.Value) {
	type sized struct {
		args   []reflect.Value
		count  int
		weight float64
	}
	all := make([]sized, len(inputs))
	for i, args := range inputs {
		count, weight := plain.Size(args...)
		all[i] = sized{args, count, weight}
	}
	slices.SortStableFunc(all, func(a, b sized) int { return cmp.Or(cmp.Compare(a.count, b.count), cmp.Compare(a.weight, b.weight)) })
	for _, s := range all {
		sorted = append(sorted, s.args)
	}
	return sorted
}

// explain shows the smallest failure. A wrong result comes before a changed
// input, which is the lesser fault.
func (e Exercise[F]) explain(student answerer, trials, failed []trial) finding {
	wrong := slices.DeleteFunc(slices.Clone(failed), func(t trial) bool { return e.agree(t.got.Results, t.want) })
	if len(wrong) == 0 {
		f, _ := student.trouble(failed[0].args, failed[0].got)
		return f
	}
	t := wrong[0]
	if t.got.Results == nil {
		f, _ := student.trouble(t.args, t.got)
		return f
	}
	f := finding{headline: "is not right yet."}
	f.causes, f.text = e.diagnose(student, trials, wrong)
	expected := named(student.results, t.want)
	if e.Secret {
		agree := make([]bool, len(t.want))
		for i := range agree {
			agree[i] = e.agree(t.got.Results[i:i+1], t.want[i:i+1])
		}
		expected, f.text = "", partlyRight(student.results, agree)
	}
	if last := trials[len(trials)-1]; last.got.Stopped != "" {
		f.text = fmt.Sprintf("On a larger input it %s", last.got.Stopped)
	} else if len(trials) > 1 {
		f.headline = fmt.Sprintf("is wrong on %d of %d cases. The smallest:", len(wrong), len(trials))
	}
	if slices.ContainsFunc(failed, func(t trial) bool { return student.changed(t.args, t.got) != "" }) {
		f.text = strings.TrimSpace(f.text + "\nIt also changes its input, which it must not.")
		f.inexcusable = true
	}
	f.rows = []row{
		{"input", named(student.args, t.args)},
		{"expected", expected},
		{"got", named(student.results, t.got.Results)},
		{"printed", student.Printed(t.got)},
	}
	return f
}

func (e Exercise[F]) agree(got, want []reflect.Value) bool {
	return slices.EqualFunc(got, want, func(g, w reflect.Value) bool {
		return plain.Same(g, w, cmp.Or(e.Tolerance, 1e-9))
	})
}

// callCopy calls f on a copy of args, so that no function spoils a case for the next.
func callCopy(f any, args []reflect.Value) []reflect.Value {
	return reflect.ValueOf(f).Call(plain.Clone(args))
}
