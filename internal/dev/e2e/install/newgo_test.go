//go:build slow

package install

import (
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// newGo has syntax in its own packages that the parser of Go 1.26 rejects.
const newGo = "go1.27.5"

func TestAfterAnUpgradeOfGo(t *testing.T) {
	env, n := testenv.GetGo(t), newNewcomer(t)
	root, err := proc.Go{}.With("GOTOOLCHAIN="+newGo).Run(t.Context(), "env", "GOROOT")
	e2e.Must(t, err)
	upgraded := []string{"GOROOT=" + root, "GOTOOLCHAIN=local", "PATH=" + filepath.Join(root, "bin") + string(os.PathListSeparator) + os.Getenv("PATH")}
	n.env = append(n.env, upgraded...)

	graded := func(id, source string, role map[string]any) *nb.Cell {
		c := e2e.Code(source)
		role["grade_id"], c.Metadata["nbgrader"] = id, role
		return c
	}
	homework := func(dir, name, answer string) string {
		return e2e.Notebook(t, dir, name, graded("answer", answer, map[string]any{"solution": true}),
			graded("zero", "%%\nif zero() != 0 { panic(0) }", map[string]any{"grade": true, "locked": true, "points": 7}))
	}
	class, out := filepath.Join(n.dir, "class"), filepath.Join(n.dir, "graded")
	source := homework(n.dir, "hw", "func zero() int {\n// BEGIN SOLUTION\nreturn 0\n// END SOLUTION\n}")
	homework(class, "s1", "func zero() int { return rand.IntN(1) }")
	homework(class, "s2", "type T int\nfunc (T) Of[E any]() (e E) { return }\nfunc zero() int { return T(0).Of[int]() }")
	grade := []string{"grade", source, class, "--out", out, "--no-sandbox"}

	if version.Compare(version.Lang(runtime.Version()), version.Lang(newGo)) < 0 {
		t.Log("the old command says how to rebuild it")
		n.copyBinary(env)
		for _, args := range [][]string{{"setup"}, {"run", source, "--out", t.TempDir()}, {"publish", source, "--out", t.TempDir()}, grade} {
			e2e.WantText(t, e2e.Fail(t, n.command(n.binary, args...)), "your Go is now "+newGo, "go install .")
		}
	}

	t.Log("the rebuilt command grades, in the language of Go 1.26")
	e2e.Must(t, os.RemoveAll(n.binary))
	_, err = proc.Go{Dir: env.Checkout}.With(upgraded...).Run(t.Context(), "build", "-o", n.binary, ".")
	e2e.Must(t, err)
	n.novikoff(grade...)
	if grades := e2e.Read(t, out, "grades.csv"); !strings.Contains(grades, "s1,7,7") || !strings.Contains(grades, "s2,0,7") {
		t.Errorf("grades.csv is\n%s", grades)
	}
}
