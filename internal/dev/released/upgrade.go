package released

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Upgraded returns a notebook's text after the step that CHANGELOG.md gives for the hw1 of 27518ab.
func Upgraded(notebook string) string {
	return strings.NewReplacer(
		"check.ByHand(", "check.EpochByHand(", "given.FivePoints(", "given.MixedPoints(",
		"check.Repeats(", "check.UpdatesNeeded(", "given.StubbornPoint(", "given.FarPoint(",
	).Replace(notebook)
}

// UpgradeNotebooks takes that step in every notebook below dir.
func UpgradeNotebooks(dir string) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ipynb" {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, []byte(Upgraded(string(content))), 0o644)
	})
}
