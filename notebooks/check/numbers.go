package check

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/notebooks/check/internal/plain"
)

// A secret number is recorded as a digest. Slices, structs and maps have one for
// each scalar in them, so that each float can be off in its last digit.

// numberDigests returns, for each result, the digests of its scalars.
func (r *record) numberDigests(seed int, results []reflect.Value) (digests returned) {
	for i, result := range results {
		var all strings.Builder
		for j, scalar := range plain.Scalars(result) {
			all.WriteString(r.acceptedDigests(seed, i, j, scalar)[0])
		}
		digests = append(digests, all.String())
	}
	return digests
}

// acceptedDigests returns the digest of the jth scalar of the ith result, and then those of its neighbours.
func (r *record) acceptedDigests(seed, i, j int, scalar reflect.Value) (digests []string) {
	forms := []string{fmt.Sprint(scalar.Interface())}
	if scalar.CanFloat() {
		forms = withNeighbours(scalar.Float())
	}
	for _, form := range forms {
		digests = append(digests, r.digest(seed, reflect.ValueOf(fmt.Sprint(i, j, " ", form))))
	}
	return digests
}

// withNeighbours writes x to four significant digits, and then the two such numbers next to it.
func withNeighbours(x float64) []string {
	if math.Abs(x) <= nearTie {
		return []string{"0"}
	}
	rounded := strconv.FormatFloat(x, 'e', 3, 64)
	_, power, finite := strings.Cut(rounded, "e")
	if !finite {
		return []string{rounded}
	}
	exponent, _ := strconv.Atoi(power)
	x, _ = strconv.ParseFloat(rounded, 64)
	outward := math.Copysign(math.Pow10(exponent-3), x)
	inward := -outward
	if strings.Contains(rounded, "1.000") { // the number below 1.000 is 0.9999
		inward /= 10
	}
	return []string{rounded, strconv.FormatFloat(x+inward, 'e', 3, 64), strconv.FormatFloat(x+outward, 'e', 3, 64)}
}

// agreeing reports for each result whether it is the recorded one.
func (r *record) agreeing(seed int, recorded returned, results []reflect.Value) []bool {
	agree := make([]bool, len(results))
	for i, digests := range recorded {
		scalars := plain.Scalars(results[i])
		agree[i] = len(digests) == digestBytes*len(scalars)
		for j := 0; j < len(scalars) && agree[i]; j++ {
			agree[i] = slices.Contains(r.acceptedDigests(seed, i, j, scalars[j]), digests[digestBytes*j:][:digestBytes])
		}
	}
	return agree
}

// judgeNumbers returns nil if the results are right, and otherwise a [finding].
func (r *record) judgeNumbers(seed int, names []string, results []reflect.Value) error {
	version := r.Versions[seed]
	right := r.agreeing(seed, version[0], results)
	if !slices.Contains(right, false) {
		return nil
	}
	f := finding{headline: "is not right yet.", rows: []row{{"got", named(names, results)}}, text: partlyRight(names, right)}
	if slices.ContainsFunc(results, func(v reflect.Value) bool { return slices.ContainsFunc(plain.Scalars(v), reflect.Value.CanFloat) }) {
		f.text = strings.TrimSpace(f.text + " Decimals are compared to four significant digits.")
	}
	if i := slices.IndexFunc(version[1:], func(wrong returned) bool { return !slices.Contains(r.agreeing(seed, wrong, results), false) }); i >= 0 {
		f.causes = r.Wrong[i : i+1]
	}
	return f
}

// partlyRight says which of several results to look at, without giving them away.
func partlyRight(names []string, agree []bool) string {
	var right, wrong []string
	for i, name := range names {
		if agree[i] {
			right = append(right, name)
		} else {
			wrong = append(wrong, name)
		}
	}
	if right == nil {
		return ""
	}
	return fmt.Sprintf("Right: %s. Wrong: %s.", strings.Join(right, ", "), strings.Join(wrong, ", "))
}
