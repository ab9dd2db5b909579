package perceptron

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron/internal/margin"
	"github.com/novikoff/novikoff/perceptron/internal/work"
)

// A Band is the widest empty strip between the two classes: the gap that one sees in a picture,
// and the margin of a hard-margin support vector machine. Its bias is free, so its half-width ρ cannot
// stand for γ in (R/γ)². It gives a looser bound: ((R₀² + 1)/ρ)² in the augmented space, with R₀ = max ‖x‖.
type Band struct{ solved solution }

// WidestBand finds the widest band of the set, or a witness that the classes overlap.
// With one class only, the band is infinitely wide.
func WidestBand(set *data.Set) *Band { return widestBand(set, nil) }

// WidestBandContext is WidestBand, but returns the error of ctx soon after it ends. See also [WithProgress].
func WidestBandContext(ctx context.Context, set *data.Set) (*Band, error) {
	return work.Do(ctx, "finding the widest band", func(meter *work.Meter) *Band { return widestBand(set, meter) })
}

func widestBand(set *data.Set, meter *work.Meter) *Band {
	y := dense.Labels(set)
	if label := y[0]; !slices.Contains(y, -label) {
		return &Band{solution{set, margin.Result{Decided: true, Separable: true, Margin: math.Inf(1), B: label}}}
	}
	return &Band{solution{set, margin.Band(set, meter)}}
}

// Set returns the points that were measured.
func (b *Band) Set() *data.Set { return b.solved.set }

// Verdict says whether any plane separates the set.
func (b *Band) Verdict() Verdict { return b.solved.verdict() }

// LostInRounding reports whether the classes have a band, but one so thin beside the largest feature that
// float64 cannot find the widest. HalfWidth, Separator and Support then describe some band.
func (b *Band) LostInRounding() bool { return b.solved.result.Lost }

// HalfWidth returns the distance from the middle of the band to the nearest points.
// It is 0 unless the set is separable.
func (b *Band) HalfWidth() float64 { return b.solved.result.Margin }

// Separator returns the middle of the band, scaled so that ‖w‖ = 1. It is the zero plane unless
// the set is separable; with one class, w is 0 and b is the label.
func (b *Band) Separator() Plane { return b.solved.separator(1) }

// Support returns all the rows on the band's edges, up to rounding.
func (b *Band) Support() []int { return slices.Clone(b.solved.result.Support) }

// Certificate returns a weighted mean of each class, the two being the band's width apart, which
// shows that no band is wider. It is nil unless two classes are separable.
func (b *Band) Certificate() *Mix { return b.solved.mix(Separable) }

// Witness returns a weighted mean of each class, the two being the same point.
// It is nil unless the verdict is NotSeparable.
func (b *Band) Witness() *Mix { return b.solved.meeting() }

// String gives the verdict with the half-width, and then the evidence.
func (b *Band) String() string {
	switch {
	case b.Verdict() == Undecided:
		return undecidedAdvice
	case b.Verdict() == NotSeparable:
		return lines("not separable: there is no empty band", b.solved.describeMeeting(b.Witness()))
	case b.Certificate() == nil:
		return "separable: there is only one class, so the band has no limit"
	}
	if b.LostInRounding() {
		return lines(fmt.Sprintf("separable: %v leaves an empty band of half-width %s", b.Separator(), phrase.Number(b.HalfWidth())),
			"the widest band is lost in rounding beside the largest feature; try the set Standardized")
	}
	return lines(
		fmt.Sprintf("separable: the widest band has half-width %s (not γ: its bias is free)", phrase.Number(b.HalfWidth())),
		fmt.Sprintf("its middle is %v", b.Separator()),
		fmt.Sprintf("none is wider: weighted means of the two classes, over %s, are one width apart", describeRows(b.Certificate().Rows)))
}
