package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/novikoff/novikoff/internal/course"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const defaultCellTimeout = 10 * time.Minute

func newRunCommand(source fs.FS) *cobra.Command {
	return writingPages(source, runNotebooks, &cobra.Command{
		Use:   "run NOTEBOOK... --out D",
		Short: "Execute notebooks, and write them with their outputs and as web pages",
		Long: "Execute each notebook in the real kernel, and write D/NAME.ipynb and D/NAME.html.\n" +
			"Several notebooks become a linked site with an index.html. Fails if a cell fails.",
		Example: "  novikoff run notebooks/*.ipynb --out site",
		Args:    cobra.MinimumNArgs(1),
	})
}

// writingPages completes a command that executes notebooks into a folder.
func writingPages(source fs.FS, do func(*cobra.Command, jupyter.Runner, []string, string) error, cmd *cobra.Command) *cobra.Command {
	var out string
	var timeout time.Duration
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if out == "" || timeout < 0 {
			return usageErrorf("--out needs a folder, and --timeout cannot be negative")
		}
		if info, err := os.Stat(out); err == nil && !info.IsDir() {
			return usageErrorf("%s is a file; --out needs a folder", out)
		}
		return do(cmd, jupyter.Runner{Install: jupyter.New(source, cmd.ErrOrStderr()), Timeout: timeout}, paths, out)
	}
	cmd.Flags().DurationVar(&timeout, "timeout", defaultCellTimeout, "longest `time` for one cell, such as 30s; 0 for no limit")
	return requireOut(cmd, &out)
}

func runNotebooks(cmd *cobra.Command, runner jupyter.Runner, paths []string, out string) error {
	pages, err := readPages(paths, out)
	if err != nil {
		return err
	}
	if err := runner.Install.Ensure(cmd.Context()); err != nil {
		return err
	}
	var written []course.Page
	executed := make([]*nb.Notebook, len(pages))
	failure := forEachNotebook(cmd, paths, func(ctx context.Context, i int) (err error) {
		if executed[i], err = runner.Execute(ctx, pages[i].Notebook, pages[i].SourceDir); err != nil {
			return err
		}
		return jupyter.Failure(executed[i])
	})
	// A notebook whose cell failed is written too, to show how far it got.
	for i, page := range pages {
		if page.Notebook = executed[i]; page.Notebook != nil {
			written = append(written, page)
		}
	}
	if len(written) == 0 {
		return failure
	}
	if err := course.WritePages(cmd.Context(), runner.Install, out, written); err != nil {
		return errors.Join(failure, err)
	}
	front := "index"
	if len(written) == 1 {
		front = written[0].Name
	}
	cmd.Printf("Wrote %s\n", filepath.Join(out, front+".html"))
	return failure
}

// readPages finds every fault that it can before anything slow begins.
func readPages(paths []string, out string) ([]course.Page, error) {
	var pages []course.Page
	var names []string
	taken := map[string]string{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
		if other, ok := taken[strings.ToLower(name)]; ok {
			return nil, usageErrorf("%s and %s would be written to the same file; rename one, or run them apart", other, path)
		}
		taken[strings.ToLower(name)] = path
		if sameFile(path, filepath.Join(out, name+".ipynb")) {
			return nil, usageErrorf("the result would overwrite %s; give --out another folder", path)
		}
		n, err := jupyter.Read(path)
		if err != nil {
			return nil, err
		}
		pages, names = append(pages, course.Page{Name: name, SourceDir: filepath.Dir(path), Notebook: n}), append(names, name)
	}
	return pages, course.CheckFree(out, names)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// forEachNotebook calls do for several of the paths at once, reports each as it
// ends, and returns all their errors.
func forEachNotebook(cmd *cobra.Command, paths []string, do func(ctx context.Context, i int) error) error {
	var group errgroup.Group
	var reporting sync.Mutex
	group.SetLimit(min(runtime.NumCPU(), 8))
	failures := make([]error, len(paths))
	for i, path := range paths {
		group.Go(func() error {
			start, outcome := time.Now(), "ok"
			if err := do(cmd.Context(), i); err != nil {
				failures[i], outcome = fmt.Errorf("%s: %w", path, err), "FAILED"
			}
			reporting.Lock()
			defer reporting.Unlock()
			if cmd.Context().Err() == nil {
				cmd.Printf("%-6s  %s (%.1f s)\n", outcome, path, time.Since(start).Seconds())
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), errors.Join(failures...))
}
