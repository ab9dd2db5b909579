package display

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/widgets/internal/svg"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// A Page is a self-contained HTML document of markup and figures.
type Page struct {
	Title string // plain text
	Style string // CSS to add
	body  strings.Builder
	blobs map[string][]byte
	// light and adaptive say which figures it has. With only light ones, the page stays light too.
	light, adaptive bool
}

// AddHTML appends markup as it is.
func (p *Page) AddHTML(markup string) { p.body.WriteString(markup) }

// AddFigure appends a figure.
func (p *Page) AddFigure(f Figure) error {
	markup, err := f.html(true)
	if err != nil {
		return err
	}
	if f.Live.Unavailable == "" {
		if p.blobs == nil {
			p.blobs = map[string][]byte{}
		}
		maps.Copy(p.blobs, f.Live.Blobs)
	}
	p.light, p.adaptive = p.light || f.Light, p.adaptive || !f.Light
	p.AddHTML(markup + "\n")
	return nil
}

// HTML returns the document.
func (p *Page) HTML() string {
	var blobs strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.blobs)) {
		blobs.WriteString(Fill(part("blob"), "name", name, "digits", base85(p.blobs[name])))
	}
	palette := paletteCSS("@media screen and (prefers-color-scheme:dark){:root{color-scheme:dark;{{colors}}}}")
	if p.light && !p.adaptive {
		palette = paletteCSS("")
	}
	return Fill(pageHTML, "title", svg.Escape(p.Title), "style", palette+pageCSS+p.Style,
		"blobs", blobs.String(), "body", p.body.String())
}

// Text returns an element of a page that holds plain text.
func Text(tag, text string) string {
	return Fill(part("text"), "tag", tag, "text", svg.Escape(text)) + "\n"
}
