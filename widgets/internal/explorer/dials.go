package explorer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// A dial is a number that a slider sets to round values, and a field to any.
type dial struct {
	label string
	stops []float64 // rising
	value float64   // NaN if there is none
	set   func(v float64) error
}

var (
	gammaStops = roundNumbers(0.001, 10)
	rStops     = roundNumbers(0.5, 50)
	scaleStops = roundNumbers(0.05, 20)
	x0Stops    = roundNumbers(0.1, 50)
	nStops     = []float64{2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 400, 500, 700, 1000}
	// Powers of two change no digit of a run from w = 0.
	rateStops  = []float64{0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64}
	epochStops = []float64{1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000}
)

// dials returns the dials by the names that the page knows them by. Those of γ, R
// and n show what is measured on the points, whatever made them.
func (e *Engine) dials() map[string]dial {
	s, g := e.state, e.analysis.geometry
	gamma := math.NaN()
	if g.Verdict() == perceptron.Separable {
		gamma = g.Gamma()
	}
	x0 := s.settings.x0()
	if s.settings.ThroughOrigin {
		x0 = math.NaN()
	}
	dials := map[string]dial{
		"gamma":  {"γ", gammaStops, gamma, e.setGamma},
		"r":      {"R", rStops, g.R(), e.setR},
		"n":      {"n", nStops, float64(s.set.Len()), e.plantN},
		"scale":  {"scale", scaleStops, s.scale, e.setScale},
		"x0":     {"x₀", x0Stops, x0, e.setX0},
		"rate":   {"rate η", rateStops, s.settings.Rate, e.setRate},
		"epochs": {"epochs", epochStops, float64(s.settings.MaxEpochs), e.setEpochs},
	}
	names, _ := draw.ShortNames(s.set.Features())
	for i, feature := range e.shiftedFeatures() {
		set := func(v float64) error {
			shift := slices.Clone(s.shift)
			shift[feature] = v
			return e.transform(s.scale, shift)
		}
		dials["shift"+strconv.Itoa(i+1)] = dial{"shift " + names[feature], s.shiftStops(feature), s.shift[feature], set}
	}
	return dials
}

func (e *Engine) slide(c wire.Command) error {
	d, ok := e.dials()[c.Control]
	stop, err := strconv.Atoi(c.Value)
	if !ok || err != nil || stop < 0 || stop >= len(d.stops) {
		return fmt.Errorf("no slider %q has a stop %q", c.Control, c.Value)
	}
	return d.set(d.stops[stop])
}

func (e *Engine) enter(c wire.Command) error {
	d, ok := e.dials()[c.Control]
	if !ok {
		return fmt.Errorf("there is no field %q", c.Control)
	}
	v, ok := parseNumber(c.Value)
	if !ok {
		return fmt.Errorf("%q is not a number; write %s as 2, 0.25 or 1e-6", c.Value, d.label)
	}
	return d.set(v)
}

// parseNumber reads what a field shows, too. It takes no comma, which is a
// decimal mark to some readers and groups thousands for others.
func parseNumber(text string) (v float64, ok bool) {
	v, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "−", "-"), 64)
	return v, err == nil && dense.Finite(v)
}

func (d dial) control() wire.Control {
	c := wire.Control{Label: d.label, Value: "0", Max: len(d.stops) - 1}
	if math.IsNaN(d.value) {
		return c
	}
	nearest, _ := slices.BinarySearch(d.stops, d.value)
	if nearest == len(d.stops) || nearest > 0 && d.value-d.stops[nearest-1] < d.stops[nearest]-d.value {
		nearest--
	}
	c.Value, c.Text = strconv.Itoa(nearest), fieldText(d.value)
	return c
}

// fieldText shows a short number in full, and any other to the digits that fit its field.
func fieldText(v float64) string {
	const room = 10
	write := func(v float64) string {
		if size := math.Abs(v); 1e-3 <= size && size < 1e9 {
			return strconv.FormatFloat(v, 'f', -1, 64)
		}
		return exact(v)
	}
	text := write(v)
	if size := math.Abs(v); len(text) > room && 1e3 <= size && size < 1e9 {
		text = write(math.Round(v))
	}
	for digits := 4; len(text) > room && digits > 0; digits-- {
		text = write(rounded(v, digits))
	}
	return text
}

// roundNumbers returns evenly spread round numbers, on a log scale, from low to high.
func roundNumbers(low, high float64) []float64 {
	var numbers []float64
	for power := -4; power <= 1; power++ {
		for _, m := range []int{10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, 30, 32, 35, 40, 45, 50, 55, 60, 70, 80, 90} {
			if v := decimal(m, power); low <= v && v <= high {
				numbers = append(numbers, v)
			}
		}
	}
	return numbers
}

// decimal returns the float64 nearest to m·10^power.
func decimal(m, power int) float64 {
	v, _ := strconv.ParseFloat(strconv.Itoa(m)+"e"+strconv.Itoa(power), 64)
	return v
}

// rounded returns v to some significant digits.
func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	return v
}

// leading splits a positive number into its first digit and its power of ten.
func leading(v float64) (digit, power int) {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', 15, 64), "e")
	power, _ = strconv.Atoi(exponent)
	return int(mantissa[0] - '0'), power
}

// shiftStops reach two to five times as far as the unshifted points do: in all
// features, or in this one if its scale is far smaller.
func (s state) shiftStops(feature int) []float64 {
	points, own := dense.Of(s.base), 0.0
	for row := range points.Len() {
		own = max(own, math.Abs(points.Row(row)[feature]))
	}
	reach := dense.MaxAbs(points.X)
	if own > 0 && own < reach/10 {
		reach = own
	}
	digit, power := leading(cmp.Or(reach*s.scale, 1))
	step := [...]int{1: 1, 2, 2, 2, 5, 5, 5, 5, 5}[digit]
	var stops []float64
	for i := -50; i <= 50; i++ {
		stops = append(stops, decimal(i*step, power-1))
	}
	return stops
}

func (e *Engine) setScale(v float64) error {
	if v <= 0 {
		return fmt.Errorf("the scale is %s; give a number above 0", scene.Number(v))
	}
	return e.transform(v, e.state.shift)
}

func (e *Engine) transform(scale float64, shift []float64) error {
	if dense.MaxAbs(dense.Of(e.state.base).X)*scale+dense.MaxAbs(shift) > farthest {
		return fmt.Errorf("that would put a point beyond %s; give a smaller number", scene.Number(farthest))
	}
	e.change(e.state.transformed(scale, shift))
	return nil
}

// The range of perceptron.AugmentedBy.
const leastX0, mostX0 = 1e-150, 1e150

// setX0 also gives training its bias back.
func (e *Engine) setX0(v float64) error {
	if v < leastX0 || v > mostX0 {
		return fmt.Errorf("x₀ is %s; give a number from %s to %s, or choose “through the origin”", scene.Number(v), scene.Number(leastX0), scene.Number(mostX0))
	}
	next := e.state
	next.settings.X0, next.settings.ThroughOrigin = v, false
	e.change(next)
	return nil
}

func (e *Engine) setRate(v float64) error {
	if v <= 0 {
		return fmt.Errorf("the rate is %s; give a number above 0", scene.Number(v))
	}
	next := e.state
	next.settings.Rate = v
	e.change(next)
	return nil
}

func (e *Engine) setEpochs(v float64) error {
	if err := checkWhole("the limit of epochs", v, 1, 1e9); err != nil {
		return err
	}
	next := e.state
	next.settings.MaxEpochs = int(v)
	e.change(next)
	return nil
}

func checkWhole(what string, v, least, most float64) error {
	if v != math.Trunc(v) || v < least || v > most {
		return fmt.Errorf("%s is %s; give a whole number from %s to %s",
			what, scene.Digits(v, 10), scene.Digits(least, 10), scene.Digits(most, 10))
	}
	return nil
}
