package explorer

import (
	"cmp"
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// A vec is a point or a direction in three dimensions. The last one is upward.
type vec [3]float64

func (a vec) dot(b vec) float64 { return dense.Dot(a[:], b[:]) }

func (a vec) length() float64 { return dense.Norm(a[:]) }

func (a vec) times(k float64) vec { return vec{}.plus(k, a) }

// plus returns a + k·b.
func (a vec) plus(k float64, b vec) vec {
	dense.AddScaled(a[:], k, b[:])
	return a
}

func (a vec) unit() vec {
	length := cmp.Or(a.length(), 1)
	return vec{a[0] / length, a[1] / length, a[2] / length}
}

func (a vec) cross(b vec) (c vec) {
	for i := range c {
		j, k := (i+1)%3, (i+2)%3
		c[i] = float64(a[j]*b[k]) - float64(a[k]*b[j])
	}
	return c
}

// across returns two perpendicular unit directions in the plane of a unit normal.
func (a vec) across() (u, v vec) {
	if u = (vec{2: 1}).cross(a); u.length() < 1e-9 {
		u = vec{1}
	}
	return u.unit(), a.cross(u.unit())
}

// A flat is a plane in three dimensions. Its normal has length 1, or 0 if the
// plane is nowhere.
type flat struct {
	normal vec
	offset float64
}

func flatOf(normal vec, offset float64) flat {
	if length := normal.length(); length > 0 && dense.Finite(length) && dense.Finite(offset/length) {
		return flat{normal.unit(), offset / length}
	}
	return flat{offset: offset}
}

// height returns the signed distance of p from the plane.
func (f flat) height(p vec) float64 { return f.normal.dot(p) + f.offset }

func (f flat) foot(p vec) vec { return p.plus(-f.height(p), f.normal) }

func (f flat) flipped() flat { return flat{f.normal.times(-1), -f.offset} }

// disc returns the rim of the plane's part within the unit ball, if it has one.
func (f flat) disc() []vec {
	if f.normal == (vec{}) || !(math.Abs(f.offset) < 1) {
		return nil
	}
	const corners = 72
	u, v := f.normal.across()
	center, radius := f.foot(vec{}), math.Sqrt(1-float64(f.offset*f.offset))
	rim := make([]vec, corners)
	for i := range rim {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		rim[i] = center.plus(radius*cos, u).plus(radius*sin, v)
	}
	return rim
}

// cut returns the part of a convex polygon above the plane, and where its edges cross the plane.
func (f flat) cut(polygon []vec) (above, crossings []vec) {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		from, to := f.height(p), f.height(q)
		if from > 0 {
			above = append(above, p)
		}
		if (from > 0) != (to > 0) {
			crossing := p.plus(from/(from-to), q.plus(-1, p))
			above, crossings = append(above, crossing), append(crossings, crossing)
		}
	}
	return above, crossings
}

// A lens takes points and planes into three dimensions, in which the subject of
// the picture is the unit ball. It is affine, so planes stay planes and every
// point stays on its side.
//
// Two features with a bias are raised to (x, x₀). Three with a bias lie in four
// dimensions: the lens shows their slice at x₀, or at true size their projection
// onto w* and the two directions that its plane has in that slice. That takes a
// point's coordinate t along w to ‖w‖·t + b, and leaves the other two.
type lens struct {
	features     [2]int // the order of two features
	raised       bool
	x0           float64
	along        vec     // the direction of w*, for the projection
	shrink, lift float64 // it takes t to shrink·t + lift
	center, size vec     // of the subject, which is as large in every direction unless stretched
}

func newLens(g *perceptron.Geometry, cloud *draw.Cloud, features [2]int, a angle) lens {
	trueSize := a.trueSize
	l := lens{features: features, raised: cloud.Points.Dim == 2, x0: g.Space().X0(), shrink: 1, size: vec{1, 1, 1}}
	radius := g.R()
	if best := g.Separator(); !l.raised && g.Space() != perceptron.ThroughOrigin {
		radius = dense.Norm(cloud.Points.Row(draw.FarthestRow(cloud.Points)))
		if hasEdge(g) {
			l.along, l.shrink, l.lift = vec(best.W).unit(), mix(1, dense.Norm(best.W), trueSize), best.B*trueSize
			radius = mix(radius, g.R(), trueSize)
		}
	}
	radius = cmp.Or(min(radius, farthest), 1)
	if a.closeUp == 0 {
		l.size = l.size.times(radius)
		return l
	}
	l = l.onPoints(cloud, trueSize)
	l.center = l.center.times(a.closeUp)
	for j, size := range l.size {
		l.size[j] = mix(radius, size, a.closeUp)
	}
	return l
}

func (l lens) onPoints(cloud *draw.Cloud, trueSize float64) lens {
	const room = 1.2
	low, high := l.box(cloud)
	l.center = low.times(0.5).plus(0.5, high)
	extent, lopsided := high.plus(-1, low), false
	for j := range extent {
		box := scene.Rect{Max: scene.Point{X: extent[j], Y: extent[(j+1)%3]}}
		lopsided = lopsided || draw.View{}.Streak(box, cloud.Points.Len())
	}
	for j, v := range extent {
		if lopsided && v > 0 {
			l.size[j] = math.Pow(v, 1-trueSize)
		}
	}
	radius := 0.0
	for _, row := range cloud.Shown {
		radius = max(radius, l.point(cloud.Points.Row(row)).length())
	}
	l.size = l.size.times(cmp.Or(room*radius, 1))
	return l
}

// box returns the least and the greatest coordinates of the points that are shown.
func (l lens) box(cloud *draw.Cloud) (low, high vec) {
	low = l.point(cloud.Points.Row(cloud.Shown[0]))
	high = low
	for _, row := range cloud.Shown {
		for j, v := range l.point(cloud.Points.Row(row)) {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	return low, high
}

func (l lens) stretched() bool { return l.size[0] != l.size[1] || l.size[1] != l.size[2] }

func (l lens) point(x []float64) vec {
	if l.raised {
		return l.framed(vec{x[l.features[0]], x[l.features[1]], l.x0})
	}
	p := vec(x)
	if l.along != (vec{}) {
		p = p.plus(float64((l.shrink-1)*l.along.dot(p))+l.lift, l.along)
	}
	return l.framed(p)
}

func (l lens) framed(p vec) vec {
	for j := range p {
		p[j] = (p[j] - l.center[j]) / l.size[j]
	}
	return p
}

// level returns where a plane's score has the given value.
func (l lens) level(plane perceptron.Plane, score float64) flat {
	var normal vec
	offset := -score
	switch {
	case len(plane.W) == 0:
		return flat{offset: plane.B}
	case l.raised:
		normal = vec{plane.W[l.features[0]], plane.W[l.features[1]], plane.B / l.x0}
	default:
		slope := l.along.dot(vec(plane.W))
		normal = vec(plane.W).plus(slope/l.shrink-slope, l.along)
		offset += plane.B - slope*l.lift/l.shrink
	}
	offset += normal.dot(l.center)
	for j := range normal {
		normal[j] *= l.size[j]
	}
	return flatOf(normal, offset)
}

// hasEdge reports whether there is a best separator to see edge on. With three
// features and a bias, one whose w is 0 never meets the slice.
func hasEdge(g *perceptron.Geometry) bool {
	return g.Verdict() == perceptron.Separable && !g.LostInRounding() && (g.Set().Dim() == 2 || dense.MaxAbs(g.Separator().W) > 0)
}

// mix returns the number a share of the way from a to b.
func mix(a, b, share float64) float64 { return float64((1-share)*a) + float64(share*b) }
