package assign

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestACorrectionReplacesOnlyUneditedHandouts(t *testing.T) {
	dir := t.TempDir()
	write := func(name, wording string) error {
		release := nb.New(nb.NewCell(nb.Markdown, wording), nb.NewCell(nb.Code, "const seed = 0 // novikoff:seed"))
		return Write(release, dir, name, roster.Roster{{ID: "s1"}, {ID: "s2"}}, File{name + ".csv", []byte(wording)})
	}
	want := func(wording string) {
		t.Helper()
		n, err := nb.ReadFile(filepath.Join(dir, "s1", "hw1.ipynb"))
		if err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(filepath.Join(dir, "s1", "hw1.ipynb.csv"))
		if seed, _ := Seed(n); n.Cells[0].Source != wording || string(data) != wording || seed != roster.Seed("s1") {
			t.Errorf("s1 has %q, the data %q and the seed %d; want %q and their own seed", n.Cells[0].Source, data, seed, wording)
		}
	}
	for _, wording := range []string{"first", "second", "third"} {
		for _, name := range []string{"hw1.ipynb", "hw2.ipynb"} {
			if err := write(name, wording); err != nil {
				t.Fatal(err)
			}
		}
		want(wording)
	}
	edited := filepath.Join(dir, "s2", "hw1.ipynb")
	if err := os.WriteFile(edited, []byte("work"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := write("hw1.ipynb", "fourth"); err == nil || !strings.Contains(err.Error(), edited) {
		t.Errorf("over an edited handout: %v", err)
	}
	want("third")
}
