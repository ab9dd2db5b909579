package submission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/roster"
)

// A handIn is one file, read, and its owner.
type handIn struct {
	*Submission
	place
	owner
}

// readAll reads each notebook. Another file is read only if its owner has none, since it may be one under a wrong name.
func (e Expected) readAll(ctx context.Context, files []file, places []place) (all []*handIn, err error) {
	served := map[string]bool{} // the origins and the students that have a notebook
	hasIndex := slices.ContainsFunc(places, func(p place) bool { return p.label != nil && p.label.System == lms.Brightspace })
	for _, notebooks := range []bool{true, false} {
		for i, f := range files {
			p := places[i]
			if f.isDir || isNotebookName(f.path) != notebooks || hasIndex && p.origin == "index.html" {
				continue
			}
			if !notebooks && (served[p.origin] || served["\n"+e.identify(p, nil).key()]) {
				continue
			}
			s, err := e.inspect(f, p)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			h := &handIn{s, p, e.identify(p, s.Notebook)}
			if all = append(all, h); notebooks {
				served[p.origin], served["\n"+h.key()] = true, true
			}
		}
	}
	doubtRivals(all)
	return all, nil
}

func (o owner) key() string { return roster.Key(o.student.ID) + "\n" + o.doubt }

// doubtRivals takes back a guess at a student who seems to have handed in other
// work too: a copied notebook has its author's seed.
func doubtRivals(all []*handIn) {
	byOwner := map[string][]*handIn{}
	for _, h := range all {
		byOwner[h.key()] = append(byOwner[h.key()], h)
	}
	for _, claims := range byOwner {
		for _, h := range claims {
			rival := slices.IndexFunc(claims, func(other *handIn) bool { return other.origin != h.origin })
			if h.guessed != "" && rival >= 0 {
				h.owner = owner{student: roster.Student{ID: h.word()}, doubt: fmt.Sprintf(
					"%s points to %s, and so does %s; rename each file to the id of its student", h.guessed, h.student.ID, claims[rival].File)}
			}
		}
	}
}

// A pile is the files of one student, the one to grade first.
type pile struct {
	owner
	files []*handIn
}

// sort puts the files into piles by student. Everyone who is expected has one.
func sort(all []*handIn, expected roster.Roster) (piles []*pile) {
	byOwner := map[string]*pile{}
	pileOf := func(o owner) *pile {
		if byOwner[o.key()] == nil {
			byOwner[o.key()] = &pile{owner: o}
			piles = append(piles, byOwner[o.key()])
		}
		return byOwner[o.key()]
	}
	for _, h := range all {
		p := pileOf(h.owner)
		p.files = append(p.files, h)
	}
	for _, p := range piles {
		slices.SortStableFunc(p.files, func(a, b *handIn) int { return bestFirst(a.Submission, b.Submission) })
		p.owner = p.files[0].owner
	}
	for _, student := range expected {
		pileOf(owner{student: student})
	}
	slices.SortStableFunc(piles, func(a, b *pile) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.student.ID), strings.ToLower(b.student.ID)), cmp.Compare(a.doubt, b.doubt))
	})
	return piles
}

// AlsoHandedIn starts the note that names a further notebook.
const AlsoHandedIn = "also handed in "

// rows returns the student's own row, then one for each further notebook.
func (e Expected) rows(p *pile) (rows []*Submission) {
	for i, h := range p.files {
		if i == 0 || isNotebookName(h.File) {
			rows = append(rows, h.Submission)
		}
	}
	if rows == nil {
		rows = append(rows, new(Submission).reject(Missing, "nothing was handed in"))
	}
	own := rows[0]
	for i, s := range rows {
		s.Student, s.Name, s.Extra = p.student.ID, p.student.Name, i > 0
		if s.Extra && s.Notebook != nil {
			s.Status, s.Seed = Duplicate, roster.Seed(p.student.ID)
			e.acceptSeed(s, p.owner)
			s.Notes, own.Notes = append(s.Notes, AlsoHandedIn+own.File), append(own.Notes, AlsoHandedIn+s.File)
		}
	}
	if p.doubt != "" {
		own.Status, own.Private = Unmatched, []string{p.doubt}
		return rows
	}
	if p.guessed != "" {
		own.note("the student was found by %s", p.guessed)
	}
	if p.group != "" {
		own.note("handed in for the group %s", p.group)
	}
	for _, h := range p.files {
		if l := h.label; l != nil {
			h.OwnLabel = l.System.NumbersStudents || l.Anonymous || p.group == "" && p.guessed == ""
		}
	}
	e.acceptSeed(own, p.owner)
	return rows
}

// acceptSeed lets a notebook keep its seed if that is its owner's too: it comes from
// another of their ids, or from a member of the group. Of an anonymous student, nothing else is known.
func (e Expected) acceptSeed(s *Submission, o owner) {
	if s.Notebook == nil {
		return
	}
	seed, ok := assign.Seed(s.Notebook)
	shared, _ := assign.Seed(e.Release)
	if !ok || seed == shared || seed == roster.Seed(o.student.ID) {
		return
	}
	typed, _ := assign.TypedID(s.Notebook)
	switch authors, _ := e.insideOf(s.Notebook); {
	case o.student.OtherID(seed) != "" && slices.Contains(authors.IDs(), o.student.ID), slices.Equal(authors.IDs(), []string{o.student.ID}):
		s.note("graded with the numbers of %q, another id of this student", cmp.Or(o.student.OtherID(seed), typed))
	case o.group != "" && authors.InGroup(o.group) != nil:
	case o.student.Anonymous && authors == nil:
		s.note("graded with the seed in the notebook, as the roster is anonymous")
	default:
		return
	}
	s.Seed = seed
}

// flagSharedSeeds finds a copied notebook among anonymous students, who keep any seed.
func flagSharedSeeds(piles []*pile, own map[string]*Submission) {
	bySeed := map[int][]*pile{}
	for _, p := range piles {
		if s := own[p.student.ID]; p.student.Anonymous && s.Seed != 0 {
			bySeed[s.Seed] = append(bySeed[s.Seed], p)
		}
	}
	for _, same := range bySeed {
		for _, p := range same {
			if other := slices.IndexFunc(same, func(q *pile) bool { return q != p && (p.group == "" || q.group != p.group) }); other >= 0 {
				own[p.student.ID].Review = append(own[p.student.ID].Review, "it has the same seed as "+same[other].student.ID)
			}
		}
	}
}
