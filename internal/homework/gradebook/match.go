package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/markup"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

const answerChanged = "the answer changed after it was marked"

// match gives a row to each written answer and each doubt, and ties each row to
// its student. It returns a notice for each mark that belongs to nobody.
func (b *Book) match(m *marks, rows []*grade.Row) (notices []string) {
	m.index()
	b.follow(m)
	m.restoreIDs(rows)
	m.index()
	wanted, claimed := map[task]bool{}, map[task]bool{}
	for _, e := range withWholeNotebook(b.homework) {
		for _, r := range rows {
			t := taskOf(r.Student, e.ID)
			shared := r.Partner != "" && e != wholeNotebook
			claimed[t], wanted[t] = true, !shared && (r.Answers[e.ID] != nil || r.Doubts[e.ID] != "")
			if wanted[t] && m.byTask[t] == nil {
				m.add(r.Student, e.ID)
			}
		}
	}
	m.dropUnused(wanted)
	m.index()
	for _, e := range withWholeNotebook(b.homework) {
		for _, r := range rows {
			if row, record := m.byTask[taskOf(r.Student, e.ID)], b.records[roster.Key(r.Student)]; row != nil {
				m.refresh(row, r, e, record != nil && record.Migrated)
			}
		}
	}
	for _, row := range m.table.Rows {
		student, exercise := m.get(&row, "student"), m.get(&row, "exercise")
		if m.get(&row, "mark") != "" && !claimed[taskOf(student, exercise)] && exercise != wholeNotebook.ID {
			notices = append(notices, fmt.Sprintf("%s:%d: the mark is kept but not counted: no student %q has an exercise %q", MarksFile, row.Line, student, exercise))
		}
	}
	return notices
}

// add appends a row, which may move the others: call index before using byTask's pointers again.
func (m *marks) add(student, exercise string) {
	m.table.Rows = append(m.table.Rows, sheet.Row{})
	row := &m.table.Rows[len(m.table.Rows)-1]
	m.set(row, "student", student)
	m.set(row, "exercise", exercise)
}

// dropUnused removes the rows that grade added, that nobody has typed in, and that no longer have a purpose.
func (m *marks) dropUnused(wanted map[task]bool) {
	m.table.Rows = slices.DeleteFunc(m.table.Rows, func(row sheet.Row) bool {
		for i, text := range row.Cells {
			if text != "" && !slices.Contains([]string{"student", "exercise", "max", "answer", "key"}, m.table.Header[i]) {
				return false
			}
		}
		unused := m.get(&row, "key") != "" && !wanted[m.taskIn(&row)]
		m.changed = m.changed || unused
		return unused
	})
}

func (m *marks) taskIn(row *sheet.Row) task {
	return taskOf(m.get(row, "student"), m.get(row, "exercise"))
}

func (m *marks) index() {
	m.byTask = map[task]*sheet.Row{}
	for i := range m.table.Rows {
		row := &m.table.Rows[i]
		if t := m.taskIn(row); m.byTask[t] == nil || m.get(row, "mark") != "" {
			m.byTask[t] = row
		}
	}
}

// of returns the row that marks a student's exercise, or nil. A group shares its marks.
func (m *marks) of(r *grade.Row, exercise string) *sheet.Row {
	own := m.byTask[taskOf(r.Student, exercise)]
	if r.Partner != "" && m.get(own, "mark") == "" && exercise != wholeNotebook.ID {
		return cmp.Or(m.byTask[taskOf(r.Partner, exercise)], own)
	}
	return own
}

// follow moves the marks of a notebook that was renamed, and those under a student's former id.
func (b *Book) follow(m *marks) {
	for t, row := range m.byTask {
		to := b.renamed[t.student]
		if t.exercise == wholeNotebook.ID { // the doubt was about the old name
			to = ""
		}
		if to == "" && b.records[t.student] == nil {
			to = b.newID(t.student)
		}
		if to != "" && m.byTask[taskOf(to, t.exercise)] == nil {
			_, answer := m.key(row)
			m.set(row, "student", to)
			m.set(row, "key", keyOf(to, answer))
		}
	}
}

// restoreIDs undoes a spreadsheet's changes to ids. A row copied for someone else
// has the wrong key, but then the key's student still has a row.
func (m *marks) restoreIDs(rows []*grade.Row) {
	known, byHash := map[string]bool{}, map[string]string{}
	for _, r := range rows {
		known[roster.Key(r.Student)], byHash[hash(roster.Key(r.Student))] = true, r.Student
	}
	for i := range m.table.Rows {
		row := &m.table.Rows[i]
		key, _ := m.key(row)
		id := byHash[key]
		if id != "" && !known[roster.Key(m.get(row, "student"))] && m.byTask[taskOf(id, m.get(row, "exercise"))] == nil {
			m.set(row, "student", id)
		}
	}
}

// refresh brings a row's answer up to date. The mark stays in any case. sameNotebook
// says that an answer which reads differently now is still the one that was marked.
func (m *marks) refresh(row *sheet.Row, r *grade.Row, e grade.Exercise, sameNotebook bool) {
	const longest = 30_000 // a spreadsheet's cell holds little more
	answer := r.Answers[e.ID].Text() + r.Outcomes[e.ID].Code
	if e == wholeNotebook {
		answer = r.Doubts[e.ID]
	}
	fingerprint := hash(answer + picturesOf(r.Answers[e.ID]))
	oldStudent, old := m.key(row)
	ours := oldStudent == hash(roster.Key(r.Student))
	absent := answer == "" && r.Answers[e.ID] == nil || r.Notebook == nil && e != wholeNotebook
	if ours && absent {
		return
	}
	if ours && old != fingerprint && m.get(row, "mark") != "" && !sameNotebook {
		m.set(row, "attention", answerChanged)
	}
	if old != fingerprint || m.get(row, "answer") == "" {
		m.set(row, "answer", strings.ToValidUTF8(answer[:min(len(answer), longest)], ""))
	}
	m.set(row, "max", Number(e.Points))
	m.set(row, "key", keyOf(r.Student, fingerprint))
}

func keyOf(student, fingerprint string) string {
	return "k1-" + hash(roster.Key(student)) + "-" + fingerprint
}

// picturesOf returns a text that changes when a pasted picture does.
func picturesOf(w grade.Writing) (text string) {
	for _, c := range w {
		pictures := c.Attachments()
		for _, name := range slices.Sorted(maps.Keys(pictures)) {
			text += hash(fmt.Sprint(pictures[name]))
		}
		if markup.WithoutPictures(c.Source) != c.Source {
			text += hash(c.Source)
		}
	}
	return text
}
