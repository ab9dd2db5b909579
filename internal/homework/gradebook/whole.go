package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// The decisions that are on no exercise of the homework.
var (
	// The points for the wholeNotebook are added to the total. They may be negative.
	wholeNotebook = grade.Exercise{ID: "(notebook)", Title: "The whole notebook"}
	// The points of whichNotebook are the number of the hand-in that counts, from 1.
	whichNotebook = grade.Exercise{ID: "(choice)", Title: "Which notebook counts"}
)

func typedPoints(d *decision.Decision) float64 { return pointsOf(d.Mark, nil) }

// wholeOf returns the entry for the doubts about the submission itself.
func (b *Book) wholeOf(c *card) *entry {
	reasons := c.reasons()
	if c.OnOtherSeed != nil {
		reasons = append(reasons, c.onOtherSeed())
	}
	doubt := strings.Join(reasons, "; ")
	en := &entry{Exercise: wholeNotebook, doubt: doubt, basis: decision.Basis{Answer: c.handIn.Work, Test: hash(doubt)}}
	if c.Status == submission.Missing {
		en.basis.Answer = hash("")
	}
	if en.gather(b.log.About(en.ID, c.record.keys()...)); en.earlier != nil && typedPoints(en.earlier) == 0 {
		en.earlier = nil // it only said that someone had looked
	}
	if en.settle(typedPoints); en.earlier != nil {
		en.Review = strings.Join(append(reasons, "the notebook or its results changed after "+describe(en.earlier, typedPoints)+" for it as a whole"), "; ")
	}
	return en
}

func (c *card) reasons() []string {
	reasons := slices.Clone(c.Review)
	switch {
	case c.Status == submission.Unmatched:
		reasons = append(reasons, "no student on the roster is known to own "+c.File)
	case !c.Graded() && c.Status != submission.Missing:
		reasons = append(reasons, fmt.Sprintf("no test was run on %s (%s)", c.File, c.Status))
	}
	return reasons
}

// namelessDoubt says what kinds of doubt there are about the submission. It uses none of their words, which name students and files.
func (c *card) namelessDoubt() string {
	var kinds []string
	ofOwner := len(c.Review)
	if c.OtherSeed != nil {
		kinds, ofOwner = append(kinds, "the notebook has another id or seed than the student's"), ofOwner-1
	}
	if ofOwner > 0 || c.Status == submission.Unmatched {
		kinds = append(kinds, "it is in doubt who handed in which file")
	}
	if !c.Graded() && c.Status != submission.Missing {
		kinds = append(kinds, fmt.Sprintf("no test was run (%s)", c.Status))
	}
	if c.OnOtherSeed != nil {
		kinds = append(kinds, c.onOtherSeed())
	}
	return strings.Join(kinds, "; ")
}

// gainOnOtherSeed returns the points of the tests that pass only on the numbers that the notebook was worked with.
// An exercise that a person has marked is left out, so that no point is given twice.
func (c *card) gainOnOtherSeed() (points float64, exercises []string) {
	for _, en := range c.Entries {
		if en.Verdict != grade.Passed && c.OnOtherSeed[en.ID].Verdict == grade.Passed && !en.Marked {
			points, exercises = points+en.Points, append(exercises, en.ID)
		}
	}
	return points, exercises
}

// Told returns what the student reads about a test. One that earned its points through the whole
// notebook says so, in place of a failure on numbers that the student never had.
func (c *card) Told(en *entry) string {
	if points, exercises := c.gainOnOtherSeed(); slices.Contains(exercises, en.ID) && c.Whole.Earned >= points {
		return "This is right for the numbers in your notebook, which are those of another id. Its points are under \"" + wholeNotebook.Title + "\"."
	}
	return en.Message
}

func (c *card) onOtherSeed() string {
	points, exercises := c.gainOnOtherSeed()
	if exercises == nil {
		return "on the notebook's own numbers it earns nothing more"
	}
	return fmt.Sprintf("on the notebook's own numbers it earns %s more (%s)", Number(points), strings.Join(exercises, ", "))
}

// choose finds the hand-in that counts. Until a person has chosen, that is the first notebook that grade saw.
func (c *card) choose(b *Book) {
	live := c.record.live()
	c.handIn = c.record.Absent
	if len(live) > 0 {
		c.handIn = slices.MinFunc(live, func(x, y *handIn) int { return x.rank() - y.rank() })
	}
	works := strings.Join(phrase.Each(live, func(h *handIn) string { return h.Work }), " ")
	en := &entry{Exercise: whichNotebook, basis: decision.Basis{Answer: hash(works)}}
	if c.Choice = en; len(live) < 2 {
		return
	}
	en.gather(b.log.About(en.ID, c.record.keys()...))
	en.settle(typedPoints)
	for _, d := range []*decision.Decision{en.earlier, en.mark} {
		if d != nil && c.option(typedPoints(d)) != nil {
			c.handIn = c.option(typedPoints(d))
		}
	}
	if en.doubt = c.doubtOfChoice(live); en.Review == "" && !en.Marked || en.earlier != nil {
		en.Review = en.doubt
	}
}

// rank puts first what can be graded, and a download's best file before its further ones.
func (h *handIn) rank() (rank int) {
	if !h.Row.Graded() {
		rank += 2
	}
	if h.Row.Extra {
		rank++
	}
	return rank
}

// option returns the notebook with a number, or nil if there is none that can count.
func (c *card) option(number float64) *handIn {
	for i, h := range c.record.HandIns {
		if float64(i+1) == number && h.Retired == "" && h.Row.Graded() {
			return h
		}
	}
	return nil
}

// others returns the student's files that do not count.
func (c *card) others() []*handIn {
	return slices.DeleteFunc(c.record.live(), func(h *handIn) bool { return h == c.handIn })
}

func (c *card) doubtOfChoice(live []*handIn) string {
	if !c.handIn.Row.Graded() {
		return ""
	}
	counted, doubt := slices.Index(live, c.handIn), ""
	for i, h := range live {
		switch {
		case i == counted:
		case h.Row.Graded() && !h.Row.Extra:
			return "more than one notebook was handed in, and a person must choose"
		case h.Row.Graded() && hasMore(h.Row, c.handIn.Row):
			doubt = fmt.Sprintf("the other notebook, %s, has work that the graded one lacks", h.Row.File)
		case !h.Row.Graded() && !h.Row.Extra && i > counted:
			doubt = fmt.Sprintf("the later file %s cannot be graded (%s), so the earlier one still counts", h.Row.File, h.Row.Status)
		}
	}
	return doubt
}

// hasMore reports whether a notebook passes a test or answers a question that the other does not.
func hasMore(row, other *grade.Row) bool {
	for id, o := range row.Outcomes {
		if o.Verdict == grade.Passed && other.Outcomes[id].Verdict != grade.Passed {
			return true
		}
	}
	for id := range row.Answers {
		if other.Answers[id] == nil {
			return true
		}
	}
	return false
}

// outline describes a hand-in to someone who chooses among them.
func (h *handIn) outline(a *assignment) string {
	if !h.Row.Graded() {
		return string(h.Row.Status)
	}
	points := 0.0
	for _, e := range a.Exercises {
		if h.Row.Outcomes[e.ID].Verdict == grade.Passed {
			points += e.Points
		}
	}
	return fmt.Sprintf("%s points from tests, and %s", Number(points), phrase.Count(len(h.Row.Answers), "written answer"))
}
