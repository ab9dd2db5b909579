package check

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// A signature is a function's type with the names that messages use.
type signature struct {
	function      reflect.Type
	name          string
	args, results []string // results is empty for one result without a name
}

func parseSignature(text string, f reflect.Type) (signature, error) {
	if f.Kind() != reflect.Func || f.IsVariadic() || f.NumOut() == 0 {
		return signature{}, fmt.Errorf("%v is not a function with fixed arguments and a result", f)
	}
	for _, t := range slices.Concat(slices.Collect(f.Ins()), slices.Collect(f.Outs())) {
		if !plain.Is(t) {
			return signature{}, fmt.Errorf("cannot pass a %v to or from an answer; "+
				"use numbers, strings and booleans, or slices, arrays, maps and structs of them, with exported fields", t)
		}
	}
	// No regular expression, which every cell with a check would have to link.
	name, rest, _ := strings.Cut(text, "(")
	args, rest, closed := strings.Cut(rest, ")")
	rest = strings.TrimLeft(rest, " ")
	results := strings.Trim(rest, "()")
	wellFormed := closed && name != "" && !strings.ContainsAny(name, " )") && !strings.ContainsAny(args+results, "()") &&
		(rest == "" || rest == "("+results+")")
	sig := signature{f, name, names(args), names(results)}
	if wellFormed && len(sig.args) == f.NumIn() && max(len(sig.results), 1) == f.NumOut() {
		return sig, nil
	}
	return signature{}, fmt.Errorf(`the Signature %q does not name the %d arguments and %d results of %v; `+
		`write it like "update(w, x) (w, b)"`, text, f.NumIn(), f.NumOut(), f)
}

func names(list string) []string {
	return strings.FieldsFunc(list, func(c rune) bool { return c == ',' || c == ' ' })
}

// named prints values as "w = [1, 2], b = 0", on several lines if they are long.
func named(names []string, values []reflect.Value) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = plain.Format(v)
		if len(names) > 0 {
			parts[i] = names[i] + " = " + parts[i]
		}
	}
	if line := strings.Join(parts, ", "); len(line) <= lineWidth-len(rowIndent) {
		return line
	}
	return strings.Join(parts, "\n")
}
