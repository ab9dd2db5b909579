package cli

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/jupyter"
)

func newPublishCommand(source fs.FS) *cobra.Command {
	return writingPages(source, publishNotebooks, &cobra.Command{
		Use:   "publish --out D [NOTEBOOK...]",
		Short: "Write a static site on which students run the notebooks in their browser",
		Long: "Write the pages of run to D, and to D/lite a JupyterLite in which the notebooks run with nothing to install.\n" +
			"With no notebook, publish the whole course. Homework is always published without its solutions and hidden tests.\n" +
			"A file that a notebook names is published with it; list any other data files after the notebooks.",
		Example: "  novikoff publish --out site\n  novikoff publish --out site week1.ipynb release/hw1.ipynb",
	})
}

func publishNotebooks(cmd *cobra.Command, runner jupyter.Runner, paths []string, out string) error {
	for _, path := range paths {
		if sameFile(filepath.Dir(path), out) {
			return usageErrorf("%s is in the site's folder, where everyone could read it as it is; give --out another folder", path)
		}
	}
	if len(paths) > 0 {
		publication, err := course.RecordPublication(cmd.Context(), runner.Install, paths)
		if err != nil {
			return err
		}
		return publish(cmd, runner, publication, out)
	}
	return tree.InScratch(nil, func(dir string) error {
		publication, err := course.WholeCourse(runner.Install.Source, dir)
		if err != nil {
			return err
		}
		return publish(cmd, runner, publication, out)
	})
}

func publish(cmd *cobra.Command, runner jupyter.Runner, publication *course.Publication, out string) error {
	if err := publication.CheckFree(out); err != nil {
		return err
	}
	if err := runner.Install.Ensure(cmd.Context()); err != nil {
		return err
	}
	var names []string
	var pages []int
	for i, page := range publication.Pages {
		if course.Runs(page) {
			names, pages = append(names, page.Name+".ipynb"), append(pages, i)
		}
	}
	err := forEachNotebook(cmd, names, func(ctx context.Context, i int) error { return publication.Execute(ctx, runner, pages[i]) })
	if err != nil {
		return fmt.Errorf("%w\nNothing was published. If a cell could not find a file, list that file after the notebooks", err)
	}
	if err := publication.Write(cmd.Context(), runner.Install, out); err != nil {
		return err
	}
	if data := publication.Data(); len(data) > 0 {
		cmd.Printf("Published with the notebooks: %s\n", strings.Join(data, ", "))
	}
	cmd.Printf("Wrote the site to %s. Put that folder on any static host, and send students its address.\n"+
		"It needs a web server, even to try it here: python3 -m http.server --bind 127.0.0.1 --directory %[1]q\n", out)
	return nil
}
