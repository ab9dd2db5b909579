package assets

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
)

const (
	modulePath      = "github.com/novikoff/novikoff"
	enginePackage   = "widgets/internal/explorer/wasm"
	engineExtension = ".engine"

	// The build tags of the two engines.
	figureTags = "novikoff_engine"
	pageTags   = "novikoff_engine,novikoff_page"
)

// engineSources holds everything that the engine can be compiled from.
var engineSources = []string{"go.mod", "data", "internal/base", "perceptron", "widgets/internal"}

// findModule returns the folder of the library's source: the kernel's, the one
// that this program was compiled from, or the one that go would use from here.
func findModule(ctx context.Context) (string, error) {
	holdsEngine := func(dir string) bool { return filepath.IsAbs(dir) && tree.Exists(filepath.Join(dir, enginePackage)) }
	if home, ok := ctx.Value(homeKey{}).(string); ok {
		return filepath.Join(home, "module"), nil
	}
	_, thisFile, _, _ := runtime.Caller(0)
	for _, dir := range []string{os.Getenv(ModuleVariable), filepath.Join(thisFile, "..", "..", "..", "..")} {
		if holdsEngine(dir) {
			return dir, nil
		}
	}
	listed, _ := proc.Go{}.Run(ctx, "list", "-m", "-f", "{{.Dir}}", modulePath)
	for _, dir := range []string{listed, filepath.Join(Home(), "module")} {
		if holdsEngine(dir) {
			return dir, nil
		}
	}
	return "", errors.New("the library's source is not on this machine; run 'novikoff setup', or name its folder in " + ModuleVariable)
}

// engineName names the cached engine after the content of the source, so that
// an edit is never missed, whatever the files' times say.
func engineName(module, tags string) (string, error) {
	digests := map[string][]byte{"tags": []byte(tags)}
	for _, root := range engineSources {
		files, err := tree.Read(os.DirFS(module), root, tree.Unbuilt)
		if err != nil {
			return "", fmt.Errorf("reading the library's source in %s: %w", module, err)
		}
		digests[root] = []byte(tree.Digest(files))
	}
	return "explorer-" + tree.Digest(digests) + engineExtension, nil
}

func compileEngine(ctx context.Context, module, tags string, env []string) (*Engine, error) {
	goTool := proc.Go{Dir: module, Env: env}.With("GOOS=js", "GOARCH=wasm", "GOWORK=off", "GOFLAGS=-mod=readonly", "CGO_ENABLED=0")
	root, err := goTool.Run(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("this Go lacks its WebAssembly loader (%w); install Go from https://go.dev/dl", err)
	}
	var wasm []byte
	err = tree.InScratch(nil, func(scratch string) (err error) {
		binary := filepath.Join(scratch, "engine.wasm")
		if _, err = goTool.Run(ctx, "build", "-tags="+tags, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./"+enginePackage); err == nil {
			wasm, err = os.ReadFile(binary)
		}
		return err
	})
	return &Engine{Loader: Gzip(loader, gzip.BestCompression), Wasm: Gzip(wasm, gzip.BestCompression)}, err
}
