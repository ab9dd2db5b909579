package upload

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/base/atomicfile"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/homework/sheet"
	"github.com/novikoff/novikoff/internal/homework/submission"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file.html")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func sample(name string) string { return string(must(os.ReadFile("../testdata/lms/" + name))) }

func uploadTo(t *testing.T, export string) Upload {
	list := must(roster.Read(write(t, export), sheet.Reader{}, roster.Columns{}))
	return Upload{Title: "hw1-update-rule", Max: 25, Class: list.Students, Export: list}
}

// marks gives the class 20.5, 21.5 and so on, for the given files of a download. Each page is the student's id.
func marks(t *testing.T, u Upload, files ...string) (all []Mark) {
	for i, s := range u.Class {
		m := Mark{Submission: &submission.Submission{Student: s.ID, Status: submission.Graded}, Total: 20.5 + float64(i), Page: write(t, s.ID)}
		m.Notebook = func() *nb.Notebook { return nb.New(nb.NewCell(nb.Markdown, s.ID)) }
		if i < len(files) {
			m.File, m.OwnLabel = files[i], true
		}
		all = append(all, m)
	}
	return all
}

type written struct {
	grades, said string
	pages        map[string]string // by name in the zip
}

func run(t *testing.T, u Upload, all []Mark) written {
	dir := t.TempDir()
	// An earlier run's file, which must never be left to be uploaded.
	if err := atomicfile.Write(filepath.Join(dir, Dir, GradesFile), []byte("stale"), 0o644); err != nil {
		t.Fatal(err)
	}
	w := written{said: must(u.Write(dir, all)), pages: map[string]string{}}
	content, _ := os.ReadFile(filepath.Join(dir, Dir, GradesFile))
	w.grades = string(content)
	archive := must(zip.OpenReader(filepath.Join(dir, Dir, FeedbackFile)))
	defer func() { _ = archive.Close() }()
	for _, f := range archive.File {
		page := must(fs.ReadFile(archive, f.Name))
		switch filepath.Ext(f.Name) { // each must open as what its name says
		case ".ipynb":
			page = []byte(must(nb.Parse(page)).Cells[0].Source)
		case ".zip":
			page = must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(page), int64(len(page)))), "feedback.html"))
		}
		w.pages[f.Name] = string(page)
	}
	return w
}

func (w written) expect(t *testing.T, grades string, said ...string) {
	t.Helper()
	if w.grades != grades {
		t.Errorf("wrote\n%s\nwant\n%s\nand said\n%s", w.grades, grades, w.said)
	}
	for _, text := range said {
		if !strings.Contains(w.said, text) {
			t.Errorf("said\n%s\nwant %q", w.said, text)
		}
	}
}

const canvasExport = `Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Notes,Quiz 1 (54),Homework 1 (55),HW 10 (56),Current Score
,,,,,,,,Manual Posting,,
    Points Possible,,,,,,,5,25.00,25,(read only)
"One, Zoë",101,u1,s1,,A,shy,4,,3,80
"=Two, Sam",102,u2,s2,,A,,5,,,100
"Three, Kim",103,u3,s3,,A,,,,,
"Four, Lee",104,u4,s4,,A,,,,,
"Five, Max",105,u5,s5,,A,,,EX,,
"Student, Test",999,,0a1b2c3d4e,,A,,,,,
`

// importIntoCanvas follows the rules of Canvas's importer, and returns each change as "USER/ASSIGNMENT".
func importIntoCanvas(t *testing.T, file string) map[string]string {
	rows := must(csv.NewReader(strings.NewReader(file)).ReadAll())
	header, section := rows[0], 2
	for _, optional := range []string{"SIS User ID", "SIS Login ID", "Integration ID", "Root Account"} {
		if header[section] == optional {
			section++
		}
	}
	if !strings.Contains(header[0], "Student") || !strings.Contains(header[1], "ID") || header[section] != "Section" {
		t.Fatalf("Invalid header row: %q", header)
	}
	changes := map[string]string{}
	for i := section + 1; i < len(header); i++ {
		assignment := regexp.MustCompile(`\((\d+)\)$`).FindStringSubmatch(header[i])
		if assignment == nil {
			t.Fatalf("%q would be a new assignment", header[i])
		}
		for _, row := range rows[1:] {
			changes[row[1]+"/"+assignment[1]] = row[i] // a blank too
		}
	}
	return changes
}

func TestCanvas(t *testing.T) {
	u := uploadTo(t, canvasExport)
	all := marks(t, u, "onezoë_LATE_101_5001_hw1-2.ipynb", "week/two_sam_102_5002_my.zip/hw1.ipynb", "threekim_103_5003_hw1.ipynb")
	all[1].Unmarked, all[2].InReview = true, true
	for _, missing := range []int{3, 4} {
		all[missing].Status, all[missing].Total = submission.Missing, 0
	}
	w := run(t, u, all)
	if got, want := importIntoCanvas(t, w.grades), map[string]string{"101/55": "20.5", "104/55": "0"}; !maps.Equal(got, want) {
		t.Errorf("Canvas would change %v, want %v", got, want)
	}
	w.expect(t, w.grades, "2 of 5 students", "not fully marked: s2", "under review: s3", "given 0, as nothing was handed in: s4", "the export has a mark: s5")
	if want := map[string]string{"onezoë_101_5001_feedback.ipynb": "s1", "two sam_102_5002_feedback.zip": "s2"}; !maps.Equal(w.pages, want) {
		t.Errorf("pages %v, want %v", w.pages, want)
	}
	if w := run(t, u, marks(t, u)); !strings.Contains(w.grades, `"'=Two, Sam"`) {
		t.Errorf("a name is a formula in\n%s", w.grades)
	}

	reordered := "Group,Section,HW 1 (55),SIS Login ID,ID,Student,SIS User ID\n,,25,,,Points Possible\nRed,A,,s1,101,\"One, Zoë\",u1\nRed,A,,s2,102,\"Two, Sam\",u2"
	for _, export := range []string{sample("canvas.csv"), sample("canvas-split-names.csv"), reordered} {
		u := uploadTo(t, export)
		w := run(t, u, marks(t, u, "anon_Ab3dE_5001_hw1.ipynb", "LATE_anon_x9Y2k_5002_hw1.ipynb"))
		w.expect(t, "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (55)\n\"One, Zoë\",101,u1,s1,A,20.5\n\"Two, Sam\",102,u2,s2,A,21.5\n")
		if want := map[string]string{"anon_Ab3dE_5001_feedback.ipynb": "s1", "anon_x9Y2k_5002_feedback.ipynb": "s2"}; !maps.Equal(w.pages, want) {
			t.Errorf("pages %v, want %v", w.pages, want)
		}
	}
}

func TestWhichColumn(t *testing.T) {
	for _, c := range []struct{ columns, cells, flag, want string }{
		{"Quiz 1 (1),hw01: Updates (2),HW 11 (3)", "1,20.50,3", "", "101/2"},
		{"HW 1 (1),Perceptron (2)", "7,", "", `the column "HW 1 (1)" already has other marks`},
		{"HW 1 (1),Perceptron (2)", ",", "Perceptron", "101/2"},
		{"The perceptron (1)", "", "", "101/1"},
		{"HW 1 (1),HW 1 (2)", ",", "HW 1 (2)", "101/2"},
		{"A (1),B (2)", ",", "b", "101/2"},
		{"HW 1 (1),HW 1 again (2)", ",", "", `several columns could be hw1-update-rule. Choose the column for the marks with --grade-column: one of "HW 1 (1)", "HW 1 again (2)"`},
		{"HW 1 (1),HW 1 (2)", ",", "HW 1", "does not name one column"},
		{"A (1),B (2)", ",", "", "--grade-column"},
		{"The perceptron (1)", "7", "", "--grade-column"},
		{"HW 2 (1)", "", "", "--grade-column"},
		{"A (1),Current Score", ",", "Current Score", "does not name one column"},
		{"Current Score", "", "", "make the assignment in Canvas"},
	} {
		u := uploadTo(t, "Student,ID,Section,"+c.columns+"\nZoë,101,A,"+c.cells)
		u.Column = c.flag
		w := run(t, u, marks(t, u))
		if !strings.HasPrefix(c.want, "101/") {
			w.expect(t, "", "Did not write", c.want)
		} else if got := importIntoCanvas(t, w.grades); !maps.Equal(got, map[string]string{c.want: "20.5"}) {
			t.Errorf("%+v: Canvas would change %v", c, got)
		}
		if err := u.Check(); (err != nil) != (c.want == "does not name one column") {
			t.Errorf("%+v: before grading, error %v", c, err)
		}
	}
}

func TestAColumnWithAnotherMaximumNeedsScale(t *testing.T) {
	u := uploadTo(t, strings.Replace(sample("canvas.csv"), "25.00", "100", 1))
	run(t, u, marks(t, u)).expect(t, "", "out of 25, but the column", "out of 100", "--scale column", "--scale none")
	for scale, want := range map[string]map[string]string{ToColumn: {"101/55": "82", "102/55": "86"}, Unscaled: {"101/55": "20.5", "102/55": "21.5"}} {
		u.Scale = scale
		if got := importIntoCanvas(t, run(t, u, marks(t, u)).grades); !maps.Equal(got, want) {
			t.Errorf("--scale %s: Canvas would change %v", scale, got)
		}
	}
	u = uploadTo(t, "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Zoë One,s1@example.org,x,,\"100,00\"")
	u.Column = "Bewertung"
	run(t, u, marks(t, u)).expect(t, "", "--scale column")
}

func TestOnlyMarksThatCameFromHereAreReplaced(t *testing.T) {
	u := uploadTo(t, "Student,ID,SIS Login ID,Section,HW 1 (55)\nA,101,s1,,20.50\nB,102,s2,,19\nC,103,s3,,EX\nD,104,s4,,0\nE,105,s5,,\"24,5\"\nF,106,s6,,0\nG,107,s7,,20")
	all := marks(t, u)
	all[1].Earlier, all[3].Earlier, all[5].Earlier = []gradebook.Total{{Points: 19}}, []gradebook.Total{{Points: 0}}, []gradebook.Total{{Points: 25.5}}
	w := run(t, u, all)
	if got, want := importIntoCanvas(t, w.grades), map[string]string{"101/55": "20.5", "102/55": "21.5", "104/55": "23.5", "105/55": "24.5"}; !maps.Equal(got, want) {
		t.Errorf("Canvas would change %v, want %v", got, want)
	}
	w.expect(t, w.grades, "excuses them: s3", "changes 2 marks from an earlier upload: s2 from 19 to 21.5, s4 from 0 to 23.5.", "clear it in the export): s6, s7")
}

func TestAnAnonymousColumnOfCanvas(t *testing.T) {
	u := uploadTo(t, "Student,ID,SIS Login ID,Section,Perceptron (55)\nA,101,s1,,N/A")
	w := run(t, u, marks(t, u, "anon_Ab_5_essay.pdf"))
	w.expect(t, "Student,ID,SIS Login ID,Section,Perceptron (55)\nA,101,s1,,20.5\n", "until you post", "a name that does not open: s1")
}

// participants follows Moodle's importer of feedback, and returns the pages by participant.
func participants(t *testing.T, pages map[string]string) map[string]string {
	byNumber := map[string]string{}
	for name, page := range pages {
		folder, file, _ := strings.Cut(name, "/")
		parts := strings.Split(folder, "_")
		if len(parts) != 5 || !slices.Equal(parts[2:], []string{"assignsubmission", "file", ""}) || file != "feedback.html" {
			t.Fatalf("Moodle would skip %q", name)
		}
		byNumber[parts[1]] = page
	}
	return byNumber
}

func TestMoodle(t *testing.T) {
	const header = "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments\n"
	u := uploadTo(t, strings.Replace(sample("moodle-worksheet.csv"), "-,-,\n", "-,-,- neat\n", 1))
	all := marks(t, u, "Zoë_One_7_assignsubmission_file/hw1.ipynb")
	w := run(t, u, all)
	w.expect(t, header+"Participant 7,Zoë One,s1@example.org,Submitted,20.5,25.00,Yes,-,-,- neat\nParticipant 8,Sam Two,s2@example.org,Submitted,21.5,25.00,Yes,-,-,\n")
	if got := participants(t, w.pages); !maps.Equal(got, map[string]string{"7": "s1@example.org", "8": "s2@example.org"}) {
		t.Errorf("pages %v", got)
	}
	if !regexp.MustCompile(`1\. \S+grades.csv at Upload grading worksheet, and tick .*\n  2\. \S+feedback.zip at Upload multiple`).MatchString(w.said) {
		t.Errorf("the marks must go first:\n%s", w.said)
	}
	// The group's number, 8, is also that of a member.
	for i := range all {
		all[i].File, all[i].OwnLabel, all[i].Total = "Team Red_8_assignsubmission_file/hw1.ipynb", false, 20
	}
	all[1].Partner = all[0].Student
	if pages := run(t, u, all).pages; !maps.Equal(pages, map[string]string{"Team Red_8_assignsubmission_file_/feedback.html": "s1@example.org"}) {
		t.Errorf("a team's pages are %v", pages)
	}
	all[1].Total = 10
	if w := run(t, u, all); len(w.pages) > 0 || !strings.Contains(w.said, "different totals") {
		t.Errorf("pages %v, and said\n%s", w.pages, w.said)
	}
	run(t, u, marks(t, u, "Zoë One_31_assignsubmission_file/hw1.ipynb")).expect(t, "", "another assignment's worksheet")

	u = uploadTo(t, sample("moodle-worksheet-de.csv"))
	run(t, u, marks(t, u)).expect(t, "", "--grade-column", `"Bewertung"`)
	u.Column = "Bewertung"
	run(t, u, marks(t, u)).expect(t, "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung\nTeilnehmer/in7,Zoë One,s1@example.org,x,20.5\nTeilnehmer/in8,Sam Two,s2@example.org,x,21.5\n")
}

func TestAnExportBesideTheRoster(t *testing.T) {
	u := uploadTo(t, "student,name\ns2,Sam Two\ns1,Zoë One\ns3,Kim Three")
	files := []string{"Participant_8_assignsubmission_file/hw1.ipynb", "Participant_7_assignsubmission_file/hw1.ipynb"}
	w := run(t, u, marks(t, u, files...))
	w.expect(t, "student,hw1-update-rule\ns2,20.5\ns1,21.5\ns3,22.5\n", "add --export", "numbers in Moodle are not known")
	for _, name := range []string{"moodle-worksheet.csv", "moodle-worksheet-blind.csv"} {
		u.Export = uploadTo(t, sample(name)).Export
		w := run(t, u, marks(t, u, files...))
		if !regexp.MustCompile(`\nParticipant 8,.*,20.5,.*\nParticipant 7,.*,21.5,.*\n$`).MatchString(w.grades) || !strings.Contains(w.said, "as not found in") {
			t.Errorf("%s: wrote\n%s\nand said\n%s", name, w.grades, w.said)
		}
	}
}

func TestBlackboardAndBrightspace(t *testing.T) {
	const ourColumn = "HW 1 [Total Pts: 25 Score] |12"
	for export, want := range map[string]string{
		sample("blackboard.csv"): "", // an unknown column would become one of text
		"Last Name\tUsername\tAvailability\tTotal [Total Pts: up to 30 Score] |1\tQuiz [Total Pts: 5 Score] |11\t" + ourColumn + "\nOne\ts1\tYes\t4\t4\tNeeds Grading": `"Last Name","Username","` + ourColumn + "\"\n\"One\",\"s1\",\"20.5\"\n",
		sample("brightspace.csv"): "OrgDefinedId,Username,HW 1 Points Grade <Numeric MaxPoints:25>,End-of-Line Indicator\n#4711,#s1,20.5,#\n#4712,#s2,21.5,#\n",
		"Username,Quiz Points Grade,HW 1 Points Grade,End-of-Line Indicator\n#s1,3,,#": "Username,HW 1 Points Grade,End-of-Line Indicator\n#s1,20.5,#\n",
		"Username,End-of-Line Indicator\n#s1,#":                                        "Username,hw1-update-rule Points Grade,End-of-Line Indicator\n#s1,20.5,#\n",
	} {
		u := uploadTo(t, export)
		w := run(t, u, marks(t, u)[:1+strings.Count(want, "s2")])
		if w.expect(t, want); strings.Contains(w.said, "out of") {
			t.Errorf("said\n%s", w.said)
		}
	}
}

func TestBrightspaceTakesPagesInTheDownloadsFolders(t *testing.T) {
	const folder = "101-555 - Zoë One - Oct 1, 2026 1200 PM"
	u := uploadTo(t, sample("brightspace.csv"))
	w := run(t, u, marks(t, u, folder+"/hw1.ipynb", "102-555 - Sam Two - Oct 1, 2026 105 PM - hw1.ipynb"))
	want := map[string]string{folder + "/feedback.html": "s1", "102-555 - Sam Two - Oct 1, 2026 105 PM/feedback.html": "s2"}
	if w.expect(t, w.grades, "Add Feedback Files"); !maps.Equal(w.pages, want) {
		t.Errorf("pages %v", w.pages)
	}
}

func TestNoGarbledNames(t *testing.T) {
	list := must(roster.Read("../testdata/lms/roster-cp1251.csv", sheet.Reader{Encoding: "windows-1251"}, roster.Columns{}))
	u := Upload{Title: "hw1", Class: list.Students, Export: list}
	if w := run(t, u, marks(t, u)); w.grades != "student,hw1\nиванов,20.5\nпетрова,21.5\n" {
		t.Errorf("wrote %q, and said\n%s", w.grades, w.said)
	}
}
