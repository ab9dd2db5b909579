package assign

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Write puts release at dir/name or, given students, a copy with each one's
// seed at dir/STUDENT/name. The data goes beside each copy. It replaces the files
// that it wrote before. If any other file is in the way, it writes nothing: that may be someone's work.
func Write(release *nb.Notebook, dir, name string, students []roster.Student, data ...File) error {
	files, err := copies(release, name, students)
	if err != nil {
		return err
	}
	for _, notebook := range slices.Clone(files) {
		for _, f := range data {
			files = append(files, File{filepath.Join(filepath.Dir(notebook.Name), f.Name), f.Content})
		}
	}
	return replace(dir, files)
}

// ledgerFile has the checksums of what Write put in its folder, by path. A file has two
// while it is being replaced, so that an interrupted run can be repeated.
const ledgerFile = ".novikoff-handouts.json"

func replace(dir string, files []File) error {
	var ledger map[string][]string
	if content, _ := os.ReadFile(filepath.Join(dir, ledgerFile)); json.Unmarshal(content, &ledger) != nil || ledger == nil {
		ledger = map[string][]string{} // by which no file is ours
	}
	after := maps.Clone(ledger)
	var inTheWay []string
	for _, f := range files {
		name := filepath.ToSlash(f.Name)
		after[name], ledger[name] = []string{checksum(f.Content)}, append(ledger[name], checksum(f.Content))
		old, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err == nil && !slices.Contains(ledger[name], checksum(old)) {
			inTheWay = append(inTheWay, filepath.Join(dir, name))
		}
	}
	if len(inTheWay) > 0 {
		return fmt.Errorf("will not overwrite %s, which assign did not write or someone has edited; move that away or choose another --out", phrase.List(inTheWay))
	}
	for _, f := range slices.Concat([]File{asFile(ledger)}, files, []File{asFile(after)}) {
		if err := atomicfile.Write(filepath.Join(dir, f.Name), f.Content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func asFile(ledger map[string][]string) File {
	content, _ := json.Marshal(ledger) // strings always marshal
	return File{ledgerFile, content}
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func copies(release *nb.Notebook, name string, students []roster.Student) ([]File, error) {
	shared, err := release.Marshal()
	if err != nil || len(students) == 0 {
		return []File{{name, shared}}, err
	}
	own, err := nb.Parse(shared)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, s := range students {
		for _, c := range own.Cells {
			if c.Type == nb.Code && strings.Contains(c.Source, seedMarker) {
				c.Source = WithSeed(c.Source, roster.Seed(s.ID))
			}
		}
		content, err := own.Marshal()
		if err != nil {
			return nil, err
		}
		files = append(files, File{filepath.Join(s.ID, name), content})
	}
	return files, nil
}
