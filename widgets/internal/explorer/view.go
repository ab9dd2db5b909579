package explorer

import (
	"maps"
	"strconv"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// view returns all that the page shows. A screen reader hears nothing in the middle of a gesture.
func (e *Engine) view(inGesture bool) wire.View {
	now := e.analysis.at(e.cursor)
	v, points := e.glimpse(now)
	v.Exact, v.Texts, v.Controls = e.exactNumbers(), e.texts(now), e.controls()
	if inGesture {
		delete(v.Texts, "announcement")
	}
	if len(e.past)+len(e.future) > 0 {
		v.Moods = append(v.Moods, "changed")
	}
	if e.drags() {
		v.Moods = append(v.Moods, "drags")
	}
	v.Legends = map[string][]wire.Key{"points-legend": wire.Legend(points)}
	if !e.analysis.proof.Applies() {
		v.Moods = append(v.Moods, "void")
	}
	if e.orbit.pose != flatPose {
		v.Moods = append(v.Moods, "in-space")
	}
	if !e.spec.InSpace {
		squeeze := e.squeeze.Panel(e.analysis.trace, now.k)
		v.Legends["squeeze-legend"], v.Pictures["squeeze"] = wire.Legend(squeeze), e.squeeze.Render(squeeze)
	}
	return v
}

// glimpse is the part of the view that a turn of the eye changes.
func (e *Engine) glimpse(now moment) (wire.View, scene.Panel) {
	v := wire.View{Pictures: map[string]string{}, Holding: e.grip != nil, Delay: e.delay(), Moving: e.orbit.left > 0}
	var points scene.Panel
	if e.orbit.inSpace() {
		s := e.solid(e.orbit, e.camera.size)
		points, e.placeOf = s.draw(now, e.cursor != wholeRun, e.selected), s.place
	} else {
		view, cloud := e.camera.view, e.analysis.cloud
		points, e.placeOf = e.picture(now), func(row int) scene.Point { return view.Project(cloud.Points.Row(row)) }
	}
	v.Pictures["points"], e.camera.mapping = wire.Render(points, e.camera.size)
	return v, points
}

func (e *Engine) texts(now moment) map[string]string {
	texts := e.readout()
	texts["mistakes-name"], texts["cue"], texts["caveats"] = draw.Noun(e.analysis.trainer)+"s", e.cue(), e.caveats(now)
	if e.unfinished() || now.k < e.analysis.run.Mistakes() {
		texts["mistakes-name"] += " so far"
	}
	texts["squeeze-heading"], texts["bound-name"] = "The squeeze: k cannot pass the bound", e.boundName()
	if !e.analysis.trace.HasFloor() {
		texts["squeeze-heading"] = "No floor, so no squeeze"
	} else if e.analysis.trace.Indebted() {
		texts["squeeze-heading"] = "The squeeze: the floor sags by each debt"
	}
	texts["verdict"], texts["reason"] = e.verdict()
	texts["heading"], texts["progress"] = e.heading(), e.progress(now)
	texts["explanation"], texts["keys"], texts["notice"], texts["selection"] = e.explanation(), e.keys(), "", ""
	texts["picture-note"], texts["shift-note"] = e.pictureNote(), wire.NameKey(e.state.set.Features(), e.shiftedFeatures()...)
	texts["x0-note"] = e.x0Note()
	if e.noticeAt == "" {
		texts["notice"] = e.notice
	}
	if e.selected != noRow {
		texts["selection"] = e.describeRow(e.selected)
	}
	return texts
}

func (e *Engine) controls() map[string]wire.Control {
	k, total := e.shown(), e.analysis.run.Mistakes()
	controls := map[string]wire.Control{
		"undo": {Disabled: len(e.past) == 0}, "redo": {Disabled: len(e.future) == 0},
		"resample": {}, "reseed": {},
		"zoom": {Label: "Zoom in"}, "log": {Pressed: e.squeeze.Log},
		"reset": {Disabled: k == 0}, "back": {Disabled: k == 0}, "step": {Disabled: e.cursor == total || total == 0},
		"play": {Label: "Play", Disabled: total == 0},
		"seek": {Value: strconv.Itoa(k), Max: total, Text: scene.Count(k) + " of " + scene.Count(total)},
	}
	if e.hasComparator() && e.orbit.pose == flatPose {
		controls["witness"] = wire.Control{Pressed: e.showsWitness}
	}
	if e.zoomed() {
		controls["zoom"] = wire.Control{Label: "Zoom out"}
	}
	if e.playing {
		controls["play"] = wire.Control{Label: "Pause"}
	}
	for _, tool := range tools {
		controls[tool] = wire.Control{Pressed: tool == e.tool && e.orbit.pose == flatPose}
	}
	for name, d := range e.dials() {
		control := d.control()
		if name == e.noticeAt {
			control.Problem = e.notice
		}
		controls[name] = control
	}
	maps.Copy(controls, e.poseControls())
	for name, c := range e.choices() {
		if len(c.options) > 0 {
			controls[name] = wire.Control{Value: c.value, Options: c.options}
		}
	}
	return controls
}

// Still returns the state at the outset as a scene.
func (e *Engine) Still() *scene.Scene {
	if e.spec.InSpace {
		return e.stillInSpace()
	}
	now := e.analysis.at(e.cursor)
	texts, points, squeeze := e.texts(now), e.picture(now), e.squeeze.Panel(e.analysis.trace, now.k)
	points.Title, points.Weight, squeeze.Title, squeeze.Aspect = texts["heading"], 1.4, "The squeeze", 1
	bound := e.boundName()
	if e.analysis.trace.Guarantee != nil {
		bound += " bound"
	}
	s := &scene.Scene{Caption: e.caption(), Panels: []scene.Panel{points, squeeze}, Readout: []scene.Row{
		{Text: "γ = " + texts["gamma"] + ",  R = " + texts["r"] + ",  " + bound + " = " + texts["bound"] +
			",  " + draw.Noun(e.analysis.trainer) + "s = " + texts["mistakes"]},
		{Label: "Verdict", Text: phrase.Sentences(texts["verdict"], texts["reason"])},
	}}
	if note := phrase.Sentences(e.pictureNote(), e.explanation(), texts["caveats"], e.notice); note != "" {
		s.Readout = append(s.Readout, scene.Row{Label: "Note", Text: note})
	}
	return s
}

// stillInSpace sets the turned picture beside the one that is edge on.
func (e *Engine) stillInSpace() *scene.Scene {
	s := &scene.Scene{Caption: e.captionInSpace()}
	poses, size := []string{turnedPose}, scene.Point{X: 560, Y: 400}
	if hasEdge(e.analysis.geometry) {
		poses, size = append(poses, edgePose), scene.Point{X: 350, Y: 340}
	}
	for _, pose := range poses {
		panel := e.solid(orbit{pose: pose, to: e.angleOf(pose)}, size).draw(e.analysis.at(wholeRun), false, noRow)
		panel.Title, panel.Equal = e.headingInSpace(orbit{pose: pose, to: e.angleOf(pose)}), true
		s.Panels = append(s.Panels, panel)
	}
	_, s.Readout = draw.ShortNames(e.state.set.Features())
	if e.lens(e.orbit.to).stretched() {
		s.Readout = append(s.Readout, scene.Row{Label: "Note", Text: draw.StreakAdvice})
	}
	return s
}
