package data_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/data"
)

// wordsOf lists each row's class and its features that are not 0.
func wordsOf(table *data.Table) string {
	features := table.Features()
	return lines("", table.Len(), func(i int) string {
		x, row := table.At(i)
		for j, v := range x {
			if v != 0 {
				row += " " + features[j]
			}
		}
		return row
	})
}

func TestAWordIsARunOfLettersAndDigitsInAnyScript(t *testing.T) {
	for text, want := range map[string]string{
		"Don't stop, DON'T: 2nd_try!": "2nd don stop t try",
		"Очень ВКУСНО, очень":         "вкусно очень",
		"cafe\u0301 CAFÉ":             "café",
		"हिन्दी किताब":                "किताब हिन्दी",
		"ΟΔΟΣ οδος":                   "οδος",
		"맛있어요 好吃 ❤️ok":                "ok 好吃 맛있어요",
	} {
		if got := strings.Join(data.Must(data.FromText([]string{text}, []string{"a"})).Features(), " "); got != want {
			t.Errorf("%q has the words %q, want %q", text, got, want)
		}
	}
}

func TestFromTextChecksItsInput(t *testing.T) {
	for want, input := range map[string][2][]string{
		"2 points but 1 label": {{"a", "b"}, {"x"}},
		"no words":             {{"?!"}, {"x"}},
		"row 1 has no class":   {{"a", "b"}, {"x", ""}},
		"row 0 is not UTF-8":   {{"caf\xe9"}, {"x"}},
	} {
		_, err := data.FromText(input[0], input[1])
		wantParts(t, fmt.Sprint(err), want)
	}
}

func TestTextFilesAsPeopleSaveThem(t *testing.T) {
	texts := []string{
		"#1 best tea, 5 of 5", `"Awful, 0 of 5`, "10", "Average # of 2 3 4 5 bags;", `it is 12" wide`, "so good\n1, 2\n\nreally", "'sic'", "Total waste of 3 euros",
	}
	quoted := func(text string) string { return `"` + replaced(text, `"`, `""`) + `"` }
	flat := func(text string) string { return replaced(text, "\n", " ") }
	for _, classes := range [][2]string{{"1", "-1"}, {"ham", "spam"}} {
		labels := slices.Repeat(classes[:], len(texts)/2)
		file := func(header, form string, write func(string) string) string {
			return lines(header, len(texts), func(i int) string { return fmt.Sprintf(form, labels[i], write(texts[i]), i+1) })
		}
		want := wordsOf(data.Must(data.FromText(texts, labels)))
		for name, c := range map[string]struct{ file, column string }{
			"CSV":                {file("mood,text", "%[1]s,%[2]s", quoted), "text"},
			"CSV, text first":    {file("Text,mood", "%[2]s,%[1]s", quoted), "text"},
			"semicolons and ids": {"\uFEFF" + file("id;text;mood", "%[3]d;%[2]s;%[1]s", quoted), "text"},
			"bare tabs":          {file("mood\ttext", "%[1]s\t%[2]s", flat), "text"},
			"quoted tabs":        {file("mood\ttext", "%[1]s\t%[2]s", quoted), "text"},
			"no header":          {file("", "%[1]s\t%[2]s", flat), "2"},
			"no header, first":   {file("", "%[2]s\t%[1]s", flat), "1"},
			"under a comment":    {"# reviews\n" + file("mood\ttext", "%[1]s\t%[2]s", flat), "text"},
			"ARFF": {"@attribute text string\n@attribute class {1,-1,ham,spam}\n@data\n" +
				file("", "'%[2]s',%[1]s", func(text string) string { return replaced(text, "\n", `\n`, "'", `\'`) }), "text"},
		} {
			t.Run(name+" "+classes[0], func(t *testing.T) {
				table := read(t, data.Reader{Words: c.column}, c.file)
				if got := wordsOf(table); got != want {
					t.Errorf("read\n%swant\n%snotes %q", got, want, table.Notes())
				}
				if got := wordsOf(read(t, data.Reader{Like: table}, c.file)); got != want {
					t.Errorf("as a test file, read\n%s", got)
				}
			})
		}
	}
}

func TestAFileOfTextIsToldOfWords(t *testing.T) {
	file := func(header, form string, classes ...string) string {
		return lines(header, 30, func(i int) string {
			return fmt.Sprintf(form, classes[i%2], fmt.Sprint("I ate ", i, " of them", strings.Repeat(" and 2 more", i%7)))
		})
	}
	runFileCases(t, []fileCase{
		{name: "numbers", file: file("mood,text", "%s,%s", "1", "0"), fails: `Words: "text"`},
		{name: "names", file: file("mood\ttext", "%s\t%s", "ham", "spam"), fails: `Words: "text"`},
		{name: "no header", file: file("", "%s\t%s", "ham", "spam"), fails: `Words: "2"`},
		{name: "several lines", file: file("text,mood", "\"%[2]s\n\nSo, 3\nin all\",%[1]s", "ham", "spam"), fails: "Words"},
		{
			name: "a name that ends in Y", file: "sentiment,text,helpfulY\n1,a,0\n-1,b,1\n1,a,1\n-1,b,0\n", reader: data.Reader{Words: "text"},
			want: "text=a,text=b,helpfulY | sentiment | 1:2 -1:2 | 6",
		},
		{name: "short", file: "text,label\ngood tea,1\nbad tea,0\nnice,1\nawful,0\n", fails: `Words: "text"`},
		{name: "no spaces", file: "text,label\n好吃,1\n难吃,0\n很好,1\n不好,0\n", fails: `Words: "text"`},
		{name: "numbers are no text", file: plain, reader: data.Reader{Words: "mass"}, fails: `"mass" holds no text`},
		{name: "the label", file: plain, reader: data.Reader{Words: "kind", Label: "kind"}, fails: "cannot give the words too"},
		{name: "not UTF-8", file: "text,label\nok,1\ncaf\xe9,0\n", reader: data.Reader{Words: "text"}, fails: "input:3:…Reader.Encoding"},
		{
			name: "beside a number", file: "stars,text,label\n4.5,Good stars,1\n1.5,bad,0\n2.5,,0\n", reader: data.Reader{Words: "text"},
			want: "stars,text=bad,text=good,text=stars | label | 1:1 0:1 | 9", note: "line 4: missing",
		},
	})
}

func TestTestTextsGetTheTrainingWords(t *testing.T) {
	const training, testing = "text,label\ngood tea,1\nbad tea,0\n", "text,label\nBad bad coffee,0\nteas,1\n"
	words := data.Reader{Words: "text"}
	table := read(t, words, training)
	train := table.Binary()
	for name, test := range map[string]*data.Table{
		"like":      read(t, data.Reader{Like: table}, testing),
		"by itself": read(t, words, testing),
		"from text": data.Must(data.FromText([]string{"Bad bad coffee", "teas"}, []string{"0", "1"})),
	} {
		if got := fmt.Sprint(test.PairLike(train).Slices()); got != "[[1 0 0] [0 0 0]] [-1 1]" {
			t.Errorf("%s: %s", name, got)
		}
	}
	if got := train.Select("tea", "good").Encode("Tea, at last"); !slices.Equal(got, []float64{1, 0}) {
		t.Errorf("encoded %v", got)
	}
}

func TestSparseFilesStoreNoZeros(t *testing.T) {
	attributes := lines("@relation r", 5000, func(i int) string { return fmt.Sprint("@attribute a", i, " real") })
	for _, c := range []struct {
		name, file string
		rows, dim  int
		mostMiB    uint64
	}{
		{"LIBSVM", lines("", 3000, func(i int) string { return fmt.Sprint(i%2, " ", 1+i*7919%50_000, ":1 ", 997_001+i, ":1") }), 3000, 1_000_000, 200},
		{"ARFF", attributes + "@attribute c {no,yes}\n@data\n" + strings.Repeat("{7 1}\n{9 2, 5000 yes}\n", 11_000), 22_000, 5000, 20},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		table := read(t, data.Reader{}, c.file)
		train, _ := table.Binary().Scaled(2).Split(0.5, 1)
		runtime.ReadMemStats(&after)
		if taken := (after.TotalAlloc - before.TotalAlloc) >> 20; taken > c.mostMiB || table.Len() != c.rows || table.Dim() != c.dim {
			t.Errorf("%s: %d × %d took %d MiB", c.name, table.Len(), table.Dim(), taken)
		}
		if text := fmt.Sprint(table, train); len(text) > 1500 {
			t.Errorf("%s prints as %d bytes", c.name, len(text))
		}
		func() {
			defer func() { wantParts(t, fmt.Sprint(recover()), "over the limit of 800 MB…Rows or Select") }()
			table.Standardized()
		}()
	}
}

func TestOptionsReachTheEntriesOfASparseFile(t *testing.T) {
	file := lines("", 9, func(i int) string { return fmt.Sprint(i%2, " ", i+1, ":", i+1, " 10:", i%4) })
	arff := lines("", 6, func(i int) string { return fmt.Sprint("@attribute a", i, " {0,1}") }) + "@attribute sky {sun,rain}\n@data\n" +
		lines("", 12, func(i int) string { return fmt.Sprint("{", i%6, " 1", []string{"", ",6 rain"}[i%2], "}") })
	runFileCases(t, []fileCase{
		{name: "features", file: file, reader: data.Reader{Features: []string{"x9", "10", "2-3"}}, want: "x9,x10,x2,x3 | label | 0:5 1:4 | 26"},
		{name: "without", file: file, reader: data.Reader{Without: []string{"1-7", "x10"}}, want: "x8,x9 | label | 0:5 1:4 | 17"},
		{name: "a gap", file: file + "1 2:NaN\n", reader: data.Reader{Features: []string{"2"}}, want: "x2 | label | 0:5 1:4 | 2", note: "line 10: missing"},
		{name: "a gap not used", file: file + "1 2:NaN\n", reader: data.Reader{Features: []string{"3"}}, want: "x3 | label | 0:5 1:5 | 3"},
		{name: "ARFF", file: arff, want: "a0,a1,a2,a3,a4,a5 | sky | sun:6 rain:6 | 12"},
		{name: "another label", file: arff, reader: data.Reader{Label: "a3", Categories: true}, want: "a0,a1,a2,a4,a5,sky=sun | a3 | 0:10 1:2 | 16"},
	})
}

func TestSetsAndTablesSurviveGob(t *testing.T) {
	type kept struct {
		Table *data.Table
		Set   *data.Set
	}
	const people = "age,sex,pay\n30.1,m,1\n-9e-300,f,2\n40,m,3\n"
	for file, reader := range map[string]data.Reader{
		people: {Categories: true, Label: "pay", Cut: "median"}, "text,label\ngood tea,1\nbad,0\n": {Words: "text"}, "1 1:0.1\n0 20:-3\n": {},
	} {
		table := read(t, reader, file)
		var stream bytes.Buffer
		var got kept
		if err := gob.NewEncoder(&stream).Encode(kept{table, table.Binary()}); err != nil {
			t.Fatal(err)
		}
		if err := gob.NewDecoder(&stream).Decode(&got); err != nil {
			t.Fatal(err)
		}
		show := func(table *data.Table, set *data.Set) string {
			return fmt.Sprint(table, set, pointsOf(table), fmt.Sprint(set.Slices()), read(t, data.Reader{Like: table}, file).PairLike(set))
		}
		if want := show(table, table.Binary()); show(got.Table, got.Set) != want {
			t.Errorf("got %s\nwant %s", show(got.Table, got.Set), want)
		}
	}
	damaged := data.Must(data.Iris().MarshalBinary())
	damaged[20]++
	wantParts(t, fmt.Sprint(new(data.Table).UnmarshalBinary(damaged)), "damaged")
}

func ExampleFromText() {
	table := data.Must(data.FromText([]string{"Good tea, good price.", "Bad tea.", "The price is far too high for a tea that is not good."}, []string{"buy", "skip", "skip"}))
	fmt.Println(table)
	// Output:
	// 3 points, 13 features: buy (1), skip (2)
	//   row  class  features that are not 0
	//     0    buy  good price tea
	//     1   skip  bad tea
	//     2   skip  a far for good high is not price … (12)
}
