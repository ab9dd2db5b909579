// Package nb reads and writes Jupyter notebooks of format 4. It keeps fields
// that it does not know, and lays a file out as Jupyter does, so the same
// notebook always gives the same bytes.
package nb

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// KernelName is the name of Novikoff's kernelspec.
const KernelName = "novikoff"

// Types of cell.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// Types of output.
const (
	Stream        = "stream"
	DisplayData   = "display_data"
	ExecuteResult = "execute_result"
	Error         = "error"
)

// A Notebook is one .ipynb file. In a notebook that was read, no Metadata is
// nil and the numbers in it are json.Number.
type Notebook struct {
	Cells    []*Cell
	Metadata map[string]any
	minor    int
	unknown  map[string]any
}

// A Cell is code, Markdown or raw text.
type Cell struct {
	ID             string
	Type           string
	Source         string
	Metadata       map[string]any
	Outputs        []*Output // code cells only
	ExecutionCount int       // 0 if the cell has not run
	unknown        map[string]any
}

// An Output is one thing that a code cell showed. Type says which fields apply.
type Output struct {
	Type string

	Name string // Stream: "stdout" or "stderr"
	Text string // Stream

	Data     map[string]any // DisplayData, ExecuteResult: by MIME type; text is one string
	Metadata map[string]any

	ErrorName  string // Error
	ErrorValue string
	Traceback  []string

	unknown map[string]any
}

// New returns a notebook of the given cells for Novikoff's kernel.
func New(cells ...*Cell) *Notebook {
	n := &Notebook{Cells: cells, Metadata: map[string]any{}}
	n.UseKernel()
	n.AssignIDs()
	return n
}

// NewCell returns a cell of the given type.
func NewCell(cellType, source string) *Cell {
	return &Cell{Type: cellType, Source: source, Metadata: map[string]any{}}
}

// UseKernel makes the notebook open in Novikoff's kernel.
func (n *Notebook) UseKernel() {
	n.Metadata["kernelspec"] = map[string]any{"name": KernelName, "display_name": "Go (Novikoff)", "language": "go"}
}

// AssignIDs gives an id to each cell that has none or repeats another's. The id
// comes from the cell's source, so the same notebook always gets the same ids.
func (n *Notebook) AssignIDs() {
	n.minor = max(n.minor, 5) // ids came with format 4.5
	owner := map[string]*Cell{}
	for _, c := range n.Cells {
		if c.ID != "" && owner[c.ID] == nil {
			owner[c.ID] = c
		}
	}
	for _, c := range n.Cells {
		for try := 0; owner[c.ID] != c; try++ {
			sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", try, c.Source))
			if c.ID = hex.EncodeToString(sum[:4]); owner[c.ID] == nil {
				owner[c.ID] = c
			}
		}
	}
}

// StampKey is the entry of a cell's metadata that records from which code its outputs came.
const StampKey = "novikoff_ran"

// ClearOutputs makes the cell look as if it had never run.
func (c *Cell) ClearOutputs() {
	delete(c.Metadata, StampKey)
	c.Outputs, c.ExecutionCount = nil, 0
}

// Tagged reports whether the cell's metadata has the tag.
func (c *Cell) Tagged(tag string) bool {
	tags, _ := c.Metadata["tags"].([]any)
	return slices.Contains(tags, any(tag))
}

// Printed returns all that the cell wrote to a stream, "stdout" or "stderr".
func (c *Cell) Printed(stream string) string {
	var text strings.Builder
	for _, o := range c.Outputs {
		if o.Type == Stream && o.Name == stream {
			text.WriteString(o.Text)
		}
	}
	return text.String()
}

// MIME returns the output's text of the given MIME type, or "".
func (o *Output) MIME(mimeType string) string {
	text, _ := o.Data[mimeType].(string)
	return text
}
