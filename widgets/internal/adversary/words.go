package adversary

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func (g *Game) show() wire.View {
	points, squeeze, k := g.picture(), g.squeezePanel(), len(g.rows)
	v := wire.View{
		Pictures: map[string]string{"squeeze": g.squeeze.Render(squeeze)},
		Legends:  map[string][]wire.Key{"points-legend": wire.Keys(g.legend()), "squeeze-legend": wire.Legend(squeeze)},
		Texts:    g.texts(points),
		Controls: map[string]wire.Control{
			"undo": {Disabled: k == 0}, "restart": {Disabled: k == 0}, "hint": {Disabled: len(g.wrong) == 0},
			"worst": {Label: "Play the worst order", Disabled: g.endless()},
		},
	}
	v.Pictures["points"], g.mapping = wire.Render(points, g.size)
	if len(g.aside.rows) > 0 {
		v.Controls["resume"] = wire.Control{Label: "Back to your game of " + scene.Count(len(g.aside.rows))}
	}
	if !g.endless() {
		v.Controls["meter"] = wire.Control{Value: strconv.Itoa(k), Max: g.spec.Most}
	}
	switch {
	case g.playing:
		v.Controls["worst"] = wire.Control{Label: "Pause"}
		_, v.Delay = wire.Pace(k)
	case g.hinting == searching:
		v.Delay = 40 // time to show that it is searching
	case len(g.wrong) == 0 && k >= g.spec.Most && g.shownBy != machine:
		v.Moods = []string{"won"}
	}
	return v
}

func (g *Game) endless() bool { return g.spec.Most == 0 }

func (g *Game) worstName() string {
	if g.spec.Exact || g.endless() {
		return "worst order"
	}
	return "worst found"
}

func (g *Game) texts(points scene.Panel) map[string]string {
	t := map[string]string{
		"mistakes": scene.Count(len(g.rows)), "mistakes-name": "your mistakes", "wrong": scene.Count(len(g.wrong)),
		"most": scene.Count(g.spec.Most), "most-name": g.worstName(), "bound": phrase.Whole(g.geometry.MaxMistakes()),
		"squeeze-heading": "The squeeze: k cannot pass the bound", "notice": g.notice, "selection": "",
		"progress": phrase.Sentences(g.progress(), g.missingLine(points)), "order": g.order(), "explanation": g.Notes(),
	}
	t["verdict"], t["reason"] = g.verdict()
	t["file-name"] = "after " + phrase.Count(len(g.rows), "mistake")
	if g.shownBy == machine {
		t["mistakes-name"] = "mistakes"
	}
	if g.endless() {
		t["most"], t["bound"], t["squeeze-heading"] = "no end", "none", "No w*, so no floor and no squeeze"
	}
	if g.endless() && g.geometry.Verdict() != perceptron.NotSeparable {
		t["squeeze-heading"] = "The squeeze"
		t["most"], t["bound"] = "?", "?"
	}
	if g.selected != noRow {
		t["selection"] = g.tooltip(g.selected).Text
	}
	return t
}

// verdict says where the game stands, as a headline and its reason.
func (g *Game) verdict() (headline, reason string) {
	k, most := len(g.rows), g.spec.Most
	mistakes := phrase.Count(k, "mistake")
	switch {
	case g.hinting == searching:
		return "Searching…", "A hint tries the orders that are still open."
	case g.hinting == hinted:
		return fmt.Sprintf("Hint: show row %d.", g.hintedRow()), g.prospect()
	case g.playing:
		return "The " + g.worstName() + " is playing.", "Pick a point at any time to take over."
	case k == 0:
		return "Make the perceptron err as often as you can.", "Pick a glowing point to show it. At w = 0 every score is 0, so every point is wrong."
	case g.shownBy == machine && k == mostCarried && k < most:
		return "Pick a glowing point.", "The page holds only the first " + mistakes + " of that order."
	case len(g.wrong) > 0 && g.geometry.Verdict() == perceptron.NotSeparable:
		return "Pick a glowing point.", "The set is not separable, so some point is always wrong."
	case slices.ContainsFunc(g.wrong, func(row int) bool { return g.plane.Score(g.cloud.Points.Row(row)) == 0 }):
		return "Pick a glowing point.", "A point on the line is a mistake too, whatever its class."
	case len(g.wrong) > 0:
		return "Pick a glowing point.", "The game ends when every point is right."
	}
	if onLine := g.tally().OnLine(); onLine != "" {
		_, reason = g.ending(mistakes)
		return "The game ends after " + mistakes + ", but " + onLine + ".", phrase.Sentences(
			"With pencil and paper a score of 0 would be a mistake. Here rounding left it just on the right side.", reason)
	}
	return g.ending(mistakes)
}

// ending is verdict for a game in which no point is wrong.
func (g *Game) ending(mistakes string) (headline, reason string) {
	k, most := len(g.rows), g.spec.Most
	headline = "Every point is right, after " + mistakes + "."
	switch {
	case g.endless():
		return headline, ""
	case k < most:
		return headline, "The " + g.worstName() + " forces " + scene.Count(most) + ". Undo some moves, or start again."
	case g.spec.Exact && g.shownBy == reader:
		return "You forced " + mistakes + ", with no hint.", "No order forces more."
	case g.spec.Exact:
		return headline, "No order forces more."
	case k > most:
		return "You forced " + mistakes + ".", "That beats the search, which found " + scene.Count(most) + "."
	}
	return headline, "The search found no worse order, but it could not rule one out."
}

// prospect says what following the hints would give.
func (g *Game) prospect() string {
	total := scene.Count(g.plan.mistakes)
	switch {
	case g.endless():
		return "Any glowing point will do, since the game has no end."
	case !g.plan.exact:
		return "From here you can force at least " + total + " in all."
	case g.plan.mistakes < g.spec.Most:
		return "From here the most in all is " + total + ". To reach " + scene.Count(g.spec.Most) + ", undo some moves."
	}
	return "From here you can still force " + total + " in all."
}

func (g *Game) progress() string {
	lead := "At the start"
	if k := len(g.rows); k > 0 {
		lead = fmt.Sprintf("After row %d", g.rows[k-1])
	}
	weights := "w = " + scene.Vector(g.plane.W, 4)
	if g.spec.Space != perceptron.ThroughOrigin {
		weights += ", b = " + scene.Number(g.plane.B)
	}
	return lead + ": " + weights + "; " + g.tally().Short() + "."
}

// missingLine says why the picture has no line, or nothing if it has one.
func (g *Game) missingLine(points scene.Panel) string {
	switch {
	case len(g.rows) == 0 || g.byRow() || len(g.view().Slice(g.plane).Across(points.Window())) > 0:
		return ""
	case dense.Norm(g.plane.W) == 0:
		return "With w = 0 there is no line."
	}
	return "The line lies outside the picture."
}

// order lists the rows shown so far, so that they can be copied into a cell.
func (g *Game) order() string {
	const mostListed = 100
	lead, rows := "Rows shown: ", g.rows
	if len(rows) == 0 {
		return lead + "none yet"
	}
	if len(rows) > mostListed {
		lead, rows = fmt.Sprintf("The last %d rows shown: ", mostListed), rows[len(rows)-mostListed:]
	}
	numbers := make([]string, len(rows))
	for i, row := range rows {
		numbers[i] = strconv.Itoa(row)
	}
	return lead + strings.Join(numbers, ", ")
}

func (g *Game) tooltip(row int) wire.Hover {
	c := g.cloud
	h := wire.Hover{Text: fmt.Sprintf("%s, row %d\n%s", c.Classes[c.Class(row)], row, scene.Vector(c.Points.Row(row), 6))}
	h.Text += "\ny·w·x = " + scene.Number(c.Points.Y[row]*g.plane.Score(c.Points.Row(row)))
	if h.X, h.Y = g.mapping.Pixel(g.placer()(row)); g.isWrong(row) {
		h.Cursor = "pointer"
	}
	return h
}

// Notes says what the picture leaves out.
func (g *Game) Notes() string {
	if g.byRow() {
		return phrase.Sentences(fmt.Sprintf("With %d features, each point is drawn at its distance from the perceptron's plane.", g.cloud.Points.Dim), g.cloud.Note())
	}
	var sentences []string
	if g.view().Streak(draw.Bounds(g.cloud.Project(g.view())...), g.cloud.Points.Len()) {
		sentences = []string{"The picture is stretched, and not to scale.", draw.StreakAdvice}
	}
	return phrase.Sentences(append(sentences, wire.NameKey(g.cloud.Features, 0, 1), g.cloud.Note())...)
}

// Still returns a scene of the worst order half played, beside its whole squeeze.
// It leaves the game at that order's end.
func (g *Game) Still() (*scene.Scene, error) {
	order := g.spec.Worst
	if g.endless() {
		order = perceptron.WorstOrder(g.geometry.Set(), g.geometry.Space()).Rows()
	}
	if err := g.goTo(order[:g.showcase(order)]); err != nil {
		return nil, err
	}
	points := g.picture()
	points.Title, points.Weight = "After "+phrase.Count(len(g.rows), "mistake")+": which point next?", 1.25
	if err := g.goTo(order); err != nil {
		return nil, err
	}
	key := slices.DeleteFunc(g.legend(), func(m scene.Mark) bool { return m.Name == "w next" })
	squeeze := g.squeezePanel()
	squeeze.Title, squeeze.Aspect = "The squeeze, after "+scene.Count(len(order)), 1
	if g.endless() {
		squeeze.Title = "No end in sight"
	}
	return &scene.Scene{Caption: g.caption(), Panels: []scene.Panel{points, squeeze}, Key: key}, nil
}

// showcase returns a moment in the first part of an order at which few points are wrong, so that they stand out.
func (g *Game) showcase(order []int) (k int) {
	const looked = 40
	set := g.geometry.Set()
	trainer := perceptron.Trainer{Space: g.geometry.Space(), Order: perceptron.Explicit(order[:min(len(order), looked)]...), MaxEpochs: 1}
	nearest, wanted := set.Len(), set.Len()/6
	for step := range trainer.Train(set).Updates() {
		wrong := step.After.Errors(set)
		if off := max(wrong-wanted, wanted-wrong); wrong > 0 && off <= nearest {
			k, nearest = step.K, off
		}
	}
	return k
}

func (g *Game) caption() string {
	lead := "How many mistakes can you force, by choosing which of the " + phrase.Count(g.cloud.Points.Len(), "point") + " comes next? "
	most, allowed := scene.Count(g.spec.Most), ", and the theorem allows "+phrase.Whole(g.geometry.MaxMistakes())+"."
	switch {
	case g.geometry.Verdict() == perceptron.NotSeparable:
		return lead + "They are not separable, so there is no end."
	case g.endless() && g.geometry.Verdict() == perceptron.Separable:
		return lead + "They are separable, but at this scale γ or the scores are lost in rounding, so no end is known."
	case g.endless():
		return lead + "The solver could not decide whether they are separable, so no end is known."
	case g.spec.Exact:
		return lead + "The worst order of all forces " + most + allowed
	}
	return lead + "The worst order that a search found forces " + most + allowed
}
