// Package atomicfile writes files so that a reader, or a run after a crash,
// sees the old content or the new and never a part.
package atomicfile

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces the file at path, making its folder if need be. A new file gets
// mode less the umask, and an old one keeps its own. On Windows, which has no
// atomic rename, it is a plain write.
func Write(path string, content []byte, mode os.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, content, mode)
}

// Update is [Write], but leaves alone a file that has the content already.
func Update(path string, content []byte, mode os.FileMode) error {
	if Holds(path, content) {
		return nil
	}
	return Write(path, content, mode)
}

// Holds reports whether a file has exactly the content.
func Holds(path string, content []byte) bool {
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, content)
}
