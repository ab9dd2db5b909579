package browser

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/jupyter"
)

type builder struct {
	install *jupyter.Install
	goTool  proc.Go
}

func (b builder) step(title string, work func() error) error {
	if err := b.install.Await(title, work); err != nil {
		return fmt.Errorf("making %s: %w", title, err)
	}
	return nil
}

// cached is kept for slow work, which gets a title and an empty folder to work in.
func (b builder) cached(name, inputs, title string, produce func(scratch string) ([]byte, error)) ([]byte, error) {
	return b.kept(name, inputs, func() (content []byte, err error) {
		err = b.step(title+", once", func() error {
			return tree.InScratch(nil, func(scratch string) (err error) {
				content, err = produce(scratch)
				return err
			})
		})
		return content, err
	})
}

// kept returns what produce returned for the same name and inputs, calling it if need be.
func (b builder) kept(name, inputs string, produce func() ([]byte, error)) ([]byte, error) {
	path := filepath.Join(CacheDir(b.install), name+"-"+digest([]byte(inputs)))
	if stored, _ := os.ReadFile(path); len(stored) > digestLength && string(stored[:digestLength]) == digest(stored[digestLength:]) {
		return stored[digestLength:], nil
	}
	content, err := produce()
	if err != nil {
		return nil, err
	}
	return content, atomicfile.Write(path, append([]byte(digest(content)), content...), 0o644)
}

const digestLength = 16

func digest(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content))[:digestLength] }
