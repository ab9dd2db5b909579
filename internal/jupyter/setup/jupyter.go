package setup

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const kernelspecFile = "kernels/" + nb.KernelName + "/kernel.json"

// kernelspec returns kernel.json.
func (in *Install) kernelspec() []byte {
	argv := []string{in.path("tools", "front"), "{connection_file}"}
	variables := in.GoEnv()
	if in.shared {
		variables = append(variables, "NOVIKOFF_CACHE_SEED="+in.GoCache())
	}
	env := map[string]string{}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = strings.ReplaceAll(value, "$", "$$") // Jupyter expands $NAME
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv": argv, "env": env, "display_name": "Go (Novikoff)", "language": "go", "interrupt_mode": "message",
	}, "", "  ")
	if err != nil {
		panic(err) // strings always marshal
	}
	return append(spec, '\n')
}

func (in *Install) jupyterFiles() map[string][]byte {
	files := map[string][]byte{
		"jupyter/config/labconfig/page_config.json":               []byte(pin("page_config.json")),
		"jupyter/config/labconfig/default_setting_overrides.json": []byte(pin("default_setting_overrides.json")),
	}
	for name, content := range in.dataFiles() {
		files["jupyter/data/"+name] = content
	}
	return files
}

func (in *Install) writeJupyterFiles(context.Context) error {
	return tree.Write(in.Home, in.jupyterFiles())
}

func (in *Install) jupyterFilesIntact() bool { return holdsAll(in.Home, in.jupyterFiles()) }

func holdsAll(dir string, files map[string][]byte) bool {
	for name, content := range files {
		if !atomicfile.Holds(filepath.Join(dir, name), content) {
			return false
		}
	}
	return true
}

// JupyterEnv returns the whole environment for a Jupyter program that finds the
// kernel and neither reads nor changes the user's own Jupyter.
func (in *Install) JupyterEnv() []string {
	return append(pythonEnv(),
		"JUPYTER_PATH="+in.path("jupyter", "data"),
		"JUPYTER_DATA_DIR="+in.path("jupyter", "data"),
		"JUPYTER_CONFIG_DIR="+in.path("jupyter", "config"),
		"JUPYTER_RUNTIME_DIR="+in.RuntimeDir(),
		"IPYTHONDIR="+in.path("jupyter", "ipython"),
	)
}

// RuntimeDir returns where a Jupyter server records its address.
func (in *Install) RuntimeDir() string { return in.path("jupyter", "runtime") }

// pythonEnv returns our environment without what would point Python or Jupyter
// at the user's own files.
func pythonEnv() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return strings.HasPrefix(name, "JUPYTER") || name == "PYTHONPATH" || name == "PYTHONHOME"
	})
	return append(env, "PYTHONNOUSERSITE=1", "PYTHONUTF8=1")
}

// Register makes the kernel and the extension visible to the user's own Jupyter and to VS Code,
// and returns the kernelspec's path. Call it after Ensure.
func (in *Install) Register() (string, error) {
	dir, err := userDataDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, kernelspecFile), tree.Write(dir, in.dataFiles())
}

// userDataDir follows jupyter_core's rule for the user's data folder.
func userDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && runtime.GOOS != "darwin" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(home, ".local", "share", "jupyter"), err
}
