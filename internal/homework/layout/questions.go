// Package layout says where each cell of a submission belongs: which cell of the
// handout it came from, which question it stands under, and what the student
// wrote in it. It needs no metadata and no ids, though it uses them if they are there.
package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// None stands for no cell, or no question.
const None = -1

// A Handout is the students' version of a homework, cut into questions.
type Handout struct {
	Questions []Question // one for each cell that carries points

	cells []handedOut
}

// A Question is the stretch of the handout that leads to a cell with points.
type Question struct {
	Title string // as students saw it, in Markdown; the grade_id if it has no heading
	Text  string // its Markdown from below the title to the answer
	Cell  int    // the cell with the points

	start int
}

type handedOut struct {
	*nb.Cell
	role     nb.Role
	question int
	opens    bool // it is the text that starts a question, or the text after the last
	names    []string
	print    fingerprint
}

// New reads a handout.
func New(release *nb.Notebook) *Handout {
	h := &Handout{}
	for _, c := range release.Cells {
		given := handedOut{Cell: c, role: c.Role(), question: None, print: fingerprintOf(c.Source)}
		if given.role.Solution && c.Type == nb.Code {
			given.names = declaredIn(c)
		}
		h.cells = append(h.cells, given)
	}
	after := 0
	for i, c := range h.cells {
		if c.role.IsTest() || c.role.IsWritten() {
			h.Questions = append(h.Questions, Question{Cell: i, start: h.start(after, i)})
			after = i + 1
		}
	}
	for q := range h.Questions {
		h.cut(q)
	}
	// A heading after the last question starts a closing part, such as "Handing in".
	if closing := slices.IndexFunc(h.cells[after:], func(c handedOut) bool { return c.heading() != "" }); closing >= 0 {
		h.cells[after+closing].opens = true
		for i := after + closing; i < len(h.cells); i++ {
			h.cells[i].question = None
		}
	}
	h.giveTitles()
	return h
}

// start finds the first cell of a question among those from first to last: its
// heading, else its first text. The notebook's own title starts no question.
func (h *Handout) start(first, last int) int {
	if first == 0 && last > 1 && strings.HasPrefix(h.cells[0].Source, "# ") {
		first++
	}
	for i := last; i >= first; i-- {
		if h.cells[i].heading() != "" {
			return i
		}
	}
	if text := slices.IndexFunc(h.cells[first:last+1], handedOut.isText); text >= 0 {
		return first + text
	}
	return first
}

// cut gives a question all the cells from its start on. The next one takes its own back.
func (h *Handout) cut(q int) {
	question := &h.Questions[q]
	h.cells[question.start].opens = h.cells[question.start].isText()
	var texts []string
	for i := question.start; i < len(h.cells); i++ {
		if h.cells[i].question = q; i <= question.Cell && h.cells[i].isText() {
			texts = append(texts, h.cells[i].Source)
		}
	}
	question.Text = strings.Join(texts, "\n\n")
	if firstLine, rest, _ := strings.Cut(question.Text, "\n"); headingLine.MatchString(firstLine) {
		question.Text = strings.TrimSpace(rest)
	}
}

func (c handedOut) isText() bool { return c.Type == nb.Markdown && !c.role.Solution }

var (
	headingLine = regexp.MustCompile(`(?m)^#{1,6}[ \t]+(.+?)[ \t#]*$`)
	fencedCode  = regexp.MustCompile("(?s)```.*?```")
	partLabel   = regexp.MustCompile(`(?m)^\*\*(\(?\w{1,3}[.)].*?)\.?\*\*`) // such as **(b) The squeeze.**
)

// heading returns the first heading of a text cell, or "".
func (c handedOut) heading() string {
	if match := headingLine.FindStringSubmatch(fencedCode.ReplaceAllString(c.Source, "")); match != nil && c.isText() {
		return match[1]
	}
	return ""
}

// giveTitles names each question by its heading, and tells apart those that share one.
func (h *Handout) giveTitles() {
	for first := 0; first < len(h.Questions); {
		heading, end := h.cells[h.Questions[first].start].heading(), first+1
		for end < len(h.Questions) && h.cells[h.Questions[end].start].heading() == "" {
			end++
		}
		for q := first; q < end; q++ {
			question := &h.Questions[q]
			switch label := partLabel.FindStringSubmatch(question.Text); {
			case heading == "":
				question.Title = h.cells[question.Cell].role.ID
			case end == first+1:
				question.Title = heading
			case label != nil:
				question.Title = heading + ": " + label[1]
			default:
				question.Title = fmt.Sprintf("%s: part %d", heading, q-first+1)
			}
		}
		first = end
	}
}
