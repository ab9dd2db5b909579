package analyze

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/perceptron"
)

type analysisJSON struct {
	Rows     int         `json:"rows"`
	Features []string    `json:"features"`
	Label    string      `json:"label"`
	Classes  classCounts `json:"classes"`
	Notes    []string    `json:"notes"`
	Pairs    []pairJSON  `json:"pairs"`
}

type pairJSON struct {
	Positive      string       `json:"positive"`
	Negative      string       `json:"negative"`
	Augmented     geometryJSON `json:"augmented"`
	ThroughOrigin geometryJSON `json:"through_origin"`
	Band          bandJSON     `json:"band"`
	Run           runJSON      `json:"run"`
	Test          *Test        `json:"test,omitempty"`
	Hinge         *hingeJSON   `json:"hinge,omitempty"`
}

// A hingeJSON is the hinge bound for so many epochs, with its comparator.
type hingeJSON struct {
	Bound  float64   `json:"bound"`
	Epochs int       `json:"epochs"`
	W      []float64 `json:"w"`
	B      float64   `json:"b"`
}

type geometryJSON struct {
	Verdict string   `json:"verdict"`
	R       *float64 `json:"r"`
	Gamma   *float64 `json:"gamma"`
	Bound   *float64 `json:"bound"`
	Lost    bool     `json:"lost_in_rounding,omitempty"`
}

type bandJSON struct {
	Verdict   string   `json:"verdict"`
	HalfWidth *float64 `json:"half_width"`
	Lost      bool     `json:"lost_in_rounding,omitempty"`
}

type runJSON struct {
	Stop     string    `json:"stop"`
	Mistakes int       `json:"mistakes"`
	Epochs   int       `json:"epochs"`
	W        []float64 `json:"w"`
	B        float64   `json:"b"`
}

// WriteJSON writes every number in full, and null for one that does not exist.
func (a *Analysis) WriteJSON(w io.Writer) error {
	out := analysisJSON{a.Table.Len(), a.Table.Features(), a.Table.Label(), classCounts{a.Table}, a.Notes(), nil}
	for _, p := range a.Pairs {
		last := p.Run.Last()
		out.Pairs = append(out.Pairs, pairJSON{
			p.Positive, p.Negative, geometryOf(p.Augmented), geometryOf(p.ThroughOrigin),
			bandJSON{p.Band.Verdict().String(), ifKnown(p.hasWidestBand(), p.Band.HalfWidth()), p.Band.LostInRounding()},
			runJSON{p.Run.Stop().String(), p.Run.Mistakes(), p.Run.Epochs(), last.W, last.B}, p.Test, hingeOf(p),
		})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func geometryOf(g *perceptron.Geometry) geometryJSON {
	known := g.Verdict() == perceptron.Separable && !g.LostInRounding()
	return geometryJSON{g.Verdict().String(), ifFinite(g.R()), ifKnown(known, g.Gamma()), ifKnown(known, g.Bound()), g.LostInRounding()}
}

func hingeOf(p *Pair) *hingeJSON {
	if p.Guarantee == nil {
		return nil
	}
	u := p.Guarantee.Comparator()
	return &hingeJSON{p.Guarantee.Bound(), p.Run.Trainer().MaxEpochs, u.W, u.B}
}

func ifKnown(known bool, v float64) *float64 {
	if !known {
		return nil
	}
	return ifFinite(v)
}

func ifFinite(v float64) *float64 {
	if !dense.Finite(v) {
		return nil
	}
	return &v
}

// classCounts is an object whose keys keep the order in which the file has the classes.
type classCounts struct{ table *data.Table }

func (c classCounts) MarshalJSON() ([]byte, error) {
	members := c.table.Classes()
	for i, count := range c.table.Counts() {
		key, _ := json.Marshal(members[i]) // a string always marshals
		members[i] = fmt.Sprintf("%s:%d", key, count)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}
