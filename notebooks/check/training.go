package check

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// This file examines an answer of the form f(xs, ys, epochs) (w, b, …) that no
// combination of departures explains.

var (
	otherStart = Diagnosis{Name: "start is not zero", Hint: "w is not 0 even when every feature is 0, so it did not start there. " +
		"Many books start from small random weights. This exercise starts from w = 0 and b = 0, at every call."}
	otherOrder = Diagnosis{Name: "points in another order", Hint: "The results point to a shuffled order. Many books " +
		"shuffle, or pick points at random. This exercise visits xs[0], xs[1], … in that order, in every epoch."}
)

func trainingInput(t trial) (xs [][]float64, ys []float64, epochs int) {
	return t.args[0].Interface().([][]float64), t.args[1].Interface().([]float64), int(t.args[2].Int())
}

func trainingArgs(xs [][]float64, ys []float64, epochs int) []reflect.Value {
	return []reflect.Value{reflect.ValueOf(xs), reflect.ValueOf(ys), reflect.ValueOf(epochs)}
}

// diagnoseTraining recognises another start and another order, whether they are random or not.
func (e Exercise[F]) diagnoseTraining(probe *prober, trials []trial, varies bool) []Diagnosis {
	// No right update moves w if x is 0, and a wrong one cannot if there is no epoch.
	movedAfter := func(epochs int) bool {
		got := probe.call(trainingArgs([][]float64{{0, 0, 0}}, []float64{1}, epochs))
		if got == nil {
			return false
		}
		length := norm(got[0].Interface().([]float64))
		return length > 0 || epochs == 0 && math.IsNaN(length) // the average of no planes
	}
	if movedAfter(1) && movedAfter(0) {
		return []Diagnosis{otherStart}
	}
	// One epoch on a few points has few orders, so all of them can be tried.
	const mostPoints = 4
	besidesOrder := 2
	if varies { // then another order is likely, and worth the longer search
		besidesOrder++
	}
	var small []trial
	for _, t := range trials {
		xs, ys, epochs := trainingInput(t)
		if len(xs) > 1 && epochs > 1 {
			t.args = trainingArgs(xs, ys, 1)
		}
		if len(xs) > mostPoints {
			continue
		}
		if t.got.Results = probe.call(t.args); t.got.Results == nil {
			return nil
		}
		small = append(small, t)
	}
	inSomeOrder := func(f F, t trial) (best fit) {
		xs, ys, epochs := trainingInput(t)
		xs, ys = slices.Clone(xs), slices.Clone(ys)
		t.args = trainingArgs(xs, ys, epochs)
		inEachOrder(xs, ys, func() { best = max(best, e.fit(f, t)) })
		return best
	}
	switch {
	case fitsAll(e.Solution, small, e.fit):
		return nil // the fault shows only on larger inputs
	case fitsAll(e.Solution, small, inSomeOrder):
		return []Diagnosis{otherOrder}
	case e.firstThatFits(small, besidesOrder, e.fit) != nil:
		return nil
	}
	if causes := e.firstThatFits(small, besidesOrder, inSomeOrder); causes != nil {
		return append([]Diagnosis{otherOrder}, causes...)
	}
	onePoint := slices.DeleteFunc(small, func(t trial) bool { return t.args[0].Len() > 1 })
	if varies && !e.varies(probe, onePoint) {
		return []Diagnosis{otherOrder}
	}
	return nil
}

// inEachOrder rearranges the points in place, and calls try for each order.
func inEachOrder(xs [][]float64, ys []float64, try func()) {
	if len(xs) == 0 {
		try()
	}
	for i := range xs {
		xs[0], xs[i], ys[0], ys[i] = xs[i], xs[0], ys[i], ys[0]
		inEachOrder(xs[1:], ys[1:], try)
		xs[0], xs[i], ys[0], ys[i] = xs[i], xs[0], ys[i], ys[0]
	}
}

// firstWrongEpoch finds the fewest epochs with which a case goes wrong, and shows the right run's visits in the last of them.
func (e Exercise[F]) firstWrongEpoch(probe *prober, t trial) string {
	const mostVisits = 8
	xs, ys, epochs := trainingInput(t)
	for epoch := 1; epoch <= epochs; epoch++ {
		args := trainingArgs(xs, ys, epoch)
		got, want := probe.call(args), callCopy(e.Solution, args)
		if got == nil {
			break
		}
		if e.agree(got, want) {
			continue
		}
		w, b := lastPlane(xs, ys, epoch-1)
		p := plane{w, b}
		lines := []string{fmt.Sprintf("It first leaves the right run in epoch %d.\nThe right run starts that epoch at %s, and then:", epoch, p)}
		for i, x := range xs[:min(len(xs), mostVisits)] {
			line, mistake := fmt.Sprintf("   xs[%d] has y·score = %s", i, plain.Format(reflect.ValueOf(ys[i]*p.score(x)))), false
			if p, mistake = textbook.visit(p, x, ys[i], 1); mistake {
				line += fmt.Sprintf(", a mistake, so %s", p)
			}
			lines = append(lines, line)
		}
		if len(xs) > mostVisits {
			lines = append(lines, "   …")
		}
		if epoch < epochs {
			results := probe.student.results
			lines = append(lines, fmt.Sprintf("With %s = %d, you should return %s, but you return %s.", probe.student.args[2], epoch, named(results, want), named(results, got)))
		}
		return strings.Join(lines, "\n")
	}
	return ""
}

func (p plane) String() string {
	return named([]string{"w", "b"}, []reflect.Value{reflect.ValueOf(p.w), reflect.ValueOf(p.b)})
}
