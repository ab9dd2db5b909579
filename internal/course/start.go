package course

import (
	"cmp"
	_ "embed"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/homework"
	"github.com/novikoff/novikoff/internal/notebook/nb"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

//go:embed in-the-browser.md
var browserNote string

// addStartPage makes a start page if there is none. It makes that page list
// exactly what is published, and puts the note on it.
func (p *Publication) addStartPage() {
	name := strings.TrimSuffix(StartPage, ".ipynb")
	at := slices.IndexFunc(p.Pages, func(page Page) bool { return page.Name == name })
	if at < 0 {
		at, p.Pages = 0, slices.Insert(p.Pages, 0, Page{Name: name, SourceDir: ".", Notebook: nb.New(nb.NewCell(nb.Markdown, "# The perceptron"))})
	}
	start := p.Pages[at].Notebook
	if len(start.Cells) == 0 || start.Cells[0].Type != nb.Markdown {
		start.Cells = slices.Insert(start.Cells, 0, nb.NewCell(nb.Markdown, ""))
		start.AssignIDs()
	}
	listed := p.keepPublishedEntries(start)
	added := listsOf(slices.DeleteFunc(slices.Clone(p.Pages), func(page Page) bool { return page.Name == name || listed[page.Name] }), len(listed) > 0)
	first := start.Cells[0]
	if !strings.Contains(first.Source, browserNote) {
		added += "\n\n" + browserNote
	}
	opening, _, _ := strings.Cut(first.Source, "\n## ") // what comes before the first section
	first.Source = opening + added + first.Source[len(opening):]
}

var (
	// contentsEntry is a table's row, or a list's item, that begins with a link to a notebook.
	contentsEntry = regexp.MustCompile(`(?m)^ *(?:\||[-*+]|\d+\.) *\[.*?\]\(([^():\s]+)\.ipynb.*\n?`)
	// emptyTable is a table's two heading lines, and the end of its paragraph.
	emptyTable = regexp.MustCompile(`(?m)^\|.*\n\|[-:| ]+\n(\n|\z)`)
)

// keepPublishedEntries removes the entries for notebooks that the site lacks, and returns the names in the others.
func (p *Publication) keepPublishedEntries(start *nb.Notebook) map[string]bool {
	listed := map[string]bool{}
	for _, c := range start.Cells {
		if c.Type != nb.Markdown {
			continue
		}
		c.Source = contentsEntry.ReplaceAllStringFunc(c.Source, func(entry string) string {
			link := path.Base(contentsEntry.FindStringSubmatch(entry)[1])
			name, _ := url.PathUnescape(link)
			if name = cmp.Or(name, link); !slices.ContainsFunc(p.Pages, func(page Page) bool { return page.Name == name }) {
				return ""
			}
			listed[name] = true
			return entry
		})
		c.Source = emptyTable.ReplaceAllString(c.Source, "")
	}
	return listed
}

var markup = regexp.MustCompile(`[\[\]<>]`)

// listsOf returns Markdown that lists the lessons, and then the homework. more says that other lessons are listed above.
func listsOf(pages []Page, more bool) (lists string) {
	var lessons, assignments string
	for _, page := range pages {
		item := fmt.Sprintf("- [%s](%s.ipynb)\n", markup.ReplaceAllString(page.Title(), `\$0`), url.PathEscape(page.Name))
		if homework.IsAssignment(page.Notebook) {
			assignments += item
		} else {
			lessons += item
		}
	}
	switch {
	case lessons != "" && more:
		lists = "\n\n## More lessons\n\n" + lessons
	case lessons != "":
		lists = "\n\n## Lessons\n\n" + lessons
	}
	if assignments != "" {
		lists += "\n\n## Homework\n\n" + assignments
	}
	return lists
}

func openingRun() *perceptron.Run {
	return perceptron.Trainer{Order: perceptron.Reshuffled(0)}.Train(data.Planted{N: 40, Gamma: 0.05}.Generate())
}

// openingFigure returns, as a page of its own, the figure that a site opens on.
func openingFigure() (string, error) {
	var page strings.Builder
	err := widgets.Player(openingRun(), widgets.Hide("arithmetic", "weights"), widgets.Title("Can a line be found from mistakes alone?"),
		widgets.Caption("Press Play. Each point on the wrong side moves the line, which may put other points on the wrong side. "+
			"Why should that ever end?")).WriteHTML(&page)
	return page.String(), err
}
