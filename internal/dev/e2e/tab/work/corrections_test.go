package work

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/dev/e2e"
	"github.com/novikoff/novikoff/internal/dev/released"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

const lesson = e2e.FirstLesson + ".ipynb"

func cellOf(n *nb.Notebook, id string) *nb.Cell { return n.Cells[indexOf(n, id)] }

func (s student) typeID(id string) {
	n := s.Notebook()
	at := slices.IndexFunc(n.Cells, func(c *nb.Cell) bool { return strings.Contains(c.Source, `const student = ""`) })
	s.Write(at, strings.Replace(n.Cells[at].Source, `student = ""`, `student = "`+id+`"`, 1))
}

func wantSeed(t *testing.T, n *nb.Notebook, want int) {
	t.Helper()
	if seed, ok := assign.Seed(n); !ok || seed != want {
		t.Errorf("the notebook's seed is %d (%v), want %d", seed, ok, want)
	}
}

func TestCorrectionsReachTheClass(t *testing.T) {
	site := newSite(t)
	me := arrive(t, browsertest.New(t), site, homework)

	me.step(t, "a homework that was started", func(t *testing.T, s student) {
		before := s.Notebook()
		s.typeID("s1")
		s.Write(indexOf(before, "score-answer"), "// my score")
		s.Write(indexOf(before, "rate"), "My essay.")
		s.Write(indexOf(before, "try-train-scratch"), "// my experiment")
		s.Eval(`void jupyterapp.shell.currentWidget.content.model.sharedModel.insertCell(5, {cell_type: "code", id: "mine", source: "// my helper"})`, nil)
		above := s.Notebook().Cells[4].ID
		s.close()
		site.publishAgain(t, homework, func(n *nb.Notebook) {
			for _, c := range n.Cells {
				switch id := c.Role().ID; {
				case id == "score-text":
					c.ID, c.Source = "another", strings.Replace(c.Source, "Write `score`", "Now write `score`", 1)
				case id == "update":
					c.Metadata["nbgrader"].(map[string]any)["points"] = 5
				case c.Type == nb.Code && (id == "score" || strings.HasSuffix(id, "-answer") || strings.Contains(c.Source, "student")):
					c.Source += "\n// corrected"
				}
			}
			n.Cells = slices.DeleteFunc(n.Cells, func(c *nb.Cell) bool { return c.ID == "rate" || c.ID == "rate-text" })
			n.Cells = append(n.Cells, nb.NewCell(nb.Markdown, "A new hint."))
			n.AssignIDs()
		})
		s.OpenNotebook(homework)
		s.page.WaitText(notes, "was corrected")
		s.AwaitSaved()
		after := s.Notebook()
		wantSeed(t, after, roster.Seed("s1"))
		e2e.WantText(t, s.text(call("student.stored(%s)", homework)), "Now write `score`", "A new hint.", "My essay.", "// my experiment")
		for id, end := range map[string]string{"score": "// corrected", "gate-answer": "// corrected", "setup-given": "// corrected", "score-answer": "// my score"} {
			if source := cellOf(after, id).Source; !strings.HasSuffix(source, end) {
				t.Errorf("%s is %q, which does not end in %q", id, source, end)
			}
		}
		if len(after.Cells) != len(before.Cells)+1 || after.Cells[indexOf(after, "mine")-1].ID != above || cellOf(after, "update").Role().Points != 5 {
			t.Errorf("the corrected homework is\n%s", fileOf(t, after))
		}
		s.wantKept("a correction was published", "Write `score`", "// my score")

		s.visit(site, homework)
		s.press("What changed")
		s.page.WaitFor(".novikoff-dialog ins")
		e2e.Screenshot(s.page, "work-changes")
		e2e.WantText(t, s.text("lab.dialog()"), "1. The score", "Now write", "The points changed", "The starting text changed", "no longer asked")
		s.press("Close")
		s.press("OK")
		s.Wait(`!document.querySelector(".novikoff-about-corrected")`)
	})

	me.step(t, "a handout with a seed of its own", func(t *testing.T, s student) {
		n, err := nb.ReadFile(filepath.Join(released.Unpack(t, "859668f"), "hw1", "handouts", "s1", homework))
		e2e.Must(t, err)
		cellOf(n, "score-answer").Source = "// written last week"
		s.Upload(homework, []byte(fileOf(t, n)))
		s.sees("written last week", "Now write `score`")
		wantSeed(t, s.Notebook(), roster.Seed("s1"))
		if _, asks := assign.TypedID(s.Notebook()); asks {
			t.Error("a handout with its own seed now asks for an id")
		}
	})

	me.step(t, "lessons", func(t *testing.T, s student) {
		republish := func(word string) {
			s.close()
			site.publishAgain(t, lesson, func(n *nb.Notebook) { n.Cells[0].Source += word })
			s.OpenNotebook(lesson)
		}
		s.OpenNotebook(lesson)
		s.Eval(`(jupyterapp.commands.execute("notebook:clear-all-cell-outputs"), lab.append(""), true)`, nil)
		republish(" second edition")
		s.page.WaitText(notes, "updated to the newest")
		s.sees("second edition")

		s.Eval(`(lab.append("// my note"), true)`, nil)
		republish(" third edition")
		s.page.WaitText(notes, "A newer version")
		if screen := s.text("student.screen()"); !strings.Contains(screen, "my note") || strings.Contains(screen, "third edition") {
			t.Error("an edited lesson was replaced")
		}
		s.press("Take the published one")
		s.sees("third edition")
		s.wantKept("a newer version was published", "my note")
	})
}
