package gradebook

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/markup"
)

// A Sitting is one marker at work. It takes no lock, since it only appends to a file
// of its own. It is not for use from several goroutines.
type Sitting struct {
	Marker      string
	Part, Parts int // it shows the answers of part Part, from 1, of Parts

	book   *Book
	graded time.Time // when the results that it holds were written
	cards  []*card
	byHash map[string]*card
	steps  []step
}

// A step is what one undo takes back.
type step struct {
	decisions []string
	at        Place
}

// Sit opens a folder that has been graded, and records what was typed into its spreadsheets.
func Sit(dir, marker string, part, parts int) (*Sitting, error) {
	s := &Sitting{Marker: marker, Part: part, Parts: parts, book: &Book{dir: dir}}
	s.graded = s.book.gradedAt()
	if err := s.book.loadGraded(marker); err != nil {
		return nil, err
	}
	typed, err := s.book.readMarks(s.book.assignment.Exercises)
	if err == nil {
		_, err = s.book.absorb(typed, false)
	}
	s.merge()
	return s, err
}

func (b *Book) gradedAt() time.Time { return modified(b.path(stateDir, stateFile)) }

// modified returns when a file was last written, or zero.
func modified(path string) (at time.Time) {
	if info, err := os.Stat(path); err == nil {
		at = info.ModTime()
	}
	return at
}

func (s *Sitting) merge() {
	s.cards = s.book.cards()
	s.byHash = cardsByHash(s.cards)
}

// Refresh takes in other markers' decisions, and the results of a grade that has finished meanwhile.
func (s *Sitting) Refresh() error {
	added, err := s.book.log.Refresh()
	s.countIn(added)
	if at := s.book.gradedAt(); !at.Equal(s.graded) {
		fresh := &Book{dir: s.book.dir, log: s.book.log, formulas: s.book.formulas}
		// While grade is still running, the results in memory serve.
		if fresh.checkGraded() == nil && errors.Join(fresh.loadAssignment(), fresh.loadStudents()) == nil {
			s.book, s.graded = fresh, at
			s.merge()
		}
	}
	return err
}

// countIn brings the cards up to date with new decisions. A mark concerns only its student's group.
func (s *Sitting) countIn(decisions []*decision.Decision) {
	rubrics := s.book.rubrics()
	for _, d := range decisions {
		c := s.byHash[studentHash(d.Student)]
		if c == nil || d.Exercise == whichNotebook.ID {
			s.merge()
			return
		}
		for _, c := range append([]*card{c}, c.followers...) {
			s.book.fill(c, rubrics)
		}
	}
}

// Title returns the homework's.
func (s *Sitting) Title() string { return s.book.assignment.Title }

// Page returns what renders the writing of the homework and of the students.
func (s *Sitting) Page() Page {
	return Page{Renderer: s.book.renderer(markup.Picture.DataURL), Title: s.Title(), pictured: s.book.assignment.Pictured}
}

// Mark gives a mark to the answers with the keys of a [Task], which was shown at a place. When it returns nil, the mark is on the disk.
func (s *Sitting) Mark(at Place, keys []string, m decision.Mark) error {
	var decisions []*decision.Decision
	for _, text := range keys {
		k, _ := parseKey(text)
		c, en := s.byHash[k.student], (*entry)(nil)
		if c != nil {
			if i := slices.IndexFunc(c.all(), func(en *entry) bool { return exerciseHash(en.ID) == k.exercise }); i >= 0 {
				en = c.all()[i]
			}
		}
		if en == nil {
			return errors.New("this answer is no longer in the gradebook; reload the page")
		}
		if err := s.check(c, en, m); err != nil {
			return err
		}
		d := &decision.Decision{Student: c.Student, Exercise: en.ID, Basis: k.Basis, Mark: m, Withdraws: !m.HasPoints() && k.mark != ""}
		d.Replaces = s.book.replacedBy(d, k)
		decisions = append(decisions, d)
	}
	return s.add(at, decisions...)
}

func (s *Sitting) check(c *card, en *entry, m decision.Mark) error {
	switch {
	case len(m.Items) > 0 && len(itemsOf(m, s.book.rubric(en.ID))) != len(m.Items):
		return errors.New("one of these items is no longer in the rubric; reload the page")
	case m.Points == nil:
	case en == c.Choice:
		if c.option(*m.Points) == nil {
			return errors.New("choose one of the notebooks")
		}
	case en == c.Whole:
		if rest, most := c.Total-en.Earned, s.book.assignment.max(); rest+*m.Points < -rounding || rest+*m.Points > most+rounding {
			return fmt.Errorf("these points are added to the total, so they must be from %s to %s", Number(-rest), Number(most-rest))
		}
	case *m.Points < 0 || *m.Points > en.Points:
		return fmt.Errorf("the points must be from 0 to %s", Number(en.Points))
	}
	return nil
}

func (s *Sitting) add(at Place, decisions ...*decision.Decision) error {
	if len(decisions) == 0 {
		return errors.New("there is nothing to mark here")
	}
	if err := s.book.log.Add(s.Marker, decisions...); err != nil {
		return err
	}
	s.steps = append(s.steps, step{decision.IDs(decisions), at})
	s.countIn(decisions)
	return nil
}

// SetItem changes an item of an exercise's rubric, and so every mark that uses it. An item without an ID is added.
func (s *Sitting) SetItem(at Place, exercise string, item Item) error {
	item.Text = strings.Join(strings.Fields(item.Text), " ")
	for _, e := range s.book.assignment.Exercises {
		switch {
		case e.ID != exercise:
			continue
		case item.Text == "":
			return errors.New("the item needs a text, which the student will read")
		case math.Abs(item.Points) > e.Points:
			return fmt.Errorf("the item's points must be from −%s to %[1]s", Number(e.Points))
		case item.ID == "":
			item.ID = decision.NewID()
		}
		return s.add(at, &decision.Decision{Exercise: exercise, Item: item.ID, Replaces: item.Replaces, Mark: decision.Mark{Points: &item.Points, Comment: item.Text}})
	}
	return errors.New("this exercise is no longer in the gradebook; reload the page")
}

// CanUndo reports whether this sitting has a step to take back.
func (s *Sitting) CanUndo() bool { return len(s.steps) > 0 }

// Undo takes back this sitting's last step, and returns where that was made.
func (s *Sitting) Undo() (Place, error) {
	if !s.CanUndo() {
		return Place{}, errors.New("there is nothing to undo in this sitting")
	}
	last := s.steps[len(s.steps)-1]
	if err := s.book.log.Add(s.Marker, &decision.Decision{Undoes: last.decisions}); err != nil {
		return Place{}, err
	}
	s.steps = s.steps[:len(s.steps)-1]
	s.merge()
	return last.at, nil
}
