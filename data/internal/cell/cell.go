// Package cell tells what one cell of a data file holds: a number, text or nothing.
package cell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Kind is what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Missing Kind = iota
	Number
	Text
)

// A Value is a parsed cell.
type Value struct {
	Kind   Kind
	Mark   Mark
	Number float64 // if the Mark is in doubt, the reading with decimals
	Text   string  // as written, without the spaces around it
}

// MissingWords stand for a missing value.
var MissingWords = [...]string{"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL"}

// Parse reads a cell. Infinities and numbers too large for a float64 are text.
func Parse(s string) Value {
	s = Trim(s)
	if v, mark, ok := parseNumber(s); ok {
		return Value{Number, mark, v, s}
	}
	if s == "" || s == "?" || slices.Contains(MissingWords[:], s) {
		return Value{Kind: Missing, Text: s}
	}
	return Value{Kind: Text, Text: s}
}

// IsNumber reports whether s is a number in any notation that Parse reads.
func IsNumber(s string) bool { return Parse(s).Kind == Number }

// Trim removes the spaces and invisible characters around s.
func Trim(s string) string {
	if s == "" || visible(s[0]) && visible(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == 0x1A || r == 0xFEFF || r == 0x200B || r == 0x200E || r == 0x200F
	})
}

func visible(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

// Name returns s fit to name a column or a class: on one line, with single spaces and composed
// accents, and without the control characters that a terminal would obey.
func Name(s string) string {
	if !utf8.ValidString(s) {
		return strings.Clone(s) // kept for the message about encodings
	}
	words := strings.FieldsFunc(withoutColours(s), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.Clone(norm.NFC.String(strings.Join(words, " ")))
}

// withoutColours removes the codes that come with text copied from a terminal.
func withoutColours(s string) string {
	parts := strings.Split(s, "\x1B[")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

// Fold returns what the spellings of one name have in common: it drops letter case, the width of
// letters and a full stop at the end.
func Fold(s string) string {
	s = strings.ToLower(norm.NFKC.String(Name(s)))
	if bare := strings.TrimSuffix(s, "."); strings.Trim(bare, ".") != "" {
		return bare
	}
	return s
}

// Quote quotes s for a message, cut short if it is long.
func Quote(s string) string {
	const most = 40
	if start := fmt.Sprintf("%.*s", most, s); start != s {
		s = start + "…"
	}
	return strconv.Quote(s)
}

// HasUnit reports whether s is a number with a unit, a currency or a percent sign, such as 0.2cm or $5.
func HasUnit(s string) bool {
	bare := strings.TrimLeftFunc(s, func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == '-' })
	bare = strings.TrimRightFunc(bare, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsSymbol(r) || strings.ContainsRune("%/²³. ", r)
	})
	return !IsNumber(s) && IsNumber(bare)
}

// IsDate reports whether s looks like a date or a time of day.
func IsDate(s string) bool {
	groups := strings.FieldsFunc(s, isNotDigit)
	if len(groups) >= 3 || len(groups) == 2 && strings.Contains(s, ":") {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
	isMonth := func(word string) bool { return strings.Contains(months, " "+word+" ") }
	return len(groups) > 0 && slices.ContainsFunc(words, isMonth)
}

const months = " jan feb mar apr may jun jul aug sep sept oct nov dec " +
	"january february march april june july august september october november december "
