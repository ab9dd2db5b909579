package join

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
)

// A Test is the program of a test cell, with one choice of the student's definitions.
type Test struct {
	ID string
	*notebook.Program
	n *Notebook
}

// Test returns the test with a grade_id as the kernel would run it, except that a
// stub gives way to an answer that stands elsewhere.
func (n *Notebook) Test(id string) *Test {
	r := notebook.Reading{From: n.testAt[id], Chosen: map[string]*notebook.Item{}}
	for name := range n.homeOf {
		if v, _ := asOf(n.Versions(name), r.From); v != nil && n.stubs[v.Text] {
			r.Chosen[name] = n.candidates(name, id)[0]
		}
	}
	return n.test(id, r)
}

func (n *Notebook) test(id string, r notebook.Reading) *Test {
	return &Test{id, n.ProgramAs(n.tests[id], r), n}
}

// asOf returns the last version at or above a cell, or else the last one below.
func asOf(versions []notebook.Version, at int) (found *notebook.Item, above bool) {
	for _, v := range versions {
		if v.At <= at || !above {
			found, above = v.Item, v.At <= at
		}
	}
	return found, above
}

func (n *Notebook) isWritten(v notebook.Version) bool { return !v.Given && !n.stubs[v.Text] }

func has(items []*notebook.Item, it *notebook.Item) bool {
	return slices.ContainsFunc(items, func(other *notebook.Item) bool { return other.Text == it.Text })
}

// candidates returns the definitions that a name of the student's may stand for in a test:
// that in force at the test, that of the answer's cell, and the last in the notebook.
// A stub counts only if there is nothing else.
func (n *Notebook) candidates(name, test string) (found []*notebook.Item) {
	versions := n.Versions(name)
	if slices.ContainsFunc(versions, n.isWritten) {
		versions = slices.DeleteFunc(versions, func(v notebook.Version) bool { return n.stubs[v.Text] })
	}
	home, isAnswer := n.homeOf[name]
	if !isAnswer {
		home = n.answerAt[test]
	}
	for i, at := range []int{n.testAt[test], home, n.end()} {
		if it, above := asOf(versions, at); it != nil && (above || i != 1) && !has(found, it) {
			found = append(found, it)
		}
	}
	// A helper has no answer cell of its own. Its home is any, or the cell that gave it.
	for _, v := range versions {
		atHome := v.Given || slices.Contains(slices.Collect(maps.Values(n.homeOf)), v.At)
		if !isAnswer && atHome && !has(found, v.Item) {
			found = append(found, v.Item)
		}
	}
	return found
}

// names returns those that the test may take from the student's notebook, whether it found them or not.
func (t *Test) names() (names []string) {
	for _, it := range t.Items() {
		for _, ref := range it.Refs {
			if _, isAnswer := t.n.homeOf[ref.Name]; (isAnswer || !it.Given) && !ref.MaybeField {
				names = append(names, ref.Name)
			}
		}
		if !it.Given {
			names = append(names, it.Names...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Alternatives returns the test with each other choice among the candidates for its
// names, those with the fewest changes first.
func (t *Test) Alternatives() []*Test {
	const most = 64
	all, seen := []*Test{t}, map[string]bool{t.Meaning(): true}
	try := func(r notebook.Reading) {
		if len(all) > most {
			return
		}
		if other := t.n.test(t.ID, r); !seen[other.Meaning()] {
			all, seen[other.Meaning()] = append(all, other), true
		}
	}
	try(notebook.Reading{From: t.From, Chosen: t.Chosen, Whole: true})
	for i := 0; i < len(all); i++ {
		for _, name := range all[i].names() {
			for _, it := range t.n.candidates(name, t.ID) {
				if r := all[i].Reading; !has(all[i].Items(), it) || it.Given {
					r.Chosen = maps.Clone(r.Chosen)
					r.Chosen[name] = it
					try(r)
				}
			}
		}
	}
	return all[1:]
}

// Unproven counts the test's definitions that none of the passed tests has used.
func (t *Test) Unproven(passed []*Test) (count int) {
	for _, it := range t.Items() {
		if !slices.ContainsFunc(passed, func(other *Test) bool { return other.Holds(it) }) {
			count++
		}
	}
	return count
}

// Untried names a definition of one of the test's names that is no candidate, or returns "".
func (t *Test) Untried() string {
	for _, name := range t.names() {
		for _, v := range t.n.Versions(name) {
			if t.n.isWritten(v) && !has(t.n.candidates(name, t.ID), v.Item) {
				return fmt.Sprintf("the %s of %s", name, t.n.Cells[v.At].Name())
			}
		}
		if at, inText := t.n.inText[name]; inText {
			return fmt.Sprintf("the %s of the text cell %d", name, at+1)
		}
	}
	return ""
}

// Notes says how the test read what could be read in more than one way.
func (t *Test) Notes() (notes []string) {
	for _, it := range t.Items() {
		notes = append(notes, t.n.notes[it.Cell]...)
		for _, name := range it.Names {
			isRival := func(v notebook.Version) bool { return v.Text != it.Text && (!it.Given || !v.Given) }
			if !slices.Contains(t.names(), name) || !slices.ContainsFunc(t.n.Versions(name), isRival) {
				continue
			}
			which := "the one in " + t.n.Cells[it.Cell].Name()
			notes = append(notes, fmt.Sprintf("the name %s is defined more than once; %s was used", name, which))
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

// Unanswered reports whether an answer that it tests is still as it was handed out.
func (t *Test) Unanswered() bool {
	return slices.ContainsFunc(t.Answers(), func(it *notebook.Item) bool { return t.n.stubs[it.Text] })
}

// Uses reports whether the test holds a declaration of the name.
func (t *Test) Uses(name string) bool {
	return slices.ContainsFunc(t.Items(), func(it *notebook.Item) bool { return slices.Contains(it.Names, name) })
}

// Answer returns all the student's code that the test holds.
func (t *Test) Answer() string {
	var texts []string
	for _, it := range t.Items() {
		if !it.Given {
			texts = append(texts, it.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// Meaning returns a key that two tests share if they run the same code, whatever notebook it came from.
func (t *Test) Meaning() string { return t.ID + " " + t.Fingerprint() }

// Places returns what else two tests must share for the message of one to suit the other.
func (t *Test) Places() (places string) {
	for _, it := range t.Items() {
		places += fmt.Sprintln(t.n.Cells[it.Cell].Name(), it.Line, it.Text)
	}
	return places
}
