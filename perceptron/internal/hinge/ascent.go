package hinge

import (
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/random"
)

// ascend improves one count at a time, for a problem too large to factorise. It maximises
// Σαᵢ + a·(Σαᵢ·roomᵢ − ‖Σαᵢzᵢ‖²), and after each pass moves a towards the value at which the bracket is 0.
// It may stop short of the least bound.
func (s *search) ascend() {
	const passes, passesAnOffer = 200, 10
	counts, order, source := make([]float64, len(s.room)), make([]int, len(s.room)), random.New(0)
	z, moved := make([]float64, len(s.start)), make([]float64, len(s.start))
	a := 1 / s.growth
	for pass := 1; pass <= passes && !s.finished(); pass++ {
		s.meter.Reach(pass, passes)
		source.Permute(order)
		for _, i := range order {
			s.signed(z, i)
			slope := (1/a+s.room[i])/2 - impl.Ddot(len(z), z, 1, moved, 1)
			next := min(max(counts[i]+slope/impl.Ddot(len(z), z, 1, z, 1), 0), s.Visits[i])
			if next != counts[i] {
				impl.Daxpy(len(z), next-counts[i], z, 1, moved, 1)
				counts[i] = next
			}
			s.meter.Spend(2, len(z))
		}
		if pass%passesAnOffer == 0 {
			pull := make([]float64, len(z))
			dense.AddScaled(pull, 2*a, moved)
			s.offer(counts, a, pull)
		}
		a *= math.Sqrt(min(max(dense.Dot(moved, moved)/max(dense.Dot(counts, s.room), epsilon), 0.25), 4))
	}
}
