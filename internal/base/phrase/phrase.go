// Package phrase words numbers, counts and lists the same way in everything that the library prints.
package phrase

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Number writes v to four significant digits, or whole if it has more before the point.
func Number(v float64) string {
	if a := math.Abs(v); a >= 1000 && a < 1e9 {
		return Whole(v)
	}
	return Digits(v, 4)
}

// Digits writes v to the given significant digits, never as −0.
func Digits(v float64, digits int) string {
	if v == 0 {
		return "0"
	}
	return strconv.FormatFloat(v, 'g', digits, 64)
}

// Whole writes v rounded to an integer, with commas from 10,000 up.
func Whole(v float64) string {
	if !(math.Abs(v) < 1e15) {
		return Digits(v, 4)
	}
	digits := strconv.FormatFloat(math.Abs(v), 'f', 0, 64)
	if len(digits) > 4 {
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
	}
	if v < 0 && digits != "0" {
		return "-" + digits
	}
	return digits
}

// Count writes "1 epoch" or "3 epochs".
func Count[N int | float64](n N, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return Whole(float64(n)) + " " + noun + "es"
	}
	return Whole(float64(n)) + " " + noun + "s"
}

// Vector writes (1.5, -2) to the given significant digits.
func Vector(v []float64, digits int) string {
	parts := Each(v, func(x float64) string { return Digits(x, digits) })
	return "(" + List(parts) + ")"
}

// List joins items with commas, and cuts a long list short.
func List(items []string) string {
	const most = 12
	if len(items) <= most+1 {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s, … and %s more", strings.Join(items[:most], ", "), Whole(float64(len(items)-most)))
}

// Sentences joins the texts that are not empty.
func Sentences(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "" }), " ")
}

// Each returns the text that word gives for each item. It is never nil.
func Each[T any](items []T, word func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = word(item)
	}
	return texts
}
