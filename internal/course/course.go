// Package course looks after the notebooks that ship with the command. It copies
// them out for their readers, keeps their stored outputs true, and makes pages of them.
package course

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// StartPage is the notebook that lists the lessons.
const StartPage = "start.ipynb"

// A fileSet maps paths, with slashes, to their content.
type fileSet map[string][]byte

// CopyTo puts the course in the module's source in dir. It replaces only a file
// that an earlier call wrote and nobody has edited. A folder that was once given
// the solutions keeps them, so that an instructor can open it with lab.
func CopyTo(dir string, source fs.FS, solutions bool) (Copy, error) {
	copied, edition := readLedger(dir), forStudents
	if copied.Solutions = copied.Solutions || solutions; copied.Solutions {
		edition = forInstructors
	}
	files, err := edition(source)
	if err != nil {
		return Copy{}, err
	}
	return files.copyTo(dir, copied)
}

// forInstructors returns the course in the module's source as it is: lessons,
// the files that they read, and the homework with its solutions.
func forInstructors(source fs.FS) (fileSet, error) {
	return tree.Read(source, "notebooks", func(name string, entry fs.DirEntry) bool {
		if entry.IsDir() {
			return name == "check" || entry.Name() == "testdata" || entry.Name()[0] == '.'
		}
		return path.Ext(name) == ".go"
	})
}

// forStudents is forInstructors with the students' version of each notebook.
func forStudents(source fs.FS) (fileSet, error) {
	files, err := forInstructors(source)
	if err != nil {
		return nil, err
	}
	for name, content := range files {
		switch {
		case strings.HasPrefix(name, "homework/template/"):
			delete(files, name)
		case path.Ext(name) == ".ipynb":
			if files[name], err = release(content); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		case strings.HasPrefix(name, "homework/"):
			delete(files, name)
		}
	}
	return files, nil
}

func release(content []byte) ([]byte, error) {
	n, err := nb.Parse(content)
	switch {
	case err != nil:
		return nil, err
	case homework.IsAssignment(n):
		if n, err = homework.ForStudents(n); err != nil {
			return nil, err
		}
	case !hidePredicted(n):
		return content, nil
	}
	return n.Marshal()
}
