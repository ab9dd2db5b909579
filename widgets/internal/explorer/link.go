package explorer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// Limits of what a link holds.
const (
	mostLinkedNumbers = 20_000 // the points' coordinates, or the rows of an order
	mostLinkedNames   = 20_000 // bytes in all
)

// A Look is how a reader has set the Explorer, apart from the points and the
// trainer. The zero Look is how every Explorer opens.
type Look struct {
	Scale              float64   // 0 for none
	Shift              []float64 // the points already have this scale and shift
	Step               int       // 0 for the whole run, or 1 + the updates that are shown
	Pose               string
	Azimuth, Elevation float64
	Zoomed             bool
	Linear             bool // the squeeze's axes
	Witness            bool `json:",omitempty"` // in place of the comparator
}

// link returns the spec of an Explorer that opens as this one is now.
func (e *Engine) link() (*Spec, error) {
	s, c := e.state, e.camera
	spec := &Spec{Points: wire.PointsOf(s.set), Settings: s.settings, Axes: c.features, Projected: c.projected, Look: Look{
		Scale: s.scale, Shift: s.shift, Step: e.cursor + 1, Zoomed: e.zoomed(), Linear: !e.squeeze.Log, Witness: e.showsWitness,
		Pose: e.orbit.pose, Azimuth: e.orbit.to.azimuth, Elevation: e.orbit.to.elevation,
	}}
	if err := spec.checkSize(); err != nil {
		return nil, fmt.Errorf("%w; use Copy as Go", err)
	}
	return spec, nil
}

func (s Spec) checkSize() error {
	p := s.Points
	if n := max(len(p.X), len(s.Settings.Rows)); n > mostLinkedNumbers {
		return fmt.Errorf("these are %s, and a link holds %s", phrase.Count(n, "number"), phrase.Whole(mostLinkedNumbers))
	}
	if len(strings.Join(p.Features, " ")+p.Positive+p.Negative) > mostLinkedNames {
		return errors.New("the names are too long for a link")
	}
	return nil
}

// Open is [New] for a spec from outside, such as a link's, which may hold anything.
func Open(spec Spec) (e *Engine, err error) {
	spec.Hidden, spec.InSpace = nil, false
	err = wire.Attempt(func() error {
		if err := spec.checkSize(); err != nil {
			return err
		}
		if !spec.sound() {
			return errors.New("its points or settings are damaged")
		}
		e, err = New(spec)
		return err
	})
	return e, err
}

// sound checks what the library does not. That panics at a bad trainer or a bad name.
func (s Spec) sound() bool {
	dim, t, look := len(s.Points.Features), s.Settings, s.Look
	isAxis := func(j int) bool { return 0 <= j && j < max(dim, 2) }
	orders := []string{asGiven, reshuffled, shuffledOnce, numPy, randomMistake, explicit, worstOrder}
	return !slices.Contains([]bool{
		dim > 0 && len(s.Points.X) == dim*len(s.Points.Y),
		isAxis(s.Axes[0]) && isAxis(s.Axes[1]),
		slices.Contains(orders, t.Order) && t.Rate > 0 && t.MaxEpochs > 0,
		look.Scale == 0 || look.Scale > 0 && len(look.Shift) == dim,
		dense.Finite(dense.MaxAbs(look.Shift) + look.Scale + look.Azimuth),
		math.Abs(look.Elevation) <= math.Pi/2,
	}, false)
}

// adopt gives a new engine the spec's look, as far as the points allow it.
func (e *Engine) adopt(look Look) {
	if look.Scale > 0 {
		e.state.scale, e.state.shift = look.Scale, look.Shift
		e.state = e.state.showing(e.state.set)
		e.state.edited = e.state.base != e.state.set
	}
	if look.Step > 0 {
		e.cursor = min(look.Step-1, e.analysis.run.Mistakes())
	}
	e.squeeze.Log, e.showsWitness = !look.Linear, look.Witness
	if look.Pose != "" && look.Zoomed != e.camera.zoomed {
		_ = e.toggleZoom(wire.Command{})
	}
	if look.Pose == flatPose || e.pickPose(wire.Command{Control: look.Pose}) != nil {
		return
	}
	if e.orbit.left = 0; look.Pose == turnedPose {
		e.orbit.to.azimuth, e.orbit.to.elevation = look.Azimuth, look.Elevation
	}
	if e.orbit.to.closeUp = 0; look.Zoomed {
		e.orbit.to.closeUp = 1
	}
}
