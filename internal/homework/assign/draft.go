package assign

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A draft is an instructor's notebook in the one-cell form, as it was read.
type draft struct {
	source      *nb.Notebook
	code        map[int]*cell.Cell // by the index of the cell
	definitions []*definition      // in the notebook's order
	exercises   []*exercise
	questions   []*question
}

// A definition is a declaration of the draft.
type definition struct {
	*cell.Decl
	cell   int
	secret bool // students do not get its text
	answer bool // students write it
	seed   bool // it is the seed line
}

func readDraft(source *nb.Notebook) (*draft, error) {
	d := &draft{source: source, code: map[int]*cell.Cell{}}
	if err := checkOwnMarkers(source); err != nil {
		return nil, err
	}
	for i, c := range source.Cells {
		if err := d.readCell(i, c); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
	}
	for _, e := range d.exercises {
		if err := d.chooseWhatGoesOut(e); err != nil {
			return nil, fmt.Errorf("cell %d: %w", e.cell+1, err)
		}
	}
	for _, e := range d.exercises {
		for _, name := range []string{"check", "given", e.recordName()} {
			if def := d.lookUp(name, e.cell); def != nil {
				return nil, fmt.Errorf("cell %d: the handout needs the name %s; rename yours", def.cell+1, name)
			}
		}
		e.seeded = reachesSeed(d.reach(e.cell, e.marked()...))
		if e.seeded && e.cases != nil {
			return nil, fmt.Errorf("cell %d: %s has cases, so it is the same for everyone and cannot use seed; give it the numbers as arguments", e.cell+1, e.name)
		}
	}
	return d, d.checkGivenCode()
}

func (d *draft) readCell(i int, c *nb.Cell) error {
	if c.Type != nb.Code {
		q, err := readQuestion(c, len(d.questions)+1)
		if q != nil {
			q.cell, d.questions = i, append(d.questions, q)
		}
		return err
	}
	d.code[i] = cell.Parse(c.Source)
	role, isExercise := c.Role(), holdsExercise(c)
	if c.Tagged("raises-exception") && !isExercise {
		return nil // it declares nothing for other cells
	}
	shown, _ := strip(c, role)
	first, visible := len(d.definitions), cell.Parse(shown).Decls
	for _, decl := range d.code[i].Decls {
		hidden := !slices.ContainsFunc(visible, func(other *cell.Decl) bool { return other.Text == decl.Text })
		d.definitions = append(d.definitions, &definition{
			Decl: decl, cell: i, seed: slices.Contains(decl.Names, "seed") && seedLine.MatchString(c.Source),
			answer: role.Solution && !isExercise, secret: isExercise || hidden || role.Solution || IsPrivate(c),
		})
	}
	if !isExercise {
		return nil
	}
	e, err := readExercise(d.code[i], d.definitions[first:])
	if e != nil {
		e.cell, d.exercises = i, append(d.exercises, e)
	}
	return err
}

// lookUp returns what a name means in a cell: its declaration there or nearest above, else the last one below.
func (d *draft) lookUp(name string, at int) (found *definition) {
	for _, def := range d.definitions {
		if slices.Contains(def.Names, name) && (def.cell <= at || found == nil || found.cell > at) {
			found = def
		}
	}
	return found
}

// meaning is lookUp for a use. A key in a literal is taken for a field, unless a constant has its name.
func (d *draft) meaning(ref cell.Ref, at int) *definition {
	if def := d.lookUp(ref.Name, at); def != nil && (!ref.MaybeField || def.Kind == cell.Const) {
		return def
	}
	return nil
}

// reach returns the roots and all that they use, each after what it uses. That includes
// the methods of their types, and the init functions that mention their variables.
func (d *draft) reach(at int, roots ...*definition) []*definition {
	reached := d.uses(at, roots)
	for before := 0; before < len(reached); {
		before = len(reached)
		for _, def := range d.definitions {
			if !slices.Contains(reached, def) && d.comesWith(def, reached, at) {
				reached = d.uses(at, append(reached, def))
			}
		}
	}
	return reached
}

func (d *draft) comesWith(def *definition, reached []*definition, at int) bool {
	switch def.Kind {
	case cell.Method:
		owner, _ := def.Receiver()
		return d.lookUp(def.Names[0], at) == def && slices.Contains(reached, d.lookUp(owner, at))
	case cell.Init:
		return slices.ContainsFunc(d.uses(at, []*definition{def}), func(used *definition) bool {
			return used.Kind == cell.Var && slices.Contains(reached, used)
		})
	}
	return false
}

// uses returns the roots and all that they name, each after what it names.
func (d *draft) uses(at int, roots []*definition) (all []*definition) {
	seen := map[*definition]bool{nil: true}
	var visit func(def *definition)
	visit = func(def *definition) {
		if !seen[def] {
			seen[def] = true
			for _, ref := range def.Refs {
				visit(d.meaning(ref, at))
			}
			all = append(all, def)
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return all
}

func inNotebookOrder(definitions []*definition) []*definition {
	return slices.SortedStableFunc(slices.Values(definitions), func(a, b *definition) int { return cmp.Or(a.cell-b.cell, a.Line-b.Line) })
}

func reachesSeed(reached []*definition) bool {
	return slices.ContainsFunc(reached, func(def *definition) bool { return def.seed })
}

// chooseWhatGoesOut finds the declarations of an exercise's cell that students get:
// the types in its signature, and its judge with the judge's helpers.
func (d *draft) chooseWhatGoesOut(e *exercise) error {
	roots := []*definition{e.judge}
	for _, ref := range e.signatureRefs() {
		roots = append(roots, d.meaning(ref, e.cell))
	}
	for _, def := range inNotebookOrder(d.reach(e.cell, roots...)) {
		switch {
		case def.answer:
			return fmt.Errorf("students get the judge and the types of %s, and those use the solution %s; judge the answer by its properties", e.name, def.Names[0])
		case !def.secret:
		case def.Kind == cell.Method && !d.lookUp(def.owner(), e.cell).secret:
			return fmt.Errorf("students get the type %s, and so its method %s; to hand that out, move both to a cell of their own, and to keep it secret, make it a function", def.owner(), def.Names[0])
		case def.cell != e.cell || def != e.judge && slices.Contains(e.marked(), def):
			return fmt.Errorf("students get the judge and the types of %s, and those use %s, which is secret; to hand it out, move it to a cell of its own", e.name, def.Names[0])
		default:
			def.secret, e.public = false, append(e.public, def)
		}
	}
	for _, def := range e.all {
		if def.Kind != cell.Method || !def.secret {
			continue
		}
		if owner := d.lookUp(def.owner(), e.cell); owner != nil && !owner.secret {
			return fmt.Errorf("students get the type %s, so its method %s cannot be secret; make it a function, or move it to a cell of its own", def.owner(), def.Names[0])
		}
	}
	return nil
}

func (def *definition) owner() string {
	name, _ := def.Receiver()
	return name
}

// checkGivenCode makes sure that the code which students get as it is needs nothing that they do not get.
func (d *draft) checkGivenCode() error {
	for i, c := range d.source.Cells {
		if !isGivenCode(c) {
			continue
		}
		for _, decl := range withMain(d.code[i]) {
			if decl.Err != "" {
				return fmt.Errorf("cell %d, %s", i+1, decl.Err)
			}
			for _, ref := range decl.Refs {
				if def := d.meaning(ref, i); def != nil && def.secret && !def.answer {
					return fmt.Errorf("cell %d would not compile in the handout: it uses %s, which is secret in cell %d; move %[2]s to a cell of its own, or tag this cell remove-cell", i+1, ref.Name, def.cell+1)
				}
			}
		}
	}
	return nil
}

// isGivenCode reports whether students get a cell's code as it is, and it is meant to work.
func isGivenCode(c *nb.Cell) bool {
	role := c.Role()
	return c.Type == nb.Code && !holdsExercise(c) && !IsPrivate(c) && !role.Solution && !role.IsTest() && !c.Tagged("raises-exception")
}

func withMain(c *cell.Cell) []*cell.Decl {
	if c.Main == nil {
		return c.Decls
	}
	return append(slices.Clone(c.Decls), c.Main)
}

// seeded reports whether an exercise has each student's own numbers.
func (d *draft) seeded() bool {
	return slices.ContainsFunc(d.exercises, func(e *exercise) bool { return e.seeded })
}
