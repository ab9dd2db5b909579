// Package plain copies, compares and prints the arguments and results of
// exercises: numbers, strings, booleans, and slices, arrays, maps and structs of them.
package plain

import (
	"cmp"
	"math"
	"reflect"
	"slices"
)

// Is reports whether values of type t are plain.
func Is(t reflect.Type) bool { return isPlain(t, 0) }

func isPlain(t reflect.Type, depth int) bool {
	const deepest = 8 // stops at types that contain themselves
	switch k := t.Kind(); {
	case depth > deepest:
		return false
	case k == reflect.Slice || k == reflect.Array:
		return isPlain(t.Elem(), depth+1)
	case k == reflect.Map:
		return isPlain(t.Key(), depth+1) && isPlain(t.Elem(), depth+1)
	case k == reflect.Struct:
		for f := range t.Fields() {
			if !f.IsExported() || !isPlain(f.Type, depth+1) {
				return false
			}
		}
		return t.NumField() > 0
	default:
		return k >= reflect.Bool && k <= reflect.Float64 || k == reflect.String
	}
}

// Clone returns deep copies of values. As after [Decode], an empty slice is nil and an empty map is not.
func Clone(values []reflect.Value) []reflect.Value {
	copies := make([]reflect.Value, len(values))
	for i, v := range values {
		copies[i] = reflect.New(v.Type()).Elem()
		copyInto(copies[i], v)
	}
	return copies
}

func copyInto(to, from reflect.Value) {
	if !composite(from) {
		to.Set(from)
		return
	}
	if from.Kind() == reflect.Map {
		to.Set(reflect.MakeMap(from.Type()))
		for key, value := range from.Seq2() {
			to.SetMapIndex(key, Clone([]reflect.Value{value})[0])
		}
		return
	}
	if from.Kind() == reflect.Slice && from.Len() > 0 {
		to.Set(reflect.MakeSlice(from.Type(), from.Len(), from.Len()))
	}
	if from.Kind() == reflect.Slice && from.Len() > 0 && !composite(from.Index(0)) {
		reflect.Copy(to, from)
		return
	}
	n, source := parts(from)
	_, target := parts(to)
	for i := range n {
		copyInto(target(i), source(i))
	}
}

// Same reports whether got equals want, floats to within a relative tolerance.
// A nil slice or map equals an empty one, and NaN equals NaN.
func Same(got, want reflect.Value, tolerance float64) bool {
	switch {
	case got.CanFloat():
		return near(got.Float(), want.Float(), tolerance)
	case !composite(got):
		return got.Equal(want)
	}
	n, gotPart := parts(got)
	wanted, wantPart := parts(want)
	same := n == wanted
	for i := 0; i < n && same; i++ {
		same = Same(gotPart(i), wantPart(i), tolerance)
	}
	return same
}

func near(got, want, tolerance float64) bool {
	if got == want || math.IsNaN(got) && math.IsNaN(want) {
		return true
	}
	const roundedZero = 1e-12 // what cancellation may leave of an exact 0
	return tolerance > 0 && !math.IsInf(want, 0) &&
		math.Abs(got-want) <= tolerance*math.Abs(want)+roundedZero
}

// Size counts the scalars in values and sums how hard they are to work with in
// the head: large, negative and fractional numbers weigh more.
func Size(values ...reflect.Value) (count int, weight float64) {
	for _, v := range values {
		if !composite(v) {
			count, weight = count+1, weight+scalarWeight(v)
			continue
		}
		n, part := parts(v)
		for i := range n {
			c, w := Size(part(i))
			count, weight = count+c, weight+w
		}
	}
	return count, weight
}

func scalarWeight(v reflect.Value) float64 {
	var x float64
	switch {
	case v.CanFloat():
		x = v.Float()
	case v.CanInt():
		x = float64(v.Int())
	case v.CanUint():
		x = float64(v.Uint())
	case v.Kind() == reflect.String:
		x = float64(v.Len())
	}
	weight := math.Abs(x)
	if x < 0 {
		weight += 0.25
	}
	if x != math.Trunc(x) {
		weight++
	}
	return weight
}

// Scalars lists the scalars in v. Each composite value starts with the number of its parts.
func Scalars(v reflect.Value) []reflect.Value {
	if !composite(v) {
		return []reflect.Value{v}
	}
	n, part := parts(v)
	scalars := []reflect.Value{reflect.ValueOf(n)}
	for i := range n {
		scalars = append(scalars, Scalars(part(i))...)
	}
	return scalars
}

func composite(v reflect.Value) bool {
	return v.Kind() == reflect.Slice || v.Kind() == reflect.Array || v.Kind() == reflect.Map || v.Kind() == reflect.Struct
}

// parts gives access to the elements or fields of a composite value. The parts of
// a map are its first key, that key's value, its second key, and so on.
func parts(v reflect.Value) (n int, part func(i int) reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		return v.NumField(), v.Field
	case reflect.Map:
		var entries [][2]reflect.Value
		for key, value := range v.Seq2() {
			entries = append(entries, [2]reflect.Value{key, value})
		}
		slices.SortFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
		return 2 * len(entries), func(i int) reflect.Value { return entries[i/2][i%2] }
	default:
		return v.Len(), v.Index
	}
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.Kind() == reflect.Bool:
		return slices.Compare(pack(nil, a), pack(nil, b))
	}
	return slices.CompareFunc(Scalars(a), Scalars(b), compareKeys)
}
