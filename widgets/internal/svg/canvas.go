package svg

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/novikoff/novikoff/widgets/internal/scene"
)

// Sizes of text, in pixels.
const (
	tickSize  = 12
	textSize  = 13
	titleSize = 16
	leading   = 19
	namePitch = 16 // between the lines of an axis's name
)

// Font is the font family of every figure. The three have the same widths,
// which lets a still be laid out without measuring text.
const Font = "Helvetica,Arial,Liberation Sans,sans-serif"

// A canvas collects SVG elements.
type canvas struct {
	out   []byte
	theme scene.Theme
	tips  bool
	// grow is how much larger the text may become once the picture is laid out.
	grow float64
	// plotHeight is the height that the panels must fill, or 0.
	plotHeight float64
	sized      bool // the user has fixed the size, so every program must draw the text alike
	// zoom is the picture's size over that of its layout, or 0 for 1.
	zoom    float64
	used    [scene.Colors]bool
	places  []Mapping // of the panels that have been drawn
	markers map[string]bool
}

// put appends markup. Strings go in as they are, and numbers to a tenth.
func (c *canvas) put(parts ...any) {
	for _, part := range parts {
		switch v := part.(type) {
		case string:
			c.out = append(c.out, v...)
		case int:
			c.out = strconv.AppendInt(c.out, int64(v), 10)
		case float64:
			c.number(v)
		}
	}
}

func (c *canvas) number(v float64) {
	const far = 1e12 // A point may lie any distance outside the limits.
	v = min(max(v, -far), far)
	if math.IsNaN(v) {
		c.out = append(c.out, "NaN"...)
		return
	}
	tenths := int64(math.Round(v * 10)) // Whole numbers are written several times as fast.
	if tenths < 0 {
		c.out, tenths = append(c.out, '-'), -tenths
	}
	if c.out = strconv.AppendInt(c.out, tenths/10, 10); tenths%10 != 0 {
		c.out = append(c.out, '.', byte('0'+tenths%10))
	}
}

// color returns the attributes that set currentColor.
func (c *canvas) color(color scene.Color) string {
	c.used[color] = true
	return ` class="` + color.String() + `" color="` + c.theme.Hex(color) + `"`
}

// text draws one line. attributes is markup, and s is plain text.
func (c *canvas) text(x, y float64, attributes, s string) {
	c.put(`<text x="`, x, `" y="`, y, `"`, attributes, `>`, Escape(s), `</text>`)
}

// openText starts a group of text in one colour and size.
func (c *canvas) openText(color scene.Color, size int, attributes string) {
	c.put(`<g`, c.color(color), ` fill="currentColor" font-size="`, size, `"`, attributes, `>`)
}

// document wraps what has been drawn in an svg element.
func (c *canvas) document(width, height float64, label string, opaque bool) []byte {
	body := c.out
	c.out = make([]byte, 0, len(body)+1024)
	zoom := cmp.Or(c.zoom, 1)
	c.put(`<svg xmlns="http://www.w3.org/2000/svg" width="`, width*zoom, `" height="`, height*zoom,
		`" viewBox="0 0 `, width, ` `, height, `" font-family="`, Font, `"`)
	if label != "" {
		c.put(` role="img" aria-label="`, Escape(label), `"`)
	}
	c.put(`>`)
	if opaque {
		c.put(`<rect`, c.color(scene.Paper), ` fill="currentColor" width="100%" height="100%"/>`)
	}
	if c.theme == scene.Adaptive {
		c.darkStyle()
	}
	if c.grow > 1 && !c.sized { // The text grows when a page shrinks the picture.
		c.put(`<style>@media(max-width:`, width*0.7, `px){text{font-size:`, c.grow*100, `%}}</style>`)
	}
	return append(append(c.out, body...), "</svg>"...)
}

// darkStyle makes an image follow the page's colour scheme.
func (c *canvas) darkStyle() {
	c.put(`<style>@media(prefers-color-scheme:dark){`)
	for color := range scene.Colors {
		if c.used[color] {
			c.put(`.`, color.String(), `{color:`, scene.Dark.Hex(color), `}`)
		}
	}
	c.put(`.rim{stroke:`, scene.Dark.Hex(scene.Paper), `}}</style>`)
}

// rim returns the attributes for an outline in the colour of the page.
func (c *canvas) rim() string {
	return ` class="rim" stroke="` + c.theme.Hex(scene.Paper) + `"`
}

// Escape returns s as text for XML or HTML, in an element or in double quotes.
// Characters that XML forbids become U+FFFD.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '&' || r == '<' || r == '>' || r == '"':
			b.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		case r < ' ' && r != '\n' && r != '\t', r == 0xfffe, r == 0xffff:
			b.WriteRune(unicode.ReplacementChar)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// textWidth estimates the width of s in [Font].
func textWidth(s string, size float64) float64 {
	ems := 0.0
	for _, r := range s {
		switch {
		case strings.ContainsRune(" .,:;'!|ijlft/()[]rI·", r):
			ems += 0.3
		case r >= 0x2e80 || strings.ContainsRune("mwMW…→←%", r):
			ems += 0.9
		case unicode.IsUpper(r) || strings.ContainsRune("жмфшщыю", r):
			ems += 0.69
		default:
			ems += 0.56
		}
	}
	return ems * size
}

// shorten cuts the middle out of s to fit a width: names that start alike often end apart.
func shorten(s string, size, width float64) string {
	if textWidth(s, size) <= width {
		return s
	}
	head, tail := cut(s, size, (width-size)/2)
	_, tail = cut(tail, size, textWidth(tail, size)-(width-size)/2+size)
	return head + "…" + tail
}

// cut splits s after the last character that fits, and after at least one.
func cut(s string, size, width float64) (head, tail string) {
	for i, r := range s {
		if width -= textWidth(string(r), size); width < 0 && i > 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// Phrases splits a text at the spaces where a line may break: not those of a
// formula, such as "γ = 0.25" or "w = (1, −2)". setText in live.js follows the same rule.
func Phrases(text string) (phrases []string) {
	isSign := func(word string) bool {
		return utf8.RuneCountInString(word) == 1 && strings.Contains("=≤≥<>→+−×", word)
	}
	words, inList := strings.Split(text, " "), false
	for i, word := range words {
		if i > 0 && (inList || isSign(word) || isSign(words[i-1])) {
			phrases[len(phrases)-1] += " " + word
		} else {
			phrases = append(phrases, word)
		}
		inList = (inList || strings.HasPrefix(word, "(")) && strings.HasSuffix(word, ",") && !strings.Contains(word, ")")
	}
	return phrases
}

// wrap breaks s into lines that fit a width: between phrases where it can, or else at spaces.
func wrap(s string, size, width float64) []string {
	var lines []string
	for s != "" {
		head, tail := cut(s, size, width)
		if end := lastBreak(s, len(head)); tail != "" && end > 0 {
			head, tail = s[:end], s[end:]
		}
		lines, s = append(lines, head), strings.TrimLeft(tail, " ")
	}
	return lines
}

// lastBreak returns the best space of s at which to end a line of at most so many bytes, or less than 1 if there is none.
func lastBreak(s string, most int) int {
	const lookahead = 8 // bytes, enough to see whether a sign follows
	end := -1
	for _, phrase := range Phrases(s[:min(most+lookahead, len(s))]) {
		if end+1+len(phrase) > most {
			break
		}
		end += 1 + len(phrase)
	}
	if end > 0 {
		return end
	}
	return strings.LastIndexByte(s[:min(most+1, len(s))], ' ')
}
