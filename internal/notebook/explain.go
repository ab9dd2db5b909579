package notebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

const placePattern = `Cell\[(\d+)\]:(\d+)(?::\d+)?`

// A spot is a line of a cell, and the program's item that has it, if any.
type spot struct {
	item       *Item
	cell, line int
}

// spotIn reads the groups of placePattern. Its cell is -1 if the notebook has no such cell.
func (p *Program) spotIn(match []string) spot {
	number, _ := strconv.Atoi(match[1])
	at := spot{cell: slices.IndexFunc(p.n.Cells, func(c Cell) bool { return c.Number == number })}
	at.line, _ = strconv.Atoi(match[2])
	// Cells that ran outside Jupyter's history share a number. The items start with the running cell's.
	for _, it := range p.items {
		written := it != p.main || p.Cell().Main != nil
		if at.item == nil && written && p.n.Cells[it.Cell].Number == number && it.Covers(at.line) {
			at.item = it
		}
	}
	return at
}

func (p *Program) place(it *Item, line int) string {
	return fmt.Sprintf("%s line %d", p.n.Cells[it.Cell].Name(), line)
}

var innerPlace = regexp.MustCompile(`(?:\S*/)?` + placePattern + `(?: \+0x[0-9a-f]+|\[[^\]\n]*\.go:[\d:]+\])?`)

// Locate words each place of the program's source in a text as a cell and its line.
func (p *Program) Locate(text string) string {
	return innerPlace.ReplaceAllStringFunc(renamed.ReplaceAllString(text, ""), func(found string) string {
		if at := p.spotIn(innerPlace.FindStringSubmatch(found)); at.cell >= 0 {
			return fmt.Sprintf("%s line %d", p.n.Cells[at.cell].Name(), at.line)
		}
		return found
	})
}

// line returns the text of a line of an item's cell, or "" if that is secret.
func (p *Program) line(it *Item, line int) string {
	c := p.n.Cells[it.Cell]
	if lines := strings.Split(c.Source, "\n"); line <= len(lines) && !c.Secret {
		return fmt.Sprintf("%.200s", strings.TrimSpace(lines[line-1]))
	}
	return ""
}

// further returns text as a further line of a message, unless it is empty.
func further(text string) string { return strings.TrimRight("\n    "+text, "\n ") }

func (p *Program) quote(it *Item, line int) string { return further(p.line(it, line)) }

// A complaint is one of the compiler's errors.
type complaint struct {
	spot
	text string
}

var (
	compilerLine = regexp.MustCompile(`(?m)^(?:\S.*?)??` + placePattern + `: (.*(?:\n\t.*)*)`)
	ourCall      = regexp.MustCompile(` in argument to novikoff\w+|in call to novikoff\w+, `)
	noPackage    = regexp.MustCompile(`(?m)^(#.*\n|\S*\.go:\d+:\d+: )`)
)

// complaints returns the errors that are in this program, of those in its batch.
func (p *Program) complaints(output string) (all []complaint) {
	for _, match := range compilerLine.FindAllStringSubmatch(output, -1) {
		if at := p.spotIn(match); at.item != nil {
			all = append(all, complaint{at, ourCall.ReplaceAllString(p.Locate(match[3]), "")})
		}
	}
	return all
}

// Blamed reports whether the compiler's output has an error in this program.
func (p *Program) Blamed(output string) bool { return p.complaints(output) != nil }

// CompileError words the compiler's output by cell and line, with the way out where it knows one.
func (p *Program) CompileError(output string) error {
	var lines []string
	said := map[string]bool{}
	for _, c := range p.complaints(output) {
		cause, advice := c.text, p.wayOut(c.item, c.line, c.text)
		if advice == "" {
			cause = cmp.Or(p.betterCause(c), cause)
		}
		if key := cmp.Or(advice, cause); !said[key] {
			said[key] = true
			lines = append(lines, p.place(c.item, c.line)+": "+cause+p.quote(c.item, c.line)+further(advice)+p.blameOtherCell(c.item))
		}
	}
	if lines == nil {
		return errors.New(strings.TrimSpace(p.Locate(noPackage.ReplaceAllString(output, ""))))
	}
	return errors.New(strings.Join(lines, "\n"))
}

// blameOtherCell says why code that the running cell does not have concerns it.
func (p *Program) blameOtherCell(it *Item) string {
	if it.Cell == p.run || p.Cell().Secret {
		return ""
	}
	return fmt.Sprintf("\n    This cell uses %s of %s. Correct it there.", it.title(), p.n.Cells[it.Cell].Name())
}

// syntaxError words the error of a declaration that does not parse.
func (p *Program) syntaxError(it *Item) error {
	slip := it.Slip()
	if own := p.n.Cells[it.Cell].Slip; own != nil && it.Covers(own.Line) {
		slip = *own
	}
	return errors.New(p.explainSlip(it, slip) + p.blameOtherCell(it))
}

func (p *Program) explainSlip(it *Item, slip cell.Slip) string {
	isVague := strings.HasPrefix(slip.Advice, "syntax error") || strings.HasPrefix(slip.Advice, "this is a statement")
	advice := ""
	if isVague || strings.HasPrefix(p.line(it, slip.Line), "func ") {
		advice = p.wayOut(it, slip.Line, "syntax")
	}
	// The parser's words mislead about a line of Python, and so would those about its place.
	if isVague && advice != "" {
		slip.Advice = "syntax error"
	}
	return p.place(it, slip.Line) + ": " + slip.Advice + p.quote(it, slip.Line) + further(advice)
}

// missingAnswer also lists the code that is too broken to have a name, since it may be that answer.
func (p *Program) missingAnswer(name string) error {
	text := fmt.Sprintf("The notebook does not define %s.", name)
	for _, it := range p.n.items {
		if it.Err != "" && it.Names == nil {
			text += "\n" + p.n.Cells[it.Cell].Name() + " " + it.Err
		}
	}
	return errors.New(text)
}
