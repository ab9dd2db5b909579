package cell

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Cell is what a code cell declares, and what it runs.
type Cell struct {
	Source   string // with \n at the end of each line
	Imports  []Import
	Decls    []*Decl
	Commands []Command // the lines that start with % or !, but for those that start Main

	// Main is the part after %%, or a last expression if there is no %%, or func
	// main. It is nil if the cell runs nothing.
	Main *Decl
	Args string // what follows %%, which the program gets as its arguments

	// Slip is why a kernel refuses the whole cell, or nil. The declarations that
	// the slip leaves whole are still in Decls.
	Slip *Slip
	// Stray lists the lines that start something above %% that is no declaration.
	Stray []int

	implied bool // Main was not written as func main
}

// An Import is one imported package. Name is "" unless the cell gives one.
type Import struct{ Name, Path string }

// A Command is a line that starts with % or !, joined to those that continue it.
// One such as %%bash, which makes the rest of the cell its input, has all of the cell.
type Command string

// Name returns the first word, such as "%rm" or "!ls".
func (c Command) Name() string { return strings.Fields(string(c))[0] }

// Args returns the other words.
func (c Command) Args() []string { return strings.Fields(string(c))[1:] }

// Parse reads a cell. A syntax error spoils only the declaration that has it.
func Parse(source string) *Cell {
	c := &Cell{Source: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\ufeff"))}
	top, main := c.split()
	if !c.add(top, 1) {
		if above, last, found := cutLastExpression(top); found && main == nil && c.add(above, 1) && c.Main == nil {
			main = parseMain(last, 1+strings.Count(above, "\n"))
		} else {
			c.Imports, c.Decls = nil, nil
			c.addPieces(top)
			c.findSlipAbove(top, main != nil)
		}
	}
	if main != nil {
		c.Main, c.implied = main, true
		c.findSlipBelow()
	}
	lines := strings.Split(c.Source, "\n")
	for _, d := range c.Decls {
		for i := d.Line - 2; i >= 0 && i < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[i]), "//"); i-- {
			d.Doc = strings.TrimSpace(lines[i]) + "\n" + d.Doc
		}
	}
	c.findSyntaxError()
	return c
}

// HasGo reports whether there is anything to compile.
func (c *Cell) HasGo() bool {
	return c.Main != nil || len(c.Decls)+len(c.Imports) > 0 || c.Has("%test")
}

// Has reports whether the cell has the command of that name.
func (c *Cell) Has(name string) bool {
	return slices.ContainsFunc(c.Commands, func(command Command) bool { return command.Name() == name })
}

var (
	otherLanguage = regexp.MustCompile(`^%%(writefile|script|bash|sh|gx)(\s|$)`)
	startsMain    = regexp.MustCompile(`^(%%|%main\b)`)
	packageClause = regexp.MustCompile(`^package\s`)
	// GoNB allows a space between the sign and the command.
	commandSign = regexp.MustCompile(`^([%!])\s*`)
)

// escape may stand before % and !, so that an editor takes the line for Go.
const escape = "//gonb:"

// split blanks the lines that are not Go, and separates the part after %%.
func (c *Cell) split() (top string, main *Decl) {
	if whole := strings.TrimPrefix(c.Source, escape); otherLanguage.MatchString(whole) {
		c.Commands = []Command{Command(whole)}
		return "", nil
	}
	lines := strings.Split(c.Source, "\n")
	mainAt := -1
	for i := range lines {
		line := strings.TrimPrefix(lines[i], escape)
		if packageClause.MatchString(line) {
			lines[i] = ""
		}
		if len(line) < 2 || !commandSign.MatchString(line) {
			continue
		}
		lines[i] = ""
		for next := i + 1; strings.HasSuffix(line, `\`) && next < len(lines); next++ {
			line, lines[next] = line[:len(line)-1]+" "+strings.TrimPrefix(lines[next], escape), ""
		}
		switch command := Command(commandSign.ReplaceAllString(line, "$1")); {
		case len(strings.TrimSpace(string(command))) == 1:
		case startsMain.MatchString(string(command)) && mainAt >= 0:
			c.slip(i+1, "a cell has only one %%%% line, and line %d is one already; delete this one, or move what follows it to a new cell", mainAt+1)
		case startsMain.MatchString(string(command)):
			mainAt = i
			c.readArgs(startsMain.ReplaceAllString(string(command), ""), i+1, strings.TrimSpace(strings.Join(lines[i:], "")) == "")
		case command.Name() == "%exec" && len(command.Args()) > 0:
			main = parseMain(command.Args()[0]+"();", i+1)
			_, c.Args, _ = strings.Cut(string(command)[len("%exec"):], command.Args()[0])
		default:
			c.Commands = append(c.Commands, command)
		}
	}
	if mainAt < 0 {
		return strings.Join(lines, "\n"), main
	}
	return strings.Join(lines[:mainAt], "\n"), parseMain(strings.Join(lines[mainAt:], "\n"), mainAt+1)
}

// cutLastExpression splits text before its last statement, if that is an expression.
func cutLastExpression(text string) (above, last string, found bool) {
	all := statements(text)
	if len(all) == 0 {
		return "", "", false
	}
	at := all[len(all)-1][0].offset
	body := parseBody(text[at:])
	if len(body) == 1 {
		_, found = body[0].(*ast.ExprStmt)
	}
	return text[:at], text[at:], found
}

const mainOpening = "func main() {"

func parseMain(body string, line int) *Decl {
	return parseDecl(mainOpening+body+"\n}", line)
}

// parseBody returns the statements of text, or nil if it does not parse. Their
// positions count from bodyBase.
func parseBody(text string) []ast.Stmt {
	file, err := parser.ParseFile(token.NewFileSet(), "", header+mainOpening+text+"\n}", parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	return file.Decls[0].(*ast.FuncDecl).Body.List
}

const bodyBase = token.Pos(1 + len(header+mainOpening))

// header makes a file of declarations, without moving any to another line.
const header = "package main;"

// add takes in the declarations of text, which starts on the given line of the
// cell, and reports whether it could be parsed.
func (c *Cell) add(text string, line int) bool {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", header+text, parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	for _, spec := range file.Imports {
		imported := Import{}
		imported.Path, _ = strconv.Unquote(spec.Path.Value)
		if spec.Name != nil {
			imported.Name = spec.Name.Name
		}
		c.Imports = append(c.Imports, imported)
	}
	keep := func(keyword string, node ast.Node) {
		from, to := files.PositionFor(node.Pos(), false), files.PositionFor(node.End(), false)
		c.keep(parseDecl(keyword+(header + text)[from.Offset:to.Offset], line+from.Line-1))
	}
	for _, decl := range file.Decls {
		group, isGroup := decl.(*ast.GenDecl)
		switch {
		case !isGroup || group.Tok == token.CONST && dependsOnOrder(group):
			keep("", decl)
		case group.Tok != token.IMPORT:
			for _, spec := range group.Specs {
				keep(group.Tok.String()+" ", spec)
			}
		}
	}
	return true
}

func (c *Cell) keep(d *Decl) {
	if d.Kind == Func && slices.Equal(d.Names, []string{"main"}) {
		c.Main = d
	} else {
		c.Decls = append(c.Decls, d)
	}
}

// dependsOnOrder reports whether a block of constants uses iota or repeats a value.
func dependsOnOrder(block *ast.GenDecl) (depends bool) {
	for node := range ast.Preorder(block) {
		switch n := node.(type) {
		case *ast.ValueSpec:
			depends = depends || n.Values == nil
		case *ast.Ident:
			depends = depends || n.Name == "iota"
		}
	}
	return depends
}

// addPieces salvages a cell that does not parse. It cuts the text before each
// declaration's keyword that starts a line, outside comments and strings.
func (c *Cell) addPieces(text string) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(text), nil, 0)
	from := token.Position{Line: 1}
	for {
		pos, tok, _ := tokens.Scan()
		at := file.PositionFor(pos, false)
		if tok != token.EOF && (!slices.Contains(declKeywords, tok) || at.Column > 1) {
			continue
		}
		if piece := text[from.Offset:at.Offset]; !c.add(piece, from.Line) {
			c.addAmongStrays(piece, from.Line)
		}
		if from = at; tok == token.EOF {
			return
		}
	}
}

// addAmongStrays takes in a piece that does not parse, so that a statement beside
// a declaration does not spoil it.
func (c *Cell) addAmongStrays(piece string, line int) {
	all := statements(piece)
	if all == nil {
		c.keep(parseDecl(piece, line))
	}
	for i, s := range all {
		rest, at := piece[s[0].offset:], line+s[0].line-1
		text := rest
		if i+1 < len(all) {
			text = piece[s[0].offset:all[i+1][0].offset]
		}
		if !slices.Contains(declKeywords, s[0].token) {
			c.Stray = append(c.Stray, at)
		} else if len(all) > i+1 && all[i+1][0].token == token.LBRACE || !c.add(text, at) {
			c.keep(parseDecl(rest, at))
			return
		}
	}
}

// syntaxError words the parser's first error, for text that starts on the given line.
func syntaxError(err error, line int) string {
	if list, ok := err.(scanner.ErrorList); ok && len(list) > 0 {
		return fmt.Sprintf("line %d: syntax error: %s", line+list[0].Pos.Line-1, list[0].Msg)
	}
	return fmt.Sprintf("line %d: syntax error: %v", line, err)
}
