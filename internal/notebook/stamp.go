package notebook

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strings"
)

func digest(length int, parts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, parts...)))[:length]
}

// code returns what counts of a text: not its layout, and no comment but a directive.
func code(text string) string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, scanner.ScanComments)
	var all strings.Builder
	for {
		switch _, tok, literal := tokens.Scan(); {
		case tok == token.EOF:
			return strings.ReplaceAll(all.String(), ";\x00}", "}")
		case tok == token.SEMICOLON, literal == "":
			all.WriteString(tok.String() + "\x00")
		case tok != token.COMMENT, strings.HasPrefix(literal, "//go:"):
			all.WriteString(literal + "\x00")
		}
	}
}

// Fingerprint covers the code that the program holds. Two programs share it if they run
// the same code in the same order, whatever notebook and cells it came from.
func (p *Program) Fingerprint() string {
	return digest(32, p.fingerprintOf(p.items), p.shows(), p.unnamed(), p.Fault, p.Refusal != nil)
}

func (p *Program) fingerprintOf(items []*Item) string {
	var parts []any
	items = p.byName(items)
	for _, it := range items {
		parts = append(parts, it.Given, p.codeOf(it))
		for _, name := range slices.Sorted(maps.Keys(p.bound[it])) {
			parts = append(parts, slices.Index(items, p.bound[it][name].item))
		}
	}
	return digest(32, append(parts, p.startOrder(items))...)
}

// byName sorts items in a way that does not depend on their cells, or on what reached them first.
func (p *Program) byName(items []*Item) []*Item {
	return slices.SortedStableFunc(slices.Values(items), func(a, b *Item) int { return strings.Compare(a.name(), b.name()) })
}

// codeOf returns an item's code, and the packages that it means.
func (p *Program) codeOf(it *Item) string {
	text := code(it.Doc + it.Text)
	for _, ref := range it.Refs {
		text += p.bound[it][ref.Name].path + " "
	}
	return text
}

// startOrder names the variables and inits whose order can matter: those that use any name.
func (p *Program) startOrder(items []*Item) (names []string) {
	for _, it := range slices.SortedStableFunc(slices.Values(p.n.items), byPlace) {
		if slices.Contains(items, it) && it.runsFirst() && len(it.Refs) > 0 {
			names = append(names, it.name())
		}
	}
	return names
}

// A Stamp records the code from which a cell's output came. It is kept in the cell's metadata.
type Stamp struct {
	// Code has a short digest for each name that the program held.
	Code map[string]string `json:"code"`
	// Needs lists what only the compiler could tell that the program needs.
	Needs []string `json:"needs,omitempty"`
}

// The keys of a stamp that are no names.
const (
	thisCell = "this cell"
	theOrder = "the order of the variables"
	theRules = "the rules of the exercise"
)

// stamp links the program again, as [Notebook.Changed] will, without what the compiler made it drop.
func (p *Program) stamp() *Stamp {
	needs := slices.Sorted(maps.Keys(p.needed))
	if len(p.dropped) > 0 || p.found != nil {
		p = p.n.program(p.run, p.Reading, needs)
	}
	const length = 8
	last := p.Cell().Last()
	s := &Stamp{Needs: needs, Code: map[string]string{
		thisCell: digest(length, p.codeOf(p.main), last != nil && last.Hidden, p.Cell().Commands, p.Cell().Args, p.Cell().Slip != nil),
	}}
	for _, it := range p.byName(p.items) {
		if it != p.main {
			s.Code[it.name()] = digest(length, s.Code[it.name()], p.codeOf(it))
		}
	}
	if order := p.startOrder(p.items); len(order) > 1 {
		s.Code[theOrder] = digest(length, order)
	}
	if p.Refusal != nil {
		s.Code[theRules] = "broken"
	}
	return s
}

// Stamp returns the stamp that a run of a cell would give, as far as no compiler is needed to tell.
func (n *Notebook) Stamp(run int) *Stamp { return n.Program(run).stamp() }

// Changed returns the names whose code is no longer what a cell's stamp says, or nil if
// its output is up to date. Names that came or went are named only if nothing else explains it.
func (n *Notebook) Changed(run int, then *Stamp) []string {
	now := n.program(run, Reading{From: run}, then.Needs).stamp()
	var edited, moved, others []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(then.Code)), maps.Keys(now.Code))))) {
		switch was, is := then.Code[name], now.Code[name]; {
		case was == is:
		case name == theOrder || name == theRules:
			others = append(others, name)
		case was == "" || is == "":
			moved = append(moved, name)
		default:
			edited = append(edited, name)
		}
	}
	for _, names := range [][]string{edited, moved, others} {
		if names != nil {
			return names
		}
	}
	return nil
}
