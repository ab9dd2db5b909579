// Package text is the one place where a user's bytes become text.
package text

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A CodePage is an encoding that a user can name.
type CodePage struct {
	Name     string
	aliases  string
	encoding encoding.Encoding
	Common   bool // whether it is worth suggesting for text that is not UTF-8
}

// CodePages lists the encodings. It is a function so that a program which reads
// no file links none of the large Asian tables.
func CodePages() []CodePage {
	return append([]CodePage{
		{"utf-8", "", encoding.Nop, false},
		{"utf-16le", "utf16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), false},
		{"utf-16be", "", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), false},
	}, legacyPages()...)
}

// Find returns the encoding of that name, in any of its usual spellings.
func Find(name string) (CodePage, error) {
	key := strings.NewReplacer("-", "", "_", "", " ", "", "windows", "", "win", "", "cp", "").Replace
	want := key(strings.ToLower(name))
	var known []string
	for _, page := range CodePages() {
		if want == key(page.Name) || slices.Contains(strings.Fields(page.aliases), want) {
			return page, nil
		}
		known = append(known, page.Name)
	}
	return CodePage{}, fmt.Errorf("no encoding %q; use one of %s", name, strings.Join(known, ", "))
}

// Decode returns r as UTF-8. A byte-order mark outranks the code page. Bytes
// that should be UTF-8 and are not stay as they are, for the caller to report.
func (p CodePage) Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(p.encoding.NewDecoder()))
}

// DecodeAll is Decode for bytes in memory.
func (p CodePage) DecodeAll(content []byte) (string, error) {
	decoded, err := io.ReadAll(p.Decode(bytes.NewReader(content)))
	return string(decoded), err
}

// Unicode names the form of Unicode that a file's first bytes show, or returns "".
func Unicode(head []byte) string {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// UTF-16 with no mark has a zero on the same side of each digit and Latin letter.
	zerosAt := func(side int) bool { return zeros[side] > len(head)/4 && zeros[1-side] <= zeros[side]/10 }
	switch {
	case bytes.HasPrefix(head, []byte("\uFEFF")):
		return "utf-8"
	case bytes.HasPrefix(head, []byte("\xFF\xFE\x00\x00")): // UTF-32
		return ""
	case bytes.HasPrefix(head, []byte("\xFF\xFE")) || zerosAt(1):
		return "utf-16le"
	case bytes.HasPrefix(head, []byte("\xFE\xFF")) || zerosAt(0):
		return "utf-16be"
	}
	return ""
}
