package perceptron

import (
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	places "github.com/novikoff/novikoff/internal/base/tally"
)

// A Plane is the boundary w·x + b = 0: a line, if there are two features. W points to the side of +1.
type Plane struct {
	W []float64
	B float64
}

// Score returns w·x + b.
func (p Plane) Score(x []float64) float64 {
	p.mustFit(len(x))
	return dense.Dot(p.W, x) + p.B
}

func (p Plane) mustFit(features int) {
	if features != len(p.W) {
		panic(fmt.Sprintf("perceptron: the plane has %s but the point has %s; use the features that the plane was made for",
			phrase.Count(len(p.W), "weight"), phrase.Count(features, "feature")))
	}
}

// Predict returns the sign of the score: +1, −1, or 0 for a point on the plane, which matches neither label.
func (p Plane) Predict(x []float64) float64 { return sign(p.Score(x)) }

// Distance returns the signed distance (w·x + b)/‖w‖ of x from the plane. The bias is not in the
// norm: this is the distance in the picture. With w = 0 it is ±Inf, or 0 if b = 0 too.
func (p Plane) Distance(x []float64) float64 {
	scaled := p.inRange()
	return over(scaled.Score(x), dense.Norm(scaled.W))
}

// inRange scales the plane by a power of two, which changes no digit, and keeps the score of huge or tiny weights in range.
func (p Plane) inRange() Plane {
	scale := dense.UnitScale(dense.MaxAbs(p.W))
	scaled := Plane{W: make([]float64, len(p.W)), B: p.B * scale}
	dense.AddScaled(scaled.W, scale, p.W)
	return scaled
}

// over divides a score by ‖w‖, which may be 0 if the score is.
func over(score, norm float64) float64 {
	if score == 0 {
		return 0
	}
	return score / norm
}

// Margin returns y times the signed distance of x: positive if the point is on its own side.
func (p Plane) Margin(x []float64, y float64) float64 {
	if y != 1 && y != -1 {
		panic(fmt.Sprintf("perceptron: the label is %v; use +1 or -1", y))
	}
	return y*p.Distance(x) + 0 // −0 + 0 is 0
}

// Margins returns the margin of each point of the set.
func (p Plane) Margins(set *data.Set) []float64 {
	scaled := p.inRange()
	margins, norm := scaled.scores(set), dense.Norm(scaled.W)
	for i, y := range dense.Labels(set) {
		margins[i] = y*over(margins[i], norm) + 0
	}
	return margins
}

// SetMargin returns the smallest margin of any point. It is positive only if the plane separates the set.
func (p Plane) SetMargin(set *data.Set) float64 { return slices.Min(p.Margins(set)) }

// Errors counts the points with y·(w·x + b) ≤ 0. A point on the plane is an error.
func (p Plane) Errors(set *data.Set) int {
	if dense.Sparse(set) != nil {
		return places.OfScores(dense.Labels(set), p.scores(set)).Errors
	}
	return p.errorsUpTo(dense.Of(set), math.MaxInt)
}

// errorsUpTo stops counting at limit.
func (p Plane) errorsUpTo(points dense.Points, limit int) int {
	errors := 0
	for i := 0; i < points.Len() && errors < limit; i++ {
		if !(points.Y[i]*p.Score(points.Row(i)) > 0) {
			errors++
		}
	}
	return errors
}

// String gives the weights to six significant digits.
func (p Plane) String() string {
	return fmt.Sprintf("w = %s, b = %s", phrase.Vector(p.W, 6), phrase.Digits(p.B, 6))
}

func (p Plane) clone() Plane { return Plane{W: slices.Clone(p.W), B: p.B} }

func (p Plane) isZero() bool { return p.B == 0 && dense.MaxAbs(p.W) == 0 }

func (p Plane) isFinite() bool {
	return dense.Finite(p.B) && !slices.ContainsFunc(p.W, func(w float64) bool { return !dense.Finite(w) })
}
