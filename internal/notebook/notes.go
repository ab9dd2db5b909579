package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// notes has a function for each kind of code that runs, and misleads a reader who knows
// Python. Each gets the cell's code with its strings and comments blanked, and the start of
// what it printed. It returns its note, or "".
var notes = []func(p *Program, code, printed string) string{
	builtinPrint, wrongVerb, methodNotCalled, lostAppend, caretForPower, wholeDivision, lostChange, unseededVariable,
}

// note returns the first note on a cell that has run, or "".
func (p *Program) note(printed string) string {
	if p.main.Given {
		return ""
	}
	code := cell.Blanked(p.Cell().Source)
	for _, find := range notes {
		if note := find(p, code, printed); note != "" {
			return "note: " + note
		}
	}
	return ""
}

// own returns the running cell's declarations and statements.
func (p *Program) own() []*Item { return append(slices.Clip(p.n.own[p.run]), p.main) }

func builtinPrint(p *Program, _, _ string) string {
	for _, it := range p.own() {
		for _, ref := range it.Refs {
			if (ref.Name == "print" || ref.Name == "println") && p.bound[it][ref.Name].item == nil {
				return fmt.Sprintf("Go's %s is for debugging Go itself, and shows addresses in place of values. Write fmt.Println.", ref.Name)
			}
		}
	}
	return ""
}

var (
	badVerb     = regexp.MustCompile(`%!(\w)\(([^=()]+)=`)
	badCount    = regexp.MustCompile(`%!\w\(MISSING\)|%!\(EXTRA `)
	address     = regexp.MustCompile(`(^|[\s\[])0x[0-9a-f]{5,}\b`)
	printCall   = regexp.MustCompile(`\bfmt\.Print(?:ln|f)?\(.*`)
	bareName    = regexp.MustCompile(`[(,] *((?:` + operand + `\.)?` + name + `) *[,)]`)
	caret       = regexp.MustCompile(`(?:^|[^\pL\w.])(?:(\d+) *\^ *(-?\d+)|(` + name + `) *\^ *([23]))(?:$|[^\w.])`)
	converted   = regexp.MustCompile(`\bfloat64\((` + operand + `) */ *(` + operand + `)\)`)
	hasDecimals = regexp.MustCompile(`float64|math\.|\d\.|\de\d`)
	assigned    = regexp.MustCompile(`^(?:\[[^=\n]*\]|\.[\pL\w]+)* *(?:[-+*/]?=[^=]|\+\+|--)`)
)

func wrongVerb(_ *Program, code, printed string) string {
	switch match := badVerb.FindStringSubmatch(printed); {
	case !strings.Contains(code, "rintf("):
	case match != nil:
		return fmt.Sprintf("%%%s does not fit a value of type %s. Write %%v, which fits every value; %%.2f is for a float64, and %%d for an int.", match[1], match[2])
	case badCount.MatchString(printed):
		return "Printf needs one value for each % in its text, and one % for each value."
	}
	return ""
}

func methodNotCalled(p *Program, code, printed string) string {
	if source := p.Cell().Source; !address.MatchString(printed) || strings.Contains(source, "0x") || strings.Contains(source, "%p") || strings.Contains(source, "%#") {
		return ""
	}
	var suspects []string
	for _, call := range printCall.FindAllString(code, -1) {
		for _, match := range bareName.FindAllStringSubmatch(strings.ReplaceAll(call, ",", ",,"), -1) {
			if it := p.bound[p.main][match[1]].item; it != nil && it.Kind == cell.Func || strings.Contains(match[1], ".") {
				suspects = append(suspects, match[1])
			}
		}
	}
	if len(suspects) == 1 {
		return fmt.Sprintf("0x… is an address. If %s is a function, write %[1]s() to call it.", suspects[0])
	}
	return map[bool]string{true: "0x… is an address. To print what a function returns, write ( ) after its name."}[suspects != nil]
}

func lostAppend(p *Program, _, _ string) string {
	last := p.Cell().Last()
	if last == nil || last.Func != "append" || p.bound[p.main]["append"].item != nil {
		return ""
	}
	call := p.main.Text[last.From:last.To]
	if first, _, _ := strings.Cut(strings.TrimPrefix(call, "append("), ","); !strings.ContainsAny(first, "{(") {
		return fmt.Sprintf("append returns a longer slice, and leaves %s as it is. To keep it, write %[1]s = %s.", first, call)
	}
	return ""
}

func caretForPower(_ *Program, code, _ string) string {
	match := caret.FindStringSubmatch(code)
	if match == nil {
		return ""
	}
	return fmt.Sprintf("^ is no power in Go, but the exclusive or of bits. For a power, write math.Pow(%s, %s).", match[1]+match[3], match[2]+match[4])
}

func wholeDivision(_ *Program, code, _ string) string {
	match := converted.FindStringSubmatch(code)
	if match == nil || hasDecimals.MatchString(match[1]+" "+match[2]) {
		return ""
	}
	return fmt.Sprintf("dividing whole numbers drops the remainder before float64 converts the result. Write float64(%s) / float64(%s).", match[1], match[2])
}

// lostChange is about a variable that some other cell has too, and may expect to be changed.
func lostChange(p *Program, _, _ string) string {
	for _, ref := range p.main.Refs {
		it := p.bound[p.main][ref.Name].item
		if it == nil || it.Kind != cell.Var || !assigned.MatchString(p.main.Text[ref.Offset+len(ref.Name):]) {
			continue
		}
		usedElsewhere := slices.ContainsFunc(p.n.mains, func(other *Item) bool {
			return other != p.main && slices.ContainsFunc(other.Refs, func(r cell.Ref) bool { return r.Name == ref.Name })
		})
		if it.Cell != p.run || usedElsewhere {
			return fmt.Sprintf("this change of %s ends with this cell. Every cell starts from var %[1]s as it is written; to keep a result, declare it with var.", ref.Name)
		}
	}
	return ""
}

func unseededVariable(p *Program, _, _ string) string {
	draws := func(it *Item) bool {
		return slices.ContainsFunc(it.Refs, func(ref cell.Ref) bool {
			from, member := p.member(it, ref)
			return strings.HasPrefix(from, "math/rand") && !generator.MatchString("rand."+member)
		})
	}
	for _, it := range p.n.own[p.run] {
		code := p.from(noMethod, it)
		cached := slices.ContainsFunc(code, func(other *Item) bool { return other.Selectors("cache") != nil })
		if it.Kind == cell.Var && !cached && slices.ContainsFunc(code, draws) {
			return fmt.Sprintf("%s gets other random numbers in every cell that uses it. For the same ones, draw from a seeded generator: rand.New(rand.NewPCG(1, 2)).", it.title())
		}
	}
	return ""
}
