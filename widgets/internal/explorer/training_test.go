package explorer

import (
	"slices"
	"strconv"
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/wire"
)

func TestStepsAreTheRunsUpdates(t *testing.T) {
	trainer := perceptron.Trainer{Order: perceptron.NumPy(0), Tie: perceptron.TiePositive}
	r := open(t, petals(), trainer)
	for update := range trainer.Train(petals()).Updates() {
		r.click("step")
		r.wantText("progress", "Update "+strconv.Itoa(update.K)+" of 11")
		r.wantText("progress", "row "+strconv.Itoa(update.Row)+"): w = "+scene.Vector(update.After.W, 4))
	}
	r.wantText("progress", "w = (−1.9, −2.3), b = 5; 0 wrong")
	r.click("back")
	r.wantText("mistakes", "10")
	r.click("reset")
	r.wantText("progress", "At the start: w = (0, 0), b = 0; 50 wrong")
}

func TestPlayEndsWithinAMinute(t *testing.T) {
	r := open(t, data.XOR(), perceptron.Trainer{})
	r.click("play")
	r.wantText("progress", "At the start")
	elapsed := 0
	for r.last.Delay > 0 {
		elapsed += r.last.Delay
		r.click("tick")
	}
	if r.wantText("mistakes", "4000"); elapsed > 60_000 {
		t.Errorf("the delays add up to %d ms", elapsed)
	}
}

func TestTrainingIsCappedAndSaysSo(t *testing.T) {
	r := open(t, points([]float64{-1, 1}, []float64{1e4}, []float64{1e4 + 1}), perceptron.Trainer{MaxEpochs: 1e9})
	r.wantText("reason", "Training is capped at 100,000 epochs")
	r.wantText("mistakes-name", "so far")
	r.send(wire.Command{Name: "slide", Control: "rate", Value: "7", Held: true})
	r.wantText("reason", "capped at 3000 epochs until you let go")
	r.click("release")
	r.wantText("reason", "capped at 100,000 epochs")
	r.write("epochs", "50")
	r.wantText("reason", "stopped at its limit of 50 epochs")
}

func TestTrainersWithAStartOrThreshold(t *testing.T) {
	trainer := perceptron.Trainer{Start: perceptron.Plane{W: []float64{1}, B: 2}, Threshold: 0.5}
	set := points([]float64{1, -1}, []float64{-1}, []float64{3})
	r := open(t, set, trainer)
	r.wantText("verdict", "Novikoff's theorem does not apply")
	r.wantText("reason", "There is a non-zero start")
	r.wantText("reason", "There is a threshold")
	r.wantText("mistakes", strconv.Itoa(trainer.Train(set).Mistakes()))
	r.pick("space", "origin")
	r.wantText("caveats", "starts at w = 1, b = 0, and has the threshold 0.5")
	r.pick("source", "and")
	r.wantText("caveats", "starts at 0, since your start has another dimension")
}

func TestAnExplicitOrderFollowsItsPoints(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{Order: perceptron.Explicit(3, 1, 3, 0)})
	wantOrder := func(want string) {
		t.Helper()
		if got := r.analysis.run.Trainer().Order.String(); got != want {
			t.Errorf("the order is %s, want %s", got, want)
		}
	}
	r.wantText("reason", "stalled")
	r.use(deleteTool, r.pixel(1))
	wantOrder("Explicit(2, 2, 0)")
	r.typeKeys("+")
	wantOrder("Explicit(2, 2, 0, 3)")
	r.pick("source", "xor")
	wantOrder("AsGiven()")
	r.pick("source", givenSource)
	wantOrder("Explicit(3, 1, 3, 0)")
	r.click("reseed")
	r.click("reseed")
	wantOrder("Reshuffled(1)")
}

func TestManyPointsAreThinnedButAllCount(t *testing.T) {
	set := data.Planted{N: 100_000, Gamma: 0.05}.Generate()
	r := open(t, set, perceptron.Trainer{Order: perceptron.RandomMistake(0)})
	r.wantText("notice", "RandomMistake is too slow")
	r.wantText("caveats", "of the 100,000 points are drawn")
	r.wantTrue(set)
	for _, row := range r.analysis.geometry.Support() {
		if !slices.Contains(r.analysis.cloud.Shown, row) {
			t.Errorf("the support point in row %d is not drawn", row)
		}
	}
	if size := len(r.last.Pictures["points"]); size > 50_000 {
		t.Errorf("the picture has %d bytes", size)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var small, large history
	big := state{set: data.Planted{N: 100_000, Gamma: 0.1}.Generate()}
	for range 300 {
		small, large = small.pushed(state{set: data.AND()}), large.pushed(big)
	}
	if len(small) != mostStates || len(large) < 10 || len(large) > 20 {
		t.Errorf("it keeps %d small states and %d large ones", len(small), len(large))
	}
}

func TestTheWorstOrderFollowsThePoints(t *testing.T) {
	r := open(t, petals(), perceptron.Trainer{})
	r.pick("order", worstOrder)
	r.wantText("reason", "The worst order of all forces 36 mistakes.")
	r.send(wire.Command{Name: "slide", Control: "rate", Value: "7", Held: true})
	r.wantText("reason", "the search goes on when you let go")
	r.click("release")
	r.wantText("mistakes", "36")
	r.pick("source", "and")
	r.wantText("mistakes", "22")
	r.pick("source", "xor")
	r.wantText("caveats", "none is the worst")

	r = open(t, incomes(), perceptron.Trainer{MaxEpochs: 5})
	r.pick("order", worstOrder)
	r.wantText("mistakes", "50,000")
	r.wantText("reason", "These are the first of at least")

	r = open(t, data.AND(), perceptron.Trainer{Tie: perceptron.TiePositive})
	r.pick("order", worstOrder)
	r.wantText("caveats", "need not be the worst for this trainer")
}

func TestALimitOfUpdatesIsKept(t *testing.T) {
	r := open(t, data.AND(), perceptron.Trainer{MaxUpdates: 5, Order: perceptron.ShuffledOnce(2)})
	r.wantText("reason", "stopped at its limit of 5 updates")
	r.wantText("mistakes-name", "so far")
}
