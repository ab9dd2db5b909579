package notebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// bans returns those that hold for each name of an answer, so that they also hold for a
// copy in another cell. A line above %% is about its cell's declarations. One below, or
// in a test's cell, is a copy, about the answers that this test is the first to name. The instructor's
// solution, where the notebook has it, has the last word.
func (n *Notebook) bans() map[string][]cell.Ban {
	bans, final, tested := map[string][]cell.Ban{}, map[string][]cell.Ban{}, map[string]bool{}
	for i, c := range n.Cells {
		all, copied := cell.Bans(c.Source), cell.Bans(n.mains[i].Text)
		if c.Test {
			copied = all
		}
		for _, it := range n.own[i] {
			for _, name := range it.Names {
				if c.Given && c.Answer {
					final[name] = all
				} else if !c.Given && len(all) > len(copied) {
					bans[name] = append(bans[name], all...)
				}
			}
		}
		for _, ref := range n.mains[i].Refs {
			inAnswerCell := slices.ContainsFunc(n.entries[ref.Name], func(e entry) bool { return n.Cells[e.cell].Answer })
			if (c.Test || copied != nil) && !tested[ref.Name] && (inAnswerCell || handsOver(n.mains[i].Decl, ref)) {
				bans[ref.Name], tested[ref.Name] = append(bans[ref.Name], copied...), true
			}
		}
	}
	maps.Copy(bans, final)
	return bans
}

// handsOver reports whether a name is a call's first argument, as an answer is a check's.
func handsOver(d *cell.Decl, ref cell.Ref) bool {
	return strings.HasSuffix(d.Text[:ref.Offset], "(") && ref.Selector == "" && !strings.HasPrefix(d.Text[ref.End:], "(")
}

// tried returns the student's answers that the program tries: those that given code names,
// and those that the cell's own statements check. Beside a check, other statements are experiments.
func (p *Program) tried(bans map[string][]cell.Ban) (answers []*Item, callers []*cell.Decl) {
	answers = p.Answers()
	isAnswer := func(it *Item, name string) bool { return bans[name] != nil || p.n.Cells[it.Cell].Answer }
	for _, it := range p.items {
		for name, m := range p.bound[it] {
			if it.Given && m.item != nil && !m.item.Given && isAnswer(m.item, name) {
				answers = append(answers, m.item)
			}
		}
	}
	callers = slices.DeleteFunc(p.main.Statements(), func(s *cell.Decl) bool { return !p.makesCheck(s) })
	checks := len(callers) > 0
	if !checks {
		callers = []*cell.Decl{p.main.Decl}
	}
	for _, s := range callers {
		for _, ref := range s.Refs {
			it := p.bound[p.main][ref.Name].item
			if it == nil || it.Given {
				continue
			}
			checked := checks && (bans[ref.Name] != nil || it.Kind == cell.Func && handsOver(s, ref))
			if belowABan := bans[ref.Name] != nil && cell.Bans(it.Doc) != nil; checked || belowABan {
				answers = append(answers, it)
			}
		}
	}
	return answers, callers
}

func (p *Program) makesCheck(statement *cell.Decl) bool {
	return slices.Contains(statement.Selected, "Check") || slices.ContainsFunc(statement.Refs, func(ref cell.Ref) bool {
		m := p.bound[p.main][ref.Name]
		return cell.IsCheck(m.path) || slices.ContainsFunc(p.from(nil, m.item), p.usesCheck)
	})
}

func (p *Program) usesCheck(it *Item) bool {
	return slices.ContainsFunc(it.Refs, func(ref cell.Ref) bool { return cell.IsCheck(p.bound[it][ref.Name].path) })
}

// An unavailable is the refusal of a package that is not banned, but cannot be had in grading.
type unavailable struct{ error }

// applyRules sets the refusal of a program whose answers use what they may not. Only the
// compiler knows whether a test needs a method, so there one that breaks a rule is left
// out instead. It reports whether the program must be linked again for that.
func (p *Program) applyRules() (again bool) {
	bans := p.n.bans()
	isHomework := slices.ContainsFunc(p.n.Cells, func(c Cell) bool { return c.Answer || cell.Bans(c.Source) != nil })
	if !isHomework {
		return false
	}
	answers, callers := p.tried(bans)
	slices.SortStableFunc(answers, func(a, b *Item) int { return cmp.Or(a.Cell-b.Cell, a.Line-b.Line) })
	without := map[*Item][]cell.Ban{}
	for _, answer := range answers {
		var own []cell.Ban
		for _, name := range answer.Names {
			own = append(own, bans[name]...)
		}
		for _, it := range p.from(nil, answer) {
			without[it] = append(without[it], own...)
		}
		called := p.from(noMethod, answer)
		if !p.main.Given {
			called = p.withCalledMethods(answer, callers)
		}
		if err := p.firstBreach(called, own); err != nil {
			p.refuse(answer, err)
			return false
		}
	}
	return p.main.Given && p.spareMethods(without)
}

func noMethod(*Item) bool { return false }

func (p *Program) spareMethods(without map[*Item][]cell.Ban) (again bool) {
	for _, it := range p.items {
		if it.Kind != cell.Method || it.Given || p.spared[it] {
			continue
		}
		if err := p.firstBreach(p.from(noMethod, it), without[it]); err != nil && p.needed[methodName(it)] {
			p.refuse(it, err)
			return false
		} else if err != nil {
			p.spared[it], again = true, true
		}
	}
	return again
}

func (p *Program) refuse(answer *Item, why error) {
	if _, is := why.(unavailable); is {
		p.Fault = cmp.Or(p.Fault, why)
	} else {
		p.Refusal = &Refusal{answer.name(), why}
	}
}

// A Refusal says what an answer uses that it may not.
type Refusal struct {
	Answer string
	Why    error
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("✗ %s will be refused in grading, so it was not run.\n%v", r.Answer, r.Why)
}

// withCalledMethods returns what an answer reaches, with the methods that it or its callers name.
func (p *Program) withCalledMethods(answer *Item, callers []*cell.Decl) (items []*Item) {
	for before := -1; before < len(items); {
		before = len(items)
		code := slices.Clone(callers)
		for _, it := range items {
			code = append(code, it.Decl)
		}
		items = p.from(func(method *Item) bool {
			return slices.ContainsFunc(code, func(d *cell.Decl) bool { return slices.Contains(d.Selected, methodName(method)) })
		}, answer)
	}
	return items
}

func (p *Program) firstBreach(items []*Item, bans []cell.Ban) error {
	for _, it := range items {
		if err := p.breach(it, bans); err != nil {
			return err
		}
	}
	return nil
}

// breach returns the first thing that an item of the student's does and an answer may not.
func (p *Program) breach(it *Item, bans []cell.Ban) error {
	if it.Given {
		return nil
	}
	for _, ref := range it.Refs {
		at := p.place(it, it.LineAt(ref.Offset))
		from, name := p.member(it, ref)
		if from != "" && !p.n.Catalog.Offers(from) {
			return unavailable{fmt.Errorf("%s: package %s is not available in grading", at, from)}
		}
		if why := cell.Forbidden(bans, from, name); from != "" && why != "" {
			return fmt.Errorf("%s: %s uses %s.%s. %s", at, it.name(), cell.Import{Path: from}.Qualifier(), name, why)
		}
		// It could call or replace the Solution of a check of the instructor's own.
		if used := p.bound[it][ref.Name].item; used != nil && used.Given && slices.ContainsFunc(p.from(nil, used), p.usesCheck) {
			return fmt.Errorf("%s: %s uses %s, which is part of a check. %s", at, it.name(), ref.Name, cell.NoChecks)
		}
	}
	if variable := p.setsGiven(it); variable != nil {
		return fmt.Errorf("%s: %s sets %s before the test starts. An answer may not change what is given", p.place(it, it.Line), it.title(), variable.name())
	}
	return nil
}

// setsGiven returns a given variable, other than a generator, that an init or a var of the student's sets.
func (p *Program) setsGiven(it *Item) *Item {
	for _, variable := range p.items {
		if it.runsFirst() && variable.Given && p.setBy(it)[variable] && !p.isGenerator(variable, 0) {
			return variable
		}
	}
	return nil
}
