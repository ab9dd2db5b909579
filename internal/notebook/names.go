package notebook

import (
	"cmp"
	"go/doc"
	"go/token"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A meaning is what a name stands for: an item, a package, or else a predeclared name or nothing.
type meaning struct {
	item      *Item
	path      string // of a package
	dotted    bool   // the name is a member of that package, which was imported with a dot
	automatic bool   // a package that nothing imports; path is chosen once the program is whole
	answer    bool   // given code asks the student for it
}

// here returns the cell from which one side looks for names.
func (p *Program) here(given bool) int {
	if given {
		return p.run
	}
	return p.From
}

// nearest returns the last entry of a name at or above a cell that one side can see, and
// the last one below. Imports count only if qualified, as in math.Abs.
func (p *Program) nearest(name string, given, qualified bool, at int) (above, below entry) {
	var lastGiven entry
	for _, e := range p.n.entries[name] {
		c := p.n.Cells[e.cell]
		switch {
		case given && !c.Given, !given && c.Secret, c.Alone && e.cell != p.run && !e.hides(), e.path != "" && !qualified:
		case e.cell > at:
			if !e.hides() {
				below = e
			}
		case e.hides() && !c.Given: // a student's %rm leaves what is given
			above = lastGiven
		default:
			if above = e; c.Given {
				lastGiven = e
			}
		}
	}
	return above, below
}

// lookup returns what a name means to one side. selectors are the Y of each name.Y that the code has.
func (p *Program) lookup(name string, given bool, selectors []string) meaning {
	if given {
		return p.lookupGiven(name, selectors)
	}
	above, below := p.nearest(name, false, selectors != nil, p.From)
	if chosen := p.Chosen[name]; chosen != nil {
		above = entry{item: chosen}
	}
	// Both sides must mean the same type, or no value could pass between them.
	if it := p.givenType(name); it != nil && above.item != nil && above.item.Kind == cell.Type && !p.n.Cells[it.Cell].Editable {
		above.item = it
	}
	if !above.hides() {
		return meaning{item: above.item, path: above.path}
	}
	return p.lookupOutside(name, false, selectors, below)
}

func (p *Program) givenType(name string) *Item {
	if e, _ := p.nearest(name, true, false, p.run); e.item != nil && e.item.Kind == cell.Type && !e.asked && !p.n.Cells[e.item.Cell].Secret {
		return e.item
	}
	return nil
}

// lookupGiven gives the student's declaration only for an answer, or for a name that means nothing else.
func (p *Program) lookupGiven(name string, selectors []string) meaning {
	above, below := p.nearest(name, true, selectors != nil, p.run)
	own, ownBelow := p.nearest(name, false, selectors != nil, p.From)
	if chosen := p.Chosen[name]; chosen != nil {
		own = entry{item: chosen}
	}
	written := own.item != nil && !own.item.Given
	inAnswerCell := written && p.n.Cells[own.item.Cell].Answer
	switch {
	case above.asked, above.hides() && below.asked, inAnswerCell && marksAnAnswer(own.item):
		m := p.lookup(name, false, nil)
		if m.answer = true; m.item != nil && m.item.Given {
			m.item = nil // a given namesake is no answer
		}
		return m
	case written && own.item.Kind == cell.Type && p.givenType(name) != nil && p.n.Cells[above.item.Cell].Editable:
		return meaning{item: own.item}
	case !above.hides():
		return meaning{item: above.item, path: above.path}
	case p.n.hasSolutions: // they say which names are answers
	case !own.hides() && (below.hides() || inAnswerCell):
		below = own
	case below.hides():
		below = ownBelow
	}
	return p.lookupOutside(name, true, selectors, below)
}

// marksAnAnswer reports whether a declaration says that it is an exercise. Only that tells
// a kernel that an answer called max is one, and not a student's helper that hides Go's max.
func marksAnAnswer(it *Item) bool {
	return strings.Contains(it.Text, "YOUR CODE HERE") || strings.Contains(it.Text, "BEGIN SOLUTION")
}

// lookupOutside tries what needs no declaration, and then the last resort.
func (p *Program) lookupOutside(name string, given bool, selectors []string, last entry) meaning {
	if token.IsExported(name) {
		for _, path := range p.unnamedImports(".", given) {
			if found := p.n.Catalog.At(path); found != nil && found.Exports(name) {
				return meaning{path: path, dotted: true}
			}
		}
	}
	// With fmt imported, the compiler says that fmt.println should be fmt.Println.
	likePackage := selectors != nil && cell.KnownAs(name) != "" || slices.ContainsFunc(selectors, func(s string) bool {
		return token.IsExported(s) || strings.Contains(s, cell.Cursor)
	})
	switch {
	case doc.IsPredeclared(name):
		return meaning{}
	case likePackage && (last.hides() || p.n.Catalog.Has(name, typed(selectors)...)):
		return meaning{automatic: true}
	}
	return meaning{item: last.item, path: last.path}
}

// typed leaves out the selector that is still being typed.
func typed(selectors []string) []string {
	return slices.DeleteFunc(slices.Clone(selectors), func(s string) bool { return strings.Contains(s, cell.Cursor) })
}

// unnamedImports returns the packages that one side has imported as "." or as "_".
func (p *Program) unnamedImports(name string, given bool) (paths []string) {
	for _, key := range p.n.keys {
		if !strings.HasPrefix(key, name+"~") {
			continue
		}
		above, below := p.nearest(key, given, true, p.here(given))
		if above.path == "" && name == "." {
			above = below
		}
		if above.path != "" {
			paths = append(paths, above.path)
		}
	}
	return paths
}

// bind returns what each name in an item means.
func (p *Program) bind(it *Item) map[string]meaning {
	if p.bound[it] != nil {
		return p.bound[it]
	}
	names := map[string]meaning{}
	p.bound[it] = names
	for _, ref := range it.Refs {
		if _, done := names[ref.Name]; done {
			continue
		}
		m := meaning{item: it}
		if !slices.Equal(it.Names, []string{ref.Name}) {
			m = p.lookup(ref.Name, it.Given, it.Selectors(ref.Name))
		}
		if !ref.MaybeField || m.item != nil && !p.isField(ref, m.item) {
			names[ref.Name] = m
		}
	}
	return names
}

// isField reports whether a literal's key is taken for a struct's field, though an item has its name.
func (p *Program) isField(ref cell.Ref, namesake *Item) bool {
	return ref.MaybeField && p.n.fields[ref.Name] && namesake.Kind != cell.Const && !p.needed[ref.Name]
}

// choosePackages gives each automatic package its path.
func (p *Program) choosePackages() {
	for _, it := range p.items {
		for name, m := range p.bound[it] {
			if m.automatic {
				m.path = p.packageFor(it, name)
				p.bound[it][name] = m
			}
		}
	}
}

// packageFor returns the path of the package that an item means by a name, or "". Of several with
// one name, such as rand, it takes one that has all that the cells so far use, and failing that less.
func (p *Program) packageFor(it *Item, name string) string {
	if path := cmp.Or(p.found[name], cell.KnownAs(name)); path != "" {
		return path
	}
	used := func(items ...*Item) (selectors []string) {
		for _, other := range items {
			if other.Given || !it.Given {
				selectors = append(selectors, other.Selectors(name)...)
			}
		}
		return typed(selectors)
	}
	above := slices.DeleteFunc(slices.Clone(p.n.items), func(other *Item) bool { return other.Cell > p.here(other.Given) })
	switch all := used(append(above, p.items...)...); {
	case name == "rand" && len(all) == 0:
		return "math/rand/v2" // Tab offers this one, though crypto/rand wins a tie
	case p.madeBelow(name) != nil && !p.n.Catalog.Has(name, used(it)...):
		return "" // it is meant as that variable
	default:
		return p.n.Catalog.Resolve(name, all, used(p.items...), used(it))
	}
}

// member returns the package and the name in it that a ref stands for, if any.
func (p *Program) member(it *Item, ref cell.Ref) (importPath, name string) {
	switch m := p.bound[it][ref.Name]; {
	case m.dotted:
		return m.path, ref.Name
	case ref.Selector != "":
		return m.path, ref.Selector
	}
	return "", ""
}
