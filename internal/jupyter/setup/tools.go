package setup

import (
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
)

// pins holds the versions of all that set-up fetches. The Go tools have module
// files of their own, to stay out of the module graph that every cell loads.
//
//go:embed pins
var pins embed.FS

func pin(name string) string {
	content, err := pins.ReadFile("pins/" + name)
	if err != nil {
		panic(err)
	}
	return string(content)
}

func (in *Install) buildKernelTools(ctx context.Context) error {
	files := map[string][]byte{"go.mod": []byte(pin("kernel.mod")), "go.sum": []byte(pin("kernel.sum"))}
	return tree.InScratch(files, func(dir string) error {
		return in.build(ctx, dir, "github.com/janpfeifer/gonb", "golang.org/x/tools/cmd/goimports")
	})
}

// goScript is the go that GoNB finds. It trades memory for time: go and the linker
// spend much of a cell's build collecting garbage that their exit would free anyway.
const goScript = `#!/bin/sh
if [ "$1" = build ] && [ -z "$GOGC" ]; then export GOGC=off GOMEMLIMIT=512MiB; fi
exec "$GOROOT/bin/go" "$@"
`

// buildFront also fills bin, which the kernel puts first on its PATH.
func (in *Install) buildFront(ctx context.Context) error {
	if err := in.build(ctx, in.Module(), "./internal/jupyter/front"); err != nil {
		return err
	}
	return errors.Join(
		os.RemoveAll(in.path("bin")), // whatever else is there would hide the user's own programs
		atomicfile.Write(in.path("bin", "go"), []byte(goScript), 0o755),
		tree.Link(in.path("bin", "goimports"), "../tools/goimports"),
	)
}

// toolEnv is GoEnv for builds that no cell reuses. They stay out of a shared
// install's caches, of which every user gets a copy, and they reuse what "go run ." compiled.
func (in *Install) toolEnv() []string {
	return append(in.GoEnv(), toolFlags, "GOCACHE="+in.toolchain.GOCACHE, "GOMODCACHE="+in.toolchain.GOMODCACHE)
}

// build puts programs in the tools folder, each whole or not at all, since a
// kernel may be using the old one.
func (in *Install) build(ctx context.Context, dir string, packages ...string) error {
	staging := in.path("tools", "partial")
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	cmd := proc.Go{Dir: dir, Env: in.toolEnv()}.With("GOWORK=off").Command(ctx, append([]string{"build", "-o", staging + "/"}, packages...)...)
	if err := execute(cmd, in.log); err != nil {
		return err
	}
	for _, importPath := range packages {
		name := filepath.Base(importPath)
		if err := os.Rename(filepath.Join(staging, name), in.path("tools", name)); err != nil {
			return err
		}
	}
	return os.Remove(staging)
}
