// Package explorer is the engine of the Explorer, and of Space, which is an
// Explorer with few controls: its state, the commands that change it, and the
// view that shows it. The wasm folder holds the program that runs it in a page.
package explorer

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// handlers is a function, not a variable, so that a cell with no Explorer does not link the engine.
func handlers() map[string]func(*Engine, wire.Command) error {
	return map[string]func(*Engine, wire.Command) error{
		"resize":   (*Engine).resize,
		"press":    (*Engine).press,
		"grab":     (*Engine).grab,
		"pose":     (*Engine).pickPose,
		"frame":    (*Engine).frame,
		"drag":     (*Engine).drag,
		"scroll":   (*Engine).scroll,
		"release":  func(*Engine, wire.Command) error { return nil },
		"key":      (*Engine).key,
		"slide":    (*Engine).slide,
		"enter":    (*Engine).enter,
		"choose":   (*Engine).choose,
		"tool":     (*Engine).pickTool,
		"resample": (*Engine).resample,
		"reseed":   (*Engine).reseed,
		"zoom":     (*Engine).toggleZoom,
		"log":      (*Engine).toggleLog,
		"witness":  (*Engine).toggleWitness,
		"reset":    (*Engine).reset,
		"back":     (*Engine).back,
		"step":     (*Engine).step,
		"seek":     (*Engine).seek,
		"play":     (*Engine).play,
		"tick":     (*Engine).tick,
		"undo":     (*Engine).undo,
		"redo":     (*Engine).redo,
	}
}

// An Engine is one Explorer.
type Engine struct {
	spec  Spec
	given state // as the spec describes it

	state        state
	past, future history
	recorded     bool              // whether past holds the state from before this gesture
	analysis     *analysis         // of state; nil from a change until the command ends
	latest       *analysis         // the same, but it outlasts a change
	was          map[string]string // the read-out before the last change

	camera       camera
	orbit        orbit
	placeOf      func(row int) scene.Point // in the picture that was last drawn
	squeeze      wire.Squeeze
	tool         string
	selected     int   // a row, or noRow
	grip         *grip // during a drag
	cursor       int   // how many mistakes are shown, or wholeRun
	playing      bool
	showsWitness bool   // in place of the comparator
	notice       string // for the reader, on the last command
	noticeAt     string // the dial that the notice is about, if any
}

// New returns the engine that a spec describes.
func New(spec Spec) (*Engine, error) {
	set, err := spec.Points.Set()
	if err != nil {
		return nil, err
	}
	e := &Engine{spec: spec, tool: moveTool, selected: noRow, cursor: wholeRun}
	e.given = state{}.loaded(givenSource, set)
	e.given.settings = spec.Settings
	e.state = e.given
	size := scene.Point{X: 440, Y: 420} // suits the still picture
	e.camera = camera{size: size, room: size, features: spec.Axes, projected: spec.Projected, stretch: 1}
	e.squeeze, e.orbit = wire.NewSqueeze(), orbit{pose: flatPose, to: fromAbove}
	e.settle(false)
	if e.adopt(spec.Look); spec.InSpace {
		e.orbit = orbit{pose: turnedPose, to: e.angleOf(turnedPose)}
	}
	return e, nil
}

// Do carries out a command and returns what to show. A command that cannot be
// carried out changes nothing, and the view's notice says why.
func (e *Engine) Do(c wire.Command) wire.View {
	switch c.Name {
	case "hover":
		return wire.View{Hover: e.hover(c)}
	case "copy":
		return wire.View{Code: e.cell()}
	case "link":
		spec, err := e.link()
		if err != nil {
			return wire.View{Problem: wire.Sentence(err)}
		}
		return wire.View{Link: spec}
	}
	before := *e
	var view wire.View
	if err := wire.Attempt(func() (err error) { view, err = e.try(c); return err }); err != nil {
		*e = before
		e.notice, e.noticeAt = wire.Sentence(err), dialOf(c)
		e.settle(c.Held)
		return e.view(c.Held)
	}
	return view
}

// dialOf returns the dial that a command sets, if it sets one.
func dialOf(c wire.Command) string {
	if c.Name == "enter" || c.Name == "slide" {
		return c.Control
	}
	return ""
}

func (e *Engine) try(c wire.Command) (wire.View, error) {
	handle, ok := handlers()[c.Name]
	if !ok {
		return wire.View{}, fmt.Errorf("there is no command %q", c.Name)
	}
	// These may come in the middle of a gesture.
	unasked := c.Name == "resize" || c.Name == "tick" || c.Name == "frame"
	if !unasked && c.Name != "release" {
		e.notice, e.noticeAt = "", dialOf(c)
	}
	pose := e.orbit.pose
	if err := handle(e, c); err != nil {
		return wire.View{}, err
	}
	if c.Name == "frame" && e.orbit.left > 0 || c.Name == "drag" && pose == turnedPose {
		view, _ := e.glimpse(e.analysis.at(e.cursor))
		return view, nil
	}
	if !unasked {
		e.settle(c.Held)
	}
	view := e.view(c.Held || e.recorded)
	if e.selected != noRow && (e.grip != nil && !e.grip.turns || c.Name == "key") {
		view.Hover = e.coordinates()
	}
	return view, nil
}

// settle brings what is derived from the state up to date.
func (e *Engine) settle(held bool) {
	if !held {
		e.recorded, e.grip = false, nil
	}
	if e.state.settings.Order == randomMistake && e.state.set.Len() > mostRandomMistakePoints {
		e.state.settings.Order = reshuffled
		e.notice = "RandomMistake is too slow here on more than " + scene.Count(mostRandomMistakePoints) +
			" points, so the order is Reshuffled."
	}
	if e.analysis == nil || (e.analysis.hurried || e.analysis.kept) && !held {
		e.analysis = analyze(e.state, e.latest, held, e.grip != nil)
		e.latest = e.analysis
	}
	if e.grip == nil {
		e.camera.follow(e.analysis.geometry)
		e.camera.fillRoom()
	} else {
		e.camera.giveWay(e.analysis.geometry, e.grip.perPixel)
	}
	e.analysis.cloud.KeepOutliers(e.camera.view)
	e.keepPose()
}

// change makes next the state, in a way that can be undone.
func (e *Engine) change(next state) {
	if !e.recorded {
		e.past, e.future, e.recorded = e.past.pushed(e.state), nil, true
		e.was = e.totals()
	}
	e.restore(next)
}

// replace is change for a state with other points.
func (e *Engine) replace(next state) {
	e.selected = noRow
	e.change(next)
}

func (e *Engine) restore(s state) {
	if dim := s.set.Dim(); dim != e.state.set.Dim() {
		if e.camera.features, e.camera.projected = [2]int{0, 1}, true; dim == len(e.spec.Points.Features) {
			e.camera.features, e.camera.projected = e.spec.Axes, e.spec.Projected
		}
	}
	if e.selected >= s.set.Len() {
		e.selected = noRow
	}
	e.state, e.analysis, e.cursor, e.playing = s, nil, wholeRun, false
}

func (e *Engine) undo(wire.Command) error { return e.travel(&e.past, &e.future) }

func (e *Engine) redo(wire.Command) error { return e.travel(&e.future, &e.past) }

func (e *Engine) travel(from, to *history) error {
	if last := len(*from) - 1; last >= 0 && !e.hides("undo") {
		*to, e.was = to.pushed(e.state), e.totals()
		if (*from)[last].set.Len() != e.state.set.Len() {
			e.selected = noRow
		}
		e.restore((*from)[last])
		*from = (*from)[:last]
	}
	return nil
}

func (e *Engine) hides(control string) bool { return slices.Contains(e.spec.Hidden, control) }
