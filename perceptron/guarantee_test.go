package perceptron_test

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/base/random"
	"github.com/novikoff/novikoff/internal/dev/corpus"
	"github.com/novikoff/novikoff/perceptron"
)

// verifyGuarantee checks both certificates in math/big, and returns how far the counts fall short of the bound, as a share of it.
func verifyGuarantee(t failer, set *data.Set, trainer perceptron.Trainer, visits []float64, g *perceptron.Guarantee) (gap float64) {
	t.Helper()
	add := func(a, b *big.Float) *big.Float { return bigOf(0).Add(a, b) }
	mul := func(a, b *big.Float) *big.Float { return bigOf(0).Mul(a, b) }
	x0, rate := trainer.Space.X0(), bigOf(trainer.Rate)
	vectorOf := func(p perceptron.Plane) bigVector {
		v := bigVectorOf(p.W, p.B)
		if x0 != 0 {
			v[len(p.W)].Quo(v[len(p.W)], bigOf(x0))
		}
		return v
	}
	u, start, w := vectorOf(g.Comparator()), vectorOf(trainer.Start), vectorOf(trainer.Start)
	rSquared, debt, count, allVisits := bigOf(0), bigOf(0), bigOf(0), 0.0
	for i, alpha := range g.Counts() {
		x, y := set.At(i)
		z := bigVectorOf(x, x0)
		if !(alpha >= 0 && alpha <= visits[i]) {
			t.Fatalf("row %d has the count %v, and %v visits", i, alpha, visits[i])
		}
		if z.dot(z).Cmp(rSquared) > 0 {
			rSquared = z.dot(z)
		}
		if owed := add(bigOf(1), mul(bigOf(-y), u.dot(z))); owed.Sign() > 0 {
			debt = add(debt, mul(bigOf(visits[i]), owed))
		}
		for j := range w {
			w[j] = add(w[j], mul(mul(rate, bigOf(alpha*y)), z[j]))
		}
		count, allVisits = add(count, bigOf(alpha)), allVisits+visits[i]
	}
	growth := mul(rate, add(mul(rate, rSquared), bigOf(2*trainer.Threshold)))
	squaredCeiling := func(k *big.Float) *big.Float { return add(start.dot(start), mul(k, growth)) }
	if w.dot(w).Cmp(squaredCeiling(count)) > 0 {
		t.Fatalf("the counts do not fit: ‖w‖² is %v, over %v", w.dot(w), squaredCeiling(count))
	}
	// Just past the bound, the floor must have passed the ceiling.
	k := add(bigOf(g.Bound()), bigOf(1e-40))
	floor := add(u.dot(start), mul(rate, add(k, mul(bigOf(-1), debt))))
	isLimit := g.Bound() == float64(trainer.MaxUpdates) && trainer.MaxUpdates > 0 ||
		g.Bound() == allVisits || strings.HasPrefix(trainer.Order.String(), "RandomMistake") && g.Bound() == visits[0]
	if ceiling := mul(u.norm(), bigOf(0).Sqrt(squaredCeiling(k))); floor.Cmp(ceiling) < 0 && !isLimit {
		t.Fatalf("the comparator does not prove %v: the floor is %v, the ceiling %v", g.Bound(), floor, ceiling)
	}
	return (g.Bound() - rounded(count)) / max(g.Bound(), 1)
}

func verifyEvenVisits(t failer, set *data.Set, trainer perceptron.Trainer) (g *perceptron.Guarantee, gap float64) {
	t.Helper()
	if trainer.Rate == 0 {
		trainer.Rate = 1
	}
	if trainer.Start.W == nil {
		trainer.Start.W = make([]float64, set.Dim())
	}
	g = trainer.Guarantee(set)
	return g, verifyGuarantee(t, set, trainer, slices.Repeat([]float64{float64(trainer.MaxEpochs)}, set.Len()), g)
}

func TestGuaranteesMatchTheReference(t *testing.T) {
	var reference struct {
		Cases []struct {
			File                       string
			Epochs, Updates            int
			X0, Rate, Threshold, Bound float64
			Standardized               bool
			Start                      perceptron.Plane
		}
	}
	corpus.JSON(t, "reference/guarantees.json", &reference)
	for _, c := range reference.Cases {
		t.Run(fmt.Sprint(c.File, "/", c.Bound), func(t *testing.T) {
			set := corpus.Set(t, "reference/data/"+c.File)
			if c.Standardized {
				set = set.Standardized()
			}
			trainer := perceptron.Trainer{MaxEpochs: c.Epochs, Rate: c.Rate, Threshold: c.Threshold, Start: c.Start}
			if c.X0 != 0 {
				trainer.Space = perceptron.AugmentedBy(c.X0)
			}
			g, gap := verifyEvenVisits(t, set, trainer)
			wantClose(t, "bound", g.Bound(), c.Bound, 1e-5)
			if run := trainer.Train(set); gap > 1e-6 || run.Mistakes() != c.Updates {
				t.Errorf("the gap is %v; %v", gap, run)
			}
		})
	}
}

// drawAnyTrainer adds a start, a threshold, an x₀ and limits to drawTrainer. It returns the most visits of each row too.
func drawAnyTrainer(t *rapid.T, set *data.Set) (perceptron.Trainer, []float64) {
	trainer := drawTrainer(t, set)
	trainer.Rate = rapid.SampledFrom([]float64{1, 1, 0.1, 3}).Draw(t, "another rate")
	trainer.Space = perceptron.AugmentedBy(rapid.SampledFrom([]float64{1, 0, 0.3, 4}).Draw(t, "x0"))
	trainer.Threshold = rapid.SampledFrom([]float64{0, 0, 0.5, 20}).Draw(t, "threshold")
	trainer.MaxEpochs = rapid.SampledFrom([]int{1, 2, 10, 100}).Draw(t, "epochs")
	trainer.MaxUpdates = rapid.SampledFrom([]int{0, 0, 0, 7}).Draw(t, "updates")
	size := rapid.SampledFrom([]float64{0, 0, 0.1, 1, 100}).Draw(t, "size of the start")
	weight := rapid.Map(rapid.IntRange(-5, 5), func(v int) float64 { return size * float64(v) })
	trainer.Start = perceptron.Plane{W: rapid.SliceOfN(weight, set.Dim(), set.Dim()).Draw(t, "w"), B: weight.Draw(t, "b") * trainer.Space.X0()}

	epochs := float64(trainer.MaxEpochs)
	visits := slices.Repeat([]float64{epochs}, set.Len())
	switch order := trainer.Order.String(); {
	case strings.HasPrefix(order, "RandomMistake"):
		visits = slices.Repeat([]float64{epochs * float64(set.Len())}, set.Len())
	case strings.HasPrefix(order, "Explicit"):
		rows := rapid.SliceOfN(rapid.IntRange(0, set.Len()-1), 1, 60).Draw(t, "listed")
		trainer.Order, visits = perceptron.Explicit(rows...), make([]float64, set.Len())
		for _, row := range rows {
			visits[row] += epochs
		}
	}
	return trainer, visits
}

func TestNoRunPassesItsGuarantee(t *testing.T) {
	for name, sets := range map[string]*rapid.Generator[*data.Set]{"grid": gridSets, "large": largeSets, "awkward": awkwardSets} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			set := sets.Draw(t, "set")
			if name != "grid" && set.Len() > 150 {
				set, _ = set.Split(150/float64(set.Len()), 0)
			}
			trainer, visits := drawAnyTrainer(t, set)
			g := trainer.Guarantee(set)
			if gap := verifyGuarantee(t, set, trainer, visits, g); gap > 1e-5 && name != "awkward" {
				t.Fatalf("the certificates are %v apart: %v", gap, g)
			}
			run := trainer.Train(set)
			if float64(run.Mistakes()) > g.Bound() {
				t.Fatalf("%v, but %v", run, g)
			}
			if name == "awkward" {
				return
			}
			for s := range run.Proof().Steps() {
				room := 1e-9 * (s.Ceiling + math.Abs(s.Floor))
				if !(s.Floor <= s.Dot+room && s.Dot <= s.Norm+room && s.Norm <= s.Ceiling+room) {
					t.Fatalf("the squeeze fails: %#v", s)
				}
			}
		}))
	}
}

func TestAnyComparatorProvesATrueBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := gridSets.Draw(t, "set")
		trainer, visits := drawAnyTrainer(t, set)
		weights := rapid.SliceOfN(rapid.Float64Range(-3, 3), set.Dim()+1, set.Dim()+1).Draw(t, "u")
		u := perceptron.Plane{W: weights[1:], B: weights[0] * trainer.Space.X0()}
		run := trainer.Train(set)
		if g := run.Proof().WithComparator(u).Guarantee(); g != nil {
			if verifyGuarantee(t, set, trainer, visits, g); float64(run.Mistakes()) > g.Bound() {
				t.Fatalf("%v, but %v", run, g)
			}
		}
	})
}

func TestTheGuaranteeBecomesNovikoffsBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		set := rapid.OneOf(gridSets, largeSets).Draw(t, "set")
		trainer := perceptron.Trainer{Space: perceptron.AugmentedBy(rapid.SampledFrom([]float64{1, 0, 4}).Draw(t, "x0")), MaxEpochs: 2e9}
		if want := perceptron.Novikoff(set, trainer.Space).Bound(); want < 2e9 {
			wantClose(t, "bound", trainer.Guarantee(set).Bound(), want, 1e-8)
		}
	})
}

func TestGuaranteesOfOtherShapes(t *testing.T) {
	hard, easy := petalPair("versicolor", "virginica"), petalPair("setosa", "versicolor")
	for name, c := range map[string]struct {
		set     *data.Set
		trainer perceptron.Trainer
	}{
		"more features than points": {data.Blobs{N: 40, Dim: 300, Distance: 9}.Generate(), perceptron.Trainer{MaxEpochs: 1}},
		"many points":               {data.Blobs{N: 3000, Dim: 8, Distance: 3}.Generate(), perceptron.Trainer{MaxEpochs: 10}},
		"a million epochs":          {hard, perceptron.Trainer{MaxEpochs: 1e6}},
		"a start, endless epochs":   {easy, perceptron.Trainer{MaxEpochs: 2e9, Start: perceptron.Plane{W: []float64{5, 5}}}},
		"a far start":               {easy, perceptron.Trainer{MaxEpochs: 1e7, Start: perceptron.Plane{W: []float64{1e6, 0}}}},
		"a start that is right":     {easy, perceptron.Trainer{MaxEpochs: 10, Start: perceptron.Plane{W: []float64{-100, 0}, B: 250}}},
		"far from the origin":       {hard.Shifted(100, 100), perceptron.Trainer{MaxEpochs: 1e8}},
		"huge":                      {hard.Standardized().Scaled(1e150), perceptron.Trainer{MaxEpochs: 10, Space: perceptron.ThroughOrigin}},
		"tiny":                      {hard.Standardized().Scaled(1e-100), perceptron.Trainer{MaxEpochs: 10, Space: perceptron.ThroughOrigin}},
	} {
		t.Run(name, func(t *testing.T) {
			if g, gap := verifyEvenVisits(t, c.set, c.trainer); gap > 1e-5 {
				t.Errorf("the certificates are %v apart: %v", gap, g)
			}
		})
	}
}

func TestTheGuaranteeOfSparseRows(t *testing.T) {
	trainer := perceptron.Trainer{MaxEpochs: 3}
	texts := func(n int) *data.Set {
		source := random.New(1)
		var texts, labels []string
		for i := range n {
			texts = append(texts, fmt.Sprintf("side%d w%d w%d w%d", (i+source.IntN(10)/9)%2, source.IntN(n), source.IntN(n), source.IntN(n)))
			labels = append(labels, fmt.Sprint(i%2))
		}
		return data.Must(data.FromText(append(texts, texts[0]), append(labels, "1"))).Binary()
	}
	small := texts(100)
	wantClose(t, "bound", trainer.Guarantee(small).Bound(), trainer.Guarantee(data.Must(data.New(small.Slices()))).Bound(), 1e-7)

	large := texts(4000) // too large for the interior-point method
	g := trainer.Guarantee(large)
	if run := trainer.Train(large); float64(run.Mistakes()) > g.Bound() || !strings.Contains(g.String(), "no other u proves a smaller bound") {
		t.Errorf("%v, but %v", run, g)
	}
}

func TestAGuaranteeCoversScoresThatUnderflow(t *testing.T) {
	set, trainer := data.Basis(3).Scaled(1e-170), perceptron.Trainer{Space: perceptron.ThroughOrigin, MaxEpochs: 10}
	wantClose(t, "bound", trainer.Guarantee(set).Bound(), float64(trainer.Train(set).Mistakes()), 0)
}

func TestAGuaranteeRefusesARule(t *testing.T) {
	wantPanic(t, "no bound is claimed", func() { perceptron.Trainer{Rule: textbookRule}.Guarantee(data.AND()) })
}

func BenchmarkGuarantee(b *testing.B) {
	set := data.Blobs{N: 10_000, Dim: 20, Distance: 3}.Generate()
	for b.Loop() {
		perceptron.Trainer{MaxEpochs: 10}.Guarantee(set)
	}
}
