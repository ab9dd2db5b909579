package explorer

import (
	"strings"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// numbers returns γ, R and the bound by the ids of their elements. The last is written by the caller.
func (e *Engine) numbers(format func(float64) string, bound string) map[string]string {
	switch g := e.analysis.geometry; g.Verdict() {
	case perceptron.Separable:
		return map[string]string{"gamma": format(g.Gamma()), "r": format(g.R()), "bound": bound}
	case perceptron.Undecided:
		return map[string]string{"gamma": "?", "r": format(g.R()), "bound": "?"}
	default:
		return map[string]string{"gamma": "none", "r": format(g.R()), "bound": "none"}
	}
}

// exactNumbers returns the four numbers on show, to the last digit.
func (e *Engine) exactNumbers() map[string]string {
	numbers := e.numbers(exact, exact(e.analysis.geometry.Bound()))
	numbers["mistakes"] = exact(float64(e.shown()))
	return numbers
}

// totals returns the four numbers of the whole run, as a reader sees them.
func (e *Engine) totals() map[string]string {
	numbers := e.numbers(scene.Number, draw.Bound(e.analysis.geometry))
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
