package homework

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

var weeks = flag.Int("weeks", 3, "how many seeds TestAWeekOfMarkingLosesNothing tries")

// A week is a course in which things happen at random. Its model of the record is plain: for
// each answer, the marks that no later marker had in front of them.
type week struct {
	*course
	*rand.Rand
	markers  []*gradebook.Sitting   // the last works on a copy of the folder
	sheets   []string               // every marks.csv that was ever written
	answers  []string               // every written answer that grade has seen
	comments []string               // each mark has its own
	standing map[string][]modelMark // by answer
}

type modelMark struct {
	points  int
	comment string
}

const classSize = 5

func TestAWeekOfMarkingLosesNothing(t *testing.T) {
	for seed := range *weeks {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := &week{course: newCourse(t), Rand: rand.New(rand.NewPCG(uint64(seed), 0)), standing: map[string][]modelMark{}}
			for i := range classSize {
				w.newWork("first", i)
			}
			w.regrade("first")
			w.markers = []*gradebook.Sitting{w.sit("Ann"), w.sit("Bob"), nil}
			w.takeCopy()
			events := []func(){w.markOnPage, w.markOnPage, w.markOnPage, w.markInOldSheet, w.saveOldSheet, w.lateWork, w.fixTest, w.kill, w.takeCopy, w.chooseNotebook}
			for range 40 {
				events[w.IntN(len(events))]()
			}
			w.takeCopy()
			w.regrade("first")
			w.check()
		})
	}
}

func (w *week) newWork(download string, student int) {
	w.answers = append(w.answers, fmt.Sprintf("Answer %d of s%d.", len(w.answers), student))
	w.handIn(fmt.Sprintf("%s/s%d.ipynb", download, student), []string{"right", "wrong", "broken"}[w.IntN(3)], w.answers[len(w.answers)-1])
}

func (w *week) regrade(download string) {
	w.grade(download, "")
	w.sheets = append(w.sheets, w.read(marksFile))
}

// note adds a mark to the model. seen is what its marker was shown, which names each mark by its comment.
func (w *week) note(answer, seen string) modelMark {
	g := modelMark{w.IntN(4), fmt.Sprintf("<%d>", len(w.comments))}
	w.comments = append(w.comments, g.comment)
	w.standing[answer] = append(slices.DeleteFunc(w.standing[answer], func(old modelMark) bool { return strings.Contains(seen, old.comment) }), g)
	return g
}

func (w *week) markOnPage() {
	s := w.markers[w.IntN(len(w.markers))]
	if w.IntN(2) == 0 { // else the page is an old one
		w.must(s.Refresh())
	}
	task := taskOf(s, fmt.Sprint("s", w.IntN(classSize)), "why")
	if w.IntN(4) == 0 {
		w.must(s.Mark(gradebook.Place{}, task.Keys, points(3)))
		must(s.Undo())
	}
	g := w.note(task.Evidence[0].Answer.Text(), task.Mark.Comment+task.Review)
	w.must(s.Mark(gradebook.Place{}, task.Keys, decision.Mark{Points: new(float64(g.points)), Comment: g.comment}))
}

func (w *week) markInOldSheet() {
	rows := must(csv.NewReader(strings.NewReader(w.sheets[w.IntN(len(w.sheets))])).ReadAll())
	written := slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return row[1] != "why" })
	row := written[w.IntN(len(written))]
	g := w.note(row[5], row[4]+row[6])
	row[2], row[4] = fmt.Sprint(g.points), g.comment
	w.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	var content strings.Builder
	w.must(csv.NewWriter(&content).WriteAll(rows))
	w.write(marksFile, content.String())
	must(w.tryGrade("first", true))
	w.saveOldSheet()
}

func (w *week) saveOldSheet() {
	w.write(marksFile, w.sheets[w.IntN(len(w.sheets))])
	w.regrade("first")
}

func (w *week) lateWork() {
	w.must(os.RemoveAll(w.in("late")))
	w.newWork("late", w.IntN(classSize))
	if w.IntN(2) == 0 {
		w.regrade("late")
		return
	}
	must(w.tryGrade("late", true))
	w.regrade("first")
}

func (w *week) fixTest() {
	if strings.Contains(w.read("hw1.ipynb"), "wants(`right`)") {
		w.edit("hw1.ipynb", "wants(`right`)", "wants(`broken`)")
	} else {
		w.edit("hw1.ipynb", "wants(`broken`)", "wants(`right`)")
	}
	w.regrade("first")
}

// kill ends Ann's sitting in the middle of a line, and starts another.
func (w *week) kill() {
	for _, path := range must(filepath.Glob(w.in("graded/marks/Ann-*"))) {
		if content := string(must(os.ReadFile(path))); strings.HasSuffix(content, "\n") {
			w.must(os.WriteFile(path, []byte(content+`{"version":1,"id":"ab`), 0o644))
		}
	}
	w.markers[0] = w.sit("Ann")
}

// takeCopy brings back the files of the marker who works apart, and gives them a new copy. Their
// older copies of the others' files come back too, once grade has seen the newer ones.
func (w *week) takeCopy() {
	w.finish("")
	for _, path := range must(filepath.Glob(w.in("copy/marks/*"))) {
		w.write("graded/marks/"+filepath.Base(path), string(must(os.ReadFile(path))))
	}
	w.must(os.RemoveAll(w.in("copy")))
	w.must(os.CopyFS(w.in("copy"), os.DirFS(w.Out)))
	w.markers[2] = must(gradebook.Sit(w.in("copy"), "Cy", 1, 1))
}

func (w *week) chooseNotebook() {
	s := w.markers[1]
	w.must(s.Refresh())
	task := taskOf(s, fmt.Sprint("s", w.IntN(classSize)), "(choice)")
	w.must(s.Mark(gradebook.Place{}, task.Keys, task.Choices[w.IntN(len(task.Choices))].Mark))
}

func (w *week) check() {
	w.has(w.read("graded/history.csv"), w.comments...)
	var notebooks string
	for _, path := range must(filepath.Glob(w.in("graded/.novikoff/notebooks/*"))) {
		notebooks += string(must(os.ReadFile(path)))
	}
	w.has(notebooks, w.answers...)
	// Whichever notebook counts, its answer has the one mark that stands, or a review that names all that do.
	for i := range classSize {
		student, s := fmt.Sprint("s", i), w.sit("Dee")
		for _, choice := range taskOf(s, student, "(choice)").Choices {
			w.must(s.Mark(gradebook.Place{}, taskOf(s, student, "(choice)").Keys, choice.Mark))
			w.finish("")
			rows := must(sheet.Reader{}.Read(w.in(marksFile), "student")).Rows
			row := rows[slices.IndexFunc(rows, func(r sheet.Row) bool { return r.Cell(0) == student && r.Cell(1) == "why" })]
			want := w.standing[row.Cell(5)]
			if len(want) == 1 {
				w.has(strings.Join(row.Cells, ","), fmt.Sprintf("why,%d,3,%s,%s,,k2", want[0].points, want[0].comment, row.Cell(5)))
				continue
			}
			for _, g := range want {
				w.has(row.Cell(6), fmt.Sprintf("gave %d (%q)", g.points, g.comment))
			}
			if row.Cell(2) != "" {
				w.Errorf("%q has a mark, though those that stand are %v", row.Cells, want)
			}
		}
	}
}
