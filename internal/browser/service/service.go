// Package service is the part of the tab's kernel that knows what a cell means.
// It runs as WebAssembly beside the compiler, and answers the kernel's script,
// which takes the steps that package cell lists.
package service

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/complete"
)

// cellsDir is where a program finds the text of its cells.
const cellsDir = "/cells"

// A Request is one step for one kernel.
type Request struct {
	Kernel, Step string

	Code   string // begin, draft: the cell
	Number int    // begin: its execution count
	Cursor int    // draft: in code points
	Whole  bool   // draft: whether to take the whole name at the cursor, or the call around it

	Complaint string  // refused: what the compiler said
	Pieces    []Piece // output
	Ending    string  // end: "exit N", "stack" or "interrupt"
}

// A Piece is a part of a cell's output: text on a stream, or else a display.
type Piece struct {
	Stream string `json:"stream,omitempty"`
	Text   string `json:"text,omitempty"`
	HTML   string `json:"html,omitempty"`
	// Size stands for a figure, which is too large to pass through here.
	Size int `json:"size,omitempty"`
}

// A Reply has the output to show, and then the error or the next thing to compile, if any.
type Reply struct {
	Pieces []Piece `json:"pieces,omitempty"`
	Pause  int64   `json:"pause,omitempty"` // milliseconds to gather output before passing on more
	Error  string  `json:"error,omitempty"`
	Build  *Build  `json:"build,omitempty"`
	Draft  *Draft  `json:"draft,omitempty"`
}

// A Build is a program to compile and run.
type Build struct {
	Source   string            `json:"source"`
	Packages []string          `json:"packages"`
	Args     []string          `json:"args"`
	Env      []string          `json:"env"`
	Files    map[string]string `json:"files"` // by path
	// Past these, Output drops what a program sends, so it need not be passed on.
	MostText     int `json:"mostText"`
	MostDisplays int `json:"mostDisplays"`
}

// A Draft is an unfinished cell as a program that parses, for package complete.
type Draft struct {
	Word     complete.Word `json:"word"`
	Source   string        `json:"source"`
	Marker   string        `json:"marker"` // the identifier that stands for the word
	Packages []string      `json:"packages"`
	Named    []string      `json:"named"` // the packages to offer by name
}

// A Service holds the sessions of a tab's kernels.
type Service struct {
	catalog   *cell.Catalog
	published []string
	kernels   map[string]*kernel
}

type kernel struct {
	session cell.Session
	rules   cell.Rules
	env     map[string]string
	files   map[string]string

	// Of the cell that is running:
	args    []string
	program *cell.Program
	output  *cell.Output
	pieces  []Piece // for the next reply
}

// New returns a service for a site that has published some of the catalog's packages.
func New(catalog *cell.Catalog, published []string) *Service {
	return &Service{catalog: catalog, published: published, kernels: map[string]*kernel{}}
}

// Do takes one step.
func (s *Service) Do(r Request) (reply Reply) {
	k := s.kernels[r.Kernel]
	if k == nil {
		k = &kernel{session: cell.Session{Catalog: s.catalog, Dir: cellsDir}, env: map[string]string{}, files: map[string]string{}}
		s.kernels[r.Kernel] = k
	}
	var err error
	switch r.Step {
	case "begin":
		if err = k.begin(r.Number, r.Code); err == nil && k.program != nil {
			reply.Build, err = k.build(), s.checkPublished(k.program.Packages())
		}
	case "refused":
		if k.program.Retry(r.Complaint) {
			reply.Build = k.build()
		} else {
			err = k.program.CompileError(r.Complaint)
		}
	case "compiled":
		k.program.Commit()
		err = k.rules.Refusal(k.program)
	case "output":
		k.write(r.Pieces)
		reply.Pause = k.output.Pause().Milliseconds()
	case "end":
		err = k.end(r.Ending)
	case "draft":
		reply.Draft = s.draft(&k.session, complete.WordAt(r.Code, r.Cursor, r.Whole))
	default:
		err = fmt.Errorf("the kernel has no step %q; reload the page", r.Step)
	}
	if err != nil {
		reply.Build, reply.Error = nil, err.Error()
	}
	reply.Pieces, k.pieces = k.pieces, nil
	return reply
}

func (k *kernel) begin(number int, code string) error {
	k.program, k.output = nil, &cell.Output{Emit: k.print}
	c := cell.Parse(code)
	if c.Slip != nil {
		return c.Slip.In(number)
	}
	k.args = strings.Fields(c.Args)
	for _, command := range c.Commands {
		if err := k.obey(command); err != nil {
			return err
		}
	}
	if c.HasGo() {
		k.files[path.Join(cellsDir, cell.FileName(number))] = c.Source
		k.program = k.session.Program(number, c)
	}
	return nil
}

func (k *kernel) build() *Build {
	b := &Build{
		Source: k.program.Main(), Packages: append(k.program.Packages(), "runtime"), Files: k.files,
		Args: append([]string{"cell"}, k.args...), Env: []string{},
		MostText: cell.MaxText, MostDisplays: cell.MaxDisplays,
	}
	for name, value := range k.env {
		b.Env = append(b.Env, name+"="+value)
	}
	return b
}

func (s *Service) has(importPath string) bool { return slices.Contains(s.published, importPath) }

func (s *Service) checkPublished(packages []string) error {
	missing := slices.DeleteFunc(packages, s.has)
	if len(missing) == 0 {
		return nil
	}
	return fmt.Errorf("package %s is not on this site. In a browser, cells can import the library, the usual parts of Go's standard library, "+
		"gonum's floats, mat and stat, and what the site's notebooks import. Check the spelling; for other packages, run Novikoff on your own computer",
		strings.Join(missing, ", "))
}

// print joins what a loop prints into few pieces.
func (k *kernel) print(stream, text string) {
	if last := len(k.pieces) - 1; last >= 0 && k.pieces[last].Stream == stream {
		k.pieces[last].Text += text
	} else if text != "" {
		k.pieces = append(k.pieces, Piece{Stream: stream, Text: text})
	}
}

func (k *kernel) write(pieces []Piece) {
	for _, piece := range pieces {
		if piece.Stream != "" {
			k.output.Write(piece.Stream, piece.Text)
		} else if k.output.Display(piece.Size) {
			k.pieces = append(k.pieces, piece)
		}
	}
}

func (k *kernel) end(ending string) error {
	var status int
	_, notExited := fmt.Sscanf(ending, "exit %d", &status)
	crash := k.output.Close(status != 0)
	switch {
	case ending == "stack":
		return errors.New("fatal error: stack overflow: a function calls itself without end, or more deeply than a browser allows")
	case notExited != nil:
		return k.program.Interrupted()
	case status != 0:
		return k.program.RunError(crash, status)
	}
	return nil
}

func (s *Service) draft(session *cell.Session, word complete.Word) *Draft {
	program := session.Draft(word.Before+word.After, len(word.Before))
	if program == nil {
		return nil
	}
	unpublished := func(importPath string) bool { return !s.has(importPath) }
	return &Draft{
		Word: word, Source: program.Source(), Marker: cell.Cursor,
		Packages: slices.DeleteFunc(append(program.Packages(), "runtime"), unpublished),
		Named:    slices.DeleteFunc(slices.Clone(cell.Known), unpublished),
	}
}
