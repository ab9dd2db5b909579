package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

var (
	undefined = regexp.MustCompile(`^undefined: ([\pL\w]+)$`)
	unused    = regexp.MustCompile(`^declared and not used: ([\pL\w]+)$`)
	qualified = regexp.MustCompile(`(?:^|[^.\pL\w])([\pL\w]+)\.(\p{Lu}[\pL\w]*)`)
)

// betterCause returns words to stand for the compiler's, where the rules of a notebook are the cause, or "".
func (p *Program) betterCause(c complaint) string {
	if match := undefined.FindStringSubmatch(c.text); match != nil {
		return p.whyUndefined(match[1], c.item)
	}
	if match := unused.FindStringSubmatch(c.text); match != nil && c.item == p.main && slices.Contains(p.Cell().Locals(), match[1]) {
		return fmt.Sprintf("%s: Go refuses that; use %s, or write var %[2]s = … above the %%%% line to keep it for other cells", c.text, match[1])
	}
	return p.hiddenPackage(c)
}

func declares(c Cell, name string) bool {
	return slices.ContainsFunc(c.Decls, func(d *cell.Decl) bool { return slices.Contains(d.Names, name) })
}

// whyUndefined returns where the notebook has a name that the program lacks, or "".
func (p *Program) whyUndefined(name string, user *Item) string {
	if user.Cell == p.run && user != p.main && slices.Contains(p.Cell().Locals(), name) {
		return fmt.Sprintf("%s is made below %%%%, where the code above cannot see it; pass it as an argument, or write var %[1]s = … above the %%%% line", name)
	}
	declared := false
	for _, e := range p.n.entries[name] {
		switch c := p.n.Cells[e.cell]; {
		case c.Secret:
		case c.Alone && e.item != nil:
			return fmt.Sprintf("undefined: %s; %s declares it, but is tagged %s, so other cells cannot use it", name, c.Name(), MayFail)
		case e.hides() && declared && e.cell <= p.From:
			return fmt.Sprintf("undefined: %s, since a %%rm or %%reset in %s hides it", name, c.Name())
		default:
			declared = declared || !e.hides()
		}
	}
	if c := p.madeBelow(name); c != nil {
		return fmt.Sprintf("%s was made below %%%% in %s, and ended with that cell; to keep it for other cells, write var %[1]s = … above the %%%% line", name, c.Name())
	}
	if p.n.Saved == nil {
		return ""
	}
	for _, c := range p.n.Saved() {
		if first, _, _ := strings.Cut(strings.TrimSpace(c.Source), "\n"); declares(c, name) && !c.Alone {
			return fmt.Sprintf("undefined: %s; run the cell that declares it first. It is code cell %d of the saved notebook, and starts with: %.60s", name, c.Number, first)
		}
	}
	return ""
}

// madeBelow returns the nearest other cell whose statements declare a variable, or nil.
func (p *Program) madeBelow(name string) (found *Cell) {
	for i, c := range p.n.Cells {
		if i > p.From && found != nil {
			break
		}
		if i != p.run && !c.Secret && strings.Contains(c.Source, name) && slices.Contains(c.Locals(), name) {
			found = &c
		}
	}
	return found
}

// hiddenPackage explains an error on a line where x.Y is meant for a package, but x is a declaration.
func (p *Program) hiddenPackage(c complaint) string {
	for _, match := range qualified.FindAllStringSubmatch(p.line(c.item, c.line), -1) {
		name, it := match[1], p.bound[c.item][match[1]].item
		local := c.item == p.main && slices.Contains(p.Cell().Locals(), name) && strings.Contains(c.text, name+"."+match[2]+" undefined")
		switch {
		case it == nil && !local, !strings.Contains(c.text, name), !p.n.Catalog.Has(name, match[2]):
		case local:
			return fmt.Sprintf("the variable %s hides the package %[1]s; give the variable another name", name)
		default:
			return fmt.Sprintf("%s in %s hides the package %s; give it another name", it.title(), p.n.Cells[it.Cell].Name(), name)
		}
	}
	return ""
}
