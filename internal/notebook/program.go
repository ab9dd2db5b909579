package notebook

import (
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A Reading says how the student's names are read. A kernel reads them from the running
// cell. The grader also tries others, for a notebook whose cells are out of order.
type Reading struct {
	From   int              // the cell from which the student's names are looked up
	Chosen map[string]*Item // declarations that win wherever they stand
	Whole  bool             // the student's methods and inits below count too
}

// A Program is one cell with all that it reaches.
type Program struct {
	Reading
	Fault   error    // why it cannot be built
	Refusal *Refusal // why it may not be

	n    *Notebook
	run  int
	main *Item

	items    []*Item // in the order in which they were reached
	held     map[*Item]bool
	bound    map[*Item]map[string]meaning // also for items that it does not hold
	attached map[*Item][]*Item            // a type's methods, and what sets a variable
	selected map[string]bool              // the names after every dot
	set      map[*Item]map[*Item]bool     // the variables that an init or a var sets

	// What the compiler has taught, in [Program.Retry]:
	needed  map[string]bool // methods and keys that the code does not compile without
	dropped map[*Item]bool  // methods that do not compile, and that nothing calls by name
	silent  bool            // the last call returns nothing to show

	spared map[*Item]bool    // methods left out for what they use
	found  map[string]string // the paths that goimports found, by name
}

// Program returns the program of the cell with an index.
func (n *Notebook) Program(run int) *Program { return n.ProgramAs(run, Reading{From: run}) }

// ProgramAs is Program with another reading of the student's names.
func (n *Notebook) ProgramAs(run int, r Reading) *Program { return n.program(run, r, nil) }

func (n *Notebook) program(run int, r Reading, needed []string) *Program {
	p := &Program{Reading: r, n: n, run: run, main: n.mains[run], needed: map[string]bool{}, dropped: map[*Item]bool{}}
	for _, name := range needed {
		p.needed[name] = true
	}
	p.link()
	return p
}

// Items returns the declarations that the program holds, and the cell's statements.
func (p *Program) Items() []*Item { return p.items }

// Holds reports whether the program has an item.
func (p *Program) Holds(it *Item) bool { return p.held[it] }

// Answers returns the student's declarations that given code asks for.
func (p *Program) Answers() (answers []*Item) {
	for _, it := range p.items {
		for _, m := range p.bound[it] {
			if m.answer && m.item != nil {
				answers = append(answers, m.item)
			}
		}
	}
	for _, it := range p.items {
		if it.Kind == cell.Method && p.lookup(it.Names[0], true, nil) == (meaning{item: it, answer: true}) {
			answers = append(answers, it)
		}
	}
	return answers
}

// Cell returns the cell that the program runs.
func (p *Program) Cell() Cell { return p.n.Cells[p.run] }

func (p *Program) link() {
	p.spared = map[*Item]bool{}
	for again := true; again; again = p.applyRules() {
		p.items, p.held, p.Fault, p.Refusal = nil, map[*Item]bool{}, nil, nil
		p.bound, p.attached = map[*Item]map[string]meaning{}, map[*Item][]*Item{}
		p.selected, p.set = map[string]bool{}, map[*Item]map[*Item]bool{}
		p.reach(p.main)
		for _, it := range p.roots() {
			p.reach(it)
		}
		for before := 0; before < len(p.items); {
			before = len(p.items)
			p.attachAll()
		}
		p.choosePackages()
	}
}

var testFunction = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)`)

// roots returns what the cell declares, and what its commands use without naming it.
func (p *Program) roots() (roots []*Item) {
	c := p.Cell()
	namesTests := slices.ContainsFunc(c.Commands, func(c cell.Command) bool { return c.Name() == "%test" && len(c.Args()) > 0 })
	for _, it := range p.inForce(c.Given) {
		isFlag := it.runsFirst() && it.Selectors("flag") != nil && (c.Args != "" || c.Has("%args"))
		isTest := it.Kind == cell.Func && (namesTests && testFunction.MatchString(it.name()) || c.Has("%test") && it.name() == "TestMain")
		if slices.Contains(p.n.own[p.run], it) || it.Cell < p.run && (isFlag || isTest) {
			roots = append(roots, it)
		}
	}
	return roots
}

// inForce returns the item that each name stands for to one side.
func (p *Program) inForce(given bool) (items []*Item) {
	for _, key := range p.n.keys {
		if it := p.lookup(key, given, nil).item; it != nil && (len(it.Names) < 2 || !slices.Contains(items, it)) {
			items = append(items, it)
		}
	}
	return items
}

func (p *Program) reach(it *Item) {
	if p.held[it] {
		return
	}
	p.items, p.held[it] = append(p.items, it), true
	if it.Err != "" && p.Fault == nil {
		p.Fault = p.syntaxError(it)
	}
	for _, name := range it.Selected {
		p.selected[name] = true
	}
	for _, ref := range it.Refs {
		if m := p.bind(it)[ref.Name]; m.item != nil {
			p.reach(m.item)
		} else if m.answer && p.Fault == nil {
			p.Fault = p.missingAnswer(ref.Name)
		}
	}
}

// attachAll reaches what nothing names: the methods of reached types, and what sets reached variables.
func (p *Program) attachAll() {
	for _, it := range slices.Concat(p.inForce(true), p.inForce(false)) {
		if it.Kind == cell.Method {
			p.attachMethod(it)
		} else if it.runsFirst() {
			p.attachSetter(it)
		}
	}
}

// counts reports whether a method or setter stands high enough to count for its owner: not
// below the running cell or, if the owner itself is below that, not below the owner.
func (p *Program) counts(it, owner *Item) bool {
	return it.Cell <= max(p.here(it.Given), owner.Cell) || !it.Given && (p.Whole || p.Chosen[it.keys()[0]] == it)
}

func (p *Program) attachMethod(method *Item) {
	typeName, name := method.Receiver()
	owner := p.lookup(typeName, method.Given, nil).item
	taken := slices.ContainsFunc(p.attached[owner], func(other *Item) bool { return other.Names[0] == method.Names[0] })
	if !p.held[owner] || taken || p.spared[method] {
		return
	}
	// A library may call an exported method, such as String, through an interface.
	callable := p.selected[name] || token.IsExported(name) && method.Err == "" && !p.dropped[method]
	if p.held[method] || p.needed[name] || callable && p.counts(method, owner) {
		p.attach(owner, method)
	}
}

func (p *Program) attachSetter(setter *Item) {
	for _, variable := range p.items {
		ours := variable != setter && variable.Kind == cell.Var && variable.Given == setter.Given
		if ours && p.counts(setter, variable) && p.setBy(setter)[variable] && !slices.Contains(p.attached[variable], setter) {
			p.attach(variable, setter)
		}
	}
}

func (p *Program) attach(owner, it *Item) {
	p.attached[owner] = append(p.attached[owner], it)
	p.reach(it)
}

// from returns the program's items that the roots reach, themselves included. It follows
// a type to those of its methods that follow accepts, or to all if that is nil.
func (p *Program) from(follow func(method *Item) bool, roots ...*Item) []*Item {
	seen := map[*Item]bool{}
	var visit func(*Item)
	visit = func(it *Item) {
		if it == nil || seen[it] {
			return
		}
		seen[it] = true
		for m := range maps.Values(p.bound[it]) {
			visit(m.item)
		}
		for _, next := range p.attached[it] {
			if next.Kind != cell.Method || follow == nil || follow(next) {
				visit(next)
			}
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return slices.DeleteFunc(slices.Clone(p.items), func(it *Item) bool { return !seen[it] })
}

func methodName(method *Item) string {
	_, name := method.Receiver()
	return name
}

var (
	lacking     = regexp.MustCompile(`(?:missing method|has no field or method|^undefined:) ([\pL\w]+)`)
	noValueText = "(no value) used as value"
)

// Retry takes what the compiler said. It reports whether that showed a better program,
// which this one has then become: only the compiler knows which methods the code needs,
// and whether the last call returns anything.
func (p *Program) Retry(output string) bool {
	before, learned := p.Fingerprint(), false
	called := p.from(func(method *Item) bool { return p.selected[methodName(method)] || p.needed[methodName(method)] }, append(p.roots(), p.main)...)
	for _, c := range p.complaints(output) {
		if last := p.Cell().Last(); last != nil && c.item == p.main && c.line >= p.main.LineAt(last.From) && strings.Contains(c.text, noValueText) {
			learned, p.silent = learned || p.shows() != "", true
		}
		if match := lacking.FindStringSubmatch(c.text); match != nil {
			p.needed[match[1]] = true
		}
		for _, it := range p.items {
			if it.Kind == cell.Method && !slices.Contains(called, c.item) && slices.Contains(p.from(noMethod, it), c.item) {
				p.dropped[it] = true
			}
		}
	}
	p.link()
	return learned || p.Fingerprint() != before
}
