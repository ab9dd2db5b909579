// Package words turns texts into 0/1 features, one for each word.
package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Split yields the words of a text in order: its runs of letters and digits, in lower case.
// A letter keeps its marks, which is how many scripts write their vowels.
func Split(text string) iter.Seq[string] {
	text = strings.ToLower(norm.NFC.String(text))
	return func(yield func(string) bool) {
		start := -1
		for i, r := range text {
			isMark := r > unicode.MaxLatin1 && unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
			switch inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || isMark && start >= 0; {
			case inWord && start < 0:
				start = i
			case !inWord && start >= 0:
				if !yield(withFinalSigma(text[start:i])) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(withFinalSigma(text[start:]))
		}
	}
}

// withFinalSigma mends a Greek word that was in capitals: at its end, Σ is ς.
func withFinalSigma(word string) string {
	if stem, found := strings.CutSuffix(word, "σ"); found && stem != "" {
		return stem + "ς"
	}
	return word
}

// Rows returns a row for each text, with a 1 for each of its words, and all the words in alphabetical order.
func Rows(texts []string) (rows *sparse.Rows, vocabulary []string) {
	met := sparse.New(0, 0)
	index := map[string]int{}
	var lastText []int // for each word, the last text that had it
	for i, text := range texts {
		for word := range Split(text) {
			j, known := index[word]
			if !known {
				word = strings.Clone(word) // or it would keep its whole text in memory
				j, vocabulary, lastText = len(vocabulary), append(vocabulary, word), append(lastText, -1)
				index[word] = j
			}
			if lastText[j] != i {
				met.Column = append(met.Column, int32(j))
				lastText[j] = i
			}
		}
		met.Start = append(met.Start, len(met.Column))
	}
	slices.Sort(vocabulary)
	place := make([]int32, len(vocabulary))
	for k, word := range vocabulary {
		place[index[word]] = int32(k)
	}
	for k, j := range met.Column {
		met.Column[k] = place[j]
	}
	met.Value, met.Dim = slices.Repeat([]float64{1}, len(met.Column)), len(vocabulary)
	for i := range texts {
		columns, _ := met.Row(i)
		slices.Sort(columns)
	}
	return met, vocabulary
}

// Places returns the index of each wanted word in the vocabulary, or −1.
func Places(wanted, vocabulary []string) []int {
	index := make(map[string]int, len(vocabulary))
	for j, word := range vocabulary {
		index[word] = j + 1
	}
	places := make([]int, len(wanted))
	for k, word := range wanted {
		places[k] = index[word] - 1
	}
	return places
}
