package explorer

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func TestCellsPreferARecipe(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{Space: perceptron.ThroughOrigin, Order: perceptron.NumPy(3)})
	r.write("gamma", "0.25")
	r.write("r", "2")
	r.write("shift1", "0.5")
	want := `%%
set := data.Planted{N: 4, Gamma: 0.25, R: 2, Seed: 0}.Generate().Shifted(0.5, 0)
trainer := perceptron.Trainer{Space: perceptron.ThroughOrigin, Order: perceptron.NumPy(3)}
widgets.Explorer(set, trainer).Show()
`
	if got := r.Do(wire.Command{Name: "copy"}).Code; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// statesToCopy returns Explorers in every kind of state that a cell must rebuild.
func statesToCopy(t *testing.T) (readers []*reader) {
	add := func(set *data.Set, trainer perceptron.Trainer) *reader {
		readers = append(readers, open(t, set, trainer))
		return readers[len(readers)-1]
	}
	for _, set := range awkwardSets() {
		add(set, perceptron.Trainer{MaxEpochs: 5})
	}
	for _, p := range presets {
		r := add(data.AND(), perceptron.Trainer{Order: perceptron.Reshuffled(-1 << 62), MaxEpochs: 1e6})
		r.pick("source", p.name)
		r.write("epochs", "7")
		r.write("scale", "0.3")
		r.write("shift2", "-0.7")
	}
	for _, space := range []perceptron.Space{perceptron.Augmented, perceptron.ThroughOrigin} {
		r := add(petals(), perceptron.Trainer{Space: space, Order: perceptron.RandomMistake(2), Tie: perceptron.TieNegative})
		r.write("gamma", "0.3")
		r.click("resample")
		r.write("scale", "1.1")
	}
	r := add(data.Iris().Pair("setosa", "versicolor"), perceptron.Trainer{
		Order: perceptron.Explicit(99, 0, 5, 5), Tie: perceptron.TiePositive, Rate: 0.1, MaxEpochs: 9, MaxUpdates: 4,
		Start: perceptron.Plane{W: []float64{1, -2, 0, 1e-9}, B: 1.0 / 3}, Threshold: 0.5, KeepGoing: true,
	})
	r.write("scale", "0.7")
	r.dragRow(0, scene.Point{X: 200, Y: 100})
	r.typeKeys("n", "Delete", "+")
	r.pick("up", "3")
	return readers
}

// describeSource is describe, for the program that the test compiles.
const describeSource = `
func describe(set *data.Set, trainer perceptron.Trainer) string {
	x, y := set.Slices()
	positive, negative := set.Classes()
	trainer = trainer.Train(set).Trainer()
	return fmt.Sprintf("%v %v %q %q %q %#v", x, y, set.Features(), positive, negative, trainer)
}`

func describe(set *data.Set, trainer perceptron.Trainer) string {
	x, y := set.Slices()
	positive, negative := set.Classes()
	trainer = trainer.Train(set).Trainer()
	return fmt.Sprintf("%v %v %q %q %q %#v", x, y, set.Features(), positive, negative, trainer)
}

func TestCellsCompileAndRebuildTheState(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a program; left out by -short")
	}
	const module = "github.com/novikoff/novikoff"
	program := fmt.Sprintf("package main\nimport (\"fmt\"; %q; %q; %q)\n%s\nfunc main() {\n",
		module+"/data", module+"/perceptron", module+"/widgets", describeSource)
	readers := statesToCopy(t)
	for _, r := range readers {
		// The figure is made, which checks its options, but not shown.
		cell := strings.TrimSuffix(strings.TrimPrefix(r.cell(), "%%"), ".Show()\n")
		program += "{" + cell + "\nfmt.Println(describe(set, trainer))\n}\n"
	}
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, []byte(program+"}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("go", "run", path).CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	if err != nil || len(lines) != len(readers) {
		t.Fatalf("%v\n%s", err, output)
	}
	for i, r := range readers {
		if want := describe(r.state.set, r.state.settings.trainer(r.state.set)); lines[i] != want {
			t.Errorf("the cell\n%s\ngave\n%s\nwant\n%s", r.cell(), lines[i], want)
		}
	}
}

func TestSettingsKeepEveryFieldOfATrainer(t *testing.T) {
	if fields := reflect.TypeFor[perceptron.Trainer]().NumField(); fields != 12 {
		t.Fatalf("Trainer has %d fields; add the new ones to settings and to trainerCode", fields)
	}
	trainer := perceptron.Trainer{
		Space: perceptron.ThroughOrigin, Tie: perceptron.TieNegative, Rate: 0.5,
		Start: perceptron.Plane{W: []float64{1, 2}}, MaxEpochs: 7, MaxUpdates: 5, Threshold: 3, KeepGoing: true,
	}
	for _, trainer.Order = range []perceptron.Order{
		perceptron.AsGiven(), perceptron.Reshuffled(-4), perceptron.NumPy(5), perceptron.RandomMistake(6), perceptron.Explicit(2, 0),
		perceptron.ShuffledOnce(3),
	} {
		if got := settingsOf(trainer, data.AND()).trainer(data.AND()); !reflect.DeepEqual(got, trainer) {
			t.Errorf("got %+v, want %+v", got, trainer)
		}
	}
}
