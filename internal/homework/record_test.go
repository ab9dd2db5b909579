package homework

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
)

const marksFile = "graded/marks.csv"

// twoStudents returns a course that has been graded once.
func twoStudents(t *testing.T) *course {
	c := newCourse(t)
	c.handIn("first/s1.ipynb", "right", "First answer")
	c.handIn("first/s2.ipynb", "wrong", "Second answer")
	c.grade("first", "s1=2 s2=0")
	return c
}

func points(p float64) decision.Mark { return decision.Mark{Points: &p} }

func TestAnOlderCopyOfTheSpreadsheetLosesNothing(t *testing.T) {
	c := twoStudents(t)
	older := c.read(marksFile)
	c.edit(marksFile, "s1,why,,3,,", "s1,why,3,3,Good,")
	c.has(c.grade("first", "s1=5 s2=0"), "1 total changed:\n  s1: 2 → 5 (why 0 → 3, marked by marks.csv)")
	middle := c.read(marksFile)
	c.write(marksFile, older)
	c.has(c.grade("first", "s1=5 s2=0"), "No total changed.")

	c.write(marksFile, strings.Replace(older, "s2,why,,", "s2,why,1,", 1))
	c.grade("first", "s1=5 s2=1")
	c.edit(marksFile, "s1,why,3,", "s1,why,2,")
	c.grade("first", "s1=4 s2=1")
	for _, stale := range []string{middle, older, "student,exercise,mark\n", ""} {
		c.write(marksFile, stale)
		c.grade("first", "s1=4 s2=1")
	}
	c.must(errors.Join(os.Remove(c.in(marksFile)), os.RemoveAll(c.in("graded/marks"))))
	c.grade("first", "s1=4 s2=1")
	c.has(c.read(marksFile), "s1,why,2,3,Good,")

	c.write(marksFile, strings.Replace(older, "s1,why,,", "s1,why,0.5,", 1))
	c.has(c.grade("first", "s1=2? s2=1"), "the markers disagree", "gave 2", "gave 0.5")
	c.edit(marksFile, "s1,why,,", "s1,why,2.5,", "s2,why,1,", "s2,why,-,")
	c.has(c.grade("first", "s1=4.5 s2=0"), "as the mark was withdrawn", "1 written answer to mark")
}

func TestASpreadsheetThatWasSortedWithItsHeader(t *testing.T) {
	c := newCourse(t)
	var want []string
	for i := range 14 {
		c.handIn(fmt.Sprintf("first/a%02d.ipynb", i), "right", fmt.Sprint("Answer ", i))
		want = append(want, fmt.Sprintf("a%02d=3", i))
	}
	c.handIn("first/z.ipynb", "right", "Last")
	c.grade("first", "")
	lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(c.read(marksFile), "\uFEFF"), ",why,,", ",why,1,"), "\n")
	slices.Sort(lines)
	c.write(marksFile, strings.Join(lines, "\n"))
	c.grade("first", strings.Join(want, " ")+" z=3")
}

func TestPointsForTheWholeNotebookCount(t *testing.T) {
	c := twoStudents(t)
	c.write("first/s3.ipynb", "{")
	c.grade("first", "s1=2 s2=0 s3=0?")
	c.edit(marksFile, "s3,(notebook),,,,", "s3,(notebook),4,,Read on paper,", "s1,why,", "s1,(notebook),-1,,Late\ns2,(notebook),6\ns1,why,")
	c.has(c.grade("first", "s1=1 s2=6? s3=4"), "makes 6 of 5")
	c.has(c.read("graded/feedback/s3.html"), "4 of 5", "Read on paper")
}

func TestAZeroDoesNotOutliveItsTest(t *testing.T) {
	c := newCourse(t)
	c.handIn("first/s1.ipynb", "broken", "")
	c.grade("first", "s1=0?")
	s := c.sit("Ann")
	c.choose(s, "Keep the test's result")
	c.finish("s1=0")
	c.edit("hw1.ipynb", "wants(`right`)", "wants(`broken`)")
	c.has(c.grade("first", "s1=2?"), "the test or its result changed after it was marked: Ann gave 0", "left out, as under review: s1")
	task := c.choose(s, "Keep the test's result: 2")
	c.has(fmt.Sprint(task.Evidence), "when it was marked, for 2 points: does not compile", "wants(`right`)", "now, for 2 points: passed")
	c.finish("s1=2")
	c.has(c.read("graded/upload/grades.csv"), "s1,2\n")
}

func TestACorruptDownloadReplacesNothing(t *testing.T) {
	c := twoStudents(t)
	c.write("first/s1.ipynb", "{")
	c.has(c.grade("first", "s1=2? s2=0"), "so the earlier one still counts")
	c.choose(c.sit("Ann"), "Notebook 1 counts")
	c.grade("first", "s1=2 s2=0")
	c.has(c.read("graded/feedback/s1.html"), "First answer")
}

func TestAPersonChoosesBetweenTwoNotebooks(t *testing.T) {
	c := newCourse(t)
	c.handIn("late/s1.ipynb", "right", "Second thoughts")
	c.handIn("first/s1.ipynb", "wrong", "First thoughts")
	c.grade("late", "s1=2")
	s := c.sit("Ann")
	c.must(s.Mark(gradebook.Place{}, taskOf(s, "s1", "why").Keys, points(3)))
	c.grade("first", "s1=5?")
	c.must(errors.Join(os.RemoveAll(c.in("late")), os.RemoveAll(c.in("first"))))

	c.choose(s, "Notebook 2 counts")
	c.has(c.finish("s1=3?"), "s1: 5 → 3 (s1.ipynb counts now)", "the answer changed after it was marked: Ann gave 3")
	task := taskOf(s, "s1", "why")
	if len(task.Evidence) != 2 || task.Evidence[0].Answer.Text() != "First thoughts" || task.Evidence[1].Answer.Text() != "Second thoughts" {
		t.Fatalf("the marker should see both answers: %+v", task.Evidence)
	}
	c.must(s.Mark(gradebook.Place{}, task.Keys, points(1)))
	c.finish("s1=1")
	c.must(s.Mark(gradebook.Place{}, taskOf(s, "s1", "(choice)").Keys, points(1)))
	c.finish("s1=5") // each answer has kept its own mark
	c.has(c.read("graded/history.csv"), "notebook 2: s1.ipynb", "Ann,chose notebook 2", "why,Ann,gave 3", "total 1: ")
}

func TestASecondFileInOneDownloadIsAReviewOnlyIfItHasMore(t *testing.T) {
	c := newCourse(t)
	c.handIn("first/s1/hw1.ipynb", "wrong", "Both answered")
	c.handIn("first/s1/hw1 (1).ipynb", "right", "")
	c.handIn("first/s2/hw1.ipynb", "right", "Both answered")
	c.handIn("first/s2/hw1 (1).ipynb", "wrong", "")
	c.grade("first", "s1=0? s1 (2)= s2=2 s2 (2)=")
	c.choose(c.sit("Ann"), "Notebook 2 counts")
	c.finish("s1=2 s2=2 s2 (2)=")
}

func TestAQuestionThatWasChangedAfterItWentOutIsNobodysAnswer(t *testing.T) {
	c := newCourse(t)
	c.handIn("first/s1.ipynb", "right", "First answer")
	c.handIn("first/s2.ipynb", "right", "")
	c.edit("hw1.ipynb", "ordre", "order") // before the first grading
	c.handIn("first/s3.ipynb", "right", "")
	c.has(c.grade("first", "s1=2 s2=2 s3=2"), "1 written answer to mark:")
	c.edit(marksFile, "s1,why,,", "s1,why,3,")
	c.grade("first", "s1=5 s2=2 s3=2")
	marks := c.read(marksFile)
	for _, edit := range [][]string{{"points?", "pointes?"}, {"Why does the bound not depend on", "Explain why the bound holds whatever"}} {
		c.edit("hw1.ipynb", edit...)
		if c.grade("first", "s1=5 s2=2 s3=2"); c.read(marksFile) != marks {
			t.Errorf("after %q, marks.csv is\n%s\nand was\n%s", edit, c.read(marksFile), marks)
		}
	}
}

func TestAMarkThatWasLoweredInTheCourseSystemStays(t *testing.T) {
	c := newCourse(t)
	c.Roster = c.write("export.csv", "Student,ID,SIS Login ID,Section,HW 1 (55)\nA,101,s1,,\nB,102,s2,,\nC,103,s3,,\n")
	c.handIn("first/s1.ipynb", "right", "")
	c.handIn("first/s2.ipynb", "right", "")
	c.handIn("late/s3.ipynb", "right", "")
	c.grade("first", "s1=2 s2=2 s3=0")
	c.edit("export.csv", "s1,,", "s1,,2.00", "s2,,", "s2,,1.50", "s3,,", "s3,,0.00")
	c.must(os.Chtimes(c.Roster, time.Time{}, time.Now())) // a file system's own clock lags
	c.has(c.grade("late", "s1=2 s2=2 s3=2"), "in the course system (to replace it, clear it in the export): s2")
	if got := c.read("graded/upload/grades.csv"); got != "Student,ID,SIS Login ID,Section,HW 1 (55)\nA,101,s1,,2\nC,103,s3,,2\n" {
		t.Errorf("the upload is\n%s", got)
	}
	// After that upload, the late work is given 0 there, and the export is made again.
	c.must(os.Chtimes(c.Roster, time.Time{}, time.Now().Add(time.Minute)))
	c.has(c.finish("s1=2 s2=2 s3=2"), "clear it in the export): s2\n", "--replace-earlier): s3\n")
}

func TestAFileThatCannotBeWrittenLeavesNoStaleUpload(t *testing.T) {
	c := twoStudents(t)
	c.edit(marksFile, "s1,why,,", "s1,why,3,")
	// A folder in its place refuses the write, as a file that Excel has open on Windows does.
	c.must(errors.Join(os.Remove(c.in("graded/grades.csv")), os.Mkdir(c.in("graded/grades.csv"), 0o755)))
	if _, err := c.tryGrade("first", false); err == nil || !strings.Contains(err.Error(), "close it") {
		t.Errorf("error %v", err)
	}
	if left := must(os.ReadDir(c.in("graded/upload"))); len(left) > 0 {
		t.Errorf("%v may still be uploaded", left)
	}
	c.must(os.Remove(c.in("graded/grades.csv")))
	c.has(c.grade("first", "s1=5 s2=0"), "s1: 2 → 5")
}

func TestTeams(t *testing.T) {
	c := newCourse(t)
	c.Roster = c.write("roster.csv", "student,group\ns1,Red\ns2,Red\ns3,Blue\ns4,Blue\n")
	for _, id := range []string{"s1", "s2", "s3"} {
		c.handIn("first/"+id+".ipynb", "right", "By "+id)
	}
	if _, err := c.tryGrade("first", false); err == nil || !strings.Contains(err.Error(), "--group-column group") {
		t.Fatalf("error %v", err)
	}
	c.Columns.Group = "group"
	c.grade("first", "s1=2 s2=2 s3=2 s4=2")
	c.edit(marksFile, "s3,why,,", "s3,why,3,")
	c.edit(marksFile, "s1,why,", "s4,why,,,Your part was best\ns1,why,")
	c.grade("first", "s1=2 s2=2 s3=5 s4=5")
	c.has(c.read("graded/feedback/s4.html"), "Your part was best")
	c.has(fmt.Sprint(taskOf(c.sit("Ann"), "s3", "why").Students), "s3 s4")
	c.Columns.Group = "none"
	c.grade("first", "s1=2 s2=2 s3=5 s4=0")
	c.Columns.Group = "group"
	c.grade("first", "s1=2 s2=2 s3=5 s4=5")
	must(Finish(c.Out, "s3"))
	c.expect("s1=2 s2=2 s4=5")
}

func TestAFileWithoutAnOwnerIsKeptUntilItIsRenamed(t *testing.T) {
	c := twoStudents(t)
	c.Roster = c.write("roster.csv", "s1\ns2\ns3\n")
	c.handIn("first/Untitled.ipynb", "right", "Whose?")
	c.grade("first", "s1=2 s2=0 s3=0? Untitled=2?")
	c.edit(marksFile, "Untitled,why,,", "Untitled,why,1,")
	c.handIn("late/s1.ipynb", "right", "First answer")
	c.grade("late", "s1=2 s2=0 s3=0? Untitled=3?")
	c.must(os.Rename(c.in("first/Untitled.ipynb"), c.in("first/s3.ipynb")))
	c.grade("first", "s1=2 s2=0 s3=3")
}

func TestMarksOutliveTheNameOfTheirExercise(t *testing.T) {
	c := twoStudents(t)
	c.edit(marksFile, "s1,why,,", "s1,why,3,")
	c.edit("hw1.ipynb", `"grade_id": "why"`, `"grade_id": "because"`)
	c.has(c.grade("first", "s1=2 s2=0"), "kept but not counted for what this gradebook does not have: the exercise why")
	c.edit("hw1.ipynb", `"grade_id": "because"`, `"grade_id": "why"`)
	c.grade("first", "s1=5 s2=0")
}

func TestTheRubric(t *testing.T) {
	c := twoStudents(t)
	ann, bob, here := c.sit("Ann"), c.sit("Bob"), gradebook.Place{}
	task := taskOf(ann, "s1", "why")
	both, order := task.Rubric[0], task.Rubric[1]
	if len(task.Rubric) != 3 || task.Rubric[2].Points != -1 || task.Model != "Both inequalities hold at every mistake." {
		t.Fatalf("%+v", task)
	}
	c.must(ann.Mark(here, task.Keys, decision.Mark{Items: []string{both.ID}, Comment: "Nearly"}))
	c.must(ann.Mark(here, taskOf(ann, "s2", "why").Keys, decision.Mark{Items: []string{both.ID, order.ID}}))
	c.finish("s1=4 s2=3")
	c.has(c.read("graded/feedback/s1.html"), "<strong>&#43;2</strong> Names both inequalities", "Nearly")
	stale := c.read(marksFile)

	c.edit("hw1.ipynb", "+2 Names both", "+1.5 Names both", "Says that neither uses", "Says that neither step uses")
	c.has(c.grade("first", "s1=3.5 s2=2.5"), "as the rubric changed")
	c.write(marksFile, stale)
	c.finish("s1=3.5 s2=2.5")
	c.has(c.read("graded/feedback/s2.html"), "neither step uses")

	c.must(errors.Join(ann.Refresh(), bob.Refresh()))
	both = taskOf(ann, "s1", "why").Rubric[0]
	both.Points = 1
	c.must(ann.SetItem(here, "why", both))
	c.finish("s1=3 s2=2")
	both.Points = 0.5
	c.must(bob.SetItem(here, "why", both))
	c.has(c.finish("s1=2.5? s2=1.5?"), "+1 by Ann, and +0.5 by Bob")
	must(bob.Undo())
	c.grade("first", "s1=3 s2=2")
}

func TestItemsOfTheRubricKeepTheirOwnValues(t *testing.T) {
	c := newCourse(t)
	c.edit("hw1.ipynb", "Says that neither uses the order", "Names both inequalities")
	c.handIn("first/s1.ipynb", "right", "An answer")
	c.grade("first", "s1=2")
	s := c.sit("Ann")
	task := taskOf(s, "s1", "why")
	c.must(s.Mark(gradebook.Place{}, task.Keys, decision.Mark{Items: []string{task.Rubric[0].ID}}))
	c.grade("first", "s1=4")

	first := c.read("hw1.ipynb")
	c.edit("hw1.ipynb", "- +2", "- +0.5")
	c.grade("first", "s1=2.5")
	c.edit("hw1.ipynb", "- +0.5", "Was 0.5:", "- +1", "Was 1:")
	c.grade("first", "s1=2.5")
	c.write("hw1.ipynb", first)
	c.grade("first", "s1=4")
}

func TestARubricOfDeductionsStartsFromFullMarks(t *testing.T) {
	c := newCourse(t)
	c.edit("hw1.ipynb", "- +2", "- -2", "- +1", "- -1")
	c.handIn("first/s1.ipynb", "right", "An answer")
	c.grade("first", "s1=2")
	s := c.sit("Ann")
	c.must(s.SetItem(gradebook.Place{}, "why", gradebook.Item{Points: 0.5, Text: "A neat figure"}))
	task := taskOf(s, "s1", "why")
	task.Mark.Items = []string{task.Rubric[0].ID, task.Rubric[3].ID}
	c.must(s.Mark(gradebook.Place{}, task.Keys, task.Mark))
	c.finish("s1=3.5")
}

func TestPartsDivideTheAnswersAndIdenticalOnesAreMarkedOnce(t *testing.T) {
	c := newCourse(t)
	for i := range 30 {
		c.handIn(fmt.Sprintf("first/s%d.ipynb", i), "right", fmt.Sprint("Answer ", i/2))
	}
	c.grade("first", "")
	marked := 0
	for part := 1; part <= 3; part++ {
		s := must(gradebook.Sit(c.Out, fmt.Sprint("Marker ", part), part, 3))
		v := s.Show(gradebook.Place{}, gradebook.Stay)
		if left := v.Tabs[0].Left; left == 0 || left != v.Tabs[0].Total {
			t.Errorf("part %d starts with %+v", part, v.Tabs[0])
		}
		for ; v.Task != nil; v = s.Show(v.Place, gradebook.NextOpen) {
			c.must(s.Mark(v.Place, v.Task.Keys, points(1)))
			marked++
		}
	}
	if said := c.finish(""); marked != 15 || strings.Contains(said, "to mark") || len(must(os.ReadDir(c.in("graded/marks")))) != 4 {
		t.Errorf("%d decisions, and\n%s", marked, said)
	}
	c.handIn("late/new.ipynb", "right", "Answer 3")
	c.grade("late", "")
	if task := c.sit("Ann").Show(gradebook.Place{}, gradebook.Stay).Task; !task.Suggested || *task.Mark.Points != 1 || len(task.Keys) != 1 {
		t.Errorf("a late answer should be offered its twins' mark: %+v", task)
	}
}

func TestForgetLeavesTheStudentWhoseIDAFileOnceHad(t *testing.T) {
	c := twoStudents(t)
	c.must(os.Rename(c.in("first/s2.ipynb"), c.in("first/s3.ipynb")))
	c.grade("first", "s1=2 s3=0")
	c.handIn("first/s2.ipynb", "right", "The real one")
	c.grade("first", "s1=2 s2=2 s3=0")
	c.edit(marksFile, "s2,why,,", "s2,why,3,", "s3,why,,", "s3,why,1,")
	c.finish("s1=2 s2=5 s3=1")
	must(Finish(c.Out, "s3"))
	c.expect("s1=2 s2=5")
}

func TestForgetErasesAStudentEverywhere(t *testing.T) {
	c := twoStudents(t)
	c.handIn("first/zebedee.ipynb", "right", "First answer") // the same as that of s1, whose note says so
	c.handIn("late/zebedee.ipynb", "right", "Zebedee's words")
	c.grade("first", "")
	c.edit(marksFile, "zebedee,why,,3,,", "zebedee,why,1,3,Dear Zebedee,", "s1,why,,", "s1,why,3,")
	c.edit("graded/grades.csv", "s2,0", "s2,1")
	c.grade("late", "s1=5 s2=0 zebedee=3?")
	c.edit("graded/grades.csv", "s2,0", "s2,2")
	must(Finish(c.Out, "Zebedee"))
	c.expect("s1=5 s2=0")
	c.must(filepath.WalkDir(c.Out, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(strings.ToLower(path+string(must(os.ReadFile(path)))), "zebedee") {
			t.Errorf("%s still has the student", path)
		}
		return err
	}))
	c.must(os.Remove(c.in("first/zebedee.ipynb")))
	c.grade("first", "s1=5 s2=0")
}
