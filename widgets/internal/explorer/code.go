package explorer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
)

// cell returns a notebook cell that rebuilds the set, to the last bit, and the trainer.
func (e *Engine) cell() string {
	options := ""
	if names := e.axisNames(); names != nil {
		options = ", widgets.Axes(" + quoted(names...) + ")"
	}
	return "%%\n" +
		"set := " + e.state.setCode() + "\n" +
		"trainer := " + trainerCode(e.analysis.trainer) + "\n" +
		"widgets.Explorer(set, trainer" + options + ").Show()\n"
}

// setCode prefers the recipe of a set to a list of its points.
func (s state) setCode() string {
	p, isPreset := findPreset(s.source)
	code := p.code
	switch {
	case s.edited:
		return literalSet(s.set)
	case s.source == plantedSource && s.plant.space == perceptron.ThroughOrigin:
		r := s.plant.recipe()
		code = fmt.Sprintf("data.Planted{N: %d, Gamma: %s, R: %s, Seed: %d}.Generate()", r.N, exact(r.Gamma), exact(r.R), r.Seed)
	case !isPreset:
		code = literalSet(s.base)
	}
	if s.scale != 1 {
		code += ".Scaled(" + exact(s.scale) + ")"
	}
	if s.shifted() {
		code += ".Shifted(" + exactList(s.shift) + ")"
	}
	return code
}

func literalSet(set *data.Set) string {
	points, labels := make([]string, 0, set.Len()), make([]string, 0, set.Len())
	for x, y := range set.All() {
		points, labels = append(points, "{"+exactList(x)+"}"), append(labels, exact(y))
	}
	code := "data.Must(data.New([][]float64{\n" + filled(points) + "}, []float64{\n" + filled(labels) + "}))"
	x, y := set.At(0)
	unnamed := data.Must(data.New([][]float64{x}, []float64{y}))
	if !slices.Equal(set.Features(), unnamed.Features()) {
		code += ".WithFeatures(" + quoted(set.Features()...) + ")"
	}
	if classes := quoted(set.Classes()); classes != quoted(unnamed.Classes()) {
		code += ".WithClasses(" + classes + ")"
	}
	return code
}

// filled sets the items of a literal in indented lines.
func filled(items []string) string {
	const width = 92
	var b strings.Builder
	used := 0
	for _, item := range items {
		if used > 0 && used+len(item) > width {
			b.WriteByte('\n')
			used = 0
		}
		if used == 0 {
			b.WriteByte('\t')
		} else {
			b.WriteByte(' ')
		}
		b.WriteString(item + ",")
		used += len(item) + 2
	}
	return b.String() + "\n"
}

// trainerCode names only the fields that differ from the default.
func trainerCode(t perceptron.Trainer) string {
	var fields []string
	add := func(differs bool, field string) {
		if differs {
			fields = append(fields, field)
		}
	}
	usual := completed(perceptron.Trainer{}, data.AND())
	add(t.Space == perceptron.ThroughOrigin, "Space: perceptron.ThroughOrigin")
	add(t.Space.X0() != 0 && t.Space.X0() != 1, "Space: perceptron.AugmentedBy("+exact(t.Space.X0())+")")
	add(t.Order.String() != usual.Order.String(), "Order: perceptron."+t.Order.String())
	add(t.Tie == perceptron.TiePositive, "Tie: perceptron.TiePositive")
	add(t.Tie == perceptron.TieNegative, "Tie: perceptron.TieNegative")
	add(t.Rate != usual.Rate, "Rate: "+exact(t.Rate))
	add(t.Start.W != nil, "Start: perceptron.Plane{W: []float64{"+exactList(t.Start.W)+"}, B: "+exact(t.Start.B)+"}")
	add(t.MaxEpochs != usual.MaxEpochs, "MaxEpochs: "+strconv.Itoa(t.MaxEpochs))
	add(t.MaxUpdates != 0, "MaxUpdates: "+strconv.Itoa(t.MaxUpdates))
	add(t.Threshold != 0, "Threshold: "+exact(t.Threshold))
	add(t.KeepGoing, "KeepGoing: true")
	return "perceptron.Trainer{" + strings.Join(fields, ", ") + "}"
}

// exact writes the shortest number that reads back as v.
func exact(v float64) string {
	if v == 0 {
		return "0" // never −0, which Go has no literal for
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

func exactList(values []float64) string { return strings.Join(phrase.Each(values, exact), ", ") }

func quoted(names ...string) string { return strings.Join(phrase.Each(names, strconv.Quote), ", ") }
