package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// A spreadsheet takes a cell that starts with = + - or @ for a formula. Where
// the list separator is ";" or a tab, a cell also starts after one of those or
// a line break, quoted or not.
var (
	formula = regexp.MustCompile(`(^|[;\t\r\n])([ "]*[=+\-@])`)
	guarded = regexp.MustCompile(`(^|[;\t\r\n])'([ "]*[=+\-@])`)
)

// Guard puts an apostrophe before what a spreadsheet would take for a formula.
func Guard(cell string) string { return formula.ReplaceAllString(cell, "$1'$2") }

func unguard(cell string) string { return guarded.ReplaceAllString(cell, "$1$2") }

// CSV returns rows as a file in which all text stays text, by [Guard]. Read undoes that.
func CSV(rows [][]string) []byte {
	var content bytes.Buffer
	writer := csv.NewWriter(&content)
	for _, row := range rows {
		_ = writer.Write(phrase.Each(row, Guard)) // a bytes.Buffer does not fail
	}
	writer.Flush()
	return content.Bytes()
}
