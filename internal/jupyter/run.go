package jupyter

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

//go:embed execute.py
var executeScript string

// A Runner executes notebooks in an install for which Ensure has run.
type Runner struct {
	Install *Install
	Timeout time.Duration // for each cell; 0 for none
}

// Execute returns a copy of n with the outputs that it gives in a new kernel
// working in dir. It stops at a cell that fails, which Failure then reports.
func (r Runner) Execute(ctx context.Context, n *nb.Notebook, dir string) (*nb.Notebook, error) {
	input, err := blank(n)
	if err != nil {
		return nil, err
	}
	err = tree.InScratch(nil, func(scratch string) (err error) {
		result := filepath.Join(scratch, "result.ipynb")
		cmd := r.Install.PythonCommand(ctx, "-c", executeScript, result, fmt.Sprint(int(math.Ceil(r.Timeout.Seconds()))))
		cmd.Dir, cmd.Stdin = dir, bytes.NewReader(input)
		if log, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("the kernel did not run (%w); try 'novikoff doctor'\n%s", err, lastLines(string(log), 15))
		}
		n, err = nb.ReadFile(result)
		return err
	})
	return n, err
}

// blank returns the file of n as it would be before any run.
func blank(n *nb.Notebook) ([]byte, error) {
	n, err := n.Clone()
	if err != nil {
		return nil, err
	}
	n.UseKernel()
	n.AssignIDs()
	for _, c := range n.Cells {
		c.ClearOutputs()
	}
	return n.Marshal()
}

// Read reads a notebook, and refuses one for another language.
func Read(path string) (*nb.Notebook, error) {
	n, err := nb.ReadFile(path)
	if err != nil {
		return nil, err
	}
	spec, _ := n.Metadata["kernelspec"].(map[string]any)
	if language, _ := spec["language"].(string); language != "" && !strings.EqualFold(language, "go") {
		return nil, fmt.Errorf("%s is a notebook in %s; if its cells are Go, choose the kernel \"Go (Novikoff)\" in Jupyter and save it", path, language)
	}
	return n, nil
}
