package roles

import (
	"strings"

	"github.com/novikoff/novikoff/data/internal/input"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/words"
)

// encodeWords gives a column of texts a feature for each word. A test file keeps the words of its training file.
func (s *sorter) encodeWords(c *column, rows []int32) (feature, error) {
	f := feature{column: c, Source: Source{Column: c.name, Words: true}}
	texts := make([]string, len(rows))
	for k, row := range rows {
		// A character that was lost earlier, as in much text from the web, only ends a word.
		texts[k] = c.Written[row]
		if advice := input.Garbled(strings.ReplaceAll(texts[k], "\uFFFD", " ")); advice != "" {
			return f, s.ErrorAt(s.line(int(row)), "%s: %s", c.Title(), advice)
		}
	}
	f.words, f.Values = words.Rows(texts)
	if c.trained != nil {
		f.words = f.words.Select(words.Places(c.trained, f.Values))
		f.Values = c.trained
	}
	if f.width = len(f.Values); f.width == 0 {
		return f, s.Errorf("%s has no words; name a column of text with Reader.Words", c.Title())
	}
	if c.trained == nil {
		s.Notef("made 0/1 features of the %s in %s", phrase.Count(f.width, "word"), c.Title())
	}
	return f, s.CheckEntries(s.line(int(rows[len(rows)-1])), f.width, len(f.words.Value))
}

// isSentence tells a sentence from a name or a date.
func isSentence(text string) bool { return len(strings.Fields(text)) > 4 }
