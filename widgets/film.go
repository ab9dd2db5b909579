package widgets

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// A film is a sequence of planes to play back, from a run or from a user's own loop.
type film struct {
	set        *data.Set
	trainer    perceptron.Trainer // for its space, tie rule and threshold
	start, end perceptron.Plane
	updates    []update // those that are shown
	total      int      // the number of updates, shown or not
	ending     string
	// replay returns update k, shown or not, and visits the plane after every update.
	replay func(k int, visit func(perceptron.Plane)) update

	judge  tally.Judge
	cloud  *draw.Cloud
	view   draw.View
	drawn  []scene.Point // the points that are shown
	points scene.Panel   // the axes of the picture of the points
}

// An update is a step with its rate. Its Epoch is 0 if that is not known, and
// its X is nil if no point accounts for the change.
type update struct {
	perceptron.Step
	rate float64
}

func (u update) explained() bool { return u.X != nil }

// look returns the style of the update's arrow.
func (f *film) look(u update) scene.Mark {
	if u.explained() {
		return f.stepLook()
	}
	return strayLook
}

func (f *film) stepLook() scene.Mark {
	look := stepLook
	if f.trainer.Rule != nil {
		look.Name = "step of your Rule"
	}
	return look
}

func (f *film) pointLook() scene.Mark {
	look := mistakeLook
	if f.trainer.Threshold > 0 {
		look.Name = "the point x"
	}
	return look
}

// The looks that the two panels and the legend share.
var (
	mistakeLook = scene.Mark{Kind: scene.Dots, Name: "the mistake x", Color: scene.Accent, Width: 2.5}
	beforeLook  = scene.Mark{Kind: scene.Line, Name: "before", Color: scene.Muted, Width: 1.5, Dash: scene.Dashed}
	afterLook   = scene.Mark{Kind: scene.Line, Name: "after", Color: scene.Ink, Width: 2}
	// The step is the widest arrow, so that it shows under one that runs along it.
	stepLook  = scene.Mark{Kind: scene.Arrow, Name: "step ηyx", Color: scene.Accent, Width: 4, Opacity: 0.75}
	strayLook = scene.Mark{Kind: scene.Arrow, Name: "some other step", Color: scene.Gold, Width: 4, Opacity: 0.75}
)

// styled returns a mark of a kind in one of the looks.
func styled(look scene.Mark, kind scene.Kind, points ...scene.Point) scene.Mark {
	look.Kind, look.Points = kind, points
	return look
}

// viewAt returns the view in which an update's point is on its true side of each line.
func (f *film) viewAt(u update) draw.View { return f.view.Through(u.X) }

// rest draws a plane with no update under way.
func (f *film) rest(status string, plane perceptron.Plane) scene.Frame {
	p, line := f.points, f.view.Slice(plane)
	p.Marks = f.held(line)
	rows := []scene.Row{{Label: "weights", Text: f.weightsText(plane)}, f.result(plane, line, "")}
	return scene.Frame{Status: status, Panels: []scene.Panel{p}, Readout: rows}
}

// held draws the line that training holds in a frame.
func (f *film) held(line draw.Line) []scene.Mark {
	window := f.points.Window()
	return append(draw.Sides(line, window),
		styled(afterLook, scene.Line, line.Across(window)...), normal(line, f.points, "", f.drawn))
}

func (f *film) frame(u update) scene.Frame {
	p, view := f.points, f.viewAt(u)
	line := view.Slice(u.After)
	p.Marks = append(f.held(line), styled(beforeLook, scene.Line, view.Slice(u.Before).Across(p.Window())...))
	if u.explained() {
		ring := styled(f.pointLook(), scene.Dots, view.Project(u.X))
		ring.Size = f.cloud.DotSize() + 12
		p.Add(ring)
	}
	status := fmt.Sprintf("Update %s of %s", scene.Count(u.K), scene.Count(f.total))
	if u.Epoch > 0 {
		status += ", in epoch " + scene.Count(u.Epoch)
	}
	return scene.Frame{Status: status, Panels: []scene.Panel{p}, Readout: f.arithmetic(u, line)}
}

// addWeights gives every frame a second panel, with w drawn as an arrow.
func (f *film) addWeights(s *scene.Scene) {
	tips := [][2]scene.Point{{f.tip(f.start), f.tip(f.start)}}
	for _, u := range f.updates {
		tips = append(tips, [2]scene.Point{f.tip(u.Before), f.tip(u.After)})
	}
	tips = append(tips, [2]scene.Point{f.tip(f.end), f.tip(f.end)})
	for i, window := range weightWindows(tips) {
		if i == 0 {
			s.Panels, s.Key = append(s.Panels, f.weightPanel(window)), append(s.Key, f.stepLook())
		}
		p := f.weightsAt(window, tips[i][1])
		if 0 < i && i <= len(f.updates) {
			p = f.weightsDuring(window, f.updates[i-1])
		}
		s.Frames[i].Panels = append(s.Frames[i].Panels, p)
	}
	if slices.ContainsFunc(f.updates, func(u update) bool { return !u.explained() }) {
		s.Key = append(s.Key, strayLook)
	}
}

// weightsAt draws w as an arrow to a tip, over other marks.
func (f *film) weightsAt(window scene.Rect, tip scene.Point, under ...scene.Mark) scene.Panel {
	p := f.weightPanel(window)
	p.Add(draw.Origin())
	p.Add(append(under, arrow(afterLook, scene.Point{}, tip))...)
	return p
}

// weightsDuring draws an update tip to tail.
func (f *film) weightsDuring(window scene.Rect, u update) scene.Panel {
	before, after := f.tip(u.Before), f.tip(u.After)
	return f.weightsAt(window, after, arrow(f.look(u), before, after), arrow(beforeLook, scene.Point{}, before))
}

func arrow(look scene.Mark, tail, tip scene.Point) scene.Mark {
	if tail == tip {
		return look
	}
	return styled(look, scene.Arrow, tail, tip)
}

// tip returns where a plane's arrow ends. With one feature there is room for the bias.
func (f *film) tip(plane perceptron.Plane) scene.Point {
	if f.view.Flat() {
		return scene.Point{X: plane.W[0], Y: plane.B}
	}
	return f.view.Direction(plane.W)
}

func (f *film) weightPanel(window scene.Rect) scene.Panel {
	p := f.view.Panel(window)
	p.Title, p.Y.Hidden = "The weights: w + ηyx", false
	if f.trainer.Rule != nil {
		p.Title = "The weights"
	}
	p.X.Name, p.Y.Name = "w for "+p.X.Name, "w for "+p.Y.Name
	switch {
	case f.view.Flat():
		p.Y.Name = "bias b"
	case f.view.Turned():
		p.X.Name, p.Y.Name = "w, horizontal part", "w, vertical part"
	}
	return p
}

// weightWindows returns a square window for each frame, on the origin and the
// frame's two tips. Frames share a window until w outgrows it fourfold, so that
// the axes hold still and the first steps of a long run can still be seen.
func weightWindows(tips [][2]scene.Point) []scene.Rect {
	reached := make([]scene.Rect, len(tips))
	var box scene.Rect
	for i, pair := range tips {
		box = draw.Bounds(box.Min, box.Max, pair[0], pair[1])
		reached[i] = box
	}
	size := func(i int) float64 { return max(reached[i].Width(), reached[i].Height()) }
	windows := make([]scene.Rect, len(tips))
	last := len(tips) - 1
	for i := last; i >= 0; i-- {
		if size(i) > 0 && 4*size(i) < size(last) && len(tips) > 12 {
			last = i
		}
		windows[i] = draw.Around(reached[last], 0.1, 1, 1)
	}
	return windows
}
