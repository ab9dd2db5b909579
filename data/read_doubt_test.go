package data_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
)

func TestALineOfCountsIsNoPoint(t *testing.T) {
	points := func(n int, form string) string {
		return lines("", n, func(i int) string { return fmt.Sprintf(form, i%5, 1+2*i/n) })
	}
	two, three := points(8, "%d.5 1.25 %d"), points(8, "  %d.5   1.25  0.5\t\t%d")
	const ofTwo, ofThree = "column 1,column 2 | column 3 | 1:4 2:4 | 27", "column 1,column 2,column 3 | column 4 | 1:4 2:4 | 31"
	runFileCases(t, []fileCase{
		{name: "as wide as a row", file: "2 2 8\n" + two, want: ofTwo, note: "line 1: it counts the rows"},
		{name: "as wide, told of a header", file: "2 2 8\n" + two, reader: data.Reader{Header: true}, want: ofTwo},
		{name: "one short", file: "3 2 8\n" + three, want: ofThree, note: "line 1: it counts the rows"},
		{name: "one short, told of a header", file: "3 2 8\n" + three, reader: data.Reader{Header: true}, want: ofThree},
		{name: "longer", file: "8 2 2 1\n" + two, want: ofTwo},
		{name: "with commas", file: replaced("8 2 3\n"+two, " ", ","), want: ofTwo},
		{name: "above a header", file: "2 2 8\na b kind\n" + two, want: "a,b | kind | 1:4 2:4 | 27"},
		{name: "ending in a class", file: "8 2 2\n" + two, fails: "input:1:…Reader.NoHeader…Reader.Header"},
		{name: "told that it is a point", file: "8 2 2\n" + two, reader: data.Reader{NoHeader: true}, want: "column 1,column 2 | column 3 | 2:5 1:4 | 37"},
		{name: "a point with other numbers", file: "7 2 2\n" + two, want: "column 1,column 2 | column 3 | 2:5 1:4 | 36"},
		{name: "a short row with other numbers", file: "3 2 7\n" + three, fails: "input:1: 3 cells"},
		{name: "in a long file", file: "2 2 3000\n" + points(3000, "%d.5 1.25 %d"), want: "column 1,column 2 | column 3 | 1:1500 2:1500 | 11250"},
		{name: "one short in a long file", file: "3 2 3000\n" + points(3000, "%d.5 1 0.25 %d"), want: "column 1,column 2,column 3 | column 4 | 1:1500 2:1500 | 11250"},
		{name: "a point in a long file", file: "5000 2 2\n" + points(3000, "%d.5 1.25 %d"), want: "column 1,column 2 | column 3 | 2:1501 1:1500 | 16252"},
	})
}

func TestAHalfHeaderIsAskedAbout(t *testing.T) {
	const rows = "1,0,1,1\n1,1,1,0\n1,1,1,1\n0,0,0,1\n0,1,0,0\n0,0,0,0\n1,0,1,0\n0,1,0,1\n"
	runFileCases(t, []fileCase{
		{name: "first", file: "result,0,1,1\n" + rows, fails: `input:1: column 1: "result"…Reader.Header`},
		{name: "last", file: "0,1,1,sick\n" + rows, fails: `input:1: column 4: "sick"…Reader.Header`},
		{name: "told", file: "result,0,1,1\n" + rows, reader: data.Reader{Header: true}, want: "0,1,1 (column 4) | result | 1:4 0:4 | 12"},
	})
}

func TestAColumnOfCodesIsLeftOut(t *testing.T) {
	file := func(code func(i int) string) string {
		return lines("passed,hours,voucher", 24, func(i int) string {
			if i%4 == 0 {
				return fmt.Sprint(i%2, ",0.5,", code(i))
			}
			return fmt.Sprint(i%2, ",0.5,", 30_000+i*i*97)
		})
	}
	const want = "hours | passed | 0:12 1:12 | 12"
	tickets := file(func(i int) string { return fmt.Sprint("STON/O2. ", 3101+i) })
	runFileCases(t, []fileCase{
		{name: "with categories", file: tickets, reader: data.Reader{Label: "passed", Categories: true}, want: want, note: `"voucher": it holds codes`},
		{name: "without", file: file(func(i int) string { return fmt.Sprint("QX", i) }), want: want, note: `"voucher": it holds codes`},
		{name: "asked for", file: tickets, reader: data.Reader{Features: []string{"voucher"}}, fails: "input:2:…not a number"},
		{name: "units are no codes", file: file(func(i int) string { return fmt.Sprint(i, "kg") }), fails: `"0kg" is not a number`},
	})
}

func TestNoClassIsMergedOrDroppedUnasked(t *testing.T) {
	file := func(classes string) string {
		each := strings.Fields(classes)
		return lines("w,class", len(each), func(i int) string { return "0.5," + each[i] })
	}
	exact, loose := data.Reader{Spelling: "exact"}, data.Reader{Spelling: "loose"}
	const question = `Spelling: "exact"…Spelling: "loose"`
	runFileCases(t, []fileCase{
		{name: "letters", file: file("A A a a b b"), fails: `"A" and "a"…` + question},
		{name: "a rare genotype", file: file("AA AA AA AA Aa BB BB"), fails: question},
		{name: "words", file: file("Polish Polish polish polish wax wax"), fails: question},
		{name: "letters, exact", file: file("A A a a b b"), reader: exact, want: "w | class | A:2 a:2 b:2 | 3"},
		{name: "letters, loose", file: file("A A a a b b"), reader: loose, want: "w | class | A:4 b:2 | 3"},
		{name: "yes and no", file: file("Yes Yes yes yes No no"), want: "w | class | Yes:4 No:2 | 3"},
		{name: "NA among codes", file: file("EU EU EU NA AS AS AS"), fails: `"NA" may be a class…` + question},
		{name: "as common as a class", file: file("signal signal NULL NULL noise noise"), fails: question},
		{name: "NA, exact", file: file("EU EU NA NA AS AS") + "0.5,\n", reader: exact, want: "w | class | EU:2 NA:2 AS:2 | 3"},
		{name: "NA, loose", file: file("EU EU NA NA AS AS"), reader: loose, want: "w | class | EU:2 AS:2 | 2", note: "2 lines (4, 5)"},
		{name: "one gap", file: file("rose rose NA tulip tulip"), want: "w | class | rose:2 tulip:2 | 2"},
		{name: "categories", file: "g,class\nA,x\na,x\nA,y\na,y\nb,y\n", reader: data.Reader{Categories: true}, fails: `"g"…` + question},
		{name: "no such rule", file: file("a b"), reader: data.Reader{Spelling: "strict"}, fails: "Reader.Spelling"},
	})
	train := read(t, exact, file("A A a a NA NA"))
	test := read(t, data.Reader{Like: train}, file("a a"))
	if _, y := test.PairLike(train.Pair("A", "a")).Slices(); fmt.Sprint(y) != "[-1 -1]" {
		t.Errorf("the test file's a has the labels %v", y)
	}
}

func TestRowNumbersDoNotSeparateXOR(t *testing.T) {
	const rows = "1,0,0,-1\n2,1,1,-1\n3,0,1,1\n4,1,0,1\n"
	runFileCases(t, []fileCase{
		{name: "n", file: "n,x1,x2,y\n" + rows, fails: `"n" counts the rows…Without: []string{"n"}…Reader.Features`},
		{name: "among letters", file: "i,p,q,y\n" + rows, fails: `"i" counts the rows`},
		{name: "nameless", file: rows, fails: "column 1 counts the rows"},
		{name: "from 0, in the middle", file: "x1,x2,trial,y\n0,0,0,-1\n1,1,1,-1\n0,1,2,1\n1,0,3,1\n", fails: `"trial" counts the rows`},
		{name: "from 101, first", file: "k,x1,x2,y\n101,0,0,-1\n102,1,1,-1\n103,0,1,1\n104,1,0,1\n", fails: `"k" counts the rows`},
		{name: "more rows", file: "n,a,b,y\n" + rows + "5,1,0,1\n", want: "a,b | y | -1:2 1:3 | 5", note: "counts the rows"},
		{name: "left out", file: "n,x1,x2,y\n" + rows, reader: data.Reader{Without: []string{"n"}}, want: "x1,x2 | y | -1:2 1:2 | 4"},
		{name: "kept", file: "n,x1,x2,y\n" + rows, reader: data.Reader{Features: []string{"1-3"}}, want: "n,x1,x2 | y | -1:2 1:2 | 14"},
	})
}

func TestLabelsThatOnlyNumberTheirRows(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("y.csv", []byte("\"\",\"x\"\n\"1\",1\n\"2\",1\n\"3\",2\n\"4\",2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file := func(names ...string) string {
		return lines(`"","g1","g2"`, 4, func(i int) string { return `"` + names[i] + `",0.5,1.25` })
	}
	apart := data.Reader{Labels: "y.csv"}
	const want = "g1,g2 | x | 1:2 2:2 | 7"
	runFileCases(t, []fileCase{
		{name: "names", file: file("V1", "V2", "V4", "V6"), reader: apart, want: want},
		{name: "numbers of a subset", file: file("2", "5", "6", "9"), reader: apart, want: want},
		{name: "from 0", file: file("0", "1", "2", "3"), reader: apart, want: want},
		{name: "the same numbers in another order", file: file("2", "1", "3", "4"), reader: apart, fails: "same order"},
	})
}
