package roles

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// setting writes a field of the Reader with its value, ready to paste. The command rewrites it as a flag.
func setting(field, value string) string { return fmt.Sprintf("Reader{%s: %q}", field, value) }

// without writes the setting that leaves the columns out.
func without(columns ...*column) string {
	quoted := phrase.Each(columns, func(c *column) string { return strconv.Quote(c.handle()) })
	return "Reader{Without: []string{" + strings.Join(quoted, ", ") + "}}"
}

// handle is how to ask for the column: by its name, unless it has none or a list of names would break it up.
func (c *column) handle() string {
	if c.Name == "" || strings.ContainsAny(c.name, `,"`) {
		return strconv.Itoa(c.Number)
	}
	return c.name
}
