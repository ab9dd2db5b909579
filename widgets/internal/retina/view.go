package retina

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func (r *Retina) show() wire.View {
	v := wire.View{Pictures: map[string]string{}, Texts: r.texts(), Controls: r.controls(), Holding: r.pen != nil, Delay: r.delay()}
	for id, panel := range r.panels() {
		v.Pictures[id], r.mappings[id] = wire.Render(panel, r.sizes[id])
	}
	if class, guesses := r.guess(); guesses {
		v.Moods = append(v.Moods, [...]string{"says-positive", "says-negative"}[class])
	}
	if r.isBlank() && r.cursor == noCell {
		v.Moods = append(v.Moods, "blank")
	}
	return v
}

// guess returns the class that the perceptron names. At a score of 0 it names none.
func (r *Retina) guess() (class int, guesses bool) {
	score := r.plane.Score(r.drawing)
	return classOf(score), score != 0 && !r.isBlank()
}

// votes returns each cell's part of the score.
func (r *Retina) votes() []float64 {
	votes := slices.Clone(r.drawing)
	for cell, w := range r.plane.W {
		votes[cell] *= w
	}
	return votes
}

// panels returns the three pictures, by the ids of their elements.
func (r *Retina) panels() map[string]scene.Panel {
	drawing := r.grid(r.drawing, scene.Ink)
	if r.cursor != noCell {
		at := r.center(r.cursor)
		box := scene.Rect{Min: scene.Point{X: at.X - 0.5, Y: at.Y - 0.5}, Max: scene.Point{X: at.X + 0.5, Y: at.Y + 0.5}}.Corners()
		drawing.Add(scene.Mark{Kind: scene.Line, Name: "cursor", Unsaved: true, Color: scene.Accent, Width: 2.5, Points: append(box, box[0])})
	}
	votes := r.grid(r.votes(), scene.Positive)
	for i, m := range votes.Marks { // A cell in full ink gets the shade of its weight.
		if m.Kind == scene.Area {
			votes.Marks[i].Opacity *= dense.MaxAbs(r.votes()) / r.ink / dense.MaxAbs(r.plane.W)
		}
	}
	return map[string]scene.Panel{"points": drawing, "weights": r.grid(r.plane.W, scene.Positive), "votes": votes}
}

// grid draws one value for each cell. Those above 0 get the given colour.
func (r *Retina) grid(values []float64, color scene.Color) scene.Panel {
	panel, _, _ := draw.Pixels(values, r.side)
	panel.Bare = true
	panel.Marks = slices.DeleteFunc(panel.Marks, func(m scene.Mark) bool { return m.Kind != scene.Area && m.Kind != scene.Line })
	for i, m := range panel.Marks {
		if m.Color == scene.Ink {
			panel.Marks[i].Color = color
		}
	}
	lines, end := scene.Mark{Kind: scene.Line, Color: scene.Rule, Width: 1, Opacity: 0.35}, float64(r.side)-0.5
	for at := 0.5; at < end; at++ {
		lines.AddPath(scene.Point{X: at, Y: -0.5}, scene.Point{X: at, Y: end})
		lines.AddPath(scene.Point{X: -0.5, Y: at}, scene.Point{X: end, Y: at})
	}
	panel.Add(lines)
	return panel
}

func (r *Retina) hover(c wire.Command) wire.Hover {
	at := r.mappings[c.Control].Data(c.X, c.Y)
	column, row := math.Round(at.X), math.Round(at.Y)
	if c.Control == "points" || !(min(column, row) >= 0 && max(column, row) < float64(r.side)) {
		return wire.Hover{}
	}
	h := wire.Hover{Text: r.describe(int(row)*r.side + int(column))}
	h.X, h.Y = r.mappings[c.Control].Pixel(scene.Point{X: column, Y: row})
	return h
}

func (r *Retina) describe(cell int) string {
	return fmt.Sprintf("row %d, column %d\nx = %s, w = %s", cell/r.side, cell%r.side, scene.Number(r.drawing[cell]), scene.Number(r.plane.W[cell]))
}

func (r *Retina) name(class int) string { return "“" + r.classes[class] + "”" }

func (r *Retina) texts() map[string]string {
	t := map[string]string{
		"verdict": "Draw " + r.name(0) + " or " + r.name(1) + ".", "reason": r.report, "progress": r.progress(),
		"positive-name": "for " + r.name(0), "negative-name": "for " + r.name(1), "notice": r.notice, "selection": "",
		"score": fmt.Sprintf("w·x + b = %s + %s = %s", scene.Number(dense.Dot(r.plane.W, r.drawing)), bracketed(r.plane.B), scene.Number(r.plane.Score(r.drawing))),
		"keys":  "arrows: move · Shift+arrows: draw · Space: one cell · Delete: clear · +: it is " + r.name(0) + " · −: it is " + r.name(1),
	}
	if class, guesses := r.guess(); guesses {
		t["verdict"] = "I see " + r.name(class) + "."
	} else if !r.isBlank() {
		t["verdict"] = "I cannot tell. What is it?"
	}
	if !r.finished {
		t["reason"] = "Its weights change only when you say that it is wrong."
	}
	if r.shown && (len(r.taught) == 0 || !slices.Equal(r.taught[len(r.taught)-1].drawing, r.drawing)) {
		_, y := r.examples.At(r.exampleRow(r.example - 1))
		t["reason"] = "This example is labelled " + r.name(classOf(y)) + "."
	}
	if r.cursor != noCell {
		t["selection"] = r.describe(r.cursor)
	}
	return t
}

func bracketed(v float64) string {
	if v < 0 {
		return "(" + scene.Number(v) + ")"
	}
	return scene.Number(v)
}

// progress counts the corrections, and what the weights now get right.
func (r *Retina) progress() string {
	sentences := []string{phrase.Count(r.updates, "correction") + " so far."}
	if len(r.taught) > 0 {
		right := 0
		for _, l := range r.taught {
			if l.label*r.plane.Score(l.drawing) > 0 {
				right++
			}
		}
		sentences = append(sentences, fmt.Sprintf("Right on %d of %s that you named.", right, phrase.Count(len(r.taught), "picture")))
	}
	if r.examples != nil {
		right := r.examples.Len() - r.plane.Errors(r.examples)
		sentences = append(sentences, "Right on "+scene.Count(right)+" of the "+phrase.Count(r.examples.Len(), "example")+".")
	}
	return phrase.Sentences(sentences...)
}

func (r *Retina) controls() map[string]wire.Control {
	blank := wire.Control{Disabled: r.isBlank()}
	controls := map[string]wire.Control{
		"clear": blank, "left": blank, "right": blank, "up": blank, "down": blank,
		"undo": {Disabled: len(r.past) == 0}, "forget": {Disabled: r.updates == 0},
		"train": {Label: "Train on all", Disabled: r.examples == nil && len(r.taught) == 0},
	}
	if r.examples != nil {
		controls["example"] = wire.Control{}
	}
	if r.training != nil {
		controls["train"] = wire.Control{Label: "Stop"}
	}
	guessed, guesses := r.guess()
	for class, id := range []string{"positive", "negative"} {
		label := "It is "
		if guesses && class == guessed {
			label = "Right: it is "
		} else if guesses {
			label = "Wrong: it is "
		}
		controls[id] = wire.Control{Label: label + r.name(class), Disabled: r.isBlank()}
	}
	return controls
}

// Still returns a scene of one picture, and of the weights that training leaves.
// With no examples, it teaches a ring and a cross. It leaves the retina trained.
func (r *Retina) Still() *scene.Scene {
	if r.examples == nil {
		r.drawRingAndCross()
	}
	set := r.lessons()
	run := r.runOn(set)
	r.plane = run.Last()
	r.drawing, _ = set.At(0)
	panels := r.panels()
	titled := func(id, title string) scene.Panel {
		p := panels[id]
		p.Title = title
		p.X.Max += 0.05 * float64(r.side) // room before the next
		return p
	}
	subject, guess := phrase.Count(set.Len(), "example"), "no guess"
	if r.examples == nil {
		subject = "one ring as " + r.name(0) + " and one cross as " + r.name(1)
	}
	if class, guesses := r.guess(); guesses {
		guess = "the guess is " + r.name(class)
	}
	ending := " without converging"
	if run.Stop() == perceptron.Converged {
		ending = ""
	}
	return &scene.Scene{
		Panels: []scene.Panel{titled("points", "The retina, x"), titled("weights", "The weights, w"), titled("votes", "Each cell’s vote")},
		Key: []scene.Mark{
			{Kind: scene.Area, Name: "for " + r.name(0), Color: scene.Positive}, {Kind: scene.Area, Name: "for " + r.name(1), Color: scene.Negative},
		},
		Readout: []scene.Row{{Text: r.texts()["score"] + ", so " + guess}},
		Caption: fmt.Sprintf("What does a perceptron see? A picture of %d × %[1]d cells is a point with %s, and so are the weights. Training on %s makes %s%s.",
			r.side, phrase.Count(len(r.drawing), "feature"), subject, phrase.Count(run.Mistakes(), "mistake"), ending),
	}
}

func (r *Retina) drawRingAndCross() {
	const middle, radius = (usualSide - 1) / 2.0, 6
	at := func(p scene.Point) scene.Point { return scene.Point{X: middle + p.X, Y: middle + p.Y} }
	ring := draw.Circle(radius)
	for i, p := range ring {
		r.stroke(at(p), at(ring[(i+1)%len(ring)]))
	}
	r.taught, r.drawing = []lesson{{r.drawing, 1}}, r.blank()
	r.stroke(at(scene.Point{X: -radius}), at(scene.Point{X: radius}))
	r.stroke(at(scene.Point{Y: -radius}), at(scene.Point{Y: radius}))
	r.taught = append(r.taught, lesson{r.drawing, -1})
}
