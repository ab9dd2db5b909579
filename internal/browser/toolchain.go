package browser

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// A sourceEdit replaces the first old in a file below Go's folder src/cmd.
type sourceEdit struct{ file, old, new string }

// toolEdits leave out of the compiler and the linker what a tab never uses. They change no program that the tools write.
var toolEdits = []sourceEdit{
	// With the architecture as a constant, the code for all the others is not linked.
	{"compile/main.go", "archInits[buildcfg.GOARCH]", "wasm.Init, true"},
	{"compile/internal/ssa/config.go", "Types: types}\n\tswitch arch {", "Types: types}\n\tswitch \"wasm\" {"},
	{"link/main.go", "switch buildcfg.GOARCH {", `switch "wasm" {`},
	// The tab asks for no names of functions, yet tidying them takes a twentieth of a link.
	{"link/internal/wasm/asm.go", `nameRegexp.ReplaceAllString(ldr.SymName(fn), "_")`, "ldr.SymName(fn)"},
}

// addToolchain adds Go's compiler and linker.
func (b builder) addToolchain(ctx context.Context, m *manifest) error {
	version, err := b.goTool.Run(ctx, "env", "GOVERSION", "GOEXPERIMENT")
	if err != nil {
		return err
	}
	for _, tool := range [][2]string{{"compile", "Go's compiler"}, {"link", "Go's linker"}} {
		zipped, err := b.cached(tool[0], fmt.Sprint(version, toolEdits), tool[1]+" for the browser", func(scratch string) ([]byte, error) {
			return b.buildTool(ctx, scratch, tool[0])
		})
		if err != nil {
			return err
		}
		m.add(m.Tools, tool[0], part{}, zipped)
	}
	return nil
}

func (b builder) buildTool(ctx context.Context, scratch, name string) ([]byte, error) {
	// A Go that go itself downloaded lies in the module cache, where it refuses an overlay. A link hides that.
	root := filepath.Join(scratch, "go")
	if err := os.Symlink(b.install.GoRoot(), root); err != nil {
		return nil, err
	}
	overlay, err := writeOverlay(scratch, filepath.Join(root, "src", "cmd"), toolEdits)
	if err != nil {
		return nil, err
	}
	b.goTool = b.goTool.With("GOROOT=" + root)
	return b.buildProgram(ctx, scratch, "-trimpath", "-overlay", overlay, "cmd/"+name)
}

// writeOverlay writes edited copies of the files into scratch, and returns the value for go's -overlay.
func writeOverlay(scratch, sourceDir string, edits []sourceEdit) (string, error) {
	copies := map[string]string{}
	for i, edit := range edits {
		original, edited := filepath.Join(sourceDir, edit.file), filepath.Join(scratch, fmt.Sprintf("edited%d.go", i))
		source, _ := os.ReadFile(original)
		if !bytes.Contains(source, []byte(edit.old)) {
			continue // a later Go; the tool is then only larger
		}
		if err := os.WriteFile(edited, bytes.Replace(source, []byte(edit.old), []byte(edit.new), 1), 0o644); err != nil {
			return "", err
		}
		copies[original] = edited
	}
	overlay := filepath.Join(scratch, "overlay.json")
	return overlay, os.WriteFile(overlay, toJSON(map[string]any{"Replace": copies}), 0o644)
}
