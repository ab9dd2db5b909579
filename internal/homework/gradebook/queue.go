package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// The tabs that are no written question's.
const (
	ReviewTab   = "(reviews)"
	StudentsTab = "(students)"
)

// A Place is a spot in a sitting's work.
type Place struct {
	Tab     string // an exercise's id, ReviewTab or StudentsTab; "" for the first with work left
	Task    string // the id of a task of the tab; for one student, an exercise's id
	Student string // in StudentsTab, an id, or a part of an id or of a name
}

// A Move leads from one task of a tab to another.
type Move string

// The moves.
const (
	Stay     Move = ""
	Next     Move = "next"
	Previous Move = "previous"
	NextOpen Move = "open" // to the next that is left to do
)

// A View is what a sitting shows at a place.
type View struct {
	Place
	Tabs   []Tab
	Task   *Task // nil if the tab has nothing left
	Number int   // of the task in its tab, from 1
	Ahead  *Task // the one that NextOpen would lead to, or nil
	// In StudentsTab, either the students that match, or the one that does.
	Matches []StudentView
	One     *StudentView
}

// A Tab is a written question, or the reviews. Identical answers count once.
type Tab struct {
	ID, Title   string
	Left, Total int
}

// A StudentView is a student's marks and history.
type StudentView struct {
	ID, Name, Total string
	Scores          []Score
	History         []Event
}

// A Score is one exercise of a StudentView.
type Score struct{ ID, Title, Points, Review string }

// A member is one student's part in a task.
type member struct {
	card  *card
	entry *entry
}

func (m member) isOpen() bool { return m.entry.Pending || m.entry.Review != "" }

// A queue has a tab's tasks, by id. They are shown in the order of their ids, which says nothing of the students.
type queue map[string][]member

func (q queue) isOpen(id string) bool { return slices.ContainsFunc(q[id], member.isOpen) }

// queues returns the tasks of this sitting's part, by tab.
func (s *Sitting) queues() map[string]queue {
	queues := map[string]queue{ReviewTab: {}}
	for _, e := range s.book.assignment.Exercises {
		queues[e.ID] = queue{}
	}
	for _, c := range s.cards {
		for i, en := range c.all() {
			inReview := en.Review != "" || en.doubt != ""
			if en.shared || en.Answer == nil && !inReview {
				continue
			}
			id := c.taskID(en)
			if number, _ := strconv.ParseUint(id, 16, 64); int(number%uint64(s.Parts)) != s.Part-1 {
				continue
			}
			if en.Answer != nil {
				queues[en.ID][id] = append(queues[en.ID][id], member{c, en})
			}
			if inReview {
				// The choice of notebook comes first, since all else depends on it.
				id = fmt.Sprintf("%03d-%s", (i+1)%len(c.all()), id)
				queues[ReviewTab][id] = append(queues[ReviewTab][id], member{c, en})
			}
		}
	}
	return queues
}

// taskID returns a hash that is the same for answers that one decision serves.
func (c *card) taskID(en *entry) string {
	switch {
	case en == c.Whole:
		return hash(c.Student)
	case en == c.Choice:
		return hash(fmt.Sprint(en.basis.Answer, len(c.record.HandIns)))
	case en.Answer == nil || en.IsTask(): // the evidence is anywhere in the notebook
		return hash(c.handIn.Work + en.basis.Test)
	}
	if c.handIn.answerIDs[en.ID] == "" {
		more := "" // what else may tell two answers apart
		for _, cell := range en.Answer {
			for _, o := range cell.Outputs {
				more += hash(fmt.Sprint(o.Text, o.ErrorValue, o.Data))
			}
		}
		for _, p := range c.Prose {
			if !p.MayBeName() {
				more += p.Cells.Text()
			}
		}
		c.handIn.answerIDs[en.ID] = hash(en.basis.Answer + more)
	}
	return c.handIn.answerIDs[en.ID]
}

// IsTask reports whether the entry is for work that may be anywhere in the notebook.
func (en *entry) IsTask() bool { return en.Answer != nil && en.Answer[0].Source == grade.TaskAnswer }

// Show returns the view that a move leads to.
func (s *Sitting) Show(at Place, move Move) *View {
	v, queues := &View{Place: at}, s.queues()
	for _, e := range append(slices.Clip(s.book.assignment.Exercises), grade.Exercise{ID: ReviewTab, Title: "Reviews", Written: true}) {
		tab := Tab{ID: e.ID, Title: cmp.Or(e.Title, e.ID), Total: len(queues[e.ID])}
		for id := range queues[e.ID] {
			if queues[e.ID].isOpen(id) {
				tab.Left++
			}
		}
		if e.Written {
			v.Tabs = append(v.Tabs, tab)
		}
	}
	if at.Tab == StudentsTab {
		s.lookUp(v, move)
		return v
	}
	if !slices.ContainsFunc(v.Tabs, func(t Tab) bool { return t.ID == at.Tab }) {
		v.Tab = v.Tabs[max(0, slices.IndexFunc(v.Tabs, func(t Tab) bool { return t.Left > 0 }))].ID
	}
	q := queues[v.Tab]
	ids := slices.Sorted(maps.Keys(q))
	if v.Task, v.Place.Task = nil, q.step(ids, at.Task, move); v.Place.Task != "" {
		v.Task, v.Number = s.taskOf(q[v.Place.Task]), slices.Index(ids, v.Place.Task)+1
		if ahead := q.step(ids, v.Place.Task, NextOpen); ahead != "" {
			v.Ahead = s.taskOf(q[ahead])
		}
	}
	return v
}

// step returns the id that a move leads to, or "". from need not be among the sorted ids.
func (q queue) step(ids []string, from string, move Move) string {
	at, found := slices.BinarySearch(ids, from)
	after := at
	if found {
		after++
	}
	switch {
	case len(ids) == 0:
		return ""
	case move == Stay && found:
		return from
	case move == Next:
		return ids[after%len(ids)]
	case move == Previous:
		return ids[(at+len(ids)-1)%len(ids)]
	}
	for i := range ids {
		if id := ids[(after+i)%len(ids)]; q.isOpen(id) {
			return id
		}
	}
	return ""
}

// lookUp fills in a view of StudentsTab. Any move leads from an exercise back to its student.
func (s *Sitting) lookUp(v *View, move Move) {
	c := s.byHash[studentHash(v.Student)]
	if c == nil {
		const mostMatches = 200
		wanted := sheet.Fold(v.Student)
		for _, c := range s.cards {
			if len(v.Matches) < mostMatches && strings.Contains(sheet.Fold(c.Student+c.Name), wanted) {
				v.Matches = append(v.Matches, StudentView{ID: c.Student, Name: c.Name, Total: Number(c.Total)})
			}
		}
		return
	}
	if en := c.entry(v.Place.Task); en != nil && move == Stay {
		v.Task = s.taskOf([]member{{c, en}})
		return
	}
	decisions := s.book.decisionsByStudent()
	v.Place.Task, v.One = "", &StudentView{ID: c.Student, Name: c.Name, Total: Number(c.Total) + " / " + Number(s.book.assignment.max())}
	v.One.History = s.book.history(c.record, c.record.among(decisions), s.book.rubrics())
	for _, en := range c.all() {
		score := Score{en.ID, cmp.Or(en.Title, en.ID), en.Score(), en.Review}
		switch {
		case en == c.Whole:
			score.Points = Item{Points: en.Earned}.Value()
		case en == c.Choice && len(c.others()) == 0:
			continue
		case en == c.Choice:
			score.Points = c.File
		}
		v.One.Scores = append(v.One.Scores, score)
	}
}
