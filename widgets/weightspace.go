package widgets

import (
	"fmt"
	"math"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

const (
	mostHalfPlanes = 60           // more lines would fill the picture
	shadedPlanes   = 6            // up to this many, each one's wrong side is shaded
	mostWalked     = 1000         // steps; a longer walk is sampled
	arrowedSteps   = 30           // up to this many, each step is an arrow
	thinCone       = math.Pi / 30 // a thinner cone gets a close-up
)

// WeightSpace draws a run in the plane of its two weights: those of two features
// through the origin, or the weight and the bias of one feature.
//
// There each point is a half-plane, the weights that get it right. The separators
// are the cone that lies in all of them, and the run walks until it is inside.
// w* is at least arcsin(γ/R) from each edge, so a thin cone means a large bound.
// If the set is not separable, the cone is empty.
func WeightSpace(run *perceptron.Run, options ...Option) *Figure {
	const name = "WeightSpace"
	need(name, "run", run)
	s := newWeightSpace(name, run)
	o, walked := settingsOf(options), draw.Bounds(append(s.walk, scene.Point{})...)
	// The cone's direction must show, wherever the run has gone.
	reach := max(walked.Width(), walked.Height()) / 2
	window := draw.Around(draw.Bounds(walked.Min, walked.Max, scaled(s.best, reach), scaled(s.best, -reach/4)), 0.14, 1, 1.5)
	panels := []scene.Panel{s.panel(o.limits.Apply(s.axes(window)))}

	if s.opening() > 0 && s.opening() < thinCone {
		center := s.walk[len(s.walk)-1]
		if run.Stop() != perceptron.Converged || center == (scene.Point{}) {
			center = scaled(s.best, reach)
		}
		// It holds the last weights and both edges beside them.
		along := scaled(s.best, math.Hypot(center.X, center.Y))
		half := 2 * s.opening() * math.Hypot(center.X, center.Y)
		closeUp := draw.Around(draw.Bounds(center, scene.Point{X: along.X - half, Y: along.Y - half}, scene.Point{X: along.X + half, Y: along.Y + half}), 0.1, 1, 1)
		panels = append(panels, s.panel(s.axes(closeUp)))
		panels[0].Title, panels[1].Title, panels[0].Weight = "The walk", "Close-up of the cone", panels[0].Shape()
		panels[0].Add(scene.Mark{Kind: scene.Dots, Name: "close-up", Color: scene.Muted, Shape: scene.Corners, Width: 1.5, Size: 22, Points: []scene.Point{center}})
	}
	return newFigure(name, &scene.Scene{Panels: panels, Caption: s.caption()}, o, s.notes()...)
}

// A weightSpace is a run and its set, in the plane of the weights.
type weightSpace struct {
	run      *perceptron.Run
	geometry *perceptron.Geometry
	cloud    *draw.Cloud
	x0       float64       // the constant feature, or 0 for none
	walk     []scene.Point // the weights from the start, with a gap where steps are left out
	tips     []string      // of the walk
	best     scene.Point   // w*, or the origin if there is none
	// The rows whose half-planes make the cone's two edges, and their angles from w*.
	edgeRows   [2]int
	edgeAngles [2]float64
}

func newWeightSpace(figure string, run *perceptron.Run) *weightSpace {
	set, trainer := run.Set(), run.Trainer()
	s := &weightSpace{run: run, geometry: perceptron.Novikoff(set, trainer.Space), cloud: draw.OfSet(set), x0: trainer.Space.X0()}
	weights := set.Dim()
	if s.x0 != 0 {
		weights++
	}
	if weights != 2 {
		slip(figure, "this run has %s, and the picture needs two; train on one feature with a bias, or on two with "+
			"perceptron.Trainer{Space: perceptron.ThroughOrigin}", phrase.Count(weights, "weight"))
	}

	visit := func(plane perceptron.Plane, tip string) {
		s.walk, s.tips = append(s.walk, s.place(plane)), append(s.tips, tip+"\n"+s.weightsText(plane))
	}
	visit(fitted(figure, trainer.Start, set.Dim()), "the start")
	wanted, last := draw.Milestones(run.Mistakes(), mostWalked), 0
	for step := range run.Updates() {
		if len(wanted) == 0 || step.K != wanted[0]+1 {
			continue
		}
		if step.K > last+1 {
			s.walk, s.tips = append(s.walk, scene.Gap), append(s.tips, "")
		}
		visit(step.After, fmt.Sprintf("update %s, on row %d", scene.Count(step.K), step.Row))
		wanted, last = wanted[1:], step.K
	}

	s.cloud.Thin(mostHalfPlanes)
	if s.geometry.Verdict() == perceptron.Separable {
		s.findCone()
	}
	return s
}

// findCone finds how far w* can turn each way before it gets a point wrong.
func (s *weightSpace) findCone() {
	s.best, s.edgeAngles = s.place(s.geometry.Separator()), [2]float64{math.Pi, math.Pi}
	for row := range s.cloud.Points.Len() {
		z := s.halfPlane(row)
		along, across := z.At(s.best), z.At(scene.Point{X: -s.best.Y, Y: s.best.X})
		for side, sign := range []float64{1, -1} {
			if angle := math.Atan2(along, sign*across); angle < s.edgeAngles[side] {
				s.edgeRows[side], s.edgeAngles[side] = row, angle
			}
		}
	}
	s.cloud.Keep(s.edgeRows[:])
}

// opening returns the cone's angle, or 0 if it is empty.
func (s *weightSpace) opening() float64 { return s.edgeAngles[0] + s.edgeAngles[1] }

// place returns where a plane lies. The second weight of one feature is that of x₀.
func (s *weightSpace) place(plane perceptron.Plane) scene.Point {
	if s.x0 != 0 {
		return scene.Point{X: plane.W[0], Y: plane.B / s.x0}
	}
	return scene.Point{X: plane.W[0], Y: plane.W[1]}
}

func (s *weightSpace) weightsText(plane perceptron.Plane) string {
	if s.x0 != 0 {
		return planeText(plane)
	}
	return "w = " + vector(plane.W)
}

// halfPlane returns the line on whose positive side the weights get a row right.
func (s *weightSpace) halfPlane(row int) draw.Line {
	x, y := s.cloud.Points.Row(row), s.cloud.Points.Y[row]
	if s.x0 != 0 {
		return draw.Line{A: y * x[0], B: y * s.x0}
	}
	return draw.Line{A: y * x[0], B: y * x[1]}
}

func scaled(p scene.Point, by float64) scene.Point { return scene.Point{X: by * p.X, Y: by * p.Y} }

func (s *weightSpace) axes(window scene.Rect) scene.Panel {
	p := scene.Panel{
		Equal: true,
		X:     scene.Axis{Name: "w for " + s.cloud.Features[0], Min: window.Min.X, Max: window.Max.X},
		Y:     scene.Axis{Name: "bias b", Min: window.Min.Y, Max: window.Max.Y},
	}
	if s.x0 == 0 {
		p.Y.Name = "w for " + s.cloud.Features[1]
	} else if s.x0 != 1 {
		p.Y.Name = "w for x₀, which is b/x₀"
	}
	return p
}

func (s *weightSpace) panel(p scene.Panel) scene.Panel {
	window := p.Window()
	for _, row := range s.cloud.Shown {
		line, class := s.halfPlane(row), s.cloud.Class(row)
		color, _ := scene.Class(class)
		edge := draw.Stroke(line, window, "a point of "+s.cloud.Classes[class], color)
		if edge.Width = 1.2; len(s.cloud.Shown) > shadedPlanes {
			edge.Width, edge.Opacity = 1, 0.5
		} else {
			wrong := scene.Mark{Kind: scene.Area, Name: "gets a point wrong", Color: scene.Muted, Opacity: 0.08}
			p.Add(draw.Endless(wrong, window, func(w scene.Rect) []scene.Point { return line.Flipped().Clip(w.Corners()) }))
		}
		p.Add(edge)
	}
	p.Add(s.steps(window)...)
	if s.opening() > 0 {
		p.Add(s.cone(window)...)
	}
	p.Add(draw.Origin())
	return p
}

// cone draws the separators, w*, and the directions arcsin(γ/R) to each side of it.
func (s *weightSpace) cone(window scene.Rect) []scene.Mark {
	first, second, angle := s.halfPlane(s.edgeRows[0]), s.halfPlane(s.edgeRows[1]), s.leastAngle()
	rays := func(angles ...float64) func(scene.Rect) []scene.Point {
		return func(w scene.Rect) []scene.Point {
			var m scene.Mark
			for _, turn := range angles {
				sin, cos := math.Sincos(turn)
				m.AddPath(draw.Ray(scene.Point{X: float64(cos*s.best.X) - float64(sin*s.best.Y), Y: float64(sin*s.best.X) + float64(cos*s.best.Y)}, w)...)
			}
			return m.Points
		}
	}
	return []scene.Mark{
		draw.Endless(scene.Mark{Kind: scene.Area, Name: "separators", Color: scene.Best, Opacity: 0.25}, window,
			func(w scene.Rect) []scene.Point { return first.Clip(second.Clip(w.Corners())) }),
		draw.Endless(scene.Mark{Kind: scene.Line, Name: "w*", Color: scene.Best, Width: 2}, window, rays(0)),
		draw.Endless(scene.Mark{Kind: scene.Line, Name: "arcsin(γ/R) from w*", Color: scene.Best, Width: 1.2, Dash: scene.Dashed}, window, rays(-angle, angle)),
	}
}

func (s *weightSpace) leastAngle() float64 {
	return math.Asin(min(s.geometry.Gamma()/s.geometry.R(), 1))
}

// steps draws the walk, with a ring where it ends.
func (s *weightSpace) steps(window scene.Rect) []scene.Mark {
	const name = "the run"
	path := scene.Mark{Kind: scene.Line, Name: name, Color: scene.Ink, Width: 0.7, Opacity: 0.25, Unlisted: true, Points: s.walk}
	if len(s.walk) <= arrowedSteps+1 {
		path = scene.Mark{Kind: scene.Arrow, Name: name, Color: scene.Ink, Width: 1.5}
		for i := 1; i < len(s.walk); i++ {
			path.AddPath(s.walk[i-1], s.walk[i])
		}
	}
	end := len(s.walk) - 1
	marks := []scene.Mark{path, {Kind: scene.Dots, Name: name, Color: scene.Ink, Size: 3.5, Points: s.walk, Tips: s.tips}}
	if window.Contains(s.walk[end]) {
		marks = append(marks, scene.Mark{Kind: scene.Dots, Name: "its end", Color: scene.Accent, Width: 2, Size: 12, Points: s.walk[end:], Tips: s.tips[end:]})
	}
	return marks
}

func (s *weightSpace) caption() string {
	const lead = "Each point is a half-plane: the weights that get it right."
	steps, ending := phrase.Count(s.run.Mistakes(), "step"), draw.Ending(s.run)
	if s.geometry.Verdict() == perceptron.NotSeparable && !s.geometry.LostInRounding() {
		return phrase.Sentences(lead, "No weights lie in all of them, so the cone of separators is empty. The run walks for "+steps+" and finds no place to stop.", ending)
	}
	if s.opening() == 0 {
		return phrase.Sentences(lead, "If there is a cone of separators, it is too thin to measure. The run walks for "+steps+".", ending)
	}
	outcome := "The run walks into the cone in " + steps + "."
	if counted := draw.Tally(s.run.Set(), s.run.Last(), perceptron.TieIsMistake); counted.OnLine() != "" || counted.Errors > 0 {
		outcome = "After " + steps + " the run is not inside the cone: " + counted.Short() + "."
	} else if s.run.Mistakes() == 0 {
		outcome = "The run starts inside the cone."
	}
	degrees := func(angle float64) string { return scene.Digits(angle*180/math.Pi, 3) + "°" }
	return phrase.Sentences(lead, fmt.Sprintf("The separators lie in all of them, and form a cone of %s. w* is at least arcsin(γ/R) = %s from each edge, and (R/γ)² = %s.",
		degrees(s.opening()), degrees(s.leastAngle()), draw.Bound(s.geometry)), outcome, ending)
}

func (s *weightSpace) notes() (notes []string) {
	if drawn, all := len(s.cloud.Shown), s.cloud.Points.Len(); drawn < all {
		notes = append(notes, fmt.Sprintf("Thinned: %d of the %s half-planes are drawn, but all of them count.", drawn, scene.Count(all)))
	}
	if s.run.Mistakes() > mostWalked {
		notes = append(notes, "Thinned: between its first and its last steps, the walk is a sample.")
	}
	if last := s.run.Last(); !dense.Finite(dense.NormWith(last.W, last.B)) {
		notes = append(notes, "The weights leave the range of float64.")
	}
	return notes
}
