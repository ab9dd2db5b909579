package notebook

import (
	"errors"
	"slices"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/complete"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Request is a cell for a kernel, as the metadata of Jupyter's message describes it.
type Request struct {
	Code   string     `json:"code"`
	Number int        `json:"number"` // the kernel's count of executions
	CellID string     `json:"cellId"`
	Cells  []*nb.Cell `json:"cells"` // the whole notebook, if the client sends it
}

// A Host is a kernel's own part of running a cell.
type Host interface {
	Print(stream, text string)
	ShowHTML(html string)
	// Obey carries out a line that starts with % or !.
	Obey(cell.Command) error
	// Try builds the program and, if it compiles, runs it. An error ends the cell as it is.
	Try(*Program) (Attempt, error)
}

// An Attempt is how a program fared.
type Attempt struct {
	Complaint string // the compiler's, if it refused the program
	Status    int    // of its exit, or -1 if it was killed
	cell.Ending
}

// A Session is one kernel. It keeps the cells that have run, for a request that comes without its notebook.
type Session struct {
	Catalog *cell.Catalog
	Dir     string        // see [Notebook.Dir]
	Saved   func() []Cell // see [Notebook.Saved]

	history []Cell
}

// Run takes a cell through all its steps. The stamp is that of its output, even if that is an error.
func (s *Session) Run(r Request, h Host) (*Stamp, error) {
	n, run := s.notebook(r, cell.Parse(r.Code))
	ran := n.Cells[run]
	ran.Number = r.Number
	s.history = append(s.others(r), ran)
	p := n.Program(run)
	err := p.carryOut(h)
	return p.stamp(), err
}

func (p *Program) carryOut(h Host) error {
	c := p.Cell()
	if c.Slip != nil {
		return errors.New(p.explainSlip(p.main, *c.Slip))
	}
	if err := p.obey(h); err != nil || !c.HasGo() {
		return err
	}
	for {
		if p.Refusal != nil {
			return p.Refusal
		}
		if p.Fault != nil {
			return p.Fault
		}
		switch attempt, err := h.Try(p); {
		case err != nil:
			return err
		case attempt.Complaint == "" && attempt.Status == 0:
			if note := p.note(attempt.Start); note != "" {
				h.Print("stdout", map[bool]string{true: "\n"}[attempt.MidLine]+note+"\n")
			}
			return nil
		case attempt.Complaint == "":
			return p.runError(attempt.Crash, attempt.Status)
		case !p.Retry(attempt.Complaint):
			return p.CompileError(attempt.Complaint)
		}
	}
}

// others returns the cells that have run, less an earlier version of the request's own.
func (s *Session) others(r Request) []Cell {
	return slices.DeleteFunc(slices.Clone(s.history), func(c Cell) bool { return c.ID != "" && c.ID == r.CellID })
}

// notebook returns the request's notebook, or else the cells run so far, and the index of its own cell.
func (s *Session) notebook(r Request, parsed *cell.Cell) (n *Notebook, run int) {
	own, saved := &nb.Cell{ID: r.CellID, Source: r.Code}, s.Saved
	above, below, number := s.others(r), []Cell(nil), r.Number
	if at := slices.IndexFunc(r.Cells, func(c *nb.Cell) bool { return c.ID == r.CellID }); at >= 0 && r.CellID != "" {
		above, below = CellsOf(r.Cells[:at]), CellsOf(r.Cells[at+1:])
		own.Metadata, saved, number = r.Cells[at].Metadata, nil, len(above)+1
		for i := range below {
			below[i].Number += number
		}
	}
	running := NewCell(own, number)
	running.Cell = parsed
	n = New(slices.Concat(above, []Cell{running}, below), s.Catalog)
	n.Dir, n.Saved = s.Dir, saved
	return n, len(above)
}

// Draft returns the word at a cursor, and the program of the cell that is being typed, with
// [cell.Cursor] in that word's place. The program is nil if nothing there parses.
func (s *Session) Draft(r Request, cursor int, whole bool) (complete.Word, *Program) {
	word := complete.WordAt(r.Code, cursor, whole)
	parsed := cell.Draft(word.Before+word.After, len(word.Before))
	if parsed == nil {
		return word, nil
	}
	n, run := s.notebook(r, parsed)
	p := n.Program(run)
	p.silent = true
	for _, it := range p.inForce(false) { // any of them may be the name that is being typed
		p.reach(it)
	}
	p.items = slices.DeleteFunc(p.items, func(it *Item) bool { return it.Err != "" })
	p.choosePackages()
	return word, p
}
