package assign

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// IsOneCell reports whether the notebook has an exercise or a question that is written in one cell.
func IsOneCell(n *nb.Notebook) bool {
	return slices.ContainsFunc(n.Cells, func(c *nb.Cell) bool { return holdsExercise(c) || c.Type != nb.Code && markersIn(c) != nil })
}

// Expand returns the notebook in nbgrader's source form, which is all that the rest
// of assigning and grading reads. A notebook with no one-cell exercise or question
// is returned as it is.
//
// The checks that students run need the records of [StoreRecords]. Grading does not.
func Expand(source *nb.Notebook) (*nb.Notebook, error) {
	if !IsOneCell(source) {
		return source, nil
	}
	d, err := readDraft(source)
	if err != nil {
		return nil, err
	}
	return d.expand(d.expandCell)
}

// expand replaces each cell of the draft with those that cellsFor returns.
func (d *draft) expand(cellsFor func(i int, c *nb.Cell) []*nb.Cell) (*nb.Notebook, error) {
	expanded, err := d.source.Clone()
	if err != nil {
		return nil, err
	}
	delete(expanded.Metadata, recordsKey)
	originals, cellOf := expanded.Cells, map[string]int{}
	expanded.Cells = nil
	for i, c := range originals {
		for _, made := range cellsFor(i, c) {
			id := made.Role().ID
			if earlier, taken := cellOf[id]; taken && id != "" {
				return nil, fmt.Errorf("cells %d and %d both have the name %q, which must tell them apart in the gradebook; rename one", earlier+1, i+1, strings.TrimSuffix(id, "-answer"))
			}
			expanded.Cells, cellOf[id] = append(expanded.Cells, made), i
		}
	}
	if len(d.exercises) > 0 {
		at := 0
		if strings.HasPrefix(expanded.Cells[0].Source, "# ") && !strings.Contains(expanded.Cells[0].Source, "\n## ") {
			at = 1 // below the title
		}
		expanded.Cells = slices.Insert(expanded.Cells, at, d.recordsCell())
	}
	return expanded, nil
}

var (
	validID  = regexp.MustCompile(`^[\w-]{1,64}$`)
	mainLine = regexp.MustCompile(`(?m)^%%[ \t\r]*$`)
)

// withRole gives a cell the nbgrader metadata that [RoleOf] reads.
func withRole(c *nb.Cell, r nb.Role) *nb.Cell {
	meta := map[string]any{"grade_id": r.ID, "locked": r.Locked, "solution": r.Solution, "grade": r.Grade, "task": false, "schema_version": 3}
	if r.Grade {
		meta["points"] = r.Points
	}
	if c.Metadata["nbgrader"] = meta; c.ID == "" && validID.MatchString(r.ID) {
		c.ID = r.ID
	}
	return c
}

// expandCell returns the cells that take the place of c, the ith of the draft.
func (d *draft) expandCell(i int, c *nb.Cell) []*nb.Cell {
	if at := slices.IndexFunc(d.exercises, func(e *exercise) bool { return e.cell == i }); at >= 0 {
		return d.exerciseCells(d.exercises[at])
	}
	if at := slices.IndexFunc(d.questions, func(q *question) bool { return q.cell == i }); at >= 0 {
		return d.questions[at].cells(c)
	}
	hasRole, code := c.Role().ID != "", d.code[i]
	if IsPrivate(c) && !hasRole {
		return nil
	}
	if code != nil && d.seeded() {
		c.Source = withVersions(c.Source)
		if code.Main != nil && reachesSeed(d.reach(i, &definition{Decl: code.Main})) {
			c.Source = mainLine.ReplaceAllString(c.Source, "$0\ngiven.NeedID(seed)")
		}
	}
	// A cell that only runs something stays open, for students to experiment in.
	if !hasRole && (code == nil || len(code.Decls)+len(code.Imports) > 0) {
		withRole(c, nb.Role{ID: "given-" + cmp.Or(c.ID, fmt.Sprint(i+1)), Locked: true})
	}
	return []*nb.Cell{c}
}

func (d *draft) exerciseCells(e *exercise) (cells []*nb.Cell) {
	add := func(source string, r nb.Role) { cells = append(cells, withRole(nb.NewCell(nb.Code, source), r)) }
	if given := d.givenCode(e); given != "" {
		add(given, nb.Role{ID: e.name + "-given", Locked: true})
	}
	add(d.answerCode(e), nb.Role{ID: e.name + "-answer", Solution: true})
	add(d.testCode(e), nb.Role{ID: e.name, Locked: true, Grade: true, Points: e.points})
	return cells
}

// givenCode returns the types of the signature, the judge, and the imports that those need.
func (d *draft) givenCode(e *exercise) string {
	refs := e.signatureRefs()
	var parts []string
	for _, def := range e.public {
		refs, parts = append(refs, def.Refs...), append(parts, comment(def)+def.Text)
	}
	// The solution in the answer cell finds other packages by their names.
	imports := importLines(slices.DeleteFunc(slices.Clone(d.code[e.cell].Imports), func(i cell.Import) bool {
		return i.Name == "" && !slices.ContainsFunc(refs, func(r cell.Ref) bool { return r.Name == i.Qualifier() })
	}))
	return strings.TrimSpace(imports + strings.Join(parts, "\n\n"))
}

func importLines(imports []cell.Import) (text string) {
	for _, i := range imports {
		text += fmt.Sprintf("import %s\n\n", strings.TrimSpace(fmt.Sprintf("%s %q", i.Name, i.Path)))
	}
	return text
}

// answerCode returns the answer cell. The solution's helpers are inside its solution region.
func (d *draft) answerCode(e *exercise) string {
	var text strings.Builder
	if len(e.bans) > 0 {
		fmt.Fprintf(&text, "// %s %s\n", cell.BanMarker, strings.Join(e.bans, " "))
	}
	fmt.Fprintf(&text, "%s%s {\n\t// BEGIN SOLUTION\n\t%s\n", comment(e.solution), e.firstLine(), strings.TrimSpace(body(e.solution.Text)))
	used, helpers := d.reach(e.cell, e.solution), ""
	for _, def := range d.definitions {
		unmarked := def.cell == e.cell && !slices.Contains(e.marked(), def)
		if def.secret && !def.answer && (unmarked || slices.Contains(used, def)) {
			helpers += def.Text + "\n\n"
		}
	}
	if helpers != "" {
		// The region must end inside a function, whose brace closes the student's answer.
		fmt.Fprintf(&text, "}\n\n%sfunc %sHelpersEnd() {\n", helpers, e.name)
	}
	fmt.Fprintf(&text, "\t// END SOLUTION\n}\n\n%%%%\n%s", e.studentsCheck())
	return text.String()
}

func (e *exercise) recordName() string { return e.name + "Record" }

func (e *exercise) studentsCheck() string {
	function, args := "Recorded", []string{e.name, e.recordName()}
	if e.judge != nil {
		function, args = "Judged", []string{e.name, e.judge.Names[0], e.recordName()}
	}
	if e.seeded {
		args = append(args, "seed")
	}
	return fmt.Sprintf("check.%s(%s)", function, strings.Join(args, ", "))
}

// skipRecord ends a hidden test, since grading has no record.
const skipRecord = "return // the check above includes the one below\n"

var regionLine = regexp.MustCompile(`(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME|HIDDEN TESTS).*\n?`)

// testCode returns the test cell. Its hidden part has its own copy, under other names,
// of all the secret code that it needs. So no answer of a student's can change what it expects.
func (d *draft) testCode(e *exercise) string {
	copies := slices.DeleteFunc(inNotebookOrder(d.reach(e.cell, e.all...)), func(def *definition) bool {
		usesSecret := slices.ContainsFunc(d.uses(e.cell, []*definition{def}), func(used *definition) bool { return used.secret })
		return !def.secret && (!usesSecret || def.Kind == cell.Method)
	})
	rename := func(ref cell.Ref) string {
		switch def := d.meaning(ref, e.cell); {
		case !slices.Contains(copies, def):
			return ref.Name
		case def.Kind == cell.Init:
			return fmt.Sprintf("init_secret_%s_%d", e.name, slices.Index(copies, def))
		}
		return fmt.Sprintf("secret_%s_%s", e.name, ref.Name)
	}
	var text strings.Builder
	text.WriteString("// BEGIN HIDDEN TESTS\n" + importLines(d.code[e.cell].Imports))
	for _, def := range copies {
		text.WriteString(regionLine.ReplaceAllString(def.Rewritten(rename), "") + "\n\n")
	}
	fmt.Fprintf(&text, "// END HIDDEN TESTS\n%%%%\n// This cell awards %s.", pointsText(e.points))
	if e.cases != nil {
		text.WriteString(" In grading it also tries cases that you have not seen.")
	}
	key := e.key(func(def *definition) string { return rename(cell.Ref{Name: def.Names[0]}) })
	fmt.Fprintf(&text, "\n// BEGIN HIDDEN TESTS\n%s.Check(%s)\n%s// END HIDDEN TESTS\n%s", key, e.name, skipRecord, e.studentsCheck())
	return text.String()
}

// key returns the exercise as a check.Key, with its functions named by nameOf.
func (e *exercise) key(nameOf func(*definition) string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "check.Key[%s]{\n\tSignature: %q,\n\tSolution: %s,\n", e.funcType(), e.signature(), nameOf(e.solution))
	if e.cases != nil {
		fmt.Fprintf(&text, "\tCases: %s,\n", nameOf(e.cases))
	}
	if e.judge != nil {
		fmt.Fprintf(&text, "\tJudge: %s,\n", nameOf(e.judge))
	}
	fmt.Fprintf(&text, "\tWrong: []check.Variant[%s]{\n", e.funcType())
	for _, wrong := range e.wrong {
		name, hint := diagnosis(wrong)
		fmt.Fprintf(&text, "\t\t{Diagnosis: check.Diagnosis{Name: %q, Hint: %q}, Answer: %s},\n", name, hint, nameOf(wrong))
	}
	return text.String() + "\t},\n}"
}
