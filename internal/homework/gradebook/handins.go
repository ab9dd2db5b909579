package gradebook

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// A download is what one run was given.
type download struct {
	class   roster.Roster         // may be nil
	works   map[*student][]string // of each student who has a row in it
	owners  map[string]*student   // of each work in it
	gainers map[string]*student   // of each work that its owner did not have before
	// again has the sources that this download repeats: its own path, and those with which it shares a notebook.
	again map[string]bool
}

// Add records the rows, which were found in source, and returns every notebook of the
// record that is to be graded. So late work can be given on its own. class may be nil.
func (b *Book) Add(rows []*grade.Row, source string, class roster.Roster) ([]*grade.Row, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	b.followIDs(class)
	d := download{class, map[*student][]string{}, map[string]*student{}, map[string]*student{}, map[string]bool{source: true}}
	var s *student
	for _, row := range rows {
		if !row.Extra || s == nil { // further files follow their student's own
			s = b.student(row.Student)
			s.ID, s.Unlisted, d.works[s] = row.Student, false, []string{}
		}
		h, err := b.newHandIn(row, source)
		if err != nil {
			return nil, err
		}
		d.receive(s, h)
	}
	b.compare(d)
	if rows, err = b.toGrade(); err != nil {
		return nil, err
	}
	b.state.Graded = false
	if err := b.saveState(); err != nil {
		return nil, err
	}
	return rows, b.saveStudents()
}

func (d download) receive(s *student, h *handIn) {
	if h.Row.Status == submission.Missing {
		// A doubt that another download raised, such as a file without an owner, is not settled by this one.
		if s.Absent == nil || s.Absent.Source == h.Source || s.Absent.Row.Review == nil {
			s.Absent = h
		}
		return
	}
	i := slices.IndexFunc(s.HandIns, h.isSame)
	if i < 0 {
		s.HandIns = append(s.HandIns, h)
	} else {
		old := s.HandIns[i]
		d.again[old.Source] = d.again[old.Source] || h.hasWork()
		h.At, h.Work, h.Migrated = old.At, old.Work, old.Migrated
		h.Files = append(slices.DeleteFunc(old.Files, func(file string) bool { return slices.Contains(h.Files, file) }), h.Files...)
		if h.Row.Extra && slices.Contains(d.works[s], h.Work) { // one notebook, twice in this download
			old.Files = h.Files
			return
		}
		s.HandIns[i] = h
	}
	if d.works[s] = append(d.works[s], h.Work); h.hasWork() && h.Row.Partner == "" {
		if d.owners[h.Work] = s; i < 0 {
			d.gainers[h.Work] = s
		}
	}
}

// isSame reports whether an earlier hand-in has the same work as this new one.
func (h *handIn) isSame(old *handIn) bool {
	switch {
	case old.Files == nil && old.Row.Graded(): // only its results were kept
		return h.Row.Notebook != nil && (old.Digest == "" || old.Digest == submission.Digest(h.Row.Notebook))
	case old.Files == nil && old.Row.Status == submission.Duplicate: // an earlier release kept only its name
		return old.Row.File == h.Row.File
	case h.Files != nil && slices.Contains(old.Files, h.Files[0]):
		return true
	}
	return old.Work == h.Work
}

// compare deals with the students and the files that earlier downloads had, and this one has not.
func (b *Book) compare(d download) {
	var kept []string
	for _, s := range b.inOrder() {
		works, expected := d.works[s]
		for _, h := range s.live() {
			if !slices.Contains(works, h.Work) {
				b.reassign(s, h, d)
			}
		}
		hasWork := slices.ContainsFunc(s.live(), (*handIn).hasWork)
		if hasWork && len(works) == 0 {
			kept = append(kept, s.ID)
		}
		if !hasWork && !expected {
			s.Unlisted = s.Unlisted || !d.leavesOpen(s)
		}
	}
	if kept != nil {
		b.notices = append(b.notices, "Not in these submissions, and kept from an earlier run: "+phrase.List(kept)+".")
	}
}

// leavesOpen reports whether a student without a notebook, whom this download does not expect, may still be expected by another.
func (d download) leavesOpen(s *student) bool {
	files := s.live()
	if len(files) == 0 && s.Absent != nil && d.class == nil {
		files = append(files, s.Absent)
	}
	return slices.ContainsFunc(files, func(h *handIn) bool { return !d.again[h.Source] })
}

// reassign deals with a notebook of s that this download gives to someone else: a file was renamed, or the roster corrected.
func (b *Book) reassign(s *student, h *handIn, d download) {
	_, expected := d.works[s]
	gainer := d.gainers[h.Work]
	switch {
	case h.Row.Partner != "" && expected && d.owners[h.Work] != nil:
		h.Retired = "no longer shared with " + h.Row.Partner
	case gainer == nil || h.Row.Partner != "":
	case !expected && (d.again[h.Source] || d.class != nil || h.Row.Status == submission.Unmatched):
		h.Retired, gainer.Former = "now filed under "+gainer.ID, slices.Concat(gainer.Former, []string{s.ID}, s.Former)
		gainer.HandIns[slices.IndexFunc(gainer.HandIns, func(own *handIn) bool { return own.Work == h.Work })].Migrated = h.Migrated
		b.notices = append(b.notices, fmt.Sprintf("The notebook of %s is now that of %s, and its marks follow.", s.ID, gainer.ID))
	case expected && d.again[h.Source]:
		h.Row.Review = append(h.Row.Review, "the same notebook has since been handed in as the work of "+gainer.ID)
	}
}

// followIDs gives the roster's id to a student who had another of their ids before, such as their e-mail address.
func (b *Book) followIDs(class roster.Roster) {
	onRoster, moved := map[string]bool{}, map[string]string{}
	for _, s := range class {
		onRoster[roster.Key(s.ID)] = true
	}
	var moves []string
	for _, s := range b.inOrder() {
		if onRoster[roster.Key(s.ID)] || slices.ContainsFunc(s.HandIns, func(h *handIn) bool { return h.Row.Status == submission.Unmatched }) {
			continue
		}
		if found := class.Seeded(roster.Seed(s.ID)); len(found) == 1 && b.students[roster.Key(found[0].ID)] == nil {
			delete(b.students, roster.Key(s.ID))
			moved[s.ID], moves = found[0].ID, append(moves, fmt.Sprintf("%s is now %s", s.ID, found[0].ID))
			s.ID, s.Former = found[0].ID, append(s.Former, s.ID)
			b.students[roster.Key(s.ID)] = s
		}
	}
	for _, s := range b.students {
		for _, h := range s.HandIns {
			if id := moved[h.Row.Partner]; id != "" {
				h.Row.Partner = id
			}
		}
	}
	if moves != nil {
		b.notices = append(b.notices, "The roster has other ids than the earlier run, and the marks follow: "+phrase.List(moves)+".")
	}
}

// toGrade returns the rows that have a notebook. A student's other notebooks are among them, so that a person can choose one with no regrading.
func (b *Book) toGrade() (rows []*grade.Row, err error) {
	handouts := b.earlierHandouts()
	for _, s := range b.inOrder() {
		for _, h := range s.live() {
			h.Row.Student, h.Row.Handouts, h.bases = s.ID, handouts, nil
			if h.Row.Notebook == nil && h.Files != nil && h.Row.Graded() {
				if err := b.loadNotebook(h); err != nil {
					return nil, err
				}
			}
			if h.Row.Notebook == nil {
				continue
			}
			if rows = append(rows, h.Row); h.Row.Outcomes == nil {
				h.Row.Outcomes = map[string]grade.Outcome{} // so that it is known to be graded when it is stored without its notebook
			}
		}
	}
	return rows, nil
}
