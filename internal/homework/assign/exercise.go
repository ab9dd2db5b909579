package assign

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/names"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// An exercise is a code cell with the line "// novikoff:exercise POINTS".
type exercise struct {
	cell   int
	name   string
	points float64
	seeded bool // it uses the student's own numbers

	solution, cases, judge *definition
	wrong                  []*definition
	all                    []*definition // everything in its cell
	public                 []*definition // what students get of that

	function *ast.FuncDecl // the solution, without comments
	bans     []string
}

func holdsExercise(c *nb.Cell) bool {
	return c.Type == nb.Code && slices.ContainsFunc(markersIn(c), func(m marker) bool { return slices.Contains(exerciseMarkers, m.word) })
}

// readExercise reads a cell, whose declarations are given.
func readExercise(c *cell.Cell, definitions []*definition) (*exercise, error) {
	e := &exercise{all: definitions, bans: phrase.Each(cell.Bans(c.Source), func(b cell.Ban) string { return b.Word })}
	for _, def := range definitions {
		if def.Err != "" {
			return nil, errors.New(def.Err)
		}
	}
	if len(c.Stray) > 0 {
		return nil, fmt.Errorf("line %d: a statement must be inside a function, or below a line with %%%%", c.Stray[0])
	}
	for _, m := range markersIn(nb.NewCell(nb.Code, c.Source)) {
		if err := e.take(m); err != nil {
			return nil, fmt.Errorf("line %d: %w", m.line, err)
		}
	}
	if e.solution == nil {
		return nil, errors.New(`it has no line "// novikoff:exercise POINTS", but cases, wrong answers and a judge belong in the cell of their exercise`)
	}
	e.name, e.solution.answer, e.function = e.solution.Names[0], true, parseFunc(e.solution.Text)
	switch takesArguments := e.function.Type.Params.NumFields() > 0; {
	case e.function.Type.TypeParams != nil || e.function.Type.Results.NumFields() == 0 || e.function.Body == nil:
		return nil, fmt.Errorf("%s must have a body and a result, and no type parameters", e.name)
	case e.cases != nil && e.judge != nil:
		return nil, fmt.Errorf("%s has both cases and a judge; the judge chooses its own inputs, so keep one of them", e.name)
	case e.cases != nil && !takesArguments:
		return nil, fmt.Errorf("%s takes no arguments, so it needs no cases; remove them", e.name)
	case e.cases == nil && e.judge == nil && takesArguments:
		return nil, fmt.Errorf("%s takes arguments, so it needs cases. Add these lines, and call try with each input:\n// novikoff:cases\nfunc %[1]sCases(r *rand.Rand, try %s) {}", e.name, e.funcType())
	}
	return e, nil
}

// take gives the function below a marker its part in the exercise.
func (e *exercise) take(m marker) (err error) {
	if m.word == "without" {
		return nil
	}
	if !slices.Contains(exerciseMarkers, m.word) {
		return fmt.Errorf("novikoff:%s cannot be in the cell of an exercise, which is secret; move it to a cell of its own", m.word)
	}
	below := slices.IndexFunc(e.all, func(def *definition) bool { return def.Line > m.line })
	if below < 0 || e.all[below].Kind != cell.Func || m.line < e.all[below].Line-strings.Count(e.all[below].Doc, "\n") {
		return fmt.Errorf("novikoff:%s must be in the comment just above a function, with no blank line between", m.word)
	}
	def, single := e.all[below], map[string]**definition{"exercise": &e.solution, "cases": &e.cases, "judge": &e.judge}[m.word]
	switch {
	case slices.Contains(e.marked(), def):
		return fmt.Errorf("%s has two markers; keep one", def.Names[0])
	case single == nil:
		e.wrong = append(e.wrong, def)
	case *single != nil:
		return fmt.Errorf("a second novikoff:%s; a cell has one exercise, with one function of each kind", m.word)
	default:
		*single = def
	}
	if m.word == "exercise" {
		e.points, err = readPoints(m.rest, "// novikoff:exercise 2")
	}
	return err
}

func readPoints(text, example string) (float64, error) {
	points, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(text, "s"), "point")), 64)
	if err != nil || !(points >= 0) || math.IsInf(points, 0) {
		return 0, fmt.Errorf("the marker needs the points, 0 or more, as in: %s", example)
	}
	return points, nil
}

func pointsText(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return fmt.Sprintf("%g points", points)
}

// marked returns the functions that have a marker.
func (e *exercise) marked() []*definition {
	return slices.DeleteFunc(append([]*definition{e.solution, e.cases, e.judge}, e.wrong...), func(def *definition) bool { return def == nil })
}

const packageClause = "package main;"

// parseFunc parses a declaration that is known to be a function with no syntax error.
func parseFunc(text string) *ast.FuncDecl {
	file, _ := parser.ParseFile(token.NewFileSet(), "", packageClause+text, parser.SkipObjectResolution)
	return file.Decls[0].(*ast.FuncDecl)
}

// body returns the text between the braces of a function.
func body(function string) string {
	opening := int(parseFunc(function).Body.Lbrace) - 1 - len(packageClause)
	return function[opening+1 : len(function)-1]
}

// funcType returns the solution's type, such as "func(score, y float64) float64".
func (e *exercise) funcType() string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), e.function.Type)
	return text.String()
}

// firstLine returns the solution up to its body.
func (e *exercise) firstLine() string {
	return "func " + e.name + strings.TrimPrefix(e.funcType(), "func")
}

func (e *exercise) signatureRefs() []cell.Ref {
	return cell.Parse(e.firstLine() + " {}").Decls[0].Refs
}

// signature returns the names that a check's messages use: "update(w, x) (w, b)".
func (e *exercise) signature() string {
	list := func(fields *ast.FieldList, unnamed string) string {
		var all []string
		for _, field := range fields.List {
			for _, name := range field.Names {
				all = append(all, name.Name)
			}
			if field.Names == nil {
				all = append(all, fmt.Sprint(unnamed, len(all)+1))
			}
		}
		return "(" + strings.Join(all, ", ") + ")"
	}
	text := e.name + list(e.function.Type.Params, "argument")
	if results := e.function.Type.Results; results.NumFields() > 1 {
		text += " " + list(results, "result")
	}
	return text
}

// comment returns the lines above a declaration, without the markers.
func comment(def *definition) (text string) {
	for line := range strings.Lines(def.Doc) {
		if !codeMarker.MatchString(line) {
			text += line
		}
	}
	return text
}

// diagnosis returns a wrong answer's name in words, and its hint: the text after
// its marker, and the comment lines that follow.
func diagnosis(wrong *definition) (name, hint string) {
	_, below, _ := strings.Cut(wrong.Doc, "novikoff:wrong")
	var words []string
	for line := range strings.Lines(below) {
		if !codeMarker.MatchString(line) {
			words = append(words, strings.Fields(strings.TrimPrefix(line, "//"))...)
		}
	}
	return strings.Join(names.Words(wrong.Names[0]), " "), strings.Join(words, " ")
}
