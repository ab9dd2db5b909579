// Package join makes one notebook of the instructor's given code and a submission, for
// package notebook to link. It also chooses which other definitions of the student's to
// try, when a test does not pass as the kernel would run it.
package join

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/layout"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Homework is the instructor's notebook and the version of it that students got.
type Homework struct {
	Source, Release *nb.Notebook
	Catalog         *cell.Catalog
}

// A Notebook has the instructor's cells first, so that a test means the same however
// the student has moved them, and then the student's. Its places are indexes of those cells.
type Notebook struct {
	*notebook.Notebook
	cells []notebook.Cell

	tests    map[string]int   // the instructor's cell of each test, by grade_id
	testAt   map[string]int   // where the student has that cell
	answerAt map[string]int   // for each test, where the student has the answer cell just above
	homeOf   map[string]int   // for each name of an answer, where the student has that answer's cell
	inText   map[string]int   // for a name, the submission's text cell that declares it and was not read
	notes    map[int][]string // on how each cell was read
	stubs    map[string]bool  // the text of each unanswered declaration
}

// A givenCell is one of the instructor's code cells.
type givenCell struct {
	role  nb.Role
	names []string   // all that it declares
	shown *cell.Cell // as students got it
}

// Join reads the submission, with seed on the seed line. An error is a fault in the homework.
func (h Homework) Join(submission *layout.Layout, seed int) (*Notebook, error) {
	n := &Notebook{
		tests: map[string]int{}, testAt: map[string]int{}, answerAt: map[string]int{}, homeOf: map[string]int{},
		inText: map[string]int{}, notes: map[int][]string{}, stubs: map[string]bool{},
	}
	given := make([]givenCell, len(h.Source.Cells))
	for i, c := range h.Source.Cells {
		if c.Type != nb.Code {
			continue
		}
		whole := cell.Parse(assign.WithSeed(c.Source, seed))
		if err := h.check(c.Role(), whole); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		given[i] = n.readGiven(c, whole, cell.Parse(assign.WithSeed(h.Release.Cells[i].Source, seed)))
	}
	places := n.readSubmission(submission, given, seed)
	n.findCells(submission, given, places)
	n.Notebook = notebook.New(n.cells, h.Catalog)
	return n, nil
}

func (h Homework) check(role nb.Role, c *cell.Cell) error {
	if err := h.Catalog.CheckBans(c.Source); err != nil {
		return err
	}
	if cell.Bans(c.Source) != nil && !role.Solution && !role.IsTest() {
		return fmt.Errorf("%s belongs in an answer cell", cell.BanMarker)
	}
	if !role.IsTest() {
		return nil
	}
	for _, command := range c.Commands {
		if magic := command.Name(); magic == "%test" || magic[0] == '!' || strings.HasPrefix(magic, "%%") {
			return fmt.Errorf("grade runs no %s; write the test as Go after a line with %%%%, and panic if it fails", magic)
		}
	}
	if c.Main == nil {
		return fmt.Errorf("the test %s runs nothing; put its statements after a line with %%%%", role.ID)
	}
	return nil
}

func (n *Notebook) add(c notebook.Cell) (index int) {
	c.Number = len(n.cells) + 1
	n.cells = append(n.cells, c)
	return len(n.cells) - 1
}

// readGiven adds a cell twice: what students see of it, and all of it as a secret.
func (n *Notebook) readGiven(c *nb.Cell, whole, shown *cell.Cell) givenCell {
	g := givenCell{role: c.Role(), shown: shown}
	added := notebook.Cell{Cell: shown, Title: "the given code", Given: true, Editable: !g.role.Locked, Alone: c.Tagged(notebook.MayFail)}
	if !g.role.Solution {
		n.add(added)
	}
	added.Cell, added.Secret, added.Answer = whole, true, g.role.Solution
	if added.Test = g.role.IsTest(); added.Test {
		added.Title, n.tests[g.role.ID] = "the test", len(n.cells)
	}
	n.add(added)
	for _, d := range whole.Decls {
		g.names = append(g.names, d.Names...)
	}
	for _, d := range shown.Decls {
		if g.role.Solution && !slices.ContainsFunc(whole.Decls, func(solution *cell.Decl) bool { return solution.Text == d.Text }) {
			n.stubs[d.Text] = true
		}
	}
	return g
}

// readSubmission adds the student's cells and an empty last one. It returns the place of each of the submission's.
func (n *Notebook) readSubmission(submission *layout.Layout, given []givenCell, seed int) (places []int) {
	for i, p := range submission.Places {
		if p.Type == nb.Code || submission.IsAnswer(p) {
			own := notebook.Cell{Cell: cell.Parse(assign.WithSeed(layout.Code(p.Cell), seed)), Title: fmt.Sprint("cell ", i+1), Alone: p.Tagged(notebook.MayFail)}
			switch {
			case p.Origin != layout.None && !p.Copy && given[p.Origin].role.Locked:
				// The instructor's text counts. What the student added to it is their own.
				own.Without = given[p.Origin].names
				n.readOwn(own)
				n.add(notebook.Cell{Cell: given[p.Origin].shown, Title: own.Title, Alone: own.Alone})
			case p.Type != nb.Code && p.Copy:
				n.setAside(i, own.Cell)
			case p.Type != nb.Code:
				n.notes[len(n.cells)] = []string{own.Title + " is not a code cell, but it holds an answer and was read as code"}
				fallthrough
			default:
				n.readOwn(own)
			}
		}
		places = append(places, len(n.cells)-1)
	}
	n.add(notebook.Cell{Cell: cell.Parse("")})
	return places
}

var startsMain = regexp.MustCompile(`%%|%main|%exec|func main\b`)

func (n *Notebook) readOwn(c notebook.Cell) {
	at, stray := n.add(c), c.Stray
	if c.Main != nil && !startsMain.MatchString(c.Source) {
		stray = append(stray, c.Main.Line) // the kernel runs a last expression, but grade runs only the tests
	}
	if stray != nil {
		n.notes[at] = append(n.notes[at], fmt.Sprintf("%s has a statement outside %%%% on line %d, which was left out", c.Title, stray[0]))
	}
}

// setAside remembers what a text cell would declare, in case a test fails without it.
func (n *Notebook) setAside(index int, parsed *cell.Cell) {
	for _, d := range parsed.Decls {
		known := slices.ContainsFunc(n.cells, func(c notebook.Cell) bool { return !c.Secret && strings.Contains(c.Source, d.Text) })
		for _, name := range d.Names {
			if !known && !n.stubs[d.Text] {
				n.inText[name] = index
			}
		}
	}
}

func (n *Notebook) end() int { return len(n.cells) - 1 }

// findCells finds the tests and the answer cells. One that is gone stands at the end.
func (n *Notebook) findCells(submission *layout.Layout, given []givenCell, places []int) {
	lastAnswer := n.end()
	for origin, g := range given {
		at := n.end()
		if found := submission.Find(origin); found != layout.None {
			at = places[found]
		}
		if g.role.IsTest() {
			n.testAt[g.role.ID], n.answerAt[g.role.ID] = at, lastAnswer
		}
		if g.role.Solution {
			lastAnswer = at
			for _, name := range g.names {
				n.homeOf[name] = at
			}
		}
	}
}
