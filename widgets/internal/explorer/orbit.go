package explorer

import (
	"errors"
	"math"

	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// The poses of the picture of the points, by the names of their buttons.
const (
	flatPose   = "flat"
	turnedPose = "turned"
	edgePose   = "edge"
)

const (
	motionTime = 1100 // milliseconds from one pose to another
	// longestFrame slows a motion that the machine cannot keep up with, so that it is still seen.
	longestFrame = 70
	// opening is the sine of the angle by which the turned pose misses seeing a plane edge on.
	opening      = 0.24
	turnPerPixel = math.Pi / 360
)

// An angle is where the eye is, as on a turntable. From straight above, at
// azimuth 0, the first two features run across and up.
type angle struct {
	azimuth, elevation float64
	// depth is 0 in the flat picture and 1 in space.
	depth float64
	// trueSize is 1 where all lengths are those of the geometry's own space. At 0,
	// unequal features are stretched and a fourth dimension is sliced.
	trueSize float64
	// closeUp is 0 where the whole ball is framed, and 1 where the points are.
	closeUp float64
}

var fromAbove = angle{elevation: math.Pi / 2}

// An eye is the directions of an angle: rightward, upward, and towards the reader.
type eye struct{ right, up, near vec }

func (a angle) eye() eye {
	sin, cos := math.Sincos(a.azimuth)
	rise, level := math.Sincos(a.elevation)
	return eye{vec{cos, sin, 0}, vec{-sin * rise, cos * rise, level}, vec{sin * level, -cos * level, rise}}
}

func (e eye) see(p vec) scene.Point { return scene.Point{X: e.right.dot(p), Y: e.up.dot(p)} }

// An orbit is the eye's pose, and its way there.
type orbit struct {
	pose     string
	from, to angle
	left     float64              // milliseconds of the way
	aimed    *perceptron.Geometry // what to was worked out for
}

func (o orbit) now() angle {
	if o.left == 0 {
		return o.to
	}
	t := 1 - o.left/motionTime
	t = t * t * (3 - float64(2*t))
	turn := math.Remainder(o.to.azimuth-o.from.azimuth, 2*math.Pi)
	return angle{
		o.from.azimuth + float64(t*turn), mix(o.from.elevation, o.to.elevation, t),
		mix(o.from.depth, o.to.depth, t), mix(o.from.trueSize, o.to.trueSize, t), mix(o.from.closeUp, o.to.closeUp, t),
	}
}

// inSpace reports whether the picture is three-dimensional just now.
func (o orbit) inSpace() bool { return o.pose != flatPose || o.left > 0 }

// Turns reports whether points of a dimension have three to show in a space.
func Turns(dim int, space perceptron.Space) bool {
	return dim == 3 || dim == 2 && space != perceptron.ThroughOrigin
}

func (e *Engine) turns() bool { return Turns(e.state.set.Dim(), e.state.settings.space()) }

// pickPose sets off for a pose.
func (e *Engine) pickPose(c wire.Command) error {
	if _, ok := e.poseControls()[c.Control]; !ok || c.Control == edgePose && !hasEdge(e.analysis.geometry) {
		return errors.New("these points have no such view")
	}
	next := orbit{pose: c.Control, from: e.orbit.now(), to: e.angleOf(c.Control), aimed: e.analysis.geometry}
	// The flat picture of three features is not what the eye sees from above.
	if next.from != next.to && (e.state.set.Dim() == 2 || next.from.depth == next.to.depth) {
		next.left = motionTime
	}
	if e.orbit = next; next.pose != flatPose {
		e.tool = moveTool
	}
	return nil
}

// frame moves the eye on. The page asks to "skip" for a reader who wants no motion.
func (e *Engine) frame(c wire.Command) error {
	if e.orbit.left = max(e.orbit.left-min(max(c.X, 1), longestFrame), 0); c.Value == "skip" {
		e.orbit.left = 0
	}
	return nil
}

// turn moves the eye as a drag of some pixels does: the near side follows the pointer.
func (e *Engine) turn(from angle, by scene.Point) {
	from.azimuth -= float64(by.X * turnPerPixel)
	from.elevation = min(max(from.elevation+float64(by.Y*turnPerPixel), -math.Pi/2), math.Pi/2)
	from.depth = 1
	e.orbit = orbit{pose: turnedPose, to: from}
}

// zoomInSpace moves the eye between the whole ball and the points.
func (e *Engine) zoomInSpace() {
	o := &e.orbit
	o.from, o.left = o.now(), motionTime
	o.to.closeUp = 1 - math.Round(o.to.closeUp)
}

// zoomed reports whether the picture frames the points, and not the whole ball.
func (e *Engine) zoomed() bool {
	if e.orbit.pose == flatPose {
		return e.camera.zoomed
	}
	return e.orbit.to.closeUp > 0.5
}

// keepPose follows a change of the points, which may take away what the pose needs.
func (e *Engine) keepPose() {
	switch o, g := &e.orbit, e.analysis.geometry; {
	case !e.turns():
		*o = orbit{pose: flatPose, to: fromAbove}
	case o.pose == edgePose && !hasEdge(g):
		o.pose = turnedPose
	case o.pose == edgePose && o.aimed != g:
		closeUp := o.to.closeUp
		o.to, o.aimed = e.angleOf(edgePose), g
		o.to.closeUp = closeUp
	}
}

func (e *Engine) lens(a angle) lens {
	return newLens(e.analysis.geometry, e.analysis.cloud, e.camera.features, a)
}

func (e *Engine) angleOf(pose string) angle {
	a, g := fromAbove, e.analysis.geometry
	// Of four dimensions only a slice of the ball could be shown, which says little.
	if e.camera.zoomed || g.Set().Dim() == 3 && g.Space() != perceptron.ThroughOrigin {
		a.closeUp = 1
	}
	switch pose {
	case flatPose:
		return a
	case edgePose:
		a = angle{trueSize: 1}
	}
	a.depth = 1
	l := e.lens(a)
	normal := l.level(g.Separator(), 0).normal
	if !hasEdge(g) {
		normal = l.level(e.analysis.run.Last(), 0).normal
	}
	if !l.raised {
		return e.clearestAngle(a, l, normal)
	}
	// Along the line where the separator meets x₀ = 1, both are edge on.
	a.azimuth = math.Remainder(math.Atan2(normal[1], normal[0]), math.Pi)
	if pose == edgePose {
		return a
	}
	// From a little above and aside, with the points spread out and the separator not in their way.
	low, high := l.box(e.analysis.cloud)
	best, most := a, math.Inf(-1)
	for _, aside := range []float64{0.3, -0.3, 0.6, -0.6} {
		turned := a
		turned.azimuth, turned.elevation = a.azimuth+aside, 0.36
		spread := high.plus(-1, low).unit().cross(turned.eye().near).length()
		if merit := spread - 2*math.Abs(math.Abs(turned.eye().near.dot(normal))-opening); merit > most+0.01 {
			best, most = turned, merit
		}
	}
	return best
}

// sample returns a few of the points, from the first to the last.
func (e *Engine) sample(l lens) (points []vec) {
	cloud := e.analysis.cloud
	for _, i := range draw.Spread(len(cloud.Shown), 12) {
		points = append(points, l.point(cloud.Points.Row(cloud.Shown[i])))
	}
	return points
}

// clearestAngle sees a plane edge on, or for the turned pose nearly so, from
// where no point hides another and no feature runs straight towards the eye.
func (e *Engine) clearestAngle(a angle, l lens, normal vec) angle {
	const tries, steepest = 48, 0.9
	if normal == (vec{}) {
		normal = vec{1}
	}
	points := e.sample(l)
	u, v := normal.across()
	best, most := a, math.Inf(-1)
	for i := range tries {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / tries)
		near := u.times(cos).plus(sin, v).plus(math.Copysign(opening*(1-a.trueSize), normal[2]), normal).unit()
		a.azimuth, a.elevation = math.Atan2(near[0], -near[1]), math.Asin(near[2])
		merit := shortestShare(points, near) + min(shortestShare([]vec{{}, {1}, {1: 1}, {2: 1}}, near), 0.5)
		merit += math.Cos(a.azimuth) / 8 // The first feature should grow to the right.
		if a.elevation < -1e-9 || a.elevation > steepest {
			merit--
		}
		if merit > most+1e-9 {
			best, most = a, merit
		}
	}
	return best
}

// shortestShare returns how much is left of the distance between two points that
// a look along a direction shortens most.
func shortestShare(points []vec, direction vec) float64 {
	share := 1.0
	for i, p := range points {
		for _, q := range points[:i] {
			if p != q {
				share = min(share, p.plus(-1, q).unit().cross(direction).length())
			}
		}
	}
	return share
}

func (e *Engine) poseControls() map[string]wire.Control {
	if !e.turns() {
		return nil
	}
	pose := e.orbit.pose
	controls := map[string]wire.Control{
		turnedPose: {Pressed: pose == turnedPose},
		edgePose:   {Pressed: pose == edgePose, Disabled: !hasEdge(e.analysis.geometry)},
	}
	if e.state.set.Dim() == 2 {
		controls[flatPose] = wire.Control{Label: "Flat slice", Pressed: pose == flatPose}
	} else if !e.spec.InSpace {
		controls[flatPose] = wire.Control{Label: "Flat", Pressed: pose == flatPose}
	}
	return controls
}
