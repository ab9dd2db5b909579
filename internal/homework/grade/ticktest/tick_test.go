package ticktest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/cellcases"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sandbox"
	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var students = flag.Int("students", 4, "how many students make random edits")

// pieces are cells that a student may add, or write over an answer with. Later answers use score.
var pieces = []string{
	"func score(w []float64, b float64, x []float64) float64 { return dot(w, x) + one*b }",
	"func score(w []float64, b float64, x []float64) float64 { return floats.Dot(w, x) + b }",
	"func score(w []float64, b float64, x []float64) float64 { return perceptron.Plane{W: w, B: b}.Score(x) }",
	"func score(w []float64, b float64, x []float64) float64 { return b }",
	"func score(w []float64, b float64, x []float64) float64 { return oops }",
	"func dot(a, b []float64) float64 { return floats.Dot(a, b) }",
	"func dot(a, b []float64) float64 { return 0 }",
	"var one float64\nfunc setUp() bool { one = 1; return true }\nvar ready = setUp()",
	"func init() { one = 2 }",
	"var one = 1.0",
	"%rm score dot",
	"var slices = []int{}[len(os.Args)]",
	"func unfinished( {",
}

type student struct {
	*nb.Notebook
	*rand.Rand
	kernel *cellcases.Kernel
	ticks  map[string]*notebook.Stamp // by the test that shows one
}

func (s *student) edit() {
	piece := nb.NewCell(nb.Code, pieces[s.IntN(len(pieces))])
	piece.ID = fmt.Sprint("added", s.Uint32())
	own := s.IntN(len(s.Cells))
	for s.Cells[own].Type != nb.Code || s.Cells[own].Role().Locked {
		own = s.IntN(len(s.Cells))
	}
	switch c := s.Cells[own]; s.IntN(5) {
	case 0:
		c.Source = piece.Source
	case 1:
		s.Cells = slices.Delete(s.Cells, own, own+1)
		s.Cells = slices.Insert(s.Cells, s.IntN(len(s.Cells)), c)
	case 2:
		c.Source = strings.Replace(c.Source, "// novikoff:without perceptron\n", "", 1)
	default:
		s.Cells = slices.Insert(s.Cells, s.IntN(len(s.Cells)), piece)
	}
}

func (s *student) run(id string) {
	c := s.Cells[slices.IndexFunc(s.Cells, func(c *nb.Cell) bool { return c.ID == id })]
	failure := s.kernel.Run(notebook.Request{Code: c.Source, CellID: id, Cells: s.Cells})
	if delete(s.ticks, id); failure == "" && strings.Contains(s.kernel.Shown, "✓") {
		s.ticks[id] = s.kernel.Stamp
	}
}

func TestEveryTickThatIsNotOutOfDateEarnsItsPoints(t *testing.T) {
	kernel := cellcases.NewKernel(t)
	h, err := grade.Load("../../../../notebooks/homework/hw1-update-rule.ipynb")
	e2e.Must(t, err)
	box, err := sandbox.Unconfined()
	e2e.Must(t, err)
	defer func() { _ = box.Close() }()
	g, err := grade.NewGrader(t.Context(), h, grade.Settings{Go: proc.Go{}, Box: box, Cases: 1, Timeout: time.Minute})
	e2e.Must(t, err)

	tests, counts := []string{"score", "is-mistake", "update", "gate"}, map[string]int{}
	for number := range *students {
		s := &student{Rand: rand.New(rand.NewPCG(1, uint64(number))), kernel: kernel, ticks: map[string]*notebook.Stamp{}}
		s.Notebook, err = h.Release.Clone()
		e2e.Must(t, err)
		for i, c := range s.Cells {
			if c.Role().Solution {
				c.Source = grade.WithoutMarkers(h.Source.Cells[i].Source)
			}
		}
		for range 6 {
			s.edit()
			s.run(tests[s.IntN(len(tests))])
			s.edit()
		}
		outcomes, err := g.Grade(t.Context(), s.Notebook, 0)
		e2e.Must(t, err)
		n := notebook.New(notebook.CellsOf(s.Cells), kernel.Session.Catalog)
		for id, stamp := range s.ticks {
			outdated := n.Changed(slices.IndexFunc(n.Cells, func(c notebook.Cell) bool { return c.ID == id }), stamp) != nil
			counts[map[bool]string{true: "out of date", false: "current"}[outdated]]++
			if o := outcomes[id]; !outdated && o.Verdict != grade.Passed {
				t.Errorf("student %d has a ✓ for %s, but grading says %s: %s", number, id, o.Verdict, o.Message)
			}
		}
	}
	// Marking everything as out of date would satisfy the rest of this test, and so would edits that change nothing.
	if t.Log(counts); counts["current"] == 0 || counts["out of date"] == 0 {
		t.Errorf("the edits gave only these ticks: %v", counts)
	}
}
