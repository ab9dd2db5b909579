package markpage

import (
	"html/template"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/phrase"
	"github.com/novikoff/novikoff/internal/homework/assign"
	"github.com/novikoff/novikoff/internal/homework/grade"
	"github.com/novikoff/novikoff/internal/homework/gradebook"
	"github.com/novikoff/novikoff/internal/notebook/nb"
)

// A view is what the template of that name is given.
type view struct {
	gradebook.Page
	*gradebook.View
	Sitting  *gradebook.Sitting
	Names    bool   // whether the marker has asked for the students' names
	Finished string // what finishing has just said
}

var functions = template.FuncMap{
	"number":      gradebook.Number,
	"list":        phrase.List,
	"count":       phrase.Count[int],
	"join":        func(words []string) string { return strings.Join(words, " ") },
	"has":         slices.Contains[[]string],
	"studentsTab": func() string { return gradebook.StudentsTab },
	"reviewTab":   func() string { return gradebook.ReviewTab },
	"minus":       func(a, b int) int { return a - b },
	"digit":       func(i int) string { return keyAt("123456789", i) },
	"points": func(points *float64) string {
		if points == nil {
			return ""
		}
		return gradebook.Number(*points)
	},
}

func keyAt(keys string, i int) string { return keys[min(i, len(keys)):min(i+1, len(keys))] }

// ChoiceKey returns the key of a task's choice. On a written question, the digits are the rubric's.
func (v view) ChoiceKey(i int) string {
	if v.Task.Written {
		return keyAt("qwer", i)
	}
	return keyAt("123456789", i)
}

// Named reports whether students are named: the marker has asked for that, or has looked one up.
func (v view) Named() bool { return v.Names || v.Student != "" }

// WithoutName leaves out the cell into which the student typed their id, and a short line at the top, unless they are named.
func (v view) WithoutName(passages []grade.Passage) []grade.Passage {
	return slices.DeleteFunc(slices.Clone(passages), func(p grade.Passage) bool {
		id, _ := assign.TypedID(&nb.Notebook{Cells: p.Cells})
		return !v.Named() && (id != "" || p.MayBeName())
	})
}

// Onward returns the first tab that has work left, or nil.
func (v view) Onward() *gradebook.Tab {
	if i := slices.IndexFunc(v.Tabs, func(t gradebook.Tab) bool { return t.Left > 0 }); i >= 0 {
		return &v.Tabs[i]
	}
	return nil
}

// Current returns the tab that is shown, or nil if that is the students'.
func (v view) Current() *gradebook.Tab {
	if i := slices.IndexFunc(v.Tabs, func(t gradebook.Tab) bool { return t.ID == v.Tab }); i >= 0 {
		return &v.Tabs[i]
	}
	return nil
}
