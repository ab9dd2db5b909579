// Package submission finds out who handed in what, in a folder or a zip. It only reads.
package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A Status says what became of a submission. It is a column of the gradebook.
type Status string

// The statuses. The first two count. A Duplicate is graded too, in case a person chooses it.
const (
	Graded    Status = "graded"
	Renamed   Status = "renamed"
	Missing   Status = "missing"
	Empty     Status = "empty"
	Corrupt   Status = "corrupt"
	Wrong     Status = "wrong notebook"
	TooLarge  Status = "too large"
	Duplicate Status = "duplicate"
	Unmatched Status = "not on roster"
)

// A Submission is one row of the gradebook.
type Submission struct {
	Student  string // unique in the batch
	Name     string // from the roster
	File     string
	Status   Status
	Notes    []string
	Notebook *nb.Notebook `json:"-"` // nil if it cannot be graded
	// Extra marks a further file of a student who has another row.
	Extra bool
	// Private holds the notes that name other students, which feedback pages leave out.
	Private []string
	// Review holds the reasons for a person to look. Feedback pages leave them out too.
	Review []string
	// Seed is the seed of whoever handed it in, if that is not the one that Student gives.
	Seed int
	// Partner is the member of the student's group whose row has this same notebook, or "".
	Partner string
	// OwnLabel is set if a course system named File, with a number that is this student's and not a group's.
	OwnLabel bool

	answered int
	modified time.Time
}

// OwnSeed returns the seed of whoever handed it in.
func (s *Submission) OwnSeed() int { return cmp.Or(s.Seed, roster.Seed(s.Student)) }

func (s *Submission) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *Submission) reject(status Status, why string) *Submission {
	s.Status, s.Notebook, s.Notes = status, nil, append(s.Notes, why)
	return s
}

// Expected is what students were given.
type Expected struct {
	Release   *nb.Notebook
	FileName  string
	Roster    roster.Roster // may be nil
	GroupWork bool          // the instructor has said that each of the roster's groups hands in once
	Ignore    []string      // the instructor's own files, should they lie among the submissions
}

// Collect returns a row for each student and for each further notebook, in order
// of student. An Unmatched one keeps its Notebook, for the caller to decide on.
func (e Expected) Collect(ctx context.Context, path string) ([]*Submission, error) {
	var skip []fs.FileInfo
	for _, own := range e.Ignore {
		if info, err := os.Stat(own); err == nil {
			skip = append(skip, info)
		}
	}
	files, done, err := list(path, skip)
	if err != nil {
		return nil, err
	}
	defer done()
	if !slices.ContainsFunc(files, func(f file) bool { return !f.isDir }) {
		return nil, fmt.Errorf("%s holds no submissions", path)
	}
	wrapper := e.wrapper(files, filepath.Base(path))
	if files, err = openZips(slices.DeleteFunc(files, func(f file) bool { return f.path+"/" == wrapper })); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	slices.SortStableFunc(files, func(a, b file) int { return cmp.Compare(a.path, b.path) })
	places := e.places(files, wrapper)
	read, err := e.readAll(ctx, files, places)
	if err != nil {
		return nil, err
	}
	if len(read) > 0 && !slices.ContainsFunc(read, func(h *handIn) bool { return h.doubt == "" }) {
		return nil, fmt.Errorf("no file in %s could be matched to a student, so nothing was graded. For %s: %s.\n"+
			"Is this the right roster? If its columns were misread, name them with --id-column and --name-column", path, read[0].File, read[0].doubt)
	}
	piles := sort(read, e.Roster.Or(emptyHanded(files, places, read)))
	if err := e.findTeams(piles); err != nil {
		return nil, err
	}
	return e.tabulate(piles), nil
}

// Best returns the notebook to grade in a folder that is all one student's.
func (e Expected) Best(ctx context.Context, dir string) (*Submission, error) {
	files, err := listFolder(dir, nil)
	if err == nil {
		files, err = openZips(files)
	}
	if err != nil {
		return nil, err
	}
	places := make([]place, len(files)) // all name the one student
	for i, f := range files {
		places[i] = place{parts: []string{"student", ""}, called: filepath.Base(f.path)}
	}
	e.Roster = roster.Roster{{ID: "student"}}
	read, err := e.readAll(ctx, files, places)
	if err != nil {
		return nil, err
	}
	return e.rows(sort(read, e.Roster)[0])[0], nil
}

// emptyHanded returns a student for each folder that holds no file.
func emptyHanded(files []file, places []place, read []*handIn) (students roster.Roster) {
	for i, p := range places {
		holds := func(h *handIn) bool { return strings.HasPrefix(h.File, files[i].path+"/") }
		if files[i].isDir && !slices.ContainsFunc(read, holds) && (p.label != nil || len(p.parts) == 1) {
			students = append(students, roster.Student{ID: p.word()})
		}
	}
	return students
}

func (e Expected) tabulate(piles []*pile) (all []*Submission) {
	own, groups := map[string]*Submission{}, map[*Submission]string{}
	for _, p := range piles {
		rows := e.rows(p)
		if all = append(all, rows...); p.doubt == "" {
			own[p.student.ID], groups[rows[0]] = rows[0], p.group
		}
	}
	makeUnique(all)
	noteTwins(all, groups)
	flagSharedSeeds(piles, own)
	e.share(piles, own)
	flagStrays(piles, own)
	return all
}

// bestFirst prefers a notebook that can be graded, then more answers, then the newer.
func bestFirst(a, b *Submission) int {
	rank := func(yes bool) int {
		if yes {
			return 0
		}
		return 1
	}
	return cmp.Or(
		rank(a.Notebook != nil)-rank(b.Notebook != nil), b.answered-a.answered,
		b.modified.Truncate(time.Minute).Compare(a.modified.Truncate(time.Minute)), // unpacking gives all about the same time
		rank(a.Status == Graded)-rank(b.Status == Graded), len(a.File)-len(b.File),
	)
}

// makeUnique numbers the further rows of a student, so that no import can take them for the student's mark.
func makeUnique(all []*Submission) {
	used := map[string]bool{}
	for _, certain := range []bool{true, false} {
		for _, s := range all {
			if certain != (!s.Extra && s.Status != Unmatched) {
				continue
			}
			id := s.Student
			for n := 2; used[roster.Key(s.Student)]; n++ {
				s.Student = fmt.Sprintf("%s (%d)", id, n)
			}
			used[roster.Key(s.Student)] = true
		}
	}
}

// noteTwins points out students whose notebooks are the same in every cell,
// unless they handed in for the same group.
func noteTwins(all []*Submission, groups map[*Submission]string) {
	alike := map[string][]*Submission{}
	for _, s := range all {
		if s.Notebook != nil && s.answered > 0 && !s.Extra {
			digest := Digest(s.Notebook)
			alike[digest] = append(alike[digest], s)
		}
	}
	for _, twins := range alike {
		for _, s := range twins {
			var others []string
			for _, other := range twins {
				if other != s && (groups[s] == "" || groups[s] != groups[other]) {
					others = append(others, other.Student)
				}
			}
			if others != nil {
				s.Private = append(s.Private, "the same in every cell as "+phrase.List(others))
			}
		}
	}
}

// isDiskError tells a fault of the instructor's machine from damage inside a zip.
func isDiskError(err error) bool { return errors.As(err, new(*fs.PathError)) }
