package course

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/browser"
	"github.com/novikoff/novikoff/internal/course/site"
	"github.com/novikoff/novikoff/internal/homework"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const liteDir = "lite/"

// Runs reports whether a page shows its notebook's outputs. Homework does not.
func Runs(page Page) bool {
	return !homework.IsAssignment(page.Notebook) && slices.ContainsFunc(page.Notebook.Cells, func(c *nb.Cell) bool { return c.Type == nb.Code })
}

// Execute gives the ith page its outputs. The notebook finds only the files that
// it will find on the site, and writes nothing into its author's folder.
func (p *Publication) Execute(ctx context.Context, runner jupyter.Runner, i int) error {
	return tree.InScratch(p.data, func(dir string) error {
		executed, err := runner.Execute(ctx, p.Pages[i].Notebook, dir)
		if err != nil {
			return err
		}
		p.Pages[i].Notebook = executed
		defer homework.RemoveOutputs(executed)
		return jupyter.Failure(executed)
	})
}

// Write makes the site, and puts it in dir in place of an earlier one.
func (p *Publication) Write(ctx context.Context, install *jupyter.Install, dir string) error {
	if _, err := install.Script(jupyter.MathJax); err != nil {
		return fmt.Errorf("the pages need MathJax, which set-up could not fetch; run 'novikoff setup' with the network on: %w", err)
	}
	var notebooks []*nb.Notebook
	contents := maps.Clone(p.data)
	for i, page := range p.Pages {
		name := page.Name + ".ipynb"
		page.Notebook.AssignIDs() // by which a page's buttons name the cells
		content, err := toOpenLive(page.Notebook)
		if err != nil {
			return err
		}
		p.Pages[i].Live, contents[name], notebooks = liteDir+browser.Link(name), content, append(notebooks, page.Notebook)
	}
	lite, err := browser.Build(ctx, install, browser.Files(contents), notebooks)
	if err != nil {
		return err
	}
	files := fileSet{".nojekyll": nil} // or GitHub Pages would leave some files out
	files[browser.LicensesFile] = lite[browser.LicensesFile]
	delete(lite, browser.LicensesFile)
	for name, content := range lite {
		files[liteDir+name] = content
	}
	maps.Copy(files, p.data) // for the pages' links
	door := site.Door{Licenses: browser.LicensesFile, Prefetcher: liteDir + browser.Prefetcher}
	if door.Figure, err = openingFigure(); err != nil {
		return err
	}
	err = tree.InScratch(nil, func(scratch string) error {
		if err := site.Write(ctx, install, scratch, p.Pages, &door); err != nil {
			return err
		}
		pages, err := browser.ReadFiles(os.DirFS(scratch))
		maps.Copy(files, pages)
		return err
	})
	if err != nil {
		return err
	}
	if err := files.addExplorer(ctx, install.Home, p.Pages, p.data); err != nil {
		return err
	}
	for name, content := range files {
		if len(content) > largestFile {
			return tooLarge(name, len(content))
		}
	}
	return files.replaceSite(dir)
}

var notebookLink = regexp.MustCompile(`\]\([^():\s]*/([^()/\s]+)\.ipynb`)

// toOpenLive returns a notebook's file as a student first gets it: with still
// pictures, and with its links leading to the one folder of the site.
func toOpenLive(executed *nb.Notebook) ([]byte, error) {
	n, err := executed.Clone()
	if err != nil {
		return nil, err
	}
	MakeStill(n)
	hidePredicted(n)
	for _, c := range n.Cells {
		if c.Type == nb.Markdown {
			c.Source = notebookLink.ReplaceAllString(c.Source, "]($1.ipynb")
		}
	}
	return n.Marshal()
}
