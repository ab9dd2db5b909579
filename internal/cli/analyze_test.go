package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/novikoff/novikoff/data"
)

// inFolderOfTables moves to a new folder that holds the files which the tests analyse.
func inFolderOfTables(t *testing.T) {
	t.Chdir(t.TempDir())
	iris, digits := "sepal length,sepal width,petal length,petal width,species\n", "a,b,label\n"
	for x, species := range data.Iris().All() {
		iris += fmt.Sprintf("%v,%v,%v,%v,%s\n", x[0], x[1], x[2], x[3], species)
	}
	for i := range 303 {
		digits += fmt.Sprintf("%d.5,%d.5,%d\n", i%101, i%3, i%101)
	}
	for name, text := range map[string]string{
		"iris.csv":  iris,
		"and.csv":   "x1,x2,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n",
		"xor.csv":   "x1,x2,y\n0,0,-1\n0,1,+1\n1,0,+1\n1,1,-1\n",
		"five.csv":  "a,label\n1.5,p\n2.5,q\n3.5,r\n4.5,s\n4.5,t\n",
		"rest.csv":  "a,label\n1.5,work\n2.5,rest\n3.5,play\n0.5,work\n4.5,play\n",
		"signs.csv": "a,y\n1.5,-\n2.5,+\n",
		"one.csv":   "a,label\n1,x\n2,x\n",
		"far.csv":   "a,label\n1000000000.25,x\n1000000000.5,y\n",
		"huge.csv":  "a,b,label\n1.7e308,1.7e308,x\n-1.7e308,1e308,y\n",
		"typo.csv":  "id,a,label\n1,1,x\n2,0.2cm,y\n3,4,y\n",
		"ids.csv":   "id;a;label\n1;1.500;x\n2;2.250;y\n",
		"many.csv":  digits,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	for i, row := range [][]any{{"x1", "x2", "y"}, {0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 1}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	if err := book.SaveAs("and.xlsx"); err != nil {
		t.Fatal(err)
	}
	if _, err := book.NewSheet("held out"); err != nil {
		t.Fatal(err)
	}
	for i, row := range [][]any{{"y", "x2", "x1"}, {0, 5, 5}, {1, 2, 2}, {0, -1, 0}} {
		if err := book.SetSheetRow("held out", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	if err := book.SaveAs("two.xlsx"); err != nil {
		t.Fatal(err)
	}
}

func analyzed(args string) (status int, output string) {
	var text strings.Builder
	status = Main(nil, strings.Fields("analyze "+args), &text, &text)
	return status, text.String()
}

func TestAnalyzeSays(t *testing.T) {
	inFolderOfTables(t)
	checkSayings(t, []saying{
		{"and.csv", 0, "+1 against class 0 (-1): SEPARABLE, and the run converged…9 epochs and 18 mistakes…can make is 51"},
		{"and.csv --max-epochs 3", 0, "SEPARABLE, but the run ran out of epochs…More epochs will help…51 mistakes"},
		{"and.csv --max-epochs 8", 0, "0 of 4 points wrong…One more epoch"},
		{"and.csv --space origin", 0, "NOT SEPARABLE through the origin…--space augmented"},
		{"xor.csv", 0, "+1 against -1: NOT SEPARABLE\n…More epochs cannot help"},
		{"far.csv", 0, ": SEPARABLE…lost in rounding…rescale"},
		{"huge.csv --json", 0, `"stop": "overflow"`},
		{"five.csv", 0, "10 pairs (augmented)…9  SEPARABLE, and the run converged…1  NOT SEPARABLE"},
		{"iris.csv --positive virginica", 0, "virginica (+1) against setosa (-1)…virginica (+1) against versicolor (-1): NOT"},
		{"iris.csv --negative SETOSA", 0, "versicolor (+1) against setosa (-1)"},
		{"ids.csv --decimal point", 0, `note      left out column "id"…name it in --features`},
		{"many.csv --positive 7 --negative 100", 0, "class 7 (+1) against class 100 (-1)"},
		{"many.csv", 1, "101 classes…--positive and --negative"},
		{"ids.csv", 1, "ids.csv:2:…set --decimal"},
		{"typo.csv", 1, `typo.csv:3: column "a": "0.2cm" is not a number; correct the cell`},
		{"one.csv", 1, `every row has the class "x"`},
		{"iris.csv --label petal_width", 1, "22 distinct values…--label"},
		{"iris.csv --positive rose", 1, `--positive: no class "rose"; have setosa, versicolor, virginica`},
		{"iris.csv --positive setosa --negative Setosa", 1, "two different classes"},
		{"iris.csv --sheet 1", 1, "leave out --sheet"},
		{"and.xlsx --sheet other", 1, `and.xlsx: no sheet "other"`},
		{"and.xlsx --without x1 --test and.csv", 0, "4 rows, 1 feature…On the test file"},
		{"two.xlsx --test two.xlsx", 0, "the test rows are the training rows…--test-sheet"},
		{"two.xlsx --sheet 1 --test-sheet 2", 0, "1 of 3 wrong"},
		{"and.csv --test and.xlsx --test-sheet 3", 1, "choose one with --test-sheet"},
		{"and.csv --test-sheet 2", 1, "leave out --test-sheet"},
		{"signs.csv", 0, "+ (+1) against - (-1)"},
		{"and.csv --test and.xlsx", 0, "0 of 4 wrong"},
		{"and.xlsx --labels and.xlsx --label y", 0, "4 rows, 2 features…the label comes from"},
		{"and.xlsx --label x2 --cut 0.5 --categories", 0, "above 0.5 (+1)"},
		{"five.csv --test five.csv", 0, "test errors…2 of 2"},
		{"rest.csv --positive work --negative rest --test rest.csv", 0, "0 of 3 wrong"},
		{"absent.csv", 1, "absent.csv: file does not exist"},
		{"", 2, "arg"},
		{"and.csv --space band", 2, "augmented or origin"},
		{"and.csv --max-epochs 0", 2, "1 or more"},
		{"and.csv --header --no-header", 2, "no-header"},
	})
}

// rounded keeps five digits of every number in decoded JSON.
func rounded(v any) any {
	switch v := v.(type) {
	case float64:
		return fmt.Sprintf("%.5g", v)
	case []any:
		for i := range v {
			v[i] = rounded(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = rounded(v[key])
		}
	}
	return v
}

func TestAnalyzeJSONKeepsItsForm(t *testing.T) {
	const golden = `{"rows": 150, "features": ["petal length", "petal width"], "label": "species",
		"classes": {"setosa": 50, "versicolor": 50, "virginica": 50}, "notes": [],
		"pairs": [{"positive": "setosa", "negative": "versicolor",
			"augmented": {"verdict": "separable", "r": 5.43783, "gamma": 0.268493, "bound": 410.19},
			"through_origin": {"verdict": "not separable", "r": 5.34509, "gamma": null, "bound": null},
			"band": {"verdict": "separable", "half_width": 0.65192},
			"run": {"stop": "converged", "mistakes": 4, "epochs": 3, "w": [-0.5, -0.8], "b": 2}}]}`
	inFolderOfTables(t)
	_, output := analyzed("iris.csv --json --label species --features petal_length,petal_width --positive setosa --negative versicolor")
	var got, want any
	if err := errors.Join(json.Unmarshal([]byte(output), &got), json.Unmarshal([]byte(golden), &want)); err != nil {
		t.Fatal(err, output)
	}
	if !reflect.DeepEqual(rounded(got), rounded(want)) {
		t.Errorf("got %s", output)
	}
	if _, output := analyzed("and.csv --json"); !strings.Contains(output, fmt.Sprint(`"r": `, math.Sqrt(3))) {
		t.Errorf("R is not √3 in full: %s", output)
	}
}

func TestAnalyzeReadsWorkbooksAndStandardInput(t *testing.T) {
	inFolderOfTables(t)
	_, want := analyzed("and.csv --json")
	if _, got := analyzed("and.xlsx --json"); got != want {
		t.Errorf("the workbook gave %s, want %s", got, want)
	}
	for _, name := range []string{"and.csv", "and.xlsx"} {
		var got strings.Builder
		cmd := newAnalyzeCommand()
		cmd.SetArgs([]string{"-", "--json"})
		cmd.SetIn(bytes.NewReader(data.Must(os.ReadFile(name))))
		cmd.SetOut(&got)
		if err := cmd.Execute(); err != nil || got.String() != want {
			t.Errorf("%s on standard input gave %s, %v", name, &got, err)
		}
	}
}
