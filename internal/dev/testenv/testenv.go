// Package testenv gives tests a set-up Novikoff: the built command and a home
// folder with the kernel and Jupyter. These are kept in the temporary folder,
// one set for each checkout, and shared by all packages and runs under a lock.
package testenv

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/jupyter/setup"
)

// An Env is a finished set-up. Tests share it, so they must not damage it.
type Env struct {
	*setup.Install
	Checkout string // the repository's root
	Binary   string // the novikoff command
	Dir      string // holds Home and Binary; for what else is worth keeping between runs

	product string // the digest of what the command is built from
}

var (
	full   = sync.OnceValues(func() (*Env, error) { return prepare(true) })
	goOnly = sync.OnceValues(func() (*Env, error) { return prepare(false) })
)

// Get returns the full set-up, making it if need be. It skips under -short.
func Get(t testing.TB) *Env {
	t.Helper()
	return await(t, full)
}

// GetGo is Get for tests that only compile cells: no Jupyter, no scripts.
func GetGo(t testing.TB) *Env {
	t.Helper()
	return await(t, goOnly)
}

var checkout = sync.OnceValues(func() (string, error) {
	goMod, err := proc.Go{}.Run(context.Background(), "env", "GOMOD")
	return filepath.Dir(goMod), err
})

// Checkout returns the repository's root, and sets nothing up. It skips under -short.
func Checkout(t testing.TB) string {
	t.Helper()
	return await(t, checkout)
}

func await[T any](t testing.TB, get func() (T, error)) T {
	t.Helper()
	if testing.Short() {
		t.Skip("needs the real kernel or Python; left out by -short")
	}
	value, err := get()
	if err != nil {
		t.Fatalf("test set-up: %v", err)
	}
	return value
}

// Command returns the novikoff command with the arguments, in the shared home.
// It is stopped when the test ends.
func (e *Env) Command(t testing.TB, args ...string) *exec.Cmd {
	cmd := proc.Command(t.Context(), e.Binary, args...)
	cmd.Env = append(os.Environ(), assets.HomeVariable+"="+e.Home)
	return cmd
}

// Run runs the novikoff command and returns its output. The test fails if it does.
func (e *Env) Run(t testing.TB, args ...string) string {
	t.Helper()
	output, err := e.Command(t, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("novikoff %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

// Setenv points this test's own process at the shared home, as a cell's is.
func (e *Env) Setenv(t testing.TB) {
	t.Setenv(assets.HomeVariable, e.Home)
	t.Setenv(assets.ModuleVariable, e.Module())
}

//go:embed extras.txt
var extraRequirements string

var extras = sync.OnceValues(func() (string, error) { return python(extraRequirements) })

// Extras returns the bin folder of a second Python environment, which adds
// nbgrader and JupyterHub to the pinned Jupyter. Its programs find the kernel
// when run in Env.JupyterEnv.
func Extras(t testing.TB) string {
	t.Helper()
	return filepath.Join(await(t, extras), "bin")
}

func prepare(withJupyter bool) (*Env, error) {
	root, err := checkout()
	if err != nil {
		return nil, fmt.Errorf("finding the checkout: %w", err)
	}
	e := &Env{Checkout: root}
	if e.product, err = productDigest(e.Checkout); err != nil {
		return nil, err
	}
	e.Dir = folder("checkout", e.Checkout)
	e.Binary = filepath.Join(e.Dir, "novikoff")
	// The space holds every test to paths that have one.
	e.Install = &setup.Install{Home: filepath.Join(e.Dir, "test home"), Source: os.DirFS(e.Checkout)}

	var jupyter sync.WaitGroup
	var jupyterErr error
	if withJupyter {
		jupyter.Go(func() { jupyterErr = e.linkPython() })
	}
	err = Locked(e.Dir, e.prepareGo)
	jupyter.Wait()
	switch {
	case err != nil || !withJupyter:
		return e, err
	case jupyterErr != nil:
		return e, jupyterErr
	}
	return e, e.Ensure(context.Background())
}

// forgetGoneCheckouts keeps clones that come and go, as CI's do, from filling the disk.
func (e *Env) forgetGoneCheckouts() error {
	const backLink = "checkout"
	if err := os.MkdirAll(e.Dir, 0o755); err != nil {
		return err
	}
	_ = os.Symlink(e.Checkout, filepath.Join(e.Dir, backLink)) // unless it is there
	links, err := filepath.Glob(filepath.Join(filepath.Dir(e.Dir), "checkout-*", backLink))
	for _, link := range links {
		if _, err := os.Stat(link); os.IsNotExist(err) {
			_ = os.RemoveAll(filepath.Dir(link)) // another test may be at it too
		}
	}
	return err
}

func (e *Env) prepareGo() error {
	if err := e.forgetGoneCheckouts(); err != nil {
		return err
	}
	err := e.Keep(e.Binary, func() error {
		_, err := proc.Go{Dir: e.Checkout}.Run(context.Background(), "build", "-buildvcs=false", "-ldflags=-s", "-o", e.Binary, ".")
		return err
	})
	if err != nil {
		return fmt.Errorf("building the command: %w", err)
	}
	return e.EnsureGo(context.Background())
}

// Keep calls build to make the file or folder at path, unless an earlier run
// made it from the same product. Editing a test or a doc does not change the product.
func (e *Env) Keep(path string, build func() error) error {
	return Locked(path, func() error {
		stamp := path + ".stamp"
		if tree.Exists(path) && atomicfile.Holds(stamp, []byte(e.product)) {
			return nil
		}
		if err := os.RemoveAll(stamp); err != nil {
			return err
		}
		if err := build(); err != nil {
			return err
		}
		return os.WriteFile(stamp, []byte(e.product), 0o644)
	})
}

// productDigest changes with the toolchain, and with any file that the command is built from or ships.
func productDigest(checkout string) (string, error) {
	files, err := tree.Read(os.DirFS(checkout), ".", func(name string, entry fs.DirEntry) bool {
		return tree.Unbuilt(name, entry) || slices.Contains([]string{"README.md", "CHANGELOG.md", "docs", "node_modules", "internal/dev"}, name) ||
			!entry.IsDir() && !entry.Type().IsRegular()
	})
	return runtime.Version() + " " + tree.Digest(files), err
}

// linkPython lets checkouts with the same pins share the slowest step.
func (e *Env) linkPython() error {
	dir, err := python(setup.Requirements())
	if err != nil {
		return err
	}
	return Locked(e.Dir, func() error { return tree.Link(e.PythonDir(), dir) })
}

func python(requirements string) (string, error) {
	dir := folder("python", requirements)
	return dir, Locked(dir, func() error { return setup.InstallPython(context.Background(), dir, requirements, nil) })
}

// folder returns the same path for the same key.
func folder(kind, key string) string {
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(os.TempDir(), fmt.Sprintf("novikoff-test-%d", os.Getuid()), fmt.Sprintf("%s-%x", kind, sum[:4]))
}

// Locked calls do while no other test, in any process, holds the lock of path.
func Locked(path string, do func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	return do()
}
