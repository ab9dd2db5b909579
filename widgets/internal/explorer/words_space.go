package explorer

import (
	"fmt"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// headingInSpace says in a line whether lengths seen from an orbit are γ and R.
func (e *Engine) headingInSpace(o orbit) string {
	switch {
	case o.pose == edgePose && o.to.closeUp > 0:
		return "Edge on: γ at its true size"
	case o.pose == edgePose:
		return "Edge on: γ and R at their true size"
	case e.lens(o.to).stretched():
		return "Stretched to show the gap: not to scale"
	case e.state.set.Dim() == 2:
		return "The augmented space"
	case e.state.settings.ThroughOrigin:
		return "Three features, with no bias"
	case o.to.trueSize > 0:
		return "Three features and x₀, projected"
	}
	return "Three features: the slice " + sheetName(e.state.settings.x0())
}

func (e *Engine) explanationInSpace() string {
	g, drag := e.analysis.geometry, "Drag the picture to turn it. An arrow shows the direction of its weights, not their length."
	sheet := sheetName(g.Space().X0())
	raised, edgeOn := e.state.set.Dim() == 2, e.orbit.pose == edgePose
	switch {
	case edgeOn && raised && dense.MaxAbs(g.Separator().W) > 0:
		return fmt.Sprintf("The separator and the plane %[1]s are both seen edge on. Straight across, the margin is γ = %[2]s on each side. "+
			"Along %[1]s it is %[3]s, and that is what the flat slice shows. A point may look nearer the origin than it is.",
			sheet, scene.Number(g.Gamma()), scene.Digits(g.Gamma()/dense.Norm(g.Separator().W), 3))
	case edgeOn && !raised && g.Space() != perceptron.ThroughOrigin:
		return "With a bias, the points (x₀, x) have four dimensions. They are projected so that the separator is seen edge on, " +
			"through the origin: every point is at its true distance from it, though it may look nearer the origin than it is."
	case edgeOn:
		return "The separator is seen edge on, so every point is at its true distance from it. A point may look nearer the origin than it is."
	case raised:
		return phrase.Sentences("With a bias, every point is raised to the plane "+sheet+", and every separator is a plane through the origin. "+
			"The line of the flat slice is where the two planes meet.", drag)
	case g.Space() != perceptron.ThroughOrigin:
		return phrase.Sentences("With a bias, γ and R are measured on the points (x₀, x), in four dimensions, so they are not to scale here.", drag)
	}
	return phrase.Sentences("With no bias, every separator is a plane through the origin.", drag)
}

// captionInSpace describes the figure Space.
func (e *Engine) captionInSpace() string {
	g, n := e.analysis.geometry, e.totals()
	points := phrase.Count(e.state.set.Len(), "point")
	lead := points + " in three features."
	if e.state.set.Dim() == 2 {
		lead = points + ", raised to the plane " + sheetName(g.Space().X0()) + "."
	}
	switch g.Verdict() {
	case perceptron.NotSeparable:
		return "Can a plane pass between the classes? " + lead + " None can, and the cross marks the witness."
	case perceptron.Undecided:
		return "Can a plane pass between the classes? " + lead + " The solver could not decide."
	}
	if g.LostInRounding() {
		return "Can a plane pass between the classes? " + lead + " One can, but its margin is lost in rounding."
	}
	if e.state.set.Dim() == 3 {
		return fmt.Sprintf("Can a plane pass between the classes? %s The best one, seen edge on, has the margin γ = %s, and R = %s.",
			lead, n["gamma"], n["r"])
	}
	return fmt.Sprintf("Where are γ and R? %s The best separator passes through the origin. "+
		"Seen edge on, its margin γ = %s and the radius R = %s have their true size.", lead, n["gamma"], n["r"])
}
