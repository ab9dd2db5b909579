// Package service is the part of the tab's kernel that knows what a cell means. It runs as
// WebAssembly beside the compiler, and is the host of package notebook for the kernel's script.
package service

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/complete"
)

// cellsDir is where a program finds the text of its cells.
const cellsDir = "/cells"

// A Request is one step for one kernel.
type Request struct {
	Kernel, Step string

	Cell   notebook.Request // begin, draft
	Cursor int              // draft: in code points
	Whole  bool             // draft: whether to take the whole name at the cursor, or the call around it

	Pieces    []Piece // output
	Complaint string  // tried: what the compiler said, if it refused the program
	Ending    string  // tried: else "exit N", "stack" or "interrupt"

	Question notebook.Question // ask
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

	Stamp  *notebook.Stamp `json:"stamp,omitempty"`  // once the cell has ended
	Answer any             `json:"answer,omitempty"` // to a question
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

// A kernel is the [notebook.Host] of one notebook's cells.
type kernel struct {
	*Service
	session notebook.Session
	env     map[string]string

	// Of the cell that is running. It runs as a coroutine, which waits while the script builds and runs a program.
	args    []string
	output  *cell.Output
	pieces  []Piece // for the next reply
	next    func() (Reply, bool)
	abandon func()
	yield   func(Reply) bool
	tried   Request
}

// New returns a service for a site that has published some of the catalog's packages.
func New(catalog *cell.Catalog, published []string) *Service {
	return &Service{catalog: catalog, published: published, kernels: map[string]*kernel{}}
}

// Do takes one step.
func (s *Service) Do(r Request) (reply Reply) {
	if r.Step == "ask" {
		answer, err := r.Question.Answer(s.catalog)
		return Reply{Answer: answer, Error: message(err)}
	}
	k := s.kernels[r.Kernel]
	if k == nil {
		k = &kernel{Service: s, session: notebook.Session{Catalog: s.catalog, Dir: cellsDir}, env: map[string]string{}, abandon: func() {}}
		s.kernels[r.Kernel] = k
	}
	switch r.Step {
	case "begin":
		k.begin(r.Cell)
		reply, _ = k.next()
	case "tried":
		k.tried = r
		reply, _ = k.next()
	case "output":
		k.write(r.Pieces)
		reply.Pause = k.output.Pause().Milliseconds()
	case "draft":
		return Reply{Draft: k.draft(r)}
	default:
		reply.Error = fmt.Sprintf("the kernel has no step %q; reload the page", r.Step)
	}
	reply.Pieces, k.pieces = k.pieces, nil
	return reply
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func (k *kernel) begin(r notebook.Request) {
	k.abandon() // a cell that was interrupted while it compiled
	k.args, k.output = nil, &cell.Output{Emit: k.Print}
	k.next, k.abandon = iter.Pull(func(yield func(Reply) bool) {
		k.yield = yield
		stamp, err := k.session.Run(r, k)
		yield(Reply{Stamp: stamp, Error: message(err)})
	})
}

// Try hands the program to the script, and waits for its next "tried".
func (k *kernel) Try(p *notebook.Program) (attempt notebook.Attempt, err error) {
	build := k.build(p)
	if err := k.checkPublished(build.Packages[1:]); err != nil {
		return attempt, err
	}
	if !k.yield(Reply{Build: build}) {
		return attempt, notebook.ErrInterrupted
	}
	if attempt.Complaint = k.tried.Complaint; attempt.Complaint != "" {
		return attempt, nil
	}
	_, notExited := fmt.Sscanf(k.tried.Ending, "exit %d", &attempt.Status)
	switch attempt.Ending = k.output.Close(attempt.Status != 0); {
	case k.tried.Ending == "stack":
		err = errors.New("fatal error: stack overflow: a function calls itself without end, or more deeply than a browser allows")
	case notExited != nil:
		err = notebook.ErrInterrupted
	}
	return attempt, err
}

func (k *kernel) build(p *notebook.Program) *Build {
	source := p.Source()
	if k.args == nil {
		k.args = strings.Fields(p.Cell().Args)
	}
	b := &Build{
		Source: source.Text + notebook.Main, Packages: append([]string{"runtime"}, source.Packages...), Files: map[string]string{},
		Args: append([]string{"cell"}, k.args...), Env: []string{},
		MostText: cell.MaxText, MostDisplays: cell.MaxDisplays,
	}
	for name, text := range (notebook.Batch{p}).Files() {
		b.Files[path.Join(cellsDir, name)] = text
	}
	for name, value := range k.env {
		b.Env = append(b.Env, name+"="+value)
	}
	return b
}

func (s *Service) has(importPath string) bool { return slices.Contains(s.published, importPath) }

func (s *Service) checkPublished(packages []string) error {
	missing := slices.DeleteFunc(slices.Clone(packages), s.has)
	if len(missing) == 0 {
		return nil
	}
	return fmt.Errorf("package %s is not on this site. In a browser, cells can import the library, the usual parts of Go's standard library, "+
		"gonum's floats, mat and stat, and what the site's notebooks import. Check the spelling; for other packages, run Novikoff on your own computer",
		strings.Join(missing, ", "))
}

func (k *kernel) ShowHTML(html string) { k.pieces = append(k.pieces, Piece{HTML: html}) }

// Print joins what a loop prints into few pieces.
func (k *kernel) Print(stream, text string) {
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

func (k *kernel) draft(r Request) *Draft {
	word, program := k.session.Draft(r.Cell, r.Cursor, r.Whole)
	if program == nil {
		return nil
	}
	source, unpublished := program.Source(), func(importPath string) bool { return !k.has(importPath) }
	return &Draft{
		Word: word, Source: source.Text, Marker: cell.Cursor,
		Packages: slices.DeleteFunc(append(source.Packages, "runtime"), unpublished),
		Named:    slices.DeleteFunc(slices.Clone(cell.Known), unpublished),
	}
}
