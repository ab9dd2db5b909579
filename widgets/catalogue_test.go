package widgets_test

import (
	"math"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

var (
	petals = data.Iris().Select("petal length", "petal width")
	easy   = petals.Pair("setosa", "versicolor")
	hard   = petals.Pair("versicolor", "virginica")
	easy4  = data.Iris().Pair("setosa", "versicolor")
	hard4  = data.Iris().Pair("versicolor", "virginica")

	throughOrigin = perceptron.Trainer{Space: perceptron.ThroughOrigin}
)

// set returns the points, each given with its label last.
func set(rows ...[]float64) *data.Set {
	var x [][]float64
	var y []float64
	for _, row := range rows {
		x, y = append(x, row[:len(row)-1]), append(y, row[len(row)-1])
	}
	return data.Must(data.New(x, y))
}

func plane(b float64, w ...float64) perceptron.Plane { return perceptron.Plane{W: w, B: b} }

// An exhibit is a named way to make a figure.
type exhibit struct {
	name string
	make func() *widgets.Figure
}

// gallery is the figures of docs/figures.md.
var gallery = []exhibit{
	{"scatter", func() *widgets.Figure { return widgets.Scatter(easy) }},
	{"scatter-matrix", func() *widgets.Figure { return widgets.ScatterMatrix(data.Iris()) }},
	{"boundary", func() *widgets.Figure { return widgets.Boundary(hard, shuffled(hard, 50).Pocket()) }},
	{"boundary-kernel", func() *widgets.Figure {
		rings := data.Rings{}.Generate()
		return widgets.Boundary(rings, perceptron.Trainer{}.TrainDual(rings, perceptron.RBF(1)))
	}},
	{"boundary-projected", func() *widgets.Figure { return widgets.Boundary(hard4, shuffled(hard4, 200).Pocket()) }},
	{"compare", func() *widgets.Figure {
		run := shuffled(hard, 50)
		return widgets.Compare(hard, map[string]perceptron.Classifier{
			"last": run.Last(), "pocket": run.Pocket(), "averaged": run.Averaged(),
		})
	}},
	{"regions", func() *widgets.Figure {
		return widgets.Regions(petals, perceptron.Trainer{Order: perceptron.NumPy(0)}.TrainMulticlass(petals))
	}},
	{"player", func() *widgets.Figure { return widgets.Player(perceptron.Train(easy)) }},
	{"replay", func() *widgets.Figure {
		return widgets.Replay(data.OR(), []perceptron.Plane{{}, plane(-1, 0, 0), plane(0, 0, 1), plane(1, 1, 1)})
	}},
	{"mistakes", func() *widgets.Figure { return widgets.Mistakes(perceptron.Train(data.AND())) }},
	{"step-table", func() *widgets.Figure { return widgets.StepTable(perceptron.Train(easy)) }},
	{"margin", func() *widgets.Figure {
		return widgets.Margin(perceptron.Novikoff(data.Planted{N: 40, Gamma: 0.2}.Generate(), perceptron.ThroughOrigin))
	}},
	{"margin-witness", func() *widgets.Figure { return widgets.Margin(perceptron.Novikoff(hard, perceptron.Augmented)) }},
	{"band", func() *widgets.Figure { return widgets.Band(perceptron.WidestBand(easy)) }},
	{"plane-margins", func() *widgets.Figure { return widgets.PlaneMargins(worked, plane(1, 1, -1)) }},
	{"lift", func() *widgets.Figure { return widgets.Lift(set([]float64{1, -1}, []float64{2, 1})) }},
	{"squeeze", func() *widgets.Figure { return widgets.Squeeze(perceptron.Train(data.AND()).Proof()) }},
	{"squeeze-close-up", func() *widgets.Figure { return widgets.Squeeze(shuffled(easy, 50).Proof()) }},
	{"cosine", func() *widgets.Figure { return widgets.Cosine(shuffled(easy, 50).Proof(), widgets.LogScale()) }},
	{"histogram", func() *widgets.Figure { return widgets.Histogram(perceptron.Trials{}.Run(easy)) }},
	{"sweep", func() *widgets.Figure {
		return widgets.Sweep("γ", []float64{0.02, 0.05, 0.1, 0.2, 0.4}, plantedTrials, widgets.LogScale())
	}},
	{"mistakes-of", func() *widgets.Figure {
		return widgets.MistakesOf(perceptron.Trainer{}.TrainDual(data.XOR(), perceptron.Polynomial(2, 1)))
	}},
	{"lines", func() *widgets.Figure {
		var epochs, last, pocket []float64
		for n := 5; n <= 50; n += 5 {
			run := shuffled(hard, n)
			epochs = append(epochs, float64(n))
			last, pocket = append(last, float64(run.Last().Errors(hard))), append(pocket, float64(run.Pocket().Errors(hard)))
		}
		return widgets.Lines(epochs, map[string][]float64{"last": last, "pocket": pocket}, widgets.Labels("epochs", "Errors"))
	}},
	{"bars", func() *widgets.Figure {
		return widgets.Bars(easy4.Features(), perceptron.Train(easy4).Last().W, widgets.Labels("", "weight"))
	}},
	{"histogram-of", func() *widgets.Figure {
		return widgets.HistogramOf(perceptron.Train(easy).Last().Margins(easy), widgets.Labels("margin", "points"))
	}},
	{"image", func() *widgets.Figure {
		cross := []float64{0, 1, 0, 1, 1, 1, 0, 1, 0, +1}
		corner := []float64{1, 1, 1, 1, 0, 0, 1, 0, 0, -1}
		return widgets.Image(perceptron.Train(set(cross, corner)).Last().W, 3)
	}},
	{"table", func() *widgets.Figure {
		var rows [][]any
		for _, gate := range []struct {
			name string
			set  *data.Set
		}{{"AND", data.AND()}, {"OR", data.OR()}, {"NAND", data.NAND()}} {
			run := perceptron.Train(gate.set)
			rows = append(rows, []any{gate.name, run.Mistakes(), run.Proof().Geometry().Gamma(), run.Last().W})
		}
		return widgets.Table([]string{"gate", "mistakes", "γ", "w"}, rows)
	}},
	{"slider", func() *widgets.Figure {
		return widgets.Slider("τ", []float64{0, 1, 3, 10, 30, 100}, func(tau float64) *widgets.Figure {
			return widgets.Boundary(easy, perceptron.Trainer{Threshold: tau}.Train(easy).Last())
		})
	}},
	{"weight-space", func() *widgets.Figure {
		return widgets.WeightSpace(throughOrigin.Train(set([]float64{2, 2, 1}, []float64{1, 2, -1}, []float64{1, -0.5, 1})))
	}},
	{"weight-space-thin", func() *widgets.Figure { return widgets.WeightSpace(perceptron.Train(tenths)) }},
	{"weight-space-empty", func() *widgets.Figure {
		return widgets.WeightSpace(perceptron.Trainer{MaxEpochs: 6}.Train(set([]float64{-1, 1}, []float64{0.5, -1}, []float64{2, 1})))
	}},
	{"frame", func() *widgets.Figure {
		return widgets.Player(perceptron.Train(easy), widgets.Size(960, 540), widgets.Light()).Frame(2)
	}},
	{"band-stretched", func() *widgets.Figure { return widgets.Band(perceptron.WidestBand(loans)) }},
}

// handsOn is the gallery's figures that run an engine. Their own tests see them live.
var handsOn = []exhibit{
	{"space", func() *widgets.Figure { return widgets.Space(easy, perceptron.Trainer{}) }},
	{"adversary", func() *widgets.Figure { return widgets.Adversary(easy, perceptron.Augmented) }},
	{"retina", func() *widgets.Figure { return widgets.Retina(data.Shapes{}.Generate()) }},
}

var (
	loans  = data.Must(data.ReadFile("testdata/unequal-scales.csv")).Pair("refused", "granted")
	worked = set([]float64{1, 3, 1}, []float64{2, 1, 1}, []float64{1, 4, -1})
	tenths = set([]float64{10, -1}, []float64{11, 1})
)

func shuffled(s *data.Set, epochs int) *perceptron.Run {
	return perceptron.Trainer{Order: perceptron.NumPy(0), Tie: perceptron.TiePositive, MaxEpochs: epochs}.Train(s)
}

func plantedTrials(gamma float64) *perceptron.Summary {
	return perceptron.Trials{N: 100, Trainer: throughOrigin}.Run(data.Planted{Gamma: gamma}.Generate())
}

// everyFigure returns each figure that can be made from one set.
func everyFigure(s *data.Set, trainer perceptron.Trainer, options ...widgets.Option) []exhibit {
	trainer.MaxEpochs = max(trainer.MaxEpochs, 20)
	run := trainer.Train(s)
	planes := []perceptron.Plane{trainer.Start, run.Pocket(), run.Last()}
	trials := func(float64) *perceptron.Summary { return perceptron.Trials{N: 5, Trainer: trainer}.Run(s) }
	table := tableOf(s)
	return []exhibit{
		{"Scatter", func() *widgets.Figure { return widgets.Scatter(s, options...) }},
		{"Boundary", func() *widgets.Figure { return widgets.Boundary(s, run.Last(), options...) }},
		{"Boundary of a vote", func() *widgets.Figure { return widgets.Boundary(s, run.Voted(), options...) }},
		{"Mistakes", func() *widgets.Figure { return widgets.Mistakes(run, options...) }},
		{"Player", func() *widgets.Figure { return widgets.Player(run, options...) }},
		{"Replay", func() *widgets.Figure { return widgets.Replay(s, planes, options...) }},
		{"Margin", func() *widgets.Figure { return widgets.Margin(perceptron.Novikoff(s, trainer.Space), options...) }},
		{"Band", func() *widgets.Figure { return widgets.Band(perceptron.WidestBand(s), options...) }},
		{"PlaneMargins", func() *widgets.Figure { return widgets.PlaneMargins(s, run.Last(), options...) }},
		{"Squeeze", func() *widgets.Figure { return widgets.Squeeze(run.Proof(), options...) }},
		{"Cosine", func() *widgets.Figure { return widgets.Cosine(run.Proof(), options...) }},
		{"Lift", func() *widgets.Figure { return widgets.Lift(s, options...) }},
		{"Histogram", func() *widgets.Figure { return widgets.Histogram(trials(0), options...) }},
		{"Sweep", func() *widgets.Figure { return widgets.Sweep("n", []float64{0, 1}, trials, options...) }},
		{"Compare", func() *widgets.Figure {
			return widgets.Compare(s, map[string]perceptron.Classifier{"last": run.Last(), "pocket": run.Pocket()}, options...)
		}},
		{"Regions", func() *widgets.Figure {
			return widgets.Regions(table, perceptron.Trainer{MaxEpochs: 20}.TrainMulticlass(table), options...)
		}},
		{"ScatterMatrix", func() *widgets.Figure { return widgets.ScatterMatrix(table, options...) }},
		{"StepTable", func() *widgets.Figure { return widgets.StepTable(run, options...) }},
	}
}

// tableOf returns the set as a table. A set of one class gains a point of the other.
func tableOf(s *data.Set) *data.Table {
	x, y := s.Slices()
	positive, negative := s.Classes()
	if p, n := s.Counts(); p == 0 || n == 0 {
		x, y = append(x, x[0]), append(y, -y[0])
	}
	classes := make([]string, len(y))
	for i := range y {
		classes[i] = map[float64]string{1: positive, -1: negative}[y[i]]
	}
	return data.Must(data.NewTable(x, classes, s.Features()...))
}

// awkward is the sets and trainers that a figure is most likely to fail on.
var awkward = []struct {
	name    string
	set     *data.Set
	trainer perceptron.Trainer
}{
	{"one feature", tenths, perceptron.Trainer{MaxEpochs: 1000}},
	{"one feature through the origin", set([]float64{-1, -1}, []float64{2, 1}, []float64{3, 1}), throughOrigin},
	{"one feature, mixed", set([]float64{1, -1}, []float64{2, 1}, []float64{3, -1}), perceptron.Trainer{}},
	{"four features", easy4, perceptron.Trainer{}},
	{"four features, mixed", hard4, perceptron.Trainer{}},
	{"no line through the origin", easy, throughOrigin},
	{"XOR", data.XOR(), perceptron.Trainer{}},
	{"no mistake", data.AND(), perceptron.Trainer{Start: plane(-3, 2, 2)}},
	{"one point", set([]float64{1, 2, 1}), perceptron.Trainer{}},
	{"one point at the origin", set([]float64{0, 0, 0, -1}), throughOrigin},
	{"one spot, both labels", set([]float64{1, 1, 1}, []float64{1, 1, -1}), perceptron.Trainer{}},
	{"basis", data.Basis(8), throughOrigin},
	{"far away", easy.Shifted(1e9, -1e9), perceptron.Trainer{}},
	{"lopsided", hard.Map(func(x []float64) []float64 { return []float64{x[0], 1000 * x[1]} }), perceptron.Trainer{}},
	{"tiny", data.AND().Shifted(-0.75, -0.75).Scaled(1e-200), throughOrigin},
	{"overflow", set([]float64{1e200, 1, 1}, []float64{1e200, 2, -1}), perceptron.Trainer{}},
	{"largest", set([]float64{math.MaxFloat64, 1, 1}, []float64{-math.MaxFloat64, 2, -1}), perceptron.Trainer{}},
}
