package data_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
)

func read(t *testing.T, reader data.Reader, file string) *data.Table {
	t.Helper()
	table, err := reader.Read(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestOneHotLabels(t *testing.T) {
	// Each file has one feature, and three classes of four rows.
	file := func(header, form, on, off string) string {
		return lines(header, 12, func(i int) string {
			hot := []string{off, off, off}
			hot[i%3] = on
			return fmt.Sprintf(form, float64(i)+0.5, strings.Join(hot, ","))
		})
	}
	named := file("a,kind_oak,kind_ash,kind_elm", "%v,%s", "1", "0")
	const kinds = "a | kind | kind_oak:4 kind_ash:4 kind_elm:4 | 72"
	runFileCases(t, []fileCase{
		{name: "named", file: named, want: kinds, note: "together for the label"},
		{name: "as floats", file: file("a,kind_oak,kind_ash,kind_elm", "%v,%s", "1.0", "0.0"), want: kinds},
		{name: "as pandas writes them", file: file("a,kind_oak,kind_ash,kind_elm", "%v,%s", "True", "False"), want: kinds},
		{name: "as signs", file: file("a,kind_oak,kind_ash,kind_elm", "%v,%s", "1", "-1"), want: kinds},
		{name: "first", file: file("kind_oak,kind_ash,kind_elm,a", "%[2]s,%[1]v", "1", "0"), want: kinds},
		{name: "with no stem", file: file("a,oak,ash,elm", "%v,%s", "1", "0"), want: "a | columns 2-4 | oak:4 ash:4 elm:4 | 72"},
		{name: "nameless", file: file("", "%v,%s", "1", "0"), want: "column 1 | columns 2-4 | column 2:4 column 3:4 column 4:4 | 72"},
		{name: "by their stem", file: named, reader: data.Reader{Label: "kind"}, want: kinds},
		{name: "by their numbers", file: named, reader: data.Reader{Label: "2-4"}, want: kinds},
		{name: "one of them", file: named, reader: data.Reader{Label: "kind_ash"}, want: "a | kind_ash | 0:8 1:4 | 72", note: `kind_oak, kind_elm…Label: "2-4"`},
		{name: "as yes and no", file: file("a,kind_oak,kind_ash,kind_elm", "%v,%s", "Yes", "no"), want: kinds},
		{name: "as a network's targets", file: file("a,kind_oak,kind_ash,kind_elm", "%v,%s", "0.9", "0.1"), want: kinds},
		{name: "without the middle one", file: named, reader: data.Reader{Without: []string{"kind_ash"}}, want: "a | kind | kind_oak:4 other:4 kind_elm:4 | 72"},
		{name: "without all but one", file: named, reader: data.Reader{Without: []string{"3-4"}}, want: "a | kind_oak | 1:4 0:8 | 72"},
		{name: "one, without the next", file: named, reader: data.Reader{Label: "2", Without: []string{"3"}}, want: "a | kind_oak | 1:4 0:8 | 72"},
		{
			name: "a row with no class", want: "a | columns 2-4 | oak:7 ash:7 elm:7 other:1 | 11",
			file: lines("a,oak,ash,elm", 21, func(i int) string { return "0.5," + []string{"1,0,0", "0,1,0", "0,0,1"}[i%3] }) + "0.5,0,0,0\n",
		},
		{
			name: "before a column of text", fails: `could be any of…Label: "1-2"`,
			file: lines("Class A,Class B,a,sex", 12, func(i int) string { return fmt.Sprint(i%2, ",", 1-i%2, ",0.5,", []string{"M", "F"}[i/6]) }),
		},
		{name: "with a gap", file: named + "9,0,NA,0\n", want: kinds, note: "line 14: missing"},
		{name: "two in a row", file: named + "9,0,1,1\n", reader: data.Reader{Label: "kind"}, fails: "input:14:…kind_ash, kind_elm"},
		{
			name: "two columns", file: lines("a,ill,well", 10, func(i int) string { return fmt.Sprint("0.5,", i%2, ",", 1-i%2) }),
			want: "a | columns 2-3 | well:5 ill:5 | 5",
		},
		{
			name: "without the first class", file: lines("a,kind_ash,kind_elm", 21, func(i int) string { return "0.5," + []string{"0,0", "1,0", "0,1"}[i%3] }),
			want: "a | kind | other:7 kind_ash:7 kind_elm:7 | 10.5",
		},
		{
			name: "one-hot features stay features",
			file: lines("sex_f,sex_m,sick", 12, func(i int) string { return fmt.Sprint(i%2, ",", 1-i%2, ",", i/6) }),
			want: "sex_f,sex_m | sick | 0:6 1:6 | 12",
		},
		{
			name: "after other 0/1 columns", fails: `could be any of…Label: "3-4"`,
			file: lines("", 24, func(i int) string { return fmt.Sprint(i/3%2, ",", i/5%2, ",", i%2, ",", 1-i%2) }),
		},
		{name: "a truth table", file: "p,q,out\n0,0,1\n0,1,1\n1,0,0\n1,1,0\n", want: "p,q | out | 1:2 0:2 | 4"},
	})
}

func TestCategories(t *testing.T) {
	const people = "name,sex,port,adult,age,label\nAl,male,S,TRUE,30,0\nBo,female,C,FALSE,9,1\nCy,Male,Q,TRUE,40,0\nDi,female,S,TRUE,21,1\n"
	const weather = "sunny,hot,no\nsunny,mild,no\nrain,hot,yes\nrain,mild,yes\ncloud,hot,yes\n"
	on := data.Reader{Categories: true}
	runFileCases(t, []fileCase{
		{name: "off", file: people, want: "age | label | 0:2 1:2 | 100", note: `"sex"…Reader.Categories`},
		{name: "on", file: people, reader: on, want: "sex=male,port=C,port=Q,port=S,adult=TRUE,age | label | 0:2 1:2 | 109", note: `"name"…seldom repeats`},
		{name: "chosen", file: people, reader: data.Reader{Categories: true, Features: []string{"age", "sex"}}, want: "age,sex=male | label | 0:2 1:2 | 102"},
		{name: "chosen, but off", file: people, reader: data.Reader{Features: []string{"age", "sex"}}, fails: "input:2:…Reader.Categories"},
		{name: "only text", file: "sky,heat,class\n" + weather, fails: "Reader.Categories"},
		{name: "only text, on", file: "sky,heat,class\n" + weather, reader: on, want: "sky=cloud,sky=rain,sky=sunny,heat=mild | class | no:2 yes:3 | 7"},
		{name: "under a title", file: "Weather\nsky,heat,class\n" + weather, reader: on, want: "sky=cloud,sky=rain,sky=sunny,heat=mild | class | no:2 yes:3 | 7"},
		{name: "numbers in names", file: "size,class\nbig,level 1\nbig,level 2\nsmall,level 2\n", reader: on, want: "size=small | class | level 1:1 level 2:2 | 1"},
		{name: "under a year", file: "Weather 2024\nsky,heat,class\n" + weather, reader: on, want: "sky=cloud,sky=rain,sky=sunny,heat=mild | class | no:2 yes:3 | 7"},
		{name: "nameless", file: weather, fails: "column 1 (3 values), column 2 (2 values), column 3…Reader.Label…Reader.Categories"},
		{
			name: "nameless, on", file: weather, reader: data.Reader{Categories: true, Label: "3", Without: []string{"1"}},
			want: "column 2=mild | column 3 | no:2 yes:3 | 2",
		},
		{
			name: "numbers among them", reader: on,
			file: lines("doors,price,class", 12, func(i int) string {
				return []string{"2,low", "4,high", "5more,low"}[i%3] + []string{",good", ",bad"}[i/6]
			}),
			want: "doors=2,doors=4,doors=5more,price=low | class | good:6 bad:6 | 20",
		},
		{name: "a typo is no category", file: replaced(plain, "6.3", "6.3x"), reader: on, fails: `"6.3x" is not a number`},
		{
			name: "ARFF", file: "@attribute zone {1,2,3}\n@attribute sky {sun,rain}\n@attribute play {no,yes}\n@data\n1,sun,no\n2,rain,yes\n3,sun,no\n",
			reader: on, want: "zone=1,zone=2,zone=3,sky=sun | play | no:2 yes:1 | 5",
		},
		{name: "a name taken", file: "a,a=y,label\nx,1,p\ny,2,q\nx,3,q\n", reader: on, fails: `called "a=y"…Without`},
	})
	if got := read(t, on, people).Select("Port", "sex").Features(); !slices.Equal(got, []string{"port=C", "port=Q", "port=S", "sex=male"}) {
		t.Errorf("selected %v", got)
	}
}

func TestWithoutAndCut(t *testing.T) {
	const file = "a,b,c,price\n1.5,2,x,10\n2.5,4,7,20.1\n3.5,6,8,20.2\n4.5,8,9,40\n"
	cut := func(at string, without ...string) data.Reader {
		return data.Reader{Label: "price", Cut: at, Without: without}
	}
	runFileCases(t, []fileCase{
		{name: "median", file: file, reader: cut("median", "c"), want: "a,b | price | at most 20.15:2 above 20.15:2 | 32", note: "its median, 20.15"},
		{name: "on the cut is below it", file: file, reader: cut("20,2", "2-3"), want: "a | price | at most 20.2:3 above 20.2:1 | 12"},
		{name: "the last column", file: file, reader: data.Reader{Cut: "15", Without: []string{"3"}}, want: "a,b | price | at most 15:1 above 15:3 | 32"},
		{name: "beside a 0/1 feature", file: "a,river,price\n1.5,0,7.5\n2.5,1,8.5\n3.5,0,9.5\n4.5,1,2.5\n", want: "a,price | river | 0:2 1:2 | 40", note: "such as price…Reader.Cut"},
		{name: "not cut", file: file, reader: cut("", "c"), fails: `Cut: "median"`},
		{name: "outside", file: file, reader: cut("40", "c"), fails: "from 10 to 40…Reader.Cut"},
		{name: "a word", file: file, reader: cut("mean", "c"), fails: `cannot cut at "mean"`},
		{name: "a thousand or one", file: file, reader: cut("1,200", "c"), fails: `cannot cut at "1,200"`},
		{name: "text", file: file, reader: data.Reader{Label: "c", Cut: "8"}, fails: "input:2:…cannot be cut"},
		{name: "without the label", file: file, reader: cut("15", "price"), fails: "cannot be left out"},
		{name: "without a stranger", file: file, reader: cut("15", "d"), fails: `no column "d"`},
		{
			name: "from a range", file: file, reader: data.Reader{Cut: "15", Features: []string{"1-3"}, Without: []string{"c"}},
			want: "a,b | price | at most 15:1 above 15:3 | 32",
		},
		{name: "every faulty column", file: "a,b,c,label\n1,x,2,p\n2,3,y,q\n3,4,5,q\n", fails: `Without: []string{"b", "c"}`},
		{name: "a rival for the label", file: "a,b,c\n1.5,p,x\n2.5,q,y\n3.5,q,x\n", reader: data.Reader{Without: []string{"c"}}, want: "a | b | p:1 q:2 | 7.5"},
	})
}

func TestNumbersInQuotesAreNumbers(t *testing.T) {
	for _, form := range []string{"'%s'", "b'%s'", `"'%s'"`, "‘%s’", "[%s]", "'%s.0'", "'%s"} {
		table := read(t, data.Reader{}, fmt.Sprintf("1.5,"+form+"\n2.5,"+form+"\n", "-1", "1"))
		if positive, negative := table.Binary().Classes(); positive != "1" || negative != "-1" {
			t.Errorf("%s: %s is +1, and %s is -1", form, positive, negative)
		}
		table.Pair("'1'", "'-1'") // as they are written in the file
	}
}

func TestHeadersThatNameOnlyTheLabel(t *testing.T) {
	const last, first = "1.5,2,0\n2.5,7,1\n3.5,4,1\n", "p,1.5,2\nq,2.5,7\nq,3.5,4\n"
	runFileCases(t, []fileCase{
		{name: "last", file: ",,verdict\n" + last, want: "column 1,column 2 | verdict | 0:1 1:2 | 20.5"},
		{name: "by its old name", file: ",,verdict\n" + last, reader: data.Reader{Label: "column 3"}, want: "column 1,column 2 | verdict | 0:1 1:2 | 20.5"},
		{name: "first, and called a label", file: "class,,\n" + first, want: "column 2,column 3 | class | p:1 q:2 | 20.5"},
		{name: "told of a header", file: "verdict,,\n" + first, reader: data.Reader{Header: true}, want: "column 2,column 3 | verdict | p:1 q:2 | 20.5"},
		{name: "a title", file: "Results,,\n" + first, want: "column 2,column 3 | column 1 | p:1 q:2 | 20.5", note: "above the table"},
	})
}

func TestLabelsInTheirOwnFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const bare, named = "1.5 2\n2.5 7\n3.5 4\n4.5 1\n", "id,a,b\n7,1.5,2\n8,2.5,7\n9,3.5,4\n12,4.5,1\n"
	const signs = "column 1,column 2 | label | -1:2 1:2 | 26"
	var cases []fileCase
	for i, c := range []struct {
		labels string
		fileCase
	}{
		{"-1\n1\n-1\n1\n", fileCase{file: bare, want: signs}},
		{"\uFEFF-1.0\r\n1.0\r\n-1.0\r\n1.0\r\n\r\n", fileCase{file: bare, want: signs}},
		{"-1 1 -1 1\n", fileCase{file: bare, want: signs}},
		{"-1,1,-1,1", fileCase{file: bare, want: signs}},
		{gzipped("-1\n1\n-1\n1\n"), fileCase{file: bare, want: signs}},
		{"y\n0\n1\n0\n1\n", fileCase{file: named, want: "a,b | y | 0:2 1:2 | 26"}},
		{"0\n1\n0\n1\n0\n", fileCase{file: named, want: "a,b | 0 | 1:2 0:2 | 26", note: "as pandas writes it"}},
		{"kind\nclass 1\nclass 2\nclass 1\nclass 2\n", fileCase{file: named, want: "a,b | kind | class 1:2 class 2:2 | 26"}},
		{"spam\nnot spam\nnot spam\nnot spam\n", fileCase{file: bare, want: "column 1,column 2 | label | spam:1 not spam:3 | 26"}},
		{"id,ill\n7,no\n8,yes\n9,no\n12,NA\n", fileCase{file: named, want: "a,b | ill | no:2 yes:1 | 20.5", note: "line 5: missing"}},
		{"1 0 0\n0 1 0\n0 0 1\n1 0 0\n0 1 0\n", fileCase{file: bare + "0 0\n", want: "column 1,column 2 | columns 1-3 | column 1:2 column 2:2 column 3:1 | 26"}},
		{"10.5\n20\n30\n40\n", fileCase{file: bare, reader: data.Reader{Cut: "median"}, want: "column 1,column 2 | label | at most 25:2 above 25:2 | 26"}},
		{"0\n1\n1\n", fileCase{file: "height\n1.5\n2.5\n3\n", want: "height | label | 0:1 1:2 | 7"}},
		{"id,ill\n7,no\n9,yes\n8,no\n12,no\n", fileCase{file: named, fails: `.txt:3: column "id" differs…same order`}},
		{"0\n1\n0\n", fileCase{file: bare, fails: "3 labels, but input has 4 rows"}},
		{"0\n1\n0\n1\n1\n", fileCase{file: bare, fails: "5 labels, but input has 4 rows"}},
		{"y\n0\n1\n0\n", fileCase{file: bare, fails: "3 labels, but input has 4 rows"}},
		{"0\n1\n", fileCase{file: "1 1:2\n0 2:1\n", fails: "leave out Reader.Labels"}},
	} {
		c.name, c.reader.Labels = c.labels, fmt.Sprint(i, ".txt")
		if err := os.WriteFile(c.reader.Labels, []byte(c.labels), 0o600); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c.fileCase)
	}
	runFileCases(t, cases)
}

func TestBinaryDoesNotDependOnTheOrder(t *testing.T) {
	for _, pair := range [][2]string{{"1", "-1"}, {"+1", "-1"}, {"1", "0"}, {"1", "2"}, {"10", "4"}, {"yes", "No"}, {"TRUE", "FALSE"}, {"+", "-"}} {
		for _, labels := range [][]string{{pair[0], pair[1]}, {pair[1], pair[0]}} {
			if positive, _ := data.Must(data.NewTable([][]float64{{1}, {2}}, labels)).Binary().Classes(); positive != pair[0] {
				t.Errorf("of %v, %s is +1", labels, positive)
			}
		}
	}
	defer func() {
		wantParts(t, fmt.Sprint(recover()), `3 classes…Pair("setosa", "versicolor")…OneVsRest("setosa")`)
	}()
	data.Iris().Binary()
}

func TestATestFileFollowsItsTrainingFile(t *testing.T) {
	const people = "age,sex,port,label\n30,male,S,no\n9,female,C,yes\n40,male,Q,no\n"
	const words = "sky,heat,class\nsun,hot,no\nrain,mild,yes\nsun,mild,yes\n"
	binary, on := (*data.Table).Binary, data.Reader{Categories: true}
	for _, c := range []struct {
		name, train, test string
		reader            data.Reader
		pair              func(*data.Table) *data.Set
		want              string
		needsLike         bool
	}{
		{"classes in the other order", "1.5 a\n2.5 b\n", "3.5 b\n4.5 a\n", data.Reader{}, func(t *data.Table) *data.Set { return t.Pair("a", "b") }, "[[3.5] [4.5]] [-1 1]", false},
		{"other spellings", "a,y\n1.5,<=50K\n2.5,>50K\n", "A,y\n3.5,>50K.\n4.5,<=50K.\n", data.Reader{}, binary, "[[3.5] [4.5]] [1 -1]", false},
		{"one class", "a,label\n1.5,-1\n2.5,+1\n", "a,label\n3.5,1\n", data.Reader{}, binary, "[[3.5]] [1]", false},
		{"columns in another order", "a,b,label\n1.5,2,0\n2.5,3,1\n", "label,c,b,a\n0,9,5,3.5\n1,8,6,4.5\n", data.Reader{}, binary, "[[3.5 5] [4.5 6]] [-1 1]", false},
		{"no header", "a,b,label\n1.5,2,0\n2.5,3,1\n", "3.5,5,0\n4.5,6,1\n", data.Reader{}, binary, "[[3.5 5] [4.5 6]] [-1 1]", false},
		{"fewer categories", people, "age,sex,port,label\n5,female,S,yes\n6,female,C,no\n", on, binary, "[[5 0 0 0 1] [6 0 1 0 0]] [1 -1]", false},
		{"new categories", people, "age,sex,port,label\n5,Male,X,yes\n6,other,Q,no\n7,female,Q,no\n", on, binary, "[[5 1 0 0 0] [6 0 0 1 0] [7 0 0 1 0]] [1 -1 -1]", false},
		{"the training median", "a,y\n1.5,10\n2.5,20\n", "a,y\n3.5,16\n4.5,30\n5.5,15\n", data.Reader{Cut: "median"}, binary, "[[3.5] [4.5] [5.5]] [1 1 -1]", false},
		{"the rest", "1.5 a\n2.5 b\n3.5 c\n", "4.5 c\n5.5 b\n", data.Reader{}, func(t *data.Table) *data.Set { return t.OneVsRest("a") }, "[[4.5] [5.5]] [-1 -1]", false},
		{"two of three", "1.5 a\n2.5 b\n3.5 c\n", "4.5 c\n5.5 b\n6.5 a\n", data.Reader{}, func(t *data.Table) *data.Set { return t.Pair("c", "a") }, "[[4.5] [6.5]] [1 -1]", false},
		{"fewer indices", "1 1:1 3:2\n-1 2:1\n", "-1 1:5\n1 2:6\n", data.Reader{}, binary, "[[5 0 0] [0 6 0]] [-1 1]", false},
		{"more indices", "1 1:1\n-1 2:1\n", "-1 1:5 7:1\n1 2:6\n", data.Reader{}, binary, "[[5 0] [0 6]] [-1 1]", false},
		{
			"a feature that looks like an id", "rank,b,label\n7,0.5,0\n3,1.5,1\n", lines("rank,b,label", 5, func(i int) string { return fmt.Sprint(i+1, ",0.5,", i%2) }),
			data.Reader{}, binary, "[[1 0.5] [2 0.5] [3 0.5] [4 0.5] [5 0.5]] [-1 1 -1 1 -1]", true,
		},
		{"one row of words", words, "sky,heat,class\nsun,hot,no\n", on, binary, "[[1 0]] [-1]", true},
		{"words that do not recur", words, "fog,mild,yes\nsun,hot,no\nsun,hot,no\n", on, binary, "[[0 1] [1 0] [1 0]] [1 -1 -1]", true},
		{
			"a one-hot label", "a,y_p,y_q\n1.5,1,0\n2.5,0,1\n3.5,1,0\n4.5,0,1\n", "a,y_p,y_q\n5.5,0,1\n",
			data.Reader{}, binary, "[[5.5]] [1]", true,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			table := read(t, c.reader, c.train)
			train, readers := c.pair(table), []data.Reader{{Like: table}, c.reader}
			if c.needsLike {
				readers = readers[:1]
			}
			for _, reader := range readers {
				test := read(t, reader, c.test).PairLike(train)
				if got := fmt.Sprint(test.Slices()); got != c.want || !slices.Equal(test.Features(), train.Features()) {
					t.Errorf("with Like %v: got %v %s, want %s", reader.Like != nil, test.Features(), got, c.want)
				}
			}
		})
	}
}

func TestOnlyTheTestFileHasItsLabelsApart(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, labels := range map[string]string{"list": "1\n0\n", "table": "id,old,ill\n8,0,1\n9,1,0\n", "pairs": "k8,1\nk9,0\nk10,0\nk11,1\n"} {
		if err := os.WriteFile(name, []byte(labels), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	table := read(t, data.Reader{Label: "ill"}, "ill,a,b\n0,1.5,2\n1,2.5,3\n")
	like := func(labels, label string) data.Reader { return data.Reader{Like: table, Labels: labels, Label: label} }
	runFileCases(t, []fileCase{
		{name: "named", file: "id,b,a\n8,5,3.5\n9,6,4.5\n", reader: like("table", ""), want: "a,b | ill | 1:1 0:1 | 19"},
		{name: "nameless", file: "3.5,5\n4.5,6\n", reader: like("list", "ill"), want: "a,b | label | 1:1 0:1 | 19"},
		{name: "named, and no labels", file: "a,b\n3.5,5\n4.5,6\n", reader: like("", ""), fails: "Reader.Labels"},
		{name: "nameless, and no labels", file: "3.5,5\n4.5,6\n", reader: like("", ""), fails: "Reader.Labels"},
	})
	if notes := fmt.Sprint(read(t, like("pairs", "ill"), "a,b\n3.5,5\n4.5,6\n1,2\n3,4\n").Notes()); !strings.Contains(notes, "no header") || strings.Contains(notes, "Reader.Header") {
		t.Errorf("Reader.Header does not reach the labels, but the notes are %s", notes)
	}
}

func TestATestFileThatDoesNotFitIsRefused(t *testing.T) {
	table := read(t, data.Reader{}, "a,b,label\n1.5,2,0\n2.5,3,1\n")
	const otherClasses, otherColumns = "a,b,label\n1.5,2,1\n2.5,3,-1\n", "a,c,label\n1.5,2,1\n2.5,3,0\n"
	like := data.Reader{Like: table}
	runFileCases(t, []fileCase{
		{name: "other classes", file: otherClasses, reader: like, fails: `input:3: the class "-1"…0, 1`},
		{name: "other columns", file: otherColumns, reader: like, fails: `no column "b"`},
		{
			name: "one of two columns that are named alike", file: "a,label\n1.5,0\n2.5,1\n", fails: `no column "A"`,
			reader: data.Reader{Like: read(t, data.Reader{}, "a,A,label\n1.5,2,0\n2.5,3,1\n")},
		},
		{name: "no label", file: "a,b\n1.5,2\n2.5,3\n", reader: like, fails: `no column "label"…the label included`},
		{name: "nameless, and too few", file: "1.5,2\n2.5,3\n", reader: like, fails: "2 columns, but the training file has 3"},
	})
	for file, want := range map[string]string{otherClasses: "classes 1, -1…1 and 0", otherColumns: `no feature "b"…Like`} {
		func() {
			defer func() { wantParts(t, fmt.Sprint(recover()), want) }()
			read(t, data.Reader{}, file).PairLike(table.Binary())
		}()
	}
}

func TestASparseTestFileMayNeverGiveTheLabelsIndex(t *testing.T) {
	like := data.Reader{Like: read(t, data.Reader{Label: "x3"}, "5 1:1 3:1\n6 2:1\n")}
	runFileCases(t, []fileCase{{name: "all 0", file: "5 1:1\n7 2:2\n", reader: like, want: "x1,x2,label | x3 | 0:2 | 15"}})
}
