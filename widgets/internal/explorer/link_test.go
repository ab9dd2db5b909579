package explorer

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

// linked returns the spec of the reader's link, after a trip through JSON.
func (r *reader) linked() (spec Spec) {
	if err := json.Unmarshal(data.Must(json.Marshal(r.Do(wire.Command{Name: "link"}).Link)), &spec); err != nil {
		r.t.Fatalf("%v", err)
	}
	return spec
}

func TestALinkOpensWhatIsOnTheScreen(t *testing.T) {
	sets := awkwardSets()
	sets["petals"] = petals()
	for name, set := range sets {
		r := open(t, set, perceptron.Trainer{Order: perceptron.Reshuffled(1<<60 + 1), Rate: 0.3, Tie: perceptron.TiePositive, MaxEpochs: 50})
		r.write("scale", "1.7")
		r.write("shift1", "-0.3")
		r.send(wire.Command{Name: "pose", Control: turnedPose})
		r.send(wire.Command{Name: "frame", Value: "skip"})
		r.click("zoom")
		r.send(wire.Command{Name: "frame", Value: "skip"})
		r.click("step")
		e, err := Open(r.linked())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := e.Do(wire.Command{Name: "release"})
		if !samePoints(e.state.set, r.state.set) || !maps.Equal(got.Exact, r.last.Exact) || got.Texts["progress"] != r.last.Texts["progress"] {
			t.Errorf("%s: the link gives %v, %s, not %v, %s", name, got.Exact, got.Texts["progress"], r.last.Exact, r.last.Texts["progress"])
		}
		for _, control := range []string{"scale", "shift1", "rate", "zoom", turnedPose} {
			if a, b := got.Controls[control], r.last.Controls[control]; a.Text != b.Text || a.Label != b.Label || a.Pressed != b.Pressed {
				t.Errorf("%s: %s is %+v, not %+v", name, control, a, b)
			}
		}
	}
}

func TestABadSpecIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*Spec){
		"nothing":       func(s *Spec) { *s = Spec{} },
		"a lost number": func(s *Spec) { s.Points.X = s.Points.X[1:] },
		"a label of 7":  func(s *Spec) { s.Points.Y[0] = 7 },
		"an axis":       func(s *Spec) { s.Axes[1] = 2 },
		"an order":      func(s *Spec) { s.Settings.Order = "<b>" },
		"a row":         func(s *Spec) { s.Settings.Order, s.Settings.Rows = explicit, []int{4} },
		"a rate":        func(s *Spec) { s.Settings.Rate = -1 },
		"a tie":         func(s *Spec) { s.Settings.Tie = 9 },
		"a shift":       func(s *Spec) { s.Look.Shift = nil },
		"a long name":   func(s *Spec) { s.Points.Positive = strings.Repeat("x", 30_000) },
		"many points":   func(s *Spec) { s.Points.X, s.Points.Y = make([]float64, 30_000), slices.Repeat([]float64{1}, 15_000) },
	} {
		spec := open(t, data.AND(), perceptron.Trainer{}).linked()
		damage(&spec)
		if _, err := Open(spec); err == nil || strings.Contains(err.Error(), "runtime error") {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
	r := open(t, data.Planted{N: 10_001, Gamma: 0.5}.Generate(), perceptron.Trainer{})
	if v := r.Do(wire.Command{Name: "link"}); v.Link != nil || !strings.Contains(v.Problem, "20,002 numbers, and a link holds 20,000") {
		t.Errorf("with too many points for a link, the problem is %q", v.Problem)
	}
}

func TestATableBecomesASpec(t *testing.T) {
	const table = "länge;breite;art\r\n1,5;2;a\r\n2,5;1;b\r\n4;4,5;c\r\n1;2,25;a\r\n"
	r := ReadTable(table, "", "", "")
	if p := r.Spec.Points; !slices.Equal(p.X, []float64{1.5, 2, 2.5, 1, 1, 2.25}) || p.Positive != "a" || !strings.Contains(r.Notes, "3 of 4 rows") {
		t.Errorf("the reading is %+v", r)
	}
	if p := ReadTable(table, "art", "c", "a").Spec.Points; !slices.Equal(p.Y, []float64{-1, 1, -1}) {
		t.Errorf("c against a is %+v", p)
	}
	const ambiguous = `Line 3: column "x": "1.234" may be 1.234 or 1234. Change the table, and paste it again.`
	if got := ReadTable("x;y\n850;a\n1.234;b\n990;a\n", "", "", "").Problem; got != ambiguous {
		t.Errorf("the problem is %s", got)
	}
	for _, bad := range [][4]string{{"1,2\n3,4\n5.5,6.7\n"}, {"PK\x03\x04"}, {"a,b\n1,caf\xe9\n2,x\n"}, {""}, {"\x1f\x8b"}, {table, "colour"}, {table, "", "a", "a"}, {"x,y\n" + strings.Repeat("1.5,a\n2.5,b\n", 10_001)}} {
		if r := ReadTable(bad[0], bad[1], bad[2], bad[3]); r.Problem == "" || strings.Contains(r.Problem, "Read") {
			t.Errorf("%.30q gives the problem %q", bad, r.Problem)
		}
	}
}
