package browser

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/jupyter"
)

const extensionDir = "extensions/novikoff"

//go:embed extension/*.js extension/*.css
var extension embed.FS

// The pinned WASI shim, which gives WebAssembly programs a file system.
const (
	shimPackage = "@bjorn3/browser_wasi_shim"
	shimVersion = "0.4.2"
	shimCredit  = "/*! " + shimPackage + " " + shimVersion + ", under the MIT or the Apache 2.0 license */\n"
)

var shimFiles = map[string]string{
	"debug.js":     "sha384-1V6aUi0gJLWyqwuqp0utZglSwOUU9Cbv6cfl/X5OD7ZjZet8M6MsBPpLZOO5+CJn",
	"fd.js":        "sha384-YidEeuqdirziJ/+SKMzUvPvD5TkabA2KsHy7Ln7BBL0Xl6FGZIdw303msa/Kxv66",
	"fs_mem.js":    "sha384-CXdSMEHuyJHjpKKU1L5OKFckrlRBh55HYO8hIyHiTfKIthL/sAksnzgPRxf+Etao",
	"wasi.js":      "sha384-AgJi/Stru1WxbvsfkHAeFOfxxERKxgeHGAdwhE3aOmjBnTsOEOlrVhayJ2P1AYCM",
	"wasi_defs.js": "sha384-93MNYS/zKws4tA0Ov7Kzak4k3BnYLlQNwcLepBVCFrFYWhlygL3YCZAG11noS99X",
}

// scripts returns the kernel's JavaScript.
func (b builder) scripts(ctx context.Context) (Files, error) {
	stored, err := b.cached("shim", fmt.Sprint(shimFiles), "the WASI shim", func(string) ([]byte, error) {
		shim := Files{}
		for name, integrity := range shimFiles {
			script, err := jupyter.DownloadScript(ctx, shimPackage, shimVersion, integrity, "dist/"+name)
			if err != nil {
				return nil, err
			}
			shim["shim/"+name] = append([]byte(shimCredit), script...)
		}
		return toJSON(shim), nil
	})
	if err != nil {
		return nil, err
	}
	files, err := tree.Read(extension, "extension", nil)
	if err != nil {
		return nil, err
	}
	return files, json.Unmarshal(stored, &files)
}
