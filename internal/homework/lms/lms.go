// Package lms is the table of what differs between course systems: how each names
// the files of a download, lays out its export, and wants marks and feedback back.
package lms

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/novikoff/novikoff/internal/homework/sheet"
)

// A System is one row of the table.
type System struct {
	Name string

	// downloads match a file or a folder of a download; [Label] explains their groups.
	downloads []*regexp.Regexp
	// joiner stands between a student's name and a title or a group's name before it.
	joiner     string
	timeLayout string
	// NumbersStudents is set if the number in a download is always a student's, and is in the export.
	NumbersStudents bool

	exports func(*sheet.Sheet) bool
	// IDPrefix is what the export puts before each id.
	IDPrefix string

	// Identity lists the columns that go back before the marks, in order; nil is all of them.
	Identity []string
	// LastColumn goes back after the marks.
	LastColumn string
	// Assignment matches the header of an assignment's column. Its groups are the
	// title and, if the header has them, the full points.
	Assignment *regexp.Regexp
	// NewColumn is the header that makes a new assignment of a title, or "" if none should be made.
	NewColumn string
	// QuotesAll is set if the importer wants quotes round every cell.
	QuotesAll bool
	// Feedback is the name, without its extension, under which a page is returned, or "" if the system takes no zip.
	Feedback string
	// RenamesFeedback is set if the student gets the feedback under the name of their own upload, so that it must be of that type.
	RenamesFeedback bool
	// MarksStep and FeedbackStep say how the two files are imported, which is in that order.
	MarksStep, FeedbackStep string
}

func patterns(sources ...string) (all []*regexp.Regexp) {
	for _, source := range sources {
		all = append(all, regexp.MustCompile(source))
	}
	return all
}

// The systems, and Other for a table of the instructor's own.
var (
	Canvas = &System{
		Name: "Canvas",
		downloads: patterns(
			`^(?P<late>LATE_)?(?P<name>(?P<anonymous>anon)_[0-9A-Za-z]+)_(?P<file>\d+)_(?P<called>.*\pL.*)$`,
			`^(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<number>\d+)_(?P<file>\d+)_(?P<called>.*\pL.*)$`),
		NumbersStudents: true,
		exports: func(s *sheet.Sheet) bool {
			id := s.Column("id")
			inOrder := s.Column("student") == 0 && id == 1 || s.Column("last name") == 0 && id == 2
			return (inOrder || s.Column("SIS Login ID") >= 0 && s.Column("student", "last name") >= 0) && id >= 0 && s.Column("section") >= 0
		},
		Identity:        []string{"Student", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"},
		Assignment:      regexp.MustCompile(`^(.*) \(\d+\)$`),
		Feedback:        "{name}_{number}_{file}_feedback",
		RenamesFeedback: true,
		MarksStep:       "Grades → Import",
		FeedbackStep:    "the assignment → Re-Upload Submissions",
	}
	Moodle = &System{
		Name:         "Moodle",
		downloads:    patterns(`^(?P<name>.+?)_(?P<number>\d+)_assignsubmission_[a-z]+_?(?P<called>.*)$`),
		joiner:       "-",
		exports:      func(s *sheet.Sheet) bool { return ParticipantColumn(s) >= 0 },
		Assignment:   regexp.MustCompile(`^(?i)grade$`),
		Feedback:     "{name}_{number}_assignsubmission_file_/feedback",
		MarksStep:    `Upload grading worksheet, and tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet"`,
		FeedbackStep: `Upload multiple feedback files in a zip (the assignment needs the feedback type "Feedback files"; Moodle skips marks that are imported after this)`,
	}
	Blackboard = &System{
		Name:       "Blackboard",
		downloads:  patterns(`^(?P<name>.+_.+?)_\pL+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<called>.+)|\.txt)$`),
		joiner:     "_",
		timeLayout: "2006-01-02-15-04-05",
		exports: func(s *sheet.Sheet) bool {
			return s.Column("username") >= 0 && s.Column("last access", "availability") >= 0 ||
				slices.ContainsFunc(s.Header, blackboardColumn.MatchString)
		},
		Identity:   []string{"Last Name", "First Name", "Username", "Student ID"},
		Assignment: blackboardColumn,
		QuotesAll:  true,
		MarksStep:  "Gradebook → Upload",
	}
	Brightspace = &System{
		Name:         "Brightspace",
		downloads:    patterns(`^(?P<number>\d+)-\d+ - (?P<name>.+) - (?P<time>.*\d{4}.*?)(?: - (?P<called>.+\.\w+))?$`),
		joiner:       " - ",
		timeLayout:   "Jan 2, 2006 0304 PM",
		exports:      func(s *sheet.Sheet) bool { return s.Column("end-of-line indicator") >= 0 },
		IDPrefix:     "#",
		Identity:     []string{"OrgDefinedId", "Username"},
		LastColumn:   "End-of-Line Indicator",
		Assignment:   regexp.MustCompile(`^(.*) Points Grade(?: <(?:.*MaxPoints:([\d.,]+))?.*>)?$`),
		NewColumn:    "%s Points Grade",
		Feedback:     "{folder}/feedback",
		MarksStep:    "Grades → Import",
		FeedbackStep: "the assignment → Add Feedback Files",
	}
	Other = &System{Identity: []string{}, Assignment: regexp.MustCompile(`^\b\B$`), NewColumn: "%s"}

	// The looser a system's patterns, the later it comes.
	systems = []*System{Blackboard, Brightspace, Moodle, Canvas}
)

// blackboardColumn matches "HW 1 [Total Pts: 25 Score] |1234".
var blackboardColumn = regexp.MustCompile(`^(.*?) ?(?:\[[^\d\]]*([\d.,]*)[^\]]*\])? ?\|\d+$`)

// Of returns the system that exported a table.
func Of(table *sheet.Sheet) *System {
	for _, s := range systems {
		if s.exports(table) {
			return s
		}
	}
	return Other
}

var participant = regexp.MustCompile(`^(\pL\D*)([1-9]\d*)$`)

// Participant splits the "Participant 7" of Moodle's worksheet, in any language.
func Participant(identifier string) (word, number string) {
	if match := participant.FindStringSubmatch(identifier); match != nil {
		return strings.TrimSpace(match[1]), match[2]
	}
	return "", ""
}

// ParticipantColumn returns the column in which each cell is the same word and a
// number, or -1. It marks Moodle's grading worksheet, whose headers are translated.
func ParticipantColumn(s *sheet.Sheet) int {
	const fewestColumns = 5
	if len(s.Header) < fewestColumns && s.Column("identifier", "status") < 0 || len(s.Rows) == 0 {
		return -1
	}
	for _, column := range []int{s.Column("identifier"), s.Column("id"), 0} {
		word, _ := Participant(s.Rows[0].Cell(column))
		const shortest = 8 // bytes; ids such as user7 and Student7 have shorter words
		isWord := len(word) >= shortest && !unicode.IsLower([]rune(word)[0])
		if isWord && !slices.ContainsFunc(s.Rows, func(r sheet.Row) bool {
			other, _ := Participant(r.Cell(column))
			return other != word
		}) {
			return column
		}
	}
	return -1
}
