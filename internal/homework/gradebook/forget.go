package gradebook

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
)

// Forget erases a student from the record, and Write then erases them from the views.
// It is the only thing that removes anything.
func (b *Book) Forget(id string) error {
	s := b.students[roster.Key(id)]
	if s == nil && b.decisionsByStudent()[roster.Key(id)] != nil { // a marker's file has brought their marks back
		s = &student{ID: id}
	}
	if s == nil {
		return fmt.Errorf("--forget: %s has no student %q; give the id as in %s", b.dir, id, GradesFile)
	}
	// Edits of grades.csv are put aside now, so that the student is erased from those too.
	if err := b.absorbGrades(cardsByHash(b.cards())); err != nil {
		return err
	}
	if err := errors.Join(b.keepEdits(nil), b.leaveMarksToGroup(s)); err != nil {
		return err
	}
	// A former name, such as that of a file that was renamed, has a record too. It may since have become another student's.
	b.forgotten = slices.DeleteFunc(s.keys(), func(key string) bool {
		other := b.students[key]
		return other != nil && other != s && !other.Unlisted
	})
	errs := []error{b.log.Erase(b.forgotten...), b.eraseFromEditedGrades(without(s.ID))}
	for _, name := range append([]string{s.ID}, s.Former...) {
		errs = append(errs, grade.RemoveSaved(b.ResultsDir(), name))
	}
	var files []string
	for _, key := range b.forgotten {
		if gone := b.students[key]; gone != nil {
			files = append(files, gone.file)
			delete(b.students, key)
		}
	}
	errs = append(errs, b.eraseFromOthers(s), b.saveStudents())
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for _, file := range files { // last, so that a run that was killed can be repeated
		errs = append(errs, os.Remove(file))
	}
	b.notices = append(b.notices, "One student was erased. Remove them from the roster and the downloads too, or a later grade brings them back.")
	return errors.Join(errs...)
}

// leaveMarksToGroup gives the other members their own copies of the marks that they share with s.
func (b *Book) leaveMarksToGroup(s *student) error {
	var copies []*decision.Decision
	for _, c := range b.cards() {
		if c.leader == nil || c.leader.record != s {
			continue
		}
		for _, en := range c.Entries {
			for _, d := range en.standing {
				if en.shared {
					copies = append(copies, &decision.Decision{Student: c.Student, Exercise: d.Exercise, Basis: d.Basis, Mark: d.Mark})
				}
			}
		}
	}
	return b.log.Add("the group's marker", copies...)
}

// without returns a function that takes an id out of a note.
func without(id string) func(note string) string {
	names := regexp.MustCompile(`(?i)(^|[^\pL\d])` + regexp.QuoteMeta(id) + `($|[^\pL\d])`)
	return func(note string) string { return names.ReplaceAllString(note, "${1}(erased)${2}") }
}

// eraseFromOthers removes the notes that name s, and the notebooks that nobody else has.
func (b *Book) eraseFromOthers(s *student) error {
	anonymous, wanted := without(s.ID), map[string]bool{}
	for _, other := range b.students {
		for _, h := range slices.DeleteFunc(append(slices.Clip(other.HandIns), other.Absent), func(h *handIn) bool { return h == nil }) {
			if h.Row.Partner == s.ID {
				h.Row.Partner, h.Row.File = "", anonymous(h.Row.File)
			}
			for _, notes := range [][]string{h.Row.Private, h.Row.Review} {
				for i := range notes {
					notes[i] = anonymous(notes[i])
				}
			}
			for _, file := range h.Files {
				wanted[file] = true
			}
		}
	}
	return sweep(b.path(stateDir, notebooksDir), wanted)
}

func (b *Book) eraseFromEditedGrades(anonymous func(string) string) error {
	for _, file := range b.editedCopies() {
		edited, err := b.reader.Read(file, leadingColumns...)
		if err != nil {
			return err
		}
		var table [][]string
		for _, row := range edited.All {
			name, _, _ := strings.Cut(row.Cell(edited.Column("student")), " (") // a further file's row is numbered
			if slices.Contains(b.forgotten, roster.Key(name)) {
				continue
			}
			for i := edited.Column("note"); i >= 0 && i < len(row.Cells); i++ {
				row.Cells[i] = anonymous(row.Cells[i])
			}
			table = append(table, row.Cells)
		}
		if err := b.writeView(filepath.Base(file), forExcel(table)); err != nil {
			return err
		}
	}
	return nil
}

// sweep removes all but the wanted names from one of the book's own hidden folders.
func sweep(dir string, wanted map[string]bool) (err error) {
	files, _ := os.ReadDir(dir) // none, if it was never made
	for _, f := range files {
		if !wanted[f.Name()] {
			err = errors.Join(err, os.Remove(filepath.Join(dir, f.Name())))
		}
	}
	return err
}
