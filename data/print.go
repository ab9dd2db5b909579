package data

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/novikoff/novikoff/internal/base/phrase"
)

// String describes the set and lists its points, or the first and last few of them.
func (s *Set) String() string {
	plus, minus := s.Counts()
	classes := fmt.Sprintf("%d labelled +1, %d labelled -1", plus, minus)
	if s.named() {
		classes = fmt.Sprintf("%d %s (+1), %d %s (-1)", plus, s.positive, minus, s.negative)
	}
	return s.grid.describe(classes, "y", func(i int) string { return fmt.Sprintf("%+g", s.y[i]) })
}

// String describes the table, lists its first and last few points, and gives its notes.
func (t *Table) String() string {
	classes := make([]string, len(t.classes))
	for c, count := range t.Counts() {
		classes[c] = fmt.Sprintf("%s (%d)", t.classes[c], count)
	}
	text := t.grid.describe(phrase.List(classes), t.label, func(i int) string { return t.classes[t.class[i]] })
	for _, note := range t.notes {
		text += "\nnote: " + note
	}
	return text
}

func (g grid) describe(classes, labelName string, label func(row int) string) string {
	const allRowsUpTo, rowsAtEachEnd, mostColumns = 12, 3, 8
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s: %s\n", phrase.Count(g.len(), "point"), phrase.Count(g.dim(), "feature"), classes)

	shown, listsEntries := min(g.dim(), mostColumns), g.sparse != nil && g.dim() > mostColumns
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	line := func(first string, cell func(column int) string, last, entries string) {
		cells := []string{first}
		if listsEntries {
			_, _ = fmt.Fprintf(columns, "%s\t%s\t  %s\n", first, last, entries) // a Builder cannot fail
			return
		}
		for j := range shown {
			cells = append(cells, cell(j))
		}
		if shown < g.dim() {
			cells = append(cells, "…")
		}
		_, _ = fmt.Fprintf(columns, "%s\t%s\t\n", strings.Join(cells, "\t"), last)
	}
	line("row", func(j int) string { return g.features[j] }, labelName, "features that are not 0")
	for i := 0; i < g.len(); i++ {
		if g.len() > allRowsUpTo && i == rowsAtEachEnd {
			line("…", func(int) string { return "…" }, "…", "…")
			i = g.len() - rowsAtEachEnd
		}
		line(fmt.Sprint(i), func(j int) string { return phrase.Digits(g.row(i)[j], 8) }, label(i), g.describeEntries(i))
	}
	_ = columns.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}

// describeEntries lists the first features of a sparse row that are not 0.
func (g grid) describeEntries(row int) string {
	const most = 8
	if g.sparse == nil {
		return ""
	}
	columns, values := g.sparse.Row(row)
	entries := make([]string, min(len(columns), most))
	for k := range entries {
		if entries[k] = g.features[columns[k]]; !g.words {
			entries[k] += ":" + phrase.Digits(values[k], 4)
		}
	}
	if len(columns) > most {
		entries = append(entries, fmt.Sprintf("… (%d)", len(columns)))
	}
	return strings.Join(entries, " ")
}
