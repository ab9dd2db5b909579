package jupyter

import (
	"context"

	"github.com/novikoff/novikoff/internal/jupyter/setup"
)

// DownloadScript returns a file of an npm package, if it has the integrity hash.
func DownloadScript(ctx context.Context, name, version, file, integrity string) ([]byte, error) {
	return setup.NPMScript(name, version, integrity, file).Download(ctx, nil)
}

// InstallPython makes dir a Python environment with exactly the requirements.
func InstallPython(ctx context.Context, dir, requirements string) error {
	return setup.InstallPython(ctx, dir, requirements, nil)
}
