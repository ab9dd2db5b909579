package homework

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/dev/testenv"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/jupyter"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// The first screen of docs/teaching.md, for a class of three in Canvas. Kim hands in Zoë's notebook.
func TestFromOneCopyToUploadedMarks(t *testing.T) {
	env, homework, root := testenv.GetGo(t), releasedHomework(t, "hw1.ipynb"), t.TempDir()
	in := func(parts ...string) string { return filepath.Join(root, filepath.Join(parts...)) }
	read := func(parts ...string) string { return string(must(os.ReadFile(in(parts...)))) }
	env.Run(t, "assign", homework, "--out", in("release"), "--one-copy")
	handout := in("release", "hw1.ipynb")
	write(t, in("download", "onezoë_101_5001_hw1.ipynb"), solved(homework, handout, " S1", ownNumbers...))
	write(t, in("download", "anon_x9Y2k_5002_hw1.ipynb"), solved(homework, handout, "s2"))
	write(t, in("download", "threekim_103_5003_hw1-1.ipynb"), solved(homework, handout, "s1", ownNumbers...))
	export := write(t, in("export.csv"), "Student,ID,SIS Login ID,Section,Quiz (54),HW 1 (55)\n"+
		"\"One, Zoë\",101,s1,A,3,\n\"Two, Sam\",102,s2,A,4,\n\"Three, Kim\",103,s3,A,5,\n")
	expect := func(marks string, said ...string) {
		t.Helper()
		output := env.Run(t, "grade", homework, in("download"), "--out", in("graded"), "--roster", export)
		got := read("graded", "upload", "grades.csv")
		if got != "Student,ID,SIS Login ID,Section,HW 1 (55)\n"+marks || slices.ContainsFunc(said, func(text string) bool { return !strings.Contains(output, text) }) {
			t.Fatalf("wrote\n%s\nwant\n%s\nand said\n%s\nwant %q", got, marks, output, said)
		}
	}
	mark := func(rows, points string) {
		write(t, in("graded", "marks.csv"), regexp.MustCompile(`(?m)^(`+rows+`),,`).ReplaceAllString(read("graded", "marks.csv"), "$1,"+points+","))
	}
	const zoe, sam, kim = "\"One, Zoë\",101,s1,A,23\n", "\"Two, Sam\",102,s2,A,23\n", "\"Three, Kim\",103,s3,A,23\n"

	expect("", "not fully marked: s1, s2", "under review: s3")
	if grades := read("graded", "grades.csv"); !strings.Contains(grades, "found by the id typed into the notebook") || !strings.Contains(grades, `typed into the notebook is ""s1""; on the notebook's own numbers it earns 2 more`) {
		t.Errorf("the gradebook does not say how Sam was found and what Kim typed:\n%s", grades)
	}
	mark(`s\d,(?:one-update|rate)`, "1.5")
	expect(zoe+sam, "under review: s3")
	c := &course{TB: t, Grading: Grading{Out: in("graded")}}
	c.choose(c.sit("Ann"), "Right for the id or the seed in the notebook: give 2 points")
	expect(zoe+sam+kim, "3 of 3 students")
	if page := read("graded", "feedback", "s3.html"); !strings.Contains(page, "This is right for the numbers in your notebook") {
		t.Errorf("Kim's page still tells of a failure:\n%s", page)
	}

	pages := must(zip.OpenReader(in("graded", "upload", "feedback.zip")))
	defer func() { _ = pages.Close() }()
	for name, id := range map[string]string{"onezoë_101_5001": "s1", "anon_x9Y2k_5002": "s2", "threekim_103_5003": "s3"} {
		if page := must(nb.Parse(must(fs.ReadFile(pages, name+"_feedback.ipynb")))); !strings.Contains(page.Cells[0].Source, id+": **2") {
			t.Errorf("%s is not the feedback of %s: %s", name, id, page.Cells[0].Source)
		}
	}
}

// The kernel itself runs the handout: first as it is handed out, and then with an id.
func TestOneCopyInTheKernel(t *testing.T) {
	env, dir := testenv.Get(t), t.TempDir()
	source := nb.New(
		nb.NewCell(nb.Code, "import \"math\"\n\nconst seed = 0 // novikoff:seed\n\nvar half = math.Sqrt(0.25)"),
		nb.NewCell(nb.Code, "%%\nfmt.Println(half)"),
		nb.NewCell(nb.Code, "%%\ngiven.MixedPoints(seed)\nfmt.Println(seed)"),
	)
	if err := assign.AskForID(source); err != nil {
		t.Fatal(err)
	}
	source.Cells[3].Metadata["tags"] = []any{jupyter.MayFail}
	source.Cells = append(source.Cells, nb.NewCell(nb.Code, strings.Replace(source.Cells[0].Source, `""`, `"s1"`, 1)), nb.NewCell(nb.Code, source.Cells[3].Source))
	source.AssignIDs()
	ran := must(jupyter.Runner{Install: env.Install}.Execute(t.Context(), source, dir))
	for cell, want := range map[int]string{2: "0.5", 3: "needs your student id", 5: "772558452"} {
		if got := ran.Cells[cell].Printed("stdout"); !strings.Contains(got, want) {
			t.Errorf("cell %d printed %q, want %q; %v", cell+1, got, want, jupyter.Failure(ran))
		}
	}
}

// solved returns a one-copy handout as a student hands it in: with an id, and with the solutions after some replacements.
func solved(homework, handout, id string, replacements ...string) string {
	source, n := must(nb.ReadFile(homework)), must(nb.ReadFile(handout))
	edit := strings.NewReplacer(append(replacements, "// BEGIN SOLUTION", "", "// END SOLUTION", "", `student = ""`, `student = "`+id+`"`)...)
	for _, c := range n.Cells {
		if c.Role().Solution && c.Type == nb.Code {
			c.Source = source.Cells[slices.IndexFunc(source.Cells, func(own *nb.Cell) bool { return own.Role().ID == c.Role().ID })].Source
		} else if c.Role().Solution {
			c.Source = "Because, says " + id
		}
		c.Source = edit.Replace(c.Source)
	}
	return string(must(n.Marshal()))
}

// ownNumbers makes the answer by hand right only for the numbers of s1.
var ownNumbers = []string{"given.MixedPoints(seed)\n\t", "given.MixedPoints(772558452)\n\t"}
