package submission

import (
	"archive/zip"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/novikoff/novikoff/internal/homework/roster"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// with returns an answered notebook that has a further cell.
func with(code string) string {
	n := notebook("a", "func f() { work() }")
	n.Cells = append(n.Cells, nb.NewCell(nb.Code, code))
	return text(n)
}

func seedOf(id string) string {
	return with(fmt.Sprintf("const seed = %d // novikoff:seed", roster.Seed(id)))
}
func typed(id string) string { return with(fmt.Sprintf("const student = %q // novikoff:student", id)) }

// outline lists each row as student=status, then ? if it is for review, and <partner.
func outline(all []*Submission) string {
	var rows []string
	for _, s := range all {
		row := fmt.Sprintf("%s=%s", s.Student, s.Status)
		if s.Review != nil {
			row += "?"
		}
		if s.Partner != "" {
			row += "<" + s.Partner
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, ", ")
}

const (
	named     = "username,id,name\ns1,101,Zoë One\ns2,102,Sam Two\n"
	grouped   = "username,id,name,group\ns1,101,Zoë One,Red\ns2,102,Sam Two,Red\ns3,103,Kim Three,Blue\n"
	worksheet = "ID,Vollständiger Name,Benutzer,Status,Bewertung,Username\nTeilnehmer/in7,Zoë One,,x,,s1\nTeilnehmer/in8,Sam Two,,x,,s2\n"
	blind     = "Identifier,Status,Grade\nParticipant 7,x,\nParticipant 8,x,\n"
)

type files = map[string]string

func TestOwners(t *testing.T) {
	for name, c := range map[string]struct {
		roster string
		files  files
		want   string
	}{
		"in sections":                    {named, files{"A/s1/hw.ipynb": done, "B/Sam Two.ipynb": done}, "s1=graded, s2=graded"},
		"among other words":              {named, files{"final Zoë One v2.ipynb": done, "s2-homework.ipynb": done}, "s1=graded, s2=graded"},
		"from e-mails":                   {named, files{"hw.ipynb": typed(" S2"), "hw (1).ipynb": seedOf("s1")}, "s1=graded, s2=graded"},
		"the path outranks the notebook": {named, files{"s1.ipynb": typed("s2")}, "s1=graded, s2=missing"},
		"the seed tells namesakes apart": {"id,name\ns1,Sam Two\ns2,Sam Two", files{"twosam_5_6_hw.ipynb": seedOf("s2")}, "s1=missing, s2=graded"},
		"a copy has its author's seed": {named, files{"onezoe_101_5_hw.ipynb": seedOf("s1"), "anon_Ab_6_hw.ipynb": seedOf("s1")},
			"anon_Ab=not on roster, s1=graded, s2=missing?"},
		"a file's number is no student's": {named, files{"s1.ipynb": done, "anon_Ab_102_hw.ipynb": done}, "anon_Ab=not on roster, s1=graded, s2=missing?"},
		"a title's or a date's number is no student's": {"1\n10\n12\na_b\nb", files{"HW 1_12_attempt_2026-10-01-10-00-00_hw.ipynb": done, "HW_1_2_a_b_attempt_2026-10-01-12-00-00_hw.ipynb": done},
			"1=missing, 10=missing, 12=graded, a_b=graded, b=missing"},
		"Brightspace's number is in no export": {named, files{"102-5 - Zoë One - Oct 1, 2026 105 PM/hw.ipynb": done, "index.html": "x"}, "s1=graded, s2=missing"},
		"blind, in German":                     {worksheet, files{"Teilnehmerin_8_assignsubmission_file/hw.ipynb": done}, "s1=missing, s2=graded"},
		"a participant's number is no id":      {"7\ns1", files{"s1.ipynb": done, "Participant_7_assignsubmission_file/hw.ipynb": done}, "7=missing?, Participant=not on roster, s1=graded"},
		"blind, and copied": {blind, files{"Participant_7_assignsubmission_file/hw.ipynb": typed("s1"), "Participant_8_assignsubmission_file/hw.ipynb": typed("s1")},
			"Participant 7=graded?, Participant 8=graded?"},
		"a group named by a number":          {"7\n8\n9", files{"9.ipynb": done, "7_8_assignsubmission_file/hw.ipynb": done}, "7=missing?, 7 (2)=not on roster, 8=missing?, 9=graded"},
		"a group with a member's name":       {named, files{"teamone_101_5_hw.ipynb": done}, "s1=graded?, s2=missing?"},
		"a middle name":                      {named, files{"onezoemaria_101_5_hw.ipynb": done, "notes.txt": "x"}, "notes=not on roster, s1=graded, s2=missing"},
		"a changed name, and nobody missing": {named, files{"new_101_5_hw.ipynb": done, "s2.ipynb": done}, "s1=graded, s2=graded"},

		"Canvas group":         {grouped, files{"red_102_5_hw.ipynb": seedOf("s1")}, "s1=graded<s2, s2=graded, s3=missing"},
		"another name for it":  {grouped, files{"group1_101_5_hw.ipynb": done}, "s1=graded, s2=graded<s1, s3=missing"},
		"a new surname":        {grouped, files{"newzoe_101_5_hw.ipynb": done}, "--group-column none"},
		"a longer name for it": {grouped, files{"Team Red_103_assignsubmission_file/hw.ipynb": seedOf("s2")}, "s1=graded<s2, s2=graded, s3=missing"},
		"Moodle group":         {grouped, files{"Red_103_assignsubmission_file/hw.ipynb": done}, "s1=graded, s2=graded<s1, s3=missing"},
		"older Moodle":         {grouped, files{"Red-Zoë One_7_assignsubmission_file_/hw.ipynb": done, "Red-Sam Two_8_assignsubmission_file_/hw.ipynb": done}, "s1=graded, s2=graded, s3=missing"},
		"Brightspace group":    {grouped, files{"9-5 - Red - Sam Two - Oct 1, 2026 105 PM/hw.ipynb": done}, "s1=graded<s2, s2=graded, s3=missing"},
		"Blackboard group":     {grouped, files{"HW_Red_attempt_2026-10-01-12-00-00_hw.ipynb": done}, "s1=graded, s2=graded<s1, s3=missing"},
		"a group's folder":     {grouped, files{"red/hw.ipynb": done, "s3.ipynb": done}, "s1=graded, s2=graded<s1, s3=graded"},
		"one member's file":    {grouped, files{"s1.ipynb": done}, "--group-column none"},
		"tutorial groups":      {grouped + "s4,104,Lee Four,Blue", files{"s1.ipynb": done, "s2.ipynb": done, "s3.ipynb": done, "s4.ipynb": done}, "s1=graded, s2=graded, s3=graded, s4=graded"},

		"no roster": {"", files{"anon_Ab_5_hw.ipynb": typed("s1"), "s2.ipynb": typed("s9"), "HW_s3_attempt_2026-10-01-12-00-00_hw.ipynb": done, "HW_s3_attempt_2026-10-01-12-00-00.txt": "x"},
			"s1=graded, s2=graded, s3=graded"},
	} {
		var class roster.Roster
		if c.roster != "" {
			class = rosterOf(t, c.roster)
		}
		if all, err := collect(t, zipOf(t, c.files), class); err != nil && !strings.Contains(err.Error(), c.want) || err == nil && outline(all) != c.want {
			t.Errorf("%s: error %v\n got %s\nwant %s", name, err, outline(all), c.want)
		}
	}
}

func TestNobodyMatches(t *testing.T) {
	_, err := collect(t, zipOf(t, files{"guest.ipynb": done, "anon_Ab_5_hw.ipynb": seedOf("s9")}), rosterOf(t, named))
	if err == nil || !strings.Contains(err.Error(), "could be matched to a student") {
		t.Errorf("error %v", err)
	}
}

func TestWhichSeedsAreAStudentsOwn(t *testing.T) {
	for id, want := range map[string]string{"s1": "s1", "101": "101", "Zoë One": "Zoë One", "s2": "s1", "102": "s1", "nobody": "s1",
		"s1@example.org": "s1@example.org", "One, Zoe": "One, Zoe", "s2@example.org": "s1", "Two, Sam": "s1"} {
		all, err := collect(t, zipOf(t, files{"s1.ipynb": typed(id)}), rosterOf(t, named))
		if check(t, err); all[0].OwnSeed() != roster.Seed(want) {
			t.Errorf("s1 typed %q, and does not get the seed of %q", id, want)
		}
	}
	all, err := Expected{Release: release, FileName: "hw.ipynb", Roster: rosterOf(t, grouped), GroupWork: true}.Collect(t.Context(), zipOf(t, files{"s1.ipynb": typed("s2")}))
	if check(t, err); outline(all) != "s1=graded, s2=graded<s1, s3=missing" || all[0].OwnSeed() != roster.Seed("s2") || all[1].OwnSeed() != roster.Seed("s2") {
		t.Errorf("%s: a group should be graded on the numbers of the member that it chose", outline(all))
	}
}

func TestTheLastAttemptIsGraded(t *testing.T) {
	for _, attempts := range [][2]string{
		{"9-5 - Zoë One - Oct 9, 2026 1159 AM/hw.ipynb", "9-5 - Zoë One - Oct 10, 2026 105 PM/hw.ipynb"},
		{"HW_s1_attempt_2026-10-01-12-00-00_hw.ipynb", "HW_s1_attempt_2026-10-02-09-00-00_hw.ipynb"},
	} {
		all := expectRows(t, zipOf(t, files{attempts[0]: done, attempts[1]: done}), rosterOf(t, named), "s1=graded, s1 (2)=duplicate, s2=missing")
		if all[0].File != attempts[1] {
			t.Errorf("graded %s", all[0].File)
		}
	}
}

func TestAStudentsOwnZip(t *testing.T) {
	zipped := func(inside files, more ...*zip.FileHeader) string {
		content, err := os.ReadFile(zipOf(t, inside, more...))
		check(t, err)
		return string(content)
	}
	many := files{}
	for i := range maxOwnNotebooks + 1 {
		many[fmt.Sprint(i, ".ipynb")] = done
	}
	own := zipped(files{"work/hw.ipynb": done, "work/data.csv": "x", "__MACOSX/work/._hw.ipynb": "x", "work/.ipynb_checkpoints/hw-checkpoint.ipynb": blank})
	class := files{
		"a.zip": own, "b_1_2_work.ZIP": own, "c_3_assignsubmission_file/hw.ipynb.zip": own, "d/hw.ipynb": done, "d/data.zip": zipped(files{"x.csv": "x"}),
		"e.zip": zipped(files{"inner.zip": own}), "f.zip": own[:len(own)/2], "g.zip": zipped(many), "h.zip": zipped(files{"../hw.ipynb": done}),
		"i.zip": zipped(files{"hw.ipynb": strings.Repeat(" ", maxFileBytes+1)}), "j.zip": zipped(nil, &zip.FileHeader{Name: "hw.ipynb", Flags: 1}),
	}
	const want = "a=graded, b=graded, c=graded, d=graded, e=wrong notebook, f=corrupt, g=too large, h=corrupt, i=too large, j=corrupt"
	expectRows(t, zipOf(t, class), nil, want)
	expectRows(t, folderOf(t, class), nil, want)
}

// The slowest way: nothing in the paths, so that every id and every seed is tried.
func BenchmarkAnonymousClassOf200(b *testing.B) {
	list, class := "username,name,email\n", files{}
	for i := range 200 {
		list += fmt.Sprintf("s%d,First%[1]d Last%[1]d,e%[1]d@example.org\n", i)
		class[fmt.Sprintf("anon_C%d_%d_hw.ipynb", i, 5000+i)] = typed(fmt.Sprint("s", i))
	}
	expected, path := Expected{Release: release, FileName: "hw.ipynb", Roster: rosterOf(b, list)}, zipOf(b, class)
	for b.Loop() {
		if all, err := expected.Collect(b.Context(), path); err != nil || strings.Count(outline(all), "=graded") != 200 {
			b.Fatal(outline(all), err)
		}
	}
}

func TestGroupsAreNotGuessedToBeTeams(t *testing.T) {
	const class = grouped + "s4,104,Lee Four,Blue\ns5,105,Max Five,Red\n"
	download := zipOf(t, files{"s1.ipynb": done, "s2.ipynb": with("more"), "s3.ipynb": done})
	if _, err := collect(t, download, rosterOf(t, class)); err == nil || !strings.Contains(err.Error(), "--group-column none") {
		t.Errorf("error %v", err)
	}
	all, err := Expected{Release: release, FileName: "hw.ipynb", Roster: rosterOf(t, class), GroupWork: true}.Collect(t.Context(), download)
	if check(t, err); outline(all) != "s1=graded, s2=graded, s3=graded, s4=graded<s3, s5=graded?<s1" {
		t.Error(outline(all))
	}
}
