package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/base/tree"
	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

var markColumns = []string{"student", "exercise", "mark", "max", "comment", "answer", "attention", "key"}

// withdraw, typed as a mark or a comment, removes it.
const withdraw = "-"

// A typedRow is a row of marks.csv as a person has left it.
type typedRow struct {
	line  int
	cells map[string]string // by the names of markColumns
	own   []string          // in the person's own columns
	key   key
	keyed bool
	// copied says that another row has the same key, and another student.
	copied bool

	entry *entry // that it is about, once absorb has found it
	card  *card
}

// typedMarks is marks.csv as it was read.
type typedMarks struct {
	ownColumns []string
	rows       []*typedRow
}

// readMarks reads marks.csv, and finds the faults that need no record to be seen.
func (b *Book) readMarks(exercises []grade.Exercise) (*typedMarks, error) {
	path, typed := b.path(MarksFile), &typedMarks{}
	if !tree.Exists(path) {
		return typed, nil
	}
	table, err := b.reader.Read(path, markColumns...)
	if err != nil || len(table.All) == 0 {
		return typed, err
	}
	// Sorting may have moved the header anywhere.
	at := slices.IndexFunc(table.All, isHeader)
	if at < 0 {
		return nil, fmt.Errorf("%s has no header with student, exercise and mark; put it back: %s", path, strings.Join(markColumns, ","))
	}
	header := &sheet.Sheet{Header: table.All[at].Cells}
	known, widest := map[int]string{}, 0
	for _, name := range markColumns {
		known[header.Column(name)] = name
	}
	for _, row := range table.All {
		widest = max(widest, len(row.Cells))
	}
	for i := range widest {
		if known[i] == "" {
			typed.ownColumns = append(typed.ownColumns, table.All[at].Cell(i))
		}
	}
	for _, row := range slices.DeleteFunc(table.All, isHeader) {
		r := &typedRow{line: row.Line, cells: map[string]string{}}
		for i := range widest {
			if known[i] != "" {
				r.cells[known[i]] = row.Cell(i)
			} else {
				r.own = append(r.own, row.Cell(i))
			}
		}
		r.key, r.keyed = parseKey(r.cells["key"])
		if fault := r.fault(exercises); fault != "" {
			return nil, fmt.Errorf("%s:%d: %s", path, r.line, fault)
		}
		typed.rows = append(typed.rows, r)
	}
	typed.findCopies()
	return typed, nil
}

func (typed *typedMarks) findCopies() {
	byKey := map[string][]*typedRow{}
	for _, r := range typed.rows {
		if r.keyed && !r.key.earlier { // an earlier key does not tell a student's rows apart
			byKey[r.cells["key"]] = append(byKey[r.cells["key"]], r)
		}
	}
	for _, r := range typed.rows {
		r.copied = slices.ContainsFunc(byKey[r.cells["key"]], func(other *typedRow) bool { return other.cells["student"] != r.cells["student"] })
	}
}

func isHeader(row sheet.Row) bool {
	return !slices.ContainsFunc(markColumns[:3], func(name string) bool {
		return !slices.ContainsFunc(row.Cells, func(cell string) bool { return len(cell) < 2*len(name) && sheet.Fold(cell) == name })
	})
}

func (r *typedRow) fault(exercises []grade.Exercise) string {
	if !r.keyed && slices.ContainsFunc(r.own, func(cell string) bool { _, isKey := parseKey(cell); return isKey }) {
		return "the row's cells have moved right; put quotes round a mark or a comment that has a comma"
	}
	text, exercise := r.cells["mark"], r.cells["exercise"]
	points, isNumber := ParsePoints(text)
	e := slices.IndexFunc(exercises, func(e grade.Exercise) bool { return strings.EqualFold(e.ID, exercise) })
	onNotebook := strings.EqualFold(exercise, wholeNotebook.ID) || strings.EqualFold(exercise, whichNotebook.ID)
	// The key vouches for an exercise that the homework once had. A row with neither, such as a sum, is the person's own.
	misspelt := e < 0 && !onNotebook && !r.hasOwnKey() && (r.keyed || exercise != "")
	switch {
	case text == "" || isNumber && Number(points) == r.key.mark:
	case misspelt:
		names := phrase.Each(exercises, func(e grade.Exercise) string { return e.ID })
		return fmt.Sprintf("the homework has no exercise %q, so the mark %s cannot count; write one of %s, or %s", exercise, text, strings.Join(names, ", "), wholeNotebook.ID)
	case text == withdraw:
	case e >= 0 && (!isNumber || points < 0 || points > exercises[e].Points):
		return fmt.Sprintf("the mark %q is not a number from 0 to %s; correct it, or leave it blank", text, Number(exercises[e].Points))
	case !isNumber && onNotebook:
		return fmt.Sprintf("the mark %q is not a number; correct it, or leave it blank", text)
	}
	return ""
}

// hasOwnKey reports whether the row has a key that was written for its exercise.
func (r *typedRow) hasOwnKey() bool {
	return r.key.earlier || r.key.exercise == exerciseHash(r.cells["exercise"])
}

var pointsForm = regexp.MustCompile(`^[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]\d+)?$`)

// ParsePoints reads a number with a decimal point or comma.
func ParsePoints(text string) (float64, bool) {
	text = strings.Replace(width.Narrow.String(strings.TrimSpace(text)), "−", "-", 1) // as typed on an East Asian keyboard, or pasted
	points, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return points, err == nil && pointsForm.MatchString(text)
}

// absorb records what was typed into marks.csv and grades.csv, and returns the rows that are about no card's
// exercise. Their marks are recorded only if final is set, as their students may be about to arrive.
// A decision's id follows from its row, so reading a row again adds nothing.
func (b *Book) absorb(typed *typedMarks, final bool) (strays []*typedRow, err error) {
	byHash, shown := cardsByHash(b.cards()), map[*entry]key{}
	rows := slices.DeleteFunc(slices.Clone(typed.rows), func(r *typedRow) bool {
		return slices.ContainsFunc(b.forgotten, func(key string) bool { return key == roster.Key(r.cells["student"]) || hash(key) == r.key.student })
	})
	for _, r := range rows {
		if r.locate(byHash); r.keyed && r.entry != nil {
			shown[r.entry] = r.key
		}
	}
	var decisions []*decision.Decision
	var outdated []string
	for _, r := range rows {
		d := b.change(r, shown[r.entry])
		switch {
		case r.entry == nil && (d != nil || !r.keyed):
			strays = append(strays, r)
		case d == nil:
		case r.entry.ID == whichNotebook.ID && d.Points != nil && r.card.option(*d.Points) == nil:
			return nil, fmt.Errorf("%s:%d: %s has no notebook %s; type one of the numbers in the row's answer cell", b.path(MarksFile), r.line, r.card.Student, Number(*d.Points))
		case final && b.isReplaced(d, r.card):
			outdated = append(outdated, d.Student+" "+d.Exercise)
		}
		if d != nil && (r.entry != nil || final) {
			decisions = append(decisions, d)
		}
	}
	if outdated != nil {
		b.notices = append(b.notices, fmt.Sprintf("%s had marks that were recorded before, and have since been replaced: %s. To give one again, type it into the file as it is now.", MarksFile, phrase.List(outdated)))
	}
	return strays, errors.Join(b.log.Add(MarksFile, decisions...), b.absorbGrades(byHash))
}

// isReplaced reports whether a later decision has taken the place of one for a card.
func (b *Book) isReplaced(d *decision.Decision, c *card) bool {
	return slices.ContainsFunc(b.log.About(d.Exercise, c.record.keys()...), func(other *decision.Decision) bool { return slices.Contains(other.Replaces, d.ID) })
}

// locate finds the row's entry. The key stands in for an id that a spreadsheet has rounded.
// A row that was copied for another student or exercise loses its key.
func (r *typedRow) locate(byHash map[string]*card) {
	keyed := byHash[r.key.student]
	if r.card = byHash[studentHash(r.cells["student"])]; r.card == nil && !r.copied {
		r.card = keyed
	}
	if r.keyed && (r.card != keyed || !r.hasOwnKey()) {
		r.key, r.keyed, r.cells["key"] = key{}, false, ""
	}
	if r.card != nil {
		r.entry = r.card.entry(r.cells["exercise"])
	}
}

// change returns the decision that a row holds, or nil if it is as it was written. shown is the key
// that the file has for the row's entry. It tells a row that was added today from the same row in an older copy.
func (b *Book) change(r *typedRow, shown key) *decision.Decision {
	was := &entry{}
	for _, id := range r.key.decisions {
		if d := b.log.Find(id); d != nil {
			was.standing = append(was.standing, d)
		}
	}
	was.settle(func(*decision.Decision) float64 { return 0 })
	d := &decision.Decision{Student: r.cells["student"], Exercise: r.cells["exercise"], Basis: r.key.Basis}
	if was.mark != nil && r.key.mark != "" {
		d.Mark = was.mark.Mark
	}
	mark, comment := r.cells["mark"], r.cells["comment"]
	points, isNumber := ParsePoints(mark)
	// A row may come from a copy of the folder whose decisions are not here. Then its own cells are all that is known.
	unknown := len(was.standing) < len(r.key.decisions) && r.entry != nil
	newMark := isNumber && (Number(points) != r.key.mark || unknown) || mark == withdraw
	newComment := comment != "" && !isSavedFrom(comment, was.Comment) && (r.entry != nil || r.key.decisions == nil)
	if !newMark && !newComment || d.Exercise == "" {
		return nil
	}
	if d.Comment = was.Comment; newComment {
		d.Comment = comment
	}
	if comment == withdraw {
		d.Comment = ""
	}
	if mark == withdraw {
		d.Mark, d.Withdraws = decision.Mark{Comment: d.Comment}, true
	} else if newMark {
		d.Points = &points
	}
	d.Replaces = b.replacedBy(d, r.key)
	if b.bind(d, r); r.keyed {
		shown = r.key
	}
	if d.Points != nil {
		mark = Number(*d.Points)
	}
	d.ID = decision.IDOf(r.who(), strings.ToLower(d.Exercise), shown.String(), mark, d.Comment)
	return d
}

// who returns the hash of the student whom the row was written for.
func (r *typedRow) who() string {
	if r.keyed {
		return r.key.student
	}
	return studentHash(r.cells["student"])
}

// bind says whose work a typed mark is for. Without a key, that is the work that counts now.
func (b *Book) bind(d *decision.Decision, r *typedRow) {
	if r.entry == nil {
		return
	}
	d.Student, d.Exercise = r.card.Student, r.entry.ID
	switch {
	case r.key.earlier:
		d.Basis = b.earlierBasis(r, d)
	case !r.keyed:
		if d.Basis = r.entry.basis; r.cells["mark"] == withdraw {
			d.Replaces = decision.IDs(r.entry.standing)
		}
	}
}

// isSavedFrom reports whether a cell is what a spreadsheet makes of a text: it may change
// the spacing, and writes ? for a letter that the file's encoding lacks.
func isSavedFrom(cell, text string) bool {
	plain := func(s string) []rune { return []rune(strings.Join(strings.Fields(norm.NFC.String(s)), " ")) }
	return slices.EqualFunc(plain(cell), plain(text), func(saved, own rune) bool { return saved == own || saved == '?' && own > unicode.MaxASCII })
}
