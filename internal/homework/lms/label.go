package lms

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Label is what a course system wrote into the path of a downloaded file.
type Label struct {
	System    *System
	Name      string // a student's or a group's, perhaps after a title
	Number    string // a student's or a group's
	FileID    string
	Anonymous bool // the name is nobody's
	Late      bool
	Time      time.Time // of the attempt; zero if it is not given
	Folder    string    // the part of the path that the system named
	Called    string    // the rest of the path: what the student named the file
}

// LabelOf reads the outermost part of a path that a system has named. It returns nil if there is none.
func LabelOf(path string) *Label {
	for rest := path; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		for _, s := range systems {
			for _, pattern := range s.downloads {
				if match := pattern.FindStringSubmatch(part); match != nil {
					return s.label(pattern, match, rest)
				}
			}
		}
	}
	return nil
}

var threeDigitHour = regexp.MustCompile(` (\d{3} [AP]M)$`)

func (s *System) label(pattern *regexp.Regexp, match []string, rest string) *Label {
	group := func(name string) string {
		if i := pattern.SubexpIndex(name); i >= 0 {
			return match[i]
		}
		return ""
	}
	l := &Label{
		System: s, Name: group("name"), Number: group("number"), FileID: group("file"), Late: group("late") != "",
		Anonymous: group("anonymous") != "" || group("name") == "Participant",
		Folder:    strings.TrimSuffix(match[0], s.joiner+group("called")),
		Called:    strings.Trim(group("called")+"/"+rest, "/"),
	}
	l.Time, _ = time.Parse(s.timeLayout, threeDigitHour.ReplaceAllString(group("time"), " 0$1"))
	return l
}

// Names returns what may be the student's name, the longest first: the whole
// Name, and then without more and more of what a system puts before it.
func (l *Label) Names() []string {
	names := []string{l.Name}
	for rest, more := l.Name, l.System.joiner != ""; more; {
		if _, rest, more = strings.Cut(rest, l.System.joiner); more {
			names = append(names, rest)
		}
	}
	return names
}

// GroupNames returns what may be a group's name: any of Names, or what comes before one.
func (l *Label) GroupNames() []string {
	names := l.Names()
	for _, name := range slices.Clone(names[1:]) {
		names = append(names, strings.TrimSuffix(l.Name, l.System.joiner+name))
	}
	return names
}

// FeedbackName returns the name, without its extension, under which the system takes a page back, or "".
func (l *Label) FeedbackName() string {
	name := l.Name
	if l.Number != "" { // importers find the numbers by splitting at each underscore
		name = strings.NewReplacer("_", " ", "/", " ", `\`, " ").Replace(name)
	}
	number := "_" + l.Number
	if l.Number == "" { // an anonymous name has none
		number = ""
	}
	return strings.NewReplacer("{name}", name, "_{number}", number, "{file}", l.FileID, "{folder}", l.Folder).Replace(l.System.Feedback)
}
