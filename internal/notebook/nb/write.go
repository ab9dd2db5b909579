package nb

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
)

// WriteFile replaces the file at path with the notebook, whole or not at all.
func (n *Notebook) WriteFile(path string) error {
	content, err := n.Marshal()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, content, 0o644)
}

// Marshal returns the content of the notebook's file.
func (n *Notebook) Marshal() ([]byte, error) {
	cells := []any{}
	for _, c := range n.Cells {
		cells = append(cells, c.object())
	}
	top := copyOf(n.unknown)
	top["cells"], top["metadata"] = cells, copyOf(n.Metadata)
	top["nbformat"], top["nbformat_minor"] = 4, n.minor

	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(top)
	return content.Bytes(), err
}

// Clone returns a notebook that shares nothing with n.
func (n *Notebook) Clone() (*Notebook, error) {
	content, err := n.Marshal()
	if err != nil {
		return nil, err
	}
	return Parse(content)
}

func (c *Cell) object() map[string]any {
	f := copyOf(c.unknown)
	f["cell_type"], f["source"], f["metadata"] = c.Type, splitLines(c.Source), copyOf(c.Metadata)
	if c.ID != "" {
		f["id"] = c.ID
	}
	if c.Type != Code {
		return f
	}
	outputs := []any{}
	for _, o := range c.Outputs {
		outputs = append(outputs, o.object())
	}
	f["outputs"], f["execution_count"] = outputs, nil
	if c.ExecutionCount > 0 {
		f["execution_count"] = c.ExecutionCount
	}
	return f
}

func (o *Output) object() map[string]any {
	f := copyOf(o.unknown)
	f["output_type"] = o.Type
	switch o.Type {
	case Stream:
		f["name"], f["text"] = o.Name, splitLines(o.Text)
	case DisplayData, ExecuteResult:
		data := copyOf(o.Data)
		for mimeType, value := range data {
			if text, ok := value.(string); ok && storedAsLines(mimeType) {
				data[mimeType] = splitLines(text)
			}
		}
		f["data"], f["metadata"] = data, copyOf(o.Metadata)
	case Error:
		f["ename"], f["evalue"], f["traceback"] = o.ErrorName, o.ErrorValue, append([]string{}, o.Traceback...)
	}
	return f
}

func storedAsLines(mimeType string) bool {
	return strings.HasPrefix(mimeType, "text/") || mimeType == "image/svg+xml" || mimeType == "application/javascript"
}

func splitLines(text string) []string {
	return slices.AppendSeq([]string{}, strings.Lines(text))
}

// copyOf never returns nil, which JSON would write as null.
func copyOf(object map[string]any) map[string]any {
	clone := map[string]any{}
	maps.Copy(clone, object)
	return clone
}
