package gradebook

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// A card is one row of the gradebook, with the instructor's marks counted in.
type card struct {
	*grade.Row
	Entries  []entry // one for each exercise
	Total    float64
	Counted  bool // false for a row that is nobody's mark, whose cells stay blank
	Unmarked int
	Page     string // the file name of its feedback
	ToReview string

	attention []string
}

// An entry is one exercise of one card.
type entry struct {
	grade.Exercise
	grade.Outcome
	Earned  float64
	Marked  bool // by the instructor
	Pending bool // a written answer that is not marked yet
	Answer  grade.Writing
	Comment string
}

func makeCards(h *grade.Homework, rows []*grade.Row, m *marks) (cards []*card) {
	pages := map[string]bool{}
	for _, row := range rows {
		c := &card{Row: row, Counted: !row.Extra && (row.Status != submission.Unmatched || row.Graded()), ToReview: review(row, h, m)}
		for _, e := range h.Exercises {
			c.add(e, m)
		}
		if c.Counted {
			c.Page = pageName(row.Student, pages)
		}
		cards = append(cards, c)
	}
	return cards
}

func (c *card) add(e grade.Exercise, m *marks) {
	marksRow := m.of(c.Row, e.ID)
	en := entry{Exercise: e, Outcome: c.Outcomes[e.ID], Answer: c.Answers[e.ID], Comment: m.get(marksRow, "comment")}
	if mark, ok := parseMark(m.get(marksRow, "mark")); ok {
		en.Earned, en.Marked = mark, true
	} else if en.Verdict == grade.Passed {
		en.Earned = e.Points
	} else if en.Answer != nil {
		en.Pending = true
		c.Unmarked++
	}
	if text := m.get(marksRow, "attention"); text != "" {
		c.attention = append(c.attention, "see "+e.ID+": "+text)
	}
	c.Entries, c.Total = append(c.Entries, en), c.Total+en.Earned
}

// Note returns all that the instructor should know of the row.
func (c *card) Note() string {
	notes := c.remarks()
	if c.Unmarked > 0 {
		notes = append(notes, phrase.Count(c.Unmarked, "written answer")+" to mark")
	}
	return sentences(notes...)
}

func sentences(notes ...string) string {
	var all []string
	for _, note := range notes {
		first, size := utf8.DecodeRuneInString(note)
		all = append(all, string(unicode.ToUpper(first))+note[size:]+".")
	}
	return strings.Join(all, " ")
}

func (c *card) remarks() []string { return slices.Concat(c.Private, c.OpenNotes(), c.attention) }

// OpenNotes returns the notes that the student may read.
func (c *card) OpenNotes() []string {
	notes := slices.Clone(c.Notes)
	for _, e := range c.Entries {
		for _, note := range e.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// safeName returns a name that any file system takes.
func safeName(student string) string {
	const longest = 50
	safe := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -.@()", r) {
			return r
		}
		return '_'
	}, student))
	return cmp.Or(strings.TrimLeft(string(safe[:min(len(safe), longest)]), ".- "), "_")
}

// pageName returns a safe name that is not in use.
func pageName(student string, used map[string]bool) string {
	stem := safeName(student)
	name := stem + ".html"
	for n := 2; used[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s~%d.html", stem, n)
	}
	used[strings.ToLower(name)] = true
	return name
}

// Number writes points without the noise of adding up tenths.
func Number(points float64) string {
	return strconv.FormatFloat(math.Round(points*1e6)/1e6, 'f', -1, 64)
}
