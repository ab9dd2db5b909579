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
	moved := make([]float64, len(s.start))
	a := 1 / s.growth
	for pass := 1; pass <= passes && !s.finished(); pass++ {
		s.meter.Reach(pass, passes)
		source.Permute(order)
		for _, i := range order {
			z := s.signed(i)
			slope := (1/a+s.room[i])/2 - z.dot(moved)
			next := min(max(counts[i]+slope/impl.Ddot(len(z.values), z.values, 1, z.values, 1), 0), s.Visits[i])
			if next != counts[i] {
				z.addTo(moved, next-counts[i])
				counts[i] = next
			}
		}
		if pass%passesAnOffer == 0 {
			pull := make([]float64, len(moved))
			dense.AddScaled(pull, 2*a, moved)
			s.offer(counts, a, pull)
		}
		a *= math.Sqrt(min(max(dense.Dot(moved, moved)/max(dense.Dot(counts, s.room), epsilon), 0.25), 4))
	}
}
