package assets

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
)

func TestAChangeToTheGraderKeepsTheEngine(t *testing.T) {
	module := smallModule(t, "word")
	nameAfter := func(path string) string {
		writeFile(t, filepath.Join(module, path), "package changed\n")
		name, err := engineName(module, figureTags)
		if err != nil {
			t.Fatal(err)
		}
		return name
	}
	first := nameAfter("README.md")
	if nameAfter("internal/homework/grade/grader.go") != first || nameAfter("internal/base/dense/dense.go") == first {
		t.Error("the engine's name must follow internal/base, and not the grader")
	}
}

func TestTheEnginesNameCoversAllThatItImports(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command; left out by -short")
	}
	imported, err := proc.Go{Dir: "../../.."}.With("GOOS=js", "GOARCH=wasm").Run(t.Context(), "list", "-deps", "./"+enginePackage)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range strings.Fields(imported) {
		dir, ours := strings.CutPrefix(path, modulePath+"/")
		if ours && !slices.ContainsFunc(engineSources, func(root string) bool { return strings.HasPrefix(dir+"/", root+"/") }) {
			t.Errorf("a change to %s would leave a stale engine", dir)
		}
	}
}
