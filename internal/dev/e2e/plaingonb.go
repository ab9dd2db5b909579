package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/dev/testenv"
)

// PlainGoNB returns a Python that knows the kernel "plain": the same GoNB and
// goimports, without Novikoff's front, flags or workspace.
func PlainGoNB(t testing.TB, env *testenv.Env) *exec.Cmd {
	dir, tools := t.TempDir(), filepath.Join(env.Home, "tools")
	spec := fmt.Appendf(nil, `{"argv": [%q, "--kernel", "{connection_file}"], "display_name": "plain", "language": "go"}`, filepath.Join(tools, "gonb"))
	Must(t, atomicfile.Write(filepath.Join(dir, "kernels", "plain", "kernel.json"), spec, 0o644))
	python := env.PythonCommand(t.Context())
	python.Env = append(python.Env, "JUPYTER_PATH="+dir, "PATH="+tools+":"+os.Getenv("PATH"))
	return python
}
