package explorer

import (
	"cmp"
	"math"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
)

// A mold gives a separable set another γ or R, and leaves its best separator where it is.
//
// Each class lies in a cap of the ball, between the edge of the margin and the
// rim. A point keeps its relative place in that cap. So the support points stay
// on the edge, and the farthest point stays on the rim.
type mold struct {
	geometry *perceptron.Geometry
	normal   []float64 // the separator's direction, of length 1
	slope    float64   // the length of its w
	bias     float64
	lean     float64 // b/x₀², or 0 with no bias
	reach    float64 // how far from the picture's origin the farthest point lies
}

// newMold returns nil if the set has no best separator that lies between its points.
func newMold(g *perceptron.Geometry) *mold {
	best := g.Separator()
	if g.Verdict() != perceptron.Separable || g.LostInRounding() || dense.MaxAbs(best.W) == 0 {
		return nil
	}
	slope := dense.Norm(best.W)
	x0 := cmp.Or(g.Space().X0(), 1)
	return &mold{g, dense.Divide(best.W, slope), slope, best.B, best.B / x0 / x0, reachOf(g.Set())}
}

func reachOf(set *data.Set) float64 {
	points := dense.Of(set)
	return dense.Norm(points.Row(draw.FarthestRow(points)))
}

// edge returns where along the normal the margin γ ends, on the side of the label y.
func (m *mold) edge(y, gamma float64) float64 { return (float64(y*gamma) - m.bias) / m.slope }

// leastReach returns the radius of the smallest ball that both edges of the margin γ meet.
func (m *mold) leastReach(gamma float64) float64 { return (gamma + math.Abs(m.bias)) / m.slope }

// widest returns the largest γ that fits in a ball.
func (m *mold) widest(reach float64) float64 { return float64(m.slope*reach) - math.Abs(m.bias) }

// steadiest returns the largest γ for which the separator stays the best, whatever
// the ball. From γ·|b| = x₀² on, a line nearer to the origin would do better.
func (m *mold) steadiest() float64 { return max(0.95/math.Abs(m.lean), m.geometry.Gamma()) }

// pinned reports whether a cap is a single point, as on AND. R must then follow γ.
func (m *mold) pinned() bool {
	return m.bias != 0 && m.leastReach(m.geometry.Gamma()) > m.reach*(1-1e-9)
}

// cast returns the set with the margin γ, in a ball of the given reach.
func (m *mold) cast(gamma, reach float64) (*data.Set, error) {
	set, was := m.geometry.Set(), m.geometry.Gamma()
	x, y := set.Slices()
	heights, stretch := make([]float64, len(x)), make([]float64, len(x))
	for row := range x {
		height := dense.Dot(x[row], m.normal)
		dense.AddScaled(x[row], -height, m.normal) // It leaves the part along the separator.
		from := m.edge(y[row], was)
		share := ratio(y[row]*(height-from), m.reach-float64(y[row]*from))
		heights[row] = mix(m.edge(y[row], gamma), y[row]*reach, min(share, 1))
		stretch[row] = ratio(halfChord(reach, heights[row]), halfChord(m.reach, height))
	}

	// The separator is the best while the support points balance along it. Their
	// classes weigh (1 ± γ·b/x₀²)/2, so a class that loses weight must move out as much.
	// One more factor for both keeps the outermost as near to the rim as it was.
	var before, after float64
	for _, row := range m.geometry.Support() {
		lean := y[row] * m.lean
		heights[row], stretch[row] = m.edge(y[row], gamma), ratio(1+float64(lean*was), 1+float64(lean*gamma))
		if side := dense.Norm(x[row]); side > 1e-7*m.reach {
			before = max(before, side/halfChord(m.reach, m.edge(y[row], was)))
			after = max(after, side*stretch[row]/halfChord(reach, heights[row]))
		}
	}
	for _, row := range m.geometry.Support() {
		stretch[row] *= ratio(before, after)
	}

	for row := range x {
		for j := range x[row] {
			x[row][j] = float64(x[row][j]*stretch[row]) + float64(heights[row]*m.normal[j])
		}
	}
	return namedLike(set, x, y)
}

// ratio returns a/b, or 0 unless both are positive.
func ratio(a, b float64) float64 {
	if a > 0 && b > 0 {
		return a / b
	}
	return 0
}

// halfChord returns the radius of a ball's slice at a height.
func halfChord(radius, height float64) float64 {
	return math.Sqrt(max(radius-height, 0)) * math.Sqrt(max(radius+height, 0))
}
