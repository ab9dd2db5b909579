package submission

import (
	"fmt"
	"slices"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// findTeams takes a file under a student's own name for their group's, if this is group work.
// If the instructor has not said, and a member's mark depends on it, it asks.
func (e Expected) findTeams(piles []*pile) error {
	hasFile, groupHasFile := map[string]bool{}, map[string]bool{}
	for _, p := range piles {
		if p.files != nil && p.doubt == "" {
			hasFile[p.student.ID], groupHasFile[sheet.Fold(p.group)] = true, true
		}
	}
	for _, p := range piles {
		if p.files == nil || p.group != "" || len(p.student.Groups) != 1 {
			continue
		}
		group := p.student.Groups[0]
		members := e.Roster.InGroup(group)
		without := members.Where(func(s roster.Student) bool { return !hasFile[s.ID] })
		switch {
		case e.GroupWork && len(members) > 1:
			p.group = group
		case without != nil && !groupHasFile[sheet.Fold(group)]:
			return fmt.Errorf("%s handed in a file, and %s, who is also in the group %s, did not. If a group hands in once, name the roster's column of groups, "+
				"as in --group-column group. If each student works alone, add --group-column none", p.student.ID, without[0].ID, group)
		}
	}
	return nil
}

// share gives a group's work to each member who has handed in nothing. own holds each student's row, by id.
func (e Expected) share(piles []*pile, own map[string]*Submission) {
	byGroup := map[string][]*Submission{}
	for _, p := range piles {
		if p.group != "" {
			byGroup[sheet.Fold(p.group)] = append(byGroup[sheet.Fold(p.group)], own[p.student.ID])
		}
	}
	for _, p := range piles {
		if p.group == "" {
			continue
		}
		work := slices.MinFunc(byGroup[sheet.Fold(p.group)], bestFirst)
		for _, member := range e.Roster.InGroup(p.group) {
			if s := own[member.ID]; s.Status == Missing {
				s.take(work, p.group, byGroup[sheet.Fold(p.group)])
			}
		}
	}
}

// take gives a member the work that is the best of all that their group handed in.
func (s *Submission) take(work *Submission, group string, all []*Submission) {
	student, name := s.Student, s.Name
	*s = *work
	s.Student, s.Name, s.Partner, s.Seed, s.OwnLabel = student, name, work.Student, work.OwnSeed(), false
	s.Notes, s.Private, s.Review = []string{"handed in for the group " + group}, nil, nil
	if s.Notebook == nil {
		s.Notes = slices.Clone(work.Notes)
	} else if slices.ContainsFunc(all, func(other *Submission) bool {
		return other.Notebook != nil && Digest(other.Notebook) != Digest(work.Notebook)
	}) {
		s.Review = []string{fmt.Sprintf("has the mark of %s, though members of %s handed in different notebooks", work.Student, group)}
	}
}

// flagStrays asks for a look at files that may be the work of someone who seems
// to have handed in nothing, and at those students.
func flagStrays(piles []*pile, own map[string]*Submission) {
	var missing []*Submission
	for _, s := range own {
		if s.Status == Missing {
			missing = append(missing, s)
		}
	}
	var strays []string
	for _, p := range piles {
		suspect := p.stranger != "" && (missing != nil || p.guessed != "")
		if suspect {
			s := own[p.student.ID]
			s.Review = append(s.Review, fmt.Sprintf("handed in as %q; if that is a group, add a group column to the roster, so that every member gets the mark", p.stranger))
		}
		if suspect || p.doubt != "" && (p.files[0].label != nil || isNotebookName(p.files[0].File) || isZipName(p.files[0].File)) {
			strays = append(strays, p.files[0].File)
		}
	}
	for _, s := range missing {
		if strays != nil {
			s.Review = append(s.Review, "nothing was found, but the work may be in "+phrase.List(strays))
		}
	}
}
