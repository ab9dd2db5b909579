package given_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novikoff/novikoff/notebooks/check/given"
)

// Handed-out homework is graded against these numbers, so they must never change.
func Example() {
	for _, seed := range []int{0, 123456789} {
		fmt.Println(given.TwoPoints(seed))
		fmt.Println(given.CrossedPairs(seed))
		fmt.Println(given.TruthTable(seed))
	}
	// Output:
	// 3.5 5.25
	// [[-1 -4] [-5 -2] [-3 -5] [2 -2]] [1 1 -1 -1]
	// [[0 0 0] [0 0 1] [0 1 0] [0 1 1] [1 0 0] [1 0 1] [1 1 0] [1 1 1]] [-1 1 -1 1 1 -1 -1 -1]
	// 7 8
	// [[-4 3] [4 2] [0 3] [-4 -3]] [1 1 -1 -1]
	// [[0 0 0] [0 0 1] [0 1 0] [0 1 1] [1 0 0] [1 0 1] [1 1 0] [1 1 1]] [-1 -1 1 -1 1 1 -1 -1]
}

func ExampleMixedPoints() {
	for _, seed := range []int{0, 123456789} {
		fmt.Println(given.MixedPoints(seed))
		fmt.Println(given.FarPoint(seed))
	}
	// Output:
	// [[3 -2] [-2 4] [-4 -2] [-1 0] [-4 3]] [1 1 -1 1 -1]
	// [-17 -18] -451.5 [-3 -2] 1
	// [[3 -3] [0 3] [-3 4] [4 -1] [-3 2]] [-1 1 -1 -1 1]
	// [-6 -2] -292.5 [-2 1] 1
}

func TestEachClassHasTwoOfTheMixedPoints(t *testing.T) {
	for seed := range 2000 {
		_, ys := given.MixedPoints(seed)
		if slices.Sort(ys); ys[1] != -1 || ys[3] != 1 {
			t.Fatalf("seed %d has the labels %v", seed, ys)
		}
	}
}

func TestAClassSeldomSharesNumbers(t *testing.T) {
	const students = 100
	for name, numbers := range map[string]func(seed int) string{
		"MixedPoints":  func(seed int) string { return fmt.Sprint(given.MixedPoints(seed)) },
		"FarPoint":     func(seed int) string { return fmt.Sprint(given.FarPoint(seed)) },
		"TwoPoints":    func(seed int) string { return fmt.Sprint(given.TwoPoints(seed)) },
		"CrossedPairs": func(seed int) string { return fmt.Sprint(given.CrossedPairs(seed)) },
		"TruthTable":   func(seed int) string { return fmt.Sprint(given.TruthTable(seed)) },
	} {
		seen := map[string]bool{}
		for seed := range students {
			seen[numbers(seed)] = true
		}
		if len(seen) < students/2 {
			t.Errorf("%s: %d students got only %d different problems", name, students, len(seen))
		}
	}
}
