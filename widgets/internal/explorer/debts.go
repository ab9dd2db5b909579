package explorer

import (
	"cmp"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// hasComparator reports whether the points have both a witness and a comparator to show.
func (e *Engine) hasComparator() bool {
	return e.analysis.geometry.Verdict() == perceptron.NotSeparable && e.analysis.trace.HasFloor()
}

// comparator returns the guarantee whose comparator is on show, or nil.
func (e *Engine) comparator() *perceptron.Guarantee {
	if !e.hasComparator() || e.showsWitness || e.orbit.pose != flatPose {
		return nil
	}
	return e.analysis.trace.Guarantee
}

func (e *Engine) toggleWitness(wire.Command) error {
	e.showsWitness = !e.showsWitness
	return nil
}

// evidence says what the hinge bound of a set with no separator rests on, and gives the witness if that is on show.
func (e *Engine) evidence() string {
	g, epochs := e.analysis.trace.Guarantee, phrase.Count(e.analysis.trainer.MaxEpochs, "epoch")
	debts := "In " + epochs + ", " + phrase.Count(len(g.Debtors()), "point") + " can owe " + scene.Number(g.TotalDebt()) + " in all."
	if g.Capped() {
		debts = "Here it is only the trainer's own limit."
	}
	if e.comparator() != nil {
		return debts
	}
	return phrase.Sentences(debts, e.witness())
}

func (e *Engine) debtsNote() string {
	if e.comparator() == nil {
		return ""
	}
	return "The comparator u asks every point for y·u·x ≥ 1. A point that falls short owes the difference at each visit."
}

func describeDebt(g *perceptron.Guarantee, row int) string {
	if !slices.Contains(g.Debtors(), row) {
		return "owes nothing"
	}
	return "owes " + scene.Digits(g.Debts()[row], 3) + " at each visit"
}

// debts draws the comparator, and ties each point in debt to the level that it should reach. The largest debts are written out.
func (p picture) debts() []scene.Mark {
	const mostWritten = 3
	line, debts, rows := p.view.Slice(p.comparator.Comparator()), p.comparator.Debts(), p.comparator.Debtors()
	marks := append([]scene.Mark{draw.Stroke(line, p.window, "comparator u", scene.Best)}, draw.Slab(line, 1, p.window, "u·x within ±1")...)
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(debts[b], debts[a]) })
	p.cloud.Keep(rows[:min(len(rows), mostWritten)])
	owing := scene.Mark{Kind: scene.Line, Name: "debt", Color: scene.Accent, Width: 1.2, Opacity: max(0.3, 1-float64(len(rows))/100)}
	if p.partial() { // The levels lie elsewhere in each point's own slice.
		owing = p.rings(nil, "in debt", scene.Accent)
	}
	var labels []scene.Mark
	r, dots := ruler{window: p.window, perPixel: p.perPixel}, p.dots()
	for _, row := range rows {
		if _, shown := slices.BinarySearch(p.cloud.Shown, row); !shown {
			continue
		}
		at, level := p.view.Project(p.cloud.Points.Row(row)), line.Level(p.cloud.Points.Y[row])
		if p.partial() {
			owing.Points = append(owing.Points, at)
		} else {
			owing.AddPath(at, level.Foot(at))
		}
		if len(labels) < mostWritten && debts[row] >= 1 {
			labels = append(labels, r.debtLabel(at, level.Foot(at), debts[row], slices.Concat(dots, labels)))
		}
	}
	slices.Reverse(labels) // The last has the first claim to its room.
	return append(append(marks, owing), r.apart(labels)...)
}

// debtLabel writes a debt beside its point where it covers the least of the others, and if it can, away from the foot of its tie.
func (r ruler) debtLabel(at, foot scene.Point, debt float64, others []scene.Mark) scene.Mark {
	text, away := "owes "+scene.Digits(debt, 2), math.Copysign(9, at.X-foot.X)
	var places []gauge
	for _, right := range []float64{away, 0, -away} {
		for _, up := range []float64{0, -14, 14} {
			places = append(places, gauge{at, at, at, scene.Point{X: right, Y: up}})
		}
	}
	best, fits := r.choose(places, text, r.ink(others))
	if !fits {
		best = places[0]
	}
	return draw.Label(at, text, scene.Accent, best.offset.X, best.offset.Y)
}
