package assign

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
	"github.com/novikoff/novikoff/notebooks/check/given"
)

// A record is what a student's check knows of a one-cell exercise: see check.Key.
// Making one takes a run of the solution, in three steps:
//
//  1. [Recorder] gives a notebook whose tests report the records.
//  2. [StoreRecords] puts them into the instructor's notebook, where [Expand] finds them.
//  3. [Rehearsal] gives a notebook whose tests try the solutions on the finished checks.

const (
	recordsKey = "novikoff_records"
	// RecordsTag marks the folded cell that holds a handout's records.
	RecordsTag = "novikoff-records"
)

// Recorder returns a homework with a test for each one-cell exercise, in the exercise's own cell.
func Recorder(source *nb.Notebook) (*nb.Notebook, error) {
	d, err := readDraft(source)
	if err != nil {
		return nil, err
	}
	recorder := nb.New()
	for i, c := range source.Cells {
		made := nb.NewCell(nb.Markdown, "")
		if code := d.code[i]; code != nil && !c.Tagged("raises-exception") || holdsExercise(c) {
			if err := checkVariableSeed(c.Source); err != nil && d.seeded() {
				return nil, fmt.Errorf("cell %d: %w", i+1, err)
			}
			made = nb.NewCell(nb.Code, d.declarations(code))
		}
		role := nb.Role{ID: fmt.Sprint("cell-", i+1), Locked: true}
		if at := slices.IndexFunc(d.exercises, func(e *exercise) bool { return e.cell == i }); at >= 0 {
			role.ID, role.Grade = d.exercises[at].name, true
			made.Source += "\n%%\n" + d.recording(d.exercises[at])
		}
		recorder.Cells = append(recorder.Cells, withRole(made, role))
	}
	return recorder, nil
}

// declarations returns a cell's imports and declarations, each on the line where it was, so that errors name that line.
func (d *draft) declarations(c *cell.Cell) string {
	text := strings.ReplaceAll(importLines(c.Imports), "\n\n", "; ")
	for _, decl := range c.Decls {
		text += strings.Repeat("\n", max(0, decl.Line-1-strings.Count(text, "\n")))
		if d.seeded() && slices.Equal(decl.Names, []string{"seed"}) && seedLine.MatchString(c.Source) {
			text += "var seed int\n"
		} else {
			text += regionLine.ReplaceAllString(decl.Text, "\n") + "\n"
		}
	}
	return text
}

// recording returns the statement that reports an exercise's record. To go through
// the seeds in one run, it sets each variable again as its declaration does.
func (d *draft) recording(e *exercise) string {
	versions, restart := 1, ""
	if e.seeded {
		versions, restart = given.Versions, "seed = novikoffSeed\n"
	}
	reached := d.reach(e.cell, e.marked()...)
	variables := slices.DeleteFunc(inNotebookOrder(reached), func(def *definition) bool { return def.Kind != cell.Var })
	for _, def := range d.uses(e.cell, variables) {
		if def.Kind == cell.Var && len(def.Names) > 0 {
			pointers := phrase.Each(def.Names, func(name string) string { return "novikoff_" + name })
			restart += fmt.Sprintf("{\n%s := &%s\n%s\n*%s = %s\n}\n",
				strings.Join(pointers, ", "), strings.Join(def.Names, ", &"), def.Text, strings.Join(pointers, ", *"), strings.Join(def.Names, ", "))
		}
	}
	for _, def := range inNotebookOrder(reached) {
		if def.Kind == cell.Init {
			restart += "func() {" + body(def.Text) + "}()\n"
		}
	}
	return fmt.Sprintf("%s.Record(%d, func(novikoffSeed int) {\n%s})", e.key(func(def *definition) string { return def.Names[0] }), versions, restart)
}

// StoreRecords keeps the records, by exercise, in the notebook's metadata. They count until its code changes.
func StoreRecords(source *nb.Notebook, records map[string]string) {
	stored := map[string]any{}
	for name, record := range records {
		stored[name] = record
	}
	source.Metadata[recordsKey] = map[string]any{"code": codeDigest(source), "exercises": stored}
}

// storedRecords returns nil if there are none, or if the code has changed since.
func storedRecords(source *nb.Notebook) map[string]any {
	stored, _ := source.Metadata[recordsKey].(map[string]any)
	if stored["code"] != codeDigest(source) {
		return nil
	}
	records, _ := stored["exercises"].(map[string]any)
	return records
}

func codeDigest(n *nb.Notebook) string {
	hash := sha256.New()
	for _, c := range n.Cells {
		if c.Type == nb.Code {
			_, _ = fmt.Fprintf(hash, "%q\n", c.Source)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// HasExercises reports whether the notebook has a one-cell exercise, whose handout needs a record.
func HasExercises(source *nb.Notebook) bool { return slices.ContainsFunc(source.Cells, holdsExercise) }

// LacksRecords reports whether the notebook needs records, and has none that are up to date.
func LacksRecords(source *nb.Notebook) bool {
	return HasExercises(source) && storedRecords(source) == nil
}

func (d *draft) recordsCell() *nb.Cell {
	text, records := "// What the checks compare your answers with. Leave it as it is.", storedRecords(d.source)
	for _, e := range d.exercises {
		record, _ := records[e.name].(string)
		text += fmt.Sprintf("\nconst %s = %q", e.recordName(), record)
	}
	c := withRole(nb.NewCell(nb.Code, text), nb.Role{ID: RecordsTag, Locked: true})
	c.Metadata["jupyter"], c.Metadata["tags"] = map[string]any{"source_hidden": true}, []any{RecordsTag}
	return c
}

// Rehearsal returns the expanded homework with a student's seed. Each test of a
// one-cell exercise runs the student's own check after the hidden one. Each other cell
// of the handout is followed by a test that only compiles it; those are named by the cell.
func Rehearsal(source *nb.Notebook) (rehearsal *nb.Notebook, compileTests []string, err error) {
	const anySeed = 123_456_789
	d, err := readDraft(source)
	if err != nil {
		return nil, nil, err
	}
	rehearsal, err = d.expand(func(i int, c *nb.Cell) []*nb.Cell {
		given := isGivenCode(c) && d.code[i].Commands == nil
		cells := d.expandCell(i, c)
		if given {
			compileTests = append(compileTests, fmt.Sprint("cell ", i+1))
			cells = append(cells, withRole(nb.NewCell(nb.Code, compileTest(d.code[i])), nb.Role{ID: fmt.Sprint("cell ", i+1), Locked: true, Grade: true}))
		}
		for _, made := range cells {
			if made.Type == nb.Code {
				made.Source = WithSeed(strings.Replace(made.Source, skipRecord, "", 1), anySeed)
			}
		}
		return cells
	})
	return rehearsal, compileTests, err
}

// compileTest returns a cell that uses the functions and variables of c and has its statements, but runs none.
func compileTest(c *cell.Cell) string {
	text := "%%\nreturn\n"
	for _, decl := range c.Decls {
		if decl.Kind == cell.Var || decl.Kind == cell.Func && parseFunc(decl.Text).Type.TypeParams == nil {
			text += strings.Join(phrase.Each(decl.Names, func(name string) string { return "_ = " + name + "\n" }), "")
		}
	}
	if c.Main != nil {
		text += body(c.Main.Text)
	}
	return text
}

// Summary returns a line for each one-cell exercise and question: its points, and what stays secret.
func Summary(source *nb.Notebook) (lines []string, err error) {
	if !IsOneCell(source) {
		return nil, nil
	}
	d, err := readDraft(source)
	if err != nil {
		return nil, err
	}
	byCell := make([]string, len(source.Cells))
	for _, e := range d.exercises {
		byCell[e.cell] = e.summary()
	}
	for _, q := range d.questions {
		byCell[q.cell] = fmt.Sprintf("%s: %s, written. Secret: the model answer and its rubric.", q.name, pointsText(q.points))
	}
	return slices.DeleteFunc(byCell, func(line string) bool { return line == "" }), nil
}

func (e *exercise) summary() string {
	kind := "a secret result"
	if e.cases != nil {
		kind = "checked on cases"
	} else if e.judge != nil {
		kind = "checked by a judge"
	}
	if e.seeded {
		kind += fmt.Sprintf(", in %d versions", given.Versions)
	}
	secret, public := []string{"the solution"}, []string{}
	for _, def := range e.all {
		if !def.secret {
			public = append(public, def.Names...)
		} else if def != e.solution {
			secret = append(secret, def.Names...)
		}
	}
	line := fmt.Sprintf("%s: %s, %s. Secret: %s.", e.name, pointsText(e.points), kind, strings.Join(secret, ", "))
	if len(public) > 0 {
		line += fmt.Sprintf(" Handed out: %s.", strings.Join(public, ", "))
	}
	return line
}
