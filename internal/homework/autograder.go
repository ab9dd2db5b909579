package homework

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradescope"
)

// writeAutograder writes the zip for Gradescope, and says what to do with it.
func (h Handout) writeAutograder(source fs.FS, path string, data []assign.File) (string, error) {
	homework, err := grade.Load(path)
	if err != nil {
		return "", err
	}
	a := gradescope.Autograder{
		Homework: assign.File{Name: filepath.Base(path)}, Data: data, Encoding: h.Encoding, Columns: h.Columns,
		SameNumbers: h.Roster == "" && !h.OneCopy, Cases: 1 + rand.IntN(999_999_999),
	}
	if a.Homework.Content, err = os.ReadFile(path); err == nil && h.Roster != "" {
		a.Roster, err = os.ReadFile(h.Roster)
	}
	if err != nil {
		return "", err
	}
	content, err := a.Zip(source)
	if err != nil {
		return "", err
	}
	var points float64
	for _, e := range homework.Tests() {
		points += e.Points
	}
	done := fmt.Sprintf("Wrote %s for Gradescope; set Autograder Points to %.6g. It holds the solutions, so keep it from students.", h.Gradescope, points)
	if h.OneCopy && h.Roster == "" {
		done += "\nWith no --roster, a student's id there is the part of their e-mail address before the @."
	}
	return done, atomicfile.Write(h.Gradescope, content, 0o600)
}

// checkAutograderPath allows a new file, or one that an earlier run wrote.
func checkAutograderPath(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || gradescope.IsZip(path) {
		return nil
	}
	return fmt.Errorf("will not overwrite %s, which is not an autograder of novikoff's; give --gradescope another name", path)
}
