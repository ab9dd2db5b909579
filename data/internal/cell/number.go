package cell

import (
	"strconv"
	"strings"
)

// Mark is what a number shows of its file's decimal mark.
type Mark uint8

// The marks.
const (
	NoMark     Mark = iota // 1234, 1 234
	Point                  // 1.5, 1,234.5, 1,234,567
	Comma                  // 1,5, 1.234,5, 1.234.567
	MaybePoint             // 1.234: a little over one, or over a thousand
	MaybeComma             // 1,234
	Marks                  // how many there are
)

func parseNumber(s string) (float64, Mark, bool) {
	point, others := -1, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c-'0' <= 9 || c == '-' || c == '+' || c == 'e' || c == 'E':
		case c == '.' && point < 0:
			point = i
		case c == '.' || c == ',' || c == ' ' || c == '\'' || c >= 0x80:
			others = true
		default:
			return 0, NoMark, false
		}
	}
	if others {
		return parseFormatted(s)
	}
	if s == "" {
		return 0, NoMark, false
	}
	v, err := strconv.ParseFloat(s, 64)
	switch {
	case point < 0:
		return v, NoMark, err == nil
	case len(s)-point == 4 && couldBeThousands(unsigned(s[:point]), s[point+1:]):
		return v, MaybePoint, err == nil
	}
	return v, Point, err == nil
}

// parseFormatted reads a number with a decimal comma, grouped digits or characters beyond ASCII.
func parseFormatted(s string) (float64, Mark, bool) {
	s = strings.Map(plainRune, s)
	body, exponent := unsigned(s), ""
	sign := s[:len(s)-len(body)]
	if i := strings.IndexAny(body, "eE"); i >= 0 {
		body, exponent = body[:i], body[i:]
	}
	whole, fraction, mark := cutAtDecimalMark(body)
	digits, ok := ungrouped(whole)
	if !ok || !allDigits(fraction) || !allDigits(unsigned(exponent[min(1, len(exponent)):])) {
		return 0, NoMark, false
	}
	if exponent == "" && couldBeThousands(whole, fraction) {
		mark += MaybePoint - Point
	}
	v, err := strconv.ParseFloat(sign+digits+"."+fraction+exponent, 64)
	return v, mark, err == nil
}

func plainRune(r rune) rune {
	switch {
	case r == '−' || r == '–':
		return '-'
	case r == '\u00A0' || r == '\u202F' || r == '\u2009' || r == '\'' || r == '’':
		return ' '
	case r >= '＋' && r <= '９':
		return r - '０' + '0'
	}
	return r
}

// cutAtDecimalMark takes the last point or comma for the decimal mark, unless it comes twice.
func cutAtDecimalMark(s string) (whole, fraction string, mark Mark) {
	i := strings.LastIndexAny(s, ".,")
	if i < 0 {
		return s, "", NoMark
	}
	mark, other := Point, Comma
	if s[i] == ',' {
		mark, other = Comma, Point
	}
	switch {
	case strings.IndexByte(s, s[i]) < i:
		return s, "", other
	case i == len(s)-1 && mark == Comma:
		return s, "?", mark // "1," is a number before a separator
	}
	return s[:i], s[i+1:], mark
}

// ungrouped removes thousands separators, if they stand where they should.
func ungrouped(s string) (string, bool) {
	i := strings.IndexAny(s, "., ")
	if i < 0 {
		return s, allDigits(s)
	}
	groups := strings.Split(s, s[i:i+1])
	last := len(groups) - 1
	for _, group := range groups[1:last] {
		if lakh := len(group) == 2 && s[i] == ','; len(group) != 3 && !lakh {
			return "", false
		}
	}
	digits := strings.Join(groups, "")
	return digits, couldBeThousands(groups[0], groups[last]) && allDigits(digits)
}

func couldBeThousands(before, after string) bool {
	return len(after) == 3 && before != "" && len(before) <= 3 && before[0] != '0' && allDigits(before) && allDigits(after)
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

func allDigits(s string) bool { return !strings.ContainsFunc(s, isNotDigit) }

func isNotDigit(r rune) bool { return r < '0' || r > '9' }
