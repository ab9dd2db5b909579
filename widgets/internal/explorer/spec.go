package explorer

import (
	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// Controls lists what an instructor can hide. The page's elements name their
// control in a data-hide attribute.
var Controls = []string{
	"presets", "edit", "undo", "copy", "view", "turn", "legend", "reset", "back", "play", "step", "scrub",
	"gamma", "R", "n", "sample", "scale", "shift", "space", "order", "rate", "epochs", "witness",
}

// SpaceControls is Controls for the figure Space.
var SpaceControls = []string{"view", "turn", "legend", "reset", "back", "play", "step", "scrub"}

// A Spec is how an Explorer begins. It goes from the cell to the page as JSON.
//
// A link stores it too, so its fields and theirs keep their names and meanings.
// A new field's zero value must give what older links showed.
type Spec struct {
	Points   wire.Points
	Settings settings

	Look      Look
	Axes      [2]int   // the features across and up
	Projected bool     // with more than two features, show a projection instead
	Hidden    []string // of Controls
	InSpace   bool     // makes it the figure Space, which opens in three dimensions and has no squeeze
}

// NewSpec returns the spec with every control. It panics, as Train would, if the
// trainer does not suit the set.
func NewSpec(set *data.Set, trainer perceptron.Trainer) Spec {
	return Spec{Points: wire.PointsOf(set), Settings: settingsOf(trainer, set), Axes: [2]int{0, 1}, Projected: true}
}
