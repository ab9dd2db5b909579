package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/markup"
)

// An entry is one exercise of one card.
type entry struct {
	grade.Exercise
	grade.Outcome
	Answer  grade.Writing
	Earned  float64
	Marked  bool // by a person
	Pending bool // a written answer that is not marked yet
	Items   []Item
	Summed  bool // Earned comes from the items' values
	Comment string
	Review  string // why a person should look, or ""

	doubt    string // the grader's reason for review, which a mark settles
	basis    decision.Basis
	standing []*decision.Decision // on this answer and test
	mark     *decision.Decision   // the one of those that gives the points, unless they disagree
	earlier  *decision.Decision   // if none stands: the last mark for another answer or test
	shared   bool                 // the decisions are those of the card's leader
}

func (b *Book) entryOf(c *card, e grade.Exercise, rubric []Item) *entry {
	en := &entry{Exercise: e, Outcome: c.Outcomes[e.ID], Answer: c.Answers[e.ID], doubt: c.Doubts[e.ID], basis: b.basisOf(c.handIn, e)}
	en.gather(b.log.About(e.ID, c.record.keys()...))
	var ownComments []string
	if c.leader != nil && !slices.ContainsFunc(en.standing, isMark) {
		ownEarlier := en.earlier
		ownComments = phrase.Each(en.standing, func(d *decision.Decision) string { return d.Comment })
		en.gather(b.log.About(e.ID, c.leader.record.keys()...))
		if en.shared = true; en.standing == nil && ownEarlier != nil {
			en.earlier, en.shared = ownEarlier, false
		}
	}
	if en.Verdict == grade.Passed {
		en.Earned = e.Points
	}
	points := func(d *decision.Decision) float64 { return en.worth(d, rubric) }
	en.settle(points)
	en.Comment = strings.TrimSpace(strings.Join(append([]string{en.Comment}, ownComments...), "\n\n"))
	switch {
	case en.mark != nil:
		en.takeItems(rubric)
	case en.earlier != nil:
		en.Earned = max(en.Earned, points(en.earlier))
	default:
		en.Pending = en.Answer != nil
	}
	return en
}

// basisOf returns what a mark for an exercise of a hand-in is given for.
func (b *Book) basisOf(h *handIn, e grade.Exercise) decision.Basis {
	if basis, known := h.bases[e.ID]; known {
		return basis
	}
	if h.bases == nil {
		h.bases, h.answerIDs = map[string]decision.Basis{}, map[string]string{}
	}
	answer := h.Row.Answers[e.ID].Text() + h.Row.Outcomes[e.ID].Code + picturesOf(h.Row.Answers[e.ID])
	if answer == "" || strings.HasPrefix(answer, grade.TaskAnswer) { // a marker has to judge the whole notebook
		answer = h.Work
	}
	h.bases[e.ID] = decision.Basis{Notebook: h.Work, Answer: hash(answer), Test: b.assignment.testOf(e, h.Row.Outcomes[e.ID].Verdict)}
	return h.bases[e.ID]
}

// picturesOf returns a text that changes when a pasted picture does.
func picturesOf(w grade.Writing) (text string) {
	for _, c := range w {
		pictures := c.Attachments()
		for _, name := range slices.Sorted(maps.Keys(pictures)) {
			text += hash(fmt.Sprint(pictures[name]))
		}
		if markup.WithoutPictures(c.Source) != c.Source {
			text += hash(c.Source)
		}
	}
	return text
}

func isMark(d *decision.Decision) bool { return d.HasPoints() }

// gather sorts the decisions on an exercise into those for this answer and test, and the rest.
func (en *entry) gather(all []*decision.Decision) {
	en.standing, en.earlier = nil, nil
	for _, d := range decision.Standing(all) {
		if d.Covers(en.basis) {
			en.standing = append(en.standing, d)
		} else if d.HasPoints() {
			en.earlier = d
		}
	}
	if slices.ContainsFunc(en.standing, func(d *decision.Decision) bool { return d.HasPoints() || d.Withdraws }) {
		en.earlier = nil
	}
}

// settle finds the mark that stands, or the reason for review. points gives the worth of a mark.
func (en *entry) settle(points func(*decision.Decision) float64) {
	var comments []string
	differ, withdrawn := false, false
	for _, d := range en.standing {
		if d.Comment != "" && !slices.Contains(comments, d.Comment) {
			comments = append(comments, d.Comment)
		}
		if !d.HasPoints() {
			withdrawn = withdrawn || d.Withdraws
			continue
		}
		differ = differ || en.mark != nil && Number(points(d)) != Number(points(en.mark))
		if en.mark == nil || d.Items != nil {
			en.mark = d
		}
	}
	switch {
	case differ || len(comments) > 1 || withdrawn && en.mark != nil:
		en.mark, en.Review = nil, "the markers disagree: "+strings.Join(phrase.Each(en.standing, func(d *decision.Decision) string { return describe(d, points) }), ", and ")
		return
	case en.mark != nil:
		en.Earned, en.Marked = points(en.mark), true
	case en.earlier != nil:
		en.Review = en.whatChanged() + " after it was marked: " + describe(en.earlier, points)
	default:
		en.Review = en.doubt
	}
	en.Comment = strings.Join(comments, "")
}

// answerChanged reports whether the earlier mark was for another answer.
func (en *entry) answerChanged() bool {
	withThisTest := en.earlier.Basis
	withThisTest.Test = en.basis.Test
	return !withThisTest.Covers(en.basis)
}

func (en *entry) whatChanged() string {
	switch {
	case en.answerChanged():
		return "the answer changed"
	case en.Written:
		return "the question's points changed"
	}
	return "the test or its result changed"
}

// describe words a mark for a reason for review.
func describe(d *decision.Decision, points func(*decision.Decision) float64) string {
	text := d.By + " gave no mark"
	if d.HasPoints() {
		text = d.By + " gave " + Number(points(d))
	}
	if d.Comment != "" {
		text += fmt.Sprintf(` ("%.60s")`, strings.Join(strings.Fields(d.Comment), " "))
	}
	return text
}

// worth returns the points that a mark gives, within those of the exercise.
func (en *entry) worth(d *decision.Decision, rubric []Item) float64 {
	return min(en.Points, max(0, pointsOf(d.Mark, rubric)))
}

func pointsOf(m decision.Mark, rubric []Item) float64 {
	if m.Points != nil {
		return *m.Points
	}
	points := m.From
	for _, item := range itemsOf(m, rubric) {
		points += item.Points
	}
	return points
}

func itemsOf(m decision.Mark, rubric []Item) (items []Item) {
	for _, item := range rubric {
		if slices.Contains(m.Items, item.ID) {
			items = append(items, item)
		}
	}
	return items
}

// takeItems lists the items of the mark. Its points are in doubt while the value of one is.
func (en *entry) takeItems(rubric []Item) {
	if en.Items, en.Summed = itemsOf(en.mark.Mark, rubric), en.mark.Points == nil; !en.Summed {
		return
	}
	if len(en.Items) < len(en.mark.Items) {
		en.Review = "the mark uses an item that is not in the rubric; bring back the file of the marker who added it, or mark the answer again"
	}
	for _, item := range en.Items {
		if item.Rivals != nil {
			en.Review = fmt.Sprintf("the markers disagree on the rubric's item %.60q: %s", item.Text, strings.Join(item.Rivals, ", and "))
		}
	}
}

// Full reports whether the entry has all its points; one worth none must still be right.
func (en *entry) Full() bool {
	return en.Marked && en.Earned > en.Points-rounding || !en.Marked && en.Verdict == grade.Passed
}

// Label says in a few words how the entry came by its points.
func (en *entry) Label() string {
	switch {
	case en.Marked:
		return "marked by the instructor"
	case en.earlier != nil:
		return "to be marked again"
	case en.Pending:
		return "not marked yet"
	}
	return string(cmp.Or(en.Verdict, grade.Unanswered))
}
