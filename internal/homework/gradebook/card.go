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
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// A card is a student's row of the gradebook: the hand-in that counts, with the markers' decisions counted in.
type card struct {
	*grade.Row
	Student string
	Entries []*entry // one for each exercise
	// Whole and Choice hold the decisions on the notebook as a whole, and on which notebook counts.
	Whole, Choice *entry
	Total         float64
	Counted       bool // false for a row that is nobody's mark, whose cells stay blank
	Unmarked      int
	Page          string // the file name of its feedback
	ToReview      string

	record    *student
	handIn    *handIn
	leader    *card   // the member of the student's group on whose card the shared notebook is marked, or nil
	followers []*card // those whose leader this is
}

// cards merges the results with the decisions, for each student who has a row.
func (b *Book) cards() (cards []*card) {
	byKey, pages, rubrics := map[string]*card{}, map[string]bool{}, b.rubrics()
	for _, s := range b.inOrder() {
		if c := b.newCard(s); c != nil {
			cards, byKey[roster.Key(s.ID)] = append(cards, c), c
		}
	}
	for _, c := range cards {
		if leader := byKey[roster.Key(c.Partner)]; leader != nil && leader.handIn.Work == c.handIn.Work {
			c.leader, leader.followers = leader, append(leader.followers, c)
		}
		if b.fill(c, rubrics); c.Counted {
			c.Page = pageName(c.Student, pages)
		}
	}
	return cards
}

// newCard returns nil for a student who has no row.
func (b *Book) newCard(s *student) *card {
	c := &card{Student: s.ID, record: s}
	if c.choose(b); c.handIn == nil || s.Unlisted {
		return nil
	}
	c.Row = c.handIn.Row
	c.Counted = c.Status != submission.Unmatched || c.Graded()
	return c
}

// fill works out the card's entries and what follows from them.
func (b *Book) fill(c *card, rubrics map[string][]Item) {
	c.Entries, c.Total, c.Unmarked = nil, 0, 0
	for _, e := range b.assignment.Exercises {
		en := b.entryOf(c, e, rubrics[e.ID])
		if c.Entries, c.Total = append(c.Entries, en), c.Total+en.Earned; en.Pending {
			c.Unmarked++
		}
	}
	c.Whole = b.wholeOf(c)
	if c.Total += c.Whole.Earned; c.Total < -rounding || c.Total > b.assignment.max()+rounding {
		c.Whole.Review = fmt.Sprintf("the points for the whole notebook are added to the rest, which makes %s of %s", Number(c.Total), Number(b.assignment.max()))
	}
	c.ToReview = c.reviews()
}

// rounding is less than any difference that [Number] shows.
const rounding = 1e-7

// all returns every entry on which a marker may decide.
func (c *card) all() []*entry { return append(slices.Clip(c.Entries), c.Whole, c.Choice) }

// entry returns the one for an exercise, in any letter case, or nil.
func (c *card) entry(exercise string) *entry {
	for _, en := range c.all() {
		if strings.EqualFold(en.ID, exercise) {
			return en
		}
	}
	return nil
}

// reviews words the open reasons for review. Exercises with the same one share a sentence.
func (c *card) reviews() string {
	var reasons []string
	exercises := map[string][]string{}
	for _, en := range c.Entries {
		if en.Review != "" {
			if exercises[en.Review] == nil {
				reasons = append(reasons, en.Review)
			}
			exercises[en.Review] = append(exercises[en.Review], en.ID)
		}
	}
	reasons = phrase.Each(reasons, func(reason string) string { return strings.Join(exercises[reason], ", ") + ": " + reason + "." })
	return phrase.Sentences(append(reasons, sentences(c.Whole.Review, c.Choice.Review))...)
}

// Shown returns the status. A second notebook that a person has chosen is no longer a duplicate.
func (c *card) Shown() submission.Status {
	if c.Status == submission.Duplicate {
		return submission.Graded
	}
	return c.Status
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
		if first, size := utf8.DecodeRuneInString(note); note != "" {
			all = append(all, string(unicode.ToUpper(first))+note[size:]+".")
		}
	}
	return strings.Join(all, " ")
}

func (c *card) remarks() []string {
	remarks := slices.Concat(c.Private, c.OpenNotes())
	if c.Whole.Earned != 0 {
		remarks = append(remarks, "the total includes "+Item{Points: c.Whole.Earned}.Value()+" for the whole notebook")
	}
	return remarks
}

// OpenNotes returns the notes that the student may read.
func (c *card) OpenNotes() []string {
	notes := slices.Clone(c.Notes)
	for _, h := range c.others() {
		if note := submission.AlsoHandedIn + h.Row.File; h.Row.Graded() && h.Row.File != c.File && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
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
	return strconv.FormatFloat(math.Round(points*1e6)/1e6+0, 'f', -1, 64) // adding 0 turns -0 into 0
}
