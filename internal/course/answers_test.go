//go:build slow

package course

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// answersOf returns a notebook of the lesson's declarations and then its folded
// answers, with what the lesson says that each answer prints.
func answersOf(t *testing.T, path string) (answers *nb.Notebook, printed []string) {
	lesson, err := nb.ReadFile(path)
	must(t, err)
	declarations := nb.NewCell(nb.Code, "")
	answers = nb.New(declarations)
	for _, c := range lesson.Cells {
		if c.Type == nb.Code {
			above, _, _ := strings.Cut(c.Source, "%%\n")
			declarations.Source += above + "\n"
			continue
		}
		found := foldedAnswer.FindAllStringSubmatch(c.Source, -1)
		if len(found) != strings.Count(c.Source, "```go\n") {
			t.Errorf("%s: cell %s has Go code that does not say what it prints", path, c.ID)
		}
		for _, answer := range found {
			answers.Cells, printed = append(answers.Cells, nb.NewCell(nb.Code, answer[1])), append(printed, answer[2])
		}
	}
	answers.AssignIDs()
	return answers, printed
}

func TestFoldedAnswersPrintWhatTheLessonsSay(t *testing.T) {
	env := testenv.Get(t)
	lessons, err := filepath.Glob(filepath.Join(env.Checkout, "notebooks", "[0-9]*.ipynb"))
	must(t, err)
	dir, refresh, printed := t.TempDir(), []string{"refresh"}, map[string][]string{}
	for _, lesson := range lessons {
		path := filepath.Join(dir, filepath.Base(lesson))
		answers, want := answersOf(t, lesson)
		must(t, answers.WriteFile(path))
		refresh, printed[path] = append(refresh, path), want
	}
	env.Run(t, refresh...)
	for path, want := range printed {
		answers, err := nb.ReadFile(path)
		must(t, err)
		for i, c := range answers.Cells[1:] {
			if got := c.Printed("stdout"); got != want[i] {
				t.Errorf("%s: the answer\n%sprints\n%sand not\n%s", filepath.Base(path), c.Source, got, want[i])
			}
		}
	}
}
