package browser

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/browser/service"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/complete"
	"github.com/novikoff/novikoff/internal/notebook/golist"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// usual is what every site offers besides the library, with all that it imports.
var usual = strings.Fields(`
	archive/zip bufio bytes cmp compress/gzip container/heap container/list container/ring context
	crypto/md5 crypto/rand crypto/sha1 crypto/sha256 encoding/base64 encoding/binary encoding/csv encoding/gob
	encoding/hex encoding/json encoding/xml errors flag fmt hash/crc32 hash/fnv hash/maphash html html/template
	image image/color image/draw image/gif image/jpeg image/png io io/fs io/ioutil iter log log/slog maps
	math math/big math/bits math/cmplx math/rand math/rand/v2 os path path/filepath reflect regexp
	runtime runtime/debug slices sort strconv strings sync sync/atomic testing text/tabwriter text/template
	time unicode unicode/utf16 unicode/utf8 unique
	gonum.org/v1/gonum/floats gonum.org/v1/gonum/mat gonum.org/v1/gonum/stat github.com/janpfeifer/gonb/cache`)

// gonbui and the packages under it talk to GoNB through pipes. In a tab they would
// silently do nothing, so the first is replaced and the others are left out.
const (
	gonbui        = "github.com/janpfeifer/gonb/gonbui"
	gonbuiStandIn = cell.Module + "/widgets/internal/kernel/gonbui"
)

// A compiled package is as "go list" describes it.
type compiled struct {
	Name, ImportPath, Dir string
	Export                string // the archive
	GoFiles, Imports      []string
}

// importsOf returns the packages that the notebooks' cells import or name.
func importsOf(notebooks []*nb.Notebook, catalog *cell.Catalog) []string {
	var paths []string
	for _, n := range notebooks {
		cells := notebook.New(notebook.CellsOf(n.Cells), catalog)
		for i, c := range cells.Cells {
			paths = append(paths, cells.Program(i).Source().Packages...)
			for _, imported := range c.Imports { // perhaps for the student's answer to use
				paths = append(paths, imported.Path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// compile builds the packages that a site offers, and all that they import.
func (b builder) compile(ctx context.Context, offered []*cell.Package, imported []string) (all []compiled, err error) {
	wanted := append(slices.Clone(usual), gonbuiStandIn)
	for _, p := range offered {
		if strings.HasPrefix(p.Path, cell.Module) {
			wanted = append(wanted, p.Path)
		}
	}
	var foreign []string
	for _, importPath := range imported {
		known := slices.ContainsFunc(offered, func(p *cell.Package) bool { return p.Path == importPath })
		switch {
		case importPath == gonbui:
		case strings.HasPrefix(importPath, gonbui):
			b.install.Say("  warning  %s works only with GoNB; cells that use it will fail in the browser", importPath)
		case known:
			wanted = append(wanted, importPath)
		case !cell.IsStandard(importPath) && !strings.HasPrefix(importPath, cell.Module) && module.CheckImportPath(importPath) == nil:
			foreign = append(foreign, importPath)
		}
	}
	err = tree.InScratch(nil, func(scratch string) error {
		modFile, err := b.requiring(ctx, scratch, foreign)
		if err != nil {
			return err
		}
		flags := []string{"-modfile", modFile, "-export", "-deps", "-json=Name,ImportPath,Dir,Export,GoFiles,Imports"}
		all, err = golist.List[compiled](ctx, b.goTool, slices.Concat(flags, proc.WASIFlags, wanted, foreign)...)
		return err
	})
	return all, err
}

// requiring returns a copy, in dir, of the module's go.mod that also provides the packages.
func (b builder) requiring(ctx context.Context, dir string, packages []string) (string, error) {
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(b.install.Module(), name))
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o644)); err != nil {
			return "", err
		}
	}
	modFile := filepath.Join(dir, "go.mod")
	for _, importPath := range packages {
		if _, err := b.goTool.Run(ctx, "list", "-modfile", modFile, importPath); err == nil {
			continue // at the pinned version
		}
		if _, err := b.goTool.Run(ctx, "get", "-modfile", modFile, importPath); err != nil {
			return "", fmt.Errorf("a notebook imports %s, but %w", importPath, err)
		}
	}
	return modFile, nil
}

// catalogOf lists all that a cell would get locally, so that a name means the same
// package in the tab, which can then say that it lacks that package.
func catalogOf(catalog *cell.Catalog, published []string) (listed []service.Listed) {
	for _, p := range catalog.All() {
		l := service.Listed{Name: p.Name, Path: p.Path}
		if slices.Contains(published, p.Path) || len(catalog.Named(p.Name)) > 1 {
			l.Names = p.Names()
		}
		listed = append(listed, l)
	}
	return listed
}

// docsOf returns the doc comments that Shift+Tab shows.
func docsOf(packages []compiled) (map[string]string, error) {
	docs := map[string]string{}
	for _, p := range packages {
		if !golist.Importable(p.Name, p.ImportPath) && !strings.HasPrefix(p.ImportPath, cell.Module) {
			continue
		}
		files, sources := token.NewFileSet(), []*ast.File{}
		for _, name := range p.GoFiles {
			source, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			sources = append(sources, source)
		}
		maps.Copy(docs, complete.Docs(files, p.ImportPath, sources, token.IsExported))
	}
	return docs, nil
}
