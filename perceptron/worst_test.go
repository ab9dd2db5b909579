package perceptron_test

import (
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
	"github.com/novikoff/novikoff/internal/dev/corpus"
	"github.com/novikoff/novikoff/perceptron"
)

// wantHonest checks what every worst case must hold to, exact or not.
func wantHonest(t failer, c *perceptron.WorstCase) {
	t.Helper()
	g := c.Geometry()
	made := perceptron.Trainer{Space: g.Space(), Order: perceptron.Explicit(c.Rows()...), MaxEpochs: 1}.Train(g.Set()).Mistakes()
	if made != c.Mistakes() || float64(made) > c.AtMost() || c.AtMost() > g.MaxMistakes() || c.Exact() != (float64(made) == c.AtMost()) {
		t.Fatalf("the order makes %d mistakes; AtMost %v, Exact %v: %v", made, c.AtMost(), c.Exact(), c)
	}
}

func TestWorstOrderMatchesExactArithmetic(t *testing.T) {
	var reference struct {
		Cases []struct {
			Set         string
			Worst       float64
			WithoutTies int `json:"worst_without_ties"`
		}
	}
	corpus.JSON(t, "reference/worst.json", &reference)
	if len(reference.Cases) == 0 {
		t.Fatal("no reference cases")
	}
	for _, want := range reference.Cases {
		file, alone := strings.CutSuffix(want.Set, ", first feature alone")
		set := corpus.Set(t, "reference/"+file)
		if alone {
			set = set.Select("x1")
		}
		c := perceptron.WorstOrder(set, perceptron.Augmented)
		wantHonest(t, c)
		t.Log(want.Set, c)
		if c.AtMost() != want.Worst || c.Mistakes() < want.WithoutTies || want.WithoutTies == 0 && !c.Exact() {
			t.Errorf("%s: %v; want %v", want.Set, c, want.Worst)
		}
	}
}

// bruteForce tries every order in float64.
func bruteForce(set *data.Set, x0 float64, plane perceptron.Plane, known map[string]int) int {
	name := fmt.Sprint(plane.W, plane.B)
	most, ok := known[name]
	if ok {
		return most
	}
	for x, y := range set.All() {
		if y*plane.Score(x) <= 0 {
			for j := range x {
				x[j] = plane.W[j] + y*x[j]
			}
			most = max(most, 1+bruteForce(set, x0, perceptron.Plane{W: x, B: plane.B + y*x0}, known))
		}
	}
	known[name] = most
	return most
}

func TestWorstOrderIsBruteForceOnTinySets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim, unit := rapid.IntRange(1, 3).Draw(t, "dim"), rapid.SampledFrom([]float64{1, 10, math.Pi}).Draw(t, "unit")
		coordinate := rapid.Map(rapid.IntRange(-3, 3), func(k int) float64 { return float64(k) / unit })
		x := rapid.SliceOfN(rapid.SliceOfN(coordinate, dim, dim), 1, 5).Draw(t, "x")
		set := setOf(x, rapid.SliceOfN(rapid.SampledFrom([]float64{1, -1}), len(x), len(x)).Draw(t, "y")...)
		space, x0 := perceptron.Augmented, 1.0
		if rapid.Bool().Draw(t, "origin") {
			space, x0 = perceptron.ThroughOrigin, 0
		}
		if perceptron.Novikoff(set, space).Bound() > 200 {
			t.Skip("too long for brute force")
		}
		c := perceptron.WorstOrder(set, space)
		wantHonest(t, c)
		if want := bruteForce(set, x0, perceptron.Plane{W: make([]float64, dim)}, map[string]int{}); c.Mistakes() != want || unit == 1 && !c.Exact() {
			t.Fatalf("%v; brute force finds %d", c, want)
		}
	})
}

func TestNoRandomOrderBeatsTheWorst(t *testing.T) {
	for seed := range 12 {
		set := data.Planted{N: 12, Dim: 2 + seed%2, Gamma: 0.2, Seed: seed}.Generate()
		c := perceptron.WorstOrder(set, perceptron.ThroughOrigin)
		wantHonest(t, c)
		trainer := perceptron.Trainer{Space: perceptron.ThroughOrigin, Order: perceptron.RandomMistake(0)}
		if random := (perceptron.Trials{N: 2000, Trainer: trainer}).Run(set).Worst(); !c.Exact() || random.Mistakes() > c.Mistakes() {
			t.Errorf("seed %d: %v, but a random order %v", seed, c, random)
		}
	}
}

func TestWorstOrderBeyondItsBudget(t *testing.T) {
	sepals := data.Iris().Select("sepal length", "sepal width").Pair("setosa", "versicolor")
	c := perceptron.WorstOrderWithin(sepals, perceptron.Augmented, 0.02)
	wantHonest(t, c)
	shuffled := perceptron.Trials{N: 20}.Run(sepals).Worst()
	if c.Exact() || c.AtMost() != c.Geometry().MaxMistakes() || c.Mistakes() < shuffled.Mistakes() || !strings.Contains(c.String(), "too many orders") {
		t.Errorf("%v; a shuffle %v", c, shuffled)
	}
	if basis := perceptron.WorstOrderWithin(data.Basis(60), perceptron.ThroughOrigin, 0.001); !basis.Exact() || basis.Mistakes() != 60 {
		t.Errorf("an order that meets the bound is exact, but %v", basis)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	canceled := perceptron.WorstOrderContext(ctx, petalPair("setosa", "versicolor"), perceptron.Augmented, 1)
	if wantHonest(t, canceled); canceled.Exact() {
		t.Errorf("canceled, but %v", canceled)
	}
	wantPanic(t, "the effort is 0", func() { perceptron.WorstOrderWithin(sepals, perceptron.Augmented, 0) })
}

func TestWorstOrderHasNoEndOnXOR(t *testing.T) {
	c := perceptron.WorstOrder(data.XOR(), perceptron.Augmented)
	if wantHonest(t, c); !math.IsInf(c.AtMost(), 1) || c.Mistakes() != 100 || !strings.Contains(c.String(), "no end") {
		t.Errorf("%v, with %d mistakes", c, c.Mistakes())
	}
}

func TestFollowingTheHintsMakesTheWorst(t *testing.T) {
	c := perceptron.WorstOrder(petalPair("setosa", "versicolor"), perceptron.Augmented)
	var game []int
	for next := c; len(next.Rows()) > len(game); next = c.After(game...) {
		game = next.Rows()[:len(game)+1]
	}
	if len(game) != 36 {
		t.Errorf("the hints gave %d mistakes", len(game))
	}
	// File order has put every point right by then.
	if over := c.After(0, 50, 0, 0); over.AtMost() != 4 || !slices.Equal(over.Rows(), []int{0, 50, 0, 0}) {
		t.Errorf("%v, by the rows %v", over, over.Rows())
	}
}

func TestWorstOrdersNeverChange(t *testing.T) {
	var got []string
	for _, set := range []*data.Set{petalPair("setosa", "versicolor"), data.Iris().Pair("setosa", "versicolor"), data.Uniform{N: 30, Dim: 3}.Generate()} {
		c := perceptron.WorstOrderWithin(set, perceptron.Augmented, 0.05)
		got = append(got, fmt.Sprintf("%d %v %08x", c.Mistakes(), c.AtMost(), crc32.ChecksumIEEE(fmt.Append(nil, c.Rows()))))
	}
	if want := []string{"36 36 81ad57f6", "31 150 57d7d8a0", "180 792 9dcbcd25"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkWorstOrder(b *testing.B) {
	for name, set := range map[string]*data.Set{
		"petals": petalPair("setosa", "versicolor"),
		"sepals": data.Iris().Select("sepal length", "sepal width").Pair("setosa", "versicolor"),
		"all":    data.Iris().Pair("setosa", "versicolor"),
		"digits": data.Digits().Pair("3", "8"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(perceptron.WorstOrder(set, perceptron.Augmented).Mistakes()), "mistakes")
			}
		})
	}
}
