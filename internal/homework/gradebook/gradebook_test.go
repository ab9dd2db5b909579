package gradebook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

var homework = &grade.Homework{Path: "hw.ipynb", Exercises: []grade.Exercise{
	{ID: "code", Points: 2}, {ID: "why", Points: 3, Written: true, Model: "MODEL"},
}}

func row(student string, outcome grade.Outcome, answer string) *grade.Row {
	written := nb.NewCell(nb.Markdown, answer)
	r := &grade.Row{
		Submission: &submission.Submission{Student: student, File: student + ".ipynb", Status: submission.Graded, Notebook: nb.New(written)},
		Outcomes:   map[string]grade.Outcome{"code": outcome}, Answers: map[string]grade.Writing{},
	}
	if answer != "" {
		r.Answers["why"] = grade.Writing{written}
	}
	return r
}

var right, wrong = grade.Outcome{Verdict: grade.Passed}, grade.Outcome{Verdict: grade.Failed, Misconception: "bias forgotten"}

type folder struct {
	*testing.T
	dir string
}

func (f folder) tryWrite(rows ...*grade.Row) (*Summary, error) {
	book, err := Open(f.dir, homework, 0, sheet.Reader{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	if _, err := book.Add(rows, "download", nil); err != nil {
		return nil, err
	}
	return book.Write()
}

func (f folder) write(rows ...*grade.Row) *Summary {
	f.Helper()
	summary, err := f.tryWrite(rows...)
	if err != nil {
		f.Fatal(err)
	}
	return summary
}

func (f folder) read(name string) string {
	f.Helper()
	content, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	return string(content)
}

func (f folder) edit(name string, oldNew ...string) {
	f.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(strings.NewReplacer(oldNew...).Replace(f.read(name))), 0o644); err != nil {
		f.Fatal(err)
	}
}

func (f folder) expect(name string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if content := f.read(name); !strings.Contains(content, part) {
			f.Errorf("%s lacks %q:\n%s", name, part, content)
		}
	}
}

// Instructors' scripts and half-marked folders depend on these forms.
func TestFormatsNeverChange(t *testing.T) {
	f := folder{t, t.TempDir()}
	book, err := Open(f.dir, homework, 5, sheet.Reader{})
	if err != nil || book.Close() != nil {
		t.Fatal(err)
	}
	summary := f.write(row("s1", right, "Yes."), row("s2", wrong, ""),
		&grade.Row{Submission: &submission.Submission{Student: "s2 (2)", File: "b", Status: submission.Corrupt, Extra: true, Notes: []string{"why"}}},
		&grade.Row{Submission: &submission.Submission{Student: "s3", Status: submission.Missing}})
	for name, want := range map[string]string{
		GradesFile: "student,total,max,code,why,status,note,file,review\ns1,2,5,2,,graded,1 written answer to mark.,s1.ipynb,\n" +
			"s2,0,5,0,0,graded,,s2.ipynb,\ns2 (2),,5,,,corrupt,Why.,b,\ns3,0,5,0,0,missing,,,\n",
		MarksFile:              "\uFEFFstudent,exercise,mark,max,comment,answer,attention,key\ns1,why,,3,,Yes.,,k2-e8bc163c82-2be2-a73617e317-5f9a2b7956-2d2ab28829-_\n",
		".novikoff/state.json": `{"version":2,"homework":"hw.ipynb","exercises":["code","why"],"cases":5,"graded":true}` + "\n",
	} {
		if got := f.read(name); got != want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, want)
		}
	}
	if summary.Graded != 2 || summary.Mean != 1 || summary.Median != 1 || !strings.Contains(summary.String(), "1.0 / 2  1 of 2      bias forgotten (1)") {
		t.Errorf("%+v\n%s", *summary, summary)
	}
}

func TestMarksSurviveRegrades(t *testing.T) {
	f := folder{t, t.TempDir()}
	const long = "123456789012"
	first := f.write(row("007", right, "A"), row(long, wrong, "B"), row("gone", right, "C"))
	// As a spreadsheet in a German locale saves it, with a column and a row of the instructor's own.
	f.edit(MarksFile, "007,why,,3,", "7;why;2,5;3;Good", long+",why,", "1,23457E+11;why;1", "gone,why,", "gone;why;3",
		",key\n", ";key;marker\r\n7;code;1;;late;;;;me\r\nnobody;why;2\r\n", ",", ";", "\n", "\r\n")
	second := f.write(row("007", right, "A"), row(long, wrong, "B"), row("new", right, "D"))
	f.expect(GradesFile, "007,3.5,5,1,2.5,graded,,", long+",1,5,0,1,graded,,", "gone,5,5,", "new,2,5,2,,")
	f.expect(MarksFile, ",marker\n", ",me\n", "gone,why,3", "nobody,why,2", "new,why,,3,,D")
	f.expect("feedback/007.html", "Good", "3.5 of 5")
	if len(second.Notices) != 2 || !strings.Contains(second.Notices[1], `"nobody"`) || first.Cases != second.Cases || first.Cases == 0 {
		t.Errorf("notices %q; cases %d, then %d", second.Notices, first.Cases, second.Cases)
	}
}

func TestAnEditedGradesFileIsKept(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.write(row("s1", right, "A"))
	f.edit(GradesFile, "s1,2,5,2,,", "s1,2,5,2,1.5,")
	edited := f.read(GradesFile)
	for range 2 {
		f.write(row("s1", right, "A"))
		f.expect(GradesFile, "s1,3.5,5,2,1.5,")
	}
	f.expect("grades-edited.csv", edited)
}

func TestBadMarksStopBeforeAnythingIsWritten(t *testing.T) {
	for edited, want := range map[string]string{
		"s1,why,30,":                 `marks.csv:2: the mark "30" is not a number from 0 to 3`,
		"s1,why,-1,":                 "is not a number",
		"s1,why,NaN,":                "is not a number",
		"s1,why,2,5,":                "cells have moved right",
		"s1,(notebook),ok\ns1,why,,": "is not a number",
		"s1,(choice),2\ns1,why,,":    "has no notebook 2",
		"s1,why,\"1,\nmore,text":     "fix the quotes",
	} {
		f := folder{t, t.TempDir()}
		f.write(row("s1", right, "A"))
		f.edit(MarksFile, "s1,why,,", edited)
		if _, err := f.tryWrite(row("s1", right, "A")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", edited, err, want)
		}
		f.expect(MarksFile, edited)
	}
}

func TestStudentsTextStaysText(t *testing.T) {
	f := folder{t, t.TempDir()}
	const markup = "<b>bold</b>"
	hostile := row("=A1/../"+markup+"\x1b[2J", grade.Outcome{Verdict: grade.Failed, Message: markup, Code: markup, Misconception: markup}, "@SUM(1)"+markup)
	hostile.Private = []string{"the same as OTHER"}
	summary := f.write(hostile)
	f.expect(GradesFile, "\n'=A1/")
	f.expect(MarksFile, "\n'=A1/", ",'@SUM(1)")
	const own = "feedback/_A1_..__b_bold__b___2J.html"
	for _, name := range []string{SummaryFile, WrittenFile, own} {
		if f.expect(name, "&lt;b&gt;bold"); strings.Contains(f.read(name), "<b>") {
			t.Errorf("%s has the student's markup", name)
		}
	}
	if page := f.read(own); strings.Contains(page, "MODEL") || strings.Contains(page, "OTHER") || strings.Contains(summary.String(), "\x1b") {
		t.Errorf("the page shows too much, or the summary has an escape:\n%s\n%q", page, summary)
	}
}

func TestAFolderServesOneHomeworkAndOneRun(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.write(row("s1", right, "A"))
	other := &grade.Homework{Path: "hw2.ipynb", Exercises: []grade.Exercise{{ID: "next"}}}
	if _, err := Open(f.dir, other, 0, sheet.Reader{}); err == nil || !strings.Contains(err.Error(), "holds the grades of hw.ipynb") {
		t.Errorf("error %v", err)
	}
	book, err := Open(f.dir, homework, 0, sheet.Reader{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = book.Close() }()
	if _, err := f.tryWrite(); err == nil || !strings.Contains(err.Error(), "cannot lock") {
		t.Errorf("error %v", err)
	}
}

func TestMarksAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"2.5", "2,5", "+2.50", "2.5E+00", "２．５"} {
		if mark, ok := ParsePoints(text); !ok || mark != 2.5 {
			t.Errorf("ParsePoints(%q) = %v, %v", text, mark, ok)
		}
	}
}

func TestMarksInACodePageNeedItsName(t *testing.T) {
	// In the last two, some bytes are nothing in Windows-1252, and others are its spaces.
	for name, comment := range map[string]string{"windows-1251": "Хорошо, Ђ", "cp866": "Так держать, да", "shift-jis": "よくできました、表"} {
		f := folder{t, t.TempDir()}
		f.write(row("s1", right, "A"))
		page := map[string]encoding.Encoding{"windows-1251": charmap.Windows1251, "cp866": charmap.CodePage866, "shift-jis": japanese.ShiftJIS}[name]
		f.edit(MarksFile, "\uFEFF", "", "s1,why,,3,", "s1;why;2,5;3;"+must(page.NewEncoder().String(comment)), ",", ";", "\n", "\r\n")
		saved, class := f.read(MarksFile), []*grade.Row{row("s1", right, "A"), row("Яна", right, "γ ≤ 1")}
		_, err := f.tryWrite(class...)
		if err == nil || !strings.Contains(err.Error(), "--encoding") || f.read(MarksFile) != saved {
			t.Errorf("%s: want an error and the same bytes, got %v and %q", name, err, f.read(MarksFile))
		}

		book := must(Open(f.dir, homework, 0, sheet.Reader{Encoding: name}))
		must(book.Add(class, "download", nil))
		must(book.Write())
		_ = book.Close()
		f.expect("feedback/s1.html", comment)
		f.expect(MarksFile, comment, "Яна,why,,3,,γ ≤ 1,,")
		f.expect(GradesFile, "s1,4.5,")
	}
}

func TestAGroupSharesItsMarks(t *testing.T) {
	f := folder{t, t.TempDir()}
	class := []*grade.Row{row("s1", right, "Ours"), row("s2", right, "Ours"), row("s3", right, "Ours")}
	class[1].Partner, class[2].Partner = "s1", "s1"
	if summary := f.write(class...); summary.Unmarked != 1 || strings.Count(f.read(WrittenFile), "Ours") != 1 {
		t.Errorf("the answer should be shown and counted once, not %d times", summary.Unmarked)
	}
	f.edit(MarksFile, "s1,why,,", "s3,why,1\ns1,why,3,")
	f.write(class...)
	f.expect(GradesFile, "s1,5,", "s2,5,", "s3,3,")
}

func TestAnotherPictureIsAnotherAnswer(t *testing.T) {
	f := folder{t, t.TempDir()}
	pasted := func(side int) *grade.Row {
		r := row("s1", right, "![](attachment:a.png)")
		r.Answers["why"][0].Attach("a.png", "image/png", picture(side))
		return r
	}
	f.write(pasted(1))
	f.edit(MarksFile, "s1,why,,", "s1,why,3,")
	f.write(pasted(2))
	f.edit(MarksFile, "s1,(choice),,", "s1,(choice),2,")
	if result := f.write(pasted(2)).Results[0]; result.Total != 5 || !strings.HasPrefix(result.Review, "why: the answer changed") {
		t.Errorf("%+v", result)
	}
}

func TestARowThatWasCopiedOrSavedInACodePageChangesOnlyWhatWasTyped(t *testing.T) {
	f := folder{t, t.TempDir()}
	class := func() []*grade.Row { return []*grade.Row{row("s1", right, "A"), row("s2", wrong, "B")} }
	f.write(class()...)
	f.edit(MarksFile, "s1,why,,3,,", "s1,why,2,3,γ  is wrong,")
	f.write(class()...)
	line := strings.Split(f.read(MarksFile), "\n")[1]
	f.edit(MarksFile, line, strings.Replace(line, "γ  is", "? is", 1)+"\n"+strings.Replace(line, "s1,why,2", "s2,why,2", 1)+"\n"+strings.Replace(line, "s1,why,2", "s1,code,1", 1))
	f.write(class()...)
	f.expect(GradesFile, "s1,3,5,1,2,graded,,s1.ipynb,\n", "s2,2,5,0,2,graded,,s2.ipynb,\n")
	f.expect(MarksFile, "s1,why,2,3,γ  is wrong,")
}
