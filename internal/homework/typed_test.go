package homework

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/novikoff/novikoff/internal/homework/decision"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
)

const gradesFile = "graded/grades.csv"

// export saves the course system's marks for s1 and s2, as they are now.
func (c *course) export(s1, s2 string) {
	c.Roster = c.write("export.csv", "Student,ID,SIS Login ID,Section,HW 1 (55)\nA,101,s1,,"+s1+"\nB,102,s2,,"+s2+"\n")
	c.must(os.Chtimes(c.Roster, time.Time{}, time.Now())) // a file system's own clock lags
}

func (c *course) expectUpload(rows string) {
	c.Helper()
	if _, got, _ := strings.Cut(c.read("graded/upload/grades.csv"), "\n"); got != rows {
		c.Fatalf("the upload has\n%s\nwant\n%s", got, rows)
	}
}

func TestAPenaltyThatEqualsAnEarlierTotalStays(t *testing.T) {
	c := newCourse(t)
	c.handIn("first/s1.ipynb", "right", "First answer")
	c.handIn("first/s2.ipynb", "right", "Second answer")
	c.export("", "3") // given there before anything was graded here
	c.grade("first", "s1=2 s2=2")
	c.edit(marksFile, "s1,why,,", "s1,why,1,", "s2,why,,", "s2,why,1,")
	c.finish("s1=3 s2=3")
	c.edit(marksFile, "s2,why,1,", "s2,why,2,")
	c.finish("s1=3 s2=4")
	c.expectUpload("A,101,s1,,3\n")

	c.export("3", "4")
	c.edit(marksFile, "s1,why,1,", "s1,why,3,")
	c.has(c.finish("s1=5 s2=4"), "s1 from 3 to 5")
	c.export("3", "4") // the 5 was uploaded, and then lowered
	c.has(c.finish("s1=5 s2=4"), "--replace-earlier): s1")
	c.expectUpload("B,102,s2,,4\n")

	c.ReplaceEarlier = true
	c.grade("first", "s1=5 s2=4")
	c.expectUpload("A,101,s1,,5\nB,102,s2,,4\n")
	c.finish("s1=5 s2=4") // the flag was for that run only
	c.expectUpload("B,102,s2,,4\n")
}

func TestAMarkInTheExportNeedNotBeANumber(t *testing.T) {
	c := newCourse(t)
	c.handIn("first/s1.ipynb", "right", "")
	c.handIn("first/s2.ipynb", "right", "")
	for _, mark := range []string{"B+", "40%", "incomplete"} {
		c.export(mark, "Needs Grading")
		c.has(c.grade("first", "s1=2 s2=2"), "clear it in the export): s1")
		c.expectUpload("B,102,s2,,2\n")
	}
}

func TestANewRowCountsThoughItWasTypedOnceBefore(t *testing.T) {
	c := twoStudents(t)
	const penalty = "s1,(notebook),-1\n"
	first := c.read(marksFile) + penalty
	c.write(marksFile, first)
	c.finish("s1=1 s2=0")
	c.edit(marksFile, "s1,(notebook),'-1,", "s1,(notebook),0,")
	c.finish("s1=2 s2=0")
	today := c.read(marksFile)

	c.write(marksFile, first)
	c.has(c.finish("s1=2 s2=0"), "have since been replaced: s1 (notebook).")
	c.write(marksFile, today+penalty)
	c.has(c.finish("s1=2? s2=0"), "gave 0", "gave -1")
}

func TestACopiedRowWithAnUnknownStudentIsNotTheFirstStudents(t *testing.T) {
	c := twoStudents(t)
	line := strings.Split(c.read(marksFile), "\n")[1]
	c.write(marksFile, c.read(marksFile)+strings.Replace(line, "s1,why,,", "s33,why,3,", 1))
	for range 2 {
		c.has(c.grade("first", "s1=2 s2=0"), `no student "s33"`)
	}
}

func TestAMarkForAnUnknownExerciseStops(t *testing.T) {
	for _, row := range []string{"s1,whÿ,3,", "s1,,3,", "s1,cod,1\ns1,why,,"} {
		c := twoStudents(t)
		c.edit(marksFile, "s1,why,,", row)
		if _, err := Finish(c.Out, ""); err == nil || !strings.Contains(err.Error(), "marks.csv:2: the homework has no exercise") || !strings.Contains(err.Error(), "code, why") {
			t.Errorf("%q: error %v", row, err)
		}
	}
}

func TestACommentSettlesNoDispute(t *testing.T) {
	c := twoStudents(t)
	ann, bob := c.sit("Ann"), c.sit("Bob")
	keys := taskOf(ann, "s1", "code").Keys
	c.must(ann.Mark(gradebook.Place{}, keys, points(0)))
	c.must(bob.Mark(gradebook.Place{}, keys, points(1)))
	c.finish("s1=2? s2=0")
	c.edit(marksFile, "s1,code,,2,,", "s1,code,,2,Ask Ann,")
	c.has(c.finish("s1=2? s2=0"), "Ann gave 0", "Bob gave 1")
	c.must(bob.Refresh())
	c.must(bob.Mark(gradebook.Place{}, taskOf(bob, "s1", "code").Keys, decision.Mark{Comment: "Ask Bob"}))
	c.has(c.finish("s1=2? s2=0"), "Ann gave 0", "Bob gave 1")
	c.choose(bob, "Take this mark: Bob gave 1")
	c.finish("s1=1 s2=0")
}

func TestMarksInTheBlankCellsOfTheGradesCount(t *testing.T) {
	c := twoStudents(t)
	c.edit(gradesFile, "s1,2,5,2,,", "s1,2,5,2,2.5,", "s2,0,5,0,,", "s2,4,5,1,30,")
	edited := c.read(gradesFile)
	for range 2 {
		c.has(c.grade("first", "s1=4.5 s2=0"), "grades-edited.csv", "1 written answer to mark")
	}
	c.has(c.read("graded/grades-edited.csv"), edited)
	c.edit(marksFile, "s1,why,2.5,", "s1,why,1,")
	c.finish("s1=3 s2=0")
	c.write(gradesFile, edited)
	c.finish("s1=3 s2=0")

	// The page has a mark for the same answer, which the grades do not show yet.
	s := c.sit("Ann")
	c.must(s.Mark(gradebook.Place{}, taskOf(s, "s2", "why").Keys, points(1)))
	c.edit(gradesFile, "s2,0,5,0,,", "s2,0,5,0,2,")
	c.has(c.finish("s1=3 s2=0?"), "Ann gave 1", "grades.csv gave 2")
}

func TestAnOlderCopyOfTheGradesMarksNoLateWork(t *testing.T) {
	c := newCourse(t)
	c.Roster = c.write("roster.csv", "s1\ns2\n")
	c.handIn("first/s1.ipynb", "right", "")
	c.handIn("late/s2.ipynb", "right", "Late")
	c.grade("first", "s1=2 s2=0")
	older := c.read(gradesFile)
	c.grade("late", "s1=2 s2=2")
	c.write(gradesFile, older)
	c.finish("s1=2 s2=2?")
	c.expectUpload("s1,2\n")
}

func TestMarksInTheGradesOfAReleaseCount(t *testing.T) {
	for release, totals := range map[string]string{"27518ab": "s1=22 s2=6.5", "859668f": "s1=23 s2=12 s3=0"} {
		c := releasedCourse(t, release)
		// As the release left it with one answer to mark, whose mark was then typed into grades.csv.
		c.edit(marksFile, "s2,one-update,0.5,", "s2,one-update,,")
		c.edit("graded/.novikoff/grades.csv", ",0.5,", ",,")
		c.edit(gradesFile, ",0.5,", ",2.5,")
		c.regradeReleased(func(string, map[string]grade.Outcome) {})
		c.expect(totals)
	}
}
