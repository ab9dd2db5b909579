package perceptron

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
)

// Averaged returns the mean of the planes held after each visit, right or wrong. The run stops at
// its first clean epoch, so set KeepGoing to average over all MaxEpochs.
func (r *Run) Averaged() Plane {
	// Scaling by a power of two changes no digit, and keeps the sum in range.
	scale := dense.UnitScale(float64(r.Epochs()) * float64(max(r.set.Len(), len(r.trainer.Order.rows))))
	sum, total := Plane{W: make([]float64, r.set.Dim())}, 0.0
	r.eachTenure(func(p Plane, visits int) {
		weight := float64(float64(visits) * scale)
		dense.AddScaled(sum.W, weight, p.W)
		sum.B += float64(weight * p.B)
		total += weight
	})
	return Plane{W: dense.Divide(sum.W, total), B: sum.B / total}
}

// eachTenure lends each plane of the run with the number of visits after which it was held.
// A run with no visit counts its start once.
func (r *Run) eachTenure(tell func(p Plane, visits int)) {
	held, visits := r.trainer.Start.clone(), 0
	r.replay(func(s Step) bool {
		if s.Mistake {
			if visits > 0 {
				tell(held, visits)
			}
			copy(held.W, s.After.W)
			held.B, visits = s.After.B, 0
		}
		visits++
		return true
	})
	tell(held, max(visits, 1))
}

// A Vote is Freund and Schapire's voted perceptron: every plane of a run predicts, with one vote
// for each visit after which it was held. Unlike a [Run], it stores all its planes.
type Vote struct {
	planes []Plane
	votes  []int
	total  int
}

// Voted returns the voted perceptron of the run.
func (r *Run) Voted() *Vote {
	v := new(Vote)
	r.eachTenure(func(p Plane, visits int) {
		v.planes, v.votes, v.total = append(v.planes, p.clone()), append(v.votes, visits), v.total+visits
	})
	return v
}

// Planes returns the voters, in the order that training found them.
func (v *Vote) Planes() []Plane { return mapped(v.planes, Plane.clone) }

// Votes returns the number of votes of each plane.
func (v *Vote) Votes() []int { return slices.Clone(v.votes) }

// Score returns the votes for +1 less the votes for −1, as a share of all: from −1 to 1.
func (v *Vote) Score(x []float64) float64 {
	lead := 0
	for i, p := range v.planes {
		lead += v.votes[i] * int(p.Predict(x))
	}
	return float64(lead) / float64(v.total)
}

// Predict returns the label with more votes, or 0 for a draw.
func (v *Vote) Predict(x []float64) float64 { return sign(v.Score(x)) }

// String gives the size of the vote.
func (v *Vote) String() string {
	return fmt.Sprintf("%s with %s in all", phrase.Count(len(v.planes), "plane"), phrase.Count(v.total, "vote"))
}

// averagedNote tells, in a printed result, the mean of a run's classifiers from its last one.
func averagedNote(isAverage bool) string {
	if isAverage {
		return ", averaged"
	}
	return ""
}
