package program

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A Test is a test cell with all the declarations that it reaches.
type Test struct {
	ID string
	// Broken says why the test cannot be built, and Refused why it may not be.
	Broken, Refused string
	// Unanswered is set if an answer that it tests is still as it was handed out.
	Unanswered bool

	n        *Notebook
	chosen   map[string]*item  // for a name of the student's, if not its first candidate
	spared   map[string]string // the methods left out for what they use, and the refusal that each would bring
	main     *item
	items    []*item
	bound    map[*item]map[string]*item // what each item's names mean
	attached map[*item][]*item          // a type's methods, and a variable's init functions
	selected map[string]bool            // the names after every dot
	answers  map[*item][]cell.Ban       // the student's items that stand for solutions
}

// Test works out what the test cell with a grade_id reaches, with the likeliest definition of each name.
func (n *Notebook) Test(id string) *Test { return n.test(id, nil) }

func (n *Notebook) test(id string, chosen map[string]*item) *Test {
	for spared := map[string]string{}; ; {
		t := &Test{
			ID: id, n: n, chosen: chosen, spared: spared, main: n.tests[id], bound: map[*item]map[string]*item{},
			attached: map[*item][]*item{}, selected: map[string]bool{}, answers: map[*item][]cell.Ban{},
		}
		t.reach(t.main)
		for before := 0; before < len(t.items); {
			before = len(t.items)
			t.attachAll()
		}
		if !t.spareMethods() {
			return t
		}
	}
}

// Uses reports whether the test reaches a declaration of the name.
func (t *Test) Uses(name string) bool {
	return slices.ContainsFunc(t.items, func(it *item) bool { return slices.Contains(it.Names, name) })
}

// Answer returns all the student's code that the test reaches.
func (t *Test) Answer() string {
	var texts []string
	for _, it := range t.items {
		if it.scope == t.n.student {
			texts = append(texts, it.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

func (t *Test) reach(it *item) {
	if t.bound[it] != nil {
		return
	}
	t.items, t.bound[it] = append(t.items, it), map[string]*item{}
	if it.Err != "" {
		t.fail(t.n.locate(it) + ", " + it.Err)
	}
	for _, name := range it.Selected {
		t.selected[name] = true
	}
	for _, ref := range it.Refs {
		target, solution := t.resolve(it, ref.Name)
		if ref.MaybeField && (target == nil || t.n.fields[ref.Name] && target.Kind != cell.Const) {
			continue
		}
		if target == nil && solution != nil {
			t.fail(strings.Join(append([]string{fmt.Sprintf("The notebook does not define %s.", ref.Name)}, t.n.syntaxErrors...), "\n"))
		}
		if target != nil {
			t.bound[it][ref.Name] = target
			t.take(target, solution)
		}
	}
}

// take reaches an item, which stands for a solution unless that is nil.
func (t *Test) take(it, solution *item) {
	if solution != nil {
		t.answers[it] = solution.without
		t.Unanswered = t.Unanswered || it.stub
	}
	t.reach(it)
}

func (t *Test) fail(why string) { t.Broken = cmp.Or(t.Broken, why) }

// resolve returns the item that a name means inside another, or nil for a
// package, a predeclared name or none. If the instructor's code asks for an
// answer, it also returns the solution that the item stands for.
func (t *Test) resolve(from *item, name string) (target, solution *item) {
	if slices.Contains(from.Names, name) {
		return from, nil
	}
	return t.resolveIn(from.scope, name)
}

func (t *Test) resolveIn(s *scope, name string) (target, solution *item) {
	given, above := asOf(t.n.given.items[name], t.main.cell)
	own := t.pick(name)
	// Both sides must mean the same type, or no value could pass between them.
	sharedType := above && own != nil && given.Kind == cell.Type && own.Kind == cell.Type
	switch {
	case s == t.n.student && sharedType && given.locked:
		return given, nil
	case s == t.n.student:
		return own, nil
	case !above:
		return nil, nil
	case given.answer && own != nil && own.scope != t.n.student:
		return nil, given // a given namesake is no answer
	case given.answer:
		return own, given
	case sharedType && !given.locked:
		return own, nil
	}
	return given, nil
}

// attachAll reaches what nothing names: the methods of reached types, and the
// init functions that mention reached variables.
func (t *Test) attachAll() {
	for _, s := range []*scope{t.n.given, t.n.student} {
		for _, name := range slices.Sorted(maps.Keys(s.items)) {
			switch it, solution := t.resolveIn(s, name); {
			case it == nil:
			case it.Kind == cell.Method:
				t.attachMethod(it, solution)
			case it.Kind == cell.Init:
				t.attachInit(it)
			}
		}
	}
}

func (t *Test) attachMethod(method, solution *item) {
	typeName, name := method.Receiver()
	owner, _ := t.resolve(method, typeName)
	taken := slices.ContainsFunc(t.attached[owner], func(other *item) bool { return other.Names[0] == method.Names[0] })
	// A library may call an exported method, such as String, through an interface.
	above := method.scope == t.n.given || method.cell <= t.n.testAt[t.ID] || owner != nil && owner.cell > t.n.testAt[t.ID]
	wanted := t.selected[name] || token.IsExported(name) && above && method.Err == "" && !t.n.dropped[method]
	if t.bound[owner] != nil && !taken && wanted && t.spared[method.Names[0]] == "" {
		t.attached[owner] = append(t.attached[owner], method)
		t.take(method, solution)
	}
}

func (t *Test) attachInit(function *item) {
	for _, ref := range function.Refs {
		variable, _ := t.resolve(function, ref.Name)
		// The student's init functions do not get to change what the test is given.
		ours := variable != nil && variable.Kind == cell.Var && variable.scope == function.scope
		if ours && t.bound[variable] != nil && !slices.Contains(t.attached[variable], function) {
			t.attached[variable] = append(t.attached[variable], function)
			t.reach(function)
		}
	}
}

// from returns the test's items that root reaches, itself included, in order.
func (t *Test) from(root *item) []*item { return t.walk(root, true) }

func (t *Test) walk(root *item, throughMethods bool) []*item {
	seen := map[*item]bool{}
	var visit func(*item)
	visit = func(it *item) {
		if !seen[it] && (throughMethods || it == root || it.Kind != cell.Method) {
			seen[it] = true
			for _, next := range slices.AppendSeq(slices.Clone(t.attached[it]), maps.Values(t.bound[it])) {
				visit(next)
			}
		}
	}
	visit(root)
	return slices.DeleteFunc(slices.Clone(t.items), func(it *item) bool { return !seen[it] })
}

// startUp returns the items that run code of the student's before main does.
func (t *Test) startUp() map[*item]bool {
	found := map[*item]bool{}
	for _, it := range t.items {
		runs := it.Kind == cell.Var || it.Kind == cell.Init
		if runs && slices.ContainsFunc(t.from(it), func(other *item) bool { return other.scope == t.n.student }) {
			found[it] = true
		}
	}
	return found
}
