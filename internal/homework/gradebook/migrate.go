package gradebook

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// oldRecord is a file that the release 859668f kept for each student.
type oldRecord struct {
	Version        int
	Source, Digest string
	Rows           []oldRow // the student's own, then one for each further file
}

type oldRow struct {
	submission.Submission
	Notebook json.RawMessage
	Seed     int
	// Of a row that has results but no notebook.
	Outcomes map[string]grade.Outcome
	Answers  map[string]string
}

const oldRecordsDir = "submissions"

// migrate builds the students' records from a folder of an earlier release, if this is one. That
// folder's marks stay in marks.csv until Write absorbs them. A killed migration starts again.
func (b *Book) migrate(typed *typedMarks) error {
	records, err := b.oldRecords()
	if err != nil {
		return err
	}
	grades, err := sheet.Reader{}.Read(b.lastGrades(), leadingColumns...)
	if err != nil {
		grades = &sheet.Sheet{} // there was no earlier run
	}
	graded := map[string]sheet.Row{}
	for _, row := range grades.Rows {
		if row.Cell(grades.Column("total")) == "" {
			continue
		}
		graded[row.Cell(0)] = row
		// The release 27518ab kept results but no notebooks, and its grades.csv ends with the file.
		if key := roster.Key(row.Cell(0)); records[key] == nil && grades.Header[len(grades.Header)-1] == "file" {
			records[key] = b.recordFromGrades(grades, row, typed)
		}
	}
	for key, r := range records {
		if b.students[key] != nil {
			continue
		}
		if err := b.migrateStudent(r); err != nil {
			return err
		}
		b.students[key].takeTotal(grades, graded[r.Rows[0].Student], b.homework.Exercises, modified(b.lastGrades()))
	}
	if err := b.saveStudents(); err != nil {
		return err
	}
	if err := b.saveState(); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(b.path(stateDir, oldRecordsDir)), os.RemoveAll(b.path(stateDir, "marks-before.csv")))
}

// oldRecords returns them by roster.Key.
func (b *Book) oldRecords() (map[string]*oldRecord, error) {
	records := map[string]*oldRecord{}
	for _, path := range b.files(stateDir + "/" + oldRecordsDir + "/[^.]*.json") {
		r := &oldRecord{}
		if err := readJSON(path, r); err != nil || r.Version != 1 || len(r.Rows) == 0 {
			return nil, fmt.Errorf("%s is damaged; remove it, and grade that student's notebook again (marks are kept)", path)
		}
		records[roster.Key(r.Rows[0].Student)] = r
	}
	return records, nil
}

const oldAttention = "the answer changed after it was marked"

// madeEachRun matches the sentences of a note that came from marks.csv.
var madeEachRun = regexp.MustCompile(` ?(See \S+: ` + oldAttention + `|\d+ written answers? to mark)\.`)

func (b *Book) recordFromGrades(grades *sheet.Sheet, row sheet.Row, typed *typedMarks) *oldRecord {
	get := func(column string) string { return row.Cell(slices.Index(grades.Header, column)) }
	old := oldRow{Submission: submission.Submission{Student: get("student"), File: get("file"), Status: submission.Status(get("status"))}}
	if note := strings.Trim(madeEachRun.ReplaceAllString(get("note"), ""), ". "); note != "" {
		old.Private = []string{note} // it may name another student
	}
	if !slices.Contains([]submission.Status{submission.Graded, submission.Renamed, submission.Unmatched}, old.Status) {
		return &oldRecord{Rows: []oldRow{old}}
	}
	outcomes, digest := grade.Saved(b.ResultsDir(), old.Student)
	old.Outcomes, old.Answers = map[string]grade.Outcome{}, map[string]string{}
	for _, r := range typed.rows {
		if r.who() == studentHash(old.Student) && r.cells["answer"] != "" {
			old.Answers[r.cells["exercise"]] = r.cells["answer"]
		}
	}
	for _, e := range b.homework.Tests() {
		delete(old.Answers, e.ID)
		outcome, saved := outcomes[e.ID]
		if !saved {
			if outcome.Verdict = grade.Failed; get(e.ID) == Number(e.Points) {
				outcome.Verdict = grade.Passed
			}
		}
		old.Outcomes[e.ID] = outcome
	}
	return &oldRecord{Digest: digest, Rows: []oldRow{old}}
}

func (b *Book) migrateStudent(r *oldRecord) (err error) {
	s := b.student(r.Rows[0].Student)
	for i, old := range r.Rows {
		row := &grade.Row{Submission: &old.Submission, Seed: old.Seed, Outcomes: old.Outcomes, Answers: map[string]grade.Writing{}}
		for id, text := range old.Answers {
			row.Answers[id] = grade.Writing{nb.NewCell(nb.Markdown, text)}
		}
		if old.Notebook != nil {
			if row.Notebook, err = nb.Parse(old.Notebook); err != nil {
				return fmt.Errorf("the stored notebook of %s: %w", s.ID, err)
			}
			row.Outcomes = map[string]grade.Outcome{}
		}
		h, err := b.newHandIn(row, r.Source)
		if err != nil {
			return err
		}
		if h.Files == nil && row.Graded() {
			h.Digest, h.Work = r.Digest, hash(r.Digest)
		}
		if i == 0 {
			h.Migrated = map[string]grade.Verdict{}
			outcomes, _ := grade.Saved(b.ResultsDir(), s.ID)
			for id, o := range outcomes {
				h.Migrated[id] = o.Verdict
			}
		}
		if row.Status == submission.Missing {
			s.Absent = h
		} else {
			s.HandIns = append(s.HandIns, h)
		}
	}
	return nil
}

// takeTotal starts the student's history with their row of the earlier release's grades.csv, which was written at a time.
func (s *student) takeTotal(grades *sheet.Sheet, row sheet.Row, exercises []grade.Exercise, at time.Time) {
	points, counted := ParsePoints(row.Cell(grades.Column("total")))
	if !counted {
		return
	}
	s.Totals, s.Last.Entries = []Total{{At: at, Points: points, Complete: true, Why: "as an earlier novikoff left it"}}, map[string]score{}
	for _, e := range exercises {
		earned, marked := ParsePoints(row.Cell(slices.Index(grades.Header, e.ID)))
		s.Last.Entries[e.ID], s.Totals[0].Complete = score{Earned: earned}, s.Totals[0].Complete && marked
	}
}

// earlierBasis returns what a mark in a row of an earlier release was given for: the notebook
// that the folder had then, unless the row says that the answer had changed since.
func (b *Book) earlierBasis(r *typedRow, d *decision.Decision) decision.Basis {
	c, en := r.card, r.entry
	if en == c.Whole {
		// Those releases counted no points in this row, so a person must confirm any but 0.
		if typedPoints(d) == 0 && r.key.Answer == hash(strings.Join(c.reasons(), "; ")) {
			return en.basis
		}
		return decision.Basis{}
	}
	basis := decision.Basis{Answer: r.key.Answer, Test: en.basis.Test}
	if r.cells["attention"] == oldAttention {
		basis.Answer = ""
		return basis
	}
	for _, h := range append(slices.Clip(c.record.HandIns), c.handIn) {
		if h.Migrated == nil {
			continue
		}
		if basis.Notebook = h.Work; h.Migrated[en.ID] != "" {
			basis.Test = b.assignment.testOf(en.Exercise, h.Migrated[en.ID])
		}
	}
	return basis
}
