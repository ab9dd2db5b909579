package perceptron

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/sparse"
)

// Averaged returns the mean of the planes held after each visit, right or wrong. The run stops at
// its first clean epoch, so set KeepGoing to average over all MaxEpochs.
func (r *Run) Averaged() Plane {
	// Scaling by a power of two changes no digit, and keeps the sum in range.
	scale := dense.UnitScale(float64(r.Epochs()) * float64(max(r.set.Len(), len(r.trainer.Order.rows))))
	// A weight joins the sum only when it changes, times the visits after which it was held. The bias is the last.
	dim, visits := r.set.Dim(), 0.0
	sum, since := make([]float64, dim+1), make([]float64, dim+1)
	add := func(j int, old float64) {
		sum[j] += float64(float64((visits-since[j])*scale) * old)
		since[j] = visits
	}
	rows := dense.Sparse(r.set)
	r.replay(func(s Step) bool {
		if s.Mistake {
			add(dim, s.Before.B)
			r.eachChange(rows, s, add)
		}
		visits++
		return true
	})
	visits = max(visits, 1)
	for j, w := range append(r.Last().W, r.last.B) {
		add(j, w)
	}
	dense.Divide(sum, visits*scale)
	return Plane{W: sum[:dim:dim], B: sum[dim]}
}

// eachChange tells the index and the old value of each weight that a step changed. The rows are nil for a dense set.
func (r *Run) eachChange(rows *sparse.Rows, s Step, tell func(j int, old float64)) {
	if rows == nil || r.trainer.Rule != nil {
		for j, old := range s.Before.W {
			if old != s.After.W[j] {
				tell(j, old)
			}
		}
		return
	}
	columns, _ := rows.Row(s.Row)
	for _, j := range columns {
		if old := s.Before.W[j]; old != s.After.W[j] {
			tell(int(j), old)
		}
	}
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
