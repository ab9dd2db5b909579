// Package compiler compiles and links students' programs for a sandbox.
//
// The go command never meets a student's code. It only supplies, from the build
// cache, the compiled packages that the code imports. The compiler and the linker
// are run directly, and read nothing but those and the code itself.
package compiler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/golist"
)

// A Failure is the compiler's or the linker's refusal of a program.
type Failure struct{ Output string }

func (f *Failure) Error() string { return f.Output }

// A Builder builds programs, several at once if need be.
type Builder struct {
	goTool proc.Go
	box    *sandbox.Box
	flags  []string // for building packages
	target []string // the variables that tell the tools what to build for
	tools  string   // the folder of the compiler and the linker

	lock     sync.Mutex
	archives map[string]archive // by import path
}

type archive struct{ file, buildID string }

// NewBuilder returns a Builder of programs that the box can run.
func NewBuilder(ctx context.Context, g proc.Go, box *sandbox.Box) (b *Builder, err error) {
	b = &Builder{goTool: g, box: box, archives: map[string]archive{}}
	if box.Confined() {
		b.goTool, b.flags, b.target = g.WASI(), proc.WASIFlags, proc.Go{}.WASI().Env
	}
	if err = g.CheckVersion(ctx); err == nil {
		b.tools, err = g.Run(ctx, "env", "GOTOOLDIR")
	}
	return b, err
}

// Fingerprint returns text that changes when the toolchain does, or any package supplied so far.
func (b *Builder) Fingerprint() string {
	return b.eachArchive(func(path string, a archive) string { return path + " " + a.buildID })
}

func (b *Builder) eachArchive(line func(string, archive) string) string {
	b.lock.Lock()
	defer b.lock.Unlock()
	var text strings.Builder
	for _, path := range slices.Sorted(maps.Keys(b.archives)) {
		text.WriteString(line(path, b.archives[path]) + "\n")
	}
	return text.String()
}

// listed is what "go list" says of a package.
type listed struct {
	ImportPath      string
	Incomplete      bool
	Export, BuildID string
	Error           *struct{ Err string }
}

func (b *Builder) list(ctx context.Context, args ...string) ([]listed, error) {
	return golist.List[listed](ctx, b.goTool, append([]string{"-e", "-json=ImportPath,Incomplete,Export,BuildID,Error"}, args...)...)
}

// supply has go build the packages that it has not yet, and all that they import.
func (b *Builder) supply(ctx context.Context, paths []string) error {
	b.lock.Lock()
	defer b.lock.Unlock()
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return b.archives[path].file != "" })
	if len(paths) == 0 {
		return nil
	}
	found, err := b.list(ctx, slices.Concat(b.flags, []string{"-export", "-deps", "--"}, paths)...)
	if err != nil {
		return cmp.Or(b.box.CheckRoom(), err)
	}
	for _, l := range found {
		if l.Error != nil {
			return cmp.Or(b.box.CheckRoom(), b.explain(ctx, paths, l))
		}
		if l.Export != "" {
			b.archives[l.ImportPath] = archive{l.Export, l.BuildID}
		}
	}
	return nil
}

// explain tells a package that cannot be had in grading, which is the student's
// doing, from one that should have built.
func (b *Builder) explain(ctx context.Context, paths []string, broken listed) error {
	found, err := b.list(ctx, append([]string{"--"}, paths...)...)
	for _, l := range found {
		if l.Incomplete {
			return &Failure{fmt.Sprintf("package %s is not available in grading", l.ImportPath)}
		}
	}
	if b.box.Confined() && err == nil && needsSystem(broken) {
		return &Failure{fmt.Sprintf("package %s is not available in the sandbox", broken.ImportPath)}
	}
	return errors.Join(err, fmt.Errorf("building package %s: %s", broken.ImportPath, broken.Error.Err))
}

// needsSystem reports whether a package failed for lack of names that only an operating system has.
func needsSystem(broken listed) bool { return strings.Contains(broken.Error.Err, "undefined: ") }

// A Built is a program, and the folder of its source files.
type Built struct{ Program, Source string }

// SourceAsSeen returns the path at which a program that is built in dir finds [Built.Source].
func (b *Builder) SourceAsSeen(dir string) string {
	if b.box.Confined() {
		return sandbox.SourceFolder
	}
	return filepath.Join(dir, "source")
}

// Build makes the files, named by the keys, into a program in dir, a folder of
// the box. The error is a [*Failure] if the files are at fault.
func (b *Builder) Build(ctx context.Context, dir string, files map[string]string, imports []string) (Built, error) {
	if err := b.supply(ctx, imports); err != nil {
		return Built{}, err
	}
	in := func(name string) string { return filepath.Join(dir, name) }
	built := Built{in("program"), in("source")}
	config := b.eachArchive(func(path string, a archive) string { return "packagefile " + path + "=" + a.file })
	if err := sandbox.PutText(in("importcfg"), config); err != nil {
		return Built{}, err
	}
	if err := os.Mkdir(built.Source, 0o700); err != nil {
		return Built{}, cmp.Or(b.box.CheckRoom(), err)
	}
	compile := []string{"-p=main", "-lang=" + notebook.Language, "-complete", "-e", "-dwarf=false", "-nolocalimports", "-pack", "-importcfg", in("importcfg"), "-o", in("main.a")}
	compile = append(compile, "-trimpath", built.Source+"=>"+b.SourceAsSeen(dir))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := sandbox.PutText(filepath.Join(built.Source, name), withoutDirectives(files[name])); err != nil {
			return Built{}, err
		}
		compile = append(compile, name)
	}
	err := b.runTool(ctx, built.Source, in("main.a"), "compile", compile...)
	if err == nil {
		err = b.runTool(ctx, built.Source, built.Program, "link", "-w", "-buildmode=exe", "-importcfg", in("importcfg"), "-o", built.Program, in("main.a"))
	}
	if err != nil {
		return Built{}, cmp.Or(b.box.CheckRoom(), b.checkArchives(), err)
	}
	return built, os.Remove(in("main.a"))
}

// checkArchives returns an error if a compiled package has left Go's cache.
func (b *Builder) checkArchives() error {
	b.lock.Lock()
	defer b.lock.Unlock()
	for _, a := range b.archives {
		if _, err := os.Stat(a.file); err != nil {
			return fmt.Errorf("the build cache of Go was emptied during grading (%w); run the command again", err)
		}
	}
	return nil
}

// withoutDirectives makes each //go: directive a plain comment. Some of them
// would embed a file, or reach into another package or into the program's host.
func withoutDirectives(source string) string {
	text := []byte(source)
	file := token.NewFileSet().AddFile("", -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(source), nil, scanner.ScanComments)
	for {
		switch pos, tok, comment := tokens.Scan(); {
		case tok == token.EOF:
			return string(text)
		case tok == token.COMMENT && strings.HasPrefix(comment, "//go:"):
			text[file.Offset(pos)+len("//go")] = ' '
		}
	}
}
