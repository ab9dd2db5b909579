package gradebook

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// asNotebook returns what the card's feedback page says, for a course system that gives it to the student as an .ipynb file.
func (b *Book) asNotebook(c *card) *nb.Notebook {
	var cells []*nb.Cell
	say := func(paragraphs ...string) {
		if text := strings.TrimSpace(strings.Join(paragraphs, "\n\n")); text != "" {
			cells = append(cells, nb.NewCell(nb.Markdown, text))
		}
	}
	lead := fmt.Sprintf("%s: **%s of %s points**", asText(c.Student), Number(c.Total), Number(b.assignment.max()))
	if c.Unmarked > 0 {
		lead += fmt.Sprint(" so far; written answers still to be marked: ", c.Unmarked)
	}
	say("# Feedback: "+b.assignment.Title, lead, asText(sentences(c.OpenNotes()...)))
	if c.Whole.Earned != 0 || c.Whole.Comment != "" {
		say("## "+c.Whole.Title+" · "+Item{Points: c.Whole.Earned}.Value(), c.Whole.Comment)
	}
	for _, en := range c.Entries {
		if !c.Graded() && !en.Marked {
			continue
		}
		say("## "+cmp.Or(en.Title, en.ID), "**"+en.Score()+"** · "+en.Label(), fenced("", c.Told(en)), fenced("go", grade.WithoutMarkers(en.Code)))
		for _, own := range en.Answer {
			cell := *own
			cell.ID, cell.Metadata = "", nil
			cells = append(cells, &cell)
		}
		var items strings.Builder
		for _, item := range en.Items {
			if items.WriteString("- "); en.Summed {
				items.WriteString("**" + item.Value() + "** ")
			}
			items.WriteString(item.Text + "\n")
		}
		if en.Comment != "" {
			items.WriteString("\n**Comment:** " + en.Comment)
		}
		say(items.String())
	}
	return nb.New(cells...)
}

// Score returns the points as in "2 / 3".
func (en *entry) Score() string {
	if en.Pending {
		return "– / " + Number(en.Points)
	}
	return Number(en.Earned) + " / " + Number(en.Points)
}

var markdownSign = regexp.MustCompile("[\\\\`*_<>\\[\\]$#&]")

// asText keeps Markdown from reading anything into a student's text.
func asText(text string) string { return markdownSign.ReplaceAllString(text, `\$0`) }

// fenced returns text as a block of code, with a fence that the text cannot close.
func fenced(language, text string) string {
	if text == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + "\n" + fence
}
