package gradebook

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// The columns of marks.csv. The key is "k1-STUDENT-ANSWER", two hashes after the
// format's version. It finds a student whose id a spreadsheet has rounded, and
// notices an answer that changed after it was marked.
var markColumns = []string{"student", "exercise", "mark", "max", "comment", "answer", "attention", "key"}

// marks is marks.csv, with whatever rows and columns the instructor has added.
type marks struct {
	table   *sheet.Sheet
	byTask  map[task]*sheet.Row
	changed bool
}

type task struct{ student, exercise string }

func taskOf(student, exercise string) task {
	return task{roster.Key(student), strings.ToLower(exercise)}
}

func (m *marks) get(row *sheet.Row, column string) string {
	if row == nil {
		return ""
	}
	return row.Cell(m.table.Column(column))
}

func (m *marks) set(row *sheet.Row, column, text string) {
	i := m.table.Column(column)
	if row.Cell(i) != text {
		row.Cells = append(row.Cells, make([]string, max(0, i+1-len(row.Cells)))...)
		row.Cells[i], m.changed = text, true
	}
}

func (b *Book) readMarks() (*marks, error) {
	path := b.path(MarksFile)
	m := &marks{table: &sheet.Sheet{}}
	if tree.Exists(path) {
		var err error
		if m.table, err = b.reader.Read(path, markColumns...); err != nil {
			return nil, err
		}
		for _, name := range markColumns[:3] {
			if m.table.Column(name) < 0 {
				return nil, fmt.Errorf("%s has no column %q; put its header back: %s", path, name, strings.Join(markColumns, ","))
			}
		}
	}
	columns := len(m.table.Header)
	for _, row := range m.table.Rows {
		if len(row.Cells) > columns && m.table.Column("key") >= 0 && slices.ContainsFunc(row.Cells[columns:], keyForm.MatchString) {
			return nil, fmt.Errorf("%s:%d: the row's cells have moved right; put quotes round a mark or a comment that has a comma", path, row.Line)
		}
		m.table.Header = append(m.table.Header, make([]string, max(0, len(row.Cells)-len(m.table.Header)))...)
	}
	for _, name := range markColumns {
		if m.table.Column(name) < 0 {
			m.table.Header = append(m.table.Header, name)
		}
	}
	return m, m.check(path, b.homework)
}

var keyForm = regexp.MustCompile(`^k1-([0-9a-f]{10})-([0-9a-f]{10})$`)

func (m *marks) check(path string, h *grade.Homework) error {
	first := map[task]*sheet.Row{}
	for i := range m.table.Rows {
		row := &m.table.Rows[i]
		text, t := m.get(row, "mark"), m.taskIn(row)
		e := slices.IndexFunc(h.Exercises, func(e grade.Exercise) bool { return strings.EqualFold(e.ID, t.exercise) })
		if text == "" || e < 0 {
			continue
		}
		mark, ok := parseMark(text)
		if most := h.Exercises[e].Points; !ok || mark > most {
			return fmt.Errorf("%s:%d: the mark %q is not a number from 0 to %s; correct it, or leave it blank", path, row.Line, text, Number(most))
		}
		// Ids that a spreadsheet has rounded to the same text still have their own keys.
		if other := first[t]; other != nil && m.get(other, "mark") != text && !m.ofOtherStudents(row, other) {
			return fmt.Errorf("%s:%d: line %d gives the same answer another mark; remove one", path, row.Line, other.Line)
		}
		first[t] = row
	}
	return nil
}

func (m *marks) key(row *sheet.Row) (student, answer string) {
	if match := keyForm.FindStringSubmatch(strings.ToLower(m.get(row, "key"))); match != nil {
		return match[1], match[2]
	}
	return "", ""
}

func (m *marks) ofOtherStudents(a, b *sheet.Row) bool {
	first, _ := m.key(a)
	second, _ := m.key(b)
	return first != "" && second != "" && first != second
}

var markForm = regexp.MustCompile(`^\+?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]\d+)?$`)

// parseMark reads a number that is not negative, with a decimal point or comma.
func parseMark(text string) (float64, bool) {
	text = width.Narrow.String(text) // as typed on an East Asian keyboard
	mark, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return mark, err == nil && markForm.MatchString(text)
}

func hash(text string) string { return fmt.Sprintf("%.5x", sha256.Sum256([]byte(text))) }

// writeMarks leaves the file alone unless it has something to add, and then keeps the old one.
func (b *Book) writeMarks(m *marks) error {
	path := b.path(MarksFile)
	old, err := os.ReadFile(path)
	if err == nil && !m.changed {
		return nil
	} else if err == nil {
		if err := atomicfile.Write(b.path(stateDir, "marks-before.csv"), old, 0o600); err != nil {
			return err
		}
	}
	table := [][]string{m.table.Header}
	for _, row := range m.table.Rows {
		table = append(table, m.padded(row))
	}
	// Without the byte order mark, Excel garbles the answers' symbols.
	return atomicfile.Write(path, append([]byte("\uFEFF"), sheet.CSV(table)...), 0o644)
}

func (m *marks) padded(row sheet.Row) []string {
	return slices.Concat(row.Cells, make([]string, len(m.table.Header)-len(row.Cells)))
}
