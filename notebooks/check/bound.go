package check

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/novikoff/novikoff/notebooks/check/given"
)

// Radius checks a function that returns R in the augmented space, the largest ‖(1, x)‖.
func Radius(radius func(xs [][]float64) float64, options ...Option) {
	radiusExercise().Check(radius, options...)
}

type radiusFunc = func(xs [][]float64) float64

func radiusExercise() Exercise[radiusFunc] {
	return Exercise[radiusFunc]{
		Signature: "radius(xs)",
		Solution:  radius,
		Cases: func(r *rand.Rand, try radiusFunc) {
			for s := range samplers(r) {
				try(s.points())
			}
		},
		Known: wrongRadii(),
	}
}

func radius(xs [][]float64) float64 { return math.Hypot(1, reach(xs)) }

// reach is the largest ‖x‖.
func reach(xs [][]float64) float64 { return farthest(xs, make([]float64, len(xs[0]))) }

func farthest(xs [][]float64, from []float64) float64 {
	r := 0.0
	for _, x := range xs {
		r = max(r, distance(x, from))
	}
	return r
}

func wrongRadii() []Variant[radiusFunc] {
	known := []Variant[radiusFunc]{
		{radiusWithoutOne, reach},
		{rootForgotten, func(xs [][]float64) float64 { return radius(xs) * radius(xs) }},
		{Diagnosis{Name: "1 added outside the root", Hint: "The 1 is one more coordinate: √(1 + ‖x‖²), not 1 + ‖x‖."},
			func(xs [][]float64) float64 { return 1 + reach(xs) }},
	}
	midrange := func(values []float64) float64 { return (slices.Min(values) + slices.Max(values)) / 2 }
	for _, middle := range []func([]float64) float64{mean, midrange} {
		spread := func(xs [][]float64) float64 {
			centre := make([]float64, len(xs[0]))
			for j := range centre {
				centre[j] = middle(column(xs, j))
			}
			return farthest(xs, centre)
		}
		known = append(known,
			Variant[radiusFunc]{radiusFromCentre, spread},
			Variant[radiusFunc]{radiusFromCentre, func(xs [][]float64) float64 { return math.Hypot(1, spread(xs)) }})
	}
	return known
}

// Bound checks a function that returns (R/γ)² for the margin γ that the given
// plane has in the augmented space, or +Inf if the plane does not separate the set.
func Bound(bound func(w []float64, b float64, xs [][]float64, ys []float64) float64, options ...Option) {
	boundExercise().Check(bound, options...)
}

func boundExercise() Exercise[onSet[float64]] {
	squared := func(r, gamma float64) float64 { return r * r / (gamma * gamma) }
	ifSeparated := func(f func(r, gamma float64) float64) func(r, gamma float64) float64 {
		return func(r, gamma float64) float64 {
			if gamma <= 0 {
				return math.Inf(1)
			}
			return f(r, gamma)
		}
	}
	bound := func(radius radiusFunc, length func(plane) float64, of func(r, gamma float64) float64) onSet[float64] {
		return func(w []float64, b float64, xs [][]float64, ys []float64) float64 {
			gamma := overSet(pointMargin, slices.Min)(w, b, xs, ys) * norm(w) / length(plane{w, b})
			return of(radius(xs), gamma)
		}
	}
	theorem, augmented := ifSeparated(squared), plane.augmentedNorm
	pictureForTheorem := Diagnosis{Name: marginsMixed.Name, Hint: "Dividing by ‖w‖ gives the distance in the picture. " +
		"The theorem's γ is measured in the augmented space, so divide by ‖(b, w)‖."}
	known := []Variant[onSet[float64]]{
		{pictureForTheorem, bound(radius, func(p plane) float64 { return norm(p.w) }, theorem)},
		{noDivision, bound(radius, func(plane) float64 { return 1 }, theorem)},
		{ratioNotSquared, bound(radius, augmented, ifSeparated(func(r, gamma float64) float64 { return r / gamma }))},
		{Diagnosis{Name: "bound without a separator", Hint: "The theorem needs γ > 0. Squaring hides a negative " +
			"margin: such a plane proves nothing, so return math.Inf(1)."}, bound(radius, augmented, squared)},
	}
	for _, v := range wrongRadii() {
		known = append(known, Variant[onSet[float64]]{v.Diagnosis, bound(v.Answer, augmented, theorem)})
	}
	return Exercise[onSet[float64]]{
		Signature: "bound(w, b, xs, ys)",
		Solution:  bound(radius, augmented, theorem),
		Cases: func(r *rand.Rand, try onSet[float64]) {
			setCases(r, func(w []float64, b float64, xs [][]float64, ys []float64) float64 {
				if touches(w, b, xs, ys) {
					return 0
				}
				return try(w, b, xs, ys)
			})
		},
		Known: known,
	}
}

// touches reports whether a plane's margin is 0 only because the terms of a score
// cancel. Scaling the plane to length 1 may round that margin to either side of 0.
func touches(w []float64, b float64, xs [][]float64, ys []float64) bool {
	termsVanish := b == 0 && len(w) == 1
	return overSet(pointMargin, slices.Min)(w, b, xs, ys) == 0 && !termsVanish
}

// TwoPoints checks R, γ and (R/γ)² in the augmented space for [given.TwoPoints].
func TwoPoints(twoPoints func() (r, gamma, bound float64), seed int, options ...Option) {
	twoPointsExercise(seed).Check(twoPoints, options...)
}

type geometryFunc = func() (r, gamma, bound float64)

// byHandTolerance passes a result worked out from numbers of five significant digits.
const byHandTolerance = 5e-4

func twoPointsExercise(seed int) Exercise[geometryFunc] {
	a, c := given.TwoPoints(seed)
	r, halfGap := math.Hypot(1, c), (c-a)/2
	// γ is the distance from the origin to the segment from −(1, a) to (1, c).
	gamma := (c - a) / math.Hypot(2, a+c)
	answer := func(r, gamma float64) geometryFunc {
		return func() (float64, float64, float64) { return r, gamma, r * r / (gamma * gamma) }
	}
	gapForGamma := Diagnosis{Name: marginsMixed.Name, Hint: "Half the gap is the margin in the picture. " +
		"γ is measured in the augmented space, by a line through its origin, and is smaller."}
	return Exercise[geometryFunc]{
		Signature: "twoPoints() (r, gamma, bound)",
		Solution:  answer(r, gamma),
		Tolerance: byHandTolerance,
		Secret:    true,
		Known: []Variant[geometryFunc]{
			{gapForGamma, answer(r, halfGap)},
			{gapForGamma, answer(c, halfGap)},
			{radiusWithoutOne, answer(c, gamma)},
			{radiusFromCentre, answer(halfGap, gamma)},
			{radiusFromCentre, answer(halfGap, halfGap)},
			{ratioNotSquared, func() (float64, float64, float64) { return r, gamma, r / gamma }},
		},
	}
}
