package cell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// outline writes each declaration as "names@line", with "!" if it is broken.
func outline(c *Cell) string {
	var parts []string
	for _, d := range c.Decls {
		part := fmt.Sprintf("%s@%d", strings.Join(d.Names, ","), d.Line)
		if d.Err != "" {
			part += "!"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestDeclarations(t *testing.T) {
	for source, want := range map[string]string{
		"func f() {}\n%%\nfunc broken(":                                "f@1",
		"package main\r\n!ls \\\r\n -l\r\n%env A 1\r\nvar a, b = 1, 2": "a,b@5",
		"var (\n\ta = 1\n\tb = 2\n)":                                   "a@2 b@3",
		"const (\n\ta = iota\n\tb\n)\nconst (c = 1; d = 2)":            "a,b@1 c@5 d@5",
		"type T[E any] []E\nfunc (t *T[E]) M() {}\nfunc main() {}":     "T@1 T.M@2",
		"func f() {\n\tif {\n}\n/*\nfunc no() {}\n*/\nfunc g() {}":     "f@1! g@7",
		"func (p *P) M() { ) }\nvar v = 1":                             "P.M@1! v@2",
		"func f() {}\nimport \"os\"\nfunc g() {}":                      "f@1 g@3",
		"x := 1\nfunc f() {}\nf()\nsome prose\nvar v = 1\nfor {\n}":    "f@2 v@5",
		"func f() {}\nf()":    "f@1",
		"%%bash\nfunc f() {}": "",
	} {
		if got := outline(Parse(source)); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestMainAndImports(t *testing.T) {
	c := Parse("import m \"math\"\n//gonb:%%\nf(m.Pi)")
	if !slices.Equal(c.Imports, []Import{{"m", "math"}}) || c.Main.Text != "func main() {\nf(m.Pi)\n}" || c.Main.Line != 2 {
		t.Errorf("imports %v, main %+v", c.Imports, c.Main)
	}
	if got := Parse("\n\nfunc f() { x := }").Decls[0].Err; !strings.HasPrefix(got, "line 3: syntax error") {
		t.Errorf("error %q", got)
	}
}

func TestRefsRespectScope(t *testing.T) {
	d := Parse("func f(a T) { b := a.x; f(g(b, math.Pi, map[K]V{k: 1}, pkg.S{s: 2}, `g`)) }").Decls[0]
	var got []string
	for _, ref := range d.Refs {
		got = append(got, d.Text[ref.Offset:ref.End])
	}
	if want := strings.Fields("T f g math.Pi K V k pkg.S"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("import . \"math\"\nvar (a, _ = 1, 2)\nfunc (t T[E]) M() { _ = T{a: b} }\n%exec f\n%%\nf()")
	f.Add("func f( {\nconst (a = iota; b)\n//line x:9\ntype T struct{ a int }")
	f.Fuzz(func(t *testing.T, source string) {
		for _, d := range Parse(source).Decls {
			for _, ref := range slices.Concat(d.Own, d.Refs) {
				if !strings.HasPrefix(d.Text[ref.Offset:ref.End], ref.Name) {
					t.Errorf("%+v is not at its place in %q", ref, d.Text)
				}
			}
		}
	})
}
