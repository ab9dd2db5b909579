package perceptron_test

import (
	"reflect"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/perceptron"
)

func TestOneVsRestOnDigitsIsThatOfScikitLearn(t *testing.T) {
	digits := data.Digits()
	m := perceptron.Trainer{MaxEpochs: 10}.TrainOneVsRest(digits)
	var got [3][]float64
	for c, plane := range m.Planes() {
		got[0], got[1] = append(got[0], plane.B), append(got[1], floats.Sum(plane.W))
		got[2] = append(got[2], float64(m.Runs()[c].Mistakes()))
	}
	want := [3][]float64{
		{-4, -38, -7, -8, 2, -14, -10, -7, -46, -30},
		{-936, -1671, -534, -1620, -462, -1342, -1315, -907, -1209, -1455},
		{70, 472, 113, 358, 174, 280, 182, 191, 1072, 570},
	}
	if !reflect.DeepEqual(got, want) || m.Stop() != perceptron.EpochLimit || m.Mistakes() != 3482 {
		t.Errorf("biases, sums of w and updates %v, want %v: %v", got, want, m)
	}
	wantClose(t, "accuracy", m.Accuracy(digits), 1685.0/1797, 0)
}

func TestTheMulticlassPerceptronLearnsEveryDigit(t *testing.T) {
	digits := data.Digits()
	if m := (perceptron.Trainer{}).TrainMulticlass(digits); m.Stop() != perceptron.Converged || m.Accuracy(digits) != 1 {
		t.Errorf("%v, with the accuracy %v", m, m.Accuracy(digits))
	}
}

// Worked by hand. Epoch 1 moves a against b, b against a, c against a; then all three are right.
func TestTheMulticlassUpdate(t *testing.T) {
	table := data.Must(data.NewTable([][]float64{{1, 0}, {0, 1}, {-1, -1}}, []string{"a", "b", "c"}))
	m := perceptron.Trainer{Space: perceptron.ThroughOrigin}.TrainMulticlass(table)
	for c, w := range [][]float64{{2, 0}, {-1, 1}, {-1, -1}} {
		wantPlane(t, m.Planes()[c], w, 0, 0)
	}
	if m.Mistakes() != 3 || m.Epochs() != 2 || m.Predict([]float64{0, 0}) != "a" {
		t.Errorf("%v; a tie goes to %s", m, m.Predict([]float64{0, 0}))
	}
}

func TestWithTwoClassesTheMulticlassPerceptronIsTheBinaryOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := gridSets.Draw(t, "set").Slices()
		labels := make([]string, len(y))
		for i := range y {
			labels[i] = strconv.FormatBool(y[i] == y[0])
		}
		table := data.Must(data.NewTable(append(x, x[0]), append(labels, "false")))
		set := table.Pair("true", "false")
		trainer := drawExactTrainer(t, set)
		run := trainer.Train(set)
		trainer.Threshold *= 2 // both planes move, so the lead is twice the binary score
		m := trainer.TrainMulticlass(table)
		if m.Stop() != run.Stop() || m.Mistakes() != run.Mistakes() {
			t.Fatalf("%v; binary: %v", m, run)
		}
		wantPlane(t, m.Planes()[0], run.Last().W, run.Last().B, 0)
	})
}

func TestAMulticlassOverflowEndsOnFinitePlanes(t *testing.T) {
	table := data.Must(data.NewTable([][]float64{{1e300}, {1}}, []string{"a", "b"}))
	m := perceptron.Trainer{Rate: 1e10}.TrainMulticlass(table)
	if wantPlane(t, m.Planes()[0], []float64{0}, 0, 0); m.Stop() != perceptron.Overflow {
		t.Error(m)
	}
}

func TestConfusionCountsTiesAndUnseenClasses(t *testing.T) {
	binary := perceptron.Confusion(perceptron.Plane{W: []float64{1, -1}}, data.AND())
	if !reflect.DeepEqual(binary.Counts(), [][]int{{0, 0}, {1, 1}}) || !slices.Equal(binary.Ties(), []int{1, 1}) ||
		binary.Accuracy() != 0.25 {
		t.Error(binary)
	}
	unseen := perceptron.Trainer{}.TrainMulticlass(data.Iris().Rows(50, 100)).Confusion(data.Iris().Rows(0, 50, 100))
	if !slices.Equal(unseen.Classes(), []string{"versicolor", "virginica", "setosa"}) ||
		!reflect.DeepEqual(unseen.Counts(), [][]int{{1, 0, 0}, {0, 1, 0}, {1, 0, 0}}) {
		t.Error(unseen)
	}
}

// crossValidateRecall holds out with a classifier that says +1 for just the points that it trained on.
func crossValidateRecall(set *data.Set, folds, seed int) (v *perceptron.Validation, trainedOn []*data.Set) {
	v = perceptron.CrossValidate(set, folds, seed, func(train *data.Set) perceptron.Classifier {
		trainedOn = append(trainedOn, train)
		seen, _ := train.Slices()
		return perceptron.ScoreFunc(func(x []float64) float64 {
			if slices.ContainsFunc(seen, func(s []float64) bool { return slices.Equal(s, x) }) {
				return 1
			}
			return -1
		})
	})
	return v, trainedOn
}

func TestCrossValidationHoldsEachPointOutOnce(t *testing.T) {
	for folds := 2; folds <= 23; folds++ {
		v, trainedOn := crossValidateRecall(data.Blobs{N: 23}.Generate(), folds, folds)
		if !reflect.DeepEqual(v.Confusion().Counts(), [][]int{{0, 12}, {0, 11}}) || len(v.Folds()) != folds {
			t.Errorf("%d folds: %v", folds, v.Confusion())
		}
		for _, train := range trainedOn {
			if plus, _ := train.Counts(); 12-plus < 12/folds || 12-plus > 12/folds+1 {
				t.Errorf("one of %d folds has %d of the 12 points labelled +1", folds, 12-plus)
			}
		}
	}
}

func TestSlipsInTheFamilyPanicWithTheFix(t *testing.T) {
	xor, line := data.XOR(), perceptron.Plane{W: []float64{1, 1}, B: 1}
	dual := perceptron.Trainer{}.TrainDual(xor, perceptron.RBF(1))
	for want, call := range map[string]func(){
		"degree 0; give 1 or more":               func() { perceptron.Polynomial(0, 1) },
		"c = -1":                                 func() { perceptron.Polynomial(2, -1) },
		"σ = 0":                                  func() { perceptron.RBF(0) },
		"use the run itself":                     func() { dual.Plane() },
		"made for 2 features":                    func() { dual.Score([]float64{1}) },
		"dual form begins at 0 and has no Start": func() { perceptron.Trainer{Start: line}.TrainDual(xor, perceptron.Linear()) },
		"multiclass perceptron begins at 0 and has no Start": func() { perceptron.Trainer{Start: perceptron.Plane{B: 1}}.TrainMulticlass(data.Iris()) },
		`only the class "setosa"`:                            func() { perceptron.Trainer{}.TrainOneVsRest(data.Iris().Rows(0, 1)) },
		"4 points into 5 folds":                              func() { crossValidateRecall(xor, 5, 0) },
		"Trials.N is -1":                                     func() { perceptron.Trials{N: -1}.Run(xor) },
		"would all be the same":                              func() { perceptron.Trials{Trainer: perceptron.Trainer{Order: perceptron.Explicit(0)}}.Run(xor) },
		"no quantile 50":                                     func() { perceptron.Trials{N: 1}.Run(xor).Quantile(50) },
		"γ is 0":                                             func() { perceptron.FreundSchapireAt(xor, perceptron.Augmented, line, 0) },
		"has no direction":                                   func() { perceptron.FreundSchapireAt(xor, perceptron.Augmented, perceptron.Plane{}, 1) },
		"ThroughOrigin has none":                             func() { perceptron.FreundSchapireAt(xor, perceptron.ThroughOrigin, line, 1) },
	} {
		wantPanic(t, want, call)
	}
}
