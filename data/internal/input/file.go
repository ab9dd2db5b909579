package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ReadFile gives a data file to read, or says in a learner's words why it cannot be opened.
func ReadFile[T any](path string, read func(io.Reader) (T, error)) (none T, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		folder, _ := filepath.Abs(filepath.Dir(path)) // without it the message is only shorter
		return none, fmt.Errorf("%s: %w in %s; check the name, or put the file there", path, fs.ErrNotExist, folder)
	} else if err != nil {
		return none, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return none, fmt.Errorf("%s: this is a folder; name a file in it", path)
	}
	return read(file)
}

// NameOf returns what to call a reader in messages.
func NameOf(from io.Reader) string {
	if file, ok := from.(*os.File); ok && file == os.Stdin {
		return "standard input"
	}
	if named, ok := from.(interface{ Name() string }); ok {
		return named.Name()
	}
	return "input"
}

// isTooLarge lets a file be refused before any of it is read.
func isTooLarge(from io.Reader) bool {
	file, ok := from.(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Size() > MaxBytes
}
