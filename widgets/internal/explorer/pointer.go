package explorer

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// The tools: what a press on the picture does.
const (
	moveTool     = "move"
	positiveTool = "positive"
	negativeTool = "negative"
	relabelTool  = "relabel"
	deleteTool   = "delete"
)

var tools = []string{moveTool, positiveTool, negativeTool, relabelTool, deleteTool}

const noRow = -1

// A grip is the pointer's hold on a point, in pixels.
type grip struct {
	from   scene.Point // where the pointer went down
	offset scene.Point // from the pointer to the point
	moved  bool
	start  []float64 // the point, when the pointer went down
	turns  bool      // it holds no point, but the whole space, which was seen from angle
	angle  angle
	// The picture's scale when the pointer went down. Were the pointer read by a
	// scale that gives way to it, the point would run off.
	mapping  svg.Mapping
	perPixel float64
}

func (e *Engine) hold(pointer, point scene.Point) {
	offset := scene.Point{X: point.X - pointer.X, Y: point.Y - pointer.Y}
	e.grip = &grip{from: pointer, offset: offset, mapping: e.camera.mapping, perPixel: e.camera.perPixel}
	e.grip.start, _ = e.state.set.At(e.selected)
}

func (e *Engine) pickTool(c wire.Command) error {
	if !slices.Contains(tools, c.Control) {
		return fmt.Errorf("there is no tool %q", c.Control)
	}
	if e.tool = c.Control; e.orbit.pose != flatPose { // Points are edited in the flat picture.
		return e.pickPose(wire.Command{Control: flatPose})
	}
	return nil
}

// grab takes hold of the space, or of a point to move, and changes nothing yet.
func (e *Engine) grab(c wire.Command) error {
	switch {
	case e.orbit.pose != flatPose:
		e.grip = &grip{from: c.Place(), perPixel: e.camera.perPixel, turns: true, angle: e.orbit.now()}
	case e.orbit.inSpace() || e.hides("edit") || e.tool == relabelTool || e.tool == deleteTool:
	default:
		if e.selected = e.rowNear(c.Place(), c.Reach()); e.selected != noRow {
			e.hold(c.Place(), e.pixel(e.selected))
		}
	}
	return nil
}

// drags reports whether a drag would move a point.
func (e *Engine) drags() bool {
	return e.orbit.pose == flatPose && e.tool == moveTool && !e.hides("edit")
}

// scroll tells a finger that scrolled the page from a point how to move that point.
func (e *Engine) scroll(c wire.Command) error {
	if e.drags() && e.rowNear(c.Place(), c.Reach()) != noRow {
		e.notice = "A swipe scrolls the page. To move a point up or down, hold it for a moment first."
	}
	return nil
}

func (e *Engine) press(c wire.Command) error {
	if e.orbit.inSpace() || e.hides("edit") {
		return e.grab(c)
	}
	pointer, reach := c.Place(), c.Reach()
	adding := e.tool == positiveTool || e.tool == negativeTool
	if adding {
		reach = 4
	}
	e.selected = e.rowNear(pointer, reach)
	switch place := e.camera.mapping.Data(c.X, c.Y); {
	case e.selected == noRow && adding && e.camera.window().Contains(place):
		e.add(place, e.tool)
		e.hold(pointer, pointer)
	case e.selected == noRow:
	case e.tool == relabelTool:
		e.change(e.state.withOtherLabel(e.selected))
	case e.tool == deleteTool:
		return e.deleteSelected()
	default:
		e.hold(pointer, e.pixel(e.selected))
	}
	return nil
}

func (e *Engine) drag(c wire.Command) error {
	// A click that trembles only selects.
	if e.grip == nil || !e.grip.moved && math.Hypot(c.X-e.grip.from.X, c.Y-e.grip.from.Y) < 3 {
		return nil
	}
	if e.grip.moved = true; e.grip.turns {
		e.turn(e.grip.angle, scene.Point{X: c.X - e.grip.from.X, Y: c.Y - e.grip.from.Y})
		return nil
	}
	e.moveSelected(e.grip.start, e.grip.mapping.Data(c.X+e.grip.offset.X, c.Y+e.grip.offset.Y))
	return nil
}

// moveSelected moves the selected point, which began the gesture at start.
func (e *Engine) moveSelected(start []float64, place scene.Point) {
	now, _ := e.state.set.At(e.selected)
	if to := e.camera.moved(start, place); !slices.Equal(now, to) {
		e.change(e.state.withPointAt(e.selected, to))
	}
}

// add puts a point at a place. Features out of sight get their means.
func (e *Engine) add(place scene.Point, tool string) {
	x, label := make([]float64, e.state.set.Dim()), 1.0
	if len(x) > 2 {
		x = e.camera.view.Unproject(place)
	}
	if tool == negativeTool {
		label = -1
	}
	e.change(e.state.withNewPoint(e.camera.placed(x, place), label))
	e.selected = e.state.set.Len() - 1
}

func (e *Engine) deleteSelected() error {
	if e.state.set.Len() == 1 {
		return errors.New("a set needs at least one point; add another before you delete this one")
	}
	e.replace(e.state.withoutPoint(e.selected))
	return nil
}

// pixel returns where a row is drawn.
func (e *Engine) pixel(row int) (p scene.Point) {
	p.X, p.Y = e.camera.mapping.Pixel(e.placeOf(row))
	return p
}

// rowNear returns the drawn row nearest to a pixel, if one is within reach. Of rows at one
// place it takes one of the rarer class there, so that a second click undoes a relabelling.
func (e *Engine) rowNear(p scene.Point, reach float64) int {
	nearest := noRow
	for _, row := range e.analysis.cloud.Shown {
		at := e.pixel(row)
		if distance := math.Hypot(at.X-p.X, at.Y-p.Y); distance < reach {
			nearest, reach = row, distance
		}
	}
	if nearest == noRow {
		return noRow
	}
	labels, place := e.analysis.cloud.Points.Y, e.pixel(nearest)
	here := slices.DeleteFunc(slices.Clone(e.analysis.cloud.Shown), func(row int) bool { return e.pixel(row) != place })
	others := slices.DeleteFunc(slices.Clone(here), func(row int) bool { return labels[row] == labels[nearest] })
	if len(others) > 0 && 2*len(others) < len(here) {
		return others[0]
	}
	return nearest
}

// key does from the keyboard what the pointer does.
func (e *Engine) key(c wire.Command) error {
	direction, isArrow := c.Arrow()
	pixels := 5.0
	if c.Shift {
		pixels *= 5
	}
	switch {
	case isArrow && e.orbit.pose != flatPose:
		e.turn(e.orbit.now(), scene.Point{X: 2 * pixels * direction.X, Y: 2 * pixels * direction.Y})
	case c.Value == "n" || isArrow && e.selected == noRow:
		e.selectNext(1)
	case c.Value == "p":
		e.selectNext(-1)
	case c.Value == "Escape":
		e.selected = noRow
	case e.hides("edit") || e.orbit.inSpace():
	case c.Value == "+":
		e.add(e.camera.center, positiveTool)
	case c.Value == "-":
		e.add(e.camera.center, negativeTool)
	case e.selected == noRow:
		return errors.New("choose a point first: press N, or click one")
	case isArrow:
		at := e.pixel(e.selected)
		start, _ := e.state.set.At(e.selected)
		e.moveSelected(start, e.camera.mapping.Data(at.X+direction.X*pixels, at.Y+direction.Y*pixels))
	case c.Value == "l":
		e.change(e.state.withOtherLabel(e.selected))
	case c.Value == "Delete" || c.Value == "Backspace":
		return e.deleteSelected()
	}
	return nil
}

func (e *Engine) selectNext(by int) {
	shown := e.analysis.cloud.Shown
	at := slices.Index(shown, e.selected)
	if at < 0 && by < 0 {
		at = 0
	}
	e.selected = shown[(at+by+len(shown))%len(shown)]
}

// hover returns the tooltip for a pixel of either picture.
func (e *Engine) hover(c wire.Command) wire.Hover {
	if c.Control == "squeeze" {
		return e.squeeze.Hover(c)
	}
	row := e.rowNear(c.Place(), c.Reach())
	h := wire.Hover{}
	if row != noRow {
		at := e.pixel(row)
		h = wire.Hover{Text: e.describeRow(row), X: at.X, Y: at.Y}
	}
	switch {
	case e.orbit.pose != flatPose:
		h.Cursor = "grab"
	case e.hides("edit"):
	case e.tool == positiveTool || e.tool == negativeTool:
		h.Cursor = "crosshair"
	case row != noRow && e.tool == moveTool:
		h.Cursor = "grab"
	case row != noRow:
		h.Cursor = "pointer"
	}
	return h
}

// coordinates returns a small tooltip for the selected point, as it is moved.
func (e *Engine) coordinates() wire.Hover {
	x, _ := e.state.set.At(e.selected)
	at := e.pixel(e.selected)
	return wire.Hover{Text: scene.Vector(x, 6), X: at.X, Y: at.Y}
}
