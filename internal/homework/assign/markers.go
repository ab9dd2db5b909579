package assign

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// The words that may follow "novikoff:".
var (
	exerciseMarkers = []string{"exercise", "cases", "wrong", "judge"}
	codeMarkers     = slices.Concat(exerciseMarkers, []string{"without", "seed", "student", "given"})
	textMarkers     = []string{"question", "answer"}
)

var (
	codeMarker = regexp.MustCompile(`^\s*//\s*novikoff:(` + strings.Join(codeMarkers, "|") + `)(?:\s+(.*?))?\s*$`)
	textMarker = regexp.MustCompile(`^\s*<!--\s*novikoff:(question|answer)(?:\s+([^>]*?))?\s*-->\s*$`)
	// endMarker matches the markers that follow code on its line.
	endMarker = regexp.MustCompile(`^[^"]*("[^"]*")?\s*//\s*novikoff:(seed|student|given)\s*$`)
)

// A marker is a line such as "// novikoff:exercise 2".
type marker struct {
	line       int // from 1
	word, rest string
}

// markersIn returns the markers that suit the type of the cell.
func markersIn(c *nb.Cell) (found []marker) {
	pattern := textMarker
	if c.Type == nb.Code {
		pattern = codeMarker
	}
	for i, line := range linesOutsideExamples(c) {
		if match := pattern.FindStringSubmatch(line); match != nil && c.Type != nb.Raw {
			found = append(found, marker{i + 1, match[1], match[2]})
		} else if match := endMarker.FindStringSubmatch(line); match != nil && c.Type == nb.Code {
			found = append(found, marker{line: i + 1, word: match[2]})
		}
	}
	return found
}

var (
	fencedCode = regexp.MustCompile("(?ms)^[ \t]*```.*?^[ \t]*```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
)

// linesOutsideExamples returns a cell's lines, without the code that a text quotes.
func linesOutsideExamples(c *nb.Cell) []string {
	text := c.Source
	if c.Type == nb.Markdown {
		text = fencedCode.ReplaceAllStringFunc(text, func(code string) string { return strings.Repeat("\n", strings.Count(code, "\n")) })
		text = inlineCode.ReplaceAllString(text, "code")
	}
	return strings.Split(text, "\n")
}

// checkOwnMarkers refuses a line that is nearly a "novikoff:" marker, or that is one in the wrong place.
func checkOwnMarkers(n *nb.Notebook) error {
	for i, c := range n.Cells {
		markers := markersIn(c)
		for j, line := range linesOutsideExamples(c) {
			isMarker := slices.ContainsFunc(markers, func(m marker) bool { return m.line == j+1 })
			if !isMarker && resemblesOwnMarker(line, c.Type == nb.Code) {
				return fmt.Errorf("cell %d, line %d: %q looks like a marker but is not one, so a secret could be handed out. "+
					"A marker has a line of its own: // novikoff:WORD in a code cell, where WORD is one of %s, or <!-- novikoff:WORD --> in a Markdown cell, where it is %s",
					i+1, j+1, strings.TrimSpace(line), strings.Join(codeMarkers, ", "), strings.Join(textMarkers, " or "))
			}
			if (holdsExercise(c) || c.Type != nb.Code && markers != nil) && regionLine.MatchString(line) {
				return fmt.Errorf("cell %d, line %d: %q does not belong in a cell with novikoff: markers, which already say what is secret; delete the line", i+1, j+1, strings.TrimSpace(line))
			}
		}
	}
	return nil
}

// markerShape matches two words at the start of a line or of a comment, and the text after them.
var markerShape = regexp.MustCompile(`(^|//|/\*|<)[^\pL\pN]*?(\pL+)([^\pL\pN]+)(\pL+)(.*)`)

func resemblesOwnMarker(line string, isCode bool) bool {
	for rest := line; ; {
		at := markerShape.FindStringSubmatchIndex(rest)
		if at == nil {
			return false
		}
		name, between, word, after := rest[at[4]:at[5]], rest[at[6]:at[7]], rest[at[8]:at[9]], rest[at[10]:at[11]]
		isKeyword := resemblesAny(strings.ToLower(word), slices.Concat(codeMarkers, textMarkers))
		// Such as the heading "Novikoff: exercises", and the comment "Novikoff answers this question".
		isText := !isCode && !strings.Contains(line, "<") && !strings.Contains(line, "//")
		isSentence := strings.TrimSpace(between) == "" && len(letters.FindAllString(after, 2)) > 1
		isProse := name == "Novikoff" && (isText || isSentence)
		if resemblesAny(strings.ToLower(name), []string{"novikoff"}) && (between == ":" || isKeyword && !isProse) {
			return true
		}
		rest = "0" + rest[at[5]:] // a comment may follow, but this is no longer the start of the line
	}
}

// resemblesAny reports whether word is one of the words, but for a typing mistake.
func resemblesAny(word string, words []string) bool {
	return slices.ContainsFunc(words, func(other string) bool {
		swapped := slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(other))))
		allowed := len(other) / 4 // none in "end", one in "begin", two in "solution"
		if swapped {
			allowed = 2
		}
		return levenshtein.Distance(word, other, nil) <= allowed
	})
}

// The words of nbgrader's markers, and those that people write for them.
var (
	edgeWords   = strings.Fields("begin beginning start end stop")
	secretWords = strings.Fields("solution hidden hide scheme secret answer rubric private")
	otherWords  = strings.Fields("test tests check case cases code mark marking grading model of the here region block section part")
)

var letters = regexp.MustCompile(`\pL+`)

// resemblesRegionMarker reports whether a line of text or a comment is nearly a marker such as BEGIN SOLUTION.
func resemblesRegionMarker(text string, isComment bool) bool {
	words := letters.FindAllString(strings.ToLower(text), -1)
	has := func(vocabulary []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return resemblesAny(word, vocabulary) })
	}
	if len(words) == 0 || len(words) > 6 {
		return false
	}
	inCapitals := text == strings.ToUpper(text)
	onlyMarkerWords := !slices.ContainsFunc(words, func(word string) bool {
		return !resemblesAny(word, slices.Concat(edgeWords, secretWords, otherWords))
	})
	switch {
	case resemblesAny(strings.Join(words, ""), []string{"beginsolution", "beginhiddentests", "beginmarkscheme"}):
		return true
	case inCapitals && words[0] == "begin" && len(words) > 1:
		return true
	case !onlyMarkerWords || !has(secretWords):
		return false
	}
	return has(edgeWords) || isComment && (inCapitals || has([]string{"hidden"}))
}
