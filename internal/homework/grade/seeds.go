package grade

import (
	"errors"
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// Rows gives each submission the seed that it is to be graded with: the student's
// own if the class was handed its own numbers, else the homework's. No student can
// choose a seed. A notebook that has another is graded on both, for a person to decide.
func (h *Homework) Rows(all []*submission.Submission, haveRoster, sameNumbers bool) ([]*Row, error) {
	shared, seeded := assign.Seed(h.Source)
	own := seeded && !sameNumbers && (haveRoster || slices.ContainsFunc(all, hasOwnNumbers))
	ownerOf := map[int]string{}
	for _, s := range all {
		ownerOf[roster.Seed(s.Student)] = s.Student
	}
	var rows []*Row
	for _, s := range all {
		row := &Row{Submission: s, Seed: shared}
		rows = append(rows, row)
		if own {
			row.Seed = s.OwnSeed()
		}
		if s.Notebook == nil {
			continue
		}
		if own && s.Status == submission.Unmatched {
			s.Notes, row.Ungraded, s.Notebook = append(s.Notes, "not graded, as the student's numbers are unknown"), s.Notebook, nil
		} else if seeded {
			row.compareSeed(ownerOf)
		}
	}
	if err := checkSeeds(rows, shared, haveRoster); err != nil && !sameNumbers {
		return nil, err
	}
	return rows, nil
}

// hasOwnNumbers reports whether a notebook asks for an id, or has the seed of the student who handed it in.
func hasOwnNumbers(s *submission.Submission) bool {
	if s.Notebook == nil {
		return false
	}
	_, oneCopy := assign.TypedID(s.Notebook)
	seed, _ := assign.Seed(s.Notebook)
	return oneCopy || seed == s.OwnSeed()
}

// compareSeed flags a notebook that was worked on other numbers than it is graded
// with: it is a copy, or right answers are about to fail.
func (r *Row) compareSeed(ownerOf map[int]string) {
	claimed, ok := assign.Seed(r.Notebook)
	typed, oneCopy := assign.TypedID(r.Notebook)
	if oneCopy && typed == "" {
		r.Notes = append(r.Notes, "no student id is typed into the notebook")
	}
	if !ok || claimed == r.Seed {
		return
	}
	// The typed id may be another student's, whom a feedback page must not name.
	note, reason := fmt.Sprintf("graded with seed %d, though the notebook has %d", r.Seed, claimed), "the notebook has another seed than the student's"
	if oneCopy {
		note, reason = "graded with the student's own numbers, though another id is typed into the notebook", fmt.Sprintf("the id typed into the notebook is %.60q", typed)
	}
	r.Notes, r.Review, r.OtherSeed = append(r.Notes, note), append(r.Review, reason), &claimed
	if other := ownerOf[claimed]; other != "" && other != r.Student {
		r.Private = append(r.Private, "it has the seed of "+other)
	}
}

// checkSeeds asks for the right flag if not one notebook of a class has the seed that it would be graded with.
func checkSeeds(rows []*Row, shared int, haveRoster bool) error {
	const few = 2 // so many late notebooks may all have a mistake in their ids
	var others, withShared, withID int
	for _, row := range rows {
		if row.Notebook == nil {
			continue
		}
		claimed, ok := assign.Seed(row.Notebook)
		if !ok {
			continue
		}
		if row.OtherSeed == nil {
			return nil
		}
		if others++; claimed == shared {
			withShared++
		}
		if _, oneCopy := assign.TypedID(row.Notebook); oneCopy {
			withID++
		}
	}
	switch {
	case others <= few:
		return nil
	case withID > 0:
		return errors.New("the students have typed other ids than those of the roster or the file names; give --roster, and name its column of those ids with --id-column")
	case withShared == others:
		return errors.New("the notebooks have the homework's own seed, so it seems to have been handed out without a roster; if so, add --same-numbers")
	case haveRoster:
		return errors.New("the notebooks have seeds that the roster's ids do not give; use the roster that assign was given")
	}
	return errors.New("the notebooks have seeds of their own, which the file names do not give; add --roster with the file that assign was given (or --same-numbers, if it had none)")
}
