package assign

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// wordingKey is the entry of a text cell's metadata that has a checksum of each line as it was handed out.
// With it, grading can tell a question's old wording from an answer that was typed into the question's cell.
const wordingKey = "novikoff_wording"

func checksums(text string) (sums []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			sums = append(sums, fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(line))))
		}
	}
	return sums
}

func recordWording(release *nb.Notebook) {
	for _, c := range release.Cells {
		if c.Type == nb.Markdown && !c.Role().Solution {
			c.Metadata[wordingKey] = strings.Join(checksums(c.Source), " ")
		}
	}
}

func wordingOf(c *nb.Cell) []string {
	sums, _ := c.Metadata[wordingKey].(string)
	return strings.Fields(sums)
}

// IsAsHandedOut reports whether a text cell is word for word what some version of the handout had.
func IsAsHandedOut(c *nb.Cell) bool {
	return len(wordingOf(c)) > 0 && slices.Equal(wordingOf(c), checksums(c.Source))
}

// WithoutWording drops the lines of text that a cell had when it was handed out.
func WithoutWording(text string, c *nb.Cell) string {
	sums := wordingOf(c)
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return slices.ContainsFunc(checksums(line), func(sum string) bool { return slices.Contains(sums, sum) })
	}), "\n"))
}
