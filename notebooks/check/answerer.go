package check

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/novikoff/novikoff/notebooks/check/internal/child"
	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// stubPanic is what the line that stands in for a solution does.
const stubPanic = "panic: not implemented"

// An answerer is the student's function, running in the child.
type answerer struct {
	signature
	*child.Process
}

// trouble describes a call that did not return, or that changed its input.
func (a answerer) trouble(args []reflect.Value, o child.Outcome) (f finding, found bool) {
	input := row{"input", named(a.args, args)}
	switch {
	case o.Panic == stubPanic:
		return a.unanswered(o), true
	case o.Panic != "":
		f = finding{headline: "panicked.", rows: []row{input, {"error", o.Panic}, {"in", o.Where}}}
	case o.Stopped != "":
		f = finding{headline: o.Stopped, rows: []row{input}}
	default:
		changed := a.changed(args, o)
		if changed == "" {
			return finding{}, false
		}
		f = finding{headline: "changed its input.", rows: []row{input, {"left as", changed}}, causes: []Diagnosis{inputChanged}}
	}
	f.rows = append(f.rows, row{"printed", a.Printed(o)})
	return f, true
}

func (a answerer) unanswered(o child.Outcome) finding {
	where, _, _ := strings.Cut(o.Where, ",")
	if where != "" && where != a.name {
		return finding{headline: "needs " + where + ", which is not written yet. Write it and run its cell."}
	}
	return finding{headline: `is not written yet. Replace panic("not implemented") with your code.`}
}

// changed prints the arguments that the call left different, if any.
func (a answerer) changed(args []reflect.Value, o child.Outcome) string {
	var names []string
	var values []reflect.Value
	for i, after := range o.Args {
		if !plain.Same(after, args[i], 0) {
			names, values = append(names, a.args[i]), append(values, after)
		}
	}
	return named(names, values)
}

// judge hands e.Judge a stand-in that forwards to the child. A call that goes
// wrong unwinds the judge, which so sees only calls that returned.
func (e Exercise[F]) judge(student answerer, r *rand.Rand) (f finding) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case finding:
			f = cause
		default:
			panic(cause)
		}
	}()
	var last child.Outcome
	called := false
	standIn := reflect.MakeFunc(student.function, func(args []reflect.Value) []reflect.Value {
		last, called = student.Call(args), true
		if trouble, found := student.trouble(args, last); found {
			panic(trouble)
		}
		return last.Results
	})
	err := e.Judge(r, standIn.Interface().(F))
	if !called {
		panic("check: the Judge of " + student.name + " never called the answer")
	}
	if err == nil {
		return finding{passed: true, headline: "is right."}
	}
	if errors.As(err, &f) {
		f.rows = append(f.rows, row{"printed", student.Printed(last)})
		return f
	}
	f = finding{headline: "is not right yet.", text: err.Error(), rows: []row{{"printed", student.Printed(last)}}}
	if cause := (Diagnosis{}); errors.As(err, &cause) {
		f.causes, f.text = []Diagnosis{cause}, strings.TrimSpace(strings.Replace(f.text, cause.Error(), "", 1))
	}
	return f
}
