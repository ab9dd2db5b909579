package perceptron_test

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

const ulp = 0x1p-52

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func setOf(x [][]float64, y ...float64) *data.Set { return data.Must(data.New(x, y)) }

func petalPair(positive, negative string) *data.Set {
	return data.Iris().Select("petal length", "petal width").Pair(positive, negative)
}

func wantClose(t failer, what string, got, want, relative float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= relative*math.Abs(want)) {
		t.Fatalf("%s = %v, want %v within %g", what, got, want, relative)
	}
}

func wantPlane(t failer, got perceptron.Plane, w []float64, b, tolerance float64) {
	t.Helper()
	near := func(u, v float64) bool { return math.Abs(u-v) <= tolerance }
	if !slices.EqualFunc(got.W, w, near) || !near(got.B, b) {
		t.Fatalf("plane %v, %v; want %v, %v", got.W, got.B, w, b)
	}
}

func wantPanic(t *testing.T, text string, call func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, text) {
			t.Errorf("panic %q, want one with %q", got, text)
		}
	}()
	call()
}

// The certificates are checked below in math/big, sharing no arithmetic with the solver.

type bigVector []*big.Float

func bigOf(v float64) *big.Float { return new(big.Float).SetPrec(300).SetFloat64(v) }

func bigVectorOf(values []float64, last ...float64) bigVector {
	var v bigVector
	for _, x := range slices.Concat(values, last) {
		v = append(v, bigOf(x))
	}
	return v
}

func (a bigVector) dot(b bigVector) *big.Float {
	sum := bigOf(0)
	for i := range a {
		sum.Add(sum, bigOf(0).Mul(a[i], b[i]))
	}
	return sum
}

func (a bigVector) norm() *big.Float { return bigOf(0).Sqrt(a.dot(a)) }

func rounded(v *big.Float) float64 {
	f, _ := v.Float64()
	return f
}

func constantFeature(space perceptron.Space) float64 { return space.X0() }

func trueRadius(set *data.Set, x0 float64) float64 {
	r := 0.0
	for x := range set.All() {
		r = max(r, rounded(bigVectorOf(x, x0).norm()))
	}
	return r
}

// mixOf returns the length of Σ weight·y·(x, x₀), and the weight on each class.
func mixOf(t failer, set *data.Set, m *perceptron.Mix, x0 float64) (length, plus, minus float64) {
	t.Helper()
	sum := bigVectorOf(make([]float64, set.Dim()+1))
	for i, row := range m.Rows {
		x, y := set.At(row)
		if !(m.Weights[i] > 0) {
			t.Fatalf("weight %v on row %d", m.Weights[i], row)
		}
		for j, v := range bigVectorOf(x, x0) {
			sum[j].Add(sum[j], v.Mul(v, bigOf(y*m.Weights[i])))
		}
		if y > 0 {
			plus += m.Weights[i]
		} else {
			minus += m.Weights[i]
		}
	}
	return rounded(sum.norm()), plus, minus
}

func verifyGeometry(t failer, g *perceptron.Geometry) {
	t.Helper()
	set, x0 := g.Set(), constantFeature(g.Space())
	r := trueRadius(set, x0)
	wantClose(t, "R", g.R(), r, 1e-14)
	mix, slack := g.Witness(), 128*ulp*r
	switch g.Verdict() {
	case perceptron.Undecided:
		t.Fatalf("undecided in %v", g.Space())
	case perceptron.Separable:
		if mix = g.Certificate(); !g.LostInRounding() {
			slack = 1e-12*g.Gamma() + 16*ulp*r
		}
		w, achieved := bigVectorOf(g.Separator().W, g.Separator().B), math.Inf(1)
		for x, y := range set.All() {
			achieved = min(achieved, y*rounded(bigOf(0).Quo(w.dot(bigVectorOf(x, x0)), w.norm())))
		}
		wantClose(t, "γ against what the separator achieves", g.Gamma(), achieved, 1e-14)
		wantClose(t, "‖w*‖", rounded(w.norm()), 1, 1e-14)
		wantClose(t, "bound", g.Bound(), (r/achieved)*(r/achieved), 1e-13)
	}
	length, plus, minus := mixOf(t, set, mix, x0)
	wantClose(t, "total weight", plus+minus, 1, 1e-13)
	if math.Abs(length-g.Gamma()) > slack {
		t.Fatalf("%v: the mix has length %v, γ is %v, R is %v", g.Verdict(), length, g.Gamma(), r)
	}
}

func verifyBand(t failer, b *perceptron.Band) {
	t.Helper()
	set := b.Set()
	if plus, minus := set.Counts(); plus == 0 || minus == 0 {
		if !math.IsInf(b.HalfWidth(), 1) || b.Separator().Errors(set) != 0 {
			t.Fatalf("one class: %v", b)
		}
		return
	}
	r := trueRadius(set, 0)
	mix, slack := b.Witness(), 128*ulp*r
	switch b.Verdict() {
	case perceptron.Undecided:
		t.Fatalf("the band is undecided")
	case perceptron.Separable:
		if mix = b.Certificate(); !b.LostInRounding() {
			slack = 1e-12*b.HalfWidth() + 16*ulp*r
		}
		w, achieved := bigVectorOf(b.Separator().W, b.Separator().B), math.Inf(1)
		for x, y := range set.All() {
			achieved = min(achieved, y*rounded(bigOf(0).Quo(w.dot(bigVectorOf(x, 1)), w[:len(x)].norm())))
		}
		if math.Abs(achieved-b.HalfWidth()) > 4*ulp*r {
			t.Fatalf("half-width %v, but the middle achieves %v", b.HalfWidth(), achieved)
		}
	}
	length, plus, minus := mixOf(t, set, mix, 0)
	wantClose(t, "weight on +1", plus, 1, 1e-13)
	wantClose(t, "weight on -1", minus, 1, 1e-13)
	if math.Abs(length/2-b.HalfWidth()) > slack {
		t.Fatalf("%v: the means are %v apart, the half-width is %v, R is %v", b.Verdict(), length, b.HalfWidth(), r)
	}
}

func verifyAll(t failer, set *data.Set) (origin, augmented *perceptron.Geometry, band *perceptron.Band) {
	t.Helper()
	origin, augmented = perceptron.Novikoff(set, perceptron.ThroughOrigin), perceptron.Novikoff(set, perceptron.Augmented)
	band = perceptron.WidestBand(set)
	verifyGeometry(t, origin)
	verifyGeometry(t, augmented)
	verifyBand(t, band)
	return origin, augmented, band
}
