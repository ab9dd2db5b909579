package explorer

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/novikoff/novikoff/widgets/internal/draw"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// A choice is a list to choose from.
type choice struct {
	options []wire.Option
	value   string
	set     func(value string)
}

// projection is the option, for either axis, that shows no single feature.
const projection = "projection"

func (e *Engine) choices() map[string]choice {
	s := e.state.settings
	space := "augmented"
	if s.ThroughOrigin {
		space = "origin"
	}
	return map[string]choice{
		"source": e.sourceChoice(),
		"space":  {[]wire.Option{{Value: "augmented", Label: "augmented: " + sheetName(s.x0())}, {Value: "origin", Label: "through the origin"}}, space, e.setSpace},
		"order":  e.orderChoice(),
		"across": e.axisChoice(0),
		"up":     e.axisChoice(1),
	}
}

func (e *Engine) choose(c wire.Command) error {
	ch := e.choices()[c.Control]
	if !slices.ContainsFunc(ch.options, func(o wire.Option) bool { return o.Value == c.Value }) {
		return fmt.Errorf("no list %q has the option %q", c.Control, c.Value)
	}
	if c.Value != ch.value {
		ch.set(c.Value)
	}
	return nil
}

// sourceChoice lists a set that was changed apart from its source, so that
// choosing the source again brings it back.
func (e *Engine) sourceChoice() choice {
	s := e.state
	c := choice{options: []wire.Option{{Value: givenSource, Label: "Your set"}}, value: s.source, set: e.load}
	for _, p := range presets {
		c.options = append(c.options, wire.Option{Value: p.name, Label: p.label})
	}
	if s.source == plantedSource {
		c.options = append(c.options, wire.Option{Value: plantedSource, Label: "Planted"})
	}
	if s.edited || s.scale != 1 || s.shifted() {
		at := slices.IndexFunc(c.options, func(o wire.Option) bool { return o.Value == s.source })
		c.value = "changed"
		c.options = append(c.options, wire.Option{Value: c.value, Label: c.options[at].Label + " (changed)"})
	}
	return c
}

func (e *Engine) load(source string) {
	next := e.state.loaded(source, e.given.set)
	if p, ok := findPreset(source); ok {
		next = next.loaded(source, p.set())
	} else if source == plantedSource {
		next = next.loaded(source, next.plant.generate())
	} else if next.settings.Rows = e.given.settings.Rows; e.given.settings.Order == explicit {
		next.settings.Order = explicit
	}
	e.replace(next)
	e.camera.forget()
}

func (e *Engine) setSpace(space string) {
	next := e.state
	next.settings.ThroughOrigin = space == "origin"
	e.change(next)
}

func (e *Engine) orderChoice() choice {
	s := e.state.settings
	seed := "(" + strconv.Itoa(s.Seed) + ")"
	c := choice{options: []wire.Option{{Value: asGiven, Label: "as given"}, {Value: reshuffled, Label: reshuffled + seed}, {Value: shuffledOnce, Label: shuffledOnce + seed}}, value: s.Order, set: e.setOrder}
	if 0 <= s.Seed && s.Seed <= math.MaxUint32 {
		c.options = append(c.options, wire.Option{Value: numPy, Label: numPy + seed})
	}
	c.options = append(c.options, wire.Option{Value: randomMistake, Label: randomMistake + seed}, wire.Option{Value: worstOrder, Label: "the worst order"})
	if len(s.Rows) > 0 {
		c.options = append(c.options, wire.Option{Value: explicit, Label: "your list of rows"})
	}
	return c
}

func (e *Engine) setOrder(order string) {
	next := e.state
	next.settings.Order = order
	e.change(next)
}

// reseed draws another random order. From a fixed order it shuffles.
func (e *Engine) reseed(wire.Command) error {
	next := e.state
	if next.settings.seeded() {
		next.settings.Seed = max(next.settings.Seed+1, 0) % (math.MaxUint32 + 1)
	} else {
		next.settings.Order = reshuffled
	}
	e.change(next)
	return nil
}

// axisChoice has options only if there are more features than axes.
func (e *Engine) axisChoice(axis int) choice {
	c, features := &e.camera, e.state.set.Features()
	if len(features) <= 2 {
		return choice{}
	}
	ch := choice{options: []wire.Option{{Value: projection, Label: projection}}, value: projection}
	short, _ := draw.ShortNames(features)
	for j, name := range features {
		if short[j] != name {
			name = short[j] + ": " + name
		}
		ch.options = append(ch.options, wire.Option{Value: strconv.Itoa(j), Label: name})
	}
	if !c.projected {
		ch.value = strconv.Itoa(c.features[axis])
	}
	ch.set = func(value string) {
		feature, err := strconv.Atoi(value)
		if c.projected = err != nil; !c.projected {
			if c.features[1-axis] == feature {
				c.features[1-axis] = c.features[axis]
			}
			c.features[axis] = feature
		}
		c.forget()
	}
	return ch
}

// shiftedFeatures returns the features that have a slider: those on the axes.
func (e *Engine) shiftedFeatures() []int {
	return e.camera.features[:min(e.state.set.Dim(), 2)]
}

// axisNames returns the features on the axes, or nil if a new Explorer would
// show the same without being told.
func (e *Engine) axisNames() []string {
	c, names := e.camera, e.state.set.Features()
	if c.projects(len(names)) || len(names) <= 2 && c.features == [2]int{0, 1} {
		return nil
	}
	return []string{names[c.features[0]], names[c.features[1]]}
}
