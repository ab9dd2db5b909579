package cell

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A place is a line of the cell with a number.
type place struct{ cell, line int }

func (at place) String() string { return fmt.Sprintf("%s line %d", FileName(at.cell), at.line) }

const placePattern = `Cell\[(\d+)\]:(\d+)(?::\d+)?`

// placeIn reads the groups of placePattern.
func placeIn(match []string) place {
	cell, _ := strconv.Atoi(match[1])
	line, _ := strconv.Atoi(match[2])
	return place{cell, line}
}

// A complaint is one of the compiler's errors.
type complaint struct {
	place
	text string
}

var (
	compilerLine = regexp.MustCompile(`(?m)^(?:\S.*?)??` + placePattern + `: (.*(?:\n\t.*)*)`)
	ourCall      = regexp.MustCompile(` in argument to novikoff\w+|in call to novikoff\w+, `)
	innerPlace   = regexp.MustCompile(`(?:\S*/)?` + placePattern)
)

func complaints(output string) (all []complaint) {
	for _, match := range compilerLine.FindAllStringSubmatch(output, -1) {
		text := ourCall.ReplaceAllString(innerPlace.ReplaceAllString(match[3], "Cell[$1] line $2"), "")
		all = append(all, complaint{placeIn(match), text})
	}
	return all
}

// entryAt returns the declaration that has a line, or nil.
func (p *Program) entryAt(at place) *entry {
	for _, e := range p.entries() {
		if e.cell == at.cell && e.covers(at.line) {
			return e
		}
	}
	return nil
}

// quote returns the text of a line, as a further line of a message.
func (p *Program) quote(at place) string {
	if e := p.entryAt(at); e != nil {
		if lines := strings.Split(e.source, "\n"); at.line <= len(lines) {
			return fmt.Sprintf("\n    %.200s", strings.TrimSpace(lines[at.line-1]))
		}
	}
	return ""
}

// title names a declaration as its cell does.
func (e *entry) title() string {
	name := "_"
	if len(e.Names) > 0 {
		name = strings.Join(e.Names, ", ")
	}
	return keywords[e.Kind] + " " + name
}

// removal returns the command that makes the session forget the declaration.
func (e *entry) removal() string {
	if e.Kind == Method {
		return "%rm " + e.Names[0]
	}
	return "%rm " + e.keys()[0]
}

const madeBelow = "%s was made below %%%% in %s, and ended with that cell; to keep it for other cells, write var %s = … above the %%%% line"

var (
	undefined = regexp.MustCompile(`^undefined: ([\pL\w]+)$`)
	unused    = regexp.MustCompile(`^declared and not used: ([\pL\w]+)$`)
	notFloats = regexp.MustCompile(`^cannot use .* \(.*type \[\](?:int|float32)\) as \[\]float64 value`)
	qualified = regexp.MustCompile(`(?:^|[^.\pL\w])([\pL\w]+)\.(\p{Lu}[\pL\w]*)`)
	noPackage = regexp.MustCompile(`(?m)^(#.*\n|\S*\.go:\d+:\d+: )`)
)

// CompileError words the compiler's output by cell and line, with the way out
// where it knows one. The session's declarations stay as they were.
func (p *Program) CompileError(output string) error {
	var lines []string
	said := map[string]bool{}
	for _, c := range complaints(output) {
		text := p.advice(c)
		if text == "" {
			text = c.text + p.quote(c.place) + p.blameEarlierCell(c.place)
		}
		if !said[text] {
			lines, said[text] = append(lines, fmt.Sprintf("%s: %s", c.place, text)), true
		}
	}
	for _, d := range p.cell.Decls {
		for _, name := range d.Names {
			p.session.lose(name, fmt.Sprintf("%s is not defined, because %s did not compile; fix that cell and run it again", name, FileName(p.number)))
		}
	}
	if lines == nil {
		return errors.New(strings.TrimSpace(noPackage.ReplaceAllString(output, "")))
	}
	return errors.New(strings.Join(lines, "\n"))
}

// advice returns one line to stand for the compiler's words, or "".
func (p *Program) advice(c complaint) string {
	if match := undefined.FindStringSubmatch(c.text); match != nil {
		if name := match[1]; slices.Contains(p.locals(), name) && p.entryAt(c.place) != p.main {
			return fmt.Sprintf("%s is made below %%%%, where the code above cannot see it; pass it as an argument, or write var %[1]s = … above the %%%% line", name)
		}
		return p.session.lost[match[1]]
	}
	if match := unused.FindStringSubmatch(c.text); match != nil && p.entryAt(c.place) == p.main && slices.Contains(p.locals(), match[1]) {
		return fmt.Sprintf("%s: Go refuses that; use %s, or write var %[2]s = … above the %%%% line to keep it for other cells", c.text, match[1])
	}
	if notFloats.MatchString(c.text) {
		return c.text + "; convert the slice with widgets.Floats( )"
	}
	return p.hiddenPackage(c)
}

// hiddenPackage explains an error on a line where x.Y is meant for a package, but x is a declaration.
func (p *Program) hiddenPackage(c complaint) string {
	for _, match := range qualified.FindAllStringSubmatch(p.quote(c.place), -1) {
		name, e := match[1], p.memory.decls[match[1]]
		local := slices.Contains(p.locals(), name) && p.entryAt(c.place) == p.main && strings.Contains(c.text, name+"."+match[2]+" undefined")
		switch {
		case e == nil && !local, !strings.Contains(c.text, name), !p.isPackage(name, match[2]):
		case local:
			return fmt.Sprintf("the variable %s hides the package %[1]s; give the variable another name", name)
		case p.session.decls[name] == nil:
			return fmt.Sprintf("%s in %s hides the package %s; give it another name", e.title(), FileName(e.cell), name)
		default:
			return fmt.Sprintf("%s in %s hides the package %s; run %%rm %[3]s in a cell, and give it another name", e.title(), FileName(e.cell), name)
		}
	}
	return ""
}

// blameEarlierCell gives the way out of an error in code that this cell does not have.
func (p *Program) blameEarlierCell(at place) string {
	e := p.entryAt(at)
	if e == nil || e.source == p.cell.Source {
		return ""
	}
	return fmt.Sprintf("\n    This is in %s, which an earlier cell declared. Declare it again to fit, or forget it with %s", e.title(), e.removal())
}
