package display

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/novikoff/novikoff/widgets/internal/scene"
	"github.com/novikoff/novikoff/widgets/internal/svg"
)

var (
	//go:embed table.js
	tableJS string
	//go:embed table.css
	tableCSS string
)

// LiveTable returns a table's live form, which can be saved and can fill the screen.
func LiveTable(t *scene.Table) *Live {
	return &Live{Body: part("live table"), Style: tableCSS, Script: tableJS, Data: t, PrintsStill: true}
}

// tableHTML sets a table's still as text, which can be selected and read aloud, and
// which takes its look from the page.
func tableHTML(t *scene.Table, caption string) string {
	var body strings.Builder
	for _, row := range t.Rows {
		cell := part("cell")
		if len(row) < len(t.Header) {
			cell = Fill(part("wide cell"), "columns", strconv.Itoa(len(t.Header)))
		}
		body.WriteString(rowHTML(cell, row))
	}
	return Fill(part("table"), "caption", svg.Escape(caption),
		"header", rowHTML(part("heading"), t.Header), "rows", body.String())
}

func rowHTML(template string, texts []string) string {
	before, after, _ := strings.Cut(template, "{{text}}")
	var cells strings.Builder
	for _, text := range texts {
		cells.WriteString(before + svg.Escape(text) + after)
	}
	return "<tr>" + cells.String() + "</tr>"
}
