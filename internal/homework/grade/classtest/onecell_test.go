//go:build slow

package classtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestNbgraderTakesOneCellExercisesOnlyConverted(t *testing.T) {
	const name = "your-own.ipynb"
	template, converted := filepath.Join(homeworkDir, "template", name), t.TempDir()
	testenv.Get(t).Run(t, "assign", template, "--nbgrader", "--out", converted)
	c := newCourse(t, filepath.Join(converted, name))

	handout := c.release(name)
	bodies := []string{"return max(0, -y*score)", "return 2.121", "return -4, -4, 6"}
	for _, cell := range handout.Cells {
		if strings.Contains(cell.Source, "1-y*score") || strings.Contains(cell.Source, "inequalities") {
			t.Errorf("nbgrader released a secret:\n%s", cell.Source)
		}
		if cell.Role().Solution && cell.Type == nb.Code {
			cell.Source, bodies = strings.Replace(cell.Source, `panic("not implemented")`, bodies[0], 1), bodies[1:]
		}
	}
	write(t, c.path("submitted", "s1", assignment, name), string(must(handout.Marshal())))
	c.run("nbgrader", "autograde", assignment)
	printed := map[string]string{}
	for _, cell := range must(nb.ReadFile(c.path("autograded", "s1", assignment, name))).Cells {
		printed[cell.Role().ID] = cell.Printed("stdout")
	}
	for id, want := range map[string]string{"hinge": "Likely cause: perceptron loss", "distance": "✓ distance", "nand": "✓ nand"} {
		if !strings.Contains(printed[id], want) {
			t.Errorf("%s printed %q, want %q", id, printed[id], want)
		}
	}

	write(t, c.path("source", "raw", name), string(must(os.ReadFile(template))))
	cmd := proc.Command(t.Context(), filepath.Join(c.bin, "nbgrader"), "generate_assignment", "raw")
	cmd.Dir, cmd.Env = c.dir, append(c.env.JupyterEnv(), "PATH="+c.bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := cmd.CombinedOutput()
	if _, unreleased := os.Stat(c.path("release", "raw", name)); err == nil || unreleased == nil || !strings.Contains(string(output), "--nbgrader") {
		t.Errorf("the one-cell form was not refused: error %v\n%s", err, output)
	}
}
