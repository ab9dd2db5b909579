package setup

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/tree"
)

// moduleRoots is what main.go embeds.
var moduleRoots = []string{"go.mod", "go.sum", "LICENSE", "NOTICE.md", "data", "internal", "notebooks", "perceptron", "widgets"}

// moduleFiles reads what a cell's build may need. It leaves out the tests' helpers, and
// the notebooks: every student can read a shared install, and homework holds solutions.
func moduleFiles(source fs.FS) (map[string][]byte, error) {
	return tree.Read(source, ".", func(name string, entry fs.DirEntry) bool {
		root, _, _ := strings.Cut(name, "/")
		unneeded := tree.Unbuilt(name, entry) || name == "internal/dev" || path.Ext(name) == ".ipynb"
		special := !entry.IsDir() && !entry.Type().IsRegular()
		return !slices.Contains(moduleRoots, root) || unneeded || special
	})
}

func (in *Install) moduleIntact() bool {
	unpacked, err := moduleFiles(os.DirFS(in.Module()))
	return err == nil && maps.EqualFunc(unpacked, in.files, bytes.Equal)
}

// unpack updates the module in place. Its path is part of the build cache's
// keys, so packages that did not change stay compiled.
func (in *Install) unpack(context.Context) error {
	if err := tree.Write(in.Module(), in.files); err != nil {
		return err
	}
	unpacked, err := moduleFiles(os.DirFS(in.Module()))
	if err != nil {
		return err
	}
	for name := range unpacked {
		if _, wanted := in.files[name]; !wanted {
			if err := os.Remove(filepath.Join(in.Module(), name)); err != nil {
				return err
			}
		}
	}
	return nil
}
