package draw

import (
	"math"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// The headings of a picture of points, and the advice under a streak.
const (
	ToScale      = "To scale"
	NotToScale   = "Not to scale"
	StreakAdvice = "If the features differ that much in size, standardise them with set.Standardized()."
)

// Streak reports whether n points that fill a box of the view would be one streak at equal
// scales. A few points can be told apart in a thinner box than many.
func (v View) Streak(box scene.Rect, n int) bool {
	lopsided := 10.0
	if n <= fewPoints {
		lopsided = 30
	}
	long, short := max(box.Width(), box.Height()), min(box.Width(), box.Height())
	// Points on one line have no thickness to show but what rounding gives their projection.
	size := long
	if v.ofFeatures || v.HasGap { // then nothing of the long side is in the short one
		size = max(math.Abs(box.Min.Y), math.Abs(box.Max.Y))
		if box.Width() < box.Height() {
			size = max(math.Abs(box.Min.X), math.Abs(box.Max.X))
		}
	}
	return long > lopsided*short && short > 1e-14*size
}

// Stretched reports whether a panel of points has unequal scales.
func Stretched(p scene.Panel) bool { return !p.Equal && !p.Y.Hidden }

// Limits fixes the ends of a panel's axes: left, right, bottom and top. NaN
// leaves an end as it is, and so does a nil Limits.
type Limits []float64

// Apply returns the panel within the limits. Equal scales are kept unless the
// window would be a sliver.
func (l Limits) Apply(p scene.Panel) scene.Panel {
	if l == nil {
		return p
	}
	p.X, p.Limited = limited(p.X, l[0], l[1]), true
	if p.Y.Hidden {
		p.Equal, p.Aspect = false, max(p.Aspect, 1.8)
		return p
	}
	p.Y = limited(p.Y, l[2], l[3])
	if shape := p.Window().Width() / p.Window().Height(); p.Equal && (shape > 6 || shape < 1.0/3) {
		p.Equal, p.Aspect = false, 1.7
	}
	return p
}

func limited(a scene.Axis, low, high float64) scene.Axis {
	a.Log = a.Log && !(low <= 0) && !(high <= 0)
	span := a.Max - a.Min
	if !math.IsNaN(low) {
		a.Min = low
	}
	if !math.IsNaN(high) {
		a.Max = high
	}
	switch { // One limit may lie beyond the other end.
	case a.Min < a.Max:
	case math.IsNaN(high):
		a.Max = a.Min + max(span, math.Abs(a.Min))
	case a.Log:
		a.Min = a.Max / 10
	default:
		a.Min = a.Max - max(span, math.Abs(a.Max))
	}
	a.Min, a.Max = max(a.Min, -math.MaxFloat64), min(a.Max, math.MaxFloat64)
	if a.Labels == nil {
		a.At = nil
	}
	return a
}

// ShortNames returns the features' names with x₁, x₂ and so on in place of the
// long ones, and the key to those.
func ShortNames(features []string) (short []string, key []scene.Row) {
	const longest = 20
	for j, name := range features {
		if scene.Length(name) > longest {
			symbol := "x" + strings.Map(func(digit rune) rune { return '₀' + digit - '0' }, strconv.Itoa(j+1))
			name, key = symbol, append(key, scene.Row{Label: symbol, Text: name})
		}
		short = append(short, name)
	}
	return short, key
}
