//go:build slow

// Package plain runs the examples of docs/library.md, as they stand there.
package plain

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// blocks returns the page's blocks of code in a language.
func blocks(t *testing.T, env *testenv.Env, language string) (code []string) {
	page := strings.ReplaceAll(e2e.Read(t, env.Checkout, "docs", "library.md"), "=/path/to/novikoff", "='"+env.Checkout+"'")
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		code = append(code, match[1])
	}
	if len(code) == 0 {
		t.Fatalf("the page has no %s", language)
	}
	return code
}

func TestTheLibraryInAGoProgram(t *testing.T) {
	env, dir := testenv.GetGo(t), t.TempDir()
	e2e.Must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(blocks(t, env, "go")[0]), 0o644))
	shell := proc.Command(t.Context(), "sh", "-ec", blocks(t, env, "sh")[0])
	shell.Dir, shell.Env = dir, append(os.Environ(), assets.HomeVariable+"="+t.TempDir())
	e2e.WantText(t, e2e.Succeed(t, shell), blocks(t, env, "text")[0])
	e2e.WantText(t, e2e.Read(t, dir, "training.html"), "turnLive", "Novikoff")
}

func TestTheLibraryInPlainGoNB(t *testing.T) {
	env, dir := testenv.Get(t), t.TempDir()
	var cells []*nb.Cell
	for _, source := range blocks(t, env, "gonb") {
		cells = append(cells, e2e.Code(source))
	}
	path := e2e.Notebook(t, dir, "plain", cells...)
	python := e2e.PlainGoNB(t, env)
	python.Args = append(python.Args, "-m", "nbconvert", "--execute", "--inplace", "--ExecutePreprocessor.kernel_name=plain", path)
	python.Env = append(python.Env, assets.HomeVariable+"="+t.TempDir())
	e2e.Succeed(t, python)

	ran, err := nb.ReadFile(path)
	e2e.Must(t, err)
	e2e.Must(t, jupyter.Failure(ran))
	last, html := ran.Cells[len(ran.Cells)-1], ""
	for _, o := range last.Outputs {
		html += o.MIME("text/html")
	}
	e2e.WantText(t, last.Printed("stdout")+html, "18 mistakes", "novikoff-figure", "turnLive")
}
