package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

func (l *layout) id(row sheet.Row, column int) string {
	return plainSpaces(strings.TrimPrefix(row.Cell(column), l.system.IDPrefix))
}

// fullName joins the parts of a name. The last of l.name is for a row that has no parts.
func (l *layout) fullName(row sheet.Row) string {
	parts := phrase.Each(l.name, row.Cell)
	last := len(parts) - 1
	return plainSpaces(cmp.Or(strings.TrimSpace(strings.Join(parts[:last], " ")), parts[last]))
}

func (l *layout) student(row sheet.Row) (Student, error) {
	if len(l.table.Header) <= 1 && len(row.Cells) > 1 {
		return Student{}, errors.New(`this row has several columns, and no header that is known. Name the header's columns, as in --id-column Matrikelnummer --name-column Vorname,Nachname; ` +
			`or start the file with one such as "student,name"; or put quotes round a name with a comma`)
	}
	s := Student{Name: l.fullName(row), Row: row}
	for _, column := range l.ids {
		s.ID = cmp.Or(s.ID, l.id(row, column))
	}
	if l.ids[0] < 0 {
		s.ID = s.Name
	}
	if l.system == lms.Moodle {
		s.Hidden, s.Participant = lms.Participant(row.Cell(l.participant))
		if s.ID == plainSpaces(row.Cell(l.participant)) {
			s.Anonymous = s.Name == ""
			s.ID = cmp.Or(s.Name, strings.ReplaceAll(s.ID, "/", "")) // German has Teilnehmer/in7
		}
	} else {
		s.Participant = strings.TrimLeftFunc(row.Cell(l.table.Column("identifier", "participant")), func(c rune) bool { return !unicode.IsDigit(c) })
	}
	for group := range strings.SplitSeq(row.Cell(l.group), ",") {
		if folded := sheet.Fold(group); folded != "" && folded != "defaultgroup" { // Moodle's name for having none
			s.Groups = append(s.Groups, plainSpaces(group))
		}
	}
	l.addAliases(&s)
	if s.Name == s.ID {
		s.Name = ""
	}
	return s, checkID(s.ID)
}

// Known returns a student who is on no roster. The first id is the main one.
func Known(ids ...string) Student {
	s := Student{ID: ids[0]}
	s.know(ids)
	return s
}

func (s *Student) know(ids []string) {
	s.otherIDs, s.aliases = map[int]string{}, slices.Concat(nameForms(s.Name), nameForms(s.ID))
	for _, id := range ids {
		if sheet.Fold(id) != "" {
			s.otherIDs[Seed(id)], s.aliases = id, append(s.aliases, sheet.Fold(id))
		}
	}
	s.aliases = slices.DeleteFunc(s.aliases, func(alias string) bool { return alias == "" })
}

func (l *layout) addAliases(s *Student) {
	ids := []string{s.ID, s.Name}
	for _, column := range l.others {
		local, _, _ := strings.Cut(l.id(s.Row, column), "@")
		ids = append(ids, s.Row.Cell(column), l.id(s.Row, column), local)
	}
	s.know(ids)
	s.numbers = []string{Key(s.ID), Key(s.Participant)}
	for _, header := range numberHeaders {
		s.numbers = append(s.numbers, Key(s.Row.Cell(l.table.Column(header))))
	}
}

func plainSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }

// nameForms returns a name with each of its words first, which covers both
// "Ada King Lovelace" and Canvas's "kinglovelaceada", with accented letters
// plain and with them left out.
func nameForms(name string) []string {
	words := strings.Fields(strings.ReplaceAll(name, ",", " "))
	var forms []string
	for i := range words {
		turned := strings.Join(slices.Concat(words[i:], words[:i]), "")
		ascii := strings.Map(func(c rune) rune {
			if c > unicode.MaxASCII {
				return -1
			}
			return c
		}, turned)
		forms = append(forms, sheet.Fold(turned), sheet.Fold(ascii))
	}
	return forms
}

var roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$|^\d+[.,]0+$|^\d{1,3}([,. ']\d{3})+$`)

func checkID(id string) error {
	const longest = 120
	switch {
	case sheet.Fold(id) == "":
		return errors.New("this student has no id; fill it in, remove the row, or name another column with --id-column")
	case roundedNumber.MatchString(id):
		return fmt.Errorf("a spreadsheet has reformatted the id %q as a number; format the column as text and export it again", id)
	case strings.ContainsAny(id, `/\`) || strings.ContainsFunc(id, unicode.IsControl) || id[0] == '.' || len(id) > longest:
		return fmt.Errorf("the id %q cannot name a folder; keep it short, without slashes, control characters or a dot at the start, or name another column with --id-column", id)
	}
	return nil
}
