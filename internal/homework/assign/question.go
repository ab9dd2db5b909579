package assign

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A question is a Markdown cell with the line "<!-- novikoff:question POINTS -->".
type question struct {
	cell        int
	name        string // the gradebook's column
	points      float64
	text, model string
}

// readQuestion returns the question in a cell, or nil. number counts the questions from 1.
func readQuestion(c *nb.Cell, number int) (*question, error) {
	const example = "<!-- novikoff:question 3 -->"
	markers := markersIn(c)
	if len(markers) == 0 {
		return nil, nil
	}
	if len(markers) != 2 || markers[0].word != "question" || markers[1].word != "answer" {
		return nil, fmt.Errorf("a written question is one cell with the line %s, the question, the line <!-- novikoff:answer -->, and the model answer", example)
	}
	points, name, _ := strings.Cut(markers[0].rest, " ")
	q := &question{name: strings.TrimSpace(name)}
	if q.name == "" || q.name == "points" || q.name == "point" {
		q.name = fmt.Sprint("question-", number)
	}
	var err error
	if q.points, err = readPoints(points, example); err != nil {
		return nil, err
	}
	if !validID.MatchString(q.name + "-text") {
		return nil, errors.New("a question's name, after its points, is one word of letters, digits and hyphens")
	}
	lines := strings.Split(strings.ReplaceAll(c.Source, "\r\n", "\n"), "\n")
	lines[markers[0].line-1] = ""
	q.text = strings.TrimSpace(strings.Join(lines[:markers[1].line-1], "\n"))
	q.model = strings.TrimSpace(strings.Join(lines[markers[1].line:], "\n"))
	return q, nil
}

// cells returns the question's text, and its answer cell.
func (q *question) cells(original *nb.Cell) []*nb.Cell {
	cells := []*nb.Cell{
		withRole(nb.NewCell(nb.Markdown, q.text), nb.Role{ID: q.name + "-text", Locked: true}),
		withRole(nb.NewCell(nb.Markdown, "=== BEGIN SOLUTION ===\n\n"+q.model+"\n\n=== END SOLUTION ==="), nb.Role{ID: q.name, Solution: true, Grade: true, Points: q.points}),
	}
	// Each cell takes only its own pictures.
	for name, bundle := range original.Attachments() {
		for _, c := range cells {
			for mimeType, content := range bundle {
				if strings.Contains(c.Source, "attachment:"+name) || strings.Contains(c.Source, "attachment:"+url.PathEscape(name)) {
					c.Attach(name, mimeType, content)
				}
			}
		}
	}
	if q.text == "" {
		return cells[1:]
	}
	return cells
}
