// Package display wraps a figure in HTML that starts as a still picture and turns
// live where scripts may run.
//
// The still is an img element, which is all that survives in an untrusted
// notebook. One script element follows it, and holds everything else: it builds
// the live figure in a sandboxed iframe and swaps that in once it has drawn. The
// figure's data-state attribute then reads "live", or "failed" if it could not.
// Under a live figure the host adds the buttons that save it and fill the screen.
package display

import (
	"cmp"
	"compress/gzip"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/internal/base/assets"
	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

var (
	//go:embed figure.html
	figureHTML string
	//go:embed loader.js
	loaderJS string
	//go:embed screen.js
	screenJS string
	//go:embed host.css
	hostCSS string
	//go:embed save.js
	saveJS string
	//go:embed touch.js
	touchJS string
	//go:embed live.html
	liveHTML string
	//go:embed live.css
	liveCSS string
	//go:embed live.js
	liveJS string
)

// A Figure is what a frame holds.
type Figure struct {
	Title, Caption string
	Name           string       // begins the name of a saved picture that has no title
	Still          []byte       // an SVG picture
	Table          *scene.Table // if set, stands in for the picture
	Live           *Live
	// Width and Height are the whole figure's, in pixels; 0 means what suits it.
	Width, Height float64
	Light         bool // stays light on a dark page
}

// Live is the part of a figure that runs in the iframe. See live.js for what
// its script can call, and live.css for the colours and controls it inherits.
type Live struct {
	Body, Style string // HTML and CSS; neither may hold a user's text
	Script      string // calls novikoff.start
	Data        any    // reaches the script as JSON
	// Blobs are large gzipped files, by name. A page holds each of them once.
	Blobs map[string][]byte
	// Unavailable, if not empty, is a sentence on why the figure cannot turn
	// live. It is shown under the still picture.
	Unavailable string
	// Caption, if not empty, replaces the still's, which may not be true of what the reader makes.
	Caption string
	// PrintsStill puts the still picture on paper, in place of the live figure.
	PrintsStill bool
}

// parcel is the argument of the loader script.
type parcel struct {
	Page        string            `json:"page"`
	Digits      string            `json:"digits"`
	Blobs       map[string]string `json:"blobs"` // empty for one that the page holds
	Style       string            `json:"style"` // for the host page
	Name        string            `json:"name"`
	Caption     string            `json:"caption"` // markup
	Height      float64           `json:"height"`
	Light       bool              `json:"light"`
	PrintsStill bool              `json:"printsStill"`
}

// HTML returns the figure as a fragment that needs nothing else.
func (f Figure) HTML() (string, error) { return f.html(false) }

func (f Figure) html(sharesBlobs bool) (string, error) {
	var title, reason, script string
	if f.Title != "" {
		title = Fill(part("title"), "text", svg.Escape(f.Title))
	}
	if f.Live.Unavailable != "" {
		reason = Fill(part("reason"), "text", svg.Escape(f.Live.Unavailable))
	} else {
		packed, err := f.pack(sharesBlobs)
		if err != nil {
			return "", err
		}
		script = Fill(part("script"), "loader", screenJS+loaderJS, "parcel", packed)
	}
	return Fill(part("figure"), "width", strconv.Itoa(int(cmp.Or(f.Width, 960))), "title", title, "still", f.still(),
		"caption", captionHTML(f.Caption), "reason", reason, "script", script), nil
}

// captionHTML keeps each formula of a caption on one line.
func captionHTML(caption string) string {
	phrases := svg.Phrases(caption)
	for i, text := range phrases {
		if phrases[i] = svg.Escape(text); strings.Contains(text, " ") {
			phrases[i] = Fill(part("formula"), "text", phrases[i])
		}
	}
	return strings.Join(phrases, " ")
}

func (f Figure) still() string {
	if f.Table != nil {
		return tableHTML(f.Table, f.Caption)
	}
	return Fill(part("image"), "caption", svg.Escape(f.Caption), "svg", base64.StdEncoding.EncodeToString(f.Still))
}

func (f Figure) pack(sharesBlobs bool) (string, error) {
	l := f.Live
	payload, err := json.Marshal(l.Data) // It escapes <, so no text can end the script element.
	if err != nil {
		return "", err
	}
	page := Fill(liveHTML, "style", paletteCSS(":root.dark{{{colors}}}")+liveCSS+l.Style, "body", l.Body,
		"data", string(payload), "runtime", saveJS+touchJS+liveJS, "script", l.Script)
	p := parcel{
		Page: base85(assets.Gzip([]byte(page), gzip.DefaultCompression)), Digits: digits85, Blobs: map[string]string{},
		Style: hostCSS, Name: f.Name, Caption: captionHTML(l.Caption), Height: f.Height, Light: f.Light, PrintsStill: l.PrintsStill,
	}
	for name, blob := range l.Blobs {
		if p.Blobs[name] = ""; !sharesBlobs {
			p.Blobs[name] = base85(blob)
		}
	}
	packed, err := json.Marshal(p)
	return string(packed), err
}

// paletteCSS defines a variable for each colour, such as --positive, and makes
// the pictures of package svg follow them. whenDark is the rule, with a place
// for the variables, that sets them for a dark page.
func paletteCSS(whenDark string) string {
	var light, dark, classes strings.Builder
	for c := range scene.Colors {
		name := c.String()
		light.WriteString("--" + name + ":" + scene.Light.Hex(c) + ";")
		dark.WriteString("--" + name + ":" + scene.Dark.Hex(c) + ";")
		classes.WriteString("svg ." + name + "{color:var(--" + name + ")}")
	}
	return ":root{--font:" + svg.Font + ";" + light.String() + "}" +
		Fill(whenDark, "colors", dark.String()) + classes.String()
}

// part returns one of the named pieces of figure.html.
func part(name string) string {
	_, rest, _ := strings.Cut(figureHTML, "<!-- "+name+" -->\n")
	piece, _, _ := strings.Cut(rest, "\n\n")
	return strings.TrimSpace(piece)
}

// Fill replaces each {{name}} in a template, given pairs of name and markup. It
// makes one pass, so braces in the markup stay as they are. Unlike html/template,
// it adds nothing to the time that a cell takes to link.
func Fill(template string, pairs ...string) string {
	replacements := make([]string, len(pairs))
	for i := 0; i < len(pairs); i += 2 {
		replacements[i], replacements[i+1] = "{{"+pairs[i]+"}}", pairs[i+1]
	}
	return strings.NewReplacer(replacements...).Replace(template)
}
