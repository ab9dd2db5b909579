package cell

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Empty returns the Main of a cell that runs nothing.
func Empty() *Decl { return parseMain("", 1) }

// BodyStart returns where the statements of a Main start in its text.
func (d *Decl) BodyStart() int { return strings.Index(d.Text, "{") + 1 }

// WroteMain reports whether the cell has a func main of its own, in place of %%.
func (c *Cell) WroteMain() bool { return c.Main != nil && !c.implied }

// Statements returns each statement of a Main as a function of its own.
func (d *Decl) Statements() (all []*Decl) {
	body := strings.TrimSuffix(d.Text[d.BodyStart():], "}")
	for _, s := range parseBody(body) {
		all = append(all, parseMain(body[s.Pos()-bodyBase:s.End()-bodyBase], 1))
	}
	return all
}

// Locals returns the variables that the statements below %% declare.
func (c *Cell) Locals() (names []string) {
	if !c.implied {
		return nil
	}
	for _, statement := range parseBody(c.body()) {
		if assign, ok := statement.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
			for _, target := range assign.Lhs {
				names = append(names, firstName(target))
			}
		} else if decl, ok := statement.(*ast.DeclStmt); ok {
			local := &Decl{}
			local.readNames(decl.Decl)
			names = append(names, local.Names...)
		}
	}
	return names
}

// A Last is the expression in which the part below %% ends.
type Last struct {
	From, To int  // in Main's text
	Hidden   bool // a semicolon follows it
	IsCall   bool // and no conversion
	// Func is the function that it calls by a plain name, unless that is a local variable.
	Func string
	// Member is the Y of a call x.Y(), and Root the first name of x.
	Member, Root string
}

// Last returns nil unless the cell ends in an expression.
func (c *Cell) Last() *Last {
	if !c.implied {
		return nil
	}
	all := parseBody(c.body())
	if len(all) == 0 || !is[*ast.ExprStmt](all[len(all)-1]) {
		return nil
	}
	expr := all[len(all)-1].(*ast.ExprStmt).X
	offset := func(pos token.Pos) int { return len(mainOpening) + int(pos-bodyBase) }
	l := &Last{From: offset(expr.Pos()), To: offset(expr.End())}
	l.Hidden = strings.HasPrefix(strings.TrimSpace(c.Main.Text[l.To:]), ";")
	call, isCall := ast.Unparen(expr).(*ast.CallExpr)
	if l.IsCall = isCall && !is[*ast.ArrayType](call.Fun) && !is[*ast.MapType](call.Fun); !l.IsCall {
		return l
	}
	if member, ok := call.Fun.(*ast.SelectorExpr); ok {
		l.Member, l.Root = member.Sel.Name, firstName(member)
	} else if name, ok := call.Fun.(*ast.Ident); ok && slices.ContainsFunc(c.Main.Refs, func(ref Ref) bool { return ref.Offset == offset(name.Pos()) }) {
		l.Func = name.Name
	}
	return l
}

var notCode = regexp.MustCompile(`(?s)'(?:\\.|[^'\\\n])'|\bf"[^"\n]*"|"(?:\\.|[^"\\\n])*"|` + "`[^`]*`" + `|//[^\n]*|/\*.*?\*/`)

// Blanked returns text, which need not be valid Go, with spaces for its comments and for
// what its strings hold. Every other byte keeps its place, and a Python f-string stays whole.
func Blanked(text string) string {
	return notCode.ReplaceAllStringFunc(text, func(found string) string {
		blank := []byte(found)
		for i, b := range blank {
			isQuote := found[0] != '/' && (i == 0 || i == len(blank)-1)
			if b != '\n' && !isQuote && found[0] != '\'' && found[0] != 'f' {
				blank[i] = ' '
			}
		}
		return string(blank)
	})
}
