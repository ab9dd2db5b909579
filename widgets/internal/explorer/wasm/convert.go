//go:build js && wasm

package main

import (
	"bytes"
	"reflect"
	"strconv"
	"syscall/js"

	"github.com/novikoff/novikoff/internal/base/dense"
)

// fromJS and appendJSON do for the engine's plain structs what encoding/json would, which
// would add an eighth to the size of every Explorer.

// fromJS sets into from a JavaScript value of the same shape. What is absent stays zero.
// It panics at another shape.
func fromJS(v js.Value, into reflect.Value) {
	if !v.Truthy() {
		return
	}
	switch into.Kind() {
	case reflect.Bool:
		into.SetBool(true)
	case reflect.Int:
		into.SetInt(integer(v))
	case reflect.Float64:
		into.SetFloat(v.Float())
	case reflect.String:
		into.SetString(v.String())
	case reflect.Slice:
		if !v.InstanceOf(js.Global().Get("Array")) { // Any object can claim a length.
			panic("not a list")
		}
		into.Set(reflect.MakeSlice(into.Type(), v.Length(), v.Length()))
		fallthrough
	case reflect.Array:
		for i := range into.Len() {
			fromJS(v.Index(i), into.Index(i))
		}
	case reflect.Struct:
		for i := range into.NumField() {
			fromJS(v.Get(into.Type().Field(i).Name), into.Field(i))
		}
	}
}

// integer reads a number, or the digits of one too large for JavaScript's.
func integer(v js.Value) int64 {
	if v.Type() == js.TypeString {
		n, _ := strconv.ParseInt(v.String(), 10, 64) // encoding/json wrote it.
		return n
	}
	return int64(v.Int())
}

// appendJSON writes v as JSON. One string reaches JavaScript far sooner than the
// hundreds of values in a view, each of which would be a call out of the wasm.
func appendJSON(out []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Bool:
		return strconv.AppendBool(out, v.Bool())
	case reflect.Int:
		if n := v.Int(); n > 1<<53 || n < -1<<53 { // JavaScript would round it.
			return appendString(out, strconv.FormatInt(n, 10))
		}
		return strconv.AppendInt(out, v.Int(), 10)
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return append(out, "null"...)
		}
		return appendJSON(out, v.Elem())
	case reflect.Float64:
		if !dense.Finite(v.Float()) {
			return append(out, "null"...)
		}
		return strconv.AppendFloat(out, v.Float(), 'g', -1, 64)
	case reflect.String:
		return appendString(out, v.String())
	case reflect.Slice, reflect.Array:
		out = append(out, '[')
		for i := range v.Len() {
			out = append(appendJSON(out, v.Index(i)), ',')
		}
		return closed(out, ']')
	}
	out = append(out, '{')
	member := func(name string, value reflect.Value) {
		out = append(appendJSON(append(appendString(out, name), ':'), value), ',')
	}
	if v.Kind() == reflect.Map {
		for entry := v.MapRange(); entry.Next(); {
			member(entry.Key().String(), entry.Value())
		}
	} else {
		for i := range v.NumField() {
			member(v.Type().Field(i).Name, v.Field(i))
		}
	}
	return closed(out, '}')
}

// closed ends a list or an object, without its last comma.
func closed(out []byte, bracket byte) []byte {
	return append(bytes.TrimSuffix(out, []byte(",")), bracket)
}

func appendString(out []byte, s string) []byte {
	const digits = "0123456789abcdef"
	out = append(out, '"')
	for _, b := range []byte(s) {
		switch {
		case b == '"' || b == '\\':
			out = append(out, '\\', b)
		case b < ' ':
			out = append(out, '\\', 'u', '0', '0', digits[b>>4], digits[b&15])
		default:
			out = append(out, b)
		}
	}
	return append(out, '"')
}
