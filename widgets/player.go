package widgets

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/tally"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// mostUpdates is how many updates a player holds before it thins them.
const mostUpdates = 150

// Player plays a run back one update at a time: the point that was wrong, the
// line before and after, w + ηyx drawn tip to tail, and the arithmetic. Its
// still picture is the last update. Of a long run it keeps the first updates,
// the last, and a sample between.
func Player(run *perceptron.Run, options ...Option) *Figure {
	const name = "Player"
	need(name, "run", run)
	trainer := run.Trainer()
	f := film{
		set: run.Set(), trainer: trainer, total: run.Mistakes(), ending: "End: " + run.String(),
		start: fitted(name, trainer.Start, run.Set().Dim()), end: run.Last(),
	}
	f.replay = func(k int, visit func(perceptron.Plane)) (u update) {
		for step := range run.Updates() {
			if visit(step.After); step.K == k {
				u = update{Step: step, rate: trainer.Rate}
			}
		}
		return u
	}
	wanted := draw.Milestones(f.total, mostUpdates)
	for step := range run.Updates() {
		if len(wanted) > 0 && step.K == wanted[0]+1 {
			f.updates, wanted = append(f.updates, update{Step: step, rate: trainer.Rate}), wanted[1:]
		}
	}
	return f.figure(name, "Training, one "+draw.Noun(trainer)+" at a time: "+run.String()+".", settingsOf(options))
}

// figure draws the film: a frame for the start, one for each update, and one for the end.
func (f *film) figure(name, caption string, o settings, notes ...string) *Figure {
	f.cloud = draw.OfSet(f.set)
	f.judge = tally.NewJudge(f.cloud.Points)
	f.view, _ = o.viewOf(name, f.cloud, f.end, "last boundary")
	var rows []int
	lines := []draw.Line{f.view.Slice(f.start), f.view.Slice(f.end)}
	for _, u := range f.updates {
		lines = append(lines, f.viewAt(u).Slice(u.After))
		if u.explained() {
			rows = append(rows, u.Row)
		}
	}
	f.cloud.Keep(rows)
	f.points = o.limits.Apply(f.cloud.Panel(f.view, lines...))
	f.drawn = f.cloud.Drawn(f.view)
	f.points.Title = "The points"
	shareRow(&f.points, 2)

	s := &scene.Scene{Caption: caption, Frames: []scene.Frame{f.rest("Start", f.start)}}
	for _, u := range f.updates {
		s.Frames = append(s.Frames, f.frame(u))
	}
	s.Frames = append(s.Frames, f.rest(f.ending, f.end))
	f.addPoints(s, f.cloud)
	if !o.hides("weights") {
		f.addWeights(s)
	}
	notes = slices.Concat(notes, f.notes(o))
	var thinned string
	if len(f.updates) < f.total {
		thinned = fmt.Sprintf("Thinned: %s of the %s updates are shown.", scene.Count(len(f.updates)), scene.Count(f.total))
	}
	figure := newFigure(name, s, o, slices.Concat(notes, []string{thinned, f.cloud.Note()})...)
	figure.frame = func(k int) *Figure {
		if k < 0 || k > f.total {
			slip("Frame", "there is no frame %d; give 0 for the start, or an update up to %d", k, f.total)
		}
		one, cloud := f.still(k, s, o)
		one.Caption = caption
		return newFigure("Frame", one, o, slices.Concat(notes, []string{cloud.Note()})...)
	}
	return figure
}

// addPoints gives a scene its first panel, which every frame draws over.
func (f *film) addPoints(s *scene.Scene, cloud *draw.Cloud) {
	s.Panels, s.Key = []scene.Panel{f.points}, []scene.Mark{f.pointLook(), beforeLook, afterLook}
	s.Panels[0].Marks = cloud.Dots(f.view, nil)
}

// still draws the film after k updates, on axes that hold all of it and with room
// for any read-out of the whole scene. The cloud that it returns shows the update's point.
func (f *film) still(k int, whole *scene.Scene, o settings) (*scene.Scene, *draw.Cloud) {
	reach := draw.Bounds(scene.Point{}, f.tip(f.start))
	u := f.replay(k, func(plane perceptron.Plane) { reach = draw.Bounds(reach.Min, reach.Max, f.tip(plane)) })
	window, cloud := draw.Around(reach, 0.1, 1, 1), *f.cloud
	frame, weights := f.rest("Start", f.start), f.weightsAt(window, f.tip(f.start))
	if k > 0 {
		frame, weights = f.frame(u), f.weightsDuring(window, u)
	}
	if cloud.Shown = slices.Clone(cloud.Shown); u.explained() {
		cloud.Keep([]int{u.Row})
	}
	s := &scene.Scene{Frames: []scene.Frame{frame}}
	f.addPoints(s, &cloud)
	s = s.At(0)
	if !o.hides("weights") {
		s.Panels, s.Key = append(s.Panels, weights), append(s.Key, f.stepLook())
	}
	for i := range whole.Frames {
		s.Reserve = append(s.Reserve, whole.Frames[i].Rows())
	}
	return s, &cloud
}

func (f *film) notes(o settings) []string {
	notes := []string{f.view.Note, o.scaleNote(f.points)}
	if f.set.Dim() > 2 {
		notes = append(notes, "An update's lines are drawn in the slice through its point, "+
			"so that point is on its true side, but others may not be.")
	}
	return notes
}
