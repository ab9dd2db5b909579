package data_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
)

func TestIDsAgainstIntegerFeatures(t *testing.T) {
	const n = 120
	random := rand.New(rand.NewPCG(1, 2))
	shuffled, sample := random.Perm(n), random.Perm(2*n)
	between := func(low, high int) func(int) any { return func(int) any { return low + random.IntN(high-low) } }
	for _, c := range []struct {
		name, header string // no header if it is "-"
		value        func(i int) any
		kept         bool
		note         string
	}{
		{"counting from 1", "-", func(i int) any { return i + 1 }, false, "counts the rows"},
		{"counting from 1001", "flower", func(i int) any { return i + 1001 }, false, "counts the rows"},
		{"counting down", "Fleur", func(i int) any { return n - i }, false, "counts the rows"},
		{"counting in floats", "X", func(i int) any { return fmt.Sprintf("%d.0", i) }, false, "counts the rows"},
		{"counting in each class", "flower", func(i int) any { return i%60 + 1 }, false, "counts the rows"},
		{"with leading zeros", "flower", func(i int) any { return fmt.Sprintf("%04d", i) }, false, "counts the rows"},
		{"with gaps", "flower", func(i int) any { return i + i/3 }, false, "rise from row to row"},
		{"with wide gaps", "-", func(i int) any { return i * i }, false, "rise from row to row"},
		{"in tens", "flower", func(i int) any { return 1000 + 10*i }, false, "rise from row to row"},
		{"shuffled, with gaps", "flower", func(i int) any { return sample[i] }, false, "never repeat"},
		{"shuffled", "flower", func(i int) any { return shuffled[i] }, false, "another order"},
		{"a shuffled sample", "-", func(i int) any { return sample[i] }, false, "never repeat"},
		{"long codes", "-", between(800_000, 90_000_000), false, "long whole numbers"},
		{"named, repeating", "patient_id", between(1, 9), false, "its name"},
		{"named, in Russian", "Номер", between(1, 90_000), false, "its name"},
		{"named loosely", "Sample code number", between(1, 90_000), false, "its name"},
		{"text", "flower", func(i int) any { return fmt.Sprint("F", i) }, false, "text"},
		{"text and numbers", "id", func(i int) any { return fmt.Sprint(i, []string{"", "", "b"}[i%3]) }, false, "its name"},
		{"ages", "age", between(18, 80), true, ""},
		{"ages without a header", "-", between(18, 80), true, ""},
		{"sorted ages", "age", func(i int) any { return 18 + i/2 }, true, ""},
		{"salaries", "salary", between(15_000, 150_000), true, "may be an id"},
		{"round prices", "-", func(int) any { return 1000 * (100 + random.IntN(9000)) }, true, ""},
		{"populations", "population", between(100_000, 90_000_000), true, "may be an id"},
		{"years", "Year", func(i int) any { return 1900 + i }, true, "may be an id"},
		{"a numbered feature", "x1", func(i int) any { return i }, true, "may be an id"},
		{"sorted areas", "area", func(i int) any { return 100 + i*i }, true, "may be an id"},
		{"named in one word", "userid", between(1, 90_000), false, "its name"},
		{"acid", "fixed acid", between(1, 900), true, ""},
		{"lipid", "lipid", between(1, 90_000), true, ""},
		{"a count", "leaf number", between(1, 12), true, ""},
		{"an index that measures", "refractive index", func(i int) any { return 1.5 + float64(i)/1e4 }, true, ""},
		{"an index of whole numbers", "air quality index", between(1, 500), true, ""},
		{"days as a spreadsheet counts them", "when", between(45_000, 45_050), true, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			header := c.header + ",width,kind"
			if c.header == "-" {
				header = ""
			}
			file := lines(header, n, func(i int) string { return fmt.Sprintf("%v,%d.5,%c", c.value(i), i%7, 'a'+i/60) })
			table, err := data.Reader{}.Read(strings.NewReader(file))
			if err != nil || table.Len() != n || (table.Dim() == 2) != c.kept {
				t.Fatalf("want kept: %v; got %v, %v", c.kept, table, err)
			}
			wantParts(t, strings.Join(table.Notes(), "\n"), c.note)
		})
	}
}

func TestSmallTablesKeepTheirCountingFeatures(t *testing.T) {
	hours := func(n int) string {
		return lines("hours,passed", n, func(i int) string { return fmt.Sprint(i+1, ",", 2*i/n) })
	}
	runFileCases(t, []fileCase{
		{name: "made-up points", file: "x,y,label\n1,2,a\n2,5,a\n3,1,b\n4,0,b\n", want: "x,y | label | a:2 b:2 | 18", note: "kept x…may be an id"},
		{name: "hours", file: "hours studied,sleep,label\n1,2,a\n2,5,a\n3,1,b\n4,0,b\n5,1,b\n", want: "hours studied,sleep | label | a:2 b:3 | 24"},
		{name: "nameless points", file: "1,2,a\n2,5,a\n3,1,b\n4,0,b\n5,1,b\n", want: "column 1,column 2 | column 3 | a:2 b:3 | 24", note: "may be an id"},
		{name: "letters", file: "a,b,label\n1,2,a\n2,5,a\n3,1,b\n4,0,b\n5,1,b\n", want: "a,b | label | a:2 b:3 | 24"},
		{name: "but not their row numbers", file: "Blume,Höhe,label\n1,2,a\n2,5,a\n3,1,b\n4,0,b\n5,1,b\n", want: "Höhe | label | a:2 b:3 | 9"},
		{name: "the only feature", file: hours(30), want: "hours | passed | 0:15 1:15 | 465"},
		{name: "an id asked for", file: "id,a,label\n1,5,x\n2,6,y\n", reader: data.Reader{Features: []string{"id"}}, want: "id | label | x:1 y:1 | 3"},
		{name: "nothing but an id", file: "id,label\n1,x\n2,y\n", fails: `"id" is left out…Reader.Features`},
	})
}

func TestChoiceOfLabel(t *testing.T) {
	// Each letter of a pattern is a column: m measures, b and c are 0 or 1, s is ±1, k is 1 to 3,
	// t and u are texts, and o is always 1.
	file := func(header, pattern string) string {
		return lines(header, 24, func(i int) string {
			values := map[rune]any{'m': float64(i%5) + float64(i)/32 + 0.0001, 'b': i % 2, 'c': i / 3 % 2, 's': i/12*2 - 1, 'k': i/8 + 1, 'o': 1,
				't': []string{"yes", "no"}[i/12], 'u': []string{"F", "M"}[i%2]}
			var cells []string
			for _, column := range pattern {
				cells = append(cells, fmt.Sprint(values[column]))
			}
			return strings.Join(cells, ",")
		})
	}
	for _, c := range []struct{ header, pattern, label, fails string }{
		{"", "mmb", "column 3", ""},
		{"", "kmm", "column 1", ""},
		{"", "msm", "column 2", ""},
		{"", "mtm", "column 2", ""},
		{"", "mbcb", "column 4", ""},
		{"", "mbck", "column 4", ""},
		{"", "bcbk", "column 4", ""},
		{"", "sbcb", "column 1", ""},
		{"", "bcsb", "column 3", ""},
		{"", "tbcb", "column 1", ""},
		{"", "bmmt", "column 4", ""},
		{"", "mmo", "column 3", ""},
		{"", "bmmc", "", "column 1 (2 values), column 4 (2 values)"},
		{"", "bcbc", "", "column 1 (2 values), column 2 (2 values), column 3 (2 values), column 4 (2 values)"},
		{"", "ummc", "", "column 1 (2 values), column 4 (2 values)"},
		{"", "mbcm", "", "column 2 (2 values), column 3 (2 values)"},
		{"", "mut", "", "column 2 (2 values), column 3 (2 values)"},
		{"", "mmm", "", "column 3, has 24 distinct values"},
		{"Class,p,q", "bcb", "Class", ""},
		{"p,target,q", "bcb", "target", ""},
		{"y,x1,x2", "bcb", "y", ""},
		{"sick,f1,f2,f3", "bcbc", "", "sick (2 values), f1 (2 values)"},
		{"x,y,ok", "mbc", "ok", ""},
		{"sex,age,label", "umb", "label", ""},
		{"smoker,age,outcome,insured", "bmcb", "outcome", ""},
		{"diagnosis,age,bmi,smoker", "tmmb", "diagnosis", ""},
		{"class_id,age,smoker", "kmb", "class_id", ""},
		{"age,smoker,label", "mbo", "label", ""},
		{"sex,age,survived", "umb", "", "sex (2 values), survived (2 values)"},
		{"bought,age,gender", "bmu", "", "bought (2 values), gender (2 values)"},
		{"", "kukcb", "", "column 1 (3 values), column 2 (2 values), column 3 (3 values), column 4 (2 values), column 5 (2 values)"},
		{"smoker,age,sick", "bmc", "", "smoker (2 values), sick (2 values)"},
		{"class,age,target", "kmb", "", "class (3 values), target (2 values)"},
		{"age,smoker,target", "mbm", "", `"target" has 24 distinct values in 24 rows`},
	} {
		t.Run(c.header+" "+c.pattern, func(t *testing.T) {
			table, err := data.Reader{}.Read(strings.NewReader(file(c.header, c.pattern)))
			if c.fails != "" {
				wantParts(t, fmt.Sprint(err), c.fails+"…Reader.Label")
			} else if err != nil || table.Label() != c.label {
				t.Errorf("want the label %s; got %v, %v", c.label, table, err)
			}
		})
	}
}

func TestClasses(t *testing.T) {
	many := func(last string) string {
		return lines("a,label", 40, func(i int) string { return fmt.Sprint("0.5,", i%2) }) + "0.5," + last + "\n"
	}
	runFileCases(t, []fileCase{
		{name: "truth table", file: "0 0 0\n0 1 0\n1 0 0\n1 1 1\n", want: "column 1,column 2 | column 3 | 0:3 1:1 | 4"},
		{
			name: "classes in rotation", file: lines("", 24, func(i int) string { return fmt.Sprint("0.5,1.5,", i%12) }),
			want: "column 1,column 2 | column 3 | 0:2 1:2 2:2 3:2 4:2 5:2 6:2 7:2 8:2 9:2 10:2 11:2 | 48",
		},
		{name: "floats", file: "a,y\n2,1.0\n3,1\n4,-1.000000e+00\n5,−1\n", want: "a | y | 1:2 -1:2 | 14"},
		{name: "plus one", file: "a,y\n2,+1\n3,1\n4,-1\n", want: "a | y | +1:2 -1:1 | 9"},
		{name: "minus zero", file: "a,y\n2,-0\n3,0.0\n4,1\n", want: "a | y | 0:2 1:1 | 9"},
		{name: "truth values", file: "a,b\n2,TRUE\n3,true\n4,False\n", want: "a | b | TRUE:2 False:1 | 9", note: `"true" for "TRUE"`},
		{name: "stops and wide letters", file: "a,b\n2,yes\n3,yes.\n4,ｙｅｓ\n5,.\n", want: "a | b | yes:3 .:1 | 14", note: `"yes." for "yes"`},
		{name: "signs tell apart", file: "a,b\n2,A+\n3,A-\n4,A+\n", want: "a | b | A+:2 A-:1 | 9"},
		{name: "ordinals", file: "a,b\n2.5,1st\n3,2nd\n4,1st\n", want: "a | b | 1st:2 2nd:1 | 9.5"},
		{name: "ranges", file: "a,b\n2.5,0-5\n3,6-10\n4,0-5\n", want: "a | b | 0-5:2 6-10:1 | 9.5"},
		{name: "a lone class", file: many("11"), want: "a | label | 0:20 1:20 11:1 | 20.5", note: `only one row has the class "11" (line 42)`},
		{name: "a letter for a digit", file: many("l"), fails: `input:42: column "label": "l"`},
		{
			name: "the label twice", file: lines("a,code,kind", 20, func(i int) string { return fmt.Sprintf("0.5,%d,%c", i%2, 'x'+i%2) }),
			want: "a,code | kind | x:10 y:10 | 20", note: "code, which gives the label away",
		},
	})
}

func TestColumnsByNameAndNumber(t *testing.T) {
	const file = "Petal.Length,petal_width (cm),SepalLengthCm,Species\n1.5,0.25,5.5,a\n4.5,1.25,6.5,b\n4.25,1.5,7,b\n"
	choose := func(label string, features ...string) data.Reader {
		return data.Reader{Label: label, Features: features}
	}
	runFileCases(t, []fileCase{
		{name: "forgiving", file: file, reader: choose("SPECIES", "sepal length", "petal width"), want: "SepalLengthCm,petal_width (cm) | Species | a:1 b:2 | 22"},
		{name: "numbers", file: file, reader: choose("4", "3", "1-2"), want: "SepalLengthCm,Petal.Length,petal_width (cm) | Species | a:1 b:2 | 32.25"},
		{name: "unknown", file: file, reader: choose("", "petal"), fails: `no column "petal"; have Petal.Length`},
		{name: "past the end", file: file, reader: choose("5"), fails: `no column "5"`},
		{name: "twice", file: file, reader: choose("", "1", "petal length"), fails: "twice"},
		{name: "label and feature", file: file, reader: choose("4", "1-4"), fails: "cannot be a feature too"},
		{name: "a measurement", file: file, reader: choose("petal length"), fails: "3 distinct values…measurement"},
		{name: "text as a feature", file: "a,b,c\nx,1,p\ny,2,q\n", reader: choose("c", "a"), fails: `input:2: column "a": "x" is not a number`},
		{
			name: "whole measurements", file: lines("a,mass", 400, func(i int) string { return fmt.Sprint("0.5,", 2700+i%94*25) }),
			reader: choose("mass"), fails: "94 distinct values in 400 rows",
		},
	})
}
