package cell

import (
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Slip is a mistake in the form of a cell, which needs no compiler to find.
type Slip struct {
	Line   int
	Advice string // one line that says what to do
}

// slip keeps the cell's first slip.
func (c *Cell) slip(line int, format string, args ...any) {
	if c.Slip == nil || line < c.Slip.Line {
		c.Slip = &Slip{line, fmt.Sprintf(format, args...)}
	}
}

var (
	quoted        = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	looksLikeCode = regexp.MustCompile(`[({]|:=|\s[-+*/=]\s`)
)

// readArgs takes what follows %% on its line. GoNB passes it to the program as
// arguments, so code that is written there would silently not run.
func (c *Cell) readArgs(rest string, line int, nothingBelow bool) {
	c.Args = strings.TrimSpace(rest)
	switch {
	case c.Args == "":
	case strings.HasPrefix(c.Args, "//"):
		c.Args = ""
	case otherLanguage.MatchString("%%" + rest):
		c.slip(line, "%%%%%s works only on the first line of a cell", strings.Fields(rest)[0])
	case c.Args[0] == '#':
		c.slip(line, hashComment)
	case rest[0] != ' ' && rest[0] != '\t',
		c.Args[0] != '-' && (nothingBelow || looksLikeCode.MatchString(quoted.ReplaceAllString(c.Args, ""))):
		c.slip(line, "%%%% must stand alone on its line; move the code after it to the next line")
	}
}

const hashComment = "a comment in Go starts with //, not with #; for a heading or text, make this a Markdown cell"

type lexeme struct {
	token        token.Token
	text         string
	offset, line int
}

// statements cuts text into its outermost statements and declarations.
func statements(text string) (all [][]lexeme) {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(text), nil, 0)
	for depth, ended := 0, true; ; {
		pos, tok, literal := tokens.Scan()
		switch tok {
		case token.EOF:
			return all
		case token.LPAREN, token.LBRACE, token.LBRACK:
			depth++
		case token.RPAREN, token.RBRACE, token.RBRACK:
			depth = max(depth-1, 0)
		case token.SEMICOLON:
			if ended = depth == 0; ended {
				continue
			}
		}
		if ended {
			all, ended = append(all, nil), false
		}
		at := file.PositionFor(pos, false)
		all[len(all)-1] = append(all[len(all)-1], lexeme{tok, literal, at.Offset, at.Line})
	}
}

// startsWith reports whether the first tokens are the ones given.
func startsWith(s []lexeme, tokens ...token.Token) bool {
	return len(s) >= len(tokens) && slices.EqualFunc(s[:len(tokens)], tokens, func(l lexeme, t token.Token) bool { return l.token == t })
}

// findPython finds habits from Python's notebooks, in text that starts on the given line.
func (c *Cell) findPython(all [][]lexeme, line int) {
	for _, s := range all {
		if startsWith(s, token.IDENT, token.IDENT, token.LPAREN) && s[0].text == "def" {
			c.slip(line+s[0].line-1, "this notebook runs Go, not Python; a function is written func %s(x float64) float64 { … }", s[1].text)
		}
		if startsWith(s, token.IMPORT, token.IDENT) && !startsWith(s[2:], token.STRING) {
			c.slip(line+s[0].line-1, "this notebook runs Go, and a cell needs no import for the library or Go's own packages; delete this line")
		}
		for i, l := range s {
			startsLine := i == 0 || s[i-1].line < l.line
			if l.token == token.ILLEGAL && l.text == "#" {
				c.slip(line+l.line-1, hashComment)
			} else if startsLine && startsWith(s[i:], token.REM, token.REM) {
				c.slip(line+l.line-1, "%%%% must be at the very start of its line; delete the spaces before it")
			}
		}
	}
}

// findSlipAbove examines the part above %%, which does not parse.
func (c *Cell) findSlipAbove(top string, hasMain bool) {
	all := statements(top)
	c.findPython(all, 1)
	at := slices.IndexFunc(all, func(s []lexeme) bool {
		return slices.Contains(c.Stray, s[0].line) && !slices.Contains(declKeywords, s[0].token)
	})
	// After a syntax error, the rest of a declaration may look like statements.
	if c.Slip != nil || at < 0 || slices.ContainsFunc(c.Decls, func(d *Decl) bool { return d.Err != "" && d.Line < all[at][0].line }) {
		return
	}
	s := all[at]
	if end := slices.IndexFunc(all, closesTooMuch); end >= 0 {
		c.slip(all[end][0].line, "this stands outside any func; a } here or above is one too many")
		return
	}
	advice := "this is a statement, and statements go below a %% line; put a line with only %% above it"
	if hasMain {
		advice = "this is a statement, and only declarations (func, var, const, type, import) go above %%; move it below the %% line"
	}
	if startsWith(s, token.IDENT, token.DEFINE) || startsWith(s, token.IDENT, token.ASSIGN) {
		advice += ", or write var " + s[0].text + " = … to keep the name for later cells"
	}
	c.slip(s[0].line, "%s", advice)
}

func closesTooMuch(s []lexeme) bool { return s[0].token == token.RBRACE }

var declKeywords = []token.Token{token.FUNC, token.VAR, token.CONST, token.TYPE, token.IMPORT}

// findSlipBelow examines the part below %%.
func (c *Cell) findSlipBelow() {
	if c.Main.Err == "" {
		return
	}
	all := statements(c.body())
	c.findPython(all, c.Main.Line)
	for _, s := range all {
		line := c.Main.Line + s[0].line - 1
		receiverEnd := slices.IndexFunc(s, func(l lexeme) bool { return l.token == token.RPAREN })
		switch {
		case startsWith(s, token.FUNC, token.IDENT):
			c.slip(line, "a func cannot be declared below %%%%; move func %s above the %%%% line", s[1].text)
		case startsWith(s, token.FUNC, token.LPAREN) && startsWith(s[receiverEnd+1:], token.IDENT, token.LPAREN):
			c.slip(line, "a method cannot be declared below %%%%; move this func, and its type, above the %%%% line")
		case startsWith(s, token.IMPORT):
			c.slip(line, "an import cannot stand below %%%%; move it above the %%%% line")
		}
	}
}

// body returns the statements of a Main that is implied.
func (c *Cell) body() string { return c.Main.Text[len(mainOpening) : len(c.Main.Text)-len("\n}")] }

var errorLine = regexp.MustCompile(`(?s)^line (\d+): (.*)`)

// Slip returns the syntax error of a declaration that has one.
func (d *Decl) Slip() Slip {
	match := errorLine.FindStringSubmatch(d.Err)
	line, _ := strconv.Atoi(match[1])
	if strings.Contains(match[2], "'}', found 'EOF'") {
		match[2] = "syntax error: a { is never closed; add the missing }"
	}
	return Slip{line, match[2]}
}

// findSyntaxError makes the parser's first complaint the slip, if no better one was found.
func (c *Cell) findSyntaxError() {
	for _, d := range append(slices.Clone(c.Decls), c.Main) {
		if c.Slip == nil && d != nil && d.Err != "" {
			c.slip(min(d.Slip().Line, 1+strings.Count(strings.TrimRight(c.Source, "\n"), "\n")), "%s", d.Slip().Advice)
		}
	}
	if c.Slip == nil && c.Stray != nil {
		c.slip(c.Stray[0], "syntax error: expected a declaration")
	}
}
