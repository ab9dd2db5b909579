package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/layout"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Row is a submission and what it earned. Gradebooks store it as JSON, so its fields keep their names.
type Row struct {
	*submission.Submission
	Seed     int                // that it is graded with
	Outcomes map[string]Outcome // the autograded ones, by exercise
	Answers  map[string]Writing // the written ones, by exercise
	// Prose and Code are the rest of what the student wrote.
	Prose, Code []Passage
	// Doubts says, by exercise, why a person should look at its zero.
	Doubts map[string]string
	// OtherSeed is the notebook's seed, if that is not Seed. OnOtherSeed has its outcomes on those numbers.
	OtherSeed   *int
	OnOtherSeed map[string]Outcome
	// Ungraded is a notebook that is only kept, since nobody knows whose numbers it should have.
	Ungraded *nb.Notebook `json:"-"`
	// Handouts are earlier versions of the handout, one of which the student may have had.
	Handouts []Version `json:"-"`

	seeded []string // the tests that depend on the seed
}

// Graded reports whether the row has results. One from an older gradebook has them without its notebook.
func (r *Row) Graded() bool { return r.Notebook != nil || r.Outcomes != nil }

// Writing is cells, each cut down to what the student wrote in it.
type Writing []*nb.Cell

// Text returns the writing without its outputs and pictures.
func (w Writing) Text() string {
	return strings.Join(phrase.Each(w, func(c *nb.Cell) string { return markup.WithoutPictures(c.Source) }), "\n\n")
}

// MarshalJSON writes the cells as a notebook.
func (w Writing) MarshalJSON() ([]byte, error) { return (&nb.Notebook{Cells: w}).Marshal() }

// UnmarshalJSON reads what MarshalJSON wrote.
func (w *Writing) UnmarshalJSON(content []byte) error {
	notebook, err := nb.Parse(content)
	if err == nil {
		*w = notebook.Cells
	}
	return err
}

// A Passage is a cell that answers no written question.
type Passage struct {
	Under string // the title of the exercise that it stands under, or ""
	Cells Writing
}

// nameAndDate is the length of text that may stand above the first question and be no answer.
const nameAndDate = 80

// MayBeName reports whether the passage is a short line under no question, such as the student's name.
func (p Passage) MayBeName() bool { return p.Under == "" && len(p.Cells.Text()) <= nameAndDate }

// TaskAnswer stands for the answer to a task cell, which may be anywhere in the notebook.
const TaskAnswer = "(a task: see the notebook)"

// Read files everything that the student wrote, and finds the zeros among the row's outcomes that lack evidence.
func (h *Homework) Read(row *Row) {
	cells := h.place(row)
	row.Answers, row.Prose, row.Code, row.Doubts = map[string]Writing{}, nil, nil, map[string]string{}
	stray := layout.None
	for i, p := range cells.Places {
		if !p.Written() || p.Tagged(assign.RecordsTag) { // assign writes those records anew each time
			continue
		}
		written, under := *p.Cell, Exercise{}
		written.Source = WithoutMarkers(p.Added)
		if p.Question != layout.None {
			under = h.Exercises[p.Question]
		}
		switch {
		case under.Written:
			row.Answers[under.ID] = row.Answers[under.ID].with(&written)
		case cells.IsAnswer(p) || isCode(p.Cell):
			row.Code = append(row.Code, Passage{under.Title, Writing{&written}})
		default:
			row.Prose = append(row.Prose, Passage{under.Title, Writing{&written}})
			if p.Origin == layout.None && (p.Question != layout.None || len(p.Added) > nameAndDate) {
				stray = i
			}
		}
	}
	for q, e := range h.Exercises {
		var doubt string
		switch {
		case e.task:
			row.Answers[e.ID] = slices.Insert(row.Answers[e.ID], 0, nb.NewCell(nb.Markdown, TaskAnswer))
		case !e.Written:
			if doubt = row.Outcomes[e.ID].doubt(cells.Untouched(q)); doubt == "" && showsTick(cells, q) {
				doubt = row.whyNotTheTick(e.ID)
			}
		case row.Answers[e.ID] != nil:
		case !cells.Untouched(q):
			doubt = "no answer was found, but the cells of this question were changed, moved or deleted"
		case stray != layout.None:
			doubt = fmt.Sprintf("not answered, but cell %d has writing that belongs to no written question", stray+1)
		default:
			if i := slices.IndexFunc(cells.Places, e.isNamedBy); i >= 0 {
				doubt = fmt.Sprintf("not answered, but cell %d, under another question, starts with its number", i+1)
			}
		}
		if doubt != "" {
			row.Doubts[e.ID] = doubt
		}
	}
}

// startsWithNumber matches "7. Title", "**Question 7**" and "Q7:".
var startsWithNumber = regexp.MustCompile(`^[\s#*_/]*(?:\pL+\.? ?)?(\d+)\b`)

// isNamedBy reports whether an added cell starts with the exercise's number, as an answer at the notebook's end may.
func (e Exercise) isNamedBy(p layout.Place) bool {
	title, text := startsWithNumber.FindStringSubmatch(e.Title), startsWithNumber.FindStringSubmatch(p.Added)
	return p.Origin == layout.None && title != nil && text != nil && title[1] == text[1]
}

// with adds a cell, unless it only repeats one.
func (w Writing) with(c *nb.Cell) Writing {
	hasMore := len(c.Outputs) > 0 || len(c.Attachments()) > 0
	if !hasMore && slices.ContainsFunc(w, func(other *nb.Cell) bool { return other.Source == c.Source }) {
		return w
	}
	return append(w, c)
}

// isCode tells Go from sentences that were typed into a code cell.
func isCode(c *nb.Cell) bool {
	if c.Type != nb.Code {
		return false
	}
	parsed := cell.Parse(c.Source)
	return parsed.Main != nil || len(parsed.Imports) > 0 || slices.ContainsFunc(parsed.Decls, func(d *cell.Decl) bool { return d.Names != nil })
}

// doubt returns "" if the outcome has its points, or evidence for its zero: a test
// that failed, or a question that was left untouched.
func (o Outcome) doubt(untouched bool) string {
	switch {
	case o.Verdict == Passed:
		return ""
	case o.Untried != "":
		return fmt.Sprintf("%s, but %s was not tried", o.Verdict, o.Untried)
	case o.Verdict == Failed, o.Verdict == Unanswered && untouched:
		return ""
	case o.Verdict == Unanswered:
		return "the answer is as handed out, but other things were written under this question"
	}
	firstLine, _, _ := strings.Cut(o.Message, "\n")
	return fmt.Sprintf("%s: %.200s", o.Verdict, strings.TrimSuffix(firstLine, "."))
}
