package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// None of these may start a set-up, so the home must stay empty.
func TestFaultsAreFoundBeforeSetUp(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv(assets.HomeVariable, "home")
	python := nb.New()
	python.Metadata["kernelspec"] = map[string]any{"language": "python"}
	for name, n := range map[string]*nb.Notebook{"a.ipynb": nb.New(), "work/a.ipynb": nb.New(), "python.ipynb": python} {
		if err := n.WriteFile(name); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"--help", 0, "doctor"},
		{"docter", 2, "doctor"},
		{"lab extra", 2, "extra"},
		{"--port 70000", 2, "65535"},
		{"lab --port many", 2, "--port"},
		{"lab --dir a.ipynb", 2, "needs a folder"},
		{"setup --user --prefix p", 2, "prefix"},
		{"setup --prefix=", 2, "needs a folder"},
		{"run --out d", 2, "arg"},
		{"run a.ipynb", 2, "out"},
		{"run a.ipynb --out .", 2, "would overwrite a.ipynb"},
		{"run a.ipynb --out python.ipynb", 2, "needs a folder"},
		{"run a.ipynb work/a.ipynb --out d", 2, "the same file"},
		{"run a.ipynb --out work", 1, "not from an earlier run"},
		{"run absent.ipynb --out d", 1, "absent.ipynb"},
		{"run python.ipynb --out d", 1, "a notebook in python"},
		{"doctor", 1, "novikoff setup"},
		{"sources --out mine", 0, "solutions"},
	} {
		if c.args == "doctor" && testing.Short() {
			continue // it asks the go command
		}
		var output strings.Builder
		status := Main(os.DirFS(checkout), strings.Fields(c.args), &output, &output)
		if status != c.status || !strings.Contains(output.String(), c.says) {
			t.Errorf("novikoff %s: status %d, want %d and %q in:\n%s", c.args, status, c.status, c.says, &output)
		}
	}
	if _, err := os.Stat("home"); err == nil {
		t.Error("a set-up was started")
	}
}
