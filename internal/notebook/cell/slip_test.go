package cell

import (
	"fmt"
	"strings"
	"testing"
)

func TestSlips(t *testing.T) {
	for source, want := range map[string]string{
		"%%\nf()\n%%\ng()":                    "line 3: a cell has only one %% line",
		"%%\nf()\n%main\ng()":                 "line 3: a cell has only one %% line",
		"x := 3\n%%\nf(x)":                    "line 1: this is a statement, and only declarations",
		"func f() {}\n\nf()\n%%\nf()":         "line 3: this is a statement",
		"for i := 0; i < 3; i++ {\n}":         "line 1: this is a statement, and statements go below",
		"x = 3\nx":                            "or write var x = …",
		"f()\ng()":                            "line 1: this is a statement",
		`%% fmt.Println("hi")`:                "line 1: %% must stand alone",
		"%% x := 1\nf(x)":                     "line 1: %% must stand alone",
		"%%fmt.Println(1)":                    "line 1: %% must stand alone",
		"%% w":                                "line 1: %% must stand alone",
		"  %%\nf()":                           "line 1: %% must be at the very start",
		"\n%%bash\nls":                        "line 2: %%bash works only on the first line",
		"# don't\n%%\nf()":                    "line 1: a comment in Go starts with //",
		"%%\nf() # why":                       "line 2: a comment in Go starts with //",
		"func f() {\n\t# why\n}":              "line 2: a comment in Go starts with //",
		"%%\nf()\nfunc f() {}":                "line 3: a func cannot be declared below %%; move func f",
		"%%\nfunc (p *P) M() {}":              "line 2: a method cannot be declared below %%",
		"%%\nimport \"os\"":                   "line 2: an import cannot stand below %%",
		"import numpy as np":                  "line 1: this notebook runs Go",
		"def f(x):\n  return x":               "line 1: this notebook runs Go, not Python",
		"%%\nfor {\n":                         "line 2: syntax error: a { is never closed",
		"func f() {\n\tg()}\n\th()\n}":        "line 4: this stands outside any func",
		"func f()\n{\n}":                      "syntax error",
		"func f() {\n\tif x }\n\ty := 1\n}\n": "line 2: syntax error",
	} {
		slip := Parse(source).Slip
		if slip == nil {
			t.Errorf("%q has no slip", source)
		} else if got := fmt.Sprintf("line %d: %s", slip.Line, slip.Advice); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestWhatGoNBRunsIsNoSlip(t *testing.T) {
	for _, source := range []string{
		"", "// a note", "% ", "! ", "%% --who=(me) -n 3", "%% a.csv \"x (y)\"\nf()", "%% // why (not)\nf()", "%main\nf()",
		"%%\nf(\"# no\", '#') // # no", "%%\nfunc() {}()", "%%bash\n# fine\n%%\n%%", "!echo \\\n# more", "%exec f -v",
		"package main\nimport \"fmt\"\nfunc main() { fmt.Println() }", "1 + 2", "func f() int { return 1 }\nf() // so",
	} {
		if slip := Parse(source).Slip; slip != nil {
			t.Errorf("%q: %v", source, slip.Advice)
		}
	}
}
