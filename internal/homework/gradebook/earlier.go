package gradebook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A record is what one student handed in, kept so that a later run need not be given it again.
type record struct {
	Version int         `json:"version"`
	Source  string      `json:"source"` // the folder or zip that it came from
	Digest  string      `json:"digest"` // "" if it could not be read
	Rows    []storedRow `json:"rows"`   // the student's own, then one for each further file
	// Replaced has the digests of the student's notebooks from other sources, which this one is newer than.
	Replaced []string `json:"replaced,omitempty"`
	// Migrated says that an older version read this same notebook, and took less of each answer.
	Migrated bool `json:"migrated,omitempty"`

	rows []*grade.Row
}

const recordVersion = 1

type storedRow struct {
	submission.Submission
	Notebook json.RawMessage `json:",omitempty"`
	Seed     int
	// Of a row that has results but no notebook.
	Outcomes map[string]grade.Outcome `json:",omitzero"`
	Answers  map[string]string        `json:",omitempty"`
}

func (r *record) own() *grade.Row { return r.rows[0] }

// WithEarlier adds to the rows, which were found in source, those students of earlier
// runs who are not among them. So late work can be graded on its own.
func (b *Book) WithEarlier(rows []*grade.Row, source string) ([]*grade.Row, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	earlier, err := b.readRecords()
	if err != nil {
		return nil, err
	}
	b.followIDs(earlier)
	b.records = recordsOf(rows, source)
	led := map[string]bool{} // the students whose earlier notebook was their group's
	for _, old := range earlier {
		led[old.own().Partner] = true
	}
	// A source is graded again if it has the same path, or one of the same notebooks.
	again, arrived := map[string]bool{source: true}, map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(b.records)) {
		now, old := b.records[key], earlier[key]
		if old != nil && old.Digest == now.Digest && now.Digest != "" {
			again[old.Source] = true
		} else if now.Digest != "" && now.own().Partner == "" {
			arrived[now.Digest] = now.own().Student
		}
	}
	var kept []string
	for _, key := range slices.Sorted(maps.Keys(earlier)) {
		old, now := earlier[key], b.records[key]
		unmatched := old.own().Status == submission.Unmatched
		// The first release did not record the source. Its id may have been read from the wrong code page.
		misread := old.Migrated && b.Class != nil && now == nil
		switch {
		case now != nil && (now.own().Status != submission.Missing || old.own().Status == submission.Missing):
			b.records[key] = b.newer(old, now, led[old.own().Student])
		case arrived[old.Digest] != "" && (again[old.Source] || unmatched || misread):
			b.renamed[key] = arrived[old.Digest]
			b.records[roster.Key(arrived[old.Digest])].Migrated = old.Migrated
		case again[old.Source] && (unmatched || !old.own().Graded()):
		default:
			if b.records[key] = old; old.own().Status != submission.Missing {
				kept = append(kept, old.own().Student)
			}
		}
	}
	if kept != nil {
		b.notices = append(b.notices, "Not in these submissions, and kept from an earlier run: "+phrase.List(kept)+".")
	}
	rows = nil
	for _, r := range slices.SortedFunc(maps.Values(b.records), byStudent) {
		rows = append(rows, r.rows...)
	}
	return rows, nil
}

func byStudent(a, b *record) int {
	first, second := a.own().Student, b.own().Student
	return cmp.Or(cmp.Compare(strings.ToLower(first), strings.ToLower(second)), cmp.Compare(first, second))
}

func recordsOf(rows []*grade.Row, source string) map[string]*record {
	records := map[string]*record{}
	var last *record
	for _, row := range rows {
		if !row.Extra || last == nil {
			last = &record{Version: recordVersion, Source: source}
			if records[roster.Key(row.Student)] = last; row.Notebook != nil {
				last.Digest = submission.Digest(row.Notebook)
			}
		}
		last.rows = append(last.rows, row)
	}
	return records
}

// newer chooses between what a student handed in before and what is there now.
// ofGroup says that the earlier work was their group's, so that any member may replace it.
func (b *Book) newer(old, now *record, ofGroup bool) *record {
	student, elsewhere := now.own().Student, old.Source != now.Source
	switch {
	case old.Digest == now.Digest && now.own().Graded():
		now.Replaced, now.Migrated = old.Replaced, old.Migrated
	case !elsewhere:
		now.Replaced = old.Replaced
	case old.own().Status == submission.Missing:
	case slices.Contains(old.Replaced, now.Digest) && old.own().Graded():
		b.notices = append(b.notices, fmt.Sprintf("%s: the notebook from %s still counts, as it came later than this one.", student, old.Source))
		return old
	case old.own().Graded() && !now.own().Graded():
		old.own().Review = append(old.own().Review, fmt.Sprintf("the later file %s cannot be graded (%s), so the earlier one still counts", now.own().File, now.own().Status))
		return old
	case old.own().Graded() && old.own().Partner == "" && !ofGroup && now.own().Partner != "":
		return old
	default:
		now.Replaced = append(old.Replaced, old.Digest)
		if old.Digest != "" {
			b.notices = append(b.notices, fmt.Sprintf("%s: %s replaces the notebook of an earlier run.", student, now.own().File))
		}
	}
	return now
}

const recordsDir = "submissions"

func (b *Book) recordPath(student string) string {
	return b.path(stateDir, recordsDir, safeName(student)+"-"+hash(roster.Key(student))+".json")
}

// readRecords returns the records by roster.Key.
func (b *Book) readRecords() (map[string]*record, error) {
	if err := b.migrate(); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(b.path(stateDir, recordsDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	records := map[string]*record{}
	for _, f := range files {
		if filepath.Ext(f.Name()) != ".json" {
			continue
		}
		path := b.path(stateDir, recordsDir, f.Name())
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		r := &record{}
		if json.Unmarshal(content, r) != nil || r.Version != recordVersion || len(r.Rows) == 0 || r.unpack() != nil {
			return nil, fmt.Errorf("%s is damaged, or from a later novikoff; remove it, and grade that student's notebook again (marks are kept)", path)
		}
		records[roster.Key(r.own().Student)] = r
	}
	return records, nil
}

func (r *record) unpack() (err error) {
	for _, stored := range r.Rows {
		row := &grade.Row{Submission: new(stored.Submission), Seed: stored.Seed, Outcomes: stored.Outcomes, Answers: map[string]grade.Writing{}}
		for id, text := range stored.Answers {
			row.Answers[id] = grade.Writing{nb.NewCell(nb.Markdown, text)}
		}
		if stored.Notebook != nil {
			if row.Notebook, err = nb.Parse(stored.Notebook); err != nil {
				return err
			}
		}
		r.rows = append(r.rows, row)
	}
	return nil
}

// writeRecords stores this run's records, and removes those that it dropped.
func (b *Book) writeRecords() (err error) {
	if b.records == nil {
		return nil
	}
	wanted := map[string]bool{}
	for _, r := range b.records {
		if r.Rows == nil {
			if err := r.pack(); err != nil {
				return err
			}
		}
		if err := b.writeRecord(r); err != nil {
			return err
		}
		wanted[b.recordPath(r.Rows[0].Student)] = true
	}
	return sweep(b.path(stateDir, recordsDir), wanted)
}

func (r *record) pack() (err error) {
	for _, row := range r.rows {
		stored := storedRow{Submission: *row.Submission, Seed: row.Seed}
		if row.Notebook != nil {
			if stored.Notebook, err = row.Notebook.Marshal(); err != nil {
				return err
			}
		}
		r.Rows = append(r.Rows, stored)
	}
	return nil
}

func (b *Book) writeRecord(r *record) error {
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.Update(b.recordPath(r.Rows[0].Student), content, 0o600)
}

// sweep removes all but the wanted paths from one of the book's own hidden folders.
func sweep(dir string, wanted map[string]bool) (err error) {
	// A file system may spell a name in another case, or with its accents apart.
	key := func(path string) string { return roster.Key(filepath.Base(path)) }
	names := map[string]bool{}
	for path := range wanted {
		names[key(path)] = true
	}
	files, _ := os.ReadDir(dir) // none, if it was never made
	for _, f := range files {
		if !names[key(f.Name())] {
			err = errors.Join(err, os.Remove(filepath.Join(dir, f.Name())))
		}
	}
	return err
}
