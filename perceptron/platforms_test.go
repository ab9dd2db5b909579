//go:build slow

package perceptron_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
)

// The fast paths and the seeded sequences must have the same bits on arm64, which fuses
// multiplications and additions unless told not to, and in the browser.
func TestOtherPlatformsGiveTheSameBits(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles for two more platforms")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	wasmRunner := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
	for _, p := range []struct{ os, arch, tool, arguments, trimPath string }{
		{"linux", "arm64", "qemu-aarch64", "", "false"},
		{"js", "wasm", "node", "--stack-size=8192 '" + wasmRunner + "'", "true"}, // as the Explorer's engine is built, to share its cache
	} {
		t.Run(p.arch, func(t *testing.T) {
			tool := browsertest.Program(t, p.tool)
			// A wasm program has room for only a small environment, so it gets none.
			test := exec.CommandContext(t.Context(), "go", "test", "-v", "-vet=off", "-trimpath="+p.trimPath,
				"-exec", "env -i '"+tool+"' "+p.arguments, "-run", "TheFastPathIsThePlainLoop$|NeverChange", ".", "../data")
			test.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0")
			out, err := test.CombinedOutput()
			for _, name := range []string{"TheFastPathIsThePlainLoop", "SeededResultsNeverChange", "GeneratedSetsNeverChange"} {
				if err != nil || !strings.Contains(string(out), "--- PASS: Test"+name) {
					t.Fatalf("%s: %v\n%s", name, err, out)
				}
			}
		})
	}
}
