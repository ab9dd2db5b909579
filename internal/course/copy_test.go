package course

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestAnUpgradeNeverOverwritesWork(t *testing.T) {
	dir, v1, v2 := t.TempDir(), []byte("v1"), []byte("v2")
	_, err := fileSet{"untouched": v1, "sub/changed": v1, "changed, same version": v1, "deleted": v1}.copyTo(dir, readLedger(dir))
	must(t, err)
	for _, name := range []string{"sub/changed", "changed, same version", "own"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o644))
	}
	must(t, os.Remove(filepath.Join(dir, "deleted")))

	done, err := fileSet{"untouched": v2, "sub/changed": v2, "changed, same version": v1, "deleted": v2, "own": v2}.copyTo(dir, readLedger(dir))
	must(t, err)
	wantContent(t, dir, map[string]string{
		"untouched": "v2", "deleted": "v2", "sub/changed": "mine", "changed, same version": "mine", "own": "mine",
	})
	if !slices.Equal(done.Written, []string{"deleted", "untouched"}) || !slices.Equal(done.Outdated, []string{"own", "sub/changed"}) {
		t.Errorf("CopyTo() = %+v", done)
	}
}

func TestTheLedgersFormatAndItsLoss(t *testing.T) {
	dir := t.TempDir()
	_, err := fileSet{"a": []byte("abc")}.copyTo(dir, readLedger(dir))
	must(t, err)
	wantContent(t, dir, map[string]string{".novikoff-copies.json": `{
  "version": 1,
  "sha256": {
    "a": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
  }
}
`})
	must(t, os.WriteFile(filepath.Join(dir, ledgerFile), []byte("{"), 0o644))
	_, err = fileSet{"a": []byte("new")}.copyTo(dir, readLedger(dir))
	must(t, err)
	wantContent(t, dir, map[string]string{"a": "abc"})
}

func TestOnlyInstructorsGetSolutions(t *testing.T) {
	dir := t.TempDir()
	for i, c := range []struct{ ask, get bool }{{false, false}, {true, true}, {false, true}} {
		_, err := CopyTo(dir, os.DirFS("../.."), c.ask)
		must(t, err)
		homework, _ := filepath.Glob(filepath.Join(dir, "homework", "*.ipynb"))
		if len(homework) == 0 {
			t.Fatal("no homework was copied")
		}
		for _, path := range homework {
			n, err := nb.ReadFile(path)
			if must(t, err); assign.HoldsSolutions(n) != c.get {
				t.Errorf("after copy %d, %s holds solutions: %v", i+1, path, !c.get)
			}
		}
	}
	if code, _ := filepath.Glob(filepath.Join(dir, "*", "*.go")); len(code) > 0 {
		t.Errorf("%q are no part of the course", code)
	}
}

func TestALessonThatWasOnlyRunIsReplaced(t *testing.T) {
	dir := t.TempDir()
	lesson := func(count int, sources ...string) []byte {
		n := nb.New()
		for _, source := range sources {
			n.Cells = append(n.Cells, &nb.Cell{Type: nb.Code, Source: source, ExecutionCount: count, Metadata: map[string]any{}})
		}
		content, err := n.Marshal()
		must(t, err)
		return content
	}
	v1, v2, run, edited := lesson(0, "one"), lesson(0, "two"), lesson(1, "one", ""), lesson(1, "one", "mine")
	_, err := fileSet{"run.ipynb": v1, "edited.ipynb": v1, "current.ipynb": v1}.copyTo(dir, readLedger(dir))
	must(t, err)
	for name, content := range (fileSet{"run.ipynb": run, "edited.ipynb": edited, "current.ipynb": run}) {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	done, err := fileSet{"run.ipynb": v2, "edited.ipynb": v2, "current.ipynb": v1}.copyTo(dir, readLedger(dir))
	must(t, err)
	wantContent(t, dir, map[string]string{"run.ipynb": string(v2), "edited.ipynb": string(edited), "current.ipynb": string(run)})
	if !slices.Equal(done.Outdated, []string{"edited.ipynb"}) {
		t.Errorf("CopyTo() = %+v", done)
	}
}
