package explorer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// The kinds of order, by the names of their constructors.
const (
	asGiven       = "AsGiven"
	reshuffled    = "Reshuffled"
	shuffledOnce  = "ShuffledOnce"
	numPy         = "NumPy"
	randomMistake = "RandomMistake"
	explicit      = "Explicit"
	// worstOrder has no constructor: it is searched for anew on each set.
	worstOrder = "worst"
)

// settings is a [perceptron.Trainer] in a form that can be edited and sent as JSON.
// It leaves out Progress, since the cell's functions do not reach the page.
type settings struct {
	ThroughOrigin bool
	X0            float64 `json:",omitempty"` // 0 for the usual x₀ = 1
	Order         string
	Seed          int   `json:",string"` // JavaScript would round a large one
	Rows          []int // of an explicit order
	Tie           int
	Rate          float64
	StartW        []float64
	StartB        float64
	MaxEpochs     int `json:",string"`
	MaxUpdates    int `json:",string"`
	Threshold     float64
	KeepGoing     bool
}

// settingsOf panics as Train would if the trainer does not suit the set.
func settingsOf(t perceptron.Trainer, set *data.Set) settings {
	if t.Rule != nil {
		panic("widgets: this figure trains again in the web page, where it cannot call your Rule; leave Rule out, or show the run with widgets.Player")
	}
	// An Order shows its inside only as the call that makes it.
	kind, arguments, _ := strings.Cut(strings.TrimSuffix(t.Order.String(), ")"), "(")
	s := settings{Order: kind}
	for argument := range strings.SplitSeq(arguments, ", ") {
		if n, _ := strconv.Atoi(argument); kind == explicit {
			s.Rows = append(s.Rows, n)
		} else {
			s.Seed = n
		}
	}

	if kind == explicit {
		perceptron.Trainer{Order: t.Order, MaxEpochs: 1}.Train(set)
	}
	t.Order, t.Progress = perceptron.AsGiven(), nil
	t = completed(t, set)
	s.ThroughOrigin, s.Tie, s.Rate = t.Space == perceptron.ThroughOrigin, int(t.Tie), t.Rate
	s.MaxEpochs, s.MaxUpdates, s.Threshold, s.KeepGoing = t.MaxEpochs, t.MaxUpdates, t.Threshold, t.KeepGoing
	s.StartB = t.Start.B
	if t.Space != perceptron.Augmented {
		s.X0 = t.Space.X0()
	}
	if t.Start.B != 0 || slices.ContainsFunc(t.Start.W, isNotZero) {
		s.StartW = t.Start.W
	}
	return s
}

// completed has the library check the trainer and fill in its defaults, at the
// cost of one visit.
func completed(t perceptron.Trainer, set *data.Set) perceptron.Trainer {
	epochs := t.MaxEpochs
	t.MaxEpochs = min(epochs, 1)
	t = t.Train(set.Rows(0)).Trainer()
	t.MaxEpochs = max(t.MaxEpochs, epochs)
	return t
}

func isNotZero(v float64) bool { return v != 0 }

func (s settings) space() perceptron.Space {
	if s.ThroughOrigin {
		return perceptron.ThroughOrigin
	}
	return perceptron.AugmentedBy(s.x0())
}

// x0 returns the constant feature that training has whenever it has a bias.
func (s settings) x0() float64 { return cmp.Or(s.X0, 1) }

// sheetName names the plane that the points are raised to.
func sheetName(x0 float64) string { return "x₀ = " + scene.Number(x0) }

func (s settings) seeded() bool {
	return s.Order != asGiven && s.Order != explicit && s.Order != worstOrder
}

func (s settings) order() perceptron.Order {
	switch s.Order {
	case reshuffled:
		return perceptron.Reshuffled(s.Seed)
	case shuffledOnce:
		return perceptron.ShuffledOnce(s.Seed)
	case numPy:
		return perceptron.NumPy(s.Seed)
	case randomMistake:
		return perceptron.RandomMistake(s.Seed)
	case explicit:
		return perceptron.Explicit(s.Rows...)
	}
	return perceptron.AsGiven()
}

// trainer returns the trainer for a set. It leaves out a start of another
// dimension, and the start's bias where there is no bias.
func (s settings) trainer(set *data.Set) perceptron.Trainer {
	t := perceptron.Trainer{
		Space: s.space(), Order: s.order(), Tie: perceptron.Tie(s.Tie), Rate: s.Rate,
		MaxEpochs: s.MaxEpochs, MaxUpdates: s.MaxUpdates, Threshold: s.Threshold, KeepGoing: s.KeepGoing,
	}
	if len(s.StartW) == set.Dim() {
		t.Start.W = s.StartW
		if !s.ThroughOrigin {
			t.Start.B = s.StartB
		}
	}
	return t
}

// withRows replaces the explicit order. With no rows, there is none.
func (s settings) withRows(rows []int) settings {
	if s.Rows = rows; len(rows) == 0 && s.Order == explicit {
		s.Order = asGiven
	}
	return s
}
