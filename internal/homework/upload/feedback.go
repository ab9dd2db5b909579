package upload

import (
	"archive/zip"
	"bytes"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/lms"
	"github.com/novikoff/novikoff/internal/homework/submission"
)

// returnLabel returns what names the student's page for the course system, or nil. The members
// of a team share theirs. inTeams says that Moodle would take a student's own number for a group's.
func (s *student) returnLabel(inTeams bool) *lms.Label {
	label := lms.LabelOf(s.File)
	switch {
	case label != nil && label.System.Feedback != "":
		return label
	case s.row != nil && s.row.Participant != "" && !inTeams:
		return &lms.Label{System: lms.Moodle, Name: cmp.Or(s.row.Name, "Participant"), Number: s.row.Participant}
	}
	return nil
}

// A parcel is one file of the zip, and the students whom it reaches.
type parcel struct {
	name     string // without its extension
	students []*student
}

// feedback returns the zip of the pages, and the course system that takes it. If none does, the pages keep their own names.
func feedback(students []*student, zipPath string, said *report) ([]byte, *lms.System, error) {
	var remarks tally
	parcels, system := address(students, &remarks)
	var content bytes.Buffer
	archive, pages := zip.NewWriter(&content), 0
	for _, p := range parcels {
		// A team gets the page of the member on whose row its work was marked.
		first := p.students[max(0, slices.IndexFunc(p.students, func(s *student) bool { return s.Partner == "" }))]
		extension, page, err := first.pageFor(system)
		if err != nil {
			return nil, nil, err
		}
		remark := p.obstacle()
		if remark == "" && page == nil {
			remark = "left out, as " + system.Name + " would give them the page under a name that does not open"
		}
		if remark == "" {
			if err := add(archive, p.name+extension, page); err != nil {
				return nil, nil, err
			}
			if pages++; first.Unmarked {
				remark = "with a page that still has answers to mark"
			}
		}
		for _, s := range p.students {
			remarks.add(remark, s)
		}
	}
	purpose := "under the students' ids"
	if system != nil {
		purpose = "for " + system.Name
	}
	said.line("Wrote %s %s, with %s.", zipPath, purpose, phrase.Count(pages, "page"))
	remarks.tell(said)
	err := archive.Close()
	return content.Bytes(), system, err
}

// address names each student's page.
func address(students []*student, remarks *tally) (parcels []*parcel, system *lms.System) {
	students = slices.DeleteFunc(slices.Clone(students), func(s *student) bool { return s.Status == submission.Missing })
	inTeams := slices.ContainsFunc(students, func(s *student) bool { return s.Partner != "" && lms.LabelOf(s.File) != nil })
	for _, s := range students {
		if label := s.returnLabel(inTeams); label != nil {
			system = label.System
		}
	}
	byName := map[string]*parcel{}
	for _, s := range students {
		name := strings.TrimSuffix(filepath.Base(s.Page), ".html")
		switch label := s.returnLabel(inTeams); {
		case system == nil:
		case label != nil && label.System == system:
			name = label.FeedbackName()
		case system == lms.Moodle && !inTeams:
			remarks.add("left out, as their numbers in Moodle are not known (add the grading worksheet with --export)", s)
			continue
		default:
			remarks.add("left out, as the download has no file under their names", s)
			continue
		}
		if byName[name] == nil {
			byName[name] = &parcel{name: name}
			parcels = append(parcels, byName[name])
		}
		byName[name].students = append(byName[name].students, s)
	}
	return parcels, system
}

// obstacle says why the parcel cannot go out, or returns "".
func (p *parcel) obstacle() string {
	for _, s := range p.students {
		switch {
		case s.InReview && len(p.students) == 1:
			return "left out, as under review"
		case s.InReview:
			return "left out, as a member of their group is under review"
		case !sameMark(s.Total, p.students[0].Total):
			return "left out, as one page would reach a group whose members have different totals"
		}
	}
	return ""
}

// pageFor returns the student's feedback as a file that they can open when it comes from the system, or nil if there is none such.
func (s *student) pageFor(system *lms.System) (extension string, content []byte, err error) {
	page, err := os.ReadFile(s.Page)
	if err != nil || system == nil || !system.RenamesFeedback {
		return ".html", page, err
	}
	uploaded, _, _ := strings.Cut(lms.LabelOf(s.File).Called, "/")
	switch extension = strings.ToLower(path.Ext(uploaded)); extension {
	case ".ipynb":
		content, err = s.Notebook().Marshal()
	case ".html":
		content = page
	case ".zip":
		var zipped bytes.Buffer
		archive := zip.NewWriter(&zipped)
		err = cmp.Or(add(archive, "feedback.html", page), archive.Close())
		content = zipped.Bytes()
	}
	return extension, content, err
}

func add(archive *zip.Writer, name string, content []byte) error {
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = entry.Write(content)
	}
	return err
}
