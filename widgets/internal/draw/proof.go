package draw

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// mostSteps is how many of a proof's steps a chart draws before it thins them.
const mostSteps = 500

// A Trace is the steps of a proof, thinned for drawing.
type Trace struct {
	Geometry *perceptron.Geometry
	// Guarantee is set if the proof follows the hinge bound in place of Novikoff's.
	Guarantee *perceptron.Guarantee
	Trainer   perceptron.Trainer
	Steps     []perceptron.ProofStep // rising in K, from K = 0
	// Lengths, if set, is the vertical axis of the squeeze, which otherwise fits the steps.
	Lengths *scene.Axis
}

// OfProof replays a proof.
func OfProof(proof *perceptron.Proof) Trace {
	t := Trace{Geometry: proof.Geometry(), Guarantee: proof.Guarantee(), Trainer: proof.Run().Trainer()}
	wanted := Milestones(proof.Run().Mistakes()+1, mostSteps)
	for step := range proof.Steps() {
		if len(wanted) > 0 && step.K == wanted[0] {
			t.Steps, wanted = append(t.Steps, step), wanted[1:]
		}
	}
	return t
}

// Mistakes returns the last k.
func (t Trace) Mistakes() int { return t.Steps[len(t.Steps)-1].K }

// Note says, for a caption, how the steps were thinned. It is empty if they were not.
func (t Trace) Note() string {
	if len(t.Steps) > t.Mistakes() {
		return ""
	}
	return fmt.Sprintf("Thinned: the curves pass through %s of the %s updates.",
		scene.Count(len(t.Steps)-1), scene.Count(t.Mistakes()))
}

// Bound returns the bound that the proof gives, or +Inf if it gives none.
func (t Trace) Bound() float64 {
	switch {
	case t.Trainer.Rule != nil:
		return math.Inf(1)
	case t.Guarantee != nil:
		return t.Guarantee.Bound()
	}
	return t.Geometry.Bound()
}

// BoundText writes the bound for a reader.
func (t Trace) BoundText() string {
	whole := t.Geometry.MaxMistakes()
	if t.Guarantee != nil {
		whole = t.Guarantee.MaxMistakes()
	}
	return roundedBound(t.Bound(), whole)
}

// roundedBound never rounds a bound up to a number of mistakes that it does not allow.
func roundedBound(bound, whole float64) string {
	lastDigit := 1.0
	for size := bound; 0 < size && size < 1000; size *= 10 {
		lastDigit /= 10
	}
	return scene.Number(min(bound, whole+1-lastDigit))
}

// Indebted reports whether the proof follows a comparator that some point owes.
func (t Trace) Indebted() bool { return t.Guarantee != nil && len(t.Guarantee.Debtors()) > 0 }

// Bounded reports whether the proof gives a bound.
func (t Trace) Bounded() bool { return !math.IsInf(t.Bound(), 0) }

// HasFloor reports whether the proof has a direction, w* or a comparator, along which w must grow.
func (t Trace) HasFloor() bool {
	if t.Guarantee != nil {
		return t.Trainer.Space.Norm(t.Guarantee.Comparator()) > 0
	}
	return t.Bounded()
}

// Reach returns the k up to which a chart shows both the run and its bound.
func (t Trace) Reach() float64 {
	reach := max(float64(t.Mistakes()), 1)
	if t.Bounded() {
		reach = max(reach, t.Bound())
	}
	return reach
}

// ceiling returns the most that ‖w‖ can be after k updates.
func (t Trace) ceiling(k float64) float64 {
	if t.Guarantee != nil {
		return t.Guarantee.Ceiling(k)
	}
	return math.Sqrt(k) * t.Trainer.Rate * t.Geometry.R()
}

// names are what the charts call the proof's quantities.
type names struct{ floor, dot, ceiling, cos, cosFloor, bound string }

func (t Trace) names() names {
	n := names{"floor kγ", "w*·w", "ceiling √k·R", "cos(w, w*)", "floor √k·γ/R", "bound (R/γ)²"}
	if t.Trainer.Rate != 1 {
		n.floor, n.ceiling = "floor kηγ", "ceiling √k·ηR"
	}
	if t.Guarantee != nil {
		n.floor, n.dot, n.cos, n.cosFloor, n.bound = "floor, debts so far", "u·w/‖u‖", "cos(w, u)", "floor, debts so far", "hinge bound"
		if !t.Indebted() {
			n.floor, n.cosFloor = "floor", "floor"
		}
		if t.Trainer.Threshold > 0 || t.Guarantee.Ceiling(0) > 0 {
			n.ceiling = "ceiling"
		}
	}
	return n
}

// Squeeze charts floor ≤ w*·w ≤ ‖w‖ ≤ ceiling against k, up to reach. With no floor it has
// only the last two, and for a Rule only ‖w‖.
func (t Trace) Squeeze(reach float64, log bool) scene.Panel {
	n, p := t.names(), t.panel(reach, log)
	ceiling, meeting := curve(p.X, t.ceiling), scene.Point{X: t.Bound(), Y: t.ceiling(t.Bound())}
	if t.Trainer.Rule == nil {
		p.Add(limit(ceiling, n.ceiling, scene.Ball))
	}
	p.Add(t.series("‖w‖", scene.Ink, scene.Circle, p.X, func(s perceptron.ProofStep) float64 { return s.Norm })...)
	if t.HasFloor() {
		p.Add(t.series(n.dot, scene.Best, scene.Square, p.X, func(s perceptron.ProofStep) float64 { return s.Dot })...)
	}
	switch {
	case t.HasFloor() && t.Guarantee == nil:
		floor := curve(p.X, func(k float64) float64 { return k * t.Trainer.Rate * t.Geometry.Gamma() })
		p.Add(limit(floor, n.floor, scene.Best), wedge(floor, ceiling, meeting))
	case t.HasFloor() && t.Indebted():
		p.Add(t.sagging(n.floor, func(s perceptron.ProofStep) float64 { return s.Floor }))
	}
	p.Y = Span("length", log, heights(p.Marks, !log)...)
	if t.Lengths != nil {
		p.Y = *t.Lengths
	}
	if t.HasFloor() && t.Guarantee != nil {
		p.Add(t.lowestFloor(p, ceiling, func(float64) float64 { return 1 })...)
	}
	p.Add(t.bound(meeting, p.X)...)
	t.read(&p, func(s perceptron.ProofStep) string {
		text := "‖w‖ = " + scene.Number(s.Norm)
		if t.Trainer.Rule == nil {
			text = n.ceiling + " = " + scene.Number(s.Ceiling) + "\n" + text
		}
		if t.HasFloor() {
			text += fmt.Sprintf("\n%s = %s\n%s = %s", n.dot, scene.Number(s.Dot), n.floor, scene.Number(s.Floor))
		}
		return text
	})
	return p
}

// Cosine charts floor ≤ cos(w, w*) ≤ 1 against k, up to reach. Only k is ever
// on a log scale.
func (t Trace) Cosine(reach float64, log bool) scene.Panel {
	n, p := t.names(), t.panel(reach, log)
	ceiling, meeting := curve(p.X, func(float64) float64 { return 1 }), scene.Point{X: t.Bound(), Y: 1}
	p.Add(limit(ceiling, "ceiling 1", scene.Ball))
	if t.HasFloor() {
		p.Add(t.series(n.cos, scene.Ink, scene.Circle, p.X, cosine)...)
		t.read(&p, func(s perceptron.ProofStep) string {
			return fmt.Sprintf("%s = %s\n%s = %s", n.cos, scene.Number(cosine(s)), n.cosFloor, scene.Number(s.CosFloor))
		})
	}
	if t.HasFloor() && t.Guarantee == nil {
		floor := curve(p.X, func(k float64) float64 { return math.Sqrt(k) * t.Geometry.Gamma() / t.Geometry.R() })
		p.Add(limit(floor, n.cosFloor, scene.Best), wedge(floor, ceiling, meeting))
	}
	p.Y = Span("cosine of the angle to w*", false, heights(p.Marks, true)...)
	p.Y.Max = 1.08
	if t.HasFloor() && t.Guarantee != nil {
		p.Y.Name = "cosine of the angle to u"
		if t.Indebted() {
			p.Add(t.sagging(n.cosFloor, func(s perceptron.ProofStep) float64 { return s.CosFloor }))
		}
		p.Add(t.lowestFloor(p, ceiling, t.ceiling)...)
	}
	p.Add(t.bound(meeting, p.X)...)
	return p
}

// sagging draws the floor along the run, which gives up each update's debt.
func (t Trace) sagging(name string, floor func(perceptron.ProofStep) float64) scene.Mark {
	line := scene.Mark{Kind: scene.Line, Name: name, Color: scene.Gold, Width: 1.5}
	for _, s := range t.Steps {
		line.Points = append(line.Points, scene.Point{X: float64(s.K), Y: floor(s)})
	}
	return line
}

// lowestFloor draws the floor of a run that pays every debt, in lengths of unit, and shades the room above it.
// That floor starts far below the panel, so it is drawn from where it enters.
func (t Trace) lowestFloor(p scene.Panel, ceiling []scene.Point, unit func(k float64) float64) []scene.Mark {
	g := t.Guarantee
	debt := g.TotalDebt()
	zero, slope := g.Floor(0, debt), g.Floor(debt+1, debt)-g.Floor(debt, debt)
	within := p.X
	within.Min = max(p.X.Min, (p.Y.Min*unit(debt)-zero)/slope)
	var floor []scene.Point
	if within.Min < within.Max {
		floor = curve(within, func(k float64) float64 { return max((zero+slope*k)/unit(k), p.Y.Min) })
	}
	end := min(t.Bound(), p.X.Max)
	pastTheEnd := func(at scene.Point) bool { return at.X > end*(1+1e-9) }
	below := slices.DeleteFunc(slices.Clone(floor), pastTheEnd)
	if len(below) == 0 {
		below = []scene.Point{{X: end, Y: p.Y.Min}}
	}
	above := append(slices.DeleteFunc(slices.Clone(ceiling), pastTheEnd), scene.Point{X: end, Y: t.ceiling(end) / unit(end)})
	slices.Reverse(above)
	room := slices.Concat([]scene.Point{{X: p.X.Min, Y: p.Y.Min}}, below, above)
	name := "floor"
	if t.Indebted() {
		name = "floor, all debts"
	}
	return []scene.Mark{limit(floor, name, scene.Best), {Kind: scene.Area, Color: scene.Ball, Opacity: 0.08, Points: room}}
}

// cosine is undefined at w = 0, which has no direction.
func cosine(s perceptron.ProofStep) float64 {
	if s.Norm == 0 {
		return math.NaN()
	}
	return s.Cos
}

func (t Trace) panel(reach float64, log bool) scene.Panel {
	name := Noun(t.Trainer) + "s k"
	k := Span(name, false, 0, reach)
	if log {
		k = Span(name, true, 1, max(reach, 2))
	}
	k.Whole = true
	return scene.Panel{X: k, Aspect: 1.7}
}

// series draws one quantity of the run, with a dot for each step if there is room.
func (t Trace) series(name string, color scene.Color, shape scene.Shape, k scene.Axis,
	value func(perceptron.ProofStep) float64,
) []scene.Mark {
	line := scene.Mark{Kind: scene.Line, Name: name, Color: color, Width: 2}
	for _, s := range t.Steps {
		line.Points = append(line.Points, scene.Point{X: float64(s.K), Y: value(s)})
	}
	last := float64(t.Mistakes())
	if len(t.Steps) > 100 {
		line.Width = 1.2
	}
	dots := scene.Mark{Kind: scene.Dots, Name: name, Color: color, Shape: shape, Size: 7, Points: line.Points}
	if !(k.Share(last)-k.Share(last-1) > 0.014) {
		dots.Points = line.Points[len(line.Points)-1:]
	}
	return []scene.Mark{line, dots}
}

// read gives the panel a tooltip for the steps and for the bound.
func (t Trace) read(p *scene.Panel, text func(perceptron.ProofStep) string) {
	const finest = 0.005 // of the axis; a pointer can tell no closer steps apart
	previous := math.Inf(-1)
	for _, s := range t.Steps {
		if at := p.X.Share(float64(s.K)); at-previous >= finest || s.K == t.Mistakes() {
			p.Readings = append(p.Readings, scene.Reading{X: float64(s.K), Text: "k = " + scene.Count(s.K) + "\n" + text(s)})
			previous = at
		}
	}
	if bound := t.Bound(); float64(t.Mistakes())+0.5 < bound && bound <= p.X.Max {
		p.Readings = append(p.Readings, scene.Reading{X: bound, Text: "k = " + t.BoundText() + "\nthe " + t.names().bound})
	}
}

// bound marks where floor and ceiling meet, if the axis gets that far.
func (t Trace) bound(meeting scene.Point, k scene.Axis) []scene.Mark {
	if meeting.X > k.Max {
		return nil
	}
	name := t.names().bound + " = " + t.BoundText()
	return []scene.Mark{{
		Kind: scene.Dots, Name: name, Color: scene.Accent, Shape: scene.Diamond, Size: 11,
		Points: []scene.Point{meeting}, Tips: []string{name},
	}}
}

// curve samples f along an axis, most densely at the start, where √k bends.
func curve(k scene.Axis, f func(float64) float64) []scene.Point {
	points := make([]scene.Point, 41)
	for i := range points {
		share := float64(i) / float64(len(points)-1)
		if !k.Log {
			share *= share
		}
		points[i] = scene.Point{X: k.Value(share), Y: f(k.Value(share))}
	}
	return points
}

func limit(points []scene.Point, name string, color scene.Color) scene.Mark {
	return scene.Mark{Kind: scene.Line, Name: name, Color: color, Width: 1.5, Dash: scene.Dashed, Points: points}
}

// wedge shades the room between floor and ceiling, up to where they meet.
func wedge(floor, ceiling []scene.Point, meeting scene.Point) scene.Mark {
	area := scene.Mark{Kind: scene.Area, Color: scene.Ball, Opacity: 0.08}
	n := 0
	for n < len(floor) && floor[n].X <= meeting.X {
		n++
	}
	area.Points = append(area.Points, floor[:n]...)
	if n < len(floor) {
		area.Points = append(area.Points, meeting)
	}
	for i := n - 1; i >= 0; i-- {
		area.Points = append(area.Points, ceiling[i])
	}
	return area
}

// heights returns the vertical coordinates of the marks' points, and 0 if asked.
func heights(marks []scene.Mark, zero bool) []float64 {
	var ys []float64
	if zero {
		ys = append(ys, 0)
	}
	for _, m := range marks {
		for _, p := range m.Points {
			ys = append(ys, p.Y)
		}
	}
	return ys
}

// Noun is what a figure calls a trainer's updates. With a threshold they are not all mistakes.
func Noun(t perceptron.Trainer) string {
	if t.Threshold > 0 {
		return "update"
	}
	return "mistake"
}
