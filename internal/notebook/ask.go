package notebook

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Question is what the extension asks about a notebook. Both kernels answer it at once, even while a cell runs.
type Question struct {
	Name  string     `json:"name"`
	Cells []*nb.Cell `json:"cells"` // all of them, with no outputs
}

// questions has the function that answers each, with a value for JSON.
var questions = map[string]func(cells []*nb.Cell, catalog *cell.Catalog) any{
	"outputs": outputs,
	"hand in": listHandIn,
}

// Answer answers the question.
func (q Question) Answer(catalog *cell.Catalog) (any, error) {
	answer := questions[q.Name]
	if answer == nil {
		return nil, fmt.Errorf("the kernel does not know the question %q; reload the page", q.Name)
	}
	return answer(slices.DeleteFunc(q.Cells, func(c *nb.Cell) bool { return c == nil }), catalog), nil
}

// An output is the state of what one code cell shows.
type output struct {
	Number  int      `json:"number"`            // that messages call the cell by
	Changed []string `json:"changed,omitempty"` // since its stamp was made
	Stamp   *Stamp   `json:"stamp,omitempty"`   // for a cell that has none, as in a stored lesson
}

// outputs returns the state of each code cell, by its id.
func outputs(cells []*nb.Cell, catalog *cell.Catalog) any {
	n, states := New(CellsOf(cells), catalog), map[string]output{}
	for _, c := range cells {
		run := slices.IndexFunc(n.Cells, func(other Cell) bool { return other.ID == c.ID })
		switch stamp := StampOf(c); {
		case run < 0 && stamp != nil: // its code was erased
			states[c.ID] = output{Changed: []string{thisCell}}
		case run < 0:
		case stamp == nil:
			states[c.ID] = output{Number: n.Cells[run].Number, Stamp: n.Stamp(run)}
		default:
			states[c.ID] = output{Number: n.Cells[run].Number, Changed: n.Changed(run, stamp)}
		}
	}
	return states
}

// StampOf returns the stamp in a cell's metadata, or nil.
func StampOf(c *nb.Cell) *Stamp {
	var stamp *Stamp
	if text, err := json.Marshal(c.Metadata[nb.StampKey]); err != nil || json.Unmarshal(text, &stamp) != nil {
		return nil
	}
	return stamp
}
