package check

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/novikoff/novikoff/internal/base/verdict"
)

const (
	lineWidth = 84
	rowIndent = "             "
)

// A finding is a check's conclusion, before it is laid out.
type finding struct {
	passed   bool
	headline string // follows the function's name
	rows     []row
	text     string
	causes   []Diagnosis
	// inexcusable is set when the answer would fail under any convention.
	inexcusable bool
	// mayCall is set when the mistake could be in a function that the answer calls.
	mayCall bool
}

// Error lets a Judge of this package return a finding.
func (f finding) Error() string { return f.headline }

// A row is a labelled line, such as "expected  3". Empty ones are left out.
type row struct{ label, value string }

func (f finding) record(name string, s settings) verdict.Record {
	r := verdict.Record{Exercise: name}
	var misconceptions, conventions []string
	for _, cause := range f.causes {
		if cause.Convention {
			conventions = append(conventions, cause.Name)
		} else {
			misconceptions = append(misconceptions, cause.Name)
		}
	}
	r.Misconception, r.Convention = strings.Join(misconceptions, verdict.And), strings.Join(conventions, verdict.And)
	if conventions != nil && misconceptions == nil && s.anyConvention && !f.inexcusable {
		f = finding{passed: true, headline: fmt.Sprintf("is right by another convention: %s.", r.Convention)}
	}
	r.Passed, r.Message = f.passed, f.message(name)
	return r
}

func (f finding) message(name string) string {
	if f.passed {
		return "✓ " + name + " " + f.headline
	}
	paragraphs := []string{wrap("✗ " + name + " " + f.headline)}
	var lines []string
	for _, r := range f.rows {
		if r.value != "" {
			value := strings.ReplaceAll(r.value, "\n", "\n"+rowIndent)
			lines = append(lines, fmt.Sprintf("%-*s%s", len(rowIndent), "   "+r.label, value))
		}
	}
	if lines != nil {
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	if f.text != "" {
		paragraphs = append(paragraphs, wrap(f.text))
	}
	if len(f.causes) > 1 {
		paragraphs = append(paragraphs, fmt.Sprintf("It differs in %d ways at once.", len(f.causes)))
	}
	for _, cause := range f.causes {
		if cause.Name != "" {
			paragraphs = append(paragraphs, strings.TrimSpace(cause.Error()))
		}
	}
	if f.mayCall {
		paragraphs = append(paragraphs, wrap("If "+name+" calls other functions of yours, check those first: the mistake may be in one of them."))
	}
	return strings.Join(paragraphs, "\n\n")
}

// wrap breaks long lines between words; a notebook would break them anywhere.
func wrap(text string) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		words := strings.Split(paragraph, " ")
		line := words[0]
		for _, word := range words[1:] {
			if utf8.RuneCountInString(line+word) >= lineWidth {
				lines, line = append(lines, line), word
			} else {
				line += " " + word
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
