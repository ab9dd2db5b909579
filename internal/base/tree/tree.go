// Package tree reads and writes whole folders of files, and lends temporary ones.
package tree

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
)

// Read returns the files below root, by their paths from there. It leaves out
// each file or folder for which skip is true; skip may be nil.
func Read(from fs.FS, root string, skip func(name string, entry fs.DirEntry) bool) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root && entry.IsDir() {
			return err
		}
		name := strings.TrimPrefix(path, root+"/")
		switch skipped := skip != nil && skip(name, entry); {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case !skipped && !entry.IsDir():
			files[name], err = fs.ReadFile(from, path)
		}
		return err
	})
	return files, err
}

// Unbuilt reports whether go build ignores a file or folder, whatever it holds.
func Unbuilt(_ string, entry fs.DirEntry) bool {
	name := entry.Name()
	return name == "testdata" || name[0] == '.' || name[0] == '_' || strings.HasSuffix(name, "_test.go")
}

// Digest changes whenever a file's name or content does.
func Digest(files map[string][]byte) string {
	hash := fnv.New64a()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_, _ = fmt.Fprintf(hash, "%q %d %s", name, len(files[name]), files[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Write writes those of the files that dir does not hold already.
func Write(dir string, files map[string][]byte) error {
	for name, content := range files {
		if err := atomicfile.Update(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Exists reports whether there is a file or folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Link makes path a symbolic link to target, in place of whatever is there.
func Link(path, target string) error {
	if found, _ := os.Readlink(path); found == target {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.Symlink(target, path)
}

// InScratch calls use with a temporary folder that holds the files, and then removes it.
func InScratch(files map[string][]byte, use func(dir string) error) error {
	dir, err := os.MkdirTemp("", "novikoff-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := Write(dir, files); err != nil {
		return err
	}
	return use(dir)
}
