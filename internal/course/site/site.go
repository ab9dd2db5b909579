// Package site writes executed notebooks as static pages that link to each
// other and need no network.
package site

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var (
	//go:embed export.py
	exportScript string
	//go:embed page.html.j2
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed math.js
	mathScript string
	//go:embed reading.js
	readingScript string
)

const (
	mathFile   = "assets/mathjax.js"
	mathCredit = "/*! MathJax, by the MathJax Consortium, under the Apache License 2.0 */\n"
	startPage  = "start" // the notebook that serves as a site's index
)

// A Page is one executed notebook.
type Page struct {
	Name      string // of its files, without .ipynb or .html
	SourceDir string // where its pictures are
	Notebook  *nb.Notebook
	Live      string // the URL, relative to the page, that opens it in a kernel; "" for none
}

// A Door is what a published site has besides its pages. Its addresses are relative to the pages.
type Door struct {
	Figure     string // a page of HTML with the figure that the start page opens on
	Licenses   string // the address of the licences
	Prefetcher string // the address of the worker that fetches the compiler
}

// job is what export.py reads.
type job struct {
	Dir, Template, Style, Script string
	ReadingScript                string
	Door                         *Door
	Math                         struct{ Local, CDN, Integrity string }
	Pages                        []entry
	Notebooks                    map[string]string // by name
}

type entry struct {
	Name, Title, SourceDir string
	Links                  []link
	Live                   string
	Opens                  bool  // it is the start page of a site with a door
	Begin                  *link // from that page to the first other one
}

type link struct {
	URL, Text string
	Title     string // of the page that it leads to, shown where there is room
	Download  bool
}

// Write writes dir/NAME.ipynb and dir/NAME.html for each page, and index.html
// if there are several. With no door, each page holds its own styles and figures'
// scripts. With one, the pages share them.
func Write(ctx context.Context, install *jupyter.Install, dir string, pages []Page, door *Door) error {
	j, err := newJob(dir, pages, door)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// Without a cached copy, of which set-up has warned, pages turn to the CDN.
	if script, err := install.Script(jupyter.MathJax); err == nil {
		if err := atomicfile.Write(filepath.Join(dir, mathFile), append([]byte(mathCredit), script...), 0o644); err != nil {
			return err
		}
	}

	input, err := json.Marshal(j)
	if err != nil {
		return err
	}
	cmd := install.PythonCommand(ctx, "-c", exportScript)
	cmd.Stdin = bytes.NewReader(input)
	if log, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("writing HTML: %w\n%s", err, log)
	}
	// After the pages, by which CheckFree knows them for ours.
	for _, p := range pages {
		if err := p.Notebook.WriteFile(filepath.Join(dir, p.Name+".ipynb")); err != nil {
			return err
		}
	}
	return writeIndex(dir, j.Pages)
}

func newJob(dir string, pages []Page, door *Door) (job, error) {
	j := job{Dir: dir, Template: pageTemplate, Style: pageStyle, Script: mathScript, ReadingScript: readingScript, Door: door, Pages: entries(pages)}
	if start := &j.Pages[0]; door != nil && start.Name == startPage {
		if start.Opens = true; len(j.Pages) > 1 {
			start.Begin = new(linkTo(j.Pages[1], "Begin"))
		}
	}
	j.Math.Local, j.Math.CDN, j.Math.Integrity = mathFile, jupyter.MathJax.URLs[0], jupyter.MathJax.Integrity
	j.Notebooks = map[string]string{}
	for _, p := range pages {
		content, err := p.Notebook.Marshal()
		if err != nil {
			return j, err
		}
		j.Notebooks[p.Name] = string(content)
	}
	return j, nil
}

// entries puts the start page first, and links each page to its neighbours.
func entries(pages []Page) []entry {
	var all []entry
	for _, p := range pages {
		at := len(all)
		if p.Name == startPage {
			at = 0
		}
		all = slices.Insert(all, at, entry{Name: p.Name, Title: p.Title(), SourceDir: p.SourceDir, Live: p.Live})
	}
	for i := range all {
		all[i].Links = links(all, i)
	}
	return all
}

func linkTo(e entry, text string) link {
	return link{URL: "./" + url.PathEscape(e.Name) + ".html", Text: text, Title: e.Title}
}

func links(all []entry, i int) (row []link) {
	if i > 0 && all[i-1].Name != startPage {
		row = append(row, linkTo(all[i-1], "Back"))
	}
	if len(all) > 1 {
		row = append(row, link{URL: "index.html", Text: "Contents"})
	}
	if all[i].Live != "" {
		row = append(row, link{URL: all[i].Live, Text: "Open it live"})
	}
	if len(row) > 0 {
		row = append(row, link{URL: "./" + url.PathEscape(all[i].Name) + ".ipynb", Text: "Download", Download: true})
	}
	if i+1 < len(all) {
		row = append(row, linkTo(all[i+1], "Next"))
	}
	return row
}

// Title returns the notebook's first top heading, or else its name.
func (p Page) Title() string {
	for _, c := range p.Notebook.Cells {
		for line := range strings.Lines(c.Source) {
			if heading, ok := strings.CutPrefix(line, "# "); ok && c.Type == nb.Markdown {
				return strings.TrimSpace(heading)
			}
		}
	}
	return p.Name
}
