package explorer

import (
	"strings"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// numbers returns γ, R and the bound by the ids of their elements. The last is written by the caller.
func (e *Engine) numbers(format func(float64) string, bound string) map[string]string {
	g := e.analysis.geometry
	numbers := map[string]string{"gamma": format(g.Gamma()), "r": format(g.R()), "bound": bound}
	switch {
	case g.Verdict() == perceptron.NotSeparable:
		numbers["gamma"] = "none"
	case g.LostInRounding() && e.analysis.proof.Applies():
		numbers["gamma"], numbers["bound"] = "?", "?"
	case g.LostInRounding() || g.Verdict() == perceptron.Undecided:
		numbers["gamma"] = "?"
	}
	return numbers
}

// boundName says which bound is on show.
func (e *Engine) boundName() string {
	if e.analysis.trace.Guarantee != nil {
		return "hinge"
	}
	return "(R/γ)²"
}

// exactNumbers returns the four numbers on show, to the last digit.
func (e *Engine) exactNumbers() map[string]string {
	numbers := e.numbers(exact, exact(e.analysis.trace.Bound()))
	numbers["mistakes"] = exact(float64(e.shown()))
	return numbers
}

// totals returns the four numbers of the whole run, as a reader sees them.
func (e *Engine) totals() map[string]string {
	numbers := e.numbers(scene.Number, e.analysis.trace.BoundText())
	numbers["mistakes"] = scene.Count(e.analysis.run.Mistakes())
	return numbers
}

// readout returns the four numbers, what the last change made of each, and the
// same in words for a screen reader and for a saved picture's name.
func (e *Engine) readout() map[string]string {
	texts := e.totals()
	var spoken, named []string
	for _, number := range [][2]string{{"gamma", "γ"}, {"r", "R"}, {"bound", "bound"}, {"mistakes", "mistakes"}} {
		id, words := number[0], number[1]+" "+texts[number[0]]
		named, texts[id+"-was"] = append(named, words), ""
		if was, changed := e.was[id]; changed && was != texts[id] {
			texts[id+"-was"], words = was+" →", words+", was "+was
		}
		spoken = append(spoken, words)
	}
	texts["announcement"], texts["file-name"] = strings.Join(spoken, "; "), strings.Join(named, " ")
	if e.cursor != wholeRun {
		texts["mistakes"], texts["mistakes-was"] = scene.Count(e.cursor), ""
	}
	return texts
}
