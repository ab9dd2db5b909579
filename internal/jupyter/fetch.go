package jupyter

import (
	"context"

	"github.com/novikoff/novikoff/internal/jupyter/setup"
)

// DownloadScript returns files of an npm package, joined, if they have the integrity hash.
func DownloadScript(ctx context.Context, name, version, integrity string, files ...string) ([]byte, error) {
	return setup.NPMScript(name, version, integrity, files...).Download(ctx, nil)
}

// InstallPython makes dir a Python environment with exactly the requirements.
func InstallPython(ctx context.Context, dir, requirements string) error {
	return setup.InstallPython(ctx, dir, requirements, nil)
}
