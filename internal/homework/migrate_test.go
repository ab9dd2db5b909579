package homework

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/released"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// regradeReleased writes a released folder again with no download. Its saved results stand in for the grader, after change.
func (c *course) regradeReleased(change func(student string, outcomes map[string]grade.Outcome)) *gradebook.Summary {
	homework := must(grade.Load(c.in("hw1-update-rule.ipynb")))
	book := must(gradebook.Open(c.Out, homework, 0, sheet.Reader{}))
	defer func() { _ = book.Close() }()
	for _, row := range must(book.Add(nil, c.in("nothing"), nil)) {
		row.Outcomes, _ = grade.Saved(book.ResultsDir(), row.Student)
		change(row.Student, row.Outcomes)
		homework.Read(row)
	}
	return must(book.Write())
}

func releasedCourse(t *testing.T, release string) *course {
	c := &course{TB: t, root: filepath.Join(released.Unpack(t, release), "hw1")}
	c.Out = c.in("graded")
	return c
}

func TestReleasedFoldersOpenWholeWithoutTheirDownloads(t *testing.T) {
	for release, totals := range map[string]string{"27518ab": "s1=22 s2=4.5", "859668f": "s1=23 s2=10 s3=0"} {
		c := releasedCourse(t, release)
		if _, err := gradebook.Sit(c.Out, "Ann", 1, 1); err == nil || !strings.Contains(err.Error(), "novikoff grade hw1-update-rule.ipynb SUBMISSIONS --out "+c.Out) {
			t.Errorf("%s: error %v", release, err)
		}
		old := c.read(marksFile)
		c.must(os.RemoveAll(c.in("submissions")))
		for range 2 {
			if summary := c.regradeReleased(func(string, map[string]grade.Outcome) {}); summary.Changes != nil || summary.Cases != 7 {
				t.Errorf("%s: cases %d, and\n%s", release, summary.Cases, summary)
			}
			c.expect(totals)
			c.has(c.read("graded/feedback/s1.html"), "Très bien 0", "of s1: the margin is")
			c.write(marksFile, old)
		}
		s := c.sit("Ann")
		c.must(s.Mark(gradebook.Place{}, taskOf(s, "s1", "one-update").Keys, points(3)))
		c.write(marksFile, old)
		c.regradeReleased(func(string, map[string]grade.Outcome) {})
		c.has(c.read(marksFile), "s1,one-update,3,")
	}
}

func TestWhatAReleasedSpreadsheetLeftOpenIsAReview(t *testing.T) {
	const key = "k1-ad328846aa-0000000000\n"
	for row, want := range map[string]string{
		"s2,update,0,4,,,," + key:                                     "update: the test or its result changed",
		"s2,(notebook),4,0,,,," + key:                                 "gave 4 for it as a whole",
		"s2,gate,1,2,,,the answer changed after it was marked," + key: "gate: the answer changed",
	} {
		c := releasedCourse(t, "859668f")
		c.write(marksFile, c.read(marksFile)+row)
		summary := c.regradeReleased(func(_ string, outcomes map[string]grade.Outcome) {
			outcomes["update"] = grade.Outcome{Verdict: grade.Passed}
		})
		c.has(summary.Results[1].Review, want)
	}
}
