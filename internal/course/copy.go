package course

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
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const (
	ledgerFile    = ".novikoff-copies.json"
	ledgerVersion = 1
)

// A ledger records what was copied to a folder, to tell a file that its reader
// changed from one that is merely old.
type ledger struct {
	Version   int               `json:"version"`
	Solutions bool              `json:"solutions,omitempty"`
	SHA256    map[string]string `json:"sha256"`
	// Typed has the checksums of the notebooks' text alone, which running them does not change.
	Typed map[string]string `json:"typed,omitempty"`
}

// A Copy says what CopyTo did.
type Copy struct {
	Written  []string // new, or unedited and brought up to date
	Outdated []string // changed by their reader and kept, though there is a newer version
}

func (files fileSet) copyTo(dir string, copied ledger) (Copy, error) {
	var done Copy
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target, newest := filepath.Join(dir, name), checksum(files[name])
		content, err := os.ReadFile(target)
		absent, found := errors.Is(err, fs.ErrNotExist), checksum(content)
		switch {
		case err != nil && !absent:
			return done, err
		case !absent && found == newest:
			copied.record(name, files[name])
		case absent || found == copied.SHA256[name] || newest != copied.SHA256[name] && copied.wasOnlyRun(name, content):
			if err := atomicfile.Write(target, files[name], 0o644); err != nil {
				return done, err
			}
			copied.record(name, files[name])
			done.Written = append(done.Written, name)
		case newest != copied.SHA256[name]:
			done.Outdated = append(done.Outdated, name)
		}
	}
	content, err := json.MarshalIndent(copied, "", "  ")
	if err != nil {
		return done, err
	}
	return done, atomicfile.Write(filepath.Join(dir, ledgerFile), append(content, '\n'), 0o644)
}

func (l ledger) record(name string, content []byte) {
	if l.SHA256[name] = checksum(content); isNotebook(name) {
		l.Typed[name] = typedChecksum(content)
	}
}

func (l ledger) wasOnlyRun(name string, content []byte) bool {
	return l.Typed[name] != "" && l.Typed[name] == typedChecksum(content)
}

// typedChecksum covers the text of a notebook's cells, but for blank ones: running the last cell adds one.
// It is "" for a file that is not a notebook.
func typedChecksum(content []byte) string {
	n, err := nb.Parse(content)
	if err != nil {
		return ""
	}
	var text []byte
	for _, c := range n.Cells {
		if strings.TrimSpace(c.Source) != "" {
			text = fmt.Appendf(text, "%s %q\n", c.Type, c.Source)
		}
	}
	return checksum(text)
}

// readLedger takes a lost or unreadable ledger for an empty one, which is safe:
// every file that differs from ours then counts as its reader's.
func readLedger(dir string) ledger {
	l := ledger{Typed: map[string]string{}}
	content, _ := os.ReadFile(filepath.Join(dir, ledgerFile))
	if json.Unmarshal(content, &l) != nil || l.Version != ledgerVersion || l.SHA256 == nil || l.Typed == nil {
		return ledger{Version: ledgerVersion, SHA256: map[string]string{}, Typed: map[string]string{}}
	}
	return l
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
