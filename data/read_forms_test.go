package data_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/novikoff/novikoff/data"
)

const plainHeader = "length,mass,shift,kind\n"

const plainRows = `5.1,1250.5,-0.25,rose
4.9,980,1.125,rose
6.3,12500,-3,tulip
6.5,2100.75,0.5,tulip
5,1030,2,rose
7.25,3400,-1.5,tulip
`

const plain = plainHeader + plainRows

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}

func eachLine(text string, change func(i int, line string) string) string {
	rows := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return lines("", len(rows), func(i int) string { return change(i, rows[i]) })
}

func eachCell(text, separator string, change func(cell string) string) string {
	return eachLine(text, func(_ int, line string) string {
		cells := strings.Split(line, ",")
		for j := range cells {
			cells[j] = change(cells[j])
		}
		return strings.Join(cells, separator)
	})
}

// numbered puts a first column before the plain table.
func numbered(name string, id func(i int) any) string {
	return name + "," + plainHeader + eachLine(plainRows, func(i int, line string) string { return fmt.Sprint(id(i), ",", line) })
}

func encoded(e encoding.Encoding, text string) string { return data.Must(e.NewEncoder().String(text)) }

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // a Buffer cannot fail
	_ = w.Close()
	return packed.String()
}

// savedForms is the plain table as programs and people save it.
func savedForms() map[string]string {
	quote := func(cell string) string { return `"` + cell + `"` }
	european := replaced(plain, ",", ";", ".", ",")
	counting := func(i int) any { return i + 1 }
	firstRows, lastRows, _ := strings.Cut(plainRows, "6.5")
	lastRows = "6.5" + lastRows
	return map[string]string{
		"no header":           plainRows,
		"semicolons":          replaced(plain, ",", ";"),
		"tabs":                replaced(plain, ",", "\t"),
		"doubled tabs":        replaced(plain, ",-", "\t\t-", ",", "\t"),
		"bars":                replaced(plain, ",", "|"),
		"spaces":              replaced(plain, ",", " "),
		"spaces and tabs":     replaced(plain, ",-", " -", ",1", "  1", ",", "\t"),
		"aligned":             eachCell(replaced(plain, "length", "stem length"), "", func(c string) string { return fmt.Sprintf("%14s", c) }),
		"Markdown":            eachLine(plainHeader+"---,---,--:,:--\n"+plainRows, func(_ int, l string) string { return "| " + replaced(l, ",", " | ") + " |" }),
		"code fence":          "```csv\n" + plain + "```\n",
		"BOM":                 "\uFEFF" + eachCell(plain, ",", quote),
		"BOM before a number": "\uFEFF" + plainRows,
		"UTF-16":              encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), replaced(plain, ",", "\t", "\n", "\r\n")),
		"UTF-16 big-endian":   encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), plain),
		"gzip":                gzipped(plain),
		"CRLF":                replaced(plain, "\n", "\r\n"),
		"CR":                  replaced(plain, "\n", "\r"),
		"CR CR LF":            replaced(plain, "\n", "\r\r\n"),
		"no last line end":    strings.TrimSpace(plain),
		"DOS end mark":        plain + "\x1A",
		"sep line":            "sep=;\n" + european,
		"unusual sep line":    "sep=:\n" + replaced(plain, ",", ":"),

		"title":                   "Flowers, May 2024\n\n" + plain,
		"padded title":            "Flowers,,,\n,,,\n" + plain,
		"title without header":    "Flowers\n" + plainRows,
		"export details":          "Exported,2024-05-01\nRows,6\nBy,the lab\n" + plain,
		"padded export details":   "Rows,6,,\nScale,1.5,,\n" + plain,
		"group names":             "size,size,other,other\n" + plain,
		"merged group names":      "size,,other,\n" + plain,
		"units":                   plainHeader + "cm,g,mm,\n" + plainRows,
		"units in brackets":       plainHeader + "(cm),(g),(1/s),(name)\n" + plainRows,
		"counts line":             "6,3\n" + plainRows,
		"comments":                "# flowers, 2024\n% it's \"raw\n" + plainHeader + firstRows + "#9,9,9,rose\n// more\n" + lastRows,
		"long preface":            strings.Repeat("%\n\n", 2100) + plain,
		"comments after rows":     replaced(plain, "2,rose", "2,rose # checked, twice"),
		"NumPy's header":          "# " + replaced(plain, ",", " "),
		"blank rows":              "\n" + plainHeader + "\n" + firstRows + " \n,,,\n" + lastRows + "\n,,,\n",
		"repeated header":         plainHeader + firstRows + "\uFEFF" + plainHeader + lastRows,
		"repeated title":          "Flowers 2024\n" + plainHeader + firstRows + "Flowers 2024\n" + plainHeader + lastRows,
		"footer":                  plain + "\nSource: the lab, 2024\n(6 rows)\n",
		"total in a number's way": plain + "Total,21261.25,-1.125,\n",
		"total as a class":        plain + "35.05,21261.25,-1.125,Total\n",
		"total without a word":    plain + "35.05,21261.25,-1.125,\n",
		"total and mean":          plain + "35.05,21261.25,-1.125,Sum\n5.84,3543.5,-0.19,Mean\n",
		"total among ids":         numbered("id", counting) + "Total,35.05,21261.25,-1.125,6\n",
		"subtotals":               plainHeader + firstRows + "16.3,14730.5,-2.125,May total\n" + lastRows + "18.75,6530.75,1,June total\n",

		"trailing separators":     replaced(plain, "\n", ",\n"),
		"trailing in rows only":   plainHeader + replaced(plainRows, "\n", ",\n"),
		"trailing in header":      replaced(plainHeader, "\n", ",\n") + plainRows,
		"empty first column":      eachLine(plain, func(_ int, l string) string { return "," + l }),
		"remark at the side":      replaced(replaced(plain, "\n", ",,\n"), "2,rose,,", "2,rose,,check this"),
		"quotes":                  eachCell(plain, ",", quote),
		"quotes and spaces":       eachCell(plain, " , ", quote),
		"each line in quotes":     eachLine(replaced(plain, "rose", `""rose""`), func(_ int, l string) string { return quote(l) }),
		"semicolons after commas": replaced(plain, "\n", ";;\n"),
		"prose as long as a row":  "# by the lab\n" + replaced(plainRows, ",", " "),
		"break in a name":         replaced(plain, "length", "\"length\n(cm)\""),
		"stray spaces":            eachCell(plain, ",", func(c string) string { return " " + c + "\u00A0" }),
		"classes in any case":     replaced(plain, "2,rose", "2, ROSE ", "0.5,tulip", "0.5,Tulip"),
		"coloured class":          replaced(plain, "2,rose", "2,\x1B[31mrose\x1B[0m"),

		"decimal commas":        european,
		"decimal commas, tabs":  replaced(european, ";", "\t"),
		"decimal commas, space": replaced(european, ";", " "),
		"quoted decimal commas": eachCell(plain, ",", func(c string) string { return quote(replaced(c, ".", ",")) }),
		"thousands commas":      replaced(plain, "1250.5", `"1,250.5"`, "12500", `"12,500"`, "2100.75", `"2,100.75"`, "1030", `"1,030"`),
		"thousands points":      replaced(european, "1250,5", "1.250,5", "12500", "12.500", "2100,75", "2.100,75", "1030", "1.030"),
		"thousands spaces":      replaced(european, "1250,5", "1 250,5", "12500", "12\u00A0500", "1030", "1\u202F030"),
		"thousands apostrophes": replaced(plain, "1250.5", "1'250.5", "12500", "12’500"),
		"exponents":             replaced(plain, "12500", "1.25E+04", "-0.25", "-2.5e-1", "980", "98e1"),
		"single quotes":         eachCell(plain, ",", func(c string) string { return "'" + c + "'" }),
		"Unicode minus":         replaced(plain, "-", "−"),
		"full-width digits":     replaced(plain, "4.9", "４．９"),
		"bare points":           replaced(plain, "-0.25", "-.25", "980", "980.", ",2,", ",+2,"),

		"pandas index":      numbered("", func(i int) any { return i }),
		"shuffled index":    numbered("", func(i int) any { return i * 37 % 101 }),
		"index saved twice": numbered("Unnamed: 0", func(i int) any { return i }),
		"R's write.table":   replaced(strings.TrimPrefix(numbered("", func(i int) any { return quote(strconv.Itoa(i + 1)) }), ","), ",", " "),
		"R's named rows":    strings.TrimPrefix(numbered("", func(i int) any { return string(rune('p' + i)) }), ","),
		"row sign":          numbered("#", counting),
		"numbers as No.":    numbered("No.", counting),
		"named id":          numbered("PlantID", func(i int) any { return 9041 - 13*i*i }),
		"text id":           numbered("plant", func(i int) any { return fmt.Sprint("P-", i) }),
		"ids with a sign":   numbered("plant", func(i int) any { return fmt.Sprint("#", i) }),
		"nameless id":       strings.SplitN(numbered("", counting), "\n", 2)[1],
		"dates":             numbered("picked", func(i int) any { return fmt.Sprintf("0%d.05.2024", 1+i%2) }),
		"dates as numbers":  numbered("Date", func(i int) any { return 20240501 + i%2 }),
		"dates as serials":  numbered("created", func(i int) any { return 45413 + i%2 }),
		"constant text":     numbered("lab", func(int) any { return "north" }),
		"remarks":           numbered("remark", func(i int) any { return quote(strings.Repeat("a, \"\"b\"\"\n", i)) }),
		"label first":       eachLine(plain, func(_ int, l string) string { c := strings.Split(l, ","); return c[3] + "," + strings.Join(c[:3], ",") }),
		"label in between": eachLine(plainRows, func(_ int, l string) string {
			c := strings.Split(l, ",")
			return c[0] + "," + c[3] + "," + c[1] + "," + c[2]
		}),
		"numbers as names": "0,1,2,3\n" + plainRows,
		"years as names":   "2021,2022,2023,kind\n" + plainRows,

		"ARFF": "% flowers\n@relation f\n@attribute length real\n@attribute mass numeric\n@ATTRIBUTE shift REAL\n" +
			"@attribute kind {rose, tulip}\n@data\n" + plainRows,
		"LIBSVM": eachLine(plainRows, func(_ int, l string) string {
			c := strings.Split(l, ",")
			return fmt.Sprintf("%s 1:%s 2:%s 3:%s", c[3], c[0], c[1], c[2])
		}),
	}
}

func TestEveryFormGivesTheSameTable(t *testing.T) {
	want := [][]float64{{5.1, 1250.5, -0.25}, {4.9, 980, 1.125}, {6.3, 12500, -3}, {6.5, 2100.75, 0.5}, {5, 1030, 2}, {7.25, 3400, -1.5}}
	classes := []string{"rose", "rose", "tulip", "tulip", "rose", "tulip"}
	for name, file := range savedForms() {
		t.Run(name, func(t *testing.T) {
			table, err := data.Reader{}.Read(iotest.OneByteReader(strings.NewReader(file)))
			if err != nil {
				t.Fatal(err)
			}
			if table.Len() != len(want) {
				t.Fatalf("read %v", table)
			}
			for i := range want {
				if x, class := table.At(i); !slices.Equal(x, want[i]) || class != classes[i] {
					t.Fatalf("row %d differs in %v", i, table)
				}
			}
		})
	}
}

func TestAnyTableSurvivesBeingSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim, n := rapid.IntRange(1, 5).Draw(t, "dim"), rapid.IntRange(2, 12).Draw(t, "rows")
		x := rapid.SliceOfN(rapid.SliceOfN(rapid.Float64Range(-1e9, 1e9), dim, dim), n, n).Draw(t, "x")
		separator := rapid.SampledFrom([]string{",", ";", "\t", " ", "|"}).Draw(t, "separator")
		format := rapid.SampledFrom([]byte("efg")).Draw(t, "format")
		header := append([]string{"a", "b", "c", "d", "e"}[:dim:dim], "label")
		file := lines(strings.Join(header, separator), n, func(i int) (row string) {
			for _, v := range x[i] {
				row += strconv.FormatFloat(v, format, -1, 64) + separator
			}
			return row + []string{"yes", "no"}[i%2]
		})
		table, err := data.Reader{Decimal: "point"}.Read(strings.NewReader(file))
		if err != nil || table.Len() != n {
			t.Fatalf("%s gave %v, %v", file, table, err)
		}
		for i := range x {
			if got, _ := table.At(i); !slices.Equal(got, x[i]) {
				t.Fatalf("%s gave %v", file, table)
			}
		}
	})
}

func TestEncodings(t *testing.T) {
	russian, french, hangul := "длина;вид\n1,5;роза\n2;мак\n", "durée,espèce\n1.5,pensée\n2,lys\n", "길이,품종\n1.5,장미\n2,튤립\n"
	unmarked := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	runFileCases(t, []fileCase{
		{name: "1251", file: encoded(charmap.Windows1251, russian), reader: data.Reader{Encoding: "CP1251"}, want: "длина | вид | роза:1 мак:1 | 3.5"},
		{name: "1252", file: encoded(charmap.Windows1252, french), reader: data.Reader{Encoding: "latin-1"}, want: "durée | espèce | pensée:1 lys:1 | 3.5"},
		{name: "949", file: encoded(korean.EUCKR, hangul), reader: data.Reader{Encoding: "cp949"}, want: "길이 | 품종 | 장미:1 튤립:1 | 3.5"},
		{name: "1251 unnamed", file: encoded(charmap.Windows1251, russian), fails: `not UTF-8…Reader.Encoding`},
		{name: "949 unnamed", file: encoded(korean.EUCKR, hangul), fails: "not UTF-8…Reader.Encoding"},
		{name: "only a class", file: "a,b\n1,x\n2,pens\xE9e\n", fails: `input:3:…Reader.Encoding`},
		{name: "only a thousands space", file: "a;b\n1;x\n2;y\n1\xA0200;y\n", fails: "input:4:…Reader.Encoding"},
		{name: "only a comment", file: "# \xE9t\xE9\na,b\n1,x\n2,y\n", want: "a | b | x:1 y:1 | 3"},
		{name: "wrong page", file: encoded(charmap.Windows1252, french), reader: data.Reader{Encoding: "cp949"}, fails: "Reader.Encoding"},
		{name: "UTF-8 after all", file: "é,b\n1,x\n2,y\n", reader: data.Reader{Encoding: "windows-1252"}, want: "Ã© | b | x:1 y:1 | 3"},
		{name: "BOM outranks", file: "\uFEFF" + russian, reader: data.Reader{Encoding: "windows-1251"}, want: "длина | вид | роза:1 мак:1 | 3.5"},
		{name: "UTF-16 with no mark", file: encoded(unmarked, russian), fails: "Reader.Encoding…utf-16le"},
		{name: "UTF-16 with no mark, in ASCII", file: encoded(unmarked, plain), fails: "Reader.Encoding…utf-16le"},
		{name: "UTF-16, named", file: encoded(unmarked, plain), reader: data.Reader{Encoding: "UTF-16LE"}, want: plainSummary},
		{name: "two spellings of é", file: "a,b\n1,\u00E9\n2,e\u0301\n3,x\n", want: "a | b | é:2 x:1 | 6"},
		{name: "unknown", file: plain, reader: data.Reader{Encoding: "morse"}, fails: `no encoding "morse"…cp949`},
	})
}

func TestOtherKindsOfFileAreNamed(t *testing.T) {
	runFileCases(t, []fileCase{
		{name: "empty", fails: "no data"},
		{name: "blank", file: "\n \n", fails: "no data"},
		{name: "header only", file: plainHeader, fails: "no points"},
		{name: "one column", file: "1\n2\n", fails: "Reader.Separator"},
		{name: "workbook", file: "PK\x03\x04…", fails: "xlsx.ReadFile"},
		{name: "old workbook", file: "\xD0\xCF\x11\xE0…", fails: ".xls"},
		{name: "binary", file: "\x01\x02,\x03\n\x04,5", fails: "not a text table"},
		{name: "web page", file: "\n<!DOCTYPE html>\n<td>1,2", fails: "web page"},
		{name: "JSON", file: `[ {"a":1,"b":2}]`, fails: "JSON"},
		{name: "gzip cut short", file: gzipped(plain)[:60], fails: "cut short"},
	})
}
