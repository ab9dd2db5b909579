package setup

import (
	"path"
	"strings"
)

// The extension's scripts are the browser kernel's too, so they are taken from the module's source.
const (
	extensionSource = "internal/browser/extension/"
	// The scripts are not in a subfolder "static", which browsers are told to cache for a year.
	extensionFolder = "labextensions/novikoff"
)

// dataFiles returns what belongs in a data folder of Jupyter: the kernelspec and the JupyterLab extension.
func (in *Install) dataFiles() map[string][]byte {
	files := map[string][]byte{
		kernelspecFile:                    in.kernelspec(),
		extensionFolder + "/package.json": []byte(pin("labextension.json")),
	}
	for name, content := range in.files {
		if script, ok := strings.CutPrefix(name, extensionSource); ok && path.Ext(script) != ".ts" {
			files[path.Join(extensionFolder, script)] = content
		}
	}
	return files
}
