package explorer

import (
	"cmp"
	"math"
	"slices"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// farthest keeps a window's width within float64.
const farthest = 1e306

// How much of the window its subject fills: when first framed, and the limits
// within which the window holds still, so that a change of size can be seen.
const (
	firstFill = 0.9
	mostFill  = 0.96
	leastFill = 0.4
)

// A camera decides what the picture of the points shows.
type camera struct {
	size      scene.Point // of the picture, in pixels
	room      scene.Point // what the page has for it; the same, but during a drag
	features  [2]int      // across and up, unless projected
	projected bool        // counts only with more than two features
	zoomed    bool        // on the points, not the whole ball

	framed   *perceptron.Geometry // what view was aimed at
	view     draw.View
	spread   scene.Rect // of the points
	subject  scene.Rect
	center   scene.Point
	perPixel float64 // 0 until the subject is framed
	stretch  float64 // a pixel upward is this many times perPixel
	mapping  svg.Mapping
}

// follow aims at a geometry, and moves the window no more than it must.
func (c *camera) follow(g *perceptron.Geometry) {
	if c.framed == g {
		return
	}
	c.framed, c.view = g, c.aim(g)
	c.view.HasGap = g.LostInRounding()
	points := dense.Of(g.Set())
	c.spread = draw.Bounds(c.view.ProjectAll(points)...)
	c.subject = c.ballBox(g)
	size, streak := max(c.spread.Width(), c.spread.Height()), c.view.Streak(c.spread, points.Len())
	if c.perPixel == 0 && (streak || size > 0 && size < c.subject.Width()/50) {
		c.zoomed = true // The whole ball would show the points as one, or as a streak.
	}
	if !c.zoomed || !streak {
		c.stretch = 1
	}
	if c.zoomed && streak {
		// An edit leaves the stretch as it is, so that the picture holds still.
		if wanted := c.spread.Height() / c.spread.Width(); c.stretch < wanted/2 || c.stretch > 2*wanted {
			c.stretch, c.perPixel = wanted, 0
		}
		room := scene.Point{X: 0.04 * c.spread.Width(), Y: 0.04 * c.spread.Height()}
		c.subject.Min = scene.Point{X: c.spread.Min.X - room.X, Y: c.spread.Min.Y - room.Y}
		c.subject.Max = scene.Point{X: c.spread.Max.X + room.X, Y: c.spread.Max.Y + room.Y}
	} else if c.zoomed {
		c.subject = draw.Around(c.spread, 0.04, 0, math.Inf(1))
	}
	c.frame()
}

// giveWay is follow during a drag. The picture holds still unless the point
// pushes the ball against its edge; then it zooms out, and later back in as far
// as the scale that the drag began with.
func (c *camera) giveWay(g *perceptron.Geometry, perPixel float64) {
	if !c.zoomed {
		c.subject = c.ballBox(g)
		c.perPixel = max(perPixel, c.tightScale()/mostFill)
	}
}

func (c *camera) ballBox(g *perceptron.Geometry) scene.Rect {
	origin, radius := c.origin(g.Set().Dim()), cmp.Or(min(ballRadius(g, c.view), farthest), 1)
	return scene.Rect{
		Min: scene.Point{X: origin.X - radius, Y: origin.Y - radius},
		Max: scene.Point{X: origin.X + radius, Y: origin.Y + radius},
	}
}

func (c *camera) aim(g *perceptron.Geometry) draw.View {
	points := dense.Of(g.Set())
	names, _ := draw.ShortNames(g.Set().Features())
	switch {
	case points.Dim == 1 && g.Space() != perceptron.ThroughOrigin:
		return draw.OfLift(names[0], g.Space().X0())
	case !c.projects(points.Dim):
		return draw.OfFeatures(points, names, c.features[0], c.features[1])
	case dense.MaxAbs(g.Separator().W) > 0:
		return draw.OfPlane(points, g.Separator(), "best separator")
	}
	return draw.OfSpread(points)
}

func (c *camera) projects(dim int) bool { return c.projected && dim > 2 }

func (c *camera) origin(dim int) scene.Point {
	if c.view.Lifted {
		return scene.Point{}
	}
	return c.view.Project(make([]float64, dim))
}

// tightScale returns the perPixel at which the subject would fill the window.
func (c *camera) tightScale() float64 {
	width, height := c.plotSize()
	return max(c.subject.Width()/width, c.subject.Height()/height/c.stretch, 1e-305)
}

func (c *camera) frame() {
	full, old := c.tightScale(), c.perPixel
	if old > 2*full/leastFill {
		old = 0 // So great a change cannot be shown to scale.
	}
	c.perPixel = min(max(cmp.Or(old, full/firstFill), full/mostFill), full/leastFill)
	window := c.window()
	if !c.zoomed || c.perPixel != old || !window.Contains(c.subject.Min) || !window.Contains(c.subject.Max) {
		c.center = middle(c.subject.Min, c.subject.Max)
	}
}

// refit frames the same subject as if for the first time.
func (c *camera) refit() {
	c.perPixel = 0
	c.frame()
}

// forget makes the next follow start afresh.
func (c *camera) forget() { c.framed, c.perPixel, c.zoomed = nil, 0, false }

func (c *camera) plotSize() (width, height float64) {
	panel := c.view.Panel(scene.Rect{})
	return svg.PlotSize(&panel, c.size.X, c.size.Y)
}

func (c *camera) window() scene.Rect {
	width, height := c.plotSize()
	across, up := float64(c.perPixel*width/2), float64(c.perPixel*c.stretch*height/2)
	return scene.Rect{
		Min: scene.Point{X: c.center.X - across, Y: c.center.Y - up},
		Max: scene.Point{X: c.center.X + across, Y: c.center.Y + up},
	}
}

// flatMapping returns the mapping of the flat picture, whether or not that is on show.
func (c *camera) flatMapping() svg.Mapping {
	panel := c.panel()
	_, mapping := svg.Panel(&panel, c.size.X, c.size.Y, scene.Light)
	return mapping
}

func (c *camera) panel() scene.Panel {
	panel := c.view.Panel(c.window())
	panel.Equal = !c.stretched()
	return panel
}

func (c *camera) stretched() bool { return c.stretch != 1 }

// moved is placed for a point that was at x. A move along one axis leaves the
// other feature as it is, since a whole pixel may be more than all its range.
func (c *camera) moved(x []float64, to scene.Point) []float64 {
	from, next := c.view.Project(x), c.placed(x, to)
	if len(x) == 1 || c.projects(len(x)) {
		return next
	}
	for axis, pixels := range []float64{(to.X - from.X) / c.perPixel, (to.Y - from.Y) / c.perPixel / c.stretch} {
		if j := c.features[axis]; math.Abs(pixels) < 1.5 {
			next[j] = x[j]
		}
	}
	return next
}

// placed returns x with only its place in the picture changed. Features that
// are axes get round values. A close-up keeps the point within its window.
func (c *camera) placed(x []float64, to scene.Point) []float64 {
	window := c.window()
	if !c.zoomed {
		window = scene.Rect{Min: scene.Point{X: -farthest / 2, Y: -farthest / 2}, Max: scene.Point{X: farthest / 2, Y: farthest / 2}}
	}
	to.X, to.Y = min(max(to.X, window.Min.X), window.Max.X), min(max(to.Y, window.Min.Y), window.Max.Y)
	x = slices.Clone(x)
	switch {
	case len(x) == 1:
		x[0] = snap(to.X, c.perPixel)
	case c.projects(len(x)):
		x = c.view.Through(x).Unproject(to)
	default:
		x[c.features[0]], x[c.features[1]] = snap(to.X, c.perPixel), snap(to.Y, c.perPixel*c.stretch)
	}
	return x
}

// snap rounds v to a power of ten that is about a pixel, or finer.
func snap(v, perPixel float64) float64 {
	_, power := leading(perPixel / 6)
	if steps := math.Round(v / decimal(1, power+1)); math.Abs(steps) < 1e15 {
		return decimal(int(steps), power+1)
	}
	return v
}

func (e *Engine) toggleZoom(wire.Command) error {
	if e.orbit.pose != flatPose {
		e.zoomInSpace()
		return nil
	}
	c := &e.camera
	c.zoomed, c.framed = !c.zoomed, nil
	c.follow(e.analysis.geometry)
	c.refit()
	return nil
}

func (e *Engine) toggleLog(wire.Command) error {
	e.squeeze.Log = !e.squeeze.Log
	return nil
}

// resize takes the size of the picture of the points, or of the squeeze.
func (e *Engine) resize(c wire.Command) error {
	size := c.Size()
	if c.Control == "squeeze" {
		e.squeeze.Size = size
		return nil
	}
	// Text that grows beside the picture must not move a point from under the pointer.
	if e.camera.room = size; e.grip == nil {
		e.camera.fillRoom()
	}
	return nil
}

func (c *camera) fillRoom() {
	if c.size.X != c.room.X {
		c.perPixel = 0
	}
	c.size = c.room
	c.frame()
}

// ballRadius returns the ball's radius in a view. A slice's is √(R² − 1), but
// that formula would lose small points in rounding.
func ballRadius(g *perceptron.Geometry, view draw.View) float64 {
	if !draw.Sliced(g, view) {
		return g.R()
	}
	return reachOf(g.Set())
}

func middle(p, q scene.Point) scene.Point {
	return scene.Point{X: p.X/2 + q.X/2, Y: p.Y/2 + q.Y/2}
}
