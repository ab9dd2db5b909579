package plain

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

type fit struct {
	W    []float64
	Name string
}

func TestSame(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, c := range []struct {
		got, want any
		same      bool
	}{
		{0.1 + 2e-11, 0.1, true},
		{0.1 + 2e-9, 0.1, false},
		{1e-16, 0.0, true},
		{nan, nan, true},
		{nan, 1.0, false},
		{1.0, nan, false},
		{inf, inf, true},
		{-inf, inf, false},
		{math.MaxFloat64, inf, false},
		{inf, math.MaxFloat64, false},
		{[]int(nil), []int{}, true},
		{[]int{1}, []int{1, 0}, false},
		{fit{[]float64{1}, "a"}, fit{[]float64{1}, "b"}, false},
	} {
		if Same(reflect.ValueOf(c.got), reflect.ValueOf(c.want), 1e-9) != c.same {
			t.Errorf("Same(%v, %v) is not %v", c.got, c.want, c.same)
		}
	}
	if Same(reflect.ValueOf(1e-300), reflect.ValueOf(0.0), 0) {
		t.Error("a tolerance of 0 must allow no difference")
	}
}

func TestCopiesAreEqualAndIndependent(t *testing.T) {
	original := []fit{{[]float64{math.NaN(), math.Inf(-1)}, "γ"}, {}}
	values := []reflect.Value{reflect.ValueOf(original), reflect.ValueOf([]int(nil)), reflect.ValueOf([2]bool{true})}
	decoded, err := Decode(Encode(values), []reflect.Type{values[0].Type(), values[1].Type(), values[2].Type()})
	if err != nil {
		t.Fatal(err)
	}
	for _, copies := range [][]reflect.Value{decoded, Clone(values)} {
		for i, v := range values {
			if !Same(copies[i], v, 0) {
				t.Errorf("%v became %v", v, copies[i])
			}
		}
		if copies[0].Interface().([]fit)[0].W[1] = 7; original[0].W[1] == 7 {
			t.Error("the copy shares a slice with the original")
		}
	}
}

func TestIs(t *testing.T) {
	type tree struct{ Children []tree }
	for _, v := range []any{new(int), func() {}, map[int]*int{}, []any{}, struct{ hidden int }{1}, tree{}, 1i} {
		if Is(reflect.TypeOf(v)) {
			t.Errorf("%T is taken for plain", v)
		}
	}
	if !Is(reflect.TypeFor[[][]fit]()) {
		t.Error("[][]fit is not taken for plain")
	}
}

func TestFormat(t *testing.T) {
	got := Format(reflect.ValueOf(fit{[]float64{math.Copysign(0, -1), 1.0 / 3}, "a\n"}))
	if want := `[W: [0, 0.3333333333], Name: "a\n"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if long := Format(reflect.ValueOf(make([][3]int, 1e5))); len(long) > 500 || !strings.HasSuffix(long, " more]") {
		t.Errorf("a long value printed as %s", long)
	}
}

func TestMaps(t *testing.T) {
	original := map[[2]int][]float64{{10, 0}: {1}, {2, 5}: nil, {2, -1}: {0.5}}
	values := []reflect.Value{reflect.ValueOf(original)}
	decoded, err := Decode(Encode(values), []reflect.Type{values[0].Type()})
	if got := Format(values[0]); err != nil || got != "[[2, -1]: [0.5], [2, 5]: [], [10, 0]: [1]]" {
		t.Fatalf("%s, error %v", got, err)
	}
	for _, copies := range [][]reflect.Value{decoded, Clone(values)} {
		if !Same(copies[0], values[0], 0) || string(Encode(copies)) != string(Encode(values)) {
			t.Errorf("%v became %v", original, copies[0])
		}
		if copies[0].Interface().(map[[2]int][]float64)[[2]int{10, 0}][0] = 7; Same(copies[0], values[0], 0) {
			t.Error("the copy shares a slice with the original, or a change is not seen")
		}
	}
	packed := Encode(values)
	for n := range packed {
		if _, err := Decode(packed[:n], []reflect.Type{values[0].Type()}); err == nil {
			t.Errorf("the first %d of %d bytes decode", n, len(packed))
		}
	}
}
