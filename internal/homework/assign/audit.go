package assign

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Audit returns an error if a mistake in the notebook would let a secret out: a
// misspelt marker, or a check that holds a solution outside the hidden tests.
// Grading does not call it, since by then the notebook has been handed out.
func Audit(source *nb.Notebook) error {
	if err := checkOwnMarkers(source); err != nil {
		return err
	}
	buildsChecks := slices.ContainsFunc(source.Cells, func(c *nb.Cell) bool { return c.Type == nb.Code && checkType.MatchString(c.Source) })
	for i, c := range source.Cells {
		shown, err := strip(c, c.Role())
		if q, _ := readQuestion(c, 0); c.Type == nb.Markdown && q != nil {
			if shown = q.text; q.model == "" {
				err = errors.New("nothing follows <!-- novikoff:answer -->, and a model answer anywhere else would be handed out; put it below that line, in the same cell, or write None there")
			}
		}
		if IsPrivate(c) || holdsExercise(c) {
			continue
		}
		if Tagged(c, "remove-input") {
			err = errors.New("it is tagged remove-input, but readers get the code, so that they can run it; tag it remove-cell, or remove the tag")
		}
		if err == nil {
			err = auditText(shown, c.Type == nb.Code, buildsChecks)
		}
		if err != nil {
			return fmt.Errorf("cell %d: %w", i+1, err)
		}
	}
	return nil
}

var checkType = regexp.MustCompile(`\b(Exercise|Key)\[`)

// auditText examines the part of a cell that students get.
func auditText(text string, isCode, buildsChecks bool) error {
	lines := strings.Split(text, "\n")
	if isCode {
		var holdsSolution bool
		if lines, holdsSolution = scan(text); holdsSolution && buildsChecks {
			return errors.New("students would get the Solution of a check; move it between // BEGIN HIDDEN TESTS and // END HIDDEN TESTS in a test cell, or write the exercise in one cell")
		}
	}
	for _, line := range lines {
		if resemblesRegionMarker(line, isCode) {
			return fmt.Errorf("%q looks like a marker but is not one, so what follows it would be handed out; "+
				"write the marker as BEGIN SOLUTION, BEGIN HIDDEN TESTS or BEGIN MARK SCHEME, with its END, or reword the line", strings.TrimSpace(line))
		}
	}
	return nil
}

// scan returns the lines of the comments in code, and whether it sets a field Solution or Also.
func scan(code string) (comments []string, setsSolution bool) {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, scanner.ScanComments)
	for previous := ""; ; {
		_, tok, text := tokens.Scan()
		switch tok {
		case token.EOF:
			// In a cell with a syntax error, such as a marker with no // before it, no line is surely code.
			for line := range strings.Lines(code) {
				if first := strings.TrimSpace(line); first == strings.ToUpper(first) || strings.HasPrefix(first, "#") {
					comments = append(comments, first)
				}
			}
			return comments, setsSolution
		case token.COMMENT:
			comments = append(comments, strings.Split(text, "\n")...)
		case token.COLON, token.ASSIGN:
			setsSolution = setsSolution || previous == "Solution" || previous == "Also"
		}
		previous = text
	}
}

// IsPrivate reports whether its author means a cell for nobody else: it is tagged
// remove-cell, as for Jupyter Book, or it is a speaker's note in a slide show.
func IsPrivate(c *nb.Cell) bool {
	slideshow, _ := c.Metadata["slideshow"].(map[string]any)
	return Tagged(c, "remove-cell") || slideshow["slide_type"] == "notes"
}

// Tagged reports whether a cell has a tag such as remove-cell, in any of its usual spellings.
func Tagged(c *nb.Cell, tag string) bool {
	plain := func(tag any) string {
		return strings.Join(letters.FindAllString(strings.ToLower(fmt.Sprint(tag)), -1), "")
	}
	tags, _ := c.Metadata["tags"].([]any)
	return slices.ContainsFunc(tags, func(other any) bool { return plain(other) == plain(tag) })
}
