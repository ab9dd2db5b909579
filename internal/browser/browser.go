// Package browser is the kernel in a browser tab: JupyterLite, with Go's own
// compiler and linker as WebAssembly.
//
// This package makes the files. What runs in the tab is in three folders:
// extension is the kernel's script, service gives it package cell, and assist
// gives it package complete.
package browser

import (
	"context"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Files maps paths, with slashes, to their content.
type Files map[string][]byte

func (f Files) add(folder string, more Files) {
	for name, content := range more {
		f[path.Join(folder, name)] = content
	}
}

// CacheDir returns where an install keeps what is slow to make and the same for
// every site. Any number of programs may share the folder.
func CacheDir(install *jupyter.Install) string { return filepath.Join(install.Home, "browser") }

// Link returns the address, within the files of [Build], that opens a notebook.
func Link(name string) string {
	return "lab/index.html?path=" + strings.ReplaceAll(url.QueryEscape(name), "+", "%20")
}

// Prefetcher is the address, within the files of [Build], of a worker that any page
// of the site can start. It stores the compiler in the browser, for the notebooks.
const Prefetcher = extensionDir + "/prefetch-worker.js"

// Build returns a JupyterLite whose file browser holds the contents, and whose
// kernel has the packages that the notebooks import. Ensure must have run.
func Build(ctx context.Context, install *jupyter.Install, contents Files, notebooks []*nb.Notebook) (Files, error) {
	b := builder{install: install, goTool: install.GoTool().WASI()}
	site, err := b.lite(ctx)
	if err != nil {
		return nil, err
	}
	scripts, err := b.scripts(ctx)
	if err != nil {
		return nil, err
	}
	parts, err := b.parts(ctx, notebooks)
	if err != nil {
		return nil, err
	}
	if site[LicensesFile], err = b.licenses(ctx, site, parts.packageDirs); err != nil {
		return nil, err
	}
	site.add(extensionDir, scripts)
	site.add(extensionDir+"/parts", parts.files)
	site.add("files", contents)
	maps.Copy(site, listings(contents))
	return site, nil
}
