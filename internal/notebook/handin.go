package notebook

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// TextStub is what a handout has in place of a written answer.
const TextStub = "YOUR ANSWER HERE"

// IDLine matches the line that a student types their id into, even after they have removed its comment.
var IDLine = regexp.MustCompile("(?m)(?:^|\n)[ \t]*(?:const|var)[ \t]+student[ \t]*=[ \t]*[\"`]([^\"`\n]*)[\"`].*")

var asksForID = regexp.MustCompile(`novikoff:student|var seed = (given\.Version\()?given\.Seed\(student\)`)

// TypedID reports whether the cells are those of a one-copy handout, and returns the last id typed into them, or "".
func TypedID(cells []*nb.Cell) (id string, oneCopy bool) {
	if !slices.ContainsFunc(cells, func(c *nb.Cell) bool { return asksForID.MatchString(c.Source) }) {
		return "", false
	}
	for _, c := range cells {
		if match := IDLine.FindStringSubmatch(c.Source); match != nil && c.Type == nb.Code && strings.TrimSpace(match[1]) != "" {
			id = strings.Join(strings.Fields(match[1]), " ")
		}
	}
	return id, true
}

// A handIn is what a student is shown of their homework before they hand it in.
type handIn struct {
	Exercises []exercise `json:"exercises"`
	AsksForID bool       `json:"asksForID"`
	ID        string     `json:"id"`
}

// An exercise is a cell that carries points.
type exercise struct {
	Title  string  `json:"title"` // in Markdown
	Points float64 `json:"points"`
	// Test is the id of the cell to run. It is "" if a person marks the exercise, or if all its checks are hidden.
	Test    string `json:"test"`
	Written bool   `json:"written"`
	Blank   bool   `json:"blank"`   // it is written, and its cell has no answer yet
	HasStub bool   `json:"hasStub"` // a part of it may be unanswered
}

var (
	heading   = regexp.MustCompile(`(?m)^#{1,6}[ \t]+(.+?)[ \t#]*$`)
	fenced    = regexp.MustCompile("(?s)```.*?```")
	itsPoints = regexp.MustCompile(`\s*\([^()]*\bpoints?\b[^()]*\)$`) // of a heading, such as "(2 points, written)"
	stub      = regexp.MustCompile(TextStub + `|// YOUR CODE HERE\s*panic\("not implemented"\)`)
	comment   = regexp.MustCompile(`(?m)^\s*(//|%%).*`)
)

// listHandIn lists a homework's exercises, in order.
func listHandIn(cells []*nb.Cell, _ *cell.Catalog) any {
	list := handIn{Exercises: []exercise{}}
	list.ID, list.AsksForID = TypedID(cells)
	var title string
	seen := map[string]bool{} // a student may have copied a cell
	for _, c := range cells {
		role := c.Role()
		if match := heading.FindStringSubmatch(fenced.ReplaceAllString(c.Source, "")); match != nil && c.Type == nb.Markdown && !role.Solution {
			title = itsPoints.ReplaceAllString(match[1], "")
		}
		if hasPoints := (role.IsTest() || role.IsWritten()) && role.Points >= 0; seen[role.ID] || !hasPoints {
			continue
		}
		seen[role.ID] = true
		e := exercise{Title: cmp.Or(title, role.ID), Points: role.Points, Written: role.IsWritten()}
		if role.IsTest() && strings.TrimSpace(comment.ReplaceAllString(c.Source, "")) != "" {
			e.Test = c.ID
		}
		if e.Written && !role.Task {
			text := writtenIn(cells, role.ID)
			e.Blank, e.HasStub = strings.TrimSpace(stub.ReplaceAllString(text, "")) == "", stub.MatchString(text)
		}
		list.Exercises = append(list.Exercises, e)
	}
	numberParts(list.Exercises)
	return list
}

// writtenIn returns what is in an answer's cell and in the copies of it.
func writtenIn(cells []*nb.Cell, gradeID string) (text string) {
	for _, c := range cells {
		if c.Role().ID == gradeID {
			text += c.Source
		}
	}
	return text
}

// numberParts tells apart the exercises that share a heading.
func numberParts(exercises []exercise) {
	total, part := map[string]int{}, map[string]int{}
	for _, e := range exercises {
		total[e.Title]++
	}
	for i, e := range exercises {
		if part[e.Title]++; total[e.Title] > 1 {
			exercises[i].Title = fmt.Sprintf("%s: part %d", e.Title, part[e.Title])
		}
	}
}
