// Package wire is what passes between a page and the engine behind it, and what
// the engines of the Explorer, the Adversary and the Retina share.
//
// An engine is plain Go. A cell runs it to draw the still picture, and the page
// runs it as WebAssembly, where JavaScript only sends a [Command] and places the
// [View] that comes back.
package wire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// An Engine is the state of one figure.
type Engine interface {
	// Do carries out a command and returns what to show. A command that cannot be
	// carried out changes nothing, and the view says why.
	Do(Command) View
}

// A Command is one thing that the reader did.
//
// Every engine takes "resize", "hover", "key", "tick", and the pointer's "press",
// "grab", "drag" and "release". A finger that sets off sideways, or after a pause,
// sends "grab" in place of "press": it may take hold of something, but must not
// count as a click. One that scrolls the page sends "scroll".
type Command struct {
	Name    string
	Control string  // which control or picture, for the commands that several send
	Value   string  // its new value, a key's name, or the kind of pointer
	X, Y    float64 // a place or a size, in pixels
	Shift   bool    // whether that key is down
	// Held is set while a gesture goes on. A gesture is one step of Undo, and
	// trains on a smaller budget.
	Held bool
}

// Place returns the command's pixel.
func (c Command) Place() scene.Point { return scene.Point{X: c.X, Y: c.Y} }

// Size returns the size that a "resize" reports, within what can be drawn.
func (c Command) Size() scene.Point {
	return scene.Point{X: min(max(c.X, 120), 4000), Y: min(max(c.Y, 120), 4000)}
}

// Reach returns how many pixels from a point the command's pointer may land.
func (c Command) Reach() float64 {
	if c.Value == "touch" {
		return 24
	}
	return 12
}

// Arrow returns the direction of an arrow key, in pixels.
func (c Command) Arrow() (direction scene.Point, ok bool) {
	at := slices.Index([]string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"}, c.Value)
	return [...]scene.Point{{}, {X: -1}, {X: 1}, {Y: -1}, {Y: 1}}[at+1], at >= 0
}

// A View is what the page shows after a command. Its maps are by element id, and
// an element that is left out stays as it is.
type View struct {
	Pictures map[string]string // SVG
	Legends  map[string][]Key  // one for each picture
	Texts    map[string]string // plain text
	Exact    map[string]string // the numbers among Texts, to the last digit
	// Controls is by data-control. If it has any, those that it lacks are hidden,
	// and Moods replaces the words by which the style sheet knows the figure's state.
	Controls map[string]Control
	Moods    []string
	Holding  bool // whether the pointer holds something
	// Delay is the milliseconds until the page should send "tick", or 0 for never.
	Delay int
	// Moving asks for a "frame" at the next repaint, with the milliseconds gone by as X.
	Moving bool
	Hover  Hover
	Code   string // the answer to "copy"
	// Link is the answer to "link": a spec that opens as the figure is now. Or else Problem says why there is none.
	Link    any
	Problem string
}

// A Key is one entry of a legend.
type Key struct{ Swatch, Name string }

// A Control is the state of a button, a list, or a slider with its field.
type Control struct {
	Label    string // replaces the control's own, if set
	Value    string // the option chosen, or the slider's stop
	Text     string // the slider's value, in words
	Problem  string // why the value that was just given is not the one taken
	Max      int    // the slider's last stop
	Options  []Option
	Pressed  bool
	Disabled bool
}

// An Option is one entry of a list.
type Option struct{ Value, Label string }

// A Hover is what the pointer finds: a tooltip at a pixel, and a CSS cursor.
type Hover struct {
	Text, Cursor string
	X, Y         float64
}

// Attempt runs a command's work. The library reports a bad argument by a panic,
// which would end the wasm for good; here it becomes an error.
func Attempt(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return work()
}

// Sentence words an error for the reader. It adds no capital to a symbol such as γ or n.
func Sentence(err error) string {
	message := err.Error()
	if 'a' <= message[0] && message[0] <= 'z' && !strings.HasPrefix(message, "n ") {
		message = strings.ToUpper(message[:1]) + message[1:]
	}
	return strings.TrimSuffix(message, ".") + "."
}

// Pace says how a playback goes on after k updates: how many the next tick makes,
// and the milliseconds until then. It gathers speed, so that any run ends within a minute.
func Pace(k int) (updates, delay int) { return max(k/40, 1), max(700*8/(8+k), 50) }
