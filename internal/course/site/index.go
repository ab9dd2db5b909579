package site

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
)

//go:embed index.html
var indexTemplate string

func writeIndex(dir string, pages []entry) error {
	if len(pages) < 2 || slices.ContainsFunc(pages, func(e entry) bool { return e.Name == "index" }) {
		return nil
	}
	content, err := index(dir, pages)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, "index.html"), content, 0o644)
}

// index returns the start page, or without one a plain list.
func index(dir string, pages []entry) ([]byte, error) {
	if pages[0].Name == startPage {
		return os.ReadFile(filepath.Join(dir, startPage+".html"))
	}
	list := template.Must(template.New("").Funcs(template.FuncMap{"escape": url.PathEscape}).Parse(indexTemplate))
	var content bytes.Buffer
	err := list.Execute(&content, pages)
	return content.Bytes(), err
}

var ourMark = regexp.MustCompile(`<meta (name="generator" content="novikoff"|content="novikoff" name="generator")`)

// CheckFree fails if writing pages of these names to dir would replace a file
// that no earlier run wrote. A notebook counts as ours if its page is.
func CheckFree(dir string, names []string) error {
	if len(names) > 1 {
		names = append(slices.Clone(names), "index")
	}
	for _, name := range names {
		page, _ := os.ReadFile(filepath.Join(dir, name+".html"))
		for _, file := range []string{name + ".html", name + ".ipynb"} {
			if _, err := os.Stat(filepath.Join(dir, file)); err == nil && !ourMark.Match(page) {
				return fmt.Errorf("%s is not from an earlier run, and would be overwritten; move it, or choose another --out", filepath.Join(dir, file))
			}
		}
	}
	return nil
}
