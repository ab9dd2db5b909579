package cell

import (
	"go/token"
	"slices"
	"strings"
)

// Cursor is spliced into a draft where its writer is typing. It makes an identifier
// of nothing, and of the start of one.
const Cursor = "NovikoffCursor"

// Draft reads a cell that is being typed, for completion and help, with [Cursor] at
// the given byte. It closes what is still open, and returns nil if the cursor is then
// in nothing that parses.
func Draft(source string, cursor int) *Cell {
	before, after := source[:cursor]+Cursor, source[cursor:]
	_, below, _ := strings.Cut(after, "\n")
	open := closers(before[strings.LastIndex(before, "\n")+1:])
	for _, text := range []string{
		before + after,
		before + open + "\n" + below,
		before + open + " {}\n" + below, // in the head of an if, a for or a func
		before + closers(before),
		before + open + " {}" + closers(before+open),
	} {
		for _, c := range []*Cell{Parse(text), Parse("%%\n" + text)} {
			if c.Main != nil && c.Main.Err != "" {
				c.Main, c.implied = nil, false
			}
			c.Decls = slices.DeleteFunc(c.Decls, func(d *Decl) bool { return d.Err != "" })
			if slices.ContainsFunc(append(slices.Clip(c.Decls), c.Main), func(d *Decl) bool { return d != nil && strings.Contains(d.Text, Cursor) }) {
				return c
			}
		}
	}
	return nil
}

// closers returns the brackets that would close those that text leaves open.
func closers(text string) (open string) {
	for _, l := range slices.Concat(statements(text)...) {
		switch l.token {
		case token.LPAREN, token.LBRACE, token.LBRACK:
			open = map[token.Token]string{token.LPAREN: ")", token.LBRACE: "}", token.LBRACK: "]"}[l.token] + open
		case token.RPAREN, token.RBRACE, token.RBRACK:
			open = strings.TrimPrefix(open, l.token.String())
		}
	}
	return open
}
