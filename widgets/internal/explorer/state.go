package explorer

import (
	"slices"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
)

// A state is all that Undo restores. It is a value: no method changes its slices.
type state struct {
	source   string    // a preset's name, or plantedSource
	plant    plant     // how the set was planted, if it was
	edited   bool      // by hand, so that no recipe makes base
	base     *data.Set // before the scale and the shift
	scale    float64
	shift    []float64
	set      *data.Set // what is measured and drawn
	touched  []int     // the rows that the reader added or changed, which thinning must keep
	mold     *mold     // what the γ and R sliders made set from, so that sliding back restores it
	settings settings
}

// loaded returns the state with other points, neither scaled nor shifted.
func (s state) loaded(source string, set *data.Set) state {
	s.source, s.edited, s.base, s.set = source, false, set, set
	s.scale, s.shift, s.touched, s.mold = 1, make([]float64, set.Dim()), nil, nil
	s.settings = s.settings.withRows(nil)
	return s
}

func (s state) shifted() bool { return slices.ContainsFunc(s.shift, isNotZero) }

// asPlanted reports whether the points are still those of the plant.
func (s state) asPlanted() bool {
	return s.source == plantedSource && !s.edited && s.scale == 1 && !s.shifted() && s.plant.space == s.settings.space()
}

// showing returns the state with its points moved to those of set, under the same scale and shift.
func (s state) showing(set *data.Set) state {
	s.set, s.base, s.edited = set, set, true
	if s.scale == 1 && !s.shifted() {
		return s
	}
	x, y := set.Slices()
	for _, point := range x {
		for j := range point {
			point[j] = (point[j] - s.shift[j]) / s.scale
		}
	}
	if base, err := namedLike(set, x, y); err == nil {
		s.base = base
	} else { // No base gives these points, so the set becomes its own.
		s.scale, s.shift = 1, make([]float64, set.Dim())
	}
	return s
}

// namedLike returns a set of the points, with the names of another set.
func namedLike(other *data.Set, x [][]float64, y []float64) (*data.Set, error) {
	set, err := data.New(x, y)
	if err != nil {
		return nil, err
	}
	return set.WithFeatures(other.Features()...).WithClasses(other.Classes()), nil
}

// transformed returns the state with base scaled about the origin, then shifted.
func (s state) transformed(scale float64, shift []float64) state {
	s.scale, s.shift, s.mold = scale, shift, nil
	s.set = s.base.Scaled(scale).Shifted(shift...)
	return s
}

// An edit changes copies of a set's points and labels. at is the place in question.
type edit func(x [][]float64, y []float64, at []float64) ([][]float64, []float64)

// edit applies a change to the set, and the same change to base. The set is not
// recomputed from base, which would blur the round numbers that a drag gives.
func (s state) edit(at []float64, change edit) state {
	apply := func(set *data.Set, at []float64) *data.Set {
		x, y := set.Slices()
		x, y = change(x, y, at)
		return data.Must(namedLike(set, x, y))
	}
	s.set, s.edited, s.mold = apply(s.set, at), true, nil
	if s.scale == 1 && !s.shifted() {
		s.base = s.set
		return s
	}
	before := make([]float64, len(at))
	for j, v := range at {
		before[j] = (v - s.shift[j]) / s.scale
	}
	if !dense.Finite(dense.MaxAbs(before)) { // No base gives this point, so the set becomes its own.
		s.base, s.scale, s.shift = s.set, 1, make([]float64, len(at))
		return s
	}
	s.base = apply(s.base, before)
	return s
}

func (s state) touching(row int) state {
	if !slices.Contains(s.touched, row) {
		s.touched = append(slices.Clip(s.touched), row)
	}
	return s
}

func (s state) withPointAt(row int, at []float64) state {
	return s.touching(row).edit(at, func(x [][]float64, y, at []float64) ([][]float64, []float64) {
		x[row] = at
		return x, y
	})
}

func (s state) withNewPoint(at []float64, label float64) state {
	if len(s.settings.Rows) > 0 {
		s.settings = s.settings.withRows(slices.Concat(s.settings.Rows, []int{s.set.Len()}))
	}
	return s.touching(s.set.Len()).edit(at, func(x [][]float64, y, at []float64) ([][]float64, []float64) {
		return append(x, at), append(y, label)
	})
}

func (s state) withoutPoint(row int) state {
	s.settings, s.touched = s.settings.withRows(renumbered(s.settings.Rows, row)), renumbered(s.touched, row)
	return s.edit(nil, func(x [][]float64, y, _ []float64) ([][]float64, []float64) {
		return slices.Delete(x, row, row+1), slices.Delete(y, row, row+1)
	})
}

// renumbered keeps a list of rows on the same points when one is deleted.
func renumbered(rows []int, deleted int) (kept []int) {
	for _, row := range rows {
		switch {
		case row < deleted:
			kept = append(kept, row)
		case row > deleted:
			kept = append(kept, row-1)
		}
	}
	return kept
}

func (s state) withOtherLabel(row int) state {
	return s.touching(row).edit(nil, func(x [][]float64, y, _ []float64) ([][]float64, []float64) {
		y[row] = -y[row]
		return x, y
	})
}

// A history is a stack of states that forgets the oldest when it grows large.
type history []state

// Limits of a history: states, and the numbers in their sets.
const (
	mostStates  = 200
	mostNumbers = 4 << 20
)

func (h history) pushed(s state) history {
	numbers, first := 0, len(h)
	for first > 0 && len(h)-first < mostStates-1 && numbers < mostNumbers {
		first--
		numbers += h[first].set.Len() * (h[first].set.Dim() + 1)
	}
	return slices.Concat(h[first:], history{s})
}
