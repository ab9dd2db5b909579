package perceptron

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	planeFormat  = "novikoff-plane"
	planeVersion = 1
)

// planeHeader is the part of a saved plane that every version keeps.
type planeHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// WriteJSON saves the plane on one line, with all its digits, for [ReadPlane] to load:
//
//	{"format":"novikoff-plane","version":1,"w":[-0.5,-0.8],"b":2}
func (p Plane) WriteJSON(w io.Writer) error {
	if len(p.W) == 0 || !p.isFinite() {
		return fmt.Errorf("perceptron: cannot save the plane %v; give at least one weight, and finite numbers", p)
	}
	err := json.NewEncoder(w).Encode(struct {
		planeHeader
		W []float64 `json:"w"`
		B float64   `json:"b"`
	}{planeHeader{planeFormat, planeVersion}, p.W, p.B})
	if err != nil {
		return fmt.Errorf("perceptron: saving a plane: %w", err)
	}
	return nil
}

// ReadPlane loads a plane that [Plane.WriteJSON] saved.
func ReadPlane(r io.Reader) (Plane, error) {
	text, err := io.ReadAll(r)
	var plane Plane
	if err == nil {
		plane, err = parsePlane(text)
	}
	if err != nil {
		return Plane{}, fmt.Errorf("perceptron: loading a plane: %w", err)
	}
	return plane, nil
}

func parsePlane(text []byte) (Plane, error) {
	const fix = "give a file that Plane.WriteJSON wrote"
	var header planeHeader
	switch err := json.Unmarshal(text, &header); {
	case err != nil:
		return Plane{}, fmt.Errorf("%w; %s", err, fix)
	case header.Format != planeFormat:
		return Plane{}, fmt.Errorf(`"format" is %q, not %q; %s`, header.Format, planeFormat, fix)
	case header.Version > planeVersion:
		return Plane{}, fmt.Errorf("it has version %d, and this Novikoff reads up to %d; update Novikoff", header.Version, planeVersion)
	case header.Version < 1:
		return Plane{}, errors.New(`it has no "version"; ` + fix)
	}

	// Pointers tell a missing number, or a null, from a zero.
	var body struct {
		W []*float64 `json:"w"`
		B *float64   `json:"b"`
	}
	if err := json.Unmarshal(text, &body); err != nil {
		return Plane{}, fmt.Errorf("%w; %s", err, fix)
	}
	if len(body.W) == 0 || slices.Contains(body.W, nil) || body.B == nil {
		return Plane{}, errors.New(`"w" must be a list of numbers and "b" a number; ` + fix)
	}
	return Plane{W: mapped(body.W, func(w *float64) float64 { return *w }), B: *body.B}, nil
}
