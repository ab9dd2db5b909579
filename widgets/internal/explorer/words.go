package explorer

import (
	"fmt"
	"math"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// unfinished reports whether the run was cut off, so that its mistakes are only a count so far.
func (e *Engine) unfinished() bool {
	stop := e.analysis.run.Stop()
	return e.analysis.capped || stop == perceptron.EpochLimit || stop == perceptron.UpdateLimit
}

// verdict says what the theorem has to say, as a headline and its reason.
func (e *Engine) verdict() (headline, reason string) {
	a := e.analysis
	switch a.geometry.Verdict() {
	case perceptron.NotSeparable:
		return "Not separable: the hinge bound takes over.", phrase.Sentences(e.evidence(), e.outcome())
	case perceptron.Undecided:
		return "Undecided: the solver could certify neither answer.", e.outcome()
	}
	if a.geometry.LostInRounding() {
		return "Separable, but with no margin that float64 can measure.",
			phrase.Sentences("At this scale and distance from the origin, γ is lost in rounding.", e.outcome())
	}
	if failures := a.proof.Failures(); len(failures) > 0 {
		return "Separable, but Novikoff's theorem does not apply: the hinge bound takes over.", phrase.Sentences("There is "+strings.Join(failures, ". There is ")+".", e.outcome())
	}
	headline = "Separable: the theorem applies."
	if positive, negative := e.state.set.Counts(); positive == 0 || negative == 0 {
		headline = "One class only, and the theorem applies."
	}
	if e.unfinished() {
		return headline, phrase.Sentences(e.outcome(), "It cannot make more mistakes than the bound.")
	}
	return headline, e.outcome()
}

func (e *Engine) witness() string {
	g := e.analysis.geometry
	if g.Space() == perceptron.ThroughOrigin {
		return "Witness: a weighted mean of y·x is 0, so no w makes every y·w·x positive."
	}
	return "Witness: " + scene.Vector(g.Witness().Point, 3) + " lies in the hulls of both classes."
}

// outcome says how training ended.
func (e *Engine) outcome() string {
	a := e.analysis
	epochs, mistakes := phrase.Count(a.run.Epochs(), "epoch"), phrase.Count(a.run.Mistakes(), draw.Noun(a.trainer))
	switch {
	case a.run.Stop() == perceptron.UpdateLimit:
		return draw.Ending(a.run)
	case a.worst != nil && a.run.Stop() == perceptron.Converged && a.run.Mistakes() == a.worst.Mistakes() && e.textbook():
		return e.worstOutcome(mistakes)
	case a.worst != nil && e.unfinished() && e.textbook() && a.geometry.Verdict() == perceptron.Separable && a.run.Mistakes() < a.worst.Mistakes():
		return "These are the first of at least " + phrase.Count(a.worst.Mistakes(), "mistake") + " that an order can force."
	case a.capped && a.hurried:
		return "Training is capped at " + epochs + " until you let go."
	case a.capped:
		return "Training is capped at " + epochs + " to keep the page quick; a cell can run on."
	}
	return draw.Ending(a.run)
}

// textbook reports whether training is the one that the search for the worst order plays against.
func (e *Engine) textbook() bool {
	t := e.analysis.trainer
	return t.Start.W == nil && t.Threshold == 0 && t.Tie == perceptron.TieIsMistake
}

func (e *Engine) worstOutcome(mistakes string) string {
	switch a := e.analysis; {
	case a.worst.Exact():
		return "The worst order of all forces " + mistakes + "."
	case a.hurried:
		return "The worst order found so far forces " + mistakes + "; the search goes on when you let go."
	}
	return "The worst order that a short search found forces " + mistakes + "; another may force more."
}

// progress tells of the moment on show.
func (e *Engine) progress(now moment) string {
	total := scene.Count(e.analysis.run.Mistakes())
	lead := "At the end"
	switch u := now.update; {
	case u != nil:
		lead = fmt.Sprintf("Update %s of %s (epoch %s, row %d)", scene.Count(now.k), total, scene.Count(u.Epoch), u.Row)
	case e.cursor == 0:
		lead = "At the start"
	}
	weights := "w = " + scene.Vector(now.plane.W, 4)
	if !e.state.settings.ThroughOrigin {
		weights += ", b = " + scene.Number(now.plane.B)
	}
	text := lead + ": " + weights + "; " + draw.Tally(e.state.set, now.plane, e.analysis.trainer.Tie).Short() + "."
	if c := e.camera; e.orbit.pose == flatPose && dense.MaxAbs(now.plane.W) > 0 && c.view.Slice(now.plane).Across(c.window()) == nil {
		text += " Its line is outside the picture."
	}
	return text
}

// heading says in a line whether lengths in the picture are γ and R.
func (e *Engine) heading() string {
	switch dim := e.state.set.Dim(); {
	case e.orbit.pose != flatPose:
		return e.headingInSpace(e.orbit)
	case e.camera.stretched():
		return "Stretched to show the gap: not to scale"
	case e.camera.projects(dim):
		return fmt.Sprintf("A projection: γ and R use all %d features", dim)
	case dim > 2:
		return fmt.Sprintf("Two features: γ and R use all %d", dim)
	case e.state.settings.ThroughOrigin:
		return "No bias: γ and R are as drawn"
	case dim == 1:
		return "Lifted to (x, " + scene.Number(e.state.settings.x0()) + "): γ and R are as drawn"
	}
	return "The slice " + sheetName(e.state.settings.x0()) + ": γ and R are not to scale"
}

// explanation says how to read the picture.
func (e *Engine) explanation() string {
	var about string
	switch dim := e.state.set.Dim(); {
	case e.orbit.pose != flatPose:
		about = e.explanationInSpace()
	case dim > 2:
		about = phrase.Sentences(e.camera.view.Note,
			"Lines show where each plane cuts the picture through the mean point, so a point may only seem to be on the wrong side.")
	case dim == 2 && !e.state.settings.ThroughOrigin:
		about = "With a bias, γ and R are measured on the points (x₀, x), in three dimensions. The picture cuts that space at " +
			sheetName(e.state.settings.x0()) + ", where the ball looks smaller than R"
		switch g := e.analysis.geometry; {
		case g.Verdict() != perceptron.Separable:
			about += "."
		case math.Abs(g.Separator().B) < 1e-9:
			about += ". This w* happens to have no bias; only then does the margin look as wide as γ."
		default:
			about += " and the margin wider than γ."
		}
		if hasEdge(e.analysis.geometry) && !e.hides("turn") && !e.hides("view") {
			about += " “Edge on” shows their true size."
		}
	case dim == 1 && !e.state.settings.ThroughOrigin:
		about = "With a bias, every point is raised to " + sheetName(e.state.settings.x0()) + ", and a threshold on the feature becomes a line through the origin."
	default:
		about = "With no bias, every boundary passes through the origin. γ is the distance from the best one to the nearest point, " +
			"and R the distance from the origin to the farthest."
	}
	return phrase.Sentences(about, e.debtsNote(), e.traceNote())
}

// caveats says what could mislead a reader who has unfolded nothing: points that
// are not drawn or lie on the line, and settings that have no control.
func (e *Engine) caveats(now moment) string {
	onLine := draw.Tally(e.state.set, now.plane, e.analysis.trainer.Tie).OnLine()
	if onLine != "" && e.cursor == wholeRun && !e.spec.InSpace {
		onLine = "At the end, " + onLine + "."
	} else {
		onLine = ""
	}
	return phrase.Sentences(onLine, e.analysis.cloud.Note(), e.otherSettings(), e.worstNote())
}

// cue says what to do with the picture.
func (e *Engine) cue() string {
	switch {
	case e.orbit.pose != flatPose:
		return "Drag the picture to turn it."
	case e.hides("edit"):
		return ""
	case e.tool == moveTool:
		return "Drag a point."
	case e.tool == relabelTool:
		return "Press a point to change its class."
	case e.tool == deleteTool:
		return "Press a point to delete it."
	}
	return "Press the picture to add a point."
}

func (e *Engine) traceNote() string {
	if e.spec.InSpace {
		return ""
	}
	return e.analysis.trace.Note()
}

// scaleNote says where to see the gap of features whose scales differ widely, and where their true size.
func (e *Engine) scaleNote() string {
	switch {
	case !e.camera.view.Streak(e.camera.spread, e.state.set.Len()):
		return ""
	case e.hides("view") || e.orbit.pose == edgePose:
		return phrase.Sentences("At their true scale the points are a streak, or a dot if seen from its end.", draw.StreakAdvice)
	case e.zoomed():
		return phrase.Sentences(e.button("Zoom out")+" draws the points to scale, where they are a streak.", draw.StreakAdvice)
	}
	return phrase.Sentences("At equal scales the points are a streak; "+e.button("Zoom in")+" stretches them to show the gap.", draw.StreakAdvice)
}

// button names one of the view's buttons, and says where it is folded away.
func (e *Engine) button(name string) string {
	if e.spec.InSpace {
		return "“" + name + "”"
	}
	return "“" + name + "”, under View,"
}

// pictureNote stands right under the picture, and says how to read its axes.
func (e *Engine) pictureNote() string {
	features := e.state.set.Features()
	switch {
	case e.orbit.pose != flatPose:
		return phrase.Sentences(e.scaleNote(), wire.NameKey(features, 0, 1, 2))
	case e.camera.projects(len(features)):
		return e.scaleNote()
	}
	return phrase.Sentences(e.scaleNote(), wire.NameKey(features, e.shiftedFeatures()...))
}

// x0Note says why the dial of x₀ has no value.
func (e *Engine) x0Note() string {
	if !e.state.settings.ThroughOrigin {
		return ""
	}
	return "Through the origin there is no x₀. Set one to give training a bias."
}

func (e *Engine) worstNote() string {
	switch a := e.analysis; {
	case a.worst == nil:
		return ""
	case a.geometry.Verdict() == perceptron.Separable && math.IsInf(a.worst.AtMost(), 1):
		return "At this scale float64 cannot search for the worst order; the points come as given."
	case a.geometry.Verdict() != perceptron.Separable:
		return "With no separator no order ends, so none is the worst; the points come as given."
	case !e.textbook() || a.run.Mistakes() != a.worst.Mistakes() && !e.unfinished():
		return "The order is the worst found for the textbook perceptron, and need not be the worst for this trainer."
	}
	return ""
}

// keys lists what the keyboard does in the picture.
func (e *Engine) keys() string {
	const browse = "N, P: next or previous point"
	switch {
	case e.orbit.pose != flatPose:
		return "arrows: turn · " + browse
	case e.hides("edit"):
		return browse
	}
	return browse + " · arrows: move · L: relabel · Delete · +, −: add"
}

func (e *Engine) otherSettings() string {
	t := e.state.settings.trainer(e.state.set)
	var settings []string
	if t.Start.W != nil {
		settings = append(settings, "starts at w = "+scene.Vector(t.Start.W, 4)+", b = "+scene.Number(t.Start.B))
	} else if len(e.state.settings.StartW) > 0 {
		settings = append(settings, "starts at 0, since your start has another dimension")
	}
	if t.Threshold > 0 {
		settings = append(settings, "has the threshold "+scene.Number(t.Threshold))
	}
	switch t.Tie {
	case perceptron.TiePositive:
		settings = append(settings, "predicts +1 on a tie")
	case perceptron.TieNegative:
		settings = append(settings, "predicts −1 on a tie")
	}
	if t.MaxUpdates > 0 {
		settings = append(settings, "stops after "+phrase.Count(t.MaxUpdates, "update"))
	}
	if t.KeepGoing {
		settings = append(settings, "keeps going after a clean epoch")
	}
	if len(settings) == 0 {
		return ""
	}
	return "The trainer " + strings.Join(settings, ", and ") + "."
}

func (e *Engine) describeRow(row int) string {
	c, g := e.analysis.cloud, e.analysis.geometry
	x, y := dense.Of(e.state.set).Row(row), c.Points.Y[row]
	text := fmt.Sprintf("%s, row %d\n%s", c.Classes[c.Class(row)], row, scene.Vector(x, 6))
	if g.Verdict() == perceptron.Separable {
		text += "\ny·w*·x = " + scene.Number(y*g.Separator().Score(x))
	} else if guarantee := e.analysis.trace.Guarantee; guarantee != nil {
		text += "\n" + describeDebt(guarantee, row)
	}
	return text
}

// Question is the caption of the live Explorer, whose numbers change.
const Question = "How do γ and R govern the mistakes?"

// caption describes the Explorer as it begins.
func (e *Engine) caption() string {
	n, a := e.totals(), e.analysis
	where := "in the augmented space"
	if e.state.settings.ThroughOrigin {
		where = "through the origin"
	} else if x0 := e.state.settings.x0(); x0 != 1 {
		where += " with " + sheetName(x0)
	}
	facts := fmt.Sprintf("R = %s, γ = %s, (R/γ)² = %s", n["r"], n["gamma"], n["bound"])
	if verdict := a.geometry.Verdict(); verdict != perceptron.Separable {
		facts = fmt.Sprintf("R = %s, the verdict is “%v”, the hinge bound is %s", n["r"], verdict, n["bound"])
	} else if a.trace.Guarantee != nil {
		facts = fmt.Sprintf("R = %s, γ = %s, the hinge bound is %s", n["r"], n["gamma"], n["bound"])
	}
	run := "training makes " + phrase.Count(a.run.Mistakes(), draw.Noun(a.trainer))
	if a.run.Stop() != perceptron.Converged {
		run += " without converging"
	}
	return fmt.Sprintf("%s At the outset, on %s %s, %s, and %s.",
		Question, phrase.Count(e.state.set.Len(), "point"), where, facts, run)
}

// Notes says, for the caption, how the set is thinned.
func (e *Engine) Notes() string { return e.analysis.cloud.Note() }
