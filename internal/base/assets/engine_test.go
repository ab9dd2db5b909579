package assets

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// smallModule makes a module whose engine only holds a word, and a home for it.
func smallModule(t *testing.T, word string) (module string) {
	if testing.Short() {
		t.Skip("runs the go command; left out by -short")
	}
	module = filepath.Join(t.TempDir(), "a module")
	for name, content := range map[string]string{
		"go.mod":                   "module " + modulePath + "\n\ngo 1.26\n",
		"internal/base/doc.txt":    "",
		"perceptron/doc.txt":       "",
		enginePackage + "/main.go": "package main\n\nimport \"" + modulePath + "/data\"\n\nfunc main() { println(data.Word) }\n",
	} {
		writeFile(t, filepath.Join(module, name), content)
	}
	setWord(t, module, word)
	if cache, err := os.UserCacheDir(); err == nil && os.Getenv("GOCACHE") == "" {
		t.Setenv("GOCACHE", filepath.Join(cache, "go-build"))
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv(HomeVariable, t.TempDir())
	t.Setenv(ModuleVariable, module)
	return module
}

func setWord(t *testing.T, module, word string) {
	writeFile(t, filepath.Join(module, "data", "word.go"), fmt.Sprintf("package data\n\nconst Word = %q\n", word))
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func loseGo(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("GOROOT", "")
}

func unzipped(t *testing.T, packed []byte) string {
	t.Helper()
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func wantEngine(t *testing.T, word string) {
	t.Helper()
	engine, err := LoadEngine(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if wasm := unzipped(t, engine.Wasm); !strings.HasPrefix(wasm, "\x00asm") || !strings.Contains(wasm, word) {
		t.Errorf("the engine is not WebAssembly that holds %q", word)
	}
	if !strings.Contains(unzipped(t, engine.Loader), "globalThis.Go = class") {
		t.Error("the loader is not wasm_exec.js")
	}
}

func TestEngineFollowsItsSourceAndThenNeedsNoGo(t *testing.T) {
	module := smallModule(t, "first-word")
	wantEngine(t, "first-word")

	// The edit keeps the file's size and time.
	path := filepath.Join(module, "data", "word.go")
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	setWord(t, module, "other-word")
	if err := os.Chtimes(path, info.ModTime(), info.ModTime()); err != nil {
		t.Fatal(err)
	}
	if HasEngine(Home(), module) {
		t.Error("the home claims an engine for source that it has not seen")
	}
	wantEngine(t, "other-word")

	loseGo(t)
	writeFile(t, filepath.Join(module, "data", "word_test.go"), "package data\n")
	wantEngine(t, "other-word")
}

func TestTwoBuildsAtOnceLeaveOneGoodEngine(t *testing.T) {
	module := smallModule(t, "shared-word")
	var builds sync.WaitGroup
	for range 2 {
		builds.Go(func() {
			if err := BuildEngine(t.Context(), Home(), module, nil); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	if files, _ := os.ReadDir(Dir(Home())); len(files) != 1 {
		t.Errorf("the cache holds %v", files)
	}
	loseGo(t)
	wantEngine(t, "shared-word")
}

func TestAHomeThatCannotBeWrittenFallsBackOnTheUsersCache(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("moves the user's cache by XDG_CACHE_HOME")
	}
	smallModule(t, "own-word")
	writeFile(t, Dir(Home()), "a file in the folder's place stops even root")
	wantEngine(t, "own-word")
	loseGo(t)
	wantEngine(t, "own-word")
}

func TestFailuresSayWhy(t *testing.T) {
	module := smallModule(t, "")
	writeFile(t, filepath.Join(module, "data", "word.go"), "package data\n")
	if _, err := LoadEngine(t.Context()); err == nil || !strings.Contains(err.Error(), "undefined: data.Word") {
		t.Errorf("with broken source: %v", err)
	}
	loseGo(t)
	if _, err := LoadEngine(t.Context()); err == nil || !strings.Contains(err.Error(), "Go, which is not on the PATH") {
		t.Errorf("with no Go: %v", err)
	}
}

func TestStoredEngines(t *testing.T) {
	const stored = "novikoff-engine 1 3 352441c2\nabc"
	if got := string((&Engine{Loader: []byte("abc")}).encode()); got != stored {
		t.Errorf("the format is %q, want %q", got, stored)
	}
	dir, engine := t.TempDir(), &Engine{Loader: []byte("load"), Wasm: []byte("wasm")}
	writeFile(t, filepath.Join(dir, "echarts.js.gz"), "")
	for i := range 10 {
		if err := engine.store(dir, fmt.Sprint(i, engineExtension)); err != nil {
			t.Fatal(err)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != enginesKept+1 {
		t.Errorf("after ten engines the cache holds %v", files)
	}
	path := filepath.Join(dir, "9"+engineExtension)
	if got := readEngine(path); got == nil || string(got.Loader) != "load" || string(got.Wasm) != "wasm" {
		t.Errorf("read back %q", got)
	}
	whole := string(engine.encode())
	for _, damaged := range []string{"", whole[:len(whole)-1], whole[:len(whole)-1] + "!", strings.Replace(whole, " 1 ", " 2 ", 1)} {
		if writeFile(t, path, damaged); readEngine(path) != nil {
			t.Errorf("%q was taken for an engine", damaged)
		}
	}
}

// BenchmarkCachedEngine is what a warm cell pays for its Explorer's engine.
func BenchmarkCachedEngine(b *testing.B) {
	b.Setenv(HomeVariable, b.TempDir())
	load := func() {
		if _, err := LoadEngine(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	load()
	for b.Loop() {
		load()
	}
}
