package gradebook

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// regrade adds the rows of a source to the folder, and outlines the result as student=total, with ? for a review.
func (f folder) regrade(class roster.Roster, source string, rows ...*grade.Row) string {
	f.Helper()
	book, err := Open(f.dir, homework, 0, sheet.Reader{})
	if err != nil {
		f.Fatal(err)
	}
	if _, err = book.Add(rows, source, class); err != nil {
		f.Fatal(err)
	}
	summary, err := book.Write()
	if err := errors.Join(err, book.Close()); err != nil {
		f.Fatal(err)
	}
	var all []string
	for _, r := range summary.Results {
		all = append(all, fmt.Sprintf("%s=%g%s", r.Student, r.Total, strings.Repeat("?", min(1, len(r.Review)))))
	}
	return strings.Join(all, " ")
}

func absent(student string) *grade.Row {
	return &grade.Row{Submission: &submission.Submission{Student: student, Status: submission.Missing}}
}

// 27518ab took Brightspace's "#" for a part of the id.
func TestMarksFollowAStudentsNewID(t *testing.T) {
	const grades = "student,total,max,code,why,status,note,file\n#s1,4.5,5,2,2.5,graded,,#s1.ipynb\n#s2,2,5,1,1,graded,,#s2.ipynb\n#s3,0,5,0,0,missing,,\n"
	class := roster.Roster{roster.Known("s1", "#s1"), roster.Known("s2", "#s2"), roster.Known("s3", "#s3")}
	for name, comment := range map[string]string{"UTF-8": "Très bien", "decomposed": "Tre\u0300s bien"} {
		f := folder{t, t.TempDir()}
		marks := "student,exercise,mark,max,comment,answer,attention,key\n#s1,why,2.5,3," + comment + ",Yes.,," + "k1-" + hash("#s1") + "-" + hash("Yes.") +
			"\n#s2,why,1,3,,No.,," + "k1-" + hash("#s2") + "-" + hash("No.") + "\n#s2,code,1,,,,,\n"
		for file, content := range map[string]string{stateDir + "/" + GradesFile: grades, MarksFile: marks} {
			if err := atomicfile.Write(f.dir+"/"+file, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		const want = "s1=4.5 s2=2 s3=2"
		if got := f.regrade(class, "late", absent("s1"), absent("s2"), row("s3", right, "")); got != want {
			t.Errorf("%s, late work alone: %s", name, got)
		}
		if got := f.regrade(class, "all", row("s1", right, "Yes."), row("s2", wrong, "No."), absent("s3")); !strings.HasPrefix(got, "s1=4.5 s2=2 s3=") {
			t.Errorf("%s, the class again: %s", name, got)
		}
		f.expect(FeedbackDir+"/s1.html", "Très bien")
	}
}
