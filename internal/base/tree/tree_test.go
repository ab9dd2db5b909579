package tree_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/novikoff/novikoff/internal/base/tree"
)

func TestReadNamesFilesFromTheRootAndSkipsWholeFolders(t *testing.T) {
	from := fstest.MapFS{"top/a": {}, "top/sub/b": {}, "top/sub/no": {}, "top/no/c": {}, "beside": {}}
	files, err := tree.Read(from, "top", func(_ string, entry fs.DirEntry) bool { return entry.Name() == "no" })
	if got := slices.Sorted(maps.Keys(files)); err != nil || !slices.Equal(got, []string{"a", "sub/b"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAScratchFolderHoldsTheFilesAndGoesAfterAFailure(t *testing.T) {
	failure, lent := errors.New("failed"), ""
	err := tree.InScratch(map[string][]byte{"sub/a": []byte("x")}, func(dir string) error {
		lent = dir
		if content, err := os.ReadFile(filepath.Join(dir, "sub", "a")); string(content) != "x" {
			t.Errorf("got %q, %v", content, err)
		}
		return failure
	})
	if _, gone := os.Stat(lent); !errors.Is(err, failure) || !errors.Is(gone, fs.ErrNotExist) {
		t.Errorf("got %v, and of the folder %v", err, gone)
	}
}
