package course

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func TestTheOpeningFigureHasARunWorthWatching(t *testing.T) {
	if run := openingRun(); !strings.HasPrefix(run.String(), "converged") || run.Mistakes() < 10 || run.Mistakes() > 60 {
		t.Errorf("it shows a run that %v", run)
	}
}

func TestTheStartPageListsWhatIsPublished(t *testing.T) {
	answer := nb.NewCell(nb.Code, "// BEGIN SOLUTION\n// END SOLUTION")
	answer.Metadata["nbgrader"] = map[string]any{"grade_id": "a", "solution": true}
	const table = "| Lesson | Minutes |\n|:--|--:|\n"
	const first, second = "| [One](one.ipynb) | 5 |\n", "| [Two](lessons/week%20two.ipynb#top) | 9 |\n"
	dir := folderOf(t, map[string]string{
		"start.ipynb":    fileOf(t, nb.NewCell(nb.Markdown, "# Mine\n\n"+table+first+second+"\n## Later\n\n- [Away](https://example.org/x.ipynb)")),
		"one.ipynb":      fileOf(t, nb.NewCell(nb.Markdown, "# One")),
		"week two.ipynb": fileOf(t, nb.NewCell(nb.Markdown, "# Two")),
		"extra.ipynb":    fileOf(t, nb.NewCell(nb.Markdown, "# An [extra]")),
		"hw.ipynb":       fileOf(t, nb.NewCell(nb.Markdown, "# Sums"), answer),
	})
	const extra, hw = `- [An \[extra\]](extra.ipynb)`, "## Homework - [Sums](hw.ipynb)"
	const later = "## Later - [Away](https://example.org/x.ipynb)"
	for names, want := range map[string][]string{
		"start,one,week two":      {"# Mine", table, first, second, browserNote, later},
		"start,week two,extra,hw": {"# Mine", table, second, "## More lessons", extra, hw, browserNote, later},
		"hw,start":                {"# Mine", hw, browserNote, later},
		"hw,extra":                {"# The perceptron ## Lessons", extra, hw, browserNote},
	} {
		var paths []string
		for name := range strings.SplitSeq(names, ",") {
			paths = append(paths, filepath.Join(dir, name+".ipynb"))
		}
		p, err := ReadPublication(paths)
		must(t, err)
		p.addStartPage() // again, as when a site's own start page is published
		words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		for _, page := range p.Pages {
			if got := page.Notebook.Cells[0].Source; page.Name == "start" && words(got) != words(strings.Join(want, " ")) {
				t.Errorf("with %s, the start page is:\n%s", names, got)
			}
		}
	}
}
