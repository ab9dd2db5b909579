package widgets_test

import (
	"testing"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
	"github.com/novikoff/novikoff/widgets"
)

func TestTheSqueezeSaysWhichBoundItShows(t *testing.T) {
	petals := data.Iris().Select("petal length", "petal width")
	noisy := perceptron.Trainer{MaxEpochs: 10}.Train(petals.Pair("versicolor", "virginica").Standardized()).Proof()
	says(t, widgets.Squeeze(noisy), "hinge bound = 211.7", "floor, debts so far", "floor, all debts", "(no separator)", "41 mistakes")
	says(t, widgets.Cosine(noisy), "hinge bound = 211.7", "cos(w, u)")
	margin := perceptron.Trainer{Threshold: 10}.Train(petals.Pair("setosa", "versicolor"))
	says(t, widgets.Squeeze(margin.Proof()), "hinge bound = 687.6", "no point is in debt", "95 updates")
	says(t, widgets.Mistakes(margin), "Updates in each epoch")
	says(t, widgets.Squeeze(perceptron.Trainer{MaxEpochs: 10}.Train(data.XOR()).Proof()), "the trainer's own limit, 40")
	sepals := data.Iris().Select("sepal length", "sepal width").Pair("setosa", "versicolor")
	says(t, widgets.Squeeze(perceptron.Train(sepals).Proof()), "(R/γ)² = 22,133", "at 22,133")
}

func TestFiguresOfARule(t *testing.T) {
	run := perceptron.Trainer{Rule: func(p perceptron.Plane, x []float64, y float64) perceptron.Plane {
		return perceptron.Plane{W: []float64{p.W[0] + y*x[0], p.W[1] + y*x[1]}, B: p.B + y/2}
	}}.Train(data.AND())
	says(t, widgets.Player(run), "your Rule", "step of your Rule")
	says(t, widgets.Squeeze(run.Proof()), "no bound is claimed")
	trials := func(float64) *perceptron.Summary {
		return perceptron.Trials{N: 3, Trainer: run.Trainer()}.Run(data.AND())
	}
	says(t, widgets.Sweep("n", []float64{1}, trials), "does not cover a Rule of your own")
}

func TestFiguresOfAnotherX0(t *testing.T) {
	two, space := data.Must(data.New([][]float64{{10}, {11}}, []float64{-1, 1})), perceptron.AugmentedBy(11)
	says(t, widgets.Margin(perceptron.Novikoff(two, space)), "augmented by x₀ = 11", "raised to (x, 11)")
	says(t, widgets.Player(perceptron.Trainer{Space: space}.Train(two)), "b + ηy·x₀²", "× 121")
	says(t, widgets.Adversary(data.AND(), perceptron.AugmentedBy(2)), "the theorem allows 61") // R² = 6, and w*/γ = (2, 2, −3/2)
}

func TestFiguresOfFeaturesInVeryDifferentUnits(t *testing.T) {
	set := data.Must(data.New([][]float64{{2.7e13, 0.014}, {3.8e12, 0.068}, {2e11, 0.030}, {9e12, 0.061}, {5e12, 0.037}}, []float64{1, -1, 1, -1, 1}))
	says(t, widgets.Margin(perceptron.Novikoff(set, perceptron.Augmented)), "the set is separable", "γ is lost in rounding", "The axes have different scales")
	says(t, widgets.Band(perceptron.WidestBand(set)), "The classes are separable", "lost in rounding")
	says(t, widgets.Squeeze(perceptron.Train(set).Proof()), "γ is lost in rounding")
	says(t, widgets.Explorer(set, perceptron.Trainer{}), "Separable, but with no margin")
	says(t, widgets.Space(set, perceptron.Trainer{}), "One can")
	says(t, widgets.Adversary(set, perceptron.Augmented), "lost in rounding")
}
