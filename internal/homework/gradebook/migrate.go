package gradebook

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// madeEachRun matches the sentences of a note that come from marks.csv.
var madeEachRun = regexp.MustCompile(` ?(See \S+: ` + answerChanged + `|\d+ written answers? to mark)\.`)

// migrate makes records for a folder from the first release, whose grades.csv has
// no review column. That version kept each student's results, but no notebook.
func (b *Book) migrate() error {
	grades, err := b.reader.Read(b.lastGrades(), leadingColumns...)
	if err != nil || len(grades.Header) == 0 || grades.Header[len(grades.Header)-1] == reviewColumn {
		return nil
	}
	m, err := b.readMarks()
	if err != nil {
		return err
	}
	m.index()
	for _, row := range grades.Rows {
		r := b.migrateRow(grades, row, m)
		counted := row.Cell(grades.Column("total")) != ""
		if counted && !tree.Exists(b.recordPath(r.Rows[0].Student)) {
			if err := b.writeRecord(r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *Book) migrateRow(grades *sheet.Sheet, row sheet.Row, m *marks) *record {
	get := func(column string) string { return row.Cell(slices.Index(grades.Header, column)) }
	stored := storedRow{Submission: submission.Submission{Student: get("student"), File: get("file"), Status: submission.Status(get("status"))}}
	if note := strings.Trim(madeEachRun.ReplaceAllString(get("note"), ""), ". "); note != "" {
		stored.Private = []string{note} // it may name another student
	}
	outcomes, digest := grade.Saved(b.ResultsDir(), stored.Student)
	if !slices.Contains([]submission.Status{submission.Graded, submission.Renamed, submission.Unmatched}, stored.Status) {
		return &record{Version: recordVersion, Rows: []storedRow{stored}}
	}
	stored.Outcomes, stored.Answers = map[string]grade.Outcome{}, map[string]string{}
	for _, e := range b.homework.Exercises {
		outcome, saved := outcomes[e.ID]
		switch answer := m.get(m.byTask[taskOf(stored.Student, e.ID)], "answer"); {
		case e.Written && answer != "":
			stored.Answers[e.ID] = answer
		case e.Written:
		case saved:
			stored.Outcomes[e.ID] = outcome
		case get(e.ID) == Number(e.Points):
			stored.Outcomes[e.ID] = grade.Outcome{Verdict: grade.Passed}
		default:
			stored.Outcomes[e.ID] = grade.Outcome{Verdict: grade.Failed}
		}
	}
	return &record{Version: recordVersion, Digest: digest, Migrated: true, Rows: []storedRow{stored}}
}
