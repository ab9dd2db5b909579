package plain

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"reflect"
)

// Encode packs plain values. Unlike JSON it keeps NaN and ±Inf, and unlike gob it
// gives equal maps the same bytes.
func Encode(values []reflect.Value) (packed []byte) {
	for _, v := range values {
		packed = pack(packed, v)
	}
	return packed
}

func pack(packed []byte, v reflect.Value) []byte {
	switch {
	case v.CanFloat():
		// A round number ends in zero bytes, which take no room once they come first.
		return binary.AppendUvarint(packed, bits.ReverseBytes64(math.Float64bits(v.Float())))
	case v.CanInt():
		return binary.AppendUvarint(packed, uint64(v.Int()))
	case v.CanUint():
		return binary.AppendUvarint(packed, v.Uint())
	case v.Kind() == reflect.Bool && v.Bool():
		return append(packed, 1)
	case v.Kind() == reflect.Bool:
		return append(packed, 0)
	case v.Kind() == reflect.String:
		return append(binary.AppendUvarint(packed, uint64(v.Len())), v.String()...)
	}
	n, part := parts(v)
	packed = binary.AppendUvarint(packed, uint64(n))
	for i := range n {
		packed = pack(packed, part(i))
	}
	return packed
}

// Decode unpacks one new value of each type.
func Decode(packed []byte, types []reflect.Type) ([]reflect.Value, error) {
	u := unpacker{rest: packed}
	values := make([]reflect.Value, len(types))
	for i, t := range types {
		values[i] = u.value(t)
	}
	if u.damaged || len(u.rest) > 0 {
		return nil, errors.New("the packed values are damaged")
	}
	return values, nil
}

type unpacker struct {
	rest    []byte
	damaged bool
}

func (u *unpacker) value(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	u.fill(v)
	return v
}

// fill reads the next value. Each starts with a number: a scalar, or a length.
func (u *unpacker) fill(v reflect.Value) {
	number, size := binary.Uvarint(u.rest)
	hasLength := composite(v) || v.Kind() == reflect.String
	if u.damaged = u.damaged || size <= 0 || hasLength && number > uint64(len(u.rest)-size); u.damaged {
		return
	}
	u.rest = u.rest[size:]
	switch {
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(bits.ReverseBytes64(number)))
	case v.CanInt():
		v.SetInt(int64(number))
	case v.CanUint():
		v.SetUint(number)
	case v.Kind() == reflect.Bool:
		v.SetBool(number != 0)
	case v.Kind() == reflect.String:
		v.SetString(string(u.rest[:number]))
		u.rest = u.rest[number:]
	case v.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range number / 2 {
			v.SetMapIndex(u.value(v.Type().Key()), u.value(v.Type().Elem()))
		}
	default:
		if v.Kind() == reflect.Slice && number > 0 {
			v.Set(reflect.MakeSlice(v.Type(), int(number), int(number)))
		}
		n, part := parts(v)
		for i := range n {
			u.fill(part(i))
		}
	}
}
