package released

import (
	"archive/zip"
	"bytes"
	"embed"
	"os"
	"testing"
)

//go:embed testdata/*.zip
var archives embed.FS

// Unpack returns a new folder with the files that a release wrote.
func Unpack(t testing.TB, commit string) string {
	t.Helper()
	content, err := archives.ReadFile("testdata/" + commit + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err == nil {
		err = os.CopyFS(dir, archive)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
