// Package roster reads class lists, gives each student a seed, and finds the
// students that a name, a number or a seed stands for.
package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/studentid"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// A Student is one row of a roster.
type Student struct {
	ID     string // names their folder and their row of the gradebook, and decides their seed
	Name   string // "" if the roster has no names
	Groups []string
	// Participant is their number in one Moodle assignment, or "". Hidden
	// is the word that stands for their name there under blind marking.
	Participant, Hidden string
	// Anonymous is set if the roster has nothing but that number, as under blind marking.
	Anonymous bool
	Row       sheet.Row

	otherIDs map[int]string // their e-mail address, student number and so on, by the seed that each gives
	numbers  []string       // as a course system may put them in file names
	aliases  []string       // other ids and forms of the name, folded
}

// A Roster is a class, or some of it.
type Roster []Student

// Seed returns the seed of the student with an id.
func Seed(id string) int { return studentid.Seed(id) }

// Key returns the same text for two spellings of one id.
func Key(id string) string { return studentid.Key(id) }

// IDs lists the students' ids.
func (r Roster) IDs() []string { return phrase.Each(r, func(s Student) string { return s.ID }) }

// Where returns the students for whom keep is true.
func (r Roster) Where(keep func(Student) bool) (kept Roster) {
	for _, s := range r {
		if keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// Or returns r unless it is empty, and then other.
func (r Roster) Or(other Roster) Roster {
	if len(r) > 0 {
		return r
	}
	return other
}

// Named returns the student with this id, or else those with this name or other id.
func (r Roster) Named(name string) Roster {
	key, folded := Key(name), sheet.Fold(name)
	return r.Where(func(s Student) bool { return Key(s.ID) == key }).
		Or(r.Where(func(s Student) bool { return slices.Contains(s.aliases, folded) }))
}

// MentionedIn returns the students whose id or name is one or more whole words of text.
func (r Roster) MentionedIn(text string) Roster {
	runs := wordRuns(text)
	return r.Where(func(s Student) bool {
		return slices.ContainsFunc(s.aliases, func(alias string) bool { return runs[alias] })
	})
}

// wordRuns returns each run of neighbouring words, folded, but for numbers as
// short as those of a date, a section or a copy.
func wordRuns(text string) map[string]bool {
	const mostWords, shortestNumber = 8, 5
	words := strings.FieldsFunc(text, func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) })
	runs := map[string]bool{}
	for i := range words {
		for j := i + 1; j <= min(len(words), i+mostWords); j++ {
			run := sheet.Fold(strings.Join(words[i:j], ""))
			if strings.ContainsFunc(run, unicode.IsLetter) || j == i+1 && len(run) >= shortestNumber {
				runs[run] = true
			}
		}
	}
	return runs
}

// Numbered returns the students who have a number, of whatever kind.
func (r Roster) Numbered(number string) Roster {
	key := Key(number)
	return r.Where(func(s Student) bool { return key != "" && slices.Contains(s.numbers, key) })
}

// Seeded returns the student whose id gives a seed, or else those who get it from another of their ids.
func (r Roster) Seeded(seed int) Roster {
	return r.Where(func(s Student) bool { return Seed(s.ID) == seed }).
		Or(r.Where(func(s Student) bool { return s.otherIDs[seed] != "" }))
}

// OtherID returns the student's other id that gives a seed, or "".
func (s Student) OtherID(seed int) string { return s.otherIDs[seed] }

// InGroup returns the members of a group.
func (r Roster) InGroup(name string) Roster {
	folded := sheet.Fold(name)
	return r.Where(func(s Student) bool {
		return slices.ContainsFunc(s.Groups, func(group string) bool { return sheet.Fold(group) == folded })
	})
}

// SameAs returns the students who share an id with one of another list, or else the name.
func (r Roster) SameAs(other Student) Roster {
	byID := r.Where(func(s Student) bool { return Key(s.ID) == Key(other.ID) })
	byOtherID := r.Where(func(s Student) bool {
		for seed, id := range s.otherIDs {
			// A number may be of another kind in the other list.
			if other.otherIDs[seed] != "" && id != s.Name && strings.ContainsFunc(id, unicode.IsLetter) {
				return true
			}
		}
		return false
	})
	return byID.Or(byOtherID).Or(r.Named(cmp.Or(other.Name, other.ID)))
}

// WordsIn counts the words of the student's name that text has, spaces aside.
func (s Student) WordsIn(text string) (found int) {
	for word := range strings.FieldsSeq(s.Name) {
		if folded := sheet.Fold(word); len(folded) > 1 && strings.Contains(sheet.Fold(text), folded) {
			found++
		}
	}
	return found
}
