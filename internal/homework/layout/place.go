package layout

import (
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Place says where one cell of a submission belongs.
type Place struct {
	*nb.Cell
	Origin int  // the handout's cell that it is a version of, or None
	Copy   bool // another cell has a better claim to be that one
	// Question is the one that it belongs to, or None: the one that it stands under,
	// unless it is the cell of a written answer and was moved.
	Question int
	// Added is what the student wrote in it: all of its text, or the new lines of a
	// question's text, or "" if it is as handed out.
	Added string

	under int
	claim float64 // to be its origin
}

// A Layout is the cells of a submission, each in its place.
type Layout struct {
	Places []Place

	handout *Handout
}

// Read places the cells of a submission.
func (h *Handout) Read(submitted *nb.Notebook) *Layout {
	l := &Layout{handout: h}
	for _, c := range submitted.Cells {
		l.Places = append(l.Places, h.recognize(c))
	}
	l.markCopies()
	l.findQuestions()
	// Of two versions of an answer's cell, the one under its own question is the original.
	for i, p := range l.Places {
		if p.Origin != None && h.cells[p.Origin].role.Solution && p.under == h.cells[p.Origin].question {
			l.Places[i].claim += inPlace
		}
	}
	l.markCopies()
	for i := range l.Places {
		l.Places[i].Added = l.added(l.Places[i])
	}
	l.fileWrittenAnswers()
	return l
}

// What makes a claim strong. Likeness adds up to 1.
const (
	isCode    = 1
	hasCellID = 2
	hasRole   = 4
	inPlace   = 8
	declares  = 16
)

// recognize finds a cell's origin: by grade_id or id, else by what it declares, else by its text.
func (h *Handout) recognize(c *nb.Cell) Place {
	role, print := c.Role(), fingerprintOf(c.Source)
	p := Place{Cell: c, Origin: None}
	for _, is := range []func(handedOut) bool{
		func(given handedOut) bool { return role.ID != "" && given.role.ID == role.ID },
		func(given handedOut) bool { return c.ID != "" && given.ID == c.ID },
		func(given handedOut) bool { return given.isDeclaredIn(c) },
	} {
		if p.Origin == None {
			p.Origin = slices.IndexFunc(h.cells, is)
		}
	}
	if p.Origin == None {
		if p.Origin = h.mostAlike(print); p.Origin == None {
			return p
		}
	}
	origin := h.cells[p.Origin]
	weigh := func(weight float64, holds bool) {
		if holds {
			p.claim += weight
		}
	}
	weigh(hasRole, role.ID != "" && role.ID == origin.role.ID)
	weigh(hasCellID, c.ID != "" && c.ID == origin.ID)
	weigh(declares, origin.isDeclaredIn(c))
	weigh(isCode, origin.role.Solution && c.Type == nb.Code)
	weigh(origin.likeness(print), !origin.role.Solution)
	return p
}

func (h *Handout) mostAlike(print fingerprint) int {
	found, best := None, alike
	for i, given := range h.cells {
		// The stubs of answers are all alike.
		if likeness := given.likeness(print); likeness > best && print.text != "" && !given.role.Solution {
			found, best = i, likeness
		}
	}
	return found
}

// markCopies leaves one original of each of the handout's cells. A copy of a given
// cell that was written over is the student's own, whatever its metadata says.
func (l *Layout) markCopies() {
	original := map[int]int{}
	for i, p := range l.Places {
		if rival, seen := original[p.Origin]; !seen || p.claim > l.Places[rival].claim {
			original[p.Origin] = i
		}
	}
	for i := range l.Places {
		p := &l.Places[i]
		if p.Copy = p.Origin != None && original[p.Origin] != i; !p.Copy {
			continue
		}
		if origin := l.handout.cells[p.Origin]; !origin.role.Solution && origin.likeness(fingerprintOf(p.Source)) < alike {
			p.Origin, p.Copy = None, false
		}
	}
}

// Find returns the index of the cell that is the handout's cell origin, or None.
func (l *Layout) Find(origin int) int {
	return slices.IndexFunc(l.Places, func(p Place) bool { return p.Origin == origin && !p.Copy })
}

// findQuestions walks down the notebook. A question starts at its text, wherever
// that stands, and at any other cell of its own that is still in order.
func (l *Layout) findQuestions() {
	inOrder, current := l.inOrder(), None
	for i := range l.Places {
		p := &l.Places[i]
		if p.Origin != None && (inOrder[i] || l.handout.cells[p.Origin].opens) {
			current = l.handout.cells[p.Origin].question
		}
		p.under, p.Question = current, current
	}
}

// inOrder returns the originals that mark where questions are: those of the longest
// series that keeps the handout's order. Answers move more often, so they count for less.
func (l *Layout) inOrder() map[int]bool {
	type series struct {
		cells  []int
		weight int
	}
	var best series
	var all []series // for each original so far, the best that ends in it
	for i, p := range l.Places {
		if p.Origin == None || p.Copy {
			continue
		}
		var own series
		for _, s := range all {
			if l.Places[s.cells[len(s.cells)-1]].Origin < p.Origin && s.weight >= own.weight {
				own = s
			}
		}
		if own = (series{append(slices.Clip(own.cells), i), own.weight + 1}); !l.handout.cells[p.Origin].role.Solution {
			own.weight++
		}
		if all = append(all, own); own.weight > best.weight {
			best = own
		}
	}
	found := map[int]bool{}
	for _, i := range best.cells {
		// An answer's cell marks its question only if the question's text does not.
		origin := l.handout.cells[l.Places[i].Origin]
		found[i] = !origin.role.Solution || !found[l.Find(l.handout.startOf(origin.question))]
	}
	return found
}

func (h *Handout) startOf(question int) int {
	if question == None {
		return 0
	}
	return h.Questions[question].start
}

// fileWrittenAnswers gives a written answer's cell to its own question, unless it
// is a copy that was put under another written question.
func (l *Layout) fileWrittenAnswers() {
	for i, p := range l.Places {
		if p.Origin == None || !l.handout.cells[p.Origin].role.IsWritten() {
			continue
		}
		if !p.Copy || !l.handout.isWritten(p.under) {
			l.Places[i].Question = l.handout.cells[p.Origin].question
		}
	}
}

func (h *Handout) isWritten(question int) bool {
	return question != None && h.cells[h.Questions[question].Cell].role.IsWritten()
}

func (l *Layout) added(p Place) string {
	h, text := l.handout, plain(p.Source)
	ownRun := len(p.Outputs) > 0 && (p.Origin == None || p.Copy)
	for i, given := range h.cells {
		if !given.holds(text) || ownRun {
			continue
		}
		// A piece of a cell was split off, unless the cell still has it: then it is quoted, perhaps as a choice.
		if at := l.Find(i); text == given.print.text || at == None || p.Origin == i || !strings.Contains(plain(l.Places[at].Source), text) {
			return ""
		}
	}
	if p.Origin != None && h.cells[p.Origin].isText() {
		return strings.TrimSpace(h.cells[p.Origin].without(p.Source))
	}
	return strings.TrimSpace(p.Source)
}

// Written reports whether the student put anything into the cell.
func (p Place) Written() bool { return p.Added != "" || p.Origin == None && len(p.Attachments()) > 0 }

// Untouched reports whether a question is as it was handed out: its answer cells
// are there, and nothing was written under it or in a version of one of its cells.
func (l *Layout) Untouched(question int) bool {
	for i, given := range l.handout.cells {
		isStub := func(p Place) bool {
			return (p.Origin == i || p.Origin == None && p.under == question) && plain(p.Source) == given.print.text
		}
		if given.question == question && given.role.Solution && !slices.ContainsFunc(l.Places, isStub) {
			return false
		}
	}
	return !slices.ContainsFunc(l.Places, func(p Place) bool {
		return p.Written() && (p.under == question || p.Origin != None && l.handout.cells[p.Origin].question == question)
	})
}

// IsAnswer reports whether the cell is a version of one in which students write code.
func (l *Layout) IsAnswer(p Place) bool {
	return p.Origin != None && l.handout.cells[p.Origin].role.Solution && l.handout.cells[p.Origin].Type == nb.Code
}

// IsWrittenQuestion reports whether the cell is the text of a question that is answered in writing.
func (l *Layout) IsWrittenQuestion(p Place) bool {
	return p.Origin != None && l.handout.cells[p.Origin].isText() && l.handout.isWritten(l.handout.cells[p.Origin].question)
}
