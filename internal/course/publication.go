package course

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// largestFile is the most that the strictest of the common static hosts takes.
const largestFile = 25_000_000

// A Publication is what a site will hold: notebooks as students are to get them,
// and the files that those read. They all share one folder.
type Publication struct {
	Pages []Page
	data  fileSet
}

// WholeCourse returns the publication of the shipped course, which it copies to an empty folder.
// Its homework asks for the student's id, so that it is graded like any other handout.
func WholeCourse(source fs.FS, dir string) (*Publication, error) {
	copied, err := CopyTo(dir, source, false)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range copied.Written {
		if isNotebook(name) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	// The homework, which is in a folder, comes after the lessons.
	slices.SortStableFunc(paths, func(a, b string) int { return len(filepath.Dir(a)) - len(filepath.Dir(b)) })
	p, err := ReadPublication(paths)
	if err != nil {
		return nil, err
	}
	for _, page := range p.Pages {
		if err := homework.AskForID(page.Notebook); err != nil {
			return nil, fmt.Errorf("%s: %w", page.Name, err)
		}
	}
	return p, nil
}

// ReadPublication reads notebooks, the files beside them that they name, and any other files given.
func ReadPublication(paths []string) (*Publication, error) {
	return readPublication(paths, func(string, *nb.Notebook) error { return nil })
}

// RecordPublication is [ReadPublication] for notebooks that may have one-cell exercises, whose solutions it runs.
func RecordPublication(ctx context.Context, install *jupyter.Install, paths []string) (*Publication, error) {
	data := slices.DeleteFunc(slices.Clone(paths), isNotebook)
	return readPublication(paths, func(file string, n *nb.Notebook) error { return homework.Record(ctx, install, file, n, data...) })
}

func readPublication(paths []string, record func(file string, n *nb.Notebook) error) (*Publication, error) {
	p := &Publication{data: fileSet{}}
	for _, file := range paths {
		add := func(file string) error { return p.addNotebook(file, record) }
		if !isNotebook(file) {
			add = func(file string) error { return p.addData(filepath.Base(file), file) }
		}
		if err := add(file); err != nil {
			return nil, err
		}
	}
	if len(p.Pages) == 0 {
		return nil, errors.New("none of these files is a notebook; name an .ipynb file, or nothing for the whole course")
	}
	p.addStartPage()
	return p, nil
}

// Data returns the names of the files other than notebooks.
func (p *Publication) Data() []string { return slices.Sorted(maps.Keys(p.data)) }

func isNotebook(name string) bool { return strings.EqualFold(filepath.Ext(name), ".ipynb") }

func (p *Publication) addNotebook(file string, record func(file string, n *nb.Notebook) error) error {
	base := filepath.Base(file)
	page := Page{Name: strings.TrimSuffix(base, filepath.Ext(base)), SourceDir: filepath.Dir(file)}
	if i := slices.IndexFunc(p.Pages, func(other Page) bool { return strings.EqualFold(other.Name, page.Name) }); i >= 0 {
		return fmt.Errorf("%s and a notebook in %s would be published under one name; rename one, or leave one out", file, p.Pages[i].SourceDir)
	}
	n, err := jupyter.Read(file)
	if err = errors.Join(err, checkName(base, file)); err != nil {
		return err
	}
	if err := record(file, n); err != nil {
		return err
	}
	if n, err = homework.ForReaders(n); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	n.UseKernel()
	page.Notebook = n
	p.Pages = append(p.Pages, page)

	// Names come from the students' version, so that a file which only a solution or a hidden test reads stays behind.
	for _, name := range append(homework.DataFiles(n), namedFiles(n, page.SourceDir)...) {
		if err := p.addData(name, filepath.Join(page.SourceDir, name)); err != nil {
			return fmt.Errorf("%s needs %s: %w", file, name, err)
		}
	}
	return nil
}

var mention = regexp.MustCompile("\"([^\"\n]+)\"|`([^`\n]+)`|\\]\\(([^)\\s]+)")

// namedFiles returns the files in dir that are a whole string of a code cell, or a
// link or picture of a Markdown cell.
func namedFiles(n *nb.Notebook, dir string) (names []string) {
	for _, c := range n.Cells {
		for _, match := range mention.FindAllStringSubmatch(c.Source, -1) {
			name := match[1] + match[2]
			if c.Type != nb.Code {
				if name, _ = url.PathUnescape(match[3]); strings.Contains(c.Source, "src="+match[0]) {
					name = match[1]
				}
			}
			if name = path.Clean(name); !filepath.IsLocal(name) || name[0] == '.' || isNotebook(name) {
				continue
			}
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				names = append(names, name)
			}
		}
	}
	return names
}

var secretMarker = regexp.MustCompile(`BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)|novikoff:(exercise|answer)`)

func (p *Publication) addData(name, file string) error {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; name the notebooks in it, as in %s", file, filepath.Join(file, "*.ipynb"))
	case info.Size() > largestFile:
		return tooLarge(file, int(info.Size()))
	}
	content, err := os.ReadFile(file)
	switch earlier, taken := p.data[name]; {
	case err != nil:
		return err
	case secretMarker.Match(content):
		return fmt.Errorf("%s holds a solution or a hidden test, which only a notebook can be stripped of; leave it out", file)
	case taken && !bytes.Equal(earlier, content):
		return fmt.Errorf("%s and another file would both be published as %s; rename one", file, name)
	}
	p.data[name] = content
	return checkName(name, file)
}

func tooLarge(name string, size int) error {
	return fmt.Errorf("%s is %.1f MB, and static hosts take files of up to %d MB; make it smaller, or split it", name, float64(size)/1e6, largestFile/1_000_000)
}

// checkName refuses what JupyterLite takes for a part of an address.
func checkName(name, file string) error {
	if strings.ContainsAny(name, `%#?:\`) || !filepath.IsLocal(name) {
		return fmt.Errorf(`%s cannot be opened in a browser under this name; rename it without any of %% # ? : \`, file)
	}
	return nil
}
