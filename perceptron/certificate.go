package perceptron

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
)

// A Verdict says whether a plane can separate a set.
type Verdict int

const (
	// Undecided means that the solver could not certify either answer.
	Undecided Verdict = iota
	// Separable comes with a separator, and a certificate that none does better by more than rounding.
	Separable
	// NotSeparable comes with a witness, which holds in every feature up to the rounding of that feature.
	NotSeparable
)

// String returns "undecided", "separable" or "not separable".
func (v Verdict) String() string {
	return nameOf(v, "Verdict", "undecided", "separable", "not separable")
}

// A Mix is a weighted mean of some points, each times its label: Σ Weights[i]·y·x over the Rows.
// No unit vector has a margin on all the points that exceeds the mix's length, so a mix of length
// γ shows that γ is the best margin, and a mix of length 0 that there is no separator.
//
// For a [Geometry] the weights sum to 1, and x includes x₀ in the augmented space. For a [Band]
// they sum to 1 in each class, and the length is the band's full width.
type Mix struct {
	Rows    []int     // counted from 0, rising
	Weights []float64 // positive, one for each row
	// Point is set for a witness only: where the mean of the rows labelled +1 meets the mean of
	// those labelled −1, or the origin itself for ThroughOrigin.
	Point []float64
}

// String lists the rows with their weights.
func (m *Mix) String() string {
	if m == nil {
		return "none"
	}
	terms := make([]string, len(m.Rows))
	for i, row := range m.Rows {
		terms[i] = fmt.Sprintf("%s × row %d", phrase.Number(m.Weights[i]), row)
	}
	return phrase.List(terms)
}

// solution is what a Geometry and a Band have in common.
type solution struct {
	set    *data.Set
	result margin.Result
}

func (s solution) verdict() Verdict {
	switch {
	case !s.result.Decided:
		return Undecided
	case s.result.Separable:
		return Separable
	}
	return NotSeparable
}

func (s solution) bound() float64 {
	if s.verdict() != Separable {
		return math.Inf(1)
	}
	return s.result.Ratio * s.result.Ratio
}

// separator returns the plane, given the constant feature that the solver's last weight belongs to.
func (s solution) separator(x0 float64) Plane {
	w := make([]float64, s.set.Dim())
	copy(w, s.result.W)
	return Plane{W: w, B: s.result.B * x0}
}

// mix returns the solver's weights if the verdict is the one wanted.
func (s solution) mix(wanted Verdict) *Mix {
	if s.verdict() != wanted || len(s.result.Rows) == 0 {
		return nil
	}
	return &Mix{Rows: slices.Clone(s.result.Rows), Weights: slices.Clone(s.result.Weights)}
}

// meeting returns the witness of a plane with a bias, with the point where the classes meet.
func (s solution) meeting() *Mix {
	m := s.mix(NotSeparable)
	if m == nil {
		return nil
	}
	total := 0.0
	for _, weight := range m.Weights {
		total += weight
	}
	m.Point = make([]float64, s.set.Dim())
	sizes := make([]float64, s.set.Dim())
	for i, row := range m.Rows {
		x, _ := s.set.At(row)
		dense.AddScaled(m.Point, m.Weights[i]/total, x)
		for j, v := range x {
			sizes[j] = max(sizes[j], math.Abs(v)*m.Weights[i]/total)
		}
	}
	// Where the terms cancel, what is left of a coordinate is rounding.
	for j, v := range m.Point {
		if math.Abs(v) <= margin.Rounding*sizes[j] {
			m.Point[j] = 0
		}
	}
	return m
}

func (s solution) describeMeeting(m *Mix) string {
	var plus, minus []int
	for _, row := range m.Rows {
		if dense.Labels(s.set)[row] > 0 {
			plus = append(plus, row)
		} else {
			minus = append(minus, row)
		}
	}
	positive, negative := s.set.Classes()
	return fmt.Sprintf("witness: the point %s is both %s (%s) and %s (%s), so no plane has the classes on opposite sides",
		phrase.Vector(m.Point, 4), describeMean(plus), positive, describeMean(minus), negative)
}

func describeMean(rows []int) string {
	if len(rows) == 1 {
		return describeRows(rows)
	}
	return "a weighted mean of " + describeRows(rows)
}

func describeRows(rows []int) string {
	if len(rows) == 1 {
		return fmt.Sprintf("row %d", rows[0])
	}
	return "rows " + phrase.List(phrase.Each(rows, strconv.Itoa))
}

const undecidedAdvice = "undecided: the solver could certify neither answer; try the set Standardized"

func lines(all ...string) string { return strings.Join(all, "\n  ") }
