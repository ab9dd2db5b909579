package kernel

import (
	"testing"

	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/notebook"
)

func TestTheNotebookIsTheProgram(t *testing.T) {
	c := start(t)
	for _, shared := range cellcases.All() {
		got := c.ask(request{Code: cellcases.Test, Metadata: &notebook.Request{CellID: "test", Cells: shared.Cells}})
		if err := shared.Check(got.Stdout, got.Error); err != nil {
			t.Error(err)
		}
	}
	if got := c.ask(request{Code: "x := 1", Queued: "1 + 2"}); got.Status != "error aborted" || got.Stdout != "" {
		t.Errorf("the cell after a failure gave %v", got)
	}
	c.prints("%%\nvar word string\nfmt.Scanln(&word)", "error: EOF\n")
}
