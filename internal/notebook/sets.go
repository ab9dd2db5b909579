package notebook

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// setBy returns the variables that an init or a var sets, through helpers too. To set
// one is to assign to it or a part of it, to take its address, to hand it to a call that
// changes it, or to draw from it as a generator.
func (p *Program) setBy(setter *Item) map[*Item]bool {
	if p.set[setter] != nil {
		return p.set[setter]
	}
	set, seen := map[*Item]bool{}, map[*Item]bool{}
	p.set[setter] = set
	var visit func(*Item)
	visit = func(it *Item) {
		if seen[it] {
			return
		}
		seen[it] = true
		for _, e := range it.Effects {
			if variable := p.bind(it)[e.Name].item; variable != nil && variable.Kind == cell.Var && p.changes(it, e, map[parameter]bool{}) {
				set[variable] = true
			}
		}
		for _, m := range p.bind(it) {
			switch {
			case m.item == nil:
			case m.item.Kind != cell.Var:
				visit(m.item)
			case p.isGenerator(m.item, 0):
				set[m.item] = true
			case m.item.Yields == "" && strings.Contains(m.item.Text, "func("): // a helper in a variable
				visit(m.item)
			}
		}
		for _, method := range p.methods(it.Selected...) {
			visit(method)
		}
	}
	visit(setter)
	return set
}

// methods returns the methods of any type that have one of the names.
func (p *Program) methods(names ...string) (found []*Item) {
	for _, it := range p.n.items {
		if it.Kind == cell.Method && slices.Contains(names, methodName(it)) && p.lookup(it.Names[0], it.Given, nil).item == it {
			found = append(found, it)
		}
	}
	return found
}

type parameter struct {
	of    *Item
	index int
}

var (
	// These calls have a purpose other than to change what they are given.
	onlyReads = regexp.MustCompile(`^(panic|print|println|(fmt\.Print|log\.|check\.|chart\.|gonbui\.)\w*|Show|Check)$`)
	// These methods draw from a generator whose type the declaration does not show.
	draws     = regexp.MustCompile(`^(Rand|Perm|Shuffle|(Norm|Exp)Float64|(Int|Uint)(31|32|63|64)?[Nn])$`)
	generator = regexp.MustCompile(`^(\w*rand\w*\.(New\w*|Rand|Source|PCG|ChaCha8|Zipf)|dist[um]v\.\w+)$`)
)

// changes reports whether an effect of an item changes its variable. A function of the
// notebook's is read. Any other is taken to do so if it is called for nothing else.
func (p *Program) changes(it *Item, e cell.Effect, seen map[parameter]bool) bool {
	if e.Call == "" {
		return true
	}
	receiver, method, isMember := strings.Cut(e.Call, ".")
	var callees []*Item
	switch m := p.bind(it)[receiver]; {
	case e.Arg == cell.Receiver:
		callees = p.methods(e.Call)
	case isMember && !m.automatic && m.path == "":
		callees = p.methods(method)
	case !isMember && m.item != nil && m.item.Kind == cell.Func:
		callees = []*Item{m.item}
	}
	if callees == nil {
		return e.Statement && !onlyReads.MatchString(e.Call) || e.Arg == cell.Receiver && draws.MatchString(e.Call)
	}
	return slices.ContainsFunc(callees, func(callee *Item) bool {
		if seen[parameter{callee, e.Arg}] {
			return false
		}
		seen[parameter{callee, e.Arg}] = true
		return e.Arg == cell.Receiver && callee.ByPointer || slices.ContainsFunc(callee.Effects, func(inner cell.Effect) bool {
			return inner.Name == "" && inner.Param == e.Arg && p.changes(callee, inner, seen)
		})
	})
}

// isGenerator reports whether a variable holds a source of random numbers, or a function returns one.
func (p *Program) isGenerator(it *Item, depth int) bool {
	const deepest = 4 // "var a = b; var b = a" must end
	next := p.bind(it)[it.Yields].item
	return generator.MatchString(it.Yields) || next != nil && depth < deepest && p.isGenerator(next, depth+1)
}
