package gradebook

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
)

// A Task is an answer or a review as a marker sees it. One decision on it serves all its students.
type Task struct {
	grade.Exercise
	Students []string
	Keys     []string // for [Sitting.Mark]
	Review   string
	Nameless string // Review, in words that name no student and no file
	Evidence []Evidence
	// Prose and Code are the rest of what the student wrote. ShowRest says that the decision may depend on them.
	Prose, Code []grade.Passage
	ShowRest    bool

	Rubric  []Item
	Choices []Choice
	// Mark is the one that stands, or else that of an identical answer. By is its marker.
	Mark      decision.Mark
	By        string
	Suggested bool // Mark is that of an identical answer
	// AddsToTotal and OnlyChoices are set for the whole notebook, and for the choice of notebook.
	AddsToTotal, OnlyChoices bool
}

// Evidence is one thing that a marker is shown.
type Evidence struct {
	Title   string
	Answer  grade.Writing
	Code    string
	Message string
	Private string // files and notes, which may name students
}

// A Choice is a ready decision on a review.
type Choice struct {
	Label string
	decision.Mark
}

func give(points float64, label, comment string) Choice {
	return Choice{label, decision.Mark{Points: &points, Comment: comment}}
}

// taskOf shows the first member that is open, else the first, with those that are in the same state.
func (s *Sitting) taskOf(members []member) *Task {
	first := members[max(0, slices.IndexFunc(members, member.isOpen))]
	c, en := first.card, first.entry
	t := &Task{Exercise: en.Exercise, Review: en.Review, Prose: c.Prose, Code: c.Code, AddsToTotal: en == c.Whole, OnlyChoices: en == c.Choice}
	t.Nameless = en.Review
	t.Model, t.ShowRest = withoutRubric(t.Model), en.doubt != "" || en.IsTask()
	for _, m := range members {
		if m.entry.state() == en.state() {
			t.Students, t.Keys = append(t.Students, m.students()...), append(t.Keys, keyOf(m.card, m.entry).String())
		} else if m.entry.mark != nil && en.Pending && en.standing == nil {
			t.Mark, t.By, t.Suggested = m.entry.mark.Mark, m.entry.mark.By, true
		}
	}
	if en.mark != nil {
		t.Mark, t.By = en.mark.Mark, en.mark.By
	}
	if !t.Suggested {
		t.Mark.Comment = en.Comment
	}
	switch en {
	case c.Whole:
		t.ShowRest, t.Nameless = false, strings.Replace(en.Review, en.doubt, c.namelessDoubt(), 1)
		s.showWhole(t, c)
	case c.Choice:
		t.ShowRest = false
		if en.Review != "" && en.Review == en.doubt {
			t.Nameless = "more than one file was handed in, and a person must choose"
		}
		s.showChoice(t, c)
	default:
		s.showAnswer(t, c, en)
	}
	if en.mark == nil && en != c.Choice {
		t.offerMarks(en, s.book.rubric(en.ID))
		t.Choices = slices.DeleteFunc(t.Choices, func(choice Choice) bool { return s.check(c, en, choice.Mark) != nil })
	}
	return t
}

// students names those whom the member's mark reaches: they, and the rest of their group.
func (m member) students() (names []string) {
	for _, c := range append([]*card{m.card}, m.card.followers...) {
		if c == m.card || c.entry(m.entry.ID).shared {
			names = append(names, strings.TrimSpace(c.Student+" "+c.Name))
		}
	}
	return names
}

// state is the same for entries that stand equally: with the same mark, or the same reason for review.
func (en *entry) state() string {
	state := fmt.Sprint(en.Marked, en.Earned, en.Items, en.Comment, en.Review)
	if en.earlier != nil {
		state += en.earlier.Answer
	}
	return state
}

// offerMarks makes a choice of each mark that is in dispute, or was given for something else.
func (t *Task) offerMarks(en *entry, rubric []Item) {
	points := func(d *decision.Decision) float64 {
		if t.AddsToTotal {
			return typedPoints(d)
		}
		return en.worth(d, rubric)
	}
	var offers []Choice
	if en.earlier != nil {
		offers = append(offers, Choice{"Keep the earlier mark: " + describe(en.earlier, points), en.earlier.Mark})
	}
	for _, d := range en.standing {
		if len(en.standing) > 1 {
			offers = append(offers, Choice{"Take this mark: " + describe(d, points), d.Mark})
		}
	}
	t.Choices = append(offers, t.Choices...)
}

func (s *Sitting) showAnswer(t *Task, c *card, en *entry) {
	t.Evidence = []Evidence{evidenceOf("The answer", c.Row, en.ID)}
	if d := en.earlier; d != nil {
		t.Evidence = append(t.Evidence, s.earlierEvidence(c, en, d)...)
	}
	if !en.Written {
		label, points := "Keep the test's result: 0 points", 0.0
		if en.Verdict == grade.Passed {
			label, points = "Keep the test's result: "+pointsText(en.Points), en.Points
		}
		if t.Choices = []Choice{give(points, label, "")}; en.Verdict != grade.Passed {
			t.Choices = append(t.Choices, give(en.Points, "The answer is right: give "+pointsText(en.Points), ""))
		}
		return
	}
	rubric := s.book.rubric(en.ID)
	t.Rubric = slices.DeleteFunc(slices.Clone(rubric), func(item Item) bool {
		usedBy := func(d *decision.Decision) bool { return d != nil && slices.Contains(d.Items, item.ID) }
		return item.dropped && !slices.Contains(t.Mark.Items, item.ID) && !slices.ContainsFunc(en.standing, usedBy) && !usedBy(en.earlier)
	})
	if t.Mark.Items == nil && subtracts(t.Rubric, len(s.book.assignment.Rubrics[en.ID])) {
		t.Mark.From = en.Points
	}
}

// subtracts reports whether a rubric takes points from full marks: all the homework's own items are
// negative, or it has none and the first that was added is. So a later item cannot change how the others count.
func subtracts(rubric []Item, inHomework int) bool {
	deciding := rubric[:min(len(rubric), max(1, inHomework))]
	return slices.ContainsFunc(deciding, func(item Item) bool { return item.Points < 0 }) &&
		!slices.ContainsFunc(deciding, func(item Item) bool { return item.Points > 0 })
}

func pointsText(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return Number(points) + " points"
}

func evidenceOf(title string, row *grade.Row, exercise string) Evidence {
	o := row.Outcomes[exercise]
	e := Evidence{Title: title, Answer: row.Answers[exercise], Code: grade.WithoutMarkers(o.Code), Message: o.Message}
	if e.Answer == nil {
		e.Title += ": " + string(cmp.Or(o.Verdict, grade.Unanswered))
	}
	return e
}

// earlierEvidence shows the answer or the test that a mark was given for, where that is not today's.
func (s *Sitting) earlierEvidence(c *card, en *entry, d *decision.Decision) (all []Evidence) {
	if en.answerChanged() {
		marked := Evidence{Title: "The answer that was marked is not in the record"}
		for _, h := range c.record.HandIns {
			if h.Work == d.Notebook {
				marked = evidenceOf("The answer that was marked", h.Row, en.ID)
			}
		}
		all = append(all, marked)
	}
	was, is := s.book.assignment.Tests[d.Test], s.book.assignment.Tests[en.basis.Test]
	if was != is && was != (test{}) {
		title := func(when string, t test) string {
			return strings.TrimSuffix(fmt.Sprintf("The test %s, for %s: %s", when, pointsText(t.Points), t.Verdict), ": ")
		}
		all = append(all, Evidence{Title: title("when it was marked", was), Code: was.Code}, Evidence{Title: title("now", is), Code: is.Code})
	}
	return all
}

func (s *Sitting) showWhole(t *Task, c *card) {
	rest := c.Total - c.Whole.Earned
	t.Evidence = []Evidence{{
		Title:   fmt.Sprintf("The exercises have earned %s of %s points", Number(rest), Number(s.book.assignment.max())),
		Private: strings.Trim(c.File+": "+sentences(slices.Concat(c.Private, c.OpenNotes())...), ": "),
	}}
	t.Choices = []Choice{give(0, "I have looked: add no points", "")}
	points, exercises := c.gainOnOtherSeed()
	for _, id := range exercises {
		t.Evidence = append(t.Evidence, evidenceOf(id+" passes on the numbers of the id in the notebook. On those of the student's real id", c.Row, id))
	}
	if exercises != nil {
		t.Choices = append(t.Choices, give(points, "Right for the id or the seed in the notebook: give "+pointsText(points),
			"Right for the numbers in your notebook: "+strings.Join(exercises, ", ")+"."))
	}
}

func (s *Sitting) showChoice(t *Task, c *card) {
	for i, h := range c.record.HandIns {
		if h.Retired != "" {
			continue
		}
		e := Evidence{
			Title:   fmt.Sprintf("Notebook %d: %s", i+1, h.outline(&s.book.assignment)),
			Message: "First graded " + Event{At: h.At}.When() + ".",
			Private: phrase.Sentences(h.Row.File+", from "+filepath.Base(h.Source)+".", sentences(h.Row.Notes...)),
		}
		for _, exercise := range s.book.assignment.Exercises {
			e.Answer = append(e.Answer, h.Row.Answers[exercise.ID]...)
		}
		if t.Evidence = append(t.Evidence, e); h.Row.Graded() {
			t.Choices = append(t.Choices, give(float64(i+1), fmt.Sprintf("Notebook %d counts", i+1), ""))
		}
	}
}
