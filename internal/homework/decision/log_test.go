package decision

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Markers' files outlive releases, so this form never changes.
const (
	first  = `{"version":1,"id":"a1","by":"Ann","at":"2026-10-02T09:00:00Z","student":"s1","exercise":"why","notebook":"n","answer":"a","test":"t","points":2,"comment":"Good"}` + "\n"
	second = `{"version":1,"id":"b2","replaces":["a1"],"by":"Bob","at":"2026-10-01T09:00:00Z","student":"S1","exercise":"why","answer":"a","test":"t","items":["i"],"from":3}` + "\n"
)

func TestFilesAsTheyComeBack(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"a slow clock":         {map[string]string{"a.jsonl": first, "b.jsonl": second}, "b2"},
		"twice, and by mail":   {map[string]string{"a.jsonl": first, "from Ann/a (1).jsonl.txt": "\uFEFF" + strings.ReplaceAll(first+"\n"+second, "\n", "\r\n")}, "b2"},
		"half a last line":     {map[string]string{"a.jsonl": first + second[:40], "._a.jsonl": "\x00\n"}, "a1"},
		"undone":               {map[string]string{"a.jsonl": first + second + `{"version":1,"id":"c","undoes":["b2"]}`}, "a1"},
		"damaged in the midst": {map[string]string{"a.jsonl": first + second[:40] + "\n" + second}, "a.jsonl:2: the line is damaged"},
		"from the future":      {map[string]string{"a.jsonl": `{"version":2,"id":"x"}`}, "a later novikoff"},
	} {
		dir := t.TempDir()
		for file, content := range c.files {
			_ = os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755)
			if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		log, err := Open(dir, filepath.Join(t.TempDir(), "copy.jsonl"), "test")
		if got := strings.Join(IDs(Standing(log.About("why", "s1"))), " "); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %q stands, with the error %v", name, got, err)
		}
	}
}

func TestALineIsReadWhenItIsWhole(t *testing.T) {
	dir := t.TempDir()
	log, _ := Open(dir, filepath.Join(dir, "copy.jsonl"), "test")
	for _, step := range []struct{ content, added string }{{first + second[:40], "a1"}, {first + second, "b2"}, {first, ""}} {
		if err := os.WriteFile(filepath.Join(dir, "a.jsonl"), []byte(step.content), 0o644); err != nil {
			t.Fatal(err)
		}
		if added, err := log.Refresh(); err != nil || strings.Join(IDs(added), " ") != step.added {
			t.Errorf("added %v, want %q; error %v", IDs(added), step.added, err)
		}
	}
	if content, err := encode([]*Decision{log.Find("a1"), log.Find("b2")}); err != nil || string(content) != first+second {
		t.Errorf("wrote %s, error %v", content, err)
	}
}
