package plain

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Format prints v as a student would write it: [1, -0.5]. Long values are cut short.
func Format(v reflect.Value) string {
	var text strings.Builder
	format(&text, v)
	return text.String()
}

func format(text *strings.Builder, v reflect.Value) {
	const longest = 400
	switch {
	case v.CanFloat():
		// Ten digits show any difference above the default tolerance; + 0 turns −0 into 0.
		text.WriteString(strconv.FormatFloat(v.Float()+0, 'g', 10, v.Type().Bits()))
	case v.Kind() == reflect.String:
		fmt.Fprintf(text, "%.*q", longest, v.String())
	case !composite(v):
		fmt.Fprint(text, v.Interface())
	default:
		text.WriteString("[")
		n, part := parts(v)
		step := 1
		if v.Kind() == reflect.Map {
			step = 2
		}
		for i := 0; i < n; i += step {
			if i > 0 {
				text.WriteString(", ")
			}
			if text.Len() > longest {
				fmt.Fprintf(text, "… %d more", (n-i)/step)
				break
			}
			if v.Kind() == reflect.Struct {
				text.WriteString(v.Type().Field(i).Name + ": ")
			}
			if format(text, part(i)); v.Kind() == reflect.Map {
				text.WriteString(": ")
				format(text, part(i+1))
			}
		}
		text.WriteString("]")
	}
}
