//go:build slow

package work

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/browsertest"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// Each step ends when its own tab has stored it. The other tab is not waited for, and may have text that is not saved.
func TestEverySavedWordSurvivesRandomStepsInTwoTabs(t *testing.T) {
	site, page := newSite(t), browsertest.New(t)
	tabs := []student{arrive(t, page, site, homework), arrive(t, page.NewTab(t), site, homework)}
	names, r := []string{homework, "a.ipynb", "b.ipynb"}, rand.New(rand.NewPCG(1958, 0))
	var words []string
	actions := slices.Repeat([]string{"type", "type", "type", "type in both", "reload", "rename", "upload", "delete", "publish"}, 3)
	r.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
	for step, action := range actions {
		s, name, word := tabs[r.IntN(2)], names[r.IntN(len(names))], fmt.Sprintf("word%dx", step)
		var exists bool
		s.Eval(call("student.stored(%s).then(() => true, () => false)", name), &exists)
		if !exists {
			s.Upload(name, []byte(fileOf(t, notebook("// new", "// notebook"))))
		}
		t.Logf("step %d: %s, %s", step, action, name)
		cell, other := r.IntN(2), names[r.IntN(len(names))]
		switch action {
		case "type":
			s.add(name, cell, word)
			s.save()
			words = append(words, word)
		case "type in both":
			tabs[0].add(name, cell, word+"A")
			tabs[1].add(name, cell, word+"B")
			tabs[1].save()
			tabs[0].save()
			words = append(words, word+"A", word+"B")
		case "reload":
			s.Wait(`![...jupyterapp.shell.widgets("main")].some((view) => view.context?.model.dirty)`) // or the browser would ask
			s.visit(site, name)
		case "rename":
			s.rename(name, other)
			s.Wait(`renamed || (document.querySelector(".jp-Dialog .jp-mod-warn")?.click(), false)`)
		case "upload":
			s.Upload(name, []byte(fileOf(t, notebook("// "+word, "// uploaded"))))
			words = append(words, word)
		case "delete":
			s.Eval(call("jupyterapp.serviceManager.contents.delete(%s)", name), nil)
		case "publish":
			site.publishAgain(t, homework, func(n *nb.Notebook) { cellOf(n, "score-text").Source += " Corrected." })
			s.OpenNotebook(homework)
			s.close()
			s.OpenNotebook(homework)
		}
		s.wantNoDialog()
	}

	s := tabs[0]
	everything := strings.Join(s.versions(), "\n")
	for _, name := range names {
		everything += s.text(call(`student.stored(%s).catch(() => "")`, name))
	}
	for _, word := range words {
		if !strings.Contains(everything, word) {
			t.Errorf("%s was saved, and is in no file and no earlier version", word)
		}
	}
}

// add opens a notebook, and adds a word to the first or the second of the cells that may be edited.
func (s student) add(name string, cell int, word string) {
	s.OpenNotebook(name)
	s.Eval(fmt.Sprintf(`((cells) => cells.at(%d %% cells.length).updateSource(0, 0, "// %s\n"))(
		jupyterapp.shell.currentWidget.content.model.sharedModel.cells.filter((cell) => cell.getMetadata("editable") !== false))`, cell, word), nil)
}
