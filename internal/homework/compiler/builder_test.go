package compiler

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestCodeGetsNothingButItsImports(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command; left out by -short")
	}
	box := must(sandbox.New())
	defer func() { _ = box.Close() }()
	b := must(NewBuilder(t.Context(), proc.Go{}, box))
	const secret = "the instructor's own words"
	private := filepath.Join(t.TempDir(), "private.txt")
	if err := os.WriteFile(private, []byte(secret), 0o600); err != nil {
		t.Fatal(err)
	}
	build := func(code string, imports ...string) (Built, error) {
		files := map[string]string{"main.go": "package main\n" + code}
		return b.Build(t.Context(), must(box.Folder("program")), files, append(imports, "runtime"))
	}
	for code, says := range map[string]string{
		"//go:wasmimport novikoff report\nfunc report(*byte, int32)\nfunc main() { report(nil, 0) }": "missing function body",
		fmt.Sprintf("//line %s:1\nvar x int = y\nfunc main() {}", private):                           "undefined: y",
		"import \"./x\"\nfunc main() { x.Y() }":                                                      "could not import",
		"import \"fmt\"\nfunc main() { fmt.Println() }":                                              "could not import",
		"var huge = [70 << 20]byte{70<<20 - 1: 1}\nfunc main() { println(huge[len(huge)-1]) }":       "over the limit on size",
	} {
		_, err := build(code)
		if failure := new(Failure); !errors.As(err, &failure) || !strings.Contains(failure.Output, says) || strings.Contains(failure.Output, secret) {
			t.Errorf("%s\ngave the error %v, want a failure that says %q", code, err, says)
		}
	}
	built, err := build("import _ \"embed\"\n//go:embed main.go\nvar text string\nfunc main() { println(text, `\n//go:kept`) /* not embedded */ }", "embed")
	if err != nil {
		t.Fatal(err)
	}
	if program := string(must(os.ReadFile(built.Program))); strings.Contains(program, "not embedded") || !strings.Contains(program, "//go:kept") {
		t.Error("a directive must have no effect, and a string must stay as it is")
	}

	b.archives["runtime"] = archive{file: private + "-gone"}
	if _, err := build("func main() {}"); err == nil || errors.As(err, new(*Failure)) {
		t.Errorf("an emptied build cache gave the error %v, which must not blame the code", err)
	}
}

// The heap comes from a real tool's own report, so this also holds that report's form.
func TestAToolIsStoppedAtItsLimitOnMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command; left out by -short")
	}
	tool := proc.Command(t.Context(), filepath.Join(must(proc.Go{}.Run(t.Context(), "env", "GOTOOLDIR")), "compile"), "-V")
	tool.Env = []string{"GOGC=off", "GOMEMLIMIT=1MiB", "GODEBUG=gctrace=1"}
	printed := string(must(tool.CombinedOutput()))
	for text, want := range map[string]error{printed: nil, strings.Replace(printed, " MB, ", "9999 MB, ", 1): sandbox.Memory, strings.Repeat("x", toolOutput+1): sandbox.Output} {
		var stopped error
		output := watchTool(strings.NewReader(text), func(why error) { stopped = why })
		if !errors.Is(stopped, want) || strings.Contains(output, " MB goal") {
			t.Errorf("stopped for %v, want %v, with the output %.300q", stopped, want, output)
		}
	}
}
