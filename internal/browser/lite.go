package browser

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/jupyter"
)

var (
	// liteRequirements are apart from the local Jupyter's, so that only a publisher downloads them.
	//
	//go:embed pins/jupyterlite.txt
	liteRequirements string
	//go:embed lite.json
	liteOptions []byte
)

// lite returns JupyterLite, set to load the kernel, with an empty file browser.
func (b builder) lite(ctx context.Context) (Files, error) {
	zipped, err := b.cached("jupyterlite", liteRequirements, "JupyterLite", func(scratch string) ([]byte, error) {
		return b.buildLite(ctx, scratch)
	})
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		return nil, err
	}
	files, err := ReadFiles(archive)
	if err != nil {
		return nil, err
	}
	const configFile = "jupyter-lite.json"
	var config struct {
		Version int            `json:"jupyter-lite-schema-version"`
		Options map[string]any `json:"jupyter-config-data"`
	}
	if err := errors.Join(json.Unmarshal(files[configFile], &config), json.Unmarshal(liteOptions, &config.Options)); err != nil {
		return nil, err
	}
	files[configFile] = toJSON(config)
	return files, nil
}

func (b builder) buildLite(ctx context.Context, scratch string) ([]byte, error) {
	python, work := filepath.Join(scratch, "python"), filepath.Join(scratch, "work")
	if err := errors.Join(jupyter.InstallPython(ctx, python, liteRequirements), os.Mkdir(work, 0o755)); err != nil {
		return nil, err
	}
	cmd := proc.Command(ctx, filepath.Join(python, "bin", "python"), "-I", "-m", "jupyterlite_core", "build",
		"--apps", "lab", "--no-sourcemaps", "--no-unused-shared-packages", "--output-dir", "site")
	cmd.Dir, cmd.Env = work, b.install.JupyterEnv()
	if log, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, log)
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	err := errors.Join(archive.AddFS(os.DirFS(filepath.Join(work, "site"))), archive.Close())
	return zipped.Bytes(), err
}

// ReadFiles returns every file of a file system.
func ReadFiles(from fs.FS) (Files, error) { return tree.Read(from, ".", nil) }

// A model describes a file or a folder, as Jupyter's contents API does.
type model struct {
	Name     string  `json:"name"`
	Path     string  `json:"path"`
	Type     string  `json:"type"`
	Size     int     `json:"size"`
	Created  string  `json:"created"`
	Modified string  `json:"last_modified"`
	Writable bool    `json:"writable"`
	Content  []model `json:"content"`
}

// listings returns the files from which JupyterLite learns what each folder holds.
func listings(contents Files) Files {
	now := time.Now().UTC().Format(time.RFC3339)
	folders := map[string][]model{".": {}}
	var list func(name, kind string)
	list = func(name, kind string) {
		parent := path.Dir(name)
		if folders[parent] == nil {
			list(parent, "directory")
		}
		folders[parent] = append(folders[parent], model{path.Base(name), name, kind, len(contents[name]), now, now, true, nil})
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if strings.HasSuffix(name, ".ipynb") {
			list(name, "notebook")
		} else {
			list(name, "file")
		}
	}
	files := Files{}
	for folder, models := range folders {
		files[path.Join("api/contents", folder, "all.json")] = toJSON(model{Type: "directory", Content: models})
	}
	return files
}

func toJSON(value any) []byte {
	content, err := json.Marshal(value)
	if err != nil {
		panic(err) // ours are all plain data
	}
	return content
}
