// Package text is the one place where a user's bytes become text.
package text

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A codePage is an encoding that a user can name.
type codePage struct {
	name, aliases string
	encoding      encoding.Encoding
}

// codePages is a function so that a program which reads no file links none of the large Asian tables.
func codePages() []codePage {
	return append([]codePage{
		{"utf-8", "", encoding.Nop},
		{"utf-16le", "utf16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		{"utf-16be", "", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	}, legacyPages()...)
}

// Decode returns r as UTF-8. A byte-order mark decides the encoding, else the name, in any of its usual
// spellings, else it is UTF-8. Bytes that should be UTF-8 and are not stay as they are, for the caller to report.
func Decode(r io.Reader, name string) (io.Reader, error) {
	key := strings.NewReplacer("-", "", "_", "", " ", "", "windows", "", "win", "", "cp", "").Replace
	want := key(strings.ToLower(cmp.Or(name, "utf-8")))
	var known []string
	for _, page := range codePages() {
		if want == key(page.name) || slices.Contains(strings.Fields(page.aliases), want) {
			return transform.NewReader(r, unicode.BOMOverride(page.encoding.NewDecoder())), nil
		}
		known = append(known, page.name)
	}
	return nil, fmt.Errorf("no encoding %q; use one of %s", name, strings.Join(known, ", "))
}
