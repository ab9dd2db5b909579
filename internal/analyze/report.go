package analyze

import (
	_ "embed"
	"errors"
	"html/template"
	"io"
	"path/filepath"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

// mostWithFigures is how many pairs get figures. The overview lists them all.
const mostWithFigures = 6

var (
	//go:embed report.html
	sectionsHTML string
	//go:embed report.css
	style string
)

var sections = template.Must(template.New("").Funcs(template.FuncMap{
	"base":   filepath.Base, // A report gets passed on, and its author's folders should not.
	"count":  phrase.Count[int],
	"list":   phrase.List,
	"number": phrase.Number,
	"whole":  func(n int) string { return phrase.Whole(float64(n)) },
}).Parse(sectionsHTML))

// A reportedPair is a pair of classes as the template sees it.
type reportedPair struct {
	*Pair
	Words    Summary
	Number   int // counted from 1
	Detailed bool
	HasBand  bool
}

// WriteReport writes the analysis as one self-contained page.
func WriteReport(w io.Writer, a *Analysis) error {
	pairs := make([]reportedPair, len(a.Pairs))
	for i, p := range a.Pairs {
		pairs[i] = reportedPair{p, p.Summary(), i + 1, i < mostWithFigures, p.hasWidestBand()}
	}
	page := widgets.Page{Title: filepath.Base(a.Name) + titleEnd, Style: style}
	var failure error
	section := func(name string, data any) {
		var markup strings.Builder
		failure = errors.Join(failure, sections.ExecuteTemplate(&markup, name, data))
		page.AddHTML(markup.String())
	}
	section("data", a)
	if !isLargeAndSparse(a.Table.OneVsRest(a.Table.Class(0))) {
		page.Add(widgets.ScatterMatrix(a.Table))
	}
	if len(pairs) > 1 {
		section("overview", pairs)
	}
	for _, p := range pairs[:min(len(pairs), mostWithFigures)] {
		section("pair", p)
		page.Add(figures(p.Pair)...)
	}
	if len(pairs) > mostWithFigures {
		section("more", mostWithFigures)
	}
	if failure != nil {
		return failure
	}
	return page.WriteHTML(w)
}

func figures(p *Pair) []*widgets.Figure {
	mistakes := widgets.Mistakes(p.Run, widgets.Title("Mistakes by epoch"))
	if isLargeAndSparse(p.Set) && p.Geometry().Verdict() != perceptron.Separable {
		return []*widgets.Figure{mistakes} // the proof would need the hinge bound
	}
	proof := widgets.Squeeze(p.Run.Proof(), widgets.Title("The proof along the run"))
	if isLargeAndSparse(p.Set) {
		return []*widgets.Figure{mistakes, proof}
	}
	return []*widgets.Figure{
		widgets.Margin(p.Geometry(), widgets.Title("The geometry")),
		widgets.Boundary(p.Set, p.Run.Last(), widgets.Title("The last plane")),
		mistakes, proof,
		widgets.Player(p.Run, widgets.Title("The run, update by update")),
	}
}
