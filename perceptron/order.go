package perceptron

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/random"
)

// An Order says which point training visits next. The zero Order is [AsGiven].
// An order holds no state: every run with it makes the same visits.
type Order struct {
	kind orderKind
	seed int
	rows []int
}

type orderKind int

const (
	asGiven orderKind = iota
	reshuffled
	numPy
	randomMistake
	explicit
	shuffledOnce
)

// AsGiven visits the rows from first to last in every epoch.
func AsGiven() Order { return Order{} }

// Reshuffled visits the rows in a new random order in every epoch.
func Reshuffled(seed int) Order { return Order{kind: reshuffled, seed: seed} }

// ShuffledOnce draws one random order, and visits the rows in that order in every epoch.
func ShuffledOnce(seed int) Order { return Order{kind: shuffledOnce, seed: seed} }

// NumPy visits the rows in the order of numpy.random.RandomState(seed).permutation(n), drawn anew
// in every epoch from one generator, so that a run can be checked in Python.
func NumPy(seed int) Order {
	if seed < 0 || uint64(seed) > math.MaxUint32 {
		panic(fmt.Sprintf("perceptron: NumPy has no seed %d; give one from 0 to 4294967295", seed))
	}
	return Order{kind: numPy, seed: seed}
}

// RandomMistake picks each point at random from those that are wrong at that moment. An epoch is
// as many picks as there are points, or fewer if none is left; a clean pass over all points follows.
func RandomMistake(seed int) Order { return Order{kind: randomMistake, seed: seed} }

// Explicit visits the listed rows, counted from 0, in every epoch. Rows may be repeated or left out.
func Explicit(rows ...int) Order {
	if len(rows) == 0 {
		panic("perceptron: Explicit has no rows; list at least one")
	}
	return Order{kind: explicit, rows: slices.Clone(rows)}
}

// String returns the call that makes the order, such as "NumPy(0)".
func (o Order) String() string {
	name := nameOf(o.kind, "Order", "AsGiven", "Reshuffled", "NumPy", "RandomMistake", "Explicit", "ShuffledOnce")
	switch o.kind {
	case asGiven:
		return name + "()"
	case explicit:
		return name + "(" + strings.Join(phrase.Each(o.rows, strconv.Itoa), ", ") + ")"
	}
	return fmt.Sprintf("%s(%d)", name, o.seed)
}

// A pass makes the visits of one epoch.
type pass func(epoch int) (mistakes int, ok bool)

func (o Order) passes(n int, m model) pass {
	rows, arrange := o.rows, func([]int) {}
	if o.kind != explicit {
		rows = random.Identity(make([]int, n))
	}
	switch o.kind {
	case reshuffled:
		arrange = random.New(o.seed).Permute
	case shuffledOnce:
		random.New(o.seed).Permute(rows)
	case numPy:
		arrange = random.NewNumPy(uint32(o.seed)).Permute
	case randomMistake:
		return (&picker{model: m, all: rows, source: random.New(o.seed)}).pass
	case explicit:
		o.mustFit(n)
	}
	return func(epoch int) (int, bool) {
		arrange(rows)
		return m.visit(epoch, rows)
	}
}

func (o Order) mustFit(n int) {
	if i := slices.IndexFunc(o.rows, func(row int) bool { return row < 0 || row >= n }); i >= 0 {
		panic(fmt.Sprintf("perceptron: Explicit lists row %d; rows run from 0 to %d", o.rows[i], n-1))
	}
}

// mostVisits returns how often each of n points can be visited in so many epochs, and all of them together.
func (o Order) mostVisits(n, epochs int) (each []float64, all float64) {
	all = float64(n) * float64(epochs)
	switch o.kind {
	case randomMistake:
		return slices.Repeat([]float64{all}, n), all
	case explicit:
		o.mustFit(n)
		each = make([]float64, n)
		for _, row := range o.rows {
			each[row] += float64(epochs)
		}
		return each, float64(len(o.rows)) * float64(epochs)
	}
	return slices.Repeat([]float64{float64(epochs)}, n), all
}

// A picker makes the visits of [RandomMistake].
type picker struct {
	model      model
	source     *random.Source
	all, wrong []int
}

func (p *picker) pass(epoch int) (mistakes int, ok bool) {
	for mistakes < len(p.all) {
		row, found := p.pick()
		if !found {
			break
		}
		if made, ok := p.model.visit(epoch, p.all[row:row+1]); !ok {
			return mistakes + made, false
		}
		mistakes++
	}
	if mistakes == 0 {
		return p.model.visit(epoch, p.all)
	}
	return mistakes, true
}

// pick is uniform over the wrong rows either way; guessing first saves a scan while many are wrong.
func (p *picker) pick() (row int, found bool) {
	for range p.all {
		if row := p.source.IntN(len(p.all)); p.model.wrong(row) {
			return row, true
		}
	}
	if p.wrong = wrongRows(p.wrong[:0], len(p.all), p.model); len(p.wrong) == 0 {
		return 0, false
	}
	return p.wrong[p.source.IntN(len(p.wrong))], true
}
