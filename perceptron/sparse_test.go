package perceptron_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/dense"
	"github.com/novikoff/novikoff/internal/dev/corpus"
	"github.com/novikoff/novikoff/perceptron"
)

// sparseSet reads n rows of up to so many entries, with random labels, from the text of a LIBSVM file.
func sparseSet(seed uint64, n, dim, entries int, value func(*rand.Rand) float64) *data.Set {
	random := rand.New(rand.NewPCG(seed, 0))
	var file strings.Builder
	for i := range n {
		fmt.Fprint(&file, []int{1, -1, 2*random.IntN(2) - 1}[min(i, 2)])
		for has := (map[int]bool{dim: true}); len(has) <= entries; {
			if j := 1 + random.IntN(dim); !has[j] {
				fmt.Fprintf(&file, " %d:%v", j, value(random))
				has[j] = true
			}
		}
		fmt.Fprintf(&file, " %d:0\n", dim)
	}
	return data.Must(data.Reader{}.Read(strings.NewReader(file.String()))).Binary()
}

func denseCopy(set *data.Set) *data.Set {
	return data.Must(data.New(set.Slices())).WithClasses(set.Classes())
}

func anyValue(r *rand.Rand) float64   { return r.NormFloat64() }
func smallWhole(r *rand.Rand) float64 { return float64(r.IntN(5) - 2) }
func hugeValue(r *rand.Rand) float64  { return r.NormFloat64() * 1e153 }

func TestSparseAndDenseResultsAreEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, dim := rapid.IntRange(4, 25).Draw(t, "rows"), rapid.IntRange(8, 30).Draw(t, "dim")
		kind := rapid.IntRange(0, 2).Draw(t, "values")
		set := sparseSet(rapid.Uint64().Draw(t, "seed"), n, dim, rapid.IntRange(1, 4).Draw(t, "entries"),
			[]func(*rand.Rand) float64{anyValue, smallWhole, hugeValue}[kind])
		if dense.Sparse(set) == nil {
			t.Fatal("the set is not sparse")
		}
		trainer := perceptron.Trainer{
			Space: rapid.SampledFrom([]perceptron.Space{perceptron.Augmented, perceptron.ThroughOrigin, perceptron.AugmentedBy(0.3)}).Draw(t, "space"),
			Order: rapid.SampledFrom([]perceptron.Order{perceptron.AsGiven(), perceptron.Reshuffled(1), perceptron.RandomMistake(2)}).Draw(t, "order"),
			Tie:   perceptron.Tie(rapid.IntRange(0, 2).Draw(t, "tie")), MaxEpochs: 6, KeepGoing: rapid.Bool().Draw(t, "keep going"),
			Rate: rapid.SampledFrom([]float64{1, 0.1, 50, 1e160}).Draw(t, "rate"), Threshold: rapid.SampledFrom([]float64{0, 0, 0.5}).Draw(t, "threshold"),
			MaxUpdates: rapid.SampledFrom([]int{0, 0, 7}).Draw(t, "updates"),
		}
		if rapid.Bool().Draw(t, "start") {
			trainer.Start.W = slices.Repeat([]float64{0.7}, dim)
		}
		results := func(set *data.Set) map[string]any {
			run := trainer.Train(set)
			mean := run.Averaged()
			train, test := set.Split(0.6, 3)
			return map[string]any{
				"run": run.String(), "last": run.Last(), "steps": slices.Collect(run.Steps()), "averaged": mean, "pocket": run.Pocket(),
				"errors": mean.Errors(set), "margins": mean.Margins(set), "confusion": perceptron.Confusion(mean, set),
				"trials": perceptron.Trials{N: 3, Trainer: trainer}.Run(set).String(), "split": trainer.Train(train).Last().Errors(test),
				"folds":    perceptron.CrossValidate(set, 2, 1, func(s *data.Set) perceptron.Classifier { return trainer.Train(s).Last() }).String(),
				"geometry": run.Geometry().String(), "band": perceptron.WidestBand(set).String(),
				"changed": fmt.Sprint(set.Scaled(3).Select("x4", "x2").Shuffled(1).Standardized().Slices()),
			}
		}
		got := results(set)
		for name, want := range results(denseCopy(set)) {
			if !reflect.DeepEqual(got[name], want) && fmt.Sprintf("%#v", got[name]) != fmt.Sprintf("%#v", want) { // the text, for NaN
				t.Fatalf("%s: %v, but dense %v", name, got[name], want)
			}
		}
	})
}

// These sets are too large for the sparse solver to hand them to the dense one.
func TestTheSparseSolverAgreesWithTheDenseOne(t *testing.T) {
	wide := sparseSet(1, 250, 600, 12, anyValue)
	all := make([]int, wide.Len())
	for i := range all {
		all[i] = i
	}
	for name, c := range map[string]struct {
		set  *data.Set
		want perceptron.Verdict
	}{
		"wide":                {wide, perceptron.Separable},
		"ties":                {sparseSet(2, 250, 600, 20, smallWhole), perceptron.Separable},
		"repeated rows":       {wide.Rows(append(all, 3, 3, 9)...), perceptron.Separable},
		"a row in each class": {wide.Rows(slices.Concat(all, all[:40])...).Noisy(0.1, 1), perceptron.NotSeparable},
		"tall":                {sparseSet(3, 900, 320, 20, anyValue), perceptron.NotSeparable},
	} {
		t.Run(name, func(t *testing.T) {
			same := denseCopy(c.set)
			for _, space := range []perceptron.Space{perceptron.ThroughOrigin, perceptron.AugmentedBy(2)} {
				got, want := perceptron.Novikoff(c.set, space), perceptron.Novikoff(same, space)
				if got.Verdict() != c.want || want.Verdict() != c.want || math.Abs(got.Gamma()-want.Gamma()) > 1e-11*want.Gamma() ||
					got.R() != want.R() || !slices.Equal(got.Support(), want.Support()) || math.Abs(got.Separator().B-want.Separator().B) > 1e-9 {
					t.Errorf("%v\nbut dense %v", got, want)
				}
				if c.want == perceptron.NotSeparable {
					sum, witness := make([]float64, c.set.Dim()), got.Witness()
					for k, row := range witness.Rows {
						x, y := c.set.At(row)
						dense.AddScaled(sum, y*witness.Weights[k], x)
					}
					if dense.Norm(sum) > 1e-13 {
						t.Errorf("the witness has the length %v", dense.Norm(sum))
					}
				}
			}
			got, want := perceptron.WidestBand(c.set), perceptron.WidestBand(same)
			if got.Verdict() != c.want || math.Abs(got.HalfWidth()-want.HalfWidth()) > 1e-11*want.HalfWidth() || math.Abs(got.Separator().B-want.Separator().B) > 1e-9 {
				t.Errorf("%v\nbut dense %v", got, want)
			}
		})
	}
}

func TestAMillionFeaturesNeedNoZeros(t *testing.T) {
	set := sparseSet(4, 2000, 1_000_000, 10, anyValue)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run := perceptron.Train(set)
	mean, g := run.Averaged(), run.Geometry()
	said := fmt.Sprint(run, mean, g, perceptron.Confusion(mean, set), perceptron.Trials{N: 2}.Run(set), mean.Heaviest(set, 3), perceptron.WidestBand(set))
	runtime.ReadMemStats(&after)
	if run.Last().Errors(set) != 0 || run.Last().SetMargin(set) <= 0 || float64(run.Mistakes()) > g.Bound() || g.Verdict() != perceptron.Separable || len(said) > 3000 {
		t.Error(said)
	}
	if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; taken > 600 {
		t.Errorf("allocated %d MiB", taken)
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "16000 MB") || !strings.Contains(got, "Rows or Select") {
			t.Errorf("the pocket gave %s", got)
		}
	}()
	run.Pocket()
}

func TestTheReviews(t *testing.T) {
	table := data.Must(data.Reader{Words: "text"}.ReadFile(corpus.Path(t, "files/reviews_train.tsv")))
	train := table.Binary()
	test := data.Must(data.Reader{Like: table}.ReadFile(corpus.Path(t, "files/reviews_val.tsv"))).PairLike(train)
	run := perceptron.Trainer{MaxEpochs: 10}.Train(train)
	g := run.Geometry()

	got := fmt.Sprintf("%d × %d, %d; %v %v %.6f; %v; %d and %d of %d", train.Len(), train.Dim(), len(dense.Sparse(train).Value),
		g.Verdict(), g.R(), g.Gamma(), run.MistakesPerEpoch(), run.Last().Errors(test), run.Averaged().Errors(test), test.Len())
	if want := "4000 × 13556, 233012; separable 19 0.059327; [1228 729 549 448 367 280 240 214 165 160]; 120 and 101 of 500"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func ExamplePlane_Classify() {
	set := data.Must(data.FromText([]string{"Good tea.", "Bad, weak tea.", "Good and strong."}, []string{"buy", "skip", "buy"})).Pair("buy", "skip")
	plane := perceptron.Train(set).Last()
	fmt.Println(plane.Heaviest(set, 2))
	fmt.Println(plane.Classify(set, "Weak tea, sadly"))
	// Output:
	// for buy: good +1
	// for skip: bad -1, weak -1
	// skip (score -1)
	//   words: weak -1, tea 0; bias 0
	//   not in the set: sadly
}
