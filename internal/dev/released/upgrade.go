package released

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Upgraded returns a notebook's text after the step that CHANGELOG.md gives for the hw1 of 27518ab.
func Upgraded(notebook string) string {
	return strings.NewReplacer(
		"check.ByHand(", "check.EpochByHand(", "given.FivePoints(", "given.MixedPoints(",
		"check.Repeats(", "check.UpdatesNeeded(", "given.StubbornPoint(", "given.FarPoint(",
	).Replace(notebook)
}

// UpgradeNotebooks takes that step in every notebook below dir. A gradebook there gets
// their new digests, so that it knows them for the notebooks that it has graded.
func UpgradeNotebooks(dir string) error {
	var digests []string
	err := rewriteAll(dir, ".ipynb", func(text string) string {
		before, err := nb.Parse([]byte(text))
		after, _ := nb.Parse([]byte(Upgraded(text)))
		if err == nil {
			digests = append(digests, submission.Digest(before), submission.Digest(after))
		}
		return Upgraded(text)
	})
	if err != nil {
		return err
	}
	return rewriteAll(dir, ".json", strings.NewReplacer(digests...).Replace)
}

func rewriteAll(dir, extension string, change func(string) string) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != extension {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, []byte(change(string(content))), 0o644)
	})
}
