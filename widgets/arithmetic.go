package widgets

import (
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// mostTerms is how many products a score is written out with.
const mostTerms = 4

// arithmetic writes out an update, whose new line is line. Every number is the
// step's own, rounded only for print.
func (f *film) arithmetic(u update, line draw.Line) []scene.Row {
	if !u.explained() {
		return []scene.Row{
			{Label: "before", Text: f.weightsText(u.Before)},
			{Label: "after", Text: f.weightsText(u.After)},
			{Label: "check", Text: "No point of the set gives this change as w + ηyx, b + ηy. Is your update the perceptron's?"},
			f.result(u.After, line, ""),
		}
	}
	rows := append([]scene.Row{
		{Label: "point", Text: fmt.Sprintf("x = %s, row %d, %s", vector(u.X), u.Row, f.cloud.Classes[f.cloud.Class(u.Row)])},
		{Label: "score", Text: f.scoreText(u)},
		{Label: "test", Text: f.testText(u)},
	}, f.change(u)...)
	verdict := map[tally.Place]string{
		tally.Right: "on its own side", tally.Wrong: "still on the wrong side",
		tally.On: "on the line", tally.Near: "on the line within rounding",
	}[f.judge.Place(u.After.W, u.After.B, u.X, u.Y)]
	return append(rows, f.result(u.After, line, fmt.Sprintf("x now scores %s: %s.", decimal(u.After.Score(u.X)), verdict)))
}

// change writes out how the update moves the plane.
func (f *film) change(u update) []scene.Row {
	if f.trainer.Rule != nil {
		return []scene.Row{{Label: "before", Text: f.weightsText(u.Before)}, {Label: "your Rule", Text: f.weightsText(u.After)}}
	}
	step, x := factor(u.rate)+" × "+factor(u.Y), vector(u.X)
	if len(u.X) == 1 {
		x = factor(u.X[0])
	}
	rows := []scene.Row{{Label: "new w", Text: fmt.Sprintf("w + ηyx = %s + %s × %s = %s", vector(u.Before.W), step, x, vector(u.After.W))}}
	if !f.hasBias() {
		return rows
	}
	formula := "b + ηy"
	if x0 := f.trainer.Space.X0(); x0 != 1 {
		formula, step = "b + ηy·x₀²", step+" × "+factor(x0*x0)
	}
	return append(rows, scene.Row{Label: "new b", Text: fmt.Sprintf("%s = %s + %s = %s", formula, decimal(u.Before.B), step, decimal(u.After.B))})
}

func (f *film) hasBias() bool { return f.trainer.Space != perceptron.ThroughOrigin }

func (f *film) weightsText(plane perceptron.Plane) string {
	if !f.hasBias() && plane.B == 0 {
		return "w = " + vector(plane.W)
	}
	return planeText(plane)
}

func (f *film) scoreText(u update) string {
	formula := "w·x"
	var terms []string
	for j, w := range u.Before.W {
		terms = append(terms, factor(w)+" × "+factor(u.X[j]))
	}
	if f.hasBias() || u.Before.B != 0 {
		formula, terms = "w·x + b", append(terms, factor(u.Before.B))
	}
	if len(u.X) <= mostTerms {
		formula += " = " + strings.Join(terms, " + ")
	}
	return formula + " = " + decimal(u.Score)
}

// testText says why the score made this visit an update.
func (f *film) testText(u update) string {
	product := fmt.Sprintf("y × score = %s × %s = %s", factor(u.Y), factor(u.Score), decimal(u.Y*u.Score))
	switch threshold := f.trainer.Threshold; {
	case threshold > 0:
		return product + " ≤ " + decimal(threshold) + ", the threshold, so update"
	case u.Y*u.Score > 0:
		return product + " > 0: no mistake, yet the weights changed"
	case u.Score == 0 && f.trainer.Tie != perceptron.TieIsMistake:
		return fmt.Sprintf("a score of 0 predicts %s, but y = %s: a mistake", label(-u.Y), label(u.Y))
	case u.Score == 0:
		return product + " ≤ 0: a mistake"
	}
	if f.judge.Place(u.Before.W, u.Before.B, u.X, u.Y) == tally.Near {
		return product + " < 0: a mistake, though x is on the line within rounding"
	}
	return product + " < 0: a mistake"
}

// result says how a plane does on the whole set, after an opening sentence.
func (f *film) result(plane perceptron.Plane, line draw.Line, opening string) scene.Row {
	return scene.Row{Label: "result", Text: phrase.Sentences(opening,
		missingLine(plane, line, f.points.Window()), f.judge.Tally(plane.W, plane.B, draw.TieLabel(f.trainer.Tie)).String())}
}

// factor writes a number for use in a product or a sum.
func factor(v float64) string {
	text := decimal(v)
	if v < 0 || strings.Contains(text, "×") {
		return "(" + text + ")"
	}
	return text
}

func label(y float64) string {
	if y > 0 {
		return "+1"
	}
	return "−1"
}
