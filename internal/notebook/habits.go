package notebook

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A habit is a mistake that readers who know Python make, and the way out. It is consulted
// only about a line that has been refused, so it can neither change nor refuse valid Go.
type habit struct {
	cause  string // matches the compiler's words, or "syntax" for a line that does not parse
	code   string // matches the line, with its strings and comments blanked
	advice string // $name stands for a named group of either; groups of one name must agree
	sure   func(s sighting) bool
}

const syntax = "^syntax$"

// In a habit's patterns, <x> is a name and <<x>> an operand, such as w[i] or a.Len(), each as the group x.
var groups = strings.NewReplacer("<<", "(?P<", ">>", `>`+operand+`)`)

const (
	name    = `[\pL_][\pL\w]*`
	operand = `(?:[\pL\w.]+|\([^()]*\))(?:\[[^\[\]]*\]|\((?:[^()]|\([^()]*\))*\)|\.[\pL\w]+)*`
)

// habits is tried from the top.
var habits = []habit{
	// Variables
	{`^undefined: <v>$`, `^(?P<left>(?:[\pL\w]+, *)*<v>(?:, *[\pL\w]+)*) *= *(?P<value>[^=].*)`,
		"Write $left := $value to make a new variable; = only changes one. To share it between cells, write var $left = … above %%.", nil},
	{`^declared and not used: <v>$`, `(?:^|[{;] *)(?P<left>(?:[\pL\w]+, *)*<v>(?:, *[\pL\w]+)*) *:= *(?P<value>[^{};]*[^{}; ])`,
		"Write $left = $value. With :=, this line makes a second $v, which ends at the next }.", hidesAVariable},
	{`^no new variables on left side of :=`, `(?:^|[{;] *)(?P<left>[\pL\w, ]*[\pL\w]) *:= *(?P<value>.*)`, "Write $left = $value, since $left exists already.", nil},
	{`^result parameter <v> not in scope`, ``, "A line above has $v := …, which makes a second $v. Write $v = … there.", nil},

	// Values
	{``, `[=(] *\[0(?:\.0?)?\] *\* *<<n>>`, "Write make([]float64, $n) for a list of zeros.", nil},
	{syntax, `\bsum\(.+ for .+ in `, "Go has no generator expressions. Write a loop: sum := 0.0, and then for i := range … { sum += … }", nil},
	{syntax, `\[(?P<value>[^\[\]]+) for .+ in (?P<list>[^\[\]]+)\]`,
		"Go has no list comprehension. Write a loop: var result []float64, and then for _, v := range $list { result = append(result, …) }", nil},
	{syntax, `(?:^|[=(,] *|return +)\[ *\[(?P<row>[^\[\]]*)\] *[,\]]`, "Write [][]float64{{$row}, …} for a list of lists.", nil},
	{syntax, `(?:^|[=(,] *|return +|range +)\[ *(?P<items>"[^\[\]]*)\] *(?:$|[),{:])`, "Write []string{$items} for a list of texts.", nil},
	{syntax, `(?:^|[=(,] *|return +|range +)\[(?P<items>[^\[\]]*)\] *(?:$|[),{:])`, "Write []float64{$items} for a list of numbers.", nil},
	{syntax, `\bf["'](?P<before>[^{}"']*?) ?\{(?P<v>[^{}:"']+)[^{}]*\}`, `Go has no f-strings. Write fmt.Println("$before", $v), or use fmt.Printf with %v.`, nil},
	{syntax, `'(?P<text>[^'\\][^']+|)'`, `Write "$text". Text goes in double quotes; single ones are for one character.`, nil},
	{`untyped rune constant.* as string|mismatched types .*(string.*rune|rune.*string)`, `'(?P<text>.)'`, `Write "$text". Text goes in double quotes.`, nil},
	{`^undefined: True$`, ``, "Write true.", nil},
	{`^undefined: False$`, ``, "Write false.", nil},
	{`^undefined: None$`, ``, "Write nil.", nil},

	// Arithmetic
	{`cannot indirect`, `<<x>> *\*\* *2(?:$|[^\w.])`, "Go has no **. Write $x*$x, or math.Pow($x, 2).", nil},
	{`cannot indirect`, `<<x>> *\*\* *(?P<y>-?` + operand + `)`, "Go has no **. Write math.Pow($x, $y).", nil},
	{`operator \^ not defined|truncated to int`, `<<x>> *\^ *2(?:$|[^\w.])`, "^ is no power in Go. Write $x*$x, or math.Pow($x, 2).", nil},
	{`operator \^ not defined|truncated to int`, `<<x>> *\^ *(?P<y>-?` + operand + `)`, "^ is no power in Go. Write math.Pow($x, $y).", nil},
	{syntax, `<<a>> *@ *<<b>>`, "Write floats.Dot($a, $b), or a loop.", nil},
	{`^invalid operation: .*(operator [-+*/] not defined on .*\[\]float64|mismatched types (\[\]float64 and|.* and \[\]float64))|^cannot convert .* to type \[\]float64`, ``,
		"Go has no arithmetic on whole slices. Write a loop over the positions, or use package floats: floats.AddScaled(a, k, b) adds k·b to a, and so changes a.", nil},
	{`^undefined: (np|numpy)$`, `\.linalg\.norm\(<<x>>\)`, "Go has no NumPy. Write floats.Norm($x, 2), or a loop.", nil},
	{`^undefined: (np|numpy)$`, `\.dot\((?P<both>[^()]*)\)`, "Go has no NumPy. Write floats.Dot($both), or a loop.", nil},
	{`^undefined: (np|numpy)$`, `\.zeros\(<<n>>\)`, "Go has no NumPy. Write make([]float64, $n).", nil},
	{`^undefined: (np|numpy)$`, ``, "Go has no NumPy. Write a loop, or use the packages math and floats; lesson 00 has a table.", nil},
	{`^(?:undefined: (?:math\.)?|name )(?P<f>abs|sqrt|exp|pow|floor|ceil|round|sin|cos|tanh|pi)\b`, ``, "Write math.${F}.", nil},
	{`^undefined: sum$`, `\bsum\(<<x>>\)`, "Write floats.Sum($x), or a loop.", nil},
	{`\[\]\w+\) cannot be ordered`, `\b(?P<f>min|max)\(<<x>>\)`, "Write slices.$F($x). Go's $f compares the numbers that it is given, as in $f(a, b).", nil},
	{`^undefined: float$`, ``, "Write float64.", nil},
	{`^undefined: str$`, `\bstr\(<<x>>\)`, "Write fmt.Sprint($x).", nil},
	{`(?:^|[^\pL\w])<v>(?: \(variable of type int\)|\b.*\(mismatched types (?:float64 and int|int and float64)\))`, ``,
		"With one name, range gives the positions 0, 1, 2, …, and not the values. For the values, write for _, $v := range ….", isOnlyAPosition},
	{`^invalid operation: <v> [-+*/]=? .*mismatched types int and float64`, ``, "$v starts as a whole number. Start it with a decimal point, as in $v := 0.0.", startsWhole},
	{`^cannot use .*float64\) as int value in assignment|truncated to int`, `^<v> *[-+*/]?= `, "$v starts as a whole number. Start it with a decimal point, as in $v := 0.0.", startsWhole},
	{`^cannot use (?P<value>.+) \((?:value|variable) of type int\) as float64 value`, ``, "Go never mixes whole numbers with decimals. Write float64($value).", nil},
	{`mismatched types (float64 and int|int and float64)`, ``, "Go never mixes whole numbers with decimals. Put float64( ) around the whole number.", nil},

	// Branches and loops
	{syntax, `^for +<i> +in +range\(len\(<<x>>\)\)`, "Write for $i := range $x {, and end the loop with }.", nil},
	{syntax, `^for +<i> +in +range\((?P<from>[^,]+), *(?P<to>[^,]+)\) *[:{]`, "Write for $i := $from; $i < $to; $i++ {, and end the loop with }.", nil},
	{syntax, `^for +<i> +in +range\((?P<n>[^,]+)\) *[:{]`, "Write for $i := range $n {, and end the loop with }.", nil},
	{syntax, `^for +(?P<both>[\pL\w]+, *[\pL\w]+) +in +enumerate\(<<x>>\)`, "Write for $both := range $x {, and end the loop with }.", nil},
	{syntax, `^for +[\pL\w, ]+ in +zip\(<<x>>, *<<y>>\)`, "Go has no zip. Write for i := range $x {, and use $x[i] and $y[i].", nil},
	{syntax, `^for +<v> +in +<<x>> *[:{]`, "Write for _, $v := range $x {, and end the loop with }.", nil},
	{syntax, `^while +[Tt]rue *[:{]`, "Write for {, and end the loop with }.", nil},
	{syntax, `^while\b *(?P<test>.*[^ ]) *[:{](?: |$)`, "Write for $test {, and end the loop with }.", nil},
	{syntax, `^(?:\} *)?elif\b *(?P<test>.*[^ ]) *[:{](?: |$)`, "Write } else if $test {, on the line of the } that ends the if.", nil},
	{syntax, `^(?:else\b|\} *else *:)`, "Write } else {, on the line of the } that ends the if.", nil},
	{syntax, `<<a>> +and +(?P<b>.)`, "Write && in place of and.", nil},
	{syntax, `<<a>> +or +(?P<b>.)`, "Write || in place of or.", nil},
	{syntax, `(?:^|[ (])not +[\pL(]`, "Write ! in place of not.", nil},
	{`^undefined: not$`, ``, "Write ! in place of not.", nil},
	{syntax, `^(?P<head>(?:if|for) .*[^ ]) *:$`, "Write $head {, and end the block with }. Go reads braces, not indentation.", nil},
	{syntax, `\blambda +<x> *: *(?P<value>[^,()]+)`, "Write func($x float64) float64 { return $value }.", nil},

	// Slices
	{`must not be negative`, `(?P<w>[\pL\w.]+(?:\[[^\[\]]*\])*)\[(?P<from>[^\[\]]*:)?-(?P<n>\d+)(?P<to>:?)\]`, "Write $w[${from}len($w)-$n$to].", nil},
	{syntax + `|more than one index`, `(?P<xs>[\pL\w.]+)\[(?P<i>[^\[\],]+), *(?P<j>[^\[\],]+)\]`, "Write $xs[$i][$j].", nil},
	{`\.append undefined`, `(?P<w>[\pL\w.\[\]]+)\.append\((?P<x>.*)\)`, "Write $w = append($w, $x).", nil},
	{`\.copy undefined`, `(?P<w>[\pL\w.\[\]]+)\.copy\(\)`, "Write slices.Clone($w).", nil},
	{`^append\(.* is not used`, `\bappend\(<<w>>, *(?P<x>.*)\)`, "Write $w = append($w, $x).", nil},
	{`^cannot use .* \(.*type \[\](?:int|float32)\) as \[\]float64 value`, ``, "Convert the slice with widgets.Floats( ).", nil},

	// The library
	{syntax, `\bTrain\(<<set>>, *<field> *= *(?P<value>[^=,()][^,()]*)`, "Go has no keyword arguments. Write perceptron.Trainer{$FIELD: $value}.Train($set).", nil},
	{syntax, `\bTrainer[{(](?:[^{}]*, *)?<field> *= *(?P<value>[^=,{})][^,{})]*)`, "Write perceptron.Trainer{$FIELD: $value}, with braces and a colon, and then .Train(…).", nil},
	{syntax, `[\pL\w]\{(?:[^{};]*, *)?<field> *= *(?P<value>[^=,{}][^,{}]*)`, "Write $field: $value, with a colon.", nil},
	{`type \*data\.(Set|Table)\) for built-in len`, `\blen\(<<set>>\)`, "Write $set.Len().", nil},
	{`^cannot range over <<set>> \(.*type \*data\.Set\)`, ``, "Write for x, y := range $set.All() {, which gives each point and its label.", nil},
	{`^cannot use (?P<table>.*) \(.*type \*data\.Table\) as \*data\.Set`, ``, `A table may have many classes, and this needs two. Write $table.Pair("one class", "another"), or $table.Binary().`, nil},
	{`type \*(?P<type>(?:data|perceptron)\.\w+)\) as (?:data|perceptron)\.\w+ value`, ``, "Where that parameter or result is declared, write *$type, with the star.", lacksTheStar},

	// Functions and help
	{syntax + `|^undefined: `, `^func +<f>\((?P<x>` + name + `)(?:, *` + name + `)*\) *[{:]`,
		"Give each parameter a type, and the function one if it returns a value, as in func $f($x []float64) float64 {.", hasNoTypes},
	{syntax, `^(?P<call>[^()]*\((?:[^()]|\([^()]*\))*[^(),{ ]) *$`, "A ) is missing at the end. Write $call).", lacksAParenthesis},
	{`^undefined: (help|dir)$`, ``, "For help on a name, put the cursor on it and press Shift+Tab. Tab after a dot lists what there is.", nil},
	{syntax, `^(\?+[\pL\w.]+|[\pL\w.]+\?+)$`, "For help on a name, put the cursor on it and press Shift+Tab.", nil},
}

// A sighting is a refused line that fits a habit's patterns.
type sighting struct {
	*Program
	item  *Item
	line  int
	group map[string]string
}

// above returns the item's code up to the refused line, with that line.
func (s sighting) above() string {
	lines := strings.Split(cell.Blanked(s.n.Cells[s.item.Cell].Source), "\n")
	return strings.Join(lines[min(s.item.Line, s.line)-1:s.line], "\n")
}

// hidesAVariable reports whether the line would change an existing variable if it had = for :=.
func hidesAVariable(s sighting) bool {
	lines := strings.Split(s.n.Cells[s.item.Cell].Source, "\n")
	declared := regexp.MustCompile(`(` + regexp.QuoteMeta(s.group["left"]) + ` *):=`)
	lines[s.line-1] = declared.ReplaceAllString(lines[s.line-1], "$1=")
	c := cell.Parse(strings.Join(lines, "\n"))
	return c.Slip == nil && !slices.ContainsFunc(append(c.Decls, c.Main), func(d *cell.Decl) bool {
		return d != nil && slices.ContainsFunc(d.Refs, func(ref cell.Ref) bool { return ref.Name == s.group["v"] && d.LineAt(ref.Offset) == s.line })
	})
}

func startsWhole(s sighting) bool {
	return regexp.MustCompile(`(?m)(^|[^\pL\w])` + s.group["v"] + ` *:= *-?\d+ *($|;)`).MatchString(s.above())
}

// isOnlyAPosition looks for a loop with one name, which the line uses as a number and the loop never as an index.
func isOnlyAPosition(s sighting) bool {
	for _, loop := range regexp.MustCompile(`\bfor +(`+name+`) *:= *range +(`+name+`)`).FindAllStringSubmatch(s.above(), -1) {
		used := regexp.MustCompile(`(^|[^\pL\w(\[])` + loop[1] + `($|[^\pL\w\]])`).MatchString(s.group["cause"])
		isCount := regexp.MustCompile(`(^|[^\pL\w])` + loop[2] + `( *:?= *(\d|len\()| int\b)`).MatchString(s.n.Cells[s.item.Cell].Source)
		if used && !isCount && !strings.Contains(s.item.Text, "["+loop[1]+"]") {
			s.group["v"] = loop[1]
			return true
		}
	}
	return false
}

func lacksTheStar(s sighting) bool {
	return strings.Contains(s.group["cause"], " as "+s.group["type"]+" value")
}

func lacksAParenthesis(s sighting) bool {
	code := cell.Blanked(s.n.Cells[s.item.Cell].Source)
	return strings.Count(code, "(") > strings.Count(code, ")")
}

func hasNoTypes(s sighting) bool {
	return s.group["cause"] == "syntax" || s.group["cause"] == "undefined: "+s.group["x"]
}

var shortGroup = regexp.MustCompile(`(^|[^P<])<(\w+)>`)

// patterns are compiled at the first error, so that no cell waits for them.
var patterns = sync.OnceValue(func() (all [][2]*regexp.Regexp) {
	compile := func(pattern string) *regexp.Regexp {
		return regexp.MustCompile(groups.Replace(shortGroup.ReplaceAllString(pattern, `$1(?P<$2>`+name+`)`)))
	}
	for _, h := range habits {
		all = append(all, [2]*regexp.Regexp{compile(h.cause), compile(h.code)})
	}
	return all
})

// wayOut returns the advice of the first habit that fits a refused line, or "".
func (p *Program) wayOut(it *Item, line int, cause string) string {
	text := p.line(it, line)
	if text == "" {
		return ""
	}
	code := strings.TrimRight(cell.Blanked(text), " ")
	for i, h := range habits {
		s := sighting{p, it, line, map[string]string{"cause": cause}}
		if s.match(patterns()[i][0], cause, cause) && s.match(patterns()[i][1], code, text) && (h.sure == nil || h.sure(s)) {
			return os.Expand(h.advice, s.expand)
		}
	}
	return ""
}

// match finds a pattern in code, and reads its groups from text, which has the same length.
func (s sighting) match(pattern *regexp.Regexp, code, text string) bool {
	if v, known := s.group["v"]; known {
		pattern = regexp.MustCompile(strings.Replace(pattern.String(), `(?P<v>`+name+`)`, v, 1))
	}
	at := pattern.FindStringSubmatchIndex(code)
	for i, group := range pattern.SubexpNames() {
		if at != nil && group != "" && at[2*i] >= 0 {
			s.group[group] = text[at[2*i]:at[2*i+1]]
		}
	}
	return at != nil
}

// expand gives a group's text. In capitals, its name asks for Go's spelling: MaxEpochs for max_epochs.
func (s sighting) expand(group string) string {
	if text, found := s.group[group]; found || group == strings.ToLower(group) {
		return text
	}
	spelled := ""
	for word := range strings.FieldsFuncSeq(s.group[strings.ToLower(group)], func(r rune) bool { return r == '_' }) {
		first := []rune(word)[0]
		spelled += strings.ToUpper(string(first)) + strings.TrimPrefix(word, string(first))
	}
	return spelled
}
