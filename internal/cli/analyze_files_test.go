package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/corpus"
)

// A saying is a command line of analyze, with its exit status and the parts of its output, separated by ….
type saying struct {
	args   string
	status int
	says   string
}

func checkSayings(t *testing.T, sayings []saying) {
	t.Helper()
	for _, c := range sayings {
		status, output := analyzed(c.args)
		for part := range strings.SplitSeq(c.says, "…") {
			if status != c.status || !strings.Contains(output, part) || strings.Contains(output, "Reader") {
				t.Errorf("analyze %s: status %d, want %d and %q in:\n%s", c.args, status, c.status, part, output)
			}
		}
	}
}

// Each option that a message names is tried on the next line.
func TestFilesThatCoursesUse(t *testing.T) {
	t.Chdir("testdata/files")
	checkSayings(t, []saying{
		{"onehot.csv", 0, "24 rows, 2 features…kind_oak (8), kind_ash (8), kind_elm (8)…kind_oak (+1) against kind_ash (-1): NOT SEPARABLE"},
		{"onehot.csv --positive elm --negative rest", 0, "kind_elm (+1) against rest (-1): NOT SEPARABLE"},
		{"sign.csv --json", 0, `"positive": "1"…"negative": "-1"`},
		{"sign.csv --positive '1'", 0, "+1 against -1"},
		{"bias-column.txt", 0, "column 1 is -1 in every row…--space origin…--without 1"},
		{"bias-column.txt --space origin", 0, "SEPARABLE, and the run converged"},
		{"bias-column.txt --without 1", 0, "2 features"},
		{"class-is-feature.csv", 0, "and not survived…--label survived"},
		{"class-is-feature.csv --label survived", 0, "label     survived"},
		{"candidates.csv", 1, "could be any of…column 5 (2 values)"},
		{"candidates.csv --label 5", 0, "label     column 5"},
		{"missing-hides-class.txt", 1, "8 lines…column 3 (8)…--without 3"},
		{"missing-hides-class.txt --without 3", 0, "1 (8), 2 (8)"},
		{"fraction-label.txt", 0, "label     column 3…0.25 (10), 0.5 (10), 0.75 (10)"},
		{"code-column.csv", 0, "features  Age, Fare\n…left out column \"Ticket\": it holds codes"},
		{"code-column.csv --without Ticket", 0, "features  Age, Fare\n"},
		{"all-categorical.csv", 1, "add --categories"},
		{"all-categorical.csv --categories", 0, "16 rows, 5 features…cap=x, cap=y, cap=z, stem=n, ring=q"},
		{"text-feature.csv", 0, `"sex"…add --categories`},
		{"text-feature.csv --categories", 0, "features  sex=male, age\n"},
		{"threshold.csv --label economy", 1, "--cut median"},
		{"threshold.csv --label economy --cut median", 0, "above 29.6 (20), at most 29.6 (20)"},
		{"threshold.csv --label economy --cut 35", 0, "above 35 (+1) against at most 35 (-1)"},
		{"two-files-x.txt", 1, "--labels"},
		{"two-files-x.txt --labels two-files-y.txt", 0, "12 rows, 2 features…-1 (6), 1 (6)"},
		{"two-files-x.txt --labels two-files-y.txt --test two-files-x.txt", 2, "--test-labels"},
		{"two-files-x.txt --labels two-files-y.txt --test two-files-x.txt --test-labels two-files-y.txt", 0, "0 of 12 wrong"},
		{"rest.txt --positive 1 --negative rest", 0, "+1 against rest (-1): SEPARABLE…6 rows against 18"},
		{"rest.txt --positive rest --negative 1 --test rest.txt", 0, "18 rows against 6…0 of 24 wrong"},
		{"rest.txt --positive 1 --test rest.txt", 0, "0 of 12 wrong"},
		{"holdout-train.dat --test holdout-test.dat", 0, "holdout-test.dat: 4 rows…1 of 4 wrong: accuracy 0.75"},
		{"holdout-train.dat --test holdout-test.dat --json", 0, "\"test\": {\n        \"rows\": 4,\n        \"errors\": 1\n"},
		{"sparse-header.csv --label verdict", 0, "12 rows, 3 features…label     verdict"},
	})
}

func TestFilesOfRealCourses(t *testing.T) {
	t.Chdir(corpus.Path(t, "files"))
	checkSayings(t, []saying{
		{"iris_onehot.csv", 0, "149 rows, 4 features…SpeciesID_0 (50), SpeciesID_1 (49), SpeciesID_2 (50)"},
		{"iris_onehot.csv --positive SpeciesID_2 --negative rest", 0, ": NOT SEPARABLE\n"},
		{"iris_onehot.csv --label SpeciesID_2", 0, "4 features…: NOT SEPARABLE\n"},
		{"titanic_seaborn.csv --label survived --categories --features sex,age", 0, "714 rows…sex=male, age"},
		{"titanic_seaborn.csv --label survived --categories --max-epochs 1", 0, "--without deck…alive, which gives the label away"},
		{"tictactoe.data", 1, "add --categories"},
		{"tictactoe.data --categories", 0, "958 rows, 27 features"},
	})
	var result struct {
		Pairs []struct{ Test struct{ Rows, Errors int } }
	}
	_, output := analyzed("ntu_hw1_18_train.dat --test ntu_hw1_18_test.dat --json")
	if err := json.Unmarshal([]byte(output), &result); err != nil || result.Pairs[0].Test.Rows != 500 || result.Pairs[0].Test.Errors != 62 {
		t.Errorf("the files meet their classes in opposite orders, and gave %+v, %v", result, err)
	}
}
