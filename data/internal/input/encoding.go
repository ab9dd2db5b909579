package input

import (
	"strings"
	"unicode/utf8"

	"github.com/novikoff/novikoff/data/internal/cell"
)

// isBinary reports whether the start of a file has many bytes that no text has. NULs pad the end of some exports, and ESC colours them.
func isBinary(head string) bool {
	controls := 0
	for _, r := range strings.TrimRight(head, "\x00") {
		if r < ' ' && !strings.ContainsRune("\t\n\f\r\x1A\x1B", r) {
			controls++
		}
	}
	return controls*20 > len(head)
}

// Garbled returns what to tell the user if s did not survive decoding, and otherwise "".
func Garbled(s string) string {
	switch {
	case !utf8.ValidString(s):
		return "the text is not UTF-8; save the file as CSV UTF-8, or set Reader.Encoding to its encoding, such as windows-1252, windows-1251 or cp949"
	case strings.ContainsRune(s, utf8.RuneError):
		return cell.Quote(s) + " has characters that were lost in decoding; " +
			"set Reader.Encoding to the file's encoding, or save the original again as UTF-8"
	}
	return ""
}
