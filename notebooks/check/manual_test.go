package check_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestTheManualsOwnExerciseWorks(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/exercises.md")
	if err != nil {
		t.Fatal(err)
	}
	if shown := runCell(t, "update/strict", 0).only(t).Message; !strings.Contains(string(manual), shown) {
		t.Errorf("the manual's sample failure is not what the check prints:\n%s", shown)
	}
	var sources []*nb.Cell
	_, byHand, _ := strings.Cut(string(manual), "## Writing a check by hand")
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(byHand, -1) {
		sources = append(sources, nb.NewCell(nb.Code, block[1]))
	}
	if len(sources) != 3 {
		t.Fatalf("the manual has %d cells, want given, answer and test", len(sources))
	}
	sources[2].ID, sources[2].Metadata["nbgrader"] = "hinge", map[string]any{"points": 1}
	run := func() result { return grade(t, exec.Command(build(t, programOf(nb.New(sources...))), "hinge"), 1) }

	if got := run(); len(got.records) != 2 || got.err != nil {
		t.Errorf("the solution gets %+v", got)
	}
	sources[1].Source = strings.Replace(sources[1].Source, "1-y*score", "-y*score", 1)
	if got := run().only(t); got.Misconception != "perceptron loss" {
		t.Errorf("the known wrong answer gets %+v", got)
	}
	sources[1].Source = strings.Replace(sources[1].Source, "-y*score", "[]float64{}[int(y)+1]", 1)
	if got := run().only(t); !strings.Contains(got.Message, "hinge, at: return max(0, []float64{}[int(y)+1])") {
		t.Errorf("a panic does not quote its line:\n%s", got.Message)
	}
}
