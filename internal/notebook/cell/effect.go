package cell

import (
	"go/ast"
	"go/token"
	"slices"
)

// Receiver stands for a method's receiver, where a parameter's index is expected.
const Receiver = -1

// An Effect is a place where a declaration may change a variable outside itself.
// Without types, only the other declarations can tell whether a call does.
type Effect struct {
	Name  string // the variable; "" for what a parameter refers to
	Param int    // that parameter's index

	// Call is what the variable is handed to: a function such as "f" or "sort.Ints", or
	// a method. It is "" if the variable, or a part of it, is plainly set.
	Call      string
	Arg       int  // as which argument, or Receiver
	Statement bool // the call's results are not used
}

func (d *Decl) readEffects(decl ast.Decl) {
	note := func(target ast.Expr, whole bool, e Effect) {
		if d.trace(decl, target, whole, &e) {
			d.Effects = append(d.Effects, e)
		}
	}
	statements := map[ast.Expr]bool{}
	for node := range ast.Preorder(decl) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				note(target, true, Effect{})
			}
		case *ast.RangeStmt:
			note(n.Key, true, Effect{})
			note(n.Value, true, Effect{})
		case *ast.IncDecStmt:
			note(n.X, true, Effect{})
		case *ast.SendStmt:
			note(n.Chan, false, Effect{})
		case *ast.UnaryExpr:
			if n.Op == token.AND || n.Op == token.ARROW {
				note(n.X, n.Op == token.AND, Effect{})
			}
		case *ast.ExprStmt:
			statements[n.X] = true
		case *ast.CallExpr:
			if method, ok := n.Fun.(*ast.SelectorExpr); ok {
				note(method.X, false, Effect{Call: method.Sel.Name, Arg: Receiver, Statement: statements[n]})
			} else if len(n.Args) == 0 { // a variable that is called with nothing is a generator
				note(n.Fun, false, Effect{})
			}
			for i, arg := range n.Args {
				if call := callee(n.Fun); call != "" {
					note(arg, false, Effect{Call: call, Arg: i, Statement: statements[n]})
				}
			}
		}
	}
}

// callee names a function, or a method as ".Name" where its receiver is no plain name.
func callee(function ast.Expr) string {
	if method, ok := function.(*ast.SelectorExpr); ok && !is[*ast.Ident](method.X) {
		return "." + method.Sel.Name
	}
	return head(function)
}

// trace finds the variable or parameter that target is a part of. If replaced is set,
// target gets a new value, which for a whole local variable changes nothing outside.
//
//nolint:staticcheck // the parser's scoping; see readRefs
func (d *Decl) trace(decl ast.Decl, target ast.Expr, replaced bool, e *Effect) (found bool) {
	switch t := target.(type) {
	case *ast.ParenExpr:
		return d.trace(decl, t.X, replaced, e)
	case *ast.IndexExpr:
		return d.trace(decl, t.X, false, e)
	case *ast.SliceExpr:
		return d.trace(decl, t.X, false, e)
	case *ast.SelectorExpr:
		return d.trace(decl, t.X, false, e)
	case *ast.StarExpr:
		return d.trace(decl, t.X, false, e)
	case *ast.UnaryExpr:
		return t.Op == token.RANGE && d.trace(decl, t.X, false, e)
	case *ast.Ident:
		if slices.ContainsFunc(d.Refs, func(ref Ref) bool { return ref.Offset == offsetOf(t.Pos()) }) {
			e.Name = t.Name
			return true
		}
		if replaced || t.Obj == nil {
			return false
		}
		// After "row := xs[0]" or "range xs", a part of row is a part of xs.
		if from, ok := t.Obj.Decl.(*ast.AssignStmt); ok && from.End() <= t.Pos() {
			i := slices.IndexFunc(from.Lhs, func(left ast.Expr) bool { return head(left) == t.Name })
			return d.trace(decl, from.Rhs[min(i, len(from.Rhs)-1)], false, e)
		}
		e.Param, found = parameterIndex(decl, t.Obj.Decl, t.Name)
	}
	return found
}

func parameterIndex(decl ast.Decl, declaredBy any, name string) (index int, found bool) {
	function, ok := decl.(*ast.FuncDecl)
	if !ok {
		return 0, false
	}
	if function.Recv.NumFields() > 0 && function.Recv.List[0] == declaredBy {
		return Receiver, true
	}
	if field, ok := declaredBy.(*ast.Field); ok && slices.Contains(function.Type.Params.List, field) {
		return slices.Index(fieldNames(function.Type.Params), name), true
	}
	return 0, false
}
