package setup

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/golist"
)

func (in *Install) downloadDependencies(ctx context.Context) error {
	// In a copy, because go may add to go.sum.
	files := map[string][]byte{"go.mod": in.files["go.mod"], "go.sum": in.files["go.sum"]}
	return tree.InScratch(files, func(dir string) error {
		cmd := in.GoTool().In(dir).Command(ctx, "mod", "download")
		if in.shared {
			proxies, err := in.GoTool().In(dir).Run(ctx, "env", "GOPROXY")
			if err != nil {
				return err
			}
			// Take what the user has already, and let "rm -r" remove the install.
			own := url.URL{Scheme: "file", Path: filepath.Join(in.toolchain.GOMODCACHE, "cache", "download")}
			cmd.Env = append(cmd.Env, "GOPROXY="+own.String()+"|"+proxies, "GOFLAGS=-modcacherw")
		}
		return execute(cmd, in.log)
	})
}

// dependenciesIntact notices "go clean -modcache" by the loss of one module.
func (in *Install) dependenciesIntact() bool {
	file, err := modfile.ParseLax("go.mod", in.files["go.mod"], nil)
	return err == nil && !slices.ContainsFunc(file.Require, func(r *modfile.Require) bool {
		return r.Mod.Path == "gonum.org/v1/gonum" && !tree.Exists(filepath.Join(in.GoModCache(), r.Mod.String()))
	})
}

// cacheMark lies in a folder that "go clean -cache" removes.
func (in *Install) cacheMark() string { return filepath.Join(in.GoCache(), "00", "novikoff") }

func (in *Install) cacheIntact() bool { return tree.Exists(in.cacheMark()) }

// warm builds a program that imports what cells do, in a workspace like GoNB's.
func (in *Install) warm(ctx context.Context) error {
	library, err := golist.Packages(ctx, in.GoTool(), cell.Library...)
	if err != nil {
		return err
	}
	paths := append([]string{"math/rand/v2"}, cell.Known...)
	for _, p := range library {
		paths = append(paths, p.Path)
	}
	program := []byte("package main\n\n")
	for _, importPath := range paths {
		program = fmt.Appendf(program, "import _ %q\n", importPath)
	}
	files := map[string][]byte{"main.go": append(program, "func main() {}\n"...)}
	return tree.InScratch(files, func(dir string) error {
		for _, args := range [][]string{{"mod", "init", "cell"}, {"work", "init", ".", in.Module()}, {"build"}} {
			cmd := in.GoTool().In(dir).With("GOWORK=").Command(ctx, args...)
			if err := execute(cmd, in.log); err != nil {
				return err
			}
		}
		return os.WriteFile(in.cacheMark(), nil, 0o644)
	})
}
