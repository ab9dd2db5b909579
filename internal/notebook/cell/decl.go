package cell

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A Kind is a sort of declaration.
type Kind int

// The kinds. Init is func init, and GoNB's func init_NAME.
const (
	Func Kind = iota
	Method
	Init
	Var
	Const
	Type
)

// A Decl is one top-level declaration.
type Decl struct {
	Kind  Kind
	Names []string // what it declares; a method is "Type.Method"
	Text  string
	Doc   string // the comment lines just above it
	Line  int    // in its cell
	Err   string // its syntax error; if set, it has no Refs

	Refs     []Ref    // the names that it takes from outside itself
	Own      []Ref    // where it spells the names that it declares
	Selected []string // the names after its dots, and the methods of its interfaces
	Fields   []string // the fields of its struct types
	Effects  []Effect // where it may change a variable that is not its own

	// Yields names the type of a variable or of a function's first result, such as
	// "rand.Rand". For a variable with no type, it names the function that gives the value.
	Yields string

	Silent    bool // a function that returns nothing
	ByPointer bool // a method with a pointer receiver
	TakesFunc bool // a function with a function among its parameters
}

// A Ref is one use of a name.
type Ref struct {
	Name     string
	Selector string // in "math.Abs", the name is "math" and this is "Abs"
	// MaybeField marks a key in a literal of a named type, which only the type
	// can tell from a field.
	MaybeField bool

	// Offset and End are bytes of the declaration's text. End is after the selector, if there is one.
	Offset, End int
}

// LineAt returns the line of the cell on which a byte of the text stands.
func (d *Decl) LineAt(offset int) int { return d.Line + strings.Count(d.Text[:offset], "\n") }

// Covers reports whether a line of the cell belongs to the declaration.
func (d *Decl) Covers(line int) bool {
	return d.Line <= line && line <= d.Line+strings.Count(d.Text, "\n")
}

// Receiver returns a method's type and its own name.
func (d *Decl) Receiver() (typeName, method string) {
	typeName, method, _ = strings.Cut(d.Names[0], ".")
	return typeName, method
}

// Rewritten returns the text with the names that it declares or uses changed as rename says.
func (d *Decl) Rewritten(rename func(Ref) string) string {
	var edits []Edit
	for _, spot := range slices.Concat(d.Own, d.Refs) {
		edits = append(edits, Edit{spot.Offset, spot.Offset + len(spot.Name), rename(spot)})
	}
	return d.Edited(edits)
}

// An Edit replaces a range of a declaration's text.
type Edit struct {
	From, To int
	Text     string
}

// Edited returns the text with edits that do not overlap.
func (d *Decl) Edited(edits []Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	var text strings.Builder
	done := 0
	for _, e := range edits {
		text.WriteString(d.Text[done:e.From] + e.Text)
		done = e.To
	}
	return text.String() + d.Text[done:]
}

// Selectors returns each Y of the declaration's x.Y, for one x.
func (d *Decl) Selectors(name string) (all []string) {
	for _, ref := range d.Refs {
		if ref.Name == name && ref.Selector != "" {
			all = append(all, ref.Selector)
		}
	}
	return all
}

// Parts splits "var a, b = 1, 2", so that each name can be used or replaced by itself.
func (d *Decl) Parts() (parts []*Decl) {
	if d.Kind != Var || len(d.Names) < 2 || d.Err != "" {
		return []*Decl{d}
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", header+d.Text, parser.SkipObjectResolution) // it parsed before
	spec := file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec)
	if len(spec.Values) != 0 && len(spec.Values) != len(spec.Names) {
		return []*Decl{d}
	}
	text := func(node ast.Node) string { return d.Text[offsetOf(node.Pos()):offsetOf(node.End())] }
	for i, name := range spec.Names {
		part, line := "var "+name.Name, d.Line
		if spec.Type != nil {
			part += " " + text(spec.Type)
		}
		if spec.Values != nil {
			part, line = part+" = "+text(spec.Values[i]), d.LineAt(offsetOf(spec.Values[i].Pos()))
		}
		parts = append(parts, parseDecl(part, line))
	}
	return parts
}

func parseDecl(text string, line int) *Decl {
	d := &Decl{Text: text, Line: line}
	file, err := parser.ParseFile(token.NewFileSet(), "", header+text, 0)
	if err != nil || len(file.Decls) != 1 {
		d.Err = syntaxError(err, line)
		d.guessName()
		return d
	}
	d.readNames(file.Decls[0])
	d.readRefs(file)
	d.readEffects(file.Decls[0])
	return d
}

var declStart = regexp.MustCompile(`^\s*(func|var|const|type)\s*(?:\([^()]*?([\pL\w]+)(?:\[[^()]*\])?\s*\)\s*)?([\pL\w]+)`)

// guessName names a declaration that does not parse, so that its error goes to what uses it.
func (d *Decl) guessName() {
	match := declStart.FindStringSubmatch(d.Text)
	switch {
	case match == nil:
	case match[2] != "":
		d.Kind, d.Names = Method, []string{match[2] + "." + match[3]}
	default:
		d.Kind, d.Names = map[string]Kind{"var": Var, "const": Const, "type": Type}[match[1]], match[3:]
	}
}

func (d *Decl) readNames(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		name := decl.Name.Name
		if d.Silent = decl.Type.Results.NumFields() == 0; !d.Silent {
			d.Yields = head(decl.Type.Results.List[0].Type)
		}
		d.TakesFunc = slices.ContainsFunc(decl.Type.Params.List, func(f *ast.Field) bool { return is[*ast.FuncType](f.Type) })
		if decl.Recv.NumFields() > 0 {
			d.ByPointer = is[*ast.StarExpr](decl.Recv.List[0].Type)
			d.Kind, d.Names = Method, []string{firstName(decl.Recv.List[0].Type) + "." + name}
			return
		}
		if name == "init" || strings.HasPrefix(name, "init_") {
			d.Kind = Init
		}
		d.declare(decl.Name)
	case *ast.GenDecl:
		d.Kind = map[token.Token]Kind{token.VAR: Var, token.CONST: Const, token.TYPE: Type}[decl.Tok]
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				d.declare(spec.Names...)
				if d.Yields = head(spec.Type); spec.Type == nil && len(spec.Values) > 0 {
					d.Yields = head(spec.Values[0])
				}
			case *ast.TypeSpec:
				d.declare(spec.Name)
			}
		}
	}
}

func (d *Decl) declare(idents ...*ast.Ident) {
	for _, ident := range idents {
		if ident.Name != "_" {
			d.Names, d.Own = append(d.Names, ident.Name), append(d.Own, refAt(ident))
		}
	}
}

func firstName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}

func is[T ast.Node](node ast.Node) bool {
	_, is := node.(T)
	return is
}

// head returns the name that a type, a call or a literal starts with, such as "f" or "rand.New".
func head(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		if x, plain := e.X.(*ast.Ident); plain {
			return x.Name + "." + e.Sel.Name
		}
	case *ast.StarExpr:
		return head(e.X)
	case *ast.UnaryExpr:
		return head(e.X)
	case *ast.IndexExpr: // a generic function or type
		return head(e.X)
	case *ast.CallExpr:
		return head(e.Fun)
	case *ast.CompositeLit:
		return head(e.Type)
	}
	return ""
}

// offsetOf relies on the file being the first of its set, which starts at 1.
func offsetOf(pos token.Pos) int { return int(pos) - 1 - len(header) }

func refAt(ident *ast.Ident) Ref {
	return Ref{Name: ident.Name, Offset: offsetOf(ident.Pos()), End: offsetOf(ident.End())}
}

// readRefs uses the parser's own scoping, as goimports does. It is deprecated
// because it cannot tell a key from a field, which MaybeField allows for.
//
//nolint:staticcheck
func (d *Decl) readRefs(file *ast.File) {
	free := map[*ast.Ident]bool{}
	for _, ident := range file.Unresolved {
		free[ident] = true
	}
	selector, maybeField := map[ast.Expr]*ast.Ident{}, map[ast.Expr]bool{}
	for node := range ast.Preorder(file.Decls[0]) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			selector[n.X], d.Selected = n.Sel, append(d.Selected, n.Sel.Name)
		case *ast.InterfaceType:
			d.Selected = append(d.Selected, fieldNames(n.Methods)...)
		case *ast.StructType:
			d.Fields = append(d.Fields, fieldNames(n.Fields)...)
		case *ast.CompositeLit:
			keys, sure := namedKeys(n)
			for _, key := range keys {
				free[key], maybeField[key] = key.Obj == nil, !sure
			}
		case *ast.Ident:
			ref := refAt(n)
			if ref.MaybeField = maybeField[n]; selector[n] != nil {
				ref.Selector, ref.End = selector[n].Name, offsetOf(selector[n].End())
			}
			declares := slices.ContainsFunc(d.Own, func(own Ref) bool { return own.Offset == ref.Offset })
			if !declares && (free[n] || n.Obj != nil && n.Obj == file.Scope.Lookup(n.Name)) {
				d.Refs = append(d.Refs, ref)
			}
		}
	}
}

func fieldNames(list *ast.FieldList) (names []string) {
	for _, field := range list.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// namedKeys returns the literal's keys that are plain names, and whether they are surely not fields.
func namedKeys(literal *ast.CompositeLit) (keys []*ast.Ident, sure bool) {
	switch literal.Type.(type) {
	case *ast.SelectorExpr, *ast.StructType:
		return nil, false
	case *ast.MapType, *ast.ArrayType:
		sure = true
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok {
				keys = append(keys, key)
			}
		}
	}
	return keys, sure
}
