package data_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
)

const plainSummary = "length,mass,shift | kind | rose:3 tulip:3 | 21295.175"

func TestEveryRowLeftOutIsNoted(t *testing.T) {
	forms := savedForms()
	var cases []fileCase
	for name, note := range map[string]string{
		"title":                `left out line 1: above the header ("Flowers May 2024")`,
		"export details":       "3 lines (1-3)",
		"units":                "left out line 2: no numbers, so taken for units",
		"comments":             "4 lines (1, 2, 7, 8): comments",
		"NumPy's header":       "took the comment on line 1 for the header",
		"repeated header":      "line 5: the header again",
		"footer":               "2 lines (9, 10): below the table",
		"total and mean":       "2 lines (8, 9): totals",
		"total without a word": "line 8",
		"subtotals":            "2 lines (5, 9): totals",
	} {
		cases = append(cases, fileCase{name: name, file: forms[name], want: plainSummary, note: note})
	}
	runFileCases(t, cases)
}

func TestHeaders(t *testing.T) {
	const rows = "5.1,3.5,0\n4.9,3.1,0\n6.3,2.5,1\n6.5,2.9,1\n"
	runFileCases(t, []fileCase{
		{name: "pandas' numbers", file: "0,1,2\n" + rows, want: "0,1 | 2 | 0:2 1:2 | 34.8", note: "took line 1 for the header…Reader.NoHeader"},
		{name: "numbers with an index", file: ",0,1,2\n0,5.1,3.5,0\n1,4.9,3.1,0\n2,6.3,2.5,1\n3,6.5,2.9,1\n", want: "0,1 | 2 | 0:2 1:2 | 34.8"},
		{name: "numbers and label", file: "0,1,label\n" + rows, want: "0,1 | label | 0:2 1:2 | 34.8"},
		{name: "wavelengths", file: "400.5,410.5,ripe\n" + rows, want: "400.5,410.5 | ripe | 0:2 1:2 | 34.8"},
		{name: "one name is a number", file: "a,2020,c\n" + rows, want: "a,2020 | c | 0:2 1:2 | 34.8"},
		{name: "data that counts", file: "0,1,2\n3,1,2\n0,5,1\n2,0,1\n-1,4,2\n", reader: data.Reader{Label: "3"}, want: "column 1,column 2 | column 3 | 2:3 1:2 | 15"},
		{name: "a lone class comes first", file: "1,1,yes\n0,1,no\n1,0,no\n0,0,no\n", want: "column 1,column 2 | column 3 | yes:1 no:3 | 4"},
		{name: "told of a header", file: "5,3,1\n" + rows, reader: data.Reader{Header: true}, want: "5,3 | 1 | 0:2 1:2 | 34.8"},
		{name: "told of none", file: "0,1,2\n" + rows, reader: data.Reader{NoHeader: true, Label: "3"}, want: "column 1,column 2 | column 3 | 2:1 0:2 1:2 | 35.8"},
		{name: "told both", file: rows, reader: data.Reader{Header: true, NoHeader: true}, fails: "keep one"},
		{name: "two rows", file: "sepal,petal,kind\nlength,length,\n" + rows, want: "sepal,petal | kind | 0:2 1:2 | 34.8"},
		{name: "two rows with a merged cell", file: "sepal,,kind\nlength,width,\n" + rows, want: "length,width | column 3 | 0:2 1:2 | 34.8", note: "line 1: above the header"},
		{name: "as pandas prints it", file: "   a (cm)  b (cm)  kind\n0  5.1  3.5  x\n1  4.9  3.1  y\n", want: "a (cm),b (cm) | kind | x:1 y:1 | 16.6"},
		{name: "repeated names", file: "a,a,c\n" + rows, want: "a,a (column 2) | c | 0:2 1:2 | 34.8", note: "repeats the name"},
		{name: "percent in a name", file: "% fat,b,c\n" + rows, want: "% fat,b | c | 0:2 1:2 | 34.8"},
		{name: "label without a name", file: "a,b,\n" + rows, want: "a,b | column 3 | 0:2 1:2 | 34.8"},
		{name: "scikit-learn", file: "4,2,ill,well\n" + rows, want: "column 1,column 2 | column 3 | ill:2 well:2 | 34.8", note: "line 1"},
		{name: "a name too many", file: "a,b,c,d\n" + rows, fails: "input:1:…4 names…3 cells"},
		{name: "a name too few", file: "a,b\n" + rows, fails: "input:1:…2 names…3 cells"},
		{name: "optional last column", file: "a,b,label,remark\n" + rows + "5,5,1,odd\n", want: "a,b | label | 0:2 1:3 | 44.8"},
		{name: "one row", file: "a,b,label\n1,2,x\n", want: "a,b | label | x:1 | 3"},
	})
}

func TestFaultyRowsAreErrors(t *testing.T) {
	long := lines("a,b,label", 3000, func(i int) string { return fmt.Sprintf("%d.5,%d,%d", i, i%7, i%2) })
	runFileCases(t, []fileCase{
		{name: "typo", file: replaced(plain, "6.3", "6.3x"), fails: `input:4: column "length": "6.3x" is not a number`},
		{name: "typo in the first row", file: replaced(plain, "5.1", "five"), fails: `input:2: column "length"`},
		{name: "typo in the last row", file: replaced(plain, "7.25", "7..25"), fails: `input:7: column "length"`},
		{name: "typo in line 1", file: replaced(plainRows, "5.1", "5.l"), fails: "input:1: column 1"},
		{name: "typo in line 1 of numbers", file: "5.l,3.5,0\n4.9,3.1,0\n6.3,2.5,1\n6.5,2.9,1\n", fails: "input:1: column 1"},
		{name: "typo in the only feature", file: "a,label\nabc,x\n2,x\n3,y\n4,y\n", fails: `input:2: column "a"`},
		{name: "typo far down", file: long + "1,x,0\n1,2,1\n", fails: `input:3002: column "b"`},
		{name: "typo in a column not used", file: replaced(plain, "6.3", "6.3x"), reader: data.Reader{Features: []string{"shift"}}, want: "shift | kind | rose:3 tulip:3 | -1.125"},
		{name: "a word in most cells", file: lines("a,b,label", 12, func(i int) string {
			return fmt.Sprintf("%d.5,%s,%d", i, []string{"none", "none", fmt.Sprint(i)}[i%3], i%2)
		}), fails: `"none" is not a number…8 cells`},
		{name: "most cells became dates", file: "a,label\n01.Mai,x\n02.Mai,x\n13.5,y\n03.Feb,y\n04.Feb,y\n14.1,x\n", fails: `input:2: column "a": "01.Mai"`},
		{name: "units in every cell", file: "a,b,label\n1,2cm,x\n3,4cm,y\n", fails: `input:2: column "b": "2cm"`},
		{name: "percent in every cell", file: "a,b,kind\n1,2%,x\n3,4%,y\n5,2%,y\n", fails: `input:2: column "b": "2%"`},
		{name: "units in the first row", file: replaced(plain, "5.1,1250.5,-0.25", "5.1cm,1250g,1mm"), fails: "input:2:"},
		{name: "infinity", file: replaced(plain, "6.3", "inf"), fails: `"inf" is not a number`},
		{name: "overflow", file: replaced(plain, "6.3", "1e999"), fails: `"1e999" is not a number`},
		{name: "a heading between rows", file: replaced(plain, "6.5", "Day 2\n6.5"), fails: `input:5:…"Day 2"…delete the line`},
		{name: "short row", file: replaced(plain, "6.3,", ""), fails: "input:4: 3 cells, but the table has 4 columns"},
		{name: "short first row", file: replaced(plain, "5.1,", ""), fails: "input:2: 3 cells"},
		{name: "short line 1", file: replaced(plainRows, "5.1,", ""), fails: "input:1: 3 cells"},
		{name: "last row cut short", file: plain + "5.5,12", fails: "input:8: 2 cells"},
		{name: "last row too long", file: plain + "5.5,1,200,3,rose\n", fails: "input:8: 5 cells"},
		{name: "bare thousands comma", file: replaced(plain, "12500", "12,500"), fails: "input:4: 5 cells…quotes"},
		{name: "bare decimal commas", file: "a,b,label\n5,1,3,5,x\n4,9,3,2,y\n", fails: "input:1:…decimal commas"},
		{name: "one bare decimal comma", file: "a,b,label\n5,1,3,x\n5,9,3,y\n6,2,4,y\n", fails: "input:1:…decimal commas"},
		{name: "another separator", file: replaced(plain, "6.3,12500,-3,", "6.3;12500;-3;"), fails: "input:4: 1 cell"},
		{name: "another header", file: plain + "mass,length,shift,kind\n" + plainRows, fails: "input:8:"},
		{name: "open quote", file: replaced(plain, "6.3", `"6.3`), fails: "input:4:…quote"},
		{name: "two open quotes", file: replaced(plain, "1.125,rose", `1.125,"rose`, "2,rose", `2,rose"`), fails: "input:3:…quote"},
		{name: "a long tail of other rows", file: plain + strings.Repeat("1;2;3;rose\n", 5) + strings.Repeat("end\n", 40), fails: "input:8:"},
	})
}

func TestRowsThatOnlyLookOdd(t *testing.T) {
	runFileCases(t, []fileCase{
		{name: "a class called average", file: "a,grade\n1,good\n2,average\n3,good\n7,good\n5,average\n", want: "a | grade | good:3 average:2 | 18"},
		{name: "one average at the end", file: "a,grade\n1,poor\n8,good\n2,poor\n9,good\n4,average\n", want: "a | grade | poor:2 good:2 average:1 | 24"},
		{name: "a true mean at the end", file: "a,grade\n1,poor\n8,good\n2,poor\n9,good\n5,average\n", want: "a | grade | poor:2 good:2 | 20", note: "line 6"},
		{name: "a pupil called Max", file: "name,a,y\nAl,1,0\nBo,8,1\nCy,2,0\nDi,9,1\nMax,7,1\n", want: "a | y | 0:2 1:3 | 27"},
		{name: "a class called total", file: "a,loss\n1,total\n2,partial\n4,partial\n5,total\n", want: "a | loss | total:2 partial:2 | 12"},
		{name: "a last row that adds up", file: "a,label\n1,x\n1,y\n2,x\n3,y\n7,y\n", want: "a | label | x:2 y:3 | 14"},
		{name: "sums of numeric labels", file: "a,label\n1.5,0\n2,1\n2,0\n3,1\n4,1\n12.5,3\n", want: "a | label | 0:2 1:3 | 12.5", note: "line 7: totals"},
		{name: "inch marks", file: "a,label\n1,5\" disk\n2,3\" disk\n3,5\" disk\n", want: `a | label | 5" disk:2 3" disk:1 | 6`},
		{name: "numbers in class names", file: "1.5\t2\tclass 1\n2.5\t7\tclass 2\n3.5\t4\tclass 1\n", want: "column 1,column 2 | column 3 | class 1:2 class 2:1 | 20.5"},
		{name: "given separator", file: "a:b\n1:x\n2:y\n", reader: data.Reader{Separator: ":"}, want: "a | b | x:1 y:1 | 3"},
		{name: "impossible separator", file: plain, reader: data.Reader{Separator: "5"}, fails: "Reader.Separator"},
	})
}

func TestMissingValues(t *testing.T) {
	gaps := replaced(plain, "5.1", "", "980", "NA", "-3", "?")
	runFileCases(t, []fileCase{
		{name: "cost their rows", file: gaps, want: "length,mass,shift | kind | tulip:2 rose:1 | 6550.5", note: "3 lines (2-4): missing values in length (1), mass (1), shift (1)"},
		{name: "only where used", file: gaps, reader: data.Reader{Features: []string{"shift"}}, want: "shift | kind | rose:3 tulip:2 | 1.875", note: "line 4"},
		{name: "between tabs", file: replaced(plain, "980", "", ",", "\t"), want: "length,mass,shift | kind | rose:2 tulip:3 | 20309.15", note: "line 3"},
		{name: "in line 1", file: replaced(plainRows, "5.1", ""), want: "column 1,column 2,column 3 | column 4 | rose:2 tulip:3 | 20039.825", note: "line 1: missing"},
		{name: "in the label", file: replaced(plain, "2,rose", "2,"), want: "length,mass,shift | kind | rose:2 tulip:3 | 20258.175", note: "line 6"},
		{name: "from a spreadsheet", file: replaced(plain, "4.9", "#N/A"), want: "length,mass,shift | kind | rose:2 tulip:3 | 20309.15", note: "line 3: missing"},
		{name: "a whole column", file: "a,b,label\n1,,x\n2,NA,y\n", want: "a | label | x:1 y:1 | 3", note: `"b": it is empty`},
		{name: "in every row", file: "a,b,label\n1,,x\n,2,y\n", fails: `every row has missing values…Without: []string{"a"}`},
		{name: "none is a class", file: "a,label\n1,None\n2,-\n3,+\n", want: "a | label | None:1 -:1 +:1 | 6"},
	})
}

func TestOneThousandOrALittleOverOne(t *testing.T) {
	const points, commas = "a;label\n1.234;x\n2.500;y\n", "a\tlabel\n1,234\tx\n2,500\ty\n"
	const small, large = "a | label | x:1 y:1 | 3.734", "a | label | x:1 y:1 | 3734"
	runFileCases(t, []fileCase{
		{name: "points and semicolons", file: points, fails: `input:2: column "a": "1.234" may be 1.234 or 1234…Reader.Decimal`},
		{name: "commas and tabs", file: commas, fails: `"1,234" may be 1.234 or 1234`},
		{name: "quoted commas alone", file: "a,label\n\"1,234\",x\n\"2,500\",y\n", fails: "Reader.Decimal"},
		{name: "told point", file: points, reader: data.Reader{Decimal: "point"}, want: small},
		{name: "told comma", file: points, reader: data.Reader{Decimal: ","}, want: large},
		{name: "commas, told point", file: commas, reader: data.Reader{Decimal: "."}, want: large},
		{name: "told nonsense", file: points, reader: data.Reader{Decimal: ";"}, fails: "not a decimal mark"},
		{name: "points and commas", file: replaced(points, ";", ","), want: small},
		{name: "commas and semicolons", file: replaced(points, ".", ","), want: small, note: "read as 1.234"},
		{name: "the column tells", file: points + "0.125;y\n", want: "a | label | x:1 y:2 | 3.859"},
		{name: "plain decimal commas", file: "a;label\n0,5;x\n1,25;y\n", want: "a | label | x:1 y:1 | 1.75", note: `comma as a decimal mark, as in "0,5"`},
		{name: "another column tells", file: "a;b;label\n1.234;0,5;x\n2.500;1,5;y\n", want: "a,b | label | x:1 y:1 | 3736", note: `"1.234", read as 1234`},
		{name: "a late row tells", file: "a;label\n" + strings.Repeat("1.001;x\n", 5000) + "1.000,5;y\n", want: "a | label | x:5000 y:1 | 5006000.5"},
		{name: "salaries", file: "age,pay,label\n31,\"52,000\",x\n45,\"7,500\",y\n", fails: `"52,000" may be 52.000 or 52000`},
		{name: "salaries from 950 up", file: "pay,label\n950,x\n\"7,500\",y\n", want: "pay | label | x:1 y:1 | 8450", note: "read as 7500"},
		{name: "hundreds beside them", file: "a,label\n950,x\n1.200,y\n", fails: "Reader.Decimal"},
		{name: "one slip of the hand", file: "a;label\n4.9;x\n5,125;y\n5.5;y\n", fails: `input:3:…"5,125"`},
		{name: "both marks", file: "a;label\n4.9;x\n5,5;y\n", want: "a | label | x:1 y:1 | 10.4", note: "both decimal points"},
		{name: "doubt in a column not used", file: "a;b;label\n1.234;1;x\n2.500;2;y\n", reader: data.Reader{Features: []string{"b"}}, want: "b | label | x:1 y:1 | 3"},
	})
}
