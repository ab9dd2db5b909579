package notebook_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

func TestWhatGradingRefusesIsNotRun(t *testing.T) {
	const (
		ban    = "// novikoff:without perceptron math.Ldexp\n"
		checks = "\n%%\ncheck.Score(score)"
		banned = "{ return perceptron.Plane{}.Score(nil) }\n"
		right  = "func score() float64 { return 1 }\n"
		shape  = "type shape struct{ helper int }\nfunc (shape) Plot() float64 " + banned
	)
	catalog := cell.NewCatalog(func() []*cell.Package {
		return []*cell.Package{
			{Name: "math", Path: "math", Names: func() []string { return []string{"Ldexp", "Sqrt"} }},
			{Name: "unsafe", Path: "unsafe"}, {Name: "more", Path: cell.Module + "/notebooks/check/more"},
		}
	})
	for name, c := range map[string]struct {
		cells []string
		says  string // of the last cell; "" if it may run
	}{
		"a banned package":              {[]string{ban + "func score() float64 " + banned + checks}, "line 2: score uses perceptron.Plane. This exercise is to be done without perceptron."},
		"in the test's cell":            {[]string{ban + "func score() float64 " + banned, checks}, "✗ score will be refused"},
		"in a further check":            {[]string{ban + "func score() float64 " + banned, "%%\nmore.Score(score)"}, "without perceptron"},
		"in a plain test":               {[]string{ban + "func score() float64 " + banned, "func main() { if score() != 1 { panic(0) } }"}, "without perceptron"},
		"in a wrapper":                  {[]string{ban + "func score() float64 " + banned, "%%\ncheck.Score(func() float64 { return score() })"}, "without perceptron"},
		"in a given check":              {[]string{"func try(f any) { check.Score(f) }", ban + "func other() {}\nfunc score() float64 " + banned + "%%\ntry(score)"}, "without perceptron"},
		"in a helper":                   {[]string{"func helper() float64 " + banned, ban + "func score() float64 { return helper() }" + checks}, "helper uses perceptron.Plane"},
		"in a method":                   {[]string{shape, ban + "func score() float64 { return shape{}.Plot() }" + checks}, "shape.Plot uses"},
		"in an init function":           {[]string{"var k float64\nfunc init_k() { k = math.Ldexp(1, 1) }", ban + "func score() float64 { return k }" + checks}, "without math.Ldexp"},
		"by the test's copy of the ban": {[]string{"func score() float64 " + banned, "%%\n" + ban + "check.Score(score)"}, "without perceptron"},
		"in a copy":                     {[]string{ban + right, "func score() float64 " + banned + checks}, "without perceptron"},
		"by an alias":                   {[]string{`import m "math"`, ban + "func score() float64 { return m.Ldexp(1, 1) }" + checks}, "uses math.Ldexp"},
		"by a dot":                      {[]string{`import . "math"`, ban + "func score() float64 { return Ldexp(1, 1) }" + checks}, "uses math.Ldexp"},
		"unsafe, with no ban":           {[]string{ban + right, "func gate() int { return int(unsafe.Sizeof(0)) }\n%%\ncheck.Gate(gate)"}, "package unsafe"},
		"a check in an answer":          {[]string{ban + "func score() any { return more.Answer }" + checks}, cell.NoChecks},
		"another module":                {[]string{`import "example.com/x"`, ban + "func score() float64 { return x.Y }" + checks}, "example.com/x is not available"},

		"an allowed name":     {[]string{ban + "func score() float64 { return math.Sqrt(given.N) }" + checks}, ""},
		"a corrected answer":  {[]string{ban + "func score() float64 " + banned + checks, ban + right + checks}, ""},
		"an unused method":    {[]string{shape, ban + "func score() float64 { _ = shape{}; return 1 }" + checks + "\nshape{}.Plot()"}, ""},
		"a field's namesake":  {[]string{shape + "func helper() float64 " + banned, ban + "func score() int { return shape{helper: 1}.helper }" + checks}, ""},
		"an experiment":       {[]string{ban + right + "func plot() float64 " + banned + checks + "\nplot()\nperceptron.Train(nil)"}, ""},
		"a later experiment":  {[]string{ban + right + "func plot() float64 " + banned, "%%\nplot()"}, ""},
		"a given helper":      {[]string{"// novikoff:given\nfunc helper() float64 " + banned, ban + "func score() float64 { return helper() }" + checks}, ""},
		"a given judge":       {[]string{"func judge() error { return check.Diagnosis{} }", ban + right + "%%\ncheck.Exercise[F]{Judge: judge}.Check(score)"}, ""},
		"another answer":      {[]string{ban + right, "func gate() float64 " + banned + "%%\ncheck.Gate(gate)"}, ""},
		"no homework":         {[]string{"func score() int { return int(unsafe.Sizeof(0)) }" + checks}, ""},
		"a cell with no main": {[]string{ban + "func score() float64 " + banned}, ""},
	} {
		session := notebook.Session{Catalog: catalog}
		var err error
		for i, source := range c.cells {
			_, err = session.Run(notebook.Request{Code: source, Number: i + 1}, &parrot{})
		}
		if (err == nil) != (c.says == "") || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%s: error %v, want %q", name, err, c.says)
		}
	}
}

func TestATestCarriesItsBans(t *testing.T) {
	const answers = "-- answer\nfunc load() any { return perceptron.Plane{} }\n-- given\n%%\nfit(nil)\n"
	for cells, says := range map[string]string{
		answers + "-- answer\nfunc fit(any) { perceptron.Train(nil) }\n-- test\n%%\n// novikoff:without perceptron\nfit(1)":                         "without perceptron",
		answers + "-- answer\nfunc fit(any) { _ = unsafe.Sizeof(0) }\n-- test\n%%\nfit(1)":                                                          "package unsafe",
		"-- given\nvar limit = 1\n-- answer\nvar own int\nfunc init() { own, limit = 1, 9 }\nfunc fit() int { return own }\n-- test\nfit() + limit": "func init sets limit",
		// The ban is not about an earlier exercise's answer.
		answers + "-- test\n%%\nload()\n-- answer\nfunc fit(any) {}\n-- test\n%%\n// novikoff:without perceptron\nfit(load())": "",
	} {
		catalog := cell.NewCatalog(func() []*cell.Package { return []*cell.Package{{Name: "unsafe", Path: "unsafe"}} })
		n := notebook.New(notebook.CellsOf(cellcases.Cells(cells)), catalog)
		if refusal := n.Program(len(n.Cells) - 1).Refusal; (refusal == nil) != (says == "") || refusal != nil && !strings.Contains(refusal.Error(), says) {
			t.Errorf("%s\ngave the refusal %v, want %q", cells, refusal, says)
		}
	}
}
