package scene

import (
	"math"
	"slices"
	"strconv"
)

// An Axis is a named range. Min must be below Max, and above 0 if Log is set.
type Axis struct {
	Name     string
	Min, Max float64
	Log      bool
	Whole    bool      // ticks fall on whole numbers only
	Gridless bool      // ticks have labels only
	At       []float64 // if not empty, where the ticks are
	Labels   []string  // if not empty, what the ticks in At say
	Reversed bool      // Min is at the right, or on top
	Hidden   bool      // the direction means nothing: no ticks, line or grid
}

// A Tick is a labelled value on an axis.
type Tick struct {
	Value float64
	Label string
}

// Share returns how far along the axis v lies: 0 at its start and 1 at its end.
func (a Axis) Share(v float64) float64 {
	if a.Reversed {
		a.Min, a.Max = a.Max, a.Min
	}
	if a.Log {
		return (math.Log(v) - math.Log(a.Min)) / (math.Log(a.Max) - math.Log(a.Min))
	}
	if math.IsInf(a.Max-a.Min, 0) {
		return (v/2 - a.Min/2) / (a.Max/2 - a.Min/2)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// Value is the inverse of [Axis.Share].
func (a Axis) Value(share float64) float64 {
	if a.Reversed {
		share = 1 - share
	}
	if a.Log {
		return math.Exp(math.Log(a.Min) + float64(share*(math.Log(a.Max)-math.Log(a.Min))))
	}
	return a.Min + float64(share*(a.Max-a.Min))
}

// Ticks returns about n round values on the axis.
func (a Axis) Ticks(n int) []Tick {
	if len(a.At) > 0 {
		var ticks []Tick
		for i, v := range a.At {
			tick := Tick{v, Digits(v, a.digits())}
			if len(a.Labels) > 0 {
				tick.Label = a.Labels[i]
			}
			if a.Min <= v && v <= a.Max {
				ticks = append(ticks, tick)
			}
		}
		return ticks
	}
	if a.Log && a.Max/a.Min >= 8 && !a.Hidden {
		return a.logTicks(n)
	}
	return a.ticksEvery(NiceStep((a.Max - a.Min) / float64(n)))
}

// digits returns how many significant digits tell apart the places on the axis.
func (a Axis) digits() int {
	magnitude := max(math.Abs(a.Min), math.Abs(a.Max)) / (a.Max - a.Min)
	if !(magnitude > 1) {
		return 4
	}
	return 4 + int(min(math.Log10(magnitude), 12))
}

// Apart returns a way to write the values with the given digits, or with more
// if those would make them all look alike.
func Apart(digits int, values ...float64) func(float64) string {
	if len(values) > 0 {
		if span := (Axis{Min: slices.Min(values), Max: slices.Max(values)}); span.Min < span.Max {
			digits = max(digits, span.digits()-1)
		}
	}
	return func(v float64) string { return Digits(v, digits) }
}

// maxTicks bounds the work on a range too narrow or too wide for float64.
const maxTicks = 40

func (a Axis) ticksEvery(step float64) []Tick {
	if a.Hidden {
		return nil
	}
	if a.Whole {
		step = max(step, 1)
	}
	first := math.Ceil(a.Min/step - 1e-9)
	tooLarge := max(7, a.digits())
	if step >= 1e5 && max(-a.Min, a.Max) >= 1e6 { // Then all the labels are powers of ten, and short.
		tooLarge = 0
	}
	var ticks []Tick
	for i := range maxTicks {
		v := (first + float64(i)) * step
		if !(v <= a.Max+step*1e-9) {
			break
		}
		ticks = append(ticks, Tick{v, format(v, a.digits(), tooLarge)})
	}
	return ticks
}

func (a Axis) logTicks(n int) []Tick {
	low, high := math.Floor(math.Log10(a.Min)), math.Ceil(math.Log10(a.Max))
	decades := math.Log10(a.Max) - math.Log10(a.Min)
	multiples := []float64{1}
	switch {
	case decades*3 <= float64(n)+1:
		multiples = []float64{1, 2, 5}
	case decades*2 <= float64(n)+1:
		multiples = []float64{1, 3}
	}
	stride := max(1, int(math.Ceil(decades/float64(n+1))))
	var ticks []Tick
	for e := int(max(low, -320)); e <= int(min(high, 308)); e++ {
		for _, m := range multiples {
			v := m * math.Pow10(e)
			if e%stride != 0 || v < a.Min*(1-1e-9) || v > a.Max*(1+1e-9) {
				continue
			}
			label := Number(v)
			if m == 1 && (high > 6 || low < -4) && e != 0 {
				label = "10" + superscript(strconv.Itoa(e))
			}
			ticks = append(ticks, Tick{v, label})
		}
	}
	return ticks
}

// NiceStep returns 1, 2 or 5 times a power of ten, near rough.
func NiceStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, m := range []float64{1, 2, 5} {
		if rough <= 1.45*m*power {
			return m * power
		}
	}
	return 10 * power
}
