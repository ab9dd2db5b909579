// Package golist asks the go command for the packages that cells may import.
package golist

import (
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

type listed struct {
	Name, ImportPath, Dir string
	GoFiles               []string
}

// Packages returns the importable packages that match the patterns, such as
// [cell.Offered], for g's module and target. It builds none.
func Packages(ctx context.Context, g proc.Go, patterns ...string) (found []*cell.Package, err error) {
	all, err := List[listed](ctx, g, append([]string{"-e", "-find", "-json=Name,ImportPath,Dir,GoFiles"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	for _, l := range all {
		if Importable(l.Name, l.ImportPath) && len(l.GoFiles) > 0 && l.ImportPath != "runtime/cgo" {
			found = append(found, &cell.Package{Name: l.Name, Path: l.ImportPath, Names: sync.OnceValue(l.exports)})
		}
	}
	return found, nil
}

// List runs "go list" with arguments that ask for JSON, and returns what it says of each package.
func List[T any](ctx context.Context, g proc.Go, args ...string) (all []T, err error) {
	output, err := g.Run(ctx, append([]string{"list"}, args...)...)
	for decoder := json.NewDecoder(strings.NewReader(output)); err == nil && decoder.More(); {
		var one T
		err = decoder.Decode(&one)
		all = append(all, one)
	}
	return all, err
}

// Importable reports whether Go lets another module import the package.
func Importable(name, importPath string) bool {
	return name != "main" && !slices.ContainsFunc(strings.Split(importPath, "/"), func(part string) bool { return part == "internal" || part == "vendor" })
}

func (l listed) exports() (names []string) {
	for _, name := range l.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(l.Dir, name), nil, 0)
		if err != nil {
			continue // building the package will report it
		}
		for name := range file.Scope.Objects { //nolint:staticcheck // exact for top-level names
			if ast.IsExported(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// Archives builds the packages, and returns a way to open the compiler's archive of
// each. A package that cannot be built has none.
func Archives(ctx context.Context, g proc.Go, paths ...string) func(path string) (io.ReadCloser, error) {
	files, output, err := map[string]string{}, "", error(nil)
	if len(paths) > 0 {
		output, err = g.Run(ctx, append([]string{"list", "-e", "-export", "-f={{.ImportPath}} {{.Export}}", "--"}, paths...)...)
	}
	for _, line := range strings.Split(output, "\n") {
		path, file, _ := strings.Cut(line, " ")
		files[path] = file
	}
	return func(path string) (io.ReadCloser, error) {
		if err != nil {
			return nil, err
		}
		return os.Open(files[path])
	}
}
