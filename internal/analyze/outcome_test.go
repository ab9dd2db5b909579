package analyze

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/corpus"
	"github.com/novikoff/novikoff/perceptron"
)

func csvOf(set *data.Set) string {
	file := strings.Join(set.Features(), ",") + ",label\n"
	for x, y := range set.All() {
		for _, v := range x {
			file += fmt.Sprint(v, ",")
		}
		file += fmt.Sprintln(y)
	}
	return file
}

// hingeKeys is written out here, so that renaming a key in the product fails the test.
type hingeKeys struct {
	Bound  float64   `json:"bound"`
	Epochs int       `json:"epochs"`
	W      []float64 `json:"w"`
	B      float64   `json:"b"`
}

func hingeInJSON(t *testing.T, set *data.Set, trainer perceptron.Trainer) *hingeKeys {
	t.Helper()
	a, err := File(t.Context(), "-", strings.NewReader(csvOf(set)), Input{}, Settings{Trainer: trainer})
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	if err := a.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Pairs []struct {
			Hinge *hingeKeys `json:"hinge"`
		} `json:"pairs"`
	}
	if err := json.Unmarshal(text.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	return got.Pairs[0].Hinge
}

// provenBy returns the textbook's bound for a comparator u: the largest k with k − L ≤ ‖u‖·R·√k, where L is all the hinge loss.
func provenBy(u *hingeKeys, set *data.Set) float64 {
	dot := func(a, b []float64) float64 { return perceptron.Plane{W: a}.Score(b) }
	loss, squaredR := 0.0, 0.0
	for x, y := range set.All() {
		loss += float64(u.Epochs) * max(0, 1-y*(dot(u.W, x)+u.B))
		squaredR = max(squaredR, 1+dot(x, x))
	}
	c := math.Sqrt((dot(u.W, u.W) + u.B*u.B) * squaredR)
	root := (c + math.Sqrt(c*c+4*loss)) / 2
	return root * root
}

func TestTheJSONHasTheHingeBoundAndItsComparator(t *testing.T) {
	// An interior-point solver found these bounds, which are in the corpus's guarantees.json.
	for _, c := range []struct {
		file              string
		maxEpochs, epochs int
		bound             float64
	}{
		{"xor.csv", 10, 10, 40},
		{"iris_versicolor_virginica_petal.csv", 10, 10, 918.45},
		{"iris_versicolor_virginica_petal.csv", 0, 1000, 27961.5},
	} {
		set := corpus.Set(t, "reference/data/"+c.file)
		got := hingeInJSON(t, set, perceptron.Trainer{MaxEpochs: c.maxEpochs})
		if got == nil || got.Epochs != c.epochs || !(math.Abs(got.Bound/c.bound-1) < 1e-5) {
			t.Errorf("%s: got %+v, want %v in %d epochs", c.file, got, c.bound, c.epochs)
		} else if proven := provenBy(got, set); !(math.Abs(proven/c.bound-1) < 1e-5) {
			t.Errorf("%s: the comparator %+v proves %v, not %v", c.file, got, proven, c.bound)
		}
	}
}

func TestTheHingeBoundIsOnlyForASpaceWithoutASeparator(t *testing.T) {
	if got := hingeInJSON(t, data.AND(), perceptron.Trainer{}); got != nil {
		t.Errorf("with a bias: got %+v", got)
	}
	if got := hingeInJSON(t, data.AND(), perceptron.Trainer{Space: perceptron.ThroughOrigin}); got == nil || got.B != 0 {
		t.Errorf("through the origin: got %+v", got)
	}
}

func TestTheAdviceToRescaleCanBeFollowed(t *testing.T) {
	for _, far := range []float64{1e3, 1e9} { // a hopeless bound, and a γ that is lost in rounding
		before := analysisOf(t, fmt.Sprintf("a,label\n%.2f,x\n%.2f,y\n", far+0.25, far+0.5)).Pairs[0]
		if said := strings.Join(before.sentences(), " "); !strings.Contains(said, "subtract its mean") {
			t.Errorf("at %v: %s", far, said)
		}
		if after := analysisOf(t, csvOf(before.Set.Standardized())).Pairs[0]; after.outcome() != "SEPARABLE, and the run converged" {
			t.Errorf("at %v, rescaled: %s", far, after.outcome())
		}
	}
}
