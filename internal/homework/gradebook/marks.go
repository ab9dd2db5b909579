package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// writeMarks writes marks.csv: a row for each answer that a person has marked or should mark.
// It keeps the person's own columns, and the strays, which are the rows that it cannot place.
func (b *Book) writeMarks(cards []*card, typed *typedMarks, strays []*typedRow) error {
	own := map[[2]string][]string{}
	for _, r := range typed.rows {
		if r.entry != nil && strings.Join(r.own, "") != "" {
			own[[2]string{r.card.Student, r.entry.ID}] = r.own
		}
	}
	table := [][]string{slices.Concat(markColumns, typed.ownColumns)}
	for i := range len(b.assignment.Exercises) + 2 {
		for _, c := range cards {
			en := c.all()[i]
			if cells := own[[2]string{c.Student, en.ID}]; en.isForAPerson() || cells != nil {
				row := append(b.marksRow(c, en), cells...)
				table = append(table, append(row, make([]string, len(table[0])-len(row))...))
			}
		}
	}
	for _, r := range strays {
		table = append(table, append(phrase.Each(markColumns, func(name string) string { return r.cells[name] }), r.own...))
		if r.cells["mark"]+r.cells["comment"] != "" {
			b.notices = append(b.notices, fmt.Sprintf("%s, row %d: it is kept but not counted, as no student %q has an exercise %q. Correct it, or delete it.",
				MarksFile, len(table), r.cells["student"], r.cells["exercise"]))
		}
	}
	return b.writeView(MarksFile, forExcel(table))
}

// forExcel adds the byte-order mark, without which Excel garbles the answers' symbols.
func forExcel(table [][]string) []byte { return append([]byte("\uFEFF"), sheet.CSV(table)...) }

// isForAPerson reports whether the entry has a decision, or needs one. A group's work needs one for all its members.
func (en *entry) isForAPerson() bool {
	return !en.shared && (en.Answer != nil || en.doubt != "" || en.Review != "" || en.standing != nil)
}

func (b *Book) marksRow(c *card, en *entry) []string {
	const longest = 30_000 // a spreadsheet's cell holds little more
	k, most, answer := keyOf(c, en), Number(en.Points), en.Answer.Text()+en.Code
	switch en {
	case c.Whole:
		most, answer = "", sentences(en.doubt, "the mark is added to the total; 0 says that you have looked")
	case c.Choice:
		most, answer = "", "Type the number of the notebook that counts."
		for i, h := range c.record.HandIns {
			if c.option(float64(i+1)) != nil {
				answer += fmt.Sprintf(" %d: %s in %s, with %s.", i+1, h.Row.File, h.Source, h.outline(&b.assignment))
			}
		}
	}
	return []string{c.Student, en.ID, k.mark, most, en.Comment, strings.ToValidUTF8(answer[:min(len(answer), longest)], ""), en.Review, k.String()}
}
