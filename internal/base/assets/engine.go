package assets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
)

// An Engine is the Explorer's Go, compiled for the browser. Both parts are gzipped.
type Engine struct {
	Loader []byte // wasm_exec.js, from the toolchain that compiled Wasm
	Wasm   []byte
}

// building keeps the goroutines of one program from compiling the same engine.
// Separate programs may: each stores the same bytes, in one rename.
var building sync.Mutex

// LoadEngine returns the engine for the library's source as it is now. If none
// is cached it runs the go command, and caches the result wherever it may write.
func LoadEngine(ctx context.Context) (*Engine, error) {
	if runtime.GOOS == "wasip1" {
		if engine := readEngine(filepath.Join(Dir(Home()), PublishedEngine)); engine != nil {
			return engine, nil
		}
		return nil, errors.New("it was not published with this kernel")
	}
	return loadEngine(ctx, figureTags)
}

// LoadPageEngine is [LoadEngine] for the Explorer's own page, whose larger engine also reads tables.
func LoadPageEngine(ctx context.Context) (*Engine, error) { return loadEngine(ctx, pageTags) }

type homeKey struct{}

// InHome returns a context in which engines come from the library of a home that is set up, and are cached there.
func InHome(ctx context.Context, home string) context.Context {
	return context.WithValue(ctx, homeKey{}, home)
}

func loadEngine(ctx context.Context, tags string) (*Engine, error) {
	module, err := findModule(ctx)
	if err != nil {
		return nil, err
	}
	building.Lock()
	defer building.Unlock()
	name, err := engineName(module, tags)
	if err != nil {
		return nil, err
	}
	dirs := engineDirs()
	if home, ok := ctx.Value(homeKey{}).(string); ok {
		dirs[0] = Dir(home)
	}
	for _, dir := range dirs {
		if engine := readEngine(filepath.Join(dir, name)); engine != nil {
			return engine, nil
		}
	}
	engine, err := compileEngine(ctx, module, tags, nil)
	if err != nil {
		return nil, err
	}
	// If the source changed meanwhile, the engine may belong to neither name.
	if now, _ := engineName(module, tags); now == name {
		for _, dir := range dirs {
			if engine.store(dir, name) == nil {
				break
			}
		}
	}
	return engine, nil
}

// BuildEngine compiles the engine of the module in the given folder and caches
// it in home. env adds to the go command's environment.
func BuildEngine(ctx context.Context, home, module string, env []string) error {
	name, err := engineName(module, figureTags)
	if err != nil {
		return err
	}
	engine, err := compileEngine(ctx, module, figureTags, env)
	if err != nil {
		return err
	}
	return engine.store(Dir(home), name)
}

// PublishedEngine is the name, in [Dir], of the engine of a cell in a browser
// tab, which has neither the source nor the go command.
const PublishedEngine = "explorer" + engineExtension

// EnginePath returns where home keeps the engine of the module in the given folder.
func EnginePath(home, module string) (string, error) {
	name, err := engineName(module, figureTags)
	return filepath.Join(Dir(home), name), err
}

// HasEngine reports whether home holds the engine of the module in the given folder.
func HasEngine(home, module string) bool {
	path, err := EnginePath(home, module)
	return err == nil && readEngine(path) != nil
}

// engineDirs lists where engines are kept. The second serves a user whose home
// is a read-only install. A folder that others can write to is never used, for
// the engine is code.
func engineDirs() []string {
	dirs := []string{Dir(Home())}
	if cache, err := os.UserCacheDir(); err == nil {
		dirs = append(dirs, Dir(filepath.Join(cache, "novikoff")))
	}
	return dirs
}

// engineHeader begins a stored engine: the format's version, the length of the
// loader, and the checksum of the loader and the wasm, which follow.
const engineHeader = "novikoff-engine 1 %d %08x"

func (e *Engine) encode() []byte {
	body := slices.Concat(e.Loader, e.Wasm)
	return append(fmt.Appendf(nil, engineHeader+"\n", len(e.Loader), crc32.ChecksumIEEE(body)), body...)
}

// readEngine returns nil if the file is missing or damaged.
func readEngine(path string) *Engine {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	header, body, _ := bytes.Cut(content, []byte("\n"))
	var length, sum uint32
	_, err = fmt.Sscanf(string(header), engineHeader, &length, &sum)
	if err != nil || int64(length) >= int64(len(body)) || sum != crc32.ChecksumIEEE(body) {
		return nil
	}
	return &Engine{Loader: body[:length:length], Wasm: body[length:]}
}

// enginesKept allows for a few checkouts that share a home.
const enginesKept = 4

func (e *Engine) store(dir, name string) error {
	if err := atomicfile.Write(filepath.Join(dir, name), e.encode(), 0o644); err != nil {
		return err
	}
	entries, _ := os.ReadDir(dir)
	others := slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return filepath.Ext(entry.Name()) != engineExtension || entry.Name() == name
	})
	slices.SortFunc(others, func(a, b os.DirEntry) int { return written(b).Compare(written(a)) })
	for _, old := range others[min(enginesKept-1, len(others)):] {
		_ = os.Remove(filepath.Join(dir, old.Name())) // What stays only takes room.
	}
	return nil
}

func written(entry os.DirEntry) time.Time {
	info, err := entry.Info()
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
