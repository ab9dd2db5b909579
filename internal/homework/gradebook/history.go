package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
)

// A Total is one that the views have shown for a student.
type Total struct {
	At       time.Time
	Points   float64
	Complete bool // nothing was left to mark or to review, so it may have been uploaded
	Why      string
}

// scores is enough of a card to say later why its total changed.
type scores struct {
	Work    string
	Entries map[string]score
}

type score struct {
	Earned   float64
	Verdict  grade.Verdict `json:",omitempty"`
	Decision string        `json:",omitempty"`
}

// noteTotals adds each total that changed to its student's record, and returns a line for each.
// Those that were complete come first, since they may have been uploaded.
func noteTotals(cards []*card) []string {
	changes := map[bool][]string{}
	for _, c := range cards {
		if !c.Counted {
			continue
		}
		s := c.record
		now := Total{At: time.Now(), Points: c.Total, Complete: c.Unmarked == 0 && c.ToReview == "", Why: "first graded"}
		if n := len(s.Totals); n == 0 {
			s.Totals = append(s.Totals, now)
		} else if last := s.Totals[n-1]; Number(last.Points) != Number(now.Points) {
			now.Why = c.whyChanged()
			s.Totals = append(s.Totals, now)
			changes[last.Complete] = append(changes[last.Complete], fmt.Sprintf("%s: %s → %s (%s)", c.Student, Number(last.Points), Number(now.Points), now.Why))
		} else if now.Complete && !last.Complete {
			now.Why = "nothing is left to mark or review"
			s.Totals = append(s.Totals, now)
		}
		s.Last = scores{c.handIn.Work, map[string]score{}}
		for _, en := range append(slices.Clip(c.Entries), c.Whole) {
			s.Last.Entries[en.ID] = en.score()
		}
	}
	return append(changes[true], changes[false]...)
}

func (en *entry) score() score {
	s := score{Earned: en.Earned, Verdict: en.Verdict}
	if en.mark != nil {
		s.Decision = en.mark.ID
	}
	return s
}

func (c *card) whyChanged() string {
	var reasons []string
	last := c.record.Last
	otherWork := last.Work != "" && last.Work != c.handIn.Work
	if otherWork {
		reasons = append(reasons, cmp.Or(c.File, "no notebook")+" counts now")
	}
	for _, en := range append(slices.Clip(c.Entries), c.Whole) {
		was, is := last.Entries[en.ID], en.score()
		var why string
		switch {
		case Number(was.Earned) == Number(is.Earned):
			continue
		case is.Decision != "" && is.Decision == was.Decision:
			why = "as the rubric changed"
		case is.Decision != "":
			why = "marked by " + en.mark.By
		case en.Review != "" && was.Decision != "":
			why = "under review"
		case otherWork:
			continue
		case was.Decision != "":
			why = "as the mark was withdrawn"
		case is.Verdict != was.Verdict && is.Verdict != "":
			why = "as the test's result is now " + string(is.Verdict)
		default:
			why = "as the homework changed"
		}
		change := fmt.Sprintf("%s %s → %s, %s", en.ID, Number(was.Earned), Number(is.Earned), why)
		if n := len(reasons) - 1; n >= 0 && strings.HasSuffix(reasons[n], why) { // exercises with one cause share it
			reasons[n] = strings.TrimSuffix(reasons[n], why) + change
		} else {
			reasons = append(reasons, change)
		}
	}
	return cmp.Or(strings.Join(reasons, "; "), "an exercise was removed")
}

// An Event is one line of a student's history.
type Event struct {
	At                 time.Time
	Exercise, By, What string
}

// When returns its time, to the minute.
func (e Event) When() string { return e.At.Format("2006-01-02 15:04") }

// history returns what happened to a student's work, in order. decisions are theirs.
func (b *Book) history(s *student, decisions []*decision.Decision, rubrics map[string][]Item) (events []Event) {
	for i, h := range s.HandIns {
		what := fmt.Sprintf("notebook %d: %s in %s (%s)", i+1, h.Row.File, h.Source, cmp.Or(h.Retired, string(h.Row.Status)))
		for _, file := range h.Files {
			what += ", kept as " + stateDir + "/" + notebooksDir + "/" + file
		}
		events = append(events, Event{At: h.At, What: what})
	}
	for _, d := range decisions {
		events = append(events, Event{d.At, d.Exercise, d.By, b.tell(d, rubrics[d.Exercise])})
	}
	for _, t := range s.Totals {
		events = append(events, Event{At: t.At, What: fmt.Sprintf("total %s: %s", Number(t.Points), t.Why)})
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.At.Compare(b.At) })
	return events
}

// tell words a decision for a history.
func (b *Book) tell(d *decision.Decision, rubric []Item) string {
	var parts []string
	switch {
	case d.Item != "" && d.Points != nil:
		parts = append(parts, "rubric item "+Item{Points: *d.Points}.Value())
	case d.Points != nil && d.Exercise == whichNotebook.ID:
		parts = append(parts, "chose notebook "+Number(*d.Points))
	case d.Points != nil:
		parts = append(parts, "gave "+Number(*d.Points))
	case d.Withdraws:
		parts = append(parts, "withdrew the mark")
	}
	for _, item := range itemsOf(d.Mark, rubric) {
		parts = append(parts, "ticked: "+item.Text)
	}
	if d.Comment != "" {
		parts = append(parts, "wrote: "+d.Comment)
	}
	if b.log.Undone(d) {
		parts = append(parts, "later undone")
	}
	return strings.Join(parts, "; ")
}

// decisionsByStudent files the decisions by roster.Key. Changes to the rubric are under "".
func (b *Book) decisionsByStudent() map[string][]*decision.Decision {
	byKey := map[string][]*decision.Decision{}
	for _, d := range b.log.All() {
		if d.Undoes == nil {
			byKey[roster.Key(d.Student)] = append(byKey[roster.Key(d.Student)], d)
		}
	}
	return byKey
}

func (s *student) among(byKey map[string][]*decision.Decision) (decisions []*decision.Decision) {
	for _, key := range s.keys() {
		decisions = append(decisions, byKey[key]...)
	}
	return decisions
}

// noteOrphans points out marks for a student or an exercise that the gradebook does not have, as after an exercise was renamed.
func (b *Book) noteOrphans(cards []*card) {
	byHash, orphans := cardsByHash(cards), map[string]bool{}
	for _, d := range b.log.All() {
		if d.Answer == "" || !d.HasPoints() || b.log.Undone(d) {
			continue
		}
		if c := byHash[studentHash(d.Student)]; c == nil && b.students[roster.Key(d.Student)] == nil {
			orphans["the student "+d.Student] = true
		} else if c != nil && c.entry(d.Exercise) == nil {
			orphans["the exercise "+d.Exercise] = true
		}
	}
	if len(orphans) > 0 {
		b.notices = append(b.notices, "Marks are kept but not counted for what this gradebook does not have: "+phrase.List(slices.Sorted(maps.Keys(orphans)))+".")
	}
}

// writeHistory writes every student's history, and then that of the rubrics.
func (b *Book) writeHistory() error {
	table := [][]string{{"student", "when", "exercise", "by", "what"}}
	byKey, rubrics := b.decisionsByStudent(), b.rubrics()
	for _, s := range append(b.inOrder(), &student{}) {
		for _, e := range b.history(s, s.among(byKey), rubrics) {
			table = append(table, []string{s.ID, e.When(), e.Exercise, e.By, e.What})
		}
	}
	return b.writeView(HistoryFile, forExcel(table))
}
