package setup

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/novikoff/novikoff/internal/base/tree"
)

// InstallShared installs the kernel for all users in prefix/share/novikoff, with
// its own module and build caches, and returns the path of its kernelspec. It
// installs no Jupyter: the hub has its own.
func InstallShared(ctx context.Context, source fs.FS, prefix string, progress io.Writer) (string, error) {
	prefix, err := filepath.Abs(prefix)
	if err != nil {
		return "", err
	}
	in := &Install{Home: filepath.Join(prefix, "share", "novikoff"), Source: source, Progress: progress, shared: true}
	data := filepath.Join(prefix, "share", "jupyter")
	spec, extension := filepath.Join(data, kernelspecFile), filepath.Join(data, extensionFolder)
	created := slices.Concat(missingFolders(in.Home), missingFolders(filepath.Dir(spec)), missingFolders(extension))

	if err := in.ensure(ctx, library|kernel|scripts); err != nil {
		return "", err
	}
	if err := tree.Write(data, in.dataFiles()); err != nil {
		return "", err
	}
	for _, dir := range created {
		if err := os.Chmod(dir, 0o755); err != nil {
			return "", err
		}
	}
	if err := publish(in.Home); err != nil {
		return "", err
	}
	for _, path := range []string{in.Go(), in.Module(), spec} {
		if dir := privateAncestor(path); dir != "" {
			in.Say("Warning: other users cannot reach %s, because %s is closed to them.\n"+
				"Put Go and the prefix where all can read, such as /usr/local, and run this again.", path, dir)
		}
	}
	return spec, nil
}

// missingFolders returns dir and those above it, as far as they do not exist.
func missingFolders(dir string) []string {
	if tree.Exists(dir) || dir == filepath.Dir(dir) {
		return nil
	}
	return append(missingFolders(filepath.Dir(dir)), dir)
}

// publish lets all read the tree and only its owner write, whatever the umask.
func publish(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		owner := info.Mode().Perm() & 0o700
		others := owner &^ 0o200
		if err := os.Chmod(path, owner|others>>3|others>>6); err != nil {
			return fmt.Errorf("opening the install to all users: %w", err)
		}
		return nil
	})
}

// privateAncestor returns a folder above path that others cannot enter, or "".
func privateAncestor(path string) string {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode()&0o001 == 0 {
			return dir
		}
	}
	return ""
}
