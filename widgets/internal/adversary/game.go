// Package adversary is the engine of the Adversary: a game in which the reader
// chooses which point the textbook perceptron sees next.
package adversary

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// Controls lists what an instructor can hide.
var Controls = []string{"undo", "hint", "worst", "squeeze", "legend"}

// hintEffort is the share of the usual search that a hint may take. It finishes on the iris petals.
const hintEffort = 0.05

// mostCarried is the most rows of the worst order that go into the page, which replays a game at every move.
const mostCarried = 10_000

const noRow = -1

// A Spec is how a game begins. It goes from the cell to the page as JSON.
type Spec struct {
	Points wire.Points
	Space  perceptron.Space
	Most   int   // the mistakes of the worst order found; 0 where there is no end
	Worst  []int // that order, up to mostCarried rows
	Exact  bool  // whether it is proven the worst
	Hidden []string
}

// NewSpec searches for the worst order, so that the page need not.
func NewSpec(set *data.Set, space perceptron.Space) Spec {
	spec := Spec{Points: wire.PointsOf(set), Space: space}
	if worst := perceptron.WorstOrder(set, space); !math.IsInf(worst.AtMost(), 1) {
		spec.Most, spec.Exact = worst.Mistakes(), worst.Exact()
		spec.Worst = worst.Rows()[:min(spec.Most, mostCarried)]
	}
	return spec
}

// A Game is one Adversary.
type Game struct {
	spec     Spec
	geometry *perceptron.Geometry
	cloud    *draw.Cloud

	position
	shownBy  player
	aside    setAside
	playing  bool // the worst order, a tick at a time
	hinting  hinting
	plan     plan
	search   *perceptron.WorstCase // made for the first hint that needs it
	selected int                   // a row, or noRow
	notice   string

	size    scene.Point // of the picture, in pixels
	mapping svg.Mapping
	squeeze wire.Squeeze
}

// A position is the game after some rows were shown. Each of them was a mistake.
type position struct {
	rows          []int
	before, plane perceptron.Plane // either side of the last mistake
	wrong         []int            // the rows that could be shown next, rising
	trace         draw.Trace
}

// setAside is the reader's own game, kept when the worst order or a new start took its place.
type setAside struct {
	rows    []int
	shownBy player
}

type player int

const (
	reader player = iota
	readerWithHints
	machine
)

type hinting int

const (
	noHint hinting = iota
	searching
	hinted
)

// A plan is the worst order known that begins as the game did.
type plan struct {
	rows     []int
	mistakes int // of the whole order
	exact    bool
}

// New returns the game that a spec describes.
func New(spec Spec) (*Game, error) {
	set, err := spec.Points.Set()
	if err != nil {
		return nil, err
	}
	g := &Game{
		spec: spec, geometry: perceptron.Novikoff(set, spec.Space), cloud: draw.OfSet(set),
		size: scene.Point{X: 420, Y: 340}, squeeze: wire.NewSqueeze(),
	}
	g.cloud.KeepOutliers(g.view())
	return g, g.goTo(nil)
}

// Do carries out a command and returns what to show.
func (g *Game) Do(c wire.Command) wire.View {
	if c.Name == "hover" {
		return g.hover(c)
	}
	before := *g
	if c.Name != "resize" && c.Name != "release" && c.Name != "tick" {
		g.notice = ""
	}
	if err := wire.Attempt(func() error { return g.carryOut(c) }); err != nil {
		*g = before
		g.notice = wire.Sentence(err)
	}
	view := g.show()
	if c.Name == "key" && g.selected != noRow {
		view.Hover = g.tooltip(g.selected)
	}
	return view
}

func (g *Game) carryOut(c wire.Command) error {
	switch c.Name {
	case "resize":
		if c.Control == "squeeze" {
			g.squeeze.Size = c.Size()
		} else {
			g.size = c.Size()
		}
	case "press":
		return g.pick(g.rowAt(c))
	case "key":
		return g.key(c)
	case "undo":
		g.playing = false
		return g.goTo(g.rows[:max(len(g.rows)-1, 0)])
	case "restart":
		g.playing = false
		return g.startAfresh()
	case "resume":
		return g.resume()
	case "hint":
		return g.hint()
	case "worst":
		return g.playWorst()
	case "tick":
		return g.tick()
	}
	return nil
}

// startAfresh goes back to w = 0, and keeps a game that the reader has played.
func (g *Game) startAfresh() error {
	if g.shownBy != machine && len(g.rows) > 0 {
		g.aside = setAside{g.rows, g.shownBy}
	}
	return g.goTo(nil)
}

// resume brings back the game that was set aside. Another game of the reader's takes its place there.
func (g *Game) resume() error {
	kept := g.aside
	g.aside, g.playing = setAside{}, false
	if err := g.startAfresh(); err != nil {
		return err
	}
	g.shownBy = kept.shownBy
	return g.goTo(kept.rows)
}

// goTo has the library train on the rows.
func (g *Game) goTo(rows []int) error {
	set := g.geometry.Set()
	trainer := perceptron.Trainer{Space: g.geometry.Space(), Order: perceptron.Explicit(0), MaxEpochs: 1}
	if len(rows) > 0 {
		trainer.Order = perceptron.Explicit(rows...)
	}
	run := trainer.Train(set)
	p := position{rows: rows, plane: perceptron.Plane{W: make([]float64, set.Dim())}, trace: draw.OfProof(run.Proof())}
	p.trace.Guarantee = nil // it counts on a limit to the visits, and the game has none
	switch {
	case len(rows) == 0: // An order cannot be empty, so the start is cut from a run of one visit.
		p.trace.Steps, g.shownBy = p.trace.Steps[:1], reader
	case run.Mistakes() < len(rows):
		return errors.New("the numbers have left the range of float64; scale the points down")
	case len(rows) > 1:
		trainer.Order = perceptron.Explicit(rows[:len(rows)-1]...)
		p.before = trainer.Train(set).Last()
		fallthrough
	default:
		p.plane = run.Last()
	}
	for row, y := range g.cloud.Points.Y {
		if !(y*p.plane.Score(g.cloud.Points.Row(row)) > 0) {
			p.wrong = append(p.wrong, row)
		}
	}
	g.position, g.hinting, g.selected = p, noHint, noRow
	const enough = 20 // that a thinned picture always has a move to offer
	for _, i := range draw.Spread(len(p.wrong), enough) {
		g.cloud.Keep(p.wrong[i : i+1])
	}
	return nil
}

func (g *Game) isWrong(row int) bool {
	_, found := slices.BinarySearch(g.wrong, row)
	return found
}

func (g *Game) tally() tally.Tally {
	return draw.Tally(g.geometry.Set(), g.plane, perceptron.TieIsMistake)
}

// pick shows a row to the perceptron.
func (g *Game) pick(row int) error {
	if row == noRow {
		return nil
	}
	if !g.isWrong(row) && g.tally().Places[row] == tally.Near {
		return fmt.Errorf("row %d is on the line within rounding; as rounded it is right, so showing it would change nothing", row)
	}
	if !g.isWrong(row) {
		return fmt.Errorf("row %d is already right, so showing it would change nothing", row)
	}
	if g.playing = false; g.shownBy == machine {
		g.shownBy = readerWithHints
	}
	return g.goTo(append(slices.Clip(g.rows), row))
}

// rowAt returns the hint's row if the pointer is in its ring. Otherwise it returns
// the nearest wrong row, or else the nearest row.
func (g *Game) rowAt(c wire.Command) int {
	nearest, reach := [2]int{noRow, noRow}, [2]float64{c.Reach(), c.Reach()}
	place := g.placer()
	if row := g.hintedRow(); row != noRow {
		if x, y := g.mapping.Pixel(place(row)); math.Hypot(x-c.X, y-c.Y) <= g.ringSize()/2+2 {
			return row
		}
	}
	for _, row := range g.cloud.Shown {
		x, y := g.mapping.Pixel(place(row))
		kind := 1
		if g.isWrong(row) {
			kind = 0
		}
		if away := math.Hypot(x-c.X, y-c.Y); away < reach[kind] {
			nearest[kind], reach[kind] = row, away
		}
	}
	if nearest[0] != noRow {
		return nearest[0]
	}
	return nearest[1]
}

func (g *Game) key(c wire.Command) error {
	direction, isArrow := c.Arrow()
	switch {
	case c.Value == "n" || isArrow && direction.X-direction.Y > 0:
		g.selectNext(1)
	case c.Value == "p" || isArrow:
		g.selectNext(-1)
	case c.Value == "h" && !slices.Contains(g.spec.Hidden, "hint"):
		return g.hint()
	case c.Value == "Escape":
		g.selected = noRow
	case (c.Value == "Enter" || c.Value == " ") && g.selected == noRow:
		g.selectNext(1)
	case c.Value == "Enter" || c.Value == " ":
		return g.pick(g.selected)
	}
	return nil
}

// selectNext goes through the wrong points from left to right.
func (g *Game) selectNext(by int) {
	place, rows := g.placer(), g.shownWrong()
	if len(rows) == 0 {
		return
	}
	slices.SortStableFunc(rows, func(a, b int) int {
		p, q := place(a), place(b)
		return slices.Compare([]float64{p.X, p.Y}, []float64{q.X, q.Y})
	})
	at := slices.Index(rows, g.selected)
	if at < 0 && by < 0 {
		at = 0
	}
	g.selected = rows[(at+by+len(rows))%len(rows)]
}

func (g *Game) shownWrong() []int {
	return slices.DeleteFunc(slices.Clone(g.cloud.Shown), func(row int) bool { return !g.isWrong(row) })
}

// follows reports whether the game so far is the start of a longer order.
func (g *Game) follows(order []int) bool {
	return len(order) > len(g.rows) && slices.Equal(order[:len(g.rows)], g.rows)
}

// hint marks the best move. If that needs a search, the page first says so, and the next tick makes it.
func (g *Game) hint() error {
	if len(g.wrong) == 0 {
		return nil
	}
	if g.follows(g.spec.Worst) {
		g.plan = plan{g.spec.Worst, g.spec.Most, g.spec.Exact}
	}
	if g.playing, g.hinting = false, searching; g.follows(g.plan.rows) {
		g.showHint()
	}
	return nil
}

func (g *Game) showHint() {
	g.hinting, g.shownBy = hinted, readerWithHints
	g.selected = g.hintedRow()
	g.cloud.Keep([]int{g.selected})
}

func (g *Game) hintedRow() int {
	if g.hinting != hinted {
		return noRow
	}
	return g.plan.rows[len(g.rows)]
}

func (g *Game) playWorst() error {
	resumes := g.shownBy == machine && g.follows(g.spec.Worst)
	if g.playing = !g.playing && !g.endless(); g.playing && !resumes {
		return g.startAfresh()
	}
	return nil
}

func (g *Game) tick() error {
	switch {
	case g.hinting == searching:
		if g.search == nil {
			g.search = perceptron.WorstOrderWithin(g.geometry.Set(), g.geometry.Space(), hintEffort)
		}
		worst := g.search.After(g.rows...)
		if g.plan = (plan{worst.Rows(), worst.Mistakes(), worst.Exact()}); !g.follows(g.plan.rows) { // The game is longer than the search goes.
			g.plan = plan{rows: append(slices.Clip(g.rows), g.wrong[0]), mistakes: len(g.rows) + 1}
		}
		g.showHint()
	case g.playing:
		updates, _ := wire.Pace(len(g.rows))
		k := min(len(g.rows)+updates, len(g.spec.Worst))
		g.playing, g.shownBy = k < len(g.spec.Worst), machine
		return g.goTo(g.spec.Worst[:k])
	}
	return nil
}
